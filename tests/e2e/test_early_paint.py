"""A return visit paints the last card before Python starts, and holds taps for it."""

import json

from playwright.sync_api import expect

from support.headless import Tab, alone, at_a_table
from support.visits import PREFIX, arrive, hold_python, painted_for_next_time, plant, stored
from woundcard.storage.keyed import MemoryStorage


def return_to(player):
    """Reload, as far as the early paint. The function returned lets Python start."""
    painted_for_next_time(player.page)
    release = hold_python(player.page)
    player.page.reload()
    return release


def touch(page, *names):
    for name in names:
        page.locator("#dock").get_by_role("button", name=name, exact=True).tap()


def test_taps_and_keys_show_as_pending_then_land_once_each_in_order(new_page):
    player = arrive(page := new_page(), alone("ilisara")).hit(4)
    release = return_to(player)

    player.sees(hp=26)
    expect(page).to_have_title("Mira Voss · Woundcard")
    touch(page, "1", "2", "Damage")
    page.keyboard.type("59")
    for key in ("Backspace", "Shift+Enter", "7"):
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_have_text("Pending: 12 Damage 59 Erase Heal 7")
    player.sees(hp=26)

    release().sees(hp=19)
    expect(page.locator("#readout b")).to_have_text("7")
    player.tap("undo").sees(hp=14).tap("undo").sees(hp=26).tap("undo").sees(hp=30)


def test_early_acts_keep_their_order_and_early_dice_answer_only_the_painted_roll(new_page):
    player = arrive(page := new_page(), alone("ilisara"))
    release = return_to(player)
    touch(page, "3", "0", "Damage", "5", "Heal")

    release()
    expect(page.locator("#prompt")).to_contain_text("then Heal 5")

    release = return_to(player)
    expect(page.locator("#prompt")).to_be_visible()
    touch(page, "6", "I rolled …", "9")
    release().sees(hp=5)
    expect(page.locator("#prompt")).to_be_hidden()
    expect(page.locator("#readout b")).to_be_empty()
    expect(page.locator("#readout")).to_contain_text("1 tap made while loading didn't land")


def test_every_painted_control_lands(new_page):
    player = arrive(page := new_page(), alone("lifeblood").hit(13))
    release = return_to(player)
    for action in ("round", "round", "undo", "more"):
        page.locator(f'[data-action="{action}"]').tap()
    expect(page.locator("#readout")).to_contain_text("Pending: Next round Next round Undo")

    release()
    expect(page.locator(".card .naming")).to_contain_text("Round 2")
    expect(page.locator("#dialog-more")).to_be_visible()


def test_early_taps_land_on_the_painted_card_or_not_at_all(new_page):
    player = arrive(page := new_page(), at_a_table("ilisara"))
    release = return_to(player)
    touch(page, "3", "Damage")
    elsewhere = Tab(MemoryStorage(stored(page)), place=stored(page)["place"])
    before = dict(elsewhere.storage.texts)
    elsewhere.tap("more").tap("remove")
    for key, text in elsewhere.storage.texts.items() - before.items():
        page.evaluate("(entry) => localStorage.setItem(...entry)", [PREFIX + key, text])

    release()
    expect(page.locator("#app")).to_contain_text("2 taps made while loading didn't land")
    assert Tab(MemoryStorage(stored(page))).tables == elsewhere.tables


def test_a_stale_card_is_never_painted(new_page):
    player = arrive(page := new_page(), alone("ilisara"))
    link = player.link()
    painted_for_next_time(page)
    older = stored(page)["paint"]
    player.hit(3).sees(hp=27)
    painted_for_next_time(page)
    fresh = stored(page)
    paint = json.loads(fresh["paint"])
    context = page.context
    page.close()

    def paints(address="./", **changed):
        page = context.new_page()
        plant(page, fresh | changed)
        hold_python(page)
        page.goto(address)
        painted = page.locator("#app > *").count() > 0
        assert page.locator(".loading-splash").is_visible() != painted
        page.close()
        return painted

    assert paints()
    assert not paints(paint=older)
    assert not paints(paint=json.dumps(paint | {"build": "another"}))
    assert not paints(place="table/another/card")
    assert not paints(link)
    assert not paints(paint=fresh["paint"][:-9])
