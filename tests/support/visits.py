"""For end-to-end tests that begin with something already saved, or watch what the page does."""

import json
from uuid import uuid4

from support.player import Player

PREFIX = "woundcard:/woundcard/:"


def _before_next_visit(page, script):
    once = json.dumps(str(uuid4()))
    page.add_init_script(
        f"""if (location.protocol === "http:" && !sessionStorage[{once}]) {{
            sessionStorage[{once}] = "done";
            {script}
        }}"""
    )


def plant(page, texts):
    """Have these in storage when the site next opens."""
    prefixed = {PREFIX + key: text for key, text in texts.items()}
    _before_next_visit(page, f"Object.assign(localStorage, {json.dumps(prefixed)})")


def arrive(page, tab):
    """Open the site on what a headless tab has saved, at the same place."""
    plant(page, tab.storage.texts | {"place": tab.details["place"]})
    return Player(page).visit()


def stored(page):
    texts = page.evaluate("({ ...localStorage })")
    return {key.removeprefix(PREFIX): text for key, text in texts.items() if key.startswith(PREFIX)}


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8")


def import_file(page, text):
    file = {"name": "cards.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("[data-import]").set_input_files(file)


def hold_python(page):
    """Keep the runtime from arriving on the next visit, until the returned function is called."""
    _before_next_visit(
        page,
        """const gate = new Promise((open) => (window.letPythonCome = open));
        const ordinary = fetch;
        window.fetch = async (...request) => {
            if (String(request[0]).includes(".wasm")) await gate;
            return ordinary(...request);
        };""",
    )

    def release():
        page.evaluate("letPythonCome()")
        return Player(page).ready()

    return release


def painted_for_next_time(page):
    """Wait until the page has kept a copy of the screen for the present save."""
    paint, head = json.dumps(f"{PREFIX}paint"), json.dumps(f"{PREFIX}head")
    # A function, as the page's policy forbids the eval that a bare expression needs.
    page.wait_for_function(
        f"""() => {{
            const paint = JSON.parse(localStorage[{paint}] ?? null);
            return paint?.stamp[1] === localStorage[{head}] && paint.place === history.state.place;
        }}"""
    )


def set_hidden(page, hidden):
    """Playwright's pages are always in sight, so this only tells the page otherwise."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
