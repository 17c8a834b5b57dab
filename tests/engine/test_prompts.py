"""Dice, the three prompts, and the referee who replays their answers."""

from fractions import Fraction

import pytest

from woundcard import NeedsAnswer, Refused, total
from woundcard.engine import Check, Choice, Dice, Option, Referee, Result, Roll, Ruling
from woundcard.engine.prompts import DECLINED, dice_sum

D20 = Dice(1, 20)
SAVE = Check("Save", D20, 3, 15, id="save")
NATURAL = Check("Stamina", D20, 3, 25, naturals=True, special=(Result.NATURAL_HIGH,))
SIDE = Choice(
    "Side",
    (Option("left", "Left"), Option("right", "Right"), Option("no", "No", barred=True)),
    id="side",
)


def test_dropped_dice():
    assert Dice(1, 20, -1).sums()[20] == Fraction(1, 400)
    assert Dice(2, 6, 1).sums()[12] == Fraction(16, 216)
    assert str(Dice(2, 6, 1)) == "3d6 (best 2)"


@pytest.mark.parametrize(
    ("prompt", "answer", "told"),
    [
        (SAVE, (12,), "12 + 3 = 15 against 15, passed"),
        (SAVE, total(14), "14 against 15, failed"),
        (SAVE, "passed", "passed against 15"),
        (
            SAVE._replace(dice=Dice(1, 20, -1)),
            (19, 4),
            "4 + 3 = 7 (dropping 19) against 15, failed",
        ),
        (NATURAL, (20,), "a natural 20, passed"),
        (NATURAL._replace(dice=Dice(1, 20, extra=1)), (7, 20), "a natural 20 (dropping 7), passed"),
        (Roll("Guard", Dice(1, 10), -4), (1,), "1 − 4 = −3"),
        (SIDE._replace(faces=("left", "right")), (2,), "d2 shows 2, Right"),
    ],
)
def test_an_answer_is_told_with_its_sum(prompt, answer, told):
    assert prompt.tell(answer) == told


@pytest.mark.parametrize(
    ("prompt", "answer", "cause"),
    [
        (SAVE, (0,), "1 to 20, not 0"),
        (SAVE, (21,), "1 to 20, not 21"),
        (SAVE, (1, 2), "takes 1 face, not 2"),
        (SAVE, "natural_high", "as thrown"),
        (NATURAL, total(30), "as thrown"),
        (Roll("Hours", Dice(1, 4)), total(5), "as thrown"),
        (SIDE, "no", "left or right"),
        (SIDE, (1,), "left or right"),
    ],
)
def test_an_impossible_answer_is_refused(prompt, answer, cause):
    with pytest.raises(Refused, match=cause):
        prompt.read(answer)


def test_a_check_says_which_face_is_needed():
    checks = (SAVE, NATURAL, SAVE._replace(against=25), SAVE._replace(against=4))
    assert [check.needs for check in checks] == [
        "12 or better (45%)",
        "a natural 20 (5%)",
        "more than the dice can give (0%)",
        "any face at all (100%)",
    ]


def test_the_referee_replays_answers_and_stops_at_the_first_that_is_missing():
    referee = Referee({}, [("save", (12,)), ("some_other_question", "left")])
    assert referee.check(SAVE) is Result.PASSED
    with pytest.raises(NeedsAnswer) as need:
        referee.choose(SIDE)
    assert (need.value.prompt, need.value.answered, len(need.value.said)) == (SIDE, 1, 1)


def test_rewording_a_label_drops_no_answer():
    for check in (SAVE, NATURAL):
        reworded = check._replace(label="Another wording")
        assert Referee({}, [(check.id, (20,))]).check(reworded).passed


def test_only_an_optional_roll_can_be_declined():
    referee = Referee({}, [("save", DECLINED)])
    assert referee.optional_check(SAVE._replace(decline="Go without")) is None
    assert referee.said == ["Save: declined."]
    with pytest.raises(NeedsAnswer):
        Referee({}, [("save", DECLINED)]).check(SAVE)


def test_the_sum_of_the_dice_stands_for_their_faces():
    task = Check("Task", Dice(2, 6), -2, 9, naturals=True)
    assert [task.read(dice_sum(each)).passed for each in (10, 11, 12)] == [False, True, True]
    assert task.tell(dice_sum(11)) == "11 on the dice − 2 = 9 against 9, passed"
    assert Roll("Save", Dice(1, 20, extra=-1)).tell(dice_sum(5)) == "5 on the die that counts"
    assert Roll("Fireball", Dice(8, 6), 3).read(dice_sum(28)) == 31
    with pytest.raises(Refused, match="2 to 12, not 13"):
        task.read(dice_sum(13))


def test_nobody_is_asked_a_choice_with_one_option_or_a_standing_answer():
    assert Referee({}).choose(SIDE._replace(options=SIDE.options[1:])) == "right"
    standing = Ruling("side", "Side", "", {"ask": "Ask", "left": "Left"})
    assert Referee({"side": "left"}).choose(SIDE._replace(standing=standing)) == "left"
