"""Chains whose moves take time: when does something first happen, and how likely is it by then?"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from woundcard.engine.chains import Budget, Chances, OutOfBudget, Working, in_order, mixed, sure

TimedMove = Callable[[int, int], Working[tuple[int, Chances]]]
"""From a state and the seconds left: how long its next move takes, and where it leads."""


def in_stretches(stretches: Sequence[tuple[int, TimedMove]]) -> TimedMove:
    """Each move for its own seconds, one after another."""

    def move(state: int, left: int) -> Working[tuple[int, Chances]]:
        for seconds, each in reversed(stretches[1:]):
            if left <= seconds:
                return each(state, left)
            left -= seconds
        return stretches[0][1](state, left)

    return move


class WatchedChange(NamedTuple):
    """All the moves of one moment that change what is watched in the same way."""

    seconds: int
    before: int
    after: int
    """The states on either side of the likeliest of those moves."""
    share: Fraction


class Unrolled(NamedTuple):
    ends: list[Chances]
    changes: list[WatchedChange]
    """In order of time."""
    known_for: int | None
    """If the work stopped early, the seconds for which `changes` is complete."""


def unrolled(
    start: int,
    move: TimedMove,
    seconds: int,
    watch: Callable[[int], Hashable],
    stop: Callable[[int], bool],
    budget: Budget,
    tolerance: Fraction,
    negligible: Fraction = Fraction(),
) -> Working[Unrolled]:
    """Follow every branch in order of time, so that running out leaves the past exact.

    Branches that lag behind the others are dropped once they are less likely than `negligible`.
    """
    ends: list[Chances] = []
    changes: list[WatchedChange] = []
    moments, arriving, now = [0], {0: [(1, sure(start))]}, 0
    try:
        while moments:
            now = heapq.heappop(moments)
            present = yield from mixed(arriving.pop(now), 1, budget)
            ended, going = present.split(stop if now < seconds else lambda _state: True)
            if ended.ways:
                ends.append(ended)
            if going.ways and not moments and going.under(tolerance):
                raise OutOfBudget
            if negligible and moments and going.under(negligible):
                continue
            by_span: dict[int, list[tuple[int, int, Chances]]] = defaultdict(list)
            for state, ways in going.ways.items():
                span, following = yield from move(state, seconds - now)
                by_span[span].append((state, ways, following))
            for span, moves in by_span.items():
                if now + span not in arriving:
                    heapq.heappush(moments, now + span)
                after = yield from mixed([each[1:] for each in moves], going.total, budget)
                arriving.setdefault(now + span, []).append((1, after))
                changes += yield from _changes(now + span, moves, going.total, watch)
    except OutOfBudget:
        return Unrolled(ends, sorted(each for each in changes if each.seconds <= now), now)
    return Unrolled(ends, sorted(changes), None)


def _changes(
    seconds: int,
    moves: list[tuple[int, int, Chances]],
    total: int,
    watch: Callable[[int], Hashable],
) -> Working[list[WatchedChange]]:
    kinds: dict[Hashable, list[tuple[Fraction, int, int]]] = defaultdict(list)
    for before, ways, following in moves:
        was = watch(before)
        for after, onward in following.ways.items():
            if watch(after) != was:
                share = Fraction(ways * onward, following.total)
                kinds[was, watch(after)].append((share, before, after))
        yield
    return [
        WatchedChange(seconds, *max(alike)[1:], sum(each[0] for each in alike) / Fraction(total))
        for alike in kinds.values()
    ]


class Bounds(NamedTuple):
    soonest: WatchedChange | None
    """The first moment at which it can happen, if one was found. Its share is not worked out."""
    latest: int | None
    """The seconds by which it is sure to have happened, if that is within the time."""
    known_for: int | None
    """If the work stopped early, the seconds that were searched."""
    states: int


def bounds(
    start: int, move: TimedMove, seconds: int, happened: Callable[[int], bool]
) -> Working[Bounds]:
    """Whether something can happen in the time, and whether it must.

    This needs no chances, and visits each state once however many moments it can be met at.
    """
    spans: dict[int, int] = {}
    moves: dict[int, Chances] = {}
    soonest, open_ended, queued = None, False, {start: 0}
    coming = [(0, start, start)]
    while coming:
        now, before, state = heapq.heappop(coming)
        if now > queued[state]:
            continue
        if happened(state):
            soonest = soonest or WatchedChange(now, before, state, Fraction())
        elif now >= seconds:
            open_ended = True
        else:
            try:
                spans[state], moves[state] = yield from move(state, seconds - now)
            except OutOfBudget:
                return Bounds(soonest, None, now, len(moves))
            then = now + spans[state]
            for after in moves[state].ways:
                if then < queued.get(after, then + 1):
                    queued[after] = then
                    heapq.heappush(coming, (then, state, after))
    if open_ended or (order := (yield from in_order(moves, [start]))) is None:
        return Bounds(soonest, None, None, len(moves))
    longest: dict[int, int] = {}
    for state in reversed(order):
        longest[state] = spans[state] + max(longest.get(after, 0) for after in moves[state].ways)
        yield
    latest = longest.get(start, 0)
    return Bounds(soonest, latest if latest <= seconds else None, None, len(moves))
