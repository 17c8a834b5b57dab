"""A backup on its way out. A page can't see whether a download arrived, so the player is asked."""

from typing import NamedTuple


class Download(NamedTuple):
    name: str
    day: str
    rest: tuple[tuple[str, str], ...]
    """The name and text of each file that is still to come."""
    left_out: str
    squeezed_out: tuple[str, ...]
    """The keys of what the files hold and storage has no room for."""
