"""What a game tells the table's one clock.

A state holds no absolute time, only seconds left. A round is, for each card: the end of its
turn, the end of the round, the round's seconds passing, and the start of its next turn.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, NamedTuple

from attrs import Factory, frozen

from woundcard.engine.referee import Referee, Rule, State
from woundcard.engine.reference import Rulings
from woundcard.engine.rulings import Ruling

ROUND_LENGTH = Ruling(
    "round_seconds",
    "Length of a round",
    "Rounds and longer spans of time run on one clock, so a round needs a length.",
    # Each divides a minute, so that a skip holds a whole number of rounds.
    {str(seconds): f"{seconds} seconds" for seconds in (6, 3, 5, 10, 12, 15, 20, 30, 60)},
    group="Rounds",
)


def round_seconds(rulings: Rulings) -> int:
    return int(ROUND_LENGTH.of(rulings))


class Standing(IntEnum):
    """How badly off a character is, in any game. A skip of time stops when this gets worse."""

    UP = 0
    DOWN = 1
    DYING = 2
    DEAD = 3


@frozen
class Activity:
    """The action on which a character spends time, such as a `wait` in bed."""

    action: str = ""
    values: dict[str, Any] = Factory(dict)


UP_AND_ABOUT = Activity()


class Due(NamedTuple):
    """The next thing on a character's clock."""

    seconds: int
    cause: str
    """As the subject of a warning: `the Open Wound`."""


def unchanged(state: State, _referee: Referee) -> State:
    return state


def nothing_due(_state: object, _activity: Activity) -> None:
    return None


class Clock(NamedTuple, Generic[State]):
    end_turn: Rule[State] = unchanged
    end_round: Rule[State] = unchanged
    start_turn: Rule[State] = unchanged
    needs_rounds: Callable[[State, Rulings], str] = lambda _state, _rulings: ""
    """Why a skip must go round by round (`the bleeding`), or "" if those three would do nothing."""
    due: Callable[[State, Activity], Due | None] = nothing_due
    """What comes next. Once it is 0 seconds away it stays so, in any activity, until it fires."""
    elapse: Callable[[State, int, Activity], State] = lambda state, _seconds, _activity: state
    """Run the timers down, stopping at 0. Two short spans must equal one long one."""
    fire: Rule[State] = unchanged
    """Play one thing that is 0 seconds away, if there is any, and reset or remove its timer."""
    running: Callable[[State], list[str]] = lambda _state: []
    """A name for each timer that a round of a fight runs down. `with_timers` supplies it."""
    causes: Callable[[State], list[str]] = lambda _state: []
    """What a warning calls each timer that is counting rounds, such as a fire."""
    run_down: Callable[[State, str, int | None], State] = lambda state, _name, _seconds: state
    """Run down only the timer of that name, by seconds or else by the end of a round."""

    @property
    def has_timers(self) -> bool:
        return self.due is not nothing_due

    def overdue(self, state: State) -> bool:
        due = self.due(state, UP_AND_ABOUT)
        return due is not None and due.seconds <= 0
