"""A short evening in WebKitGTK, the nearest thing here to an iPhone's browser."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from support.short_evening import installed, play, served_site


class WebKit:
    def __init__(self, driver):
        self.driver = driver
        self.go, self.reload = driver.get, driver.refresh

    def run(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, expression):
        self.run(expression).click()

    def press(self, *keys):
        codes = (getattr(Keys, key.upper(), key) for key in keys)
        ActionChains(self.driver).send_keys(*codes).perform()


@pytest.fixture
def display():
    command = [installed("xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display):
    program = installed("webkit2gtk-driver", "WebKitWebDriver")
    service = Service(program, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options=Options(), service=service) as driver:
        driver.set_window_size(390, 760)
        yield WebKit(driver)


def test_a_short_evening_in_webkit(webkit, tmp_path):
    with served_site(tmp_path) as url:
        play(webkit, url)
