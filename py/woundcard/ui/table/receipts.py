"""The receipt of a party action: what it did to whom, once the clock and the rolls are done."""

from typing import Any

from woundcard.engine import Action, Tone
from woundcard.engine.fields import Values
from woundcard.table.model import Line, Table
from woundcard.table.paragraphs import told_once
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

_MOST_LINES = 600
_EACH = 8
_BRIEF = 2


def receipt(session: Session) -> dict[str, Any] | None:
    owed, timeline = session.view.receipt, session.timeline
    if owed is None or timeline.table is None or any(card.queue for card in timeline.table.cards):
        return None
    lines = list(timeline.latest(min(_MOST_LINES, timeline.written - owed.since)))
    news: dict[str, list[str]] = {card.id: [] for card in timeline.table.cards}
    for line in reversed(lines):
        news.get(line.card, []).append(line.text)
    entries = told_once(
        Line("\n".join(news[card.id][-_EACH:]), card.name)
        for card in timeline.table.cards
        if news[card.id]
    )
    backup = owed.offers_backup and backups.overdue(session)
    # The log is receipt enough for a plain wait in which little happened.
    if len(entries) <= (_BRIEF if owed.plain_wait else 0) and not backup:
        return None
    return {"label": owed.label, "entries": entries, "backup": backup}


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
    if any(card.queue for card in table.cards):
        return
    if view.dialog and view.dialog.name == "waiting" and (view.receipt or not table.skip):
        view.dialog = None
    if (ready := receipt(session)) and view.dialog is None:
        session.open("receipt", ready=ready)
    view.receipt = None


def receipt_dialog(session: Session, _form: Form, *, ready: Values) -> Dialog:
    context = {"receipt": ready, "next_steps": _next_steps(session.table)}
    return Dialog(ready["label"], "table/receipt.html", context, lambda: None, "Done")


def dismiss_receipt(session: Session) -> None:
    session.view.receipt = None
