"""What cards, rows and previews show: only what is so, and only what it can use."""

from fractions import Fraction

import pytest

from support.headless import Tab, alone, at_a_table
from woundcard.engine import Repeat
from woundcard.engine.forecasts import Point
from woundcard.table.commands import AddEffect, SetRulings
from woundcard.table.model import Effect
from woundcard.ui.card.drawing import chart
from woundcard.ui.playing import play


def given(tab, command):
    """Play a command that would take many taps to enter."""
    play(tab.app.session, command)
    tab.app.session.workspace.commit()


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


def test_a_row_names_exhaustion():
    for game, action in (("ilisara", "exhaust"), ("fifth-edition", "exhaustion")):
        tab = at_a_table(game).act(action, levels=2)
        tab = tab.submit() if tab.dialog else tab
        assert "Exhaustion 2" in tab.page.by_id("rows").text


def test_an_effect_that_leads_to_a_table_in_the_book_has_no_odds():
    tab = at_a_table("echelon")
    burn = Effect("Burning", left=3, repeat=Repeat("damage", "9"))
    given(tab, AddEffect((tab.app.session.card.id,), burn))
    text = tab.send(action="redraw").think().page.text
    assert "No odds: it can bring a Mortality roll" in text and "100%" not in text


def test_a_target_that_must_roll_says_so():
    tab = at_a_table("fifth-edition").act("concentrate")
    tab.tap("selecting").tap("select", side="heroes").type(4)
    assert "10 → 6, then Concentration save" in tab.page.by_id("targets").text


def test_the_end_of_a_fight_leads_to_whoever_is_dying():
    tab = at_a_table("fifth-edition").hit(10).tap("end-fight").tap("open-card")
    assert not tab.dialog and tab.app.session.card.name == "Ana"


def test_whoever_ends_unconscious_or_dead_doesnt_read_as_standing_meanwhile():
    tab = alone("echelon")
    given(tab, SetRulings({"roll_on_falling": "yes"}))
    assert tab.hit(99).page.by_id("prompt") and tab.facts["status"] == "unconscious"


def fading():
    return alone("ilisara").hit(30).tap("answer", answer="none").tap("round")


def test_the_dying_are_dying_until_the_last_check_is_made():
    tab = fading()
    for _ in range(3):
        tab.tap("answer", answer="failed").tap("round")
    assert tab.page.by_id("prompt") and (tab.facts["hp"], tab.facts["fading"]) == ("-15", "true")


def test_a_last_act_behind_a_check_leaves_the_card_dying_and_without_odds():
    tab = fading().act("death_throe", throe="haunting")
    tab = (tab.submit() if tab.dialog else tab).think()
    assert tab.facts["fading"] == "true" and "to live" not in tab.page.text


def test_a_hit_that_may_kill_is_pending_even_if_it_may_do_nothing():
    tab = alone("immortal-legacy").act("direct_damage", amount=24).submit().hit(14)
    assert "Pending" in tab.page.text and "perhaps dead" in tab.page.text


def test_treatment_comes_after_a_roll_that_is_waiting():
    tab = alone("echelon")
    given(tab, SetRulings({"mortality_table": "house"}))
    burn = Effect("Burning", left=1, repeat=Repeat("damage", "1"))
    given(tab.hit(99), AddEffect((tab.app.session.card.id,), burn))
    text = " ".join(tab.tap("round").think().page.text.split())
    assert "Treated, then one hit 87.5%" in text
    assert "It counts Burning" not in text


def test_a_rest_between_its_hit_dice_is_pending_and_counts_no_die_that_may_be_kept():
    tab = Tab().tap("new-character", game="fifth-edition").submit(max_hp=40, hit_dice=3).hit(30)
    tab.act("short_rest").submit(hit_dice=2).type(7).tap("rolled")
    assert "Pending" in tab.page.text and "10 → between 17 and 25" in tab.page.text


def test_a_death_is_told_though_the_turn_moves_on():
    tab = at_a_table("fifth-edition").hit(10).tap("round").tap("answer", answer="natural_low")
    tab.tap("next").tap("round").tap("card", card=tab.app.session.table.cards[1].id)
    assert "Dead: Ana." in tab.tap("answer", answer="failed").page.text


def test_a_crowded_row_counts_the_tags_that_dont_fit():
    tab = at_a_table("fifth-edition")
    for condition in (
        "blinded",
        "charmed",
        "deafened",
        "frightened",
        "grappled",
        "invisible",
        "poisoned",
        "restrained",
    ):
        tab.act("add_condition", condition=condition)
        tab = tab.submit() if tab.dialog else tab
    row = next(each for each in tab.page if "data-extra" in each)
    extra = [each.text for each in row if "extra" in each.attributes.get("class", "")]
    assert (row["data-extra"], extra) == ("2", ["Poisoned", "Restrained"])


def test_a_long_curve_is_tabled_at_round_figures_of_time():
    curve = [Point(at * 1811, Fraction(0), Fraction(40 - at, 40)) for at in range(20)]
    *rows, last = chart(curve).milestones
    assert [row.seconds for row in rows] == [hour * 3600 for hour in range(10)]
    assert (rows[2].alive, last) == (Fraction(37, 40), curve[-1])


def test_the_unhurt_join_a_bed_rest_that_would_end_their_weariness():
    tab = at_a_table("ilisara")
    given(tab, SetRulings({"gritty_exhaustion": "on"}))
    tab.act("add_injury").send(action="submit", name="injury", value="broken_arm")
    tab.tap("end-fight").tap("bed_rest")
    assert "no need" not in tab.dialog.text and "Takes" not in tab.dialog.text
    tab.submit(days=30)
    assert "days early" in tab.dialog.text
    assert not any(card.state.fought for card in tab.app.session.table.cards)


@pytest.mark.parametrize(("game", "sure"), [("own-game", "certain"), ("lifeblood", "Hero Point")])
def test_no_way_to_live_is_sure_while_an_effect_still_does_harm(game, sure):
    def forecast():
        return next(e for e in tab.think().page if e.attributes.get("class") == "note forecast")

    def lines():
        return " ".join(
            each.text for each in forecast() if each.attributes.get("class") == "titled"
        )

    tab = Tab().tap("sample", game=game)
    assert sure in lines()
    key = tab.app.session.table.rules.effect_keys[0].id
    given(
        tab, AddEffect((tab.app.session.card.id,), Effect("Fire", left=3, repeat=Repeat(key, "1")))
    )
    tab.send(action="redraw")
    assert sure not in lines()


def test_two_answers_to_one_roll_are_both_shown_as_at_stake():
    here = alone("fifth-edition").act("concentrate").hit(4)
    there = Tab(link=here.tap("share").page.by_id("link")["value"]).tap("keep")
    link = there.tap("answer", answer="failed").tap("share").page.by_id("link")["value"]
    here.tap("close").tap("answer", answer="passed").send(action="link", text=link)
    lists = {each["data-listing"]: each.text for each in here.page if "data-listing" in each}
    assert "Concentrating" in lists["mine"] and "No longer: Concentrating" in lists["theirs"]


def test_a_pending_hit_promises_no_gain_from_a_later_choice():
    tab = at_a_table("lifeblood").tap("next").tap("card").hit(6)
    given(
        tab,
        AddEffect(
            (tab.app.session.card.id,), Effect("Venom", left=3, repeat=Repeat("damage", "d6", True))
        ),
    )
    text = tab.tap("round").tap("round").tap("card").page.by_id("rows").text
    assert "perhaps dying" in text and "→" not in text


def test_a_hero_who_dies_of_the_rounds_last_roll_stays_open():
    tab = at_a_table("fifth-edition").tap("next")
    bo = tab.app.session.card.id
    tab.hit(10).tap("round").tap("next").tap("answer", answer="natural_low")
    tab.tap("round").tap("round").tap("answer", answer="failed")
    assert (tab.app.session.view.card, tab.facts["status"]) == (bo, "dead")


def test_a_second_night_says_that_the_waking_hours_come_first():
    tab = alone("fifth-edition").hit(5).act("long_rest")
    tab = (tab.submit() if tab.dialog else tab).act("long_rest")
    assert "Takes 8 hours, after 16 hours awake." in tab.dialog.text


def test_a_state_that_both_copies_have_reached_is_lost_by_neither():
    here = alone("lifeblood")
    there = Tab(link=here.tap("share").page.by_id("link")["value"]).tap("keep")
    link = there.hit(2).tap("share").page.by_id("link")["value"]
    here.tap("close").hit(3).send(action="link", text=link)
    lists = " ".join(each.text for each in here.page if "data-listing" in each)
    assert "12 → 9" in lists and "12 → 10" in lists and "Fighting" not in lists
