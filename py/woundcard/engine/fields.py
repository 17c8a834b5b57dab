"""Declared values: a rule's arguments, a set-up's questions and a state's attributes.

Each is declared once, as `Annotated[int, number("Strength", -5, 10)]`. The forms, the
corrections screen, the Python API and the reader of saves all work from that.
"""

import inspect
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, StrEnum
from functools import cache, lru_cache, wraps
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from woundcard.engine.errors import Refused
from woundcard.engine.words import figure, listed, titled

MAX_AMOUNT = 9_999
MAX_NAME = 80
MAX_NOTE = 2_000

Values = Mapping[str, Any]
NO_VALUES: Values = MappingProxyType({})

_WHOLE_NUMBER = re.compile(r"([+-] ?)?(\d+|\d{1,3}(,\d{3})+)")
DASHES = str.maketrans("−–—‐", "----")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Kind(StrEnum):
    NUMBER = "number"
    FLAG = "flag"
    TEXT = "text"
    PICK = "pick"
    TARGET = "target"
    PART = "part"
    ROWS = "rows"


class Field(NamedTuple):
    """One declared value. The functions below make one of each kind."""

    kind: Kind
    label: str
    hint: str = ""
    low: int = 0
    high: int = MAX_AMOUNT
    """The largest number, the longest text, or the most items."""
    options: Mapping[str, str] = NO_VALUES
    advanced: bool | str = False
    """Folded away in forms, as most players leave it alone. Text names a fold of its own."""
    ticked: bool = False
    """An action's form starts with this flag ticked, though its default in the API is off."""
    hidden: bool = False
    """Never in a form: an offer supplies it."""
    only_when: tuple[str, tuple[str, ...]] | None = None
    """In a form only while an earlier pick, by id, has one of these values."""
    shared: bool = False
    """In an action of the whole party, the same for everyone."""
    skill: str = ""
    """The number is a helper's: the table can take it from the skill of that name on their card."""
    self_help: bool = False
    """A character may be their own helper."""
    one_patient: bool = False
    """A helper can serve one card in an action."""
    edge_of: str = ""
    """The id of a `skill` field. This flag or `Edge` holds that helper's disadvantage or edge.

    A number holds the bonus of a check that the helper must pass first.
    """
    offered: Callable[[Any], Iterable[str]] | None = None
    """Narrows a pick, in a form, to the options that do something for a state."""
    suggested: Callable[[Any, Values], int] | None = None
    """The number that a form starts with, from a state and the form's other values."""
    told: Literal["", "clock", "status", "alone", "never"] = ""
    """How a list of changes tells a state's bookkeeping: in one line for all clocks, only if the
    sheet's status doesn't, only if nothing else has changed, or never."""
    # The rest comes from the declaration's name, type and default.
    id: str = ""
    default: Any = None
    required: bool = False
    optional: bool = False
    several: bool = False
    type: Any = str

    def __hash__(self) -> int:
        # `Annotated` hashes what it carries, and the options are a dict.
        return hash((self.kind, self.label))

    def accept(self, value: object) -> Any:
        """The value as the rules take it, or `Refused`. Nothing is coerced."""
        if value is None and self.optional:
            return None
        if not self.several:
            return self._accept_one(value)
        if not isinstance(value, list | tuple):
            raise self._refusal("takes a list")
        if len(value) > self.high:
            raise self._refusal(f"holds at most {self.high}")
        if self.kind is Kind.ROWS:
            return tuple(self._accept_row(at, row) for at, row in enumerate(value, 1))
        items = tuple(map(self._accept_one, value))
        if self.kind is not Kind.PART and len(set(items)) < len(items):
            raise self._refusal("names one thing twice")
        return items

    def parse(self, typed: str | list[str]) -> Any:
        """The value that a person meant by what they typed or ticked."""
        if isinstance(typed, list):
            return self.accept(typed)
        if self.kind is Kind.FLAG:
            return bool(typed)
        typed = typed.replace("\r\n", "\n").strip()
        if not typed and self.optional:
            return None
        if self.kind is not Kind.NUMBER:
            return self.accept(typed)
        digits = unicodedata.normalize("NFKC", typed).translate(DASHES)
        if not digits:
            raise self._refusal(f"is blank. It takes a number {self.span}")
        terms = re.split(r"(?<=\d)\s*\+\s*", digits)
        if not all(map(_WHOLE_NUMBER.fullmatch, terms)) or len(digits) > 20:
            raise self._refusal(f"takes a whole number {self.span}, not “{typed[:20]}”")
        return self.accept(sum(int(each.replace(",", "").replace(" ", "")) for each in terms))

    def show(self, value: Any) -> str:
        """The value in words."""
        if value is None or value in ((), ""):
            return "none"
        if self.kind is Kind.ROWS:
            return "; ".join(map(str, value))
        if isinstance(value, tuple):
            return listed(map(self.show, value))
        if self.kind is Kind.FLAG:
            return "yes" if value else "no"
        return figure(value) if self.kind is Kind.NUMBER else self.options.get(value, str(value))

    @property
    def span(self) -> str:
        return f"from {figure(self.low)} to {self.high:,}"

    def narrowed(self, states: Iterable[Any]) -> "Field":
        """The field with only those options that it offers for any of these states."""
        if self.offered is None:
            return self
        offered = {option for state in states for option in self.offered(state)}
        return self._replace(
            options={key: label for key, label in self.options.items() if key in offered}
        )

    @property
    def columns(self) -> tuple["Field", ...]:
        """The fields of one of its rows."""
        return _columns_of(self.type)

    def _accept_row(self, at: int, row: object) -> Any:
        names = [column.id for column in self.columns]
        try:
            if isinstance(row, list | tuple) and len(row) <= len(names):
                row = dict(zip(names, row, strict=False))
            if not isinstance(row, Mapping) or not all(isinstance(name, str) for name in row):
                raise Refused(f"A row holds {listed(names)}.")
            return self.type(**accept_all(self.columns, row))
        except Refused as refusal:
            raise Refused(f"{self.label}, row {at}: {refusal}", self.id) from None

    def _accept_one(self, value: object) -> Any:
        match self.kind:
            case Kind.NUMBER if type(value) is not int or not self.low <= value <= self.high:
                raise self._refusal(f"takes a whole number {self.span}, not {_brief(value)}")
            case Kind.FLAG if type(value) is not bool:
                raise self._refusal(f"is true or false, not {_brief(value)}")
            case Kind.TEXT | Kind.TARGET:
                self._check_text(value)
            case Kind.PICK if not isinstance(value, str) or value not in self.options:
                raise self._refusal(f"takes {listed(self.options, 'or')}, not {_brief(value)}")
            case Kind.PICK:
                return self.type(value)
        return value

    def _check_text(self, value: object) -> None:
        longest = MAX_NAME if self.several else self.high
        if not isinstance(value, str):
            raise self._refusal(f"takes text, not {_brief(value)}")
        if len(value) > longest:
            raise self._refusal(f"takes at most {longest:,} characters, not {len(value):,}")
        if len(value.strip()) < self.low:
            raise self._refusal("is blank")
        if _UNWRITABLE.search(value):
            raise self._refusal("holds a control character")

    def _refusal(self, complaint: str) -> Refused:
        return Refused(f"{self.label} {complaint}.", self.id)


def _brief(value: object) -> str:
    if type(value) is int:
        return figure(value) if value.bit_length() < 64 else "one so long"
    return f"“{value[:20]}”" if isinstance(value, str) else repr(value)[:20]


def number(label: str, low: int = 0, high: int = MAX_AMOUNT, **details: Any) -> Field:
    """A whole number. Annotate `int | None` to allow a blank."""
    return Field(Kind.NUMBER, label, low=low, high=high, **details)


def flag(label: str, **details: Any) -> Field:
    return Field(Kind.FLAG, label, **details)


def text(label: str, *, blank: bool = True, longest: int = MAX_NAME, **details: Any) -> Field:
    return Field(Kind.TEXT, label, low=0 if blank else 1, high=longest, **details)


def pick(label: str, options: Mapping[Any, str] | None = None, **details: Any) -> Field:
    """One id, or a tuple of distinct ids. A `StrEnum` annotation supplies the options itself."""
    return Field(Kind.PICK, label, options=options or {}, **details)


def target(label: str, **details: Any) -> Field:
    """Another card, or a tuple of them, to give to `Referee.send`. Blank is someone elsewhere."""
    return Field(Kind.TARGET, label, high=500, **details)


def part(label: str, most: int = 50, **details: Any) -> Field:
    """A record within a state: one, an optional one, or a tuple. Its `str()` names it."""
    return Field(Kind.PART, label, high=most, **details)


def rows(label: str, row: type, most: int = 50, default: Any = (), **details: Any) -> Field:
    """A table, for a ruling. A row is a `NamedTuple` of declared fields, shown by its `str()`."""
    return Field(Kind.ROWS, label, high=most, several=True, type=row, default=default, **details)


Amount = Annotated[int, number("Amount")]
Ask = Annotated[bool, flag("Ask about special cases", hidden=True)]
"""A rule's parameter `ask`. The page sets it, so that only people are asked these."""


def declared(name: str, annotation: Any, default: Any, *, required: bool) -> Field | None:
    """The field in an `Annotated` type, completed from that type.

    `Annotated[Left, "clock"]` adds a `told` to a field that is declared elsewhere.
    """
    if get_origin(annotation) is not Annotated:
        return None
    kind: Any = get_args(annotation)[0]
    field: Field = get_args(annotation)[1]
    for told in get_args(annotation)[2:]:
        field = field._replace(told=told)
    optional = get_origin(kind) in (Union, UnionType)
    if optional:
        kind = next(each for each in get_args(kind) if each is not NoneType)
    several = get_origin(kind) is tuple
    if several:
        kind = get_args(kind)[0]
    options = field.options
    if not options and issubclass(kind, Enum):
        options = {member.value: titled(member.value) for member in kind}
    return field._replace(
        id=name,
        default=None if required else default,
        required=required,
        optional=optional,
        several=several,
        type=kind,
        options=options,
    )


def redeclared(function: Callable[..., Any], **changes: Values) -> Callable[..., Any]:
    """The function, with new details for some of its fields, such as a `label` or `options`."""

    @wraps(function)
    def same(*values: Any, **named: Any) -> Any:
        return function(*values, **named)

    def changed(parameter: inspect.Parameter) -> inspect.Parameter:
        if parameter.name not in changes:
            return parameter
        kind, field = get_args(parameter.annotation)
        return parameter.replace(
            annotation=Annotated[kind, field._replace(**changes[parameter.name])]
        )

    signature = inspect.signature(function)
    parameters = list(map(changed, signature.parameters.values()))
    vars(same)["__signature__"] = signature.replace(parameters=parameters)
    return same


@lru_cache(maxsize=1024)
def parameters_of(function: Callable[..., object]) -> tuple[Field, ...]:
    """The fields that a function declares among its parameters."""
    found = (
        declared(name, each.annotation, each.default, required=each.default is each.empty)
        for name, each in inspect.signature(function).parameters.items()
    )
    return tuple(field for field in found if field)


@cache
def _columns_of(row: Any) -> tuple[Field, ...]:
    defaults = row._field_defaults
    found = (
        declared(name, annotation, defaults.get(name), required=name not in defaults)
        for name, annotation in row.__annotations__.items()
    )
    return tuple(field for field in found if field)


def accept_all(fields: Iterable[Field], values: Values) -> dict[str, Any]:
    """A value for every field, defaults filled in, or `Refused`."""
    known = {field.id: field for field in fields}
    if unknown := values.keys() - known.keys():
        takes = listed(known) or "no values"
        raise Refused(f"“{min(unknown)[:40]}” is unknown here. This takes {takes}.")
    for field in known.values():
        if field.required and field.id not in values:
            raise Refused(f"{field.label} is missing.", field.id)
    return {
        name: field.accept(values[name]) if name in values else field.default
        for name, field in known.items()
    }
