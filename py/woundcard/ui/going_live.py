"""The way in to the live table, which is fetched only for a table or a link that needs it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from woundcard.engine import Refused
from woundcard.storage.documents import Document
from woundcard.ui.events import Control, Event
from woundcard.ui.places import go
from woundcard.ui.session import ScreenPlan, Session
from woundcard.ui.view import SEAT, Screen

LIVE = Document("live", private=True)
"""An entry for each table that is live here, and for each seat, by the id that a view has."""


def go_live(session: Session) -> None:
    if session.host.relay is None or session.table.lone or session.view.at_a_seat:
        raise Refused("This can't go live.")
    session.workspace.put(LIVE, {session.view.table: {"going_live": True}})
    session.view.dialog, session.view.inviting = None, True


def open_invite(session: Session, text: str) -> None:
    if session.host.relay is None:
        raise Refused("This is an invite to a live table, which this site has switched off.")
    go(session, Screen.ARRIVAL, session.view.table, session.view.card)
    session.view.invite = text


def relay_name(session: Session) -> str:
    """Blank if the site has none."""
    relay = session.host.relay
    return (urlsplit(relay.address).hostname or "this site’s own server") if relay else ""


def seats(session: Session) -> dict[str, Mapping[str, Any]]:
    entries = session.workspace.document(LIVE) if session.host.relay else {}
    return {name: entry for name, entry in entries.items() if name.startswith(SEAT)}


def seated_tables(session: Session) -> set[str]:
    """The ids of the lone cards that follow a live table, which nothing here may change."""
    return {each for seat in seats(session).values() for each in seat.get("tables", ())}


def is_live(session: Session) -> bool:
    """Whether what is on show needs the feature."""
    view = session.view
    if session.host.relay is None or view.screen is Screen.HOME:
        return False
    return bool(view.invite) or view.table in session.workspace.document(LIVE)


def before(session: Session, event: Event) -> None:
    _load_if_needed(session)
    if session.live:
        route = session.routes.get(event.name)
        session.live.before_event(from_player=not isinstance(route, Control) or route.from_player)


def after(session: Session) -> None:
    """Once the event is handled, and before its screen is drawn."""
    _load_if_needed(session)
    if session.live:
        session.live.after_event()


def _load_if_needed(session: Session) -> None:
    view = session.view
    for seat_id, entry in seats(session).items():
        # While a card has a seat, it is played there.
        if view.screen is Screen.TABLE and view.table in entry.get("tables", ()):
            go(session, Screen.TABLE, seat_id)
    if view.at_a_seat and not is_live(session):
        go(session, Screen.HOME)
    if session.live is None and is_live(session) and session.host.feature("live") == "ready":
        from woundcard.ui.live.tables import LiveTables

        session.live = LiveTables(session)


def screen(session: Session) -> ScreenPlan | None:
    """The screen of an invite or a seat, if that is what is on show."""
    if not (session.view.invite or session.view.at_a_seat):
        return None
    return (session.live and session.live.screen()) or ("sharing/live-loading.html", lambda _: {})


def context(session: Session) -> dict[str, Any]:
    waiting = session.live is None and is_live(session)
    return {
        "live": session.live and session.live.status(),
        "live_failed": waiting and session.host.feature("live") == "failed",
    }
