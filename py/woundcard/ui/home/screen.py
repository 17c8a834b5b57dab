"""The first screen: what is saved here, and the games to start with."""

from contextlib import suppress
from typing import Any

from woundcard import games
from woundcard.engine import Refused
from woundcard.storage.saves import MAX_DELETED
from woundcard.table.history import StepKind, Timeline
from woundcard.table.model import Table
from woundcard.ui import going_live, known_definitions, undo
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.session import Session


def context(session: Session) -> dict[str, Any]:
    newest_first = sorted(session.workspace.timelines().items(), key=lambda each: -each[1].used)
    tables = [timeline.table for _, timeline in newest_first if timeline.table]
    return {
        "games": games.GAMES,
        "own": {
            game: known_definitions.names(session.workspace, game)
            for game, each in games.GAMES.items()
            if each.made_by_gm
        },
        "seats": going_live.seats(session),
        "tables": [(table, _glance_at(session, table)) for table in tables],
        "deleted": [(each, title) for each, line in newest_first if (title := _deleted(line))],
        "most_deleted": MAX_DELETED,
        "history": undo.labels(session),
        "backup": backups.status(session) if tables else "",
    }


def _glance_at(session: Session, table: Table) -> CardView | None:
    # One card that can't be drawn must not bar the way to all the others.
    with suppress(Exception):
        return card_view(session.odds, table, table.cards[0]) if table.lone else None
    return None


def _deleted(timeline: Timeline) -> str:
    """The title of a table that was deleted, and can be restored."""
    if timeline.table is None and timeline.undo and timeline.undo[-1].kind is StepKind.DELETE:
        with suppress(Refused):
            return table.title if (table := timeline.before_top()) else ""
    return ""


def about(_session: Session, _form: Form) -> Dialog:
    credits = {listing.title: games.load(each).credit for each, listing in games.GAMES.items()}
    return Dialog("About and credits", "home/about.html", {"credits": credits})
