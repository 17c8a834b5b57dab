"""A change of rulings may also change what this device keeps. Undo and Redo move both."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document, Entries
from woundcard.ui.workspace import Workspace

_RECORD = Document("undone-together", private=True)
_MOST_CHANGES = 20


class _Change(NamedTuple):
    """The entries that a command changed, and checksums of their whole document."""

    command: str
    document: str
    before: dict[str, Any]
    after: dict[str, Any]
    checksum_before: int
    checksum_after: int


def _checksum(entries: Entries) -> int:
    return zlib.crc32(json.dumps(entries, sort_keys=True).encode())


def _recorded(workspace: Workspace) -> list[_Change]:
    with suppress(Refused):
        stored = shapes.read(workspace.document(_RECORD).get("changes", []), tuple[Any, ...], "It")
        return [shapes.read_named(each, _Change, "A change") for each in stored]
    return []


@contextmanager
def with_step(workspace: Workspace, command_id: str, document: Document) -> Iterator[None]:
    """Whatever the block changes in the document belongs to this command's undo step."""
    was = workspace.document(document)
    yield
    now = workspace.document(document)
    if names := [name for name in {**was, **now} if was.get(name) != now.get(name)]:
        before, after = ({name: each.get(name) for name in names} for each in (was, now))
        change = _Change(command_id, document.name, before, after, _checksum(was), _checksum(now))
        changes = [*_recorded(workspace), change][-_MOST_CHANGES:]
        workspace.put(_RECORD, {"changes": [each._asdict() for each in changes]})


def follow(workspace: Workspace, command_id: str, *, undoing: bool) -> None:
    """A document that has been changed again is left alone, as the two changes may not mix."""
    for change in (each for each in _recorded(workspace) if each.command == command_id):
        document = Document(change.document)
        expected = change.checksum_after if undoing else change.checksum_before
        if _checksum(workspace.document(document)) == expected:
            workspace.put(document, change.before if undoing else change.after)
