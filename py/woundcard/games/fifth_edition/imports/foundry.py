"""Actors of Foundry's `dnd5e` system, from version 1 on.

An export holds what was entered. Foundry works out the rest as it loads one, so this does too.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from woundcard.engine import Profile
from woundcard.engine.other_tools import Node, Record, foundry_data
from woundcard.games.fifth_edition.conditions import Condition
from woundcard.games.fifth_edition.creature import ABILITIES, WEAPON_TYPES
from woundcard.games.fifth_edition.imports import stat_blocks
from woundcard.games.fifth_edition.imports.stat_blocks import Defences, Setup

_ABILITIES = [ability[:3] for ability in ABILITIES]
_SIZES = {"sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan"}
_DEFENCES = {
    "dr": "resistances",
    "dv": "vulnerabilities",
    "di": "immunities",
    "ci": "condition_immunities",
}
_METALS = {"sil": "silvered", "ada": "adamantine"}
_UNARMOURED = {
    "mage": (13, ""),
    "draconic": (13, ""),
    "unarmoredMonk": (10, "wis"),
    "unarmoredBarb": (10, "con"),
    "unarmoredBard": (10, "cha"),
}
"""What each way of working out AC starts from, and the ability that it adds to Dexterity."""
_SUM = re.compile(r"([+-]?[0-9]{1,6})([+-][0-9]{1,6}){0,9}")
# An effect's change has a mode: a number, and from Foundry 14 a word.
_ADD, _UPGRADE, _OVERRIDE = ("2", "add"), ("4", "upgrade"), ("5", "override")


def records(actor: Node) -> list[Record]:
    data = foundry_data(actor)
    if not (data["abilities.con"] and data["attributes"]) or data["attributes.hp.base"]:
        return []
    if actor["_stats.systemId"].value not in (None, "dnd5e"):
        return []
    return [Record(actor["name"], partial(_read, actor))]


def _read(document: Node, left_out: list[str]) -> Profile | None:
    if document["type"].text() not in ("character", "npc"):
        left_out.append("It is neither a character nor a creature.")
        return None
    actor = _Actor(document, left_out)
    data, maximum = actor.data, actor.maximum_hp()
    setup = {
        "max_hp": maximum,
        "constitution": actor.modifiers["con"],
        "ac": actor.armour_class(),
        "monster": actor.npc and not data["traits.important"].flag(),
        **actor.hit_dice(),
        **actor.bonuses(),
        **actor.speeds(),
        **actor.defences(),
        **(actor.creature() if actor.npc else {}),
    }
    current = stat_blocks.harm(
        maximum,
        data["attributes.hp.value"].number(maximum),
        exhaustion=data["attributes.exhaustion"].number(0),
        successes=data["attributes.death.success"].number(0),
        failures=data["attributes.death.failure"].number(0),
    )
    current["temp_hp"] = data["attributes.hp.temp"].number(0)
    spent = ((_die(e), (e["hd.spent"] or e["hitDiceUsed"]).number(0)) for e in actor.classes)
    current |= stat_blocks.spent_of_classes(spent, setup)
    if conditions := actor.conditions():
        current["conditions"] = conditions
    return Profile(document["name"].text(), setup, actor.npc, current=current)


class _Actor:
    def __init__(self, document: Node, left_out: list[str]) -> None:
        self.document, self.left_out = document, left_out
        self.data = foundry_data(document)
        self.npc = document["type"].text() == "npc"
        self.classes = [foundry_data(item) for item in self.items("class")]
        self.level = sum(each["levels"].number(1) for each in self.classes)
        self.changes: dict[str, list[Node]] = {}
        for effect in self._effects():
            for change in (effect["changes"] or effect["system.changes"]).each():
                self.changes.setdefault(change["key"].text().partition(".")[2], []).append(change)
        self.modifiers = {each: self._modifier(f"abilities.{each}.value") for each in _ABILITIES}

    def _modifier(self, path: str) -> int:
        # Unlike a bonus, a score that is no number is refused.
        return stat_blocks.modifier(self.figure(path, self.data[path].number(10)))

    def items(self, kind: str) -> list[Node]:
        return [item for item in self.document["items"].each() if item["type"].text() == kind]

    def _effects(self) -> Iterator[Node]:
        """The effects in force.

        Before version 3, the actor held a copy of each that an item gave.
        """
        own = self.document["effects"].each()
        origins = {effect["origin"].text().rpartition(".")[2] for effect in own} - {""}
        for item in self.document["items"].each():
            data = foundry_data(item)
            unattuned = data["attunement"].value in (1, "required") and not data["attuned"].flag()
            idle = unattuned or data["equipped"].value is False
            if not idle and item["_id"].text() not in origins:
                own += (each for each in item["effects"].each() if each["transfer"].flag())
        return (effect for effect in own if not effect["disabled"].flag())

    def figure(self, path: str, default: int = 0) -> int:
        """A number or a bonus, as the effects leave it."""
        stored = self.data[path]
        value = self._sum(stored, path) if stored else default
        for change in self.changes.get(path, ()):
            mode = (change["mode"] or change["type"]).text()
            amount = self._sum(change["value"], path)
            if mode in _ADD:
                value += amount
            elif mode in _UPGRADE:
                value = max(value, amount)
            elif mode in _OVERRIDE and _SUM.fullmatch(change["value"].text()):
                value = amount
            else:
                self.left_out.append(f"An effect on “{path}”.")
        return value

    def _sum(self, node: Node, path: str) -> int:
        if node.is_number:
            return node.number()
        formula = node.text().replace(" ", "")
        if _SUM.fullmatch(formula):
            return sum(map(int, re.findall(r"[+-]?[0-9]+", formula)))
        if formula:
            self.left_out.append(f"The formula “{formula[:40]}” in “{path}”.")
        return 0

    def maximum_hp(self) -> int:
        hp = self.data["attributes.hp"]
        if hp["max"] or self.npc:
            return hp["max"].number() + self.figure("attributes.hp.tempmax")
        gained = [max(1, each + self.modifiers["con"]) for each in self._hp_by_level()]
        if not gained:
            raise hp["max"].refusal("a whole number")
        return (
            sum(gained)
            + self.figure("attributes.hp.bonuses.level") * self.level
            + self.figure("attributes.hp.bonuses.overall")
            + self.figure("attributes.hp.tempmax")
        )

    def _hp_by_level(self) -> Iterator[int]:
        for each in self.classes:
            sides = Node(_die(each).removeprefix("d"), f"{each.path}.hitDice").number()
            advancement = each["advancement"]
            listed = isinstance(advancement.value, list)
            for step in advancement.each() if listed else advancement.named().values():
                if step["type"].text() == "HitPoints":
                    for gain in step["value"].named().values():
                        by_word = {"max": sides, "avg": sides // 2 + 1}
                        yield by_word.get(gain.text()) or gain.number()

    def hit_dice(self) -> Setup:
        if self.npc and not self.classes:
            return stat_blocks.dice_of_formula(self.data["attributes.hp.formula"].text())
        levels = ((_die(each), each["levels"].number(1)) for each in self.classes)
        return stat_blocks.dice_of_classes(levels, self.left_out)

    def armour_class(self) -> int | None:
        ac, dex = self.data["attributes.ac"], self.modifiers["dex"]
        chosen = [
            ac["calc"],
            *(each["value"] for each in self.changes.get("attributes.ac.calc", ())),
        ]
        way = chosen[-1].text()
        if way in ("", "flat"):
            if not (fixed := ac["flat"] or ac["value"]):
                self.left_out.append("AC: the file has no figure for it.")
            return fixed.number() if fixed else None
        worn = {
            (data["type.value"] or data["armor.type"]).text(): data
            for data in map(foundry_data, self.items("equipment"))
            if data["equipped"].flag()
        }
        armour = next(
            (kind for kind in ("heavy", "medium", "light", "natural") if kind in worn), ""
        )
        if way == "natural":
            base = ac["flat"].number(10)
        elif way in _UNARMOURED:
            start, ability = _UNARMOURED[way]
            base = start + dex + self.modifiers.get(ability, 0)
        elif way != "default":
            self.left_out.append("AC: it has a formula of its own.")
            return None
        elif armour:
            most = worn[armour]["armor.dex"].number(dex)
            base = _protection(worn[armour]) + (0 if armour == "heavy" else min(dex, most))
        else:
            base = 10 + dex
        shield = _protection(worn["shield"]) if "shield" in worn else 0
        return base + shield + self.figure("attributes.ac.bonus")

    def _challenge(self) -> Fraction | None:
        rating = self.data["details.cr"]
        if not rating:
            return None
        if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,3}|/[1-9])?", rating.text()):
            raise rating.refusal("a challenge rating")
        return Fraction(rating.text())

    def bonuses(self) -> Setup:
        challenge = self._challenge() if self.npc else None
        trained = stat_blocks.proficiency(max(self.level, int(challenge or 0)))
        to_all = self.figure("bonuses.abilities.save")
        saves = {
            each: modifier
            + trained * self.data[f"abilities.{each}.proficient"].flag()
            + self.figure(f"abilities.{each}.bonuses.save")
            + to_all
            for each, modifier in self.modifiers.items()
        }
        skill = {"0.5": trained // 2, "1": trained, "2": 2 * trained}
        rank = self.data["skills.med.value"].text()
        initiative = self.modifiers.get(self.data["attributes.init.ability"].text())
        bonus = self.data["attributes.init.bonus"].text().lstrip("+ ")
        proficient = {"@prof": trained, "@prof * 2": 2 * trained, "2 * @prof": 2 * trained}
        return {
            **stat_blocks.saves(saves, self.modifiers["con"]),
            "death_save_bonus": to_all,
            "medicine": self.modifiers["wis"] + skill.get(rank.removesuffix(".0"), 0),
            "initiative_bonus": (self.modifiers["dex"] if initiative is None else initiative)
            + (proficient.get(bonus) or self.figure("attributes.init.bonus"))
            + self.figure("attributes.init.value"),
        }

    def speeds(self) -> Setup:
        sources = [foundry_data(item)["movement"] for item in self.items("race")]
        sources.insert(0, self.data["attributes.movement"])
        if any(each["units"].text() not in ("", "ft") for each in sources):
            self.left_out.append("Speed: it isn't in feet.")
            return {}
        feet = {}
        for way in ("walk", "burrow", "climb", "fly", "swim"):
            given = [each[way] for each in sources if each[way].is_number]
            if given:
                feet[way] = given[0].number()
        return {"speed": feet.get("walk", 30), "other_speeds": stat_blocks.other_speeds(feet)}

    def defences(self) -> Setup:
        defences = Defences(self.left_out)
        for key, name in _DEFENCES.items():
            trait = self.data[f"traits.{key}"]
            added = (each["value"] for each in self.changes.get(f"traits.{key}.value", ()))
            ids = [each.text() for each in (*trait["value"].each(), *added)]
            bypasses = [each.text() for each in trait["bypasses"].each()]
            weapons = [each for each in ids if each in WEAPON_TYPES and bypasses]
            if "physical" in ids:
                weapons = [kind.value for kind in WEAPON_TYPES]
            if weapons and key in ("dr", "di"):
                metals = [_METALS[each] for each in bypasses if each in _METALS]
                defences.add_against_weapons(name, weapons, metals)
                ids = [each for each in ids if each not in weapons]
            others = [each for each in ids if each not in ("custom", "physical")]
            defences.add(name, ";".join([*others, trait["custom"].text()]))
        if any(self.data["traits.dm.amount"].named().values()):
            self.left_out.append("Changes to damage by a set amount.")
        return defences.setup()

    def creature(self) -> Setup:
        size, kind = self.data["traits.size"].text(), self.data["details.type"]
        kind = kind["value"] if isinstance(kind.value, dict) else kind
        challenge = self._challenge()
        written = (
            (item["name"].text(), foundry_data(item)["description.value"].text())
            for item in self.items("feat")
        )
        setup = {
            "kind": f"{_SIZES.get(size, size.capitalize())} {kind.text()}".strip()[:80],
            "challenge": "" if challenge is None else str(challenge),
            **stat_blocks.traits(written, self.left_out),
        }
        if uses := self.data["resources.legres.max"].number(0):
            setup["legendary_resistance"] = uses
        return setup

    def conditions(self) -> tuple[str, ...]:
        """Unconscious is left to the card's HP, and exhaustion is kept as a level."""
        held = {
            status.text()
            for effect in self.document["effects"].each()
            if not effect["disabled"].flag()
            for status in (*effect["statuses"].each(), effect["flags.core.statusId"])
        }
        return tuple(sorted(held.intersection(Condition) - {"exhaustion", "unconscious"}))


def _die(of_class: Node) -> str:
    return (of_class["hd.denomination"] or of_class["hitDice"]).text()


def _protection(item: Node) -> int:
    return item["armor.value"].number(0) + item["armor.magicalBonus"].number(0)
