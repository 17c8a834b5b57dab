"""What the GM's table must never do behind their back, and the short cuts that save them taps."""

import pytest

from support.headless import Tab, alone, at_a_table, given
from woundcard.engine import Refused
from woundcard.table.commands import AddCards
from woundcard.table.model import Line
from woundcard.table.paragraphs import paragraphs, told_once
from woundcard.ui.home import backups


def table_of(tab):
    return tab.app.session.table


def opened(tab, name):
    card = next(card for card in table_of(tab).cards if card.name == name)
    return tab.send(action="card", card=card.id)


def waiting(tab):
    return [card.name for card in table_of(tab).cards if card.queue]


def log_of(tab):
    return [str(line) for line in tab.app.session.timeline.latest()]


def test_a_receipt_never_opens_over_the_player_view():
    gm = opened(at_a_table("ilisara"), "Bandit 1").hit(3)
    opened(gm, "Ana").act("add_injury", injury="maimed").act("night_rest").submit()
    assert waiting(gm) == ["Ana"]
    gm.tap("player-view")
    assert gm.details["spoken"] == "Player view."

    other = Tab(gm.storage, place=f"table/{table_of(gm).id}/").send(action="roll-rest")
    while waiting(other):
        opened(other, "Ana").settle_rolls()

    assert gm.send(action="redraw").dialog is None


def test_removing_the_first_to_act_starts_the_next_turn():
    tab = opened(at_a_table("fifth-edition").tap("next"), "Bo")
    opened(tab.hit(tab.facts["hp"]), "Ana").tap("more").tap("remove")

    assert waiting(tab) == ["Bo"]
    assert not opened(tab, "Bo").controls(action="cancel"), "it would bring Ana back"


def test_a_hit_that_is_taken_back_can_be_had_again():
    tab = alone("ilisara").hit(3).hit(27).tap("cancel")
    assert (tab.facts["hp"], waiting(tab)) == ("27", [])

    assert tab.tap("undo").hit(6, "rolled").facts["hp"] == "0"


def test_a_backup_that_is_refused_does_not_count(monkeypatch):
    def too_large(*_contents):
        raise Refused("Too large.")

    monkeypatch.setattr(backups, "make_backup", too_large)
    tab = alone("lifeblood").send(action="persistence", granted=False).tap("home")

    assert "No backup yet." in tab.tap("export-all").page.text


def test_sharing_while_selecting_leaves_the_hidden_enemy_card_out():
    tab = opened(at_a_table("ilisara"), "Bandit 1").tap("selecting").tap("share")

    assert "Bandit" not in tab.page.by_id("contents").text


def test_a_skip_that_replaces_a_stopped_one_says_so():
    tab = alone("lifeblood").hit(17).act("wait", minutes=60).submit()
    assert table_of(tab).skip.paused

    tab.act("wait", minutes=10)
    assert any("is cut short by 59 min" in line for line in log_of(tab))


def test_a_lone_card_moves_to_a_table_by_its_link_and_back_by_undo():
    tab = alone("ilisara").hit(4)
    link = tab.tap("share").page.by_id("link")["value"]
    tab = at_a_table("ilisara", storage=tab.storage)
    party, before = table_of(tab).id, tab.tables

    tab.send(action="link", text=link).fill(destination=party).tap("keep")
    assert (list(tab.tables), tab.facts["hp"]) == ([party], "26")
    assert tab.tap("undo").tables == before


def test_an_update_names_the_effects_that_it_would_remove():
    tab = alone("ilisara")
    link = tab.tap("share").page.by_id("link")["value"]
    tab.tap("close").tap("more").tap("effect").submit(name="Cursed")

    assert "Cursed (1 round)" in tab.send(action="link", text=link).page.text


@pytest.mark.parametrize(("verdict", "status"), [("passed", "stable"), ("failed", "dying")])
def test_a_helpers_verdict_is_given_in_the_form(verdict, status):
    tab = alone("lifeblood").hit(13).tap("stabilize").fill(bonus=3)
    tab.press(*tab.controls(value=verdict))

    assert (tab.facts["status"], waiting(tab)) == (status, [])
    assert any(f"{verdict} against 9" in line for line in log_of(tab))


def test_a_helpers_typed_bonus_is_remembered():
    tab = alone("lifeblood").hit(13).tap("stabilize").submit(bonus=3).tap("answer", answer="failed")

    assert tab.tap("stabilize").field("bonus")["value"] == "3"


def test_the_zero_of_a_d10_is_its_ten():
    typed = [alone("immortal-legacy").hit(20).hit(face, "rolled").facts["hp"] for face in (0, 10)]

    assert typed == ["25", "25"]


def test_rolls_asked_of_a_selection_follow_one_another():
    tab = at_a_table("immortal-legacy").tap("selecting").tap("select", side="heroes").hit(9)
    assert waiting(tab) == ["Ana", "Bo"]

    assert waiting(tab.hit(1, "rolled")) == ["Bo"]
    assert waiting(tab.hit(1, "rolled")) == []


def test_the_log_joins_one_cards_sentences_and_tells_a_crowds_news_once():
    act = [Line("Hit.", "Ana", "a"), Line("Falls.", "Ana", "a"), Line("Hit.", "Bo", "b")]
    assert list(map(str, paragraphs(act))) == ["Ana: Hit. Falls.", "Bo: Hit."]

    crowd = [Line("Dies.", f"Bandit {number}", str(number)) for number in (10, 9, 3, 2)]
    assert list(map(str, told_once(crowd))) == ["Bandit 2 and 3 others (each): Dies."]
    assert list(map(str, told_once(crowd[2:]))) == ["Bandit 2 and Bandit 3 (each): Dies."]
    assert told_once(crowd[:1]) == crowd[:1]
    assert told_once(crowd[:1] * 2) == crowd[:1] * 2


def own_log(tab):
    (log,) = (each for each in tab.page if each.attributes.get("class") == "own-log")
    return [each.text.strip() for each in log if each.tag == "li"]


def test_an_undone_hit_is_marked_on_each_card_that_it_reached():
    tab = at_a_table("fifth-edition").hit(4).tap("undo")
    assert own_log(tab)[0] == "Undone: Damage 4, Ana."
    tab.tap("selecting").tap("select", side="heroes").hit(2).tap("selecting").tap("undo")
    assert own_log(tab.tap("card"))[0] == "Undone: Damage 2, 2 characters."


def test_a_death_is_told_though_the_turn_moves_on():
    tab = at_a_table("fifth-edition").hit(10).tap("round").tap("answer", answer="natural_low")
    tab.tap("next").tap("round").tap("card", card=tab.app.session.table.cards[1].id)
    assert "Dead: Ana." in tab.tap("answer", answer="failed").page.text


def test_an_act_on_another_card_never_guesses_its_target():
    gm = opened(at_a_table("ilisara"), "Bo").hit(9)
    opened(gm, "Ana").hit(99).settle_rolls()
    opened(gm, "Ana").act("death_throe").submit(throe="empathic_farewell")
    assert "Target isn't chosen yet." in gm.dialog.text
    bo = next(card for card in table_of(gm).cards if card.name == "Bo")
    for target, hp in ((bo.id, bo.state.max_hp), ("@elsewhere", bo.state.hp)):
        tab = gm.reopened().act("death_throe").submit(throe="empathic_farewell", target=target)
        assert table_of(tab).card(bo.id).state.hp == hp
    assert "Heal 15 on the ally's own card" in log_of(tab)[0]


def test_an_act_on_another_card_says_if_a_roll_there_comes_first():
    gm = opened(opened(at_a_table("ilisara"), "Bo").hit(25), "Ana").hit(25).settle_rolls()
    bo = next(card for card in table_of(gm).cards if card.name == "Bo")
    opened(gm, "Ana").act("death_throe").fill(throe="empathic_farewell", target=bo.id)
    assert "It lands only after Bo’s roll" in gm.dialog.text


def test_half_of_an_act_on_another_card_cannot_be_taken_back():
    gm = opened(opened(at_a_table("ilisara"), "Ana").hit(25).settle_rolls(), "Bo").hit(25)
    bo = next(card for card in table_of(gm).cards if card.name == "Bo")
    opened(gm, "Ana").act("death_throe").submit(throe="empathic_farewell", target=bo.id)
    assert "then Heal 15" in opened(gm, "Bo").page.by_id("prompt").text
    heal = table_of(gm).card(bo.id).queue[-1]
    assert not gm.controls(act=heal.id)
    assert "Undo takes back all" in gm.send(action="take-back", act=heal.id, card=bo.id).page.text


def test_pending_names_no_end_that_an_act_held_at_the_table_rules_out():
    gm = at_a_table("fifth-edition").hit(10)
    for result in ("passed", "passed", "failed", "failed"):
        opened(gm.tap("round"), "Ana").tap("answer", answer=result)
    opened(gm.tap("round").tap("end-fight"), "Ana").tap("later").hit(5, "heal")
    assert len(table_of(gm).held) == 2
    assert " ".join(gm.think().page.text.partition("Pending")[2].split()).startswith("more to land")


def test_a_form_says_when_nobody_is_fit_to_help():
    gm = opened(at_a_table("lifeblood"), "Ana").hit(6).tap("end-fight").tap("close")
    assert "Nobody on their side is both fit to help" in opened(gm, "Ana").act("treat").dialog.text
    before = table_of(gm)
    assert "blank" in gm.send(action="submit").dialog.text and table_of(gm) == before


def test_a_dead_hero_whom_a_hero_point_could_save_stays_in_the_list():
    gm = opened(at_a_table("lifeblood"), "Ana").hit(30)
    assert "1 fallen" not in opened(gm, "Bo").tap("next").tap("next").page.text
    opened(gm, "Ana").act("let_go")
    assert "1 fallen" in opened(gm, "Bo").tap("next").tap("next").page.text


def test_a_night_says_where_its_healer_is_chosen():
    assert "Just for Ana: who helps" in at_a_table("immortal-legacy").act("sleep").dialog.text


def test_killed_tapped_twice_leaves_rabble_dead():
    gm = opened(at_a_table("lifeblood"), "Ana")
    given(gm, AddCards("Thug", {"rabble": True}, enemy=True))
    opened(gm.send(action="redraw"), "Thug").hit(3).think().tap("change_fate")
    assert gm.tap("answer", answer="killed").facts["status"] == "dead"
