"""From an invite to a seat, and away again."""

from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.live import messages
from woundcard.live.invites import Invite, read_invite
from woundcard.live.membership import new_membership
from woundcard.live.messages import Wish
from woundcard.storage import shapes
from woundcard.storage.links import make_link
from woundcard.table.exports import for_export
from woundcard.table.model import Table, new_id
from woundcard.table.viewers import Viewer
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.going_live import LIVE, relay_name, seats
from woundcard.ui.live.connections import document_of
from woundcard.ui.live.sitting import sitting_at
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import SEAT, Screen


def _seat_id(invite: Invite) -> str:
    return SEAT + invite.gm_key.hex()[:24]


def look_at_the_invite(session: Session) -> None:
    """Refuse a damaged invite, and go straight to the seat if this device already has one there."""
    try:
        found = read_invite(session.view.invite)
    except Refused as refusal:
        go(session, Screen.HOME)
        session.tell(str(refusal), refused=True)
        return
    record = session.workspace.document(document_of(_seat_id(found))).get("record") or {}
    if _seat_id(found) in seats(session) and record.get("invite") == found.fragment:
        go(session, Screen.TABLE, _seat_id(found))


def invite(session: Session) -> dict[str, Any]:
    return {"relay": relay_name(session)}


def join(session: Session) -> None:
    found, workspace = read_invite(session.view.invite), session.workspace
    seat_id = _seat_id(found)
    record = workspace.document(document_of(seat_id)).get("record")
    if seat_id not in seats(session) or record is None:
        record = shapes.as_read_back(shapes.write(new_membership(found)))
        workspace.put(LIVE, {seat_id: {"name": "Live table"}})
    elif read_invite(record["invite"]).gm_key != found.gm_key:
        raise Refused("This invite is damaged. Scan the code again.")
    workspace.put(document_of(seat_id), {"record": record | {"invite": found.fragment}})
    go(session, Screen.TABLE, seat_id)


def _ask(session: Session, wish: Wish | None) -> None:
    sitting_at(session).end.wish(wish)
    session.view.dialog = None


def claim(session: Session, *, hero: str) -> None:
    _ask(session, Wish(new_id(), hero))


def watch(session: Session) -> None:
    _ask(session, Wish(new_id()))


def withdraw(session: Session) -> None:
    _ask(session, None)


def _own_cards(session: Session) -> dict[str, Table]:
    lobby = sitting_at(session).end.latest.shown.lobby
    seated = {each for entry in seats(session).values() for each in entry.get("tables", ())}
    return {
        table_id: table
        for table_id, table in session.workspace.tables().items()
        if lobby and table.lone and table.game == lobby.game and table_id not in seated
    }


def choose_a_card(session: Session, _form: Form) -> Dialog:
    lobby = sitting_at(session).end.latest.shown.lobby
    context = {"tables": _own_cards(session), "game": lobby.game if lobby else ""}
    return Dialog("Bring your own card", "live/bring.html", context)


def bring(session: Session, *, table: str) -> None:
    if (home := _own_cards(session).get(table)) is None:
        raise Refused("That card is no longer here.")
    link = make_link(for_export(home, Viewer(enemies=True)))
    if len(link) > messages.LONGEST_CARD:
        raise Refused("Too much is waiting on that card. Settle its rolls first.")
    _ask(session, Wish(new_id(), brought=link))


def leave(session: Session) -> None:
    sitting_at(session).end.leave()
    session.view.dialog = None


def put_refusals_away(session: Session) -> None:
    end = sitting_at(session).end
    end.membership = evolve(end.membership, refusals=())
