"""Cards coming in by link or file: a preview first, and nothing changes until they are kept."""

from base64 import b64decode
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Refused, fields, flag, pick
from woundcard.engine.fields import Field
from woundcard.games import GAMES
from woundcard.storage.files import Contents, TableExport, check_size, read_file
from woundcard.storage.links import MAX_LINK, read_link
from woundcard.table import merging
from woundcard.table.model import Table
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.places import go
from woundcard.ui.playing import announce
from woundcard.ui.session import Session
from woundcard.ui.view import Arrival, Screen

_PREVIEWED = 60
THEIR_RULINGS = flag("Use the sender's rulings instead", id="their_rulings", default=False)


class Incoming(NamedTuple):
    """One table of an arrival, beside what is here."""

    table: Table
    game_title: str
    cards: list[tuple[CardView, merging.Match, list[str]]]
    rulings: list[str]


def _show(session: Session, contents: Contents, source: str) -> None:
    view = session.view
    go(session, Screen.ARRIVAL, view.table, view.card)
    view.arrival = Arrival(contents, source, Form())


def open_link(session: Session, *, text: str) -> None:
    _show(session, Contents((TableExport(read_link(text)),)), "a link")


def paste_link(session: Session, form: Form) -> Dialog:
    field = fields.text("Link", blank=False, longest=4 * MAX_LINK, id="link")
    context = {"fields": [field]}

    def submit() -> None:
        # A link that a mail program has wrapped is still one link.
        open_link(session, text="".join(form.value(field).splitlines()))

    return Dialog("Open a link", "common/form.html", context, submit, button="Open")


def open_file(session: Session, *, size: int, base64: str) -> None:
    session.view.dialog = None
    check_size(size)
    _show(session, read_file(b64decode(base64)), "a file")


def _destination(session: Session, arrival: Arrival) -> Field | None:
    """Where a link's new cards can go, if there is any choice."""
    sent, tables = arrival.contents.tables[0].table, session.workspace.tables()
    parties = {
        table_id: table.title
        for table_id, table in tables.items()
        if table.game == sent.game and not table.lone
    }
    if sent.id or len(arrival.contents.tables) > 1 or not parties:
        return None
    found = merging.matches(sent, tables)
    homes = [match.table.id for match in found if match.table and not match.table.lone]
    stays_alone = len(homes) < sum(match.table is not None for match in found)
    likely = homes if homes or stays_alone else [session.view.table]
    default = next((each for each in likely if each in parties), "")
    options = {"": "A card of its own" if sent.lone else "A new table", **parties}
    all_known = len(homes) == len(found)
    return pick("Add to", options, id="destination", default=default, hidden=all_known)


def context(session: Session) -> dict[str, Any]:
    arrival, tables = session.view.arrival, session.workspace.tables()
    assert arrival is not None
    destination = _destination(session, arrival)
    chosen = str(arrival.form.text(destination)) if destination else ""
    incoming, differs, brings_news = [], False, False
    for sent, _ in arrival.contents.tables:
        found = [(each, each.differences()) for each in merging.matches(sent, tables)]
        differs |= any(changes for _, changes in found)
        brings_news |= any(
            not match.table or bool(chosen and match.table.lone) for match, _ in found
        )
        homes = [match.table for match, _ in found if match.table]
        receiving = homes[0] if homes else tables.get(chosen or sent.id)
        same_game = receiving and receiving.game == sent.game
        # What would change comes first, so that a long list never hides it.
        found.sort(key=lambda each: not each[1])
        incoming.append(
            Incoming(
                sent,
                GAMES[sent.game].title,
                [
                    (card_view(session.odds, sent, match.sent), match, changes)
                    for match, changes in found[:_PREVIEWED]
                ],
                list(merging.ruling_differences(sent, receiving))
                if receiving and same_game
                else [],
            )
        )
    shown = [destination] if destination and not destination.hidden else []
    if any(each.rulings for each in incoming):
        shown.append(THEIR_RULINGS)
    return {
        "arrival": arrival,
        "incoming": incoming,
        "fields": shown,
        "differs": differs,
        "brings_news": brings_news,
    }


def _keep(session: Session, *, keep_both: bool) -> None:
    arrival = session.view.arrival
    if arrival is None:
        raise Refused("There is nothing waiting to be kept.")
    field = _destination(session, arrival)
    destination = arrival.form.value(field) if field else ""
    merge = merging.Merge(session.workspace.tables(), arrival.source, keep_both=keep_both)
    for sent, log in arrival.contents.tables:
        if session.saves.is_taken(sent.id):
            sent = evolve(sent, id="")
        merge.take(sent, destination, log, their_rulings=arrival.form.value(THEIR_RULINGS))
    now = session.saves.tick()
    try:
        for table_id, command in merge.commands:
            announce(session, session.workspace.send(table_id, command, now))
    except Refused:
        session.workspace.discard()
        raise
    only = arrival.contents.tables[0].table
    if len(arrival.contents.tables) > 1:
        go(session, Screen.HOME)
        session.view.imported = now
    else:
        go(session, Screen.TABLE, merge.last[0], merge.last[1] if len(only.cards) == 1 else "")


def keep(session: Session) -> None:
    _keep(session, keep_both=False)


def keep_both(session: Session) -> None:
    _keep(session, keep_both=True)


def decline(session: Session) -> None:
    go(session, Screen.TABLE, session.view.table, session.view.card)
