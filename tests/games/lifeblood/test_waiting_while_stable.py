"""A wait ends the battle for the stable too, so that no rest is taken a week late."""

import pytest

import woundcard
from woundcard.engine import Refused


@pytest.mark.parametrize("healed_first", [True, False])
def test_the_stable_miss_their_rest_in_a_long_wait(healed_first):
    card = woundcard.new("lifeblood", "Kalan", strength=2).play("damage", amount=13)
    card = card.play("hero_point")
    steps = [("heal", {"amount": 1}), ("wait", {"minutes": 60})]
    for action, values in steps if healed_first else reversed(steps):
        card = card.play(action, **values)
    assert card.facts["lifeblood"] == 0
    with pytest.raises(Refused, match="No rest"):
        card.play("rest")
