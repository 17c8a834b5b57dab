"""Documents: named sets of entries that this device keeps beside its tables, such as a library.

A document is one key, so a write replaces it whole or not at all. Its entries are plain JSON that
may have come from a file: whoever reads one checks it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from woundcard.engine import Refused
from woundcard.storage import keys, shapes
from woundcard.storage.formats import decode, encode, fits
from woundcard.storage.keyed import Storage

Entries = Mapping[str, Any]
Changes = Mapping["Document", Entries]
"""For each document, the entries to set. None removes one."""

MAX_DOCUMENTS = 100
"""The most documents that one file may hold."""


class Document(NamedTuple):
    name: str
    """Lower-case letters, digits and hyphens. Messages show it."""
    private: bool = False
    """Whether it stays out of every file."""

    @property
    def key(self) -> str:
        key = f"{keys.PRIVATE if self.private else keys.DOCUMENT}:{self.name}"
        if not keys.document_name(key):
            raise Refused(f"“{self.name[:40]}” can't be the name of a document.")
        return key


def changed(entries: Entries, changes: Entries) -> Entries:
    return {name: value for name, value in {**entries, **changes}.items() if value is not None}


def text_of(document: Document, entries: Entries) -> str:
    """As it is stored. Refused if it couldn't be read back, from there or from a backup."""
    text = encode({"entries": entries})
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refused(f"“{document.name}” holds text that is damaged.") from None
    # A file holds the entries one level deeper, and has its own few names around them.
    if not fits(f'{{"tables":[],"documents":{{"{document.key}":{text}}}}}'):
        raise Refused(f"That is more than “{document.name}” can hold.")
    return text


class _Read(NamedTuple):
    text: str | None
    entries: Entries
    refusal: str = ""


class Documents:
    """Each is read when it is first wanted, and is the same object until it changes."""

    def __init__(self, storage: Storage) -> None:
        self.unsaved: dict[Document, Entries] = {}
        """Held as changes, so that they can be made again on top of another tab's."""
        self._storage = storage
        self._stored: dict[Document, _Read] = {}
        self._present: dict[Document, Entries] = {}

    def get(self, document: Document) -> Entries:
        if document not in self._present:
            stored, changes = self._read(document).entries, self.unsaved.get(document)
            self._present[document] = changed(stored, changes) if changes else stored
        return self._present[document]

    def shared(self) -> dict[str, Entries]:
        """All that belongs in a backup, by name."""
        found = {
            Document(name) for name in keys.document_names(self._storage.names(), keys.DOCUMENT)
        }
        public = sorted(each for each in {*found, *self.unsaved} if not each.private)
        return {each.name: entries for each in public if (entries := self.get(each))}

    def unreadable(self) -> dict[str, str]:
        """Why each of those opened so far can't be read, by key."""
        return {
            document.key: read.refusal
            for document, read in self._stored.items()
            if read.refusal and not document.private
        }

    def change(self, changes: Changes) -> None:
        for document, entries in changes.items():
            self.unsaved[document] = {**self.unsaved.get(document, {}), **entries}
            self._present.pop(document, None)

    def look_again(self) -> None:
        """Another tab may have changed any of them."""
        self._present.clear()

    def plan(self) -> dict[str, str]:
        """The texts to write, in order. One that can't be read is first put under another key."""
        texts = {}
        for document in self.unsaved:
            stored = self._read(document)
            if stored.refusal and stored.text and not document.private:
                texts[f"{keys.UNREAD}:{document.name}"] = stored.text
            texts[document.key] = encode({"entries": self.get(document)})
        return texts

    def written(self, texts: Mapping[str, str]) -> None:
        for document in self.unsaved:
            self._stored[document] = _Read(texts[document.key], self.get(document))
        self.unsaved = {}

    def forget(self, key: str) -> None:
        self._storage.remove(key)
        self._stored = {each: read for each, read in self._stored.items() if each.key != key}

    def _read(self, document: Document) -> _Read:
        text, known = self._storage.get(document.key), self._stored.get(document)
        if known is None or known.text != text:
            try:
                known = _Read(text, {} if text is None else _entries(text))
            except Refused as refusal:
                known = _Read(text, {}, f"The saved “{document.name}” can't be read. {refusal}")
            self._stored[document] = known
        return known


def _entries(text: str) -> Entries:
    raw = shapes.only(decode(text, "It").data, "entries", what="It")["entries"]
    return shapes.read(raw, dict[str, Any], "Its list of entries")
