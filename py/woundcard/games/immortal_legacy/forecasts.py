"""When will the hazards kill, and how many nights until the creature is whole?"""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Forecast,
    Helper,
    Minutes,
    Oracle,
    Question,
    Rulings,
    Spread,
    Working,
    hazard_curve,
    number,
    recovery,
    round_seconds,
    tally,
)
from woundcard.engine.words import MINUTE, YEAR, signed
from woundcard.games.immortal_legacy import modifiers, natures, rest
from woundcard.games.immortal_legacy.clock import CLOCK, running
from woundcard.games.immortal_legacy.conditions import in_force, status_of
from woundcard.games.immortal_legacy.creature import Creature, Mark
from woundcard.games.immortal_legacy.modifiers import Skill
from woundcard.games.immortal_legacy.terms import Condition, Status

# Who the forecasts assume when no healer is at the table.
A_HEALER = Helper("A hired healer", {"healing": 8})
# A chart covers this many turns of the fastest hazard: three days, for one that comes hourly.
CHART_INTERVALS = 72
# Forecasts are asked for on every change, so they give up far sooner than `odds` does.
CHART_BUDGET = 20_000
RECOVERY_BUDGET = 3_000
WAKING_BUDGET = 40

_ANY_MARK = Mark("any cause")


def _forget_causes(creature: Creature) -> Creature:
    """While no hazard ends and nobody sleeps, it can't matter which of them gave a mark."""
    if not any(drain.marked for drain in creature.drains):
        return creature
    return evolve(
        creature,
        marks=(_ANY_MARK,) * len(creature.marks),
        drains=tuple(
            evolve(each, marked=False) if each.marked else each for each in creature.drains
        ),
    )


def _bare(creature: Creature) -> Creature:
    return evolve(creature, attitudes=(), marks=(_ANY_MARK,) * len(creature.marks))


def odds(
    creature: Creature,
    rulings: Rulings,
    minutes: Minutes = 0,
    rounds: Annotated[int, number("Rounds")] = 0,
) -> Working[Spread[str]]:
    """The status after so long, with every hazard running on, no help, and a plain d10."""
    oracle = Oracle(CLOCK, rulings, forget=_forget_causes)
    seconds = minutes * MINUTE + rounds * round_seconds(rulings)
    end = yield from oracle.wait(seconds)(_bare(creature))
    return tally(end, lambda each: status_of(each, rulings).value, *map(str, Status))


def questions(
    creature: Creature, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    if creature.dead:
        return
    if running(creature):
        yield Question(
            "If nothing changes",
            "Every hazard runs on, through unconsciousness too, with no help and no sleep. Checks "
            "use a plain d10, without criticals.",
            lambda: _curve(creature, rulings),
        )
        return
    if not natures.heals_naturally(creature):
        return
    able = (helper for helper in helpers if "healing" in helper.skills)
    healer = max(able, key=lambda helper: helper.skills["healing"], default=A_HEALER)
    assumes = "Every night is a full one, and the healer rolls a plain d10 each night."
    if status_of(creature, rulings) is Status.COMATOSE:
        yield Question(
            "Wakes in",
            f"{assumes} No more damage lands. Any healing that gives 1 HP wakes at once.",
            lambda: _nights(creature, rulings, healer, lambda each: each.hp > 0, WAKING_BUDGET),
        )
    elif not _whole(creature):
        yield Question(
            "Whole but for taint in" if creature.taint else "Whole again in",
            f"{assumes} Whole means HP, fatigue and Death Marks, whose causes are over.",
            lambda: _nights(creature, rulings, healer, _whole, RECOVERY_BUDGET),
        )


def skills(creature: Creature, rulings: Rulings) -> dict[str, int]:
    unable = {Condition.MINDLESS, Condition.PARALYZED} & in_force(creature).keys()
    if creature.healing is None or unable or status_of(creature, rulings) is not Status.UP:
        return {}
    return {"healing": creature.healing + modifiers.modifier(creature, rulings, Skill.HEALING)}


def _curve(creature: Creature, rulings: Rulings) -> Working[Forecast]:
    hazards = running(creature)
    fastest = min(
        each.interval * (round_seconds(rulings) if each.by_round else 1) for each in hazards
    )
    return hazard_curve(
        Oracle(CLOCK, rulings, forget=_forget_causes, budget=CHART_BUDGET),
        _bare(creature),
        min(YEAR, CHART_INTERVALS * fastest),
        conscious=lambda each: status_of(each, rulings) is Status.UP,
        alive=lambda each: not each.dead,
    )


def _whole(creature: Creature) -> bool:
    return not creature.untainted and not creature.stage


def _nights(
    creature: Creature,
    rulings: Rulings,
    healer: Helper,
    done: Callable[[Creature], bool],
    budget: int,
) -> Working[Forecast]:
    safe = evolve(_bare(creature), drains=(), continual=(), mp=creature.max_mp, sp=creature.max_sp)

    def plan(bonus: int | None) -> Working[list[Spread[Creature]]]:
        oracle = Oracle(CLOCK, rulings, budget=budget)
        return oracle.until(done, safe, oracle.rule(rest.sleep, healer=bonus))

    plans = {"With no healer": plan(None)}
    if creature.untainted:
        bonus = healer.skills["healing"]
        plans[f"{healer.name} ({signed(bonus)})"] = plan(bonus)
    return recovery(plans, "night", done)
