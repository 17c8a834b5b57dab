"""The rulings that a game's new characters and tables start with, on this device."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from woundcard.engine import Game, Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document
from woundcard.ui.workspace import Workspace


def document_of(game: Game[Any]) -> Document:
    return Document(f"rulings-{game.id}")


def read(workspace: Workspace, game: Game[Any]) -> dict[str, Any]:
    """One that can't be read is at its default. Each table holds its own, so none is harmed."""
    found: dict[str, Any] = {}
    for name, value in workspace.document(document_of(game)).items():
        with suppress(Refused):
            found |= game.accept_each({name: value})
    with suppress(Refused):
        return game.accept_rulings(found)
    return {}


def remember(workspace: Workspace, game: Game[Any], changes: Mapping[str, Any]) -> None:
    switched = shapes.as_read_back(game.accept_rulings(changes))
    workspace.put(document_of(game), {name: switched.get(name) for name in changes})
