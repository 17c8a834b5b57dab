"""The healing of nights in bed, where Internal Bleeding moves the maximum."""

import pytest

import woundcard


def drained(hp):
    """Of a maximum of 20, three days of Internal Bleeding have left 5."""
    card = woundcard.new("ilisara", "Mira", max_hp=20).play(
        "add_injury", injury="internal_bleeding"
    )
    return card.play("wait", minutes=3 * 24 * 60).play("damage", amount=5 - hp)


@pytest.mark.parametrize("hp", [1, 5])
@pytest.mark.parametrize(
    ("days", "healed"),
    [([10], 5), ([9, 1], 5), ([1, 9], 5), ([11], 15), ([10, 1], 15), ([4, 7], 15), ([12], 20)],
)
@pytest.mark.parametrize("as_they_come", [False, True])
def test_nights_heal_alike_however_the_days_are_split(hp, days, healed, as_they_come):
    card = drained(hp)
    for at, stretch in enumerate(days, 1):
        card = card.play(
            "bed_rest", days=stretch, attended=True, heal=as_they_come or at == len(days)
        )
    assert (card.facts["hp"], card.facts["max_hp"]) == (healed, 20)


def test_healing_from_before_a_cure_is_lost_with_the_next_hit():
    card = drained(1).play("bed_rest", days=10, attended=True)
    assert card.play("heal_nights").facts["hp"] == 5
    with pytest.raises(woundcard.Refused):
        card.play("damage", amount=1, answers=["none"]).play("heal_nights")
