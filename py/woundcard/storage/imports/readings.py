"""What came of reading another tool's file."""

from typing import Any, NamedTuple

from woundcard.engine import Profile, Refused

MAX_RECORDS = 5_000


class ImportedCharacter(NamedTuple):
    profile: Profile
    state: Any
    left_out: tuple[str, ...] = ()
    for_library: bool = False
    """A stat block out of a collection, which nobody would expect at their table unasked."""


class ImportedFile(NamedTuple):
    game: str
    source: str
    """The tool that wrote the file."""
    found: tuple[ImportedCharacter, ...]
    left_out: tuple[str, ...] = ()
    """What has no place on a card, such as a column or a vehicle."""
    faults: tuple[str, ...] = ()
    """Each names a row or a record that should have been a card, and what is wrong with it."""
    is_spreadsheet: bool = False


class NeedsGame(Refused):
    """A spreadsheet doesn't say which game it is for."""


def check_count(records: int) -> None:
    if records > MAX_RECORDS:
        raise Refused(f"One import takes at most {MAX_RECORDS:,} characters. Split the file.")
