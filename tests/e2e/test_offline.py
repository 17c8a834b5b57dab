"""One visit is enough to play without a network, and a new release arrives whole."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from support.axe import violations
from support.player import Player
from support.site import READY, copy_project, run_python
from woundcard.site.build import build
from woundcard.site.project import installed_project

CACHE = "woundcard:/woundcard/:files"
STORED_FILES = """async (name) => {
    const cache = await caches.open(name);
    return (await cache.keys()).map(({ url }) => url.split("/woundcard/")[1]).sort();
}"""


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """Build B, whose Python and styles both differ from A's."""
    work = tmp_path_factory.mktemp("next-release")
    project = copy_project(work / "project")
    (project.package / "only_in_b.py").write_text("")
    with (project.root / "static" / "css" / "app.css").open("a") as styles:
        styles.write(":root { --release: B }")
    build(work / "site", project)
    return work / "site"


@pytest.fixture
def hosted(site_dir, tmp_path):
    return shutil.copytree(site_dir, tmp_path / "hosted")


@pytest.fixture
def server(serve, hosted):
    return serve(hosted)


@pytest.fixture
def page(new_page, server):
    """A page on its first visit to build A, which has been stored."""
    page = new_page(base_url=server.url(), service_workers="allow")
    visit(page)
    page.evaluate("""() => navigator.serviceWorker.controller ?? new Promise((resolve) =>
        navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))""")
    return page


def visit(page, address="."):
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector(READY)


def deploy(release, hosted):
    shutil.rmtree(hosted)
    shutil.copytree(release, hosted)


def lose_the_network(page, server):
    server.shutdown()
    server.server_close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def running_release(page):
    """The release, on which the styles and the Python must agree."""
    styles = page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')") or "A"
    has_b = "import importlib.util; importlib.util.find_spec('woundcard.only_in_b') is not None"
    assert styles == ("B" if run_python(page, has_b) else "A")
    return styles


def accept_update(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Update", exact=True).click()
    page.wait_for_selector(READY)


def facts(page):
    shown = page.locator("[data-fact]")
    expect(shown.first).to_be_attached()
    return shown.evaluate_all("all => all.map(({ dataset }) => [dataset.fact, dataset.value])")


def files_of(site):
    files = (path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    unpacked = {path.removesuffix(".xz") for path in files}
    return sorted(unpacked - {"index.html", "service-worker.js"})


def test_after_one_visit_every_module_and_the_qr_code_work_offline(page, server):
    lose_the_network(page, server)
    visit(page, "index.html?from=chat")

    for feature in json.loads(page.locator("#runtime").text_content())["features"]:
        page.wait_for_function("name => woundcardFeatures.want(name) === 'ready'", arg=feature)
    package = installed_project().package
    paths = (path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py"))
    names = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    shipped = sorted(name for name in names if not name.startswith("woundcard.site"))
    imports = f"import importlib; [importlib.import_module(name).__name__ for name in {shipped}]"
    assert run_python(page, imports) == shipped
    Player(page).tap("sample").tap("share")
    expect(page.locator("#qr")).to_be_visible()
    expect(page.locator("#update")).to_be_hidden()

    Player(page).tap("close").tap("home")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Manual").click()
    opened.value.get_by_role("link", name="Playing").click()
    expect(opened.value.get_by_role("img").first).not_to_have_js_property("naturalWidth", 0)
    opened.value.goto(f"{server.url()}manual/")
    expect(opened.value.get_by_role("heading", name="The games")).to_be_visible()


def test_a_return_visit_has_nothing_to_unpack(page):
    visit(page)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [url for url in fetched if url.endswith(".wasm")]
    assert [url for url in fetched if url.endswith(".xz")] == []


def test_a_stored_page_learns_the_address_that_phones_can_open(page, server):
    server.link_host = "192.168.1.20"
    visit(page)
    page.wait_for_function("() => document.cookie")
    assert Player(page).tap("sample").link().startswith(server.url("192.168.1.20"))


def test_the_site_can_be_installed(page):
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == page.url
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_new_release_is_offered_and_arrives_whole(page, server, hosted, next_release):
    page.locator("[data-action=sample]").first.click()
    before = facts(page)
    deploy(next_release, hosted)
    visit(page)

    offer = page.locator("#update")
    expect(offer).to_contain_text("A new version is ready", use_inner_text=True)
    expect(offer).to_be_visible(timeout=30_000)
    assert running_release(page) == "A"
    expect(offer).to_be_in_viewport(ratio=1)
    screen = page.locator(".screen").bounding_box()
    assert screen["y"] + screen["height"] <= offer.bounding_box()["y"]
    assert violations(page) == []

    lose_the_network(page, server)
    accept_update(page)
    assert running_release(page) == "B"
    assert facts(page) == before
    assert page.evaluate(STORED_FILES, CACHE) == files_of(next_release)
    expect(offer).to_be_hidden()


def test_later_leaves_the_fight_alone(page, hosted, next_release):
    deploy(next_release, hosted)
    page.evaluate("window.sameVisit = true; document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_role("button", name="Later").click()

    expect(page.locator("#update")).to_be_hidden()
    assert page.evaluate("window.sameVisit")
    assert running_release(page) == "A"


def test_another_tab_keeps_its_own_release(page, server, hosted, site_dir, next_release):
    deploy(next_release, hosted)
    other = page.context.new_page()
    visit(other)
    accept_update(other)
    lose_the_network(other, server)

    assert (running_release(page), running_release(other)) == ("A", "B")
    assert set(files_of(site_dir)) <= set(page.evaluate(STORED_FILES, CACHE))
    accept_update(page)
    assert running_release(page) == "B"


def test_a_half_uploaded_release_is_not_offered(page, page_problems, server, hosted, next_release):
    deploy(next_release, hosted)
    [app] = hosted.glob("assets/app-*.zip.xz")
    app.write_bytes(app.read_bytes()[:-1])
    outcome = page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
    }""")
    assert outcome == "redundant"
    expect(page.locator("#update")).to_be_hidden()
    page_problems[:] = [problem for problem in page_problems if "integrity" not in problem]

    lose_the_network(page, server)
    visit(page)
    assert running_release(page) == "A"


def test_retry_takes_a_new_release_when_the_stored_one_cannot_start(
    page, page_problems, hosted, next_release
):
    [app] = (path for path in page.evaluate(STORED_FILES, CACHE) if path.startswith("assets/app-"))
    page.evaluate(
        "async ([cache, app]) => (await caches.open(cache)).put(app, new Response())", [CACHE, app]
    )
    deploy(next_release, hosted)
    page.reload()

    page.get_by_role("button", name="Retry").click()
    page.wait_for_selector(READY)
    assert running_release(page) == "B"
    assert "No module named 'woundcard'" in page_problems.pop()


def test_an_emptied_cache_is_filled_again(page, server, site_dir):
    page.evaluate("cache => caches.delete(cache)", CACHE)
    visit(page)
    page.evaluate(
        """async ([name, count]) => {
            const cache = await caches.open(name);
            for (let frame = 0; frame < 2000 && (await cache.keys()).length < count; frame++) {
                await new Promise(requestAnimationFrame);
            }
        }""",
        [CACHE, len(files_of(site_dir))],
    )

    lose_the_network(page, server)
    visit(page)
    assert running_release(page) == "A"


def test_a_release_lost_from_both_cache_and_host_gives_way(page, hosted, next_release):
    page.evaluate("cache => caches.delete(cache)", CACHE)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    deploy(next_release, hosted)

    visit(page)
    assert running_release(page) == "B"
    expect(page.locator("#update")).to_be_hidden()
