"""A player's own copy of their card: joining with it, links to it, and going home with it."""

from support.evenings import Evening, hp, own_device, words
from support.headless import Tab, alone, given
from woundcard.engine.effects import Repeat
from woundcard.storage.links import make_link
from woundcard.table.commands import Act, AddEffect
from woundcard.table.exports import for_export
from woundcard.table.model import Effect
from woundcard.table.viewers import Viewer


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


def test_deleting_a_live_table_sends_its_players_home_with_their_cards(evening):
    ana = evening.player("Ana")
    evening.gm.tap("more").tap("delete-table")
    evening.network.run(10)
    assert "has ended" in words(ana) and ana.app.session.table.title == "Ana"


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


def test_play_that_reached_the_table_by_link_leaves_no_copy(evening):
    gm = evening.gm
    link = gm.send(action="card", card=evening.ids["Ana"]).tap("share").page.by_id("link")["value"]
    phone = Tab(link=link).tap("keep").hit(2)
    gm.tap("close").send(action="link", text=phone.tap("share").page.by_id("link")["value"])
    gm.tap("keep")
    evening.hit("Ana", 1)
    ana = evening.player("Ana", own_device(phone))
    assert [table.title for table in ana.tables.values()] == ["Ana"] and hp(ana, "Ana") == 7


def test_a_card_that_leaves_with_a_roll_waiting_keeps_the_fights_round():
    evening = Evening("ilisara")
    ana, gm = evening.player("Ana"), evening.gm
    gm.send(action="round").send(action="round")
    evening.hit("Ana", 23)
    evening.network.run()
    ana.tap("more").tap("leave")
    evening.network.run(10)
    assert "live" not in ana.facts and ana.app.session.table.round == 3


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


def test_undo_on_a_kept_card_names_the_time_that_a_step_took(evening):
    ana = evening.player("Ana")
    evening.hit("Ana", 3)
    given(evening.gm, Act("long_rest", {evening.ids["Ana"]: {}}))
    evening.gm.send(action="redraw")
    evening.network.run(5)
    ana.tap("more").tap("leave")
    evening.network.run(10)
    assert "Undo “Live: all of the last 8 hours”" in words(ana)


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


def bo_played_elsewhere(evening):
    """A link to Bo's card, on which the roll that waits at the table has been made."""
    device = Tab(link=link_to(evening, "Bo")).tap("keep").settle_rolls()
    return device.tap("share").page.by_id("link")["value"]


def test_a_link_that_settles_the_roll_of_a_wait_stops_the_clock():
    evening = Evening("ilisara")
    gm, bo = evening.gm, evening.ids["Bo"]
    given(gm, Act("add_injury", {bo: {"injury": "open_wound"}}))
    given(gm, Act("wait", {bo: {"minutes": 3 * 24 * 60}}))
    fell_at = gm.app.session.table.seconds
    assert gm.app.session.table.skipping
    gm.send(action="link", text=bo_played_elsewhere(evening)).tap("keep")
    assert gm.app.session.table.skip.paused and gm.app.session.table.seconds == fell_at


def test_a_player_hears_what_a_link_to_another_card_lets_land_on_theirs():
    evening = Evening("ilisara")
    gm, ana = evening.gm, evening.player("Ana")
    evening.hit("Bo", hp(gm, "Bo"))
    link = bo_played_elsewhere(evening)
    gm.send(action="round")
    evening.hit("Ana", 2)
    assert gm.app.session.table.held and "Takes 2" not in words(ana)
    gm.send(action="link", text=link).tap("keep")
    evening.network.run()
    assert "Takes 2" in words(ana)
