"""Magic Points and Spirit Points, mana and meditation."""

from attrs import evolve

from woundcard.engine import (
    MAX_AMOUNT,
    Amount,
    Entry,
    Referee,
    Refused,
    Rulings,
    Source,
    only_if,
    refuses,
)
from woundcard.engine.words import change
from woundcard.games.immortal_legacy.conditions import status_of, status_word
from woundcard.games.immortal_legacy.creature import Creature, must_be_alive
from woundcard.games.immortal_legacy.terms import Status

MAGIC_POINTS = Entry(
    "MP and mana",
    Source.CHAPTER,
    "A full night refills your MP, and a poor one returns half of what is missing. Crystal mana "
    "is spent in their stead, and refills nothing. Mana that you drink or breathe restores as "
    "much as the GM says.",
    "Magic Points and Spirit Points",
)
SPIRIT_POINTS = Entry(
    "SP and meditation",
    Source.CHAPTER,
    "A full night refills your SP, and a poor one returns half of what is missing. Quiet "
    "meditation somewhere spiritual restores some too: the longer, the more, as the GM judges.",
    "Spirit Points",
)


def _spent(referee: Referee, held: int, amount: int, pool: str) -> int:
    if amount > held:
        raise Refused(f"Can't spend {amount} {pool} with {held} left.", "amount")
    referee.say(f"Spends {amount} {pool}: {change(held, held - amount)}.")
    return held - amount


@must_be_alive
@only_if(lambda creature: creature.max_mp, "This creature has no MP.")
def spend_mp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    if amount > creature.mp and creature.crystal:
        raise Refused(
            f"Can't spend {amount} MP with {creature.mp} left. "
            f"To spend any of the {creature.crystal} crystal mana, tap it.",
            "amount",
        )
    return evolve(creature, mp=_spent(referee, creature.mp, amount, "MP"))


@must_be_alive
@only_if(lambda creature: creature.max_sp, "This creature has no SP.")
def spend_sp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    return evolve(creature, sp=_spent(referee, creature.sp, amount, "SP"))


@must_be_alive
def spend_crystal(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    left = _spent(referee, creature.crystal, amount, "crystal mana")
    return evolve(creature, crystal=left)


def _restored(referee: Referee, held: int, maximum: int, amount: int, cause: str) -> int:
    now = min(maximum, held + amount)
    capped = " (the maximum)" if now < held + amount else ""
    referee.say(f"{cause}: {change(held, now)}{capped}.")
    return now


@must_be_alive
def restore_mp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    cause = f"Takes in {amount} MP"
    mp = _restored(referee, creature.mp, creature.max_mp, amount, cause)
    return evolve(creature, mp=mp)


def _why_no_meditation(creature: Creature, rulings: Rulings) -> str:
    awake = status_of(creature, rulings) is Status.UP
    return "" if awake else f"No meditation while {status_word(creature, rulings)}."


@must_be_alive
@refuses(_why_no_meditation)
def meditate(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    cause = f"Meditates for {amount} SP"
    sp = _restored(referee, creature.sp, creature.max_sp, amount, cause)
    return evolve(creature, sp=sp)


@must_be_alive
def gain_crystal(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    cause = f"Gains {amount} crystal mana"
    crystal = _restored(referee, creature.crystal, MAX_AMOUNT, amount, cause)
    return evolve(creature, crystal=crystal)
