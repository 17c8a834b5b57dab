"""One end of a live table in this tab: its socket, its record in the save, and its turn to serve.

Of a device's tabs, one serves each table: it alone answers and saves. The tab that was last used
does, and another takes over if that one stops answering.
"""

from abc import ABC, abstractmethod
from math import inf
from typing import Any, Generic, TypeVar

from woundcard.live.envelopes import Channel, Packet
from woundcard.storage.documents import Document
from woundcard.table.model import new_id
from woundcard.ui.going_live import LIVE
from woundcard.ui.host import Relay
from woundcard.ui.session import Session

TAKEOVER_SECONDS = 1.5

Record = TypeVar("Record")


def document_of(view_id: str) -> Document:
    return Document(f"at-{view_id}", private=True)


class Connection(ABC, Generic[Record]):
    def __init__(self, session: Session, relay: Relay, view_id: str, channel: Channel) -> None:
        self.session, self.relay, self.id = session, relay, view_id
        self.up: bool | None = None
        """Whether the relay is reached. None until the first try is over."""
        self.serving = False
        self.closed = False
        self._tab, self._lease = new_id(), f"live-tab:{view_id}"
        self._unanswered_since = inf
        self._saved: tuple[object, Record | None] = None, None
        self._staged: tuple[object, Record | None] = None, None
        self._packets: list[Packet] = []
        self._channel: Channel | None = channel

    @property
    @abstractmethod
    def record(self) -> Record: ...

    @property
    @abstractmethod
    def wakes_at(self) -> float: ...

    @abstractmethod
    def adopt(self, raw: object) -> None:
        """Take the record that the save holds."""

    @abstractmethod
    def written(self) -> Any: ...

    @abstractmethod
    def start_afresh(self) -> None:
        """This tab has just begun to serve, or has just reached the relay."""

    @abstractmethod
    def receive(self, topic: str, payload: bytes) -> None: ...

    @abstractmethod
    def outgoing(self) -> list[Packet]: ...

    @abstractmethod
    def appearance(self) -> object:
        """Changes whenever the screen would."""

    def settle(self) -> None:
        """Act on what has arrived."""

    @property
    def touched(self) -> bool:
        """Whether this event has changed something that the other end should hear of."""
        return self.record is not self._staged[1]

    def follow_the_save(self) -> None:
        """Another tab may have changed the record, or this one's last change may have failed."""
        raw = self.session.workspace.document(document_of(self.id)).get("record")
        undone = self.closed or self.record is not self._saved[1]
        if undone or (raw is not self._saved[0] and raw != self._saved[0]):
            self.adopt(raw)
        if undone:
            self.closed, self._packets = False, []
            self.start_afresh()
        self._saved = self._staged = raw, self.record
        holder = self.relay.recall(self._lease).partition(" ")[0]
        self.serving = self.serving and holder in ("", self._tab)

    def serve(self) -> None:
        if not self.serving:
            self.serving, self._unanswered_since = True, inf
            self._renew()
            self.start_afresh()

    def arrive(self, kind: str, topic: str, payload: bytes) -> None:
        if kind != "message":
            self.up = {"up": True, "down": False, "woke": None}[kind]
        if kind == "up" and self.serving:
            self.start_afresh()
        elif kind == "message" and self.serving:
            self._renew()
            self.receive(topic, payload)
        elif kind == "message":
            self._unanswered_since = min(self._unanswered_since, self.relay.now())

    def take_over_if_silent(self) -> None:
        """Both tabs hear each message, and the one that serves notes when it last did."""
        if self.relay.now() >= self._unanswered_since + TAKEOVER_SECONDS:
            renewed = self.relay.recall(self._lease).partition(" ")[2]
            if not renewed.isdecimal() or int(renewed) / 1000 < self._unanswered_since - 0.5:
                self.serve()
            self._unanswered_since = inf

    @property
    def due_at(self) -> float:
        return self.wakes_at if self.serving else self._unanswered_since + TAKEOVER_SECONDS

    def stage(self) -> None:
        """Work out what to send, and put the record beside whatever else this event saves."""
        self._packets += self.outgoing()
        workspace = self.session.workspace
        if self.closed:
            workspace.put(document_of(self.id), {"record": None})
            workspace.put(LIVE, {self.id: None})
        elif self.record is not self._staged[1]:
            self._staged = self.written(), self.record
            workspace.put(document_of(self.id), {"record": self._staged[0]})

    def send(self) -> None:
        """Once the event's changes are saved."""
        self._saved, packets, self._packets = self._staged, self._packets, []
        if channel := self._channel:
            self.relay.open(self.id, channel.topics, channel.will.topic, channel.will.payload)
            self._channel = None
        for packet in packets if self.up else ():
            self.relay.send(self.id, *packet)

    def hang_up(self) -> None:
        self.relay.close(self.id)
        self.relay.note(self._lease, "")

    def _renew(self) -> None:
        self.relay.note(self._lease, f"{self._tab} {int(self.relay.now() * 1000)}")
