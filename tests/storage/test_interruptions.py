"""A write may fail, or the page may die, at any key."""

from random import Random

import pytest
from attrs import evolve

from storage.rig import Quota, keys_of, on_disk, party, saved, some_play, step, tap
from woundcard.storage.keyed import StorageError, StorageFullError
from woundcard.storage.saves import EARLIER_SAVE, Saves


class Died(BaseException):
    """The tab was closed. Nothing after this runs."""


class Failing(Quota):
    """Fails its nth set or remove, and if `lasting` every one after that."""

    def __init__(self, texts, room, nth=None, failure=None, *, lasting=False):
        super().__init__(texts)
        self.room, self.nth, self.failure, self.lasting, self.writes = (
            room,
            nth,
            failure,
            lasting,
            0,
        )

    def _write(self):
        self.writes += 1
        if self.nth and (self.writes == self.nth or (self.lasting and self.writes > self.nth)):
            raise self.failure

    def set(self, key, text):
        self._write()
        super().set(key, text)

    def remove(self, key):
        self._write()
        super().remove(key)


FAILURES = [(Died, True), (StorageError, False), (StorageError, True), (StorageFullError, False)]


def fail_each_write(texts, action, room=float("inf")):
    """Play an action on a save once for each way that it can fail. Returns the save after it."""
    clean = Failing(texts, room)
    before, saves = on_disk(clean), Saves(clean)
    action(saves)
    assert not saves.trouble
    after = on_disk(clean)
    for nth in range(1, clean.writes + 1):
        for failure, lasting in FAILURES:
            storage = Failing(texts, room, nth, failure, lasting=lasting)
            saves = Saves(storage)
            try:
                action(saves)
            except Died:
                assert on_disk(storage) in (before, after)
                continue
            assert on_disk(storage) == (before if saves.trouble else after)
            if saves.trouble:
                storage.nth = None
                saves.commit({})
                assert (saves.trouble, on_disk(storage)) == ("", after)
    return clean.texts


def recording(*tables, deleted=(), lines=()):
    def action(saves):
        one, changes = step(saves), {each.id: each for each in tables} | dict.fromkeys(deleted)
        saves.commit(
            {
                table_id: saves.timeline(table_id).record(table, one).logged(lines)
                for table_id, table in changes.items()
            }
        )

    return action


def moving(way):
    return lambda saves: saves.commit({"camp": getattr(saves.timeline("camp"), way)(saves.tick())})


def test_every_write_of_a_long_game():
    dice, table = Random(7), party("ilisara", 2)
    texts = fail_each_write({}, recording(table))
    for move in range(45):
        play = some_play(table, dice)
        table = play.table
        texts = fail_each_write(texts, recording(table, lines=play.lines))
        if move % 15 == 14:
            for action in (moving("undone"), moving("redone"), recording(deleted=["camp"])):
                texts = fail_each_write(texts, action)
            texts = fail_each_write(texts, moving("undone"))
    assert on_disk(Quota(texts)) == {"camp": table}


def test_an_import_of_several_tables_lands_whole_or_not_at_all():
    tables = [evolve(party(), name="Renamed"), party("echelon", 2, "ship"), party(table_id="inn")]
    texts = fail_each_write(saved(party()).texts, recording(*tables))
    assert list(on_disk(Quota(texts)).values()) == [tables[0], tables[2], tables[1]]


def test_every_write_while_history_is_shed():
    storage = saved(party(size=1), party(size=1, table_id="inn"), taps=24, storage=Quota())
    texts = fail_each_write(storage.texts, tap, room=storage.used)
    assert len(keys_of(Quota(texts), "step:camp")) < 24


def test_every_write_while_strays_are_swept():
    storage = saved(party(), taps=2)
    strays = {"card:camp:a": "{}", "step:camp:b": "", "card:unfinished:c": "{}"}
    assert not strays.keys() & fail_each_write(storage.texts | strays, tap).keys()


@pytest.mark.parametrize("head", ["{", '{"woundcard":99}'])
def test_every_write_beside_a_bad_head_and_while_discarding_it(head):
    texts = fail_each_write(saved(party(), taps=2).texts | {"head": head}, tap)
    assert texts["head"] == head
    texts = fail_each_write(texts, lambda saves: saves.discard(EARLIER_SAVE))
    assert "head" not in texts
