"""What a device keeps beside its tables."""

import pytest

from storage.rig import Quota, on_disk, party, saved, tap
from woundcard import Refused
from woundcard.storage.documents import Document
from woundcard.storage.files import make_file, read_file
from woundcard.storage.formats import MAX_DEPTH, encode
from woundcard.storage.saves import Saves
from woundcard.ui.workspace import Workspace

LIBRARY, KEYS = Document("library"), Document("live", private=True)


def keep(saves, document, **entries):
    workspace = Workspace(saves)
    workspace.put(document, entries)
    workspace.commit()


def test_entries_are_set_and_removed_one_by_one():
    storage = saved(party())
    keep(Saves(storage), LIBRARY, orc={"hp": 15}, imp={"hp": 10})
    keep(Saves(storage), LIBRARY, imp=None, elf={"hp": 4})
    saves = Saves(storage)
    entries = saves.document(LIBRARY)
    assert entries == {"orc": {"hp": 15}, "elf": {"hp": 4}}
    tap(Saves(storage))
    saves.refresh()
    tap(saves)
    assert saves.document(LIBRARY) is entries


def test_a_private_document_is_in_no_file():
    saves = Saves(saved(party()))
    keep(saves, LIBRARY, orc=1)
    keep(saves, KEYS, camp="secret")
    for text in (saves.rescue_file(), make_file([], saves.shared_documents())):
        assert "secret" not in text
        assert read_file(text.encode()).documents == {"library": {"orc": 1}}


def test_a_change_that_did_not_fit_is_made_later_on_top_of_another_tabs():
    storage = saved(party(), storage=Quota())
    first, storage.room = Saves(storage), 0
    keep(first, LIBRARY, orc=1)
    assert first.trouble and first.document(LIBRARY) == {"orc": 1}
    storage.room = float("inf")
    keep(Saves(storage), LIBRARY, imp=2)
    tap(first)
    assert Saves(storage).document(LIBRARY) == {"orc": 1, "imp": 2}


def test_one_that_cannot_be_read_is_named_and_kept_until_it_is_discarded():
    storage = saved(party())
    storage.set(LIBRARY.key, '{"woundcard":2,"entries":{"orc')
    saves = Saves(storage)
    assert saves.document(LIBRARY) == {}
    assert "cut short" in saves.set_aside()[0].reason
    keep(saves, LIBRARY, imp=2)
    saves = Saves(storage)
    (aside,) = saves.set_aside()
    assert "orc" in saves.rescue_file()
    saves.discard(aside.id)
    assert "orc" not in saves.rescue_file() and not saves.set_aside()
    assert (saves.document(LIBRARY), on_disk(storage)) == ({"imp": 2}, {"camp": party()})


def test_what_could_not_be_read_back_is_refused():
    deep = []
    for _ in range(MAX_DEPTH):
        deep = [deep]
    with pytest.raises(Refused, match="more than “library” can hold"):
        keep(Saves(saved()), LIBRARY, orc=deep)
    for documents, cause in [({"A b": {}}, "name of a document"), ({"a": []}, "named values")]:
        with pytest.raises(Refused, match=cause):
            read_file(encode({"tables": [], "documents": documents}).encode())
