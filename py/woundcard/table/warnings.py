"""What a skip of time would do to a character, worked out before it is taken."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from woundcard.engine import Activity, Game, Oracle, Rulings, Standing, Working, round_seconds
from woundcard.engine.forecasts import CARD_BUDGET, CARD_TOLERANCE
from woundcard.engine.odds import Transition
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY, HOUR, MINUTE, duration, ordinal, percent

BUDGET = 3 * CARD_BUDGET
# Past this many states, a certain fall is given its soonest and latest times, which cost little.
_MANY_STATES = 200


def on_the_clock(
    game: Game[Any], rulings: Rulings, state: Any, activity: Activity, seconds: int
) -> bool:
    """Whether anything at all happens to this character in that time."""
    due = game.clock.due(state, activity)
    return bool(
        game.clock.needs_rounds(state, rulings)
        or (due and due.seconds <= seconds)
        or Situation.of(rulings).effects
    )


def warning(
    game: Game[Any],
    rulings: Rulings,
    name: str,
    state: Any,
    activity: Activity,
    seconds: int,
    *,
    budget: int = BUDGET,
) -> Working[str]:
    """A sentence on the first turn for the worse, or "" if there can be none."""
    now = game.standing(state, rulings)

    def worse(later: Any) -> bool:
        return game.standing(later, rulings) > now

    def subject(fall: Transition[Any]) -> tuple[str, str]:
        due = game.clock.due(fall.before, activity)
        cause = game.clock.needs_rounds(fall.before, rulings)
        if due and (not cause or due.seconds <= round_seconds(rulings)):
            cause = due.cause
        cause = cause or "an effect"
        fatal = game.standing(fall.after, rulings) is Standing.DEAD
        verb = "kill" if fatal else "drop" if now is Standing.UP else "worsen"
        return cause[:1].upper() + cause[1:], verb

    oracle = Oracle(
        game.clock, rulings, policy=game.policy, budget=budget, tolerance=CARD_TOLERANCE
    )
    soonest, latest, known_for, states = yield from oracle.window(worse, state, seconds, activity)
    if soonest is None:
        if known_for is None:
            return ""
        if known_for < MINUTE:
            return f"What becomes of {name} is undecided: there is too much to work out."
        return f"{name} is safe for {_roughly(known_for)}. The rest is too much to work out."
    cause, verb = subject(soonest)
    if latest is not None and states > _MANY_STATES and latest > soonest.seconds:
        return _between(f"{cause} {verb}s {name}", soonest.seconds, latest)

    trajectory = yield from oracle.trajectory(state, seconds, activity, watch=worse, stop=worse)
    moments: dict[str, Fraction] = defaultdict(Fraction)
    chance = Fraction()
    for transition in trajectory.transitions:
        moments[_when(game, rulings, transition.seconds)] += transition.share
        chance += transition.share
        yield
    if trajectory.known_for is not None and 1 - chance >= CARD_TOLERANCE:
        if latest is not None:
            return _between(f"{cause} {verb}s {name}", soonest.seconds, latest)
        when = _when(game, rulings, soonest.seconds)
        return f"{cause} can {verb} {name} {when} or later. The chance is too much to work out."
    cause, verb = subject(max(trajectory.transitions, key=lambda each: float(each.share)))
    likeliest = max(moments, key=moments.__getitem__)
    when = f" {likeliest}" if len(moments) == 1 else f", most likely {likeliest}"
    if chance == 1 or latest is not None:
        return f"{cause} {verb}s {name}{when}."
    return f"{cause} may {verb} {name} ({percent(chance)}),{when.removeprefix(',')}."


def _between(event: str, soonest: int, latest: int) -> str:
    return f"{event} within {_roughly(latest, up=True)}, and in {_roughly(soonest)} at the soonest."


def _roughly(seconds: int, *, up: bool = False) -> str:
    """In a single unit, rounded down unless `up`."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= unit), 1)
    return duration((-(-seconds // unit) if up else seconds // unit) * unit)


def _when(game: Game[Any], rulings: Rulings, seconds: int) -> str:
    if seconds <= 2 * MINUTE:
        return f"in the {ordinal(max(1, -(-seconds // round_seconds(rulings))))} {game.round_word}"
    if seconds < HOUR:
        return f"after {-(-seconds // MINUTE)} minutes"
    if seconds <= 2 * DAY:
        return f"in the {ordinal(-(-seconds // HOUR))} hour"
    return f"on the {ordinal(-(-seconds // DAY))} day"
