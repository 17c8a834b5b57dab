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
    Rulings,
    Source,
    flag,
    number,
    only_if,
    pick,
    refuses,
)
from woundcard.engine.words import change
from woundcard.games.lifeblood.hero import (
    DEATH,
    LAST_BREATH,
    MOST_HERO_POINTS,
    Battle,
    Hero,
    Status,
)
from woundcard.games.lifeblood.returns import half_of, wakes_on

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
    "which you choose is the one that you spend shaking it off. If you pay as you fall, the "
    "next round is still spent that way.",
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
    rulings=("rabble_fate",),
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
NewFate = Annotated[
    str,
    pick(
        "Fate",
        {"other": "The other", "killed": "Killed", "unconscious": "Knocked out"},
        hidden=True,
    ),
]


@refuses
def must_be_alive(hero: Hero, _rulings: Rulings) -> str:
    if hero.status is not Status.DEAD:
        return ""
    return "Dead: only a Hero Point can help now." if gods_may_help(hero) else "Already dead."


def gods_may_help(hero: Hero) -> bool:
    in_need = hero.status is Status.DYING or (hero.status is Status.DEAD and not hero.let_go)
    return in_need and hero.hero_points > 0 and not hero.rabble


@must_be_alive
def damage(
    hero: Hero,
    referee: Referee,
    amount: Amount,
    brawl: Annotated[bool, flag("Fists")] = False,
) -> Hero:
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
    """The first hit opens a battle. One that lands before the rest belongs to the last."""
    fresh = 0 if hero.battle is Battle.NONE else hero.fresh
    return evolve(
        hero, battle=Battle.UNDER_WAY, fresh=fresh, rest_window=0, treatable=False, out_for=0
    )


def _fall(hero: Hero, referee: Referee, lost: int, *, brawl: bool) -> Hero:
    if hero.lifeblood == 0:
        referee.say("Falls, stunned.")
        return evolve(hero, status=Status.STUNNED, just_fell=False)
    if hero.lifeblood <= DEATH:
        return die(hero, referee)
    was_below_zero = hero.lifeblood + lost < 0
    if hero.status is Status.DYING or (brawl and was_below_zero):
        return hero
    if brawl:
        referee.say("Knocked out, but not bleeding.")
        return evolve(hero, status=Status.KNOCKED_OUT, just_fell=False)
    referee.say("Unconscious and dying.")
    return evolve(hero, status=Status.DYING, just_fell=True)


def die(hero: Hero, referee: Referee) -> Hero:
    referee.say("Dead, unless a Hero Point is spent." if hero.hero_points else "Dead.")
    return evolve(hero, status=Status.DEAD, just_fell=False, let_go=False)


def _meet_fate(hero: Hero, referee: Referee, *, killed: bool) -> Hero:
    referee.say("Out of the fight: killed." if killed else "Out of the fight: knocked out.")
    return evolve(hero, status=Status.DEAD if killed else Status.KNOCKED_OUT)


@only_if(lambda hero: hero.rabble and hero.lifeblood <= 0, "Only fallen rabble have a fate.")
def change_fate(hero: Hero, referee: Referee, to: NewFate = "other") -> Hero:
    """A button names its fate, since a choice that waits ahead of it may settle either."""
    killed = hero.status is not Status.DEAD if to == "other" else to == "killed"
    return _meet_fate(hero, referee, killed=killed)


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
        return evolve(hero, status=Status.UP, just_fell=False, out_for=0)
    if hero.lifeblood == 0 and hero.status is Status.DYING:
        referee.say("Stable, but still out cold.")
        return evolve(hero, status=Status.STABLE, just_fell=False)
    return hero


@must_be_alive
def heal(hero: Hero, referee: Referee, amount: Amount) -> Hero:
    hero = regain(hero, referee, amount, f"Healed for {amount}")
    if hero.status is Status.DYING:
        referee.say("Still dying.")
    return hero


def pass_out_or_shake_off(hero: Hero, referee: Referee) -> Hero:
    """The choice that a stunned hero makes as the next round starts."""
    half, waking = half_of(hero.max_lifeblood), wakes_on(hero, referee.rulings)
    cost = (
        "your last Hero Point" if hero.hero_points == 1 else f"1 of {hero.hero_points} Hero Points"
    )
    options = (
        Option("pass_out", "Pass out", f"Wake on {waking} when the fight ends"),
        Option(
            "shake_off",
            "Shake it off",
            f"Spend {cost}: back to {half}, and miss one turn",
            barred=not hero.hero_points,
            same_as="hero_point",
        ),
    )
    choice = Choice(
        "Pass out or shake it off", options, entry=STUNNED, id="pass_out_or_shake_it_off"
    )
    if referee.choose(choice) == "pass_out":
        referee.say(f"Out cold, to wake on {waking} when the fight ends.")
        return evolve(hero, status=Status.PASSED_OUT)
    return shake_off(hero, referee, early=False)


def shake_off(hero: Hero, referee: Referee, *, early: bool) -> Hero:
    """Paying `early`, in the round of the fall, brings nobody back to the fight any sooner."""
    hero = evolve(spend_hero_point(hero, referee), status=Status.SHAKING_OFF, just_fell=early)
    cause = f"Spends {'the next' if early else 'this'} round shaking it off"
    return regain(hero, referee, half_of(hero.max_lifeblood), cause)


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
