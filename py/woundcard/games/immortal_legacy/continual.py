"""Continual Damage: fire, bleeding and the like, which no Guard stops."""

from itertools import count
from typing import Annotated, Any

from attrs import evolve

from woundcard.engine import MAX_AMOUNT, Ask, Entry, Referee, Refused, Source, number, text
from woundcard.engine.words import change, counted
from woundcard.games.immortal_legacy import hazards, wounds
from woundcard.games.immortal_legacy.creature import Creature, must_be_alive
from woundcard.games.immortal_legacy.hazards import (
    Continual,
    Every,
    From,
    Running,
    Tainted,
    Times,
    Type,
    Units,
)
from woundcard.games.immortal_legacy.terms import DamageType, Origin, Unit

CONTINUAL_DAMAGE = Entry(
    "Continual Damage",
    Source.CHAPTER,
    "So much damage of one type lands as each interval ends, and Endurance, Guard and armour stop "
    "none of it. Being on fire costs 4 a round, or more as it spreads. A skill check can usually "
    "prevent or end it, and some kinds run out. Several can run at once, and some pile up.",
)
FIRE_AND_BLOOD = Entry(
    "Spreading fire and bleeding",
    Source.WIDER_GAME,
    "A fire that spreads does 2 more each round. Each bleeding wound costs 1 HP a round.",
)
POISON_AND_ILLNESS = Entry(
    "Poison and illness",
    Source.RULING,
    "Where either costs HP, it is draining Continual Damage, at a rate that the GM gives. Poison "
    "is a contaminant. Elemental, Fabricated and Undead creatures are immune to both.",
    "disease venom toxin",
)
TICKS = Entry(
    "When Continual Damage lands",
    Source.RULING,
    "The first loss comes after one whole interval, and any of them can kill. Immunity to its "
    "type stops it. Bleeding is one kind of draining: the bloodless still feel the other kinds.",
)

EachTime = Annotated[int, number("Damage each time", 1)]

FIRE = Continual(name="On fire", amount=4)
SPREAD = 2
BLEEDING = Continual(name="Bleeding", amount=1, type=DamageType.DRAINING, origin=Origin.BLEEDING)


def why_paused(creature: Creature, effect: Continual) -> str:
    """An effect that runs out by itself goes on counting down, even while it does no harm."""
    return "" if effect.times else wounds.immunity(creature, effect.type, effect.origin)


def _harmless(creature: Creature, referee: Referee, effect: Continual) -> str:
    by_type = wounds.immunity(creature, effect.type, effect.origin)
    return by_type or wounds.shrugs_off_taint(creature, referee, effect.tainted)


def suffer(creature: Creature, referee: Referee, effect: Continual) -> Creature:
    """One interval's damage."""
    if reason := _harmless(creature, referee, effect):
        referee.say(f"{effect} does nothing: {reason}.")
    else:
        cause = f"{effect} for {effect.amount}, with no Guard"
        creature = wounds.lose_hp(creature, referee, effect.amount, cause, tainted=effect.tainted)
    if effect.times == 1 or (reason and not effect.times):
        referee.say(f"{effect} runs out.")
        return evolve(creature, continual=hazards.without(creature.continual, effect.name))
    again = evolve(effect, left=effect.interval, times=effect.times and effect.times - 1)
    return evolve(creature, continual=hazards.replaced(creature.continual, again))


def _begin(creature: Creature, referee: Referee, effect: Continual) -> Creature:
    if reason := _harmless(creature, referee, effect):
        referee.say(f"{effect} does nothing: {reason}.")
        return creature
    kind = f"tainted {effect.type}" if effect.tainted else effect.type
    lasting = f", {counted(effect.times, 'time')}" if effect.times else ""
    referee.say(f"{effect}: {effect.amount} {kind} {effect.pace}{lasting}.")
    effects = hazards.with_another(creature.continual, hazards.rewound(effect))
    return evolve(creature, continual=effects)


@must_be_alive
def start_continual(
    creature: Creature,
    referee: Referee,
    amount: EachTime,
    name: Annotated[str, text("Name", hint="Blank: its type")] = "",
    type: Type = DamageType.DRAINING,
    every: Every = 1,
    unit: Units = Unit.ROUNDS,
    times: Times = None,
    tainted: Tainted = False,
    origin: From = Origin.OTHER,
    ask: Ask = False,
) -> Creature:
    name = name.strip() or type.capitalize()
    if hazards.named(creature.continual, name):
        raise Refused(f"“{name}” is running already. Worsen it, or give another name.", "name")
    effect = Continual(
        name=name,
        amount=amount,
        type=type,
        every=every,
        unit=unit,
        times=times,
        tainted=tainted,
        origin=wounds.origin_of(creature, referee, type, origin, ask),
    )
    return _begin(creature, referee, effect)


@must_be_alive
def worsen(
    creature: Creature,
    referee: Referee,
    name: Running,
    by: Annotated[int, number("More damage each time", 1)] = 1,
) -> Creature:
    effect = hazards.running_as(creature.continual, name)
    worse = evolve(effect, amount=effect.amount + by)
    if worse.amount > MAX_AMOUNT:
        raise Refused(f"Continual Damage goes up to {MAX_AMOUNT:,} at a time.")
    referee.say(f"{name} gets worse: {change(effect.amount, worse.amount)} {effect.pace}.")
    return evolve(creature, continual=hazards.replaced(creature.continual, worse))


@must_be_alive
def catch_fire(creature: Creature, referee: Referee) -> Creature:
    if hazards.named(creature.continual, FIRE.name):
        return worsen(creature, referee, FIRE.name, SPREAD)
    return _begin(creature, referee, FIRE)


@must_be_alive
def bleed(creature: Creature, referee: Referee) -> Creature:
    if hazards.named(creature.continual, BLEEDING.name):
        return worsen(creature, referee, BLEEDING.name, BLEEDING.amount)
    return _begin(creature, referee, BLEEDING)


def _another_dose(
    creature: Creature, referee: Referee, name: str, origin: Origin, **details: Any
) -> Creature:
    """Each dose runs by itself, under a name of its own."""
    names = (name if dose == 1 else f"{name} {dose}" for dose in count(1))
    free = next(each for each in names if not hazards.named(creature.continual, each))
    return start_continual(creature, referee, name=free, origin=origin, **details)


@must_be_alive
def poison(
    creature: Creature,
    referee: Referee,
    amount: EachTime = 1,
    every: Every = 1,
    unit: Units = Unit.ROUNDS,
    times: Times = None,
) -> Creature:
    rate = {"amount": amount, "every": every, "unit": unit, "times": times}
    return _another_dose(creature, referee, "Poison", Origin.CONTAMINANTS, **rate)


@must_be_alive
def illness(
    creature: Creature,
    referee: Referee,
    amount: EachTime = 1,
    every: Every = 1,
    unit: Units = Unit.DAYS,
    times: Times = None,
) -> Creature:
    rate = {"amount": amount, "every": every, "unit": unit, "times": times}
    return _another_dose(creature, referee, "Illness", Origin.ILLNESS, **rate)


def end_continual(creature: Creature, referee: Referee, name: Running) -> Creature:
    referee.say(f"{hazards.running_as(creature.continual, name)} ends.")
    return evolve(creature, continual=hazards.without(creature.continual, name))
