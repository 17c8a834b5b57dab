"""The switches both ways, the rulings that no example reaches, and the edges."""

import pytest

import woundcard
from support.cards import asked, expect
from woundcard import Refused
from woundcard.engine import Referee
from woundcard.games.ilisara import GAME
from woundcard.games.ilisara.character import Character

DAY = 24 * 60


def mira(*injuries, hp=30, **rulings):
    card = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3, rulings=rulings).correct(hp=hp)
    for injury in injuries:
        card = card.play("add_injury", injury=injury)
    return card


def fallen(amount=30, **rulings):
    return mira(**rulings).play("damage", amount=amount, answers=["none"])


def test_switch_the_injury_waits_below_zero():
    assert asked(mira(), "damage", amount=30).label == "Lingering Injury"
    card = expect(mira(injury_at="below_zero").play("damage", amount=30), fading=True, injuries=[])
    expect(card.play("damage", amount=1, answers=[5]), injuries=["broken_leg"])
    card = expect(card.play("round", answers=[2, 6]), hp=-5, injuries=["broken_arm"])
    expect(card.play("round", answers=[2]), hp=-10, injuries=["broken_arm"])
    past_zero = mira(injury_at="below_zero").play("damage", amount=31, answers=[6])
    expect(past_zero, injuries=["broken_arm"])


def test_an_injury_that_waits_is_escaped_by_recovering():
    card = mira(injury_at="below_zero").play("damage", amount=30).play("round", answers=[20])
    assert card.play("heal", amount=30).facts == mira().facts
    assert card.play("heal", amount=30).sheet == mira().sheet


def test_switch_the_felling_blow_stops_at_zero():
    expect(mira().play("damage", amount=99), hp=-69, dead=True)
    card = expect(fallen(99, overkill="stops"), hp=0, fading=True)
    expect(card.play("damage", amount=7), hp=-7)


@pytest.mark.parametrize(("ruling", "hp"), [("unchanged", -4), ("zero", 0), ("one", 1)])
@pytest.mark.parametrize("result", ["passed", "natural_high"])
def test_switch_hp_when_fading_ends(ruling, hp, result):
    card = fallen(34, hp_after_fading=ruling)
    expect(card.play("round", answers=[result]), hp=hp, fading=False)
    expect(card.play("heal", amount=10).play("round", answers=[result]), hp=6)


def test_switch_two_more_dice_for_maimed():
    expect(
        mira().play("damage", amount=30, answers=[1, 5, "eye"]), injuries=["maimed", "broken_leg"]
    )
    card = mira(maimed_dice="two")
    three = ["maimed", "broken_leg", "broken_arm"]
    expect(card.play("damage", amount=30, answers=[1, 5, 6, "eye"]), injuries=three)
    expect(
        card.play("damage", amount=30, answers=[1, 1, 5, "arm"]), injuries=three[:2], lost=["arm"]
    )


def test_switch_encounters_tire_nobody_by_default():
    expect(mira().play("end_encounter").play("end_encounter"), exhaustion=0)
    expect(mira(gritty_exhaustion="on").play("end_encounter").play("end_encounter"), exhaustion=1)


@pytest.mark.parametrize(
    ("face", "injury", "effects"),
    [
        (2, "multiple_fractures", {"All rolls": "Dis.", "Speed": "10 ft"}),
        (3, "head_trauma", {"To act": "DC 10"}),
        (4, "broken_ribs", {"Action": "1"}),
        (5, "broken_leg", {"Attacks": "Dis.", "Speed": "10 ft", "Dex, leg": "−5"}),
        (6, "broken_arm", {"Attacks": "Dis.", "Dex, arm": "−5"}),
        (7, "internal_bleeding", {}),
        (8, "aggravated_wound", {}),
        (9, "open_wound", {}),
        (10, "mental_trauma", {"Attack": "−2", "Checks": "−2"}),
    ],
)
def test_each_injury_rolled_or_picked(face, injury, effects):
    for answer in (face, injury):
        card = expect(mira().play("damage", amount=30, answers=[answer]), injuries=[injury])
        assert {stat.label: stat.value for stat in card.play("wake").sheet.stats} == effects


@pytest.mark.parametrize(("amount", "hp"), [(3, 0), (4, -1), (8, -5), (9, -6)])
def test_a_big_hit_skips_no_threshold(amount, hp):
    card = mira(hp=3).play("damage", amount=amount, answers=[6])
    expect(card, hp=hp, comatose=True, fading=True, next_dc=25, injuries=["broken_arm"])


def test_three_hours_bleed_the_same_at_once_or_one_by_one():
    card = mira("open_wound", hp=20)
    expect(card.play("wait", minutes=180), hp=14)
    expect(card.play("wait", minutes=60).play("wait", minutes=60).play("wait", minutes=60), hp=14)


def test_no_damage_and_a_little_healing_ask_nothing():
    card = fallen(35).play("round", answers=["passed"])
    expect(card.play("heal", amount=1).play("damage", amount=0), hp=-4, fading=False, comatose=True)


def test_crossing_zero_again_while_dying_brings_no_injury():
    card = fallen().play("round", answers=[2]).play("heal", amount=9).play("damage", amount=6)
    expect(card, hp=-2, next_dc=20, injuries=[])


def test_only_first_aid_or_the_storyteller_wakes_the_comatose():
    card = fallen().play("round", answers=["passed"]).play("night_rest")
    expect(card, hp=15, comatose=True)
    expect(card.play("wake"), comatose=False, throes=False)
    expect(fallen().play("first_aid", bonus=0, answers=[20]), comatose=False, fading=True)
    with pytest.raises(Refused, match="only Comatose"):
        mira().play("first_aid", bonus=0)


def test_copies_bleed_apart_and_penalise_once():
    card = mira("open_wound", "mental_trauma").play("wait", minutes=30)
    card = card.play("add_injury", injury="open_wound").play("add_injury", injury="mental_trauma")
    card = expect(card.play("wait", minutes=30), hp=28, attack=-2, checks=-2)
    card = card.play("heal", amount=15, spell=True, answers=["open_wound_2"])
    expect(card.play("wait", minutes=59), hp=30)
    expect(card.play("wait", minutes=60), hp=28)


def test_a_lost_part_outlives_the_cure():
    card = mira().play("damage", amount=30, answers=["maimed", "none", "finger"])
    expect(card.play("heal", amount=15, spell=True), injuries=[], attack=0, lost=["finger"])


def test_a_botched_dressing_can_fell():
    card = mira("maimed", hp=2).play("dress", bonus=1, answers=[13, 6])
    expect(card, hp=0, fading=True, injuries=["maimed", "broken_arm"])


def test_bleeding_below_zero_restarts_dying_after_a_warning():
    card = mira("open_wound", hp=-3)
    assert "The next bleed restarts Dying" in [note.title for note in card.sheet.notes]
    card = card.play("wait", minutes=600)
    expect(card, hp=-5, comatose=True, next_dc=25, injuries=["open_wound"])
    assert card.elapsed == 3600


def test_a_maximum_of_zero_starts_dying_and_falls_no_further():
    card = mira("internal_bleeding").play("wait", minutes=9 * DAY, answers=[11])
    expect(card, max_hp=0, hp=0, fading=True)
    assert card.elapsed == 6 * DAY * 60
    card = card.play("round", answers=[20]).play("wait", minutes=9 * DAY)
    expect(card, max_hp=0, fading=False)
    expect(card.play("heal", amount=15, spell=True), max_hp=30, hp=15)


def test_head_trauma_checks_take_other_injuries_into_account():
    assert mira("head_trauma").play("try_action", answers=[7]).log[-1] == "The action goes ahead."
    card = mira("head_trauma", "mental_trauma", "multiple_fractures")
    assert card.play("try_action", answers=[(20, 8)]).log[-1] == "The action is lost."


def test_a_night_heals_half_or_what_the_table_says():
    card = mira(hp=1).correct(max_hp=31)
    expect(card.play("night_rest"), hp=16)
    expect(card.play("night_rest", amount=4), hp=5)
    expect(card.play("wait", minutes=DAY), hp=1, nights=0)


def test_a_night_pauses_bleeding_only_in_a_bed():
    card = mira("open_wound", hp=20)
    expect(card.play("night_rest", amount=0), hp=4)
    expect(card.play("night_rest", amount=0, bed_rest=True), hp=20)


def test_bed_rest_offers_its_nights_and_heals_nothing_unasked():
    card = expect(mira(hp=-10).play("bed_rest", days=2), hp=-10, nights=2)
    expect(card.play("heal_nights"), hp=20, nights=0)
    expect(card.play("decline_nights"), hp=-10, nights=0)
    expect(mira(hp=9).play("bed_rest", days=2).play("damage", amount=1), nights=0)


def test_the_storyteller_can_shorten_or_end_bed_rest():
    card = mira("broken_leg")
    expect(card.play("shorten_rest", which=0, days=5), days_in_bed=15)
    expect(card.play("shorten_rest", which=0, days=5, dc=12, answers=[11]), days_in_bed=20)
    expect(card.play("shorten_rest", which=0, days=20, dc=12, answers=[12]), injuries=[])
    expect(card.play("cure_injury", which=0), injuries=[])
    expect(card.correct(**{"injuries.0.progress": 18}), days_in_bed=2)


def test_nonlethal_blows_and_beloved_npcs():
    bandit = woundcard.new("ilisara", "Bandit", max_hp=7, npc=True)
    spared = bandit.play("damage", amount=9, nonlethal=True)
    expect(spared, hp=0, dead=False, out_cold=True, comatose=False, fading=False, injuries=[])
    expect(spared.play("heal", amount=1), out_cold=False)
    killed = expect(spared.play("damage", amount=1), dead=True)
    expect(killed.play("spare"), dead=False, out_cold=True)
    expect(killed.play("make_beloved", answers=[6]), hp=-3, fading=True, injuries=["broken_arm"])
    expect(bandit.play("make_beloved").play("damage", amount=9, answers=[11]), hp=-2, fading=True)


@pytest.mark.parametrize("rulings", [{}, {"overkill": "stops"}, {"injury_at": "below_zero"}])
@pytest.mark.parametrize("blows", [[7], [12], [26], [27], [9, 4], [7, 5]])
def test_the_full_rules_after_the_fall_give_what_they_would_have_before_it(rulings, blows):
    def ends_of(*moves):
        state = Character(7, 7, npc=True)
        for action, values in moves:
            referee = Referee(rulings, [("lingering_injury", "broken_arm")])
            state = GAME.check(GAME.action(action).rule(state, referee, **values))
        return state

    hits = [("damage", {"amount": each, "nonlethal": each != blows[-1]}) for each in blows]
    switch = ("make_beloved", {})
    assert ends_of(*hits, switch) == ends_of(switch, *hits)


def test_damage_past_zero_is_forgotten_once_an_npc_is_up_again():
    spared = woundcard.new("ilisara", "Bandit", max_hp=7, npc=True).play("damage", amount=15)
    spared = spared.play("spare")
    for up in (spared.play("heal", amount=2), spared.correct(hp=2)):
        expect(up.play("damage", amount=3).play("make_beloved", answers=[11]), hp=-1)


def test_a_death_throe_is_open_once_after_death():
    dead = mira().play("damage", amount=50)
    for spent in (dead.play("death_throe", throe="revenge"), dead.play("let_go"), mira()):
        with pytest.raises(Refused, match="comes once"):
            spent.play("death_throe", throe="haunting")


def test_corrections_carry_death_with_them_and_trigger_nothing():
    expect(mira().correct(hp=-5), fading=False, comatose=False, injuries=[])
    dead = expect(fallen().play("round", answers=[2]).correct(hp=-20), dead=True, fading=False)
    expect(dead.play("death_throe", throe="revenge").correct(hp=-15), dead=False)
    expect(dead.correct(dead=False), hp=-19)
    expect(mira().correct(max_hp=12), hp=12)
    with pytest.raises(Refused, match="above the maximum"):
        mira().correct(hp=31)


def test_the_card_shows_the_ladder_and_the_face_needed():
    card = fallen()
    assert card.sheet.notes[0].text == "Only a natural 20. After First Aid, 12 or better."
    sheet = card.play("round", answers=[9]).sheet
    assert (sheet.status, sheet.detail) == ("Dying", "3 failures left")
    assert [(chip.fact, chip.lamp) for chip in sheet.chips] == [
        ("comatose", True),
        ("fading", True),
    ]
    note = sheet.notes[0]
    assert (note.title, note.aside) == ("Stamina check, DC 20", "d20 + 3")
    assert [box.text for box in note.boxes] == ["25 ✕", "20", "15", "10", "5"]


def test_a_healthy_card_is_bare():
    sheet = mira().sheet
    assert not (sheet.counters or sheet.stats or sheet.chips or sheet.notes or sheet.offers)


def titles(card):
    return [note.title for note in card.sheet.notes]


def test_internal_bleeding_is_not_said_to_restart_dying():
    card = mira("internal_bleeding").play("damage", amount=33, answers=["none"])
    card = card.play("round", answers=[20])
    assert "Any damage restarts Dying" in titles(card)
    expect(card.play("wait", minutes=DAY), hp=-3, max_hp=25, fading=False)


def test_a_distant_bleed_stays_off_the_card_until_fading_ends():
    card = mira().play("damage", amount=30, answers=["open_wound"])
    assert "Open Wound" not in titles(card)
    assert card.play("round", answers=[20]).sheet.due == "Open Wound: −2 in 1 hour"
    soon = mira("open_wound").play("wait", minutes=59).play("damage", amount=30, answers=["none"])
    assert "Open Wound" in titles(soon)


def test_the_log_says_what_a_new_injury_does():
    card = mira().play("damage", amount=30, answers=[9])
    assert card.log[-1] == "Each hour out of bed costs 2 HP."


def test_large_healing_says_why_it_cured_nothing():
    card = expect(mira("broken_leg", hp=5).play("heal", amount=15), injuries=["broken_leg"])
    assert list(card.log[-2:]) == [
        "Heals 15: 5 → 20.",
        "No injury is cured, as this was not marked as a single spell.",
    ]


def test_a_new_enemy_dies_at_zero():
    wolf = woundcard.new("ilisara", "Wolf", max_hp=5, **GAME.enemy_setup)
    expect(wolf.play("damage", amount=9), hp=0, dead=True, injuries=[], throes=False)
    expect(wolf.play("damage", amount=9, nonlethal=True), dead=False, out_cold=True)


def test_bed_rest_names_together_the_injuries_that_mend_together():
    card = mira("broken_leg", "open_wound").play("bed_rest", days=3, attended=True)
    assert card.log[-1] == "Broken Leg and Open Wound: 14 more days in bed, or 7 if attended."
    card = card.play("add_injury", injury="broken_arm").play("bed_rest", days=13)
    assert list(card.log[-2:]) == [
        "Broken Leg and Open Wound: 1 more day in bed.",
        "Broken Arm: 7 more days in bed, or 4 if attended.",
    ]


def test_the_row_shows_the_next_fading_check():
    assert fallen().play("round", answers=[9]).sheet.due == "Fading: DC 20 next"


def test_the_storytellers_own_injury_is_picked_at_a_fall_and_mends_in_its_own_days():
    rulings = {"own_injuries": [["Frostbite", "Numb fingers.", 3], ["Burns"]]}
    card = woundcard.new("ilisara", "Mira", rulings=rulings)
    fallen = card.play("damage", amount=20, answers=["own_1"])
    assert "Frostbite" in [chip.label for chip in fallen.sheet.chips]
    assert card.play("damage", amount=20, answers=[11]).facts["injuries"] == []
    hurt = card.play("add_own_injury", answers=["own_1"])
    assert hurt.play("bed_rest", days=2).facts["injuries"] == ["own"]
    assert hurt.play("bed_rest", days=3).facts["injuries"] == []
