"""What the page needs of the world around it."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from woundcard.storage.keyed import Storage


class Host(NamedTuple):
    storage: Storage
    address: str
    """The site's own URL, which links begin with."""
    die: Callable[[int], int]
    """Rolls a die of so many sides."""
    today: Callable[[], date]
    qr_ready: Callable[[], bool]
    """Whether segno can be imported. If not, the host fetches it and then redraws."""
