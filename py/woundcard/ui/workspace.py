"""This device's tables, with the current tap's unsaved changes. Only a command makes a change."""

from typing import NamedTuple, Protocol

from woundcard.engine import Working
from woundcard.engine.odds import finish
from woundcard.storage.documents import Document, Entries, changed, text_of
from woundcard.storage.saves import Saves
from woundcard.table import skips
from woundcard.table.apply import Outcome, applying
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Table, TableCard


class RemoteTable(Protocol):
    """A place at a table that another device holds."""

    @property
    def timeline(self) -> Timeline: ...
    @property
    def own(self) -> list[TableCard]: ...
    def tap(self, command: Command) -> Outcome: ...


class Played(NamedTuple):
    table_id: str
    before: Table | None
    command: Command
    outcome: Outcome


class Workspace:
    def __init__(self, saves: Saves) -> None:
        self.saves = saves
        self.staged: dict[str, Timeline] = {}
        """Changes that are saved once the screen that shows them has rendered."""
        self.backed_up = ""
        """The date of a backup that this tap has made."""
        self.played: list[Played] = []
        """The commands that made the changes in `staged`."""
        self.seats: dict[str, RemoteTable] = {}
        self._entries: dict[Document, Entries] = {}

    def timeline(self, table_id: str) -> Timeline:
        if seat := self.seats.get(table_id):
            return seat.timeline
        return self.staged.get(table_id) or self.saves.timeline(table_id)

    def timelines(self) -> dict[str, Timeline]:
        return self.saves.timelines() | self.staged

    def tables(self) -> dict[str, Table]:
        return {each: line.table for each, line in self.timelines().items() if line.table}

    def document(self, document: Document) -> Entries:
        """Its entries, as plain JSON to be checked. They are the same object until they change."""
        saved, staged = self.saves.document(document), self._entries.get(document)
        return changed(saved, staged) if staged else saved

    def put(self, document: Document, entries: Entries) -> None:
        """Set these entries, and leave the document's others. None removes one."""
        present = self.document(document)
        entries = {name: value for name, value in entries.items() if present.get(name) != value}
        if entries:
            text_of(document, changed(present, entries))
            self._entries[document] = {**self._entries.get(document, {}), **entries}

    def send(self, table_id: str, command: Command, now: int = 0) -> Outcome:
        """Apply a command in one go. Raises its refusal."""
        return finish(self.sending(table_id, command, now))

    def sending(
        self, table_id: str, command: Command, now: int = 0, stopped: skips.Stop = skips.never
    ) -> Working[Outcome]:
        if seat := self.seats.get(table_id):
            if (outcome := seat.tap(command)).refusal:
                raise outcome.refusal
            return outcome
        while True:
            before = self.timeline(table_id)
            outcome = yield from applying(
                before, command, now=now or self.saves.tick(), stopped=stopped
            )
            # The last pause comes before the check, so that no tab can save between it and ours.
            yield
            # Another tab may have saved during a pause. Then it is played again, on that save.
            if self.timeline(table_id) == before:
                break
        if outcome.lines or outcome.timeline.table is not before.table:
            self.staged[table_id] = outcome.timeline
            self.played.append(Played(table_id, before.table, command, outcome))
        if outcome.refusal:
            raise outcome.refusal
        return outcome

    def discard(self) -> None:
        self.staged, self.backed_up, self._entries, self.played = {}, "", {}, []

    def commit(self) -> None:
        if self.staged or self.backed_up or self._entries:
            self.saves.commit(self.staged, self.backed_up, self._entries)
        self.discard()
