"""Rulings: what each table settles for itself. Each is a declared field, like a state's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from woundcard.engine.fields import NO_VALUES, Field, Kind, Values, pick
from woundcard.engine.reference import Entry, Rulings, Source


class Shorthand(NamedTuple):
    """A table's value as one line of text. The Python API gives it so, and takes it either way."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]


class Ruling(NamedTuple):
    """A question that the chapter leaves open, or a house rule."""

    id: str
    title: str
    text: str
    options: Mapping[str, str] = NO_VALUES
    """A short sentence for each option's id. The first is the default."""
    takes: Field | None = None
    """In place of options: a `number`, `flag`, `text` or `rows`, with its `default`."""
    only_when: tuple[str, tuple[Any, ...]] | None = None
    """Shown only while another ruling, by id, has one of these values."""
    check: Callable[[Any], object] = lambda _value: None
    """Refuses a value that is in range, but that the rules could not work with."""
    up_front: bool = False
    """Asked when a character or a table is made, and shown on it."""
    shorthand: Shorthand | None = None
    follows: tuple["Ruling", Values] | None = None
    """Another ruling, and this one's default for some of that one's options."""
    group: str = ""
    """Rulings of one group are remembered together, and share a fold in a definition's form."""
    tie: str = ""
    """Rulings of one tie, such as dice and their target, follow another ruling all or none."""

    @property
    def field(self) -> Field:
        declared = self.takes or pick(self.title, self.options, default=self.default)
        return declared._replace(id=self.id)

    @property
    def default(self) -> Any:
        return self.takes.default if self.takes else next(iter(self.options))

    @property
    def entry(self) -> Entry:
        return Entry(self.title, Source.RULING, self.text, rulings=(self.id,))

    def default_under(self, rulings: Rulings) -> Any:
        if self.follows is None:
            return self.default
        leader, defaults = self.follows
        return defaults.get(leader.of(rulings), self.default)

    def of(self, rulings: Rulings) -> Any:
        """The value in force."""
        return rulings[self.id] if self.id in rulings else self.default_under(rulings)

    def switched(self, rulings: Rulings) -> bool:
        """Whether the table has left the default."""
        return self.id in rulings and bool(rulings[self.id] != self.default_under(rulings))

    def accept(self, value: object) -> Any:
        """The value as the rules take it, or `Refused`."""
        if self.shorthand and isinstance(value, str):
            value = self.shorthand.read(value)
        accepted = self.field.accept(value)
        self.check(accepted)
        return accepted

    def for_api(self, rulings: Rulings) -> Any:
        value = self.of(rulings)
        return self.shorthand.write(value) if self.shorthand else value

    def describe(self, value: Any) -> str:
        """A value in words."""
        field = self.field
        if value and field.kind is Kind.ROWS:
            return "; ".join(map(_row_in_words, value))
        return _shown(field, value)

    def describe_change(self, before: Any, after: Any) -> str:
        """The new value in words, or for a table only what differs."""
        if self.field.kind is not Kind.ROWS:
            return self.describe(after)
        changes = _row_changes(self.field.columns, before, after)
        return "; ".join(changes) or "the same rows in another order"


def _shown(field: Field, value: Any) -> str:
    return f"“{value}”" if value and field.kind is Kind.TEXT else field.show(value)


def _row_in_words(row: object) -> str:
    return str(row).removesuffix(".")


def _row_changes(
    columns: Sequence[Field], before: Sequence[Any], after: Sequence[Any]
) -> Iterator[str]:
    """A row is known by its first text. One that is renamed is known by all its other cells."""
    named_by = next((at for at, each in enumerate(columns) if each.kind is Kind.TEXT), 0)

    def unnamed(row: Any) -> object:
        return (*row[:named_by], *row[named_by + 1 :])

    gone = [row for row in before if row not in after]
    names = {row[named_by] for row in after}
    for row in (each for each in after if each not in before):
        same = [old for old in gone if old[named_by] == row[named_by]]
        same += (old for old in gone if old[named_by] not in names and unnamed(old) == unnamed(row))
        if not same:
            yield f"added {_row_in_words(row)}"
            continue
        gone.remove(old := same[0])
        cells = (
            f"{column.label}: {_shown(column, was)} → {_shown(column, now)}"
            for column, was, now in zip(columns, old, row, strict=True)
            if was != now
        )
        yield f"{_shown(columns[named_by], old[named_by])} ({', '.join(cells)})"
    yield from (f"removed {_shown(columns[named_by], old[named_by])}" for old in gone)
