"""Dice and injury tables that a GM types in: reading them, checking them and rolling on them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Protocol, TypeVar

from woundcard.engine import formulas
from woundcard.engine.dice import Dice
from woundcard.engine.errors import Refused
from woundcard.engine.fields import flag, number, pick, text
from woundcard.engine.prompts import Choice, Option, Roll
from woundcard.engine.referee import Referee
from woundcard.engine.reference import Entry
from woundcard.engine.rulings import Shorthand
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, counted, duration, listed

MOST_DICE, HIGHEST_THROW = 10, 120
"""Past these, the odds would no longer keep up with a GM's typing."""
MOST_ROWS = 50
MOST_INJURIES = 30
LONGEST_INJURY = 20 * YEAR


def check_size(dice: Dice) -> Dice:
    if dice.kept > MOST_DICE or dice.highest > HIGHEST_THROW:
        raise Refused(
            f"{dice} is too much to work out. Throw at most {MOST_DICE} dice, "
            f"which add up to {HIGHEST_THROW} at most."
        )
    return dice


def dice_in(typed: str) -> Dice:
    """Dice alone, such as `d20`, `2D6` or `d%`."""
    terms = formulas.parse(typed.replace("%", "100")).terms if typed.strip() else ()
    if len(terms) != 1 or not isinstance(dice := terms[0][1], Dice):
        raise Refused("Give only the dice, such as d20 or 2d6.")
    return check_size(dice)


DICE = Shorthand(lambda typed: str(dice_in(typed)), str)
"""For a text ruling that holds dice. It keeps them in one spelling."""


class Span(StrEnum):
    ROUNDS = "rounds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    WEEKS = "weeks"
    REST = "until_a_rest"
    CURED = "until_cured"
    NONE = "no_injury"


SECONDS = {Span.MINUTES: MINUTE, Span.HOURS: HOUR, Span.DAYS: DAY, Span.WEEKS: 7 * DAY}

First = Annotated[int, number("From", 1, HIGHEST_THROW)]
Last = Annotated[int | None, number("To", 1, HIGHEST_THROW)]
Name = Annotated[str, text("Injury", blank=False, longest=40)]
Text = Annotated[str, text("What it does", longest=200)]
Count = Annotated[int | None, number("Lasts", 1, 999)]
Unit = Annotated[Span, pick("How long", {each.value: each.replace("_", " ") for each in Span})]
Left = Annotated[
    int | None, number("Seconds left", 0, LONGEST_INJURY, hint="Blank: time won't end it")
]
UntilRest = Annotated[bool, flag("Ends with a rest")]


class Row(Protocol):
    """A game's own `NamedTuple`, with the columns above and any others."""

    @property
    def first(self) -> int: ...
    @property
    def last(self) -> int | None: ...
    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def length(self) -> int | None: ...
    @property
    def unit(self) -> Span: ...


AnyRow = TypeVar("AnyRow", bound=Row)


def faces_of(row: Row) -> range:
    return range(row.first, (row.last or row.first) + 1)


def how_long(row: Row, rest: str = "a rest") -> str:
    """`3 days`, or `until a rest`."""
    if row.unit in (*SECONDS, Span.ROUNDS):
        return counted(row.length or 1, row.unit.removesuffix("s"))
    return f"until {rest}" if row.unit is Span.REST else row.unit.replace("_", " ")


def seconds_of(row: Row, a_round: int) -> int | None:
    """None for an injury that time alone doesn't end."""
    each = a_round if row.unit is Span.ROUNDS else SECONDS.get(row.unit)
    return each and each * (row.length or 1)


def in_words(row: Row) -> str:
    return f"{_runs(faces_of(row))}, {row.name} ({how_long(row)})"


def check_rows(table: Sequence[Row]) -> None:
    """Check the rows for the mistakes that don't depend on which dice are thrown."""
    taken: dict[int, int] = {}
    for at, row in enumerate(table, 1):
        if not faces_of(row):
            raise Refused(f"Row {at} can't run from {row.first} down to {row.last}.", "last")
        if row.length is None and row.unit in (*SECONDS, Span.ROUNDS):
            raise Refused(f"Row {at} doesn't say how many {row.unit} it lasts.", "length")
        for face in faces_of(row):
            if taken.setdefault(face, at) != at:
                raise Refused(f"Rows {taken[face]} and {at} both cover a roll of {face}.", "first")
    check_names([row.name for row in table])


def check_names(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refused(f"Two rows are named “{name}”.", "name")
        seen.add(name.casefold())


def check_cover(table: Sequence[Row], dice: Dice, field: str) -> None:
    """Every throw has a row, and every row can be thrown."""
    covered, throws = {face for row in table for face in faces_of(row)}, set(dice.sums())
    if gap := sorted(throws - covered):
        raise Refused(f"The table has a gap: no row covers {_runs(gap)} on {dice}.", field)
    if beyond := sorted(covered - throws):
        raise Refused(f"The table has {_runs(beyond)}, which {dice} can't show.", field)


def _runs(faces: Sequence[int]) -> str:
    """`1 and 4 to 6`."""
    firsts = [face for face in faces if face - 1 not in faces]
    lasts = [face for face in faces if face + 1 not in faces]
    pairs = zip(firsts, lasts, strict=True)
    return listed(f"{first} to {last}" if last > first else str(first) for first, last in pairs)


def roll_on(table: Sequence[AnyRow], dice: Dice, referee: Referee, entry: Entry) -> AnyRow:
    """The row that is thrown. With one die, it may be picked instead."""
    if dice.kept > 1:
        thrown = referee.roll(Roll("Injury", dice, entry=entry, id="injury"))
        return next(row for row in table if thrown in faces_of(row))
    rows = {f"from_{row.first}": row for row in sorted(table, key=lambda row: row.first)}
    options = tuple(Option(key, row.name, row.text) for key, row in rows.items())
    faces = tuple(key for key, row in rows.items() for _ in faces_of(row))
    return rows[referee.choose(Choice("Injury", options, faces, entry=entry, id="injury"))]


def row_named(table: Sequence[AnyRow], name: str) -> AnyRow:
    for row in table:
        if row.name.casefold() == name.strip().casefold():
            return row
    raise Refused(f"The table has no injury “{name}”.", "injury")


def takes(row: Row, held: int, referee: Referee, rest: str = "a rest") -> bool:
    """Whether a card that holds so many injuries gains this one. Either way, it says so."""
    if row.unit is Span.NONE:
        referee.say(f"{row.name}: no injury.")
    elif held == MOST_INJURIES:
        referee.say(f"{row.name} is left off: a card holds {MOST_INJURIES} injuries at most.")
    else:
        referee.say(f"New injury: {row.name} ({how_long(row, rest)}).")
    return row.unit is not Span.NONE and held < MOST_INJURIES


def time_left(seconds: int | None, *, until_rest: bool) -> str:
    if seconds is not None:
        return duration(seconds)
    return "until a rest" if until_rest else "until cured"


Named = Annotated[str, text("The injury's name", hidden=True)]


def place_of(injuries: Sequence[object], which: int, named: str) -> int:
    """An act may land late, when the list has changed. With a name it still finds its injury."""
    places = [at for at, each in enumerate(injuries) if named and str(each) == named]
    if which in places or (not named and which < len(injuries)):
        return which
    if not places:
        raise Refused(f"{named or 'That injury'} is not on the card.")
    return places[0]
