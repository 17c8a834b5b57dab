"""Where each card stands at its table, in the form that the odds take it."""

from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve, field, frozen

from woundcard.engine import Game, Referee, Refused
from woundcard.engine.branches import Resumed
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.table import jobs
from woundcard.table.model import Effect, Job, JobKind, Table, TableCard, Until
from woundcard.table.progress import Progress


@frozen
class _Owed:
    """A job as a rule, which goes on from the answers that it has had."""

    game: Game[Any]
    job: Job = field(eq=repr)

    def __call__(self, state: Any, referee: Referee) -> Any:
        with suppress(Refused):
            return jobs.run(self.game, state, self.job, Resumed(referee, self.job.answers))
        return state


@frozen
class _Countdown:
    """An `ActiveEffect` that plays a rule as it ends. It mirrors `countdown.py`."""

    then: _Owed
    left: int
    counts_before: Phase | None
    """The phase of its card's round that each count comes ahead of. None if it counts seconds."""

    @property
    def due(self) -> int | None:
        return None if self.counts_before else self.left

    def before(self, phase: Phase, state: Any, referee: Referee) -> tuple[Any, "_Countdown | None"]:
        return self._count(int(phase is self.counts_before), state, referee)

    def after(self, seconds: int, state: Any, referee: Referee) -> tuple[Any, "_Countdown | None"]:
        return self._count(0 if self.counts_before else seconds, state, referee)

    def _count(self, spent: int, state: Any, referee: Referee) -> tuple[Any, "_Countdown | None"]:
        if spent < self.left:
            return state, evolve(self, left=self.left - spent) if spent else self
        return self.then(state, referee), None


def _for_a_round(game: Game[Any], action: str, phase: Phase) -> _Countdown:
    """What a card's own rule starts in this phase ends as that turn, or the last, starts again."""
    in_its_turn = phase in (Phase.START_TURN, Phase.END_TURN)
    ends_before = Phase.START_TURN if in_its_turn else Phase.END_ROUND
    return _Countdown(_Owed(game, Job(action=action)), 1, ends_before)


def about_to_change(game: Game[Any], card: TableCard) -> bool:
    """Whether an act, or time missed off stage, has yet to land. A forecast would be stale."""
    return any(jobs.name_of(game, job) or job.stage is JobKind.CATCH_UP for job in card.queue)


class Situations:
    """One pass over a table serves all of its cards."""

    def __init__(self, table: Table) -> None:
        self._table, self._game, self._progress = table, table.rules, Progress(table)
        self._row = {card.id: at for at, row in enumerate(self._progress.rows) for card in row}

    def of(self, card: TableCard) -> Situation:
        queue = (job for job in card.queue if job.stage is not JobKind.CATCH_UP)
        return Situation(
            self._table.rulings,
            self._place(card.id),
            tuple(self._active(each, card.id) for each in card.effects if each.then),
            tuple(_Owed(self._game, evolve(job, id="")) for job in queue),
            partial(_for_a_round, self._game),
        )

    def _place(self, card_id: str) -> int:
        # Between rounds, every turn is still to come.
        return 1 if self._table.round_over else self._progress.place(card_id)

    def _active(self, effect: Effect, card_id: str) -> _Countdown:
        then, row = _Owed(self._game, Job(action=effect.then)), self._row[card_id]
        if effect.until is Until.SECONDS:
            return _Countdown(then, effect.left, None)
        if (anchor := self._row.get(effect.anchor)) is None:
            # It is counted as each round ends, and so ahead of the next round's turns.
            ahead, counted = True, True
        elif effect.until is Until.TURN_END:
            ahead, counted = anchor < row, self._place(effect.anchor) < 0
        else:
            ahead, counted = anchor <= row, self._place(effect.anchor) <= 0
        # If this round's count is done and the phase after it isn't, that phase counts nothing.
        spare = counted and (self._place(card_id) > 0 or not ahead)
        return _Countdown(then, effect.left + spare, Phase.START_TURN if ahead else Phase.END_ROUND)
