"""One tab writes at a time. The others follow it, and take over when used."""

from pathlib import Path

from playwright.sync_api import expect

from support.headless import Tab
from support.player import Player
from support.visits import arrive, set_hidden

SCRIPTS = Path(__file__).parents[2] / "static" / "js"
BARE_PAGE = '<link rel="icon" href="data:,">'

# Each tab taps on its own timer, and is held up by neither the test nor the other tab.
HIT_OFTEN = """(times) => {
    window.done = (async () => {
        for (let hit = 0; hit < times; hit++) {
            document.getElementById("digit-1").click();
            document.querySelector("#dock [data-action=damage]").click();
            await new Promise((resolve) => setTimeout(resolve, (hit * 7) % 40));
        }
    })();
}"""


def two_tabs(new_page, game, **setup):
    saved = Tab().tap("new-character", game=game).submit(name="Tor", **setup)
    first = arrive(new_page("laptop"), saved)
    return first, Player(first.page.context.new_page()).visit()


def test_a_change_in_each_tab_is_kept_and_the_other_follows_live(new_page):
    first, second = two_tabs(new_page, "fifth-edition", max_hp=12)

    first.hit(5).sees(hp=7)
    second.sees(hp=7)

    first.tap("more").tap("correct")
    field = first.page.locator("[name=max_hp]")
    field.fill("1")
    second.tap("add_condition").press("Prone")
    expect(first.page.locator(".chips")).to_contain_text("Prone")
    first.page.keyboard.type("2")
    expect(field).to_have_value("12")
    expect(field).to_be_focused()

    second.page.close()
    first.reload().sees(hp=7)
    expect(first.page.locator(".chips")).to_contain_text("Prone")


def test_no_hit_is_lost_between_busy_tabs_or_to_a_frozen_one(new_page):
    first, second = two_tabs(new_page, "ilisara", max_hp=170)

    for player in (first, second):
        player.page.evaluate(HIT_OFTEN, 25)
    for player in (first, second):
        player.page.evaluate("done")
    for player in (first, second):
        expect(player.page.locator('[data-fact="hp"]')).to_have_text("120", timeout=60_000)

    first.hit(1).sees(hp=119)
    second.sees(hp=119)
    freezer = first.page.context.new_cdp_session(first.page)
    freezer.send("Debugger.enable")
    freezer.send("Debugger.pause")
    second.hit(12).hit(3)
    expect(second.page.locator('[data-fact="hp"]')).to_have_text("104", timeout=20_000)

    freezer.send("Debugger.disable")
    first.sees(hp=104).hit(4).sees(hp=100)
    second.sees(hp=100).tap("undo")
    first.sees(hp=104)

    # A tab that goes out of sight lets go before it can freeze, and catches up when it is back.
    set_hidden(second.page, True)
    first.page.evaluate("navigator.locks.request('woundcard:/woundcard/:writer', () => {})")
    first.hit(5).sees(hp=99)
    set_hidden(second.page, False)
    second.sees(hp=99)


# The first tab holds on while it saves, however often the second asks, and then hands over.
SAVE_WHILE_ASKED = """async () => {
    const writer = await import("./writer.js");
    await writer.asWriter(() => writer.keepWhileSaving(true));
    const { PREFIX } = await import("./keys.js");
    const heard = [];
    window.whileAsked = new Promise((resolve) => {
        window.listener = new BroadcastChannel(`${PREFIX}writer`);
        window.listener.onmessage = ({ data }) => {
            if (data.wanted) heard.push(writer.isWriter());
            if (heard.length === 3 || data.heir) {
                writer.keepWhileSaving(false);
                resolve([...heard]);
            }
        };
    });
}"""


def test_a_tab_that_is_saving_hands_over_only_afterwards(new_page):
    first = new_page("laptop")
    first.context.route(
        "**/bare/", lambda route: route.fulfill(body=BARE_PAGE, content_type="text/html")
    )
    first.context.route(
        "**/bare/*.js", lambda route: route.fulfill(path=SCRIPTS / route.request.url.split("/")[-1])
    )
    second = first.context.new_page()
    for page in (first, second):
        page.goto("bare/")
    first.evaluate(SAVE_WHILE_ASKED)
    second.evaluate("async () => (await import('./writer.js')).asWriter(() => {})")
    assert first.evaluate("whileAsked") == [True] * 3
    assert not first.evaluate("async () => (await import('./writer.js')).isWriter()")
