"""Sending cards away: as a link, a QR code or a file."""

from functools import lru_cache

from attrs import evolve

from woundcard.engine import Refused, flag, pick
from woundcard.engine.fields import Field
from woundcard.engine.words import listed
from woundcard.storage.files import TableExport, make_file
from woundcard.storage.links import make_link
from woundcard.table.exports import encounter_for_export, for_export, left_behind
from woundcard.table.model import Table
from woundcard.table.viewers import PLAYERS
from woundcard.ui import going_live
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home.backups import file_name
from woundcard.ui.session import Session
from woundcard.ui.sharing.encounter_links import as_if_seated
from woundcard.ui.sharing.qr import qr_code
from woundcard.ui.table import encounters

CHAT_LIMIT = 2_000
"""The longest message that Discord takes."""

_qr_code = lru_cache(maxsize=1)(qr_code)


def qr_for(session: Session, link: str) -> dict[str, object]:
    """What `sharing/link.html` needs to draw its code."""
    library = session.host.feature("qr")
    return {"qr_library": library, "qr": _qr_code(link) if library == "ready" and link else None}


def share(session: Session, form: Form) -> Dialog:
    table = session.table
    card = table.card(session.view.card) if session.view.selection is None else None
    fields, viewer = [], PLAYERS._replace(enemies=table.lone)
    if card and not table.lone:
        # An enemy's numbers leave only when the GM asks for that.
        name, default = (f"{card.name}, an enemy", "party") if card.enemy else (card.name, "card")
        options = {"card": name, "party": "The party"}
        fields.append(pick("What to send", options, id="what", default=default))
        if form.value(fields[-1]) == "card":
            viewer = viewer._replace(enemies=True, only=[card.id])
    if not table.lone and viewer.only is None and any(each.enemy for each in table.cards):
        fields.append(flag("Include enemies", id="enemies", default=False))
        viewer = viewer._replace(enemies=form.value(fields[-1]))
    notes = flag("Include notes", id="notes", default=False)
    cards = for_export(table, viewer._replace(notes=True)).cards
    if any(each.notes for each in cards):
        fields.append(notes)
    sent = for_export(table, viewer._replace(notes=form.value(notes)))
    sent = evolve(sent, sent_at=table.seconds)
    not_in_it = listed(left_behind(table, {each.id for each in cards}))
    relay = "" if table.lone else going_live.relay_name(session)
    return _sending(session, "Share", fields, sent, not_in_it, relay)


def share_encounter(session: Session, form: Form, *, encounter: str) -> Dialog:
    waiting = encounters.named(session, encounter)
    notes = flag("Include notes", id="notes", default=False)
    sent = encounter_for_export(session.table, waiting, notes=form.value(notes))
    fields = [notes] if any(card.notes for card in waiting.cards) else []
    return _sending(session, f"Send {waiting.name}", fields, sent, "")


def _sending(
    session: Session, title: str, fields: list[Field], sent: Table, not_in_it: str, relay: str = ""
) -> Dialog:
    """With the name of a `relay`, the dialog also offers to go live."""
    shown = as_if_seated(sent, sent.off_stage[0]) if sent.off_stage else sent
    cards, link, too_long = shown.cards, "", ""
    try:
        link = session.host.address() + make_link(sent) if cards else ""
    except Refused as refusal:
        too_long = str(refusal)
    if len(link) > CHAT_LIMIT:
        too_long = f"At {len(link):,} characters, this link is too long for Discord. Send a file."
    context = {
        "relay": relay,
        "is_live": bool(session.live and session.live.status()),
        "fields": fields,
        "sent": shown,
        "left_behind": not_in_it,
        "link": link,
        "too_long": too_long,
        **qr_for(session, "" if too_long else link),
    }

    def save_file() -> None:
        if not cards:
            raise Refused("There is nobody to send.")
        session.reply.download(file_name(shown.title), make_file([TableExport(sent)]))

    return Dialog(title, "sharing/share.html", context, save_file, button="")
