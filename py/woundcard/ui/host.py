"""What the page needs of the world around it."""

from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from woundcard.storage.archive import Archive
from woundcard.storage.keyed import Storage

FeatureState = Literal["loading", "ready", "failed"]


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
