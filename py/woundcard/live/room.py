"""What the GM's device keeps of a live table: its keys, and who sits at it."""

import os
from typing import Any

from attrs import Factory, evolve, frozen

from woundcard.live.cipher import KEY_BYTES
from woundcard.live.invites import SECRET_BYTES
from woundcard.live.messages import SeatStage, TapResult, Wish
from woundcard.storage import shapes
from woundcard.table.model import Line

MAX_SEATED = 16
MAX_UNSEATED = 16
"""How many visitors and former players are remembered. Past this the oldest are forgotten."""


@frozen
class Seat:
    actor: str
    stage: SeatStage = SeatStage.VISITING
    cards: tuple[str, ...] = ()
    wish: Wish | None = None
    results: tuple[TapResult, ...] = ()
    """The results of the taps and the wish that the seat is still sending."""
    failures: tuple[TapResult, ...] = ()
    sent: int = 0
    heard: int = 0
    present: bool = False
    behind: bool = False
    """Whether there is an update that it should have confirmed by now."""
    undo: str = ""
    undo_checksum: int = 0
    """A checksum of what the seats saw just after the act in `undo`."""
    farewell: str = ""
    was_seated: bool = False
    """It had been let in when it went, so the relay keeps its farewell until it wakes."""
    parting: tuple[str, ...] = ()
    """A link to each of its cards, as they were when it went."""
    parted_at: int = 0
    """The table's clock then, which a link doesn't carry."""


def new_secret() -> str:
    return os.urandom(SECRET_BYTES).hex()


@frozen
class Room:
    secret_key: str
    invite_secret: str
    seats: dict[str, Seat] = Factory(dict)
    """By public key, oldest first."""
    news: tuple[Line, ...] = ()
    """The latest lines of the log that players may read."""
    ended: bool = False


def new_room() -> Room:
    return Room(os.urandom(KEY_BYTES).hex(), new_secret())


def write_room(room: Room) -> Any:
    seats = {key: shapes.write(seat) for key, seat in room.seats.items()}
    return shapes.write(evolve(room, seats=seats))
