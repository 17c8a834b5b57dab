"""The head: the one key that names every table's index, and how to go on without a good one.

The head with the highest number is the present. If it is damaged, missing or in a newer format,
all that storage holds is kept as it is, and the next number starts from what can be read. One in an
older format is simply carried on: each part is migrated as it is read, and replaced as it changes.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from woundcard.engine import Refused
from woundcard.storage import keys, reader, shapes
from woundcard.storage.formats import decode
from woundcard.storage.keyed import Storage
from woundcard.storage.stored_table import read_index


class Head(NamedTuple):
    revision: int
    tables: dict[str, str]
    """The key of each table's index, by the table's id."""
    kept: tuple[str, ...] = ()
    """The keys of an earlier save, which stay until their owner discards them."""
    kept_because: str = ""
    backup: str = ""
    """The date of the last file of everything."""


class LoadedHead(NamedTuple):
    head: Head
    number: int
    """Where the head is, or will be written."""
    watched: dict[str, str | None]
    """What some keys hold for as long as no other tab has saved."""


NOTHING = LoadedHead(Head(0, {}), 1, {})
_DAMAGED = "Its list of tables is damaged."


def find(storage: Storage, names: Collection[str]) -> LoadedHead:
    last = max(map(keys.head_number, names), default=0)
    text = storage.get(keys.head(last)) if last else None
    if not any(map(keys.is_saved, names)):
        return at(NOTHING.head, 1, None)
    backup = ""
    try:
        head, migrated = _read(storage, text, names)
        if not migrated:
            return at(head, last, text)
        if carried_on := _carried_on(storage, head, last):
            return at(carried_on, last, text)
        backup, because = head.backup, "A tab from before an update went back to an older table."
    except Refused as refusal:
        because = str(refusal)
    kept = tuple(sorted(filter(keys.is_saved, names)))
    head = Head(*_newest_indexes(storage, kept), kept, because, backup)
    return LoadedHead(head, last + 1, {keys.head(last): text, keys.head(last + 1): None})


def at(head: Head, number: int, text: str | None) -> LoadedHead:
    """A head as it is found under this number."""
    return LoadedHead(head, number, {keys.head(number): text, keys.head(number + 1): None})


def _carried_on(storage: Storage, head: Head, number: int) -> Head | None:
    """The head to go on with, given one in an older format. None if that would lose a change.

    A tab of an older release can't read today's head. So it lists every key as `kept`, and writes
    the next head. This release can read those keys, so it takes only the tables from that head.
    """
    try:
        ours, migrated = _parsed(storage.get(keys.head(number - 1)) if number > 1 else None)
    except Refused:
        return head
    if migrated:
        return head
    for table_id, key in ours.tables.items():
        if head.tables.get(table_id, key) != key and _is_in_todays_format(storage, key):
            return None
    revision = max(head.revision, ours.revision)
    return ours._replace(revision=revision, tables=head.tables, backup=head.backup or ours.backup)


def _is_in_todays_format(storage: Storage, key: str) -> bool:
    try:
        return not decode(storage.get(key) or "", "It").migrated
    except Refused:
        return False


def _read(storage: Storage, text: str | None, names: Collection[str]) -> tuple[Head, bool]:
    head, migrated = _parsed(text)
    if not _agrees(storage, head, names):
        raise Refused(_DAMAGED)
    return head, migrated


def _parsed(text: str | None) -> tuple[Head, bool]:
    if text is None:
        raise Refused("Its list of tables is missing.")
    opened = decode(text, "It")
    with suppress(Refused):
        head = shapes.read_named(opened.data, Head, "It")
        reader.check_label(head.kept_because)
        reader.check_label(head.backup)
        if all(map(keys.is_saved, head.kept)):
            return head, opened.migrated
    raise Refused(_DAMAGED)


def _agrees(storage: Storage, head: Head, names: Collection[str]) -> bool:
    """Whether a head names every table that storage holds. If not, a sweep could delete one."""
    indexes = _indexes(names)
    if not all(key in indexes and keys.owner(key) == each for each, key in head.tables.items()):
        return False
    unlisted = (key for key in indexes.difference(head.kept) if keys.owner(key) not in head.tables)
    # One that is newer than the head is from a write that never finished.
    return all(_revision(storage, key) > head.revision for key in unlisted)


def _newest_indexes(storage: Storage, names: Collection[str]) -> tuple[int, dict[str, str]]:
    """The highest revision, and each table's index: the newest that can be read, if any can."""
    ranked = sorted((_revision(storage, key), key) for key in _indexes(names))
    return max(ranked, default=(0,))[0], {keys.owner(key): key for _, key in ranked}


def _indexes(names: Collection[str]) -> set[str]:
    return {key for key in names if keys.is_index(key) and keys.owner(key)}


def _revision(storage: Storage, index_key: str) -> int:
    try:
        return read_index(storage, index_key).revision
    except Refused:
        return 0
