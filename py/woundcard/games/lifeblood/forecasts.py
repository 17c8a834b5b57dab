"""Will the bleeding be stopped in time, and how long until the hero is whole?"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from woundcard.engine import (
    Endings,
    Forecast,
    ForecastLine,
    Helper,
    Oracle,
    Question,
    Referee,
    Rulings,
    Spread,
    Working,
    best_helpers,
    card_oracle,
    number,
    recovery,
    survival,
    tally,
)
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.engine.words import signed
from woundcard.games.lifeblood.actions import CLOCK, DAY_OF_REST
from woundcard.games.lifeblood.dying import stabilize
from woundcard.games.lifeblood.hero import Battle, Hero, Status
from woundcard.games.lifeblood.recovery import can_rest, rest, treat, why_untreatable
from woundcard.games.lifeblood.wounds import gods_may_help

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

    def dying(each: Hero) -> bool:
        return each.status is Status.DYING

    a_round = oracle.round()
    if healer is not None:
        a_round = oracle.helped_round(oracle.rule(stabilize, bonus=healer), Phase.END_ROUND, dying)
    ended = yield from oracle.solve(
        lambda each: not dying(each), hero, a_round, first=[oracle.round()] * delay
    )
    return tally(ended, lambda each: each.status.value, "dead")


def questions(hero: Hero, rulings: Rulings, helpers: Sequence[Helper]) -> Iterator[Question]:
    if hero.status is Status.DYING:
        yield Question(
            "Chance to live",
            "No more damage lands. A helper tries to stabilise once before each round ends. Only "
            "the line that names a Hero Point spends one.",
            lambda: _chance_to_live(hero, rulings, helpers),
            skill="task",
        )
    elif hero.missing and hero.battle is not Battle.UNDER_WAY and hero.status is not Status.DEAD:
        myself = Helper("Own care", skills(hero, rulings))
        healer = _best_healer([myself, *helpers])
        yield Question(
            "Whole again in",
            "Any rest on offer is taken, and every day is a light one. The healer gives any "
            "treatment that is owed, then rolls each day.",
            lambda: _days_to_heal(hero, rulings, healer),
            skill="healer",
        )


def skills(hero: Hero, _rulings: Rulings) -> dict[str, int]:
    if hero.status is not Status.UP:
        return {}
    task = hero.mind + hero.healer_rank
    return {"task": task} | ({"healer": task, "rank": hero.healer_rank} if hero.healer_rank else {})


def _best_healer(helpers: Sequence[Helper]) -> Helper:
    able = (helper for helper in helpers if "healer" in helper.skills)
    return max(able, key=lambda helper: helper.skills["healer"], default=A_PHYSICIAN)


def _chance_to_live(hero: Hero, rulings: Rulings, helpers: Sequence[Helper]) -> Working[Forecast]:
    plans, headlines = {"With no help": odds(hero, rulings)}, {}
    able = best_helpers(
        helpers or [A_PHYSICIAN], lambda each: each.skills["task"], lambda each: each.had_turn
    )
    for helper in able:
        bonus, delay = helper.skills["task"], int(helper.had_turn)
        who = f"{helper.name} ({signed(bonus)})"
        now = f"{who}, starting {'next round' if delay else 'now'}"
        plans[now] = odds(hero, rulings, bonus, delay=delay)
        headlines[now] = f"with help at {signed(bonus)}"
        if len(able) == 1:
            plans[f"{who}, a round later"] = odds(hero, rulings, bonus, delay=delay + 1)
    point = ForecastLine("Spending a Hero Point", "100%", given="with a Hero Point")
    sure = gods_may_help(hero) and not Situation.of(rulings).harm(hero)
    return survival(plans, headlines, [point] * sure)


def _days_to_heal(hero: Hero, rulings: Rulings, healer: Helper) -> Working[Forecast]:
    rested = rest(hero, Referee(rulings)) if can_rest(hero, rulings) else hero
    treated = rested
    if not why_untreatable(rested, rulings):
        treated = treat(rested, Referee(rulings), healer.skills.get("rank", 0))
    bonus = healer.skills["healer"]

    def whole(hero: Hero) -> bool:
        return not hero.missing

    def plan(start: Hero, bonus: int | None) -> Working[Endings[Hero]]:
        oracle = card_oracle(CLOCK, rulings)
        return oracle.until(whole, start, oracle.action(DAY_OF_REST, healer=bonus))

    first = ", treating first" if treated.lifeblood > rested.lifeblood else ""
    plans = {
        "With no healer": plan(rested, None),
        f"{healer.name} ({signed(bonus)}){first}": plan(treated, bonus),
    }
    return recovery(plans, "day", whole)
