"""Scenes for a whole party, and what each card shows."""

import pytest

import woundcard
from support.headless import alone, at_a_table, given
from support.tables import acting, answering, did, done, said, seated
from woundcard.engine import Standing
from woundcard.engine.effects import Save
from woundcard.games.echelon import GAME
from woundcard.table import jobs
from woundcard.table.commands import (
    Act,
    AddEffect,
    Correct,
)
from woundcard.table.model import Effect, Table, TableCard


def play(table, action, *names, **values):
    plans = dict.fromkeys(names or [card.id for card in table.cards], values)
    return done(table, Act(action, plans))


def after_the_fight():
    setups = {"Mira": {}, "Tor": {}, "Sefa": {}, "Bandit": {"simple": True}}
    cards = tuple(TableCard(name, name, GAME.make(setup)) for name, setup in setups.items())
    table = play(Table("echelon", cards=cards), "damage", "Mira", "Bandit", amount=9).table
    wound = {"lacerated_limb": "new"}
    return done(table, Correct("Tor", wound)).table


def test_the_log_of_a_skipped_rest_names_what_it_costs():
    assert list(map(str, play(after_the_fight(), "scene", rest=False).lines)) == [
        "Mira: Dies unconscious, since this Scene is not a rest.",
        "Tor: Lacerated limb becomes permanent.",
    ]


def test_recovery_is_for_those_who_need_it_and_waits_on_their_attempts():
    table = play(after_the_fight(), "scene", rest=True).table
    takers = [card.id for card in table.cards if GAME.action("recovery").when(card.state, {})]
    assert takers == ["Mira", "Tor"]
    resting = play(table, "recovery", *takers)
    assert resting.waiting == {"Tor"}
    assert (
        jobs.waiting_on(GAME, {}, resting.table.card("Tor")).prompt.label
        == "Mending Lacerated limb"
    )


def test_only_simple_enemies_fold_away_at_zero():
    standings = {card.id: GAME.standing(card.state, {}) for card in after_the_fight().cards}
    assert (standings["Mira"], standings["Bandit"]) == (Standing.DYING, Standing.DOWN)


def test_a_healthy_card_is_bare():
    sheet = woundcard.new("echelon", "Mira").sheet
    assert (sheet.chips, sheet.notes, sheet.due) == ((), (), "")
    assert [offer.label for offer in sheet.offers] == ["Next Scene"]


def test_a_critical_card_draws_its_caps_and_lowered_tiers():
    card = woundcard.new("echelon", "Mira", vitality=3).play("stress", amount=10)
    sheet = card.play("damage", amount=1, answers=["physical", "winded"]).sheet
    assert (sheet.status, sheet.detail) == ("Unconscious", "at 0 Resolve")
    assert [meter.label for meter in sheet.meters] == ["Hit Points", "Resolve (10 stress)"]
    assert [band[:2] for meter in sheet.meters for band in meter.bands] == [(2, 7), (2, 10)]
    assert ("VIT d6", "3→2") in [stat[:2] for stat in sheet.stats]
    assert [chip.label for chip in sheet.chips] == ["Critical", "Winded · new"]
    assert sheet.due == sheet.notes[0].title == "Must rest next Scene"


def test_the_deadline_of_the_fallen_carries_its_remedy():
    deadline, next_hit = woundcard.new("echelon", "Mira").play("damage", amount=9).sheet.notes
    assert (next_hit.title, next_hit.aside) == ("Any hit forces a Mortality roll", "d6")
    assert [offer.action for offer in deadline.offers] == ["treat", "fall_wound"]


def test_an_enemy_shows_both_its_numbers():
    bandit = woundcard.new("echelon", "Bandit", simple=True).play("stress", amount=3)
    assert [meter.value for meter in bandit.sheet.meters if not meter.minor] == [5, 7]


def test_the_incapacitated_are_warned_of_a_knockout_before_and_after_turning_critical():
    tor = woundcard.new("echelon", "Tor", stays_up=True).play("damage", amount=9)
    assert tor.sheet.notes[0].text.endswith("Any more damage knocks you out.")
    assert tor.play("round").sheet.notes[0].title == "Any more damage knocks you out"


def test_the_log_names_a_wound_once_whether_or_not_it_was_picked():
    down = did(seated("echelon", "Mira"), acting("mira", "damage", amount=9))
    picking = did(down, acting("mira", "fall_wound"))
    one_left = did(down, Correct("mira", {"core_strain": "new", "lacerated_limb": "new"}))
    for played in (
        done(picking, answering(picking, "mira", "winded")),
        done(one_left, acting("mira", "fall_wound")),
    ):
        log = " ".join(said(played))
        assert log.count("Winded") == 1
        assert "VIT 2 → 1" in log


def test_a_row_labels_its_pools_only_where_there_are_several():
    def labels(game):
        row = at_a_table(game).page.by_id("rows")
        return [each.text for each in row if each.tag == "bdi" and "aria-hidden" in each]

    assert labels("echelon") == ["HP", "Res"] * 2
    assert labels("lifeblood") == []


@pytest.mark.parametrize("seat", [alone, at_a_table])
def test_nobody_shows_as_critical_while_a_save_that_comes_first_waits(seat):
    tab = seat("echelon")
    card = tab.app.session.card.id
    given(tab, Correct(card, {"stays_up": True}))
    given(tab, AddEffect((card,), Effect("Dazed", left=5, save=Save("vitality", 4))))
    tab.send(action="redraw").hit(20).tap("round").think()
    assert "Add any bonus" in tab.page.by_id("prompt").text
    assert "critical" not in tab.facts and "Critical cap" not in tab.page.text
    assert tab.settle_rolls().think().facts["critical"] == "true"
