"""The headline, the GM's row and the forecasts, as the page words them."""

import re
from fractions import Fraction

import pytest

import woundcard
from support.headless import Tab, alone, at_a_table, given, two_heroes
from woundcard.engine import Repeat
from woundcard.engine.effects import Save
from woundcard.engine.forecasts import Point
from woundcard.storage.links import make_link
from woundcard.table.commands import (
    Act,
    AddCards,
    AddEffect,
    Correct,
    NextRound,
    NextTurn,
    RemoveCards,
    SetInitiative,
    SetRulings,
    StartFight,
)
from woundcard.table.exports import for_export
from woundcard.table.model import Effect, Until
from woundcard.table.viewers import Viewer
from woundcard.ui.card.drawing import chart


def opened(card):
    return Tab(link=card.link()).tap("keep").think()


def headline(tab):
    return tab.think().page.by_id("chance").text


def test_with_help_is_the_chance_when_a_helper_tries():
    mira = woundcard.new("ilisara", "Mira", max_hp=30, stamina=3)
    tab = opened(mira.play("damage", amount=45, answers=[6]))
    assert headline(tab) == "5% to live unaided, 17% with help at +0"
    tab.tap("helpers-bonus").submit(bonus=14)
    assert headline(tab) == "5% to live unaided, 45% with help at +14"


def test_a_hero_point_is_named_and_a_typed_bonus_is_used():
    tab = opened(woundcard.new("lifeblood", "Kalan").play("damage", amount=15))
    assert headline(tab) == "0% to live unaided, 5.5% with help at +3, sure with a Hero Point"
    tab.act("stabilize").submit(bonus=12).tap("answer", answer="failed")
    # Two tries at 7 or better on 2d6.
    assert ", 82.6% with help at +12," in headline(tab)
    assert "Your helper (+12)" in tab.page.text


def test_a_typed_bonus_starts_the_roll_that_it_is_for():
    tab = opened(woundcard.new("fifth-edition", "Wren").play("damage", amount=10))
    later = tab.tap("helpers-bonus").submit(bonus=7).reopened()
    assert later.act("stabilize").field("bonus")["value"] == "7"


def test_at_a_table_the_helper_is_a_real_ally_and_the_row_has_one_figure():
    tab = at_a_table("fifth-edition").hit(10).think()
    assert "Bo (+0)" in tab.page.text
    assert not tab.controls(action="helpers-bonus")
    rows = [each.text for each in tab.page if "state" in each.attributes.get("class", "").split()]
    assert any("59.5% to live unaided" in row and "with help" not in row for row in rows)


def test_a_save_that_waits_comes_before_any_help():
    tab = opened(
        woundcard.new("fifth-edition", "Wren").play("damage", amount=10).correct(failures=2)
    )
    tab.tap("helpers-bonus").submit(bonus=9)
    assert headline(tab).endswith("100% with help at +9")
    assert headline(tab.tap("round")).endswith("55% with help at +9")


def test_the_warning_before_a_night_counts_the_waking_hours():
    tor = woundcard.new("ilisara", "Tor", max_hp=20).play("night_rest")
    tab = opened(tor.play("add_injury", injury="open_wound"))
    assert "drops Tor in the tenth hour" in tab.act("night_rest").think().dialog.text
    assert "drops Tor" in tab.fill(bed_rest=True).think().dialog.text
    assert "drops Tor" not in tab.fill(**{"@at_once": True}).think().dialog.text


def test_an_effect_that_leads_to_a_table_in_the_book_has_no_odds():
    tab = at_a_table("echelon")
    burn = Effect("Burning", left=3, repeat=Repeat("damage", "9"))
    given(tab, AddEffect((tab.app.session.card.id,), burn))
    text = tab.send(action="redraw").think().page.text
    assert "No odds: it can bring a Mortality roll" in text and "100%" not in text


def test_treatment_comes_after_a_roll_that_is_waiting():
    tab = alone("echelon")
    given(tab, SetRulings({"mortality_table": "house"}))
    burn = Effect("Burning", left=1, repeat=Repeat("damage", "1"))
    given(tab.hit(99), AddEffect((tab.app.session.card.id,), burn))
    text = " ".join(tab.tap("round").think().page.text.split())
    assert "Treated, then one hit 87.5%" in text
    assert "It counts Burning" not in text


def test_a_long_curve_is_tabled_at_round_figures_of_time():
    curve = [Point(at * 1811, Fraction(0), Fraction(40 - at, 40)) for at in range(20)]
    *rows, last = chart(curve).milestones
    assert [row.seconds for row in rows] == [hour * 3600 for hour in range(10)]
    assert (rows[2].alive, last) == (Fraction(37, 40), curve[-1])
    month = [Point(day * 86_400, Fraction(0), Fraction(40 - day, 40)) for day in range(30)]
    assert [row.seconds / 86_400 for row in chart(month).milestones] == [*range(0, 29, 3), 29]


def test_no_chance_to_live_is_given_while_an_effect_waits_to_land():
    tab = alone("fifth-edition").hit(24).tap("round").tap("later").tap("round")
    assert "Chance to live" in tab.think().page.text
    fire = Effect("Fire", left=3, repeat=Repeat("damage", "1"))
    given(tab, AddEffect((tab.app.session.card.id,), fire))
    assert "Chance to live" not in tab.send(action="redraw").think().page.text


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


def test_the_odds_wait_for_a_stopped_night_to_land():
    tab = Tab().tap("new-character", game="immortal-legacy").submit(stamina=14)
    tab.act("add_condition", condition="exposed").tap("answer", answer="passed")
    tab.act("sleep").submit()
    for _ in range(5):
        tab.tap("answer", answer="passed")
    assert "Dead within 5 hours: 54%, without this Sleep" in tab.think().page.text
    assert "Dead within" not in tab.tap("stop-skip").think().page.text
    assert "Dead within 5 hours: 90%" in tab.tap("answer", answer="failed").think().page.text


def test_a_helper_acts_at_one_point_of_the_round_whoever_has_the_turn():
    def with_help(plan):
        return re.search(rf"{plan}\s*([\d.]+%)", tab.think().page.text)[1]

    tab = at_a_table("lifeblood").tap("start-fight").submit().tap("next")
    bo = tab.app.session.card.id
    given(tab, AddEffect((bo,), Effect("Venom", left=2, repeat=Repeat("damage", "1"))))
    tab.hit(11)
    next_round, the_one_after = with_help("starting next round"), with_help("a round later")
    tab.tap("round").send(action="card", card=bo)
    assert (with_help("starting now"), with_help("a round later")) == (next_round, the_one_after)
    assert tab.tap("next").facts["lifeblood"] == "-2"
    assert with_help("starting next round") == the_one_after


def test_a_round_entered_behind_a_roll_is_listed_and_counted_as_in_a_link():
    tab = alone("fifth-edition").hit(24).tap("round").tap("round").think()
    link = tab.tap("share").page.by_id("link")["value"]
    sent, received = tab.tap("close").think(), Tab(link=link).tap("keep").think()
    assert (
        "then Next round" in sent.page.text and "then the rest of the round" in received.page.text
    )
    assert re.findall("[0-9.]+%", sent.page.text) == re.findall("[0-9.]+%", received.page.text)


def test_no_time_of_rests_is_forecast_for_a_creature_that_regenerates_from_0():
    tab = alone("fifth-edition").hit(24).act("spare").think()
    assert "Whole again" in tab.page.text
    given(tab, Correct(tab.app.session.card.id, {"regeneration": 10}))
    assert "Whole again" in tab.send(action="redraw").think().page.text
    given(tab, Correct(tab.app.session.card.id, {"regenerates_at_zero": True}))
    assert "Whole again" not in tab.send(action="redraw").think().page.text


def test_a_hero_whom_only_an_effect_keeps_alive_is_told_so():
    tab = alone("fifth-edition")
    for name, grant, amount in (
        ("Aid", "raised_maximum", 5),
        ("Life Drain", "drained_maximum", 26),
    ):
        given(
            tab,
            AddEffect(
                (tab.app.session.card.id,),
                Effect(
                    name, Until.SECONDS, 3600 * (1 + 99 * (name != "Aid")), carries={grant: amount}
                ),
            ),
        )
    assert "dies if it ends" in tab.send(action="redraw").think().page.text


def test_an_effects_forecast_holds_while_its_save_waits_on_a_lone_card():
    tab = alone("fifth-edition").hit(16)
    burn = Effect("Burn", left=3, repeat=Repeat("damage", "d6"), save=Save("constitution", 11))
    given(tab, AddEffect((tab.app.session.card.id,), burn))

    def chance():
        return re.findall(r"Lives through it\s*([0-9.]+)%", tab.think().page.text)

    tab.send(action="redraw")
    before = chance()
    tab.tap("round")
    assert before and chance() == before


def test_no_recovery_is_forecast_while_a_fall_waits_for_its_injury():
    tab = alone("ilisara").hit(29).act("add_injury", injury="open_wound").think()
    assert "Whole again" in tab.page.text
    tab.act("wait").submit(minutes=60).think()
    assert tab.page.by_id("prompt") and "Whole again" not in tab.page.text


def test_days_of_recovery_are_found_under_an_effect_that_only_a_save_ends():
    tab = alone("lifeblood").hit(6)
    card_id = tab.app.session.card.id
    given(tab, Act("rest", {card_id: {}}))
    assert "With no healer 3 days" in " ".join(tab.send(action="redraw").think().page.text.split())
    given(tab, AddEffect((card_id,), Effect("Curse", Until.ENDED, save=Save("strength", 9))))
    tab.send(action="redraw").think(slices=500)
    assert "With no healer 3 days" in " ".join(tab.page.text.split())


def test_a_hero_revived_while_drained_is_told_to_rest():
    tab = alone("fifth-edition")
    card = tab.app.session.card.id
    given(tab, AddEffect((card,), Effect("Drain", carries={"drained_maximum": 99})))
    given(tab, Act("revive", {card: {}}))
    text = tab.send(action="redraw").think().page.text
    assert "1 long rest" in text and "dies if it ends" not in text


def test_no_way_back_is_forecast_while_an_effects_hit_waits_for_its_roll():
    tab = alone("echelon")
    given(tab, SetRulings({"mortality_table": "house"}))
    assert "To be whole again" in tab.hit(99).think().page.text
    burn = Effect("Burning", left=1, repeat=Repeat("damage", "1"))
    given(tab, AddEffect((tab.app.session.card.id,), burn))
    assert "To be whole again" not in tab.tap("round").think().page.text


TROLL = {"regeneration": 1, "regenerates_at_zero": True, "monster": True}


@pytest.mark.parametrize(
    ("game", "setup", "acts", "blamed"),
    [
        ("fifth-edition", TROLL, [("damage", {"amount": 2})], "Acid drops"),
        ("ilisara", {}, [("frighten", {})], "Acid drops"),
        (
            "fifth-edition",
            TROLL,
            [("damage", {"amount": 20}), ("stop_regeneration", {})],
            "Being unable to regenerate kills",
        ),
    ],
)
def test_a_warning_blames_only_what_does_the_harm(game, setup, acts, blamed):
    card = woundcard.new(game, "Tor", max_hp=20, **setup)
    for action, values in acts:
        card = card.play(action, **values)
    tab = opened(card)
    acid = Effect("Acid", left=5, repeat=Repeat("damage", "20"))
    given(tab, AddEffect((tab.app.session.card.id,), acid))
    assert f"{blamed} Tor" in tab.act("wait").fill(minutes=10).think().dialog.text


def test_no_recovery_is_forecast_while_a_timed_hazard_waits_for_its_first_roll():
    tab = alone("immortal-legacy").hit(22).settle_rolls()
    assert "Whole again" in tab.think().page.text
    cold = Effect("Exposed", Until.SECONDS, 8 * 3600, carries={"exposed": 1})
    given(tab, AddEffect((tab.app.session.card.id,), cold))
    page = tab.send(action="redraw").think().page
    assert page.by_id("prompt") and "Whole again" not in page.text


@pytest.mark.parametrize("game", ["ilisara", "fifth-edition", "own-game"])
def test_the_odds_with_help_follow_the_order_on_show_before_a_fight_is_started(game):
    tab = at_a_table(game)
    ana, bo, bandit, *_ = tab.app.session.table.cards
    given(tab, SetInitiative({bandit.id: "30", ana.id: "20", bo.id: "10"}))
    tab.send(action="card", card=ana.id).hit(ana.state.hp).settle_rolls()
    before = headline(tab)
    given(tab, StartFight())
    assert headline(tab.send(action="card", card=ana.id)) == before and "with help" in before


@pytest.mark.parametrize("game", ["ilisara", "fifth-edition", "own-game"])
def test_the_odds_with_help_hold_until_a_roll_or_the_helpers_turn(game):
    tab = at_a_table(game)
    ana, bo, bandit, *_ = tab.app.session.table.cards
    given(tab, StartFight(scores={bandit.id: "30", ana.id: "20", bo.id: "10"}))
    tab.send(action="card", card=ana.id).hit(ana.state.hp).settle_rolls()
    late = headline(tab)
    given(tab, NextTurn())
    assert headline(tab.send(action="card", card=ana.id)) == late and "with help" in late


@pytest.mark.parametrize("game", ["ilisara", "fifth-edition", "own-game"])
def test_of_allies_who_are_as_good_the_odds_take_the_first_to_act(game):
    def with_help(*names):
        tab = at_a_table(game)
        ana, bo, bandit, *_ = tab.app.session.table.cards
        for command in (RemoveCards((bo.id,)), *map(AddCards, names)):
            given(tab, command)
        *later, last = (card.id for card in tab.app.session.table.cards if card.name in names)
        scores = {ana.id: "30", bandit.id: "10", last: "5"} | dict.fromkeys(later, "20")
        given(tab, StartFight(scores=scores))
        while tab.app.session.table.turn != bandit.id:
            given(tab, NextTurn())
        tab.send(action="card", card=ana.id).hit(ana.state.hp).settle_rolls()
        return headline(tab)

    assert with_help("Cy", "Di", "Ed") == with_help("Ed")


def test_a_lemurian_helper_who_has_had_their_turn_is_counted_from_the_next_round():
    tab = at_a_table("lifeblood")
    ana, bo, bandit, *_ = tab.app.session.table.cards
    given(tab, StartFight(scores={bo.id: "30", bandit.id: "20", ana.id: "10"}))
    tab.send(action="card", card=ana.id).hit(ana.state.lifeblood + 1)
    in_their_turn = headline(tab)
    given(tab, NextTurn())
    after_it = headline(tab.send(action="card", card=ana.id))
    given(tab, NextRound())
    assert in_their_turn != after_it == headline(tab.send(action="card", card=ana.id))


@pytest.mark.parametrize("game", ["ilisara", "fifth-edition", "own-game"])
def test_a_try_that_has_failed_is_not_counted_again_in_the_same_turn(game):
    tab = at_a_table(game).tap("next")
    bo = tab.app.session.table.cards[1]
    hopeful = headline(tab.send(action="card", card=bo.id).hit(bo.state.hp).settle_rolls())
    aid = "first_aid" if game == "ilisara" else "stabilize"
    spent = headline(tab.act(aid).submit().tap("answer", answer="failed"))
    assert hopeful != spent == headline(tab.reopened()) == headline(tab.tap("next"))


def test_outside_a_fight_help_follows_the_turns_once_any_is_taken():
    tab = at_a_table("ilisara").tap("end-fight").tap("close").tap("next").tap("next")
    bo = tab.app.session.table.cards[1]
    in_his_turn = headline(tab.send(action="card", card=bo.id).hit(bo.state.hp).settle_rolls())
    assert "with help" in in_his_turn
    assert headline(tab.tap("next").send(action="card", card=bo.id)) == in_his_turn


def test_a_timed_hazard_is_ending_while_its_last_check_waits():
    tab = alone("immortal-legacy")
    tab.tap("add_condition").fill(lasts="hours").fill(count=1)
    tab.press(tab.controls(value="exposed")[0])
    tab.tap("answer", answer="passed").act("wait").submit(hours=1)
    shown = " ".join(tab.think().page.text.split())
    assert tab.page.by_id("prompt") and "· 1 s" not in shown and "3 days" not in shown


@pytest.mark.parametrize(
    ("until", "left", "told"),
    [
        ("rounds", 2, "Dead within 6 rounds"),
        ("seconds", 600, "Dead within 11 min"),
        ("ended", 1, ""),
    ],
)
def test_a_hazard_that_an_effect_holds_off_is_forecast_from_that_effects_end(until, left, told):
    tab = alone("immortal-legacy")
    card = tab.app.session.card.id
    given(tab, Act("start_continual", {card: {"amount": 9, "type": "burning"}}))
    given(
        tab.settle_rolls(),
        AddEffect(
            (card,), Effect("Ward", until=Until(until), left=left, carries={"immune_burning": 1})
        ),
    )
    given(tab, AddEffect((card,), Effect("Daze", left=1, carries={"blinded": 1})))
    shown = tab.send(action="redraw").think().page.text
    assert told in shown and ("If nothing changes" in shown) == bool(told)


def test_healing_is_no_way_out_of_incapacitated_while_both_pools_are_capped():
    tab = Tab().healthy("echelon").act("incapacitate")
    given(tab, Correct(tab.app.session.card.id, {"critical": True}))
    tab.send(action="redraw")
    assert "Ends with its Condition" in tab.think().page.text
    assert "or by healing" not in tab.page.text
    assert "or by healing" in tab.hit(5).think().page.text


def test_the_chance_of_bleeding_to_death_runs_past_the_first_check_of_the_fall():
    tab = alone("ilisara").act("add_injury", injury="maimed").submit()
    given(tab, Correct(tab.app.session.card.id, {"hp": -12, "comatose": True}))
    told = tab.send(action="redraw").think().page.text
    assert "Dead within 11 min 88.7%" in told


@pytest.mark.parametrize("rounds", [1, 2])
def test_help_comes_before_the_next_save_of_someone_whose_turn_was_played_ahead(rounds):
    gm = at_a_table("fifth-edition").tap("next")
    bo = gm.app.session.table.cards[1].id
    phone = Tab(link=make_link(for_export(gm.app.session.table, Viewer(only=[bo])))).tap("keep")
    phone.hit(10)
    for _ in range(rounds):
        phone.tap("round").tap("answer", answer="passed")
    gm.send(action="link", text=phone.tap("share").page.by_id("link")["value"]).tap("keep")
    told = []
    for _ in range(3 * rounds):
        gm.send(action="next")
        told.append(headline(gm.send(action="card", card=bo)))
    assert "with help" in told[0] and set(told) == {told[0]}


def test_a_row_with_no_chance_unaided_gives_each_way_to_be_saved():
    row = at_a_table("lifeblood").hit(11).think().page.by_id("rows").text
    assert "24.9% to live with help at +0, sure with a Hero Point" in row
    assert "unaided" not in row


def test_the_headline_counts_a_weaker_ally_whose_turn_comes_before_the_roll():
    tab = Tab().tap("new-table", game="ilisara").submit()
    for name, skill in (("Ada", 3), ("Vic", 0), ("Bel", 4)):
        tab.tap("add").submit(name=name, first_aid=skill)
    ada, vic, _ = tab.tap("start-fight").submit().app.session.table.cards
    tab.send(action="card", card=vic.id).hit(35).tap("answer", answer="none")
    assert headline(tab) == "5% to live unaided, 16.3% with help at +3"
    assert "Bel tries First Aid (+4)" in tab.page.text
    (chosen,) = (
        e
        for e in tab.act("first_aid").dialog
        if e.tag in ("option", "input") and e.attributes.get("value") == ada.id
    )
    assert "selected" in chosen.attributes or "checked" in chosen.attributes


def test_a_patient_who_has_helped_in_this_turn_still_rolls_before_the_next_helper():
    tab, ana, bo = two_heroes("ilisara")
    tab.tap("start-fight").submit().send(action="card", card=ana).hit(20)
    tab.tap("answer", answer="none").tap("next").send(action="card", card=ana)
    tab.tap("answer", answer="failed").act("first_aid").submit().tap("answer", answer="passed")
    in_his_turn = headline(tab.send(action="card", card=bo).hit(20).tap("answer", answer="none"))
    assert "with help" in in_his_turn
    assert headline(tab.tap("next").send(action="card", card=bo)) == in_his_turn
