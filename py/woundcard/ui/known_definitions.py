"""The definitions that this device knows, for a game that its rulings define."""

from contextlib import suppress
from itertools import count
from typing import Any

from woundcard.engine import Game, Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document
from woundcard.ui.workspace import Workspace

Definition = dict[str, Any]

OWN, PRESET = "own:", "preset:"
"""A definition's key is one of these, and then its name or the preset's id."""
_MOST_DELETED = 10


def document_of(game_id: str) -> Document:
    return Document(f"definitions-{game_id}")


def _bin_of(game: Game[Any]) -> Document:
    return Document(f"deleted-{game.id}", private=True)


def names(workspace: Workspace, game_id: str) -> list[str]:
    """The names of the kept definitions, unchecked: checking them would load the game."""
    saved = workspace.document(document_of(game_id)).items()
    return sorted((name for name, each in saved if isinstance(each, dict)), key=str.casefold)


def kept(workspace: Workspace, game: Game[Any]) -> dict[str, Definition]:
    """By name. One that can't be read is passed over, and stays as it is."""
    found = _read(workspace, game, document_of(game.id))
    return {name: rulings for name, rulings in found.items() if game.variant(rulings) == name}


def deleted(workspace: Workspace, game: Game[Any]) -> dict[str, Definition]:
    return _read(workspace, game, _bin_of(game))


def _read(workspace: Workspace, game: Game[Any], document: Document) -> dict[str, Definition]:
    found = {}
    for name, raw in workspace.document(document).items():
        with suppress(Refused):
            if isinstance(raw, dict):
                found[name] = game.accept_rulings(raw)
    return found


def keep(workspace: Workspace, game: Game[Any], rulings: Definition) -> None:
    workspace.put(document_of(game.id), {game.variant(rulings): shapes.as_read_back(rulings)})


def forget(workspace: Workspace, game: Game[Any], name: str) -> None:
    workspace.put(document_of(game.id), {name: None})


def delete(workspace: Workspace, game: Game[Any], rulings: Definition) -> str:
    """The last few are set aside, to be brought back. Returns this one's name among them."""
    name = game.variant(rulings)
    forget(workspace, game, name)
    older = list(workspace.document(_bin_of(game)))
    # Two games of one name may be deleted in turn.
    key = next(each for n in count(1) if (each := name + f" ({n})" * (n > 1)) not in older)
    dropped = dict.fromkeys(older[: -(_MOST_DELETED - 1)])
    workspace.put(_bin_of(game), dropped | {key: shapes.as_read_back(rulings)})
    return key


def take_from_deleted(workspace: Workspace, game: Game[Any], name: str) -> Definition:
    if (rulings := deleted(workspace, game).get(name)) is None:
        raise Refused("That game is no longer among the deleted.")
    workspace.put(_bin_of(game), {name: None})
    return rulings


def by_key(workspace: Workspace, game: Game[Any]) -> dict[str, Definition]:
    """Those that are kept, those that came with a card, and then the presets."""
    presets = {PRESET + each.id: game.accept_rulings(each.rulings) for each in game.presets}
    in_play = {
        game.variant(table.rulings): table.rulings
        for table in workspace.tables().values()
        if table.game == game.id and table.rulings not in presets.values()
    }
    own = in_play | kept(workspace, game)
    return {OWN + name: own[name] for name in sorted(own, key=str.casefold)} | presets


def find(workspace: Workspace, game: Game[Any], key: str) -> Definition:
    if (found := by_key(workspace, game).get(key)) is None:
        raise Refused("That game is no longer here.")
    return found
