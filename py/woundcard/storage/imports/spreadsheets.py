"""A roster as CSV, or as cells pasted from a spreadsheet. Nothing in it is guessed."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice, zip_longest
from typing import Any

from woundcard import games
from woundcard.engine import Game, Profile, Refused
from woundcard.engine.fields import Field, Kind
from woundcard.engine.other_tools import tidy
from woundcard.engine.words import listed
from woundcard.storage.imports import columns
from woundcard.storage.imports.columns import Column, key
from woundcard.storage.imports.readings import (
    ImportedCharacter,
    ImportedFile,
    NeedsGame,
    check_count,
)
from woundcard.table import profiles
from woundcard.table.model import TableCard

MAX_COLUMNS = 200
_HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_NAME_KEYS = frozenset(map(key, columns.NAMES))
_TOTALS = {"total", "totals", "sum", "grandtotal"}
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_SIDES = dict.fromkeys(("enemy", "foe", "monster", "hostile", "npc"), True) | dict.fromkeys(
    ("hero", "pc", "player", "party", "ally", "friend", ""), False
)
# As a stat block has them: `22 (3d8 + 9)`, `15 (natural armor)`, `30 ft.`
_AFTER_A_NUMBER = re.compile(r"(?<=[0-9]) ?(\([^()]*\)|ft\.?|feet)$|(?<=[0-9])[.,]00?$")
_EXPONENT = re.compile(r"-?[0-9](\.[0-9]{1,17})?e\+?0{0,2}[0-9]")
# A spreadsheet that splits on another separator would start a cell at any of these.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?='*[^\S\t\r\n]*[=+\-@＝＋－＠])"


def write(game: Game[Any], cards: Iterable[TableCard]) -> str:
    """A roster that `read` takes back, in which no text can run as a formula."""
    cards, pools = list(cards), columns.pools(game)
    setups = [profiles.setup_of(game, card.state) for card in cards]
    table: dict[str, list[Any]] = {"Name": [card.name for card in cards]}
    for pool in pools:
        table[pool.label] = [getattr(card.state, pool.current.field.id) for card in cards]
        table[f"Max {pool.label}"] = [setup.pop(pool.maximum.field.id) for setup in setups]
    table[columns.SIDE.label] = ["Enemy" if card.enemy else "Hero" for card in cards]
    for field in game.setup:
        values = [setup.get(field.id, field.default) for setup in setups]
        # An enemy has some defaults of its own, so those values are always written out.
        if field.id in game.enemy_setup or any(value != field.default for value in values):
            table[field.label] = values
    table[columns.GROUP.label] = [card.group for card in cards]
    table[columns.NOTES.label] = [card.notes for card in cards]
    # The mark at the start tells a spreadsheet that this is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(0, io.SEEK_END)
    rows = ([_written(value) for value in row] for row in zip(*table.values(), strict=True))
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([list(table), *rows])
    return out.getvalue()


def _written(value: Any) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    text = ", ".join(value) if isinstance(value, tuple) else str(value or "")
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def read(text: str, game_id: str | None) -> ImportedFile | None:
    """None if the text has no row of headings with a name among them."""
    if not (headers := list(_headers(text))):
        return None
    if game_id is None:
        raise NeedsGame("A spreadsheet doesn't say which game it is for. Name the game.")
    game = games.load(game_id)
    separator, start, headings = max(
        headers, key=lambda header: sum(map(bool, columns.match(game, header[2])))
    )
    roster = _Roster(game, headings)
    rows = (each for each in _rows(text, separator) if each[0] > start)
    for count, (number, row) in enumerate(rows, 1):
        check_count(count)
        roster.take(number, row)
    found, left_out, faults = tuple(roster.found), tuple(roster.left_out), tuple(roster.faults)
    return ImportedFile(game.id, "A spreadsheet", found, left_out, faults, is_spreadsheet=True)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Those that hold anything, each with the number that a spreadsheet gives it."""
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if "".join(row).strip().strip(" -:`"):
                yield number, row
    except csv.Error:
        raise Refused(
            f"Row {number + 1} has a cell that is far too long, or an open quote."
        ) from None


def _headers(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each row that could be the headings, with its separator and its number."""
    for separator in _SEPARATORS:
        for number, row in islice(_rows(text[:100_000], separator), _HEADER_WITHIN):
            if len(row) <= MAX_COLUMNS and not _NAME_KEYS.isdisjoint(map(key, row)):
                yield separator, number, row


class _Roster:
    def __init__(self, game: Game[Any], headings: list[str]) -> None:
        self.game, self.headings = game, [tidy(each)[:40] for each in headings]
        self.columns = columns.match(game, headings)
        self.pools = columns.pools(game)
        self.found: list[ImportedCharacter] = []
        self.left_out: list[str] = []
        self.faults: list[str] = []
        self._check_headings()

    def _check_headings(self) -> None:
        first: dict[tuple[str, str], str] = {}
        for heading, column in zip(self.headings, self.columns, strict=True):
            if column and (place := (column.part, column.field.id)) in first:
                both = f"“{first[place]}” and “{heading}”"
                raise Refused(f"The columns {both} both give {column.field.label}. Keep one.")
            if column:
                first[place] = heading
        for pool in self.pools[:1]:
            if pool.maximum not in self.columns:
                if not pool.maximum.field.optional or len(first) == 1:
                    raise Refused(
                        f"This roster has no column “{pool.label}” or “Max {pool.label}”."
                    )
                self.left_out.append(f"There is no column of {pool.label}, so the rules set them.")
        pairs = zip(self.headings, self.columns, strict=True)
        if unused := [f"“{heading}”" for heading, column in pairs if heading and not column]:
            self.left_out.append(f"Columns that a card has no place for: {listed(unused[:30])}.")

    def take(self, number: int, row: list[str]) -> None:
        if [tidy(cell)[:40] for cell in row] == self.headings:
            return
        if key(row[0]) in _TOTALS:
            self.left_out.append(f"Row {number}, which is a total.")
        elif "".join(row[len(self.headings) :]).strip():
            self.faults.append(f"Row {number} has more cells than there are headings.")
        else:
            try:
                profile = self._profile(row)
                self.found.append(
                    ImportedCharacter(profile, profiles.card_of(self.game, profile, "").state)
                )
            except Refused as refusal:
                self.faults.append(f"Row {number}{self._column_of(refusal.field)}: {refusal}")

    def _column_of(self, field_id: str) -> str:
        for heading, column in zip(self.headings, self.columns, strict=True):
            if column and column.field.id == field_id:
                return f", column “{heading}”"
        return ""

    def _profile(self, row: list[str]) -> Profile:
        pairs = zip_longest(self.columns, row[: len(self.columns)], fillvalue="")
        cells = {column: cell.strip() for column, cell in pairs if isinstance(column, Column)}
        for pool in self.pools:
            left, slash, maximum = cells.get(pool.maximum, "").partition("/")
            if slash and left.strip().lstrip("-−").isdecimal() and pool.current not in cells:
                cells |= {pool.current: left.strip(), pool.maximum: maximum.strip()}
        parts: dict[str, dict[str, Any]] = {"": {}, "setup": {}, "current": {}}
        for column, cell in cells.items():
            field = column.field
            if self.pools and column == self.pools[0].maximum:
                # Where the column is there, a blank in it is an oversight.
                field = field._replace(optional=False)
            elif not cell and field.kind in (Kind.NUMBER, Kind.PICK) and not field.several:
                continue
            parts[column.part][field.id] = _value(field, cell)
        usual = self.game.enemy_setup if parts[""].get("enemy") else {}
        return Profile(**parts[""], setup={**usual, **parts["setup"]}, current=parts["current"])


def _value(field: Field, cell: str) -> Any:
    plain = tidy(unicodedata.normalize("NFKC", cell)).casefold()
    if field is columns.SIDE or field.kind is Kind.FLAG:
        known, usual = (_SIDES, "hero or enemy") if field is columns.SIDE else (_FLAGS, "yes or no")
        if plain not in known:
            raise Refused(f"{field.label} takes {usual}, not “{tidy(cell)[:20]}”.", field.id)
        return known[plain]
    if field.kind is Kind.NUMBER:
        if _EXPONENT.fullmatch(plain) and Decimal(plain) % 1 == 0:
            return field.accept(int(Decimal(plain)))
        return field.parse(_AFTER_A_NUMBER.sub("", plain))
    if field.kind is Kind.PICK:
        ids = {
            key(name): option for option, label in field.options.items() for name in (option, label)
        }
        named = [each.strip() for each in re.split("[,;]", plain)] if field.several else [plain]
        picked = [ids.get(key(each), each) for each in named if each]
        return field.accept(list(dict.fromkeys(picked)) if field.several else picked[0])
    text = re.sub(_CELL_START + "'" + _FORMULA, r"\1", cell)
    return field.parse(text if field is columns.NOTES else tidy(text))
