"""What a card shows: only what is so, and only what it can use."""

from support.headless import Tab, alone, at_a_table


def own_log(tab):
    (log,) = (each for each in tab.page if each.attributes.get("class") == "own-log")
    return [each.text.strip() for each in log if each.tag == "li"]


def test_an_undone_hit_is_marked_on_each_card_that_it_reached():
    tab = at_a_table("fifth-edition").hit(4).tap("undo")
    assert own_log(tab)[0] == "Undone: Damage 4, Ana."
    tab.tap("selecting").tap("select", side="heroes").hit(2).tap("selecting").tap("undo")
    assert own_log(tab.tap("card"))[0] == "Undone: Damage 2, 2 characters."


def test_rests_leave_the_card_while_a_fight_is_on():
    tab = at_a_table("fifth-edition").hit(4).tap("open-card")
    assert tab.controls(offer="long_rest")
    assert not tab.tap("next").tap("card").controls(offer="long_rest")


def test_a_dying_card_stays_open_through_rounds_outside_a_fight():
    tab = at_a_table("fifth-edition").tap("end-fight").tap("close")
    bo = tab.app.session.table.cards[1].id
    tab.tap("card", card=bo).hit(10).tap("round").tap("answer", answer="failed")
    assert tab.app.session.view.card == bo


def test_a_hit_on_the_dying_is_previewed_by_its_failure():
    tab = alone("fifth-edition").hit(24).type(3)
    assert "2 failures left" in tab.page.by_id("readout").text


def test_a_hopeless_roll_isnt_shown_as_failed_before_it_is_made():
    tab = Tab().tap("new-character", game="fifth-edition").submit(name="Osric", max_hp=99)
    tab.act("concentrate").hit(50)
    assert "(0%)" in tab.page.by_id("prompt").text and tab.facts["concentrating"] == "true"
