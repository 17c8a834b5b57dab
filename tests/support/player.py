"""A player's hands on the built page, for the end-to-end tests."""

from playwright.sync_api import expect

from woundcard import games

BOOT_MS = 60_000


class Player:
    def __init__(self, page):
        self.page = page

    def visit(self, address=""):
        """Open the site, or a link to it, and wait for Python."""
        self.page.goto(address or "./")
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.locator("html[data-state=ready]").wait_for(state="attached", timeout=BOOT_MS)
        return self

    @property
    def front(self):
        """The open dialog, or else the page."""
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page.locator("#app")

    def control(self, action, **data):
        attributes = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        selector, front = f'[data-action="{action}"]{attributes}', self.front
        folded = f"details:not([open]):has(> :is(.menu, .offers) {selector}) > summary"
        for fold in front.locator(folded).all():
            fold.click()
        return front.locator(f"{selector}:visible").first

    def tap(self, action, **data):
        self.control(action, **data).click()
        return self._after_tap()

    def press(self, name):
        """Tap the button that has exactly this name."""
        self.front.get_by_role("button", name=name, exact=True).first.click()
        return self._after_tap()

    def _after_tap(self):
        fault = self.page.evaluate("document.getElementById('fault-details')?.value")
        assert not fault, fault
        return self

    def healthy(self, game):
        """From the first screen, make the game's sample character, unhurt."""
        name, setup = games.load(game).sample
        return self.tap("new-character", game=game).submit(name=name, **setup)

    def digits(self, number):
        for digit in str(number):
            self.page.locator(f"#digit-{digit}").click()
        return self

    def hit(self, amount, key="damage"):
        return self.digits(amount).tap(key)

    def roll(self, *faces):
        """Enter real dice. Several must have only one reading, or the dock asks which."""
        return self.digits("".join(map(str, faces))).tap("rolled")

    def fill(self, **fields):
        """Set fields of the open form by their names."""
        for name, value in fields.items():
            field = self.front.locator(f'[name="{name}"], [name="@{name}"]').first
            if not field.is_visible():
                field.locator("xpath=ancestor::details/summary").click()
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(str(value))
        return self

    def submit(self, **fields):
        self.fill(**fields).page.locator("#submit").click()
        return self._after_tap()

    def sees(self, **facts):
        """Wait for the open card to show these facts."""
        for name, value in facts.items():
            shown = self.page.locator(f'.card [data-fact="{name}"]').first
            expect(shown).to_have_attribute("data-value", str(value).lower())
        return self

    def link(self):
        """Open Share, and read the link."""
        link = self.tap("share").page.locator("#link").input_value()
        self.tap("close")
        return link
