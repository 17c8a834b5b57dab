"""A list of changes reads as a player would tell it, and hides nothing that the card shows."""

import pytest
from attrs import evolve

from woundcard import games
from woundcard.engine.fields import Kind
from woundcard.engine.records import fields_of
from woundcard.games.echelon.character import Harm, Stage
from woundcard.games.fifth_edition.creature import Condition, Status
from woundcard.games.immortal_legacy.creature import Mark
from woundcard.games.immortal_legacy.hazards import Drain
from woundcard.games.lifeblood.hero import Battle
from woundcard.table import changes
from woundcard.table.model import Effect, Table, TableCard, Until

COLD = Drain(name="Exposed", dl=2)
CLOCKS = "Its timers have changed"
DYING = {"hp": 0, "max_hp": 20, "status": Status.DYING}


@pytest.mark.parametrize(
    ("game", "before", "after", "told"),
    [
        ("fifth-edition", DYING, {"hp": 1, "status": Status.UP}, ["Dying → Bloodied", "HP 0 → 1"]),
        ("fifth-edition", DYING, {"failures": 2}, ["Death save failures 0 → 2"]),
        ("fifth-edition", {}, {"conditions": (Condition.PETRIFIED,)}, ["Up → Petrified"]),
        ("fifth-edition", {"hp": 15, "max_hp": 20}, {"hp_drained": 3}, ["Maximum HP 20 → 17"]),
        (
            "own-game",
            {"conditions": ("Prone",)},
            {"conditions": ("Stunned",)},
            ["Stunned", "No longer: Prone"],
        ),
        (
            "lifeblood",
            {"battle": Battle.REST_ON_OFFER, "rest_window": 60},
            {"rest_window": 6},
            [CLOCKS],
        ),
        ("echelon", {}, {"felled_by": (Harm.PHYSICAL,)}, ["Small details have changed"]),
        ("echelon", {}, {"fear": Stage.TEMPORARY}, ["Fear: Temporary"]),
        (
            "immortal-legacy",
            {"marks": (Mark("Exposed"),), "drains": (COLD,)},
            {"marks": (Mark("Exposed"),) * 2, "drains": (evolve(COLD, left=3600, dl=3),)},
            ["Death Mark: Exposed ×1 → ×2", "Exposed: Next DL 2 → 3", CLOCKS],
        ),
    ],
)
def test_a_change_is_told_once_and_in_a_players_words(game, before, after, told):
    card = TableCard("a", "Ana", evolve(games.load(game).make({}), **before))
    later = evolve(card, state=evolve(card.state, **after))
    assert changes.events(changes.of_card(card, later, Table(game, cards=(card,)))) == told


def every_field(record):
    for field in fields_of(record):
        yield from every_field(field.type) if field.kind is Kind.PART else [field]


@pytest.mark.parametrize("game", games.GAMES)
def test_no_count_of_seconds_is_listed(game):
    timed = [
        each for each in every_field(games.load(game).state) if "seconds" in each.label.lower()
    ]
    assert all(each.told == "clock" for each in timed)


@pytest.mark.parametrize(
    ("passed", "told"), [(6, "The turn has moved on"), (60, "Aid (7 h 58 min)")]
)
def test_an_effect_is_listed_only_if_it_reads_otherwise(passed, told):
    aid = Effect("Aid", Until.SECONDS, 8 * 3600 - 6)
    card = TableCard("ana", "Ana", games.load("fifth-edition").make({}), effects=(aid,))
    later = evolve(card, effects=(evolve(aid, left=aid.left - passed),))
    assert changes.events(changes.of_card(card, later, Table("fifth-edition", cards=(card,)))) == [
        told
    ]
