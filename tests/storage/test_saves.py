"""Opening, saving, room, other tabs and deleted tables."""

import pytest
from attrs import evolve

from storage.rig import Quota, keys_of, on_disk, party, put, saved, step, tap
from support.tables import did
from woundcard import Refused
from woundcard.storage import stored_table
from woundcard.storage.keyed import MemoryStorage, StorageError
from woundcard.storage.saves import MAX_DELETED, Saves
from woundcard.table.commands import NextTurn
from woundcard.table.history import MAX_LINES, MAX_STEPS
from woundcard.table.model import Line


class Watched(MemoryStorage):
    blocked = False

    def __init__(self, texts=None):
        super().__init__(texts)
        self.read, self.written = [], []

    def get(self, key):
        self._allow(self.read, key)
        return super().get(key)

    def set(self, key, text):
        self._allow(self.written, key)
        super().set(key, text)

    def names(self):
        self._allow([], "")
        return super().names()

    def _allow(self, record, key):
        if self.blocked:
            raise StorageError
        record.append(key)


def kinds(keys):
    return sorted(key.partition(":")[0] for key in keys)


def undo(saves, table_id="camp"):
    saves.commit({table_id: saves.timeline(table_id).undone(saves.tick())})
    return saves.timeline(table_id).table


def test_opening_a_table_reads_neither_its_history_nor_another_table():
    storage = Watched(saved(party(), party(table_id="inn"), taps=50).texts)
    assert len(Saves(storage).timeline("camp").undo) == 51
    assert kinds(storage.read) == ["card", "card", "card", "head", "table"]
    assert not any("inn" in key for key in storage.read)


def test_a_tap_at_a_large_table_writes_five_keys_with_the_head_last():
    storage = Watched(saved(party(size=240), party(table_id="inn"), taps=MAX_STEPS + 5).texts)
    tap(Saves(storage))
    assert kinds(storage.written) == ["card", "head", "log", "step", "table"]
    assert storage.written[-1] == "head"
    assert not any("inn" in key for key in storage.read)


def test_a_hundred_steps_survive_a_reload_even_if_each_changes_24_cards():
    storage, tables = saved(party("immortal-legacy", 24)), []
    saves = Saves(storage)
    for points in range(110):
        tables.append(table := saves.timeline("camp").table)
        cards = [evolve(each, state=evolve(each.state, crystal=points + 1)) for each in table.cards]
        put(saves, evolve(table, cards=tuple(cards)))
    timeline = Saves(storage).timeline("camp")
    for table in tables[:-101:-1]:
        timeline = timeline.undone(0)
        assert timeline.table == table


def test_storage_stops_growing_once_history_is_full():
    storage = saved(party())
    saves = Saves(storage)
    put(saves, party(), [Line("Said.")] * (MAX_LINES + 1))
    for _ in range(MAX_STEPS + 50):
        tap(saves)
    assert [len(keys_of(storage, kind)) for kind in ("table", "card", "step", "log")] == [
        *(1, 3, MAX_STEPS, 51)
    ]


def test_history_is_capped_by_size(monkeypatch):
    monkeypatch.setattr(stored_table, "MAX_HISTORY", 2_000)
    storage = saved(party(), taps=30)
    sizes = [len(storage.get(key)) for key in keys_of(storage, "step")]
    assert 2_000 <= sum(sizes) < 2_000 + max(sizes)


def test_storage_that_always_throws_gives_a_working_table_and_a_notice():
    storage = Watched()
    storage.blocked = True
    saves = Saves(storage)
    put(saves, party())
    assert tap(saves) != party() == undo(saves)
    assert "won't let" in saves.trouble


def test_a_save_that_was_out_of_reach_at_first_is_not_written_over():
    storage = Watched(saved(party()).texts)
    storage.blocked = True
    saves = Saves(storage)
    storage.blocked = False
    put(saves, party(table_id="inn"))
    assert on_disk(storage) == {"camp": party(), "inn": party(table_id="inn")}


def test_a_state_that_cannot_be_written_is_not_kept():
    storage = saved(party())
    saves = Saves(storage)
    unwritable = evolve(party(), cards=(evolve(party().cards[0], state=object()),))
    with pytest.raises(TypeError):
        put(saves, unwritable)
    assert saves.timeline("camp").table == party()
    assert tap(saves) == on_disk(storage)["camp"]


def test_a_tab_follows_another_and_keeps_its_steps():
    storage = saved(party())
    first, second = Saves(storage), Saves(storage)
    first.timeline("camp")
    theirs = tap(second)
    assert (first.refresh(), first.refresh()) == (True, False)
    assert tap(first).cards[0].state.hero_points == 3
    assert (undo(first), undo(first)) == (theirs, party())


def test_two_versions_of_a_table_are_both_kept():
    storage = saved(party(), storage=Quota())
    first, storage.room = Saves(storage), 0
    unsaved = tap(first, by=-2)
    storage.room = float("inf")
    theirs = tap(Saves(storage), by=1)
    first.commit({})
    tables = on_disk(storage)
    assert tables.pop("camp") == theirs
    (copy,) = tables.values()
    assert (copy.name, copy.cards[0].state) == ("The camp (copy)", unsaved.cards[0].state)


@pytest.mark.parametrize("another_tab_saves", [False, True])
def test_what_is_open_outlives_a_cleared_storage(another_tab_saves):
    storage = saved(party(), taps=60)
    saves = Saves(storage)
    before = saves.timeline("camp").table
    storage.texts.clear()
    if another_tab_saves:
        put(Saves(storage), party(table_id="inn"))
    saves.refresh()
    assert "cleared" in saves.trouble
    table = tap(saves)
    assert (saves.trouble, on_disk(storage)["camp"]) == ("", table)
    assert len(on_disk(storage)) == 1 + another_tab_saves
    reopened = Saves(storage)
    assert len(list(reopened.timeline("camp").latest())) == 1
    assert undo(reopened) == before


def test_steps_that_vanish_refuse_undo_but_not_play():
    storage = saved(party(), taps=3)
    saves = Saves(storage)
    timeline = saves.timeline("camp")
    for key in keys_of(storage, "step"):
        storage.remove(key)
    with pytest.raises(Refused, match=r"can't be taken\. It is missing"):
        undo(saves)
    table = did(timeline.table, NextTurn())
    saves.commit({"camp": timeline.record(table, step(saves))})
    assert undo(Saves(storage)) == timeline.table


def test_the_latest_deleted_tables_keep_their_way_back():
    tables = [party(table_id=f"t{number}") for number in range(MAX_DELETED + 2)]
    storage = saved(*tables)
    for table in tables:
        put(Saves(storage), None, table_id=table.id)
    saves = Saves(storage)
    assert list(saves.timelines()) == [table.id for table in tables[2:]]
    assert not any(":t0:" in key or ":t1:" in key for key in storage.texts)
    assert undo(saves, "t2") == tables[2]


def test_the_date_of_a_backup_is_remembered():
    storage = saved(party())
    Saves(storage).commit({}, backup="2026-12-31")
    tap(Saves(storage))
    assert Saves(storage).head.backup == "2026-12-31"
