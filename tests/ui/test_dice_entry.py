"""Every throw can be tapped in with no separator, and none is read as another."""

from itertools import product

import pytest

from support.headless import alone, given
from woundcard.engine import Dice, Refused
from woundcard.table.commands import Correct, SetRulings
from woundcard.ui.card import dice_entry


@pytest.mark.parametrize(("count", "sides"), [(2, 6), (2, 10), (2, 12), (2, 20), (3, 6), (2, 100)])
def test_each_throw_is_among_the_readings_of_its_keys(count, sides):
    for faces in product(range(1, sides + 1), repeat=count):
        run, parted = (
            dice_entry.read(between.join(map(str, faces)), Dice(count, sides))
            for between in ("", "+")
        )
        assert sorted(faces) in map(sorted, run.throws)
        assert parted == ([faces], None, None)


@pytest.mark.parametrize(
    ("typed", "dice", "cause"),
    [
        ("77", Dice(2, 6), "1 to 6, not 7"),
        ("123", Dice(2, 6), "2 faces, not 3"),
        ("50", Dice(2, 20), "1 to 20, not 50"),
        ("21", Dice(1, 20), "1 to 20, not 21"),
        ("0", Dice(1, 20), "1 to 20, not 0"),
        ("121314", Dice(4, 20), "several ways"),
    ],
)
def test_keys_that_are_no_throw_say_why(typed, dice, cause):
    with pytest.raises(Refused, match=cause):
        dice_entry.read(typed, dice)


def test_percentile_dice_show_a_hundred_as_two_noughts():
    assert dice_entry.read("00", Dice(1, 100)).throws == [(100,)]


def a_save_with_two_d20s():
    tab = alone("fifth-edition")
    given(tab, SetRulings({"edition": "2014"}))
    given(tab, Correct(tab.app.session.card.id, {"exhaustion": 3}))
    return tab.send(action="redraw").hit(24).tap("round")


def test_the_dock_asks_whether_a_one_is_a_face_of_its_own():
    tab = a_save_with_two_d20s().hit(115, "rolled")
    asked = {each.text: each for each in tab.controls(do="rolled")}
    assert tab.page.by_id("prompt") and asked.keys() == {"11 and 5", "1 and 15"}
    assert tab.press(asked["1 and 15"]).facts["failures"] == "2"


def test_keys_with_one_reading_are_taken():
    assert a_save_with_two_d20s().hit(27, "rolled").facts["failures"] == "1"
    assert a_save_with_two_d20s().hit(120, "rolled").facts["failures"] == "2"


def test_a_total_may_be_below_zero():
    tab = alone("immortal-legacy").hit(5).tap("as-total").type("-2").tap("rolled")
    assert "a total of −2" in tab.page.text


def test_later_does_not_turn_a_throw_of_two_dice_into_an_amount():
    tab = alone("fifth-edition").hit("2d20").type(204).tap("later")
    assert tab.controls(action="damage")[0].text == "Damage"
    assert alone("fifth-edition").hit("2d20").type(12).tap("later").app.session.view.dock.typed
