"""Files: whole tables with their logs, as JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from woundcard.engine import Refused
from woundcard.storage import reader
from woundcard.storage.formats import MAX_BYTES, Raw, seal, unseal
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table.history import MAX_PAGES, PAGE_LINES, Timeline
from woundcard.table.model import Line, Table


class Filed(NamedTuple):
    table: Table
    log: tuple[Line, ...] = ()


class Contents(NamedTuple):
    tables: tuple[Filed, ...]
    unread: tuple[str, ...] = ()
    """What a rescued save holds that can't be read."""


def filed(timeline: Timeline, table: Table) -> Filed:
    return Filed(table, tuple(timeline.latest())[::-1])


def make_file(tables: Sequence[Filed]) -> str:
    """The tables as a file. Logs are left out if it would otherwise be too large to read back."""
    written = [reader.write(each.table) for each in tables]
    with_logs = [{"table": raw, "log": each.log} for raw, each in zip(written, tables, strict=True)]
    for entries in (with_logs, [{"table": raw} for raw in written]):
        if len((text := seal({"tables": entries})).encode()) <= MAX_BYTES:
            return text
    raise Refused("That is more than the 10 MB that a file may hold. Export a table at a time.")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused("This file is larger than the 10 MB that Woundcard reads.")


def read_file(content: bytes) -> Contents:
    check_size(len(content))
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused("This file isn't UTF-8 text, as Woundcard's .json files are.") from None
    data = unseal(text, "This file").data
    try:
        contents = _rescued(data) if "storage" in data else _exported(data)
        reader.check_distinct(each.table.id for each in contents.tables if each.table.id)
        reader.check_distinct(card.id for each in contents.tables for card in each.table.cards)
    except Refused as refusal:
        raise Refused(f"This file can't be used. {refusal}") from None
    if not any(each.table.cards for each in contents.tables):
        raise Refused(" ".join(("This file holds no card that can be read.", *contents.unread[:3])))
    return contents


def _exported(data: Raw) -> Contents:
    entries = reader.only(data, "tables").get("tables")
    if not isinstance(entries, list):
        raise Refused("It has no list of tables.")
    tables = []
    for entry in entries:
        table = reader.read_table(reader.only(entry, "table", "log").get("table"))
        tables.append(
            Filed(table, reader.read_lines(entry.get("log", []))[-MAX_PAGES * PAGE_LINES :])
        )
    return Contents(tuple(tables))


def _rescued(data: Raw) -> Contents:
    """A copy of the browser's storage, such as the page offers when Python won't start."""
    stored = reader.only(data, "storage")["storage"]
    if not isinstance(stored, dict) or not all(isinstance(text, str) for text in stored.values()):
        raise Refused("Its copy of the save is not a set of texts.")
    saves = Saves(MemoryStorage(stored))
    tables = tuple(filed(each, each.table) for each in saves.timelines().values() if each.table)
    return Contents(tables, tuple(each.reason for each in saves.set_aside()))
