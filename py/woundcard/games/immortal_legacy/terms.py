"""The game's fixed lists. Their values are the ids of the Python API."""

from enum import StrEnum


class Status(StrEnum):
    UP = "up"
    UNCONSCIOUS = "unconscious"
    COMATOSE = "comatose"
    DEAD = "dead"


class Nature(StrEnum):
    HUMANOID = "humanoid"
    BESTIAL = "bestial"
    ELEMENTAL = "elemental"
    FABRICATED = "fabricated"
    LEGENDARY = "legendary"
    PLANTLIKE = "plantlike"
    UNDEAD = "undead"


class DamageType(StrEnum):
    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"
    CRUSHING = "crushing"
    BURNING = "burning"
    DRAINING = "draining"


class Origin(StrEnum):
    """Where damage comes from, as far as a nature's immunities care."""

    OTHER = "other"
    BLEEDING = "bleeding"
    ILLNESS = "illness"
    CONTAMINANTS = "contaminants"


class Condition(StrEnum):
    BLINDED = "blinded"
    CONFUSED = "confused"
    DEAFENED = "deafened"
    DEHYDRATED = "dehydrated"
    DISTRACTED = "distracted"
    EXPOSED = "exposed"
    FORMLESS = "formless"
    GRABBED = "grabbed"
    HAMPERED = "hampered"
    IMMOBILIZED = "immobilized"
    INCORPOREAL = "incorporeal"
    INVISIBLE = "invisible"
    MINDLESS = "mindless"
    MUTED = "muted"
    PARALYZED = "paralyzed"
    PRONE = "prone"
    RATTLED = "rattled"
    STARVING = "starving"
    STUNNED = "stunned"
    SUFFOCATING = "suffocating"
    UNCONSCIOUS = "unconscious"
    UNFEELING = "unfeeling"
    WIDE_EYED = "wide-eyed"

    @property
    def label(self) -> str:
        return self.capitalize()


DEPRIVATIONS = {
    Condition.DEHYDRATED: "Dehydrated",
    Condition.EXPOSED: "Exposed",
    Condition.STARVING: "Starving",
    Condition.SUFFOCATING: "Suffocating",
}
"""The conditions that are Stamina Drains, each with the id of the drain that a card holds for it.

A hazard's name is its id, in saves and in the API, so these stay as they are if a label changes.
"""


class Skill(StrEnum):
    ATTACK = "attack"
    EVASION = "evasion"
    GUARD = "guard"
    DAMAGE = "damage"
    CASTING = "casting"
    FOCUS = "focus"
    STAMINA = "stamina"
    PERCEPTION = "perception"
    HIDING = "hiding"
    MANEUVER = "maneuver"
    DASH = "dash"
    HEALING = "healing"


class Unit(StrEnum):
    ROUNDS = "rounds"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"


class Disposition(StrEnum):
    """From worst to best."""

    HATEFUL = "hateful"
    HOSTILE = "hostile"
    MALIGN = "malign"
    NEUTRAL = "neutral"
    BENIGN = "benign"
    FRIENDLY = "friendly"
    ENAMORED = "enamored"
