"""The More menu, and the log."""

from woundcard.table.model import Line
from woundcard.table.paragraphs import told_once
from woundcard.ui.card import effects, previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

_LOG_LINES = 300


def log(session: Session, _form: Form) -> Dialog:
    lines = list(session.timeline.latest(_LOG_LINES + 1))
    context = {"sections": _sections(lines[:_LOG_LINES]), "more": len(lines) > _LOG_LINES}
    return Dialog("Log", "table/log.html", context | {"lone": session.table.lone})


def _sections(lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """The lines under their days and fights. One with no heading, such as an undo, stays put."""
    sections: list[tuple[str, list[Line]]] = []
    heading = ""
    for line in reversed(lines):
        heading = line.heading or heading
        if not sections or sections[-1][0] != heading:
            sections.append((heading, []))
        sections[-1][1].append(line)
    return [(heading, told_once(reversed(under))) for heading, under in reversed(sections)]


def more(session: Session, _form: Form) -> Dialog:
    table, view = session.table, session.view
    selecting = view.selection is not None
    chosen = session.targets if selecting or view.card else []
    targets = [previews.as_shown(session.odds, table, card) for card in chosen]
    whole_card = targets and not selecting and (table.lone or not view.in_row)
    offers = table.rules.sheet(targets[0].state, table.rulings).offers if whole_card else ()
    on_the_card = {(offer.action, offer.label) for offer in offers if not offer.values}
    actions = [
        action
        for action in table.rules.actions
        if action.listed
        and (action.id, action.label) not in on_the_card
        and (table.lone or not action.for_party)
        and any(action.when(card.state, table.rulings) for card in targets)
    ]
    card = None if selecting else table.card(view.card)
    context = {"table": table, "card": card, "actions": actions, "selecting": selecting}
    saved = [each.name for each in effects.saved(session) if targets]
    return Dialog(
        f"{len(targets)} selected" if selecting else "More",
        "table/more.html",
        context | {"saved": saved},
    )
