"""Text stays text in a real browser, by every way in, and the policy stands behind that."""

from playwright.sync_api import expect

from support.hostile import HOSTILE, KINDS, MARKUP, PYTHON, hostile_table
from support.player import Player
from support.visits import arrive, hold_python, import_file, painted_for_next_time


def shows(page, *texts, within="#app"):
    for text in texts:
        expect(page.locator(within)).to_contain_text(text)
    assert page.locator("#app script, #app xmp, #app img[src=x]").count() == 0
    assert page.evaluate("window.ran") is None


def test_typed_linked_and_imported_text_shows_as_typed(new_page):
    player = Player(page := new_page("laptop")).visit()
    for text in HOSTILE.values():
        player.tap("new-character", game="lifeblood").submit(name=text)
        expect(page.locator("#app h1")).to_have_text(text)
        expect(page).to_have_title(f"{text} · Woundcard")
        player.tap("more").tap("notes").submit(notes=text).tap("more").tap("notes")
        expect(page.locator("textarea[name=notes]")).to_have_value(text)
        player.tap("close").tap("home")
        shows(page, text)

    sender = hostile_table(PYTHON).tap("share").fill(what="party").fill(enemies="on", notes="on")
    page.evaluate(
        "(hash) => (location.hash = hash)", sender.page.by_id("link")["value"].split("#")[1]
    )
    shows(page, f"table {PYTHON}", f"hero {PYTHON}", f"enemy {PYTHON}")
    player.tap("keep").tap("next")
    shows(page, PYTHON, within="#announcer")

    player.tap("home")
    import_file(page, hostile_table(MARKUP).tap("more").tap("export-table").download)
    shows(page, f"table {MARKUP}", f"hero {MARKUP}", f"enemy {MARKUP}")
    player.tap("keep").tap("log")
    shows(page, f"cause {MARKUP}", f"person {MARKUP}", within="dialog")
    player.tap("close").tap("player-view")
    shows(page, f"table {MARKUP}", f"hero {MARKUP}", f"enemy {MARKUP}", f"effect {MARKUP}")


def test_saved_text_shows_as_typed_on_the_card_on_paper_and_in_the_early_paint(new_page):
    text = f"{PYTHON[:18]}<img src=x onerror=ran=1>\"'</bdi>{{{{7*7}}}} שלום"
    every_kind = [f"{kind} {text}" for kind in KINDS]
    page = arrive(new_page("laptop"), hostile_table(text)).page
    shows(page, *every_kind)
    shows(page, f"hero {text}", within="#undo")

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    shows(page, f"hero {text}", f"notes {text}", f"drain {text}", within=".printout")
    page.evaluate("dispatchEvent(new Event('afterprint'))")

    painted_for_next_time(page)
    release = hold_python(page)
    page.reload()
    shows(page, *every_kind)
    expect(page).to_have_title(f"table {text} · Woundcard")
    shows(release().page, *every_kind)


def test_the_policy_allows_only_the_sites_own_origin(new_page, page_problems, serve, tmp_path):
    (tmp_path / "other.js").write_text("window.ran = 1")
    other = f"{serve(tmp_path).url()}other.js"
    page = new_page()
    hold_python(page)
    page.goto("./")

    refused = page.evaluate(
        """(other) => new Promise((resolve) => {
            const refused = [];
            addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
                if (refused.push(effectiveDirective) === 5) resolve(refused.sort());
            });
            const add = (tag, details) =>
                document.body.append(Object.assign(document.createElement(tag), details));
            add("script", { src: other });
            add("script", { text: "window.ran = 1" });
            add("img", { src: other });
            fetch(other).catch(() => {});
            setTimeout("window.ran = 1");
        })""",
        other,
    )

    assert refused == ["connect-src", "img-src", "script-src", "script-src-elem", "script-src-elem"]
    assert page.evaluate("window.ran") is None
    page.close()
    page_problems.clear()
