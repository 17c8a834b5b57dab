"""Who is at a table: added by the GM, or merged in from a link or a file."""

import pytest
from attrs import evolve

from support.tables import act, did, done, fact, said, seated
from woundcard import Refused
from woundcard.table import importing, merging
from woundcard.table.commands import (
    AddCards,
    AddEffect,
    Correct,
    EditCard,
    GiveTurn,
    Reorder,
    SetRulings,
)
from woundcard.table.exports import for_export
from woundcard.table.history import Timeline
from woundcard.table.import_commands import Import
from woundcard.table.model import MAX_CARDS, Effect, Until
from woundcard.table.viewers import Viewer

PARTY = did(evolve(seated("lifeblood", "A", "B"), name="Camp"), EditCard("a", {"notes": "Mine"}))


def names(table):
    return [card.name for card in table.cards]


def merged(sent, *tables, destination="t", their_rulings=False):
    here = {each.id: each for each in tables}
    taken = Import({each.id: Timeline(each) for each in tables}, "a link")
    taken.take(importing.plan_for(sent, here, destination), their_rulings=their_rulings)
    return [did(here.get(table_id), command) for table_id, command in taken.commands]


def sent(table, *card_ids):
    return for_export(table, Viewer(enemies=True, only=card_ids))


def test_copies_are_numbered_on_from_those_already_here():
    table = did(PARTY, AddCards("Bandit", count=2, enemy=True), AddCards("Bandit", enemy=True))
    assert names(table) == ["A", "B", "Bandit 1", "Bandit 2", "Bandit 3"]
    assert len({card.id for card in table.cards}) == 5


def test_a_table_holds_500_cards_whose_names_all_fit():
    table = did(PARTY, AddCards("x" * 80, count=MAX_CARDS - 2))
    assert max(map(len, names(table))) <= 80
    with pytest.raises(Refused, match="at most 500"):
        did(table, AddCards("One more"))
    with pytest.raises(Refused, match="at most 500"):
        merged(sent(seated("lifeblood", "C"), "c"), table, destination="t")


def test_reordering():
    assert names(did(PARTY, Reorder(("b", "a")))) == ["B", "A"]


def test_a_correction_is_logged_triggers_nothing_and_passes_the_validator():
    play = done(seated("ilisara", "A"), Correct("a", {"hp": -2}))
    assert (fact(play.table, "hp"), fact(play.table, "injuries"), play.waiting) == (
        [-2],
        [[]],
        set(),
    )
    assert "20 → −2" in said(play)[0]
    with pytest.raises(Refused, match="above its maximum"):
        did(PARTY, Correct("a", {"lifeblood": 11}))


def test_an_update_keeps_the_seat_and_the_notes():
    link = sent(act(PARTY, "a", "damage", amount=3), "a")
    (table,) = merged(link, did(PARTY, EditCard("a", {"enemy": True})))
    assert fact(table, "lifeblood") == [7, 10]
    assert (table.cards[0].notes, table.cards[0].enemy) == ("Mine", True)


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("Mine", "", "Mine"),
        ("", "Theirs", "Theirs"),
        ("Shared\nMine", "Shared\nTheirs", "Shared\nMine\nTheirs"),
        ("Mine\nTheirs", "Theirs", "Mine\nTheirs"),
        ("m" * 1_500, "t" * 1_500, "m" * 1_500),
    ],
    ids=lambda each: each[:8],
)
def test_notes_are_added_to_and_never_replaced(mine, theirs, both):
    assert merging.both_notes(mine, theirs) == both


def test_the_same_link_again_changes_nothing():
    table = did(PARTY, AddEffect(("a",), Effect("Hex", Until.TURN_START, anchor="b")))
    assert merged(sent(table, "a"), table) == [table]


def test_a_link_only_adds_or_updates():
    link = sent(evolve(seated("lifeblood", "B", "C"), name="Old name"), "b", "c")
    (table,) = merged(link, PARTY)
    assert (table.name, names(table)) == ("Camp", ["A", "B", "C"])


def test_many_arrivals_are_one_line_of_the_log():
    taken = Import({}, "a link")
    taken.take(importing.plan_for(PARTY, {}))
    assert said(done(None, taken.commands[0][1])) == ["2 cards arrive from a link."]


def test_a_table_of_another_game_is_never_touched_even_with_the_same_ids():
    (table,) = merged(seated("echelon", "A"), PARTY)
    assert table.game == "echelon" and table.id != PARTY.id


def test_a_character_at_two_tables_is_updated_at_the_one_it_was_sent_from():
    hurt = act(PARTY, "a", "damage", amount=3)
    assert merged(hurt, PARTY, evolve(PARTY, id="other")) == [hurt]


def test_the_receiving_tables_rulings_win_unless_it_says_otherwise():
    link = sent(did(PARTY, SetRulings({"round_seconds": "10"})), "a")
    assert list(importing.ruling_differences(link, PARTY)) == [
        "Length of a round: “6 seconds” here, “10 seconds” there"
    ]
    assert merged(link, PARTY)[0].rulings == {}
    assert merged(link, PARTY, their_rulings=True)[0].rulings == {"round_seconds": "10"}


def test_a_copy_has_new_ids_throughout():
    table = did(did(PARTY, GiveTurn("b")), AddEffect(("a",), Effect("Hex")))
    copy = merging.named_copy_of(table)
    assert not {copy.id, *(card.id for card in copy.cards)} & {"t", "a", "b"}
    assert copy.turn == copy.cards[0].effects[0].anchor == copy.cards[1].id
    assert names(merging.named_copy_of(seated("echelon", "A"))) == ["A (copy)"]
