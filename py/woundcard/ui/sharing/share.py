"""Sending cards away: as a link, a QR code, a file, or paper."""

from functools import lru_cache

from woundcard.engine import Refused, flag, pick
from woundcard.storage.files import TableExport, make_file
from woundcard.storage.links import for_export, make_link
from woundcard.ui.card.drawing import qr_code
from woundcard.ui.home.backups import file_name
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.view import OpenDialog

CHAT_LIMIT = 2_000
"""The longest message that Discord takes."""

_qr_code = lru_cache(maxsize=1)(qr_code)


@dialog("share")
def share(session: Session, popup: OpenDialog) -> Dialog:
    table, form = session.table, popup.form
    card = table.card(session.view.card) if session.view.selection is None else None
    fields, cards = [], list(table.cards)
    if card and not table.lone:
        options = {"card": card.name, "party": "The party"}
        fields.append(pick("What to send", options, id="what", default="card"))
        cards = [card] if form.value(fields[-1]) == "card" else cards
    if not table.lone and cards != [card] and any(each.enemy for each in cards):
        fields.append(flag("Include enemies", id="enemies", default=False))
        cards = [each for each in cards if not each.enemy or form.value(fields[-1])]
    notes = flag("Include notes", id="notes", default=False)
    if any(each.notes for each in cards):
        fields.append(notes)
    sent = for_export(table, {each.id for each in cards}, notes=form.value(notes))
    link = too_long = ""
    try:
        link = session.host.address + make_link(sent) if cards else ""
    except Refused as refusal:
        too_long = str(refusal)
    if len(link) > CHAT_LIMIT:
        too_long = f"At {len(link):,} characters, this link is too long for Discord. Send a file."
    ready = session.host.qr_ready()
    context = {
        "fields": fields,
        "sent": sent,
        "link": link,
        "too_long": too_long,
        "qr_ready": ready,
        "qr": _qr_code(link) if ready and link and not too_long else None,
    }

    def save_file() -> None:
        if not cards:
            raise Refused("There is nobody to send.")
        session.download(file_name(sent.title), make_file([TableExport(sent)]))

    return Dialog("Share", "sharing/share.html", context, save_file, button="")


@on("print")
def print_cards(session: Session, event: Event) -> None:
    cards = session.table.cards if "all" in event else [session.card]
    session.view.printing, session.view.popup = tuple(card.id for card in cards), None
    session.browser_effects.append({"do": "print"})


@on("before-print")
def lay_out_every_card(session: Session, _event: Event) -> None:
    """The browser's own Print command prints the whole table."""
    table, view = session.timeline().table, session.view
    if table and not view.printing:
        view.printing = tuple(card.id for card in table.cards)


@on("after-print")
def put_the_printout_away(session: Session, _event: Event) -> None:
    session.view.printing = ()
