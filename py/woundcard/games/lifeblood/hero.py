"""A hero's state: lifeblood, and the ledger of where the missing part went."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve, frozen

from woundcard.engine import MAX_AMOUNT, Entry, Refused, Source, flag, number, pick
from woundcard.engine.words import MINUTE, figure

DEATH = -6
LAST_BREATH = DEATH + 1
BASE_LIFEBLOOD = 10
FULL_HERO_POINTS = 5
MOST_HERO_POINTS = 20
TOUGHEST_RABBLE = 3
REST_WINDOW = 20 * MINUTE
REST_LENGTH = 15 * MINUTE

LIFEBLOOD = Entry(
    "Lifeblood",
    Source.CHAPTER,
    "Your maximum is 10 plus Strength, and each point of damage takes one away. At exactly 0 "
    "you are stunned. From −1 to −5 you are dying, but alive. At −6 you are dead.",
    "death",
)
TRAITS = Entry(
    "Traits and the maximum",
    Source.WIDER_GAME,
    "Some boons and flaws move maximum lifeblood by 2, up or down. Type your own maximum when "
    "you make the card, or correct it later.",
)
NAMED_FOES = Entry(
    "Named foes",
    Source.RULING,
    "An enemy who is more than rabble follows the heroes' rules, with no Hero Points and any "
    "maximum that you give them.",
)


class Status(StrEnum):
    UP = "up"
    STUNNED = "stunned"
    PASSED_OUT = "passed_out"
    SHAKING_OFF = "shaking_off"
    KNOCKED_OUT = "knocked_out"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class Battle(StrEnum):
    NONE = "none"
    UNDER_WAY = "under_way"
    REST_ON_OFFER = "rest_on_offer"


Strength = Annotated[int, number("Strength", -9, 20)]
Mind = Annotated[int, number("Mind", -9, 20, hint="For helping others", advanced=True)]
HealerRank = Annotated[int, number("Healing career rank", 0, 20, advanced=True)]
Rabble = Annotated[bool, flag("Rabble", hint="1 to 3 lifeblood, and out at 0", advanced=True)]


@frozen
class Hero:
    lifeblood: Annotated[int, number("Lifeblood", DEATH - MAX_AMOUNT - MAX_AMOUNT)]
    max_lifeblood: Annotated[int, number("Maximum lifeblood", 1)]
    status: Annotated[Status, pick("State", told="status")] = Status.UP
    hero_points: Annotated[int, number("Hero Points", 0, MOST_HERO_POINTS)] = 0
    strength: Strength = 0
    mind: Mind = 0
    healer_rank: HealerRank = 0
    rabble: Rabble = False
    fresh: Annotated[
        int, number("Weapon damage this battle", 0, 3 * MAX_AMOUNT, advanced=True, told="never")
    ] = 0
    brawl: Annotated[int, number("Brawl damage", 0, 3 * MAX_AMOUNT, advanced=True)] = 0
    battle: Annotated[Battle, pick("Battle", advanced=True, told="alone")] = Battle.NONE
    rest_window: Annotated[
        int, number("Seconds left to rest", 0, REST_WINDOW, advanced=True, told="clock")
    ] = 0
    treatable: Annotated[
        bool, flag("A healer's treatment is owed", advanced=True, told="alone")
    ] = False
    just_fell: Annotated[bool, flag("Fell this round", advanced=True, told="never")] = False
    let_go: Annotated[bool, flag("Declined the gods' help", advanced=True)] = False
    out_for: Annotated[
        int,
        number("Seconds senseless since the battle", 0, REST_LENGTH, advanced=True, told="clock"),
    ] = 0

    @property
    def wakes_with_the_rest(self) -> bool:
        return self.status is Status.STABLE and self.battle is Battle.REST_ON_OFFER

    @property
    def missing(self) -> int:
        return self.max_lifeblood - self.lifeblood

    @property
    def old(self) -> int:
        """Weapon damage from before this battle, which no rest will halve."""
        return self.missing - self.fresh - self.brawl


def new_hero(
    strength: Strength = 0,
    hero_points: Annotated[int, number("Hero Points", 0, MOST_HERO_POINTS)] = FULL_HERO_POINTS,
    max_lifeblood: Annotated[
        int | None, number("Maximum lifeblood", 1, hint="Blank: 10 + Strength", advanced=True)
    ] = None,
    mind: Mind = 0,
    healer_rank: HealerRank = 0,
    rabble: Rabble = False,
) -> Hero:
    maximum = max_lifeblood or (TOUGHEST_RABBLE if rabble else BASE_LIFEBLOOD + strength)
    return Hero(
        maximum,
        maximum,
        hero_points=0 if rabble else hero_points,
        strength=strength,
        mind=mind,
        healer_rank=healer_rank,
        rabble=rabble,
    )


def _statuses_at(hero: Hero) -> tuple[Status, ...]:
    """The states that fit this much lifeblood, the likeliest first."""
    if hero.lifeblood > 0:
        return (Status.UP, Status.SHAKING_OFF)
    if hero.rabble:
        return (Status.KNOCKED_OUT, Status.STABLE, Status.DEAD)
    if hero.lifeblood == 0:
        return (Status.STUNNED, Status.PASSED_OUT, Status.KNOCKED_OUT, Status.STABLE)
    if hero.lifeblood > DEATH:
        return (Status.DYING, Status.KNOCKED_OUT, Status.STABLE)
    return (Status.DEAD,)


def invariants(hero: Hero) -> None:
    if hero.missing < 0:
        raise Refused(f"Lifeblood can't be above its maximum of {hero.max_lifeblood}.", "lifeblood")
    if hero.old < 0:
        raise Refused("Weapon and brawl damage add up to more than is missing.", "fresh")
    if hero.rabble and hero.max_lifeblood > TOUGHEST_RABBLE:
        raise Refused(f"Rabble have 1 to {TOUGHEST_RABBLE} lifeblood.", "max_lifeblood")
    if hero.status not in _statuses_at(hero):
        state = hero.status.replace("_", " ")
        raise Refused(f"Nobody is {state} at {figure(hero.lifeblood)} lifeblood.", "status")


def reconcile(before: Hero, hero: Hero) -> Hero:
    """Let the maximum follow Strength, and the state and the ledger follow lifeblood."""
    if hero.max_lifeblood == before.max_lifeblood and not hero.rabble:
        maximum = hero.max_lifeblood + hero.strength - before.strength
        hero = evolve(hero, max_lifeblood=max(1, maximum))
    if hero.lifeblood == before.lifeblood and (hero.missing < 0 or not before.missing):
        hero = evolve(hero, lifeblood=hero.max_lifeblood)
    if hero.status is before.status and hero.status not in _statuses_at(hero):
        hero = evolve(hero, status=_statuses_at(hero)[0])
    if hero.status is not before.status:
        just_fell = hero.just_fell and not before.just_fell
        hero = evolve(hero, just_fell=just_fell, let_go=hero.let_go and not before.let_go)
    if hero.status is not Status.KNOCKED_OUT and not hero.wakes_with_the_rest:
        hero = evolve(hero, out_for=0)
    if (hero.fresh, hero.brawl) == (before.fresh, before.brawl):
        brawl = max(0, min(hero.brawl, hero.missing))
        fresh, lost = hero.fresh, before.lifeblood - hero.lifeblood
        if hero.battle is not Battle.NONE or fresh or lost < 0:
            fresh += lost
            # As in healing, fists go next, and old wounds last.
            brawl = max(0, min(brawl, hero.brawl + fresh))
        hero = evolve(hero, brawl=brawl, fresh=max(0, min(fresh, hero.missing - brawl)))
    no_rest = hero.lifeblood < 0 and hero.status is not Status.KNOCKED_OUT
    if no_rest and hero.battle is before.battle is Battle.REST_ON_OFFER:
        hero = evolve(hero, battle=Battle.NONE, rest_window=0, out_for=0)
    return hero
