"""Exporting and importing files, and saving the log."""

import codecs
import json

from playwright.sync_api import expect

import woundcard
from support.gamer import Gamer, party_link, seated


def resaved(content):
    """As a Windows editor that formats JSON would write it."""
    text = json.dumps(json.loads(content), indent=2, sort_keys=True)
    return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()


def test_a_card_a_table_and_everything_go_out_and_come_back_with_preview_and_undo(new_page):
    cards = [seated(woundcard.new("echelon", "Ash"), notes="Owes money.")]
    cards.append(seated(woundcard.new("echelon", "Ogre", max_hp=30), enemy=True))
    sender = Gamer(new_page("laptop")).keep(party_link("echelon", cards, mortality_table="house"))
    sender.choose("Ogre").hit(4).tap("more")
    table_name, table = sender.download("export-table")
    sender.keep(woundcard.new("lifeblood", "Zoë").link()).hit(3).tap("more")
    card_name, card = sender.download("export-table")
    assert (table_name, card_name) == ("woundcard-the-long-road.json", "woundcard-zoë.json")
    _, everything = sender.hit(2).home().download("export-all")

    receiver = Gamer(new_page()).visit()
    saved = receiver.page.locator(".saved")
    receiver.upload(card).reads("From a file", "Zoë").sees(lifeblood=7)
    assert receiver.save() == {}
    receiver.tap("keep").sees(lifeblood=7).reads("Weapon for 3: 10 → 7.").tap("undo")
    expect(saved).to_have_count(0)
    receiver.tap("redo").keep(woundcard.new("ilisara", "Mira").link()).home()

    receiver.upload(resaved(everything)).reads("The Long Road", "Newer than yours", "7 → 5")
    receiver.tap("keep")
    expect(saved).to_have_count(3)
    expect(saved.filter(has_text="Zoë").locator("b")).to_have_text("5")
    receiver.tap("undo")
    expect(saved).to_have_count(2)
    expect(saved.filter(has_text="Zoë").locator("b")).to_have_text("7")

    receiver.upload(table).reads("Ash", "Ogre").tap("keep").pools({"Ogre": 26})
    receiver.choose("Ash").reads("Owes money.").more("rulings")
    expect(receiver.dialog.locator("[name=mortality_table][value=house]")).to_be_checked()
    receiver.tap("close").tap("more").upload(resaved(table)).reads("just the same")
    receiver.lacks("Updating brings")


def test_a_file_that_holds_no_card_is_refused_with_the_cause(new_page):
    player = Gamer(new_page()).keep(woundcard.new("lifeblood", "Kalan").link()).home()
    _, whole = player.download("export-all")
    saved = player.save()
    for content, cause in (
        (b"{}", "unknown kind of file"),
        (b"", "is empty"),
        (whole[: len(whole) // 2], "was cut short"),
        (player.page.screenshot(), "isn't UTF-8 text"),
        (b'{"woundcard": 1, "tables": []}', "holds no card"),
    ):
        player.upload(content).reads(cause, within=player.page.locator("#message.bad"))
        assert player.save() == saved


def test_the_log_is_saved_as_text_oldest_line_first(new_page):
    player = Gamer(new_page()).keep(woundcard.new("lifeblood", "Zoë").link())
    player.hit(3).tap("round").hit(1, "heal").more("log")
    name, content = player.download("export-log")
    assert name == "woundcard-zoë-log.txt"
    assert content.decode().splitlines()[1:] == [
        "[Round 1] Zoë: Weapon for 3: 10 → 7.",
        "[Round 2] Round 2 begins.",
        "[Round 2] Zoë: Healed for 1: 7 → 8.",
    ]
