"""Links: as chat apps pass them on, and how long they are."""

import re
import tracemalloc
from random import Random

import pytest
from attrs import evolve

import woundcard
from storage.rig import link_of, party
from woundcard import Refused, games
from woundcard.storage.links import MAX_LINK, make_link, read_link
from woundcard.table import ancestry
from woundcard.table.apply import apply
from woundcard.table.commands import EditCard
from woundcard.table.exports import for_export
from woundcard.table.history import Timeline
from woundcard.table.model import Effect, Table, Until
from woundcard.table.viewers import Viewer

ADDRESS = "https://a-long-user-name.github.io/woundcard/"
NAME = "Zoë 龍 🐉 #&%"

INJURIES = {
    "lifeblood": [("damage", {"amount": 3, "brawl": True}), ("damage", {"amount": 10})],
    "ilisara": [
        *(("add_injury", {"injury": each}) for each in ("open_wound", "broken_leg", "maimed")),
        ("exhaust", {}),
        ("wait", {"minutes": 7}),
        ("damage", {"amount": 28}),
    ],
    "immortal-legacy": [
        ("damage", {"amount": 14, "tainted": True}),
        ("fatigue", {}),
        ("death_mark", {}),
        *(("add_condition", {"condition": each}) for each in ("prone", "rattled", "exposed")),
        ("bleed", {}),
    ],
    "echelon": [("stress", {"amount": 3}), ("damage", {"amount": 30}), ("damage", {"amount": 1})],
    "fifth-edition": [
        *(("add_condition", {"condition": each}) for each in ("poisoned", "frightened")),
        ("exhaustion", {}),
        ("damage", {"amount": 30}),
        ("round", {}),
    ],
    "own-game": [
        *(("add_condition", {"condition": each}) for each in ("Poisoned", "Prone")),
        ("damage", {"amount": 30}),
        ("round", {}),
    ],
}
NAMES = ["Mira Voss", "Tor Ironhand", "Kalan of Satarla", "Wren", "Old Oren", "Zoë Brightwater"]


def injured(game_id, at):
    setup = games.load(game_id).sample.setup
    card, dice = woundcard.new(game_id, NAMES[at], **setup), Random(at)
    for action, values in INJURIES[game_id]:
        values = values | {"amount": values["amount"] + at % 3} if "amount" in values else values
        answers = []
        while True:
            try:
                card = card.play(action, answers=answers, **values)
                break
            except woundcard.NeedsAnswer as need:
                thrown = need.prompt.dice and need.prompt.dice.throw(lambda n: dice.randint(2, n))
                answers.append(thrown or next(iter(need.prompt.open_options())))
    return read_link(card.link()).cards[0]


@pytest.mark.parametrize("game_id", games.GAMES)
def test_an_injured_card_takes_500_characters_and_six_1300(game_id):
    cards = tuple(injured(game_id, at) for at in range(6))
    lengths = [len(ADDRESS + make_link(Table(game_id, cards=(card,)))) for card in cards]
    assert max(lengths) <= 500
    assert len(ADDRESS + make_link(Table(game_id, name="Our table", cards=cards))) <= 1_300


@pytest.mark.parametrize("game_id", games.GAMES)
def test_an_injured_card_stays_under_500_characters_however_long_it_is_played(game_id):
    """It goes round twenty tables, each of which has counted millions of taps."""
    dice = Random(game_id)
    for at in range(6):
        card = injured(game_id, at)
        for lap in range(40):
            table = Table(
                game_id, "t", cards=(card,), holder=f"{Random(lap % 20).getrandbits(20):05x}"
            )
            rename = EditCard(card.id, {"name": NAMES[(at + lap + 1) % 6]})
            table = apply(Timeline(table), rename, now=dice.randrange(10**7)).timeline.table
            link = ADDRESS + make_link(for_export(table, Viewer()))
            assert len(link) < 500
            arrived = read_link(link).cards[0]
            assert ancestry.relation(arrived, card) is ancestry.Relation.NEWER
            card = table.cards[0]


@pytest.mark.parametrize(
    "wrap",
    [
        " ",
        "\n",
        "\r\n    ",
        "\n> ",
        "\n>> ",
        "%20",
        "%0A",
        "%0D%0A",
        "\u200b",
        "\xad",
        "\xa0",
        "\\",
    ],
    ids=ascii,
)
def test_a_link_opens_however_it_was_wrapped(wrap):
    card = woundcard.new("ilisara", NAME)
    link = ADDRESS + card.link()
    for width in (1, 24, 47, 72):
        wrapped = wrap.join(link[at : at + width] for at in range(0, len(link), width))
        assert woundcard.from_link(f"Here: {wrapped} see you on Friday") == [card]


def test_a_link_opens_with_markdowns_escapes():
    cards = [woundcard.new("ilisara", f"Mira {n}") for n in range(20)]
    escaped = [re.sub("([_#-])", r"\\\1", card.link()) for card in cards]
    assert any("\\_" in link for link in escaped)
    assert [woundcard.from_link(link)[0] for link in escaped] == cards


def test_half_a_link_with_words_after_it_still_says_cut_short():
    with pytest.raises(Refused, match="cut short"):
        read_link(woundcard.new("ilisara", NAME).link()[:60] + " is my card, see you on Friday" * 9)


@pytest.mark.parametrize("past", ["x", "12345", "abcde1 ", "abcde" + "1" * 13, "abcde1 " * 20, 7])
def test_a_damaged_past_is_refused(past):
    card = {"id": "a", "name": "A", "state": {"hp": 5, "max_hp": 5}, "past": past}
    with pytest.raises(Refused, match="past"):
        read_link(link_of({"woundcard": 2, "table": {"game": "ilisara", "cards": [card]}}))


@pytest.mark.parametrize("wrapping", ["{}", "{}.", "({})", "Look: <{}>!", " {}\n"])
def test_a_link_opens_whatever_stands_around_it(wrapping):
    link = woundcard.new("ilisara", NAME).link()
    assert woundcard.from_link(wrapping.format(ADDRESS + link))[0].name == NAME


def test_a_link_opens_when_percent_encoded():
    link = woundcard.new("ilisara", NAME).link()
    assert woundcard.from_link(link.replace("#", "%23").replace("=", "%3D"))[0].name == NAME


def test_a_link_cut_anywhere_says_so():
    link = woundcard.new("ilisara", NAME).link()
    for length in range(len("#card="), len(link) - 2):
        with pytest.raises(Refused, match="cut short"):
            read_link(link[:length])


def test_a_link_ends_in_a_letter_that_no_chat_app_trims():
    assert {woundcard.new("echelon", "x" * n).link()[-1] for n in range(1, 30)} == {"A"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "isn't a link"),
        (ADDRESS, "isn't a link"),
        (None, "is text"),
        ("#card=AAAAAAAA", "damaged"),
        ("#card=" + "A" * MAX_LINK, "64 KB"),
        (link_of({"woundcard": 1, "table": {"game": "ilisara"}}), "no card"),
        (link_of({"woundcard": 99}), "newer"),
        (link_of(" " * 30_000_000), "10 MB"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_link(text)


@pytest.mark.parametrize("item", ["[],", "0,", '"",', "[", '"\\'])
def test_a_bomb_is_refused_in_bounded_memory(item):
    link = link_of('{"woundcard":1,"table":[' + item * (9_900_000 // len(item)))
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match=r"values|cut short|damaged"):
            read_link(link)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


def test_too_much_for_a_link_is_refused_when_it_is_made():
    dice, table = Random(1), party(size=100)
    cards = tuple(evolve(card, notes=dice.randbytes(1_000).hex()) for card in table.cards)
    with pytest.raises(Refused, match="Send a file"):
        make_link(evolve(table, cards=cards))


def test_a_link_leaves_behind_notes_and_the_clock():
    table = party()
    effect = Effect("Hexed", Until.TURN_START, anchor="camp1")
    card = evolve(table.cards[0], notes="A traitor", effects=(effect,))
    table = evolve(table, cards=(card, *table.cards[1:]), round=4, turn="camp1")
    bare = evolve(card, notes="")
    assert for_export(table, Viewer(only=["camp0"])) == Table("lifeblood", cards=(bare,))
    assert for_export(table, Viewer(notes=True, only=["camp0", "camp1"])).cards[0] == card
