"""Below 0: the bleeding, a helper's roll, and the gods."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Check,
    Dice,
    Entry,
    Referee,
    Ruling,
    Rulings,
    Source,
    number,
    only_if,
    pick,
)
from woundcard.engine.words import change, figure, signed
from woundcard.games.lifeblood.hero import DEATH, LAST_BREATH, Battle, Hero, Status
from woundcard.games.lifeblood.wounds import (
    die,
    gods_may_help,
    pass_out_or_shake_off,
    regain,
    shake_off,
    spend_hero_point,
)

TASK_TARGET = 9
MYTHIC_LADDER = (-1, -2, -4, -6, -8)

DYING = Entry(
    "Dying",
    Source.CHAPTER,
    "Below 0 you are unconscious, and bleed a point a round until you are stabilised, spend a "
    "Hero Point, or die at −6.",
    rulings=("hero_point_when_dying",),
)
FIRST_BLEED = Entry(
    "The first point bled",
    Source.RULING,
    "You bleed as each round ends, starting with the round after your fall. Your friends get "
    "one chance before things worsen.",
)
STABILISING = Entry(
    "Stabilising",
    Source.CHAPTER,
    "Someone else who gets to you makes a Moderate Task Roll with their own Mind and a suitable "
    "career. The further below 0 you are, the harder it is. A success stops the bleeding, but "
    "you stay unconscious, and mend a point a day.",
    "the dying",
    ("stabilising_modifier",),
)
WAKING = Entry(
    "When the stable wake",
    Source.RULING,
    "You wake at 1 lifeblood, not at 0, and climbing to 0 never stuns. A potion or spell adds "
    "to the negative number, and ends dying only if it reaches 0. A failed try at stabilising "
    "does no harm, and can be repeated each round.",
)
TASK_ROLL = Entry(
    "Task Roll",
    Source.WIDER_GAME,
    "2d6 + attribute + career, and 9 succeeds. Moderate adds nothing. Double 6 always succeeds "
    "and double 1 always fails. A boon or a flaw adds a third die, and you keep the best or the "
    "worst two.",
)
CHEATING_DEATH = Entry(
    "A Hero Point after death",
    Source.RULING,
    "Whether a blow or the bleeding killed you, a Hero Point leaves you stable at −5. The offer "
    "stands until you decline it.",
)
STABILISING_MODIFIER = Ruling(
    "stabilising_modifier",
    "The stabilising modifier",
    "The chapter says both one level harder for each point below 0, and twice the lifeblood.",
    {
        "double": "Twice the lifeblood: −2, −4, −6, −8, −10",
        "ladder": "The Mythic edition's ladder: −1, −2, −4, −6, −8",
    },
)
DEFY_DEATH = Ruling(
    "hero_point_when_dying",
    "A Hero Point while dying",
    "The chapter says only that it stops the bleeding. You can spend it while unconscious.",
    {
        "stabilises": "Stable, at the same lifeblood",
        "defy_death": "The Mythic edition's Defy Death: back to 0, still unconscious",
    },
)


class Knack(StrEnum):
    NEITHER = "neither"
    BOON = "boon"
    FLAW = "flaw"


HelperKnack = Annotated[Knack, pick("Helper's boon or flaw", advanced=True)]


def task_roll(id: str, label: str, bonus: int, knack: Knack, hint: str = "") -> Check:
    extra = {Knack.NEITHER: 0, Knack.BOON: 1, Knack.FLAW: -1}[knack]
    dice = Dice(2, 6, extra)
    return Check(label, dice, bonus, TASK_TARGET, naturals=True, hint=hint, entry=TASK_ROLL, id=id)


def stabilising_modifier(lifeblood: int, rulings: Rulings) -> int:
    if STABILISING_MODIFIER.switched(rulings):
        return MYTHIC_LADDER[-lifeblood - 1]
    return 2 * lifeblood


def rounds_left(hero: Hero) -> int:
    """How many more round ends a dying hero sees, counting the fatal one."""
    return hero.lifeblood - DEATH + hero.just_fell


def end_round(hero: Hero, referee: Referee) -> Hero:
    match hero.status:
        case Status.DYING if hero.just_fell:
            referee.say("Bleeds nothing in the round of the fall.")
            return evolve(hero, just_fell=False)
        case Status.DYING:
            return _bleed(hero, referee)
        case Status.STUNNED:
            return pass_out_or_shake_off(hero, referee)
        case Status.SHAKING_OFF if hero.just_fell:
            referee.say("Shakes it off this round.")
            return evolve(hero, just_fell=False)
        case Status.SHAKING_OFF:
            referee.say("Back in the fight.")
            return evolve(hero, status=Status.UP)
        case _:
            return hero


def needs_rounds(hero: Hero, _rulings: Rulings) -> str:
    if hero.status is Status.DYING:
        return "the bleeding"
    return "the stun" if hero.status in (Status.STUNNED, Status.SHAKING_OFF) else ""


def _bleed(hero: Hero, referee: Referee) -> Hero:
    referee.say(f"Bleeds 1: {change(hero.lifeblood, hero.lifeblood - 1)}.")
    fresh = hero.fresh + (hero.battle is Battle.UNDER_WAY or hero.fresh > 0)
    hero = evolve(hero, lifeblood=hero.lifeblood - 1, fresh=fresh)
    return die(hero, referee) if hero.lifeblood <= DEATH else hero


@only_if(lambda hero: hero.status is Status.DYING, "Only the dying can be stabilised.")
def stabilize(
    hero: Hero,
    referee: Referee,
    bonus: Annotated[int, number("Helper's Mind + career", -20, 40, skill="task")] = 0,
    knack: HelperKnack = Knack.NEITHER,
) -> Hero:
    modifier = stabilising_modifier(hero.lifeblood, referee.rulings)
    hint = f"The helper's {signed(bonus)}, and {signed(modifier)} for the wound."
    if not referee.check(
        task_roll("stabilising", "Stabilising", bonus + modifier, knack, hint)
    ).passed:
        referee.say("Still dying.")
        return hero
    return _steady(hero, referee)


def _steady(hero: Hero, referee: Referee) -> Hero:
    referee.say(f"Stable at {figure(hero.lifeblood)}, and out cold.")
    return evolve(hero, status=Status.STABLE, just_fell=False)


@only_if(
    lambda hero: hero.status in (Status.STUNNED, Status.DYING, Status.DEAD) and not hero.rabble,
    "No point is spent: this use is for a hero who is stunned, dying or dead.",
)
@only_if(
    lambda hero: hero.status is not Status.DEAD or not hero.let_go, "The gods' help was declined."
)
@only_if(lambda hero: hero.hero_points, "There is no Hero Point left to spend.")
def hero_point(hero: Hero, referee: Referee) -> Hero:
    if hero.status is Status.STUNNED:
        return shake_off(hero, referee, early=True)
    hero = spend_hero_point(hero, referee)
    if hero.status is Status.DEAD:
        hero = regain(hero, referee, LAST_BREATH - hero.lifeblood, "The gods step in")
    elif DEFY_DEATH.switched(referee.rulings):
        return regain(hero, referee, -hero.lifeblood, "Defies death")
    return _steady(hero, referee)


@only_if(
    lambda hero: hero.status is Status.DEAD and gods_may_help(hero),
    "There is no offer from the gods to decline.",
)
def let_go(hero: Hero, referee: Referee) -> Hero:
    referee.say("Declines the gods' help, and stays dead.")
    return evolve(hero, let_go=True)
