"""Skips of time: everyone moves to the next moment that matters, and only the clock waits."""

import heapq

from attrs import evolve

from woundcard.engine import Refused, round_seconds
from woundcard.engine.words import duration
from woundcard.table import countdown, queues
from woundcard.table.model import Job, JobKind, Skip, current_row, rows_of
from woundcard.table.transaction import Transaction

EFFORT_LIMIT = 20_000
"""Rules run in one act before a skip stops for breath, so that the page never hangs."""


def begin(tx: Transaction, skip: Skip) -> None:
    if (present := tx.header.skip) and not present.paused:
        raise Refused("Time is passing already. Answer the rolls that it waits for, or stop it.")
    abandon(tx)
    tx.set(skip=skip)


def resume(tx: Transaction) -> None:
    if (skip := tx.header.skip) is None:
        raise Refused("There is no skip of time to carry on with.")
    tx.set(skip=evolve(skip, paused=False))
    tx.say(f"Carrying on, with {duration(skip.to_go)} to go.")


def abandon(tx: Transaction) -> None:
    if skip := tx.header.skip:
        tx.set(skip=None)
        tx.say(f"{tx.game.action(skip.action).label} is cut short by {duration(skip.to_go)}.")


def run_clock(tx: Transaction) -> None:
    """Move time on for as long as no roll is waiting. Every act ends with this."""
    while (skip := tx.header.skip) and not skip.paused and not tx.waiting:
        if skip.left:
            _Passage(tx, skip).run()
        else:
            _complete(tx, skip)
            if tx.effort > EFFORT_LIMIT and (again := tx.header.skip):
                tx.set(skip=evolve(again, paused=True))


def _complete(tx: Transaction, skip: Skip) -> None:
    """The time is up: play the action that it was spent on, and start any repeat."""
    again = skip.times > 1
    tx.set(skip=evolve(skip, times=skip.times - 1, left=skip.length) if again else None)
    begins_again = again and tx.game.action(skip.action).begin
    stages = (JobKind.ACTION, JobKind.BEGIN) if begins_again else (JobKind.ACTION,)
    for card_id in tx.cards:
        if (values := skip.plans.get(card_id)) is not None:
            queues.enqueue(tx, card_id, *(Job(each, skip.action, values) for each in stages))
    if not again:
        close_fight(tx)


def close_fight(tx: Transaction) -> None:
    """Count rounds afresh, unless somebody's life still runs on them."""
    needs_rounds, rulings = tx.game.clock.needs_rounds, tx.header.rulings
    if not any(needs_rounds(card.state, rulings) for card in tx.cards.values()):
        tx.set(round=1, turn="", ended=())


class _Passage:
    """One unbroken stretch of a skip.

    A card is brought up to date only when something of its own falls due, and at the end. That
    keeps a long skip at a large table linear in the number of things that happen.
    """

    def __init__(self, tx: Transaction, skip: Skip) -> None:
        self.tx = tx
        self.skip = skip
        self.now = 0
        self.round = round_seconds(tx.header.rulings)
        self.caught_up = dict.fromkeys(tx.cards, 0)
        rows = rows_of(tx.table.cards)
        self.acting = current_row(rows, tx.header.turn)
        self.place = {card.id: at for at, row in enumerate(rows) for card in row}
        self.on_rounds: list[str] = []
        self.coming: list[tuple[int, int, str]] = []
        for card_id in tx.cards:
            self._schedule(card_id)

    def run(self) -> None:
        tx = self.tx
        while (skip := tx.header.skip) and skip.left and not skip.paused and not tx.waiting:
            self._step(skip)
            if tx.effort > EFFORT_LIMIT:
                tx.pause_skip()
        for card_id in tx.cards:
            if self.caught_up[card_id] < self.now:
                queues.enqueue(tx, card_id, self._tick(card_id))
        tx.effort += len(tx.cards)
        countdown.time_passes(tx, self.now, self.now // self.round)

    def _step(self, skip: Skip) -> None:
        tx, by_round, self.on_rounds = self.tx, self.on_rounds, []
        next_due = self.coming[0][0] - self.now if self.coming else skip.left
        span = self.round if by_round else min(skip.left, next_due)
        self.now += span
        tx.advance(span, rounds=bool(by_round))
        tx.set(skip=evolve(skip, left=max(0, skip.left - span)))
        for card_id in by_round:
            queues.enqueue(tx, card_id, *self._whole_round(card_id))
        fell_due = []
        while self.coming and self.coming[0][0] <= self.now:
            fell_due.append(card_id := heapq.heappop(self.coming)[2])
            queues.enqueue(tx, card_id, self._tick(card_id))
        for card_id in (*by_round, *fell_due):
            self._schedule(card_id)

    def _schedule(self, card_id: str) -> None:
        game, state = self.tx.game, self.tx.cards[card_id].state
        if game.clock.needs_rounds(state, self.tx.header.rulings):
            self.on_rounds.append(card_id)
        elif due := game.clock.due(state, queues.activity_of(game, *self._plan(card_id))):
            heapq.heappush(self.coming, (self.now + due.seconds, self.place[card_id], card_id))

    def _plan(self, card_id: str) -> tuple[str, dict[str, object]]:
        values = self.skip.plans.get(card_id)
        return ("", {}) if values is None else (self.skip.action, values)

    def _tick(self, card_id: str) -> Job:
        seconds, self.caught_up[card_id] = self.now - self.caught_up[card_id], self.now
        return Job(JobKind.TICK, *self._plan(card_id), seconds)

    def _whole_round(self, card_id: str) -> tuple[Job, ...]:
        """A card's part in one round, which runs from the present turn to that turn again."""
        start, end = Job(JobKind.START_TURN), Job(JobKind.END_TURN)
        between = (Job(JobKind.END_ROUND), self._tick(card_id))
        if self.place[card_id] == self.acting:
            return (end, *between, start)
        return (
            (*between, start, end) if self.place[card_id] < self.acting else (start, end, *between)
        )
