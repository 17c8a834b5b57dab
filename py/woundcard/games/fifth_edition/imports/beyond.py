"""A character as D&D Beyond's service gives it: base figures, and modifiers to add up."""

from collections.abc import Iterator
from functools import partial

from woundcard.engine import Profile
from woundcard.engine.other_tools import Node, Record
from woundcard.games.fifth_edition.conditions import Condition
from woundcard.games.fifth_edition.creature import ABILITIES
from woundcard.games.fifth_edition.imports import stat_blocks
from woundcard.games.fifth_edition.imports.stat_blocks import Defences, Setup

# The service's own numbers for abilities, conditions, armour and figures set by hand.
_ABILITY_IDS = dict(enumerate(ABILITIES, 1))
_CONDITION_IDS = dict(
    enumerate(
        (
            *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled"),
            *("incapacitated", "invisible", "paralyzed", "petrified", "poisoned", "prone"),
            *("restrained", "stunned", "unconscious"),
        ),
        1,
    )
)
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_AC_OVERRIDE, _AC_BONUSES = 1, (2, 3)

_DEFENCES = {
    "resistance": "resistances",
    "vulnerability": "vulnerabilities",
    "immunity": "immunities",
}


def records(reply: Node) -> list[Record]:
    character = reply["data"] or reply["character"] or reply
    if not (character["stats"] and character["classes"] and character["modifiers"]):
        return []
    return [Record(character["name"], partial(_read, character))]


def _read(sheet: Node, left_out: list[str]) -> Profile:
    character = _Character(sheet, left_out)
    maximum, classes = character.maximum_hp(), character.classes
    dice = [(f"d{each['definition.hitDice'].number()}", each["level"].number()) for each in classes]
    setup = {
        "max_hp": maximum,
        "constitution": character.abilities["constitution"],
        "ac": character.armour_class(),
        **stat_blocks.dice_of_classes(dice, left_out),
        **character.bonuses(),
        **character.speeds(),
        **character.defences(),
    }
    held = {
        _CONDITION_IDS.get(each["id"].number(), ""): each["level"].number(0)
        for each in sheet["conditions"].each()
    }
    current = stat_blocks.harm(
        maximum,
        maximum - sheet["removedHitPoints"].number(0),
        exhaustion=held.get("exhaustion", 0),
        successes=sheet["deathSaves.successCount"].number(0),
        failures=sheet["deathSaves.failCount"].number(0),
        stable=sheet["deathSaves.isStabilized"].flag(),
    )
    current["temp_hp"] = sheet["temporaryHitPoints"].number(0)
    used = (each["hitDiceUsed"].number(0) for each in classes)
    current |= stat_blocks.spent_of_classes(zip((die for die, _ in dice), used, strict=True), setup)
    if conditions := tuple(sorted(held.keys() - {"", "exhaustion", "unconscious"})):
        current["conditions"] = conditions
    return Profile(sheet["name"].text(), setup, current=current)


class _Character:
    def __init__(self, sheet: Node, left_out: list[str]) -> None:
        self.sheet, self.left_out = sheet, left_out
        self.classes = sheet["classes"].each()
        self.level = sum(each["level"].number() for each in self.classes)
        self.features = {
            (feature["definition.id"] or feature["id"]).text(): (each, feature)
            for each in self.classes
            for feature in (
                *each["classFeatures"].each(),
                *each["subclassDefinition.classFeatures"].each(),
            )
        }
        self.equipped = [item for item in sheet["inventory"].each() if item["equipped"].flag()]
        self.modifiers: dict[tuple[str, str], list[Node]] = {}
        for each in self._in_force():
            key = (each["type"].text(), each["subType"].text())
            self.modifiers.setdefault(key, []).append(each)
        self.abilities = {
            ability: stat_blocks.modifier(self._score(number, ability))
            for number, ability in _ABILITY_IDS.items()
        }
        self.armour = {
            item["definition.armorTypeId"].number(0): item["definition.armorClass"].number(0)
            for item in self.equipped
        }
        self.armoured = not self.armour.keys().isdisjoint((_LIGHT, _MEDIUM, _HEAVY))

    def _in_force(self) -> Iterator[Node]:
        """The file also lists what a class gives at later levels, and what lies in the pack."""
        for source, modifiers in self.sheet["modifiers"].named().items():
            if source == "class":
                yield from filter(self._is_reached, modifiers.each())
            elif source != "item":
                yield from modifiers.each()
        for item in self.equipped:
            if not item["definition.isConsumable"].flag():
                for each in item["definition.grantedModifiers"].each():
                    if item["isAttuned"].flag() or not each["requiresAttunement"].flag():
                        yield each

    def _is_reached(self, modifier: Node) -> bool:
        if (found := self.features.get(modifier["componentId"].text())) is None:
            return True
        of_class, feature = found
        needs = (feature["definition.requiredLevel"] or feature["requiredLevel"]).number(0)
        first_only = modifier["availableToMulticlass"].value is False
        is_first = of_class["isStartingClass"].flag()
        return needs <= of_class["level"].number() and (is_first or not first_only)

    def _of(self, kind: str, what: str) -> list[Node]:
        """The modifiers that always hold.

        One with a restriction, such as "against poison", is left out.
        """
        return [each for each in self.modifiers.get((kind, what), ()) if not each["restriction"]]

    def _worth(self, modifier: Node) -> int:
        ability = _ABILITY_IDS.get(modifier["statId"].number(0))
        return modifier["value"].number(0) + (self.abilities[ability] if ability else 0)

    def _bonus(self, what: str) -> int:
        return sum(map(self._worth, self._of("bonus", what)))

    def _score(self, number: int, ability: str) -> int:
        base, bonus, override = (
            next(
                (each["value"] for each in self.sheet[key].each() if each["id"].number() == number),
                Node(None, f"{self.sheet[key].path}.{number}"),
            )
            for key in ("stats", "bonusStats", "overrideStats")
        )
        if override:
            return override.number()
        raises = self.modifiers.get(("bonus", f"{ability}-score"), ())
        most = 20 + sum(
            each["value"].number(0)
            for each in self.modifiers.get(("bonus", "ability-score-maximum"), ())
            if each["statId"].number(number) == number
        )
        score = base.number() + sum(each["value"].number(0) for each in raises)
        floors = (
            each["value"].number(0) for each in self.modifiers.get(("set", f"{ability}-score"), ())
        )
        return max((min(score, max(most, base.number())) + bonus.number(0), *floors))

    def maximum_hp(self) -> int:
        sheet = self.sheet
        maximum = sheet["baseHitPoints"].number() + self.abilities["constitution"] * self.level
        for each in self._of("bonus", "hit-points-per-level"):
            # A class's feature counts that class's levels alone.
            found = self.features.get(each["componentId"].text())
            maximum += self._worth(each) * (found[0]["level"].number() if found else self.level)
        return (sheet["overrideHitPoints"].number(0) or maximum) + sheet["bonusHitPoints"].number(0)

    def armour_class(self) -> int:
        by_hand = {
            each["typeId"].number(0): each["value"] for each in self.sheet["characterValues"].each()
        }
        if override := by_hand.get(_AC_OVERRIDE):
            return override.number()
        dex, armour = self.abilities["dexterity"], self.armour
        if _HEAVY in armour:
            base = armour[_HEAVY]
        elif _MEDIUM in armour:
            raised = self._of("set", "ac-max-dex-armored-modifier")
            base = armour[_MEDIUM] + min(dex, max(map(self._worth, raised), default=2))
        elif _LIGHT in armour:
            base = armour[_LIGHT] + dex
        else:
            features = (
                each
                for each in self._of("set", "unarmored-armor-class")
                # The defence that adds Wisdom is lost behind a shield.
                if _SHIELD not in armour or _ABILITY_IDS.get(each["statId"].number(0)) != "wisdom"
            )
            agile = not self._of("ignore", "unarmored-dex-ac-bonus")
            base = 10 + dex * agile + max(map(self._worth, features), default=0)
        return (
            base
            + armour.get(_SHIELD, 0)
            + self._bonus("armor-class")
            + self._bonus("armored-armor-class" if self.armoured else "unarmored-armor-class")
            + sum(by_hand[each].number(0) for each in _AC_BONUSES if each in by_hand)
        )

    def bonuses(self) -> Setup:
        trained, to_all = stat_blocks.proficiency(self.level), self._bonus("saving-throws")

        def training(what: str) -> int:
            ranks = 2 if self._of("expertise", what) else bool(self._of("proficiency", what))
            half = self._of("half-proficiency", what)
            return (trained * ranks or trained // 2 * bool(half)) + self._bonus(what)

        saves = {
            ability[:3]: modifier + training(f"{ability}-saving-throws") + to_all
            for ability, modifier in self.abilities.items()
        }
        if self._of("advantage", "death-saving-throws"):
            self.left_out.append("Advantage on death saves: throw two dice, and enter the better.")
        focus = self.modifiers.get(("advantage", "constitution-saving-throws"), ())
        return {
            **stat_blocks.saves(saves, self.abilities["constitution"]),
            "death_save_bonus": to_all,
            "initiative_bonus": self.abilities["dexterity"] + training("initiative"),
            "medicine": self.abilities["wisdom"] + training("medicine"),
            "concentration_advantage": any(
                not each["restriction"] or "concentrat" in each["restriction"].text().lower()
                for each in focus
            ),
        }

    def speeds(self) -> Setup:
        usual = self.sheet["race.weightSpeeds.normal"]
        feet = {way: usual[way].number(0) for way in ("burrow", "climb", "fly", "swim")}
        set_to = map(self._worth, self._of("set", "innate-speed-walking"))
        walk = max((usual["walk"].number(30), *set_to)) + self._bonus("speed")
        if not self.armoured and _SHIELD not in self.armour:
            walk += self._bonus("unarmored-movement")
        return {"speed": walk, "other_speeds": stat_blocks.other_speeds(feet)}

    def defences(self) -> Setup:
        defences = Defences(self.left_out)
        for (kind, what), modifiers in self.modifiers.items():
            if kind not in _DEFENCES:
                continue
            if not self._of(kind, what):
                when = modifiers[0]["restriction"].text()
                self.left_out.append(f"{kind.title()} to {what[:30]}, only “{when[:80]}”.")
            elif kind == "immunity" and what in list(Condition):
                defences.add("condition_immunities", what)
            else:
                defences.add(_DEFENCES[kind], what.replace("-", " "))
        if self.sheet["customDefenseAdjustments"]:
            self.left_out.append("Defences that were added by hand.")
        return defences.setup()
