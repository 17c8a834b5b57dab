"""Dialogs that only tell: an element's explanation, and the rule reference."""

from woundcard import games
from woundcard.engine import Chip, Refused, Why, text
from woundcard.ui.card.view import card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.session import Session

_ELEMENTS = ("meters", "counters", "tracks", "stats", "notes")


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
        whys = [shown.sheet.why]
    if not whys:
        raise Refused("That is no longer on the card.")
    title = whys[0].entry.title if len(whys) == 1 else "What is coming"
    return Dialog(title, "card/why.html", {"whys": whys, "correctable": kind != "prompt"})


def _with_removal(chip: Chip) -> Why:
    if chip.remove is None or any(each.action == chip.remove.action for each in chip.why.offers):
        return chip.why
    return chip.why._replace(offers=(chip.remove, *chip.why.offers))


def reference(session: Session, form: Form) -> Dialog:
    game = session.table.rules
    search = text("Search the rules", id="search")
    words = str(form.text(search)).casefold().split()
    entries = [*game.entries, *(ruling.entry for ruling in game.rulings)]
    found = [each for each in entries if all(word in " ".join(each).casefold() for word in words)]
    found.sort(key=lambda each: (-sum(word in each.title.casefold() for word in words), each.title))
    context = {"search": search, "entries": found, "credit": game.credit}
    return Dialog(f"Rules: {games.GAMES[game.id].title}", "card/reference.html", context)
