"""The library: the characters and creatures that this device keeps for any table of their game."""

import json
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple, Protocol

from attrs import evolve

from woundcard.engine import Game, Profile, Refused
from woundcard.storage import shapes
from woundcard.storage.documents import Document, Entries
from woundcard.table import profiles

LIBRARY = Document("library")
"""Profiles, each under `game/name`. An entry may come from a file, so it is checked when used."""
RECENT = Document("library-recent", private=True)
"""By game, the keys of what was added to a table lately, the latest first."""
STEPS = Document("library-steps", private=True)
"""Under `undo` and `redo`, lists of steps: a label, and the entries to put back."""

MAX_RECENT = 12
MAX_STEPS = 20
MAX_STEP_CHARACTERS = 200_000
"""Older steps go to keep under this. The latest stays, whatever its size."""


class Store(Protocol):
    def document(self, document: Document) -> Entries: ...

    def put(self, document: Document, entries: Entries) -> None: ...


class LibraryChange(NamedTuple):
    label: str
    entries: Entries


class Library:
    """One game's part of the library."""

    def __init__(self, store: Store, game: Game[Any]) -> None:
        self.game = game
        self._store = store

    @property
    def entries(self) -> Entries:
        """Those of every game, unchecked. The same object until one changes."""
        return self._store.document(LIBRARY)

    def key(self, name: str) -> str:
        return f"{self.game.id}/{name.casefold()}"

    def get(self, key: str) -> Profile:
        if key not in self.entries:
            raise Refused("That is no longer in the library.")
        profile = shapes.read(self.entries[key], Profile, "This entry of the library")
        profiles.card_of(self.game, profile, "")
        return profile

    def save(self, label: str, saved: Iterable[Profile]) -> None:
        """Each replaces the entry of its name."""
        self.change(label, {self.key(profile.name): profile for profile in saved})

    def keep(self, label: str, profile: Profile, replacing: str = "") -> str:
        """Add one beside any others of its name, unless it is there already. Gives its key."""
        stem, raw, entries = self.key(profile.name), self._raw(profile), self.entries
        keys = (f"{stem}/{number}" if number > 1 else stem for number in count(1))
        key = next(each for each in keys if each == replacing or entries.get(each, raw) == raw)
        self.change(label, {replacing: None, key: profile})
        return key

    def change(self, label: str, changes: Mapping[str, Profile | None]) -> None:
        """One step that can be undone. None deletes an entry."""
        entries = self.entries
        raws = {key: profile and self._raw(profile) for key, profile in changes.items()}
        if raws := {key: raw for key, raw in raws.items() if entries.get(key) != raw}:
            self._take(LibraryChange(label, raws), {"redo": []}, "undo")

    def next_step(self, direction: str) -> str:
        """The label of what `undo` or `redo` would do, or "" if there is nothing."""
        steps = self._steps(direction)
        return steps[-1].label if steps else ""

    def go(self, direction: str) -> str:
        """Undo or redo one step, and give its label."""
        if not (steps := self._steps(direction)):
            raise Refused(f"There is nothing to {direction} in the library.")
        self._take(steps[-1], {direction: steps[:-1]}, "redo" if direction == "undo" else "undo")
        return steps[-1].label

    @property
    def recent(self) -> list[str]:
        keys = self._store.document(RECENT).get(self.game.id)
        return [key for key in keys if isinstance(key, str)] if isinstance(keys, list) else []

    def note_use(self, *keys: str) -> None:
        latest = list(dict.fromkeys((*keys, *self.recent)))[:MAX_RECENT]
        self._store.put(RECENT, {self.game.id: latest})

    def _raw(self, profile: Profile) -> Any:
        """The profile of the character unhurt, as it reads back from JSON."""
        setup = profiles.without_defaults(self.game, profile.setup)
        fresh = evolve(profile, setup=setup, current={}, group="")
        return shapes.as_read_back(shapes.write(fresh))

    def _steps(self, direction: str) -> list[LibraryChange]:
        raw = self._store.document(STEPS).get(f"{self.game.id}/{direction}", [])
        try:
            steps = shapes.read(raw, tuple[tuple[str, dict[str, Any]], ...], "The list of steps")
        except Refused:
            return []
        return [LibraryChange(*each) for each in steps]

    def _take(self, step: LibraryChange, stacks: dict[str, list[LibraryChange]], back: str) -> None:
        """Make the step's changes, and push the step that reverses them on the stack named
        `back`."""
        entries = self.entries
        reverse = LibraryChange(step.label, {key: entries.get(key) for key in step.entries})
        steps = [*self._steps(back), reverse][-MAX_STEPS:]
        while len(steps) > 1 and len(json.dumps(steps)) > MAX_STEP_CHARACTERS:
            del steps[0]
        self._store.put(LIBRARY, step.entries)
        self._store.put(
            STEPS,
            {
                f"{self.game.id}/{direction}": [list(each) for each in stack] or None
                for direction, stack in (stacks | {back: steps}).items()
            },
        )
