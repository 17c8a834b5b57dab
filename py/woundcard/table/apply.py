"""The one way in. Every change to a table, from the page or the Python API, is a command here."""

from typing import NamedTuple

from attrs import evolve

from woundcard.engine import Refused, Working
from woundcard.engine.odds import finish
from woundcard.engine.words import MINUTE
from woundcard.table import ancestry, labels, ordering, roster, skips
from woundcard.table import commands as c
from woundcard.table.actors import GM, Actor, check_allowed
from woundcard.table.history import StepKind, Timeline, UndoStep
from woundcard.table.model import Command, Line, Table
from woundcard.table.paragraphs import paragraphs
from woundcard.table.transaction import Disallowed, Transaction

_KINDS: dict[type[Command], StepKind] = {
    **dict.fromkeys((c.Act, c.NextTurn, c.NextRound, c.EndTurn, c.CarryOn), StepKind.ACT),
    c.Receive: StepKind.IMPORT,
}


class Outcome(NamedTuple):
    timeline: Timeline
    lines: tuple[Line, ...] = ()
    """What the command wrote, a sentence to a line."""
    refusal: Refused | None = None
    """Why it was refused, if it was. The table is then as it was."""
    failed: tuple[Line, ...] = ()
    """The lines about earlier acts that had waited, and have now been refused."""
    dropped: tuple[tuple[str, str], ...] = ()
    """For each of those lines, the id of the act's command and what the line says."""


def apply(timeline: Timeline, command: Command, actor: Actor = GM, now: int = 0) -> Outcome:
    """Play a command. One that this timeline has met before, even to refuse it, changes nothing.

    `now` orders this change among those to other tables.
    """
    return finish(applying(timeline, command, actor, now))


def applying(
    timeline: Timeline,
    command: Command,
    actor: Actor = GM,
    now: int = 0,
    stopped: skips.Stop = skips.never,
) -> Working[Outcome]:
    """`apply` in small steps, so that the page can draw during a long skip, and stop it."""
    if command.id in timeline.seen.get(actor.id, ()):
        return Outcome(timeline)
    timeline = timeline.having_seen(actor.id, command.id)
    try:
        check_allowed(timeline, command, actor)
        whose = f"{actor.name}’s player: " if actor.name else ""
        step = UndoStep(command.id, actor.id, whose, StepKind.OTHER, now)
        if isinstance(command, c.Undo | c.Redo):
            return _travel(timeline, command, now)
        if isinstance(command, c.CreateTable):
            return _create(timeline, command, step)
        if timeline.table is None:
            raise Refused("That table is no longer here.")
        return (yield from _change(timeline, timeline.table, command, step, stopped))
    except Disallowed as refusal:
        return Outcome(timeline.logged([refusal.line]), (refusal.line,), refusal)
    except Refused as refusal:
        return Outcome(timeline, refusal=refusal)


def _change(
    timeline: Timeline, table: Table, command: Command, step: UndoStep, stopped: skips.Stop
) -> Working[Outcome]:
    command = ordering.checked(table.rules, command)
    tx = Transaction(table, command.id)
    after: Table | None = None
    if isinstance(command, c.DeleteTable):
        kind, tx.lines = StepKind.DELETE, [Line("Deleted.")]
    elif isinstance(command, c.CloseTable):
        kind, tx.lines = StepKind.IMPORT, [Line("Moved to a table.")]
    elif isinstance(command, c.ReplaceTable):
        kind, after = StepKind.IMPORT, _replaced(table, command)
        tx.lines = [Line(f"Updated from {command.source}.", when=after.moment)]
    else:
        yield from ordering.enter(tx, command, stopped)
        kind = _kind_of(command, table)
        after = ancestry.marked(table, tx.table, command.id, step.moved)
    if isinstance(command, c.Receive | c.ReplaceTable) and command.log:
        written, timeline = timeline.written, timeline.with_log_of(command.log)
        if timeline.written > written and not tx.lines:
            tx.say(f"Missing lines of the log are restored from {command.source}.")
    step = step._replace(label=step.label + labels.label_of(command, table), kind=kind)
    if isinstance(command, c.Receive) and command.live and after and _looks_alike(table, after):
        # A live table has only moved on around the card, which leaves nothing to take back.
        timeline = timeline._replace(table=after, redo=(), used=step.moved)
    else:
        timeline = timeline.record(after, step, {line.card for line in tx.lines})
    timeline = timeline.logged(paragraphs(tx.lines))
    return Outcome(timeline, tuple(tx.lines), failed=tuple(tx.failed), dropped=tuple(tx.dropped))


def _looks_alike(before: Table, after: Table) -> bool:
    was, now = (
        (table.rulings, [(ancestry.contents(card), card.notes) for card in table.cards])
        for table in (before, after)
    )
    return was == now and abs(after.seconds - before.seconds) < MINUTE


def _replaced(table: Table, command: c.ReplaceTable) -> Table:
    if command.table.game != table.game:
        raise Refused("That table belongs to another game.")
    past = ancestry.on_replacing(command.table, table)
    return evolve(command.table, id=table.id, past=past, holder=table.holder)


def _kind_of(command: Command, table: Table) -> StepKind:
    taken_back = (
        each for each in table.held if isinstance(command, c.TakeBack) and each.id == command.act
    )
    if c.is_hidden(next(taken_back, command)):
        return StepKind.HIDDEN
    return _KINDS.get(type(command), StepKind.OTHER)


def _create(timeline: Timeline, command: c.CreateTable, step: UndoStep) -> Outcome:
    if timeline.table is not None:
        raise Refused("That table is here already.")
    tx = Transaction(evolve(command.table, holder=ancestry.name_from(command.id)), command.id)
    for card in command.table.cards:
        tx.seat(card)
    tx.check_room()
    if command.source:
        step = step._replace(label=labels.label_of(command, tx.table), kind=StepKind.IMPORT)
        timeline = timeline.record(tx.table, step)
    else:
        timeline = timeline._replace(table=tx.table, undo=(), redo=(), used=step.moved)
    # A table that was deleted here, and now comes back in a file, still has its own log.
    log = command.log[-1:] if timeline.written else command.log
    return Outcome(timeline.logged(log), command.log[-1:])


def _travel(timeline: Timeline, command: c.Undo | c.Redo, now: int) -> Outcome:
    undoing = isinstance(command, c.Undo)
    if not (timeline.undo if undoing else timeline.redo):
        raise Refused(f"There is nothing to {'undo' if undoing else 'redo'}.")
    if isinstance(command, c.Undo) and command.only not in ("", timeline.undo[-1].command):
        raise Refused("Something else has been done since, so that can't be taken back alone.")
    was, moved = timeline.table, timeline.undone(now) if undoing else timeline.redone(now)
    told = tuple(each._replace(who="") for each in moved.latest(1))
    if was and moved.table and was.rulings != moved.table.rulings:
        # The rulings may change how a card reads, and a card shows only its own lines.
        tx = Transaction(moved.table)
        unchanged = tuple(card for card in was.cards if tx.cards.get(card.id) == card)
        roster.say_what_reads_otherwise(tx, evolve(was, cards=unchanged), undone=undoing)
        moved = moved.logged(paragraphs(tx.lines))
    return Outcome(moved, told)
