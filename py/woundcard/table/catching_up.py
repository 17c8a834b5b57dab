"""A card that returns to the stage lives through the time that it missed, as in a plain wait."""

from typing import Any

from attrs import evolve

from woundcard.engine import Game, Referee, Refused, Rulings, round_seconds
from woundcard.engine.clock import UP_AND_ABOUT
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.rounds import BETWEEN_ROUNDS, Phase, round_from, rule_of
from woundcard.engine.words import YEAR
from woundcard.table.model import Job, JobKind, TableCard


def jobs_for(game: Game[Any], rulings: Rulings, card: TableCard, seconds: int) -> list[Job]:
    """A card that had taken its turn when it left missed only the end of that round."""
    steps, length = [], round_seconds(rulings)
    if card.had_turn and seconds >= length and game.clock.needs_rounds(card.state, rulings):
        steps, seconds = _jobs(BETWEEN_ROUNDS, length), seconds - length
    return steps + [Job(JobKind.CATCH_UP, seconds=min(seconds, 2 * YEAR))] * (seconds > 0)


def unfold(game: Game[Any], rulings: Rulings, state: Any, job: Job) -> list[Job]:
    """The jobs that take a catch-up to its next event, and then a catch-up for what is left."""
    phases: tuple[Phase, ...] = (Phase.TICK,)
    if _rounds_matter(game, rulings, state) and job.seconds >= round_seconds(rulings):
        span, phases = round_seconds(rulings), round_from(1)
    else:
        due = game.clock.due(state, UP_AND_ABOUT)
        span = min(job.seconds, max(1, due.seconds)) if due else job.seconds
    return _jobs(phases, span) + [evolve(job, seconds=job.seconds - span)] * (job.seconds > span)


def _jobs(phases: tuple[Phase, ...], seconds: int) -> list[Job]:
    return [Job(JobKind(each), seconds=seconds * (each is Phase.TICK)) for each in phases]


def _rounds_matter(game: Game[Any], rulings: Rulings, state: Any) -> bool:
    """Not if a whole round changes nothing, as when regeneration just keeps up with a burn."""
    if not game.clock.needs_rounds(state, rulings):
        return False
    after = state
    try:
        for phase in round_from(1):
            if phase is not Phase.TICK:
                after = rule_of(game.clock, phase)(after, Referee(rulings))
    except NeedsAnswer:
        return True
    except Refused:
        return False
    return bool(after != state)
