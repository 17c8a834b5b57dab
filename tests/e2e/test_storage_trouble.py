"""Storage that is full, blocked, damaged or unpromised, and a start that fails."""

import json

from playwright.sync_api import expect

from support.headless import Tab, alone, at_a_table
from support.player import Player
from support.site import run_python
from support.visits import arrive, downloaded, import_file, painted_for_next_time, plant, stored
from woundcard.storage.keyed import MemoryStorage

# Others' data takes all the room that there is, and all that is ever made.
FILL_STORAGE = """() => {
    const fill = () => {
        for (let size = 2 ** 22; size >= 1; size /= 2) {
            try {
                const key = `filler${size}`;
                localStorage[key] = (localStorage[key] ?? "") + "x".repeat(size);
            } catch {}
        }
    };
    const { removeItem } = Storage.prototype;
    Storage.prototype.removeItem = function (key) {
        removeItem.call(this, key);
        fill();
    };
    fill();
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError"); },
})"""


def hp_in(file):
    return Tab().open_file(file).facts["hp"]


def test_with_storage_full_the_hit_lands_and_the_earlier_save_is_whole(new_page):
    player = arrive(page := new_page(), alone("ilisara").hit(2))
    painted_for_next_time(page)
    page.evaluate(FILL_STORAGE)
    notice = page.locator("#not-saved")

    player.hit(3).sees(hp=25)
    expect(notice).to_contain_text("Not saved. This browser's storage is full.")
    expect(page.locator("#announcer")).to_contain_text("Not saved")
    player.tap("more").tap("close").tap("home").tap("table")
    assert hp_in(downloaded(page, notice.get_by_role("button", name="Download"))) == "25"
    expect(notice).to_be_visible()
    assert Tab(MemoryStorage(stored(page))).tap("table").facts["hp"] == "28"

    page.evaluate(
        """() => {
            Storage.prototype.removeItem = function (key) { delete this[key]; };
            for (const key of Object.keys(localStorage)) {
                if (key.startsWith("filler")) localStorage.removeItem(key);
            }
        }"""
    )
    player.hit(1).sees(hp=24)
    expect(notice).to_be_hidden()
    assert Tab(MemoryStorage(stored(page))).tap("table").facts["hp"] == "24"


def test_with_storage_blocked_the_card_works_and_says_that_it_is_not_saved(new_page):
    page = new_page()
    page.add_init_script(BLOCK_STORAGE)
    player = Player(page).visit().healthy("ilisara")
    notice = page.locator("#not-saved")

    player.hit(3).sees(hp=27).tap("undo").sees(hp=30).tap("redo").sees(hp=27)
    expect(notice).to_contain_text("Not saved. This browser won't let Woundcard use its storage.")
    assert hp_in(downloaded(page, notice.get_by_role("button", name="Download"))) == "27"


def test_what_cannot_be_read_is_named_kept_and_offered_while_the_rest_opens(new_page):
    saved = alone("lifeblood").tap("home").healthy("echelon")
    saved = at_a_table("ilisara", storage=saved.storage)

    def spoil(kind, holding, old, new):
        texts = saved.storage.texts
        key = next(key for key in texts if key.startswith(kind) and holding in texts[key])
        assert old in texts[key]
        return {key: texts[key].replace(old, new)}

    spoilt = (
        spoil("card:", '"Bo"', '"state":', '"state"')
        | spoil("table:", '"lifeblood"', '"lifeblood"', '"chess"')
        | spoil("card:", '"Mira"', '"woundcard":2', '"woundcard":99')
    )
    saved.storage.texts |= spoilt
    player = arrive(page := new_page("laptop"), saved)
    expect(page.locator("#rows")).to_contain_text("Ana")
    expect(page.locator("#set-aside")).to_contain_text("Bo")
    player.hit(3).tap("home").tap("set-aside")

    for words in ("Bo", "damaged", "Kalan", "chess", "Mira", "newer"):
        expect(player.front).to_contain_text(words)
    rescued = json.loads(downloaded(page, player.control("export-raw")))["storage"]
    assert spoilt.items() <= rescued.items()
    assert spoilt.items() <= stored(page).items()


def test_the_file_from_a_failed_start_imports_later(new_page, page_problems):
    saved, broken = alone("ilisara").hit(7), new_page()
    broken.route("**/*.wasm.xz", lambda route: route.abort())
    plant(broken, saved.storage.texts)
    broken.goto("./")
    file = downloaded(broken, broken.get_by_role("button", name="Download saved data"))
    broken.close()
    assert any("wasm" in problem for problem in page_problems)
    page_problems.clear()

    player = Player(new_page()).visit()
    import_file(player.page, file)
    player.tap("keep").sees(hp=23)
    assert Tab(MemoryStorage(stored(player.page))).tables == saved.tables


def test_a_backup_is_offered_where_the_browser_promises_nothing(new_page):
    page = new_page()
    page.add_init_script("navigator.storage.persist = async () => !(window.asked = true)")
    player = Player(page).visit()
    assert not page.evaluate("window.asked"), "there is nothing to keep yet"

    player.healthy("lifeblood").hit(2).tap("end_battle")
    file = downloaded(page, page.get_by_role("button", name="Back up now"))
    assert "Kalan" in file
    expect(page.get_by_role("button", name="Back up now")).to_be_hidden()
    expect(player.tap("download-arrived").tap("home").front).to_contain_text("Last backup: today.")


def test_a_fault_leaves_the_card_as_it_was_and_its_details_can_be_copied(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    player = arrive(page, alone("ilisara"))
    run_python(
        page,
        """
        from woundcard.ui.routes import ROUTES
        halfway = lambda session: (ROUTES["next"].handler(session), 1 / 0)
        ROUTES["round"] = ROUTES["round"]._replace(handler=halfway)
        """,
    )
    head = stored(page)["head"]

    player.control("round").click()
    expect(player.front).to_contain_text("Your characters are as they were.")
    page.get_by_role("button", name="Copy the details").click()
    expect(page.locator("[data-announcer]")).to_have_text("Copied")
    assert "ZeroDivisionError" in page.evaluate("navigator.clipboard.readText()")
    assert stored(page)["head"] == head
    player.tap("close").hit(1).sees(hp=29)


def test_play_that_is_not_saved_is_guarded_against_an_update_and_against_closing(new_page):
    page = new_page(service_workers="allow")
    player = arrive(page, alone("ilisara"))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('Blocked') }; 0")
    player.hit(3).sees(hp=27)
    page.evaluate("document.getElementById('update').hidden = false")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))

    page.get_by_role("button", name="Update", exact=True).click()
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    player.sees(hp=27)
    assert asked == ["confirm", "beforeunload"]
