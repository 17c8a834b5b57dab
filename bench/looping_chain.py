"""Runs inside the page: solves a dying track that goes up and down, and times it.

No shipped game has a dying rule that loops, so this one is written here as a new game would be.
"""

from fractions import Fraction
from time import perf_counter

from woundcard.engine import Clock, Dice, Oracle, Referee, Roll, merged
from woundcard.engine.odds import finish

STABLE, DEAD = 0, 4


def recover(value: int, referee: Referee) -> int:
    face = referee.roll(Roll("Recovery", Dice(1, 20)))
    margin = face - 10 - value
    degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return max(STABLE, min(DEAD, value + (2, 1, -1, -2)[max(0, min(3, degree))]))


def milliseconds() -> float:
    start = perf_counter()
    oracle = Oracle(Clock(start_turn=recover), {})
    ended = finish(oracle.until(lambda value: value in (STABLE, DEAD), 1, oracle.round()))
    assert merged(ended)[STABLE] == Fraction(3557, 5143)
    return 1000 * (perf_counter() - start)
