"""The envelope around all stored data: JSON with a format version, and migrations from old ones."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from woundcard.engine import Refused

FORMAT = 1
MAX_BYTES = 10_000_000
MAX_DEPTH = 20

Raw = dict[str, Any]

MIGRATIONS: dict[int, Callable[[Raw], Raw]] = {}
"""By version: takes any envelope of that version, as raw data, to the next."""

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")


class Opened(NamedTuple):
    data: Raw
    migrated: bool


def seal(data: Raw) -> str:
    return json.dumps({"woundcard": FORMAT, **data}, ensure_ascii=False, separators=(",", ":"))


def unseal(text: str, what: str) -> Opened:
    """The data in an envelope, brought up to today's format. `what` opens any refusal."""
    if not text.strip():
        raise Refused(f"{what} is empty.")
    if not text.lstrip().startswith("{"):
        raise Refused(f"{what} wasn't made by Woundcard: it doesn't hold a JSON object.")
    if _too_deep(text):
        raise Refused(f"{what} is nested more than {MAX_DEPTH} levels deep.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) - 5 or error.msg.startswith("Unterminated"):
            raise Refused(f"{what} was cut short.") from None
        raise Refused(f"{what} is damaged at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise Refused(f"{what} holds a number that is far too long.") from None
    version = data.pop("woundcard", None)
    if type(version) is not int or version < 1:
        raise Refused(f"{what} wasn't made by Woundcard: it has no format version.")
    if version > FORMAT:
        raise Refused(f"{what} was made by a newer Woundcard. Update this page to open it.")
    for older in range(version, FORMAT):
        data = MIGRATIONS[older](data)
    return Opened(data, version < FORMAT)


def _too_deep(text: str) -> bool:
    # Measured before parsing, because the parser recurses and WebAssembly's stack is small.
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return False
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", text)).replace("{", "[").replace("}", "]")
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace("[]", "")
    return "[]" in brackets or "[" * (MAX_DEPTH + 1) in brackets
