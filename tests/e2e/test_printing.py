"""Paper: dark ink on white and one card a page, whatever the screen's theme."""

import io
import re
import zlib

from PIL import Image
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated

_TEXT_COLOUR = re.compile(rb"([\d.]+) ([\d.]+) ([\d.]+) rg|\bBT\b")


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def inks_in(pdf):
    """The colour in force at each run of text, as its lightness from 0 to 1."""
    for stream in re.findall(rb"/FlateDecode\s*/Length \d+>> stream\n(.*?)\nendstream", pdf, re.S):
        lightness = None
        for found in _TEXT_COLOUR.finditer(zlib.decompress(stream)):
            if found[1]:
                lightness = sum(map(float, found.groups())) / 3
            elif lightness is not None:
                yield lightness


def test_the_dark_theme_prints_dark_ink_on_white_one_card_a_page(new_page):
    mira = (
        woundcard.new("ilisara", "Mira")
        .play("damage", amount=9)
        .play("add_injury", injury="open_wound")
    )
    cards = [seated(mira), *(seated(woundcard.new("ilisara", name)) for name in ("Tor", "Ash"))]
    gm = Gamer(new_page("laptop", color_scheme="dark")).keep(party_link("ilisara", cards))
    page = gm.page

    def corner():
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((1, 1))

    assert max(corner()) < 64
    table = page.pdf(print_background=True)
    assert pages_in(table) == 3
    inks = set(inks_in(table))
    assert inks
    assert max(inks) < 0.5

    # A headless browser has no print dialog to hold the printout open.
    page.evaluate("window.print = () => { document.body.dataset.printed = 'yes' }; null")
    gm.choose("Mira").more("print")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.emulate_media(media="print")
    assert corner() == (255, 255, 255)
    gm.reads("Mira", "Open Wound").lacks("Tor", "Undo")
    assert pages_in(page.pdf()) == 1

    # Older Chrome on Android lays the pages out again after it has said that it is done.
    page.evaluate(
        "for (const name of ['afterprint', 'beforeprint']) dispatchEvent(new Event(name))"
    )
    gm.reads("Mira").lacks("Tor")
    assert pages_in(page.pdf()) == 1
