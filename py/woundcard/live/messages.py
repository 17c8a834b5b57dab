"""The two messages. Each says everything afresh, so a later one makes up for any that was lost."""

import json
import zlib
from enum import StrEnum
from typing import Annotated, TypeVar

from attrs import frozen

from woundcard.engine import Check, Refused, number, part, text
from woundcard.engine.prompts import DECLINED
from woundcard.engine.records import check_limits
from woundcard.storage import formats, reader, shapes
from woundcard.table import jobs
from woundcard.table.commands import AnswerPrompt
from woundcard.table.model import FOREVER, MAX_SENTENCE, Command, Table

MAX_TAPS = 20
"""In one request. It is well within the commands that a table remembers having met."""
LONGEST_CARD = 8_000
MAX_UNPACKED = 4_000_000

Count = Annotated[int, number("A count", 0, FOREVER)]
Id = Annotated[str, text("An id", longest=20)]
Verdict = Annotated[str, text("A verdict", longest=20)]
"""`passed` or `failed` for the answer to a check, and blank for any other tap."""
Message = TypeVar("Message")


@frozen
class Tap:
    command: Command
    round: Count = 0
    recounts: Count = 0
    """With `round`, the round that the seat was looking at."""


@frozen
class Wish:
    """What a seat asks the GM for: a hero, a place for a card of its own, or neither, to watch."""

    id: Id
    hero: Id = ""
    brought: Annotated[str, text("The card", longest=LONGEST_CARD)] = ""
    """A link to the card."""


@frozen
class Request:
    """From a seat to the GM."""

    number: Count
    """Higher in each request, so that one that is replayed is ignored."""
    actor: Id = ""
    """The id that the GM gave this seat, without which taps and wishes don't count."""
    have: Count = 0
    """The number of the latest update that has arrived."""
    asking: bool = False
    """Whether it wants an update even if nothing has changed."""
    taps: Annotated[tuple[Tap, ...], part("The list of taps", MAX_TAPS)] = ()
    """The oldest that are still unconfirmed, in order."""
    wish: Annotated[Wish | None, part("The wish")] = None
    leaving: bool = False


@frozen
class TapResult:
    """What became of a tap or a wish."""

    id: Id
    refusal: Annotated[str, text("A refusal", longest=MAX_SENTENCE)] = ""
    verdict: Verdict = ""


class SeatStage(StrEnum):
    VISITING = "visiting"
    SEATED = "seated"
    GONE = "gone"


@frozen
class Update:
    """From the GM to a seat. What the seat may see follows it, packed."""

    number: Count
    actor: Id
    stage: SeatStage = SeatStage.VISITING
    heard: Count = 0
    """The number of the latest request heard, which proves that this update is not a replay."""
    confirm: bool = False
    """Whether the GM wants to hear that it has arrived."""
    cards: tuple[str, ...] = ()
    wish: Id = ""
    """The wish that the GM has yet to answer."""
    results: Annotated[tuple[TapResult, ...], part("The results", MAX_TAPS + 1)] = ()
    failures: Annotated[tuple[TapResult, ...], part("The failures", MAX_TAPS)] = ()
    """The latest acts that were accepted, and then failed after a wait or were taken back."""
    own_acts: tuple[str, ...] = ()
    """Which of the acts that still wait are this seat's."""
    undo: Id = ""
    """The seat's own last act, if nothing that it can see has followed."""
    farewell: Annotated[str, text("A farewell", longest=MAX_SENTENCE)] = ""


def refused(identifier: str, reason: object) -> TapResult:
    return TapResult(identifier, reader.printable(str(reason))[:MAX_SENTENCE])


def verdict_on(command: Command, table: Table) -> str:
    """The verdict that an accepted command got. `table` is as it stood before."""
    if not isinstance(command, AnswerPrompt) or command.answer == DECLINED:
        return ""
    card = table.card(command.card)
    asked = card and jobs.waiting_on(table.rules, table.rulings, card)
    if not (asked and isinstance(asked.prompt, Check)):
        return ""
    return "passed" if asked.prompt.read(command.answer).passed else "failed"


def write(message: Request | Update, attached: bytes = b"") -> bytes:
    return dump(shapes.write(message)) + b"\n" + attached


def read(content: bytes, kind: type[Message]) -> tuple[Message, bytes]:
    """A message, and what is attached to it."""
    line, _, attached = content.partition(b"\n")
    message = shapes.read(parse(line), kind, "The message")
    check_limits(message)
    for tap in getattr(message, "taps", ()):
        reader.check_id(tap.command.id)
    return message, attached


def pack(raw: formats.Raw) -> bytes:
    return zlib.compress(dump(raw))


def unpack(packed: bytes) -> formats.Raw:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(packed, MAX_UNPACKED)
    except zlib.error:
        raise Refused("The message is damaged.") from None
    if not inflater.eof:
        raise Refused("The message is too large, or was cut short.")
    return parse(content)


def dump(raw: object) -> bytes:
    return json.dumps(raw, separators=(",", ":")).encode()


def parse(content: bytes) -> formats.Raw:
    return formats.parsed(content.decode("ascii", "replace"), "The message")
