"""Which states make sense, and how the rest of a card follows a correction by hand."""

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.words import HOUR
from woundcard.games.fifth_edition import hit_dice
from woundcard.games.fifth_edition.concentration import NO_CONCENTRATION
from woundcard.games.fifth_edition.creature import (
    FATAL_EXHAUSTION,
    SAVES_TO_SETTLE,
    Creature,
    Status,
)
from woundcard.games.fifth_edition.modifiers import can_act


def invariants(creature: Creature) -> None:
    status = creature.status
    if creature.hp > creature.full_hp:
        raise Refused(f"HP can't be above the maximum of {creature.full_hp}.", "hp")
    if (creature.hp > 0) != (status is Status.UP):
        raise Refused(f"Nobody is {status} at {creature.hp} HP.", "status")
    if creature.exhaustion == FATAL_EXHAUSTION and status is not Status.DEAD:
        raise Refused("Nobody lives with six levels of exhaustion.", "exhaustion")
    if creature.failures == SAVES_TO_SETTLE and status is not Status.DEAD:
        raise Refused("Nobody lives with three failed death saves.", "failures")
    if (creature.successes or creature.failures) and status in (Status.UP, Status.STABLE):
        field = "successes" if creature.successes else "failures"
        raise Refused("Only the dying have death saves to count.", field)
    if creature.hit_dice_left < 0:
        raise Refused(f"There are only {creature.hit_dice} Hit Dice to spend.", "hit_dice_spent")
    hit_dice.check(creature)
    if creature.legendary_left < 0:
        uses = creature.legendary_resistance
        raise Refused(f"Legendary Resistance has only {uses} uses to spend.", "legendary_spent")
    if creature.knocked_out and not creature.hp:
        raise Refused("At 0 HP, someone who is knocked out is stable.", "knocked_out")
    if creature.concentrating and not can_act(creature):
        raise Refused("The incapacitated and the dead can't concentrate.", "concentrating")
    if creature.concentrating and NO_CONCENTRATION in creature.carried:
        raise Refused("An effect on this card rules out concentration.", "concentrating")


def reconcile(before: Creature, creature: Creature) -> Creature:
    """After a correction, bring the values that weren't edited into line with those that were."""
    if creature.status is before.status:
        creature = evolve(creature, status=_status_that_follows(before, creature))
    if creature.hp == before.hp:
        full = creature.full_hp
        hp = full if before.hp == before.full_hp else min(creature.hp, full)
        creature = evolve(creature, hp=max(1, hp) if creature.status is Status.UP else 0)
    if creature.status is not before.status:
        creature = _leave_behind(before, creature)
    if creature.will_wake != before.will_wake and creature.wakes_in == before.wakes_in:
        creature = evolve(creature, wakes_in=HOUR, hours_rolled=False)
    creature = hit_dice.reconcile(before, creature)
    creature = evolve(
        creature, effect_exhaustion=min(creature.effect_exhaustion, creature.exhaustion)
    )
    if creature.legendary_spent == before.legendary_spent and creature.legendary_left < 0:
        creature = evolve(creature, legendary_spent=creature.legendary_resistance)
    if creature.status is Status.DYING and before.lasting_failures == before.failures > 0:
        # A failure that is taken back by hand doesn't return at the next fall.
        creature = evolve(creature, lasting_failures=creature.failures % SAVES_TO_SETTLE)
    if before.concentrating and not can_act(creature):
        creature = evolve(creature, concentrating=False)
    return creature


def _status_that_follows(before: Creature, creature: Creature) -> Status:
    if creature.hp and not before.hp:
        return Status.UP
    if creature.exhaustion == FATAL_EXHAUSTION or creature.failures == SAVES_TO_SETTLE:
        return Status.DEAD
    if before.failures == SAVES_TO_SETTLE:
        return Status.DYING
    if before.exhaustion == FATAL_EXHAUSTION:
        return Status.STABLE
    if before.hp and not creature.hp:
        lingers = evolve(creature, status=Status.DYING).awaits_regeneration
        return Status.DEAD if creature.monster and not lingers else Status.DYING
    return creature.status


def _leave_behind(before: Creature, creature: Creature) -> Creature:
    """Clear the counts and timers that belonged to the previous status."""
    creature = evolve(creature, knocked_out=creature.knocked_out and not before.knocked_out)
    if creature.status is Status.DEAD:
        return creature
    recounted = (creature.successes, creature.failures) != (before.successes, before.failures)
    if not (recounted and creature.status is Status.DYING):
        creature = evolve(creature, successes=0, failures=0)
    if before.exhaustion == creature.exhaustion == FATAL_EXHAUSTION:
        creature = evolve(creature, exhaustion=FATAL_EXHAUSTION - 1)
    return creature
