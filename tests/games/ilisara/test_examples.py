"""The worked examples, step by step."""

import woundcard
from support.cards import asked, expect

MIRA = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3)
DAY = 24 * 60


def fallen(*answers, amount=30):
    return MIRA.play("damage", amount=amount, answers=answers)


def turns(card, *faces):
    for face in faces:
        card = card.play("round", answers=[face])
    return card


def aided(card, total):
    return card.play("first_aid", bonus=0, answers=[total])


def injured(*injuries, hp=30):
    card = MIRA.correct(hp=hp)
    for injury in injuries:
        card = card.play("add_injury", injury=injury)
    return card


def chips(card):
    return [chip.label for chip in card.sheet.chips]


def test_exactly_zero_then_four_failures():
    card = expect(fallen(6), hp=0, comatose=True, fading=True, injuries=["broken_arm"], next_dc=25)
    card = expect(turns(card, 19), hp=-5, next_dc=20, injuries=["broken_arm"])
    card = expect(turns(card, 16), hp=-10, next_dc=15)
    card = expect(turns(card, 11), hp=-15, next_dc=10)
    expect(turns(card, 6), hp=-20, dead=True, throes=True)


def test_overkill():
    hurt = MIRA.correct(hp=5)
    card = expect(hurt.play("damage", amount=24, answers=[11]), hp=-19, dead=False, injuries=[])
    expect(turns(card, 10), hp=-24, dead=True, throes=True)
    expect(hurt.play("damage", amount=25), hp=-20, dead=True, throes=True)
    expect(hurt.play("damage", amount=4), hp=1, fading=False, throes=False)


def test_first_aid_gives_one_bonus_of_ten():
    card = expect(aided(fallen(12), 14), hp=0, comatose=True)
    card = expect(aided(card, 15), comatose=False, fading=True)
    card = expect(turns(card, 11), hp=-5, comatose=False, next_dc=20)
    expect(turns(card, 7), hp=-5, fading=False, throes=False)


def test_a_pass_does_not_wake_but_a_natural_twenty_does():
    card = expect(turns(fallen(11), 2, 17), hp=-5, fading=False, comatose=True)
    card = expect(card.play("heal", amount=10), hp=5, comatose=True)
    expect(aided(card, 18), comatose=False)
    expect(turns(fallen(11, amount=32), 20), hp=-2, comatose=False, fading=False)


def test_healing_only_buys_time_and_a_natural_one_fails_the_easiest_check():
    card = expect(turns(fallen(11), 5, 5), hp=-10, next_dc=15)
    card = card.play("heal", amount=14, spell=True)
    expect(card, hp=4, comatose=True, fading=True, next_dc=15)
    card = expect(turns(card, 5, 5), hp=-6, next_dc=5, injuries=[])
    card = expect(turns(aided(card, 15), 1), hp=-11, fading=True, next_dc=5)
    expect(turns(card, 2), hp=-11, fading=False)


def test_hit_while_down():
    ribs = ["broken_ribs"]
    card = expect(aided(turns(fallen(4), 3), 16), hp=-5, comatose=False, next_dc=20)
    card = expect(card.play("damage", amount=3), hp=-8, comatose=True, next_dc=20, injuries=ribs)
    card = turns(card, 20).play("damage", amount=1)
    expect(card, hp=-9, comatose=True, fading=True, next_dc=25, injuries=ribs)
    card = turns(card, 20).play("heal", amount=12).play("damage", amount=3, answers=[5])
    expect(card, hp=0, next_dc=25, injuries=[*ribs, "broken_leg"])


def test_the_new_injury_spoils_the_check():
    card = expect(turns(fallen(2), (20, 4)), hp=-5, fading=True)
    expect(turns(card, (20, 20)), fading=False, comatose=False)
    expect(turns(aided(fallen(10), 15), 13), hp=-5, fading=True)


def test_the_second_die_for_maimed():
    part = asked(MIRA, "damage", amount=30, answers=[1, 10])
    assert list(part.open_options()) == ["eye", "finger", "hand"]
    expect(fallen(1, 10, "eye"), injuries=["maimed", "mental_trauma"], lost=["eye"], attack=-4)
    expect(fallen(1, 12, "hand"), injuries=["maimed"], lost=["hand"], attack=-2)
    limb = asked(MIRA, "damage", amount=30, answers=[1, 1])
    assert list(limb.open_options()) == ["arm", "leg"]
    expect(fallen(1, 1, "leg"), injuries=["maimed"], lost=["leg"], attack=-2)


def test_maimed_bleeds_until_dressed():
    card = expect(injured("maimed", hp=20).play("wait", minutes=9), hp=20)
    card = expect(card.play("wait", minutes=1, answers=[4]), hp=16)
    card = expect(card.play("wait", minutes=20, bed_rest=True, answers=[6, 1]), hp=9)
    card = expect(card.play("dress", bonus=0, answers=[14]), hp=7)
    expect(card.play("dress", bonus=0, answers=[15]).play("wait", minutes=60), hp=7, attack=-2)


def test_two_hourly_wounds_and_a_long_walk():
    card = expect(injured("aggravated_wound", "open_wound", hp=13).play("wait", minutes=90), hp=9)
    card = expect(card.play("wait", minutes=480, bed_rest=True), hp=9)
    card = expect(card.play("wait", minutes=30), hp=5)
    card = expect(card.play("wait", minutes=480, answers=[11]), hp=-3, fading=True)
    assert card.elapsed == 120 * 60


def test_internal_bleeding_and_the_curing_spell():
    card = expect(injured("internal_bleeding").play("wait", minutes=DAY - 1), max_hp=30)
    card = expect(card.play("wait", minutes=1).play("wait", minutes=DAY), max_hp=20, hp=20)
    card = expect(card.play("wait", minutes=3 * DAY, bed_rest=True), max_hp=20)
    for amount, spell in [(14, True), (8, True), (8, True), (20, False)]:
        card = card.play("heal", amount=amount, spell=spell)
    expect(card, hp=20, injuries=["internal_bleeding"])
    card = expect(card.play("heal", amount=15, spell=True), max_hp=30, hp=30, injuries=[])
    card = card.play("add_injury", injury="aggravated_wound").play("heal", amount=15, spell=True)
    expect(card, hp=30, injuries=[], scars=1)


def test_bed_rest_with_patchy_nursing():
    card = injured("broken_leg").play("wait", minutes=5 * DAY, bed_rest=True)
    assert chips(card) == ["Broken Leg · 15 days"]
    card = card.play("wait", minutes=DAY).play("add_injury", injury="broken_arm")
    assert chips(card) == ["Broken Leg · 15 days", "Broken Arm · 20 days"]
    card = card.play("wait", minutes=7 * DAY, bed_rest=True, attended=True)
    assert chips(card) == ["Broken Leg · 1 day", "Broken Arm · 6 days"]
    card = expect(card.play("bed_rest", days=1), injuries=["broken_arm"], days_in_bed=5)
    expect(card.play("bed_rest", days=3, attended=True), injuries=[])


def test_a_death_throe_comes_once():
    card = expect(fallen(11), comatose=True, throes=True)
    expect(card.play("death_throe", throe="empathic_farewell"), dead=True, throes=False)


def test_an_ordinary_npc_dies_at_zero():
    bandit = woundcard.new("ilisara", "Bandit", max_hp=7, npc=True)
    expect(bandit.play("damage", amount=7), dead=True, injuries=[], throes=False)


def test_gritty_exhaustion():
    card = woundcard.new("ilisara", "Mira", rulings={"gritty_exhaustion": "on"})
    card = card.play("end_encounter").play("end_encounter").play("end_encounter")
    expect(card, exhaustion=1)
    card = expect(card.play("night_rest").play("end_encounter"), exhaustion=1)
    expect(card.play("end_encounter"), exhaustion=2)
