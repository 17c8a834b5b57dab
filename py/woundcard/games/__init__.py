"""The games. Each is one package with a `GAME`, imported when a card first needs it."""

from importlib import import_module
from typing import Any, NamedTuple

from woundcard.engine import Game, Refused
from woundcard.engine.words import listed


class Listing(NamedTuple):
    """What the first screen says of a game before loading it."""

    title: str
    blurb: str
    package: str


GAMES = {
    "lifeblood": Listing(
        "Barbarians of Lemuria",
        "Lifeblood down to −6, fists against blades, Hero Points and rabble.",
        "woundcard.games.lifeblood",
    ),
}


def load(game_id: str) -> Game[Any]:
    if not isinstance(game_id, str) or game_id not in GAMES:
        raise Refused(f"There is no game “{str(game_id)[:40]}” here, only {listed(GAMES)}.")
    game: Game[Any] = import_module(GAMES[game_id].package).GAME
    return game
