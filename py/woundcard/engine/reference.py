"""The words of the rule reference, and the rulings that a table can switch."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from types import ModuleType
from typing import NamedTuple

from woundcard.engine.errors import Refused
from woundcard.engine.words import listed

Rulings = Mapping[str, str]
"""A table's switches, by id. One that is at its default is left out."""


class Source(StrEnum):
    CHAPTER = "chapter"
    WIDER_GAME = "wider game"
    RULING = "ruling"


class Entry(NamedTuple):
    """One article of the rule reference. Titles are unique within a game."""

    title: str
    source: Source
    text: str


class Ruling(NamedTuple):
    """A question that the chapter leaves open, and that each table may settle for itself."""

    id: str
    title: str
    text: str
    options: Mapping[str, str]
    """A short sentence for each option's id. The first is the default."""
    slots: tuple[str, ...] = ()
    """Makes the ruling a grid: its value holds one option for each slot, joined by commas."""
    only_when: tuple[str, str] | None = None
    """Shows this ruling only while another ruling, by id, has this value."""

    @property
    def default(self) -> str:
        return ",".join([next(iter(self.options))] * (len(self.slots) or 1))

    @property
    def entry(self) -> Entry:
        return Entry(self.title, Source.RULING, self.text)

    def of(self, rulings: Rulings) -> str:
        """The option in force."""
        return rulings.get(self.id) or self.default

    def switched(self, rulings: Rulings) -> bool:
        """Whether the table has left the default."""
        return self.id in rulings

    def accept(self, value: object) -> str:
        picks = value.split(",") if isinstance(value, str) else []
        if len(picks) != (len(self.slots) or 1) or not set(picks) <= self.options.keys():
            each = f" for each of {len(self.slots)} slots, joined by commas" if self.slots else ""
            raise Refused(f"The ruling “{self.id}” takes {listed(self.options, 'or')}{each}.")
        return ",".join(picks)

    def describe(self, value: str) -> str:
        if not self.slots:
            return self.options[value]
        unset = next(iter(self.options))
        picks = zip(self.slots, value.split(","), strict=True)
        return (
            ", ".join(f"{at} {self.options[pick]}" for at, pick in picks if pick != unset)
            or (self.options[unset])
        )


def entries_in(*modules: ModuleType) -> tuple[Entry, ...]:
    """Every entry that these modules define, alone or as the values of a dict."""

    def found() -> Iterator[Entry]:
        for module in modules:
            for value in vars(module).values():
                for item in value.values() if isinstance(value, dict) else (value,):
                    if isinstance(item, Entry):
                        yield item

    return tuple(dict.fromkeys(found()))
