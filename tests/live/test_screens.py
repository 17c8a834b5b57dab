"""The GM's and the players' screens, without a browser."""

from random import Random
from unittest import mock

import pytest

from support.headless import Tab, alone, at_a_table, given
from support.live_tabs import Network
from woundcard import games
from woundcard.engine.effects import Repeat
from woundcard.live.room import new_room
from woundcard.storage.links import make_link
from woundcard.table.commands import Act, AddEffect, Correct, GiveTurn, SendOff, SetRulings
from woundcard.table.exports import for_export
from woundcard.table.model import Effect
from woundcard.table.viewers import Viewer
from woundcard.ui import going_live, playing
from woundcard.ui.definitions import keeping
from woundcard.ui.screens import Screens
from woundcard.ui.session import Session


def words(tab):
    return " ".join(tab.front.text.split())


def hp(tab, name):
    cards = (card for table in tab.tables.values() for card in table.cards)
    return next(card.state.hp for card in cards if card.name == name)


class Evening:
    def __init__(self, game="fifth-edition"):
        self.network, prepared = Network(), at_a_table(game)
        prepared.wire = mock.Mock(notes={})
        self.gm = self.network.tab(prepared, place=prepared.details["place"])
        self.invite = self.gm.tap("share").tap("go-live").facts["invite"]
        self.ids = {card.name: card.id for card in self.gm.app.session.table.cards}
        self.gm.tap("close")

    def visitor(self, device=None):
        phone = self.network.tab(device, link=self.invite).tap("join")
        self.network.run()
        return phone

    def admit(self):
        self.network.run()
        self.gm.tap("admit")
        self.network.run(1)

    def player(self, name, device=None):
        phone = self.visitor(device).tap("claim", hero=self.ids[name])
        self.admit()
        return phone

    def hit(self, name, amount):
        self.gm.send(action="card", card=self.ids[name]).hit(amount)
        self.network.run()


@pytest.fixture
def evening():
    return Evening()


def own_device(tab):
    tab.wire = mock.Mock(notes={})
    return tab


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
    ana.tap("backspace").tap("stabilize").submit().hit(18, "rolled")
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


def test_a_brought_card_is_played_at_the_seat_and_comes_home_with_its_notes(evening):
    device = own_device(alone("fifth-edition").tap("more").tap("notes").submit(notes="Mine").hit(1))
    ((table_id, table),) = device.tables.items()
    name, before = table.title, table.cards[0].state.hp
    phone = evening.visitor(device).tap("bring").tap("bring-card")
    evening.admit()
    assert "Mine" not in str(evening.gm.storage.texts)
    phone.tap("home").tap("table", table=table_id).hit(2)
    evening.network.run()
    assert hp(evening.gm, name) == hp(phone, name) == before - 2
    phone.tap("more").tap("leave")
    evening.network.run(1)
    assert list(phone.tables) == [table_id] and "Mine" in words(phone)
    assert "You have left the table." in words(phone)
    assert not evening.network.retained and not phone.wire.connections

    link = phone.hit(1).tap("share").page.by_id("link")["value"]
    assert "newer" in words(evening.gm.send(action="link", text=link)).lower()


def test_a_card_that_was_played_alone_is_not_lost_by_claiming_its_hero(evening):
    link = evening.gm.tap("share").page.by_id("link")["value"]
    evening.gm.tap("close")
    full = hp(evening.gm, "Ana")
    phone = evening.player("Ana", own_device(Tab(link=link).tap("keep").hit(4)))
    assert (hp(phone, "Ana"), hp(phone, "Ana (copy)")) == (full, full - 4)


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


def link_to(evening, name):
    return make_link(for_export(evening.gm.app.session.table, Viewer(only=[evening.ids[name]])))


def back_by_a_link(evening, phone, name):
    """The phone's page was closed at its seat, and the next thing that it opens is a card."""
    return evening.network.tab(phone, place=phone.details["place"], link=link_to(evening, name))


def test_a_link_opened_from_a_seat_is_previewed_and_the_seat_is_kept(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    evening.network.close(ana)
    ana = back_by_a_link(evening, ana, "Ana")
    assert "just the same" in words(ana) and "can't be read" not in words(ana)
    ana.tap("keep").hit(1)
    evening.network.run(1)
    assert hp(evening.gm, "Ana") == 6


def test_a_link_opened_after_the_tables_end_says_what_did_not_land(evening):
    ana = evening.player("Ana")
    evening.network.switch(working=False)
    evening.network.close(ana.hit(3))
    evening.network.switch(working=True)
    evening.gm.send(action="end-live")
    evening.hit("Ana", 1)
    ana = back_by_a_link(evening, ana, "Ana")
    evening.network.run(5)
    assert "Damage 3" in words(ana) and "didn't land" in words(ana)
    assert ana.tap("keep").facts["hp"] == "9"


def test_after_the_tables_end_undo_says_what_each_step_was(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    evening.network.run(5)
    evening.gm.send(action="end-live")
    evening.network.run(10)
    assert "Undone: Live: Hit for 3: 10 → 7." in words(ana.send(action="undo"))
    assert ana.facts["hp"] == "10"


def test_a_link_cannot_replace_a_card_that_has_a_seat(evening):
    stale = link_to(evening, "Ana")
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    evening.gm.tap("more").tap("rulings").submit(edition="2014")
    evening.network.run()
    ana.send(action="link", text=stale)
    assert "sender's rulings" not in words(ana)
    assert "has a seat at a live table" in words(ana) and not ana.controls(action="keep")
    ana.tap("keep-both")
    assert (hp(ana, "Ana"), hp(ana, "Ana (copy)")) == (7, 10)


def test_a_stale_link_is_not_newer_than_a_hero_who_is_whole_again(evening):
    whole = link_to(evening, "Ana")
    evening.hit("Ana", 3)
    stale = link_to(evening, "Ana")
    evening.gm.hit(3, "heal")
    ana = evening.player("Ana", own_device(Tab(link=whole).tap("keep")))
    evening.gm.send(action="end-live")
    evening.network.run(5)
    assert "doesn’t say which is newer" in words(ana.send(action="link", text=stale))


def test_a_seats_old_copy_does_not_replace_the_hero_when_it_is_brought_back(evening):
    ana = evening.player("Ana")
    evening.network.switch(working=False)
    evening.hit("Ana", 6)
    ana.tap("more").tap("leave")
    evening.network.run(60)
    evening.network.switch(working=True)
    evening.network.run(10)
    ana = evening.visitor(ana).tap("bring").tap("bring-card")
    evening.network.run()
    assert "Your Ana stays" in words(evening.gm)
    evening.admit()
    assert hp(evening.gm, "Ana") == hp(ana, "Ana") == 4


def test_leaving_while_the_gm_is_away_keeps_the_taps_that_were_not_confirmed(evening):
    ana = evening.player("Ana")
    evening.network.switch(working=False)
    ana.hit(3).tap("more").tap("leave")
    evening.network.run(60)
    assert ana.facts["hp"] == "7" and "live" not in ana.facts
    assert "Undo “Live: Damage 3" in words(ana)
    evening.network.switch(working=True)
    evening.network.run(10)
    evening.visitor(ana).tap("bring").tap("bring-card")
    evening.admit()
    assert hp(evening.gm, "Ana") == 7


def test_a_character_made_while_joining_can_be_brought_at_once(evening):
    phone = evening.visitor().tap("bring").tap("new-character").submit(name="Cy").tap("bring-card")
    evening.admit()
    assert phone.facts["live"] == "live" and hp(evening.gm, "Cy") == hp(phone, "Cy")


def test_a_backup_cannot_replace_a_card_that_has_a_seat(evening):
    ana = evening.player("Ana")
    backup = ana.send(action="export-all").download
    evening.hit("Ana", 3)
    assert "has a seat at a live table" in words(ana.open_file(backup))
    assert hp(ana.tap("keep-mine"), "Ana") == 7


def test_a_link_that_reads_the_same_does_not_date_a_seats_copy(evening):
    whole = link_to(evening, "Ana")
    evening.hit("Ana", 3)
    stale = link_to(evening, "Ana")
    evening.gm.hit(3, "heal")
    ana = evening.player("Ana").send(action="link", text=whole).tap("keep")
    evening.network.close(evening.gm)
    evening.network.run(30)
    ana.tap("more").tap("leave")
    evening.network.run(30)
    assert "doesn’t say which is newer" in words(ana.send(action="link", text=stale))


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


def test_deleting_a_live_table_sends_its_players_home_with_their_cards(evening):
    ana = evening.player("Ana")
    evening.gm.tap("more").tap("delete-table")
    evening.network.run(10)
    assert "has ended" in words(ana) and ana.app.session.table.title == "Ana"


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


def test_a_players_own_copy_keeps_what_happened_in_words(evening):
    ana = evening.player("Ana")
    for _ in range(2):
        evening.hit("Ana", 3)
        evening.gm.hit(3, "heal")
        evening.network.run()
    evening.hit("Bo", 1)
    evening.gm.tap("undo").tap("live").tap("end-live")
    evening.network.run(1)
    log = words(ana.tap("more").tap("log"))
    assert log.count("Hit for 3") == 2 and "Replaced" not in log and "taken back" not in log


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


def test_play_that_reached_the_table_by_link_leaves_no_copy(evening):
    gm = evening.gm
    link = gm.send(action="card", card=evening.ids["Ana"]).tap("share").page.by_id("link")["value"]
    phone = Tab(link=link).tap("keep").hit(2)
    gm.tap("close").send(action="link", text=phone.tap("share").page.by_id("link")["value"])
    gm.tap("keep")
    evening.hit("Ana", 1)
    ana = evening.player("Ana", own_device(phone))
    assert [table.title for table in ana.tables.values()] == ["Ana"] and hp(ana, "Ana") == 7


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
    ana, gm = evening.player("Ana"), evening.gm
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


def test_a_card_that_leaves_with_a_roll_waiting_keeps_the_fights_round():
    evening = Evening("ilisara")
    ana, gm = evening.player("Ana"), evening.gm
    gm.send(action="round").send(action="round")
    evening.hit("Ana", 23)
    evening.network.run()
    ana.tap("more").tap("leave")
    evening.network.run(10)
    assert "live" not in ana.facts and ana.app.session.table.round == 3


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
    assert "will be asked again. You had thrown 9." in words(ana)


def test_a_kept_card_keeps_time_with_the_table_and_logs_each_event_once(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    given(evening.gm, Act("wait", {evening.ids["Ana"]: {"minutes": 90}}))
    evening.gm.send(action="redraw")
    evening.network.run(5)
    ana.tap("more").tap("leave")
    evening.network.run(10)
    assert ana.app.session.table.seconds == 90 * 60
    ana = evening.player("Ana", ana).tap("more").tap("leave")
    evening.network.run(10)
    assert " ".join(line.text for line in ana.app.session.timeline.latest()).count("10 → 7") == 1


def test_a_notice_goes_once_the_player_has_played_on_under_it():
    evening, ana = with_an_answer_overtaken()
    evening.network.run(300)
    assert "didn't land" in words(ana.hit(3, "rolled"))
    evening.network.run(130)
    assert "didn't land" not in words(ana.hit(3, "rolled"))


def test_a_night_that_the_gm_undoes_leaves_the_kept_card_too(evening):
    ana = evening.player("Ana")
    given(evening.gm, Act("long_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run(5)
    evening.gm.send(action="undo")
    evening.network.run(5)
    evening.network.switch(working=False)
    ana.tap("more").tap("leave")
    evening.network.run(60)
    (card,) = ana.app.session.table.cards
    assert (card.nights, card.next_night, ana.app.session.table.seconds) == (0, 0, 0)


def test_what_changed_while_a_player_had_no_seat_is_in_their_log(evening):
    ana = evening.player("Ana").tap("more").tap("leave")
    evening.network.run(10)
    evening.gm.send(action="card", card=evening.ids["Ana"]).hit(5, "temp_hp")
    ana = evening.player("Ana", ana).tap("more").tap("leave")
    evening.network.run(10)
    assert "Temporary HP: 5" in words(ana.tap("log"))


def test_a_player_is_told_of_a_held_act_that_their_card_leaves_behind(evening):
    ana, gm = evening.player("Ana"), evening.gm
    gm.send(action="card", card=evening.ids["Bo"]).act("concentrate").hit(2).send(action="round")
    evening.network.run()
    ana.hit(3)
    evening.network.run()
    gm.send(action="end-live")
    evening.network.run(10)
    assert "Not on your card, as it still waits at the table: Damage 3" in words(ana)


def test_news_of_an_undo_names_the_hero(evening):
    ana = evening.player("Ana")
    evening.hit("Bo", 3)
    evening.gm.send(action="undo")
    with mock.patch.object(Session, "say", autospec=True) as say:
        evening.network.run()
    told = [call.args[1] for call in say.call_args_list if call.args[0] is ana.app.session]
    assert told == ["Bo: The table’s last step was taken back. Now: Up, HP 10."]


def test_a_phone_that_slept_through_the_end_has_the_tables_time_and_logs_its_lost_tap(evening):
    ana = evening.player("Ana")
    ana.wire.up = False
    ana.hit(3)
    evening.network.close(ana)
    given(evening.gm, Act("wait", {evening.ids["Ana"]: {"minutes": 90}}))
    evening.gm.send(action="end-live")
    evening.network.run(10)
    ana = evening.network.tab(ana, place=ana.details["place"])
    evening.network.run(10)
    assert (ana.app.session.table.seconds, hp(ana, "Ana")) == (90 * 60, 10)
    assert "Damage 3, Ana didn't land" in words(ana.hit(1).tap("more").tap("log"))


def test_a_kept_card_takes_the_tables_day_and_files_its_news_under_it(evening):
    def wait_a_day():
        given(evening.gm, Act("wait", {evening.ids["Ana"]: {"minutes": 24 * 60}}))
        evening.gm.send(action="redraw")
        evening.network.run(5)

    wait_a_day()
    ana = evening.player("Ana")
    evening.hit("Ana", 1)
    wait_a_day()
    evening.hit("Ana", 2)
    ana.tap("more").tap("leave")
    evening.network.run(10)
    days = {line.text[:9]: line.heading for line in ana.app.session.timeline.latest()}
    assert (days["Arrives f"], days["Hit for 1"], days["Hit for 2"]) == ("Day 2", "Day 2", "Day 3")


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


def test_a_card_that_leaves_with_the_gm_out_of_reach_plays_no_turn_twice(evening):
    gm, bo = evening.gm, evening.ids["Bo"]
    gm.tap("next").tap("next").tap("next")
    given(gm, AddEffect((bo,), Effect("Acid", left=9, repeat=Repeat("damage", "1"))))
    phone = evening.player("Bo")
    evening.network.switch(working=False)
    phone.tap("more").tap("leave")
    evening.network.run(60)
    link = phone.tap("round").tap("share").page.by_id("link")["value"]
    gm.send(action="link", text=link).tap("keep").tap("next").tap("next")
    assert hp(gm, "Bo") == hp(phone, "Bo") == 9


def test_a_farewell_repeats_no_earlier_refusal():
    evening, ana = with_an_answer_overtaken()
    evening.gm.send(action="end-live")
    evening.network.run(10)
    assert "has ended" in words(ana) and "didn't land" not in words(ana)


def test_a_players_act_does_not_reopen_the_receipt_of_a_stopped_wait(evening):
    gm, bo = evening.gm.tap("end-fight").tap("close"), evening.player("Bo")
    given(gm, AddEffect((evening.ids["Ana"],), Effect("Acid", repeat=Repeat("damage", "10"))))
    gm.act("wait").submit(minutes=10).settle_rolls()
    assert "stopped early" in gm.dialog.text
    gm.tap("close")
    bo.hit(1)
    evening.network.run(2)
    assert gm.dialog is None and hp(gm, "Bo") == 9


def test_undo_on_a_kept_card_names_the_time_that_a_step_took(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    given(evening.gm, Act("long_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run(5)
    ana.tap("more").tap("leave")
    evening.network.run(10)
    assert "Undo “Live: 8 hours, and all that it brought”" in words(ana)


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


def test_a_player_is_told_that_a_rest_is_under_way():
    evening = Evening()
    phone = evening.player("Ana")
    evening.hit("Bo", hp(evening.gm, "Bo"))
    given(evening.gm, Act("short_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run()
    assert "Short rest is under way" in words(phone)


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
    assert "The GM has changed the rulings." in words(phone)
    assert "for Bo, 5 → 7" in words(phone.tap("hero", card=evening.ids["Bo"]).type(2))


def test_a_heal_is_previewed_only_for_the_pool_that_it_can_fill():
    evening = Evening("echelon")
    phone = evening.player("Ana")
    evening.hit("Bo", 3)
    phone.tap("hero", card=evening.ids["Bo"]).type(2)
    assert phone.details["spoken"] == "2: for Bo, Hit Points 2 → 4"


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


def test_a_seated_hero_is_offered_no_change_of_rules():
    evening = Evening("own-game")
    phone = evening.player("Ana")
    session = phone.app.session
    (kept,) = phone.tables.values()
    assert keeping.playing(session, kept.rules, kept.rulings) == []
    phone.tap("more").tap("leave")
    evening.network.run(2)
    assert [each.title for each in keeping.ruled_here(session, kept.rules)] == ["Ana"]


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


def test_a_rest_that_changes_nothing_is_an_undo_step_of_its_own_on_the_kept_card(evening):
    phone, gm = evening.player("Ana"), evening.gm
    evening.hit("Ana", 5)
    for _ in range(2):
        given(gm, Act("long_rest", {evening.ids["Ana"]: {}}))
        gm.send(action="redraw")
        evening.network.run(5)
    phone.tap("more").tap("leave")
    evening.network.run(5)
    assert phone.tap("undo").app.session.table.seconds == 8 * 60 * 60


def test_a_dying_players_own_form_starts_at_the_best_allys_number(evening):
    phone = evening.player("Ana")
    given(evening.gm, Correct(evening.ids["Bo"], {"medicine": 5}))
    evening.hit("Ana", hp(evening.gm, "Ana"))
    assert (
        next(each for each in phone.tap("stabilize").fields() if each.tag == "input")["value"]
        == "5"
    )


def test_a_player_reads_what_their_hero_lived_through_off_stage():
    evening = Evening("ilisara")
    phone, gm, ana = evening.player("Ana"), evening.gm, evening.ids["Ana"]
    given(gm, Act("add_injury", {ana: {"injury": "open_wound"}}))
    given(gm, SendOff((ana,)))
    given(gm, Act("wait", {evening.ids["Bo"]: {"minutes": 60}}))
    gm.send(action="bring-on", encounter=gm.app.session.table.off_stage[0].id, peaceful="")
    evening.network.run(1)
    assert "The Open Wound bleeds 2" in words(phone)


def test_a_card_that_leaves_with_a_rounds_last_roll_waiting_is_still_in_that_round():
    evening = Evening("ilisara")
    phone, gm = evening.player("Ana"), evening.gm
    gm.tap("start-fight").submit()
    evening.hit("Ana", hp(gm, "Ana") + 1)
    gm.settle_rolls().tap("round")
    evening.network.run(1)
    phone.tap("more").tap("leave")
    evening.network.run(3)
    assert phone.app.session.table.moment == "Round 1"
    assert phone.settle_rolls().app.session.table.moment == "Round 2"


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
