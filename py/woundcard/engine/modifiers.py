"""Modifiers to a roll, each of which carries its label and its source."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from woundcard.engine.dice import Dice
from woundcard.engine.prompts import Check
from woundcard.engine.reference import Entry, Source
from woundcard.engine.sheet import Part
from woundcard.engine.words import listed, signed


class Edge(StrEnum):
    """Whether a roll throws one more die, and which it then drops."""

    NEITHER = "neither"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    def dice(self, kept: int, sides: int) -> Dice:
        return Dice(kept, sides, (self is Edge.ADVANTAGE) - (self is Edge.DISADVANTAGE))


def net_edge(edges: Iterable[Edge]) -> Edge:
    """More reasons add no more dice, and one of each kind cancels them all."""
    kinds = set(edges) - {Edge.NEITHER}
    return kinds.pop() if len(kinds) == 1 else Edge.NEITHER


class Modifier(NamedTuple):
    """One thing that bears on a roll."""

    label: str = ""
    """Its cause. A condition's modifiers may leave this and `entry` to the condition."""
    bonus: int = 0
    edge: Edge = Edge.NEITHER
    stops: bool = False
    """The roll fails, or can't be made."""
    limit: str = ""
    """The uses of the roll that it rules out: `no gestures`."""
    source: Source = Source.CHAPTER
    entry: Entry | None = None

    @property
    def effect(self) -> str:
        if self.stops or self.limit:
            return self.limit or "fails"
        return signed(self.bonus) if self.edge is Edge.NEITHER else self.edge.value


class Modifiers(tuple[Modifier, ...]):
    """All that bears on one roll. The prompt, the tile and its explanation all come from it."""

    __slots__ = ()

    @property
    def bonus(self) -> int:
        return sum(each.bonus for each in self)

    @property
    def edge(self) -> Edge:
        return net_edge(each.edge for each in self)

    @property
    def stopped_by(self) -> list[str]:
        return [each.label for each in self if each.stops]

    @property
    def limited(self) -> bool:
        return any(each.limit for each in self)

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(Part(each.label, each.effect, each.source, each.entry) for each in self)

    def after(self, *own: Modifier) -> "Modifiers":
        """These, following the character's own bonuses."""
        return Modifiers((*own, *self))

    def hint(self, stakes: str = "") -> str:
        """`Stamina +3 and Poisoned (disadvantage).`, and then the stakes."""
        terms = listed(
            f"{each.label} {each.effect}"
            if each.effect == signed(each.bonus)
            else f"{each.label} ({each.effect})"
            for each in self
        )
        return f"{terms}. {stakes}".strip() if terms else stakes

    def check(self, label: str, dice: Dice, against: int, stakes: str, **details: Any) -> Check:
        """The check of these dice under these modifiers. `details` are the rest of a `Check`."""
        thrown = self.edge.dice(dice.kept, dice.sides)
        return Check(label, thrown, self.bonus, against, hint=self.hint(stakes), **details)
