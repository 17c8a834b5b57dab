"""The save as the page sees it: timelines that open when asked for, and commit together.

What can't be read is never overwritten or removed until its owner says so.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from woundcard.engine import Refused
from woundcard.storage import heads, keys, reader, writer
from woundcard.storage.archive import Archive, ArchivedStorage, NoArchive
from woundcard.storage.documents import Changes, Document, Documents, Entries
from woundcard.storage.documents import changed as changed_entries
from woundcard.storage.formats import encode
from woundcard.storage.heads import Head
from woundcard.storage.keyed import Storage, StorageError, StorageFullError
from woundcard.storage.room import RoomMaker
from woundcard.storage.stored_table import StoredTable
from woundcard.table import merging
from woundcard.table.apply import apply
from woundcard.table.commands import CreateTable
from woundcard.table.history import LOST_PAGE, MAX_STEPS, Timeline
from woundcard.table.model import Line

MAX_DELETED = 10
EARLIER_SAVE = "earlier-save"

_FULL = "This browser's storage is full."
_BLOCKED = "This browser won't let Woundcard use its storage."
_CLEARED = "This browser's storage was cleared. The next change saves what is open here again."


class SetAside(NamedTuple):
    id: str
    reason: str


class Saves:
    def __init__(self, storage: Storage, archive: Archive | None = None) -> None:
        self.trouble = ""
        """Why the present state isn't saved, if it isn't."""
        self._storage = ArchivedStorage(storage, archive or NoArchive())
        self._downloaded: set[str] = set()
        self._documents = Documents(storage)
        self._unread_documents: list[str] = []
        self._loaded_head = heads.NOTHING
        self._names: set[str] = set()
        """The keys that storage had when the head was found."""
        self._stored_tables: dict[str, StoredTable] = {}
        self._timelines: dict[str, Timeline] = {}
        self._unreadable: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._swept: set[str] = set()
        """The tables whose stray parts have been removed in this visit."""
        self._clock = 0
        """The last number that `tick` gave."""
        self.refresh()

    @property
    def head(self) -> Head:
        return self._loaded_head.head

    @property
    def head_key(self) -> str:
        return keys.head(self._loaded_head.number)

    @property
    def head_text(self) -> str | None:
        return self._loaded_head.watched.get(self.head_key)

    @property
    def would_lose_play(self) -> bool:
        """Whether this page holds something that closing it would lose."""
        return bool(self._unsaved or self._documents.unsaved or self.squeezed_out())

    def squeezed_out(self) -> list[str]:
        """The keys of logs and deleted tables that only this visit holds, until a download."""
        return [
            key
            for key in self._storage.archive.at_risk()
            if key not in self._downloaded
            and (key.startswith(keys.LOG) or self.timeline(keys.owner(key)).table is None)
        ]

    def note_downloaded(self, squeezed_out: Iterable[str]) -> None:
        self._downloaded.update(squeezed_out)

    def load_logs(self) -> None:
        """Before reading every log: one wait for the archive, instead of one for each table."""
        self.timelines()
        self._storage.load([key for each in self._stored_tables.values() for key in each.index.log])

    def tick(self) -> int:
        """A number above that of every undo step so far."""
        self._clock = max(self._clock, self.head.revision) + 1
        return self._clock

    def timeline(self, table_id: str) -> Timeline:
        """An empty timeline where there is no such table, or it can't be read."""
        known = table_id in self._timelines or table_id in self._unreadable
        if not known and table_id in self.head.tables:
            self._open(table_id)
        return self._timelines.get(table_id, Timeline())

    def timelines(self) -> dict[str, Timeline]:
        for table_id in self.head.tables:
            self.timeline(table_id)
        return dict(self._timelines)

    def document(self, document: Document) -> Entries:
        """Empty where there is none, or it can't be read."""
        try:
            return self._documents.get(document)
        except StorageError:
            return changed_entries({}, self._documents.unsaved.get(document, {}))

    def shared_documents(self) -> dict[str, Entries]:
        """Those that belong in a backup, by name."""
        try:
            return self._documents.shared()
        except StorageError:
            unsaved = self._documents.unsaved
            return {each.name: self.document(each) for each in unsaved if not each.private}

    def is_taken(self, table_id: str) -> bool:
        """Whether this id belongs to a table that can't be read, and so must be left alone."""
        self.timeline(table_id)
        return table_id in self.head.tables and table_id not in self._timelines

    def refresh(self) -> bool:
        """Take in what another tab has saved. True if there was anything."""
        try:
            with self._storage.without_waiting():
                return self._reload_head()
        except StorageError:
            self.trouble = _BLOCKED
            return False

    def commit(
        self, changed: Mapping[str, Timeline], backup: str = "", documents: Changes | None = None
    ) -> None:
        """Make these the present. If they can't be saved they still are, and `trouble` says why."""
        unsaved = {table_id: self._timelines[table_id] for table_id in self._unsaved}
        try:
            with self._storage.without_waiting():
                self._take_in(changed)
                self._documents.change(documents or {})
                deleting = any(timeline.table is None for timeline in changed.values())
                self._save(self._old_deletions() if deleting else set(), backup)
        except Exception:
            # A fault of ours, not of storage: a state that can't be written would fail every save.
            for table_id in self._unsaved - unsaved.keys():
                self._close(table_id)
            self._timelines |= {table_id: unsaved[table_id] for table_id in self._unsaved}
            raise

    def make_room(self) -> None:
        """Archive history while the page is idle and storage is nearly full, so that no tap has
        to."""
        if self._storage.archive.works():
            with suppress(StorageError):
                self._room(set()).make_ahead()

    def set_aside(self) -> list[SetAside]:
        """What has been found unreadable in the tables opened so far."""
        found = [SetAside(table_id, reason) for table_id, reason in self._unreadable.items()]
        found += [
            SetAside(each.key, each.in_words())
            for stored in self._stored_tables.values()
            for each in stored.unread
        ]
        found += map(SetAside._make, self._documents.unreadable().items())
        found += [
            SetAside(f"{keys.UNREAD}:{name}", f"An earlier “{name}” can't be read.")
            for name in self._unread_documents
        ]
        if self.head.kept:
            reason = f"An earlier save is kept as it was. {self.head.kept_because}"
            found.append(SetAside(EARLIER_SAVE, reason))
        return found

    def discard(self, aside_id: str) -> None:
        """Give up something that was set aside, for good."""
        self.refresh()
        self.timelines()
        for stored in self._stored_tables.values():
            if any(each.key == aside_id for each in stored.unread):
                stored.unread = [each for each in stored.unread if each.key != aside_id]
                self._unsaved.add(stored.id)
        if keys.document_name(aside_id) and any(each.id == aside_id for each in self.set_aside()):
            with suppress(StorageError):
                self._documents.forget(aside_id)
                self._unread_documents = keys.document_names(self._storage.names(), keys.UNREAD)
        self._swept.clear()
        with self._storage.without_waiting():
            self._save(forgetting={aside_id} & {EARLIER_SAVE, *self._unreadable})

    def rescue_file(self) -> str:
        """All that storage holds, exactly as it is there, as a file that can be imported."""
        names = filter(keys.is_rescued, self._storage.names())
        return encode({"storage": {key: self._storage.get(key) for key in names}})

    def _open(self, table_id: str) -> None:
        stored = StoredTable(table_id)
        try:
            with self._storage.without_waiting():
                timeline = stored.read(self._storage, self.head.tables[table_id], self._names)
        except Refused as refusal:
            names = ", ".join(name for _, name in stored.index.cards[:3])
            title = f"The table with {names}" if names else "A table"
            self._unreadable[table_id] = reader.printable(f"{title} can't be read. {refusal}")
        except StorageError:
            self.trouble = _BLOCKED
        else:
            self._stored_tables[table_id], self._timelines[table_id] = stored, timeline

    def _take_in(self, changed: Mapping[str, Timeline]) -> None:
        for table_id, timeline in changed.items():
            if self.is_taken(table_id):
                self._keep_as_copy(timeline)
            else:
                self._timelines[table_id] = timeline
                self._unsaved.add(table_id)

    def _reload_head(self) -> bool:
        """Whether the head has changed in storage. If so, the tables that it changed are closed."""
        before, number, watched = self._loaded_head
        if watched and all(self._storage.get(key) == text for key, text in watched.items()):
            return False
        names = set(self._storage.names())
        self._loaded_head, self._names = heads.find(self._storage, names), names
        self._clock = max(self._clock, before.revision)
        self._documents.look_again()
        if self._loaded_head.number != number:
            self._swept.clear()
        self._unread_documents = keys.document_names(names, keys.UNREAD)
        for table_id in [*self._timelines, *self._unreadable]:
            if self.head.tables.get(table_id) != before.tables.get(table_id):
                self._close_outdated(table_id)
        if not (self._unsaved or self._documents.unsaved):
            self.trouble = ""
        return True

    def _close_outdated(self, table_id: str) -> None:
        """Close a table that storage now has another version of, or none, without losing either."""
        mine, unsaved = self._timelines.get(table_id, Timeline()), table_id in self._unsaved
        self._close(table_id)
        if mine.table and table_id not in self.head.tables:
            pages = tuple(page for page in mine.pages if page() is not LOST_PAGE)
            self._timelines[table_id], self.trouble = mine._replace(pages=pages), _CLEARED
            self._unsaved.add(table_id)
        elif unsaved and mine.table != self.timeline(table_id).table:
            self._keep_as_copy(mine)

    def _close(self, table_id: str) -> None:
        for known in (self._stored_tables, self._timelines, self._unreadable):
            known.pop(table_id, None)
        self._unsaved.discard(table_id)

    def _keep_as_copy(self, timeline: Timeline) -> None:
        if timeline.table:
            copy = merging.named_copy_of(timeline.table)
            why = Line("Kept as a copy, because the save holds another version of this table.")
            create = CreateTable(copy, (*reversed(list(timeline.latest())), why))
            self._timelines[copy.id] = apply(Timeline(), create, now=self.tick()).timeline
            self._unsaved.add(copy.id)

    def _old_deletions(self) -> set[str]:
        """The deleted tables to forget. The latest few stay, as does any with an unread part."""
        deleted = [
            self._stored_tables[table_id]
            for table_id, timeline in self.timelines().items()
            if timeline.table is None and table_id not in self._unsaved
        ]
        deleted.sort(key=lambda stored: stored.index.revision, reverse=True)
        return {stored.id for stored in deleted[MAX_DELETED - 1 :] if not stored.unread}

    def _save(self, forgetting: set[str], backup: str = "") -> None:
        """Write all that is unsaved. `forgetting` holds the tables, or `EARLIER_SAVE`, to remove
        for good, and `backup` is the date of a backup that has just been made."""
        try:
            # Read the head before writing over it. If another tab has saved, forget nothing.
            if self._reload_head():
                forgetting = set()
            if backup:
                self._loaded_head = self._loaded_head._replace(
                    head=self.head._replace(backup=backup)
                )
            try:
                self._write(forgetting, MAX_STEPS)
            except StorageFullError:
                self._write_in_less_room(forgetting)
        except StorageError as error:
            self.trouble = _FULL if isinstance(error, StorageFullError) else _BLOCKED
            return
        self.trouble = ""
        if forgetting or self._stored_tables.keys() - self._swept:
            writer.sweep(self._storage, self._loaded_head, self._stored_tables.values())
            self._swept = set(self._stored_tables)

    def _write_in_less_room(self, forgetting: set[str]) -> None:
        changed = set(self._unsaved)
        deleting = any(self._timelines[table_id].table is None for table_id in changed)
        self._storage.remove(keys.PAINT)
        writer.sweep(self._storage, self._loaded_head, self._stored_tables.values())
        steps = self._room(forgetting).make(deleting=deleting)
        for table_id, timeline in self._timelines.items():
            # What has just been done can be undone in this visit, however little room there is.
            self._timelines[table_id] = timeline.trimmed(max(steps, table_id in changed))

    def _room(self, forgetting: set[str]) -> RoomMaker:
        return RoomMaker(self._storage, self.head, self._stored, partial(self._write, forgetting))

    def _stored(self, table_id: str) -> StoredTable | None:
        self.timeline(table_id)
        return self._stored_tables.get(table_id)

    def _write(self, forgetting: set[str], steps: int) -> None:
        revision = max(self.head.revision + 1, self._clock)
        tables = {each: key for each, key in self.head.tables.items() if each not in forgetting}
        stored_tables, texts, replaced = dict[str, StoredTable](), dict[str, str](), set[str]()
        for table_id in sorted(self._unsaved):
            old = self._stored_tables.get(table_id) or StoredTable(table_id)
            new, parts = old.plan(self._timelines[table_id].trimmed(steps), revision)
            stored_tables[table_id], tables[table_id] = new, new.key
            texts |= parts
            replaced |= {old.key, *old.index.parts()}.difference(new.index.parts(), [""])
        head = self.head._replace(revision=revision, tables=tables)
        if EARLIER_SAVE in forgetting:
            head = head._replace(kept=(), kept_because="")
        if self.head_text is None:
            # With no head in storage, the parts of an unfinished write would be taken for a save.
            self._write_head(self.head, {})
        documents = self._documents.plan()
        self._write_head(head, texts | documents)
        self._documents.written(documents)
        self._unread_documents += keys.document_names(documents, keys.UNREAD)
        self._stored_tables |= stored_tables
        self._unsaved.clear()
        for table_id in forgetting:
            if forgotten := self._stored_tables.get(table_id):
                replaced |= {forgotten.key, *forgotten.index.parts()}
            self._close(table_id)
        writer.remove_all(self._storage, replaced.difference(head.kept))

    def _write_head(self, head: Head, parts: dict[str, str]) -> None:
        text = encode(head._asdict())
        writer.write_all(self._storage, parts | {self.head_key: text})
        self._loaded_head = heads.at(head, self._loaded_head.number, text)
