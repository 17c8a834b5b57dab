"""The part of the log that players may read, and the acts of theirs that didn't land."""

from collections.abc import Collection

from attrs import evolve

from woundcard.engine import Standing
from woundcard.engine.fields import Kind
from woundcard.engine.words import figure, listed
from woundcard.live import seating
from woundcard.live.messages import refused
from woundcard.live.room import Room
from woundcard.live.scenes import scene_of
from woundcard.table import commands as c
from woundcard.table import labels, roster
from woundcard.table.apply import Outcome
from woundcard.table.certain import certain_state
from woundcard.table.history import StepKind, UndoStep
from woundcard.table.model import Command, Line, Table
from woundcard.table.off_stage import card_ids
from woundcard.table.paragraphs import paragraphs
from woundcard.table.waiting import commands_waiting

LINES = 8
FAILURES = 5
NEW_RULINGS = "The GM has changed the rulings"
_RULINGS_NAMED = 3
_UNTOLD = (c.EditCard, c.ReplaceTable)
"""Players aren't shown the log lines of these commands, which may mention a card's notes."""


def _status(table: Table, card_id: str) -> str:
    card = next(each for each in table.cards if each.id == card_id)
    state = certain_state(table, card)
    sheet = table.rules.sheet(state, table.rulings)
    pools = (each for each in sheet.meters if not each.minor)
    detail = sheet.detail * (table.rules.standing(state, table.rulings) is Standing.DYING)
    figures = (f"{each.label} {figure(each.value)}" for each in pools)
    return ", ".join(filter(None, (sheet.status, *figures, detail)))


def after(room: Room, before: Table, command: Command, outcome: Outcome) -> Room:
    """The room once anyone's command has been played."""
    table = outcome.timeline.table
    if table is None or outcome.refusal or isinstance(command, _UNTOLD):
        return room
    if isinstance(command, c.Undo | c.Redo):
        undoing, was, now = isinstance(command, c.Undo), scene_of(before), scene_of(table)
        step = (outcome.timeline.redo if undoing else outcome.timeline.undo)[-1]
        told = f"The table’s last step was {'taken back' if undoing else 'made again'}."
        if _is_public(step, before, table):
            told = f"{'Undone' if undoing else 'Redone'}: {step.label}."
        heard_of_it = step.cards() if step.kind is StepKind.ACT else ()
        lines = [
            Line(f"{told} Now: {_status(table, card.id)}.", card.name, card.id)
            for card in now.heroes
            if card.id in heard_of_it
            or card not in was.heroes
            or _status(before, card.id) != _status(table, card.id)
        ] or [Line(told)] * (was != now)
        lines = [*_new_rulings(before, table), *lines]
        redone = {outcome.timeline.undo[-1].command} if isinstance(command, c.Redo) else set()
        room = _without_failures(room, commands_waiting(table) | redone)
    else:
        arrived = _heroes(table) - _heroes(before)
        back = arrived and arrived & card_ids(before.off_stage)
        heroes = _heroes(before) & _heroes(table) | back
        # The lines about a card that arrives may mention notes too, so only its state is told.
        sent = {card.id for card in command.cards} if isinstance(command, c.Receive) else set()
        updated = (
            Line(f"Updated. Now: {_status(table, card.id)}.", card.name, card.id)
            for card in table.cards
            if card.id in sent & heroes and _status(before, card.id) != _status(table, card.id)
        )
        said = (
            Line(each.text, each.who, each.card)
            for each in outcome.lines
            if each.card in heroes - sent
        )
        lines = paragraphs(list(said)[-4 * LINES :])
        lines += updated
        untold = back - {each.card for each in lines}
        lines += (
            Line(f"On stage. Now: {_status(table, card.id)}.", card.name, card.id)
            for card in table.cards
            if card.id in untold
        )
        lines = [*_new_rulings(before, table), *lines]
        # An act that all have heard of follows theirs, though it may have changed no card.
        for key, seat in room.seats.items() if lines else ():
            if seat.undo not in ("", command.id):
                room = seating.changed(room, key, undo="")
    for act, reason in (*outcome.dropped, *_taken_back(command, outcome)):
        for key, seat in room.seats.items():
            entered = outcome.timeline.seen.get(seat.actor, ())
            own_doing = isinstance(command, c.Undo | c.TakeBack) and command.id in entered
            if act in entered and not own_doing:
                failures = (*seat.failures, refused(act, reason))[-FAILURES:]
                room = seating.changed(room, key, failures=failures)
    return evolve(room, news=(*room.news, *lines)[-LINES:]) if lines else room


def _is_public(step: UndoStep, before: Table, after: Table) -> bool:
    """Whether players may read a step's label. One about an enemy may give its numbers."""
    if step.kind not in (StepKind.ACT, StepKind.OTHER) or before.off_stage != after.off_stage:
        return False
    turn_labels = (labels.act_of(each, after) for each in (c.NextTurn(), c.NextRound()))
    cards = step.cards() | {each.id for each in before.cards} - {each.id for each in after.cards}
    # The step may have taken back a held act, which changed no card but is named in its label.
    held = (e for e in (*before.held, *after.held) if (e in before.held) != (e in after.held))
    about = [cards, *(set(c.cards_named(each)) for each in held if not _moves_the_turn(each))]
    heroes = _heroes(before) & _heroes(after)
    return step.label in turn_labels or all(each and each <= heroes for each in about)


def _moves_the_turn(command: Command) -> bool:
    return isinstance(command, c.NextTurn | c.NextRound)


def _new_rulings(before: Table, after: Table) -> list[Line]:
    if before.rulings == after.rulings:
        return []
    changed = roster.changed_rulings(after.rules, before.rulings, after.rulings)
    titles = [each.title for each in changed]
    if len(changed) == 1 and (only := changed[0]).field.kind is not Kind.ROWS:
        titles = [f"{only.title}, now “{only.describe(only.of(after.rulings)).strip('“”.')}”"]
    if len(titles) > _RULINGS_NAMED:
        titles[_RULINGS_NAMED - 1 :] = [f"{len(titles) - _RULINGS_NAMED + 1} more"]
    return [Line(f"{NEW_RULINGS}: {listed(titles)}." if titles else f"{NEW_RULINGS}.")]


def _without_failures(room: Room, acts: Collection[str]) -> Room:
    """These acts stand again, or are waiting again and may yet land."""
    for key, seat in room.seats.items():
        standing = tuple(each for each in seat.failures if each.id not in acts)
        room = seating.changed(room, key, failures=standing)
    return room


def _taken_back(command: Command, outcome: Outcome) -> list[tuple[str, str]]:
    if isinstance(command, c.Undo):
        step = outcome.timeline.redo[-1]
        return [(step.command, f"The GM took back “{step.label}”.")]
    if isinstance(command, c.TakeBack):
        return [
            (command.act.partition(".")[0], "The GM took back an act of yours that was waiting.")
        ]
    return []


def _heroes(table: Table) -> set[str]:
    return {card.id for card in table.cards if not card.enemy}
