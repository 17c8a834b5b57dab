"""The save: every table, under one head key that is written last.

A write that stops anywhere leaves the old head, and so the last whole state. What can't be read
is never overwritten or removed until its owner says so.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from woundcard.engine import Refused
from woundcard.storage import reader
from woundcard.storage.formats import seal, unseal
from woundcard.storage.keyed import Storage, StorageError, StorageFullError
from woundcard.storage.shelf import INDEX, PARTS, Shelf
from woundcard.table.history import MAX_STEPS, Timeline

HEAD = "head"
PAINT = "paint"
"""The page's copy of the last screen: the first thing to go when space runs out."""
MAX_DELETED = 10
_SHEDDING = (50, 20, 5, 0)

_FULL = "This browser's storage is full."
_BLOCKED = "This browser won't let Woundcard use its storage."


@frozen
class Head:
    revision: int = 0
    tables: dict[str, str] = Factory(dict)
    """The key of each table's index, by the table's id."""
    kept: tuple[str, ...] = ()
    """Keys of an unreadable save, or of the copy from before a migration."""
    backup: str = ""
    """The date of the last file of everything."""


class SetAside(NamedTuple):
    id: str
    reason: str


class Saves:
    def __init__(self, storage: Storage) -> None:
        self.trouble = ""
        """Why the present state isn't saved, if it isn't."""
        self.head = Head()
        self.head_key = HEAD
        self.head_text: str | None = None
        self._storage = storage
        self._shelves: dict[str, Shelf] = {}
        self._timelines: dict[str, Timeline] = {}
        self._unsaved: set[str] = set()
        self._unreadable: dict[str, str] = {}
        self._keep = MAX_STEPS
        self._clock = 0
        self._swept = False
        self._read_head()

    def refresh(self) -> bool:
        """Take in what another tab has saved. True if there was anything."""
        with suppress(StorageError):
            if self._storage.get(self.head_key) != self.head_text:
                self._read_head()
                return True
        return False

    def tick(self) -> int:
        """A number above that of every undo step so far."""
        self._clock = max(self._clock, self.head.revision) + 1
        return self._clock

    def timeline(self, table_id: str) -> Timeline:
        """An empty timeline where there is no such table, or it can't be read."""
        known = table_id in self._timelines or table_id in self._unreadable
        if not known and table_id in self.head.tables:
            try:
                self._timelines[table_id] = self._shelf(table_id).read()
            except Refused as refusal:
                self._unreadable[table_id] = f"{self._title(table_id)} can't be read. {refusal}"
            except StorageError:
                self.trouble = _BLOCKED
        return self._timelines.get(table_id, Timeline())

    def timelines(self) -> dict[str, Timeline]:
        for table_id in self.head.tables:
            self.timeline(table_id)
        return dict(self._timelines)

    def is_taken(self, table_id: str) -> bool:
        """Whether this id belongs to a table that can't be read, and so must be left alone."""
        self.timeline(table_id)
        return table_id in self._unreadable

    def commit(self, changed: Mapping[str, Timeline], backup: str = "") -> None:
        """Make these the present. If they can't be saved they still are, and `trouble` says why."""
        self._timelines |= changed
        self._unsaved |= changed.keys()
        self.head = evolve(self.head, backup=backup or self.head.backup)
        try:
            if any(timeline.table is None for timeline in changed.values()):
                self._forget_old_deletions()
            self._write_or_make_room()
        except StorageError as error:
            self.trouble = _FULL if isinstance(error, StorageFullError) else _BLOCKED
        else:
            self.trouble = ""

    def set_aside(self) -> list[SetAside]:
        """What has been found unreadable in the tables opened so far."""
        found = [SetAside(table_id, reason) for table_id, reason in self._unreadable.items()]
        for shelf in self._shelves.values():
            found += [
                SetAside(card.key, f"The card of {card.name} can't be read. {card.reason}")
                for card in shelf.unread
            ]
        if self.head.kept:
            reason = "An earlier save is kept as it was: it is damaged, or in another format."
            found.append(SetAside(HEAD, reason))
        return found

    def discard(self, aside_id: str) -> None:
        """Give up something that was set aside, for good."""
        doomed: Iterable[str] = ()
        if aside_id == HEAD:
            doomed = [key for key in self.head.kept if not key.startswith(PARTS)]
            self.head = evolve(self.head, kept=())
        if self._unreadable.pop(aside_id, None):
            self._drop(aside_id)
        for table_id, shelf in self._shelves.items():
            if aside_id == HEAD:
                shelf.migrated.clear()
            if any(card.key == aside_id for card in shelf.unread):
                shelf.unread = [card for card in shelf.unread if card.key != aside_id]
                self._unsaved.add(table_id)
        self._swept = False
        self.commit({})
        if not self.trouble:
            self._remove(doomed)

    def rescue_file(self) -> str:
        """All that storage holds, exactly as it is there, as a file that can be imported."""
        keys = [key for key in self._storage.names() if key.startswith((HEAD, *PARTS))]
        return seal({"storage": {key: self._storage.get(key) for key in keys}})

    def _read_head(self) -> None:
        before = self.head.tables
        try:
            self._find_head()
        except StorageError:
            self.trouble = _BLOCKED
        for table_id, key in before.items():
            if self.head.tables.get(table_id) != key:
                self._shelves.pop(table_id, None)
                self._unreadable.pop(table_id, None)
                if table_id not in self._unsaved:
                    self._timelines.pop(table_id, None)

    def _find_head(self) -> None:
        names = self._storage.names()
        heads = sorted(key for key in names if key.startswith(HEAD))
        for key in heads:
            text = self._storage.get(key)
            with suppress(Refused):
                opened = unseal(text or "", "The save")
                head = reader.structure(opened.data, Head)
                reader.check_label(head.backup)
                if not opened.migrated:
                    self.head, self.head_key, self.head_text = head, key, text
                    return
                self._start_beside(names, head)
                return
        if heads:
            self._start_beside(names, self._salvaged(names))
        else:
            # Storage is new, or was cleared under us: what is open here is all there is.
            self.head, self.head_text = Head(self.head.revision), None
            self._unsaved |= self._timelines.keys()

    def _start_beside(self, names: list[str], head: Head) -> None:
        """Leave an old or unreadable head and its parts as they are, and go on under a new key."""
        self.head_key = next(key for n in count(2) if (key := f"{HEAD}{n}") not in names)
        self.head_text = None
        self.head = evolve(head, kept=tuple(key for key in names if key.startswith((HEAD, *PARTS))))

    def _salvaged(self, names: list[str]) -> Head:
        """A head made from the newest readable index of each table."""
        found = []
        for key in names:
            if key.startswith(INDEX):
                with suppress(Refused):
                    table_id = unseal(self._storage.get(key) or "", "It").data.get("id")
                    shelf = Shelf(self._storage, str(table_id), key)
                    found.append((shelf.index.revision, shelf.id, key))
        tables = {table_id: key for _, table_id, key in sorted(found)}
        return Head(max(found, default=(0,))[0], tables)

    def _shelf(self, table_id: str) -> Shelf:
        if table_id not in self._shelves:
            key = self.head.tables.get(table_id, "")
            self._shelves[table_id] = Shelf(self._storage, table_id, key)
        return self._shelves[table_id]

    def _title(self, table_id: str) -> str:
        shelf = self._shelves.get(table_id)
        names = [name for _, name in shelf.index.cards] if shelf else []
        return f"The table with {', '.join(names[:3])}" if names else "A table"

    def _readable_shelves(self) -> list[Shelf]:
        shelves = []
        for table_id in self.head.tables:
            with suppress(Refused):
                shelves.append(self._shelf(table_id))
        return [shelf for shelf in shelves if shelf.id not in self._unreadable]

    def _drop(self, table_id: str) -> None:
        self._shelves.pop(table_id, None)
        self._timelines.pop(table_id, None)
        self._unsaved.discard(table_id)
        tables = {each: key for each, key in self.head.tables.items() if each != table_id}
        self.head = evolve(self.head, tables=tables)

    def _write_or_make_room(self) -> None:
        for keep in (self._keep, *(each for each in _SHEDDING if each < self._keep)):
            with suppress(StorageFullError):
                return self._write()
            self._shed(keep)
        return self._write()

    def _write(self) -> None:
        revision = max(self.head.revision + 1, self._clock)
        shelves: dict[str, Shelf] = {}
        texts: dict[str, str] = {}
        for table_id in sorted(self._unsaved):
            shelf = self._shelf_to_replace(table_id)
            shelves[table_id], parts = shelf.plan(self._timelines[table_id], revision, self._keep)
            texts |= parts
        migrated = {key for shelf in shelves.values() for key in shelf.migrated}
        head = evolve(
            self.head,
            revision=revision,
            tables=self.head.tables | {each: shelf.key for each, shelf in shelves.items()},
            kept=tuple(sorted({*self.head.kept, *migrated})),
        )
        head_text = seal(reader.write(head))
        try:
            for key, text in texts.items():
                self._storage.set(key, text)
            self._storage.set(self.head_key, head_text)
        except StorageError:
            self._remove(texts)
            raise
        outworn: set[str] = set()
        for table_id, shelf in shelves.items():
            old = self._shelves[table_id]
            outworn |= {old.key, *old.index.parts()} - shelf.index.parts()
        self.head, self.head_text = head, head_text
        self._shelves |= shelves
        self._unsaved.clear()
        self._remove(outworn.difference(head.kept, [""]))
        if not self._swept:
            with suppress(StorageError):
                self._sweep()

    def _shelf_to_replace(self, table_id: str) -> Shelf:
        try:
            return self._shelf(table_id)
        except Refused:
            # Another tab left an index that can't be read. It stays, beside the one from here.
            self.head = evolve(self.head, kept=(*self.head.kept, self.head.tables[table_id]))
            return self._shelves.setdefault(table_id, Shelf(self._storage, table_id))

    def _forget_old_deletions(self) -> None:
        """Keep a way back for the latest few deleted tables, and for any with an unread card."""
        gone = [each for each in self._readable_shelves() if each.index.table is None]
        for shelf in sorted(gone, key=lambda each: each.index.revision)[:-MAX_DELETED]:
            if not shelf.index.cards and shelf.id not in self._unsaved:
                self._drop(shelf.id)
                self._swept = False

    def _sweep(self) -> None:
        """Remove the parts that nothing names, such as an interrupted write leaves."""
        shelves = []
        for table_id in self.head.tables:
            try:
                shelves.append(self._shelf(table_id))
            except Refused:
                return  # Any stray part might be this table's.
        needed = set(self.head.kept).union(*({each.key, *each.index.parts()} for each in shelves))
        self._remove(k for k in self._storage.names() if k.startswith(PARTS) and k not in needed)
        self._swept = True

    def _shed(self, keep: int) -> None:
        """Make room by dropping old history from storage. What this visit has open stays usable."""
        self._keep = keep
        self._remove([PAINT])
        for shelf in self._readable_shelves():
            doomed = set(shelf.index.history(keep)).difference(self.head.kept)
            if doomed and (timeline := self._timelines.get(shelf.id)):
                self._timelines[shelf.id] = _in_memory(timeline)
            shelf.forget(doomed)
            self._remove(doomed)

    def _remove(self, keys: Iterable[str]) -> None:
        with suppress(StorageError):
            for key in keys:
                self._storage.remove(key)


def _in_memory(timeline: Timeline) -> Timeline:
    """The timeline with all its history read, or without its steps if one can't be."""
    for page in timeline.pages:
        page()
    try:
        for step in (*timeline.undo, *timeline.redo):
            step.patch()
    except Refused:
        return timeline._replace(undo=(), redo=())
    return timeline
