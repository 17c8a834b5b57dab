"""A short evening in Firefox. Playwright drives only its own build, so Puppeteer does it."""

import json
import subprocess
from functools import partialmethod
from pathlib import Path

import pytest

from support.short_evening import installed, play, served_site
from woundcard.site.registries import node_modules


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def call(self, name, *arguments):
        print(json.dumps([name, *arguments]), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    go = partialmethod(call, "go")
    reload = partialmethod(call, "reload")
    run = partialmethod(call, "run")
    click = partialmethod(call, "click")
    press = partialmethod(call, "press")


@pytest.fixture
def firefox():
    program = installed("firefox-esr", "firefox-esr", "firefox")
    command = ["node", Path(__file__).with_name("driver.mjs"), node_modules(), program]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as driver:
        yield Firefox(driver)


def test_a_short_evening_in_firefox(firefox, tmp_path):
    with served_site(tmp_path) as url:
        play(firefox, url)
        assert firefox.call("errors") == []
