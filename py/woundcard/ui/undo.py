"""Undo and redo belong to what is on show: a table's own steps, or the first screen's list."""

from woundcard.engine import Refused
from woundcard.table.commands import Redo, Undo
from woundcard.table.history import StepKind, Timeline, UndoStep
from woundcard.ui import undone_together
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import Dock, Screen

Move = type[Undo] | type[Redo]


def _top(timeline: Timeline, move: Move) -> UndoStep | None:
    steps = timeline.undo if move is Undo else timeline.redo
    return steps[-1] if steps else None


def _tops(session: Session, move: Move) -> dict[str, UndoStep]:
    timelines = session.workspace.timelines().items()
    return {table_id: top for table_id, timeline in timelines if (top := _top(timeline, move))}


def _next_step(session: Session, move: Move) -> UndoStep | None:
    view = session.view
    if view.screen is not Screen.HOME:
        return _top(session.timeline, move)
    # The first screen shows which tables there are, so it takes back only what changed that.
    tops = _tops(session, move).values()
    own = (top for top in tops if top.kind is StepKind.DELETE or top.moved == view.imported)
    return max(own, key=lambda step: step.moved, default=None)


def labels(session: Session) -> dict[str, str]:
    steps = {"undo": _next_step(session, Undo), "redo": _next_step(session, Redo)}
    return {name: step.label if step else "" for name, step in steps.items()}


def _moving_together(session: Session, move: Move, step: UndoStep) -> list[str]:
    if session.view.screen is Screen.HOME:
        return [each for each, top in _tops(session, move).items() if top.moved == step.moved]
    if step.kind is not StepKind.IMPORT:
        return [session.view.table]
    # An import may have moved a card here from a table of its own, which must come back.
    return [each for each, top in _tops(session, move).items() if top.command == step.command]


def _take(session: Session, move: Move) -> str:
    step, view = _next_step(session, move), session.view
    if step is None:
        raise Refused(f"There is nothing to {'undo' if move is Undo else 'redo'} here.")
    now = session.saves.tick()
    for table_id in _moving_together(session, move, step):
        session.workspace.send(table_id, move(), now)
    undone_together.follow(session.workspace, step.command, undoing=move is Undo)
    if step.kind is StepKind.IMPORT and session.timeline.table is None:
        view.imported = now
    view.dock, view.receipt, view.news = Dock(), None, ""
    if step.command == view.made_the_rolls and (table := session.timeline.table):
        view.making_rolls = any(card.queue for card in table.cards if card.id == view.card)
    return step.label


def undo(session: Session) -> None:
    session.tell(f"Undone: {_take(session, Undo)}.")


def redo(session: Session) -> None:
    session.tell(f"Redone: {_take(session, Redo)}.")


def restore(session: Session, *, table: str) -> None:
    timeline = session.workspace.timeline(table)
    if timeline.table is None and timeline.undo:
        session.workspace.send(table, Undo())
    go(session, Screen.TABLE, table)
