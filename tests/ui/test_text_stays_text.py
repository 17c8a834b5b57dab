"""Markup, template syntax and right-to-left text show as typed, by every way in."""

import pytest

from support.headless import Tab, alone
from support.hostile import HOSTILE, KINDS, RIGHT_TO_LEFT, hostile_table
from woundcard.games import GAMES

every_text = pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
PLAIN = "Zzyzx"
READING = ("why", "more", "share", "log", "order", "time", "waiting", "player-view", "home")


def shape(tab):
    """The page with its text left out."""
    return [(each.tag, sorted(each.attributes)) for each in tab.page]


def screens_of(text):
    """Tabs that show each screen and dialog of a table that is full of this text."""
    tab = hostile_table(text)
    yield tab.think()
    yield tab.reopened().send(action="before-print")
    for action in READING:
        for control in tab.controls(action=action):
            yield tab.reopened().press(control)
    for action in ("correct", "notes", "rename-table", "delete-table", "copy-table", "remove"):
        yield tab.reopened().tap("more").tap(action)
    yield tab.reopened().tap("more").tap("effect").fill(lasts="turn_end")
    yield tab.reopened().tap("undo")
    yield tab.reopened().tap("selecting").tap("select", side="heroes")
    yield (sleeping := tab.reopened().act("sleep").think())
    yield sleeping.submit()
    yield (rolling := tab.reopened().act("start_drain").submit(name=text))
    yield rolling.tap("waiting")


def shared_link(tab):
    tab = tab.reopened().tap("share").fill(what="party").fill(enemies="on", notes="on")
    return tab.page.by_id("link")["value"]


def hero_opened(tab):
    return tab.press(tab.controls(action="card")[-1])


WAYS_IN = {
    "typed": lambda tab: tab,
    "save": lambda tab: tab.reopened(),
    "link": lambda tab: hero_opened(Tab(link=shared_link(tab)).tap("keep")),
    "file": lambda tab: hero_opened(
        Tab().open_file(tab.tap("more").tap("export-table").download).tap("keep")
    ),
}


@every_text
@pytest.mark.parametrize("way", WAYS_IN)
def test_every_text_field_shows_as_typed(way, text):
    tab = WAYS_IN[way](hostile_table(text))

    shown = tab.page.text + tab.reopened().tap("why", what="tracks.0").dialog.text
    assert [kind for kind in KINDS if f"{kind} {text}" not in shown] == []
    assert tab.details["title"] == f"table {text} · Woundcard"
    assert shape(tab) == shape(WAYS_IN[way](hostile_table(PLAIN)))


@every_text
def test_no_text_changes_the_markup_of_any_screen(text):
    # Of the same length, since the dock repeats only as many sentences as fit.
    harmless = PLAIN.ljust(len(text), "z")
    screens = zip(screens_of(text), screens_of(harmless), strict=True)
    for hostile, plain in screens:
        assert shape(hostile) == shape(plain)
        assert hostile.page.text.count(text) == plain.page.text.count(harmless)


@every_text
def test_a_preview_the_undo_label_and_the_log_show_it_as_typed(text):
    tab = hostile_table(text)
    assert f"hero {text}" in tab.page.by_id("undo")["title"]
    assert f"hero {text}" in tab.reopened().tap("undo").details["spoken"]
    assert f"person {text}" in tab.reopened().tap("log").tap("export-log").download

    link = shared_link(tab)
    tab.tap("more").tap("notes").submit(name="Renamed", group=f"group {text}")
    assert f"group {text}" in tab.tap("order").dialog.text
    preview = tab.send(action="link", text=link).page.text
    assert f"Name hero {text} → Renamed" in preview


@every_text
@pytest.mark.parametrize("game", GAMES)
def test_a_name_and_notes_show_as_typed_in_every_game(game, text):
    tab = Tab().tap("new-character", game=game).submit(name=text)
    tab.tap("more").tap("notes").submit(notes=f"{text}\n{text}").hit(99).settle_rolls()

    assert next(each for each in tab.page if each.tag == "h1").text == text
    assert tab.tap("more").tap("notes").field("name")["value"] == text
    assert tab.field("notes").text == f"\n{text}\n{text}"


@every_text
def test_a_feared_type_shows_as_typed(text):
    tab = alone("echelon").tap("more").tap("correct")
    tab.submit(fear=list(tab.field("fear"))[1]["value"]).act("name_fear").submit(damage_type=text)

    assert f"Fear of {text}" in tab.reopened().page.text


def test_right_to_left_text_cannot_turn_round_the_words_beside_it():
    def isolated(element):
        alone_in_it = element.text.strip().endswith(RIGHT_TO_LEFT)
        return element.tag in ("bdi", "option") or "dir" in element or alone_in_it

    loose = {
        f"<{each.tag} class={each.attributes.get('class')}> {each.text.strip()}"
        for tab in screens_of(RIGHT_TO_LEFT)
        for each in tab.page
        if any(isinstance(part, str) and RIGHT_TO_LEFT in part for part in each.content)
        and not isolated(each)
        and each.attributes.get("class") != "visually-hidden"
    }
    assert loose == set()
