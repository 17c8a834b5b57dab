"""What the card offers at each moment, and what the GM's row says of it."""

import pytest

import woundcard
from woundcard import NeedsAnswer


def oren(**setup):
    return woundcard.new("immortal-legacy", "Oren", **setup)


def offers(card):
    return {offer.label: offer for offer in card.sheet.offers}


def test_one_button_waits_for_the_next_check():
    cold = oren().play("add_condition", condition="exposed", answers=["passed"])
    cold = cold.play("wait", minutes=20)
    wait = offers(cold)["Wait 40 min"]
    assert cold.play(wait.action, **wait.values, answers=["failed"]).facts["marks"] == 1
    assert list(offers(cold.play("catch_fire"))) == ["End Exposed", "Put out the fire"]


def test_a_curse_that_goes_on_offers_its_escape():
    assert "Escape: Curse" in offers(oren().play("death_mark", cause="Curse", ongoing=True))


def test_sleep_is_offered_only_when_it_would_help():
    assert "Sleep" in offers(oren().play("direct_damage", amount=5))
    assert not offers(oren().play("direct_damage", amount=5, tainted=True))
    skeleton = oren(nature="undead").play("direct_damage", amount=5).play("spend_mp", amount=1)
    assert not offers(skeleton)


def test_the_row_gives_the_track_in_words():
    tired = oren().play("fatigue", stages=1)
    assert tired.sheet.due == "−2 from the track"
    cold = tired.play("add_condition", condition="exposed", answers=["failed"])
    assert cold.sheet.due == "1 mark, 1 fatigue, −4 from the track · Exposed: DL 16 in 1 hour"


def test_an_unhurt_skeleton_is_not_told_to_seek_repair():
    assert oren(nature="undead").play("sleep").log[-1] == "Full night, at full HP already."


@pytest.mark.parametrize(
    ("hp", "guard", "amount", "needs"),
    [
        (8, 3, 14, "3 or better survives it (80%)"),
        (8, 3, 12, "2 or better stays above 0 (90%)"),
        (8, 3, 11, "8 or better stops it all (30%)"),
        (30, 3, 15, "any face stays above 0 (100%)"),
        (8, -5, 8, "6 or better stays above 0 (50%)"),
        (9, -5, 8, "any face stays above 0 (100%)"),
        (0, 3, 6, "3 or better survives it (80%)"),
        (0, 3, 4, "any face stops it all (100%)"),
    ],
)
def test_guard_names_the_worst_that_the_hit_can_do(hp, guard, amount, needs):
    with pytest.raises(NeedsAnswer) as asked:
        oren(guard=guard).correct(hp=hp).play("damage", amount=amount)
    assert asked.value.prompt.needs == needs


def test_a_hit_has_a_type_in_the_log_only_where_the_dock_asks_for_one():
    def told(card, **values):
        return card.play("damage", amount=9, answers=[1], **values).log[-1]

    assert told(oren()) == "A hit for 9, less Guard 4: 30 → 25."
    assert told(oren(), tainted=True).startswith("A tainted hit for 9,")
    assert told(oren(immune_to=["burning"]), type="piercing").startswith("Piercing for 9,")


def test_a_drain_that_has_filled_the_track_stays_in_sight():
    spent = oren().play("fatigue", stages=5).play("start_drain", name="March")
    assert spent.sheet.due == "−10 from the track · March: paused"
    assert list(offers(spent)) == ["End March", "Sleep"]


def test_coming_back_tells_what_becomes_of_taint():
    back = oren().play("direct_damage", amount=36, tainted=True).play("resurrect")
    assert back.log[-1].endswith("HP −6 → 1, taint 36 → 29.")


def test_the_card_says_that_an_item_has_replaced_the_night():
    card = oren().correct(hp=1).play("use_item", amount=1, replaces_rest=True)
    assert [note.title for note in card.sheet.notes] == ["Rested by an item"]
    assert "Sleep" not in offers(card)
    next_day = card.play("sleep")
    assert not next_day.sheet.notes and "Sleep" in offers(next_day)


def test_a_plants_empty_boxes_show_what_marks_would_cost():
    plant = woundcard.new("immortal-legacy", "Oak", nature="plantlike").play("fatigue", stages=2)
    boxes = plant.sheet.tracks[0].boxes
    assert [each.text for each in boxes] == ["–", "–", "−2", "−4", "−6", "Dead"]
