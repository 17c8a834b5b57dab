"""Harm that breaks into bed rest comes after the nights that have passed."""

import pytest

from woundcard import games
from woundcard.engine import Referee
from woundcard.engine.clock import Activity
from woundcard.engine.words import DAY, HOUR

GAME = games.load("ilisara")


@pytest.mark.parametrize(
    ("heal", "hp", "told", "kept"),
    [(True, 24, "heal first: 10 → 25", HOUR), (False, 9, "15 HP on offer", 0)],
)
def test_a_hit_follows_the_healing_that_was_chosen_and_names_any_that_lapses(heal, hp, told, kept):
    referee, damage = Referee({}), GAME.action("damage").rule
    hurt = damage(GAME.make({"max_hp": 30}), Referee({}), amount=20)
    abed = GAME.clock.elapse(hurt, DAY + HOUR, Activity("bed_rest", {"heal": heal}))
    after = damage(abed, referee, amount=1)
    assert (after.hp, after.time_abed) == (hp, kept) and told in referee.said[0]
