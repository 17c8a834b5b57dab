"""What a game needs to read another tool's JSON: safe access, and the shape of the result."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from woundcard.engine.errors import Refused
from woundcard.engine.profiles import Profile

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(\.0*)?")


class Node:
    """A place in a JSON text. What is missing is null, and a wrong type is refused by its path."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __getitem__(self, path: str) -> "Node":
        """What lies at a dotted path below this."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        """Whether it holds anything. 0 and false do, and a blank text or an empty list doesn't."""
        return self.value not in (None, "", [], {})

    @property
    def is_number(self) -> bool:
        return bool(_WHOLE.fullmatch(str(self.value).strip()))

    def number(self, default: int | None = None) -> int:
        """A whole number, which some versions of a tool write as text."""
        if self.is_number:
            return int(float(self.value))
        if not self and default is not None:
            return default
        raise self.refusal("a whole number")

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.refusal("text")
        return tidy("" if self.value is None else str(self.value))

    def flag(self) -> bool:
        return self.value in (True, "true", "1")

    def each(self) -> list["Node"]:
        if not self:
            return []
        if not isinstance(self.value, list):
            raise self.refusal("a list")
        return [Node(item, f"{self.path}.{at}") for at, item in enumerate(self.value)]

    def named(self) -> dict[str, "Node"]:
        if not self:
            return {}
        if not isinstance(self.value, dict):
            raise self.refusal("a set of named values")
        return {
            key: Node(item, f"{self.path}.{key[:60]}".lstrip("."))
            for key, item in self.value.items()
        }

    def refusal(self, wanted: str) -> Refused:
        found = f"should be {wanted}, not “{tidy(str(self.value)[:20])}”" if self else "is missing"
        return Refused(f"“{tidy(self.path)}” {found}.")


class Record(NamedTuple):
    """One character or creature in a file, not yet read."""

    name: Node
    read: Callable[[list[str]], Profile | None]
    """Adds to the list whatever it has to leave out. None is for what can't be a card."""
    for_library: bool = False
    """A stat block out of a collection, which nobody would expect at their table unasked."""


class FileFormat(NamedTuple):
    title: str
    records: Callable[[Node], Sequence[Record]]
    """The records in one JSON value, or none if it isn't of this format."""


def tidy(text: str) -> str:
    """On one line, with accents joined to their letters, so that equal names compare equal."""
    return " ".join(unicodedata.normalize("NFC", text.encode(errors="replace").decode()).split())


def foundry_data(document: Node) -> Node:
    """The game's own part of a Foundry actor or item. Before version 10 it was named `data`."""
    return document["system"] or document["data"]
