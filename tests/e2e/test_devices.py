"""What other browsers do differently, played in Chromium against stand-ins."""

from playwright.sync_api import expect

from support.headless import alone
from support.player import Player
from support.visits import arrive, downloaded, import_file, plant

IPHONE = "navigator.standalone = %s; navigator.storage.persist = async () => navigator.standalone"
FIREFOX_PROMPT = (
    "navigator.storage.persist = () => new Promise((answer) => (window.answer = answer))"
)
SAFARI_WAKE_LOCK = """
addEventListener("click", () => (window.tapped = true), { capture: true });
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
    if (!window.tapped) throw new DOMException("", "NotAllowedError");
    window.awake = true;
    return { release: async () => (window.awake = false) };
};"""


def test_an_iphone_is_guided_to_the_home_screen_with_its_characters(new_page):
    tab = new_page()
    tab.add_init_script(IPHONE % "false")
    player = arrive(tab, alone("ilisara").hit(7)).tap("home").tap("iphone")
    expect(player.front).to_contain_text("Add to Home Screen")
    file = downloaded(tab, player.control("export-all"))
    expect(player.tap("download-arrived").front).to_contain_text("Bring my characters")

    app = new_page()
    app.add_init_script(IPHONE % "true")
    player = Player(app).visit()
    with app.expect_file_chooser() as chooser:
        app.get_by_text("Bring my characters").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": file.encode()})
    app.locator("[data-action=keep]").click()
    player.sees(hp=23).tap("home")
    expect(app.locator("[data-needs]:visible")).to_have_count(0)


def test_an_unanswered_prompt_promises_nothing_and_a_wake_lock_waits_for_a_tap(new_page):
    page = new_page()
    page.add_init_script(f"{FIREFOX_PROMPT}; {SAFARI_WAKE_LOCK}")
    plant(page, {"settings": "wake"})
    player = arrive(page, alone("ilisara"))
    assert not page.evaluate("window.awake")

    expect(player.tap("home").front).to_contain_text("No backup yet.")
    page.wait_for_function("() => window.awake")
    expect(page.locator("[data-needs]:visible")).to_have_count(0)
    page.evaluate("answer(true)")
    expect(player.front).not_to_contain_text("No backup yet.")


def test_a_refused_download_is_no_backup_and_a_refused_file_says_so_in_view(new_page):
    page = new_page(accept_downloads=False)
    page.add_init_script("navigator.storage.persist = async () => false")
    player = arrive(page, alone("ilisara")).tap("home").tap("export-all")
    expect(player.front).to_contain_text("No backup yet.")
    expect(player.tap("download-failed").front).to_contain_text("No backup yet.")

    for _ in range(2):
        page.get_by_text("Import a file").scroll_into_view_if_needed()
        expect(page.locator("#message")).not_to_be_in_viewport()
        import_file(page, '{"woundcard": 2, "tables": [')
        expect(page.get_by_text("cut short").first).to_be_in_viewport(ratio=0.9)
