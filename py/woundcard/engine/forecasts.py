"""The odds questions that a game puts on its card, and the figures that answer them."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from woundcard.engine.odds import CERTAIN, UNDECIDED, Oracle, Spread, Working
from woundcard.engine.referee import State
from woundcard.engine.words import counted, percent


class Helper(NamedTuple):
    """Someone else at the table who could help, with the skills on their card."""

    name: str
    skills: Mapping[str, int]


class ForecastLine(NamedTuple):
    label: str
    text: str
    share: Fraction | None = None
    """A chance to live, drawn as a bar. The GM's row shows that of a card's first line."""


class Point(NamedTuple):
    seconds: int
    conscious: Fraction
    alive: Fraction


class Forecast(NamedTuple):
    lines: tuple[ForecastLine, ...] = ()
    curve: tuple[Point, ...] = ()
    """A step chart, from now to the last point."""
    undecided: Fraction = Fraction()


class Question(NamedTuple):
    title: str
    assumes: str
    """The assumptions, and the policy for choices, in a sentence or two."""
    work: Callable[[], Working[Forecast]]
    """Called only when the figure is wanted. A `Refused` from it is shown as what is missing."""
    chance_of: str = "to live"
    """What the first line's share is the chance of, for the card's headline and the GM's row."""


def survival(plans: Mapping[str, Working[Spread[str]]]) -> Working[Forecast]:
    """The chance to live under each plan: the first as it stands, then the rest, best first."""
    lines = []
    for label, plan in plans.items():
        odds = yield from plan
        undecided = odds.get(UNDECIDED, Fraction())
        lives = 1 - odds["dead"] - undecided
        doubt = f", {percent(undecided)} undecided" if undecided else ""
        lines.append(ForecastLine(label, percent(lives) + doubt, lives))
    return Forecast((lines[0], *sorted(lines[1:], key=lambda line: -(line.share or 0))))


def hazard_curve(
    oracle: Oracle[State],
    state: State,
    seconds: int,
    *,
    conscious: Callable[[State], bool],
    alive: Callable[[State], bool],
) -> Working[Forecast]:
    """The chance of being conscious and of being alive, over the time to come."""
    trajectory = yield from oracle.trajectory(
        state,
        seconds,
        watch=lambda each: (conscious(each), alive(each)),
        stop=lambda each: not alive(each),
    )
    point = Point(0, Fraction(conscious(state)), Fraction(alive(state)))
    points = {0: point}
    for transition in sorted(trajectory.transitions, key=lambda transition: transition.seconds):
        point = points[transition.seconds] = Point(
            transition.seconds,
            point.conscious
            + transition.share * (conscious(transition.after) - conscious(transition.before)),
            point.alive + transition.share * (alive(transition.after) - alive(transition.before)),
        )
        yield
    if point.alive and point.seconds < seconds:
        points[seconds] = point._replace(seconds=seconds)
    undecided = 1 - sum(trajectory.end.values(), Fraction())
    return Forecast(curve=tuple(points.values()), undecided=undecided)


def recovery(
    plans: Mapping[str, Working[list[Spread[State]]]], unit: str, whole: Callable[[State], bool]
) -> Working[Forecast]:
    """How many repeats of each plan, as `Oracle.until` counts them, make a character whole."""
    lines = []
    for label, plan in plans.items():
        ended = yield from plan
        healed = {
            repeats: share
            for repeats, spread in enumerate(ended)
            if (share := sum((share for each, share in spread.items() if whole(each)), Fraction()))
        }
        decided = sum((sum(spread.values()) for spread in ended), Fraction())
        lines.append(ForecastLine(label, _time_to_heal(healed, unit, CERTAIN - decided)))
    return Forecast(tuple(lines))


def _time_to_heal(healed: Spread[int], unit: str, undecided: Fraction) -> str:
    if not healed:
        return "no end in sight" if undecided else "never"
    soonest, latest = min(healed), max(healed)
    words = counted(latest, unit)
    if soonest != latest:
        words = f"{soonest} to {words}, likeliest {max(healed, key=healed.__getitem__)}"
    if (chance := sum(healed.values(), Fraction())) < 1:
        words += f" ({percent(chance)} chance)"
    return words + (f", {percent(undecided)} undecided" if undecided else "")
