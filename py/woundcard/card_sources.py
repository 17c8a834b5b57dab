"""Ready-made cards for the Python API: from a file, or from a game's bestiary."""

from collections.abc import Mapping
from typing import Any

from woundcard import games
from woundcard.card import Card, cards_of, checked_rulings
from woundcard.engine import Profile, Refused
from woundcard.storage import files
from woundcard.table import profiles
from woundcard.table.model import Table, new_id


def read_file(content: bytes, game: str | None = None) -> list[Card]:
    """The cards in any file that the page imports. Only a spreadsheet needs `game`."""
    from woundcard.storage import imports

    if not isinstance(content, bytes | bytearray):
        raise Refused("A file's content comes as bytes.")
    if files.is_ours(content):
        return [card for each in files.read_file(content).tables for card in cards_of(each.table)]
    reading = imports.read(content, game)
    if reading.faults:
        # The page lists these beside what it could read. A list of cards has no room to.
        more = len(reading.faults) - 5
        raise Refused(" ".join(reading.faults[:5]) + f" And {more:,} more." * (more > 0))
    return [_card(reading.game, each.profile, {}) for each in reading.found]


def bestiary(game: str, rulings: Mapping[str, Any] | None = None) -> dict[str, Card]:
    """The game's creatures by name, for the edition that the rulings choose."""
    rules = games.load(game)
    rulings = checked_rulings(rules, rulings)
    return {each.name: _card(game, each, rulings) for each in rules.bestiary(rulings)}


def _card(game: str, profile: Profile, rulings: Mapping[str, Any]) -> Card:
    card = profiles.card_of(games.load(game), profile, new_id())
    return Card(Table(game, rulings=dict(rulings), cards=(card,)))
