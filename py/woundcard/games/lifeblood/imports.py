"""Actors of Foundry's `bol` system."""

from functools import partial

from woundcard.engine import Profile
from woundcard.engine.other_tools import FileFormat, Node, Record, foundry_data
from woundcard.games.lifeblood.hero import TOUGHEST_RABBLE

# The system's own compendiums are in French.
_HEALERS = {"physician", "healer", "médecin", "guérisseur"}


def _records(actor: Node) -> list[Record]:
    data = foundry_data(actor)
    if not (data["attributes.vigor"] and data["resources"]):
        return []
    return [Record(actor["name"], partial(_read, actor))]


def _read(actor: Node, left_out: list[str]) -> Profile | None:
    data, kind = foundry_data(actor), actor["type"].text()
    if kind not in ("character", "encounter"):
        left_out.append("It is neither a character nor a creature.")
        return None
    maximum, enemy = data["resources.hp.max"].number(), kind == "encounter"
    rank = (data["chartype"] or data["type"]).text()
    rabble = enemy and rank == "base" and maximum <= TOUGHEST_RABBLE
    # Every creature has the template's 5 Hero Points, which only a rival can spend.
    has_points = not enemy or rank == "adversary" or data["villainy"].flag()
    items = actor["items"].each()
    careers = (foundry_data(item) for item in items if item["name"].text().lower() in _HEALERS)
    if any(foundry_data(item)["subtype"].text() == "armor" for item in items):
        left_out.append("Armour: take its protection off each hit yourself.")
    setup = {
        "max_lifeblood": maximum,
        "strength": data["attributes.vigor.value"].number(),
        "mind": data["attributes.mind.value"].number(0),
        "hero_points": data["resources.hero.value"].number(0) if has_points else 0,
        "healer_rank": max((career["rank"].number(0) for career in careers), default=0),
        "rabble": rabble,
    }
    lifeblood = min(maximum, data["resources.hp.value"].number(maximum))
    return Profile(actor["name"].text(), setup, enemy, current={"lifeblood": lifeblood})


FORMATS = (FileFormat("Foundry VTT", _records),)
