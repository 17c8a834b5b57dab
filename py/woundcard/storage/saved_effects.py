"""Effects kept by name on this device, for any table of their game."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document, Entries
from woundcard.table import effect_commands
from woundcard.table.model import ITS_OWN, Effect

EFFECTS = Document("effects")
WHOEVER_ACTS = "*"
"""As a saved effect's anchor or source: the card whose turn it is when the effect is applied."""


def key_of(game: Game[Any], name: str) -> str:
    return f"{game.id}/{name.casefold()}"


def entry_for(game: Game[Any], effect: Effect) -> Mapping[str, Any]:
    # A document holds plain JSON, with no enums in it.
    return {key_of(game, effect.name): shapes.as_read_back(shapes.write(effect))}


def read(game: Game[Any], entries: Entries) -> list[Effect]:
    """In order of name. One that the game can't play is left out, and stays in the document."""
    found = []
    for key, raw in sorted(entries.items()):
        if key.startswith(f"{game.id}/"):
            with suppress(Refused):
                effect = effect_commands.checked(game, shapes.read(raw, Effect, "The effect"))
                portable = {effect.anchor, effect.source} <= {"", ITS_OWN, WHOEVER_ACTS}
                if portable and not effect.then and key == key_of(game, effect.name):
                    found.append(evolve(effect, id="", pending=False))
    return found
