"""The switches both ways, and the rulings that no worked example reaches."""

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import Refused


def mira(rulings=None, **setup):
    setup = {"max_hp": 12, "max_resolve": 10, "vitality": 3} | setup
    return woundcard.new("echelon", "Mira", rulings=rulings, **setup)


def own_table(*faces):
    grid = ",".join([*faces, *["blank"] * (20 - len(faces))])
    return {"mortality_table": "own", "mortality_faces": grid}


DOWN = mira().play("damage", amount=12)


@pytest.mark.parametrize(
    ("tier", "hp", "resolve", "sides"),
    [(1, 3, 6, 4), (2, 5, 10, 6), (3, 7, 14, 8), (4, 9, 18, 10), (5, 11, 22, 12), (6, 13, 26, 20)],
)
def test_pools_and_dice_follow_the_tiers(tier, hp, resolve, sides):
    rulings = {"mortality_table": "house"}
    card = woundcard.new("echelon", "Anyone", rulings=rulings, vitality=tier, intelligence=tier)
    expect(card, hp=hp, resolve=resolve, status="stable")
    assert asked(card.play("damage", amount=hp), "damage", amount=1).dice.sides == sides


def test_without_a_table_the_die_is_named_but_never_read():
    prompt = asked(DOWN, "damage", amount=1)
    assert list(prompt.open_options()) == ["no_effect", "physical", "stress", "death"]
    assert "d8" in prompt.hint
    with pytest.raises(Refused, match="choose no_effect"):
        DOWN.play("damage", amount=1, answers=[1])


def test_the_house_table_says_whose_it_is_and_what_each_face_gives():
    down = mira({"mortality_table": "house"}).play("damage", amount=12)
    prompt = asked(down, "damage", amount=1)
    assert "Woundcard's house table" in prompt.hint
    assert prompt.faces == ("death", "physical", "stress", *["no_effect"] * 5)
    assert [option.hint for option in prompt.options] == ["", "", "Does nothing this time", ""]


def test_an_own_table_is_read_only_for_a_die_that_it_covers():
    rulings = own_table("no_effect", "no_effect", "stress", "death")
    frail = mira(rulings, vitality=1).play("damage", amount=12)
    expect(frail.play("damage", amount=1, answers=[1]), status="unconscious")
    expect(frail.play("damage", amount=1, answers=[4]), status="dead")
    assert asked(mira(rulings).play("damage", amount=12), "damage", amount=1).dice is None


def test_a_roll_names_the_gap_that_keeps_an_own_table_from_reading_it():
    down = mira(own_table(*["no_effect"] * 6)).play("damage", amount=12)
    assert asked(down, "damage", amount=1).hint.endswith("is blank at 7 to 8.")
    assert "blank" not in asked(DOWN, "damage", amount=1).hint


def test_the_fall_rolls_only_when_switched():
    expect(mira({"roll_on_falling": "no"}).play("damage", amount=30), critical=False)
    card = mira({"roll_on_falling": "yes"}).play("stress", amount=30, answers=["stress", "tremor"])
    expect(card, status="unconscious", critical=True, wounds=["tremor"], dexterity=1)
    with pytest.raises(Refused, match="No Wound is on offer"):
        card.play("fall_wound")


def test_knocking_out_the_incapacitated_never_rolls():
    card = mira({"roll_on_falling": "yes"}, stays_up=True).play("damage", amount=12)
    expect(card.play("damage", amount=1), status="unconscious", critical=False)
    expect(card.play("stress", amount=10), status="unconscious", critical=False)


@pytest.mark.parametrize(("ruling", "resolve"), [("capped", 2), ("no_gain", 0)])
def test_resolve_while_critical(ruling, resolve):
    card = mira({"critical_resolve": ruling}).play("stress", amount=10)
    card = card.play("stress", amount=1, answers=["no_effect"])
    status = "stable" if resolve else "unconscious"
    expect(card.play("treat"), resolve=resolve, status=status)
    card = expect(card.play("scene", rest=True), resolve=resolve, status=status)
    expect(card.play("recovery"), resolve=2, status="stable", critical=False)


@pytest.mark.parametrize(("ruling", "bonuses"), [("recovery", False), ("scene", True)])
def test_how_long_critical_lasts(ruling, bonuses):
    card = mira({"critical_ends": ruling}).play("damage", amount=12)
    card = expect(card.play("damage", amount=1, answers=["no_effect"]).play("treat"), bonuses=False)
    card = card.play("scene", rest=False).play("heal", amount=9)
    expect(card, bonuses=bonuses, critical=True, hp=3)
    again = card.play("damage", amount=3).play("damage", amount=1, answers=["no_effect"])
    expect(again, bonuses=False)


@pytest.mark.parametrize(
    ("ruling", "status"), [("both_pools", "incapacitated"), ("any_gain", "stable")]
)
def test_what_ends_incapacitated(ruling, status):
    card = mira({"incapacitated_ends": ruling}, stays_up=True).play("damage", amount=12)
    expect(card.play("restore", amount=1), status="incapacitated")
    card = expect(card.play("stress", amount=1).play("restore", amount=1), hp=0, status=status)
    expect(card.play("damage", amount=1), status="unconscious")


def test_a_condition_incapacitates_until_a_gain_or_the_hand_ends_it():
    card = expect(mira().play("incapacitate").play("round"), status="incapacitated", critical=False)
    expect(card.play("end_condition"), status="stable")
    expect(card.play("heal", amount=1), status="incapacitated")
    expect(card.play("damage", amount=2).play("heal", amount=1), status="stable")
    expect(card.play("damage", amount=12), status="unconscious")


def test_the_hand_does_not_end_incapacitated_on_an_empty_pool():
    with pytest.raises(Refused, match="only healing"):
        mira(stays_up=True).play("damage", amount=12).play("end_condition")


@pytest.mark.parametrize(("action", "values"), [("scene", {}), ("wait", {"minutes": 60})])
def test_the_incapacitated_turn_critical_but_live_on_without_a_rest(action, values):
    card = mira(stays_up=True).play("damage", amount=12).play(action, **values)
    expect(card, status="incapacitated", critical=True)


@pytest.mark.parametrize(("outcome", "wound"), [("physical", "winded"), ("stress", "tremor")])
def test_a_hit_of_both_kinds_rolls_once_and_matches_either(outcome, wound):
    card = DOWN.play("damage_and_stress", damage=1, stress=2, answers=[outcome, wound])
    expect(card, resolve=8, wounds=[wound])


def test_a_hit_of_both_kinds_that_fells_does_not_also_roll():
    card = mira().play("damage_and_stress", damage=12, stress=3)
    expect(card, status="unconscious", resolve=7, critical=False)
    assert "tremor" not in asked(card, "fall_wound").open_options()
    trained = mira(stays_up=True).play("damage_and_stress", damage=12, stress=10)
    assert len(asked(trained, "fall_wound").open_options()) == 6


def test_the_gm_may_deal_one_matching_wound_for_the_fall():
    card = DOWN.play("fall_wound", answers=["winded"])
    expect(card, wounds=["winded"], critical=False)
    for too_late in (card, DOWN.play("treat")):
        with pytest.raises(Refused, match="No Wound is on offer"):
            too_late.play("fall_wound")


def test_the_feared_damage_type_lasts_as_long_as_the_wound():
    card = DOWN.play("stress", amount=1, answers=["stress", "fear"])
    card = expect(card.play("name_fear", damage_type="fire"), feared="fire", charisma=1)
    assert "Fear of fire · new" in [chip.label for chip in card.sheet.chips]
    card = card.play("scene", rest=True)
    assert "CHA (Relief) at tier 1, d4" in asked(card, "recovery").hint
    expect(card.play("recovery", answers=["pass"]), feared="", charisma=2)


def test_a_permanent_wound_cannot_be_taken_again():
    card = DOWN.play("fall_wound", answers=["winded"]).play("treat").play("scene", rest=False)
    assert "winded" not in asked(card.play("damage", amount=9), "fall_wound").open_options()


def test_recovery_comes_once_and_only_in_a_rest():
    card = DOWN.play("damage", amount=1, answers=["physical", "winded"])
    card = card.play("stress", amount=5, answers=["stress", "tremor"])
    with pytest.raises(Refused, match="only in a Rest"):
        card.play("recovery")
    card = card.play("scene", rest=True).play("recovery", hp=6, resolve=9, answers=["fail", "pass"])
    expect(card, hp=8, resolve=10, wounds=["winded"])
    with pytest.raises(Refused, match="once in each"):
        card.play("recovery")
    expect(card.play("scene", rest=False), unavailable=False, permanent_wounds=[])


def test_treatment_is_only_for_the_unconscious():
    with pytest.raises(Refused, match="for the unconscious"):
        mira().play("treat")


@pytest.mark.parametrize("action", ["heal", "restore"])
def test_healing_the_unconscious_is_treatment_and_rolls_nothing(action):
    expect(DOWN.play(action, amount=1), hp=3, status="stable", critical=False)
    expect(DOWN.play(action, amount=0), hp=0, status="unconscious")


@pytest.mark.parametrize("amount", [3, 4, 8, 9])
@pytest.mark.parametrize(("stays_up", "status"), [(False, "unconscious"), (True, "incapacitated")])
def test_a_big_hit_skips_no_threshold(amount, stays_up, status):
    card = mira(max_hp=3, stays_up=stays_up).play("damage", amount=amount)
    expect(card, hp=0, status=status, critical=False)


def test_waiting_neither_wakes_nor_kills():
    assert DOWN.play("wait", minutes=180).facts == DOWN.facts


def test_a_simple_enemy_is_just_out_until_given_the_full_rules():
    bandit = mira(simple=True).play("damage", amount=12).play("damage", amount=5)
    bandit = expect(bandit.play("scene", rest=False), status="unconscious", critical=False)
    assert (bandit.sheet.status, bandit.sheet.stats, bandit.sheet.notes) == ("Out", (), ())
    expect(bandit.play("heal", amount=1), hp=1, status="stable")
    expect(bandit.play("full_rules").play("scene", rest=False), status="dead")


def test_a_correction_carries_the_state_with_it():
    expect(mira().correct(hp=0), status="unconscious")
    expect(mira(stays_up=True).correct(hp=0), status="incapacitated")
    expect(DOWN.correct(hp=4), status="stable")
    expect(mira().correct(max_hp=20, max_resolve=4), hp=20, resolve=4)
    expect(DOWN.play("scene", rest=False).correct(status="stable"), hp=1)
    wounded = DOWN.play("damage", amount=1, answers=["physical", "winded"])
    expect(wounded.correct(simple=True), wounds=[], critical=False)
    with pytest.raises(Refused, match="above their maximum"):
        mira().correct(hp=13)


def test_a_rest_gives_the_incapacitated_what_it_gives_the_unconscious():
    up, out = (
        mira(stays_up=trained).play("stress", amount=5).play("damage", amount=12)
        for trained in (True, False)
    )
    expect(out.play("scene", rest=True), hp=3, resolve=7, status="stable", critical=False)
    expect(up.play("scene", rest=True), hp=3, resolve=7, status="stable", critical=True)


def test_recovery_tends_someone_incapacitated_during_the_rest():
    card = mira(stays_up=True).play("scene", rest=True).play("damage", amount=12)
    expect(card.play("recovery"), hp=3, status="stable", critical=False)


def test_a_mortality_table_is_rows_or_the_same_as_text():
    rows = [(1, 1, "death"), {"first": 2, "last": 8, "outcome": "no_effect"}]
    as_text = own_table("death", *["no_effect"] * 7)
    card = mira({"mortality_table": "own", "mortality_faces": rows})
    assert card.rulings == mira(as_text).rulings
    assert card.rulings["mortality_faces"] == as_text["mortality_faces"]
    assert woundcard.from_link(card.link()) == [card]
    expect(card.play("damage", amount=12).play("damage", amount=1, answers=[1]), status="dead")


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([(1, 3, "death"), (3, 4, "stress")], "Two rows cover a roll of 3"),
        ([(4, 2, "death")], "from 4 down to 2"),
        ([(1, 1, "death"), (2, 21, "stress")], "row 2: To takes a whole number from 1 to 20"),
        ([(1, 1)], "row 1: Outcome is missing"),
        (["death"], "row 1: A row holds"),
    ],
)
def test_a_mortality_table_that_cannot_work_is_refused(rows, complaint):
    with pytest.raises(Refused, match=complaint):
        mira({"mortality_faces": rows})


def test_resting_and_critical_explain_themselves():
    card = DOWN.play("damage", amount=1, answers=["no_effect"]).play("scene", rest=True)
    entries = {chip.label: chip.why.entry for chip in card.sheet.chips}
    assert entries["Resting"].title == "Rest & Recover"
    assert "critical_ends" in entries["Critical"].rulings


def test_a_mortality_table_from_format_version_1_opens():
    link = (
        "#card=eNrNkFEKgzAQRO-y3_mopYJ4h56gFFnjakJjIkmslZC7d61Ce4R-7ewMuzAvweJm20n0HdSFgIitIagTDD"
        "jyBJKKjLMgwM9G2yFs2eh8RKPj2vQoiS3oCKMSk1qDlmhEa9A-hHUN9T3J-O-K230rHQTALRaygI0MN7wl0EwI5K"
        "U4V5KorPjI7oyu2iNvIWL8oFMT1CW_xFdzSE_BmSeHxWn3f4yc7zm_AZ-PirYA"
    )
    (card,) = woundcard.from_link(link)
    assert (
        card.rulings == mira(own_table("death", "physical", "blank", *["no_effect"] * 17)).rulings
    )


def test_a_felling_hit_of_both_kinds_matches_either_wound():
    card = mira({"roll_on_falling": "yes"})
    card = card.play("damage_and_stress", damage=12, stress=1, answers=["stress", "tremor"])
    expect(card, wounds=["tremor"])


def test_the_warnings_follow_the_rulings():
    def texts(card):
        return " ".join(note.text for note in card.sheet.notes)

    down = mira({"critical_resolve": "no_gain"}).play("stress", amount=10)
    assert "can't wake you" in texts(down.play("stress", amount=1, answers=["no_effect"]))
    trained = mira({"incapacitated_ends": "any_gain"}, stays_up=True).play("damage", amount=12)
    assert "some HP or Resolve" in texts(trained)
