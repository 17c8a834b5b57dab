"""The phases of a round, and the custom effects that they count down."""

import pytest
from attrs import evolve

from table.seats import act, answer, did, done, fading, prompt, said, seated
from woundcard import Refused, games
from woundcard.engine import Clock
from woundcard.table import effects, roster, turns
from woundcard.table.model import MAX_EFFECTS, Effect, Until


@pytest.fixture
def abc(monkeypatch):
    """A, B and C, in a game whose clock names each phase in the log."""

    def saying(phase):
        return lambda state, referee: referee.say(phase) or state

    clock = Clock(saying("end"), saying("round"), saying("start"), lambda *_: "the test")
    game = evolve(games.load("lifeblood"), clock=clock)
    monkeypatch.setattr("woundcard.games.lifeblood.GAME", game)
    return seated("lifeblood", "A", "B", "C")


def phases(play):
    return " ".join(f"{line.who}:{line.text}" for line in play.lines if line.who)


def test_next_ends_the_turn_then_the_round_then_starts_a_turn(abc):
    play = done(abc, turns.next_turn)
    assert (phases(play), said(play)[-1]) == ("A:end B:start", "B to act.")
    play = done(did(play.table, turns.next_turn), turns.next_turn)
    assert phases(play) == "C:end A:round B:round C:round A:start"
    assert (play.header.round, play.header.seconds) == (2, 6)


def test_next_round_plays_every_turn_that_is_left(abc):
    play = done(did(abc, turns.next_turn), turns.next_round)
    assert phases(play) == "B:end C:start C:end A:round B:round C:round A:start"
    assert [line for line in said(play) if "to act" in line] == ["A to act."]


def test_a_group_shares_a_turn_and_the_fallen_are_passed_over(abc):
    grouped = did(did(abc, roster.relabel, "a", group="G"), roster.relabel, "c", group="G")
    assert phases(done(grouped, turns.next_turn)) == "A:end C:end B:start"
    play = done(act(abc, "b", "damage", amount=99), turns.next_turn)
    assert (phases(play), play.header.turn) == ("A:end B:start B:end C:start", "c")


def test_a_turn_that_is_ended_early_ends_only_once(abc):
    table = did(abc, turns.end_turn, "c")
    with pytest.raises(Refused, match="has had this round"):
        did(table, turns.end_turn, "c")
    assert "C:end" not in phases(done(table, turns.next_round))


def test_removing_the_acting_card_starts_the_next_turn(abc):
    assert phases(done(did(abc, turns.next_turn), roster.remove, ["b"])) == "C:start"


def test_removing_the_last_to_act_ends_nobodys_turn_twice(abc):
    table = did(did(did(abc, turns.next_turn), turns.next_turn), roster.remove, ["c"])
    assert phases(done(table, turns.next_turn)) == "A:round B:round A:start"


def test_a_waiting_roll_does_not_hold_up_the_turn_order():
    table = did(fading("A", "B"), turns.next_round)
    assert (table.round, bool(prompt(table, "a")), bool(prompt(table, "b"))) == (2, True, True)
    assert not answer(table, "b", 20).card("b").queue


def test_an_empty_table_has_no_turn():
    with pytest.raises(Refused, match="nobody"):
        did(seated("echelon"), turns.next_turn)


def lasting(table, presses):
    """The names of the effects on the first card after each press of Next."""
    for _ in range(presses):
        table = did(table, turns.next_turn)
        yield "".join(effect.name for effect in table.cards[0].effects)


def test_effects_until_the_start_and_the_end_of_the_actors_next_turn(abc):
    table = did(abc, turns.next_turn)
    for effect in (Effect("S", Until.TURN_START, anchor="b"), Effect("E", Until.TURN_END, 1, "b")):
        table = did(table, effects.add, ["a"], effect)
    assert list(lasting(table, 4)) == ["SE", "SE", "E", ""]


def test_an_effect_until_the_end_of_someone_elses_turn(abc):
    table = did(abc, effects.add, ["a"], Effect("E", Until.TURN_END, anchor="b"))
    assert list(lasting(table, 2)) == ["E", ""]


def test_a_round_runs_from_this_turn_to_the_same_turn(abc):
    table = did(did(abc, turns.next_turn), effects.add, ["a"], Effect("R"))
    assert list(lasting(table, 3)) == ["R", "R", ""]


def test_a_one_round_effect_on_a_lone_card_goes_at_one_next():
    play = done(did(seated("echelon", "A"), effects.add, ["a"], Effect("Hex")), turns.next_turn)
    assert not play.card("a").effects and "A: Hex ends." in said(play)


def test_effects_run_down_in_a_skip():
    table = seated("echelon", "A")
    for effect in (Effect("Time", Until.SECONDS, 90), Effect("Rounds", left=15)):
        table = did(table, effects.add, ["a"], effect)
    table = act(table, "a", "wait", minutes=1)
    assert [effect.left for effect in table.cards[0].effects] == [30, 5]
    assert not act(table, "a", "wait", minutes=1).cards[0].effects


def test_an_effect_outlives_the_card_whose_turn_counted_it(abc):
    table = did(abc, effects.add, ["a"], Effect("S", Until.TURN_START, anchor="c"))
    assert list(lasting(did(table, roster.remove, ["c"]), 2)) == ["S", ""]


def test_a_card_holds_no_more_effects_than_can_be_read_back(abc):
    table = did(abc, effects.add, ["a"] * MAX_EFFECTS, Effect("Hex"))
    with pytest.raises(Refused, match="at most 50"):
        did(table, effects.add, ["a"], Effect("Hex"))
    assert len(did(table, effects.remove, "a", 0).card("a").effects) == MAX_EFFECTS - 1
