"""No game ships without samples of its saves, links and files that later releases must open."""

from pathlib import Path

import pytest

from woundcard import games

SAMPLES = {"save.json", "link.txt", "file.json", "expected.json", "defaults.json"}


@pytest.mark.parametrize("game_id", games.GAMES)
def test_every_registered_game_has_frozen_samples(game_id):
    folders = Path(__file__).parent.glob(f"version*/{game_id}")
    assert any({each.name for each in folder.iterdir()} >= SAMPLES for folder in folders)
