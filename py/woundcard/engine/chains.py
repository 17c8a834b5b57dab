"""Markov chains over numbered states: unrolled a move at a time, or solved outright.

Nothing here knows of rules. Each calculation is a generator that yields between small pieces of
work, so that the page can run it in slices and drop it at any point.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")

Working = Generator[None, None, Value]

_SUMS_PER_RUN = 60
_SUMS_PER_SLICE = 200
# A budget of up to `_RUNS_ON_A_PAGE` is taken to be the page's, and may hold only so many states:
# the garbage collector can't be sliced, and its pauses grow with the states that are held.
_STATES_ON_A_PAGE = 11_000
_RUNS_ON_A_PAGE = 100_000
# Numbers of this many bits take about twice as long to add as small ones.
_LONG_NUMBER = 2_000


def finish(work: Working[Value]) -> Value:
    while True:
        try:
            next(work)
        except StopIteration as end:
            value: Value = end.value
            return value


class OutOfBudget(Exception):
    """The work allowed is used up. Whoever catches this reports only what was decided."""


class Budget:
    """How many rules a question may run, with a separate allowance for its arithmetic."""

    def __init__(self, runs: int) -> None:
        self._runs = runs
        self._sums = runs * _SUMS_PER_RUN
        self._states = _STATES_ON_A_PAGE if runs <= _RUNS_ON_A_PAGE else runs

    def run(self, states_held: int) -> None:
        self._runs -= 1
        if self._runs < 0 or states_held > self._states:
            raise OutOfBudget

    def add_up(self, sums: int) -> None:
        self._sums -= sums
        if self._sums < 0:
            raise OutOfBudget


class Chances(NamedTuple):
    """Each state's chance, as so many `ways` out of `total`.

    One shared denominator spares a greatest common divisor for every sum, which is most of what
    Fractions cost.
    """

    ways: Mapping[int, int]
    total: int = 1

    @property
    def share(self) -> Fraction:
        """The chance of being in any of these states."""
        return Fraction(sum(self.ways.values()), self.total)

    def under(self, limit: Fraction) -> bool:
        return sum(self.ways.values()) * limit.denominator < limit.numerator * self.total

    def split(self, test: Callable[[int], bool]) -> tuple["Chances", "Chances"]:
        """Those that pass the test, and the others."""
        passed = {state: ways for state, ways in self.ways.items() if test(state)}
        others = {state: ways for state, ways in self.ways.items() if state not in passed}
        return Chances(passed, self.total), Chances(others, self.total)

    def fractions(self) -> Working[dict[int, Fraction]]:
        shares = {}
        for state, ways in self.ways.items():
            shares[state] = Fraction(ways, self.total)
            yield
        return shares


Move = Callable[[int], Working[Chances]]
"""Where one state leads."""


def sure(state: int) -> Chances:
    return Chances({state: 1})


def remembered(move: Move) -> Move:
    """The same move, worked out once for each state."""
    known: dict[int, Chances] = {}

    def recall(state: int) -> Working[Chances]:
        if (chances := known.get(state)) is None:
            chances = known[state] = yield from move(state)
        else:
            yield
        return chances

    return recall


def mixed(parts: Sequence[tuple[int, Chances]], total: int, budget: Budget) -> Working[Chances]:
    """The sum of the parts, each weighted by so many ways out of `total`."""
    if len(parts) == 1 and parts[0][0] == total:
        return parts[0][1]
    scale = lcm(*{part.total for _, part in parts})
    cost, sums = 1 + (total.bit_length() + scale.bit_length()) // _LONG_NUMBER, 0
    mix: dict[int, int] = {}
    for weight, part in parts:
        weight *= scale // part.total
        for state, ways in part.ways.items():
            mix[state] = mix.get(state, 0) + weight * ways
        sums += cost * len(part.ways)
        if sums > _SUMS_PER_SLICE:
            budget.add_up(sums)
            sums = 0
            yield
    budget.add_up(sums)
    return Chances(mix, total * scale)


def moved(chances: Chances, move: Move, budget: Budget) -> Working[Chances]:
    """The chances after every state has made one move."""
    parts = []
    for state, ways in chances.ways.items():
        parts.append((ways, (yield from move(state))))
    return (yield from mixed(parts, chances.total, budget))


def in_order(moves: Mapping[int, Chances], starts: Iterable[int]) -> Working[list[int] | None]:
    """The states that have moves, each ahead of all that it leads to. None if there is a loop."""
    order, loops = yield from _depth_first(moves, starts)
    return None if loops else order


def _depth_first(
    moves: Mapping[int, Chances], starts: Iterable[int]
) -> Working[tuple[list[int], bool]]:
    """The reachable states that have moves, in reverse postorder, and whether there is a loop."""
    # -1 is a made-up root that leads to every start. It finishes last, and is left off the result.
    finished: dict[int, bool] = {}
    order, loops = [], False
    path: list[tuple[int, Iterator[int]]] = [(-1, iter(starts))]
    while path:
        for state in path[-1][1]:
            if state in finished:
                loops |= not finished[state]
            elif state in moves:
                finished[state] = False
                path.append((state, iter(moves[state].ways)))
                break
        else:
            state = path.pop()[0]
            finished[state] = True
            order.append(state)
            yield
    return order[-2::-1], loops


def absorbed(
    moves: Mapping[int, Chances], start: Chances, budget: Budget
) -> Working[dict[int, Fraction]]:
    """Where a chain ends up, however long that takes. It stops at any state that has no moves.

    The states are taken out one by one, and whatever led to each is sent straight on to where it
    leads. A loop with no way out shrinks to one of its states, which is then its ending.
    """
    order, _ = yield from _depth_first(moves, start.ways)
    ends = yield from start.fractions()
    rows = {-1: ends}
    for state in order:
        rows[state] = yield from moves[state].fractions()
    sources: dict[int, set[int]] = defaultdict(set)
    for source, row in rows.items():
        for state in row:
            sources[state].add(source)
        yield
    for state in order:
        row = rows.pop(state)
        # Coming back to a state only puts off leaving it, so the ways out share its whole chance.
        if not (leaves := 1 - row.pop(state, 0)):
            continue
        for source in sources.pop(state):
            if (earlier := rows.get(source)) is None:
                continue
            share = earlier.pop(state) / leaves
            # A sum of Fractions costs about as much as ten of whole numbers.
            budget.add_up(10 * len(row) * (1 + share.denominator.bit_length() // _LONG_NUMBER))
            for following, chance in row.items():
                both = share * chance
                earlier[following] = earlier[following] + both if following in earlier else both
                sources[following].add(source)
                yield
    return ends
