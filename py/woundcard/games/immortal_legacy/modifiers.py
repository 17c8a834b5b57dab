"""What the track and the conditions add up to, roll by roll."""

from woundcard.engine import Dice, Entry, Modifier, Modifiers, Ruling, Rulings, Source
from woundcard.games.immortal_legacy.conditions import (
    CONDITIONS,
    RULES,
    in_force,
    status_of,
    status_word,
)
from woundcard.games.immortal_legacy.creature import LAST_STAGE, Creature
from woundcard.games.immortal_legacy.knockout import ONE_TRACK, TRACK, UNTIRING, penalty
from woundcard.games.immortal_legacy.natures import FATIGUE_PENALTIES, immune
from woundcard.games.immortal_legacy.terms import Condition, Skill, Status

D10 = Dice(1, 10)
BLIND_PENALTY = -8

CHECKS = Entry(
    "Checks",
    Source.WIDER_GAME,
    "Roll a d10, and add ranks, attribute and the card's modifiers. Matching the DL passes. Guard "
    "and Stamina rest on Endurance, and Guard adds armour. The card knows no criticals: type the "
    "final total if one comes up.",
)
STACKING = Entry(
    "Adding up modifiers",
    Source.RULING,
    "Different sources add together, and each condition counts once. Knockout and Rattled reach "
    "every roll, Damage and Guard too, but not the coin that Confused flips.",
)
HELPLESS = Entry(
    "Paralyzed or out cold",
    Source.RULING,
    "Neither makes you Immobilized or Prone, but you have no Speed, Attack, Evasion or gestures. "
    "You still roll Guard and Stamina.",
)
MOVING = Entry(
    "Speed and Dash",
    Source.RULING,
    "Speed is feet per AP. Hampered halves it, rounding down, and halves a Dash once its "
    "modifiers are in.",
)
MANEUVERS = Ruling(
    "blinded",
    "What Blinded hinders",
    "Blinded puts combat maneuvers at −8, and the chapter doesn't say which rolls those are.",
    {"all_combat": "Attack, Evasion and special moves", "special_moves": "Special moves only"},
)


_NEEDS_WITS = (
    Skill.ATTACK,
    Skill.EVASION,
    Skill.MANEUVER,
    Skill.DASH,
    Skill.CASTING,
    Skill.PERCEPTION,
)


def knockout_modifier(creature: Creature) -> Modifier:
    """The chapter prints no figure for the last stage, nor for a plant's marks."""
    if immune(creature, FATIGUE_PENALTIES):
        return Modifier("Knockout", penalty(creature), source=Source.RULING, entry=UNTIRING)
    if creature.stage == LAST_STAGE:
        return Modifier("Knockout", penalty(creature), source=Source.RULING, entry=ONE_TRACK)
    return Modifier("Knockout", penalty(creature), entry=TRACK)


def on(creature: Creature, rulings: Rulings, skill: Skill) -> Modifiers:
    """The situational modifiers to one kind of roll."""
    conditions = in_force(creature)
    found = [knockout_modifier(creature)] if penalty(creature) else []
    if skill in _NEEDS_WITS and status_of(creature, rulings) is not Status.UP:
        word = status_word(creature, rulings)
        found.append(Modifier(word, stops=True, source=Source.RULING, entry=HELPLESS))
    found += RULES.modifiers(skill, conditions)
    if Condition.BLINDED in conditions and not creature.blind_fighting:
        blind = Modifier("Blinded", BLIND_PENALTY, entry=CONDITIONS[Condition.BLINDED])
        if skill is Skill.MANEUVER:
            found.append(blind)
        elif skill in (Skill.ATTACK, Skill.EVASION) and not MANEUVERS.switched(rulings):
            found.append(blind._replace(source=Source.RULING))
    return Modifiers(found)


def modifier(creature: Creature, rulings: Rulings, skill: Skill) -> int:
    return on(creature, rulings, skill).bonus


def with_bonus(creature: Creature, rulings: Rulings, skill: Skill, bonus: int) -> Modifiers:
    """All that is added to the die."""
    own = Modifier(skill.capitalize(), bonus, source=Source.WIDER_GAME)
    return on(creature, rulings, skill).after(own)


def halved_if_hampered(creature: Creature, distance: int) -> int:
    return distance // 2 if Condition.HAMPERED in in_force(creature) else distance


def speed(creature: Creature, rulings: Rulings) -> int:
    if on(creature, rulings, Skill.DASH).stopped_by:
        return 0
    return halved_if_hampered(creature, creature.speed)
