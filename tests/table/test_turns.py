"""The phases of a round, and the custom effects that they count down."""

import os
from random import Random

import pytest
from attrs import evolve

from support.tables import (
    act,
    acting,
    answer,
    answering,
    did,
    done,
    fading,
    said,
    seated,
)
from woundcard import Refused, games
from woundcard.engine import Clock
from woundcard.table.commands import (
    AddCards,
    AddEffect,
    BringOn,
    EditCard,
    EndEffect,
    EndTurn,
    GiveTurn,
    NextRound,
    NextTurn,
    RemoveCards,
    Reorder,
    SendOff,
    SetInitiative,
    StartFight,
)
from woundcard.table.model import MAX_EFFECTS, Effect, Until
from woundcard.table.progress import Progress, next_to_act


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
    play = done(abc, NextTurn())
    assert (phases(play), play.table.turn) == ("A:end B:start", "b")
    play = done(did(play.table, NextTurn()), NextTurn())
    assert phases(play) == "C:end A:round B:round C:round A:start"
    assert (play.table.round, play.table.seconds) == (2, 6)


def test_next_round_plays_every_turn_that_is_left(abc):
    play = done(did(abc, NextTurn()), NextRound())
    assert phases(play) == "B:end C:start C:end A:round B:round C:round A:start"
    assert play.table.turn == "a"


def test_a_group_shares_a_turn_and_the_fallen_are_passed_over(abc):
    grouped = did(did(abc, EditCard("a", {"group": "G"})), EditCard("c", {"group": "G"}))
    assert phases(done(grouped, NextTurn())) == "A:end C:end B:start"
    play = done(act(abc, "b", "damage", amount=99), NextTurn())
    assert (phases(play), play.table.turn) == ("A:end B:start B:end C:start", "c")


def test_a_turn_that_is_ended_early_ends_only_once(abc):
    table = did(abc, EndTurn("c"))
    with pytest.raises(Refused, match="has had this round"):
        did(table, EndTurn("c"))
    assert "C:end" not in phases(done(table, NextRound()))


def test_a_turn_that_is_ended_early_has_its_rolls_and_is_then_passed_over(abc):
    play = done(abc, EndTurn("b"))
    assert phases(play) == "B:Ends the turn. B:start B:end"
    assert phases(done(play.table, NextTurn())) == "A:end C:start"


def test_ending_one_chips_turn_leaves_the_rest_of_its_group_acting(abc):
    table = did(abc, EditCard("a", {"group": "G"}), EditCard("b", {"group": "G"}), EndTurn("a"))
    assert [card.id for card in Progress(table).acting] == ["b"]
    assert phases(done(table, EndTurn("b"))) == "B:end C:start"


def test_a_row_sorted_to_the_top_before_any_turn_starts_its_turn_once(abc):
    play = done(abc, Reorder(("c", "a", "b")), Reorder(("b", "c", "a")), NextTurn())
    assert (phases(play), play.table.turn) == ("C:start B:start B:end", "c")


def test_a_row_given_the_turn_goes_ahead_of_one_that_then_carries_on(abc):
    play = done(did(abc, NextTurn()), GiveTurn("c"), NextTurn())
    assert (phases(play), play.table.turn) == ("C:start C:end", "b")
    assert phases(done(play.table, NextTurn())) == "B:end A:round B:round C:round A:start"


def test_a_row_that_has_had_its_turn_can_be_given_another(abc):
    play = done(did(abc, NextTurn()), GiveTurn("a"), NextTurn())
    assert (phases(play), play.table.turn) == ("A:start A:end", "b")
    assert "A takes another turn." in said(play)


def rearrangement(table, dice):
    ids = [card.id for card in table.cards]
    one, waiting = dice.choice(ids), [each.id for each in table.off_stage] or ["none"]
    group = dice.choice(["", "", "G", "H"])
    return dice.choice(
        [
            *[NextTurn()] * 5,
            NextRound(),
            EndTurn(one),
            GiveTurn(one),
            Reorder(tuple(dice.sample(ids, len(ids)))),
            SetInitiative({one: dice.choice(["", "1", "7", "7.5", "20"])}),
            AddCards("New", count=dice.randint(1, 2), enemy=dice.random() < 0.5, group=group),
            EditCard(one, {"group": group}),
            acting(one, "damage", amount=99),
            *[RemoveCards((one,)), SendOff((one,))] * (len(ids) > 1),
            BringOn(dice.choice(waiting)),
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("WOUNDCARD_EXAMPLES", "40"))))
def test_whatever_the_order_does_each_card_has_one_whole_turn_a_round(abc, seed):
    dice = Random(seed)
    play = done(abc, StartFight())
    table, phase, whole_round = play.table, {"a": "start"}, {"a", "b", "c"}
    for _ in range(120):
        command, before = rearrangement(table, dice), table
        try:
            table, lines = done(table, command)
        except Refused:
            continue
        if isinstance(command, GiveTurn) and any("another turn" in each.text for each in lines):
            phase = {card: at for card, at in phase.items() if card not in acting_ids(table)}
        for line in lines:
            if line.text == "start":
                assert line.card not in phase, command
                phase[line.card] = "start"
            elif line.text == "end":
                assert phase.get(line.card) == "start", command
                phase[line.card] = "end"
            elif line.text == "round":
                # Only a card that joined after its place had gone by may go without a turn.
                assert phase.get(line.card) == "end" or (
                    line.card not in phase and line.card not in whole_round
                ), command
            elif line.text == f"Round {before.round + 1} begins.":
                phase, whole_round = {}, {card.id for card in before.cards}
        whole_round &= {card.id for card in table.cards}
        assert {phase.get(card) for card in acting_ids(table)} <= {"start"}, command
        if isinstance(command, NextTurn) and (promised := next_to_act(before)):
            assert promised[0].id in acting_ids(table)
    assert table.round > 3


def acting_ids(table):
    return {card.id for card in Progress(table).acting}


def test_removing_the_acting_card_starts_the_next_turn(abc):
    assert phases(done(did(abc, NextTurn()), RemoveCards(("b",)))) == "C:start"


def test_removing_the_last_to_act_ends_nobodys_turn_twice(abc):
    table = did(did(did(abc, NextTurn()), NextTurn()), RemoveCards(("c",)))
    assert phases(done(table, NextTurn())) == "A:round B:round A:start"


def test_a_waiting_roll_lets_the_turns_go_on_but_the_next_round_waits_for_it():
    play = done(fading("A", "B"), NextTurn(), NextTurn())
    assert (play.table.round, play.waiting, play.table.turn) == (1, {"a", "b"}, "b")
    table = answer(play.table, "b", 20)
    last = done(table, answering(table, "a", 20))
    assert (last.table.round, last.table.turn, said(last)[-1]) == (2, "a", "Round 2 begins.")


def test_a_turn_waits_for_a_roll_that_could_fell_whoever_is_next():
    table = did(
        seated("immortal-legacy", "A", "B", "C"), acting("b", "damage", amount=99), NextTurn()
    )
    assert (table.turn, len(table.held)) == ("", 1)
    assert answer(table, "b", 1).turn == "c"


def test_an_empty_table_has_no_turn():
    with pytest.raises(Refused, match="nobody"):
        did(seated("echelon"), NextTurn())


def lasting(table, presses):
    """The names of the effects on the first card after each press of Next."""
    for _ in range(presses):
        table = did(table, NextTurn())
        yield "".join(effect.name for effect in table.cards[0].effects)


def test_effects_until_the_start_and_the_end_of_the_actors_next_turn(abc):
    table = did(abc, NextTurn())
    for effect in (Effect("S", Until.TURN_START, anchor="b"), Effect("E", Until.TURN_END, 1, "b")):
        table = did(table, AddEffect(("a",), effect))
    assert list(lasting(table, 4)) == ["SE", "SE", "E", ""]


def test_an_effect_until_the_end_of_someone_elses_turn(abc):
    table = did(abc, AddEffect(("a",), Effect("E", Until.TURN_END, anchor="b")))
    assert list(lasting(table, 2)) == ["E", ""]


def test_a_round_runs_from_this_turn_to_the_same_turn(abc):
    table = did(did(abc, NextTurn()), AddEffect(("a",), Effect("R")))
    assert list(lasting(table, 3)) == ["R", "R", ""]


def test_a_one_round_effect_on_a_lone_card_goes_at_one_next():
    play = done(did(seated("echelon", "A"), AddEffect(("a",), Effect("Hex"))), NextTurn())
    assert not play.table.card("a").effects and "A: Hex ends." in said(play)


def test_effects_run_down_in_a_skip():
    table = seated("echelon", "A")
    for effect in (Effect("Time", Until.SECONDS, 90), Effect("Rounds", left=15)):
        table = did(table, AddEffect(("a",), effect))
    table = act(table, "a", "wait", minutes=1)
    assert [effect.left for effect in table.cards[0].effects] == [30, 5]
    assert not act(table, "a", "wait", minutes=1).cards[0].effects


def test_an_effect_outlives_the_card_whose_turn_counted_it(abc):
    table = did(abc, AddEffect(("a",), Effect("S", Until.TURN_START, anchor="c")))
    assert list(lasting(did(table, RemoveCards(("c",))), 2)) == ["S", ""]


def test_a_card_holds_no_more_effects_than_can_be_read_back(abc):
    table = did(abc, AddEffect(("a",) * MAX_EFFECTS, Effect("Hex")))
    with pytest.raises(Refused, match="at most 50"):
        did(table, AddEffect(("a",), Effect("Hex")))
    assert len(did(table, EndEffect("a", "Hex")).card("a").effects) == MAX_EFFECTS - 1
