"""Every timer on a card, run from the table's one clock.

The end of a round only counts down. What that brings to 0 then fires like anything else that is
due, so each check is its own short run.
"""

from attrs import evolve

from woundcard.engine import Activity, Clock, Due, Referee, Rulings
from woundcard.games.immortal_legacy import afflictions, continual, drains
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.hazards import Continual, Drain, Hazard, Kind


def running(creature: Creature) -> list[Drain | Continual]:
    """The hazards whose timers run, in the order in which they fire when due together."""
    if creature.dead:
        return []
    return [
        *(each for each in creature.drains if not drains.why_paused(creature, each)),
        *(each for each in creature.continual if not continual.why_paused(creature, each)),
    ]


def _cause(hazard: Hazard) -> str:
    """As the subject of a sentence."""
    if hazard.name == continual.FIRE.name:
        return "the fire"
    if any(hazard.name == preset.name for preset in drains.PRESETS.values()):
        return f"being {hazard.name}"
    return hazard.name


def needs_rounds(creature: Creature, _rulings: Rulings) -> str:
    for hazard in running(creature):
        if hazard.by_round:
            return _cause(hazard)
    return "being Stunned" if afflictions.is_stunned(creature) else ""


def due(creature: Creature, _activity: Activity) -> Due | None:
    timed = [each for each in running(creature) if not (each.by_round and each.left)]
    if not timed:
        return None
    first = min(timed, key=lambda each: each.left)
    return Due(first.left, _cause(first))


def _run_down(creature: Creature, span: int, *, by_round: bool) -> Creature:
    moving = {id(each) for each in running(creature) if each.by_round is by_round}
    if not moving:
        return creature

    def later(hazards: tuple[Kind, ...]) -> tuple[Kind, ...]:
        return tuple(
            evolve(each, left=max(0, each.left - span)) if id(each) in moving else each
            for each in hazards
        )

    return evolve(creature, drains=later(creature.drains), continual=later(creature.continual))


def end_round(creature: Creature, _referee: Referee) -> Creature:
    return _run_down(creature, 1, by_round=True)


def elapse(creature: Creature, seconds: int, _activity: Activity) -> Creature:
    if any(each.next_try for each in creature.attitudes):
        later = (
            evolve(each, next_try=max(0, each.next_try - seconds)) for each in creature.attitudes
        )
        creature = evolve(creature, attitudes=tuple(later))
    return _run_down(creature, seconds, by_round=False)


def fire(creature: Creature, referee: Referee) -> Creature:
    match next((each for each in running(creature) if not each.left), None):
        case Drain() as drain:
            return drains.endure(creature, referee, drain)
        case Continual() as effect:
            return continual.suffer(creature, referee, effect)
        case _:
            return creature


CLOCK: Clock[Creature] = Clock(
    end_turn=afflictions.end_turn,
    end_round=end_round,
    start_turn=afflictions.start_turn,
    needs_rounds=needs_rounds,
    due=due,
    elapse=elapse,
    fire=fire,
)
