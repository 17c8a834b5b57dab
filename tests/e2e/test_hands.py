"""Fast fingers, Back, phones with no minus key, odd typing, and a screen that stays awake."""

import re

from playwright.sync_api import expect

from support.headless import alone, at_a_table
from support.visits import arrive, set_hidden

FAKE_WAKE_LOCK = """
window.awake = 0;
navigator.wakeLock.request = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    awake++;
    return { release: async () => awake-- };
};
"""


def centre(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_five_fast_taps_are_five_actions_and_a_scroll_is_none(new_page):
    long_card = alone("ilisara").tap("more").tap("notes").submit(notes="A line.\n" * 40)
    page = arrive(new_page(), long_card).page
    finger, button = page.context.new_cdp_session(page), page.locator("#round")
    moment = page.locator(".card .naming")

    for _ in range(5):
        page.touchscreen.tap(**centre(button))
    expect(moment).to_contain_text("Round 6")
    assert page.evaluate("visualViewport.scale") == 1
    zooming = page.locator("#app button").evaluate_all(
        "(all) => all.filter((each) => getComputedStyle(each).touchAction === 'auto').length"
    )
    assert zooming == 0, "an iPhone zooms on a double tap"

    start = centre(button)
    for kind, rise in (("Start", 0), ("Move", 20), ("Move", 60), ("Move", 90), ("End", None)):
        points = [] if rise is None else [start | {"y": start["y"] - rise}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("() => document.querySelector('#hand .scroller').scrollTop > 0")
    page.keyboard.press("1")
    expect(page.locator("#readout b")).to_have_text("1")
    expect(moment).to_contain_text("Round 6")


def test_numbers_need_no_minus_key_and_odd_ones_get_a_message_by_the_field(new_page):
    player = arrive(page := new_page(), alone("lifeblood").tap("home"))
    player.tap("new-character", game="lifeblood")
    page.get_by_label("Lower Strength").tap()
    expect(page.locator("[name=strength]")).to_have_value("-1")
    player.submit().sees(lifeblood=9)

    player.tap("more").tap("correct")
    field = page.locator("[name=lifeblood]")
    for typed in ("", " ", "abc", "2.5", "1e3", "9" * 30):
        player.submit(lifeblood=typed)
        expect(field).to_be_focused()
        expect(field).to_have_accessible_description(re.compile("number from"))
        expect(field).to_have_value(typed)
    player.submit(lifeblood=" +3 ").sees(lifeblood=3)
    player.tap("more").tap("correct").submit(lifeblood="−3").sees(lifeblood=-3)

    player.tap("more").tap("correct").fill(lifeblood=2)
    beside = page.locator("#field-lifeblood-row [data-nudge]").first
    for _ in range(1 if beside.get_attribute("data-nudge") == "sign" else 4):
        beside.tap()
    player.submit().sees(lifeblood=-2)


def test_typing_survives_the_odds_and_a_drag_out_of_the_dialog(new_page):
    player = arrive(page := new_page("laptop"), alone("immortal-legacy").act("bleed"))
    page.keyboard.press("t")
    player.tap("wait")
    field = page.locator("[name=minutes]")
    field.fill("")
    page.keyboard.type("90")
    expect(page.locator("dialog .warning")).to_be_visible(timeout=20_000)
    page.keyboard.press("Home")
    page.keyboard.type("1")
    expect(page.locator("html")).not_to_have_attribute("data-thinking", "", timeout=20_000)
    page.keyboard.type("2")
    expect(field).to_have_value("1290")
    expect(field).to_be_focused()

    page.mouse.move(**centre(field))
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    expect(field).to_have_value("1290")
    page.mouse.click(5, 5)
    expect(field).to_be_hidden()


def test_back_steps_up_from_a_restored_card_and_from_a_link_then_leaves_the_site(new_page):
    saved = at_a_table("lifeblood")
    player = arrive(page := new_page(), saved)
    link = saved.tap("share").page.by_id("link")["value"]

    page.evaluate("(hash) => (location.hash = hash)", link.partition("#")[2])
    expect(player.control("keep")).to_be_visible()
    page.go_back()
    expect(page.locator(".card .naming")).to_contain_text("Ana")
    page.go_back()
    expect(page.locator("#rows")).to_be_visible()

    player.tap("card").tap("more").tap("close").tap("table").tap("home")
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_the_screen_stays_awake_only_while_that_is_set_and_the_page_is_in_sight(new_page):
    page = new_page()
    page.add_init_script(f"if (navigator.wakeLock) {{ {FAKE_WAKE_LOCK} }}")
    player = arrive(page, alone("lifeblood")).tap("more")
    box = page.get_by_label("Keep the screen awake")

    def locks_held(count):
        page.wait_for_function("(count) => awake === count", arg=count)

    box.evaluate("(box) => [1, 2, 3].forEach(() => box.click())")
    locks_held(1)
    set_hidden(page, True)
    locks_held(0)
    set_hidden(page, False)
    locks_held(1)
    player.reload().tap("more")
    locks_held(1)
    expect(box).to_be_checked()
    box.uncheck()
    locks_held(0)
