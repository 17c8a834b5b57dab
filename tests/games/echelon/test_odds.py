"""The odds, against a brute force that shares no code with the rules."""

from fractions import Fraction
from functools import cache

import pytest

import woundcard
from support.tables import did
from woundcard import Refused
from woundcard.engine import Repeat
from woundcard.engine.odds import finish
from woundcard.games.echelon import GAME
from woundcard.games.echelon.character import Character, Stage, Status
from woundcard.table import effect_odds
from woundcard.table.commands import AddEffect
from woundcard.table.model import Effect, Table, TableCard
from woundcard.table.situations import Situations

SIDES = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12, 6: 20}
NAMES = {"D": "death", "P": "physical", "S": "stress", "-": "no_effect", "?": "blank"}
HOUSE = "DPS" + "-" * 17
DEADLY_WHEN_HIGH = "PP-S" + "-D" * 8
ON_THE_HOUSE_TABLE = {"mortality_table": "house"}


def rulings_for(table):
    if table == HOUSE:
        return ON_THE_HOUSE_TABLE
    return {"mortality_table": "own", "mortality_faces": ",".join(NAMES[face] for face in table)}


@cache
def dies(table, tier, hits, winded=False, others=2):
    """Death within so many rolls, against an attacker who weighs every pick afresh."""
    if not hits:
        return Fraction()
    faces = table[: SIDES[max(1, tier - winded)]]
    unhurt = dies(table, tier, hits - 1, winded, others)
    picks = [] if winded else [dies(table, tier, hits - 1, True, others)]
    picks += [dies(table, tier, hits - 1, winded, others - 1)] if others else []
    after = {"D": Fraction(1), "P": max(picks, default=unhurt)}
    return sum(after.get(face, unhurt) for face in faces) / len(faces)


@pytest.mark.parametrize("table", [HOUSE, DEADLY_WHEN_HIGH])
@pytest.mark.parametrize("tier", SIDES)
@pytest.mark.parametrize("hits", [0, 1, 2, 3, 7])
def test_death_over_the_next_hits(table, tier, hits):
    card = woundcard.new("echelon", "Mira", rulings=rulings_for(table), vitality=tier)
    dead = dies(table, tier, hits)
    expected = {"dead": dead, "unconscious": 1 - dead}
    assert card.play("damage", amount=99).odds(hits=hits) == expected
    assert card.play("stress", amount=99).odds(hits=hits) == expected


@pytest.mark.parametrize(("ruling", "rolls"), [("no", 2), ("yes", 3)])
def test_the_hit_that_fells_counts_only_if_the_fall_rolls(ruling, rolls):
    card = woundcard.new(
        "echelon", "Mira", rulings=ON_THE_HOUSE_TABLE | {"roll_on_falling": ruling}
    )
    assert card.odds(hits=3, amount=5)["dead"] == dies(HOUSE, 2, rolls)


@pytest.mark.parametrize(
    ("rulings", "missing"),
    [
        ({}, "doesn't print the Mortality Table"),
        ({"mortality_table": "own"}, "blank at 1 to 6"),
        (rulings_for("D?--??" + "-" * 14), "blank at 2 and 5 to 6"),
    ],
)
def test_no_odds_are_made_up(rulings, missing):
    with pytest.raises(Refused, match=missing):
        woundcard.new("echelon", "Mira", rulings=rulings).play("damage", amount=9).odds(hits=1)
    down = Character(0, 5, 10, 10, Status.UNCONSCIOUS)
    with pytest.raises(Refused, match=missing):
        finish(next(GAME.questions(down, GAME.accept_rulings(rulings), [])).work())


def figures(state, rulings):
    return {
        question.title: [line[:2] for line in finish(question.work()).lines]
        for question in GAME.questions(state, rulings, [])
    }


def test_the_forecasts_of_someone_badly_hurt():
    state = Character(
        0, 12, 10, 10, Status.UNCONSCIOUS, True, vitality=3, winded=Stage.NEW, fear=Stage.PERMANENT
    )
    assert figures(state, ON_THE_HOUSE_TABLE) == {
        "Chance to live, by the house table": [
            ("One more hit", "83.3%"),
            ("Treated, then one hit", "100%"),
            ("Two more hits", "69.4%"),
            ("Three more hits", "57.9%"),
        ],
        "To be whole again": [
            ("Waking", "By treatment or the next rest"),
            ("Critical", "Recovery, in the next rest"),
            ("Winded", "VIT (Resolve) at tier 2, d6"),
            ("Fear", "Permanent"),
            ("With no healer", "10 HP short after a rest"),
            ("With a healer", "Capped until Recovery"),
        ],
    }


def test_a_scratch_needs_no_forecast():
    assert figures(Character(3, 5, 10, 10), {}) == {}


def poisoned(rulings, sequences):
    """Mira on her last point of Resolve, with 1 stress to come in each Sequence."""
    mira = TableCard("mira", "Mira", Character(7, 7, 1, 10, vitality=3))
    table = Table("echelon", rulings=GAME.accept_rulings(rulings), cards=(mira,))
    poison = Effect("Poison", left=sequences, repeat=Repeat("stress", "1"))
    table = did(table, AddEffect(("mira",), poison))
    mira = table.card("mira")
    (course,) = effect_odds.questions(GAME, mira.state, Situations(table).of(mira), ())
    return finish(course.work()).lines[0].share


@pytest.mark.parametrize("sequences", [1, 2, 5])
def test_a_poison_rolls_the_table_for_each_dose_after_the_fall(sequences):
    assert poisoned(ON_THE_HOUSE_TABLE, sequences) == Fraction(7, 8) ** (sequences - 1)
