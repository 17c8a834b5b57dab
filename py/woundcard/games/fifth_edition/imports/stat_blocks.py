"""What every tool's stat block has in common: scores, Hit Dice, and the book's usual wordings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from woundcard.engine.words import listed
from woundcard.games.fifth_edition.conditions import Condition
from woundcard.games.fifth_edition.creature import (
    ABILITIES,
    DIE_SIZES,
    MOST_HIT_DICE,
    WEAPON_TYPES,
    DamageType,
    Metal,
)
from woundcard.games.fifth_edition.hit_dice import CLASS_DICE

Setup = dict[str, Any]

_TYPES = [kind.value for kind in DamageType]
_CONDITIONS = [condition.value for condition in Condition]
_WEAPON_TYPES = [kind.value for kind in WEAPON_TYPES]
_NONMAGICAL = re.compile(r"non[- ]?magical")
_FILLER = {"and", "damage", "none"}
_LISTS = (
    "resistances",
    "vulnerabilities",
    "immunities",
    "condition_immunities",
    "weapon_resistances",
    "weapon_immunities",
    "overcome_by",
)


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: float) -> int:
    """For a character's level, or a creature's challenge."""
    return 2 + max(0, int(level) - 1) // 4


def saves(bonuses: Mapping[str, int], constitution: int) -> Setup:
    """From bonuses by the first three letters of each ability."""
    setup: Setup = {f"{ability}_save": bonuses[ability[:3]] for ability in ABILITIES}
    if bonuses["con"] == constitution:
        setup["constitution_save"] = None
    return setup


def dice_of_classes(levels: Iterable[tuple[str, int]], left_out: list[str]) -> Setup:
    """From each class's die and level."""
    dice = Counter[str]()
    for die, level in levels:
        dice[die] += level
    if not dice:
        return {}
    ((commonest, _),) = dice.most_common(1)
    if odd := listed(sorted(dice.keys() - {commonest, *CLASS_DICE})):
        left_out.append(f"Hit Dice of the size {odd}: they are taken as {commonest}.")
    others = {f"hit_dice_{die}": dice[die] * (die != commonest) for die in CLASS_DICE}
    return {"hit_dice": dice.total(), "hit_die": commonest, **others}


def spent_of_classes(spent: Iterable[tuple[str, int]], setup: Setup) -> Setup:
    """From each class's die, and how many of them are spent."""
    dice = Counter[str]()
    for die, count in spent:
        dice[die] += count
    others = {f"spent_{die}": dice[die] for die in CLASS_DICE if setup.get(f"hit_dice_{die}")}
    return {"hit_dice_spent": dice.total(), **others}


def dice_of_formula(formula: str) -> Setup:
    """From `9d8 + 18`. Anything else leaves the card its usual die."""
    found = re.search(r"\b([0-9]{1,2})(d[0-9]+)", formula)
    if found and found[2] in DIE_SIZES and 1 <= int(found[1]) <= MOST_HIT_DICE:
        return {"hit_dice": int(found[1]), "hit_die": found[2]}
    return {}


def other_speeds(feet: Mapping[str, int]) -> str:
    return ", ".join(f"{way} {far}" for way, far in sorted(feet.items()) if far and way != "walk")


class Defences:
    """Resistances and immunities, gathered from ids and from free text."""

    def __init__(self, left_out: list[str]) -> None:
        self._left_out = left_out
        self._lists: dict[str, list[str]] = {name: [] for name in _LISTS}

    def setup(self) -> Setup:
        return {name: tuple(dict.fromkeys(items)) for name, items in self._lists.items()}

    def add(self, name: str, text: str) -> None:
        """Add to the list of that name what a stat block's line for it says."""
        known = _CONDITIONS if name == "condition_immunities" else _TYPES
        for clause in text.lower().split(";"):
            if _NONMAGICAL.search(clause) and f"weapon_{name}" in self._lists:
                self._add_qualified(name, clause)
                continue
            for item in clause.split(","):
                words = [word for word in re.findall(r"\w+", item) if word not in _FILLER]
                if all(word in known for word in words):
                    self._lists[name] += words
                else:
                    # What qualifies the last of "piercing, slashing from…" holds for both.
                    self._leave_out(name, clause, known)
                    break

    def add_against_weapons(self, name: str, kinds: Iterable[str], metals: Iterable[str]) -> None:
        metals, held = list(metals), self._lists
        others = held["weapon_resistances"] or held["weapon_immunities"]
        if others and set(metals) != set(held["overcome_by"]):
            self._left_out.append("Different metals for different defences: each gets past all.")
        held[f"weapon_{name}"] += kinds
        held["overcome_by"] += metals

    def _add_qualified(self, name: str, clause: str) -> None:
        named = [word for word in re.findall(r"\w+", clause) if word in _TYPES]
        self._lists[name] += [kind for kind in named if kind not in _WEAPON_TYPES]
        kinds = [kind for kind in named if kind in _WEAPON_TYPES] or _WEAPON_TYPES
        metals = [metal.value for metal in Metal if metal[:6] in clause]
        self.add_against_weapons(name, kinds, metals)

    def _leave_out(self, name: str, clause: str, known: list[str]) -> None:
        items = [item.strip() for item in clause.split(",")]
        unknown = [item for item in items if item not in known]
        qualified = any(word in known for item in unknown for word in item.split())
        doubtful = [
            item for item in items if item in unknown or (qualified and item in _WEAPON_TYPES)
        ]
        kept = [item for item in self._lists[name] if item not in doubtful]
        self._lists[name] = kept + [item for item in items if item not in doubtful]
        self._left_out.append(f"Among its {name.replace('_', ' ')}: “{listed(doubtful)[:120]}”.")


def traits(written: Iterable[tuple[str, str]], left_out: list[str]) -> Setup:
    """The traits that the card plays, from each one's name and text."""
    setup: Setup = {}
    for title, html in written:
        name = title.lower().partition("(")[0].strip(" .")
        text = re.sub(r"<[^<>]*>|&nbsp;", " ", html[:4000]).lower()
        found = _trait(name, title, text)
        if found is None:
            left_out.append(f"{title[:60]}: its figure isn't in the usual words.")
        setup |= found or {}
    return setup


def _trait(name: str, title: str, text: str) -> Setup | None:
    kind, _, rest = name.partition(" ")
    if name == "undead fortitude":
        return {"undead_fortitude": True}
    if rest == "absorption" and kind in _TYPES:
        return {"absorbs": (kind,)}
    if name == "swarm" and "regain" in text:
        return {"no_healing": True}
    if name == "legendary resistance" and (uses := re.search(r"\(([0-9]) ?/", title)):
        return {"legendary_resistance": int(uses[1])}
    if name == "relentless" and "reduce" in text:
        most = re.search(r"takes +([0-9]{1,3}) +damage", text)
        return {"relentless": int(most[1])} if most else None
    if name == "regeneration":
        points = re.search(r"regains +([0-9]{1,3}) +(hit points|hp)", text)
        stoppers = " ".join(re.findall(r"takes ([^.]{0,80})damage", text))
        regeneration = {
            "regeneration_stopped_by": tuple(each for each in _TYPES if each in stoppers),
            "regenerates_at_zero": bool(re.search("(dies|destroyed) only", text)),
        }
        return {"regeneration": int(points[1]), **regeneration} if points else None
    return {}


def harm(
    maximum: int, hp: int, *, exhaustion: int, successes: int, failures: int, stable: bool = False
) -> Setup:
    """The state of someone at so many HP. Tools keep death saves that no longer count."""
    current: Setup = {"hp": max(0, min(hp, maximum)), "exhaustion": exhaustion}
    if exhaustion >= 6:
        return current | {"hp": 0, "status": "dead"}
    if hp > 0:
        return current
    if failures >= 3:
        return current | {"status": "dead", "failures": 3}
    if stable or successes >= 3:
        return current | {"status": "stable"}
    return current | {"successes": successes, "failures": failures}
