"""The four screens, and the dialog over them, as HTML."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import jinja2

from woundcard.engine import Refused
from woundcard.games import GAMES
from woundcard.table.history import Timeline
from woundcard.table.model import Line, Table, current_row, rows_of
from woundcard.ui import undo as undoing
from woundcard.ui.card import dock, rolls
from woundcard.ui.card import view as cards
from woundcard.ui.home import backups
from woundcard.ui.paragraphs import told_once
from woundcard.ui.session import DIALOGS, Dialog, Session
from woundcard.ui.sharing import arrivals
from woundcard.ui.table import receipts
from woundcard.ui.table.rows import Rows
from woundcard.ui.view import Screen

RECENT_LINES = 12
_SEARCHED_LINES = 160
_TEMPLATES = {
    Screen.HOME: "home/screen.html",
    Screen.TABLE: "table/screen.html",
    Screen.PLAYERS: "table/player-view.html",
    Screen.ARRIVAL: "sharing/arrival.html",
}


class Screens:
    def __init__(self, session: Session, templates: jinja2.Environment) -> None:
        self._session = session
        self._templates = templates
        self._rows = Rows(session, templates)

    def render(self) -> str:
        session, view = self._session, self._session.view
        session.odds.new_screen()
        panel = self._panel()
        build = {
            Screen.HOME: self._home,
            Screen.TABLE: self._table,
            Screen.PLAYERS: self._players,
            Screen.ARRIVAL: self._arrival,
        }
        context = build[view.screen]()
        return self._templates.get_template(_TEMPLATES[view.screen]).render(
            context,
            view=view,
            panel=panel,
            trouble=session.saves.trouble,
            set_aside=session.saves.set_aside(),
        )

    def render_fault(self, details: str) -> str:
        """The last resort, for when the screen itself is what fails."""
        self._session.odds.new_screen()
        self._session.view.popup = None
        return self._templates.get_template("common/fault-screen.html").render(details=details)

    def _panel(self) -> Dialog | None:
        view = self._session.view
        try:
            return DIALOGS[view.popup.name](self._session, view.popup) if view.popup else None
        except Refused as refusal:
            view.popup = None
            self._session.tell(str(refusal), refused=True)
            return None

    def _home(self) -> dict[str, Any]:
        session = self._session
        newest_first = sorted(session.timelines().items(), key=lambda each: -_last_used(each[1]))
        tables = [line.table for _, line in newest_first if line.table]
        return {
            "games": GAMES,
            "tables": [(table, _glance_at(table)) for table in tables],
            "deleted": [
                (table_id, line.undo[-1].label)
                for table_id, line in newest_first
                if line.table is None and line.undo and line.undo[-1].label.startswith("Delete ")
            ],
            "history": undoing.labels(session),
            "backup": backups.status(session) if tables else "",
        }

    def _table(self) -> dict[str, Any]:
        session, view, table = self._session, self._session.view, self._session.table
        timeline = session.timeline()
        card = table.card(view.card) if view.selection is None else None
        context = {
            "table": table,
            "game": table.rules,
            "game_title": GAMES[table.game].title,
            "history": undoing.labels(session),
            "card_view": card and cards.card_view(table, card),
            "forecasts": list(cards.forecasts(session.odds, table, card)) if card else (),
            "chance": cards.chance_to_live(session.odds, table, card) if card else None,
            "dock": dock.context(session) if card or view.selection is not None else None,
            "log": told_once(timeline.latest(_SEARCHED_LINES // 4))[:RECENT_LINES],
            "receipt": receipts.receipt(session) if table.lone else None,
            "printed": [
                cards.card_view(table, each) for each in table.cards if each.id in view.printing
            ],
        }
        if table.lone:
            return context
        if card:
            context["own_log"] = _about(card.id, timeline.latest(_SEARCHED_LINES))
        return context | self._rows.context(table) | rolls.waiting_list(session)

    def _arrival(self) -> dict[str, Any]:
        return arrivals.context(self._session)

    def _players(self) -> dict[str, Any]:
        table = self._session.table
        rows = rows_of(table.cards)
        acting = {card.id for card in rows[current_row(rows, table.turn)]} if rows else set()
        return {
            "table": table,
            "acting": acting,
            "heroes": [cards.card_view(table, card) for card in table.cards if not card.enemy],
            "enemies": [(card, _look_of(table, card.state)) for card in table.cards if card.enemy],
        }


def _glance_at(table: Table) -> cards.CardView | None:
    # One card that can't be drawn must not bar the way to all the others.
    with suppress(Exception):
        return cards.card_view(table, table.cards[0]) if table.lone else None
    return None


def _look_of(table: Table, state: Any) -> tuple[str, bool]:
    """An enemy's state in words, and whether they are still standing."""
    standing = table.rules.standing(state, table.rulings)
    return cards.in_words(table.rules.sheet(state, table.rulings), standing), not standing


def _about(card_id: str, lines: Iterable[Line]) -> list[Line]:
    return list(islice((line for line in lines if line.card == card_id), 4))


def _last_used(timeline: Timeline) -> int:
    return max((steps[-1].moved for steps in (timeline.undo, timeline.redo) if steps), default=0)
