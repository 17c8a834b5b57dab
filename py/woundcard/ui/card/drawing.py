"""The geometry of bars, charts and rows."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from woundcard.engine import Meter
from woundcard.engine.forecasts import Point
from woundcard.engine.words import DAY, HOUR, MINUTE, duration

CHART_WIDTH = 300
CHART_HEIGHT = 60
_MOST_STEPS = 100
_MOST_ROWS = 12
_ROOMY_LINE_LETTERS = 52
_LINE_LETTERS = 46
_TAG_PADDING = 4
_COUNT_LETTERS = 7
_LEADING_TAGS = 2
_STEPS = (
    6,
    12,
    30,
    *(n * MINUTE for n in (1, 2, 5, 10, 30)),
    *(n * HOUR for n in (1, 2, 6, 12)),
    DAY,
)


class Stretch(NamedTuple):
    """Part of a bar, in hundredths of its length."""

    start: float
    length: float
    style: str


def stretches(meter: Meter) -> Iterator[Stretch]:
    span = max(1, meter.maximum - meter.floor)

    def between(low: int, high: int, style: str) -> Iterator[Stretch]:
        low, high = (max(0, min(span, end - meter.floor)) for end in (low, high))
        if high > low:
            yield Stretch(round(100 * low / span, 1), round(100 * (high - low) / span, 1), style)

    for band in meter.bands:
        yield from between(band.low, band.high, f"hatched {band.tone}")
    yield from between(meter.floor, min(0, meter.value), "hatched bad")
    share = meter.value / max(1, meter.maximum)
    yield from between(0, meter.value, "good" if share > 0.5 else "warn" if share > 0.2 else "bad")
    # Where the pool covers the start of a band, such as a cap, a notch still shows it.
    for band in meter.bands:
        if meter.floor < band.low < meter.value:
            yield Stretch(round(100 * (band.low - meter.floor) / span, 1), 1, "notch")


def fitting(tags: Sequence[str], beside: Sequence[str], *, roomy: bool = False) -> int:
    """How many of a row's tags its two lines hold on a wide screen, after what is `beside` them."""
    lines, used, letters = 1, 0, _ROOMY_LINE_LETTERS if roomy else _LINE_LETTERS
    for at, tag in enumerate((*beside, *tags), -len(beside)):
        length = len(tag) + _TAG_PADDING
        if used and used + length > letters:
            if lines == 2:
                # The count of the others needs room too, but not at the cost of what is due.
                crowded = at > _LEADING_TAGS and used + _COUNT_LETTERS > letters
                return max(0, at - crowded)
            lines, used = 2, 0
        used += length
    return len(tags)


class Chart(NamedTuple):
    conscious: str
    alive: str
    """Each is an SVG path."""
    seconds: int
    milestones: Sequence[Point]
    """The same in a few lines of a table."""


def chart(curve: Sequence[Point]) -> Chart:
    seconds, whole, curve = max(1, curve[-1].seconds), curve, _thinned(curve, _MOST_STEPS)

    def path(shares: list[Fraction]) -> str:
        heights = [round(CHART_HEIGHT * (1 - float(share)), 1) for share in shares]
        steps = (
            f"H{CHART_WIDTH * 0.98 * point.seconds / seconds:.1f}V{height}"
            for point, height in zip(curve, heights, strict=True)
        )
        return f"M0 {heights[0]}{''.join(steps)}H{CHART_WIDTH}"

    return Chart(
        path([point.conscious for point in curve]),
        path([point.alive for point in curve]),
        seconds,
        _milestones(whole),
    )


def _milestones(curve: Sequence[Point]) -> list[Point]:
    """The curve at even, round figures of time, where it has moved."""
    end = curve[-1].seconds
    if len(curve) <= _MOST_ROWS:
        return _at_times_as_written(curve, [each.seconds for each in curve])
    step = next(
        (each for each in _STEPS if end <= each * _MOST_ROWS), ceil(end / _MOST_ROWS / DAY) * DAY
    )
    times = range(0, end, step)
    latest = {bisect_right(curve, at, key=lambda each: each.seconds) - 1: at for at in times[::-1]}
    return _at_times_as_written(curve, [*latest.values(), end])


def _at_times_as_written(curve: Sequence[Point], times: Iterable[int]) -> list[Point]:
    """A long time is written in whole hours or minutes, so each row is for the next such time."""

    def written(seconds: int) -> int:
        unit = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
        later = ceil(seconds / unit) * unit
        # Nothing is known past the curve's end, unless all are dead by then.
        return min(later, curve[-1].seconds) if curve[-1].alive else later

    return [
        curve[bisect_right(curve, at, key=lambda each: each.seconds) - 1]._replace(seconds=at)
        for at in {duration(each): each for each in sorted(map(written, times))}.values()
    ]


def _thinned(curve: Sequence[Point], most: int) -> list[Point]:
    """The first and last points, and evenly spaced ones between."""
    return [*curve[: -1 : -(-len(curve) // most)], curve[-1]]
