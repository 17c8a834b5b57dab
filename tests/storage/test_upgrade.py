"""A save from an older release carries on without a notice, a second copy or a loss."""

import json

import pytest

from storage.frozen import FOLDER
from storage.rig import Quota, SlowArchive, keys_of, on_disk, party, saved, tap
from support.headless import Tab
from woundcard.storage import formats
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves

INN = party(table_id="inn")


def upgrade(patch):
    """Pretend that this version said `vigour` for what the next calls `lifeblood`."""

    def migrate(data):
        return json.loads(json.dumps(data).replace('"vigour":', '"lifeblood":'))

    patch.setitem(formats.MIGRATIONS, formats.FORMAT, migrate)
    patch.setattr(formats, "FORMAT", formats.FORMAT + 1)


def notices(storage):
    saves = Saves(storage)
    saves.timelines()
    return saves.set_aside()


@pytest.mark.parametrize("archive", [None, SlowArchive], ids=["no archive", "an archive"])
@pytest.mark.parametrize("spare", [10**6, 0])
def test_a_version_1_save_plays_on_quietly_however_full_storage_is(spare, archive):
    storage = Quota(json.loads((FOLDER / "ilisara" / "save.json").read_bytes()))
    storage.room, before = storage.used + spare, dict(storage.texts)
    tab = Tab(storage, place="table/camp/", archive=archive and archive())
    assert storage.texts == before and not tab.page.by_id("set-aside")

    tab.send(action="rename-table").submit(name="Renamed")
    assert not (tab.page.by_id("set-aside") or tab.page.by_id("not-saved"))
    assert (on_disk(storage), notices(storage)) == (tab.tables, [])
    assert tab.tables["camp"].name == "Renamed"
    assert (keys_of(storage, "head"), len(keys_of(storage, "table"))) == (["head"], 1)


def test_old_parts_are_migrated_as_they_are_read(monkeypatch):
    storage = saved(party(), INN, taps=1)
    tables = on_disk(storage)
    old = {key: text.replace('"lifeblood":', '"vigour":') for key, text in storage.texts.items()}
    upgrade(monkeypatch)
    storage = MemoryStorage(old)
    assert on_disk(storage) == tables
    assert Saves(storage).timeline("camp").undone(0).table == party()
    tables["camp"] = tap(Saves(storage))
    assert (on_disk(storage), notices(storage)) == (tables, [])
    assert len(keys_of(storage, "card")) == 6


def test_an_old_tab_and_a_new_one_take_turns_and_lose_nothing(monkeypatch):
    storage = saved(party(), INN)
    old_tab = Saves(storage)
    old_tab.timelines()
    for _ in range(3):
        with monkeypatch.context() as patch:
            upgrade(patch)
            camp = tap(Saves(storage))
        old_tab.refresh()
        assert old_tab.timeline("camp").table is None
        assert "Update this page" in old_tab.set_aside()[0].reason
        inn = tap(old_tab, "inn")
    upgrade(monkeypatch)
    assert (on_disk(storage), notices(storage)) == ({"camp": camp, "inn": inn}, [])
    saves = Saves(storage)
    saves.timelines()
    tap(saves)
    assert [len(keys_of(storage, kind)) for kind in ("head", "table", "card")] == [1, 2, 6]


def test_an_old_tab_that_plays_an_outdated_table_leaves_both_versions(monkeypatch):
    storage = saved(party())
    outdated = dict(storage.texts)
    with monkeypatch.context() as patch:
        upgrade(patch)
        tap(Saves(storage))
    newer = dict(storage.texts)
    storage.texts = outdated | newer  # The new tab closed before it had removed the old parts.
    tap(Saves(storage))
    upgrade(monkeypatch)
    tap(Saves(storage))
    assert newer.items() <= storage.texts.items()
    assert "before an update" in notices(storage)[0].reason
