"""Losing and regaining lifeblood, and what happens at exactly 0."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Amount,
    Choice,
    Entry,
    Option,
    Referee,
    Refused,
    Ruling,
    Source,
    flag,
    number,
)
from woundcard.engine.words import change, counted
from woundcard.games.lifeblood.hero import (
    DEATH,
    LAST_BREATH,
    MOST_HERO_POINTS,
    Battle,
    Hero,
    Status,
)

STUNNED = Entry(
    "Stunned at 0",
    Source.CHAPTER,
    "On exactly 0 you drop, and choose as the next round starts. Pass out, and you wake on half "
    "lifeblood when the fight is over. Or pay a Hero Point, spend that round shaking it off, get "
    "half lifeblood at once, and fight again a round later. Halves round up.",
)
HALF_LIFEBLOOD = Entry(
    "Half lifeblood",
    Source.RULING,
    "Half means half of your maximum, even if you came to the fight with less. The round in "
    "which you choose is the one that you spend shaking it off.",
)
BRAWL = Entry(
    "Brawl damage",
    Source.CHAPTER,
    "Blows struck without a weapon can knock you out, but you don't bleed from them. You come "
    "round within a quarter of an hour, and the after-battle rest returns every point.",
)
FISTS_AND_BLADES = Entry(
    "Fists and blades in one fight",
    Source.RULING,
    "Each hit is tagged. Claws, falls and fire count as weapons. Fists stop at −5 and never end "
    "dying. A weapon hit that leaves you below 0 starts dying, even if you were stable. Other "
    "healing clears this battle's weapon damage first, then brawl damage, then old wounds.",
)
RABBLE = Entry(
    "Rabble",
    Source.CHAPTER,
    "Rabble have 1, 2 or 3 lifeblood. At 0 or less they are out of the fight, and the attacker "
    "says whether dead or senseless.",
)
HERO_POINTS = Entry(
    "Hero Points",
    Source.WIDER_GAME,
    "A hero has 5. Here they shake off a stun, stop the bleeding or cheat death. They buy other "
    "things in play too, so spend and refill them by hand.",
)
RABBLE_FATE = Ruling(
    "rabble_fate",
    "Rabble who drop",
    "The attacker chooses each time, or the table settles it once. Either way it can be changed "
    "on the card afterwards.",
    {"ask": "Ask each time", "killed": "They are killed", "unconscious": "They are knocked out"},
)

FATE = Choice(
    "Killed or knocked out",
    (Option("killed", "Killed"), Option("unconscious", "Knocked out")),
    standing=RABBLE_FATE,
    entry=RABBLE,
    id="killed_or_knocked_out",
)


def half_of(points: int) -> int:
    return (points + 1) // 2


def must_be_alive(hero: Hero) -> None:
    if hero.status is Status.DEAD:
        raise Refused("Already dead." if hero.rabble else "Dead: only a Hero Point can help now.")


def damage(
    hero: Hero,
    referee: Referee,
    amount: Amount,
    brawl: Annotated[bool, flag("Fists")] = False,
) -> Hero:
    must_be_alive(hero)
    lost = min(amount, max(0, hero.lifeblood - LAST_BREATH)) if brawl else amount
    blow = f"Fists for {amount}" if brawl else f"Weapon for {amount}"
    if not lost:
        referee.say(f"{blow}: {'fists stop at −5' if amount else 'no harm done'}.")
        return hero
    limit = " (fists stop at −5)" if lost < amount else ""
    referee.say(f"{blow}: {change(hero.lifeblood, hero.lifeblood - lost)}{limit}.")
    hero = _open_battle(hero)
    hero = evolve(hero, brawl=hero.brawl + lost) if brawl else evolve(hero, fresh=hero.fresh + lost)
    hero = evolve(hero, lifeblood=hero.lifeblood - lost)
    if hero.lifeblood > 0:
        return hero
    if hero.rabble:
        return _meet_fate(hero, referee, killed=referee.choose(FATE) == "killed")
    return _fall(hero, referee, lost, brawl=brawl)


def _open_battle(hero: Hero) -> Hero:
    """The first hit opens a battle, and whatever the last one left is an old wound now."""
    if hero.battle is Battle.UNDER_WAY:
        return hero
    return evolve(hero, battle=Battle.UNDER_WAY, fresh=0, rest_window=0, treatable=False)


def _fall(hero: Hero, referee: Referee, lost: int, *, brawl: bool) -> Hero:
    if hero.lifeblood == 0:
        referee.say("Falls, stunned.")
        return evolve(hero, status=Status.STUNNED)
    if hero.lifeblood <= DEATH:
        return die(hero, referee)
    was_below_zero = hero.lifeblood + lost < 0
    if hero.status is Status.DYING or (brawl and was_below_zero):
        return hero
    if brawl:
        referee.say("Knocked out, but not bleeding.")
        return evolve(hero, status=Status.KNOCKED_OUT)
    referee.say("Unconscious and dying.")
    return evolve(hero, status=Status.DYING, just_fell=True)


def die(hero: Hero, referee: Referee) -> Hero:
    referee.say("Dead, unless a Hero Point is spent." if hero.hero_points else "Dead.")
    return evolve(hero, status=Status.DEAD, just_fell=False)


def _meet_fate(hero: Hero, referee: Referee, *, killed: bool) -> Hero:
    referee.say("Out of the fight: killed." if killed else "Out of the fight: knocked out.")
    return evolve(hero, status=Status.DEAD if killed else Status.KNOCKED_OUT)


def change_fate(hero: Hero, referee: Referee) -> Hero:
    if not hero.rabble or hero.lifeblood > 0:
        raise Refused("Only rabble who have dropped have a fate to change.")
    return _meet_fate(hero, referee, killed=hero.status is not Status.DEAD)


def regain(hero: Hero, referee: Referee, points: int, cause: str) -> Hero:
    """Add lifeblood, up to the maximum, and wake whoever it lifts above 0."""
    gained = min(points, hero.missing)
    limit = " (the maximum)" if gained < points else ""
    referee.say(f"{cause}: {change(hero.lifeblood, hero.lifeblood + gained)}{limit}.")
    from_fresh = min(gained, hero.fresh)
    hero = evolve(
        hero,
        lifeblood=hero.lifeblood + gained,
        fresh=hero.fresh - from_fresh,
        brawl=max(0, hero.brawl - (gained - from_fresh)),
    )
    if hero.lifeblood > 0 and hero.status not in (Status.UP, Status.SHAKING_OFF):
        referee.say("Back on their feet.")
        return evolve(hero, status=Status.UP, just_fell=False)
    if hero.lifeblood == 0 and hero.status is Status.DYING:
        referee.say("Stable, but still out cold.")
        return evolve(hero, status=Status.STABLE, just_fell=False)
    return hero


def heal(hero: Hero, referee: Referee, amount: Amount) -> Hero:
    must_be_alive(hero)
    hero = regain(hero, referee, amount, f"Healed for {amount}")
    if hero.status is Status.DYING:
        referee.say("Still dying.")
    return hero


def come_to_senses(hero: Hero, referee: Referee) -> Hero:
    """The choice that a stunned hero makes as the next round starts."""
    half = half_of(hero.max_lifeblood)
    points = counted(hero.hero_points, "Hero Point")
    options = (
        Option("pass_out", "Pass out", f"Wake on {half} when the fight ends"),
        Option(
            "shake_off",
            "Shake it off",
            f"Spend 1 of {points}: back to {half}, and fight next round",
            barred=not hero.hero_points,
        ),
    )
    if (
        referee.choose(
            Choice(
                "Pass out or shake it off", options, entry=STUNNED, id="pass_out_or_shake_it_off"
            )
        )
        == "pass_out"
    ):
        referee.say("Passes out until the fight ends.")
        return evolve(hero, status=Status.PASSED_OUT)
    hero = evolve(spend_hero_point(hero, referee), status=Status.SHAKING_OFF)
    return regain(hero, referee, half, "Spends this round shaking it off")


def spend_hero_point(hero: Hero, referee: Referee) -> Hero:
    return count_hero_points(hero, referee, -1)


def count_hero_points(
    hero: Hero,
    referee: Referee,
    by: Annotated[int, number("Change", -MOST_HERO_POINTS, MOST_HERO_POINTS)],
) -> Hero:
    points = hero.hero_points + by
    if points < 0:
        raise Refused("There is no Hero Point left to spend.")
    if points > MOST_HERO_POINTS:
        raise Refused(f"The card holds at most {MOST_HERO_POINTS} Hero Points.")
    referee.say(f"Hero Points: {change(hero.hero_points, points)}.")
    return evolve(hero, hero_points=points)
