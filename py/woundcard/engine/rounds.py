"""The phases of a round. The turn order, skips of time and the odds all follow this one list."""

from enum import StrEnum

from woundcard.engine.clock import Clock
from woundcard.engine.referee import Rule, State


class Phase(StrEnum):
    START_TURN = "start_turn"
    END_TURN = "end_turn"
    END_ROUND = "end_round"
    TICK = "tick"
    """The round's seconds pass, and whatever they bring due is played."""


TURN = (Phase.START_TURN, Phase.END_TURN)
BETWEEN_ROUNDS = (Phase.END_ROUND, Phase.TICK)


def round_from(place: int = 0) -> tuple[Phase, ...]:
    """One card's part in a round that runs from the present turn to the same turn again.

    `place` is below 0 for a card that has had its turn, 0 for the one acting, and above 0 for one
    whose turn is still to come.
    """
    if place == 0:
        return (Phase.END_TURN, *BETWEEN_ROUNDS, Phase.START_TURN)
    return (*BETWEEN_ROUNDS, *TURN) if place < 0 else (*TURN, *BETWEEN_ROUNDS)


def rounds_before(seconds: int, a_round: int) -> int:
    """The seconds of the whole rounds that come before the round in which this time is up.

    An effect with nothing to do on its turns may have something once a timer has fired. So time
    jumps only this far for it, and that last round is played.
    """
    return max(0, seconds - 1) // a_round * a_round


def rule_of(clock: Clock[State], phase: Phase) -> Rule[State]:
    """The game's rule for any phase but the tick."""
    return {
        Phase.START_TURN: clock.start_turn,
        Phase.END_TURN: clock.end_turn,
        Phase.END_ROUND: clock.end_round,
    }[phase]
