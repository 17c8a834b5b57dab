"""The games. Each is one package with a `GAME`, imported when a card first needs it."""

import sys
from importlib import import_module
from typing import Any, NamedTuple

from woundcard.engine import Game, Refused
from woundcard.engine.words import listed


class Listing(NamedTuple):
    """What the first screen says of a game before loading it."""

    title: str
    blurb: str
    package: str
    imports: str = ""
    """The module whose `FORMATS` read other tools' files for this game, if it has one."""
    story: str = ""
    """The module whose `STORY` the sample opens at. Without one, the sample opens unhurt."""
    made_by_gm: bool = False
    """Its rulings define it, so the first screen offers the form that makes one."""


GAMES = {
    "lifeblood": Listing(
        "Barbarians of Lemuria",
        "Lifeblood down to −6, fists against blades, Hero Points and rabble.",
        "woundcard.games.lifeblood",
        "woundcard.games.lifeblood.imports",
        story="woundcard.games.lifeblood.story",
    ),
    "ilisara": Listing(
        "Ilisara",
        "Comatose and Fading, lingering injuries, bed rest and Death Throes.",
        "woundcard.games.ilisara",
        story="woundcard.games.ilisara.story",
    ),
    "immortal-legacy": Listing(
        "Immortal Legacy",
        "The Knockout Track, Death Marks, hazards on their own clocks and 22 conditions.",
        "woundcard.games.immortal_legacy",
        story="woundcard.games.immortal_legacy.story",
    ),
    "echelon": Listing(
        "Echelon",
        "Hit Points and Resolve, Critical Condition, Wounds and the Scene deadline.",
        "woundcard.games.echelon",
        story="woundcard.games.echelon.story",
    ),
    "fifth-edition": Listing(
        "Fifth edition (5E)",
        "Death saves, temporary HP, concentration, exhaustion and rests, for 2014 and 2024.",
        "woundcard.games.fifth_edition",
        "woundcard.games.fifth_edition.imports",
        story="woundcard.games.fifth_edition.story",
    ),
    "own-game": Listing(
        "Your own game",
        "Describe its dying in a form, and see the odds as you type.",
        "woundcard.games.own_game",
        story="woundcard.games.own_game.story",
        made_by_gm=True,
    ),
}


def load(game_id: str) -> Game[Any]:
    if not isinstance(game_id, str) or game_id not in GAMES:
        raise Refused(f"There is no game “{str(game_id)[:40]}” here, only {listed(GAMES)}.")
    package = GAMES[game_id].package
    # A tap asks for the game hundreds of times, and `import_module` is slow even when it has it.
    game: Game[Any] = (sys.modules.get(package) or import_module(package)).GAME
    return game
