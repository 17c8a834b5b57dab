"""A creature's traits that keep it in the fight: regeneration, and refusing to fall."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Check, Entry, Referee, Refused, Rulings, Source, number, only_if
from woundcard.engine.words import change
from woundcard.games.fifth_edition.conditions import Rolls
from woundcard.games.fifth_edition.creature import (
    MOST_LEGENDARY,
    Creature,
    DamageType,
    Status,
    missing_hp,
)
from woundcard.games.fifth_edition.dying import die, regain
from woundcard.games.fifth_edition.modifiers import D20, constitution_save, from_exhaustion

FORTITUDE_DC = 5

REGENERATION = Entry(
    "Regeneration",
    Source.CHAPTER,
    "The creature heals as each of its turns starts. Some types of damage make it miss the next "
    "time. Most need 1 HP for it. A troll doesn't: at 0 HP it makes no death saves, no further "
    "damage kills it, and it dies only if a turn starts there with its regeneration stopped.",
    "regenerate troll",
)
UNDEAD_FORTITUDE = Entry(
    "Undead Fortitude",
    Source.CHAPTER,
    "A hit that would drop the creature leaves it on 1 HP if it passes a Constitution save. The "
    "DC is 5 more than the damage. Radiant damage and critical hits allow no save.",
    "zombie",
)
RELENTLESS = Entry(
    "Relentless",
    Source.CHAPTER,
    "Once between rests, a small enough hit that would drop the creature leaves it on 1 HP.",
)
ABSORPTION = Entry(
    "Absorption",
    Source.CHAPTER,
    "Damage of this type heals the creature by its amount, and does no harm.",
    "absorbs golem",
)
NO_HEALING = Entry(
    "Swarms can't heal",
    Source.CHAPTER,
    "A swarm regains no hit points, even from a rest, and takes no temporary ones.",
)
LEGENDARY_RESISTANCE = Entry(
    "Legendary Resistance",
    Source.CHAPTER,
    "A few times a day, the creature may turn a failed save into a success. The card counts them, "
    "and a long rest brings them back.",
)
TRAITS_COME_FIRST = Entry(
    "Traits before massive damage",
    Source.RULING,
    "Relentless, Undead Fortitude and a troll's regeneration work however much damage is left "
    "over. The first two also come before an attacker's choice to knock out. A troll can be "
    "knocked out, and wakes when it next regenerates.",
)


def regenerate(creature: Creature, referee: Referee) -> Creature:
    """Play regeneration, as the creature's turn starts."""
    if creature.regeneration_stopped:
        creature = evolve(creature, regeneration_stopped=False)
        if creature.awaits_regeneration:
            return die(creature, referee, "Starts a turn at 0 HP and can't regenerate")
        referee.say("Doesn't regenerate this turn.")
    elif will_regenerate(creature, referee.rulings):
        points = creature.regeneration
        return regain(creature, referee, points, f"Regenerates {points}")
    return creature


def will_regenerate(creature: Creature, rulings: Rulings) -> bool:
    able = creature.regenerates and (creature.hp or creature.regenerates_at_zero)
    return bool(able and missing_hp(creature, rulings))


@only_if(
    lambda creature: creature.regenerates and not creature.regeneration_stopped,
    "There is no regeneration to stop.",
)
def stop_regeneration(creature: Creature, referee: Referee) -> Creature:
    referee.say("Won't regenerate next turn.")
    return evolve(creature, regeneration_stopped=True)


def after_damage(creature: Creature, referee: Referee, kind: DamageType | None) -> Creature:
    stops = kind in creature.regeneration_stopped_by and creature.regenerates
    if stops and not creature.regeneration_stopped:
        return stop_regeneration(creature, referee)
    return creature


def fortitude_save(creature: Creature, rulings: Rulings, damage: int) -> Check:
    modifier = from_exhaustion(creature, rulings, Rolls.SAVES).after(*constitution_save(creature))
    return modifier.check(
        "Undead Fortitude",
        D20,
        FORTITUDE_DC + damage,
        "Passing this Constitution save leaves it on 1 HP.",
        entry=UNDEAD_FORTITUDE,
        id="undead_fortitude",
    )


def refuse_to_fall(
    creature: Creature, referee: Referee, damage: int, *, allows_save: bool, at_the_table: bool
) -> Creature:
    """A creature that damage has just brought to 0 HP, back on 1 if a trait keeps it there."""
    if damage <= creature.relentless and not creature.relentless_spent:
        referee.say("Relentless: stays up on 1 HP.")
        return evolve(creature, hp=1, relentless_spent=True)
    if not creature.undead_fortitude:
        return creature
    save = fortitude_save(creature, referee.rulings, damage)
    if not allows_save:
        referee.say("Such a hit allows no Undead Fortitude.")
    elif at_the_table and not save.chance:
        referee.say(f"Undead Fortitude can't reach DC {save.against}.")
    elif referee.check(save).passed:
        referee.say("Stays up on 1 HP.")
        return evolve(creature, hp=1)
    return creature


@only_if(
    lambda creature: creature.legendary_resistance and creature.status is not Status.DEAD,
    "There is no Legendary Resistance to use.",
)
def legendary_resistance(
    creature: Creature,
    referee: Referee,
    uses: Annotated[
        int, number("Uses", -MOST_LEGENDARY, MOST_LEGENDARY, hint="Below 0 gives them back")
    ] = 1,
) -> Creature:
    if uses > creature.legendary_left:
        raise Refused(f"Legendary Resistance has {creature.legendary_left or 'no'} uses left.")
    after = evolve(creature, legendary_spent=max(0, creature.legendary_spent + uses))
    referee.say(f"Legendary Resistance: {change(creature.legendary_left, after.legendary_left)}.")
    return after


def recharge(creature: Creature, referee: Referee, *, long_rest: bool) -> Creature:
    if creature.relentless_spent:
        referee.say("Relentless is ready again.")
        creature = evolve(creature, relentless_spent=False)
    if long_rest and creature.legendary_spent:
        return legendary_resistance(creature, referee, -creature.legendary_spent)
    return creature
