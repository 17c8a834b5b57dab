"""Places: the part of the view that the browser's history holds, and that a reload returns to."""

from urllib.parse import parse_qsl, urlencode

from woundcard.ui.session import Session
from woundcard.ui.view import Screen, View

_SCREENS = {screen.value: screen for screen in (Screen.TABLE, Screen.PLAYERS)}


def place_of(view: View) -> str:
    picks = f"?{urlencode(view.picks)}" if view.picks else ""
    return f"{view.screen}/{view.table}/{view.card}{picks}"


def go_to(session: Session, place: str) -> None:
    path, _, picks = place.partition("?")
    screen, table, card = [*path.split("/"), "", ""][:3]
    session.view.picks = dict(parse_qsl(picks))
    session.go(_SCREENS.get(screen, Screen.HOME), table, card)


def depth_of(session: Session) -> int:
    """How many presses of Back lead home from here."""
    view, table = session.view, session.timeline().table
    if table is None or view.screen in (Screen.HOME, Screen.ARRIVAL):
        return 0
    return 2 if view.screen is Screen.PLAYERS or (view.card and not table.lone) else 1


def settle_view(session: Session) -> None:
    """Step back from anything that an undo, or another tab, has taken away."""
    view, table = session.view, session.timeline().table
    if table is None:
        if view.screen in _SCREENS.values():
            session.go(Screen.HOME)
        view.table = view.card = ""
    elif table.lone:
        view.card, view.selection = table.cards[0].id, None
    elif view.card and table.card(view.card) is None:
        session.go(view.screen, view.table)
