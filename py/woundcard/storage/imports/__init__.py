"""Other tools' files, read as profiles. Each game brings the formats that are its own."""

import json
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from woundcard import games
from woundcard.engine import Refused
from woundcard.engine.fields import MAX_NAME
from woundcard.engine.other_tools import FileFormat, Node, Record, tidy
from woundcard.engine.words import listed
from woundcard.storage import formats
from woundcard.storage.files import check_size
from woundcard.storage.imports import spreadsheets
from woundcard.storage.imports.readings import ImportedCharacter, ImportedFile, check_count
from woundcard.table import profiles

_JSON = re.compile(r'\{\s*["}]|\[\s*[\[{\]]|[\[{]\s*$')
_GAP = re.compile(r"\s*")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(content: bytes, game: str | None = None) -> ImportedFile:
    """Only a spreadsheet needs `game`. The result holds at least one character."""
    check_size(len(content))
    if content.startswith(_WORKBOOKS):
        raise _unknown("If it is a workbook, save the sheet as CSV, or paste its cells.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _unknown(
            "It isn't UTF-8 text. Save a spreadsheet as “CSV UTF-8”, or paste its cells."
        ) from None
    if not text.strip():
        raise Refused("This file is empty.")
    reading = _read_json(text) if _JSON.match(text.lstrip()) else spreadsheets.read(text, game)
    if reading is None:
        raise _unknown()
    if not reading.found:
        reasons = reading.faults or ("This file holds no characters.", *reading.left_out)
        raise Refused(" ".join(reasons[:3]))
    return reading


def _formats() -> Iterator[tuple[str, FileFormat]]:
    for game, listing in games.GAMES.items():
        if listing.imports:
            yield from ((game, each) for each in import_module(listing.imports).FORMATS)


def _unknown(advice: str = "") -> Refused:
    tools = listed(dict.fromkeys(each.title for _, each in _formats()))
    usual = f"Woundcard reads its own files, exports from {tools}, and CSV with a “Name” column."
    return Refused(f"This is an unknown kind of file. {advice or usual}")


def _read_json(text: str) -> ImportedFile | None:
    values = _latest(list(_values(text)))
    for game, file_format in _formats():
        by_value = [file_format.records(Node(value)) for value in values]
        if records := [record for each in by_value for record in each]:
            check_count(len(records))
            reading = _read_records(game, file_format.title, records)
            strays = sum(not each for each in by_value)
            left_out = [f"Entries of another kind: {strays:,}."] * bool(strays)
            return reading._replace(left_out=(*reading.left_out, *left_out))
    return None


def _values(text: str) -> Iterator[Any]:
    """The file's one value, those of its list, or one for each line."""
    formats.check_safe(text, "This file")
    decoder, at = json.JSONDecoder(), len(text) - len(text.lstrip())
    while at < len(text):
        with formats.parsing(text.rstrip(), "This file"):
            value, at = decoder.raw_decode(text, at)
        yield from map(_unpacked, value if isinstance(value, list) else [value])
        at = gap.end() if (gap := _GAP.match(text, at)) else at


def _unpacked(value: Any) -> Any:
    """A copy of a browser's storage holds each of its records as JSON inside a text."""
    if not isinstance(value, dict):
        return value
    unpacked = dict(value)
    for key, text in value.items():
        if isinstance(text, str) and text.lstrip().startswith('{"'):
            what = f"The entry “{tidy(key[-60:])}”"
            formats.check_safe(text, what)
            with formats.parsing(text, what):
                unpacked[key] = json.loads(text)
    return unpacked


def _latest(values: list[Any]) -> list[Any]:
    """A database of lines is only added to: a later line of an `_id` replaces or deletes it."""
    by_id = {str(Node(value)["_id"].value or at): value for at, value in enumerate(values)}
    return [value for value in by_id.values() if not Node(value)["$$deleted"].flag()]


def _read_records(game: str, title: str, records: list[Record]) -> ImportedFile:
    found, left_out, faults = [], [], []
    for at, record in enumerate(records, 1):
        name = tidy(str(record.name.value or ""))[:MAX_NAME] or f"Entry {at}"
        remarks: list[str] = []
        try:
            if profile := record.read(remarks):
                card = profiles.card_of(games.load(game), profile, "")
                remarks = list(dict.fromkeys(remarks))
                found.append(
                    ImportedCharacter(profile, card.state, tuple(remarks), record.for_library)
                )
            else:
                left_out.append(f"{name}: {' '.join(remarks)}")
        except Refused as refusal:
            faults.append(f"{name}: {refusal}")
    return ImportedFile(game, title, tuple(found), tuple(left_out), tuple(faults))
