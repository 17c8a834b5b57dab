"""Keeping a spell going through damage."""

from attrs import evolve

from woundcard.engine import Edge, Entry, Modifier, Modifiers, Referee, Rulings, Source, only_if
from woundcard.games.fifth_edition.conditions import Rolls
from woundcard.games.fifth_edition.creature import Creature, in_2014
from woundcard.games.fifth_edition.modifiers import (
    D20,
    can_act,
    constitution_save,
    from_exhaustion,
    own_bonuses,
)

LOWEST_DC = 10
HIGHEST_DC_2024 = 30
NO_CONCENTRATION = "no_concentration"

CONCENTRATION = Entry(
    "Concentration",
    Source.CHAPTER,
    "Each time you are damaged, even if temporary HP take it all, make a Constitution save or "
    "lose the spell. The DC is half the damage, rounded down, and at least 10; in 2024 it stops "
    "at 30. Starting another such spell, being incapacitated or dying outright also ends it.",
    rulings=("edition",),
)


@only_if(can_act, "The incapacitated and the dead can't concentrate.")
@only_if(
    lambda creature: NO_CONCENTRATION not in creature.carried,
    "An effect on this card rules out concentration.",
)
def concentrate(creature: Creature, referee: Referee) -> Creature:
    again = creature.concentrating
    referee.say("Concentrates on a new spell, which ends the last." if again else "Concentrating.")
    return evolve(creature, concentrating=True)


@only_if(lambda creature: creature.concentrating, "There is no concentration to end.")
def end_concentration(creature: Creature, referee: Referee) -> Creature:
    return lose_concentration(creature, referee, "Concentration ends.")


def lose_concentration(creature: Creature, referee: Referee, sentence: str) -> Creature:
    if not creature.concentrating:
        return creature
    referee.say(sentence)
    return evolve(creature, concentrating=False)


def concentration_modifier(creature: Creature, rulings: Rulings) -> Modifiers:
    bonuses = constitution_save(creature) + own_bonuses({"Own bonus": creature.concentration_bonus})
    feature = [Modifier("Own feature", edge=Edge.ADVANTAGE)] * creature.concentration_advantage
    return from_exhaustion(creature, rulings, Rolls.SAVES).after(*bonuses, *feature)


def keep_concentration(creature: Creature, referee: Referee, damage: int) -> Creature:
    """The save that follows damage."""
    if not creature.concentrating:
        return creature
    dc = max(LOWEST_DC, damage // 2)
    if not in_2014(referee.rulings):
        dc = min(dc, HIGHEST_DC_2024)
    save = concentration_modifier(creature, referee.rulings).check(
        "Concentration save",
        D20,
        dc,
        "A failure ends the spell.",
        entry=CONCENTRATION,
        id="concentration_save",
    )
    if referee.check(save).passed:
        return creature
    return lose_concentration(creature, referee, "Concentration is broken.")
