"""Scenes pass for a card that is off stage."""

import pytest

from support.headless import at_a_table, given, two_heroes
from support.tables import act, acting, did, done, fact, said, seated
from woundcard.engine.effects import Repeat
from woundcard.table import off_stage
from woundcard.table.commands import (
    Act,
    AddEffect,
    BringOn,
    Correct,
    EditCard,
    EndFight,
    Mend,
    NextRound,
    Receive,
    SendOff,
    StartFight,
)
from woundcard.table.model import MAX_MISSED, Effect, Until

WELL = seated("echelon", "Tor", "Mira")
DOWN = act(WELL, "mira", "damage", amount=9)


def away(table, *commands):
    return did(table, SendOff(("mira",)), *commands)


def scene(*, rest):
    return acting("tor", "scene", rest=rest)


def back(table):
    return did(table, BringOn(table.off_stage[0].id))


def warning(table):
    return off_stage.what_goes_on(table, table.off_stage[0].cards[0])


@pytest.mark.parametrize("rests", [[False], [True], [True, False], [False, True], [True, True]])
@pytest.mark.parametrize("start", [DOWN, did(WELL, Correct("mira", {"winded": "new"}))])
def test_a_card_returns_as_if_it_had_been_there_for_each_scene(start, rests):
    here = did(start, *(acting("tor mira", "scene", rest=rest) for rest in rests))
    returned = back(away(start, *(scene(rest=rest) for rest in rests)))
    assert returned.card("mira") == here.card("mira")


def test_the_scene_that_ends_a_fight_passes_too():
    table = away(did(DOWN, StartFight()), EndFight({"rest": False}))
    assert fact(back(table), "status") == ["stable", "dead"]


def test_the_gm_is_warned_by_name_and_can_still_mend_them():
    table = away(DOWN)
    assert warning(table) == "Must rest next Scene"
    passed = done(table, scene(rest=False))
    assert "Off stage, to die on returning unless mended: Mira." in said(passed)
    assert warning(passed.table) == "Dies on returning, unless mended"
    assert fact(back(did(passed.table, Mend(table.off_stage[0].id))), "hp") == [5, 5]


@pytest.mark.parametrize(("order", "status"), [(1, "dead"), (-1, "unconscious")])
def test_time_and_scenes_are_played_in_the_order_that_they_came(order, status):
    fire = Effect("Fire", Until.SECONDS, 6, repeat=Repeat("damage", "5"))
    burning = did(WELL, AddEffect(("mira",), fire))
    steps = [acting("tor", "wait", minutes=1), scene(rest=False)][::order]
    assert fact(back(away(burning, *steps)), "status")[1] == status


def test_a_long_absence_keeps_its_first_scenes_and_its_last():
    table = away(DOWN, *(scene(rest=not each % 2) for each in range(41)))
    assert len(table.off_stage[0].cards[0].missed) == MAX_MISSED
    assert (fact(back(table), "status")[1], fact(back(table), "resting")[1]) == ("stable", True)


def test_a_missed_scene_outlasts_a_reload():
    tab = at_a_table("echelon").hit(9)
    ana, bo = (card.id for card in tab.app.session.table.cards[:2])
    given(tab, SendOff((ana,)))
    given(tab, acting(bo, "scene", rest=False))
    table = back(tab.send(action="redraw").reopened().app.session.table)
    assert table.card(ana).state.status == "dead"


def test_the_warning_follows_the_scenes_missed_whatever_effects_the_card_has():
    marked = did(DOWN, AddEffect(("mira",), Effect("Marked", left=99)))
    assert warning(away(marked, scene(rest=False))) == "Dies on returning, unless mended"
    assert warning(away(marked, scene(rest=True))) == ""


def test_the_end_of_a_fight_warns_of_a_death_off_stage():
    tab = at_a_table("echelon").hit(9)
    given(tab, SendOff((tab.app.session.card.id,)))
    assert "to die on returning unless mended: Ana" in tab.send(action="end-fight").dialog.text


def test_a_wound_that_a_missed_scene_makes_permanent_is_warned_of():
    wounded = away(did(WELL, Correct("mira", {"winded": "new"})))
    played = done(wounded, scene(rest=False))
    assert "to be left with Winded · permanent on returning unless mended: Mira" in said(played)[0]
    assert warning(played.table) == "On returning, unless mended: Winded · permanent"


def test_a_link_that_updates_the_card_leaves_its_scenes_to_pass():
    wounded = did(WELL, Correct("mira", {"winded": "new"}))
    on_the_phone = act(wounded, "mira", "damage", amount=1).card("mira")
    table = did(away(wounded, scene(rest=False)), Receive("a link", (on_the_phone,)))
    assert back(table).card("mira").state.winded == "permanent"


def test_a_missed_scene_does_not_fall_on_later_harm_or_come_twice():
    knocked_out_since = did(away(WELL, scene(rest=False)), Receive("a link", (DOWN.card("mira"),)))
    assert back(knocked_out_since).card("mira").state == DOWN.card("mira").state
    recovered = act(act(DOWN, "mira", "scene", rest=True), "mira", "recovery").card("mira")
    table = did(away(DOWN, scene(rest=True)), Receive("a link", (recovered,)))
    assert back(table).card("mira").state == recovered.state


def test_a_missed_rest_outlasts_a_link_that_brings_only_a_scratch():
    scratched = act(WELL, "mira", "damage", amount=1).card("mira")
    table = did(away(WELL, scene(rest=True)), Receive("a link", (scratched,)))
    assert back(table).card("mira").state.scene == "rest"


@pytest.mark.parametrize("leaves", [False, True])
def test_a_scene_ends_the_sequences_of_a_simple_enemy_too(leaves):
    tab = at_a_table("echelon")
    table = tab.app.session.table
    hero, foe = table.cards[0].id, table.cards[-1].id
    table = did(table, AddEffect((foe,), Effect("Stun", left=3)), *[SendOff((foe,))] * leaves)
    table = did(table, acting(hero, "scene"))
    table = did(table, BringOn(table.off_stage[0].id)) if leaves else table
    assert table.card(foe).effects == ()


def test_the_end_of_a_fight_lists_an_enemy_whom_it_kills_among_the_cleared():
    tab = at_a_table("echelon")
    foe = tab.app.session.table.cards[-1].id
    given(tab, EditCard(foe, {"name": "Villain", "group": ""}))
    given(tab, Act("full_rules", {foe: {}}))
    given(tab, Act("damage", {foe: {"amount": 9}}))
    assert "cleared away: Villain" in " ".join(
        tab.send(action="end-fight").think().dialog.text.split()
    )


def test_the_end_of_a_fight_counts_a_hero_who_is_to_leave_first_as_off_stage():
    tab, ana, bo = two_heroes("echelon")
    tab.tap("start-fight").submit()
    given(tab, Act("damage", {ana: {"amount": 5}, bo: {"amount": 5}}))
    for command in (Act("damage", {ana: {"amount": 1}}), NextRound(), SendOff((bo,))):
        given(tab, command)
    told = tab.send(action="end-fight").think().dialog.text
    assert "on returning unless mended: Bo" in told and "Bo: Dies" not in told
