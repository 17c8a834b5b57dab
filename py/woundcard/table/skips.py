"""Skips of time: everyone moves to the next moment that matters, and stops for each roll."""

import heapq
from collections.abc import Callable
from typing import Any

from attrs import evolve

from woundcard.engine import Action, Activity, Refused, Standing, Working, round_seconds
from woundcard.engine.words import DAY, HOUR, duration
from woundcard.table import (
    countdown,
    effect_timing,
    fights,
    helpers,
    jobs,
    queues,
    rounds_ahead,
    turns,
)
from woundcard.table.model import FOREVER, Job, JobKind, Skip, Table, TableCard
from woundcard.table.transaction import Transaction

WAKING_HOURS = 16 * HOUR

Stop = Callable[[Table], bool]
"""Asked at each moment of a skip, with the table's own values: has the player pressed Stop?"""


def never(_header: Table) -> bool:
    return False


def carry_on(tx: Transaction) -> None:
    if (skip := tx.header.skip) is None:
        raise Refused("There is no skip of time to carry on with.")
    tx.set(skip=evolve(skip, paused=False))
    tx.say(f"Carried on, with {duration(skip.to_go)} then to go.")


def pause(tx: Transaction) -> None:
    if not (tx.header.skipping and tx.header.skip and tx.header.skip.to_go):
        raise Refused("No time is passing now.")
    tx.pause_skip()
    tx.say(f"Paused, with {duration(tx.header.skip.to_go)} to go.")


def stop(tx: Transaction) -> None:
    if (skip := tx.header.skip) is None:
        raise Refused("There is no skip of time to stop.")
    abandon(tx)
    if skip.left < skip.length and not tx.header.fight:
        fights.after_time(tx)


def helper_is_waiting(tx: Transaction) -> bool:
    """Whether a roll may yet change what a helper brings to the skip."""
    skip = tx.header.skip
    return skip is not None and any(_helper_of(skip, each) in tx.waiting for each in skip.helpers)


def abandon(tx: Transaction, why: str = "is cut short by {}") -> None:
    """End any skip here. The time that did pass gives what the game says that it does."""
    if (skip := tx.header.skip) is None:
        return
    action, passed = tx.game.action(skip.action), skip.length - skip.left
    tx.set(skip=None)
    tx.say(f"{action.label} {why.format(duration(skip.to_go))}.")
    if action.cut_short and passed:
        for card_id, values in _with_present_help(tx, skip).items():
            if 0 < action.shortest_night <= passed:
                _wake(tx, card_id)
            helper = _helper_of(skip, card_id)
            job = Job(JobKind.CUT_SHORT, skip.action, values, passed, helper=helper)
            queues.enqueue(tx, card_id, job)


def once_abandoned(table: Table, action: Action) -> Table:
    """An action that takes time first ends a stopped skip, which may count as a night."""
    if not (action.lasts and table.skip and table.skip.paused):
        return table
    tx = Transaction(table)
    abandon(tx)
    return tx.table


def all_finished(tx: Transaction, skip: Skip) -> bool:
    finished = tx.game.action(skip.action).finished
    states = (tx.cards[card_id].state for card_id in skip.plans if card_id in tx.cards)
    return all(finished(state, tx.header.rulings) for state in states)


def _can_end_early(tx: Transaction, skip: Skip) -> bool:
    return bool(skip.until_finished and skip.left) and all_finished(tx, skip)


def _nobody_is_left(tx: Transaction, skip: Skip) -> bool:
    return not skip.plans and skip.action != "wait"


def _taking_part(tx: Transaction, skip: Skip) -> list[tuple[str, dict[str, Any]]]:
    """Whoever has died meanwhile is left out."""
    cards = (card for card in tx.cards.values() if card.id in skip.plans)
    action, rulings = tx.game.action(skip.action), tx.header.rulings
    return [
        (card.id, skip.plans[card.id])
        for card in cards
        if tx.game.standing(card.state, rulings) < Standing.DEAD or action.when(card.state, rulings)
    ]


def run(tx: Transaction, stopped: Stop) -> Working[None]:
    """Move time on for as long as no roll is waiting."""
    while (skip := tx.header.skip) and not skip.paused and not tx.waiting:
        if _can_end_early(tx, skip):
            left_out = any(not (e.enemy or e.id in skip.plans) for e in tx.cards.values())
            whose = " for those who took part" * left_out
            abandon(tx, f"ends {{}} early, with nothing left to mend{whose}")
            fights.after_time(tx)
        elif _nobody_is_left(tx, skip):
            abandon(tx, "ends {} early, with nobody left to take part")
        elif skip.to_begin and not skip.awake:
            _begin_or_wait(tx, skip)
        elif skip.awake or skip.left:
            rounds_ahead.forget(tx)
            _drop_an_idle_turn(tx)
            yield from _Passage(tx, skip).run(stopped)
        else:
            yield from _complete(tx, skip)


def _drop_an_idle_turn(tx: Transaction) -> None:
    """A turn taken outside a fight must not outlast the time, into a later fall."""
    if tx.header.turn and not tx.header.fight:
        needs_rounds, rulings = tx.game.clock.needs_rounds, tx.header.rulings
        counted = (
            card
            for card in tx.cards.values()
            if needs_rounds(card.state, rulings)
            or any(each.by_turns or each.repeat or each.save for each in card.effects)
        )
        if not any(counted):
            turns.count_afresh(tx)


def _complete(tx: Transaction, skip: Skip) -> Working[None]:
    """The time is up: play the action that it was spent on, and start any repeat."""
    again = skip.times > 1
    tx.set(
        skip=evolve(skip, times=skip.times - 1, left=skip.length, awake=skip.gap, to_begin=True)
        if again
        else None
    )
    for card_id, values in _with_present_help(tx, skip).items():
        if tx.game.action(skip.action).night:
            _wake(tx, card_id)
        job = Job(JobKind.ACTION, skip.action, values, helper=_helper_of(skip, card_id))
        queues.enqueue(tx, card_id, job)
        yield
    if not again:
        fights.after_time(tx)


def _with_present_help(tx: Transaction, skip: Skip) -> dict[str, dict[str, Any]]:
    """All are worked out before any is played, so that a helper counts alike wherever they sit."""
    action, plans = tx.game.action(skip.action), dict(_taking_part(tx, skip))
    for card_id in [each for each in plans if each in skip.helpers]:
        values = helpers.with_present_help(
            tx, action, tx.cards[card_id], skip.helpers[card_id], plans[card_id]
        )
        plans[card_id] = jobs.without_defaults(tx.game, action.id, values)
    return plans


def _helper_of(skip: Skip, card_id: str) -> str:
    return next(filter(None, map(helpers.helper_in, skip.helpers.get(card_id, {}).values())), "")


def _wake(tx: Transaction, card_id: str) -> None:
    next_night, nights = tx.header.seconds + WAKING_HOURS, tx.cards[card_id].nights + 1
    tx.change(card_id, next_night=min(FOREVER, next_night), nights=min(FOREVER, nights))


def comes_round_in(table: Table, action: Action, card: TableCard) -> int:
    """For a card that is down and so can't take part, the seconds until its clock next moves."""
    game, rulings = table.rules, table.rulings
    if game.standing(card.state, rulings) is not Standing.DOWN or not action.why_not(
        card.state, rulings
    ):
        return 0
    due = game.clock.due(card.state, Activity())
    return due.seconds if due else 0


def _begin_or_wait(tx: Transaction, skip: Skip) -> None:
    action, taking_part = tx.game.action(skip.action), _taking_part(tx, skip)
    waits = (comes_round_in(tx.header, action, tx.cards[card_id]) for card_id, _ in taking_part)
    if soonest := min((each for each in waits if 0 < each <= skip.patience), default=0):
        tx.set(skip=evolve(skip, awake=soonest, patience=skip.patience - soonest))
        return
    tx.set(skip=evolve(skip, to_begin=False, patience=0))
    for card_id, values in taking_part if action.begin else ():
        queues.enqueue(tx, card_id, Job(JobKind.BEGIN, skip.action, values))


class _Passage:
    """One unbroken stretch of a skip: the waking hours, or the action's own time.

    A card is brought up to date only when something of its own falls due, and at the end. That
    keeps a long skip at a large table linear in the number of things that happen.
    """

    def __init__(self, tx: Transaction, skip: Skip) -> None:
        self.tx = tx
        self.skip = skip
        self.now = 0
        self.round = round_seconds(tx.header.rulings)
        self.caught_up = dict.fromkeys(tx.cards, 0)
        self.order = effect_timing.Order(tx.table)
        self.place = self.order.rows
        self.on_rounds: list[str] = []
        self.coming: list[tuple[int, int, str]] = []
        for card_id in tx.cards:
            self._schedule(card_id)

    def run(self, stopped: Stop) -> Working[None]:
        tx = self.tx
        while (skip := tx.header.skip) and self._left(skip) and not skip.paused and not tx.waiting:
            if _can_end_early(tx, skip):
                break
            if stopped(tx.header):
                tx.pause_skip()
            else:
                yield from self._step(skip)
        for card_id in tx.cards:
            if self.caught_up[card_id] < self.now:
                self._catch_up(card_id)
                yield
        countdown.time_passes(tx, self.now, self.now // self.round)

    def _step(self, skip: Skip) -> Working[None]:
        tx, by_round, self.on_rounds = self.tx, self.on_rounds, []
        left = self._left(skip)
        next_due = self.coming[0][0] - self.now if self.coming else left
        span = self.round if by_round else min(left, next_due)
        self.now += span
        tx.advance(span, rounds=bool(by_round) and self._counts_rounds(by_round))
        left = max(0, left - span)
        tx.set(skip=evolve(skip, awake=left) if self.skip.awake else evolve(skip, left=left))
        for card_id in by_round:
            queues.enqueue(tx, card_id, *self._whole_round(card_id))
            yield
        fell_due = []
        while self.coming and self.coming[0][0] <= self.now:
            fell_due.append(card_id := heapq.heappop(self.coming)[2])
            self._catch_up(card_id)
            yield
        for card_id in (*by_round, *fell_due):
            self._schedule(card_id)

    def _counts_rounds(self, card_ids: list[str]) -> bool:
        """Outside a fight, the rounds that only an effect needs aren't worth a number."""
        tx, needs_rounds = self.tx, self.tx.game.clock.needs_rounds
        return bool(tx.header.fight) or any(
            needs_rounds(tx.cards[each].state, tx.header.rulings) for each in card_ids
        )

    def _left(self, skip: Skip) -> int:
        return skip.awake if self.skip.awake else skip.left

    def _schedule(self, card_id: str) -> None:
        game, rulings, card = self.tx.game, self.tx.header.rulings, self.tx.cards[card_id]
        if game.clock.needs_rounds(card.state, rulings) or effect_timing.need_rounds(
            game, rulings, card.state, card.effects
        ):
            self.on_rounds.append(card_id)
            return
        due = game.clock.due(card.state, jobs.activity_of(game, *self._plan(card_id)))
        wait = effect_timing.next_stop(card.effects, due, self.round)
        if wait != 0 and (morning := self._next_morning(card)):
            wait = min(wait or morning, morning)
        if wait == 0:
            self.on_rounds.append(card_id)
        elif wait:
            heapq.heappush(self.coming, (self.now + wait, self.place[card_id], card_id))

    def _next_morning(self, card: TableCard) -> int:
        """Time alone may finish someone's recovery, so a long one is looked at after each day."""
        skip, rulings = self.skip, self.tx.header.rulings
        recovering = skip.until_finished and skip.action != "wait" and card.id in skip.plans
        if not recovering or skip.awake or skip.length <= DAY:
            return 0
        if self.tx.game.action(skip.action).finished(card.state, rulings):
            return 0
        return DAY - (skip.length - skip.left + self.now) % DAY

    def _catch_up(self, card_id: str) -> None:
        tick, effects = self._tick(card_id), self.tx.cards[card_id].effects
        queues.enqueue(self.tx, card_id, tick, *effect_timing.time_counts(effects, tick.seconds))

    def _plan(self, card_id: str) -> tuple[str, dict[str, object]]:
        values = None if self.skip.awake else self.skip.plans.get(card_id)
        # Whoever takes no part is waiting. How long for is the skip's business, not the action's.
        return ("wait", {"minutes": 1}) if values is None else (self.skip.action, values)

    def _tick(self, card_id: str) -> Job:
        seconds, self.caught_up[card_id] = self.now - self.caught_up[card_id], self.now
        return Job(JobKind.TICK, *self._plan(card_id), seconds)

    def _whole_round(self, card_id: str) -> list[Job]:
        effects, order = self.tx.cards[card_id].effects, self.order
        slots, tick = order.slots(card_id, effects), self._tick(card_id)
        return effect_timing.round_jobs(self.tx.game, effects, order.place(card_id), slots, tick)
