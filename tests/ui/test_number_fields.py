"""Odd typing in every number field gives what was meant, or a message by the field."""

import pytest

from support.headless import alone, at_a_table
from woundcard import games

NONSENSE = ["abc", "2.5", "1e3", "9" * 30]
BLANKS = ["", " "]
MEANT = {" +3 ": 3, "−2": -2}


def forms_of(game):
    """Each form, as a start and a way to open it from there."""
    yield alone, lambda tab: tab.tap("home").tap("new-character", game=game)
    yield alone, lambda tab: tab.tap("more").tap("correct")
    yield wounded, lambda tab: tab.tap("more").tap("correct")
    yield alone, lambda tab: tab.tap("more").tap("effect").fill(name="Blessed")
    yield at_a_table, lambda tab: tab.tap("add").fill(kind="enemy0")
    yield at_a_table, lambda tab: tab.tap("order")
    for action in games.load(game).actions:
        hidden = {field.id: 0 for field in action.fields if field.hidden and field.type is int}
        for start in (alone, at_a_table) if action.for_party else (alone,):
            yield start, lambda tab, action=action, hidden=hidden: tab.act(action.id, **hidden)


def wounded(game):
    """A card with parts, such as injuries and hazards, whose numbers can be corrected too."""
    tab = alone(game)
    if game == "immortal-legacy":
        for action in ("start_drain", "death_mark"):
            tab.act(action).submit().settle_rolls()
        tab.act("shift_disposition").submit(person="Bo", levels=1).act("bleed")
    pool = next(iter(tab.facts.values()))
    return tab.settle_rolls().hit(int(pool) + 1).settle_rolls()


def number_fields(tab):
    """The rows of a table repeat the same fields, so one of each will do."""
    fields = tab.fields() if tab.dialog else []
    # Initiative takes decimals, and is tested with fights.
    fields = [each for each in fields if each.attributes.get("inputmode") == "numeric"]
    return {each["name"].rpartition(":")[1:]: each for each in reversed(fields)}.values()


def opener(base, open_form):
    """Opens the form anew each time, with its blanks filled in."""
    first = open_form(base.reopened())
    fields = first.fields() if first.dialog else ()
    blanks = {each["name"]: "1" for each in fields if each.attributes.get("value") == ""}

    def opened():
        tab = open_form(base.reopened())
        if blanks:
            # All at once: drawing the form again for each would take most of this test's time.
            tab.app.session.view.dialog.form.draft |= blanks
        return tab

    return opened


def complaint(tab, name):
    """The message that the field points to, if it is marked as the one at fault."""
    field = next((each for each in tab.fields() if each["name"] == name), None)
    if field is None or "aria-invalid" not in field:
        return ""
    return tab.page.by_id(field["aria-describedby"]).text


def outcome(tab):
    states = [[card.state for card in table.cards] for table in tab.tables.values()]
    return states, tab.details["spoken"]


@pytest.mark.parametrize("game", games.GAMES)
def test_every_number_field_takes_what_was_meant_or_says_what_it_takes(game):
    starts, tried = {}, 0
    for start, open_form in forms_of(game):
        base = starts[start] = starts.get(start) or start(game)
        opened = opener(base, open_form)
        for field in number_fields(opened().send(action="redraw")):
            name, tab, tried = field["name"], opened(), tried + 1
            low, high = (int(field.dataset.get(*end)) for end in (("low", -99), ("high", 999)))
            out_of_range = [typed for typed, meant in MEANT.items() if not low <= meant <= high]
            for typed in NONSENSE + out_of_range:
                tab.enter(field, typed).submit()
                assert "takes a whole number from" in complaint(tab, name), (name, typed)
                assert tab.field(name)["value"] == typed
                assert tab.storage.texts == base.storage.texts

            for typed in BLANKS:
                if "is blank" not in complaint(tab.enter(field, typed).submit(), name):
                    assert tab.reopened().tables == tab.tables
                    tab = opened()

            for typed in MEANT.keys() - out_of_range:
                odd = opened().enter(field, typed).submit()
                plain = opened().enter(field, str(MEANT[typed])).submit()
                assert outcome(odd) == outcome(plain), (name, typed)
                assert odd.reopened().tables == odd.tables
    assert tried > 20


def test_a_blank_is_never_taken_for_zero_where_a_number_is_needed():
    tab = alone("ilisara").tap("more").tap("correct").submit(hp=" ")

    assert "is blank" in complaint(tab, "hp")
    assert tab.facts["hp"] == "30"
