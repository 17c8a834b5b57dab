"""A creature's state, and the set-up that makes one."""

from collections.abc import Iterable
from typing import Annotated

from attrs import evolve, frozen

from woundcard.engine import (
    MAX_AMOUNT,
    Carried,
    Entry,
    Refused,
    Source,
    flag,
    number,
    only_if,
    part,
    pick,
    text,
)
from woundcard.engine.words import DAY
from woundcard.games.immortal_legacy.hazards import MOST_HAZARDS, Continual, Drain, Kind
from woundcard.games.immortal_legacy.terms import (
    DEPRIVATIONS,
    Condition,
    DamageType,
    Disposition,
    Nature,
)

LAST_STAGE = 5
FATAL_MARKS = 6
MOST_ATTITUDES = 50
SMALLEST = -6
HP_BY_SIZE = (1, 5, 10, 15, 20, 25, 30, 35, 40, 50, 70, 100, 150, 200, 275, 375, 525, 750)

SIZE = Entry(
    "Size and starting values",
    Source.WIDER_GAME,
    "Size decides starting HP. An adult human is Size 0, with 30. Sizes −6 to 11 give "
    f"{', '.join(map(str, HP_BY_SIZE))}. Speed and SP both begin at 10.",
)

MaxMp = Annotated[int, number("Maximum MP")]
MaxSp = Annotated[int, number("Maximum SP", advanced=True)]
Endurance = Annotated[int, number("Endurance", -99, 99)]
Vitality = Annotated[int, number("Vitality ranks", 0, 99)]
Guard = Annotated[int, number("Guard bonus", -99, 99, hint="Ranks + Endurance + armour")]
Stamina = Annotated[int, number("Stamina bonus", -99, 99, hint="Ranks + Endurance")]
Speed = Annotated[int, number("Speed", hint="Feet per AP", advanced=True)]
Healing = Annotated[
    int | None, number("Healing bonus", -99, 99, hint="Blank: not a healer", advanced=True)
]
OfNature = Annotated[Nature, pick("Nature")]
ImmuneTo = Annotated[tuple[DamageType, ...], pick("Immune to damage", advanced=True)]
BlindFighting = Annotated[bool, flag("Blind-Fighting trump", advanced=True)]
Regeneration = Annotated[bool, flag("Regeneration", hint="Undead or Fabricated", advanced=True)]
Recharges = Annotated[bool, flag("MP pool recharges", hint="Fabricated only", advanced=True)]

_APPLIED = {each.value: each.label for each in Condition if each not in DEPRIVATIONS}


@frozen
class Mark:
    cause: Annotated[str, text("Cause", blank=False)]
    ongoing: Annotated[
        bool, flag("Its cause goes on, though no drain is running", told="alone")
    ] = False

    def __str__(self) -> str:
        return self.cause


@frozen
class Attitude:
    person: Annotated[str, text("Toward", blank=False)]
    level: Annotated[Disposition, pick("Disposition")] = Disposition.NEUTRAL
    next_try: Annotated[
        int, number("Seconds until the next try", 0, DAY, advanced=True, told="clock")
    ] = 0

    def __str__(self) -> str:
        return f"{self.level.capitalize()} to {self.person}"


@frozen
class Creature:
    hp: Annotated[int, number("HP", -MAX_AMOUNT)]
    max_hp: Annotated[int, number("Maximum HP", 1)]
    taint: Annotated[int, number("Tainted Damage", 0, 2 * MAX_AMOUNT)] = 0
    fatigue: Annotated[int, number("Stages of fatigue", 0, LAST_STAGE)] = 0
    mp: Annotated[int, number("MP")] = 10
    max_mp: MaxMp = 10
    sp: Annotated[int, number("SP")] = 10
    max_sp: MaxSp = 10
    crystal: Annotated[int, number("Crystal mana", advanced=True)] = 0
    endurance: Endurance = 3
    vitality: Vitality = 0
    guard: Guard = 3
    stamina: Stamina = 3
    intellect: Annotated[int, number("Intellect", 0, 99, advanced=True)] = 3
    speed: Speed = 10
    healing: Healing = None
    nature: OfNature = Nature.HUMANOID
    immune_to: ImmuneTo = ()
    blind_fighting: BlindFighting = False
    regeneration: Regeneration = False
    recharges: Recharges = False
    applied: Annotated[tuple[Condition, ...], pick("Conditions", _APPLIED, advanced=True)] = ()
    stunned_turn: Annotated[bool, flag("This is the Stunned turn", advanced=True, told="never")] = (
        False
    )
    marks: Annotated[tuple[Mark, ...], part("Death Mark", FATAL_MARKS)] = ()
    drains: Annotated[tuple[Drain, ...], part("Stamina Drain", MOST_HAZARDS)] = ()
    continual: Annotated[tuple[Continual, ...], part("Continual Damage", MOST_HAZARDS)] = ()
    attitudes: Annotated[tuple[Attitude, ...], part("Disposition", MOST_ATTITUDES)] = ()
    carried: Carried = ()
    item_rest: Annotated[
        int, number("Seconds left of an item's rest", 0, DAY, advanced=True, told="clock")
    ] = 0

    @property
    def dead(self) -> bool:
        return self.hp < 0 or len(self.marks) >= FATAL_MARKS

    @property
    def from_effects(self) -> tuple[Condition, ...]:
        """Apart from the drains, which run in `drains` whatever began them."""
        return tuple(Condition(each) for each in self.carried if each in _APPLIED)

    def immune_by_effect(self, kind: DamageType) -> bool:
        return f"immune_{kind}" in self.carried

    @property
    def stage(self) -> int:
        return min(LAST_STAGE, len(self.marks) + self.fatigue)

    @property
    def unmarked_stages(self) -> int:
        """The most fatigue that the track has room for."""
        return max(0, LAST_STAGE - len(self.marks))

    @property
    def missing(self) -> int:
        return self.max_hp - self.hp

    @property
    def untainted(self) -> int:
        """The lost HP that rest and ordinary healing can bring back."""
        return self.missing - self.taint


def new_creature(
    max_hp: Annotated[int | None, number("Maximum HP", 1, hint="Blank: by Size")] = None,
    size: Annotated[int, number("Size", SMALLEST, 11, hint="0 is an adult human: 30 HP")] = 0,
    endurance: Endurance = 3,
    vitality: Vitality = 0,
    guard: Guard = 3,
    stamina: Stamina = 3,
    max_mp: MaxMp = 10,
    nature: OfNature = Nature.HUMANOID,
    intellect: Annotated[
        int | None,
        number("Intellect", 0, 99, hint="Blank: 3, or 1 for a beast (2 at most)", advanced=True),
    ] = None,
    max_sp: MaxSp = 10,
    speed: Speed = 10,
    healing: Healing = None,
    immune_to: ImmuneTo = (),
    blind_fighting: BlindFighting = False,
    regeneration: Regeneration = False,
    recharges: Recharges = False,
) -> Creature:
    maximum = max_hp or HP_BY_SIZE[size - SMALLEST]
    if intellect is None:
        intellect = 1 if nature is Nature.BESTIAL else 3
    return Creature(
        maximum,
        maximum,
        mp=max_mp,
        max_mp=max_mp,
        sp=max_sp,
        max_sp=max_sp,
        endurance=endurance,
        vitality=vitality,
        guard=guard,
        stamina=stamina,
        intellect=intellect,
        speed=speed,
        healing=healing,
        nature=nature,
        immune_to=immune_to,
        blind_fighting=blind_fighting,
        regeneration=regeneration,
        recharges=recharges,
    )


must_be_alive = only_if(lambda creature: not creature.dead, "That does nothing to the dead.")


def invariants(creature: Creature) -> None:
    for pool in ("hp", "mp", "sp"):
        if getattr(creature, pool) > (maximum := getattr(creature, f"max_{pool}")):
            raise Refused(f"{pool.upper()} can't be above its maximum of {maximum}.", pool)
    if creature.untainted < 0:
        raise Refused(f"Tainted Damage can't exceed the {creature.missing} HP lost.", "taint")
    if creature.fatigue > creature.unmarked_stages:
        raise Refused("Fatigue and Death Marks share a track of five stages.", "fatigue")
    for hazard in (*creature.drains, *creature.continual):
        if hazard.left > hazard.interval:
            raise Refused(f"{hazard} comes {hazard.pace}, so it can't be further off than that.")
    _distinct("Stamina Drains", (each.name for each in creature.drains))
    _distinct("kinds of Continual Damage", (each.name for each in creature.continual))
    _distinct("Dispositions", (each.person.casefold() for each in creature.attitudes))


def _distinct(things: str, names: Iterable[str]) -> None:
    every = list(names)
    if len(set(every)) < len(every):
        raise Refused(f"Two {things} have the same name.")


def reconcile(before: Creature, creature: Creature) -> Creature:
    """Let each pool follow its maximum, taint follow HP, and each timer follow its interval."""
    for pool in ("hp", "mp", "sp"):
        was, maximum = getattr(before, pool), getattr(creature, f"max_{pool}")
        was_full = was == getattr(before, f"max_{pool}")
        if getattr(creature, pool) == was and (was_full or was > maximum):
            creature = evolve(creature, **{pool: maximum})
    if creature.taint == before.taint:
        creature = evolve(creature, taint=max(0, min(creature.taint, creature.missing)))
    return evolve(
        creature,
        stunned_turn=creature.stunned_turn and Condition.STUNNED in creature.applied,
        drains=_within_interval(creature.drains),
        continual=_within_interval(creature.continual),
    )


def _within_interval(hazards: tuple[Kind, ...]) -> tuple[Kind, ...]:
    return tuple(evolve(each, left=min(each.left, each.interval)) for each in hazards)
