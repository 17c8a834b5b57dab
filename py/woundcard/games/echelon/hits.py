"""Damage and stress, and the fall that an empty pool brings."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Amount, Entry, Referee, Ruling, Source, number, only_if
from woundcard.engine.words import change
from woundcard.games.echelon.character import POOL_NAMES, Character, Harm, Status
from woundcard.games.echelon.incapacitated import LIMITS, empty_pools
from woundcard.games.echelon.mortality import roll_mortality
from woundcard.games.echelon.wounds import available, take_wound

UNCONSCIOUS = Entry(
    "Unconscious",
    Source.CHAPTER,
    "With either pool empty you are out, and not Stable. You can't act, see or hear, you notice "
    "nothing, and you fail every Challenge made against you. Hits still land, and each forces a "
    "Mortality roll. Treatment or a rest wakes you.",
    "becoming",
)
WOUND_ON_FALLING = Entry(
    "A Wound on falling",
    Source.RULING,
    "The chapter gives a fall some chance of a Wound, but no odds. So the card lets the GM deal "
    "one, of the kind that emptied the pool, for as long as you stay down. It is no Mortality "
    "roll, and doesn't make you Critical.",
    rulings=("roll_on_falling",),
)
ROLL_ON_FALLING = Ruling(
    "roll_on_falling",
    "A Mortality roll on falling",
    "The chapter calls for the roll when the unconscious are hit, but also speaks of Wounds as "
    "they fall. Damage past 0 is lost either way, and knocking out the Incapacitated never rolls.",
    {"no": "Only later hits roll; the GM may deal a Wound", "yes": "The fall forces a roll too"},
)

HIT_NAMES = {Harm.PHYSICAL: "damage", Harm.STRESS: "stress"}


must_be_alive = only_if(lambda each: each.status is not Status.DEAD, "Dead, and death is final.")


@must_be_alive
def damage(character: Character, referee: Referee, amount: Amount) -> Character:
    return _hit(character, referee, {Harm.PHYSICAL: amount})


@must_be_alive
def stress(character: Character, referee: Referee, amount: Amount) -> Character:
    return _hit(character, referee, {Harm.STRESS: amount})


@must_be_alive
def damage_and_stress(
    character: Character,
    referee: Referee,
    damage: Annotated[int, number("Damage")],
    stress: Annotated[int, number("Stress")],
) -> Character:
    return _hit(character, referee, {Harm.PHYSICAL: damage, Harm.STRESS: stress})


def _hit(before: Character, referee: Referee, amounts: dict[Harm, int]) -> Character:
    harms = tuple(harm for harm, amount in amounts.items() if amount)
    if not harms:
        referee.say("A hit for 0 does nothing.")
        return before
    character = before
    for harm in harms:
        character = _lose(character, referee, harm, amounts[harm])
    if character.status is Status.UNCONSCIOUS:
        return character if character.simple else roll_mortality(character, referee, harms)
    felled_by = tuple(harm for harm in harms if harm in character.emptied)
    if not felled_by:
        return character
    if felled_by == (Harm.PHYSICAL,) and before.hp and before.stays_up and not before.simple:
        referee.say(f"Stays up by training, Incapacitated: {LIMITS}.")
        return evolve(character, status=Status.INCAPACITATED)
    return _fall(character, referee, felled_by, harms)


def _lose(character: Character, referee: Referee, harm: Harm, amount: int) -> Character:
    had = character.pool(harm)
    left = max(0, had - amount)
    loss = f"{change(had, left)}{' (it stops at 0)' * (amount > had)}" if had else "stays at 0"
    referee.say(f"Takes {amount} {HIT_NAMES[harm]}: {POOL_NAMES[harm]} {loss}.")
    return character.with_pool(harm, left)


def _fall(
    character: Character, referee: Referee, felled_by: tuple[Harm, ...], harms: tuple[Harm, ...]
) -> Character:
    fallen = evolve(character, status=Status.UNCONSCIOUS)
    if character.simple:
        referee.say("Out of the fight.")
        return fallen
    referee.say(f"Falls unconscious, at {empty_pools(character)}.")
    if ROLL_ON_FALLING.switched(referee.rulings) and character.status is Status.STABLE:
        return roll_mortality(fallen, referee, harms)
    return evolve(fallen, felled_by=felled_by)


def fall_may_wound(character: Character) -> bool:
    down = character.status is Status.UNCONSCIOUS
    return down and bool(available(character, *character.felled_by))


@only_if(fall_may_wound, "No Wound is on offer: a fall gives one at most, while it lasts.")
def fall_wound(character: Character, referee: Referee) -> Character:
    """The Wound that the GM may deal to someone who has just fallen."""
    return evolve(take_wound(character, referee, *character.felled_by), felled_by=())


@only_if(lambda each: each.simple, "This card follows the full rules already.")
def use_full_rules(character: Character, referee: Referee) -> Character:
    referee.say("Follows the full rules from now on.")
    return evolve(character, simple=False)
