"""Playing a game's actions on one card, a selection or the whole party."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Action, Helper, Refused
from woundcard.engine.fields import Field, Values
from woundcard.engine.records import check_limits
from woundcard.engine.words import YEAR, duration, figure
from woundcard.table import queues, skips
from woundcard.table.model import Job, JobKind, Skip, Table, TableCard
from woundcard.table.transaction import Disallowed, Transaction

Plans = Mapping[str, Values]
"""An action's values, for each card that it is played on."""


class HelperRef(NamedTuple):
    """In place of a number: take it from this helper's card."""

    helper: str


def act(tx: Transaction, action_id: str, plans: Plans, times: int = 1) -> None:
    """Play an action. Of several cards, one that refuses is logged and the rest go on."""
    action = tx.game.action(action_id)
    if not plans:
        raise Refused("Choose at least one character.")
    if times != 1 and not action.repeats:
        raise Refused(f"{action.label} is played once at a time.")
    plans = {
        card_id: queues.without_defaults(tx.game, action_id, values)
        for card_id, values in _with_help(tx, action, plans)
    }
    if action.lasts:
        _take_time(tx, action, plans, times)
    else:
        _start_each(tx, action, plans, JobKind.ACTION)
        if action.ends_fight:
            skips.close_fight(tx)


def _start_each(tx: Transaction, action: Action, plans: Plans, stage: JobKind) -> list[str]:
    """Start a job on each card, and return those that didn't refuse it."""
    started = []
    for card_id, values in plans.items():
        before = tx.card(card_id)
        try:
            queues.start(tx, card_id, Job(stage, action.id, dict(values)))
        except Disallowed as refusal:
            if len(plans) == 1:
                raise
            tx.put(before)
            tx.lines.append(refusal.line)
        else:
            started.append(card_id)
    return started


def length_of(action: Action, plans: Plans) -> int:
    lasts = action.lasts or (lambda _values: 0)
    return max((lasts(action.accept(values)) for values in plans.values()), default=0)


def _take_time(tx: Transaction, action: Action, plans: Plans, times: int) -> None:
    length = length_of(action, plans)
    if length * times > YEAR:
        raise Refused("One skip of time covers a year at most.")
    taking_part = _start_each(tx, action, plans, JobKind.BEGIN) if action.begin else list(plans)
    if not taking_part:
        raise Refused(f"{action.label}: nobody chosen can take part. {tx.lines[-1]}")
    skip = Skip(action.id, {each: dict(plans[each]) for each in taking_part}, length, length, times)
    check_limits(skip)
    skips.begin(tx, skip)
    tx.say(f"{action.label}: {duration(length * times)}.")


def helpers_for(table: Table, patient: TableCard, field: Field) -> Iterator[tuple[TableCard, int]]:
    """Who could lend this field its number, and what that would be."""
    for card in table.cards:
        if (number := _lent_by(table, card, patient, field)) is not None:
            yield card, number


def _lent_by(table: Table, helper: TableCard, patient: TableCard, field: Field) -> int | None:
    if helper.enemy != patient.enemy or (helper.id == patient.id and not field.self_help):
        return None
    return table.rules.skills(helper.state, table.rulings).get(field.skill)


class Allies:
    """Who at a table is fit to help, for its forecasts. One pass serves all of its cards."""

    def __init__(self, table: Table) -> None:
        alike: dict[object, list[tuple[TableCard, Helper]]] = {}
        for card in table.cards:
            if skills := table.rules.skills(card.state, table.rulings):
                helper = Helper(card.name, skills)
                alike.setdefault((card.enemy, *skills.items()), []).append((card, helper))
        # Of a crowd with the same skills, two are enough: one of them isn't the patient.
        self._able = [each for crowd in alike.values() for each in crowd[:2]]

    def of(self, patient: TableCard) -> tuple[Helper, ...]:
        return tuple(
            helper
            for card, helper in self._able
            if card.enemy == patient.enemy and card.id != patient.id
        )


def _with_help(tx: Transaction, action: Action, plans: Plans) -> Iterator[tuple[str, Values]]:
    """The plans, with each `HelperRef` turned into that helper's own number."""
    busy: set[str] = set()
    for card_id, planned in plans.items():
        patient, values = tx.card(card_id), dict(planned)
        for field in action.fields:
            if not isinstance(lent := values.get(field.id), HelperRef):
                continue
            helper = tx.card(lent.helper)
            number = _lent_by(tx.header, helper, patient, field)
            if number is None:
                raise Refused(f"{helper.name} can't help {patient.name} now.")
            if field.one_patient:
                if helper.id in busy:
                    raise Refused(f"{helper.name} can tend only one patient.")
                busy.add(helper.id)
            values[field.id] = number
            tx.say(f"Helped by {helper.name}, at {figure(number)}.", patient)
        yield card_id, values


def roll_for(tx: Transaction, card_id: str, die: Callable[[int], int]) -> bool:
    """Throw the dice that a card is waiting on. False if it waits on a choice, or on nothing."""
    need = queues.waiting_on(tx.game, tx.header.rulings, tx.card(card_id))
    if need is None or need.prompt.dice is None:
        return False
    queues.answer(tx, card_id, need.prompt.dice.throw(die))
    return True


def roll_the_rest(tx: Transaction, die: Callable[[int], int]) -> None:
    """Throw every waiting roll, and those that follow. Choices are left to the table."""
    rolled = True
    while rolled and tx.effort <= skips.EFFORT_LIMIT:
        rolled = False
        for card_id in [each for each in tx.cards if each in tx.waiting]:
            rolled |= roll_for(tx, card_id, die)
        skips.run_clock(tx)


def perform(table: Table, deed: Callable[[Transaction], Any], step: int = 0) -> Transaction:
    """Do something at a table, and let the clock run on from it."""
    tx = Transaction(table, step)
    deed(tx)
    skips.run_clock(tx)
    tx.check_room()
    return tx


def restored(table: Table) -> Transaction:
    """A stored table, made fit to play on.

    After an update, a rule may no longer ask for the roll that a card was saved waiting on. Its
    queue is played on, and a skip with no roll left to wait for is paused rather than run unasked.
    """
    tx = Transaction(table)
    queues.settle_all(tx)
    if (skip := tx.header.skip) and not tx.waiting:
        tx.set(skip=evolve(skip, paused=True))
    return tx
