"""From the first byte to Python's answer, and every way that this can fail."""

import json
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

import woundcard
from support.axe import violations
from support.player import Player
from support.site import READY, copy_project, run_python
from support.visits import hold_python, plant
from woundcard import games
from woundcard.site.build import build
from woundcard.site.bundles import OLDEST_BROWSERS
from woundcard.site.project import installed_project
from woundcard.site.registries import node_modules
from woundcard.site.server import SiteServer, gzipped

FAILED = "html[data-state=failed] #loading-failure"
WASM = "**/pyodide.asm.wasm.xz"
PREFIX = "woundcard:/woundcard/:"


def hold_back(page, pattern):
    """Leave matching requests unanswered, and return them."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_first_screen_shows_every_game_and_counts_bytes(new_page, site_dir, theme):
    page = new_page((320, 568), color_scheme=theme)
    held = hold_back(page, WASM)
    page.goto(".")

    downloads = json.loads(page.locator("#runtime").text_content())["downloads"]
    on_disk = {each["source"]: (site_dir / each["source"]).stat().st_size for each in downloads}
    arrived = sum(size for path, size in on_disk.items() if ".wasm" not in path)
    share = arrived / sum(on_disk.values())
    expect(page.get_by_role("progressbar")).to_have_js_property("value", share)
    expect(page.locator("#loading")).to_contain_text(f"{int(share * 100)}%")
    expect(page.locator("#app").get_by_text("A living character card")).to_be_visible()
    expect(page.get_by_role("img", name="Wren is dying")).to_be_in_viewport(ratio=1)
    for game in games.GAMES:
        expect(Player(page).control("sample", game=game)).to_be_in_viewport(ratio=1)
    assert violations(page) == []

    held[0].continue_()
    page.wait_for_selector(READY)
    expect(page.locator("#loading")).to_be_hidden()


def test_the_last_choice_made_while_loading_is_carried_out(new_page):
    page = new_page()
    hold_python(page)
    page.goto(".")
    player = Player(page).tap("sample", game="ilisara").tap("new-table", game="echelon")
    player.control("sample", game="fifth-edition").press("Enter")
    release = hold_python(page)
    page.reload()
    expect(page.locator("#pending")).to_have_text(
        "Opens once loaded: Try a sample, Fifth edition (5E)"
    )
    release().sees(hp=0, status="dying").tap("home")
    expect(page.locator(".tile.saved")).to_have_count(1)


def test_the_first_screen_needs_no_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(".")
    expect(page.get_by_role("heading", name="Fifth edition (5E)")).to_be_in_viewport()
    expect(page.locator("noscript p")).to_be_in_viewport()


def test_a_link_shows_no_games_to_choose_while_it_loads(new_page):
    page = new_page()
    hold_back(page, WASM)
    page.goto(f"./{woundcard.new('ilisara', 'Mira').link()}")
    expect(page.get_by_text("Your link opens as soon as")).to_be_visible()
    expect(page.locator("[data-action]")).to_have_count(0)


def test_over_a_painted_card_only_a_thin_bar_shows(new_page):
    page = new_page()
    plant(page, {"head": "{}"})
    hold_back(page, WASM)
    page.goto(".")
    page.locator("#app").evaluate("app => app.innerHTML = '<p>Mira</p>'")

    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#loading-status")).to_be_hidden()
    assert page.locator("#loading").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 4}


@pytest.mark.parametrize(
    "lost",
    ["loader-*", "bridge-*", "pyscript-*", "*/pyodide.asm.mjs", "*/*.xz", "library-*", "app-*"],
)
def test_a_lost_file_is_reported_and_retry_recovers(new_page, page_problems, lost):
    page = new_page()
    page.route(f"**/assets/{lost}", lambda route: route.fulfill(status=404), times=1)
    page.goto(".")
    page.wait_for_selector(FAILED)

    expect(page.get_by_role("alert")).to_contain_text("Woundcard couldn't start")
    expect(page.get_by_role("button", name="Download saved data")).to_be_hidden()
    page.get_by_role("button", name="Retry").click()
    page.wait_for_selector(READY)
    assert any("404" in problem for problem in page_problems)
    page_problems.clear()


@pytest.mark.parametrize("damage", [lambda body: body[:1000], lambda body: bytes(len(body))])
def test_a_damaged_runtime_is_reported(new_page, page_problems, site_dir, damage):
    [wasm] = site_dir.rglob("*.wasm.xz")
    page = new_page()
    body = damage(wasm.read_bytes())
    page.route(WASM, lambda route: route.fulfill(body=body))
    page.goto(".")

    page.wait_for_selector(FAILED)
    expect(page.locator("#loading-cause")).to_contain_text("arrived damaged")
    page.close()
    page_problems.clear()


FAILING_FIRST_SCREEN = """
import js
from pyodide.ffi import create_proxy

@create_proxy
def answer(*event):
    raise LookupError("no such game")

js.setTimeout(js.woundcard.connect, 0, answer, answer)
"""


@pytest.mark.parametrize(
    "main", ["raise LookupError('no such game')", FAILING_FIRST_SCREEN], ids=["main", "screen"]
)
def test_an_exception_while_starting_is_reported(new_page, page_problems, serve, tmp_path, main):
    project = copy_project(tmp_path / "project")
    (project.root / "py" / "main.py").write_text(main)
    build(tmp_path / "site", project)
    page = new_page(base_url=serve(tmp_path / "site").url())
    page.goto(".")

    page.wait_for_selector(FAILED)
    page.get_by_text("What went wrong").click()
    expect(page.get_by_text("LookupError: no such game")).to_be_visible()
    assert len(page_problems) == 1
    page_problems.clear()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_saved_data_is_offered_when_python_never_starts(new_page, page_problems, theme):
    saved = {"head": '{"tables": []}', "card:1": "Zoë 龍 🐉 \n cut sho"}
    stored = {PREFIX + key: text for key, text in saved.items()}
    stored |= {f"{PREFIX}paint": "{}", "woundcard:/another-site/:head": "theirs"}
    page = new_page((320, 568), color_scheme=theme)
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.route("**/assets/loader-*", lambda route: route.abort())
    page.goto(".")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download saved data").click()
    assert download.value.suggested_filename == "woundcard-rescue.json"
    assert json.loads(download.value.path().read_bytes()) == {"woundcard": 1, "storage": saved}
    assert violations(page) == []
    assert len(page_problems) == 1
    page_problems.clear()


def test_over_plain_http_webassembly_comes_as_it_is_whatever_its_label(new_page, site_dir):
    [wasm] = site_dir.rglob("*.wasm")
    page = new_page()
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.route("**/*.wasm", lambda route: route.fulfill(path=wasm, content_type="text/plain"))
    unwanted = hold_back(page, WASM)
    page.goto(".")
    page.wait_for_selector(READY)
    assert unwanted == []


class PoorHost(SiteServer):
    """Its first answer for the WebAssembly stops halfway: in silence, or by hanging up."""

    def __init__(self, directory, *, hangs_up, takes_ranges):
        super().__init__(directory)
        self.ranges, self.carry_on = [], threading.Event()
        [wasm] = directory.rglob("*.wasm.xz")
        content, host = wasm.read_bytes(), self
        self.half = len(content) // 2

        class Handler(self.RequestHandlerClass.func):
            def do_GET(self):
                if not self.path.endswith(wasm.name):
                    return super().do_GET()
                host.ranges.append(wanted := self.headers["Range"])
                start = int(wanted[6:-1]) if wanted and takes_ranges else 0
                self.send_response(206 if start else 200)
                if start:
                    last = len(content) - 1
                    self.send_header("Content-Range", f"bytes {start}-{last}/{len(content)}")
                self.send_header("Content-Length", str(len(content) - start))
                self.end_headers()
                if len(host.ranges) > 1:
                    return self.wfile.write(content[start:])
                self.wfile.write(content[: host.half])
                host.carry_on.wait()
                return None if hangs_up else self.wfile.write(content[host.half :])

        self.RequestHandlerClass = partial(Handler, directory=str(directory))


@pytest.fixture
def halfway(new_page, site_dir):
    """Makes a page that has all but the second half of the WebAssembly, and its host."""
    with ExitStack() as stack:

        def start(*, hangs_up=False, takes_ranges=True):
            host = stack.enter_context(
                PoorHost(site_dir, hangs_up=hangs_up, takes_ranges=takes_ranges)
            )
            threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(host.shutdown)
            stack.callback(host.carry_on.set)
            page = new_page((320, 568), base_url=host.url())
            page.clock.install()
            page.goto(".")
            files = json.loads(page.locator("#runtime").text_content())["downloads"]
            total = sum(each["size"] for each in files)
            share = (total - files[-1]["size"] + host.half) / total
            expect(page.get_by_role("progressbar")).to_have_js_property("value", share)
            return page, host

        yield start


@pytest.mark.parametrize(("hangs_up", "takes_ranges"), [(False, True), (True, False)])
def test_a_stopped_download_offers_retry_and_keeps_what_came(
    halfway, page_problems, hangs_up, takes_ranges
):
    page, host = halfway(hangs_up=hangs_up, takes_ranges=takes_ranges)
    if hangs_up:
        host.carry_on.set()
    else:
        page.clock.fast_forward(16_000)
    expect(page.get_by_role("heading", name="The download has stopped")).to_be_visible()
    assert violations(page) == []

    page.evaluate("window.sameVisit = true")
    page.get_by_role("button", name="Retry").click()
    page.wait_for_selector(READY)
    assert page.evaluate("window.sameVisit")
    assert host.ranges == [None, f"bytes={host.half}-"]
    page_problems[:] = [each for each in page_problems if "CONTENT_LENGTH_MISMATCH" not in each]


def test_a_download_that_wakes_up_needs_no_tap(halfway):
    page, host = halfway()
    page.clock.fast_forward(16_000)
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    host.carry_on.set()
    page.wait_for_selector(READY)
    assert host.ranges == [None]


@pytest.mark.parametrize("missing", ["WebAssembly", "String.prototype.toWellFormed"])
def test_a_browser_that_cannot_run_python_is_told_which_can(new_page, page_problems, missing):
    page = new_page()
    page.add_init_script(f"delete window.{missing}")
    downloads = hold_back(page, "**/*.xz")
    page.goto(".")

    page.wait_for_selector(FAILED)
    words = page.get_by_role("alert").inner_text()
    assert all(f"{name} {version}" in words for name, version in OLDEST_BROWSERS.items())
    assert "connection" not in words
    assert downloads == []
    assert "WebAssembly" in page_problems.pop()


def test_python_starts_where_the_browser_blocks_databases_and_workers(new_page):
    page = new_page(service_workers="allow")
    page.add_init_script("""
        const blocked = { get() { throw new DOMException("Blocked", "SecurityError"); } };
        Object.defineProperty(window, "indexedDB", blocked);
        Object.defineProperty(navigator, "serviceWorker", blocked);
    """)
    page.goto(".")
    expect(page.locator(READY)).to_be_attached(timeout=30_000)


def test_a_first_visit_fetches_each_file_once_and_keeps_to_its_budget(new_page):
    page = new_page()
    page.goto(".")
    page.wait_for_selector(READY)
    page.evaluate("document.fonts.ready.then(() => {})")
    fetched = page.evaluate("""() => ["navigation", "resource"]
        .flatMap((type) => performance.getEntriesByType(type))
        .map(({ name, encodedBodySize }) => [name, encodedBodySize])""")

    assets = [url for url, _ in fetched if "/assets/" in url]
    assert len(assets) == len(set(assets))
    assert not [url for url in assets if "feature-" in url or url.endswith((".zip", ".wasm"))]
    assert not [url for url, _ in fetched if "manual" in url]
    # Stock PyScript is these and its own scripts, so this errs on the strict side.
    pyodide = node_modules() / "pyodide"
    stock = (pyodide / "python_stdlib.zip").stat().st_size
    for name in ("pyodide.asm.wasm", "pyodide.asm.mjs"):
        stock += len(gzipped((pyodide / name).read_bytes()))
    assert 0.5 < sum(size for _, size in fetched) / stock <= 0.85


def test_on_this_machine_links_name_the_address_that_phones_can_open(new_page, serve, site_dir):
    server = serve(site_dir)
    server.link_host = "192.168.1.20"
    player = Player(new_page(base_url=server.url())).visit().tap("sample")
    assert player.link().startswith(f"{server.url('192.168.1.20')}#")
    server.link_host = ""
    assert player.reload().link().startswith(f"{server.url()}#")


def test_the_trimmed_library_serves_rare_paths(new_page):
    page = new_page()
    page.goto(".")
    page.wait_for_selector(READY)
    code = """
        import attrs, datetime, inspect, markupsafe, traceback, warnings

        @attrs.frozen
        class Hero:
            stamina: int | None

        try:
            Hero(3).stamnia
        except AttributeError:
            hint = traceback.format_exc().split(". ")[-1].strip()
        with warnings.catch_warnings(record=True) as caught:
            warnings.warn("careful")
        [
            hint,
            len(caught),
            str(inspect.signature(Hero)),
            datetime.datetime.strptime("2 May 2026", "%d %B %Y").month,
            markupsafe.Markup("<b>&minus;2</b>").striptags(),
            b"\\xef\\xbb\\xbf{}".decode("utf-8-sig"),
            "{}".encode("utf-16").decode("utf-16"),
        ]
    """
    expected = ["Did you mean: 'stamina'?", 1, "(stamina: int | None) -> None", 5, "−2", "{}", "{}"]
    assert run_python(page, code) == expected


def test_markup_that_slips_into_the_page_runs_nothing(new_page, page_problems):
    page = new_page()
    page.goto(".")
    page.wait_for_selector(READY)
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("""() => document.body.insertAdjacentHTML("beforeend", `
            <script type="py">import js; js.window.ran = "Python"</script>
            <img src="static/icons/mark.svg" onload="window.ran = 'JavaScript'">
        `)""")

    assert (
        run_python(page, "import asyncio, js; await asyncio.sleep(0); hasattr(js, 'ran')") is False
    )
    assert len(page_problems) == 1
    page_problems.clear()


def test_served_unbuilt_the_page_says_how_to_build_it(new_page, serve, tmp_path: Path):
    root = installed_project().root
    shutil.copy(root / "index.html", tmp_path)
    shutil.copytree(root / "static", tmp_path / "static")
    page = new_page(base_url=serve(tmp_path).url())
    page.goto(".")

    text = page.locator("body").inner_text()
    assert "make serve" in text
    assert "GitHub Actions" in text
    assert "{{" not in text
