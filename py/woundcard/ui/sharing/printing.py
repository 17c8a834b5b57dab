"""Cards on paper."""

from woundcard.table.viewers import EVERYTHING, view_for
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.session import Session


def print_cards(session: Session, *, all: bool = False) -> None:
    cards = session.table.cards if all else [session.card]
    session.view.printing, session.view.dialog = tuple(card.id for card in cards), None
    session.reply.browser_effects.append({"do": "print"})


def lay_out_every_card(session: Session) -> None:
    """The browser's own Print command prints the whole table."""
    table, view = session.timeline.table, session.view
    if table and not view.printing:
        view.printing = tuple(card.id for card in table.cards)


def put_the_printout_away(session: Session) -> None:
    session.view.printing = ()


def printed(session: Session) -> list[CardView]:
    if not session.view.printing:
        return []
    table, others, _ = view_for(session.table, EVERYTHING._replace(only=session.view.printing))
    names = {each.id: each.row_name for each in others}
    return [card_view(session.odds, table, card, names) for card in table.cards]
