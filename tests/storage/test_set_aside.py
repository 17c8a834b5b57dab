"""What can't be read is named and kept untouched, and the rest opens."""

import json

import pytest
from attrs import evolve

from storage.rig import Quota, keys_of, on_disk, party, put, saved, tap
from woundcard import Refused
from woundcard.storage import formats
from woundcard.storage.files import read_file
from woundcard.storage.saves import EARLIER_SAVE, Saves
from woundcard.table.history import LOST_PAGE
from woundcard.table.model import MAX_CARDS, Encounter, Job, Skip

INN = party(table_id="inn")
CRYPT = Encounter("crypt", "The crypt", (evolve(party().cards[0], id="wight", name="Wight"),))
PREPARED = evolve(party(), off_stage=(CRYPT,))
DAMAGE = {
    "cut short": lambda text: text[:-9],
    "newer Woundcard": lambda text: text.replace('"woundcard":2', '"woundcard":99'),
    "missing": lambda _text: None,
}


def damage(storage, key, how):
    text = DAMAGE[how](storage.texts.pop(key))
    storage.texts |= {} if text is None else {key: text}


def key_with(storage, kind, words):
    (key,) = [key for key in keys_of(storage, kind) if words in storage.get(key)]
    return key


def reasons(storage):
    saves = Saves(storage)
    saves.timelines()
    return " ".join(each.reason for each in saves.set_aside())


def busy_evening(storage):
    """Everything that removes keys: taps, deletions, and running out of room."""
    saves = Saves(storage)
    for number in range(12):
        put(saves, party(size=1, table_id=f"brief{number}"))
        put(saves, None, table_id=f"brief{number}")
    for _ in range(30):
        tap(saves, "inn")
    storage.room = storage.used
    tap(saves, "inn")
    assert not saves.trouble
    storage.room = float("inf")


@pytest.mark.parametrize("how", DAMAGE)
def test_a_bad_card(how):
    storage = saved(party(), INN, storage=Quota())
    key = key_with(storage, "card:camp", "Hero 1")
    whole = storage.get(key)
    damage(storage, key, how)
    damaged = storage.get(key)
    assert [card.name for card in tap(Saves(storage)).cards] == ["Hero 0", "Hero 2"]
    busy_evening(storage)
    assert "Hero 1 can't be read" in reasons(storage) and how in reasons(storage)
    assert storage.get(key) == damaged
    storage.set(key, whole)
    assert on_disk(storage)["camp"].card("camp1") == party().cards[1]


def test_a_bad_card_outlives_its_table_being_deleted_and_restored():
    storage = saved(party())
    damage(storage, key := key_with(storage, "card", "Hero 1"), "cut short")
    put(Saves(storage), None, table_id="camp")
    saves = Saves(storage)
    saves.commit({"camp": saves.timeline("camp").undone(saves.tick())})
    assert key in storage.texts and "Hero 1" in reasons(storage)


def test_a_bad_card_does_not_close_a_table_that_fills_up():
    storage = saved(party())
    damage(storage, key_with(storage, "card", "Hero 1"), "cut short")
    put(Saves(storage), party(size=MAX_CARDS))
    assert len(on_disk(storage)["camp"].cards) == MAX_CARDS


def test_a_card_whose_key_is_garbled_in_the_index_is_not_swept():
    storage = saved(party())
    key, (index,) = key_with(storage, "card", "Hero 1"), keys_of(storage, "table")
    storage.set(index, storage.get(index).replace(key, "card:camp:garbled"))
    tap(Saves(storage))
    assert key in storage.texts


def test_a_bad_encounter_outlives_its_table_being_deleted_and_restored():
    storage = saved(PREPARED)
    damage(storage, key := key_with(storage, "card", "The crypt"), "newer Woundcard")
    put(Saves(storage), None, table_id="camp")
    saves = Saves(storage)
    saves.commit({"camp": saves.timeline("camp").undone(saves.tick())})
    assert key in storage.texts and "The crypt" in reasons(storage)


def test_a_deleted_table_with_a_bad_encounter_is_not_forgotten():
    storage = saved(PREPARED, INN, storage=Quota())
    damage(storage, key := key_with(storage, "card", "The crypt"), "newer Woundcard")
    put(Saves(storage), None, table_id="camp")
    busy_evening(storage)
    assert key in storage.texts and "The crypt" in reasons(storage)


def test_an_encounter_whose_key_is_garbled_in_the_index_is_not_swept():
    storage = saved(PREPARED)
    key, (index,) = key_with(storage, "card", "The crypt"), keys_of(storage, "table")
    storage.set(index, storage.get(index).replace(key, "card:camp:garbled"))
    tap(Saves(storage))
    assert key in storage.texts


@pytest.mark.parametrize("how", [*DAMAGE, "no game “chess”"])
def test_a_bad_table(how):
    storage = saved(party(), INN, taps=60, storage=Quota())
    (index,) = keys_of(storage, "table:camp")
    if how in DAMAGE:
        damage(storage, index, how)
    else:
        storage.set(index, storage.get(index).replace("lifeblood", "chess"))
    parts = {key: text for key, text in storage.texts.items() if ":camp:" in key}
    assert on_disk(storage) == {"inn": INN}
    busy_evening(storage)
    put(Saves(storage), party())
    assert parts.items() <= storage.texts.items()
    assert how.replace("missing", "damaged") in reasons(storage)
    assert parts.items() <= json.loads(Saves(storage).rescue_file())["storage"].items()


@pytest.mark.parametrize("how", DAMAGE)
def test_a_bad_head(how):
    storage = saved(party(), INN, taps=5, storage=Quota())
    tables = on_disk(storage)
    damage(storage, "head", how)
    before = dict(storage.texts)
    assert (on_disk(storage), storage.texts) == (tables, before)
    busy_evening(storage)
    table = tap(Saves(storage))
    assert before.items() <= storage.texts.items()
    assert on_disk(storage)["camp"] == table
    assert how in reasons(storage)


def test_a_head_that_has_lost_a_table_does_not_lose_it():
    storage = saved(party(), INN)
    head = json.loads(storage.get("head"))
    del head["tables"]["inn"]
    storage.set("head", json.dumps(head))
    tap(Saves(storage))
    assert on_disk(storage)["inn"] == INN


def test_a_bad_step_or_page_costs_only_itself():
    storage = saved(party(), taps=2)
    table, (page,) = on_disk(storage)["camp"], keys_of(storage, "log")
    for key in (*keys_of(storage, "step"), page):
        damage(storage, key, "cut short")
    saves, damaged = Saves(storage), storage.get(page)
    with pytest.raises(Refused, match=r"can't be taken\. It was cut short"):
        saves.timeline("camp").undone(0)
    tap(saves)
    timeline = Saves(storage).timeline("camp")
    assert (timeline.undone(0).table, storage.get(page)) == (table, damaged)
    assert tuple(timeline.latest())[1:] == LOST_PAGE


def test_discarding_removes_one_thing_and_nothing_else():
    storage = saved(party(), INN, party(table_id="ship"))
    damage(storage, card := key_with(storage, "card:camp", "Hero 1"), "cut short")
    damage(storage, keys_of(storage, "table:ship")[0], "cut short")
    damage(storage, "head", "cut short")
    tables, saves = on_disk(storage), Saves(storage)
    saves.discard(EARLIER_SAVE)
    assert [each.id for each in saves.set_aside()] == ["ship", card]
    assert "head" not in storage.texts and len(keys_of(storage, "card")) == 9
    saves.discard("ship")
    assert len(keys_of(storage, "card")) == 6
    saves.discard(card)
    assert (len(keys_of(storage, "card")), reasons(storage), on_disk(storage)) == (5, "", tables)


def test_the_rescue_file_imports_what_can_be_read_and_names_the_rest():
    storage = saved(party(), INN, taps=2)
    damage(storage, key_with(storage, "card:inn", "Hero 1"), "cut short")
    # As the loader writes it: with keys that are no part of the save.
    by_loader = json.dumps({"woundcard": 1, "storage": storage.texts | {"place": "home//"}})
    for text in (Saves(storage).rescue_file(), by_loader):
        contents = read_file(text.encode())
        assert [each.table for each in contents.tables] == list(on_disk(storage).values())
        assert len(contents.tables[0].log) == 2
        assert contents.unread == ("The card of Hero 1 can't be read. It was cut short.",)


@pytest.mark.parametrize("how", DAMAGE)
def test_the_rescue_file_brings_back_the_cards_of_a_table_that_cannot_be_read(how):
    storage = saved(party(), taps=2)
    cards = on_disk(storage)["camp"].cards
    damage(storage, keys_of(storage, "table")[0], how)
    ((table, _),) = read_file(Saves(storage).rescue_file().encode()).tables
    assert (table.name, sorted(table.cards, key=lambda card: card.id)) == (
        "Rescued cards",
        [*cards],
    )


def test_the_rescue_file_brings_back_the_encounters_of_a_table_that_cannot_be_read():
    storage = saved(PREPARED)
    damage(storage, keys_of(storage, "table")[0], "cut short")
    ((table, _),) = read_file(Saves(storage).rescue_file().encode()).tables
    assert (len(table.cards), table.off_stage) == (3, (CRYPT,))


def test_a_card_that_is_rescued_from_two_parts_comes_back_once():
    # A write that stops while a card goes off stage leaves it in both places.
    leaving = evolve(CRYPT, cards=(*CRYPT.cards, party().cards[0]))
    storage = saved(party())
    other = saved(evolve(party(size=0), off_stage=(leaving,)))
    storage.texts |= {key: other.get(key) for key in keys_of(other, "card")}
    damage(storage, keys_of(storage, "table")[0], "cut short")
    ((table, _),) = read_file(Saves(storage).rescue_file().encode()).tables
    assert (len(table.cards), table.off_stage) == (3, (CRYPT,))


def test_a_roll_that_the_rules_no_longer_ask_for_is_played_on_and_its_skip_paused():
    card = evolve(party().cards[0], queue=(Job(action="damage", values={"amount": 1}),))
    stalled = evolve(party(), cards=(card,), skip=Skip("wait", {card.id: {"minutes": 1}}, 60, 60))
    timeline = Saves(saved(stalled)).timeline("camp")
    (card,) = timeline.table.cards
    assert (card.queue, card.state.missing, timeline.table.skip.paused) == ((), 1, True)
    assert len(list(timeline.latest())) == 1


def test_a_migration_that_trips_over_its_data_is_a_refusal(monkeypatch):
    monkeypatch.setattr(formats, "FORMAT", 3)
    monkeypatch.setitem(formats.MIGRATIONS, 2, lambda data: data["absent"])
    with pytest.raises(Refused, match="older format, and damaged"):
        read_file(b'{"woundcard": 2}')
