"""A card that returns to the stage lives through what it missed, its time as a plain wait."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Referee, Refused, Rulings, Standing, round_seconds
from woundcard.engine.clock import UP_AND_ABOUT
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.rounds import BETWEEN_ROUNDS, Phase
from woundcard.engine.words import YEAR
from woundcard.table import effect_timing, jobs
from woundcard.table.model import MAX_MISSED, Job, JobKind, Table, TableCard


def having_missed(card: TableCard, act: Job, away: int) -> TableCard:
    """The card with one more act to catch up on. Of very many, it keeps the first and the last."""
    if card.missed[-1:] == (act,) and not card.effects:
        return card
    earlier = card.missed[: MAX_MISSED - 2]
    wait = Job(JobKind.CATCH_UP, seconds=min(_time_after(earlier, away), 2 * YEAR))
    return evolve(card, missed=(*earlier, wait, act))


def after_what_it_missed(game: Game[Any], rulings: Rulings, card: TableCard) -> Any:
    """Its state after the acts that it missed, as far as the first roll, and with no effects."""
    state = card.state
    with suppress(NeedsAnswer, Refused):
        for job in card.missed:
            if job.stage is JobKind.ACTION:
                state = jobs.run(game, state, job, Referee(rulings))
    return state


def dies_of_what_it_missed(game: Game[Any], rulings: Rulings, card: TableCard) -> bool:
    """Unless an effect or a waiting roll saves it: see `is_in_doubt`."""
    was, now = (
        game.standing(each, rulings)
        for each in (card.state, after_what_it_missed(game, rulings, card))
    )
    return now is Standing.DEAD and was is not Standing.DEAD


def harms_from_what_it_missed(game: Game[Any], rulings: Rulings, card: TableCard) -> set[str]:
    """The permanent harms that it will come back to."""
    if not card.missed:
        return set()
    was, now = (
        {chip.label for chip in game.sheet(each, rulings).chips if chip.permanent}
        for each in (card.state, after_what_it_missed(game, rulings, card))
    )
    return now - was


def still_missed(
    game: Game[Any], rulings: Rulings, mine: TableCard, sent: TableCard
) -> tuple[Job, ...]:
    """The acts that a copy from elsewhere has yet to play, in place of the card that missed them.

    It has if only its numbers differ. Otherwise it has played such acts itself, or come to a new
    harm that they mustn't fall on.
    """

    def look(card: TableCard) -> object:
        sheet = game.sheet(card.state, rulings)
        return game.standing(card.state, rulings), sheet.due, [each.label for each in sheet.chips]

    return tuple(job for job in mine.missed if job.action and look(mine) == look(sent))


def is_in_doubt(game: Game[Any], card: TableCard) -> bool:
    """Whether a waiting roll or an effect may spare it. One that only does harm can't."""
    first = next((job for job in card.missed if job.action or job.seconds), None)
    cut_off = first and first.action and game.action(first.action).outlasts_rounds
    lasting = (each for each in card.effects if each.acts and not (cut_off and each.by_turns))
    return bool(card.queue) or any(e.carries or not effect_timing.hurts(game, e) for e in lasting)


def jobs_for(game: Game[Any], rulings: Rulings, card: TableCard, away: int) -> list[Job]:
    """The jobs that play all that a card missed off stage, in the order that it came."""
    steps = []
    for job in (*card.missed, Job(JobKind.CATCH_UP, seconds=_time_after(card.missed, away))):
        if job.stage is not JobKind.CATCH_UP:
            steps.append(job)
        elif job.seconds:
            steps += _waiting(game, rulings, card, job.seconds)
            card = evolve(card, had_turn=False)
    return steps


def _time_after(missed: tuple[Job, ...], away: int) -> int:
    return max(0, away - sum(job.seconds for job in missed))


def _waiting(game: Game[Any], rulings: Rulings, card: TableCard, seconds: int) -> list[Job]:
    """The jobs that play a stretch of time off stage.

    If it had taken its turn when it left, it missed only the end of that first round.
    """
    steps, length = [], round_seconds(rulings)
    if card.had_turn and seconds >= length and _needs_rounds(game, rulings, card):
        closing = (Job(JobKind(at), seconds=length * (at is Phase.TICK)) for at in BETWEEN_ROUNDS)
        others = (each for each in card.effects if each.by_turns and each.anchor != card.id)
        steps = [
            *closing,
            *effect_timing.time_counts(card.effects, length),
            *effect_timing.counts(others),
        ]
        seconds -= length
    return steps + [Job(JobKind.CATCH_UP, seconds=min(seconds, 2 * YEAR))] * (seconds > 0)


def unfold(game: Game[Any], rulings: Rulings, card: TableCard, job: Job) -> list[Job]:
    """The jobs that take a catch-up to its next event, and then a catch-up for what is left."""
    span = round_seconds(rulings)
    slots = effect_timing.Order(Table(game.id, cards=(card,), round_over=True)).slots(
        card.id, card.effects
    )
    steps = effect_timing.round_jobs(game, card.effects, 1, slots, Job(JobKind.TICK, seconds=span))
    stop = effect_timing.next_stop(card.effects, game.clock.due(card.state, UP_AND_ABOUT), span)
    by_round = slots or stop == 0 or _changes_anything(game, rulings, card, steps)
    if job.seconds < span or not by_round:
        span = min(job.seconds, stop or job.seconds)
        steps = [Job(JobKind.TICK, seconds=span), *effect_timing.time_counts(card.effects, span)]
    return steps + [evolve(job, seconds=job.seconds - span)] * (job.seconds > span)


def _needs_rounds(game: Game[Any], rulings: Rulings, card: TableCard) -> bool:
    return bool(game.clock.needs_rounds(card.state, rulings)) or effect_timing.need_rounds(
        game, rulings, card.state, card.effects
    )


def _changes_anything(game: Game[Any], rulings: Rulings, card: TableCard, steps: list[Job]) -> bool:
    """Whether a round would change the card.

    It may not, as when regeneration just offsets a burn.
    """
    if not _needs_rounds(game, rulings, card):
        return False
    state, effects = card.state, card.effects
    try:
        for job in steps:
            if job.stage not in (JobKind.TICK, JobKind.EFFECT_COUNTS):
                state, effects = jobs.play(game, state, effects, job, Referee(rulings))
    except NeedsAnswer:
        return True
    except Refused:
        return False
    return (state, effects) != (card.state, card.effects)
