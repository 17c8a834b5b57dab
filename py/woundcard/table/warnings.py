"""What a skip of time would do to a character, worked out before it is taken."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from woundcard.engine import (
    Activity,
    Choice,
    Game,
    Oracle,
    Referee,
    Rulings,
    Standing,
    Working,
    round_seconds,
)
from woundcard.engine.forecasts import CARD_BUDGET, CARD_TOLERANCE, TOO_MUCH
from woundcard.engine.odds import Stretch, Transition, Window
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY, HOUR, MINUTE, duration, listed, ordinal, percent
from woundcard.table import jobs

BUDGET = 3 * CARD_BUDGET
# Past this many states, a certain fall is shown by its soonest and latest times, which are much
# cheaper to find than its chances.
_MANY_STATES = 200
# Where only part of the time is worked out, a smaller chance so far would falsely reassure.
_WORTH_A_FIGURE = Fraction(1, 10)
_TO_ROUND_A_HALF_DOWN = Fraction(1, 10**30)
_CARRYING_ON = " That is with no help, and carrying on whenever time stops."


def on_the_clock(
    game: Game[Any], rulings: Rulings, state: Any, stretches: Sequence[Stretch]
) -> bool:
    """Whether anything at all can happen to this character in that time."""
    seconds = sum(span for span, _ in stretches)
    coming = (game.clock.due(state, activity) for _, activity in stretches)
    return bool(
        game.clock.needs_rounds(state, rulings)
        or any(due and due.seconds <= seconds for due in coming)
        or Situation.of(rulings).effects
    )


def caveats(game: Game[Any], rulings: Rulings, state: Any) -> str:
    """What to add to a warning, which blames one cause and takes each choice one way."""
    causes, told = list(dict.fromkeys(game.clock.causes(state))), ""
    if len(causes) > 1:
        told = f" That counts {listed(causes)} together."
    try:
        game.clock.end_round(state, Referee(Situation.of(rulings).rulings))
    except NeedsAnswer as need:
        choice = need.prompt
        if isinstance(choice, Choice) and jobs.noun_for(choice) == "choice":
            taken = (each for each in choice.options if each.id == game.policy(choice))
            told += "".join(f" That is if they choose “{each.label}”." for each in taken)
    return told


def warning(
    game: Game[Any],
    rulings: Rulings,
    name: str,
    state: Any,
    activity: Activity,
    seconds: int,
    *,
    first: Sequence[Stretch] = (),
    budget: int = BUDGET,
    already: Standing = Standing.UP,
) -> Working[str]:
    """A sentence on the first turn for the worse, or "" if there can be none.

    `first` is time that passes beforehand, such as the waking hours before a night. `already`
    is how far the character is sure to have fallen once the rolls that wait are in.
    """
    now = max(already, game.standing(state, rulings))

    def worse(later: Any) -> bool:
        return game.standing(later, rulings) > now

    def how_bad(later: Any) -> int:
        return min(game.standing(later, rulings), now + 1)

    def rallied(later: Any) -> bool:
        return game.standing(later, rulings) < now

    def policy(choice: Choice) -> str | None:
        # For anyone else a table's die comes with the very fall that ends the search.
        matters = now is Standing.DYING or Situation.of(rulings).owed
        return None if choice.faces and matters else game.policy(choice)

    def event(fall: Transition[Any], may: str = "") -> Working[str]:
        cause = yield from _cause(game, rulings, fall, [*first, (seconds, activity)])
        fatal = game.standing(fall.after, rulings) is Standing.DEAD
        verb = "kill" if fatal else "drop" if now is Standing.UP else "leave"
        whom = (
            f"{name} {game.sheet(fall.after, rulings).status.lower()}" if verb == "leave" else name
        )
        return f"{cause[:1].upper()}{cause[1:]} {f'{may} {verb}' if may else f'{verb}s'} {whom}"

    new_oracle = partial(
        Oracle, game.clock, rulings, policy=policy, budget=budget, tolerance=CARD_TOLERANCE
    )
    oracle = new_oracle()
    window: Window[Any] = Window(None, None, None, 0)
    if not first:
        window = yield from oracle.window(worse, state, seconds, activity)
        if window.soonest is None:
            return _safe(name, window.known_for)
        at, latest = window.soonest.seconds, window.latest
        if latest is not None and latest > at and window.states > _MANY_STATES:
            sentence = _between((yield from event(window.soonest)), at, latest)
            if now is Standing.UP:
                return sentence
            rally = yield from oracle.window(rallied, state, latest, activity)
            return sentence + _CARRYING_ON * (rally.soonest is not None)
        if now is Standing.DYING and window.known_for is not None:
            # The search spent the budget on what comes later, but the next rounds matter most.
            oracle = new_oracle()

    changes, known_for, _ = yield from oracle.trajectory(
        state, seconds, activity, watch=how_bad, stop=worse, first=first
    )
    falls = [each for each in changes if worse(each.after)]
    if (soonest := window.soonest or next(iter(falls), None)) is None:
        return _safe(name, known_for)
    # Someone who rallies and falls again stops the clock, and may be helped then.
    last = falls[-1].seconds if falls and known_for is None else None
    assumed = _CARRYING_ON * any(
        how_bad(each.before) < how_bad(each.after) <= now
        for each in changes
        if each.seconds and (last is None or each.seconds < last)
    )
    moments: dict[str, Fraction] = defaultdict(Fraction)
    chance = Fraction()
    for fall in falls:
        moments[_when(game, rulings, fall.seconds)] += fall.share
        chance += fall.share
        yield
    if known_for is not None and 1 - chance >= CARD_TOLERANCE:
        if window.latest is not None:
            return _between((yield from event(soonest)), soonest.seconds, window.latest) + assumed
        when = _when(game, rulings, soonest.seconds)
        if chance >= _WORTH_A_FIGURE:
            sentence = yield from event(soonest, "may")
            return f"{sentence} (at least {percent(chance)}), {when} or later.{assumed}"
        sentence = yield from event(soonest, "can")
        return f"{sentence} {when} or later. The chance is {TOO_MUCH}."
    typical = max(falls, key=lambda fall: float(fall.share))
    likeliest = max(moments, key=moments.__getitem__)
    when = likeliest if len(moments) == 1 else f"most likely {likeliest}"
    sure = chance == 1 or window.latest is not None
    sentence = yield from event(typical, "" if sure else "may")
    if sure:
        return f"{sentence}{',' * (len(moments) > 1)} {when}.{assumed}"
    if now is Standing.DYING and game.sheet(state, rulings).tally:
        # The card's chance to live rounds a half up, and the two must add up to 100%.
        chance -= _TO_ROUND_A_HALF_DOWN
    return f"{sentence} ({percent(chance)}), {when}.{assumed}"


def _cause(
    game: Game[Any], rulings: Rulings, fall: Transition[Any], stretches: Sequence[Stretch]
) -> Working[str]:
    """What a warning blames for a fall: a timer that is about to fire, or a harm of every round."""
    by_round = game.clock.needs_rounds(fall.before, rulings)
    if by_round and not (yield from _a_round_can_do_it(game, rulings, fall)):
        by_round = ""
    if not (fall.seconds or by_round or game.clock.overdue(fall.before)):
        return "the waiting roll"
    reached = game.standing(fall.after, rulings)
    if by_round:
        oracle = Oracle(game.clock, Situation.of(rulings).rulings, policy=game.policy)
        ends = yield from oracle.rule(game.clock.end_round)(fall.before)
        at_its_end = max(ends, key=ends.__getitem__)
        blamed = yield from _most_to_blame(game, rulings, at_its_end, Activity(), reached)
        by_round = blamed or by_round
    by_round = by_round or Situation.of(rulings).harm(fall.before)
    for _, activity in stretches:
        due = game.clock.due(fall.before, activity)
        if due and (not by_round or due.seconds <= round_seconds(rulings)):
            at_once = game.clock.elapse(fall.before, due.seconds, activity)
            blamed = yield from _most_to_blame(game, rulings, at_once, activity, reached)
            return blamed or due.cause
    return by_round or "an effect"


def _most_to_blame(
    game: Game[Any], rulings: Rulings, state: Any, activity: Activity, fall: Standing
) -> Working[str]:
    """Of the timers due together, the likeliest to bring this fall. Blank if none can."""
    oracle = Oracle(game.clock, Situation.of(rulings).rulings, policy=game.policy)
    blamed, most = "", Fraction()
    while (due := game.clock.due(state, activity)) and not due.seconds:
        ends = yield from oracle.rule(game.clock.fire)(state)
        safe = {end: share for end, share in ends.items() if game.standing(end, rulings) < fall}
        if (chance := 1 - sum(safe.values(), Fraction())) > most:
            blamed, most = due.cause, chance
        if not safe:
            break
        state = max(safe, key=safe.__getitem__)
    return blamed


def _a_round_can_do_it(game: Game[Any], rulings: Rulings, fall: Transition[Any]) -> Working[bool]:
    """Not all that goes round by round does harm: a fright or a regeneration fells nobody."""
    oracle = Oracle(game.clock, Situation.of(rulings).rulings, policy=game.policy)
    ends = yield from oracle.round()(fall.before)
    return any(game.standing(each, rulings) > game.standing(fall.before, rulings) for each in ends)


def _safe(name: str, known_for: int | None) -> str:
    if known_for is None:
        return ""
    if known_for < MINUTE:
        return f"What becomes of {name} is undecided: it is {TOO_MUCH}."
    return f"{name} is safe for {_roughly(known_for)}. The rest is {TOO_MUCH}."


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
        return f"in the {ordinal(-(-seconds // MINUTE))} minute"
    if seconds <= 2 * DAY:
        return f"in the {ordinal(-(-seconds // HOUR))} hour"
    return f"on the {ordinal(-(-seconds // DAY))} day"
