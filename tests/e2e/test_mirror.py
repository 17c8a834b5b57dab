"""The copy in IndexedDB: after a crash, past the quota, and when storage is cleared or fails."""

import os
import signal

import pytest
from playwright.sync_api import expect

from storage.rig import party, put
from support.headless import alone
from support.player import Player
from support.visits import PREFIX, arrive, downloaded, plant, stored
from woundcard.storage.files import read_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table.model import Line

COPIED = f"""() => new Promise((resolve) => {{
    const opening = indexedDB.open("{PREFIX}save");
    opening.onsuccess = () => {{
        const store = opening.result.transaction("texts").objectStore("texts");
        const [keys, texts] = [store.getAllKeys(), store.getAll()];
        texts.onsuccess = () => {{
            opening.result.close();
            resolve(Object.fromEntries(keys.result.map((key, at) => [key, texts.result[at]])));
        }};
    }};
}})"""
FILL_STORAGE = """() => {
    localStorage.removeItem("woundcard:/woundcard/:paint");
    for (let size = 2 ** 22; size >= 1; size /= 2) {
        try { localStorage[`filler${size}`] = "x".repeat(size); } catch {}
    }
}"""
STORY = [Line(f"Line {number} of a long campaign.") for number in range(1_000)]


def copied(page):
    """What IndexedDB holds, once it has caught up with the save."""
    for _ in range(100):
        copy = page.evaluate(COPIED)
        if copy.get("head") == stored(page).get("head"):
            return copy
        page.wait_for_timeout(50)
    raise AssertionError("The copy never caught up.")


def kill(context):
    """As a power cut would: every process of this browser at once, with no chance to write."""
    session = context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    with context.expect_event("close"):
        for process in sorted(processes, key=lambda each: each["type"] == "browser"):
            os.kill(process["id"], signal.SIGKILL)


def test_every_hit_outlives_the_browser_being_killed(
    browser_type, browser_type_launch_args, site_url, tmp_path
):
    def launch():
        options = {"base_url": site_url, "service_workers": "block", **browser_type_launch_args}
        return browser_type.launch_persistent_context(tmp_path / "profile", **options)

    context = launch()
    player = Player(context.pages[0]).visit().healthy("ilisara")
    for _ in range(10):
        player.hit(1).page.wait_for_timeout(900)
    player.sees(hp=20).page.wait_for_timeout(1_000)
    kill(context)

    context = launch()
    try:
        player = Player(context.pages[0]).visit().sees(hp=20)
        player.tap("undo").sees(hp=21).hit(5).sees(hp=16)
    finally:
        context.close()


def test_the_copy_mends_a_save_that_is_behind_but_not_one_that_was_cleared(new_page):
    player = arrive(page := new_page(), alone("ilisara").hit(1))
    copied(page)
    behind = stored(page)
    second = Player(page.context.new_page()).visit()
    player.hit(2).sees(hp=27)
    second.hit(3).sees(hp=24)
    assert copied(page).items() >= {
        (key, text) for key, text in stored(page).items() if key == "head" or ":" in key
    }
    second.page.close()

    page.evaluate("localStorage.clear()")
    plant(page, behind)
    player.reload().sees(hp=24).tap("undo").sees(hp=27)

    page.evaluate("localStorage.clear()")
    player.reload()
    expect(page.get_by_role("heading", name="Choose your game")).to_be_visible()
    assert copied(page).keys() <= {"trail", "place"}


def with_long_logs(page):
    saves = Saves(storage := MemoryStorage())
    for table_id in ("inn", "camp"):
        put(saves, party(table_id=table_id), STORY)
    plant(page, storage.texts | {"place": "table/camp/camp0"})
    return Player(page).visit()


def assert_whole(file):
    assert [list(each.log[:1_000]) for each in read_file(file.encode()).tables] == [STORY] * 2


def test_logs_move_to_indexeddb_when_storage_is_full_and_are_read_from_there(new_page):
    player = with_long_logs(page := new_page("laptop"))
    first_page = next(
        key for key, text in stored(page).items() if ":inn:" in key and "Line 0 " in text
    )
    page.evaluate(FILL_STORAGE.replace("size >= 1", "size >= 2 ** 16"))
    page.evaluate("localStorage.removeItem('filler65536')")
    player.hit(1)
    page.wait_for_function(f"() => !localStorage['{PREFIX}{first_page}']")
    for _ in range(4):
        page.evaluate(FILL_STORAGE)
        player.hit(1)
    expect(page.locator(".notice")).to_have_count(0)
    in_copy = {key for key in copied(page) if key.startswith("log:inn")}
    assert len(in_copy - stored(page).keys()) > 10

    player.reload().tap("home")
    assert_whole(downloaded(page, player.control("export-all")))


@pytest.mark.parametrize(
    "trouble",
    [
        "delete window.indexedDB",
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["absent", "failing"],
)
def test_without_indexeddb_play_is_saved_and_what_is_cut_is_offered(new_page, trouble):
    page = new_page()
    page.add_init_script(trouble)
    player = with_long_logs(page)
    notice = page.locator("#squeezed-out")
    for _ in range(3):
        page.evaluate(FILL_STORAGE)
        player.hit(1)
    assert_whole(downloaded(page, notice.get_by_role("button", name="Download")))
    player.tap("download-arrived")
    expect(page.locator(".notice")).to_have_count(0)
    assert Saves(MemoryStorage(stored(page))).timeline("camp").table.cards[0].state.missing == 3
