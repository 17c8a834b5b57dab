"""Playing a game's actions on one card, a selection or the whole party."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Action, Helper, Refused
from woundcard.engine.fields import Field, Values
from woundcard.engine.records import check_limits
from woundcard.engine.words import YEAR, duration, figure
from woundcard.table import queues, skips
from woundcard.table.model import Card, Job, Skip, Stage, Table
from woundcard.table.play import Disallowed, Play

Plans = Mapping[str, Values]
"""An action's values, for each card that it is played on."""


class HelperRef(NamedTuple):
    """In place of a number: take it from this helper's card."""

    helper: str


def act(play: Play, action_id: str, plans: Plans, times: int = 1) -> None:
    """Play an action. Of several cards, one that refuses is logged and the rest go on."""
    action = play.game.action(action_id)
    if not plans:
        raise Refused("Choose at least one character.")
    if times != 1 and not action.repeats:
        raise Refused(f"{action.label} is played once at a time.")
    plans = {
        card_id: queues.without_defaults(play.game, action_id, values)
        for card_id, values in _with_help(play, action, plans)
    }
    if action.lasts:
        _take_time(play, action, plans, times)
    else:
        _start_each(play, action, plans, Stage.ACTION)
        if action.ends_fight:
            skips.close_fight(play)


def _start_each(play: Play, action: Action, plans: Plans, stage: Stage) -> list[str]:
    """Start a job on each card, and return those that didn't refuse it."""
    started = []
    for card_id, values in plans.items():
        before = play.card(card_id)
        try:
            queues.start(play, card_id, Job(stage, action.id, dict(values)))
        except Disallowed as refusal:
            if len(plans) == 1:
                raise
            play.put(before)
            play.lines.append(refusal.line)
        else:
            started.append(card_id)
    return started


def length_of(action: Action, plans: Plans) -> int:
    lasts = action.lasts or (lambda _values: 0)
    return max((lasts(action.accept(values)) for values in plans.values()), default=0)


def _take_time(play: Play, action: Action, plans: Plans, times: int) -> None:
    length = length_of(action, plans)
    if length * times > YEAR:
        raise Refused("One skip of time covers a year at most.")
    taking_part = _start_each(play, action, plans, Stage.BEGIN) if action.begin else list(plans)
    if not taking_part:
        raise Refused(f"{action.label}: nobody chosen can take part. {play.lines[-1]}")
    skip = Skip(action.id, {each: dict(plans[each]) for each in taking_part}, length, length, times)
    check_limits(skip)
    skips.begin(play, skip)
    play.say(f"{action.label}: {duration(length * times)}.")


def helpers_for(table: Table, patient: Card, field: Field) -> Iterator[tuple[Card, int]]:
    """Who could lend this field its number, and what that would be."""
    for card in table.cards:
        if (number := _lent_by(table, card, patient, field)) is not None:
            yield card, number


def _lent_by(table: Table, helper: Card, patient: Card, field: Field) -> int | None:
    if helper.enemy != patient.enemy or (helper.id == patient.id and not field.self_help):
        return None
    return table.rules.skills(helper.state, table.rulings).get(field.skill)


class Allies:
    """Who at a table is fit to help, for its forecasts. One pass serves all of its cards."""

    def __init__(self, table: Table) -> None:
        alike: dict[object, list[tuple[Card, Helper]]] = {}
        for card in table.cards:
            if skills := table.rules.skills(card.state, table.rulings):
                helper = Helper(card.name, skills)
                alike.setdefault((card.enemy, *skills.items()), []).append((card, helper))
        # Of a crowd with the same skills, two are enough: one of them isn't the patient.
        self._able = [each for crowd in alike.values() for each in crowd[:2]]

    def of(self, patient: Card) -> tuple[Helper, ...]:
        return tuple(
            helper
            for card, helper in self._able
            if card.enemy == patient.enemy and card.id != patient.id
        )


def _with_help(play: Play, action: Action, plans: Plans) -> Iterator[tuple[str, Values]]:
    """The plans, with each `HelperRef` turned into that helper's own number."""
    busy: set[str] = set()
    for card_id, planned in plans.items():
        patient, values = play.card(card_id), dict(planned)
        for field in action.fields:
            if not isinstance(lent := values.get(field.id), HelperRef):
                continue
            helper = play.card(lent.helper)
            number = _lent_by(play.shell, helper, patient, field)
            if number is None:
                raise Refused(f"{helper.name} can't help {patient.name} now.")
            if field.one_patient:
                if helper.id in busy:
                    raise Refused(f"{helper.name} can tend only one patient.")
                busy.add(helper.id)
            values[field.id] = number
            play.say(f"Helped by {helper.name}, at {figure(number)}.", patient)
        yield card_id, values


def roll_for(play: Play, card_id: str, die: Callable[[int], int]) -> bool:
    """Throw the dice that a card is waiting on. False if it waits on a choice, or on nothing."""
    need = queues.waiting_on(play.game, play.shell.rulings, play.card(card_id))
    if need is None or need.prompt.dice is None:
        return False
    queues.answer(play, card_id, need.prompt.dice.throw(die))
    return True


def roll_the_rest(play: Play, die: Callable[[int], int]) -> None:
    """Throw every waiting roll, and those that follow. Choices are left to the table."""
    rolled = True
    while rolled and play.effort <= skips.EFFORT_LIMIT:
        rolled = False
        for card_id in [each for each in play.cards if each in play.waiting]:
            rolled |= roll_for(play, card_id, die)
        skips.run_clock(play)


def perform(table: Table, deed: Callable[[Play], Any], step: int = 0) -> Play:
    """Do something at a table, and let the clock run on from it."""
    play = Play(table, step)
    deed(play)
    skips.run_clock(play)
    play.check_room()
    return play


def restored(table: Table) -> Play:
    """A stored table, made fit to play on.

    After an update, a rule may no longer ask for the roll that a card was saved waiting on. Its
    queue is played on, and a skip with no roll left to wait for is paused rather than run unasked.
    """
    play = Play(table)
    queues.settle_all(play)
    if (skip := play.shell.skip) and not play.waiting:
        play.set(skip=evolve(skip, paused=True))
    return play
