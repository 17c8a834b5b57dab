"""Stamina Drain: checks that come back harder for as long as their cause lasts."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    MAX_AMOUNT,
    Check,
    Entry,
    Referee,
    Ruling,
    Rulings,
    Source,
    flag,
    number,
    text,
    with_carried,
)
from woundcard.games.immortal_legacy import hazards, knockout, natures
from woundcard.games.immortal_legacy.creature import LAST_STAGE, Creature, Mark, must_be_alive
from woundcard.games.immortal_legacy.death import announced
from woundcard.games.immortal_legacy.hazards import (
    DifficultyRise,
    Drain,
    Every,
    Lethal,
    Running,
    Units,
)
from woundcard.games.immortal_legacy.modifiers import D10, with_bonus
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, Skill, Unit

STAMINA_DRAIN = Entry(
    "Stamina Drain",
    Source.CHAPTER,
    "Past your body's limit, you check Stamina, and again at each interval against a higher DL. "
    "Failing a tiring drain costs a stage of fatigue. Failing a lethal one gives a Death Mark. "
    "Several drains can run at once, each to its own clock.",
    rulings=("first_check",),
)
RISING_DL = Entry(
    "The rising DL",
    Source.RULING,
    "The DL climbs after every check, passed or failed, and starts afresh with a new bout. "
    "Knockout and Rattled apply. Lethal checks go on while you are out cold. A tiring drain "
    "waits while the track is full, as it has nothing left to take.",
)
FIRST_CHECK = Ruling(
    "first_check",
    "A drain's first check",
    "The chapter gives no figures for the body's limits, so the GM starts a drain once they are "
    "passed.",
    {"at_once": "It comes at once", "after_interval": "It comes after one interval"},
)

PRESETS = {
    Condition.DEHYDRATED: Drain(
        name=DEPRIVATIONS[Condition.DEHYDRATED], dl=20, every=12, unit=Unit.HOURS
    ),
    Condition.EXPOSED: Drain(name=DEPRIVATIONS[Condition.EXPOSED], dl=15, unit=Unit.HOURS),
    Condition.STARVING: Drain(name=DEPRIVATIONS[Condition.STARVING], dl=10, unit=Unit.DAYS),
    Condition.SUFFOCATING: Drain(name=DEPRIVATIONS[Condition.SUFFOCATING], dl=15, unit=Unit.ROUNDS),
}


def why_paused(creature: Creature, drain: Drain) -> str:
    if natures.immune(creature, natures.STAMINA_DRAIN):
        return "immune for now"
    return "" if drain.lethal or creature.stage < LAST_STAGE else "the track is full"


def stamina_check(creature: Creature, rulings: Rulings, drain: Drain) -> Check:
    stake = f"Death Mark {len(creature.marks) + 1} of 6" if drain.lethal else "a stage of fatigue"
    return with_bonus(creature, rulings, Skill.STAMINA, creature.stamina).check(
        f"Stamina ({drain})",
        D10,
        drain.dl,
        f"Failing gives {stake}.",
        entry=STAMINA_DRAIN,
        id="stamina",
    )


def endure(creature: Creature, referee: Referee, drain: Drain) -> Creature:
    """One check against a drain, which then comes back harder."""
    passed = referee.check(stamina_check(creature, referee.rulings, drain)).passed
    harder = evolve(
        drain,
        left=drain.interval,
        dl=min(MAX_AMOUNT, drain.dl + drain.step),
        marked=drain.marked or (drain.lethal and not passed),
    )
    after = evolve(creature, drains=hazards.replaced(creature.drains, harder))
    if passed:
        return after
    if drain.lethal:
        return announced(creature, knockout.take_mark(after, referee, Mark(drain.name)), referee)
    return announced(creature, knockout.tire(after, referee, 1), referee)


def begin(creature: Creature, referee: Referee, drain: Drain) -> Creature:
    if natures.immune(creature, natures.STAMINA_DRAIN):
        referee.say(f"{drain} has no effect: {natures.kin(creature)} are immune to drains.")
        return creature
    if hazards.named(creature.drains, drain.name):
        referee.say(f"{drain} is running already.")
        return creature
    drain = hazards.rewound(drain)
    creature = evolve(creature, drains=hazards.with_another(creature.drains, drain))
    kind = "lethal" if drain.lethal else "tiring"
    referee.say(f"{drain}: a {kind} drain from DL {drain.dl}, +{drain.step} {drain.pace}.")
    if FIRST_CHECK.switched(referee.rulings) or why_paused(creature, drain):
        return creature
    return endure(creature, referee, drain)


@must_be_alive
def start_drain(
    creature: Creature,
    referee: Referee,
    name: Annotated[str, text("Name", blank=False)] = "Exertion",
    dl: Annotated[int, number("Starting DL")] = 10,
    step: DifficultyRise = 1,
    every: Every = 1,
    unit: Units = Unit.HOURS,
    lethal: Lethal = False,
) -> Creature:
    drain = Drain(name=name, dl=dl, step=step, every=every, unit=unit, lethal=lethal)
    return begin(creature, referee, drain)


@must_be_alive
def end_drain(
    creature: Creature,
    referee: Referee,
    name: Running,
    mistake: Annotated[bool, flag("It was a mistake", hidden=True)] = False,
) -> Creature:
    drain = hazards.running_as(creature.drains, name)
    clear = evolve(creature, drains=hazards.without(creature.drains, name))
    clear = with_carried(clear, drain.condition or "", on=False)
    if mistake:
        referee.say(f"{name} is cancelled. That is no escape, so it frees no mark.")
        return clear
    if drain.marked:
        referee.say(f"{name} ends.")
        return announced(creature, knockout.release(clear, referee, name), referee)
    unmarked = (
        " This bout gave no Death Mark, so it frees none."
        if creature.marks and drain.lethal
        else ""
    )
    referee.say(f"{name} ends.{unmarked}")
    return clear
