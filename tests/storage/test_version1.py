"""What version 1 wrote must always open. Never edit the samples: add a migration."""

import json

import pytest

from storage.frozen import FOLDER, assert_unchanged, defaults_of, finished, summary, table_defaults
from storage.rig import on_disk
from woundcard import games
from woundcard.storage.files import read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import read_link
from woundcard.storage.saves import Saves
from woundcard.table.viewers import turn_order

every_game = pytest.mark.parametrize("game_id", sorted(each.name for each in FOLDER.glob("*/")))


def sample(*path):
    return json.loads(FOLDER.joinpath(*path).read_bytes())


def assert_whole(table, expected):
    assert summary(table) == expected["cards"]
    assert any(card["waiting"] for card in expected["cards"])
    assert summary(finished(table)) == expected["finished"]
    assert table.rulings == {"round_seconds": "10"}


@every_game
def test_a_save_opens_whole_with_its_history(game_id):
    storage, expected = (
        MemoryStorage(sample(game_id, "save.json")),
        sample(game_id, "expected.json"),
    )
    saves = Saves(storage)
    timeline = saves.timeline("camp")
    assert_whole(timeline.table, expected)
    assert timeline.table.skip.to_go == 600
    assert timeline.table.fight and timeline.undone(1).table.fight
    (acting,) = (each for each in turn_order(timeline.table) if each.acting)
    assert sample(game_id, "file.json")["tables"][0]["table"].get("turn", "camp0") in acting.cards
    assert list(map(str, timeline.latest())) == expected["log"]
    assert summary(timeline.redone(saves.tick()).table) == expected["redone"]
    for _ in range(expected["steps"] - 1):
        timeline = timeline.undone(saves.tick())
    saves.commit({"camp": timeline})
    assert summary(on_disk(storage)["camp"]) == expected["first"]


@every_game
def test_a_link_opens_whole(game_id):
    link = (FOLDER / game_id / "link.txt").read_text("utf-8")
    assert_whole(read_link(link), sample(game_id, "expected.json"))


@every_game
def test_a_file_and_a_rescue_file_open_whole(game_id):
    expected = sample(game_id, "expected.json")
    rescue = json.dumps({"woundcard": 1, "storage": sample(game_id, "save.json")}).encode()
    for content in ((FOLDER / game_id / "file.json").read_bytes(), rescue):
        ((table, log),) = read_file(content).tables
        assert_whole(table, expected)
        assert table.fight
        assert list(map(str, reversed(log))) == expected["log"]


@every_game
def test_a_games_defaults_are_part_of_the_format(game_id):
    game, frozen = games.load(game_id), sample(game_id, "defaults.json")
    for ruling in game.rulings:
        # A ruling may have changed its form, so long as the old default reads as the new one.
        if (name := f"ruling {ruling.id}") in frozen:
            frozen[name] = json.loads(json.dumps(ruling.accept(frozen[name])))
    assert_unchanged(defaults_of(game), frozen)


def test_the_tables_defaults_are_part_of_the_format():
    frozen = sample("defaults.json")
    del frozen["Job.step"]  # The migration drops it.
    assert_unchanged(table_defaults(), frozen)
