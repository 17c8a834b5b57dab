"""Dice that are thrown together, and their exact odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from woundcard.engine.errors import Refused
from woundcard.engine.words import counted

Faces = tuple[int, ...]


class Dice(NamedTuple):
    """`Dice(2, 6)` is 2d6. `Dice(1, 20, extra=-1)` adds a die and drops the best."""

    kept: int
    sides: int
    extra: int = 0
    """Further dice thrown and dropped: the worst go if positive, the best if negative."""

    def __str__(self) -> str:
        thrown = f"{self.thrown if self.thrown > 1 else ''}d{self.sides}"
        if not self.extra:
            return thrown
        which = "best" if self.extra > 0 else "worst"
        return f"{thrown} ({which} {self.kept})" if self.kept > 1 else f"{thrown}, {which}"

    @property
    def thrown(self) -> int:
        return self.kept + abs(self.extra)

    @property
    def highest(self) -> int:
        return self.kept * self.sides

    def keep(self, faces: Sequence[int]) -> Sequence[int]:
        """The faces that count."""
        return sorted(faces, reverse=self.extra > 0)[: self.kept] if self.extra else faces

    def accept(self, faces: Faces) -> Faces:
        """The faces, if these dice can show them."""
        if len(faces) != self.thrown:
            raise Refused(f"This roll takes {counted(self.thrown, 'face')}, not {len(faces)}.")
        for face in faces:
            self.accept_face(face)
        return faces

    def accept_face(self, face: int) -> int:
        if type(face) is not int or not 1 <= face <= self.sides:
            raise Refused(f"A d{self.sides} shows 1 to {self.sides}, not {face}.")
        return face

    def accept_sum(self, thrown: int) -> int:
        if not self.kept <= thrown <= self.highest:
            raise Refused(f"{self} adds up to {self.kept} to {self.highest}, not {thrown}.")
        return thrown

    def throw(self, die: Callable[[int], int]) -> Faces:
        """One face for each die, from a function that rolls a die of so many sides."""
        return tuple(die(self.sides) for _ in range(self.thrown))

    def sums(self) -> Mapping[int, Fraction]:
        """The chance of each sum of the kept faces."""
        return _sums(self)


@cache
def _sums(dice: Dice) -> Mapping[int, Fraction]:
    faces = range(1, dice.sides + 1)
    if dice.extra:
        ways = Counter(sum(dice.keep(throw)) for throw in product(faces, repeat=dice.thrown))
    else:
        # A die at a time: 8d6 has over a million throws, but only 41 sums.
        ways = Counter({0: 1})
        for _ in range(dice.kept):
            before, ways = ways, Counter()
            for (so_far, count), face in product(before.items(), faces):
                ways[so_far + face] += count
    throws = ways.total()
    return {total: Fraction(ways[total], throws) for total in sorted(ways)}
