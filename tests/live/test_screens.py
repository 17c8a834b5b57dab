"""The GM's and the players' screens, without a browser."""

from random import Random
from unittest import mock

import pytest

from support.evenings import Evening, hp, words
from support.headless import Tab, at_a_table, given
from woundcard import games
from woundcard.engine.effects import Repeat
from woundcard.live.room import new_room
from woundcard.table.commands import Act, AddEffect, Correct, GiveTurn
from woundcard.table.model import Effect
from woundcard.ui import going_live, playing
from woundcard.ui.definitions import keeping
from woundcard.ui.screens import Screens


def test_without_a_relay_there_is_no_going_live_and_an_invite_is_explained(evening):
    assert not at_a_table("ilisara").tap("share").controls(action="go-live")
    assert "switched off" in words(Tab(link=evening.invite))
    assert "cut short" in words(evening.network.tab(link=evening.invite[:-9]))


def test_a_tap_is_marked_until_it_is_confirmed_and_a_refusal_is_shown(evening):
    ana, full = evening.player("Ana"), hp(evening.gm, "Ana")
    ana.hit(3)
    assert (ana.facts["hp"], "Sending…" in words(ana)) == (str(full - 3), True)
    evening.network.run()
    assert "Sending…" not in words(ana) and hp(evening.gm, "Ana") == full - 3
    ana.tap("undo")
    evening.gm.hit(1)
    evening.network.run()
    assert "Undo didn't land. You can take back your last act only while" in words(ana)
    assert "didn't land" not in words(ana.tap("dismiss-refusals"))


def test_a_players_act_leaves_the_gms_typing_and_open_card_alone(evening):
    evening.gm.tap("next")
    ana = evening.player("Ana")
    evening.gm.send(action="card", card=evening.ids["Bo"]).type(12)
    ana.hit(3).tap("end-turn")
    evening.network.run()
    view = evening.gm.app.session.view
    assert (view.card, view.dock.typed) == (evening.ids["Bo"], "12")
    assert ana.app.session.view.card == evening.ids["Ana"] and "Your turn" not in words(ana)


def test_an_allys_card_offers_only_help_and_the_helper_is_the_players_own_hero(evening):
    ana = evening.player("Ana")
    evening.hit("Bo", hp(evening.gm, "Bo"))
    ana.tap("hero", card=evening.ids["Bo"])
    assert [each["data-action"] for each in ana.controls(do="dock")] == ["heal", "temp_hp"]
    assert [each.text for each in ana.controls(do="offer")] == ["First aid", "Kit or spell"]
    assert ana.type(6).details["spoken"] == "6: for Bo, 0 → 6"
    assert "For Bo" in words(ana.tap("backspace").tap("stabilize"))
    ana.submit().hit(18, "rolled")
    evening.network.run()
    assert ana.facts["status"] == "stable"
    assert "Ana helps (+0)" in words(evening.gm.tap("log"))


def test_a_roll_brings_the_player_back_to_their_own_card(evening):
    ana = evening.player("Ana").tap("hero", card=evening.ids["Bo"])
    evening.hit("Ana", hp(evening.gm, "Ana"))
    evening.gm.send(action="round")
    evening.network.run()
    assert "Death save" in ana.page.by_id("prompt").text


def test_a_watcher_sees_the_player_view_and_can_press_nothing_of_the_game(evening):
    television = evening.visitor().tap("watch")
    evening.admit()
    evening.hit("Ana", 2)
    theirs, gms = television.page, evening.gm.send(action="player-view").page
    assert [each.text for each in theirs if each.tag == "main"] == [
        each.text for each in gms if each.tag == "main"
    ]
    assert {each.dataset["action"] for each in television.controls() if each.tag == "button"} == {
        "home",
        "seat-more",
        "more",
    }


def test_a_second_scan_or_a_reload_goes_straight_to_the_seat(evening):
    ana, full = evening.player("Ana"), hp(evening.gm, "Ana")
    again = evening.network.tab(ana, link=evening.invite).hit(1)
    evening.network.run()
    ana.send(action="redraw").hit(2)
    evening.network.close(again)
    evening.gm = evening.network.reload(evening.gm)
    ana = evening.network.reload(ana)
    evening.network.run(5)
    assert (ana.facts["live"], ana.facts["hp"]) == ("live", str(full - 3))
    assert hp(evening.gm, "Ana") == full - 3


def test_enemies_who_come_to_talk_give_a_phone_no_turn(evening):
    gm = evening.gm.tap("end-fight").tap("close")
    (waiting,) = gm.app.session.table.off_stage
    ana = evening.player("Ana")
    gm.send(action="bring-on", encounter=waiting.id, peaceful="")
    evening.network.run(2)
    assert len(ana.app.session.table.cards) > 2 and not ana.controls(action="end-turn")


def test_a_watcher_who_was_away_learns_that_the_table_has_ended(evening):
    watcher = evening.visitor().tap("watch")
    evening.admit()
    evening.network.close(watcher)
    evening.network.run(10)
    evening.gm.send(action="end-live")
    evening.network.run(10)
    watcher = evening.network.tab(watcher, place=watcher.details["place"])
    evening.network.run(10)
    assert "The GM has ended the live table." in words(watcher)


def test_of_two_gm_tabs_one_serves_and_the_other_takes_over(evening):
    ana, full = evening.player("Ana"), hp(evening.gm, "Ana")
    second = evening.network.tab(evening.gm, place=evening.gm.details["place"])
    ana.hit(1)
    evening.network.run(10)
    serving = [each.app.session.live.on_show().serving for each in (evening.gm, second)]
    assert serving == [False, True]
    evening.network.close(second)
    ana.hit(2)
    evening.network.run(5)
    assert hp(evening.gm, "Ana") == full - 3 and ana.facts["live"] == "live"


def test_a_fault_on_the_gms_screen_neither_loses_nor_doubles_a_tap(evening):
    ana, full = evening.player("Ana"), hp(evening.gm, "Ana")
    ana.hit(3)
    evening.gm.expects_faults = True
    with mock.patch.object(Screens, "render", side_effect=[RuntimeError, "<p></p>"]):
        evening.gm.send(action="live-news", writing=True)
    assert hp(evening.gm, "Ana") == full
    evening.network.run(5)
    assert hp(evening.gm, "Ana") == full - 3 and ana.facts["hp"] == str(full - 3)


def test_keys_stay_out_of_every_file_and_link():
    with mock.patch("woundcard.ui.live.tables.new_room", return_value=(room := new_room())):
        evening = Evening()
    ana = evening.player("Ana")
    secrets = room.secret_key, room.invite_secret, ana.app.session.live.on_show().record.secret_key
    assert room.secret_key in str(evening.gm.storage.texts)
    for tab in (evening.gm, ana):
        files = tab.send(action="export-all").download + tab.app.session.saves.rescue_file()
        assert "Ana" in files
        assert not any(each in files for each in (*secrets, evening.invite[-40:]))


def test_another_release_is_told_to_update(evening):
    phone = evening.network.tab(link=evening.invite, build="older").tap("join")
    evening.network.run()
    assert "Update Woundcard." in words(phone) and "another release" in words(evening.gm)


def test_ending_with_no_relay_is_finished_when_it_returns(evening):
    ana = evening.player("Ana")
    evening.network.switch(working=False)
    assert "The table plays on" in words(evening.gm) and "No relay" in words(ana)
    evening.hit("Ana", 2)
    assert "live" not in evening.gm.tap("live").tap("end-live").facts
    evening.network.switch(working=True)
    evening.network.run(10)
    assert "has ended" in words(ana) and hp(ana, "Ana") == hp(evening.gm, "Ana")
    assert not (evening.network.retained or evening.gm.wire.connections or ana.wire.connections)
    assert "secret_key" not in str([evening.gm.storage.texts, ana.storage.texts])


@pytest.mark.parametrize("game", games.GAMES)
def test_pressing_anything_on_a_phone_never_faults(game):
    evening, dice = Evening(game), Random(game)
    ana = evening.player("Ana")
    for _ in range(60):
        away = {"home", "leave", "new-character"}
        buttons = (each for each in ana.controls() if each.tag == "button")
        controls = [each for each in buttons if each.dataset.get("action") not in away]
        keys = [each for each in controls if each.dataset.get("do") == "type"]
        others = [each for each in controls if each not in keys]
        if ana.dialog and dice.random() < 0.4:
            ana.send(action="submit").send(action="close")
        else:
            ana.press(dice.choice(keys if keys and dice.random() < 0.3 else others))
        if dice.random() < 0.1:
            evening.gm.send(action="next")
        evening.network.run(dice.choice([0, 1]))
    assert ana.facts["live"] == "live"


def test_a_feature_that_fails_to_load_is_said_and_the_table_plays_on(evening):
    with mock.patch.object(going_live, "_load_if_needed"):
        gm = evening.network.reload(evening.gm)
    gm.features["live"] = "failed"
    full = hp(gm, "Ana")
    assert "The live table didn't load." in words(gm.hit(2)) and hp(gm, "Ana") == full - 2
    gm.features["live"] = "ready"
    gm.tap("redraw")
    evening.network.run()
    assert gm.facts["live"] == "live" and "didn't load" not in words(gm)


def test_a_seat_plays_by_the_gms_own_rules_and_follows_a_change_to_them():
    evening = Evening("own-game")
    phone = evening.player("Ana")
    changes = {"name": "Grim", "pool": "Grit", "at_zero": "bleed", "conditions.0.name": "Hexed"}
    evening.gm.tap("more").tap("rulings").submit(**changes)
    evening.hit("Ana", 13)
    evening.network.run(1)
    assert phone.facts["hp"] == "-3" and "Grit" in words(phone)
    assert "Hexed" in words(phone.tap("add_condition"))


def test_the_turn_strip_shows_a_hit_whose_roll_still_waits(evening):
    ana, full = evening.player("Ana"), hp(evening.gm, "Ana")
    ana.act("concentrate")
    evening.network.run()
    evening.hit("Ana", 4)
    assert ana.page.by_id("prompt") and f"{full - 4} / {full}" in ana.page.by_id("turn-strip").text


def test_a_player_takes_their_own_part_in_a_rest_that_the_gm_has_called():
    evening = Evening("echelon")
    ana = evening.player("Ana")
    evening.hit("Ana", 2)
    evening.gm.tap("end-fight").submit(rest="on")
    evening.network.run()
    assert not ana.controls(offer="scene")
    ana.tap("recovery").submit(hp=1)
    evening.network.run()
    assert ana.facts["unavailable"] == "true" and hp(evening.gm, "Ana") == hp(evening.gm, "Bo") - 1


def test_the_player_view_says_nothing_of_an_enemy_when_a_player_ends_their_turn(evening):
    bo, gm = evening.player("Bo"), evening.gm
    enemy = gm.app.session.table.cards[2]
    gm.send(action="card", card=enemy.id).tap("more").tap("effect")
    gm.fill(name="Curse", count=5, repeat="damage").submit(amount="1")
    gm.tap("next").tap("next").tap("player-view")
    evening.network.run()
    bo.tap("end-turn")
    with mock.patch.object(playing, "announce", wraps=playing.announce) as announce:
        evening.network.run()
    assert hp(gm, enemy.name) == enemy.state.hp - 1
    spoken = [line for call in announce.call_args_list for line in call.args[1].lines]
    assert announce.called and not [line for line in spoken if line.card == enemy.id]


def after_a_night_with_bo_as_healer():
    evening = Evening("immortal-legacy")
    gm, ids, bo = evening.gm, evening.ids, evening.player("Bo")
    gm.send(action="card", card=ids["Bo"]).tap("more").tap("correct").submit(healing=5)
    gm.send(action="card", card=ids["Ana"]).act("direct_damage").submit(amount=15)
    gm.tap("end-fight").tap("sleep").submit(**{f"{ids['Ana']}:healer@helper": ids["Bo"]})
    evening.network.run()
    return evening, bo


def test_a_healers_roll_comes_to_the_healers_phone_even_after_a_reload():
    evening, bo = after_a_night_with_bo_as_healer()
    gm = evening.gm
    bo = evening.network.reload(bo)
    assert "Healing" in bo.page.by_id("prompt").text
    bo.tap("roll")
    evening.network.run()
    assert not any(card.queue for card in gm.app.session.table.cards)


def test_a_healers_phone_returns_to_its_own_card_when_the_gm_makes_the_roll():
    evening, bo = after_a_night_with_bo_as_healer()
    assert bo.app.session.view.card == evening.ids["Ana"]
    evening.gm.settle_rolls()
    evening.network.run(1)
    assert bo.app.session.view.card == evening.ids["Bo"]


def test_half_of_a_throw_survives_a_reload_at_a_seat():
    evening, bo = after_a_night_with_bo_as_healer()
    place = bo.type(4).details["place"]
    evening.network.close(bo)
    bo = evening.network.tab(bo, place=place, features={"live": "loading"})
    bo.features.clear()
    bo.send(action="redraw")
    evening.network.run()
    assert "@typed" in place.replace("%40", "@") and bo.details["place"] == place


def test_an_allys_card_describes_no_other_check_while_one_waits():
    evening = Evening("ilisara")
    bo, gm = evening.player("Bo"), evening.gm
    evening.hit("Ana", 23)
    gm.tap("answer", answer="none")
    evening.network.run()
    assert "d20" in words(bo.tap("hero", card=evening.ids["Ana"]))
    gm.tap("round")
    evening.network.run()
    assert "Waiting for their roll" in words(bo) and "d20" not in words(bo)


def test_a_phone_shows_an_end_of_the_fight_that_waits_for_its_roll():
    evening = Evening("echelon")
    ana, gm = evening.player("Ana"), evening.gm.tap("next")
    for amount in (30, 1):
        evening.hit("Ana", amount)
    gm.tap("end-fight").submit()
    evening.network.run()
    assert "then End fight" in words(ana)
    assert words(ana.hit(3, "heal")).count("then End fight") == 1
    assert words(ana).index("then End fight") < words(ana).index("then Heal 3")
    ana.tap("answer", answer="no_effect")
    evening.network.run()
    assert ana.facts["status"] == "dead" and not gm.app.session.table.held


def test_a_receipt_closes_when_a_phone_undoes_its_last_roll():
    evening, bo = after_a_night_with_bo_as_healer()
    gm = evening.gm
    bo.tap("roll")
    evening.network.run()
    assert "Healing" in gm.dialog.text
    bo.tap("undo")
    evening.network.run()
    assert gm.dialog is None


def test_a_throw_that_is_the_gms_has_no_buttons_on_a_phone(evening):
    ana = evening.player("Ana")
    plans = {evening.ids[each]: {} for each in ("Ana", "Bo")}
    given(evening.gm, Act("damage", plans, dice="d6"))
    evening.gm.send(action="redraw")
    evening.network.run()
    assert "Waiting for the GM’s roll" in words(ana) and not ana.controls(action="later")


def test_the_answer_that_lets_a_rest_finish_gives_no_say_over_anothers_dice(evening):
    ana, bo, gm = evening.player("Ana"), evening.player("Bo"), evening.gm
    evening.hit("Bo", 5)
    evening.hit("Ana", 10)
    gm.tap("end-fight").tap("close")
    given(gm, Act("short_rest", {evening.ids["Bo"]: {"hit_dice": 1}}))
    gm.send(action="redraw")
    evening.network.run(2)
    ana.hit(20, "rolled")
    evening.network.run(2)
    assert "Hit Die" in bo.page.by_id("prompt").text
    assert not ana.tap("hero", card=evening.ids["Bo"]).controls(action="rolled")


def test_a_players_act_does_not_reopen_the_receipt_of_a_stopped_wait(evening):
    gm, bo = evening.gm.tap("end-fight").tap("close"), evening.player("Bo")
    given(gm, AddEffect((evening.ids["Ana"],), Effect("Acid", repeat=Repeat("damage", "10"))))
    gm.act("wait").submit(minutes=10).settle_rolls()
    assert "stopped early" in gm.dialog.text
    gm.tap("close")
    bo.hit(1)
    evening.network.run(2)
    assert gm.dialog is None and hp(gm, "Bo") == 9


def test_a_player_cannot_answer_for_all():
    evening = Evening()
    phone, heroes = evening.player("Ana"), [evening.ids[name] for name in ("Ana", "Bo")]
    for name in ("Ana", "Bo"):
        evening.hit(name, hp(evening.gm, name))
    evening.gm.tap("selecting").tap("select", side="heroes").hit(1)
    evening.network.run()
    (choice, *_) = phone.controls(action="answer")
    assert not phone.controls(action="answer-for-all")
    phone.send(**choice.dataset | {"action": "answer-for-all"})
    evening.network.run()
    assert all(evening.gm.app.session.table.card(each).queue for each in heroes)


def test_an_unconfirmed_tap_does_not_count_a_fallen_enemy_who_holds_the_turn():
    evening = Evening()
    phone, gm = evening.player("Ana"), evening.gm
    first = gm.app.session.table.cards[2]
    given(gm, GiveTurn(first.id))
    evening.hit(first.name, 999)
    assert "3 left" in words(phone)
    assert "3 left" in words(phone.hit(1)) and "Sending" in words(phone)


def test_a_phone_goes_back_to_its_own_hero_once_time_has_passed():
    evening = Evening()
    phone = evening.player("Ana").tap("hero", card=evening.ids["Bo"])
    evening.hit("Bo", 1)
    assert phone.app.session.card.name == "Bo"
    given(evening.gm, Act("short_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run()
    assert phone.app.session.card.name == "Ana"


def test_a_dying_players_own_form_names_the_allies_who_could_help():
    evening = Evening()
    phone = evening.player("Ana")
    evening.hit("Ana", hp(evening.gm, "Ana"))
    assert "At this table: Bo +" in words(phone.tap("stabilize"))


def test_a_heal_is_previewed_only_for_the_pool_that_it_can_fill():
    evening = Evening("echelon")
    phone = evening.player("Ana")
    evening.hit("Bo", 3)
    phone.tap("hero", card=evening.ids["Bo"]).type(2)
    assert phone.details["spoken"] == "2: for Bo, Hit Points 2 → 4"


def test_a_seated_hero_is_offered_no_change_of_rules():
    evening = Evening("own-game")
    phone = evening.player("Ana")
    session = phone.app.session
    (kept,) = phone.tables.values()
    assert keeping.playing(session, kept.rules, kept.rulings) == []
    phone.tap("more").tap("leave")
    evening.network.run(2)
    assert [each.title for each in keeping.ruled_here(session, kept.rules)] == ["Ana"]


def test_a_dying_players_own_form_starts_at_the_best_allys_number(evening):
    phone = evening.player("Ana")
    given(evening.gm, Correct(evening.ids["Bo"], {"medicine": 5}))
    evening.hit("Ana", hp(evening.gm, "Ana"))
    assert (
        next(each for each in phone.tap("stabilize").fields() if each.tag == "input")["value"]
        == "5"
    )


def test_an_amount_returns_when_the_gm_makes_the_last_roll(evening):
    ana, card = evening.player("Ana"), evening.ids["Ana"]
    given(evening.gm, Act("concentrate", {card: {}}))
    evening.gm.send(action="redraw")
    ana.type(7)
    evening.hit("Ana", 1)
    evening.gm.tap("later")
    evening.hit("Ana", 1)
    ana.tap("answer", answer="passed")
    evening.network.run()
    evening.gm.tap("answer", answer="passed")
    evening.network.run()
    assert ana.controls(action="damage")[0].text == "Damage 7"
