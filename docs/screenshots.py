"""Plays the built site, and writes the pictures in docs/images. `make screenshots` runs it."""

import shutil
import sys
import threading
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from woundcard.site.build import build
from woundcard.site.relay import EMBEDDED
from woundcard.site.server import SiteServer

DOCS = Path(__file__).parent
sys.path.append(str(DOCS.parent / "tests"))

from support.player import Player  # noqa: E402

PHONE, LAPTOP, GAP = (360, 700), (1280, 720), 32


def arrive(browser: Browser, url: str, size: tuple[int, int], theme: str) -> Player:
    page = browser.new_page(
        base_url=url,
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=1.5,
        color_scheme="dark" if theme == "dark" else "light",
        service_workers="block",
    )
    return Player(page).visit()


def picture(player: Player) -> Image.Image:
    player.page.locator("html:not([data-thinking])").wait_for(state="attached")
    player.page.mouse.move(0, 0)
    return Image.open(BytesIO(player.page.screenshot()))


def cards(browser: Browser, url: str) -> Image.Image:
    kalan = arrive(browser, url, PHONE, "light").healthy("lifeblood")
    kalan.hit(2, "brawl").hit(5).digits(7)
    mira = arrive(browser, url, PHONE, "dark").healthy("ilisara")
    mira.hit(30).roll(11).tap("round").roll(9)
    oren = arrive(browser, url, PHONE, "light").healthy("immortal-legacy")
    oren.press("Tainted").hit(14).roll(3).hit(15).roll(3)
    oren.tap("add_condition").press("Prone").tap("add_condition").press("Exposed").roll(2)
    shots = [picture(player) for player in (kalan, mira, oren)]
    width, height = shots[0].size
    row = Image.new("RGB", (3 * width + 4 * GAP, height + 2 * GAP), "#8a847a")
    for at, shot in enumerate(shots):
        row.paste(shot, (GAP + at * (width + GAP), GAP))
    return row


def table(browser: Browser, url: str) -> Image.Image:
    gm = arrive(browser, url, LAPTOP, "dark").tap("new-table", game="ilisara")
    gm.submit(name="The Frozen Pass")
    for name in ("Tor", "Mira Voss", "Sefa", "Ilya"):
        gm.tap("add").submit(name=name, max_hp=30, stamina=3, first_aid=2)
    gm.tap("add").submit(kind="enemy0", count=8).tap("start-fight")
    for field, score in zip(
        gm.front.locator("input[inputmode]").all(), (19, 16, 12, 7, 9), strict=True
    ):
        field.fill(str(score))
    gm.submit()

    def choose(name: str) -> Player:
        gm.page.locator("#rows [data-action=card]", has_text=name).first.click()
        return gm

    choose("Tor").hit(6).tap("more").tap("add_injury").press("Open Wound")
    choose("Ilya").hit(19)
    choose("#3").hit(9)
    choose("#5").hit(4)
    choose("Mira").hit(35).roll(6).tap("next").digits(12)
    return picture(gm)


def main() -> None:
    (DOCS / "images").mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch), relay=EMBEDDED)
        with SiteServer(Path(scratch)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            found = shutil.which("chromium") or shutil.which("chromium-browser")
            browser = playwright.chromium.launch(executable_path=found)
            for scene in (cards, table):
                image = (
                    scene(browser, server.url()).convert("RGB").quantize(dither=Image.Dither.NONE)
                )
                image.save(DOCS / "images" / f"{scene.__name__}.png", optimize=True)
            server.shutdown()


if __name__ == "__main__":
    main()
