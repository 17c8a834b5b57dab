"""Records to raw JSON data and back, by their annotations. Nothing is coerced.

Reading stops at the first misfit and names it in a player's words. No code is generated, since
the first read is on the way to the first screen.
"""

import json
from collections.abc import Callable
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import attrs

from woundcard.engine import Refused
from woundcard.engine.words import listed
from woundcard.table import commands
from woundcard.table.model import Command, Line

Record = TypeVar("Record")
Reading = Callable[[Any, str], Any]
"""Takes a raw value, and what to call it in a refusal."""

_WORDS: dict[type, str] = {
    int: "a whole number",
    float: "a decimal",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "a set of named values",
    NoneType: "nothing",
}

COMMANDS: dict[str, type[Command]] = {
    "act": commands.Act,
    "correct": commands.Correct,
    "add_effect": commands.AddEffect,
    "end_effect": commands.EndEffect,
    "answer": commands.AnswerPrompt,
    "roll_the_rest": commands.RollTheRest,
    "take_back": commands.TakeBack,
    "next_turn": commands.NextTurn,
    "next_round": commands.NextRound,
    "end_turn": commands.EndTurn,
    "give_turn": commands.GiveTurn,
    "reorder": commands.Reorder,
    "start_fight": commands.StartFight,
    "set_initiative": commands.SetInitiative,
    "end_fight": commands.EndFight,
    "add_encounter": commands.AddEncounter,
    "rename_encounter": commands.RenameEncounter,
    "edit_off_stage": commands.EditOffStage,
    "mend": commands.Mend,
    "discard": commands.Discard,
    "send_off": commands.SendOff,
    "bring_on": commands.BringOn,
    "carry_on": commands.CarryOn,
    "stop_skip": commands.StopSkip,
    "add_cards": commands.AddCards,
    "import_cards": commands.ImportCards,
    "remove_cards": commands.RemoveCards,
    "edit_card": commands.EditCard,
    "rename_table": commands.RenameTable,
    "set_rulings": commands.SetRulings,
    "receive": commands.Receive,
    "replace_table": commands.ReplaceTable,
    "create_table": commands.CreateTable,
    "delete_table": commands.DeleteTable,
    "close_table": commands.CloseTable,
    "undo": commands.Undo,
    "redo": commands.Redo,
}
"""By the name that each is stored under, in its `do`."""
_COMMAND_NAMES = {kind: name for name, kind in COMMANDS.items()}


def write(value: Any) -> Any:
    """A value as `json` takes it, with a record's defaults left out."""
    if isinstance(value, tuple):
        return [write(each) for each in value]
    if (defaults := _defaults(value.__class__)) is None:
        return value
    values = ((name, getattr(value, name), default) for name, default in defaults.items())
    raw = {name: write(each) for name, each, default in values if each != default}
    return {"do": _COMMAND_NAMES[type(value)], **raw} if isinstance(value, Command) else raw


def as_read_back(raw: object) -> Any:
    """With lists for tuples, and text for members of enums, as JSON would give it back."""
    return json.loads(json.dumps(raw))


def read(raw: object, kind: type[Record], what: str) -> Record:
    """Raw data as a value of this type. Ranges are for the caller to check."""
    annotation: Any = kind
    value: Record = _reading(annotation)(raw, what)
    return value


def read_named(raw: object, kind: type[Record], what: str) -> Record:
    """A named tuple, from all of its values by name."""
    types = kind.__annotations__
    values = only(raw, *types, what=what)
    return kind(*(read(values[name], types[name], f"“{name}”") for name in types))


def only(raw: object, *names: str, what: str) -> dict[str, Any]:
    """A set of named values that has all of these names and no other."""
    values: dict[str, Any] = _exactly(dict, raw, what)
    _check_names(values, set(names), set(names), what)
    return values


@cache
def _defaults(kind: Any) -> dict[str, Any] | None:
    if not attrs.has(kind):
        return None
    # `attrs.Factory` is a class that its stubs declare as a function.
    factory: Any = attrs.Factory
    return {
        each.name: each.default.factory() if isinstance(each.default, factory) else each.default
        for each in attrs.fields(kind)
    }


@cache
def _reading(kind: Any) -> Reading:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda raw, _what: raw
    if kind is Command:
        return _command
    if kind is Line:
        return lambda raw, what: Line(*_reading(tuple[str, str, str, str, str])(raw, what))
    if origin in (Union, UnionType):
        return partial(_either, {get_origin(each) or each: _reading(each) for each in arguments})
    if origin is dict:
        return partial(_mapping, _reading(arguments[1]))
    if origin is tuple and arguments[-1] is ...:
        return partial(_several, _reading(arguments[0]))
    if origin is tuple:
        return partial(_row, tuple(map(_reading, arguments)))
    if attrs.has(kind):
        return _record(kind)
    return partial(_member if issubclass(kind, Enum) else _exactly, kind)


def _exactly(kind: type, raw: Any, what: str) -> Any:
    if type(raw) is int and raw.bit_length() > 63:
        raise Refused(f"{what} is far too large a number.")
    if type(raw) is not kind:
        raise Refused(f"{what} should be {_WORDS[kind]}, not {_WORDS[type(raw)]}.")
    return raw


def _command(raw: Any, what: str) -> Any:
    values = dict(_exactly(dict, raw, what))
    name = _exactly(str, values.pop("do", None), f"{what}: its “do”")
    if name not in COMMANDS:
        raise Refused(f"There is no command “{name[:40]}”.")
    if "id" not in values:
        raise Refused(f"{what} has no “id”.")
    kind: Any = COMMANDS[name]
    return _reading(kind)(values, what)


def _member(kind: Any, raw: Any, what: str) -> Any:
    try:
        return kind(_exactly(str, raw, what))
    except ValueError:
        raise Refused(f"{what} takes {listed(kind, 'or')}, not “{raw[:20]}”.") from None


def _either(options: dict[type, Reading], raw: Any, what: str) -> Any:
    fitting = options.get(tuple if type(raw) is list else type(raw)) or next(iter(options.values()))
    return fitting(raw, what)


def _mapping(each: Reading, raw: Any, what: str) -> dict[str, Any]:
    entry = f"{what}: an entry"
    return {name: each(value, entry) for name, value in _exactly(dict, raw, what).items()}


def _several(each: Reading, raw: Any, what: str) -> tuple[Any, ...]:
    entry = f"{what}: an entry"
    return tuple([each(value, entry) for value in _exactly(list, raw, what)])


def _row(columns: tuple[Reading, ...], raw: Any, what: str) -> tuple[Any, ...]:
    if len(_exactly(list, raw, what)) != len(columns):
        raise Refused(f"{what} should have {len(columns)} parts, not {len(raw):,}.")
    return tuple([each(value, what) for each, value in zip(columns, raw, strict=True)])


def _record(kind: Any) -> Reading:
    readings, labels = {}, {}
    for field in attrs.fields(kind):
        declared = get_args(field.type) if get_origin(field.type) is Annotated else ()
        readings[field.name] = _reading(declared[0] if declared else field.type)
        labels[field.name] = declared[1].label if declared else f"“{field.name}”"
    required = {field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING}
    known = set(readings)

    def read_record(raw: Any, what: str) -> Any:
        _check_names(_exactly(dict, raw, what), required, known, what)
        return kind(**{name: readings[name](value, labels[name]) for name, value in raw.items()})

    return read_record


def _check_names(values: dict[str, Any], required: set[str], known: set[str], what: str) -> None:
    if unknown := values.keys() - known:
        raise Refused(f"{what} has “{min(unknown)[:40]}”, which Woundcard doesn't store.")
    if missing := required - values.keys():
        raise Refused(f"{what} has no “{min(missing)}”.")
