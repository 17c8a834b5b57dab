"""A short evening in WebKit."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

PATIENCE_SECONDS = 90


class Hands:
    def __init__(self, browser):
        self.browser = browser
        self.wait = WebDriverWait(browser, PATIENCE_SECONDS, 0.05, [StaleElementReferenceException])

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        def first_in_sight(_):
            return next((each for each in self.all(selector) if each.is_displayed()), None)

        return self.wait.until(first_in_sight, f"nothing shows as {selector}")

    def gone(self, selector):
        self.wait.until(lambda _: not self.all(selector), f"{selector} is still there")

    def ready(self):
        self.find("html[data-state=ready] .screen")

    def tap(self, *actions):
        for action in actions:
            self.find(f"#digit-{action}" if action.isdigit() else f"[data-action={action}]").click()

    def hp_becomes(self, hp):
        self.find(f'.card [data-fact=hp][data-value="{hp}"]')

    def overflows(self):
        return self.browser.execute_script(
            """return [...document.querySelectorAll("html, .scroller, .dialog-body, #dock")]
                .filter((each) => each.scrollWidth > each.clientWidth + 1)
                .map((each) => each.className)"""
        )


def test_a_hit_a_roll_a_reload_a_dialog_and_a_link(webkit, site_url):
    hands = Hands(webkit)
    webkit.get(site_url)
    hands.ready()
    hands.find("[data-action=sample][data-game=ilisara]").click()
    hands.tap("3", "0", "damage")
    hands.find("#prompt")

    webkit.refresh()
    hands.ready()
    assert hands.find("#prompt-title").text == "Lingering Injury"
    hands.tap("6", "rolled")
    hands.hp_becomes(0)
    assert "%" in hands.find("#chance").text
    assert hands.overflows() == []

    hands.tap("share")
    hands.find("#qr")
    link = hands.find("#link").get_attribute("value")
    assert hands.overflows() == []
    ActionChains(webkit).send_keys(Keys.ESCAPE).perform()
    hands.gone("dialog")

    hands.tap("more", "correct")
    field = hands.find("[name=hp]")
    field.send_keys(Keys.END, Keys.BACKSPACE, "7", Keys.ENTER)
    hands.hp_becomes(7)
    hands.tap("more")
    hands.find("dialog")
    webkit.execute_script("history.back()")
    hands.gone("dialog")

    webkit.get("about:blank")
    webkit.get(link)
    hands.ready()
    assert "7 → 0" in hands.find(".differences").text
    hands.tap("keep")
    hands.hp_becomes(0)
    assert "#" not in webkit.current_url
    hands.tap("undo")
    hands.hp_becomes(7)
    assert hands.all("#not-saved") == []
