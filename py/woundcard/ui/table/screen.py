"""The screen of a table, or of a lone card."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import jinja2

from woundcard.engine import Action, Standing
from woundcard.games import GAMES
from woundcard.table import labels, waiting
from woundcard.table.model import Table, TableCard
from woundcard.table.paragraphs import told_once
from woundcard.table.progress import Progress, next_to_act
from woundcard.ui import undo
from woundcard.ui.card import dock_view, forecasts, rolls
from woundcard.ui.card.next_roll import next_roll
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.session import Session
from woundcard.ui.sharing import printing
from woundcard.ui.table import party, receipts, targets, turns
from woundcard.ui.table.encounters import OffStageList
from woundcard.ui.table.rows import Rows

RECENT_LINES = 12
_SEARCHED_LINES = 160


class TableScreen:
    def __init__(self, templates: jinja2.Environment) -> None:
        self._rows = Rows(templates)
        self._off_stage = OffStageList(templates)

    def draw_ahead(self, session: Session) -> list[Callable[[], None]]:
        return self._rows.draw_ahead(session)

    def context(self, session: Session) -> dict[str, Any]:
        view, table = session.view, session.table
        card = table.card(view.card) if view.selection is None else None
        context = {
            "table": table,
            "game": table.rules,
            "game_title": "" if table.rules.named_by else GAMES[table.game].title,
            "history": undo.labels(session),
            **(_open_card(session, card) if card else {"card_view": None}),
            "dock": dock_view.context(session) if card or view.selection is not None else None,
            "log": told_once(session.timeline.latest(_SEARCHED_LINES // 4))[:RECENT_LINES],
            "receipt": receipts.receipt(session) if table.lone else None,
            "targets": targets.context(session) if view.selection is not None else None,
            "printed": printing.printed(session),
        }
        if table.lone:
            return context
        enemies = [each for each in table.cards if each.enemy]
        progress = Progress(table)
        context |= {
            "up_next": _up_next(table),
            "has_a_turn": card and card.id not in progress.ended,
            "acting": card and table.taking_turns and progress.place(card.id) == 0,
            "next_scene": _next_scene(table),
            "has_enemies": table.has_foes,
            "ending": labels.of_ending(table),
            "all_beaten": bool(enemies) and all(map(table.beaten, enemies)),
            "all_dead": bool(enemies) and all(_is_dead(table, each) for each in enemies),
            "off_stage": self._off_stage.html(table, whole=view.all_off_stage),
        }
        return context | self._rows.context(session) | turns.waiting_list(session)


def _is_dead(table: Table, card: TableCard) -> bool:
    return table.rules.standing(card.state, table.rulings) is Standing.DEAD


def _up_next(table: Table) -> str:
    """Whose turn Next turn would start. Blank if what is held, or a roll, may change that."""
    may_rise = any(card.queue and table.fallen(card) for card in table.cards)
    following = () if table.held or may_rise else next_to_act(table)
    return following[0].row_name if following else ""


def _next_scene(table: Table) -> Action | None:
    """In a game with no clock time, the ending of a fight is also what moves the story on."""
    ending = None if table.fight or table.rules.clock.has_timers else table.rules.fight_ending
    return ending if ending and ending in party.on_offer(table) else None


def _without_party_offers(table: Table, shown: CardView) -> CardView:
    """In a fight, rests and endings are the whole table's business, and no one card's."""
    if table.fight is None or table.lone:
        return shown
    offers = (each for each in shown.sheet.offers if not table.rules.action(each.action).for_party)
    return shown._replace(sheet=shown.sheet._replace(offers=tuple(offers)))


def _open_card(session: Session, card: TableCard) -> dict[str, Any]:
    table, odds, asked = session.table, session.odds, session.waiting_on(card)
    lines = () if table.lone else session.timeline.latest(_SEARCHED_LINES)
    return {
        "card_view": _without_party_offers(table, card_view(odds, table, card)),
        "way_out": asked and rolls.way_out(session.timeline, card, asked),
        "for_all": asked and rolls.is_asked_of_others(table, card),
        "held_for": waiting.cause(table) if table.held and not asked else "",
        "forecasts": list(forecasts.forecasts(session, card)),
        "chance": forecasts.headline(session, card),
        "next_roll": next_roll(session, card),
        "own_log": list(islice((line for line in lines if line.card == card.id), 4)),
    }
