"""The names under which a save is stored.

Heads are `head`, `head2`, `head3` and so on. A part is `kind:table:random`, so its name says whose
it is even when nothing can be read. A document is `kind:name`.
"""

import re
from collections.abc import Iterable

from woundcard.table.model import new_id

INDEX, CARD, STEP, LOG = "table", "card", "step", "log"
DOCUMENT, PRIVATE, UNREAD = "document", "private", "unread"
PAINT = "paint"
"""The page's copy of the last screen: the first thing to go when space runs out."""

_HEAD = re.compile(r"head([2-9]|[1-9][0-9]{1,8})?")
_PART = re.compile(rf"(?:{INDEX}|{CARD}|{STEP}|{LOG}):([a-z0-9]{{1,20}}):[a-z0-9]{{1,20}}")
_DOCUMENT = re.compile(rf"(?:{DOCUMENT}|{PRIVATE}|{UNREAD}):([a-z0-9-]{{1,40}})")


def head(number: int) -> str:
    return f"head{number if number > 1 else ''}"


def head_number(key: str) -> int:
    """0 for a key that isn't a head's."""
    match = _HEAD.fullmatch(key)
    return int(match[1] or 1) if match else 0


def prefix(kind: str, table_id: str) -> str:
    return f"{kind}:{table_id}:"


def new_part(kind: str, table_id: str) -> str:
    return prefix(kind, table_id) + new_id()


def owner(key: str) -> str:
    """The id of a part's table, or "" for a key that isn't a part's."""
    match = _PART.fullmatch(key)
    return match[1] if match else ""


def is_index(key: str) -> bool:
    return key.startswith(f"{INDEX}:")


def is_history(key: str) -> bool:
    return key.startswith((f"{STEP}:", f"{LOG}:"))


def is_saved(key: str) -> bool:
    return bool(owner(key) or head_number(key))


def document_name(key: str) -> str:
    """Blank for a key that isn't a document's."""
    match = _DOCUMENT.fullmatch(key)
    return match[1] if match else ""


def document_names(names: Iterable[str], kind: str) -> list[str]:
    start = f"{kind}:"
    return sorted(filter(None, [document_name(key) for key in names if key.startswith(start)]))


def is_rescued(key: str) -> bool:
    """Whether a key belongs in a rescue file."""
    return is_saved(key) or (bool(document_name(key)) and not key.startswith(PRIVATE))
