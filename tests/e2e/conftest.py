"""The built site, served as GitHub Pages would, and browsers to open it in."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
from filelock import FileLock
from playwright.sync_api import Browser, ConsoleMessage, Page, Request

from support.site import PLAIN_HOST
from woundcard.site.build import build
from woundcard.site.server import SiteServer

SIZES = {"phone": (360, 700), "laptop": (1280, 800)}
PAGES_MAX_AGE = 600

# Each test boots Python in a new context. These more than halve what that costs.
QUICK_BOOT = [
    # A test is over before optimised WebAssembly would pay for its compiling.
    "--js-flags=--liftoff-only",
    # Full Chromium starts processes for each context's address bar. This flag replaces
    # Playwright's own, so the second half repeats the part of that list that matters here.
    "--disable-features=InitialWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,"
    "WebUIOmniboxPopup,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch",
]
# One made-up name leads to this machine, for an origin that isn't secure. No other name resolves.
HOSTS = (
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1, EXCLUDE localhost"
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    """Chromium from the PATH if it is there, else Playwright's own."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return {**browser_type_launch_args, "executable_path": found, "args": [*QUICK_BOOT, HOSTS]}


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site, built once for all workers, or the one that WOUNDCARD_SITE names. Read only."""
    if prebuilt := os.environ.get("WOUNDCARD_SITE"):
        return Path(prebuilt).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with FileLock(shared / "site.lock"):
        if not (shared / "site" / "index.html").exists():
            build(shared / "site")
    return shared / "site"


@pytest.fixture(scope="session")
def serve() -> Iterator[Callable[[Path], SiteServer]]:
    """Serves a directory under a sub-path, on an origin of its own."""
    with ExitStack() as servers:

        def start(directory: Path) -> SiteServer:
            server = SiteServer(directory, base_path="/woundcard/", max_age=PAGES_MAX_AGE)
            servers.enter_context(server)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            servers.callback(server.shutdown)
            return server

        yield start


@pytest.fixture(scope="session")
def site_url(site_dir: Path, serve: Callable[[Path], SiteServer]) -> str:
    return serve(site_dir).url()


@pytest.fixture
def page_problems() -> Iterator[list[str]]:
    """Console errors, page errors and requests to other origins. Any that remain fail the test,
    so a test that provokes one checks it and then clears the list."""
    problems: list[str] = []
    yield problems
    assert not problems, "\n".join(problems)


@pytest.fixture
def new_page(
    browser: Browser, site_url: str, page_problems: list[str]
) -> Iterator[Callable[..., Page]]:
    """Makes a blank page in a clean, watched browser context.

    `size` is "phone", "laptop" or (width, height). Other options go to `browser.new_context`:
    `service_workers="allow"` lets the site work offline, and `base_url` names another site.
    """
    with ExitStack() as contexts:

        def make(size: str | tuple[int, int] = "phone", **options: Any) -> Page:
            width, height = SIZES[size] if isinstance(size, str) else size
            settings = {
                "base_url": site_url,
                "viewport": {"width": width, "height": height},
                "has_touch": size == "phone",
                "is_mobile": size == "phone",
                "service_workers": "block",
                **options,
            }
            origin = urlsplit(settings["base_url"])[:2]

            def check_message(message: ConsoleMessage) -> None:
                if message.type == "error":
                    page_problems.append(f"console: {message.text} ({message.location['url']})")

            def check_request(request: Request) -> None:
                if urlsplit(request.url.removeprefix("blob:"))[:2] != origin:
                    page_problems.append(f"request to another origin: {request.url}")

            context = browser.new_context(**settings)
            contexts.callback(context.close)
            context.on("console", check_message)
            context.on("request", check_request)
            context.on("weberror", lambda event: page_problems.append(f"page: {event.error}"))
            return context.new_page()

        yield make
