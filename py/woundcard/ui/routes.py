"""The routing table: what each control does, and what each dialog holds."""

from woundcard.ui import dialogs, navigation, undo
from woundcard.ui.card.routes import CARD
from woundcard.ui.definition_routes import DEFINITIONS
from woundcard.ui.events import Control, DialogRoute, Route, routing_table
from woundcard.ui.home.routes import HOME
from woundcard.ui.library_routes import LIBRARY
from woundcard.ui.sharing.routes import SHARING
from woundcard.ui.table.routes import TABLE

EVERY_SCREEN: tuple[Route, ...] = (
    Control("start", navigation.start),
    Control("redraw", navigation.redraw, from_player=False),
    Control("stop-running", navigation.redraw),
    Control("taps-dropped", navigation.explain_dropped_taps),
    Control("home", navigation.go_home),
    Control("table", navigation.open_table),
    Control("card", navigation.open_card),
    Control("open-card", navigation.open_whole_card),
    Control("neighbour", navigation.open_neighbour),
    Control("undo", undo.undo),
    Control("redo", undo.redo),
    Control("restore", undo.restore),
    Control("close", dialogs.close),
    Control("hidden", dialogs.page_is_hidden, from_player=False),
    Control("draft", dialogs.note_what_was_typed),
    Control("submit", dialogs.submit),
    DialogRoute("fault", dialogs.fault),
    DialogRoute("keys", dialogs.keys),
)

ROUTES = routing_table(EVERY_SCREEN, HOME, CARD, TABLE, SHARING, LIBRARY, DEFINITIONS)
