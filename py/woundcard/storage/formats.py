"""The envelope around all stored data: JSON with a format version, and migrations from old ones."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.storage import version1

FORMAT = 2
MAX_BYTES = 10_000_000
MAX_DEPTH = 20
MAX_VALUES = 1_000_000
"""Names and values in one text. Parsed, each takes far more memory than its few characters."""

Raw = dict[str, Any]

MIGRATIONS: dict[int, Callable[[Raw], Raw]] = {1: version1.upgrade}
"""By version: takes any envelope of that version, as raw data, to the next."""

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)).difference(b"[]{}"))


class Opened(NamedTuple):
    data: Raw
    migrated: bool


def encode(data: Raw) -> str:
    return json.dumps({"woundcard": FORMAT, **data}, ensure_ascii=False, separators=(",", ":"))


def decode(text: str, what: str) -> Opened:
    """The data in an envelope, brought up to today's format. `what` opens any refusal."""
    data = parsed(text, what)
    if "woundcard" not in data:
        raise Refused(f"{what} wasn't made by Woundcard: it has no format version.")
    version = data.pop("woundcard")
    if type(version) is not int or version < 1:
        raise Refused(f"{what} is damaged: its format version should be a whole number from 1.")
    if version > FORMAT:
        raise Refused(f"{what} was made by a newer Woundcard. Update this page to open it.")
    try:
        for older in range(version, FORMAT):
            data = MIGRATIONS[older](data)
    except (LookupError, TypeError, ValueError, AttributeError):
        # A migration meets the data before the reader has checked any of it.
        raise Refused(f"{what} is in an older format, and damaged.") from None
    return Opened(data, version < FORMAT)


def fits(text: str) -> bool:
    """Whether an encoded text is small enough to be read back."""
    return len(text.encode()) <= MAX_BYTES and not _excess(text)


def parsed(text: str, what: str) -> Raw:
    text = text.rstrip()
    if not text:
        raise Refused(f"{what} is empty.")
    if not text.lstrip().startswith("{"):
        raise Refused(f"{what} wasn't made by Woundcard: it doesn't hold a JSON object.")
    check_safe(text, what)
    with parsing(text, what):
        data: Raw = json.loads(text)
    return data


def check_safe(text: str, what: str) -> None:
    if excess := _excess(text):
        raise Refused(f"{what} {excess}.")


@contextmanager
def parsing(text: str, what: str) -> Iterator[None]:
    """Turns the JSON parser's complaint about this text into a refusal."""
    try:
        yield
    except json.JSONDecodeError as error:
        # An error in the last few characters of an unclosed text is a word or an escape, halved.
        at_the_end = error.pos >= len(text) - (0 if text.endswith("}") else 12)
        if error.msg.startswith("Unterminated") or (at_the_end and error.msg != "Extra data"):
            raise Refused(f"{what} was cut short.") from None
        raise Refused(f"{what} is damaged at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise Refused(f"{what} holds a number that is far too long.") from None


def _excess(text: str) -> str:
    """What makes a text unsafe to parse. The parser recurses, and WebAssembly's stack is small."""
    if len(text) <= MAX_VALUES and text.count("[") + text.count("{") <= MAX_DEPTH:
        return ""
    bare, strings = _STRING.subn("", text, count=MAX_VALUES + 1)
    if max(strings, sum(map(bare.count, ",:[{"))) > MAX_VALUES:
        return f"holds more than {MAX_VALUES:,} values"
    brackets = bare.encode("ascii", "ignore").translate(_AS_SQUARE, _NOT_BRACKETS)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    too_deep = b"[]" in brackets or b"[" * (MAX_DEPTH + 1) in brackets
    return f"is nested more than {MAX_DEPTH} levels deep" if too_deep else ""
