"""A newcomer's first minute on the smallest phone."""

from playwright.sync_api import expect

from support.axe import violations
from support.headless import at_a_table
from support.layout import out_of_sight, sideways_faults
from support.player import Player
from woundcard import games

SMALLEST = (320, 568)


def test_every_sample_shows_its_odds_and_its_roll_without_scrolling(new_page):
    player, named = Player(page := new_page(SMALLEST)).visit(), set()
    assert sideways_faults(page) == []
    for game in (each for each, listing in games.GAMES.items() if listing.story):
        player.tap("sample", game=game)
        expect(page.locator("#chance")).to_contain_text("%")
        assert out_of_sight(page, ".card h1", "#chance") == sideways_faults(page) == []
        if page.locator("#next-roll").count():
            named.add(game)
            assert out_of_sight(page, "#next-roll") == violations(page) == []
            page.locator("#next-roll").press("Enter")
            assert out_of_sight(page, ".card h1", "#prompt .offers") == []
            assert page.evaluate("document.activeElement.closest('.card') !== null")
        elif game == "echelon":
            player.hit(1)
            expect(page.locator("#prompt-title")).to_be_in_viewport(ratio=1)
            expect(page.locator("#prompt .offers")).to_be_in_viewport(ratio=0.99)
        player.tap("home")
    assert named >= {"fifth-edition", "ilisara"}


def test_a_hero_is_chosen_from_a_party_link_by_keyboard(new_page):
    link = at_a_table("ilisara").tap("share").fill(what="party").page.by_id("link")["value"]
    Player(page := new_page(SMALLEST)).visit("./#" + link.partition("#")[2])
    assert violations(page) == sideways_faults(page) == []
    page.get_by_role("button", name="Bo").press("Enter")
    expect(page.locator(".lone .card h1")).to_have_text("Bo")


def test_the_manual_fits_a_phone_and_passes_axe(new_page):
    page = new_page(SMALLEST, color_scheme="dark", bypass_csp=True)
    for name in ("", "playing.html", "python.html"):
        page.goto(f"manual/{name}")
        assert page.evaluate("document.documentElement.scrollWidth") == SMALLEST[0]
        assert violations(page) == []
