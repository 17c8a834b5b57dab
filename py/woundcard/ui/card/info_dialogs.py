"""Dialogs that only tell: an element's explanation, and the rule reference."""

from typing import NamedTuple

from woundcard.engine import Chip, Entry, Refused, Source, Why, text
from woundcard.engine.search import labels_of, search
from woundcard.table.model import Table
from woundcard.ui.card.previews import so_far
from woundcard.ui.card.view import card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

_ELEMENTS = ("meters", "counters", "tracks", "stats", "notes")


_PENDING = Entry(
    "Pending",
    Source.RULING,
    "An act is sure to land, and a waiting roll decides what it does. Make the roll, and the "
    "card shows what came of it.",
    "waiting",
)


class Section(NamedTuple):
    """One explanation: an element's sum, and the rules behind it."""

    heading: str
    why: Why

    @property
    def related(self) -> list[Entry]:
        entries = dict.fromkeys(part.entry for part in self.why.parts)
        return [entry for entry in entries if entry and entry != self.why.entry]


def explain(session: Session, _form: Form, *, what: str) -> Dialog:
    shown = card_view(session.odds, session.table, session.card)
    kind, _, index = what.partition(".")
    if kind == "prompt":
        whys = [Why(entry)] if shown.asking and (entry := shown.asking.prompt.entry) else []
    elif kind == "stacked":
        whys = [note.why for note in shown.stacked]
    elif kind == "chips":
        whys = [_with_removal(chip) for chip in shown.sheet.chips[int(index) :][:1]]
    elif kind in _ELEMENTS:
        whys = [element.why for element in getattr(shown.sheet, kind)[int(index) :][:1]]
    else:
        whys = [Why(_PENDING) if shown.pending else shown.sheet.why]
    if not whys:
        raise Refused("That is no longer on the card.")
    headings = [note.title for note in shown.stacked] if kind == "stacked" else [""]
    context = {
        "sections": list(map(Section, headings, whys)),
        "correctable": kind != "prompt",
        "in_force": _in_force(session.table),
    }
    return Dialog("What is coming" if whys[1:] else whys[0].entry.title, "card/why.html", context)


def _in_force(table: Table) -> dict[str, tuple[str, str]]:
    """Each ruling that applies here, with its title and its value in words."""
    return {
        each.id: (each.title, each.describe(each.of(table.rulings)))
        for each in table.rules.rulings_shown(table.rulings)
    }


def _with_removal(chip: Chip) -> Why:
    if chip.remove is None or any(each.action == chip.remove.action for each in chip.why.offers):
        return chip.why
    return chip.why._replace(offers=(chip.remove, *chip.why.offers))


def reference(session: Session, form: Form) -> Dialog:
    table, field = session.table, text("Search the rules", id="search")
    game, card = table.rules, table.card(session.view.card)
    sheets = [card_view(session.odds, table, card).sheet] if card else []
    entries, query = list(game.reference), str(form.text(field))
    # "Pending" is no rule of any game, so it is listed only while a card shows that word.
    if any(so_far(session.odds, table, each)[1] for each in table.cards):
        entries.append(_PENDING)
    # A GM's game is short, and reads best in its own order.
    if query.strip() or not game.named_by:
        entries = search(entries, query, labels_of(game, sheets))
    context = {
        "search": field,
        "entries": entries,
        "sourced": not game.named_by,
        "in_force": _in_force(table),
        "credit": game.credit,
    }
    return Dialog(f"Rules: {table.game_title}", "card/reference.html", context)
