"""What a skip of time would do to a character, worked out before it is taken."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from woundcard.engine import Activity, Game, Oracle, Rulings, Standing, Working, round_seconds
from woundcard.engine.odds import BUDGET
from woundcard.engine.words import DAY, HOUR, MINUTE, ordinal, percent


def on_the_clock(
    game: Game[Any], rulings: Rulings, state: Any, activity: Activity, seconds: int
) -> bool:
    """Whether anything at all happens to this character in that time."""
    due = game.clock.due(state, activity)
    return bool(game.clock.needs_rounds(state, rulings) or (due and due.seconds <= seconds))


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

    oracle = Oracle(game.clock, rulings, policy=game.policy, budget=budget)
    trajectory = yield from oracle.trajectory(state, seconds, activity, watch=worse, stop=worse)
    undecided = 1 - sum(trajectory.end.values(), Fraction())
    doubt = f" {percent(undecided)} of the outcomes are undecided." if undecided else ""
    if not trajectory.transitions:
        return f"There is too much to work out for {name}.{doubt}" if undecided else ""
    moments: dict[str, Fraction] = defaultdict(Fraction)
    for transition in trajectory.transitions:
        moments[_when(game, rulings, transition.seconds)] += transition.share
    likeliest = max(moments, key=moments.__getitem__)
    typical = max(trajectory.transitions, key=lambda transition: transition.share)
    due = game.clock.due(typical.before, activity)
    cause = game.clock.needs_rounds(typical.before, rulings) or (due.cause if due else "time")
    cause = cause[:1].upper() + cause[1:]
    fatal = game.standing(typical.after, rulings) is Standing.DEAD
    verb = "kill" if fatal else "drop" if now is Standing.UP else "worsen"
    when = likeliest if len(moments) == 1 else f"most likely {likeliest}"
    chance = sum(moments.values(), Fraction())
    if chance == 1:
        return f"{cause} {verb}s {name}{', ' if len(moments) > 1 else ' '}{when}."
    return f"{cause} may {verb} {name} ({percent(chance)}), {when}.{doubt}"


def _when(game: Game[Any], rulings: Rulings, seconds: int) -> str:
    if seconds <= 2 * MINUTE:
        return f"in the {ordinal(max(1, -(-seconds // round_seconds(rulings))))} {game.round_word}"
    if seconds < HOUR:
        return f"after {-(-seconds // MINUTE)} minutes"
    if seconds <= 2 * DAY:
        return f"in the {ordinal(-(-seconds // HOUR))} hour"
    return f"on the {ordinal(-(-seconds // DAY))} day"
