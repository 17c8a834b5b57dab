"""A roster's columns, and the headings that people give them."""

import re
import unicodedata
from typing import Any, NamedTuple

from woundcard.engine import Game, Profile, flag, text
from woundcard.engine.fields import Field
from woundcard.engine.records import fields_of
from woundcard.table import profiles

NAMES = (
    "name",
    "character",
    "character name",
    "creature",
    "creature name",
    "monster name",
    "monster",
    "pc",
    "npc",
    "hero",
    "combatant",
)
"""In order of preference."""
_HEALTH = ("hp", "health", "hit points", "hitpoints", "life")
_SPELLINGS = {"armour": "armor", "maximum": "max", "modifier": "mod", "defence": "defense"}
_DETAILS = {field.id: field for field in fields_of(Profile)}

NAME, NOTES = _DETAILS["name"], _DETAILS["notes"]
GROUP = _DETAILS["group"]._replace(label="Turn group")
SIDE = text("Side", id="enemy")
ENEMY = flag("Enemy", id="enemy")


class Column(NamedTuple):
    field: Field
    part: str = ""
    """Where a profile holds it: in `setup`, in `current`, or else as an attribute."""


class PoolColumns(NamedTuple):
    label: str
    current: Column
    maximum: Column


def words(heading: str) -> str:
    """`MaxHP`, `max_hp` and `Maximum HP` all as `max hp`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading[:100]))
    found = re.findall(r"[^\W_]+", spaced.casefold())
    return " ".join(_SPELLINGS.get(word, word) for word in found)


def key(heading: str) -> str:
    """What headings are compared by."""
    return words(heading).replace(" ", "")


def pools(game: Game[Any]) -> list[PoolColumns]:
    return [
        PoolColumns(each.label, Column(each.current, "current"), Column(each.maximum, "setup"))
        for each in profiles.pools(game)
    ]


def match(game: Game[Any], headings: list[str]) -> list[Column | None]:
    """The column that each heading names, if any."""
    keys = [key(heading) for heading in headings]
    known = {key(field.label): Column(field) for field in (NOTES, GROUP, SIDE, ENEMY)}
    for field in game.setup:
        known |= dict.fromkeys(map(key, _headings_of(field)), Column(field, "setup"))
    for at, pool in enumerate(pools(game)):
        names = [key(name) for name in (pool.label, *(() if at else _HEALTH))]
        highest = [form.format(name) for name in names for form in ("max{}", "{}max", "total{}")]
        left = [
            form.format(name) for name in names for form in ("current{}", "{}current", "{}left")
        ]
        # Plain "HP" is the maximum, unless that has a column of its own.
        known |= dict.fromkeys(names, pool.current if set(keys) & set(highest) else pool.maximum)
        known |= dict.fromkeys(highest, pool.maximum) | dict.fromkeys(left, pool.current)
    if name := next((each for each in map(key, NAMES) if each in keys), None):
        known[name] = Column(NAME)
    return [known.get(each) for each in keys]


def _headings_of(field: Field) -> list[str]:
    label = words(field.label)
    # A column of "Constitution" may hold scores, so a modifier's must say that it is one.
    if label.endswith(" mod"):
        return [label, f"{label[:3]} mod"]
    return [label, field.id]
