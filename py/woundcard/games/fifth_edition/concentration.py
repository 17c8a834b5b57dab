"""Keeping a spell going through damage."""

from attrs import evolve

from woundcard.engine import Check, Entry, Referee, Refused, Rulings, Source
from woundcard.games.fifth_edition.creature import Creature, in_2014
from woundcard.games.fifth_edition.modifiers import Modifier, Rolls, can_act, from_exhaustion

LOWEST_DC = 10
HIGHEST_DC_2024 = 30

CONCENTRATION = Entry(
    "Concentration",
    Source.CHAPTER,
    "Each time you are damaged, even if temporary HP take it all, make a Constitution save or "
    "lose the spell. The DC is half the damage, rounded down, and at least 10; in 2024 it stops "
    "at 30. Starting another such spell, being incapacitated or dying outright also ends it.",
)


def concentrate(creature: Creature, referee: Referee) -> Creature:
    if not can_act(creature):
        raise Refused("The incapacitated and the dead can't concentrate.")
    again = creature.concentrating
    referee.say("Concentrates on a new spell, which ends the last." if again else "Concentrating.")
    return evolve(creature, concentrating=True)


def end_concentration(creature: Creature, referee: Referee) -> Creature:
    if not creature.concentrating:
        raise Refused("There is no concentration to end.")
    return lose_concentration(creature, referee, "Concentration ends.")


def lose_concentration(creature: Creature, referee: Referee, sentence: str) -> Creature:
    if not creature.concentrating:
        return creature
    referee.say(sentence)
    return evolve(creature, concentrating=False)


def concentration_modifier(creature: Creature, rulings: Rulings) -> Modifier:
    bonuses = {"Constitution": creature.constitution, "Own bonus": creature.concentration_bonus}
    helped_by = ("Own feature",) if creature.concentration_advantage else ()
    tired = from_exhaustion(creature, rulings, Rolls.SAVES)
    return tired.plus(bonuses)._replace(helped_by=helped_by)


def keep_concentration(creature: Creature, referee: Referee, damage: int) -> Creature:
    """The save that follows damage."""
    if not creature.concentrating:
        return creature
    dc = max(LOWEST_DC, damage // 2)
    if not in_2014(referee.rulings):
        dc = min(dc, HIGHEST_DC_2024)
    modifier = concentration_modifier(creature, referee.rulings)
    hint = modifier.hint("A failure ends the spell.")
    save = Check(
        "Concentration save",
        modifier.edge.dice,
        modifier.bonus,
        dc,
        hint=hint,
        entry=CONCENTRATION,
        id="concentration_save",
    )
    if referee.check(save).passed:
        return creature
    return lose_concentration(creature, referee, "Concentration is broken.")
