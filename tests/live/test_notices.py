"""What a seat is told: news, acts that wait, and taps that didn't land."""

from unittest import mock

import pytest

from support.evenings import Evening, hp, words
from support.headless import given
from woundcard.table.commands import Act, AddEffect, Correct, SendOff, SetRulings, TakeBack
from woundcard.table.model import Effect
from woundcard.ui.live.sitting import sitting_at
from woundcard.ui.session import Session


def test_an_allys_news_leaves_the_dock_when_the_phone_turns_to_its_own_card(evening):
    evening.gm.tap("next").tap("next")
    ana = evening.player("Ana").tap("hero", card=evening.ids["Bo"])
    evening.hit("Bo", 3)
    assert "10 → 7" in ana.page.by_id("readout").text
    evening.gm.send(action="give-turn", card=evening.ids["Ana"])
    evening.network.run()
    assert ana.app.session.view.card == evening.ids["Ana"]
    assert "10 → 7" not in ana.page.by_id("readout").text


def test_a_message_goes_once_another_device_has_overtaken_it(evening):
    ana, gm = evening.player("Ana"), evening.gm
    gm.send(action="card", card=evening.ids["Ana"]).act("concentrate").hit(2).tap("later").hit(1)
    evening.network.run()
    assert "waits for" in gm.app.session.view.message
    ana.tap("answer", answer="passed")
    evening.network.run()
    assert not gm.app.session.view.message

    ana.tap("later").hit(1)
    evening.network.run(1)
    assert "waits for" in ana.app.session.view.message
    gm.tap("answer", answer="passed")
    evening.network.run()
    assert not ana.app.session.view.message


def test_a_hit_that_waits_for_an_enemys_roll_is_not_told_as_landed(evening):
    ana, gm = evening.player("Ana"), evening.gm
    gm.send(action="card", card=evening.ids["Ana"]).tap("more").tap("effect")
    gm.submit(name="Hex", count=10, source=evening.ids["Bandit 1"])
    evening.hit("Bandit 1", 2)
    ana.hit(2)
    evening.network.run()
    assert "Waiting for the GM’s table" in words(ana) and ana.facts["hp"] == "10"
    assert "10 → 8" not in words(ana) and "Pending more to land" in words(ana)


def test_a_failure_is_withdrawn_when_undo_puts_the_act_back_in_line(evening):
    bo, gm = evening.player("Bo"), evening.gm
    evening.hit("Ana", 10)
    gm.tap("round").send(action="card", card=evening.ids["Ana"]).tap("answer", answer="failed")
    gm.tap("round").send(action="card", card=evening.ids["Ana"])
    evening.network.run()
    bo.tap("hero", card=evening.ids["Ana"]).hit(6, "heal")
    evening.network.run()
    for _ in range(2):
        gm.type(1).tap("rolled")
        evening.network.run()
        assert "didn't land" in bo.page.by_id("refusals").text
        gm.tap("undo")
        evening.network.run()
        assert not bo.page.by_id("refusals")


def test_word_of_an_undo_is_withdrawn_by_redo(evening):
    ana = evening.player("Ana").hit(2)
    evening.network.run()
    evening.gm.tap("undo")
    evening.network.run(1)
    assert "The GM took back" in words(ana)
    evening.gm.tap("redo")
    evening.network.run(1)
    assert "The GM took back" not in words(ana)


def test_a_tap_that_the_table_holds_after_all_is_announced_as_waiting(evening):
    bo, gm = evening.player("Bo"), evening.gm
    gm.send(action="card", card=evening.ids["Ana"]).act("concentrate").hit(2).tap("later")
    evening.network.run()
    evening.network.switch(working=False)
    gm.send(action="round").send(action="round")
    assert "10 → 7" in bo.hit(3).details["spoken"]
    with mock.patch.object(Session, "say", autospec=True) as say:
        evening.network.switch(working=True)
        evening.network.run(10)
    assert any(call.args[1].startswith("Damage 3 waits for") for call in say.call_args_list)


def test_a_dock_stops_saying_that_a_tap_waits_once_it_has_landed(evening):
    bo, gm = evening.player("Bo"), evening.gm
    gm.send(action="card", card=evening.ids["Ana"]).act("concentrate").hit(2).send(action="round")
    evening.network.run()
    evening.network.switch(working=False)
    assert "waits for" in words(bo.hit(3))
    gm.send(action="card", card=evening.ids["Ana"]).tap("answer", answer="passed")
    evening.network.switch(working=True)
    evening.network.run(10)
    assert bo.facts["hp"] == "7" and "waits for" not in words(bo)


def with_an_answer_overtaken():
    """Ana answers her hit's roll offline, while the GM enters a hit that comes first."""
    evening = Evening("immortal-legacy")
    ana = evening.player("Ana")
    evening.network.switch(working=False)
    ana.hit(6).hit(9, "rolled")
    evening.hit("Ana", 2)
    evening.network.switch(working=True)
    return evening, ana


def test_an_answer_to_a_roll_that_is_now_second_says_so_and_gives_the_die():
    evening, ana = with_an_answer_overtaken()
    evening.network.run(10)
    assert "this is asked again. You had thrown 9." in words(ana)


def test_a_notice_goes_once_the_player_has_played_on_under_it():
    evening, ana = with_an_answer_overtaken()
    evening.network.run(300)
    assert "didn't land" in words(ana.hit(3, "rolled"))
    evening.network.run(130)
    assert "didn't land" not in words(ana.hit(3, "rolled"))


def test_news_of_an_undo_names_the_hero(evening):
    ana = evening.player("Ana")
    evening.hit("Bo", 3)
    evening.gm.send(action="undo")
    with mock.patch.object(Session, "say", autospec=True) as say:
        evening.network.run()
    told = [call.args[1] for call in say.call_args_list if call.args[0] is ana.app.session]
    assert told == ["Bo: Undone: Damage 3, Bo. Now: Up, HP 10."]


def test_news_of_an_undo_leaves_out_a_label_that_is_about_an_enemy(evening):
    ana, gm = evening.player("Ana"), evening.gm
    enemy = next(card for card in gm.app.session.table.cards if card.enemy)
    evening.hit(enemy.name, enemy.state.hp + 37)
    for move, done in (("undo", "taken back"), ("redo", "made again")):
        gm.send(action=move)
        evening.network.run()
        news = sitting_at(ana.app.session).end.latest.shown.news
        assert news[-1].text == f"The table’s last step was {done}."


def test_undo_leaves_a_phone_once_another_act_is_heard_of_though_it_changed_nothing(evening):
    ana, bo = evening.player("Ana"), evening.player("Bo")
    bo.hit(10)
    evening.network.run(2)
    assert bo.controls(action="undo")
    ana.tap("hero", card=evening.ids["Bo"]).act("stabilize").submit().tap("answer", answer="failed")
    evening.network.run(2)
    assert not bo.controls(action="undo")


def test_an_undo_that_the_table_refuses_is_not_told_as_done(evening):
    ana = evening.player("Ana").hit(2)
    evening.network.run(2)
    evening.gm.send(action="card", card=evening.ids["Bandit 1"]).hit(1)
    ana.tap("undo")
    evening.network.run(2)
    assert "Undo didn't land" in words(ana) and "Undone" not in words(ana)


def test_a_helpers_die_that_another_roll_has_overtaken_is_refused_as_such(evening):
    bo, gm = evening.player("Bo"), evening.gm
    evening.hit("Ana", 10)
    gm.tap("next")
    evening.network.run(2)
    bo.tap("hero", card=evening.ids["Ana"]).act("stabilize").submit()
    evening.network.run(2)
    gm.hit(12, "rolled")
    evening.network.run(2)
    bo.hit(11, "rolled")
    gm.tap("undo")
    evening.network.run(5)
    assert "Another roll now comes first" in bo.page.by_id("refusals").text


def test_a_farewell_repeats_no_earlier_refusal():
    evening, ana = with_an_answer_overtaken()
    evening.gm.send(action="end-live")
    evening.network.run(10)
    assert "has ended" in words(ana) and "didn't land" not in words(ana)


def test_a_player_is_told_that_a_rest_is_under_way():
    evening = Evening()
    phone = evening.player("Ana")
    evening.hit("Bo", hp(evening.gm, "Bo"))
    given(evening.gm, Act("short_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run()
    assert "Short rest is under way" in words(phone)


def test_a_player_sees_the_round_that_will_land_before_their_act():
    evening = Evening("immortal-legacy")
    phone, gm = evening.player("Ana"), evening.gm
    evening.hit("Bo", 6)
    gm.tap("round").tap("round")
    evening.network.run()
    assert "then Next round" not in words(phone)
    assert "then Next round then Heal 1" in words(phone.hit(1, "heal"))
    evening.network.run(1)
    assert "then Next round then Heal 1" in words(phone)
    assert len(phone.controls(action="take-back")) == 1


def test_a_late_answer_is_named_and_its_notice_leaves_the_card_as_play_goes_on():
    evening = Evening()
    phone, gm = evening.player("Ana"), evening.gm
    evening.hit("Ana", hp(gm, "Ana"))
    gm.tap("round")
    evening.network.run()
    phone.tap("answer", answer="natural_high")
    gm.send(action="card", card=evening.ids["Ana"]).tap("answer", answer="failed")
    evening.network.run(20)
    assert "(Natural 20) didn't land" in phone.page.by_id("refusals").text
    gm.tap("answer", answer="passed").tap("round")
    evening.network.run()
    assert not phone.page.by_id("refusals") and "didn't land" in words(phone.tap("more"))
    again = evening.network.tab(phone, place=phone.details["place"])
    evening.network.run(2)
    assert again.page.by_id("turn-strip") and not again.page.by_id("refusals")


def test_a_player_is_told_of_new_rulings_and_sees_what_a_heal_would_do():
    evening = Evening()
    phone = evening.player("Ana")
    evening.gm.tap("more").tap("rulings").fill(round_seconds="10").tap("close")
    evening.hit("Bo", 5)
    assert "The GM has changed the rulings: Length of a round, now “" in words(phone)
    assert "for Bo, 5 → 7" in words(phone.tap("hero", card=evening.ids["Bo"]).type(2))


def test_a_die_thrown_for_aid_that_now_waits_is_asked_again_and_says_so():
    evening = Evening("ilisara")
    phone, gm = evening.player("Ana"), evening.gm
    evening.hit("Bo", hp(gm, "Bo") + 1)
    gm.settle_rolls()
    evening.network.run()
    phone.tap("hero", card=evening.ids["Bo"]).tap("first_aid").submit().hit(17, "rolled")
    gm.tap("round").tap("round")
    evening.network.run(1)
    told = " ".join(phone.page.by_id("refusals").text.split())
    assert "Your answer to First Aid, Bo (17) didn't land. Another roll now comes first" in told


def test_the_end_of_a_fight_is_told_only_while_it_stands():
    evening = Evening("immortal-legacy")
    phone, gm = evening.player("Ana"), evening.gm
    gm.tap("start-fight").submit()
    evening.hit("Ana", 6)
    gm.tap("end-fight")
    for step, is_told in (("roll", True), ("undo", False), ("roll", True)):
        evening.network.run(1)
        phone.tap(step)
        evening.network.run(1)
        assert bool(gm.dialog and "The fight is over" in gm.dialog.text) == is_told


def test_a_player_reads_what_their_hero_lived_through_off_stage():
    evening = Evening("ilisara")
    phone, gm, ana = evening.player("Ana"), evening.gm, evening.ids["Ana"]
    given(gm, Act("add_injury", {ana: {"injury": "open_wound"}}))
    given(gm, SendOff((ana,)))
    given(gm, Act("wait", {evening.ids["Bo"]: {"minutes": 60}}))
    gm.send(action="bring-on", encounter=gm.app.session.table.off_stage[0].id, peaceful="")
    evening.network.run(1)
    assert "The Open Wound bleeds 2" in words(phone)


def test_a_face_thrown_before_the_gm_changed_the_die_is_turned_away():
    evening = Evening("own-game")
    phone, gm = evening.player("Ana"), evening.gm
    evening.hit("Ana", hp(gm, "Ana"))
    gm.settle_rolls().tap("round")
    evening.network.run(1)
    phone.hit(12, "rolled")
    given(gm, SetRulings({"dice": "d100"}))
    gm.send(action="redraw")
    evening.network.run(1)
    assert "(12) didn't land" in words(phone) and gm.app.session.table.cards[0].queue


def test_news_of_an_undo_says_how_near_the_dying_now_are(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", hp(evening.gm, "Ana"))
    evening.hit("Ana", 1)
    evening.gm.tap("undo")
    evening.network.run()
    assert "Now: Dying, HP 0, 3 failures left." in words(ana)


def test_a_failure_that_only_a_refused_answer_would_bring_is_withdrawn():
    evening = Evening("echelon")
    gm, ana = evening.gm, evening.player("Ana")
    gm.send(action="card", card=evening.ids["Ana"]).hit(10, "stress").hit(1).tap("later").hit(2)
    evening.network.run()
    gm.tap("answer", answer="no_effect")
    assert "Damage 2 didn't land" in words(ana.tap("answer", answer="death"))
    evening.network.run()
    assert "Damage 2 didn't land" not in words(ana) and "(Death) didn't land" in words(ana)


def test_a_player_is_told_when_their_hero_leaves_the_stage(evening):
    ana = evening.player("Ana")
    given(evening.gm, SendOff((evening.ids["Ana"],)))
    evening.gm.send(action="redraw")
    evening.network.run()
    assert "No longer on the GM’s stage: Ana." in words(ana)


def test_a_notice_goes_as_play_moves_on_with_no_time_on_the_clock(evening):
    ana = evening.player("Ana").hit(3)
    evening.network.run()
    ana.tap("undo")
    evening.gm.hit(1)
    evening.network.run()
    evening.network.run(20)
    assert ana.page.by_id("refusals")
    evening.hit("Bo", 1)
    assert not ana.page.by_id("refusals")


@pytest.mark.parametrize(("hit", "told"), [(0, False), (2, True)])
def test_an_answer_that_passed_on_the_phone_and_failed_at_the_table_says_so(hit, told):
    evening = Evening("lifeblood")
    phone = evening.player("Ana")
    evening.hit("Bo", 11)
    evening.network.switch(working=False)
    phone.tap("hero", card=evening.ids["Bo"]).tap("stabilize").submit().type(65).tap("rolled")
    assert "passed" in words(phone)
    if hit:
        evening.hit("Bo", hit)
    evening.network.switch(working=True)
    evening.network.run(5)
    assert ("Stabilising, Bo (6 and 5) failed at the table" in words(phone)) == told
    assert not sitting_at(phone.app.session).record.taps


def test_a_phone_that_goes_back_to_its_own_hero_says_so_and_names_whom_an_amount_is_for(evening):
    evening.gm.tap("end-fight").tap("close")
    ana = evening.player("Ana").tap("hero", card=evening.ids["Bo"])
    assert "Bo" in ana.type(3).page.by_id("readout").text
    ana.tap("backspace")
    evening.gm.act("wait").submit(minutes=10)
    evening.network.run(1)
    assert "Back on your own card, Ana." in ana.page.by_id("readout").text
    assert "Ana" in ana.type(3).page.by_id("readout").text


def test_an_end_turn_lands_after_a_wait_that_left_the_fight_where_it_was(evening):
    gm, ana = evening.gm.tap("next"), evening.player("Ana")
    evening.network.switch(working=False)
    ana.tap("end-turn")
    given(gm, Act("wait", {evening.ids["Bo"]: {"minutes": 1}}))
    evening.network.switch(working=True)
    evening.network.run(5)
    assert gm.app.session.table.turn == evening.ids["Bo"] and "didn't land" not in words(ana)


def test_the_undo_of_a_take_back_does_not_name_an_act_that_was_held_for_an_enemy(evening):
    bo, gm, ids = evening.player("Bo"), evening.gm, evening.ids
    given(gm, AddEffect((ids["Bandit 1"],), Effect("Hex", left=10, source=ids["Ana"])))
    evening.hit("Ana", 2)
    evening.hit("Bandit 1", 37)
    evening.hit("Bo", 3)
    given(gm, TakeBack(gm.app.session.table.held[0].id))
    gm.send(action="undo")
    evening.network.run()
    assert "last step was taken back" in words(bo) and "37" not in words(bo)


def test_a_fallen_allys_card_stays_open_when_the_players_turn_comes(evening):
    gm = evening.gm.tap("next").tap("next").tap("next")
    ana = evening.player("Ana").tap("hero", card=evening.ids["Bo"])
    evening.hit("Bo", 10)
    gm.send(action="give-turn", card=evening.ids["Ana"])
    evening.network.run(1)
    assert "Your turn" in words(ana) and ana.app.session.view.card == evening.ids["Bo"]


def test_a_second_hero_does_not_take_over_an_amount_that_is_being_typed(evening):
    ana = evening.player("Ana").tap("more").tap("choose-hero").tap("claim", hero=evening.ids["Bo"])
    ana.type(1)
    evening.admit()
    ana.tap("damage")
    evening.network.run(1)
    ana.hit(2)
    evening.network.run(1)
    assert (hp(evening.gm, "Ana"), hp(evening.gm, "Bo")) == (7, 10)


def test_a_healers_phone_goes_home_once_the_rest_that_it_rolled_for_is_over():
    evening = Evening("lifeblood")
    gm, (ana, bo) = evening.gm, (evening.ids[each] for each in ("Ana", "Bo"))
    gm.tap("end-fight").tap("close")
    given(gm, Correct(ana, {"healer_rank": 2}))
    given(gm, Correct(bo, {"lifeblood": 5}))
    phone = evening.player("Ana")
    given(gm, Act("day", {bo: {"healer": {"helper": ana}}}))
    gm.send(action="redraw")
    evening.network.run(1)
    assert phone.app.session.view.card == bo
    phone.tap("answer", answer="passed")
    evening.network.run(1)
    assert phone.app.session.view.card == ana and "Back on your own card" in words(phone)
    assert phone.tap("hero", card=bo).app.session.view.card == bo
