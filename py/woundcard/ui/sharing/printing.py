"""Cards on paper."""

from woundcard.table.viewers import EVERYTHING, view_for
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.session import Session


def print_cards(session: Session, *, all: bool = False) -> None:
    cards = session.table.cards if all else [session.card]
    session.view.printing = EVERYTHING._replace(only=frozenset(card.id for card in cards))
    session.view.dialog = None
    session.reply.browser_effects.append({"do": "print"})


def lay_out_every_card(session: Session) -> None:
    """The browser's own Print command prints the whole table."""
    if session.timeline.table and session.view.printing is None:
        session.view.printing = EVERYTHING


def put_the_printout_away(session: Session) -> None:
    """Cards that were asked for stay until the next tap.

    Older Chrome on Android says that it has printed, and only then lays the pages out, again for
    each change of paper.
    """
    if session.view.printing == EVERYTHING:
        session.view.printing = None


def printed(session: Session) -> list[CardView]:
    if session.view.printing is None:
        return []
    seen = view_for(session.table, session.view.printing)
    names = {each.id: each.row_name for each in seen.others}
    return [card_view(session.odds, seen.table, card, names) for card in seen.table.cards]
