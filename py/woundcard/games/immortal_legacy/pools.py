"""Magic Points and Spirit Points, mana and meditation."""

from attrs import evolve

from woundcard.engine import MAX_AMOUNT, Amount, Entry, Referee, Refused, Source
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
)
SPIRIT_POINTS = Entry(
    "SP and meditation",
    Source.CHAPTER,
    "A full night refills your SP, and a poor one returns half of what is missing. Quiet "
    "meditation somewhere spiritual restores some too: the longer, the more, as the GM judges.",
)


def _spent(creature: Creature, referee: Referee, held: int, amount: int, pool: str) -> int:
    must_be_alive(creature)
    if amount > held:
        raise Refused(f"Can't spend {amount} {pool} with {held} left.", "amount")
    referee.say(f"Spends {amount} {pool}: {change(held, held - amount)}.")
    return held - amount


def spend_mp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    return evolve(creature, mp=_spent(creature, referee, creature.mp, amount, "MP"))


def spend_sp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    return evolve(creature, sp=_spent(creature, referee, creature.sp, amount, "SP"))


def spend_crystal(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    left = _spent(creature, referee, creature.crystal, amount, "crystal mana")
    return evolve(creature, crystal=left)


def _restored(
    creature: Creature, referee: Referee, held: int, maximum: int, amount: int, cause: str
) -> int:
    must_be_alive(creature)
    now = min(maximum, held + amount)
    capped = " (the maximum)" if now < held + amount else ""
    referee.say(f"{cause}: {change(held, now)}{capped}.")
    return now


def restore_mp(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    cause = f"Takes in {amount} MP"
    mp = _restored(creature, referee, creature.mp, creature.max_mp, amount, cause)
    return evolve(creature, mp=mp)


def meditate(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    must_be_alive(creature)
    if status_of(creature, referee.rulings) is not Status.UP:
        raise Refused(f"No meditation while {status_word(creature, referee.rulings)}.")
    cause = f"Meditates for {amount} SP"
    sp = _restored(creature, referee, creature.sp, creature.max_sp, amount, cause)
    return evolve(creature, sp=sp)


def gain_crystal(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    cause = f"Gains {amount} crystal mana"
    crystal = _restored(creature, referee, creature.crystal, MAX_AMOUNT, amount, cause)
    return evolve(creature, crystal=crystal)
