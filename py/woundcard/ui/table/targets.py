"""Several targets of one amount: each takes it in full, by half or not at all."""

from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.table.model import TableCard
from woundcard.ui.card import dock_view
from woundcard.ui.session import Session
from woundcard.ui.view import Share

_LISTED = 30


class Target(NamedTuple):
    card: TableCard
    share: Share
    preview: str
    worse: bool


def context(session: Session) -> dict[str, Any]:
    chosen = [card for card in session.table.cards if card.id in (session.view.selection or ())]
    return {
        "count": len(chosen),
        "listed": [_target(session, card) for card in chosen[:_LISTED]],
        "shares": list(Share),
    }


def _target(session: Session, card: TableCard) -> Target:
    share = session.view.dock.shares.get(card.id, Share.FULL)
    if share is Share.NONE:
        return Target(card, share, "No harm", False)
    with suppress(Refused):
        return Target(card, share, *dock_view.what_a_hit_does(session, card, roomy=True))
    return Target(card, share, "", False)


def set_share(session: Session, *, card: str, action: str) -> None:
    dock, share = session.view.dock, Share(action)
    session.view.dock = evolve(dock, shares=dock.shares | {card: share})
    if named := session.table.card(card):
        session.say(f"{named.name}: {_target(session, named).preview or share}.")
