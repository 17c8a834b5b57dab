"""Text under keys: what a save needs of the browser's localStorage."""

from collections.abc import Mapping
from typing import Protocol


class StorageError(Exception):
    """Storage can't be used."""


class StorageFullError(StorageError):
    """There is no room for a write."""


class Storage(Protocol):
    """Any method may raise `StorageError`."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


class MemoryStorage:
    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self.texts = dict(texts or {})

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def names(self) -> list[str]:
        return list(self.texts)
