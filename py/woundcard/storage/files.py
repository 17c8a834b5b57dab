"""Files: whole tables with their logs, as JSON."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.fields import NO_VALUES
from woundcard.storage import keys, reader, shapes
from woundcard.storage.documents import MAX_DOCUMENTS, Document, Entries, text_of
from woundcard.storage.formats import MAX_BYTES, Raw, decode, encode, fits
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.storage.stored_table import read_card, read_encounter
from woundcard.table import off_stage, ordering
from woundcard.table.history import MAX_LINES, Timeline, newest
from woundcard.table.model import (
    MAX_CARDS,
    MAX_ENCOUNTERS,
    Encounter,
    Line,
    Table,
    TableCard,
    new_id,
)

MAX_TABLES = 1_000
MAX_ENTRIES = 20_000
"""Cards and waiting rolls, in all of a file's tables."""
MAX_KEYS = 50_000


class TableExport(NamedTuple):
    table: Table
    log: tuple[Line, ...] = ()


class Contents(NamedTuple):
    tables: tuple[TableExport, ...]
    unread: tuple[str, ...] = ()
    """What a rescued save holds that can't be read."""
    documents: Mapping[str, Entries] = NO_VALUES


class Backup(NamedTuple):
    files: tuple[str, ...]
    shortened: tuple[str, ...] = ()
    """The titles of tables so large that a file has room for only the end of their log."""


def export_with_log(timeline: Timeline, table: Table) -> TableExport:
    return TableExport(table, tuple(timeline.latest())[::-1])


def make_file(tables: Sequence[TableExport], documents: Mapping[str, Entries] = NO_VALUES) -> str:
    """One file with all of this. Refused if it couldn't be read back."""
    _within_limits(tables)
    entries = [{"table": shapes.write(each.table), "log": each.log} for each in tables]
    text = encode({"tables": entries} | ({"documents": documents} if documents else {}))
    if not fits(text):
        raise Refused("That is more than the 10 MB that a file may hold.")
    return text


def make_backup(
    tables: Sequence[TableExport], documents: Mapping[str, Entries] = NO_VALUES
) -> Backup:
    """As many files as it takes. Each holds whole tables and documents, and imports by itself."""
    with suppress(Refused):
        return Backup((make_file(tables, documents),))
    if len(tables) + len(documents) > 1:
        named, half = list(documents.items()), (len(tables) + len(documents)) // 2
        rest = max(0, half - len(tables))
        first = make_backup(tables[:half], dict(named[:rest]))
        second = make_backup(tables[half:], dict(named[rest:]))
        return Backup(first.files + second.files, first.shortened + second.shortened)
    if not (tables and tables[0].log):
        return Backup((make_file(tables, documents),))
    table, log = tables[0]
    shorter = make_backup([TableExport(table, newest(log, len(log) // 2))])
    return Backup(shorter.files, (table.title,))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused("This file is larger than the 10 MB that Woundcard reads.")


def is_ours(content: bytes) -> bool:
    """Whether a file has Woundcard's envelope, even if it is damaged. UTF-16 pads with zeros."""
    return bool(re.search(rb'"woundcard"\s*:', content.replace(b"\0", b"")))


def read_file(content: bytes) -> Contents:
    check_size(len(content))
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.end == len(content) and content.startswith(b"{"):
            raise Refused("This file was cut short.") from None
        raise Refused("This file isn't UTF-8 text, as Woundcard's .json files are.") from None
    data = decode(text, "This file").data
    with reader.refusing("This file can't be used. "):
        contents = _rescued(data) if "storage" in data else _exported(data)
        reader.check_distinct(filter(None, (each.table.id for each in contents.tables)), "tables")
    if not (
        contents.documents
        or any(each.table.cards or each.table.off_stage for each in contents.tables)
    ):
        raise Refused(" ".join(("This file holds no card that can be read.", *contents.unread[:3])))
    return contents


def _exported(data: Raw) -> Contents:
    raw = shapes.only({"documents": {}, **data}, "tables", "documents", what="It")
    entries = shapes.read(raw["tables"], tuple[dict[str, Any], ...], "Its list of tables")
    tables = tuple(map(_restored, _within_limits(map(_read_entry, entries))))
    documents = shapes.read(raw["documents"], dict[str, dict[str, Any]], "Its list of documents")
    return Contents(tables, documents=_checked(documents))


def _checked(documents: Mapping[str, Entries]) -> Mapping[str, Entries]:
    if len(documents) > MAX_DOCUMENTS:
        raise Refused(f"A file holds at most {MAX_DOCUMENTS} documents.")
    for name, entries in documents.items():
        text_of(Document(name), entries)
    return documents


def _read_entry(raw: Raw) -> TableExport:
    entry = shapes.only({"log": [], **raw}, "table", "log", what="A table's entry")
    return TableExport(reader.read_table(entry["table"]), reader.read_lines(entry["log"]))


def _rescued(data: Raw) -> Contents:
    """A copy of the browser's storage, such as the page offers when Python won't start."""
    raw = shapes.only(data, "storage", what="It")["storage"]
    storage = MemoryStorage(shapes.read(raw, dict[str, str], "Its copy of the save"))
    # An earlier save that is kept may hold a second index for each table.
    if len(storage.texts) > MAX_KEYS or sum(map(keys.is_index, storage.texts)) > 2 * MAX_TABLES:
        raise Refused("It holds more than a browser's storage does.")
    saves = Saves(storage)

    def found() -> Iterator[TableExport]:
        for timeline in map(saves.timeline, saves.head.tables):
            if timeline.table:
                yield export_with_log(timeline, timeline.table)
        yield from map(TableExport, _orphans(storage, saves.timelines()))

    tables = tuple(map(_restored, _within_limits(found())))
    documents = _checked(saves.shared_documents())
    return Contents(tables, tuple(each.reason for each in saves.set_aside()), documents)


def _orphans(storage: MemoryStorage, opened: Container[str]) -> Iterator[Table]:
    """For each table that can't be read, a new one with its readable cards and encounters."""
    cards: dict[tuple[str, str], dict[str, TableCard]] = {}
    encounters: dict[tuple[str, str], dict[str, Encounter]] = {}
    for key in storage.texts:
        if (owner := keys.owner(key)) and owner not in opened and key.startswith(keys.CARD):
            with suppress(Refused):
                game, card = read_card(storage, key)
                cards.setdefault((owner, game), {})[card.id] = card
                continue
            with suppress(Refused):
                game, encounter = read_encounter(storage, key)
                encounters.setdefault((owner, game), {})[encounter.id] = encounter
    for owner, game in dict.fromkeys([*cards, *encounters]):
        on_stage = tuple(cards.get((owner, game), {}).values())[:MAX_CARDS]
        waiting = tuple(encounters.get((owner, game), {}).values())[:MAX_ENCOUNTERS]
        table = Table(game, new_id(), "Rescued cards", cards=on_stage)
        yield evolve(table, off_stage=_fitting(waiting, on_stage))


def _fitting(encounters: Iterable[Encounter], cards: Iterable[TableCard]) -> tuple[Encounter, ...]:
    """The encounters that a table has room for, each without the cards that are there already.

    A write that stops while a card goes on or off stage leaves a copy of it in both places.
    """
    placed, taken = {card.id for card in cards}, list[Encounter]()
    for each in encounters:
        rest = evolve(each, cards=tuple(card for card in each.cards if card.id not in placed))
        with suppress(Refused):
            off_stage.check_room_for([*taken, rest])
            taken.append(rest)
            placed.update(card.id for card in rest.cards)
    return tuple(taken)


def _restored(each: TableExport) -> TableExport:
    tx = ordering.restored(each.table)
    tx.check_room()
    return TableExport(tx.table, (*each.log, *tx.lines)[-MAX_LINES:])


def _within_limits(tables: Iterable[TableExport]) -> tuple[TableExport, ...]:
    """The tables, taken one at a time so that too many are refused before all are read."""
    taken, entries = [], 0
    for each in tables:
        taken.append(each)
        entries += sum(1 + len(card.queue) for card in each.table.cards)
        entries += sum(len(encounter.cards) for encounter in each.table.off_stage)
        if len(taken) > MAX_TABLES or entries > MAX_ENTRIES:
            most = f"{MAX_TABLES:,} tables, and {MAX_ENTRIES:,} cards and waiting rolls"
            raise Refused(f"A file holds at most {most}.")
    return tuple(taken)
