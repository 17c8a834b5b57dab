"""What version 2 wrote must always open. `freeze.py` wrote the samples."""

import json
from pathlib import Path

import pytest

from storage.freeze import stored_defaults
from storage.frozen import assert_unchanged, defaults_of, whole
from storage.rig import on_disk
from woundcard import games
from woundcard.storage.files import read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.links import read_link
from woundcard.storage.saves import Saves

FOLDER = Path(__file__).with_name("version2")
every_game = pytest.mark.parametrize("game_id", sorted(each.name for each in FOLDER.glob("*/")))


def sample(*path):
    return json.loads(FOLDER.joinpath(*path).read_bytes())


@every_game
def test_a_sample_holds_one_of_everything(game_id):
    expected = sample(game_id, "expected.json")
    table = expected["table"]
    assert table["held"] and table["fight"] and table["off_stage"] and table["rulings"]
    for each in (table, expected["link"]):
        assert any(card["waiting"] and card["waiting"][1] for card in each["cards"])
        assert any(card["effects"] for card in each["cards"])
        assert max(each["queued"]) > 1
        assert each["finished"] != each["cards"]


@every_game
def test_a_save_opens_whole_with_its_history(game_id):
    storage, expected = (
        MemoryStorage(sample(game_id, "save.json")),
        sample(game_id, "expected.json"),
    )
    saves = Saves(storage)
    timeline = saves.timeline("camp")
    assert whole(timeline.table) == expected["table"]
    assert list(map(str, timeline.latest()))[::-1] == expected["log"]
    assert timeline.redone(saves.tick()).table.name == expected["redone"]
    for _ in range(expected["steps"]):
        timeline = timeline.undone(saves.tick())
    saves.commit({"camp": timeline})
    assert whole(on_disk(storage)["camp"]) == expected["first"]
    assert not saves.set_aside()


@every_game
def test_a_link_opens_whole(game_id):
    link = (FOLDER / game_id / "link.txt").read_text("utf-8")
    assert whole(read_link(link)) == sample(game_id, "expected.json")["link"]


@every_game
def test_a_file_and_a_rescue_file_open_whole(game_id):
    expected = sample(game_id, "expected.json")
    rescue = json.dumps({"woundcard": 2, "storage": sample(game_id, "save.json")}).encode()
    for content in ((FOLDER / game_id / "file.json").read_bytes(), rescue):
        ((table, log),) = read_file(content).tables
        assert whole(table) == expected["table"]
        assert list(map(str, log)) == expected["log"]


@every_game
def test_a_games_defaults_are_part_of_the_format(game_id):
    assert_unchanged(defaults_of(games.load(game_id)), sample(game_id, "defaults.json"))


def test_the_tables_defaults_are_part_of_the_format():
    assert_unchanged(stored_defaults(), sample("defaults.json"))
