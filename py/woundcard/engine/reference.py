"""The words of the rule reference."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from types import ModuleType
from typing import Any, NamedTuple

Rulings = Mapping[str, Any]
"""The values of a table's rulings, by id. One that is at its default is left out."""


class Source(StrEnum):
    CHAPTER = "chapter"
    WIDER_GAME = "wider game"
    RULING = "ruling"


class Entry(NamedTuple):
    """One article of the rule reference. Titles are unique within a game."""

    title: str
    source: Source
    text: str
    keywords: str = ""
    """Other words that a search should find it by, such as the book's own heading."""
    rulings: tuple[str, ...] = ()
    """The ids of the rulings that change it. The option in force is shown beside it."""


def entries_in(*modules: ModuleType) -> tuple[Entry, ...]:
    """Every entry that these modules define, alone or as the values of a dict."""

    def found() -> Iterator[Entry]:
        for module in modules:
            for value in vars(module).values():
                for item in value.values() if isinstance(value, dict) else (value,):
                    if isinstance(item, Entry):
                        yield item

    return tuple(dict.fromkeys(found()))
