"""A night's sleep, with its healer, and the items that stand in for one."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Amount,
    Entry,
    Referee,
    Refused,
    Roll,
    Ruling,
    Source,
    Timer,
    flag,
    number,
    pick,
)
from woundcard.engine.words import DAY, HOUR, added, change, duration, figure, listed
from woundcard.games.immortal_legacy import knockout, natures
from woundcard.games.immortal_legacy.conditions import deprivations
from woundcard.games.immortal_legacy.creature import Creature, must_be_alive
from woundcard.games.immortal_legacy.death import announced
from woundcard.games.immortal_legacy.modifiers import D10
from woundcard.games.immortal_legacy.terms import Condition
from woundcard.games.immortal_legacy.wounds import regain_hp

NIGHT = 8 * HOUR
ENOUGH_SLEEP = 6 * HOUR
HEALER_DL = 10

SLEEP = Entry(
    "A night's rest",
    Source.CHAPTER,
    "Six hours of safe sleep bring back Endurance plus Vitality ranks in HP, and all your MP and "
    "SP. A short night, or one broken by a call to arms, gives half those HP, rounded down, and "
    "half of the MP and SP that you lack. A night awake heals nothing.",
    "resting and recovery",
    ("night_fatigue",),
)
ROUGH_NIGHTS = Entry(
    "Rough nights",
    Source.RULING,
    "Sleep on hostile ground is poor. Halves round down, no sleep returns no MP or SP, and a "
    "night never costs HP. Hazards run on until morning, and a night spent Exposed is best "
    "called poor. A sleep that is stopped early keeps its grade after 6 hours, is poor after 1 to "
    "6, and before that gives nothing.",
)
SLEEPLESS = Entry(
    "Rest for the sleepless",
    Source.RULING,
    "Six quiet hours serve as sleep for plants and Elementals. Fabricated and Undead creatures "
    "regain only SP, unless you tick Regeneration or a pool that recharges. Repair them with "
    "Heal: a healer's night does nothing for them.",
)
HEALERS = Entry(
    "Healers",
    Source.CHAPTER,
    "A healer who sits up with you rolls Healing, to add to the night's recovery. Each can tend "
    "one patient a night, and can be hired.",
)
HEALERS_SHARE = Entry(
    "What a healer adds",
    Source.WIDER_GAME,
    "Each point by which the Healing check beats DL 10 is 1 HP more.",
)
TENDING = Entry(
    "Counting a healer's HP",
    Source.RULING,
    "They are added after any halving, but not to a night awake, and they leave taint alone. You "
    "may type them in place of the roll. There is no roll if the night alone heals all it can.",
)
ITEMS = Entry(
    "Healing items",
    Source.CHAPTER,
    "Herbs, salves and poultices restore HP or cure a given illness. You must still sleep that "
    "day, unless the item says that it takes the place of rest.",
)
ONE_REST_A_DAY = Entry(
    "An item in place of rest",
    Source.RULING,
    "It gives a full night's recovery at once. The next night then brings back only what a healer "
    "adds, if it begins within 24 hours. Until then, another such item gives only its own HP.",
)
FATIGUE_AT_NIGHT = Ruling(
    "night_fatigue",
    "Fatigue after a full night",
    "The chapter doesn't say how many stages sleep lifts. A poor night lifts none. For a nap or "
    "a drug, take a stage off by hand.",
    {"all": "A full night clears it all", "one_stage": "A full night clears one stage"},
)


class Night(StrEnum):
    FULL = "full"
    POOR = "poor"
    NONE = "none"


_NIGHTS = {"full": "Full night", "poor": "Poor night", "none": "No sleep"}

Quality = Annotated[Night, pick("How well", _NIGHTS, hint="Poor: under 6 hours, unsafe or broken")]
Healer = Annotated[
    int | None, number("Healer's bonus", -199, 99, skill="healing", one_patient=True)
]
Tended = Annotated[
    int,
    number("HP from a healer", hint="In place of a Healing roll", advanced=True, one_patient=True),
]

# It stands still during a sleep, so that what counts is when the night begins.
ITEM_REST = Timer(
    lambda creature: creature.item_rest or None,
    "item_rest",
    pace=lambda _creature, activity: int(activity.action != "sleep"),
)


def nightly_hp(creature: Creature) -> int:
    if not natures.heals_naturally(creature):
        return 0
    return max(0, creature.endurance + creature.vitality)


def would_help(creature: Creature) -> bool:
    hurt = creature.untainted and natures.heals_naturally(creature)
    drained = creature.mp < creature.max_mp and natures.regains_mp(creature)
    worn = hurt or drained or creature.stage or creature.sp < creature.max_sp
    return bool(worn) and not creature.item_rest


@must_be_alive
def lie_down(
    creature: Creature, referee: Referee, quality: Night, healer: int | None, tended: int
) -> Creature:
    if healer is not None and tended:
        raise Refused("Give the healer's bonus or the HP that they add, not both.", "tended")
    if creature.item_rest and quality is not Night.NONE:
        referee.say("An item has already given this night's rest.")
    elif quality is Night.FULL and Condition.EXPOSED in deprivations(creature):
        referee.say("Still Exposed. If that lasts the night, it suggests a poor one.")
    return creature


def sleep(
    creature: Creature,
    referee: Referee,
    quality: Quality = Night.FULL,
    healer: Healer = None,
    tended: Tended = 0,
) -> Creature:
    """Play the end of a night's sleep, and log what it restored."""
    if creature.dead:
        return creature
    if quality is Night.NONE:
        even = ", even with a healer" if healer is not None or tended else ""
        referee.say(f"No sleep: nothing comes back{even}.")
        return evolve(creature, item_rest=0)
    if creature.item_rest:
        rested = _only_tended(evolve(creature, item_rest=0), referee, healer, tended)
    else:
        rested = _rest(creature, referee, quality, healer, tended)
    return announced(creature, rested, referee)


def wake_early(
    creature: Creature,
    referee: Referee,
    seconds: int,
    quality: Night,
    healer: int | None,
    tended: int,
) -> Creature:
    if creature.dead:
        return creature
    if seconds < HOUR:
        slept = "No sleep" if quality is Night.NONE else "Less than an hour of sleep"
        referee.say(f"{slept}: nothing comes back.")
        return creature
    if quality is Night.FULL and seconds < ENOUGH_SLEEP:
        referee.say(f"{duration(seconds)} of sleep is under 6 hours, so the night is poor.")
        quality = Night.POOR
    return sleep(creature, referee, quality, healer, tended)


def _rest(
    creature: Creature, referee: Referee, quality: Night, healer: int | None = None, tended: int = 0
) -> Creature:
    creature = _mend(creature, referee, quality, healer, tended)
    creature = _refill(creature, referee, quality)
    if quality is Night.FULL:
        stages = 1 if FATIGUE_AT_NIGHT.switched(referee.rulings) else creature.fatigue
        return _free_a_mark(knockout.refresh(creature, referee, stages), referee)
    if creature.stage:
        referee.say("A poor night lifts no fatigue and frees no Death Mark.")
    return creature


def _mend(
    creature: Creature, referee: Referee, quality: Night, healer: int | None, tended: int
) -> Creature:
    night = _NIGHTS[quality]
    if not creature.missing:
        referee.say(f"{night}, at full HP already.")
        return creature
    if not natures.heals_naturally(creature):
        referee.say(f"{night}: no HP, as {natures.kin(creature)} need repair.")
        return creature
    amount, terms = nightly_hp(creature), f"{figure(creature.endurance)}{added(creature.vitality)}"
    if quality is Night.POOR:
        amount, terms = amount // 2, f"half of {amount}"
    if (extra := _care(referee, healer, tended, creature.untainted - amount)) is not None:
        amount, terms = amount + extra, f"{terms}, and {extra} from the healer"
    sum_shown = "" if terms == str(amount) else f" ({terms})"
    return regain_hp(creature, referee, amount, f"{night}, {amount} HP{sum_shown}")


def _only_tended(creature: Creature, referee: Referee, healer: int | None, tended: int) -> Creature:
    """A night whose rest an item has given. The item had no healer, so one still counts."""
    referee.say("The sleep itself brings nothing back: an item took its place.")
    to_heal = creature.untainted if natures.heals_naturally(creature) else 0
    extra = _care(referee, healer, tended, to_heal)
    if extra is None or not natures.heals_naturally(creature):
        return creature
    return regain_hp(creature, referee, extra, f"{extra} HP from the healer")


def _care(referee: Referee, healer: int | None, tended: int, to_heal: int) -> int | None:
    """The HP that a healer adds, typed or rolled, or None if there is no such care."""
    if healer is None:
        return tended or None
    if to_heal > 0:
        return _healers_hp(referee, healer)
    referee.say("The healer can add nothing, and needn't roll.")
    return None


def _healers_hp(referee: Referee, bonus: int) -> int | None:
    """What the Healing check adds, or None if the patient goes without."""
    roll = Roll(
        "Healing",
        D10,
        bonus,
        (HEALER_DL + 1, "adds HP"),
        f"The healer rolls. Each point over {HEALER_DL} adds 1 HP.",
        HEALERS_SHARE,
        id="healing",
        decline="Go without the healer",
    )
    rolled = referee.optional_roll(roll)
    return None if rolled is None else max(0, rolled - HEALER_DL)


def _refill(creature: Creature, referee: Referee, quality: Night) -> Creature:
    share = 1 if quality is Night.FULL else 2
    mp = creature.mp + (creature.max_mp - creature.mp) // share
    sp = creature.sp + (creature.max_sp - creature.sp) // share
    if mp != creature.mp and not natures.regains_mp(creature):
        referee.say(f"No MP: {natures.kin(creature)} regain none by resting.")
        mp = creature.mp
    pools = {"MP": (creature.mp, mp), "SP": (creature.sp, sp)}
    gains = [f"{pool} {change(was, now)}" for pool, (was, now) in pools.items() if was != now]
    if not gains:
        return creature
    referee.say(f"{listed(gains)}: {'full' if share == 1 else 'half of what was missing'}.")
    return evolve(creature, mp=mp, sp=sp)


def _free_a_mark(creature: Creature, referee: Referee) -> Creature:
    for mark in creature.marks:
        if not knockout.locked(creature, mark):
            return knockout.release(creature, referee, mark.cause)
    if causes := dict.fromkeys(mark.cause for mark in creature.marks):
        referee.say(f"No Death Mark is freed while its cause lasts: {listed(causes)}.")
    return creature


@must_be_alive
def use_item(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    replaces_rest: Annotated[bool, flag("It takes the place of a night's rest")] = False,
) -> Creature:
    healed = regain_hp(creature, referee, amount, f"A healing item for {amount}")
    if replaces_rest and creature.item_rest:
        referee.say("It gives no rest: another item has already given today's.")
    elif replaces_rest:
        referee.say("It gives the coming night's rest at once, so they needn't sleep today.")
        healed = evolve(_rest(healed, referee, Night.FULL), item_rest=DAY)
    return announced(creature, healed, referee)
