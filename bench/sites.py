"""The three sites under test, served as GitHub Pages would, and a phone to open them on."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Playwright

from woundcard.site.build import build
from woundcard.site.registries import node_modules
from woundcard.site.relay import embedded_relay
from woundcard.site.server import SiteServer

PAGES_MAX_AGE = 600
PATIENCE_MS = 120_000

_HEAD = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
_HELLO = f"""{_HEAD}
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{{"interpreter": "./pyodide/pyodide.mjs"}}'>
from pyscript import document
document.body.append("Hello, world")
document.documentElement.dataset.state = "ready"
</script>
"""
_PLAIN = f"""{_HEAD}
<html data-state="ready">
<h1>0</h1>
<button style="padding: 2em" onclick="document.querySelector('h1').textContent++">Add one</button>
"""


@contextmanager
def served(root: Path) -> Iterator[str]:
    """Build `woundcard/`, `hello/` and `plain/` under `root`, and yield their parent's URL."""
    build(root / "woundcard", relay="/relay")
    shutil.copytree(node_modules() / "pyodide", root / "hello" / "pyodide")
    shutil.copytree(node_modules() / "@pyscript" / "core" / "dist", root / "hello" / "pyscript")
    (root / "hello" / "index.html").write_text(_HELLO, encoding="utf-8")
    (root / "plain").mkdir()
    (root / "plain" / "index.html").write_text(_PLAIN, encoding="utf-8")
    with SiteServer(root, max_age=PAGES_MAX_AGE) as server, embedded_relay() as relay_port:
        server.relay_port = relay_port
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.url()
        server.shutdown()


@contextmanager
def phone(playwright: Playwright, profile: Path) -> Iterator[Page]:
    """A browser with a new profile on disk, so that its caches work as a real phone's do."""
    shutil.rmtree(profile, ignore_errors=True)
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        viewport={"width": 360, "height": 700},
        has_touch=True,
        is_mobile=True,
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        yield context.pages[0]


def visit(page: Page, url: str) -> None:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    page.wait_for_function(
        "() => probe.ready || document.querySelector('button[onclick]')", polling=200
    )


def settle(page: Page) -> None:
    """Wait until the page has worked out any odds."""
    page.locator("html:not([data-thinking])").wait_for(state="attached")
