"""Each switch both ways, and the rules and rulings that no worked example reaches."""

import pytest
from attrs import evolve

import woundcard
from support.cards import asked, expect
from woundcard import NeedsAnswer, Refused, games
from woundcard.engine import Referee

ORDINARY = {"max_hp": 20, "endurance": 4, "vitality": 3, "guard": 3, "stamina": 8}


def hero(*conditions, **setup):
    card = woundcard.new("immortal-legacy", "Oren", **{**ORDINARY, **setup})
    for condition in conditions:
        card = card.play("add_condition", condition=condition)
    return card


def exposed(card, face=1):
    return card.play("add_condition", condition="exposed", answers=[face])


@pytest.mark.parametrize(("option", "fatigue"), [("clears", 0), ("fatigue", 1)])
def test_the_stage_under_a_freed_mark(option, fatigue):
    card = exposed(hero(rulings={"released_mark": option}))
    expect(card.play("remove_condition", condition="exposed"), marks=0, stage=fatigue)


@pytest.mark.parametrize(("option", "left"), [("all", 0), ("one_stage", 2)])
def test_fatigue_after_a_night(option, left):
    card = hero(rulings={"night_fatigue": option}).play("fatigue", stages=3)
    expect(card.play("sleep"), stage=left)
    expect(card.play("sleep", quality="poor"), stage=3)


def test_the_first_check_comes_at_once_or_after_an_interval():
    assert asked(hero(), "add_condition", condition="exposed").against == 15
    card = hero("exposed", rulings={"first_check": "after_interval"}).play("wait", minutes=59)
    assert asked(card, "wait", minutes=1).against == 15


@pytest.mark.parametrize(("option", "status"), [("inert", "comatose"), ("fight_on", "up")])
def test_zero_hp_for_those_never_unconscious(option, status):
    rulings = {"zero_hp": option}
    card = hero(nature="fabricated", rulings=rulings).play("direct_damage", amount=20)
    expect(card, status=status, conditions=[])
    expect(card.play("direct_damage", amount=1), status="dead")
    expect(hero(rulings=rulings).play("direct_damage", amount=20), status="comatose")


def test_tainted_hits_on_the_undead():
    hit = {"amount": 9, "tainted": True}
    card = hero(nature="undead")
    expect(card.play("damage", **hit), hp=20)
    expect(card.play("damage", **hit, ask=True, answers=["ignore"]), hp=20)
    expect(card.play("damage", **hit, ask=True, answers=["ordinary", 2]), hp=16, taint=0)
    card = hero(nature="undead", rulings={"undead_taint": "ordinary"})
    expect(card.play("damage", **hit, answers=[2]), hp=16, taint=0)


@pytest.mark.parametrize(("option", "net"), [("all_combat", -8), ("special_moves", 0)])
def test_what_blinded_hinders(option, net):
    card = hero("blinded", rulings={"blinded": option})
    expect(card, attack_modifier=net, evasion_modifier=net, maneuver_modifier=-8, guard_modifier=0)
    expect(hero("blinded", blind_fighting=True), attack_modifier=0, maneuver_modifier=0)


@pytest.mark.parametrize(("size", "hp"), [(-6, 1), (0, 30), (3, 50), (11, 750)])
def test_size_sets_hp_unless_it_is_typed(size, hp):
    expect(hero(size=size, max_hp=None), hp=hp, speed=10, sp=10)
    expect(hero(size=size), hp=20)


@pytest.mark.parametrize(
    ("condition", "dl", "minutes"),
    [("dehydrated", 20, 720), ("exposed", 15, 60), ("starving", 10, 1440)],
)
def test_each_drain_has_its_own_dl_and_interval(condition, dl, minutes):
    assert asked(hero(), "add_condition", condition=condition).against == dl
    card = hero().play("add_condition", condition=condition, answers=["passed"])
    assert asked(card.play("wait", minutes=minutes - 1), "wait", minutes=1).against == dl + 1


def test_a_new_bout_starts_afresh_and_locks_old_marks_of_its_cause():
    card = exposed(hero(stamina=0)).play("wait", minutes=60, answers=[1])
    card = expect(card.play("remove_condition", condition="exposed"), marks=1)
    assert asked(card, "add_condition", condition="exposed").against == 15
    card = exposed(card, "passed").play("sleep", answers=["passed"] * 8)
    expect(card.play("remove_condition", condition="exposed"), marks=1)


def test_cancelling_a_mistake_is_no_escape():
    expect(exposed(hero()).play("end_drain", name="Exposed", mistake=True), marks=1, drains=[])


def test_a_curse_holds_its_marks_until_it_is_escaped():
    card = hero().play("death_mark", cause="Curse", ongoing=True).play("death_mark", cause="Curse")
    card = expect(card.play("sleep"), marks=2)
    card = expect(card.play("escape", cause="Curse"), marks=1)
    with pytest.raises(Refused, match="No Death Mark"):
        card.play("escape", cause="Curse")
    expect(card.play("sleep"), marks=0)


def test_a_fall_in_the_night_cuts_it_short():
    card = exposed(hero().correct(hp=5)).play("sleep", answers=[1] * 4)
    assert expect(card, status="unconscious", hp=8).elapsed == 4 * 3600  # A poor night.


def test_three_hours_at_once_or_one_by_one():
    card = hero().play("start_continual", amount=2, unit="hours")
    expect(card.play("wait", minutes=180), hp=14)
    for _ in range(3):
        card = card.play("wait", minutes=60)
    expect(card, hp=14)


@pytest.mark.parametrize(
    ("amount", "status"), [(2, "up"), (3, "comatose"), (4, "dead"), (8, "dead"), (9, "dead")]
)
def test_a_big_hit_skips_no_threshold(amount, status):
    card = hero().correct(hp=3).play("damage", amount=amount, answers=["total:0"])
    expect(card, hp=3 - amount, status=status)


def test_a_skip_stops_at_a_coma_even_for_the_unconscious():
    card = hero("unconscious").play("catch_fire").play("wait", minutes=10)
    assert expect(card, hp=0, status="comatose").elapsed == 30


def test_continual_damage_compounds_runs_out_and_ends():
    card = hero().play("catch_fire").play("catch_fire").play("bleed").play("bleed")
    card = expect(card.play("round"), hp=12, continual=["On fire:6", "Bleeding:2"])
    expect(card.play("end_continual", name="On fire").play("round"), hp=10)
    card = hero().play("start_continual", amount=3, every=2, times=2, tainted=True)
    expect(card.play("round"), hp=20)
    expect(card.play("wait", minutes=5), hp=14, taint=6, continual=[])


def test_immunity_to_a_type_stops_hits_and_continual_damage():
    card = hero(immune_to=["burning"])
    expect(card.play("damage", amount=9, type="burning").play("catch_fire"), hp=20, continual=[])
    card = hero().play("bleed").play("add_condition", condition="formless")
    card = expect(card.play("wait", minutes=60), hp=20)
    expect(card.play("remove_condition", condition="formless").play("round"), hp=19)


def test_only_magic_and_hazards_touch_the_incorporeal():
    card = hero("incorporeal")
    expect(card.play("damage", amount=9), hp=20)
    expect(card.play("damage", amount=9, magical=True, answers=[2]), hp=16)
    expect(card.play("damage", amount=9, ask=True, answers=["magical", 2]), hp=16)
    expect(card.play("catch_fire").play("round"), hp=16)


def test_curing_paralysis_leaves_a_gag():
    cure = {"condition": "paralyzed"}
    expect(hero("paralyzed").play("remove_condition", **cure), conditions=[])
    expect(hero("paralyzed", "muted").play("remove_condition", **cure), conditions=["muted"])
    card = hero("paralyzed").play("remove_condition", condition="muted")
    assert card.log == ("Still Muted, because of Paralyzed.",)


def test_suspended_conditions_return_unless_cleared():
    card = expect(hero("prone", "formless"), conditions=["formless"])
    assert "Suspended by the new immunity: Prone." in card.log
    solid = {"condition": "formless"}
    expect(card.play("remove_condition", **solid), conditions=["prone"])
    expect(card.play("clear_suspended").play("remove_condition", **solid), conditions=[])


@pytest.mark.parametrize(
    ("condition", "tiles"),
    [
        ("immobilized", {"Attack": "Fails", "Evasion": "Fails", "Casting": "+0*", "Speed": "0"}),
        ("paralyzed", {"Attack": "Fails", "Evasion": "Fails", "Guard": "+0", "Speed": "0"}),
        ("unconscious", {"Attack": "Fails", "Evasion": "Fails", "Guard": "+0", "Speed": "0"}),
        ("wide-eyed", {"Attack": "+0", "Evasion": "Fails", "Speed": "10"}),
        ("invisible", {"Attack": "+0", "Hiding": "+10"}),
        ("deafened", {"Percept.": "+0*"}),
        ("rattled", {"Damage": "−2", "Focus": "−2", "Stamina": "−2", "Casting": "−2"}),
    ],
)
def test_the_strip(condition, tiles):
    assert tiles.items() <= {tile.label: tile.value for tile in hero(condition).sheet.stats}.items()


def test_six_conditions_and_three_hazards_stay_compact():
    card = hero("prone", "grabbed", "rattled", "blinded", "hampered", "distracted", stamina=6)
    for condition in ("starving", "dehydrated", "exposed"):
        card = card.play("add_condition", condition=condition, answers=["passed"])
    sheet = card.play("wait", minutes=80, answers=["passed"]).sheet
    assert (len(sheet.chips), len(sheet.stats), len(sheet.notes)) == (6, 9, 3)
    assert (sheet.notes[0].title, sheet.notes[0].aside) == (
        "Exposed: DL 17 in 40 min",
        "you roll at +4",
    )
    assert not any(note.text or note.boxes or note.offers for note in sheet.notes)


def test_stunned_clears_as_the_next_turn_ends():
    card = expect(hero("stunned").play("round"), conditions=["stunned"])
    expect(card.play("round"), conditions=[])
    card = card.play("add_condition", condition="stunned")
    expect(card.play("round"), conditions=["stunned"])


def test_confused_flips_a_plain_coin():
    prompt = asked(hero("confused", "rattled"), "pick_target")
    assert prompt.branches() == {"mistaken": 0.5, "clear": 0.5}


def test_hampered_halves_a_dash_after_modifiers():
    card = hero("hampered", "rattled").play("dash", bonus=4, answers=[7])
    assert card.log[-1] == "Hampered halves the Dash: 9 → 4."


def test_a_healer_adds_after_halving_and_leaves_taint_alone():
    card = hero().correct(hp=2)
    expect(card.play("sleep", quality="poor", healer=6, answers=[9]), hp=10)
    expect(card.play("sleep", quality="poor", healer=6, answers=[1]), hp=5)
    expect(card.play("sleep", quality="poor", tended=4), hp=9)
    expect(card.play("sleep", quality="none", healer=6), hp=2)
    expect(card.correct(taint=10).play("sleep", tended=9), hp=10, taint=10)
    with pytest.raises(Refused, match="not both"):
        card.play("sleep", healer=6, tended=4)


def test_a_night_never_costs_hp():
    expect(hero(endurance=-5).correct(hp=9).play("sleep"), hp=9)


def test_an_item_replaces_rest_only_if_it_says_so():
    card = hero().correct(hp=2, mp=0, fatigue=2)
    expect(card.play("use_item", amount=4), hp=6, mp=0, stage=2)
    expect(card.play("use_item", amount=4, replaces_rest=True), hp=13, mp=10, stage=0)


def test_mana_and_meditation():
    card = hero().play("spend_mp", amount=6).play("spend_sp", amount=3)
    card = expect(card.play("gain_crystal", amount=5), mp=4, crystal=5)
    card = expect(card.play("spend_crystal", amount=5), mp=4, crystal=0)
    expect(card.play("restore_mp", amount=9).play("meditate", amount=2), mp=10, sp=9)
    with pytest.raises(Refused, match="with 4 left"):
        card.play("spend_mp", amount=5)


def test_each_person_has_a_try_that_a_failure_uses_up():
    card = hero().play("sway", person="Kara", levels=0).play("sway", person="Tor")
    card = expect(card, dispositions=["Kara:neutral", "Tor:benign"]).play("wait", minutes=1439)
    with pytest.raises(Refused, match="in 1 min"):
        card.play("sway", person="kara")


def test_the_dead_stay_dead_unless_the_gm_brings_them_back():
    card = hero().play("direct_damage", amount=25, tainted=True)
    assert "forbid resurrection" in card.log[-1]
    with pytest.raises(Refused, match="dead"):
        card.play("heal", amount=9, magical=True)
    expect(card.play("resurrect"), hp=1, taint=19, status="up")


def test_corrections_keep_the_card_sound():
    card = hero().play("direct_damage", amount=9, tainted=True)
    expect(card.correct(hp=18), hp=18, taint=2)
    expect(hero().correct(max_hp=25, max_mp=4), hp=25, mp=4)
    with pytest.raises(Refused, match="five stages"):
        hero().play("death_mark").correct(fatigue=5)
    with pytest.raises(Refused, match="Every"):
        exposed(card).correct(**{"drains.0.every": 0})


def test_nobody_meditates_while_out_cold():
    with pytest.raises(Refused, match="No meditation while Unconscious"):
        hero("unconscious").play("meditate", amount=2)


@pytest.mark.parametrize(
    ("minutes", "quality", "hp"),
    [
        (59, "full", 5),
        (60, "full", 8),
        (359, "full", 8),
        (360, "full", 12),
        (420, "poor", 8),
        (420, "none", 5),
    ],
)
def test_a_sleep_that_is_cut_short(minutes, quality, hp):
    game = games.load("immortal-legacy")
    sleep, hurt = game.action("sleep"), evolve(game.make(ORDINARY), hp=5)
    values = sleep.accept({"quality": quality})
    assert sleep.cut_short(hurt, Referee({}), minutes * 60, **values).hp == hp


@pytest.mark.parametrize("preset", ["poison", "illness"])
def test_poison_and_illness_pass_the_bloodless_by(preset):
    for nature in ("undead", "fabricated", "elemental"):
        expect(hero(nature=nature).play(preset, unit="rounds").play("round"), hp=20)
    twice = hero(nature="plantlike").play(preset, unit="rounds").play(preset, unit="rounds")
    expect(twice.play("round"), hp=18)


@pytest.mark.parametrize(("source", "hp"), [("contaminants", 20), ("illness", 20), ("other", 18)])
def test_the_page_asks_where_damage_comes_from_if_that_matters(source, hp):
    undead, values = hero(nature="undead"), {"amount": 2, "ask": True}
    expect(undead.play("start_continual", answers=[source], **values).play("round"), hp=hp)
    expect(undead.play("direct_damage", answers=[source], **values), hp=hp)
    expect(hero().play("direct_damage", **values), hp=18)


@pytest.mark.parametrize("skill", ["seduce", "taunt", "perform", "intimidate"])
def test_the_unfeeling_are_swayed_only_by_reason(skill):
    card = hero("unfeeling").play("sway", person="Kara", levels=3, skill=skill)
    assert "no emotions" in expect(card, dispositions=[]).log[-1]
    expect(card.play("sway", person="Kara", levels=1), dispositions=["Kara:benign"])


def test_explanations_give_the_right_entry_and_source():
    inert = hero(nature="undead").correct(hp=0).sheet
    assert (inert.why.entry.title, inert.why.entry.rulings) == ("Inert", ("zero_hp",))
    for stages, source in ((4, "chapter"), (5, "ruling")):
        assert hero().play("fatigue", stages=stages).sheet.tracks[0].why.parts[-1].source == source
    (unseen,) = hero("invisible").sheet.chips
    assert [(part.label, part.source) for part in unseen.why.parts] == [("In a fight", "ruling")]
    (blind,) = hero("blinded").sheet.stats[0].why.parts
    assert (blind.entry.title, blind.entry.rulings) == ("Blinded", ("blinded",))


@pytest.mark.parametrize(
    ("hp", "taint", "quality", "morning"),
    [(30, 0, "full", 30), (25, 5, "full", 25), (27, 0, "full", 30), (24, 5, "poor", 25)],
)
def test_a_healer_who_can_add_nothing_does_not_roll(hp, taint, quality, morning):
    card = woundcard.new("immortal-legacy", "Oren").correct(hp=hp, taint=taint)
    expect(card.play("sleep", quality=quality, healer=6), hp=morning)
    with pytest.raises(NeedsAnswer, match="Healing"):
        card.correct(hp=morning - 4).play("sleep", quality=quality, healer=6)


def test_a_cause_is_the_same_in_any_case():
    card = hero().play("death_mark", cause="Curse", ongoing=True).play("death_mark", cause="curse")
    expect(card.play("sleep"), marks=2)


def rested_by_an_item(card):
    """Then hurt, tired and drained again, with plenty left for a night to mend."""
    return card.play("use_item", amount=1, replaces_rest=True).correct(hp=2, mp=0, fatigue=2)


def test_the_night_that_an_item_replaced_gives_nothing_and_the_next_is_as_usual():
    card = expect(rested_by_an_item(hero()).play("sleep"), hp=2, mp=0, stage=2)
    expect(card.play("sleep"), hp=9, mp=10, stage=0)


def test_an_item_taken_on_waking_replaces_the_night_after_the_waking_hours():
    expect(rested_by_an_item(hero().play("sleep")).play("sleep"), hp=2)


@pytest.mark.parametrize(("minutes", "hp"), [(24 * 60 - 1, 2), (24 * 60, 9)])
def test_an_item_replaces_a_night_that_begins_within_a_day(minutes, hp):
    expect(rested_by_an_item(hero()).play("wait", minutes=minutes).play("sleep"), hp=hp)


def test_a_night_awake_is_the_one_that_an_item_replaced():
    expect(rested_by_an_item(hero()).play("sleep", quality="none").play("sleep"), hp=9)


def test_a_second_item_in_a_day_gives_only_its_own_hp():
    card = rested_by_an_item(hero())
    expect(card.play("use_item", amount=4, replaces_rest=True), hp=6, mp=0, stage=2)


def test_a_healer_still_adds_to_a_night_that_an_item_replaced():
    card = rested_by_an_item(hero())
    expect(card.play("sleep", healer=8, answers=[5]), hp=5, mp=0)
    expect(card.play("sleep", tended=4), hp=6)
    expect(rested_by_an_item(hero(nature="undead")).play("sleep", tended=4), hp=2)
