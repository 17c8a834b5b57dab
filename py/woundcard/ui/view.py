"""Where the player is and what they are halfway through. None of it is part of the save."""

from enum import StrEnum
from typing import Any, NamedTuple

from attrs import Factory, define

from woundcard.engine import Refused
from woundcard.engine.fields import Field, Kind
from woundcard.storage.files import Contents


class Screen(StrEnum):
    HOME = "home"
    TABLE = "table"
    PLAYERS = "players"
    ARRIVAL = "arrival"


@define
class Form:
    """What has been typed so far. A field that is untouched follows its default."""

    draft: dict[str, str | list[str]] = Factory(dict)
    error: Refused | None = None

    def text(self, field: Field) -> str | list[str]:
        """What a field's control holds."""
        if field.id in self.draft:
            return self.draft[field.id]
        if field.several:
            return [str(each) for each in field.default or ()]
        if field.kind is Kind.FLAG:
            return "on" if field.default else ""
        if field.default is None and field.options and not field.optional:
            return next(iter(field.options))
        return "" if field.default is None else str(field.default)

    def value(self, field: Field) -> Any:
        return field.parse(self.text(field))

    def values(self, fields: tuple[Field, ...] | list[Field]) -> dict[str, Any]:
        return {field.id: self.value(field) for field in fields}

    def faults(self, field: Field) -> bool:
        return self.error is not None and self.error.field == field.id


class OpenDialog(NamedTuple):
    """An open dialog."""

    name: str
    args: dict[str, Any]
    form: Form


class Arrival(NamedTuple):
    """Cards from a link or a file, on show until they are kept."""

    contents: Contents
    source: str
    form: Form


class Receipt(NamedTuple):
    """The log since a party action began."""

    label: str
    since: int
    plain_wait: bool
    offers_backup: bool


@define
class Dock:
    typed: str = ""
    faces: tuple[int, ...] = ()
    """The dice already entered, of several thrown together."""
    as_total: bool = False
    later: bool = False
    """The waiting roll is put off, so the keys take amounts again."""
    ticks: frozenset[str] = frozenset()


@define
class View:
    screen: Screen = Screen.HOME
    table: str = ""
    card: str = ""
    popup: OpenDialog | None = None
    arrival: Arrival | None = None
    dock: Dock = Factory(Dock)
    picks: dict[str, str] = Factory(dict)
    """The dock's remembered choices, such as the type of damage."""
    bonuses: dict[tuple[str, str], int] = Factory(dict)
    """The helpers' numbers last typed, by action and field."""
    selection: frozenset[str] | None = None
    """None unless the GM is choosing targets."""
    folded: frozenset[str] = frozenset()
    """The fallen, as of the last turn: rows must not vanish under a finger in mid-turn."""
    spread: frozenset[str] = frozenset()
    """Groups shown as whole rows. "" stands for the fallen."""
    receipt: Receipt | None = None
    printing: tuple[str, ...] = ()
    news: str = ""
    """What the last act did to the open card, for the dock to repeat."""
    making_rolls: bool = False
    """The GM is going through the waiting rolls, so each answer opens the next."""
    message: str = ""
    refused: bool = False
