"""The live tables and seats that this tab has open, and their part in each event."""

from math import inf
from typing import Any

from attrs import evolve

from woundcard.engine import Refused
from woundcard.live.envelopes import Envelopes
from woundcard.live.room import new_room, write_room
from woundcard.storage import shapes
from woundcard.ui.events import Control, routing_table
from woundcard.ui.going_live import LIVE, is_live
from woundcard.ui.live import gm_screens, joining, seat_screens
from woundcard.ui.live.connections import Connection, document_of
from woundcard.ui.live.hosting import Hosting, read_room
from woundcard.ui.live.routes import ROUTES
from woundcard.ui.live.sitting import Sitting, read_membership
from woundcard.ui.places import go, settle_view
from woundcard.ui.session import ScreenPlan, Session
from woundcard.ui.view import SEAT, Screen

MOST_AT_ONCE = 50
"""Messages read in one event. Any more wait, so that a tap can come between."""


class LiveTables:
    def __init__(self, session: Session) -> None:
        assert session.host.relay is not None
        self._session, self._relay = session, session.host.relay
        self._envelopes = Envelopes(self._relay.cipher(), self._relay.build)
        self._open: dict[str, Connection[Any]] = {}
        self._pumped = self._more = False
        self._drawn: object = None
        news = Control("live-news", self._take_news, from_player=False)
        session.routes = {**session.routes, **routing_table(ROUTES, [news])}

    def before_event(self, *, from_player: bool) -> None:
        self._pumped = False
        entries = self._session.workspace.document(LIVE)
        for view_id, connection in list(self._open.items()):
            try:
                if view_id not in entries:
                    raise Refused("Another tab has ended it.")
                connection.follow_the_save()
            except Refused:
                self._close(view_id)
        self._open_what_is_on_show()
        if from_player and (on_show := self.on_show()):
            on_show.serve()
        self._settle_view()

    def after_event(self) -> None:
        self._open_what_is_on_show()
        for connection in self._open.values():
            if connection.touched:
                connection.serve()
            if connection.serving and (self._pumped or connection.touched):
                connection.stage()
        self._settle_view()
        session = self._session
        drawn = session.saves.head.tables, [each.appearance() for each in self._open.values()]
        session.reply.unchanged &= drawn == self._drawn and not session.workspace.staged
        self._drawn = drawn

    def after_save(self) -> None:
        for view_id, connection in list(self._open.items()):
            connection.send()
            if connection.closed:
                self._close(view_id)
        if isinstance(self._drawn, tuple):
            self._drawn = self._session.saves.head.tables, self._drawn[1]
        due = min((each.due_at for each in self._open.values()), default=inf)
        serving = any(each.serving for each in self._open.values())
        self._relay.wake_in(0 if self._more else due - self._relay.now(), writing=serving)

    def screen(self) -> ScreenPlan | None:
        if self._session.view.invite:
            return "live/invite.html", joining.invite
        seat = self._open.get(self._session.view.table)
        return seat_screens.screen(seat) if isinstance(seat, Sitting) else None

    def status(self) -> object:
        view = self._session.view
        connection = self._open.get(view.table) if is_live(self._session) else None
        if isinstance(connection, Hosting) and view.screen is not Screen.ARRIVAL:
            return gm_screens.status(connection)
        return None

    def on_show(self) -> Connection[Any] | None:
        return self._open.get(self._session.view.table)

    def _take_news(self, session: Session, *, writing: bool) -> None:
        session.reply.unchanged = True
        self._more = not writing and any(each.serving for each in self._open.values())
        if self._more:
            return  # To answer may be to save, so it waits until this tab is the one that writes.
        try:
            self._read_arrivals()
            self._pumped = writing
            for connection in self._open.values():
                connection.take_over_if_silent()
                if connection.serving and writing:
                    connection.settle()
        except BaseException:
            # The tables' changes are about to be dropped, so the records must go back with them.
            session.workspace.discard()
            self.before_event(from_player=False)
            raise

    def _read_arrivals(self) -> None:
        for _ in range(MOST_AT_ONCE):
            if (arrival := self._relay.take()) is None:
                return
            view_id, kind, topic, payload = arrival
            connection = self._open.get(view_id)
            if connection and kind == "woke" and view_id == self._session.view.table:
                connection.serve()
            if connection:
                connection.arrive(kind, topic, payload)
        self._more = True

    def _open_what_is_on_show(self) -> None:
        session, view = self._session, self._session.view
        if view.invite:
            joining.look_at_the_invite(session)
        if view.invite or not is_live(session):
            return
        if view.table not in self._open:
            try:
                self._open[view.table] = connection = self._connect(view.table)
            except Refused:
                session.workspace.put(LIVE, {view.table: None})
                go(session, Screen.HOME)
                session.tell("That live table can't be read, so it has ended here.", refused=True)
                return
            connection.follow_the_save()
            connection.serve()
        hosting = self._open[view.table]
        if isinstance(hosting, Hosting) and view.inviting:
            hosting.end.room, view.inviting = evolve(hosting.record, ended=False), False
            session.open("live")

    def _connect(self, view_id: str) -> Connection[Any]:
        session, document = self._session, document_of(view_id)
        raw = session.workspace.document(document).get("record")
        if view_id.startswith(SEAT):
            seat = Sitting(session, self._relay, view_id, read_membership(raw), self._envelopes)
            session.workspace.seats[view_id] = seat
            return seat
        if raw is None:
            raw = shapes.as_read_back(write_room(new_room()))
            session.workspace.put(document, {"record": raw})
        return Hosting(session, self._relay, view_id, read_room(raw), self._envelopes)

    def _close(self, view_id: str) -> None:
        self._open.pop(view_id).hang_up()
        self._session.workspace.seats.pop(view_id, None)

    def _settle_view(self) -> None:
        seat = self._open.get(self._session.view.table)
        if isinstance(seat, Sitting) and seat.on_show:
            seat.settle_view()
        settle_view(self._session)
