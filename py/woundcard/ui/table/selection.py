"""Choosing several targets, and opening a group's row."""

from woundcard.ui.session import Session
from woundcard.ui.view import Dock


def toggle_group(session: Session, *, group: str) -> None:
    session.view.spread ^= {group}


def toggle_selecting(session: Session) -> None:
    view = session.view
    view.selection, view.dock, view.picks = (
        frozenset() if view.selection is None else None,
        Dock(),
        {},
    )
    session.say("Done selecting." if view.selection is None else "Selecting.")


def select(session: Session, *, card: str = "", group: str = "", side: str = "") -> None:
    """Toggle a card, a group or a side. Several at once leave out the fallen."""
    table, view = session.table, session.view
    standing = [each for each in table.cards if not table.fallen(each)]
    if side:
        ids = {each.id for each in standing if each.enemy == (side == "enemies")}
    elif group:
        ids = {each.id for each in standing if each.group == group}
    else:
        ids = {each.id for each in table.cards if each.id == (card or view.card)}
    if view.selection is None:
        view.picks = {}
    selection = view.selection or frozenset()
    view.selection = selection - ids if ids <= selection else selection | ids
    session.say(f"{len(view.selection)} selected.")
