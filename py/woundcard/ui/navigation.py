"""Moving about the page, and the plumbing of dialogs and their forms."""

from woundcard.engine import Refused
from woundcard.engine.words import counted
from woundcard.table.model import rows_of
from woundcard.ui.places import go_to
from woundcard.ui.session import DIALOGS, Dialog, Event, Session, dialog, on
from woundcard.ui.sharing.arrivals import open_link
from woundcard.ui.view import OpenDialog, Screen


@on("start")
def start(session: Session, event: Event) -> None:
    go_to(session, event.get("place") or "")
    if event.get("link"):
        open_link(session, {"text": event["link"]})


@on("redraw")
def redraw(_session: Session, _event: Event) -> None:
    """Nothing to add: every event takes in another tab's changes and draws the screen."""


@on("taps-dropped")
def explain_dropped_taps(session: Session, event: Event) -> None:
    taps = counted(int(event["count"]), "tap")
    session.tell(f"{taps} made while loading didn't land: {event['reason']}.", refused=True)


@on("home")
def go_home(session: Session, _event: Event) -> None:
    session.go(Screen.HOME)


@on("table")
def open_table(session: Session, event: Event) -> None:
    session.go(Screen.TABLE, event.get("table") or session.view.table)


@on("card")
def open_card(session: Session, event: Event) -> None:
    session.view.selection = None
    session.go(Screen.TABLE, session.view.table, event["card"])
    session.view.making_rolls = "rolling" in event


@on("neighbour")
def open_neighbour(session: Session, event: Event) -> None:
    view, by = session.view, int(event["by"])
    listed = [card.id for row in rows_of(session.table.cards) for card in row]
    listed = [each for each in listed if each not in view.folded or each == view.card]
    if listed:
        at = listed.index(view.card) + by if view.card in listed else min(by, 0)
        session.go(Screen.TABLE, view.table, listed[at % len(listed)])
        session.announce_card()


@on("player-view")
def turn_the_screen_round(session: Session, _event: Event) -> None:
    session.go(Screen.PLAYERS, session.view.table)
    # This also clears the GM's last sentences from the live region.
    session.spoken.append("Player view.")


@on("spread")
def toggle_group(session: Session, event: Event) -> None:
    session.view.spread ^= {event["group"]}


@on("close")
def close_dialog(session: Session, _event: Event) -> None:
    session.view.popup = None


@on("draft")
def note_what_was_typed(session: Session, event: Event) -> None:
    if holder := session.view.popup or session.view.arrival:
        holder.form.draft[event["name"]] = event["value"]
        holder.form.error = None


@on("submit")
def submit(session: Session, event: Event) -> None:
    popup = session.view.popup
    if popup is None:
        raise Refused("That form has closed.")
    if "value" in event:
        note_what_was_typed(session, event)
    panel = DIALOGS[popup.name](session, popup)
    if panel.submit:
        panel.submit()
        if session.view.popup is popup:
            session.view.popup = None


@dialog("fault")
def fault(_session: Session, popup: OpenDialog) -> Dialog:
    return Dialog("Something went wrong", "common/fault.html", popup.args)
