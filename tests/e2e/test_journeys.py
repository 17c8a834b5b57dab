"""Each game, from the first screen through recovery to death, with nothing but real dice."""

import pytest
from playwright.sync_api import expect

from support.gamer import Gamer


@pytest.fixture(params=["phone", "laptop"])
def player(request, new_page):
    return Gamer(new_page(request.param)).visit()


def test_lifeblood_from_a_brawl_to_the_gods_last_offer(player):
    player.reads("injury, dying and recovery", "Barbarians of Lemuria")
    player.tap("new-character", game="lifeblood").submit(name="Kalan", strength=2, hero_points=2)
    player.sees(lifeblood=12, max_lifeblood=12, hero_points=2, status="up")

    player.hit(5, "brawl").hit(2).sees(lifeblood=5).reads("A rest brings back 6")
    player.tap("end_battle").tap("rest").sees(lifeblood=11)
    player.reads("all 5 from fists and half of 2: 5 → 11", within=player.page.locator("#receipt"))
    player.tap("treat").submit(rank=1).sees(lifeblood=12)

    player.hit(12).sees(lifeblood=0, status="stunned")
    player.tap("round").tap("answer", answer="shake_off").sees(lifeblood=6, hero_points=1)
    player.tap("round").sees(status="up")

    player.digits(7).reads("6 → −1, dying", within=player.readout).tap("damage")
    player.tap("round").tap("round").sees(lifeblood=-2, status="dying")
    player.reads("dead within 4 rounds", "Stabilise at −4 now", "After the next bleed it is −6")
    player.tap("stabilize").submit(bonus=3).roll(5, 5).sees(status="stable")
    player.tap("end_battle").tap("day").submit(times=14).sees(lifeblood=12, status="up")

    player.hit(18).sees(lifeblood=-6, status="dead").reads("A Hero Point can still save you")
    player.tap("hero_point").sees(lifeblood=-5, status="stable", hero_points=0)
    player.hit(1).sees(status="dead")
    expect(player.control("hero_point")).to_have_count(0)


def test_ilisara_from_fading_through_bed_rest_to_a_death_throe(player):
    player.healthy("ilisara").sees(hp=30, max_hp=30)

    player.hit(30).reads("Lingering Injury", within=player.prompt).roll(6)
    player.sees(hp=0, comatose=True, fading=True).reads("Broken Arm", "Only a natural 20")
    player.tap("round").roll(9).sees(hp=-5).reads("86.8% to live")
    player.tap("first_aid").submit(bonus=2).roll(13).sees(comatose=False, fading=True)
    player.hit(2, "heal").sees(hp=-3, fading=True)
    player.tap("round").reads("7 or better", within=player.prompt).roll(7)
    player.reads("Any damage restarts Dying")

    player.tap("bed_rest").submit(days=10, attended=True).reads("Broken Arm is cured")
    player.sees(hp=30)

    player.hit(45).tap("answer", answer="none").sees(hp=-15)
    player.tap("round").roll(1).sees(hp=-20, dead=True)
    player.press("Revenge").reads("Revenge", within=player.card).sees(dead=True)
    expect(player.control("death_throe")).to_have_count(0)


def test_immortal_legacy_through_a_night_on_a_frozen_pass(player):
    player.tap("new-character", game="immortal-legacy")
    player.submit(name="Oren", max_hp=20, endurance=4, vitality=3, stamina=8).sees(hp=20)

    player.tap("add_condition").press("Exposed").roll(9).reads("Exposed: DL 16 in 1 hour")
    player.more("wait").submit(minutes=120).roll(1).roll(2)
    player.sees(stage=2, evasion_modifier=-4).reads("DL 18 in 1 hour", "you roll at +4")

    player.tap("tick", field="tainted").hit(5).roll(2).sees(hp=16)
    player.hit(9).roll(5).sees(hp=11)
    player.hit(4, "mp").sees(mp=6)
    player.tap("add_condition").press("Prone").sees(evasion_modifier=-8)
    player.more("fatigue").submit(stages=1).sees(stage=3)

    player.tap("end_drain").sees(stage=2).reads("One Death Mark (Exposed) is freed, 1 left")
    player.tap("sleep").submit(quality="full").sees(hp=16, mp=10, stage=0)
    player.reads(
        "11 → 16 (2 blocked by taint)",
        "MP 6 → 10",
        "Sheds 1 stage of fatigue",
        "One Death Mark (Exposed) is freed",
        within=player.page.locator("#receipt"),
    )
    player.tap("tick", field="magical").hit(4, "heal").sees(hp=20)

    player.hit(30).roll(7).sees(hp=0, status="comatose")
    player.more("catch_fire").tap("round").sees(status="dead")


def test_echelon_through_a_fight_to_its_rest_scene(player):
    player.healthy("echelon").sees(hp=7, resolve=10, agility=3)

    player.hit(4, "stress").hit(9).sees(hp=0, resolve=6, status="unconscious")
    player.hit(1).reads("Mortality roll", "d8", within=player.prompt)
    player.tap("answer", answer="physical").tap("answer", answer="lacerated_limb")
    player.sees(agility=2, critical=True)
    player.press("Next Scene").reads("Dies", within=player.dialog).tap("close")

    player.tap("treat").sees(hp=3, status="stable")
    player.hit(6, "heal").sees(hp=3).reads("Critical caps it at 3")
    player.press("Next Scene").reads("Lacerated limb", "permanent", within=player.dialog)
    player.fill(rest=True).lacks("permanent").submit()
    player.tap("recovery").submit(hp=9, resolve=9).tap("answer", answer="pass")
    player.sees(hp=7, resolve=10, agility=3, status="stable")
    expect(player.card.locator("[data-fact=critical]")).to_have_count(0)

    player.press("Next Scene").submit()
    player.hit(10, "stress").sees(hp=7, resolve=0, status="unconscious")
    player.press("Next Scene").submit().sees(status="dead")


def test_fifth_edition_from_a_fall_through_three_death_saves_to_a_long_rest(player):
    player.healthy("fifth-edition").sees(hp=24)

    player.hit(30).sees(hp=0, status="dying").reads("59.5% to live")
    player.tap("round").reads("10 or better", within=player.prompt).roll(12)
    player.tap("round").roll(10).sees(successes=2, failures=0)
    player.tap("round").roll(17).sees(hp=0, status="stable")
    player.press("Wait an hour").roll(1).sees(hp=1, status="up")
    player.tap("long_rest").submit().sees(hp=24)
    player.reads("restores all HP: 1 → 24", within=player.page.locator("#receipt"))

    player.hit(24).tap("round").roll(1).sees(failures=2)
    player.hit(1).sees(status="dead")
