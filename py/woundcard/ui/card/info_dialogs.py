"""Dialogs that only tell: explanations, the rule reference, the log, menus, keys and credits."""

from woundcard import games
from woundcard.engine import Chip, Refused, Why, text
from woundcard.ui.card import view as cards
from woundcard.ui.paragraphs import told_once
from woundcard.ui.session import Dialog, Session, dialog
from woundcard.ui.view import OpenDialog

_ELEMENTS = ("meters", "counters", "tracks", "stats", "notes")
_LOG_LINES = 300


@dialog("why")
def explain(session: Session, popup: OpenDialog) -> Dialog:
    it = cards.card_view(session.table, session.card)
    kind, _, index = popup.args["what"].partition(".")
    if kind == "prompt":
        whys = [Why(entry)] if it.asking and (entry := it.asking.prompt.entry) else []
    elif kind == "stacked":
        whys = [note.why for note in it.stacked]
    elif kind == "chips":
        whys = [_with_removal(chip) for chip in it.sheet.chips[int(index) :][:1]]
    elif kind in _ELEMENTS:
        whys = [element.why for element in getattr(it.sheet, kind)[int(index) :][:1]]
    else:
        whys = [it.sheet.why]
    if not whys:
        raise Refused("That is no longer on the card.")
    title = whys[0].entry.title if len(whys) == 1 else "What is coming"
    return Dialog(title, "card/why.html", {"whys": whys, "correctable": kind != "prompt"})


def _with_removal(chip: Chip) -> Why:
    if chip.remove is None or any(each.action == chip.remove.action for each in chip.why.offers):
        return chip.why
    return chip.why._replace(offers=(chip.remove, *chip.why.offers))


@dialog("reference")
def reference(session: Session, popup: OpenDialog) -> Dialog:
    game = session.table.rules
    search = text("Search the rules", id="search")
    words = str(popup.form.text(search)).casefold().split()
    entries = [*game.entries, *(ruling.entry for ruling in game.rulings)]
    found = [each for each in entries if all(word in " ".join(each).casefold() for word in words)]
    found.sort(key=lambda each: (-sum(word in each.title.casefold() for word in words), each.title))
    context = {"search": search, "entries": found, "credit": game.credit}
    return Dialog(f"Rules: {games.GAMES[game.id].title}", "card/reference.html", context)


@dialog("log")
def log(session: Session, _popup: OpenDialog) -> Dialog:
    lines = list(session.timeline().latest(_LOG_LINES + 1))
    context = {"lines": told_once(lines[:_LOG_LINES]), "more": len(lines) > _LOG_LINES}
    return Dialog("Log", "table/log.html", context | {"lone": session.table.lone})


@dialog("more")
def more(session: Session, _popup: OpenDialog) -> Dialog:
    table, view = session.table, session.view
    selecting = view.selection is not None
    targets = session.targets if selecting or view.card else []
    actions = [
        action
        for action in table.rules.actions
        if action.listed
        and (table.lone or not action.for_party)
        and any(action.when(card.state, table.rulings) for card in targets)
    ]
    card = None if selecting else table.card(view.card)
    context = {"table": table, "card": card, "actions": actions, "selecting": selecting}
    return Dialog(f"{len(targets)} selected" if selecting else "More", "table/more.html", context)


@dialog("keys")
def keys(_session: Session, _popup: OpenDialog) -> Dialog:
    return Dialog("Keys", "common/keys.html", {})


@dialog("about")
def about(_session: Session, _popup: OpenDialog) -> Dialog:
    credits = {listing.title: games.load(each).credit for each, listing in games.GAMES.items()}
    return Dialog("About and credits", "home/about.html", {"credits": credits})
