"""What each control does, and what each dialog holds. Importing a module registers its own."""

from woundcard.ui.handlers import (
    actions,
    arrivals,
    backups,
    editing,
    moving,
    party,
    reading,
    receipts,
    rolls,
    seating,
    sharing,
    tables,
    undoing,
)

UNPROMPTED = ("redraw", "persistence", "before-print", "after-print")
"""Events that come from the browser and not from the player, and so leave a message standing."""

__all__ = [
    "actions",
    "arrivals",
    "backups",
    "editing",
    "moving",
    "party",
    "reading",
    "receipts",
    "rolls",
    "seating",
    "sharing",
    "tables",
    "undoing",
]
