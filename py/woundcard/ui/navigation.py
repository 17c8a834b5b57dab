"""Moving about the page."""

from woundcard.engine.words import counted
from woundcard.table.model import rows_of
from woundcard.ui import playing
from woundcard.ui.places import go, go_to
from woundcard.ui.session import Session
from woundcard.ui.sharing.arrivals import open_link
from woundcard.ui.view import Screen


def start(session: Session, *, place: str = "", link: str = "") -> None:
    go_to(session, place or "")
    if link:
        open_link(session, text=link)


def redraw(_session: Session) -> None:
    """Do nothing: every event already takes in another tab's changes and draws the screen."""


def explain_dropped_taps(session: Session, *, count: int, reason: str) -> None:
    session.tell(f"{counted(count, 'tap')} made while loading didn't land. {reason}", refused=True)


def go_home(session: Session) -> None:
    go(session, Screen.HOME)


def open_table(session: Session, *, table: str = "") -> None:
    go(session, Screen.TABLE, table or session.view.table)


def open_card(session: Session, *, card: str, rolling: bool = False) -> None:
    view = session.view
    view.selection = None
    go(session, Screen.TABLE, view.table, card, in_row=True)
    view.making_rolls = rolling
    if rolling:
        view.take_up(card)


def open_whole_card(session: Session, *, card: str = "") -> None:
    if card:
        open_card(session, card=card)
    session.view.in_row = False


def open_neighbour(session: Session, *, by: int) -> None:
    view = session.view
    listed = [card.id for row in rows_of(session.table.cards) for card in row]
    listed = [each for each in listed if each not in view.folded or each == view.card]
    if listed:
        at = listed.index(view.card) + by if view.card in listed else min(by, 0)
        go(
            session,
            Screen.TABLE,
            view.table,
            listed[at % len(listed)],
            in_row=view.in_row or not view.card,
        )
        playing.announce_card(session)
