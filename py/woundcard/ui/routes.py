"""What each control does, and what each dialog holds. Importing a module registers its own."""

from woundcard.ui import navigation, undo
from woundcard.ui.card import actions, editing, info_dialogs, rolls
from woundcard.ui.home import backups, tables
from woundcard.ui.sharing import arrivals, share
from woundcard.ui.table import party, receipts, seating

UNPROMPTED = ("redraw", "persistence", "before-print", "after-print")
"""Events that come from the browser and not from the player, and so leave a message standing."""

__all__ = [
    "actions",
    "arrivals",
    "backups",
    "editing",
    "info_dialogs",
    "navigation",
    "party",
    "receipts",
    "rolls",
    "seating",
    "share",
    "tables",
    "undo",
]
