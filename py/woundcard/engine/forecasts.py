"""The odds questions that a game puts on its card, and the figures that answer them.

A figure is given only if it stands however the undecided outcomes would have gone.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

from woundcard.engine.chains import Working
from woundcard.engine.clock import Clock, round_seconds
from woundcard.engine.modifiers import Edge
from woundcard.engine.odds import UNDECIDED, Endings, Oracle, Spread
from woundcard.engine.referee import State
from woundcard.engine.reference import Rulings
from woundcard.engine.words import DAY, HOUR, MINUTE, counted, duration, percent, signed

CARD_BUDGET = 30_000
# Far too small to show in a percentage.
CARD_TOLERANCE = Fraction(1, 10**7)
TOO_MUCH = "too much to work out"

_HALF = Fraction(1, 2)
# A span of repeats wider than this is given by its middle, since its ends are freak results.
_WIDEST_RANGE = 5


class Helper(NamedTuple):
    """Someone else at the table who could help, with the skills on their card."""

    name: str
    skills: Mapping[str, int]
    edge: Edge = Edge.NEITHER
    late: bool = False
    """While turns are taken: the patient's turn is under way, or comes before the helper's."""
    had_turn: bool = False
    """Likewise: the helper's turn in this round is over, or they have had their try in it."""

    def in_words(self, skill: str) -> str:
        """`+3`, or `+3, with disadvantage`."""
        return signed(self.skills[skill]) + f", with {self.edge}" * (self.edge is not Edge.NEITHER)

    def worth(self, skill: str) -> int:
        """For listing the best helper first. On a d20 an edge is worth about 5."""
        return self.skills[skill] + 5 * self.edge.dice(1, 20).extra


class ForecastLine(NamedTuple):
    label: str
    text: str
    share: Fraction | None = None
    """A chance to live. That of a card's first line is its headline, and is drawn as a bar."""
    given: str = ""
    """If the line belongs in the headline, what it assumes: `with help at +0`."""


class Point(NamedTuple):
    seconds: int
    conscious: Fraction
    alive: Fraction


class Forecast(NamedTuple):
    lines: tuple[ForecastLine, ...] = ()
    curve: tuple[Point, ...] = ()
    """A step chart, from now to the last point. Every point is exact."""


class Question(NamedTuple):
    title: str
    assumes: str
    """The assumptions, and the policy for choices, in a sentence or two."""
    work: Callable[[], Working[Forecast]]
    """Called only when the figure is wanted. A `Refused` from it is shown as what is missing."""
    chance_of: str = "to live unaided"
    """What the first line's share is the chance of, for the card's headline and the GM's row."""
    skill: str = ""
    """The helper's skill that it reads. With nobody at the table to lend it, it can be typed."""
    urgent: bool = False
    """Its last line stands under the pool, in sight, even if the character isn't dying."""


def card_oracle(clock: Clock[State], rulings: Rulings, **details: Any) -> Oracle[State]:
    """An oracle for a forecast. The card asks again after every change, so it works less hard."""
    return Oracle(clock, rulings, budget=CARD_BUDGET, tolerance=CARD_TOLERANCE, **details)


def best_helpers(
    helpers: Sequence[Helper],
    worth: Callable[[Helper], Fraction | int],
    is_late: Callable[[Helper], bool] = attrgetter("late"),
) -> list[Helper]:
    """The best who is in time, and a better one who isn't. Only the odds can say which counts."""
    best = max(helpers, key=lambda each: (worth(each), not is_late(each)), default=None)
    in_time = max((each for each in helpers if not is_late(each)), key=worth, default=None)
    return [each for each in (in_time, best if best is not in_time else None) if each]


def survival(
    plans: Mapping[str, Working[Spread[str]]],
    headlines: Mapping[str, str] | None = None,
    sure: Sequence[ForecastLine] = (),
) -> Working[Forecast]:
    """The chance to live under each plan: the first as it stands, then the rest, best first.

    `headlines` names the plans with help, each with what it assumes: `with help at +3`. The best
    is in the headline if it beats the first. Leave out any plan that takes a roll as passed. `sure`
    lists the ways to live that need no roll.
    """
    lines: list[ForecastLine] = []
    for label, plan in plans.items():
        odds = yield from plan
        undecided = odds.get(UNDECIDED, Fraction())
        lives = 1 - odds["dead"] - undecided
        if not settled(lives, undecided):
            lines.append(ForecastLine(label, TOO_MUCH))
            continue
        assumes = (headlines or {}).get(label, "")
        better = assumes and lines and lines[0].text != percent(lives)
        better = better and lives > (lines[0].share or 0)
        lines.append(ForecastLine(label, percent(lives), lives, assumes if better else ""))
    others = sorted(lines[1:], key=lambda line: -(line.share or 0))
    best = next((line for line in others if line.given), None)
    others = [line if line is best else line._replace(given="") for line in others]
    return Forecast((lines[0], *sure, *others))


def settled(share: Fraction, undecided: Fraction) -> bool:
    """Whether a chance reads the same with all that is undecided, and with none of it."""
    return percent(share) in (percent(share + undecided), ">99.9%")


def hazard_curve(
    oracle: Oracle[State],
    state: State,
    seconds: int,
    *,
    conscious: Callable[[State], bool],
    alive: Callable[[State], bool],
) -> Working[Forecast]:
    """The chance of being conscious and of being alive, for as much of the time as is known."""
    trajectory = yield from oracle.trajectory(
        state,
        seconds,
        watch=lambda each: (conscious(each), alive(each)),
        stop=lambda each: not alive(each),
    )
    point = Point(0, Fraction(conscious(state)), Fraction(alive(state)))
    points = {0: point}
    for at, before, after, share in trajectory.transitions:
        point = points[at] = Point(
            at,
            point.conscious + share * (conscious(after) - conscious(before)),
            point.alive + share * (alive(after) - alive(before)),
        )
        yield
    end = seconds if trajectory.known_for is None else trajectory.known_for
    if point.alive and point.seconds < end:
        points[end] = point._replace(seconds=end)
    curve = tuple(points.values())
    wakings = (
        e.seconds for e in trajectory.transitions if conscious(e.after) > conscious(e.before)
    )
    lines = _turning_points(
        curve, round_seconds(oracle.rulings), min(wakings, default=end + 1), awake=conscious(state)
    )
    if end < seconds and point.alive > _HALF:
        lines.append(ForecastLine("After that", TOO_MUCH))
    return Forecast(tuple(lines), curve)


def _turning_points(
    curve: Sequence[Point], a_round: int, first_waking: int, *, awake: bool
) -> list[ForecastLine]:
    """When passing out and dying each become likelier than not, at a round figure of time."""

    def by(point: Point) -> tuple[str, Sequence[Point]]:
        """The time in words, and the curve until then."""
        seconds = _rounded_up(point.seconds, a_round)
        if curve[-1].alive:
            seconds = min(seconds, curve[-1].seconds)
        so_far = curve[: bisect_right(curve, seconds, key=lambda each: each.seconds)]
        return f"within {span(seconds, a_round)}" if seconds else "straight away", so_far

    def played_out(point: Point) -> Point:
        """A fall that is minutes away must not be cut off after the first of its rolls."""
        if point.seconds <= 2 * MINUTE or point.conscious == point.alive:
            return point
        soon = (each for each in curve if point.seconds < each.seconds <= point.seconds + MINUTE)
        return min((point, *soon), key=lambda each: each.alive)

    out = next((by(point) for point in curve if point.conscious <= _HALF), None)
    dead = next((by(played_out(point)) for point in curve if point.alive <= _HALF), None)
    lines = []
    if awake and out and not (dead and dead[0] == out[0]):
        lowest = min(out[1], key=lambda each: each.conscious)
        # Someone who has passed out and come round by then isn't counted in the curve.
        at_least = "at least " * (lowest.conscious > 0 and first_waking <= out[1][-1].seconds)
        lines.append(
            ForecastLine(f"Unconscious {out[0]}", at_least + percent(1 - lowest.conscious))
        )
    if dead:
        return [*lines, ForecastLine(f"Dead {dead[0]}", percent(1 - dead[1][-1].alive))]
    last = curve[-1]
    return [*lines, ForecastLine(f"Alive after {span(last.seconds, a_round)}", percent(last.alive))]


def _rounded_up(seconds: int, a_round: int) -> int:
    units = {MINUTE: a_round, HOUR: MINUTE, 3 * HOUR: 10 * MINUTE, 7 * DAY: HOUR}
    unit = next((unit for under, unit in units.items() if seconds <= under), DAY)
    return -(-seconds // unit) * unit


def span(seconds: int, a_round: int) -> str:
    """A length of time, in rounds while it is as short as a fight."""
    if seconds < 2 * MINUTE and not seconds % a_round:
        return counted(seconds // a_round, "round")
    return duration(seconds)


def recovery(
    plans: Mapping[str, Working[Endings[State]]],
    unit: str,
    whole: Callable[[State], bool],
    obstacles: Sequence[ForecastLine] = (),
) -> Working[Forecast]:
    """How many repeats of each plan, as `Oracle.until` counts them, make a character whole.

    `obstacles` say what stands in the way that no plan will clear, and come first.
    """
    lines = list(obstacles)
    for label, plan in plans.items():
        ended = yield from plan
        lines.append(ForecastLine(label, (yield from _time_to_heal(ended, unit, whole))))
    return Forecast(tuple(lines))


def _time_to_heal(ended: Endings[State], unit: str, whole: Callable[[State], bool]) -> Working[str]:
    healed: Spread[int] = {}
    chance = decided = Fraction()
    middle = None
    for repeats, spread in enumerate(ended):
        for state, share in spread.items():
            decided += share
            if whole(state):
                healed[repeats] = healed.get(repeats, 0) + share
                chance += share
            yield
    counted_to = len(ended) - 1 - ended.open_ended
    if not chance and decided < 1 and counted_to < 1:
        return TOO_MUCH
    if not chance:
        return "never" if decided == 1 else f"more than {counted(counted_to, unit)}"
    # The middle of those who heal at all, taking all that is undecided to heal later.
    to_go = (chance + 1 - decided) / 2
    for repeats, share in healed.items():
        if (to_go := to_go - share) <= 0 and repeats <= counted_to:
            middle = repeats
            break
        yield
    if middle is None:
        return f"usually more than {counted(counted_to, unit)}"
    soonest, latest = min(healed), max(healed)
    if decided < 1 or latest > counted_to or latest - soonest > _WIDEST_RANGE:
        words = f"about {counted(middle, unit)}"
    elif soonest == latest:
        words = counted(latest, unit) if latest else f"less than a {unit}"
    else:
        words = f"{soonest} to {counted(latest, unit)}"
        if latest - soonest > 1:
            words += f", likeliest {max(healed, key=healed.__getitem__)}"
    if chance == decided:
        return words
    known = settled(chance, 1 - decided)
    return f"{words}, with a chance of {'' if known else 'at least '}{percent(chance)}"
