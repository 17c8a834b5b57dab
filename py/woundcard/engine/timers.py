"""Timers: countdowns that a state holds, and that the clock runs down and fires."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine.clock import UP_AND_ABOUT, Activity, Clock, Due
from woundcard.engine.referee import Referee, State
from woundcard.engine.reference import Rulings


class Timer(NamedTuple):
    """A countdown on a state, or with `each` one on every part in a field of it.

    The holder is the state or the part. With `each`, `left` and `fire` take one more argument.
    """

    left: Callable[..., int | None]
    """`left(state)` or `left(state, part)`: the seconds to go, or None while it is stopped."""
    store: str | Callable[[Any, int], Any]
    """The holder's field for that number, or a function that gives a holder with so much left."""
    fire: Callable[..., Any] | None = None
    """`fire(state, referee)` or `fire(state, referee, index)`, which must rewind or stop the
    timer. Without one, it just rests at 0."""
    cause: str | Callable[[Any], str] = ""
    """What a warning calls it, or a function of the holder that says: `the Open Wound`."""
    each: str = ""
    pace: Callable[[Any, Activity], int] | None = None
    """The seconds that it runs for each one spent on an activity: 0 pauses it."""
    in_rounds: Callable[[Any], bool] | None = None
    """Whether a holder counts the ends of rounds in place of seconds."""


def with_timers(clock: Clock[State], *timers: Timer) -> Clock[State]:
    """The clock with these timers. Those that fall due together fire in the order given.

    The clock's own `elapse`, `end_round` and `needs_rounds` still apply. Its `due` and `fire`
    are replaced.
    """
    firing = [timer for timer in timers if timer.fire]
    by_round = [timer for timer in timers if timer.in_rounds]

    def due(state: State, activity: Activity) -> Due | None:
        first: tuple[int, Timer, Any] | None = None
        for timer in firing:
            for _, holder, left in _running(timer, state):
                # One that has run out stays due, even in an activity that would pause it.
                if pace := _pace(timer, holder, activity) if left else 1:
                    seconds = -(-left // pace)
                    if first is None or seconds < first[0]:
                        first = seconds, timer, holder
        return first and Due(first[0], _cause(first[1], first[2]))

    def elapse(state: State, seconds: int, activity: Activity) -> State:
        state = clock.elapse(state, seconds, activity)
        for timer in timers:
            state = _run_down(timer, state, seconds, activity)
        return state

    def fire(state: State, referee: Referee) -> State:
        for timer in timers:
            for index, _, left in _running(timer, state):
                if timer.fire and not left:
                    fired: State = timer.fire(state, referee, *[index] * bool(timer.each))
                    return fired
        return state

    def end_round(state: State, referee: Referee) -> State:
        for timer in by_round:
            state = _run_down(timer, state, 1, None)
        return clock.end_round(state, referee)

    def needs_rounds(state: State, rulings: Rulings) -> str:
        for timer in by_round:
            for _, holder, _ in _running(timer, state):
                if _counts_rounds(timer, holder):
                    return _cause(timer, holder)
        return clock.needs_rounds(state, rulings)

    def running(state: State) -> list[str]:
        return [
            _name(timer, holder)
            for timer in firing
            for _, holder, _ in _running(timer, state)
            if _counts_rounds(timer, holder) or _pace(timer, holder, UP_AND_ABOUT)
        ]

    def causes(state: State) -> list[str]:
        running = ((timer, part) for timer in by_round for _, part, _ in _running(timer, state))
        return [_cause(timer, part) for timer, part in running if _counts_rounds(timer, part)]

    def run_down(state: State, name: str, seconds: int | None) -> State:
        span, activity = (1, None) if seconds is None else (seconds, UP_AND_ABOUT)
        for timer in firing:
            state = _run_down(timer, state, span, activity, only=name)
        return state

    timed = clock._replace(
        due=due, elapse=elapse, fire=fire, running=running, causes=causes, run_down=run_down
    )
    return timed._replace(end_round=end_round, needs_rounds=needs_rounds) if by_round else timed


def _running(timer: Timer, state: Any) -> list[tuple[int, Any, int]]:
    """The index, the holder and the time left, for each of the timer's countdowns that runs."""
    if not timer.each:
        return [] if (left := timer.left(state)) is None else [(0, state, left)]
    return [
        (index, part, left)
        for index, part in enumerate(getattr(state, timer.each))
        if (left := timer.left(state, part)) is not None
    ]


def _counts_rounds(timer: Timer, holder: Any) -> bool:
    return timer.in_rounds is not None and timer.in_rounds(holder)


def _pace(timer: Timer, holder: Any, activity: Activity) -> int:
    if _counts_rounds(timer, holder):
        return 0
    return timer.pace(holder, activity) if timer.pace else 1


def _cause(timer: Timer, holder: Any) -> str:
    return timer.cause if isinstance(timer.cause, str) else timer.cause(holder)


def _name(timer: Timer, holder: Any) -> str:
    return f"{timer.each} {_cause(timer, holder)}".strip()


def _run_down(
    timer: Timer, state: Any, span: int, activity: Activity | None, only: str = ""
) -> Any:
    """The state after so many seconds of an activity, or with none so many rounds."""
    later = {}
    for index, holder, left in _running(timer, state):
        pace = _counts_rounds(timer, holder) if activity is None else _pace(timer, holder, activity)
        if left and span and pace and (not only or only == _name(timer, holder)):
            now = max(0, left - span * pace)
            if isinstance(timer.store, str):
                later[index] = evolve(holder, **{timer.store: now})
            else:
                later[index] = timer.store(holder, now)
    if not later or not timer.each:
        return later.get(0, state)
    parts = (later.get(index, part) for index, part in enumerate(getattr(state, timer.each)))
    return evolve(state, **{timer.each: tuple(parts)})
