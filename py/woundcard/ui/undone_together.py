"""A change of rulings may also change what this device keeps. Undo and Redo move both."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document
from woundcard.ui.workspace import Workspace

_RECORD = Document("undone-together", private=True)
_MOST_CHANGES = 30


class _Change(NamedTuple):
    command: str
    document: str
    entry: str
    before: Any
    after: Any


def _recorded(workspace: Workspace) -> list[_Change]:
    with suppress(Refused):
        stored = shapes.read(workspace.document(_RECORD).get("changes", []), tuple[Any, ...], "It")
        return [shapes.read_named(each, _Change, "A change") for each in stored]
    return []


@contextmanager
def with_step(workspace: Workspace, command_id: str, document: Document) -> Iterator[None]:
    """Whatever the block changes in the document belongs to this command's undo step."""
    before = workspace.document(document)
    yield
    after = workspace.document(document)
    changes = _recorded(workspace) + [
        _Change(command_id, document.name, entry, before.get(entry), after.get(entry))
        for entry in {**before, **after}
        if before.get(entry) != after.get(entry)
    ]
    workspace.put(_RECORD, {"changes": [each._asdict() for each in changes[-_MOST_CHANGES:]]})


def follow(workspace: Workspace, command_id: str, *, undoing: bool) -> None:
    """An entry that has been changed again since is left as it is."""
    for command, name, entry, before, after in _recorded(workspace):
        now, wanted = (after, before) if undoing else (before, after)
        if command == command_id and workspace.document(Document(name)).get(entry) == now:
            workspace.put(Document(name), {entry: wanted})
