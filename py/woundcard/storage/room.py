"""Making room for a write when localStorage is full.

History moves to the archive, and nothing is lost. If that isn't enough, or there is no archive,
undo steps go. Logs and deleted tables go last, and only as far as memory, to be downloaded.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from woundcard.storage import keys, writer
from woundcard.storage.archive import ArchivedStorage
from woundcard.storage.formats import encode
from woundcard.storage.heads import Head
from woundcard.storage.keyed import StorageError, StorageFullError
from woundcard.storage.stored_table import Index, StoredTable
from woundcard.table.history import MAX_STEPS

_STEPS_LEFT = (50, 20, 5, 0)
_SHARES = (1 / 8, 1 / 2, 1)
"""The share of the history to archive at each try. Even the first makes room for many taps."""
_MOST_MOVED_BACK = 8
_REVISION = re.compile(r'"revision":(\d{1,18})')


class RoomMaker:
    """One attempt to fit a write. If it never fits, nothing is given up."""

    def __init__(
        self,
        storage: ArchivedStorage,
        head: Head,
        opened: Callable[[str], StoredTable | None],
        write: Callable[[int], None],
    ) -> None:
        """`opened` gives a table that can be read. `write` saves with so many steps at most."""
        self._storage = storage
        self._head = head
        self._kept = set(head.kept)
        self._opened = opened
        self._write = write
        self._steps = MAX_STEPS
        self._moved: list[str] = []
        self._replaced: dict[str, str | None] = {}
        self._indexes: dict[StoredTable, Index] = {}

    def make(self, *, deleting: bool) -> int:
        """Write, and say how many undo steps a table has left."""
        works = self._storage.archive.works()
        ways = (self._move_out, self._drop_steps) if works else (self._drop_steps, self._move_out)
        try:
            # A deletion makes its own room: its undo step fits once its cards are gone.
            if not (self._fits(diverting=deleting) or any(way() for way in ways)):
                raise StorageFullError
        except StorageError:
            for stored, index in self._indexes.items():
                stored.index = index
            writer.put_back(self._storage.local, self._replaced)
            if not works:
                self._storage.move_back(self._moved)
            raise
        for stored, index in self._indexes.items():
            for key in set(index.steps()).difference(stored.index.steps(), self._kept):
                self._storage.archive.remove(key)
        return self._steps

    def _fits(self, *, diverting: bool) -> bool:
        """Try the write. With `diverting`, its new history goes to the archive, and comes back
        afterwards as far as there is room."""
        with suppress(StorageFullError):
            if not diverting:
                self._write(self._steps)
                return True
            with self._storage.diverting() as diverted:
                self._write(self._steps)
            # An archive that doesn't work is only memory, so as much as possible leaves it.
            works = self._storage.archive.works()
            self._storage.move_back(diverted[-_MOST_MOVED_BACK:] if works else diverted)
            return True
        return False

    def make_ahead(self) -> None:
        """Move the oldest history to the archive, before any write needs the room."""
        next(self._moving_out())

    def _move_out(self) -> bool:
        return any(self._fits(diverting=True) for _ in self._moving_out())

    def _moving_out(self) -> Iterator[None]:
        """Archive the oldest history, and yield after each of `_SHARES` so that a write can be
        tried."""
        present = set(filter(keys.is_history, self._storage.names())) - self._kept
        oldest_first = self._oldest_first(present)
        for share in _SHARES:
            while len(self._moved) < share * len(present) and (key := next(oldest_first, "")):
                self._storage.move_out(key)
                self._moved.append(key)
            yield

    def _oldest_first(self, present: Collection[str]) -> Iterator[str]:
        """The keys of history, ending with the steps that would restore deleted tables.

        It opens a table only when its turn comes, as opening all would hold up the tap.
        """
        owners = self._head.tables.keys() & set(map(keys.owner, present))
        left_for_last: list[str] = []
        for stored in filter(None, map(self._opened, sorted(owners, key=self._revision))):
            restoring = stored.index.with_steps(0).steps()
            left_for_last += restoring
            history = (*stored.index.steps(), *stored.index.log)
            yield from (key for key in history if key in present and key not in restoring)
        yield from (key for key in left_for_last if key in present)

    def _revision(self, table_id: str) -> int:
        found = _REVISION.search(self._storage.get(self._head.tables[table_id]) or "")
        return int(found[1]) if found else 0

    def _drop_steps(self) -> bool:
        tables = list(filter(None, map(self._opened, self._head.tables)))
        counts = [len(stored.index.steps()) for stored in tables]
        for steps in _STEPS_LEFT:
            # Dropping only a few would bring the next tap straight back here.
            if steps and sum(max(0, count - steps) for count in counts) <= _SHARES[0] * sum(counts):
                continue
            self._steps = steps
            for stored in tables:
                self._trim(stored)
            if self._fits(diverting=self._storage.archive.works()):
                return True
        return False

    def _trim(self, stored: StoredTable) -> None:
        index, local = stored.index.with_steps(self._steps), self._storage.local
        dropped = set(stored.index.steps()).difference(index.steps(), self._kept)
        if not dropped or stored.key in self._kept:
            return
        self._indexes.setdefault(stored, stored.index)
        stored.index = index
        for key in dropped:
            if (text := local.get(key)) is not None:
                local.remove(key)
                self._replaced[key] = text
        # In place, since a shorter text fits where a second one wouldn't.
        text = local.get(stored.key)
        with suppress(StorageFullError):
            local.set(stored.key, encode(index._asdict()))
            self._replaced.setdefault(stored.key, text)
