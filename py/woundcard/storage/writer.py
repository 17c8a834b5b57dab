"""Changing what storage holds, in an order that leaves a whole save wherever it stops."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from woundcard.storage import keys
from woundcard.storage.heads import LoadedHead
from woundcard.storage.keyed import Storage, StorageError
from woundcard.storage.stored_table import StoredTable


def write_all(storage: Storage, texts: Mapping[str, str]) -> None:
    """Write new parts, documents and then, last, their head. If one fails, take them back."""
    replaced: dict[str, str | None] = {}
    try:
        for key, text in texts.items():
            before = storage.get(key) if keys.document_name(key) else None
            storage.set(key, text)
            replaced[key] = before
    except StorageError:
        put_back(storage, replaced)
        raise


def put_back(storage: Storage, before: Mapping[str, str | None]) -> None:
    """Undo changes, the latest first. None stands for a key that wasn't there."""
    with suppress(StorageError):
        for key, text in reversed(list(before.items())):
            if text is None:
                storage.remove(key)
            else:
                storage.set(key, text)


def remove_all(storage: Storage, doomed: Iterable[str]) -> None:
    """Whatever is left behind is harmless, and a later sweep takes it."""
    with suppress(StorageError):
        # Indexes go first, so that none is ever found without its cards.
        for key in sorted(doomed, key=keys.is_index, reverse=True):
            storage.remove(key)


def sweep(storage: Storage, loaded_head: LoadedHead, stored_tables: Iterable[StoredTable]) -> None:
    """Remove what nothing names, such as an interrupted write leaves.

    A table is swept only once it has been read whole: the stray of any other may be the very
    card that it lacks.
    """
    whole = {stored.id: stored for stored in stored_tables if not stored.unread}
    spared = loaded_head.head.tables.keys() - whole.keys()
    needed = {keys.head(loaded_head.number), *loaded_head.head.kept}
    for stored in whole.values():
        needed.update([stored.key], stored.index.parts())
    with suppress(StorageError):
        strays = filter(keys.is_saved, set(storage.names()) - needed)
        remove_all(storage, [key for key in strays if keys.owner(key) not in spared])
