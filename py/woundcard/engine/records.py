"""Reading and correcting any frozen record by its declared fields."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import attrs

from woundcard.engine.fields import NO_VALUES, Field, Kind, Values, declared, flag

Record = TypeVar("Record")

Wording = Mapping[str, Values]
"""New details for some of a record's fields, such as a `label`, by their ids."""

_REMOVE = "remove"


class Cell(NamedTuple):
    """One value of a record. Its field's id is the path to it, such as `injuries.0.days`."""

    field: Field
    value: Any
    within: str
    """The name of the part that holds it, if any."""


@cache
def fields_of(record_type: Any) -> tuple[Field, ...]:
    found = (
        declared(each.name, each.type, each.default, required=each.default is attrs.NOTHING)
        for each in attrs.fields(record_type)
    )
    return tuple(field for field in found if field)


def fields_in(record: Any, wording: Wording = NO_VALUES) -> tuple[Field, ...]:
    fields = fields_of(record.__class__)
    if not wording:
        return fields
    return tuple(each._replace(**wording.get(each.id, NO_VALUES)) for each in fields)


def _parts(field: Field, value: Any) -> tuple[Any, ...]:
    return () if value is None else value if field.several else (value,)


def check_limits(record: Any) -> None:
    """Refuse a record that holds a value outside its field's range."""
    for field in fields_of(record.__class__):
        value = getattr(record, field.id)
        if value is field.default and not field.required:
            continue
        field.accept(value)
        if field.kind is Kind.PART:
            for each in _parts(field, value):
                check_limits(each)


def cells_of(
    record: Any, wording: Wording = NO_VALUES, path: str = "", within: str = ""
) -> Iterator[Cell]:
    """Every value that a hand can correct, with a Remove tick for each part that can go."""
    for field in fields_in(record, wording):
        value = getattr(record, field.id)
        if field.kind is not Kind.PART:
            if not field.hidden:
                yield Cell(field._replace(id=path + field.id), value, within)
            continue
        for index, each in enumerate(_parts(field, value)):
            inner, name = f"{path}{field.id}.{index}.", f"{field.label}: {each}"
            yield from cells_of(each, path=inner, within=name)
            if field.several or field.optional:
                yield Cell(flag("Remove", id=inner + _REMOVE, default=False), False, name)


def corrected(record: Record, values: Values, path: str = "") -> Record:
    """The record with new values at the paths that `cells_of` gave."""
    changes: dict[str, Any] = {}
    for field in fields_in(record):
        if field.kind is Kind.PART:
            kept = tuple(
                corrected(each, values, inner)
                for index, each in enumerate(_parts(field, getattr(record, field.id)))
                if not values.get((inner := f"{path}{field.id}.{index}.") + _REMOVE)
            )
            changes[field.id] = kept if field.several else next(iter(kept), None)
        elif path + field.id in values:
            changes[field.id] = field.accept(values[path + field.id])
    return attrs.evolve(record, **changes)  # type: ignore[misc]


def differences(before: Any, after: Any, wording: Wording = NO_VALUES) -> Iterator[str]:
    """What changed between two records of a type, each as `Strength 2 → 3`."""
    for field in fields_in(before, wording):
        old, new = getattr(before, field.id), getattr(after, field.id)
        if old == new:
            continue
        if field.kind is Kind.PART and field.show(old) == field.show(new):
            for was, now in zip(_parts(field, old), _parts(field, new), strict=True):
                yield from (f"{now}: {each}" for each in differences(was, now))
        else:
            yield f"{field.label} {field.show(old)} → {field.show(new)}"
