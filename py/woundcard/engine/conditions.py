"""Conditions: which bring others with them, which keep others off, and what they do to rolls."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from woundcard.engine.fields import NO_VALUES
from woundcard.engine.modifiers import Modifier, Modifiers
from woundcard.engine.reference import Entry

Id = TypeVar("Id", bound=str)


class Consequences(NamedTuple):
    """What one condition does."""

    modifiers: Mapping[Any, Modifier] = NO_VALUES
    """By the kind of roll, which is any id of the game's own."""
    implies: tuple[Any, ...] = ()
    blocks: tuple[Any, ...] = ()
    """Conditions that are suspended for as long as this one is in force."""


class Conditions(Generic[Id]):
    """A game's conditions. A state holds only those applied: the rest are worked out here."""

    def __init__(self, entries: Mapping[Id, Entry], effects: Mapping[Id, Consequences]) -> None:
        self.entries = entries
        self._effects = {each: effects.get(each, Consequences()) for each in entries}
        self._by_roll: dict[object, dict[Id, Modifier]] = {}
        for condition, entry in entries.items():
            for roll, modifier in self._effects[condition].modifiers.items():
                named = modifier._replace(label=modifier.label or entry.title, entry=entry)
                self._by_roll.setdefault(roll, {})[condition] = named

    def implied_by(self, condition: Id) -> tuple[Id, ...]:
        return self._effects[condition].implies

    def in_force(self, held: Iterable[Id], immune: Container[str] = ()) -> dict[Id, Id | None]:
        """Each condition that has effect, with the one that implies it, if any.

        One that is held but left out is suspended. It implies nothing, and returns once the
        immunity or the condition that blocks it has gone.
        """
        held = [each for each in held if each not in immune]
        found = self._with_implied(held, immune)
        blocked = {other for each in found for other in self._effects[each].blocks}
        if blocked.isdisjoint(found):
            return found
        barred = {each for each in self.entries if each in blocked or each in immune}
        return self._with_implied([each for each in held if each not in barred], barred)

    def blocker(self, condition: Id, in_force: Iterable[Id]) -> Id | None:
        """The condition in force that keeps this one off, if any."""
        return next((each for each in in_force if condition in self._effects[each].blocks), None)

    def modifiers(self, roll: object, in_force: Iterable[Id]) -> Modifiers:
        """What these conditions do to one kind of roll. Each counts once."""
        bearing = self._by_roll.get(roll, {})
        return Modifiers(bearing[each] for each in dict.fromkeys(in_force) if each in bearing)

    def _with_implied(self, held: list[Id], barred: Container[str]) -> dict[Id, Id | None]:
        found: dict[Id, Id | None] = dict.fromkeys(held)
        unvisited = list(found)
        for cause in unvisited:
            for implied in self._effects[cause].implies:
                if implied not in barred:
                    if implied not in found:
                        unvisited.append(implied)
                    found[implied] = found.get(implied) or cause
        return found
