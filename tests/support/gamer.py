"""A player who also runs a table, sends links and files, and reads what the page says."""

import re

from attrs import evolve
from playwright.sync_api import expect

from support.player import Player
from woundcard.storage.links import make_link, read_link
from woundcard.table.model import Table


def seated(card, **details):
    """A card of the Python API as a table holds it. `details` are its side, group or notes."""
    return evolve(read_link(card.link()).cards[0], **details)


def party_link(game, cards, name="The Long Road", **rulings):
    return make_link(Table(game, name=name, rulings=rulings, cards=tuple(cards)))


class Gamer(Player):
    @property
    def front(self):
        """The open dialog, or else the page: whichever holds when the locator is used."""
        return self.page.locator("dialog[open], #app:not(:has(dialog[open]))")

    @property
    def card(self):
        return self.page.locator(".card").first

    @property
    def dialog(self):
        return self.page.locator("dialog[open]")

    @property
    def prompt(self):
        return self.page.locator("#prompt")

    @property
    def readout(self):
        return self.page.locator("#readout")

    def follow(self, link):
        """Open a link, or its `#…` part, as far as the preview. Only a blank tab has to boot."""
        self.visit(link if "://" in link else f"./{link}")
        expect(self.page.locator("#screen-arrival")).to_be_visible()
        return self

    def keep(self, link):
        self.follow(link).tap("keep")
        expect(self.page.locator("#screen-table")).to_be_visible()
        return self

    def hit(self, amount, key="damage"):
        self.digits(amount).page.locator(f'#dock [data-action="{key}"]').click()
        return self._after_tap()

    def more(self, action, **data):
        return self.tap("more").tap(action, **data)

    def home(self):
        return self.to_table().tap("home")

    def reads(self, *texts, within=None):
        """Wait for these words to be on show, in the dialog if one is open."""
        for text in texts:
            expect(within or self.front).to_contain_text(text, use_inner_text=True)
        return self

    def lacks(self, *texts, within=None):
        for text in texts:
            expect(within or self.front).not_to_contain_text(text, use_inner_text=True)
        return self

    def undo_is(self, label):
        expect(self.page.locator("#undo")).to_have_attribute("title", f"Undo: {label}")
        return self

    def row(self, name):
        """A creature's row in the GM's list, or its chip."""
        group, _, number = name.rpartition(" ")
        whole = self.page.locator(".row").filter(has=self.page.get_by_text(name, exact=True))
        chip = self.page.locator(".minion", has_text=re.compile(rf"{group}\s+#{number}\s"))
        return whole.or_(chip) if group else whole

    def pools(self, pools):
        """Wait for the GM's list to show these main pools, by name."""
        for name, value in pools.items():
            shown = self.row(name).locator("[data-fact]").first
            expect(shown).to_have_attribute("data-value", str(value))
        return self

    def to_table(self):
        """A phone shows the list or one card. A laptop shows both already."""
        back = self.page.locator(".to-table")
        if back.is_visible():
            back.click()
        return self

    def choose(self, name):
        """Tap a row, and on a phone go on from its dock to the whole card."""
        self.to_table().row(name).click()
        if self.control("open-card").is_visible():
            self.tap("open-card")
        return self._after_tap()

    def select(self, *names):
        self.to_table().tap("selecting")
        for name in names:
            self.row(name).click()
        return self

    def acting(self, name):
        expect(self.page.locator("#rows .acting .name bdi").first).to_have_text(name)
        return self

    def download(self, action):
        """Tap a control, and return the name and the bytes of the file that it saves."""
        with self.page.expect_download() as saving:
            self.tap(action)
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    def upload(self, content, name="card.json"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.front.locator("[data-import]").set_input_files(file)
        return self

    def save(self):
        """Everything in storage but the notes that are no part of the save."""
        stored = self.page.evaluate("({...localStorage})")
        return {
            key: text
            for key, text in stored.items()
            if not key.endswith(("paint", "place", "mark"))
        }
