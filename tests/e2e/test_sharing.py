"""Cards that travel by link and by QR code."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated

HEROES = ("Ash", "Bryn", "Cole", "Dara", "Edda", "Finn")


def injured(name):
    card = woundcard.new("ilisara", name, max_hp=30, stamina=3)
    return card.play("damage", amount=33, answers=["broken_arm"])


def scanned(player):
    expect(player.page.locator("#qr")).to_be_visible(timeout=30_000)
    player.page.locator("#qr").scroll_into_view_if_needed()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(player.page.screenshot())))
    return code.text


def test_a_card_goes_from_player_to_gm_by_qr_code_and_back_by_link(new_page):
    player = Gamer(new_page(color_scheme="dark")).visit().healthy("ilisara")
    player.hit(33).roll(6).tap("round").tap("share")
    link = scanned(player)
    assert link == player.page.locator("#link").input_value()
    assert len(link) <= 500
    player.tap("close")

    gm = Gamer(new_page("laptop", permissions=["clipboard-read", "clipboard-write"]))
    gm.follow(link).sees(hp=-3).reads("Mira Voss", "Broken Arm", "Waiting on a roll")
    assert gm.save() == {}
    gm.tap("decline").lacks("Mira Voss")
    assert gm.save() == {}
    assert "#" not in gm.page.url

    gm.tap("new-table", game="ilisara").submit().tap("paste").submit(link=link).tap("keep")
    gm.reads("Our table").pools({"Mira Voss": -3}).roll(20).hit(9, "heal").sees(hp=6)
    gm.tap("share").press("Copy the link")
    expect(gm.page.locator("#qr")).to_be_visible(timeout=30_000)
    expect(gm.dialog.locator("[data-copy]")).to_have_attribute("data-done", "Copied")

    player.follow(gm.page.evaluate("navigator.clipboard.readText()"))
    player.reads("Newer than yours", "−3 → 6").tap("keep").sees(hp=6)
    expect(player.prompt).to_have_count(0)
    expect(player.home().page.locator(".saved")).to_have_count(1)

    gm.tap("close").more("notes").submit(notes="Owes the guild.")
    player.tap("table").hit(1).more("rulings").dialog.locator("[value=stops]").check()
    gm.follow(player.tap("close").link()).reads("6 → 5", "The rulings differ").tap("keep")
    gm.pools({"Mira Voss": 5}).reads("Owes the guild.").more("rulings")
    expect(gm.dialog.locator("[value=carries]")).to_be_checked()


def test_an_older_link_says_so_and_is_applied_once_at_most(new_page):
    older = woundcard.new("ilisara", "Mira").link()
    player = Gamer(new_page()).keep(older).hit(5).sees(hp=15)
    saved = player.save()

    player.follow(older).reads("Older than yours", "20 → 15")
    expect(player.page.locator(".decide .primary")).to_have_text("Keep mine")
    assert player.save() == saved
    player.tap("decline").hit(2).reload().sees(hp=13)

    player.follow(older).tap("keep").sees(hp=20).tap("undo").sees(hp=13).tap("redo")
    player.hit(2).reload().sees(hp=18)
    assert "#" not in player.page.url

    player.follow(older).tap("keep-both").sees(hp=20).home()
    expect(player.page.locator(".saved b")).to_have_text(["20", "18"])


def test_a_link_keeps_any_name_and_bears_punctuation_but_says_when_it_is_cut(new_page):
    name = "Zoë 龍 🐉 #&%"
    sender = Gamer(new_page()).visit().tap("new-character", game="lifeblood").submit(name=name)
    link = sender.link()

    receiver = Gamer(new_page()).visit(link[:-10]).reads("This link was cut short")
    assert receiver.save() == {}
    for ending in ".)":
        receiver.follow(link + ending)
        expect(receiver.card.locator("h2")).to_have_text(name)
        receiver.tap("decline")
    receiver.tap("paste").submit(link=f"> {link[:70]}\n> {link[70:140]}\u200b{link[140:]}")
    receiver.tap("decline").keep(f"{link[:90]} {link[90:]}")
    expect(receiver.card.locator("h1")).to_have_text(name)


def test_the_sender_chooses_what_goes_and_is_offered_a_file_when_it_is_too_much(new_page):
    heroes = [seated(injured(name), notes=f"{name} is cursed.") for name in HEROES]
    foes = [seated(woundcard.new("ilisara", f"Bandit {n}"), enemy=True) for n in range(1, 151)]
    gm = Gamer(new_page("laptop")).keep(party_link("ilisara", heroes + foes)).tap("share")
    link, contents = gm.page.locator("#link"), gm.page.locator("#contents")

    def sent():
        return {card.name: seated(card).notes for card in woundcard.from_link(link.input_value())}

    gm.reads(*HEROES, "no notes", within=contents).lacks("Bandit", within=contents)
    assert sent() == dict.fromkeys(HEROES, "")
    assert len(link.input_value()) <= 1_300
    assert scanned(gm) == link.input_value()

    gm.fill(notes=True).reads("with notes", within=contents)
    assert sent() == {name: f"{name} is cursed." for name in HEROES}

    gm.lacks("Discord").fill(enemies=True).reads("Bandit 1", "too long for Discord")
    assert len(link.input_value()) > 2_000
    expect(gm.page.locator("#qr")).to_have_count(0)
    _, file = gm.download("export-card")
    assert b"Bandit 150" in file

    gm.choose("Ash").tap("share")
    assert sent() == {"Ash": ""}


def test_a_link_opens_though_a_redraw_has_just_tidied_the_address(new_page):
    fragment = woundcard.new("ilisara", "Mira").link().partition("#")[2]
    player = Gamer(new_page()).visit()
    player.page.evaluate(
        "(link) => { location.hash = link; history.replaceState(null, '', location.pathname); }",
        fragment,
    )
    player.reads("Mira", "From a link")
