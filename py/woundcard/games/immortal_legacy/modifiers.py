"""What the track and the conditions add up to, roll by roll."""

from enum import StrEnum
from typing import NamedTuple

from woundcard.engine import Dice, Entry, Ruling, Rulings, Source
from woundcard.engine.words import signed
from woundcard.games.immortal_legacy.conditions import in_force, status_of, status_word
from woundcard.games.immortal_legacy.creature import LAST_STAGE, Creature
from woundcard.games.immortal_legacy.knockout import penalty
from woundcard.games.immortal_legacy.terms import Condition, Status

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


class Term(NamedTuple):
    label: str
    amount: int
    source: Source = Source.CHAPTER


_MODIFIERS = {
    Condition.RATTLED: dict.fromkeys(Skill, -2),
    Condition.PRONE: {Skill.ATTACK: -4, Skill.EVASION: -4},
    Condition.GRABBED: {Skill.EVASION: -4},
    Condition.DISTRACTED: {Skill.PERCEPTION: -4},
    Condition.INVISIBLE: {Skill.HIDING: 10},
}
_HELD = (Condition.IMMOBILIZED, Condition.PARALYZED)
_STOPPED_BY = {
    Skill.ATTACK: _HELD,
    Skill.EVASION: (*_HELD, Condition.WIDE_EYED),
    Skill.MANEUVER: (Condition.PARALYZED,),
    Skill.DASH: (*_HELD, Condition.GRABBED),
}
_NEEDS_WITS = (*_STOPPED_BY, Skill.CASTING, Skill.PERCEPTION)
_LIMITS = {
    Skill.ATTACK: {Condition.INCORPOREAL: "physical attacks miss"},
    Skill.CASTING: {
        Condition.FORMLESS: "no gestures or incantations",
        Condition.IMMOBILIZED: "no gestures",
        Condition.PARALYZED: "no gestures",
        Condition.MUTED: "no incantations or Spellsong",
    },
    Skill.PERCEPTION: {Condition.BLINDED: "fails by sight", Condition.DEAFENED: "fails by ear"},
}


def terms(creature: Creature, rulings: Rulings, skill: Skill) -> list[Term]:
    """The situational modifiers to one kind of roll."""
    found = []
    if knockout := penalty(creature):
        printed = creature.stage < LAST_STAGE
        found.append(Term("Knockout", knockout, Source.CHAPTER if printed else Source.RULING))
    conditions = in_force(creature)
    for condition in conditions:
        if amount := _MODIFIERS.get(condition, {}).get(skill):
            found.append(Term(condition.label, amount))
    if Condition.BLINDED in conditions and not creature.blind_fighting:
        if skill is Skill.MANEUVER:
            found.append(Term("Blinded", BLIND_PENALTY))
        elif skill in (Skill.ATTACK, Skill.EVASION) and not MANEUVERS.switched(rulings):
            found.append(Term("Blinded", BLIND_PENALTY, Source.RULING))
    return found


def modifier(creature: Creature, rulings: Rulings, skill: Skill) -> int:
    return sum(term.amount for term in terms(creature, rulings, skill))


def with_bonus(creature: Creature, rulings: Rulings, skill: Skill, bonus: int) -> tuple[int, str]:
    """All that is added to the die, and its parts in words."""
    every = [Term(skill.capitalize(), bonus), *terms(creature, rulings, skill)]
    words = ", ".join(f"{term.label} {signed(term.amount)}" for term in every)
    return sum(term.amount for term in every), words


def stopped_by(creature: Creature, rulings: Rulings, skill: Skill) -> list[str]:
    """Whatever makes this roll fail, or keeps it from being made."""
    causes = [each.label for each in _STOPPED_BY.get(skill, ()) if each in in_force(creature)]
    if skill in _NEEDS_WITS and status_of(creature, rulings) is not Status.UP:
        causes.insert(0, status_word(creature, rulings))
    return causes


def limits(creature: Creature, skill: Skill) -> dict[Condition, str]:
    """What rules out some uses of this roll."""
    every = _LIMITS.get(skill, {})
    return {each: words for each, words in every.items() if each in in_force(creature)}


def halved_if_hampered(creature: Creature, distance: int) -> int:
    return distance // 2 if Condition.HAMPERED in in_force(creature) else distance


def speed(creature: Creature, rulings: Rulings) -> int:
    if stopped_by(creature, rulings, Skill.DASH):
        return 0
    return halved_if_hampered(creature, creature.speed)
