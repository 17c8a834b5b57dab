"""The player view: a screen to turn towards the table."""

from typing import Any

from woundcard.table.viewers import PLAYERS, view_for
from woundcard.ui.card.view import card_view
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import Screen


def turn_the_screen_round(session: Session) -> None:
    go(session, Screen.PLAYERS, session.view.table)
    # This also clears the GM's last sentences from the live region.
    session.say("Player view.")


def context(session: Session) -> dict[str, Any]:
    table, others, acting = view_for(session.table, PLAYERS)
    names = {each.id: each.row_name for each in others}
    return {
        "table": table,
        "acting": acting,
        "heroes": [card_view(session.odds, table, card, names) for card in table.cards],
        "enemies": others,
    }
