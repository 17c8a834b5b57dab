"""The worked examples, each played twice: by picking outcomes, and by dice on the house table."""

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import Refused

SETUP = {
    "max_hp": 12,
    "max_resolve": 10,
    "vitality": 3,
    "intelligence": 2,
    "agility": 2,
    "strength": 1,
}
FACES = {"death": 1, "physical": 2, "stress": 3, "no_effect": 5}


@pytest.fixture(params=["ask", "house"])
def table(request):
    return request.param


@pytest.fixture
def shows(table):
    """The answer that gives an outcome at this table."""
    return FACES if table == "house" else {outcome: outcome for outcome in FACES}


@pytest.fixture
def mira(table):
    return woundcard.new("echelon", "Mira", rulings={"mortality_table": table}, **SETUP)


@pytest.fixture
def down(mira):
    return mira.play("damage", amount=12)


@pytest.fixture
def trained(table):
    rulings = {"mortality_table": table}
    return woundcard.new("echelon", "Tor", rulings=rulings, stays_up=True, **SETUP)


def test_down_by_damage_up_by_medicine(mira):
    card = expect(mira.play("damage", amount=11), hp=1, status="stable")
    card = expect(card.play("damage", amount=9), hp=0, status="unconscious", critical=False)
    card = expect(card.play("treat"), hp=3, resolve=10, status="stable")
    expect(card.play("heal", amount=20), hp=12)


def test_down_by_stress(mira):
    card = mira.play("damage", amount=5).play("stress", amount=9)
    expect(card, resolve=1, stress=9, status="stable")
    card = expect(card.play("stress", amount=1), resolve=0, stress=10, hp=7, status="unconscious")
    expect(card.play("treat"), hp=10, resolve=2, status="stable")


def test_match_and_mismatch(down, shows):
    card = expect(down.play("damage", amount=0), critical=False)
    card = card.play("damage", amount=2, answers=[shows["stress"]])
    expect(card, hp=0, wounds=[], critical=True)
    card = card.play("damage", amount=2, answers=[shows["physical"], "lacerated_limb"])
    expect(card, wounds=["lacerated_limb"], agility=1)
    card = card.play("stress", amount=1, answers=[shows["stress"], "memory_loss"])
    expect(card, resolve=9, wounds=["lacerated_limb", "memory_loss"], intelligence=1)


def test_running_out_of_wounds(down, shows):
    physical = shows["physical"]
    card = down.play("damage", amount=1, answers=[physical, "core_strain"])
    expect(card, wounds=["core_strain"], strength=1)
    options = asked(card, "damage", amount=1, answers=[physical]).options
    assert [option.id for option in options if option.barred] == ["core_strain"]
    card = card.play("damage", amount=1, answers=[physical, "lacerated_limb"])
    card = expect(card.play("damage", amount=1, answers=[physical]), vitality=2)
    assert "d6" in asked(card, "damage", amount=1).hint
    card = card.play("damage", amount=1, answers=[physical])
    expect(card, wounds=["core_strain", "lacerated_limb", "winded"], status="unconscious")
    assert card.log[-1] == "No effect: all three Physical Wounds are held already."


def test_the_critical_hit_point_ceiling(down, shows):
    card = down.play("damage", amount=1, answers=[shows["no_effect"]]).play("treat")
    expect(card, hp=3, resolve=10, status="stable", critical=True)
    card = expect(card.play("heal", amount=6), hp=3)
    assert card.log == ("Healed for 6: HP stays at 3 (Critical caps it at 3).",)
    card = expect(card.play("damage", amount=2).play("heal", amount=6), hp=3)
    card = card.play("scene", rest=True).play("recovery")
    expect(card, critical=False, hp=3, unavailable=True)
    expect(card.play("heal", amount=6), hp=9)


def test_the_critical_resolve_ceiling(mira, shows):
    card = mira.play("stress", amount=10).play("damage", amount=4, answers=[shows["no_effect"]])
    expect(card, hp=8, critical=True)
    card = expect(card.play("treat"), hp=8, resolve=2, status="stable")
    expect(card.play("stress", amount=1).play("restore", amount=5), resolve=2, stress=8)


def test_winded_feeds_back(down, shows):
    card = down.play("damage", amount=1, answers=[shows["physical"], "winded"])
    expect(card, vitality=2, critical=True, max_hp=12)
    card = expect(card.play("treat"), hp=2, status="stable")
    expect(card.play("heal", amount=5), hp=2)


def test_incapacitated_and_saved_in_time(trained):
    card = expect(trained.play("damage", amount=15), hp=0, status="incapacitated")
    card = expect(card.play("stress", amount=1).play("restore", amount=1), status="incapacitated")
    expect(card.play("heal", amount=1).play("round"), hp=1, status="stable", critical=False)


def test_incapacitated_and_not_saved(trained):
    card = trained.play("damage", amount=12).play("round")
    expect(card, status="incapacitated", critical=True)
    expect(card.play("heal", amount=8), hp=3, status="stable")
    expect(trained.play("damage", amount=12).play("damage", amount=1), status="unconscious")
    expect(trained.play("stress", amount=10), status="unconscious")


def test_the_scene_after_the_fight(down):
    expect(down.play("scene", rest=True), hp=3, status="stable")
    expect(down.play("scene", rest=False), status="dead")
    expect(down.play("treat").play("scene", rest=False), hp=3, status="stable")


def test_wounds_setting_for_good(down, shows):
    hurt = down.play("damage", amount=1, answers=[shows["physical"], "lacerated_limb"])
    hurt = hurt.play("treat")
    first = hurt.play("scene", rest=False)
    expect(first, permanent_wounds=["lacerated_limb"], agility=1, critical=True)
    first = first.play("scene", rest=True).play("recovery")
    expect(first, critical=False, permanent_wounds=["lacerated_limb"], agility=1)
    second = hurt.play("scene", rest=True).play("recovery", answers=["fail"])
    second = expect(
        second.play("scene", rest=False), wounds=["lacerated_limb"], permanent_wounds=[]
    )
    expect(second.play("scene", rest=True).play("recovery", answers=["pass"]), wounds=[], agility=2)


def test_death_on_the_table(down, shows):
    card = expect(down.play("stress", amount=1, answers=[shows["death"]]), status="dead")
    with pytest.raises(Refused, match="death is final"):
        card.play("treat")
    expect(card.play("scene", rest=True), status="dead", hp=0)
