"""Improved Initiative's export of its library: a copy of its storage, with a key for each entry."""

import re
from functools import partial

from woundcard.engine import Profile
from woundcard.engine.other_tools import Node, Record
from woundcard.games.fifth_edition.creature import ABILITIES
from woundcard.games.fifth_edition.imports import stat_blocks
from woundcard.games.fifth_edition.imports.stat_blocks import Defences, Setup

_KEY = re.compile(r"(?:ImprovedInitiative\.)?(PersistentCharacters|PlayerCharacters|Creatures)\..+")
_DEFENCES = {
    "DamageResistances": "resistances",
    "DamageVulnerabilities": "vulnerabilities",
    "DamageImmunities": "immunities",
    "ConditionImmunities": "condition_immunities",
}
_SPEED = re.compile(r"(burrow|climb|fly|swim)? ?([0-9]{1,3})")


def records(export: Node) -> list[Record]:
    if not isinstance(export.value, dict):
        return []
    if export["HP.Value"] and export["Abilities"]:
        return [Record(export["Name"], partial(_read, export, "Creatures"))]
    shelves = ((_KEY.fullmatch(key), Node(entry)) for key, entry in export.value.items())
    found = (
        Record(entry["Name"], partial(_read, entry, key[1]), for_library=key[1] == "Creatures")
        for key, entry in shelves
        if key
    )
    # The keys are random ids, so the file's own order means nothing.
    return sorted(found, key=lambda each: (each.for_library, str(each.name.value).casefold()))


def _read(entry: Node, section: str, left_out: list[str]) -> Profile:
    block = entry["StatBlock"] if section == "PersistentCharacters" else entry
    player = block["Player"].text() == "player" or section == "PlayerCharacters"
    enemy = section == "Creatures" and not player
    modifiers = {
        ability[:3]: stat_blocks.modifier(block[f"Abilities.{ability[:3].title()}"].number(10))
        for ability in ABILITIES
    }
    defences = Defences(left_out)
    for key, name in _DEFENCES.items():
        # A line such as "piercing, and slashing from…" may have been split at its commas.
        defences.add(name, ", ".join(each.text() for each in block[key].each()))
    written = ((each["Name"].text(), each["Content"].text()) for each in block["Traits"].each())
    skills = {each["Name"].text().lower(): each["Modifier"] for each in block["Skills"].each()}
    maximum = block["HP.Value"].number()
    setup = {
        "max_hp": maximum,
        "ac": block["AC.Value"].number(0) or None,
        "constitution": modifiers["con"],
        "monster": enemy,
        # Its modifier is what is added to Dexterity.
        "initiative_bonus": modifiers["dex"] + block["InitiativeModifier"].number(0),
        "medicine": skills["medicine"].number(0) if "medicine" in skills else modifiers["wis"],
        **stat_blocks.dice_of_formula(block["HP.Notes"].text()),
        **_saves(block, modifiers, left_out),
        **_speeds(block),
        **defences.setup(),
        **stat_blocks.traits(written, left_out),
    }
    if enemy:
        kind = re.split("[,(]", block["Type"].text())[0].strip()
        setup |= {"kind": kind[:80], "challenge": block["Challenge"].text()}
    elif "hit_dice" not in setup and re.fullmatch("[1-9]|1[0-9]|20", block["Challenge"].text()):
        # For a character, the same box holds the level.
        setup["hit_dice"] = block["Challenge"].number()
        left_out.append("The size of the Hit Die: the file doesn't say.")
    current = {"hp": max(0, min(maximum, entry["CurrentHP"].number(maximum)))}
    return Profile((entry["Name"] or block["Name"]).text(), setup, enemy, current=current)


def _saves(block: Node, modifiers: dict[str, int], left_out: list[str]) -> Setup:
    bonuses = dict(modifiers)
    for save in block["Saves"].each():
        name = save["Name"].text()
        if name[:3].lower() in bonuses:
            bonuses[name[:3].lower()] = save["Modifier"].number(0)
        elif name:
            left_out.append(f"The save “{name[:20]}”.")
    return stat_blocks.saves(bonuses, modifiers["con"])


def _speeds(block: Node) -> Setup:
    feet: dict[str, int] = {}
    for way, far in _SPEED.findall(
        ", ".join(each.text().lower() for each in block["Speed"].each())
    ):
        feet.setdefault(way or "walk", int(far))
    if not feet:
        return {}
    return {"speed": feet.get("walk", 0), "other_speeds": stat_blocks.other_speeds(feet)}
