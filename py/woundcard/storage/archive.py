"""Where undo steps and pages of log go when localStorage has no room for them.

In a browser that is IndexedDB, which answers only later. So a part has to be loaded before it can
be read, and whatever wanted it is tried again once it has been.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from woundcard.storage import keys
from woundcard.storage.keyed import Storage, StorageError


class NotLoadedYet(BaseException):
    """A part is on its way from the archive. It is no fault, so `except Exception` lets it by."""


class Archive(Protocol):
    """No method fails: what can't be written is held for this visit, and named by `at_risk`."""

    def works(self) -> bool: ...
    def at_risk(self) -> list[str]: ...
    def load(self, wanted: Sequence[str]) -> bool:
        """Whether all of these can be read now. If not, they start to load."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...


class NoArchive:
    """Holds parts only in memory, where they can still be downloaded."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def works(self) -> bool:
        return False

    def at_risk(self) -> list[str]:
        return list(self.texts)

    def load(self, wanted: Sequence[str]) -> bool:
        return True

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)


class ArchivedStorage:
    """Storage with an archive behind it. Only history is ever in the archive alone."""

    def __init__(self, local: Storage, archive: Archive) -> None:
        self.local = local
        self.archive = archive
        self._waiting = True
        self._diverted: list[str] | None = None

    def get(self, key: str) -> str | None:
        text = self.local.get(key)
        if text is None and keys.is_history(key):
            self.load([key])
            return self.archive.get(key)
        return text

    def set(self, key: str, text: str) -> None:
        if self._diverted is not None and keys.is_history(key):
            self._diverted.append(key)
            self.archive.set(key, text)
        else:
            self.local.set(key, text)

    def remove(self, key: str) -> None:
        self.local.remove(key)
        if keys.is_history(key):
            self.archive.remove(key)

    def names(self) -> list[str]:
        """Those in the archive alone are left out."""
        return self.local.names()

    def load(self, wanted: Sequence[str]) -> None:
        if self._waiting and not self.archive.load(wanted):
            raise NotLoadedYet

    def move_out(self, key: str) -> None:
        if (text := self.local.get(key)) is not None:
            self.local.remove(key)
            self.archive.set(key, text)

    def move_back(self, parts: Sequence[str]) -> None:
        """Move parts from the archive back to storage, the last first, until one doesn't fit."""
        with suppress(StorageError):
            for key in reversed(parts):
                if (text := self.archive.get(key)) is not None:
                    self.local.set(key, text)
                    self.archive.remove(key)

    @contextmanager
    def diverting(self) -> Iterator[list[str]]:
        """New history goes straight to the archive. Yields the list of its keys."""
        self._diverted = []
        try:
            yield self._diverted
        finally:
            self._diverted = None

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """For work that can't be tried again: a part that isn't loaded reads as missing."""
        before, self._waiting = self._waiting, False
        try:
            yield
        finally:
            self._waiting = before
