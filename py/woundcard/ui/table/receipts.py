"""The receipt of a party action: what it did to whom, once the clock and the rolls are done."""

from contextlib import suppress
from typing import NamedTuple

from woundcard.engine import Action, Refused, Tone
from woundcard.table.history import StepKind, Timeline, patched
from woundcard.table.model import Line, Table
from woundcard.table.paragraphs import told_once
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.session import Session
from woundcard.ui.table import look_ahead
from woundcard.ui.table.look_ahead import new_lasting_harms
from woundcard.ui.view import Receipt, Screen

_MOST_LINES = 600
_EACH_END = 3
_BRIEF = 2
_LISTED = 30


class ReceiptView(NamedTuple):
    title: str
    tone: Tone
    falls: list[Line]
    """Who is worse off than before, and how: these come first."""
    entries: list[Line]
    backup: bool
    stopped: bool
    """Time has stopped early, and can be carried on."""
    clock: str
    """What became of the time, if it didn't simply run out."""
    step: str
    """The last command that it tells of, which a player's phone may undo while it is open."""


def receipt(session: Session) -> ReceiptView | None:
    owed, timeline = session.view.receipt, session.timeline
    table = timeline.table
    if owed is None or table is None or any(card.queue for card in table.cards):
        return None
    lines = list(timeline.latest(min(_MOST_LINES, timeline.written - owed.since)))
    news: dict[str, list[str]] = {card.id: [] for card in table.cards}
    for line in reversed(lines):
        news.get(line.card, []).append(line.text)
    # Only time makes a story long enough to cut.
    news = {each: _ends_of(told) if owed.takes_time else told for each, told in news.items()}
    entries = told_once(
        Line("\n".join(news[card.id]), card.name) for card in table.cards if news[card.id]
    )
    falls, tone = _harm_done(owed.before, table)
    backup, stopped = (
        owed.offers_backup and not falls and backups.overdue(session),
        bool(owed.takes_time and table.skip and table.anyone_alive),
    )
    # The log is receipt enough for a plain wait in which little happened.
    if len(entries) <= (_BRIEF if owed.plain_wait else 0) and not (backup or falls or stopped):
        return None
    title = f"{owed.label}: stopped early" if stopped else owed.label
    return ReceiptView(
        title,
        Tone.WARN if stopped and not falls else tone,
        falls,
        entries[:_LISTED],
        backup,
        stopped,
        next((line.text for line in lines[:-1] if not line.card and not table.skip), ""),
        timeline.undo[-1].command if timeline.undo else "",
    )


def for_the_whole_skip(timeline: Timeline) -> Receipt | None:
    """What the skip in progress owes, found from its first line in the log."""
    table = timeline.table
    if table is None or table.skip is None:
        return None
    action = table.rules.action(table.skip.action)
    plain_wait = action.id == "wait"
    for newer, line in enumerate(timeline.latest()):
        if line.text.startswith(("Undone: ", "Redone: ")):
            # Some of the lines before it are no longer true.
            label, before = _start_of_the_skip(timeline, table, action.label)
            since = timeline.written - newer
            return Receipt(f"{label}, continued", since, plain_wait, False, before)
        if not line.card and line.text.startswith(f"{action.label}: "):
            label, before = _start_of_the_skip(timeline, table, action.label)
            return Receipt(label, timeline.written - newer - 1, plain_wait, False, before)
    # A link may bring a skip without its log.
    return Receipt(f"{action.label}, continued", timeline.written, plain_wait, False, table)


def _start_of_the_skip(timeline: Timeline, table: Table, label: str) -> tuple[str, Table]:
    """The act's own label and the table before it, as far back as Undo reaches."""
    with suppress(Refused):
        for step in reversed(timeline.undo):
            table = patched(table, step.patch()) or table
            if step.kind is StepKind.ACT and step.label.startswith(label):
                return step.label, table
            if table.skip is None:
                break
    return label, table


def _ends_of(lines: list[str]) -> list[str]:
    """How a long story starts and how it ends."""
    if len(lines) <= 2 * _EACH_END + 2:
        return lines
    between = f"… and {len(lines) - 2 * _EACH_END} more, in the log …"
    return [*lines[:_EACH_END], between, *lines[-_EACH_END:]]


def _harm_done(before: Table, after: Table) -> tuple[list[Line], Tone]:
    game, was = after.rules, {card.id: card.state for card in before.cards}
    falls, lost = [], False
    for card in (card for card in after.cards if was.get(card.id, card.state) is not card.state):
        now, then = (game.standing(state, after.rulings) for state in (card.state, was[card.id]))
        if now > then:
            falls.append(Line(f"{game.sheet(card.state, after.rulings).status}.", card.name))
        elif not lost and len(after.cards) <= _LISTED:
            pools = [
                game.sheet(state, after.rulings).meters[0].value
                for state in (card.state, was[card.id])
            ]
            lost = pools[0] < pools[1] or bool(new_lasting_harms(after, was[card.id], [card.state]))
    good = len(after.cards) <= _LISTED and not lost
    return told_once(falls)[
        :_LISTED
    ], Tone.BAD if falls else Tone.GOOD if good else Tone.WARN if lost else Tone.PLAIN


def _next_steps(table: Table) -> list[Action]:
    """The party actions that the heroes' cards now recommend, such as a rest after a battle."""
    game = table.rules
    sheets = (game.sheet(card.state, table.rulings) for card in table.cards if not card.enemy)
    advised = {
        offer.action for sheet in sheets for offer in sheet.offers if offer.tone is Tone.GOOD
    }
    return [action for action in game.actions if action.for_party and action.id in advised]


def show_when_ready(session: Session) -> None:
    """A party's receipt is a dialog, which follows the list of rolls. A lone card's is a panel."""
    view, table = session.view, session.timeline.table
    # Never over the player view: a receipt holds the enemies' numbers.
    if view.screen is not Screen.TABLE or table is None or table.lone:
        return
    if view.dialog and view.dialog.name == "receipt":
        ready = view.dialog.args["ready"]
        moved_on = ready.stopped and not (view.receipt and view.receipt.before is table)
        if moved_on or any(step.command == ready.step for step in session.timeline.redo):
            view.dialog = None
    if any(card.queue for card in table.cards):
        return
    if view.dialog and view.dialog.name == "waiting" and (view.receipt or not table.skip):
        view.dialog = None
    owed = view.receipt
    if owed is None or (table.skip and (owed.told or owed.before is table)):
        return
    if (ready := receipt(session)) and view.dialog is None:
        session.open("receipt", ready=ready)
    # A skip that has stopped owes another receipt, for its real end.
    view.receipt = (
        owed._replace(since=session.timeline.written, before=table, told=True)
        if table.skip
        else None
    )


def receipt_dialog(session: Session, _form: Form, *, ready: ReceiptView) -> Dialog:
    table = session.table
    context = {
        "receipt": ready,
        "table": table,
        "warnings": list(look_ahead.of_going_on(session).values()) if ready.stopped else [],
        "next_steps": [] if ready.stopped or ready.falls else _next_steps(table),
    }
    return Dialog(
        ready.title, "table/receipt.html", context, lambda: None, "" if ready.stopped else "Done"
    )


def dismiss_receipt(session: Session) -> None:
    session.view.receipt = None
