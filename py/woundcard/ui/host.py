"""What the page needs of the world around it."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple, Protocol

from woundcard.storage.archive import Archive
from woundcard.storage.keyed import Storage

FeatureState = Literal["loading", "ready", "failed"]


class Relay(Protocol):
    """The live table's socket and cipher. Its methods work once the feature `live` is ready."""

    address: str
    build: str

    def cipher(self) -> Any:
        """A `live.cipher.Cipher`."""

    def now(self) -> float: ...
    def open(self, name: str, topics: Sequence[str], will_topic: str, will: bytes) -> None: ...
    def send(self, name: str, topic: str, payload: bytes, retain: bool) -> None: ...
    def close(self, name: str) -> None: ...

    def take(self) -> tuple[str, str, str, bytes] | None:
        """A connection's name; `up`, `down`, `woke` or `message`; and its topic and payload."""

    def wake_in(self, seconds: float, *, writing: bool) -> None:
        """Send the event `live-news` then, or as soon as there is anything to take."""

    def note(self, key: str, text: str) -> None:
        """Leave a word for this device's other tabs. It is no part of the save."""

    def recall(self, key: str) -> str: ...


class Host(NamedTuple):
    storage: Storage
    address: Callable[[], str]
    """The site's own URL, which links begin with."""
    die: Callable[[int], int]
    """Rolls a die of so many sides."""
    today: Callable[[], date]
    feature: Callable[[str], FeatureState]
    """Whether a feature of pyconfig.toml can be imported. If not, the host fetches it and then
    redraws. That redraw is told of a failure, and a later one tries again."""
    archive: Archive | None = None
    relay: Relay | None = None
    """None where the site was built without the live table."""
