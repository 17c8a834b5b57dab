"""Small files in the shapes that other tools write, with characters of our own."""

import json


def _abilities(*scores, proficient=()):
    names = ("str", "dex", "con", "int", "wis", "cha")
    return {
        name: {"value": score, "proficient": int(name in proficient)}
        for name, score in zip(names, scores, strict=True)
    }


def foundry_old():
    """Version 1: `data`, a stored maximum, and a defence as free text."""
    return {
        "name": "Moor Hound",
        "type": "npc",
        "data": {
            "abilities": _abilities(15, 13, 14, 6, 11, 8, proficient=["con"]),
            "attributes": {
                "ac": {"flat": 12, "calc": "natural"},
                "hp": {"value": 20, "max": 26, "temp": None, "formula": "4d8 + 8"},
                "movement": {"walk": 40, "swim": 20, "units": "ft"},
            },
            "details": {"cr": 0.5, "type": {"value": "fiend"}},
            "traits": {
                "size": "med",
                "di": {"value": ["custom"], "custom": "Nonmagical slashing that isn't silvered"},
                "dr": {"value": ["cold"], "custom": "moonlight"},
                "ci": {"value": ["charmed"], "custom": ""},
            },
        },
        "items": [
            {
                "name": "Regeneration",
                "type": "feat",
                "data": {
                    "description": {
                        "value": "<p>Regains 5 hit points a turn, unless it takes fire damage.</p>"
                    }
                },
            }
        ],
    }


def foundry_new():
    """Version 4: `system`, a maximum to work out, armour, and effects."""
    ring = {"key": "system.attributes.ac.bonus", "mode": 2, "value": "+1"}
    levels = {"1": "max", "2": "avg", "3": 3}
    return {
        "name": "Brannoc",
        "type": "character",
        "_stats": {"systemId": "dnd5e"},
        "system": {
            "abilities": _abilities(16, 18, 14, 10, 12, 8, proficient=["str", "con"]),
            "attributes": {
                "ac": {"flat": None, "calc": "default"},
                "hp": {"value": 17, "max": None, "temp": 4, "bonuses": {"level": "1"}},
                "init": {"ability": "", "bonus": "2"},
                "exhaustion": 1,
            },
            "traits": {"dr": {"value": ["piercing", "fire"], "bypasses": ["mgc", "ada"]}},
        },
        "items": [
            {
                "name": "Warrior",
                "type": "class",
                "system": {
                    "levels": 3,
                    "hd": {"denomination": "d10", "spent": 1},
                    "advancement": [{"type": "HitPoints", "value": levels}],
                },
            },
            _worn("medium", {"value": 14, "dex": 2}),
            _worn("shield", {"value": 2, "magicalBonus": 1}),
            _worn("ring", {}) | {"effects": [{"transfer": True, "changes": [ring]}]},
        ],
        "effects": [
            {"statuses": ["poisoned"], "changes": []},
            {"disabled": True, "changes": [ring]},
        ],
    }


def _worn(kind, armour):
    system = {"type": {"value": kind}, "armor": armour, "equipped": True}
    return {"_id": kind, "name": kind, "type": "equipment", "system": system}


def foundry_bol():
    """A compendium's lines: a hero, a creature saved twice, and one that was deleted."""

    def actor(key, name, kind, left, most, vigor):
        resources = {"hp": {"value": left, "max": most}, "hero": {"value": 4}}
        data = {"attributes": {"vigor": {"value": vigor}}, "resources": resources}
        return {"_id": key, "name": name, "type": kind, "data": data}

    healer = {"name": "Physician", "data": {"subtype": "career", "rank": 2}}
    return [
        actor("a", "Sael", "character", 7, 12, 2) | {"items": [healer]},
        actor("b", "Marsh Ox", "encounter", 20, 20, 5),
        actor("c", "Gone", "encounter", 5, 5, 0),
        actor("b", "Marsh Ox", "encounter", 35, 35, 7),
        {"_id": "c", "$$deleted": True},
    ]


def improved_initiative(old=True):
    def block(name, hp, ac, **more):
        abilities = {"Str": 10, "Dex": 14, "Con": 12, "Int": 10, "Wis": 10, "Cha": 10}
        figures = {"HP": {"Value": hp, "Notes": "(3d8+3)"}, "AC": {"Value": ac}}
        return {"Name": name, "Abilities": abilities, **figures, **more}

    hero = block("Ysolde", 21, 16, Player="player", InitiativeModifier=1, Speed=["25 ft."])
    wight = block(
        "Barrow Thing",
        16,
        13,
        Type="Medium undead, evil",
        Challenge="1/2",
        DamageResistances=["necrotic", "piercing", "and slashing from nonmagical attacks"],
        Traits=[{"Name": "Undead Fortitude", "Content": ""}],
    )
    entries = {
        "PersistentCharacters": ["y"],
        "PersistentCharacters.y": {"Name": "Ysolde", "CurrentHP": 15, "StatBlock": hero},
        "Creatures.b": wight,
        "User.Settings": {"Commands": []},
    }
    if old:
        return {f"ImprovedInitiative.{key}": json.dumps(each) for key, each in entries.items()}
    return entries


def beyond():
    def modifier(kind, what, value=None, **more):
        return {"type": kind, "subType": what, "value": value, "restriction": "", **more}

    def feature(number, level):
        return {"definition": {"id": number, "requiredLevel": level}}

    def item(equipped, *modifiers, **definition):
        return {"equipped": equipped, "definition": {"grantedModifiers": modifiers, **definition}}

    scores = enumerate((10, 14, 13, 10, 12, 10), 1)
    sheet = {
        "name": "Pell",
        "baseHitPoints": 27,
        "removedHitPoints": 6,
        "temporaryHitPoints": 2,
        "stats": [{"id": number, "value": score} for number, score in scores],
        "race": {"weightSpeeds": {"normal": {"walk": 25}}},
        "classes": [
            {
                "level": 5,
                "isStartingClass": True,
                "hitDiceUsed": 2,
                "definition": {"hitDice": 8},
                "classFeatures": [feature(1, 4), feature(2, 8)],
            }
        ],
        "modifiers": {
            "race": [
                modifier("bonus", "constitution-score", 2),
                modifier("bonus", "hit-points-per-level", 1),
                modifier("resistance", "poison"),
                modifier("resistance", "fire", restriction="At noon"),
            ],
            "class": [
                modifier("bonus", "constitution-score", 1, componentId=1),
                modifier("bonus", "constitution-score", 2, componentId=2),
                modifier("proficiency", "constitution-saving-throws"),
            ],
            "item": [modifier("set", "constitution-score", 19)],
        },
        "inventory": [
            item(True, armorTypeId=1, armorClass=12),
            item(True, modifier("bonus", "armor-class", 1)),
            item(False, modifier("set", "constitution-score", 19)),
        ],
        "conditions": [{"id": 12, "level": None}],
    }
    return {"success": True, "data": sheet}


ROSTER = "Name,HP,AC,Side,Pet\nAsha,24,15,hero,owl\nBog Imp,9,12,enemy,\n"


def encoded(value):
    """A list is written a line for each entry."""
    if isinstance(value, str):
        return value.encode()
    return "\n".join(map(json.dumps, value if isinstance(value, list) else [value])).encode()
