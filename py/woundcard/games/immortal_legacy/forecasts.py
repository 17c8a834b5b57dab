"""When will the hazards kill, and how many nights until the creature is whole?"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Endings,
    Forecast,
    ForecastLine,
    Helper,
    Minutes,
    Oracle,
    Question,
    Rulings,
    Spread,
    Working,
    card_oracle,
    hazard_curve,
    number,
    recovery,
    round_seconds,
    tally,
)
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, listed, percent, signed
from woundcard.games.immortal_legacy import knockout, modifiers, natures
from woundcard.games.immortal_legacy.actions import ACTIONS
from woundcard.games.immortal_legacy.clock import CLOCK, running
from woundcard.games.immortal_legacy.conditions import in_force, status_of
from woundcard.games.immortal_legacy.creature import Creature, Mark
from woundcard.games.immortal_legacy.hazards import Continual, Drain
from woundcard.games.immortal_legacy.terms import Condition, Skill, Status

# Who the forecasts assume when no healer is at the table.
A_HEALER = Helper("A hired healer", {"healing": 8})
# A chart follows a drain for this many checks, counted from when they can be failed.
CHART_CHECKS = 72

_SLEEP = next(action for action in ACTIONS if action.id == "sleep")
_ANY_MARK = Mark("any cause")


def _passing(rulings: Rulings) -> dict[str, int]:
    """What the card's effects carry only for a time, and for how long."""
    carried = (each.carried_for(rulings).items() for each in Situation.of(rulings).effects)
    return {grant: seconds for each in carried for grant, seconds in each if seconds < YEAR}


def _threats(creature: Creature, passing: Collection[str]) -> list[Drain | Continual]:
    """The hazards that run, or will once these grants have passed."""
    lasting = tuple(each for each in creature.carried if each not in passing)
    return running(evolve(creature, carried=lasting) if passing else creature)


def _respite(creature: Creature, passing: Mapping[str, int]) -> int:
    """The seconds until no effect is holding a hazard off."""
    every = _threats(creature, passing)
    return next(
        at
        for at in sorted({0, *passing.values()})
        if _threats(creature, [grant for grant, ends in passing.items() if ends <= at]) == every
    )


def _can_run_out(creature: Creature, hazard: Drain | Continual) -> bool:
    if isinstance(hazard, Drain):
        return hazard.condition in creature.carried
    return bool(hazard.times)


def _marks_that_matter(creature: Creature) -> tuple[Mark, ...]:
    """A cause matters only if it is a drain that can run out, since its end frees a mark."""
    causes = {each.name for each in creature.drains if _can_run_out(creature, each)}
    kept = sorted(mark.cause for mark in creature.marks if mark.cause in causes)
    return (*map(Mark, kept), *[_ANY_MARK] * (len(creature.marks) - len(kept)))


def _forget_causes(creature: Creature) -> Creature:
    """For a time in which nobody sleeps, or ends a hazard by hand."""
    if not any(drain.marked for drain in creature.drains):
        return creature
    return evolve(
        creature,
        marks=_marks_that_matter(creature),
        drains=tuple(
            evolve(each, marked=False) if each.marked and not _can_run_out(creature, each) else each
            for each in creature.drains
        ),
    )


def _bare(creature: Creature) -> Creature:
    return evolve(creature, attitudes=(), marks=_marks_that_matter(creature))


def _sleepless(creature: Creature) -> Creature:
    """An item's rest can't matter without sleep, and its timer would keep like states apart."""
    return evolve(_bare(creature), item_rest=0)


def odds(
    creature: Creature,
    rulings: Rulings,
    minutes: Minutes = 0,
    rounds: Annotated[int, number("Rounds")] = 0,
) -> Working[Spread[str]]:
    """The status after so long, with every hazard running on, no help, and a plain d10."""
    oracle = Oracle(CLOCK, rulings, forget=_forget_causes)
    seconds = minutes * MINUTE + rounds * round_seconds(rulings)
    trajectory = yield from oracle.trajectory(_sleepless(creature), seconds)
    end = yield from trajectory.end()
    return tally(end, lambda each: status_of(each, rulings).value, *map(str, Status))


def questions(
    creature: Creature, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    if creature.dead:
        return
    if _threats(creature, _passing(rulings)):
        yield Question(
            "If nothing changes",
            "Every hazard runs on, through unconsciousness too, until any time set for it is up. "
            "There is no help and no sleep. Checks use a plain d10, without criticals.",
            lambda: _curve(creature, rulings),
            urgent=True,
        )
        return
    if not natures.heals_naturally(creature):
        return
    able = (helper for helper in helpers if "healing" in helper.skills)
    healer = max(able, key=lambda helper: helper.skills["healing"], default=A_HEALER)
    assumes = "There is one full night's sleep a day, and the healer rolls a plain d10 each night."
    if creature.item_rest:
        assumes += " An item has already given the first night's rest."
    skill = "healing" if creature.untainted else ""
    if status_of(creature, rulings) is Status.COMATOSE:
        yield Question(
            "Wakes in",
            f"{assumes} No more damage lands. Any healing that gives 1 HP wakes at once.",
            lambda: _nights(creature, rulings, healer, lambda each: each.hp > 0),
            skill=skill,
        )
    elif causes := _in_the_way(creature):
        first = ForecastLine("Not before", f"{listed(causes)} {'end' if causes[1:] else 'ends'}")
        yield Question(
            "Whole again",
            f"No sleep clears the track while its cause goes on. {assumes}",
            lambda: _nights(creature, rulings, healer, lambda each: not each.untainted, first),
            skill=skill,
        )
    elif not _whole(creature):
        yield Question(
            "Whole but for taint in" if creature.taint else "Whole again in",
            f"{assumes} Whole means full HP, with no fatigue or Death Mark.",
            lambda: _nights(creature, rulings, healer, _whole),
            skill=skill,
        )


def skills(creature: Creature, rulings: Rulings) -> dict[str, int]:
    unable = {Condition.MINDLESS, Condition.PARALYZED} & in_force(creature).keys()
    if creature.healing is None or unable or status_of(creature, rulings) is not Status.UP:
        return {}
    return {"healing": creature.healing + modifiers.modifier(creature, rulings, Skill.HEALING)}


def _runs_for(creature: Creature, rulings: Rulings, hazard: Drain | Continual) -> int:
    """The seconds in which a hazard would do its worst, were it the only one."""
    if isinstance(hazard, Drain):
        times = CHART_CHECKS + max(0, creature.stamina - hazard.dl) // max(1, hazard.step)
    else:
        times = hazard.times or creature.hp // hazard.amount + 1
    ticks = hazard.left + (times - 1) * hazard.interval
    return max(1, ticks) * (round_seconds(rulings) if hazard.by_round else 1)


def _round_figure(seconds: int) -> int:
    """Rounded up to whole minutes, hours or days, unless it is as short as a fight."""
    if seconds < 2 * MINUTE:
        return seconds
    unit = MINUTE if seconds < HOUR else HOUR if seconds < 2 * DAY else DAY
    return -(-seconds // unit) * unit


def _over_by(creature: Creature, rulings: Rulings, within: int) -> Working[int | None]:
    """The seconds by which the hazards are sure to have run out or killed, if there is a limit."""
    passing = _passing(rulings)
    if not all(_can_run_out(creature, each) for each in _threats(creature, passing)):
        return None
    oracle = card_oracle(CLOCK, rulings, forget=_forget_causes)
    window = yield from oracle.window(
        lambda each: not _threats(each, passing), _sleepless(creature), within
    )
    # A last check that is waiting is over at once, but a chart needs some length.
    return None if window.latest is None else max(1, window.latest)


def _curve(creature: Creature, rulings: Rulings) -> Working[Forecast]:
    passing = _passing(rulings)
    hazards = _threats(creature, passing)
    longest = max(_runs_for(creature, rulings, each) for each in hazards)
    longest = min(YEAR, longest + _respite(creature, passing))
    over_by = yield from _over_by(creature, rulings, longest)
    forecast = yield from hazard_curve(
        card_oracle(CLOCK, rulings, forget=_forget_causes),
        _sleepless(creature),
        _round_figure(over_by or longest),
        conscious=lambda each: status_of(each, rulings) is Status.UP,
        alive=lambda each: not each.dead,
    )
    last = forecast.curve[-1]
    if over_by and last.seconds >= over_by and 2 * last.alive > 1:
        then = next(point for point in reversed(forecast.curve) if point.seconds <= over_by)
        ending = "the hazards end" if hazards[1:] else f"{hazards[0]} ends"
        survives = ForecastLine(f"Alive when {ending}", percent(then.alive))
        return forecast._replace(lines=(*forecast.lines[:-1], survives))
    # The last line is the card's headline. Tiredness never kills, so there the news is the fall.
    only_tiring = all(isinstance(each, Drain) and not each.lethal for each in hazards)
    return forecast._replace(lines=forecast.lines[:1]) if only_tiring else forecast


def _whole(creature: Creature) -> bool:
    return not creature.untainted and not creature.stage


def _in_the_way(creature: Creature) -> list[str]:
    """The causes that keep the Knockout Track from clearing, however many nights go by."""
    causes = [mark.cause for mark in creature.marks if knockout.locked(creature, mark)]
    if not natures.immune(creature, natures.STAMINA_DRAIN):
        # A drain that waits while the track is full starts again as soon as sleep makes room.
        causes += (drain.name for drain in creature.drains)
    return list(dict.fromkeys(causes))


def _nights(
    creature: Creature,
    rulings: Rulings,
    healer: Helper,
    done: Callable[[Creature], bool],
    *obstacles: ForecastLine,
) -> Working[Forecast]:
    """With obstacles, the nights are only those that HP take."""
    safe = evolve(_bare(creature), drains=(), continual=(), mp=creature.max_mp, sp=creature.max_sp)

    def plan(bonus: int | None) -> Working[Endings[Creature]]:
        oracle = card_oracle(CLOCK, rulings)
        return oracle.until(done, safe, *oracle.nightly(_SLEEP, healer=bonus))

    only_hp = ", for HP" * bool(obstacles)
    plans = {} if done(safe) else {f"With no healer{only_hp}": plan(None)}
    if creature.untainted:
        bonus = healer.skills["healing"]
        plans[f"{healer.name} ({signed(bonus)}){only_hp}"] = plan(bonus)
    elif not creature.hp:
        plans, obstacles = {}, (ForecastLine("Not before", "the taint is cured"),)
    return recovery(plans, "night", done, obstacles)
