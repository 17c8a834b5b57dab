"""Skips of time, and the warnings before them."""

import pytest

from table.seats import act, answer, did, done, fact, fading, prompt, seated
from woundcard import Refused
from woundcard.engine import Activity
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, HOUR
from woundcard.table import acts, queues, roster, skips, turns, warnings


def wounded(*names, hp=20):
    table = seated("ilisara", *names)
    for card in table.cards:
        table = did(table, roster.correct, card.id, {"hp": hp})
        table = act(table, card.id, "add_injury", injury="open_wound")
    return table


def test_three_hours_at_once_equal_one_hour_three_times():
    stepwise = at_once = wounded("Tor")
    for _ in range(3):
        stepwise = act(stepwise, "tor", "wait", minutes=60)
    assert act(at_once, "tor", "wait", minutes=180) == stepwise
    assert fact(stepwise, "hp") == [14]


def test_each_character_has_their_own_plan_and_the_rest_just_wait():
    plans = {"a": {"minutes": 120, "bed_rest": True}, "b": {"minutes": 120}}
    assert fact(did(wounded("A", "B", "C"), acts.act, "wait", plans), "hp") == [20, 16, 16]


def test_only_the_clock_waits_for_a_roll_and_a_fall_pauses_it():
    table = did(wounded("A", "B"), roster.correct, "a", {"hp": 4})
    table = act(table, "a b", "wait", minutes=480)
    assert (table.seconds, table.skip.paused, bool(prompt(table, "a"))) == (2 * HOUR, False, True)
    assert fact(act(table, "b", "heal", amount=1), "hp")[1] == 17
    for refused in (
        lambda: did(table, turns.next_turn),
        lambda: act(table, "b", "wait", minutes=1),
    ):
        with pytest.raises(Refused, match="Time is passing"):
            refused()
    table = answer(table, "a", "none")
    assert (table.seconds, table.skip.paused, table.skip.to_go) == (2 * HOUR, True, 6 * HOUR)
    assert did(table, skips.abandon).skip is None
    assert prompt(did(table, skips.resume), "a").against == 25


def test_a_skip_plays_rounds_for_the_dying():
    table = answer(act(fading("A"), "a", "wait", minutes=10), "a", 1, 1, 1, 1)
    assert (fact(table, "dead"), table.seconds, table.skip.paused) == ([True], 24, True)


def test_cancelling_a_roll_pauses_the_skip():
    assert did(act(fading("A"), "a", "wait", minutes=10), queues.drop, "a").skip.paused


def test_a_repeat_plays_the_action_each_time():
    stepwise = hurt = act(act(seated("lifeblood", "A"), "a", "damage", amount=8), "a", "end_battle")
    for _ in range(3):
        stepwise = act(stepwise, "a", "day")
    assert did(hurt, acts.act, "day", {"a": {}}, 3) == stepwise
    assert (stepwise.seconds, fact(stepwise, "lifeblood")) == (3 * DAY, [5])


def test_a_skip_covers_a_year_at_most():
    table = seated("lifeblood", "A")
    assert act(table, "a", "wait", minutes=525_600).seconds == 365 * DAY
    with pytest.raises(Refused, match="525,600"):
        act(table, "a", "wait", minutes=525_601)
    with pytest.raises(Refused, match="a year at most"):
        did(table, acts.act, "day", {"a": {}}, 366)
    with pytest.raises(Refused, match="once at a time"):
        did(table, acts.act, "wait", {"a": {"minutes": 1}}, 2)


def test_a_long_skip_stops_for_breath_and_carries_on_to_the_same_end(monkeypatch):
    whole = act(wounded("A"), "a", "wait", minutes=480)
    monkeypatch.setattr(skips, "EFFORT_LIMIT", 3)
    table, breaths = act(wounded("A"), "a", "wait", minutes=480), 0
    while table.skip:
        table, breaths = did(table, skips.resume), breaths + 1
    assert breaths > 1 and table == whole


def test_the_work_of_a_skip_grows_in_line_with_the_table():
    def effort(size):
        table = wounded(*(f"C{number}" for number in range(size)))
        plans = {card.id: {"minutes": 480} for card in table.cards}
        return done(table, acts.act, "wait", plans).effort

    assert effort(20) == 10 * effort(2)


def warning(table, seconds, activity=None, **details):
    card = table.cards[0]
    arguments = (table.rules, table.rulings, card.name, card.state, activity or Activity(), seconds)
    return finish(warnings.warning(*arguments, **details))


def test_a_warning_says_what_drops_whom_and_when():
    tor = wounded("Tor", hp=8)
    assert warning(tor, 8 * HOUR) == "The Open Wound drops Tor in the fourth hour."
    assert warning(tor, 3 * HOUR) == ""
    in_bed = queues.activity_of(tor.rules, "wait", {"minutes": 480, "bed_rest": True})
    assert warning(tor, 8 * HOUR, in_bed) == ""


def test_a_warning_gives_a_chance_as_a_chance_and_never_guesses():
    assert "may kill Mira (28.4%), in the fourth round." in warning(fading("Mira"), HOUR)
    assert "undecided" in warning(fading("Mira"), HOUR, budget=5)
