"""Gaining and losing conditions, and levels of exhaustion."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Refused, Source, number, pick, with_carried
from woundcard.engine.words import change, listed, titled
from woundcard.games.fifth_edition.concentration import lose_concentration
from woundcard.games.fifth_edition.conditions import CONDITIONS, Condition
from woundcard.games.fifth_edition.creature import (
    FATAL_EXHAUSTION,
    Creature,
    current_hp,
    maximum_hp,
    must_be_alive,
)
from woundcard.games.fifth_edition.dying import die, wake
from woundcard.games.fifth_edition.modifiers import can_act, in_force

DURATION = Entry(
    "Conditions",
    Source.CHAPTER,
    "A condition lasts as long as its cause says. Having it twice is no worse than once, "
    "exhaustion apart, and immunity to it keeps it off. One that you held before becoming "
    "immune is suspended: it does nothing unless the immunity ends.",
)

Named = Annotated[Condition, pick("Condition")]
Held = Annotated[
    Condition, pick("Condition", offered=lambda each: (*each.conditions, *each.from_effects))
]
Levels = Annotated[
    int, number("Levels gained", -FATAL_EXHAUSTION, FATAL_EXHAUSTION, hint="Below 0 removes them")
]


@must_be_alive
def add_condition(creature: Creature, referee: Referee, condition: Named) -> Creature:
    if condition is Condition.EXHAUSTION:
        return exhaustion(creature, referee, 1)
    if reason := why_immune(creature, condition):
        referee.say(reason)
        return creature
    if condition in creature.conditions:
        referee.say(f"Already {condition}.")
        return creature
    creature = evolve(creature, conditions=tuple(sorted((*creature.conditions, condition))))
    return gained(creature, referee, condition)


def why_immune(creature: Creature, condition: Condition) -> str:
    if creature.immune_to(condition):
        return f"Not {condition}: immune."
    blocker = CONDITIONS.blocker(condition, in_force(creature))
    return f"Not {condition}: immune while {blocker}." if blocker else ""


def gained(creature: Creature, referee: Referee, condition: Condition) -> Creature:
    """What follows, for a creature that has just been given the condition."""
    implied = listed(
        each for each in CONDITIONS.implied_by(condition) if each in in_force(creature)
    )
    referee.say(titled(condition) + (f", and so {implied}." if implied else "."))
    if can_act(creature):
        return creature
    return lose_concentration(creature, referee, "Concentration is broken.")


@must_be_alive
def remove_condition(creature: Creature, referee: Referee, condition: Held) -> Creature:
    if condition is Condition.EXHAUSTION:
        return exhaustion(creature, referee, -1)
    if reason := why_it_stays(creature, condition):
        raise Refused(reason)
    others = tuple(each for each in creature.conditions if each is not condition)
    if others == creature.conditions:
        creature = with_carried(creature, condition, on=False)
    creature = evolve(creature, conditions=others)
    if condition is Condition.UNCONSCIOUS and creature.hp:
        return wake(creature, referee)
    return lost(creature, referee, condition)


def lost(creature: Creature, referee: Referee, condition: Condition) -> Creature:
    if condition in in_force(creature):
        referee.say(f"Still {condition}, but from one cause fewer.")
    else:
        referee.say(f"No longer {condition}.")
    return creature


def why_it_stays(creature: Creature, condition: Condition) -> str:
    """What stands in the way of removing a condition, if anything."""
    if condition in (*creature.conditions, *creature.from_effects):
        return ""
    if condition not in in_force(creature):
        return f"Not {condition}, so there is nothing to remove."
    if condition is Condition.UNCONSCIOUS:
        return "" if creature.knocked_out else "At 0 HP, only regaining HP wakes anyone."
    causes = (each for each in in_force(creature) if condition in CONDITIONS.implied_by(each))
    return f"{titled(condition)} for as long as {listed(sorted(causes))}."


@must_be_alive
def exhaustion(creature: Creature, referee: Referee, levels: Levels = 1) -> Creature:
    if levels > 0 and Condition.EXHAUSTION in creature.condition_immunities:
        referee.say("No exhaustion: immune.")
        return creature
    level = max(0, min(FATAL_EXHAUSTION, creature.exhaustion + levels))
    if level == creature.exhaustion:
        referee.say(f"Exhaustion stays at {level}.")
        return creature
    referee.say(f"Exhaustion: {change(creature.exhaustion, level)}.")
    hp, maximum = current_hp(creature, referee.rulings), maximum_hp(creature, referee.rulings)
    from_effects = min(creature.effect_exhaustion, level)
    creature = evolve(creature, exhaustion=level, effect_exhaustion=from_effects)
    if level == FATAL_EXHAUSTION:
        return die(creature, referee, "Six levels of exhaustion")
    new_maximum = maximum_hp(creature, referee.rulings)
    if new_maximum < maximum:
        lost = f", and HP {change(hp, new_maximum)}" if hp > new_maximum else ""
        referee.say(f"Maximum HP is halved: {change(maximum, new_maximum)}{lost}.")
    elif new_maximum > maximum:
        referee.say(f"Maximum HP is whole again: {change(maximum, new_maximum)}.")
    return evolve(creature, hp=min(hp, new_maximum))
