"""Other tools' JSON, read through the Python API."""

import json
from random import Random

import pytest

import woundcard
from support import other_tools as samples
from support.cards import asked, expect
from support.other_tools import encoded
from woundcard import Refused
from woundcard.storage import imports
from woundcard.storage.files import TableExport, make_file
from woundcard.storage.links import read_link

SAMPLES = {
    "old Foundry": samples.foundry_old,
    "new Foundry": samples.foundry_new,
    "Lemuria": samples.foundry_bol,
    "old Improved Initiative": samples.improved_initiative,
    "new Improved Initiative": lambda: samples.improved_initiative(old=False),
    "Beyond": samples.beyond,
    "roster": lambda: samples.ROSTER,
}


def cards(sample):
    return woundcard.read_file(encoded(sample))


def first(sample):
    return imports.read(encoded(sample)).found[0]


def test_an_old_foundry_creature():
    (hound,) = cards(samples.foundry_old())
    expect(hound, hp=20, max_hp=26, ac=12, challenge="1/2", max_hit_dice=4, speed=40)
    expect(hound.play("damage", amount=6, type="slashing"), hp=20)
    expect(hound.play("damage", amount=6, type="slashing", silvered=True).play("round"), hp=19)
    expect(hound.play("damage", amount=6, type="piercing"), hp=14)
    expect(hound.play("damage", amount=6, type="cold"), hp=17)
    expect(hound.play("damage", amount=6, type="fire").play("round"), hp=14)
    expect(hound.play("damage", amount=20), status="dead")
    assert asked(hound.play("concentrate"), "damage", amount=1).bonus == 4
    assert first(samples.foundry_old()).left_out == ("Among its resistances: “moonlight”.",)


def test_a_new_foundry_character():
    (hero,) = cards(samples.foundry_new())
    # 10 + 6 + 3 from the dice, and 3 a level. AC is 14 + 2, a shield of 3 and a ring.
    expect(hero, hp=17, max_hp=28, temp_hp=4, ac=20, hit_dice=2, max_hit_dice=3, exhaustion=1)
    assert "poisoned" in hero.facts["conditions"]
    state = first(samples.foundry_new()).state
    assert (state.initiative_bonus, state.resistances) == (6, ("fire",))
    assert (state.weapon_resistances, state.overcome_by) == (("piercing",), ("adamantine",))


@pytest.mark.parametrize("sample", [samples.foundry_old, samples.foundry_new, samples.beyond])
def test_numbers_written_as_text_read_the_same(sample):
    as_text = json.loads(json.dumps(sample()), parse_int=str, parse_float=str)
    assert first(as_text).state == first(sample()).state


def test_a_stored_maximum_wins_and_death_saves_count_only_at_zero():
    actor = samples.foundry_new()
    attributes = actor["system"]["attributes"]
    attributes["hp"]["max"], attributes["death"] = 40, {"success": 1, "failure": 2}
    expect(cards(actor)[0], max_hp=40, hp=17, failures=0)
    attributes["hp"]["value"] = 0
    expect(cards(actor)[0], status="dying", successes=1, failures=2)


def test_a_lemuria_compendium_keeps_the_last_line_of_each_actor():
    sael, ox = cards(samples.foundry_bol())
    assert (sael.game, sael.name, ox.name) == ("lifeblood", "Sael", "Marsh Ox")
    expect(sael, lifeblood=7, max_lifeblood=12, hero_points=4)
    expect(ox, lifeblood=35, max_lifeblood=35, hero_points=0)
    assert first(samples.foundry_bol()).state.healer_rank == 2


@pytest.mark.parametrize("old", [True, False])
def test_improved_initiative(old):
    hero, thing = cards(samples.improved_initiative(old))
    expect(hero, hp=15, max_hp=21, ac=16, speed=25)
    expect(hero.play("damage", amount=15), status="dying")
    assert first(samples.improved_initiative(old)).state.initiative_bonus == 3
    expect(thing.play("damage", amount=8, type="piercing"), hp=12, challenge="1/2")
    expect(thing.play("damage", amount=8, type="necrotic", magical=True), hp=12)
    assert asked(thing, "damage", amount=16).label == "Undead Fortitude"


def test_a_defence_that_holds_only_sometimes_is_left_out_whole():
    export = samples.improved_initiative(old=False)
    export["Creatures.b"]["DamageResistances"] = ["cold", "piercing", "slashing while in shadow"]
    thing = imports.read(encoded(export)).found[1]
    assert thing.state.resistances == ("cold",)
    assert "piercing and slashing while in shadow" in thing.left_out[0]


def test_beyond_adds_up_only_the_modifiers_in_force():
    (pell,) = cards(samples.beyond())
    # Constitution is 13 + 2 + 1, so the maximum is 27 + 5 × (3 + 1).
    expect(pell, hp=41, max_hp=47, temp_hp=2, ac=15, hit_dice=3, speed=25, conditions=["prone"])
    found = first(samples.beyond())
    assert (found.state.resistances, found.state.constitution_save) == (("poison",), 6)
    assert found.left_out == ("Resistance to fire, only “At noon”.",)
    sheet = samples.beyond()["data"] | {"overrideHitPoints": 50}
    expect(cards(sheet)[0], hp=44, max_hp=50)


def test_woundcard_s_own_file():
    wren = woundcard.new("fifth-edition", "Wren", max_hp=24).play("damage", amount=5)
    content = make_file([TableExport(read_link(wren.link()))]).encode()
    assert woundcard.read_file(content) == [wren]
    with pytest.raises(Refused, match="cut short"):
        woundcard.read_file(content[:-9])


@pytest.mark.parametrize(
    "content",
    [b"{}", b"[1]", b'{"name": "X", "hp": 3}', b"Dear diary,\nnothing.", b"\x89PNG\xff", b"PK\3\4"],
)
def test_an_unknown_file_is_called_unknown(content):
    with pytest.raises(Refused, match="unknown kind of file") as refusal:
        woundcard.read_file(content, "fifth-edition")
    assert "damaged" not in str(refusal.value)


def test_a_record_that_cannot_be_read_is_named_and_never_dropped_in_silence():
    lines = samples.foundry_bol()
    lines[0]["data"]["resources"]["hp"]["max"] = "lots"
    fault = "Sael: “data.resources.hp.max” should be a whole number, not “lots”."
    assert imports.read(encoded(lines)).faults == (fault,)
    with pytest.raises(Refused, match=fault):
        cards(lines)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"name,hp\n" + b"A,1\n" * 5_001, "at most 5,000"),
        (b"name,hp\nA," + b"1" * 200_000, "far too long"),
        (b" " * 10_000_001, "10 MB"),
        (b"[" * 100_000, "nested more than"),
        (json.dumps({"Creatures.x": '{"a":' + "[" * 100_000}).encode(), "nested more than"),
    ],
    ids=["rows", "cell", "bytes", "depth", "depth within a text"],
)
def test_limits(content, reason):
    with pytest.raises(Refused, match=reason):
        woundcard.read_file(content, "lifeblood")


ODD = [None, True, -1, 0, 2.5, 1e308, float("nan"), 10**40, "", "x", "\ud800", "\0", "9" * 99]
ODD += ["-3", "d0", "1/0", [], [None], [[]], ["fire"], {}, {"value": {}}]


def mutated(value, dice):
    """One value somewhere inside is swapped for an odd one, or goes."""
    if not isinstance(value, dict | list | tuple) or not value or dice.random() < 0.08:
        return dice.choice(ODD)
    copy = dict(value) if isinstance(value, dict) else list(value)
    # Larger branches are chosen more often, so that every leaf has its turn.
    keys = list(copy) if isinstance(copy, dict) else range(len(copy))
    (key,) = dice.choices(keys, [len(str(copy[each])) + 10 for each in keys])
    if dice.random() < 0.05:
        del copy[key]
    else:
        copy[key] = mutated(copy[key], dice)
    return copy


def garbled(content, dice):
    at = dice.randrange(len(content))
    noise = dice.choice([b"", b'"', b",", b"\n", b"-", b"9999", b"\0", b"\xff", b"/", b"}"])
    return content[:at] + noise + content[at + dice.choice([0, 1, 5, len(content)]) :]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_gives_cards_or_a_refusal(name):
    dice, sample, outcomes = Random(name), SAMPLES[name](), set()
    for at in range(400):
        plain = at % 4 == 0 or isinstance(sample, str)
        changed = None if plain else mutated(sample, dice)
        content = garbled(encoded(sample), dice) if plain else json.dumps(changed).encode()
        try:
            for card in woundcard.read_file(content, "fifth-edition"):
                assert woundcard.from_link(card.link())[0].sheet == card.sheet
            outcomes.add("cards")
        except Refused as refusal:
            assert 10 < len(str(refusal).encode()) < 1_500
            outcomes.add("refusal")
    assert outcomes == {"cards", "refusal"}
