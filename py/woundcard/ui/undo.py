"""Undo and redo. At a table they take that table's steps; on the first screen, anyone's."""

from collections.abc import Callable

from woundcard.engine import Refused
from woundcard.table.history import Timeline, UndoStep
from woundcard.ui.session import Event, Session, on
from woundcard.ui.view import Dock, Screen

Stack = Callable[[Timeline], tuple[UndoStep, ...]]


def _undo_stack(timeline: Timeline) -> tuple[UndoStep, ...]:
    return timeline.undo


def _redo_stack(timeline: Timeline) -> tuple[UndoStep, ...]:
    return timeline.redo


def _next_step(session: Session, stack: Stack) -> UndoStep | None:
    at_home = session.view.screen is Screen.HOME
    timelines = session.timelines().values() if at_home else [session.timeline()]
    tops = (stack(timeline)[-1] for timeline in timelines if stack(timeline))
    return max(tops, key=lambda step: step.moved, default=None)


def labels(session: Session) -> dict[str, str]:
    steps = {"undo": _next_step(session, _undo_stack), "redo": _next_step(session, _redo_stack)}
    return {name: step.label if step else "" for name, step in steps.items()}


def _move(session: Session, stack: Stack, move: Callable[[Timeline, int], Timeline]) -> UndoStep:
    step = _next_step(session, stack)
    if step is None:
        raise Refused("There is no step to take.")
    now = session.saves.tick()
    # An import is one step, however many tables it touched.
    session.staged |= {
        table_id: move(timeline, now)
        for table_id, timeline in session.timelines().items()
        if stack(timeline) and stack(timeline)[-1].moved == step.moved
    }
    session.view.dock, session.view.receipt, session.view.news = Dock(), None, ""
    return step


@on("undo")
def undo(session: Session, _event: Event) -> None:
    session.tell(f"Undone: {_move(session, _undo_stack, Timeline.undone).label}.")


@on("redo")
def redo(session: Session, _event: Event) -> None:
    session.tell(f"Redone: {_move(session, _redo_stack, Timeline.redone).label}.")


@on("restore")
def restore(session: Session, event: Event) -> None:
    timeline = session.timeline(event["table"])
    if timeline.table is None and timeline.undo:
        session.staged[event["table"]] = timeline.undone(session.saves.tick())
    session.go(Screen.TABLE, event["table"])
