"""A whole fight without a mouse, with each change announced once."""

import re

from playwright.sync_api import expect

from support.headless import Tab, at_a_table
from support.visits import arrive, stored
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves

LISTEN = """() => {
    window.heard = [];
    const live = "[role=status], [role=alert], [aria-live]";
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            const inert = target.closest("dialog") !== document.querySelector("dialog");
            if (inert || !target.closest(live)) continue;
            heard.push(...[...addedNodes].map((node) => node.textContent));
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


class Typist:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.page.evaluate(LISTEN)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.player

    def tab_to(self, selector):
        target = self.page.locator(selector).first
        for _ in range(80):
            if target.evaluate("(target) => target === document.activeElement"):
                return target
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def use(self, action):
        control = self.tab_to(f'{"dialog " * self.in_dialog()}[data-action="{action}"]:visible')
        self.keys("Enter")
        return control

    def in_dialog(self):
        return self.page.locator("dialog[open]").count()

    def heard(self):
        return " ".join(self.page.evaluate("heard.splice(0)"))

    def log(self):
        (timeline,) = Saves(MemoryStorage(stored(self.page))).timelines().values()
        return [line.text for line in timeline.latest()][::-1]

    def acts(self, *keys):
        """Press keys, and check that each sentence that they add to the log is announced once."""
        before = len(self.log())
        self.heard()
        self.keys(*keys)
        expect(self.page.locator("html")).not_to_have_attribute("data-thinking", "", timeout=30_000)
        told, heard = self.log()[before:], self.heard()
        assert told
        assert [heard.count(text) for text in told] == [told.count(text) for text in told]
        return self.player


def test_from_a_hit_to_dying_to_recovery_by_keyboard_alone(new_page):
    typist = Typist(arrive(page := new_page("laptop"), Tab()))
    typist.tab_to('[data-action="new-character"][data-game="ilisara"]')
    typist.keys("Enter")
    for field, value in (("@name", "Mira"), ("max_hp", "30"), ("stamina", "3")):
        typist.tab_to(f'[name="{field}"]')
        page.keyboard.type(value)
    typist.keys("Enter").sees(hp=30)
    expect(page.locator("#app h1")).to_be_focused()

    typist.keys("3", "0", "Enter")
    typist.acts("6", "Enter").sees(hp=0, fading=True)
    typist.keys("n")
    assert "Stamina" in typist.heard()
    typist.keys("2", "1", "Enter")
    assert "A d20 shows 1 to 20, not 21." in typist.heard()
    typist.acts("f").sees(hp=-5)
    typist.acts("9", "Shift+Enter").sees(hp=4)
    typist.keys("Control+z").sees(hp=-5)
    assert typist.heard() == "Undone: Heal 9."
    typist.keys("U", "n")
    typist.acts("p").sees(hp=4, fading=False)

    more = typist.use("more")
    expect(page.locator("#dialog-title")).to_be_focused()
    typist.keys("Escape")
    expect(more).to_be_focused()
    typist.keys("Enter")
    typist.use("correct")
    typist.tab_to("[name=hp]")
    typist.acts("3", "0", "Enter").sees(hp=30)
    expect(more).to_be_focused()

    typist.keys("?")
    listed = set(page.locator("dialog kbd").all_inner_texts())
    assert {"0–9", "Enter", "Shift+Enter", "n", "u", "?"} <= listed
    typist.tab_to("[data-setting=mute-keys]")
    typist.keys("Space", "Escape", "u").sees(hp=30)
    typist.keys("Control+z").sees(hp=4)


def test_a_whole_fight_at_a_table_by_keyboard_alone(new_page):
    typist = Typist(arrive(page := new_page("laptop"), at_a_table("ilisara")))
    name, rows = page.locator(".card .naming h1"), page.locator("#rows")

    typist.keys("a")
    expect(page.locator('[name="@query"]')).to_be_focused()
    typist.tab_to('[name="@name"]')
    typist.acts(*"Cy", "Enter")
    expect(rows).to_contain_text("Cy")

    typist.keys("n")
    typist.acts("4", "Enter").sees(hp=16)
    typist.keys("s", "x", "j", "x")
    typist.acts("2", "Enter")
    typist.keys("s").sees(hp=18)
    expect(name).to_have_text("Bo")
    typist.keys("1", "8", "Enter", "ArrowUp").sees(hp=14)
    typist.keys("w")
    assert "Lingering Injury" in typist.heard(), "a roll that is asked for must be announced"
    typist.acts("6", "Enter").sees(hp=0)
    typist.keys("n")
    assert "Bo’s turn." in typist.heard()
    typist.keys("n")
    assert "Stamina" in typist.heard(), "a roll that is asked for must be announced"
    typist.acts("p")
    expect(name).to_have_text("Bandit 1")
    typist.keys("k")
    expect(page.locator(".card .status")).to_have_text("Barely up")
    typist.acts("5", "Shift+Enter").sees(hp=5)

    typist.keys("v")
    expect(page.locator("#screen-players")).to_be_visible()
    typist.keys("v", "t")
    typist.use("night_rest")
    typist.tab_to("#submit")
    typist.keys("Enter")
    expect(page.locator("#dialog-receipt #dialog-title")).to_be_focused()
    typist.keys("Escape")
    assert page.evaluate("document.activeElement.closest('#app') !== null")

    in_use = page.locator("[data-keys]").evaluate_all("(all) => all.map((it) => it.dataset.keys)")
    typist.keys("?")
    listed = page.locator("dialog .keys").inner_text().replace("↓ ↑", "ArrowDown ArrowUp")
    assert set(" ".join(in_use).split()) - set(re.split(r"[\s()]+", listed)) <= {
        *"0123456789",
        "Undo",
        "Redo",
        "Escape",
    }
