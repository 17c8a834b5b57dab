"""A double tap is one act, whatever comes under the finger. Deliberate quick taps all count."""

from playwright.sync_api import expect

from support.headless import alone, at_a_table
from support.visits import arrive


def twice(control):
    """Two touches on one spot, the second a moment after the page has drawn."""
    box, page = control.bounding_box(), control.page
    for slip in (0, 6):
        page.touchscreen.tap(box["x"] + box["width"] / 2 + slip, box["y"] + box["height"] / 2)
        page.wait_for_timeout(80)


def undo_is(page, label):
    expect(page.locator("#undo")).to_have_attribute("title", f"Undo: {label}")


def test_a_double_tap_answers_one_roll(new_page):
    tab = (
        alone("immortal-legacy")
        .act("add_condition", condition="exposed")
        .tap("answer", answer="passed")
    )
    tab.act("wait", minutes=180).submit().tap("home").healthy("ilisara").hit(45)
    tab.tap("answer", answer="none").tap("round").tap("home")
    player = arrive(page := new_page(), tab)

    page.locator(".saved", has_text="Oren").tap()
    twice(player.control("answer", answer="failed"))
    player.tap("undo")
    undo_is(page, "Wait 3 hours")

    player.tap("home")
    page.locator(".saved", has_text="Mira").tap()
    twice(player.control("answer", answer="failed"))
    player.sees(hp=-20)
    undo_is(page, "Stamina")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_double_tap_opens_nothing_that_comes_after(new_page):
    player = arrive(page := new_page(), alone("lifeblood").hit(6))
    twice(player.control("end_battle"))
    undo_is(page, "End battle")
    player.sees(lifeblood=6)

    player.tap("more")
    twice(player.control("correct"))
    expect(page.locator("#dialog-correct")).to_be_visible()
    twice(page.locator("#submit"))
    expect(page.locator("dialog")).to_have_count(0)
    undo_is(page, "End battle")


def test_deliberate_quick_taps_all_count(new_page):
    player = arrive(page := new_page(), at_a_table("ilisara"))
    twice(page.locator("#digit-1"))
    for control in [
        player.control("damage"),
        *[page.locator("#digit-2"), player.control("damage")] * 2,
    ]:
        box = control.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    player.sees(hp=5)

    twice(player.tap("table").control("next"))
    expect(page.locator("#rows .acting .name bdi").first).to_have_text("Bo")


def test_the_keyboard_types_sums_and_dice_and_nothing_else_gets_through(new_page):
    player = arrive(page := new_page("laptop"), alone("ilisara"))
    for typed, hp in (("12+5\n", 13), ("14 / 2\n", 6), ("7.5\n", 6)):
        page.keyboard.type(typed)
        player.sees(hp=hp)
    expect(page.locator("#readout")).to_contain_text("isn't a whole number")
    page.keyboard.press("Escape")
    page.keyboard.type("1n\n")
    expect(page.locator("#readout")).to_contain_text("“1n” isn't a number")
    page.keyboard.press("Escape")
    page.keyboard.type("2d6+3\n1")
    player.reload()
    page.keyboard.type(" 1\n")
    player.sees(hp=1)
