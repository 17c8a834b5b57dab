"""Will the bleeding be stopped in time, and how long until the hero is whole?"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from woundcard.engine import (
    Forecast,
    Helper,
    Oracle,
    Question,
    Referee,
    Rulings,
    Spread,
    Working,
    merged,
    number,
    recovery,
    survival,
    tally,
)
from woundcard.engine.words import signed
from woundcard.games.lifeblood.actions import CLOCK, DAY_OF_REST
from woundcard.games.lifeblood.dying import stabilize
from woundcard.games.lifeblood.hero import Battle, Hero, Status
from woundcard.games.lifeblood.recovery import can_rest, rest, treat, why_untreatable

# Mind 1 and Physician 2: who the forecasts assume when no healer is at the table.
A_PHYSICIAN = Helper("A physician", {"task": 3, "healer": 3, "rank": 2})


def odds(
    hero: Hero,
    rulings: Rulings,
    healer: Annotated[int | None, number("Healer's bonus", -20, 40)] = None,
    delay: Annotated[int, number("Rounds before the healer arrives", 0, 10)] = 0,
) -> Working[Spread[str]]:
    """How the dying ends, with one try at stabilising before each round ends and no Hero Point."""
    oracle = Oracle(CLOCK, rulings)

    def tend(hero: Hero, referee: Referee) -> Hero:
        return hero if healer is None else stabilize(hero, referee, healer)

    def over(hero: Hero) -> bool:
        return hero.status is not Status.DYING

    unaided = [oracle.round()] * delay if not over(hero) else []
    (hero,) = yield from oracle.chain(*unaided)(hero)
    ended = yield from oracle.until(over, hero, oracle.rule(tend), oracle.round())
    return tally(merged(ended), lambda each: each.status.value, "dead")


def questions(hero: Hero, rulings: Rulings, helpers: Sequence[Helper]) -> Iterator[Question]:
    if hero.status is Status.DYING:
        helper = _best(helpers, "task")
        yield Question(
            "Chance to live",
            "The helper tries once before each round ends. No more damage lands, and no Hero "
            "Point is spent.",
            lambda: _chance_to_live(hero, rulings, helper),
        )
    elif hero.missing and hero.battle is not Battle.UNDER_WAY and hero.status is not Status.DEAD:
        myself = Helper("Own care", skills(hero, rulings))
        healer = _best([myself, *helpers], "healer")
        yield Question(
            "Whole again in",
            "Any rest on offer is taken, and every day is a light one. The healer gives any "
            "treatment that is owed, then rolls each day.",
            lambda: _days_to_heal(hero, rulings, healer),
        )


def skills(hero: Hero, _rulings: Rulings) -> dict[str, int]:
    if hero.status is not Status.UP:
        return {}
    task = hero.mind + hero.healer_rank
    return {"task": task} | ({"healer": task, "rank": hero.healer_rank} if hero.healer_rank else {})


def _best(helpers: Sequence[Helper], skill: str) -> Helper:
    able = (helper for helper in helpers if skill in helper.skills)
    return max(able, key=lambda helper: helper.skills[skill], default=A_PHYSICIAN)


def _chance_to_live(hero: Hero, rulings: Rulings, helper: Helper) -> Working[Forecast]:
    bonus = helper.skills["task"]
    who = f"{helper.name} ({signed(bonus)})"
    plans = {
        "With no help": odds(hero, rulings),
        f"{who}, starting now": odds(hero, rulings, bonus),
        f"{who}, a round later": odds(hero, rulings, bonus, delay=1),
    }
    return survival(plans)


def _days_to_heal(hero: Hero, rulings: Rulings, healer: Helper) -> Working[Forecast]:
    oracle = Oracle(CLOCK, rulings)
    rested = rest(hero, Referee(rulings)) if can_rest(hero, rulings) else hero
    treated = rested
    if not why_untreatable(rested, rulings):
        treated = treat(rested, Referee(rulings), healer.skills["rank"])
    bonus = healer.skills["healer"]

    def whole(hero: Hero) -> bool:
        return not hero.missing

    plans = {
        "With no healer": oracle.until(whole, rested, oracle.action(DAY_OF_REST)),
        f"{healer.name} ({signed(bonus)})": oracle.until(
            whole, treated, oracle.action(DAY_OF_REST, healer=bonus)
        ),
    }
    return recovery(plans, "day", whole)
