"""The player view: a screen to turn towards the table."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from woundcard.engine import Tone
from woundcard.table.model import Table
from woundcard.table.viewers import PLAYERS, Place, TableView, turn_order, view_for
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.odds_scheduler import OddsScheduler
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import Screen


class PlayerViewRow(NamedTuple):
    """A line of the list: one hero, or a row of enemies in words."""

    name: str
    place: Place
    hero: CardView | None = None
    looks: tuple[tuple[str, Tone], ...] = ()


def turn_the_screen_round(session: Session) -> None:
    go(session, Screen.PLAYERS, session.view.table)
    # This also clears the GM's last sentences from the live region.
    session.say("Player view.")


def context(session: Session) -> dict[str, Any]:
    whole = session.table
    return line_up(session.odds, whole, view_for(whole, PLAYERS), turn_order(whole))


def line_up(
    odds: OddsScheduler, whole: Table, view: TableView, order: Iterable[Place]
) -> dict[str, Any]:
    """The player view's context. Only the name and the clock of `whole` are read."""
    table, enemies = view.table, {each.id: each for each in view.others}
    heroes = {card.id: card for card in table.cards}
    names = {each.id: each.row_name for each in view.others}
    entries = []
    for place in order:
        for card in (heroes[each] for each in place.cards if each in heroes):
            entries.append(PlayerViewRow(card.name, place, card_view(odds, table, card, names)))
        if seen := [enemies[each] for each in place.cards if each in enemies]:
            looks = Counter((each.look, each.tone) for each in seen)
            told = (
                (f"{count} {look.lower()}" if len(seen) > 1 else look, tone)
                for (look, tone), count in looks.items()
            )
            entries.append(PlayerViewRow(place.name, place, looks=tuple(told)))
    return {
        "title": (table.fight and table.fight.name) or whole.title,
        "moment": whole.round_name if whole.taking_turns else whole.story_time,
        "entries": entries,
    }
