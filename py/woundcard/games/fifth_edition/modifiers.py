"""The conditions in force, and what they add up to on each kind of roll and on speed."""

from collections.abc import Mapping

from woundcard.engine import Dice, Edge, Entry, Modifier, Modifiers, Part, Rulings, Source
from woundcard.engine.words import signed
from woundcard.games.fifth_edition.conditions import (
    CONDITIONS,
    CONDITIONS_2014,
    ENTRIES,
    FOES,
    Condition,
    Rolls,
)
from woundcard.games.fifth_edition.creature import Creature, Status, in_2014

ADVANTAGE = Entry(
    "Advantage and disadvantage",
    Source.CHAPTER,
    "Throw two d20s, and keep the better with advantage or the worse with disadvantage. More "
    "reasons add no more dice, and one of each cancels them all.",
)
SPEED = Entry(
    "Speed",
    Source.CHAPTER,
    "How many feet you can move on your turn. Exhaustion lowers it, and a condition that holds "
    "you in place makes it 0, whatever would raise it.",
)


D20 = Dice(1, 20)
STRENGTH_ADVANTAGE = "strength_advantage"


def applied(creature: Creature) -> list[Condition]:
    """The conditions that no other condition brought, suspended ones included."""
    down = creature.will_wake or creature.status is Status.DYING
    return sorted({*creature.conditions, *[Condition.UNCONSCIOUS] * down})


def in_force(creature: Creature) -> Mapping[Condition, Condition | None]:
    """Each condition that has effect, with the one that brought it."""
    held = [*creature.conditions, *creature.from_effects]
    held = [each for each in held if not creature.immune_to(each)]
    held += [Condition.UNCONSCIOUS] * (creature.will_wake or creature.status is Status.DYING)
    held += [Condition.EXHAUSTION] * bool(creature.exhaustion_felt)
    # No immunity lets the paralyzed act, or keeps anyone awake at 0 HP.
    return CONDITIONS.in_force(held, [Condition.PRONE] * creature.immune_to(Condition.PRONE))


def can_act(creature: Creature) -> bool:
    return creature.status is Status.UP and Condition.INCAPACITATED not in in_force(creature)


def from_exhaustion(creature: Creature, rulings: Rulings, rolls: Rolls) -> Modifiers:
    """No other condition touches a death save or a Constitution save."""
    level = creature.exhaustion_felt
    if not level or rolls in (*FOES, Rolls.SPEED):
        return Modifiers()
    tired = Modifier(f"Level {level} exhaustion", entry=ENTRIES[Condition.EXHAUSTION])
    if not in_2014(rulings):
        return Modifiers([tired._replace(bonus=-2 * level)])
    return Modifiers(
        [tired._replace(edge=Edge.DISADVANTAGE)] * (rolls is Rolls.CHECKS or level >= 3)
    )


def modifier(creature: Creature, rulings: Rulings, rolls: Rolls) -> Modifiers:
    conditions = CONDITIONS_2014 if in_2014(rulings) else CONDITIONS
    found = conditions.modifiers(rolls, sorted(in_force(creature)))
    strong = rolls is Rolls.STRENGTH_SAVES and STRENGTH_ADVANTAGE in creature.carried
    given = [Modifier("An effect", edge=Edge.ADVANTAGE)] * strong
    return found.after(*from_exhaustion(creature, rulings, rolls), *given)


def helper_edge(creature: Creature, rulings: Rulings) -> Edge:
    return modifier(creature, rulings, Rolls.CHECKS).edge


def own_bonuses(bonuses: Mapping[str, int]) -> list[Modifier]:
    return [Modifier(label, bonus) for label, bonus in bonuses.items() if bonus]


def constitution_save(creature: Creature) -> list[Modifier]:
    label = "Constitution" if creature.constitution_save is None else "Constitution save"
    return own_bonuses({label: creature.own_constitution_save})


def speed(creature: Creature, rulings: Rulings) -> tuple[int, tuple[Part, ...]]:
    """The speed in feet, and its terms."""
    feet, level = creature.speed, creature.exhaustion_felt
    parts = [Part("Usual speed", f"{feet} ft")]
    if level and not in_2014(rulings):
        feet = max(0, feet - 5 * level)
        parts.append(Part(f"Exhaustion {level}", f"{signed(-5 * level)} ft"))
    elif level >= 2:
        feet = 0 if level >= 5 else feet // 2
        parts.append(Part(f"Exhaustion {level}", "can't move" if level >= 5 else "halved"))
    held = modifier(creature, rulings, Rolls.SPEED)
    return 0 if held else feet, (*parts, *held.parts)
