"""Skips of time: everyone moves to the next moment that matters, and only the clock waits."""

import heapq

from attrs import evolve

from woundcard.engine import Refused, round_seconds
from woundcard.engine.words import duration
from woundcard.table import countdown, queues
from woundcard.table.model import Job, Skip, Stage, current_row, rows_of
from woundcard.table.play import Play

EFFORT_LIMIT = 20_000
"""Rules run in one act before a skip stops for breath, so that the page never hangs."""


def begin(play: Play, skip: Skip) -> None:
    if (present := play.shell.skip) and not present.paused:
        raise Refused("Time is passing already. Answer the rolls that it waits for, or stop it.")
    abandon(play)
    play.set(skip=skip)


def resume(play: Play) -> None:
    if (skip := play.shell.skip) is None:
        raise Refused("There is no skip of time to carry on with.")
    play.set(skip=evolve(skip, paused=False))
    play.say(f"Carrying on, with {duration(skip.to_go)} to go.")


def abandon(play: Play) -> None:
    if skip := play.shell.skip:
        play.set(skip=None)
        play.say(f"{play.game.action(skip.action).label} is cut short by {duration(skip.to_go)}.")


def run_clock(play: Play) -> None:
    """Move time on for as long as no roll is waiting. Every act ends with this."""
    while (skip := play.shell.skip) and not skip.paused and not play.waiting:
        if skip.left:
            _Passage(play, skip).run()
        else:
            _complete(play, skip)
            if play.effort > EFFORT_LIMIT and (again := play.shell.skip):
                play.set(skip=evolve(again, paused=True))


def _complete(play: Play, skip: Skip) -> None:
    """The time is up: play the action that it was spent on, and start any repeat."""
    again = skip.times > 1
    play.set(skip=evolve(skip, times=skip.times - 1, left=skip.length) if again else None)
    begins_again = again and play.game.action(skip.action).begin
    stages = (Stage.ACTION, Stage.BEGIN) if begins_again else (Stage.ACTION,)
    for card_id in play.cards:
        if (values := skip.plans.get(card_id)) is not None:
            queues.enqueue(play, card_id, *(Job(each, skip.action, values) for each in stages))
    if not again:
        close_fight(play)


def close_fight(play: Play) -> None:
    """Count rounds afresh, unless somebody's life still runs on them."""
    needs_rounds, rulings = play.game.clock.needs_rounds, play.shell.rulings
    if not any(needs_rounds(card.state, rulings) for card in play.cards.values()):
        play.set(round=1, turn="", ended=())


class _Passage:
    """One unbroken stretch of a skip.

    A card is brought up to date only when something of its own falls due, and at the end. That
    keeps a long skip at a large table linear in the number of things that happen.
    """

    def __init__(self, play: Play, skip: Skip) -> None:
        self.play = play
        self.skip = skip
        self.now = 0
        self.round = round_seconds(play.shell.rulings)
        self.caught_up = dict.fromkeys(play.cards, 0)
        rows = rows_of(play.table.cards)
        self.acting = current_row(rows, play.shell.turn)
        self.place = {card.id: at for at, row in enumerate(rows) for card in row}
        self.on_rounds: list[str] = []
        self.coming: list[tuple[int, int, str]] = []
        for card_id in play.cards:
            self._schedule(card_id)

    def run(self) -> None:
        play = self.play
        while (skip := play.shell.skip) and skip.left and not skip.paused and not play.waiting:
            self._step(skip)
            if play.effort > EFFORT_LIMIT:
                play.pause_skip()
        for card_id in play.cards:
            if self.caught_up[card_id] < self.now:
                queues.enqueue(play, card_id, self._tick(card_id))
        play.effort += len(play.cards)
        countdown.time_passes(play, self.now, self.now // self.round)

    def _step(self, skip: Skip) -> None:
        play, by_round, self.on_rounds = self.play, self.on_rounds, []
        next_due = self.coming[0][0] - self.now if self.coming else skip.left
        span = self.round if by_round else min(skip.left, next_due)
        self.now += span
        play.advance(span, rounds=bool(by_round))
        play.set(skip=evolve(skip, left=max(0, skip.left - span)))
        for card_id in by_round:
            queues.enqueue(play, card_id, *self._whole_round(card_id))
        fell_due = []
        while self.coming and self.coming[0][0] <= self.now:
            fell_due.append(card_id := heapq.heappop(self.coming)[2])
            queues.enqueue(play, card_id, self._tick(card_id))
        for card_id in (*by_round, *fell_due):
            self._schedule(card_id)

    def _schedule(self, card_id: str) -> None:
        game, state = self.play.game, self.play.cards[card_id].state
        if game.clock.needs_rounds(state, self.play.shell.rulings):
            self.on_rounds.append(card_id)
        elif due := game.clock.due(state, queues.activity_of(game, *self._plan(card_id))):
            heapq.heappush(self.coming, (self.now + due.seconds, self.place[card_id], card_id))

    def _plan(self, card_id: str) -> tuple[str, dict[str, object]]:
        values = self.skip.plans.get(card_id)
        return ("", {}) if values is None else (self.skip.action, values)

    def _tick(self, card_id: str) -> Job:
        seconds, self.caught_up[card_id] = self.now - self.caught_up[card_id], self.now
        return Job(Stage.TICK, *self._plan(card_id), seconds)

    def _whole_round(self, card_id: str) -> tuple[Job, ...]:
        """A card's part in one round, which runs from the present turn to that turn again."""
        start, end = Job(Stage.START_TURN), Job(Stage.END_TURN)
        between = (Job(Stage.END_ROUND), self._tick(card_id))
        if self.place[card_id] == self.acting:
            return (end, *between, start)
        return (
            (*between, start, end) if self.place[card_id] < self.acting else (start, end, *between)
        )
