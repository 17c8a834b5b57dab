"""Every timer on a card, run from the table's one clock.

The end of a round only counts down. What that brings to 0 then fires like anything else that is
due, so each check is its own short run.
"""

from collections.abc import Callable

from woundcard.engine import Clock, Timer, with_timers
from woundcard.games.immortal_legacy import afflictions, continual, drains, rest
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.hazards import Continual, Drain


def running(creature: Creature) -> list[Drain | Continual]:
    """The hazards whose timers run, in the order in which they fire when due together."""
    if creature.dead:
        return []
    return [
        *(each for each in creature.drains if not drains.why_paused(creature, each)),
        *(each for each in creature.continual if not continual.why_paused(creature, each)),
    ]


def _cause(hazard: Drain | Continual) -> str:
    """As the subject of a sentence."""
    if isinstance(hazard, Drain):
        return f"being {hazard.condition.label}" if hazard.condition else hazard.name
    return "the fire" if hazard.name == continual.FIRE.name else hazard.name


def _timer(field: str, why_paused: Callable[..., str], fire: Callable[..., Creature]) -> Timer:
    return Timer(
        lambda creature, each: None if creature.dead or why_paused(creature, each) else each.left,
        "left",
        lambda creature, referee, at: fire(creature, referee, getattr(creature, field)[at]),
        _cause,
        each=field,
        in_rounds=lambda hazard: hazard.by_round,
    )


CLOCK: Clock[Creature] = with_timers(
    Clock(
        end_turn=afflictions.end_turn,
        start_turn=afflictions.start_turn,
        needs_rounds=lambda creature, _: "being Stunned" * afflictions.is_stunned(creature),
    ),
    _timer("drains", drains.why_paused, drains.endure),
    _timer("continual", continual.why_paused, continual.suffer),
    Timer(lambda _creature, attitude: attitude.next_try, "next_try", each="attitudes"),
    rest.ITEM_REST,
)
