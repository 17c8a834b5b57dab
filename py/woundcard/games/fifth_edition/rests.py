"""Short rests with their Hit Dice, and long rests."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Activity,
    Dice,
    Entry,
    Referee,
    Roll,
    Rulings,
    Source,
    flag,
    number,
    pick,
    refuses,
)
from woundcard.engine.words import change, counted, duration, signed
from woundcard.games.fifth_edition import hit_dice as sizes
from woundcard.games.fifth_edition.afflictions import exhaustion
from woundcard.games.fifth_edition.concentration import lose_concentration
from woundcard.games.fifth_edition.conditions import Condition
from woundcard.games.fifth_edition.creature import (
    DIE_SIZES,
    MOST_HIT_DICE,
    Creature,
    HitDie,
    Status,
    in_2014,
    maximum_hp,
    missing_hp,
)
from woundcard.games.fifth_edition.dying import after_a_short_rest, clear_lasting_failures, regain
from woundcard.games.fifth_edition.house_rules import short_rest_length
from woundcard.games.fifth_edition.injuries import after_a_long_rest
from woundcard.games.fifth_edition.modifiers import speed
from woundcard.games.fifth_edition.traits import recharge

SHORT_REST = Entry(
    "Short rest",
    Source.CHAPTER,
    "An hour of nothing strenuous, at whose end you may spend Hit Dice. In 2024 you need 1 HP to "
    "start one, and a fight, a levelled spell or damage spoils it.",
    rulings=("edition", "rest_lengths"),
)
HIT_DICE = Entry(
    "Hit Dice",
    Source.CHAPTER,
    "After a short rest, spend them one at a time, deciding after each. A die heals its roll "
    "plus your Constitution modifier: at least 1 in 2024, and at least 0 in 2014. With dice of "
    "several sizes you choose each one, and the card takes the largest unless told.",
    rulings=("edition",),
)
LONG_REST = Entry(
    "Long rest",
    Source.CHAPTER,
    "Eight hours, mostly asleep, begun with at least 1 HP. It restores all HP, ends temporary HP "
    "and, with food and drink, lifts a level of exhaustion. All Hit Dice return in 2024; in 2014 "
    "half your total do, and at least one. The rules allow one a day. One that is broken after "
    "an hour or more counts as a short rest.",
    rulings=("edition", "rest_lengths"),
)
AFTER_A_REST = Entry(
    "The end of a rest",
    Source.RULING,
    "Hit Dice can be spent until time moves on or you take damage. A long rest lifts exhaustion "
    "before it restores HP, and brings back the largest Hit Dice first. Its sleep ends "
    "concentration. Whoever can stand is no longer prone after a rest. Other conditions stay "
    "until you remove them.",
)

DiceToSpend = Annotated[
    int, number("Hit Dice to spend", 0, MOST_HIT_DICE, hint="Or spend them one by one afterwards")
]


def why_no_short_rest(creature: Creature, rulings: Rulings) -> str:
    if creature.status in (Status.DYING, Status.DEAD):
        return f"No rest for the {creature.status}."
    return "" if creature.hp or in_2014(rulings) else "A short rest needs at least 1 HP."


def why_no_long_rest(creature: Creature) -> str:
    if creature.status is Status.DEAD:
        return "No rest for the dead."
    return "" if creature.hp else "A long rest needs at least 1 HP."


@refuses(why_no_short_rest)
def start_short_rest(creature: Creature, _referee: Referee, **_values: object) -> Creature:
    return creature


@refuses(lambda creature, _: why_no_long_rest(creature))
def start_long_rest(creature: Creature, _referee: Referee, **_values: object) -> Creature:
    return creature


def short_rest(creature: Creature, referee: Referee, hit_dice: DiceToSpend = 0) -> Creature:
    creature = evolve(start_short_rest(creature, referee), rested=True)
    left = counted(creature.hit_dice_left, "Hit Die", "Hit Dice")
    referee.say(f"Finishes a short rest, with {left} to spend.")
    for at in range(1, hit_dice + 1):
        if reason := why_no_hit_die(creature, referee.rulings):
            referee.say(reason)
            break
        label = f"Hit Die {at} of {hit_dice}" if hit_dice > 1 else "Hit Die"
        before, creature = creature, _spend(creature, referee, None, label)
        if creature.hit_dice_left == before.hit_dice_left:
            break  # Declining one die keeps all the rest.
    creature = after_a_short_rest(creature, referee)
    return _stand_up(recharge(creature, referee, long_rest=False), referee)


def why_no_hit_die(creature: Creature, rulings: Rulings) -> str:
    if not creature.rested or creature.status in (Status.DYING, Status.DEAD):
        return "Hit Dice are spent at the end of a short rest."
    if creature.no_healing:
        return "Can't regain HP."
    if not creature.hit_dice_left:
        return "No Hit Dice are left."
    return "" if missing_hp(creature, rulings) else "At full HP, a Hit Die would be wasted."


@refuses(why_no_hit_die)
def spend_hit_die(
    creature: Creature,
    referee: Referee,
    die: Annotated[
        HitDie | None, pick("Size of the die", DIE_SIZES, offered=sizes.on_offer)
    ] = None,
) -> Creature:
    """Without `die`, the largest that is left."""
    return _spend(creature, referee, die, "Hit Die")


def _spend(creature: Creature, referee: Referee, die: HitDie | None, label: str) -> Creature:
    die = sizes.to_spend(creature, die)
    dice, bonus = Dice(1, die.sides), creature.constitution
    hint = f"Constitution ({signed(bonus)})."
    roll = Roll(label, dice, bonus, hint=hint, entry=HIT_DICE, id="hit_die", decline="Keep the die")
    if (rolled := referee.optional_roll(roll)) is None:
        return creature
    least = 0 if in_2014(referee.rulings) else 1
    creature = sizes.spend(creature, die)
    healed = f"{rolled}" if rolled >= least else f"the minimum of {least}"
    cause = f"Healed {healed} ({counted(creature.hit_dice_left, 'Hit Die', 'Hit Dice')} left)"
    return regain(creature, referee, max(least, rolled), cause)


def long_rest(
    creature: Creature,
    referee: Referee,
    fed: Annotated[bool, flag("Had food and drink", advanced=True)] = True,
) -> Creature:
    creature = start_long_rest(creature, referee)
    if creature.exhaustion and fed:
        creature = exhaustion(creature, referee, -1)
    elif creature.exhaustion:
        referee.say(f"With no food and drink, exhaustion stays at {creature.exhaustion}.")
    if creature.hp_drained:
        was, creature = maximum_hp(creature, referee.rulings), evolve(creature, hp_drained=0)
        now = maximum_hp(creature, referee.rulings)
        referee.say(f"Maximum HP is restored: {change(was, now)}.")
    if missing := missing_hp(creature, referee.rulings):
        creature = regain(creature, referee, missing, "A long rest restores all HP")
    else:
        referee.say("Finishes a long rest at full HP.")
    if creature.temp_hp:
        referee.say(f"Temporary HP end: {change(creature.temp_hp, 0)}.")
    creature = _regain_hit_dice(evolve(creature, temp_hp=0, rested=False), referee)
    creature = recharge(creature, referee, long_rest=True)
    creature = after_a_long_rest(clear_lasting_failures(creature, referee), referee)
    return _stand_up(lose_concentration(creature, referee, "Sleep ends concentration."), referee)


def broken_long_rest(
    creature: Creature, referee: Referee, seconds: int, **_values: object
) -> Creature:
    needed = short_rest_length(referee.rulings)
    if seconds < needed or why_no_short_rest(creature, referee.rulings):
        return creature
    referee.say(
        f"The long rest is broken after {duration(needed)} or more, so it counts as a short one."
    )
    return short_rest(creature, referee)


def _regain_hit_dice(creature: Creature, referee: Referee) -> Creature:
    if not (spent := creature.hit_dice_spent):
        return creature
    most = max(1, creature.hit_dice // 2) if in_2014(referee.rulings) else spent
    after = sizes.regain(creature, most)
    every = "The spent" if in_2014(referee.rulings) else "All"
    share = f"Half of {creature.hit_dice}" if after.hit_dice_spent else every
    referee.say(f"{share} Hit Dice return: {change(creature.hit_dice_left, after.hit_dice_left)}.")
    return after


def _stand_up(creature: Creature, referee: Referee) -> Creature:
    if Condition.PRONE not in creature.conditions or not speed(creature, referee.rulings)[0]:
        return creature
    referee.say("No longer prone.")
    others = tuple(each for each in creature.conditions if each is not Condition.PRONE)
    return evolve(creature, conditions=others)


def break_off_rest(creature: Creature, referee: Referee) -> Creature:
    if not why_no_hit_die(creature, referee.rulings):
        referee.say("With a fight on, it is too late for Hit Dice.")
    return evolve(creature, rested=False)


def elapse(creature: Creature, seconds: int, _activity: Activity) -> Creature:
    """End the chance to spend Hit Dice that a short rest gave."""
    return evolve(creature, rested=False) if creature.rested and seconds else creature
