"""The fifteen conditions: their names, their words, and what each does."""

from enum import StrEnum

from woundcard.engine import Conditions, Consequences, Edge, Entry, Modifier, Source
from woundcard.engine.words import titled


class Condition(StrEnum):
    BLINDED = "blinded"
    CHARMED = "charmed"
    DEAFENED = "deafened"
    EXHAUSTION = "exhaustion"
    FRIGHTENED = "frightened"
    GRAPPLED = "grappled"
    INCAPACITATED = "incapacitated"
    INVISIBLE = "invisible"
    PARALYZED = "paralyzed"
    PETRIFIED = "petrified"
    POISONED = "poisoned"
    PRONE = "prone"
    RESTRAINED = "restrained"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"


class Rolls(StrEnum):
    """What conditions can change: the kinds of d20 roll, and moving."""

    ATTACKS = "attacks"
    CHECKS = "checks"
    SAVES = "saves"
    STRENGTH_SAVES = "strength_saves"
    DEXTERITY_SAVES = "dexterity_saves"
    FOE_NEAR = "foe_near"
    FOE_FAR = "foe_far"
    SPEED = "speed"


ONE_ABILITY = (Rolls.STRENGTH_SAVES, Rolls.DEXTERITY_SAVES)
FOES = (Rolls.FOE_NEAR, Rolls.FOE_FAR)

_BETTER, _WORSE = Modifier(edge=Edge.ADVANTAGE), Modifier(edge=Edge.DISADVANTAGE)
_AFRAID = Modifier("Frightened, with its source in sight", edge=Edge.DISADVANTAGE)
_EXPOSED = dict.fromkeys(FOES, _BETTER)
_HELPLESS = _EXPOSED | dict.fromkeys(ONE_ABILITY, Modifier(stops=True))
_HELD = {Rolls.SPEED: Modifier(stops=True, limit="can't move")}
_SENSELESS = (Condition.INCAPACITATED,)

_EFFECTS = {
    Condition.BLINDED: Consequences(_EXPOSED | {Rolls.ATTACKS: _WORSE}),
    Condition.FRIGHTENED: Consequences({Rolls.ATTACKS: _AFRAID, Rolls.CHECKS: _AFRAID}),
    Condition.INCAPACITATED: Consequences(
        {Rolls.ATTACKS: Modifier(stops=True, limit="no attacks")}
    ),
    Condition.INVISIBLE: Consequences({Rolls.ATTACKS: _BETTER} | dict.fromkeys(FOES, _WORSE)),
    Condition.PARALYZED: Consequences(_HELPLESS | _HELD, _SENSELESS),
    Condition.PETRIFIED: Consequences(_HELPLESS | _HELD, _SENSELESS, blocks=(Condition.POISONED,)),
    Condition.POISONED: Consequences({Rolls.ATTACKS: _WORSE, Rolls.CHECKS: _WORSE}),
    Condition.PRONE: Consequences(
        {Rolls.ATTACKS: _WORSE, Rolls.FOE_NEAR: _BETTER, Rolls.FOE_FAR: _WORSE}
    ),
    Condition.RESTRAINED: Consequences(
        _EXPOSED | _HELD | {Rolls.ATTACKS: _WORSE, Rolls.DEXTERITY_SAVES: _WORSE}
    ),
    Condition.UNCONSCIOUS: Consequences(_HELPLESS | _HELD, (*_SENSELESS, Condition.PRONE)),
}
_IN_2014 = {
    Condition.GRAPPLED: Consequences(_HELD),
    Condition.STUNNED: Consequences(_HELPLESS | _HELD, _SENSELESS),
}
_AWKWARD = Modifier("Grappled, except at the grappler", edge=Edge.DISADVANTAGE)
_IN_2024 = {
    Condition.GRAPPLED: Consequences(_HELD | {Rolls.ATTACKS: _AWKWARD}),
    Condition.STUNNED: Consequences(_HELPLESS, _SENSELESS),
}

_DEFENCELESS = "Attackers have advantage, and Strength and Dexterity saves fail with no roll."
_WORDS = {
    Condition.BLINDED: "Any check that needs eyes fails. You attack at disadvantage, and "
    "attackers have advantage.",
    Condition.CHARMED: "Whoever charmed you is safe from your attacks and harmful effects, and "
    "has advantage on social checks with you.",
    Condition.DEAFENED: "Any check that needs ears fails.",
    Condition.EXHAUSTION: "It comes in levels. The sixth kills, and a long rest lifts one. "
    "2024: each level takes 2 from every d20 test, death saves too, and 5 feet from your speed. "
    "2014: the effects pile up. 1, disadvantage on checks; 2, half speed; 3, disadvantage on "
    "attacks and saves, death saves too; 4, half maximum HP; 5, speed 0.",
    Condition.FRIGHTENED: "While you can see what scares you, your attacks and checks are at "
    "disadvantage. Seen or not, you won't go nearer to it.",
    Condition.GRAPPLED: "Your speed is 0 until you escape, are moved out of reach, or the "
    "grappler is incapacitated. 2024: you also attack anyone but the grappler at disadvantage, "
    "and can be dragged along.",
    Condition.INCAPACITATED: "You get no actions or reactions, and lose concentration. 2024: you "
    "also can't speak, and roll initiative at disadvantage.",
    Condition.INVISIBLE: "You attack with advantage, and attackers have disadvantage. Noise and "
    "tracks can still give you away. 2024: you roll initiative with advantage, and get no "
    "benefit against someone who can see you anyway.",
    Condition.PARALYZED: f"You are incapacitated, still and silent. {_DEFENCELESS} A hit from "
    "within 5 feet is critical.",
    Condition.PETRIFIED: "You and your mundane gear are stone: ten times as heavy, ageless, "
    f"incapacitated and still. {_DEFENCELESS} You resist all damage, and being poisoned has no "
    "hold on you. 2014: you notice nothing, and poison damage and disease can't touch you.",
    Condition.POISONED: "Your attacks and checks are at disadvantage.",
    Condition.PRONE: "You crawl, or pay half your speed to stand, which a speed of 0 forbids. You "
    "attack at disadvantage. Attackers have advantage within 5 feet, and disadvantage beyond.",
    Condition.RESTRAINED: "Your speed is 0. Your attacks and Dexterity saves are at "
    "disadvantage, and attackers have advantage.",
    Condition.STUNNED: f"You are incapacitated. {_DEFENCELESS} 2014: you also can't move, and "
    "can barely speak.",
    Condition.UNCONSCIOUS: "You are incapacitated and prone, drop what you held, and notice "
    f"nothing. {_DEFENCELESS} A hit from within 5 feet is critical. You wake still prone.",
}
_BY_EDITION = (
    Condition.EXHAUSTION,
    Condition.GRAPPLED,
    Condition.INCAPACITATED,
    Condition.INVISIBLE,
    Condition.PETRIFIED,
    Condition.STUNNED,
)
ENTRIES = {
    each: Entry(titled(each), Source.CHAPTER, words, rulings=("edition",) * (each in _BY_EDITION))
    for each, words in _WORDS.items()
}
# The editions differ only in modifiers, so either says which conditions are in force.
CONDITIONS = Conditions(ENTRIES, _EFFECTS | _IN_2024)
CONDITIONS_2014 = Conditions(ENTRIES, _EFFECTS | _IN_2014)
