"""Sums that other trackers get wrong, played on the page."""

import pytest
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated


@pytest.fixture
def player(new_page):
    return Gamer(new_page("laptop"))


def test_a_big_hit_skips_no_threshold(player):
    ilisara = ("Dying",) * 4
    for game, setup, pool, answer, left, states in (
        (
            "lifeblood",
            {"max_lifeblood": 3},
            "lifeblood",
            None,
            (0, -1, -5, -6),
            ("Stunned", "Dying", "Dying", "Dead"),
        ),
        ("ilisara", {"max_hp": 3}, "hp", 6, (0, -1, -5, -6), ilisara),
        (
            "immortal-legacy",
            {"max_hp": 3, "guard": -1},
            "hp",
            1,
            (0, -1, -5, -6),
            ("Comatose", "Dead", "Dead", "Dead"),
        ),
        ("echelon", {"max_hp": 3}, "hp", None, (0,) * 4, ("Unconscious",) * 4),
        ("fifth-edition", {"max_hp": 6}, "hp", None, (0,) * 4, ("Dying", "Dying", "Dying", "Dead")),
    ):
        card = woundcard.new(game, "Mira", **setup)
        player.keep((card.correct(hp=3) if game == "fifth-edition" else card).link())
        for amount, value, state in zip((3, 4, 8, 9), left, states, strict=True):
            player.hit(amount)
            if answer:
                player.roll(answer)
            player.sees(**{pool: value})
            expect(player.card.locator(".status b")).to_have_text(state)
            if answer:
                player.tap("undo")
            player.tap("undo").sees(**{pool: 3})


def test_one_long_wait_bleeds_as_much_as_several_short_ones_and_stops_at_a_fall(player):
    player.keep(woundcard.new("ilisara", "Tor").play("add_injury", injury="open_wound").link())
    player.more("wait").submit(minutes=180).sees(hp=14).tap("undo").sees(hp=20)
    for _ in range(3):
        player.more("wait").press("1 hour")
    player.sees(hp=14)

    player.more("wait").fill(minutes=24 * 60).reads("The Open Wound drops Tor in the seventh hour.")
    player.submit().tap("answer", answer="none").sees(hp=0, fading=True)
    player.reads("Time has stopped, with 17 hours to go.").tap("stop-skip").lacks("Time has")


def test_neither_healing_nor_a_hit_of_nothing_forces_a_mortality_roll(player):
    player.keep(woundcard.new("echelon", "Mira").play("damage", amount=20).link())
    player.hit(0).sees(status="unconscious").lacks("Critical")
    expect(player.prompt).to_have_count(0)
    player.hit(1, "heal").sees(status="stable").lacks("Critical")
    expect(player.prompt).to_have_count(0)


def test_an_effect_lasts_until_the_turn_that_it_names(player):
    cards = [seated(woundcard.new("lifeblood", name)) for name in ("Ash", "Bryn", "Cole")]
    player.keep(party_link("lifeblood", cards)).tap("next").acting("Ash")
    player.tap("next").acting("Bryn").choose("Ash")
    for name, edge in (("Warded", "turn_start"), ("Dazzled", "turn_end")):
        player.more("effect").submit(name=name, lasts=edge, anchor=cards[1].id)
    ash = player.row("Ash")
    for acting in ("Cole", "Ash"):
        player.tap("next").acting(acting).reads("Warded", "Dazzled", within=ash)
    player.tap("next").acting("Bryn").reads("Dazzled", within=ash).lacks("Warded", within=ash)
    player.tap("next").lacks("Dazzled", within=ash)

    player.home().keep(woundcard.new("lifeblood", "Dara").link())
    player.more("effect").submit(name="Blessed")
    blessing = player.card.locator(".chip", has_text="Blessed · 1 round")
    expect(blessing).to_be_visible()
    player.tap("round").reads("Blessed ends.")
    expect(blessing).to_have_count(0)


def test_a_d20_takes_only_its_own_faces_and_a_hit_needs_an_amount(player):
    player.keep(woundcard.new("fifth-edition", "Wren").link())
    player.tap("damage").reads("The amount is blank", within=player.readout).sees(hp=10)
    player.hit(10).tap("round")
    for face in (0, 21):
        player.roll(face).reads("1 to 20", within=player.readout).sees(successes=0, failures=0)
    player.tap("rolled").reads("Nothing is entered", within=player.readout)
    player.digits(19).tap("backspace").tap("backspace").roll(10).sees(successes=1)
    player.tap("round").tap("answer", answer="failed").sees(failures=1)
    player.tap("stabilize").submit(bonus=3).tap("as-total").roll(9).sees(status="dying")
    player.tap("round").roll(20).sees(hp=1, status="up")

    player.more("add_condition").press("Exhaustion").more("exhaustion").submit(levels=2)
    player.more("rulings").dialog.locator("[name=edition][value='2014']").check()
    player.tap("close").hit(1).tap("round").reads("2d20", within=player.prompt)
    player.roll(30).reads("1 to 20", within=player.readout)
    player.roll(2).roll(15).sees(failures=1)
