"""WebKitGTK, the nearest thing here to an iPhone's browser, on a display of its own."""

import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from woundcard.site.build import build
from woundcard.site.server import SiteServer


def installed(program, package):
    return shutil.which(program) or pytest.fail(f"{program} is missing: install {package}.")


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    if not (site := os.environ.get("WOUNDCARD_SITE")):
        build(site := tmp_path_factory.mktemp("webkit") / "site")
    with SiteServer(Path(site).resolve(), base_path="/woundcard/") as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.url()
        server.shutdown()


@pytest.fixture(scope="session")
def display():
    command = [installed("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display):
    driver = installed("WebKitWebDriver", "webkit2gtk-driver")
    service = Service(driver, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options=Options(), service=service) as browser:
        browser.set_window_size(390, 760)
        yield browser
