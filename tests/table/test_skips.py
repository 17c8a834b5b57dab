"""Skips of time, and the warnings before them."""

import pytest
from attrs import evolve

from support.random_play import watching_rules
from support.tables import (
    act,
    acting,
    answer,
    answering,
    did,
    done,
    fact,
    fading,
    prompt,
    said,
    seated,
)
from woundcard import Refused
from woundcard.engine import Activity
from woundcard.engine.odds import finish
from woundcard.engine.words import DAY, HOUR
from woundcard.storage import reader, shapes
from woundcard.table import actors, jobs, warnings
from woundcard.table import commands as c
from woundcard.table.apply import applying
from woundcard.table.commands import Act, CarryOn, Correct, StopSkip
from woundcard.table.history import Timeline
from woundcard.table.model import Effect


def wounded(*names, hp=20):
    table = seated("ilisara", *names)
    for card in table.cards:
        table = did(table, Correct(card.id, {"hp": hp}))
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
    assert fact(did(wounded("A", "B", "C"), Act("wait", plans)), "hp") == [20, 16, 16]


def test_acts_wait_for_the_time_to_pass_and_a_fall_pauses_it():
    table = did(wounded("A", "B"), Correct("a", {"hp": 4}))
    table = act(act(table, "a b", "wait", minutes=480), "b", "heal", amount=1)
    assert (table.seconds, table.skip.paused, bool(prompt(table, "a"))) == (2 * HOUR, False, True)
    assert (fact(table, "hp")[1], len(table.held)) == (16, 1)
    table = answer(table, "a", "none")
    assert (table.seconds, table.skip.paused, table.skip.to_go) == (2 * HOUR, True, 6 * HOUR)
    assert (fact(table, "hp")[1], table.held) == (17, ())
    assert did(table, StopSkip()).skip is None
    assert prompt(did(table, CarryOn()), "a").against == 25


def test_a_skip_plays_rounds_for_the_dying():
    table = answer(act(fading("A"), "a", "wait", minutes=10), "a", 1, 1, 1, 1)
    assert (fact(table, "dead"), table.seconds, table.skip.paused) == ([True], 24, True)


def test_stopping_a_skip_gives_no_free_round():
    table = did(act(fading("A"), "a", "wait", minutes=10), StopSkip())
    assert (table.skip, prompt(table, "a").id) == (None, "stamina")


def test_declining_the_healer_keeps_the_night():
    table = act(seated("immortal-legacy", "A"), "a", "direct_damage", amount=10)
    assert answer(act(table, "a", "sleep", healer=5), "a", "declined") == act(table, "a", "sleep")


def test_the_waking_hours_pass_between_nights_unless_they_are_waived():
    rested = act(seated("fifth-edition", "A"), "a", "long_rest")
    assert act(rested, "a", "long_rest").seconds == DAY + 8 * HOUR
    assert act(act(rested, "a", "wait", minutes=600), "a", "long_rest").seconds == DAY + 8 * HOUR
    assert did(rested, Act("long_rest", {"a": {}}, at_once=True)).seconds == 16 * HOUR


def test_daily_things_fall_due_between_nights():
    table = act(seated("ilisara", "A", max_hp=90), "a", "add_injury", injury="internal_bleeding")
    play = done(table, acting("a", "night_rest"), acting("a", "night_rest"))
    assert any("Internal Bleeding" in line for line in said(play))


@pytest.mark.parametrize(("checks", "hp"), [(0, 10), (2, 11), (6, 13)])
def test_a_sleep_that_is_stopped_gives_what_its_hours_earned(checks, hp):
    table = act(seated("immortal-legacy", "A"), "a", "direct_damage", amount=20)
    table = answer(act(table, "a", "add_condition", condition="exposed"), "a", "passed")
    table = act(act(table, "a", "wait", minutes=30), "a", "sleep")
    table = answer(did(answer(table, "a", *["passed"] * checks), StopSkip()), "a", "passed")
    assert fact(table, "hp") == [hp]


def test_days_of_recovery_stop_once_everyone_is_whole():
    hurt = act(act(seated("lifeblood", "A"), "a", "damage", amount=2), "a", "end_battle")
    table = answer(did(hurt, Act("day", {"a": {"healer": 3}}, 9)), "a", "passed")
    assert (fact(table, "lifeblood"), table.seconds, table.skip, table.card("a").queue) == (
        [10],
        DAY,
        None,
        (),
    )


def test_a_repeat_plays_the_action_each_time():
    stepwise = hurt = act(act(seated("lifeblood", "A"), "a", "damage", amount=8), "a", "end_battle")
    for _ in range(3):
        stepwise = act(stepwise, "a", "day")
    assert did(hurt, Act("day", {"a": {}}, 3)) == stepwise
    assert (stepwise.seconds, fact(stepwise, "lifeblood")) == (3 * DAY, [5])


def test_a_skip_covers_a_year_at_most():
    table = seated("lifeblood", "A")
    assert act(table, "a", "wait", minutes=525_600).seconds == 365 * DAY
    with pytest.raises(Refused, match="525,600"):
        act(table, "a", "wait", minutes=525_601)
    with pytest.raises(Refused, match="from 1 to 365"):
        did(table, Act("day", {"a": {}}, 366))
    with pytest.raises(Refused, match="once at a time"):
        did(table, Act("wait", {"a": {"minutes": 1}}, 2))


def test_a_long_skip_can_be_stopped_and_carries_on_to_the_same_end():
    whole = act(wounded("A"), "a", "wait", minutes=480)
    work = applying(
        Timeline(wounded("A")),
        acting("a", "wait", minutes=480),
        stopped=lambda header: header.seconds >= 3 * HOUR,
    )
    table = finish(work).timeline.table
    assert (table.seconds, table.skip.paused, did(table, CarryOn())) == (3 * HOUR, True, whole)


def test_the_work_of_a_skip_grows_in_line_with_the_table():
    def effort(size):
        table = wounded(*(f"C{number}" for number in range(size)))
        with watching_rules() as runs:
            did(table, Act("wait", {card.id: {"minutes": 480} for card in table.cards}))
        return len(runs)

    assert effort(20) == 10 * effort(2)


def warning(table, seconds, activity=None, **details):
    card = table.cards[0]
    arguments = (table.rules, table.rulings, card.name, card.state, activity or Activity(), seconds)
    return finish(warnings.warning(*arguments, **details))


def test_a_warning_says_what_drops_whom_and_when():
    tor = wounded("Tor", hp=8)
    assert warning(tor, 8 * HOUR) == "The Open Wound drops Tor in the fourth hour."
    assert warning(tor, 3 * HOUR) == ""
    in_bed = jobs.activity_of(tor.rules, "wait", {"minutes": 480, "bed_rest": True})
    assert warning(tor, 8 * HOUR, in_bed) == ""


def test_a_warning_gives_a_chance_as_a_chance_and_never_guesses():
    assert "may kill Mira (28.4%), in the fourth round." in warning(fading("Mira"), HOUR)
    assert "undecided" in warning(fading("Mira"), HOUR, budget=5)


@pytest.mark.parametrize(("meanwhile", "bonus"), [("death_mark", 3), ("dies", None)])
def test_a_healer_counts_as_they_are_when_the_night_is_over(meanwhile, bonus):
    table = seated("immortal-legacy", "A", "B", "C", healing=5)
    table = act(act(table, "a", "direct_damage", amount=15), "c", "bleed")
    table = did(table, c.Act("sleep", {"a": {"healer": {"helper": "b"}}}))
    assert table.skip.paused
    harm = acting("b", "direct_damage", amount=99) if bonus is None else acting("b", meanwhile)
    table = did(table, harm, c.RemoveCards(("c",)))
    table = did(reader.read_table(shapes.as_read_back(shapes.write(table))), c.CarryOn())
    assert (prompt(table, "a") and prompt(table, "a").bonus) == bonus and table.skip is None


def test_a_night_that_is_stopped_is_still_a_night_and_a_fallen_healer_tends_nobody():
    table = act(seated("immortal-legacy", "A", "B", healing=5), "a", "direct_damage", amount=15)
    night = c.Act("sleep", {"a": {"healer": {"helper": "b"}}})
    table = did(act(table, "b", "bleed"), night)
    # As if the healer had fallen four hours in.
    table = did(evolve(table, skip=evolve(table.skip, left=4 * 3600)), c.StopSkip())
    assert not prompt(table, "a") and table.card("a").next_night == table.seconds + 16 * 3600


def an_hour_before_dawn():
    """B tends A, and the night is paused."""
    table = seated("immortal-legacy", "A", "B", "C", healing=5)
    table = act(act(table, "a", "direct_damage", amount=15), "c", "bleed")
    table = did(table, c.Act("sleep", {"a": {"healer": {"helper": "b"}}}), c.RemoveCards(("c",)))
    return evolve(table, skip=evolve(table.skip, left=HOUR))


@pytest.mark.parametrize("paused", [True, False])
@pytest.mark.parametrize(("hit", "bonus"), [("d10+90", None), ("d10", 5)])
def test_stop_waits_for_the_healers_own_roll(paused, hit, bonus):
    table = did(an_hour_before_dawn(), c.Act("direct_damage", {"b": {}}, dice=hit))
    answered_first = did(answer(table, "b", 1), c.StopSkip())
    stopped = did(evolve(table, skip=evolve(table.skip, paused=paused)), c.StopSkip())
    stopped_first = answer(reader.read_table(shapes.as_read_back(shapes.write(stopped))), "b", 1)
    for end in (answered_first, stopped_first):
        assert (end.skip, end.seconds) == (None, table.seconds)
        assert (prompt(end, "a") and prompt(end, "a").bonus) == bonus


def test_the_healer_makes_the_roll_of_a_night_that_is_stopped():
    table = did(an_hour_before_dawn(), c.StopSkip())
    timeline = Timeline(reader.read_table(shapes.as_read_back(shapes.write(table))))
    roll = answering(table, "a", 5)
    assert actors.may(timeline, roll, actors.Actor("healer", frozenset("b")))
    assert not actors.may(timeline, roll, actors.Actor("other", frozenset("c")))


@pytest.mark.parametrize("broken_arm", [False, True])
def test_bed_rest_ends_on_the_morning_that_the_last_hp_are_earned(broken_arm):
    table = act(seated("ilisara", "A", max_hp=23), "a", "damage", amount=22)
    if broken_arm:
        table = act(table, "a", "add_injury", injury="broken_arm")
        table = act(table, "a", "shorten_rest", which=0, days=19)
    table = act(table, "a", "bed_rest", days=30, heal=True)
    assert (table.seconds // 86400, table.card("a").state.hp) == (2, 23)


def test_nobody_takes_turns_in_a_wait_that_plays_a_round_for_an_effect():
    table = act(act(seated("fifth-edition", "A", "B"), "a", "damage", amount=10), "a", "spare")
    table = did(table, c.AddEffect(("a",), Effect("Sick", carries={"poisoned": 1})))
    table = act(table, "a b", "wait", minutes=120)
    assert prompt(table, "a") and table.round == 1 and not table.taking_turns


def test_a_stopped_wait_leaves_no_count_of_rounds_once_nobody_is_dying():
    table = act(seated("fifth-edition", "A", "B"), "a", "damage", amount=10)
    table = answer(act(table, "a b", "wait", minutes=120), "a", 10, 10)
    assert table.round > 1 and not table.taking_turns
    table = did(answer(table, "a", 10), StopSkip())
    assert table.round == 1 and not table.taking_turns


def test_whoever_takes_no_part_in_a_rest_is_waiting():
    table = act(seated("lifeblood", "Ann", "Bob"), "ann", "damage", amount=12, brawl=True)
    table = act(act(table, "bob", "damage", amount=2), "bob", "day")
    assert (fact(table, "status")[0], fact(table, "lifeblood")[0]) == ("up", 10)


def test_a_rest_that_is_under_way_keeps_its_row():
    nap, sleep = ["Nap", 1, "hours", "d6", False, False], ["Sleep", 8, "hours", "all", True, True]
    table = did(seated("own-game", "A"), c.SetRulings({"rests": [nap, sleep]}))
    table = act(act(table, "a", "damage", amount=8), "a", "rest_1")
    with pytest.raises(Refused, match="Nap is under way"):
        did(table, c.SetRulings({"rests": [sleep]}))
    assert fact(answer(did(table, c.SetRulings({"rests": [nap]})), "a", 3), "hp") == [5]


def test_a_cure_that_lands_late_finds_its_own_injury():
    table = seated("ilisara", "A")
    for injury in ("broken_arm", "broken_leg", "open_wound"):
        table = act(table, "a", "add_injury", injury=injury)
    chips = table.rules.sheet(table.card("a").state, table.rulings).chips
    arm, leg, _ = (e.values for chip in chips for e in chip.why.offers if e.action == "cure_injury")
    table = act(act(table, "a", "cure_injury", **arm), "a", "cure_injury", **leg)
    assert fact(table, "injuries") == [["open_wound"]]
    with pytest.raises(Refused, match="Broken Arm is not on the card"):
        act(table, "a", "cure_injury", **arm)
