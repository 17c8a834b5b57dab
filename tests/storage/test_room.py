"""When localStorage is full: what moves to the archive, what goes, and in which order."""

from random import Random

import pytest
from attrs import evolve

from storage.rig import Quota, SlowArchive, keys_of, on_disk, party, put, saved, step, tap
from support.headless import Tab, alone
from woundcard.storage.archive import NotLoadedYet
from woundcard.storage.files import read_file
from woundcard.storage.keyed import MemoryStorage, StorageFullError
from woundcard.storage.saves import Saves
from woundcard.table.history import LOST_PAGE, MAX_LINES
from woundcard.table.model import Line

CHROMIUM_QUOTA = 5 * 2**20


def lines(count, start=0):
    return [
        Line(f"Hit {at} lands for 7: 21 → 14.", "Hero", "c", "Round 3")
        for at in range(start, start + count)
    ]


def log_of(saves, table_id):
    return list(saves.timeline(table_id).latest())[::-1]


def full_of_history():
    """An old table with a long log, a deleted one, and the undo steps of the one in play."""
    storage = Quota({"paint": "screen"})
    saves = Saves(storage)
    put(saves, party(table_id="inn"), lines(400))
    put(saves, party(table_id="ship"))
    put(saves, None, table_id="ship")
    put(saves, party())
    for _ in range(80):
        tap(saves)
    storage.room = storage.used
    return storage


def test_without_an_archive_undo_steps_go_and_logs_and_deleted_tables_stay():
    storage = full_of_history()
    saves = Saves(storage)
    for _ in range(100):
        table = tap(saves)
        assert not (saves.trouble or saves.squeezed_out())
    reopened = Saves(storage)
    assert (on_disk(storage)["camp"], "paint" in storage.texts) == (table, False)
    assert 20 <= len(reopened.timeline("camp").undo) < 80
    assert (log_of(reopened, "inn"), len(log_of(reopened, "camp"))) == (lines(400), 180)
    assert reopened.timeline("ship").before_top() == party(table_id="ship")


def test_with_an_archive_nothing_goes():
    storage, archive = full_of_history(), SlowArchive()
    saves = Saves(storage, archive)
    tables = [tap(saves) for _ in range(30)]
    assert archive.texts and not keys_of(storage, "log:inn") and keys_of(storage, "step:ship")
    everything = Saves(MemoryStorage(storage.texts | archive.texts))
    assert log_of(everything, "inn") == lines(400)
    timeline = everything.timeline("camp")
    assert (timeline.table, len(timeline.undo)) == (tables[-1], 111)
    for _ in range(110):
        timeline = timeline.undone(0)
    assert timeline.table == party()


def test_room_is_made_in_a_lull_only_where_that_loses_nothing():
    storage = full_of_history()
    before = dict(storage.texts)
    Tab(storage).send(action="make-room")
    assert storage.texts == before
    Tab(storage, archive=(archive := SlowArchive())).send(action="make-room")
    assert storage.used < 0.9 * storage.room and storage.texts | archive.texts == before


def test_when_indexes_alone_fill_storage_undo_steps_go_and_logs_stay():
    storage, archive = full_of_history(), SlowArchive()
    for key in keys_of(storage, "step") + keys_of(storage, "log"):
        archive.set(key, storage.texts.pop(key))
    del storage.texts["paint"]
    storage.room, saves = storage.used, Saves(storage, archive)
    table = tap(saves)
    assert (saves.trouble, on_disk(storage)["camp"]) == ("", table)
    everything = MemoryStorage(storage.texts | archive.texts)
    reopened = Saves(everything)
    assert len(keys_of(everything, "step:camp")) == len(reopened.timeline("camp").undo) == 20
    assert log_of(reopened, "inn") == lines(400)
    assert reopened.timeline("ship").before_top() == party(table_id="ship")


@pytest.mark.parametrize("archive", [None, SlowArchive], ids=["no archive", "an archive"])
def test_a_change_that_can_never_fit_costs_no_history(archive):
    storage, archive = saved(party(), taps=30, storage=Quota()), archive and archive()
    storage.room, before, saves = storage.used + 100, dict(storage.texts), Saves(storage, archive)
    put(saves, party(size=400, table_id="horde"))
    assert saves.trouble == "This browser's storage is full."
    assert saves.timeline("horde").table == party(size=400, table_id="horde")
    assert storage.texts | (archive.texts if archive else {}) == before
    assert len(saves.timeline("camp").undo) == 31 and not saves.squeezed_out()


def test_a_table_deleted_to_make_room_can_be_restored_on_another_visit():
    storage = saved(party(size=100), storage=Quota())
    storage.room, saves = storage.used + 600, Saves(storage)
    put(saves, None, table_id="camp")
    assert (saves.trouble, saves.squeezed_out(), keys_of(storage, "card")) == ("", [], [])
    assert Saves(storage).timeline("camp").undone(0).table == party(size=100)


def test_a_forgotten_table_leaves_the_archive_too():
    storage, archive = full_of_history(), SlowArchive()
    saves = Saves(storage, archive)
    tap(saves), tap(saves)
    assert any(":inn:" in key for key in archive.texts)
    storage.room = float("inf")
    put(saves, None, table_id="inn")
    for number in range(10):
        put(saves, party(size=1, table_id=f"brief{number}"))
        put(saves, None, table_id=f"brief{number}")
    assert not any(":inn:" in key for key in (*storage.texts, *archive.texts))


def tab_with_long_logs(archive=None):
    storage = Quota()
    saves = Saves(storage)
    for table_id in ("inn", "camp"):
        put(saves, party(table_id=table_id), lines(400))
        saves.commit({table_id: saves.timeline(table_id).trimmed(0)})
    storage.room = storage.used
    return Tab(storage, place="table/camp/camp0", archive=archive)


def test_a_log_is_cut_only_with_a_word_and_a_download_which_restores_it():
    tab = tab_with_long_logs().hit(1)
    assert "Storage is full" in tab.page.by_id("squeezed-out").text
    assert "Storage is full" in tab.details["spoken"] and tab.details["unsaved"]
    assert tab.reopened().tables == tab.tables

    file = tab.tap("export-all").download
    assert [list(each.log[:400]) for each in read_file(file.encode()).tables] == [lines(400)] * 2
    assert tab.tap("download-failed").page.by_id("squeezed-out")
    assert not tab.tap("export-all").tap("download-arrived").page.by_id("squeezed-out")
    assert not tab.details["unsaved"]

    later = tab.reopened()
    cut = log_of(later.app.session.saves, "inn")
    assert cut == [*LOST_PAGE, *lines(400)[1 - len(cut) :]]
    assert "log of The camp can't be read" in later.tap("home").tap("export-all").page.text
    later.open_file(file).tap("keep")
    assert log_of(Saves(later.storage), "inn")[:400] == lines(400)


def test_a_deleted_table_that_no_longer_fits_is_in_the_download():
    storage = saved(party(size=60, table_id="ship"), party(), storage=Quota())
    put(Saves(storage), None, table_id="ship")
    storage.room = storage.used
    tab = Tab(storage, place="table/camp/camp0").hit(1)
    assert tab.page.by_id("squeezed-out")
    tables = read_file(tab.tap("export-all").download.encode()).tables
    assert party(size=60, table_id="ship") in [each.table for each in tables]


def test_a_screen_and_an_undo_wait_for_the_archive_and_happen_once():
    tab = alone("ilisara").hit(1).hit(2).hit(3)
    history = [key for key in tab.storage.texts if key.startswith(("step", "log"))]
    archive = SlowArchive({key: tab.storage.texts.pop(key) for key in history})
    tab = Tab(tab.storage, place=tab.details["place"], archive=archive)
    assert "27 → 24" in tab.page.text

    assert tab.app.dispatch({"action": "undo"}).details["loading"]
    assert tab.app.dispatch({"action": "undo"}).details["loading"]
    assert tab.send(action="redraw").facts["hp"] == "29"
    assert tab.tap("redo").facts["hp"] == "27"


def test_an_archive_that_is_out_of_reach_for_a_visit_loses_nothing():
    archive = SlowArchive()
    storage = tab_with_long_logs(archive).hit(1).storage
    storage.room = float("inf")
    assert any(":inn:" in key for key in archive.texts)
    Tab(storage, place="table/inn/inn0").hit(1)
    assert log_of(Saves(MemoryStorage(storage.texts | archive.texts)), "inn")[:400] == lines(400)


class CountingQuota(MemoryStorage):
    """As `Quota`, with a running total, for a storage of many keys."""

    used = 0

    def set(self, key, text):
        used = (
            self.used
            + len(text)
            - len(self.texts.get(key, ""))
            + len(key) * (key not in self.texts)
        )
        if used > CHROMIUM_QUOTA:
            raise StorageFullError
        self.used, self.texts[key] = used, text

    def remove(self, key):
        if key in self.texts:
            self.used -= len(key) + len(self.texts.pop(key))


def test_a_campaign_of_400_evenings_over_150_tables_keeps_every_promised_line():
    """Each evening is a new visit, with 10 undo steps and 300 lines. Some tables are favourites."""
    storage, archived, dice, story = CountingQuota(), {}, Random(1), lines(6_000)
    written = {f"t{number}": 0 for number in range(150)}
    for table_id in [*written, *(dice.choice(list(written)[:50]) for _ in range(250))]:
        archive = SlowArchive(archived)
        archive.loaded = set(archived)
        saves = Saves(storage, archive)
        timeline, start = saves.timeline(table_id), written[table_id]
        table = timeline.table or party(size=4, table_id=table_id)
        for _ in range(10):
            table = evolve(table, round=table.round + 1)
            timeline = timeline.record(table, step(saves))
        saves.commit({table_id: timeline.logged(story[start : start + 300])})
        written[table_id] += 300
        assert not (saves.trouble or saves.squeezed_out())
    assert archived and max(written.values()) > MAX_LINES

    saves = Saves(storage, archive := SlowArchive(archived))
    with pytest.raises(NotLoadedYet):
        saves.load_logs()
    archive.finish_loading()
    for table_id, count in written.items():
        assert log_of(saves, table_id) == story[:count][-MAX_LINES:]
