"""Links and files between two devices: what the preview says, and what each button does."""

import json
from random import Random

import pytest
from attrs import evolve

import woundcard
from storage.frozen import FOLDER
from support.headless import Tab, alone, at_a_table, given
from support.random_play import RandomPlayer
from woundcard import games
from woundcard.engine import Repeat
from woundcard.engine.effects import Save
from woundcard.storage import library, saved_effects
from woundcard.storage.files import TableExport, make_backup, make_file
from woundcard.storage.keyed import MemoryStorage
from woundcard.table import commands as c
from woundcard.table.model import Effect, Encounter


def link_of(tab, **choices):
    link = tab.tap("share").fill(**choices).page.by_id("link")["value"]
    tab.tap("close")
    return link


def file_of(tab):
    return tab.tap("more").tap("export-table").download


def follow(tab, link):
    return tab.send(action="link", text=link)


def relations(tab):
    return [each["data-relation"] for each in tab.page if "data-relation" in each]


def lines(tab, listing):
    found = (each for each in tab.page if each.dataset.get("listing") == listing)
    return [item.text for each in found for item in each if item.tag == "li"]


def buttons(tab):
    (bar,) = (each for each in tab.page if each.attributes.get("class") == "decide")
    return [each for each in bar if each.tag == "button"]


def labels(tab):
    return [each.text for each in buttons(tab)]


def main_button(tab):
    assert "primary" in buttons(tab)[0]["class"]
    return tab.press(buttons(tab)[0])


def table_of(tab):
    return tab.app.session.table


def log_of(tab):
    return [str(line) for line in tab.app.session.timeline.latest()][::-1]


def note(tab, text):
    return tab.tap("more").tap("notes").submit(notes=text)


def gm_and_player(game="ilisara"):
    """The player's sample hero is seated at the GM's table, and open there."""
    player = alone(game)
    return follow(at_a_table(game), link_of(player)).tap("keep"), player


def test_a_newer_link_updates_and_then_is_the_same():
    gm, player = gm_and_player()
    link = link_of(player.hit(4))
    follow(note(gm, "Owes the guild."), link)
    assert (relations(gm), lines(gm, "gained")) == (["newer"], ["HP 30 → 26"])
    assert labels(gm) == ["Update", "Keep both"]
    assert main_button(gm).facts["hp"] == "26"
    assert gm.app.session.card.notes == "Owes the guild."
    assert (relations(follow(gm.reopened(), link)), len(gm.tables)) == (["same"], 1)


def test_last_weeks_link_is_older_and_the_main_button_leaves_the_card_alone():
    player = alone("ilisara").hit(2)
    link = link_of(player)
    before = player.hit(5).tables
    assert "Older than yours" in follow(player, link).page.text
    assert lines(player, "mine") == ["HP 28 → 23"]
    assert main_button(player).tables == before
    assert follow(player, link).tap("keep").facts["hp"] == "28"
    assert not any("23 → 28" in line for line in log_of(player))
    assert player.tap("undo").tables == before


def both_changed():
    gm, player = gm_and_player()
    note(gm.hit(9).hit(30).tap("later").hit(2, "heal"), "Owes the guild.")
    link = link_of(note(player.hit(3), "My diary"), notes="on")
    return follow(gm, link), player


def test_where_both_changed_each_choice_says_what_it_would_lose():
    gm, _ = both_changed()
    assert relations(gm) == ["both-changed"]
    *shown, waiting, held = lines(gm, "mine")
    assert shown == ["Up → Dying", "HP 30 → −7", "Comatose", "Fading"]
    assert waiting.startswith("Damage 30, waiting on a ")
    assert held == "Heal 2, still to land"
    assert lines(gm, "theirs") == ["HP 30 → 27"]
    assert "21 → 27" not in gm.page.text and "−7 → 27" not in gm.page.text
    assert labels(gm) == ["Keep both", "Use the link’s", "Keep mine"]


def test_where_both_changed_the_main_button_keeps_both_apart():
    gm, _ = both_changed()
    party = table_of(gm)
    assert main_button(gm).facts["hp"] == "27"
    assert (gm.tables[party.id], table_of(gm).title) == (party, "Mira Voss (copy)")
    assert gm.tap("undo").tables == {party.id: party}


def test_taking_the_links_card_keeps_the_notes_and_ends_the_disagreement():
    gm, player = both_changed()
    card = gm.tap("keep").app.session.card
    assert (card.state.hp, card.queue, card.notes) == (27, (), "Owes the guild.\nMy diary")
    assert relations(follow(player, link_of(gm.hit(1)))) == ["newer"]


def test_keeping_mine_still_warns_the_other_side_of_what_they_would_lose():
    gm, player = both_changed()
    before = gm.tables
    assert gm.tap("keep-mine").tables == before
    assert relations(follow(player, link_of(gm))) == ["both-changed"]


def test_a_lone_cards_held_acts_count_as_changes():
    gm, player = gm_and_player()
    link = link_of(player.hit(30).settle_rolls().tap("round"))
    follow(gm, link).tap("keep").settle_rolls()
    player.tap("later").hit(2, "heal")
    assert table_of(player).held
    assert relations(follow(player, link_of(gm))) == ["both-changed"]
    assert lines(player, "mine") == ["Heal 2, still to land"]
    assert table_of(player.tap("keep")).held == ()


def test_one_death_failure_on_each_side_is_not_the_same():
    gm, player = gm_and_player("fifth-edition")
    follow(gm, link_of(player.hit(24))).tap("keep")
    for tab in (gm, player):
        tab.hit(1).settle_rolls()
    assert gm.app.session.card.state == player.app.session.card.state
    assert relations(follow(gm, link_of(player))) == ["both-changed"]
    assert lines(gm, "mine") == lines(gm, "theirs") and "They read alike" in gm.page.text
    assert any("ailures 0 → " in line for line in lines(gm, "mine"))


def test_a_card_that_is_back_as_it_was_has_nothing_to_lose():
    gm, player = gm_and_player()
    follow(gm.hit(2).hit(2, "heal"), link_of(player.hit(5)))
    assert (relations(gm), main_button(gm).facts["hp"]) == (["newer"], "25")
    assert relations(follow(player, link_of(gm.hit(1)))) == ["newer"]


def test_a_link_with_no_past_is_never_taken_for_newer_and_shows_no_arrow():
    card = woundcard.new("ilisara", "Mira")
    tab = Tab(link=card.link()).tap("keep").hit(9)
    follow(tab, card.play("damage", amount=3).link())
    assert (relations(tab), labels(tab)[0]) == (["unknown"], "Keep both")
    assert (lines(tab, "mine"), lines(tab, "theirs")) == (["HP: 11"], ["HP: 17"])


def test_update_is_refused_if_another_tab_has_changed_the_card_since_the_preview():
    gm, player = gm_and_player()
    other = Tab(gm.storage, place=gm.details["place"])
    (update, _) = buttons(follow(gm, link_of(player.hit(4))))
    other.hit(9)
    assert "another tab" in gm.press(update).details["refusal"]
    assert (relations(gm), gm.tables) == (["both-changed"], other.tables)


def test_changes_count_from_the_card_as_it_shows_while_a_roll_waits():
    player = alone("fifth-edition")
    send(player, c.Act("concentrate", {table_of(player).cards[0].id: {}}))
    player.hit(20)
    shown = player.facts["hp"]
    assert table_of(player).cards[0].state.hp == int(shown) + 20
    link = link_of(player.tap("later"))
    other = Tab(link=link).tap("keep")
    player = player.reopened().settle_rolls().hit(1)
    hp = f"HP {shown} → {int(shown) - 1}"
    assert hp in lines(follow(other, link_of(player)), "gained")
    assert "Damage 20 is no longer waiting" in lines(other, "gained")
    assert any(hp in line for line in log_of(main_button(other)))
    assert hp in lines(follow(player, link), "mine")


def send(tab, command):
    tab.app.session.workspace.send(table_of(tab).id, command)
    tab.app.session.workspace.commit()
    return tab.send(action="redraw")


def gm_changes_the_dying_rule():
    """With a link from before the change."""
    gm, player = gm_and_player("own-game")
    stale = link_of(gm.hit(1))
    return send(gm, c.SetRulings({"at_zero": "track"})).hit(1), player, stale


def at_zero(tab, table_id=""):
    return tab.tables[table_id or table_of(tab).id].rulings.get("at_zero")


def test_a_lone_card_takes_a_newer_links_rulings_and_never_a_stale_links():
    gm, player, stale = gm_changes_the_dying_rule()
    follow(player, link_of(gm))
    (bar,) = (each for each in player.page if each.attributes.get("class") == "decide")
    assert "Use the sender's rulings" in bar.text and "will replace" in player.page.text
    assert at_zero(main_button(player)) == "track"
    assert "Those here stay in force" in follow(player, stale).page.text
    assert at_zero(main_button(player)) == "track"
    assert at_zero(follow(player, stale).tap("keep")) == "track"


def test_a_lone_card_keeps_its_rulings_if_unticked_or_if_both_are_kept():
    gm, player, _ = gm_changes_the_dying_rule()
    own, link = table_of(player), link_of(gm)
    assert follow(player, link).tap("keep-both").tables[own.id].rulings == own.rulings
    follow(player, link).fill(following="")
    assert main_button(player).tables[own.id].rulings == own.rulings


@pytest.mark.parametrize("picked", [False, True])
def test_a_partys_link_brings_its_rulings_to_a_players_own_card(picked):
    gm, player, _ = gm_changes_the_dying_rule()
    own = table_of(player)
    follow(player, link_of(gm, what="party"))
    if picked:
        player.tap("keep-one", card=own.cards[0].id)
    assert "will replace" in player.page.text
    assert at_zero(player.tap("keep"), own.id) == "track"


def test_a_tables_rulings_stay_and_only_those_that_apply_are_listed():
    gm, player = gm_and_player("own-game")
    before = table_of(gm).rulings
    send(player, c.SetRulings({"at_zero": "dead", "target": 17})).hit(1)
    assert lines(follow(gm, link_of(player)), "rulings") == [
        "Name of the game: “Three strikes” here, “Sudden death” there",
        "What happens at 0: “Count successes and failures” here, “Dead” there",
    ]
    assert table_of(main_button(gm)).rulings == before


def test_a_backup_says_what_it_brings_in_a_players_words():
    table = table_of(at_a_table("ilisara"))
    ambush = Encounter("e", "Ambush", table.cards[2:])
    documents = {
        library.LIBRARY.name: {"orc": 1, "imp": 2},
        saved_effects.EFFECTS.name: {"hex": 1},
        "rulings-lifeblood": {"a": 1, "b": 2},
        "definitions-own-game": {"Mine": {}},
    }
    sent = TableExport(evolve(table, cards=table.cards[:2], off_stage=(ambush,)))
    tab = Tab().open_file(make_backup([sent], documents).files[0])
    assert "2 cards, and 4 off stage" in tab.page.text and "Ambush" in tab.page.text
    text = tab.tap("keep").page.text
    for words in (
        "2 library entries",
        "1 saved effect",
        "rulings for Barbarians",
        "1 game of your",
    ):
        assert words in text


def two_devices():
    laptop = at_a_table("ilisara")
    return laptop, Tab().open_file(file_of(laptop)).tap("keep")


def play_an_evening(tab):
    table = table_of(tab.hit(4))
    ana, bo, foe, *_ = (card.id for card in table.cards)
    for command in (
        c.RenameTable("The siege"),
        c.Reorder((bo, foe, ana)),
        c.NextRound(),
        c.NextTurn(),
        c.RemoveCards((table.cards[-1].id,)),
    ):
        tab.app.session.workspace.send(table.id, command)
    return tab.send(action="redraw")


def test_a_newer_file_brings_the_whole_table():
    laptop, phone = two_devices()
    before = phone.tables
    phone.open_file(file_of(play_an_evening(laptop)))
    gained = " | ".join(lines(phone, "gained"))
    for words in ("Ana: HP 20 → 16", "Removed:", "Turn order: Bo", "The siege", "→ Round 2"):
        assert words in gained
    assert main_button(phone).tables == laptop.tables == phone.reopened().tables
    assert log_of(phone)[: len(log_of(laptop))] == log_of(laptop)
    assert relations(laptop.open_file(file_of(phone))) == ["same"]
    assert phone.tap("undo").tables == before


@pytest.mark.parametrize("changed_here", [False, True])
def test_keeping_both_tables_makes_a_second_one(changed_here):
    laptop, phone = two_devices()
    mine = table_of(phone.tap("card").hit(7) if changed_here else phone)
    phone.open_file(file_of(play_an_evening(laptop)))
    if changed_here:
        assert (labels(phone)[0], lines(phone, "mine")) == ("Keep both", ["Ana: HP 20 → 13"])
    copy = table_of(phone.tap("keep-both"))
    assert (phone.tables[mine.id], copy.name, copy.round) == (mine, "The siege (copy)", 2)
    assert [card.name for card in copy.cards] == [card.name for card in table_of(laptop).cards]


def test_an_older_backup_changes_no_table_but_restores_a_log_that_was_cut():
    tab = at_a_table("ilisara").hit(4)
    backup, log = file_of(tab), log_of(tab)
    session = tab.app.session
    session.saves.commit({session.table.id: session.timeline._replace(pages=())})
    before = tab.hit(1).tables
    assert relations(tab.open_file(backup)) == ["older"]
    assert main_button(tab).tables == before
    assert log_of(tab.reopened())[: len(log)] == log


def test_a_players_own_card_stays_theirs_however_often_they_keep_the_party():
    gm, player = gm_and_player()
    own = table_of(player).id
    for hp in (28, 26):
        link = link_of(gm.hit(2), what="party")
        main_button(follow(follow(player, link).tap("keep"), link))
        assert sorted(len(table.cards) for table in player.tables.values()) == [1, 3]
        assert player.tables[own].cards[0].state.hp == table_of(player).cards[2].state.hp == hp


def test_one_party_link_updates_the_newer_and_leaves_the_older():
    gm = at_a_table("ilisara")
    other = Tab(link=link_of(gm, what="party")).tap("keep")
    bo = table_of(gm).cards[1].id
    follow(other.tap("card", card=bo).hit(5), link_of(gm.hit(3), what="party"))
    assert relations(other) == ["newer", "older"]
    assert [card.state.hp for card in table_of(main_button(other)).cards] == [17, 15]


@pytest.mark.parametrize("hurt_since", [False, True])
def test_a_hero_can_be_seated_at_a_second_table(hurt_since):
    gm, player = gm_and_player()
    first = table_of(gm)
    second = table_of(gm.send(action="home").tap("new-table", game="ilisara").submit()).id
    follow(gm, link_of(player.hit(1) if hurt_since else player))
    if hurt_since:
        assert relations(gm) == ["newer"]
        gm.fill(destination=second)
    main_button(gm)
    assert (gm.tables[first.id], gm.tables[second].cards[0].name) == (first, "Mira Voss")


def test_a_lone_card_that_moves_takes_its_latest_self_and_its_log():
    tab = alone("ilisara")
    link = link_of(tab)
    hit = log_of(tab.hit(4))[-1]
    tab = at_a_table("ilisara", storage=tab.storage)
    main_button(follow(tab, link).fill(destination=table_of(tab).id))
    assert (len(tab.tables), tab.facts["hp"], hit in log_of(tab)) == (1, "26", True)


def an_enemy_open():
    gm = at_a_table("ilisara")
    return note(gm.send(action="card", card=table_of(gm).cards[-1].id), "Secretly a dragon")


def test_share_sends_the_party_unless_the_open_enemy_is_asked_for():
    gm = an_enemy_open()
    assert [card.name for card in woundcard.from_link(link_of(gm))] == ["Ana", "Bo"]
    assert gm.app.session.card.name not in gm.tap("share").submit().download
    (enemy,) = woundcard.from_link(link_of(gm, what="card"))
    assert enemy.name == gm.app.session.card.name


def printout(tab):
    sheets = (each for each in tab.page if each.attributes.get("class") == "printout")
    return [each.text for sheet in sheets for each in sheet if each.tag == "h2"]


def test_one_card_is_printed_however_often_the_browser_lays_it_out():
    """Older Chrome on Android fires `beforeprint` again after `afterprint`."""
    gm = an_enemy_open().tap("card").tap("more").tap("print")
    for event in ("before-print", "after-print") * 2:
        assert printout(gm.send(action=event)) == ["Ana"]
    assert len(printout(gm.hit(1).send(action="before-print"))) == 6
    assert printout(gm.send(action="after-print")) == []


@pytest.mark.parametrize("game_id", games.GAMES)
def test_after_any_play_on_both_sides_the_main_button_loses_neither(game_id):
    player, dice = RandomPlayer(game_id), Random(game_id)
    for by_file in (False, True) * 3:
        gm = alone(game_id) if dice.random() < 0.5 else at_a_table(game_id)
        other = Tab().open_file(make_file([TableExport(table_of(gm))])).tap("keep")
        shared = {card.id: card.state for card in table_of(gm).cards}
        for tab in (gm, other):
            session = tab.app.session
            for _ in range(12):
                try:
                    session.workspace.send(session.table.id, player.act(session.table))
                except woundcard.Refused:
                    continue
            tab.send(action="redraw")
        mine, theirs = table_of(gm), table_of(other)
        if by_file:
            gm.open_file(make_file([TableExport(theirs)]))
        else:
            follow(gm, link_of(other))
        found = set(relations(gm))
        assert found and "unknown" not in found
        main_button(gm)
        if "newer" not in found:
            assert gm.tables[mine.id] == mine
        states = [card.state for table in gm.tables.values() for card in table.cards]
        # Changes that cancel out leave nothing to lose.
        changed = [card for card in mine.cards if card.state != shared.get(card.id)]
        assert all(card.state in states for card in changed if card.past)
        assert all(card.state in states for card in theirs.cards if card.past and not card.enemy)


@pytest.mark.parametrize("folder", sorted(FOLDER.glob("*/")), ids=lambda each: each.name)
def test_version_1s_link_and_file_are_the_same_as_its_save_and_older_after_a_change(folder):
    link, file, save = (
        (folder / name).read_text("utf-8") for name in ("link.txt", "file.json", "save.json")
    )
    tab = Tab(MemoryStorage(json.loads(save)))
    assert set(relations(follow(tab, link))) == set(relations(tab.open_file(file))) == {"same"}
    tab.app.session.workspace.send(
        "camp", c.EditCard(tab.tables["camp"].cards[0].id, {"name": "Z"})
    )
    assert relations(follow(tab, link))[0] == relations(tab.open_file(file))[0] == "older"


def test_two_answers_to_one_roll_are_both_shown_as_at_stake():
    here = alone("fifth-edition").act("concentrate").hit(4)
    there = Tab(link=here.tap("share").page.by_id("link")["value"]).tap("keep")
    link = there.tap("answer", answer="failed").tap("share").page.by_id("link")["value"]
    here.tap("close").tap("answer", answer="passed").send(action="link", text=link)
    lists = {each["data-listing"]: each.text for each in here.page if "data-listing" in each}
    assert "Concentrating" in lists["mine"] and "No longer: Concentrating" in lists["theirs"]


def test_a_state_that_both_copies_have_reached_is_lost_by_neither():
    here = alone("lifeblood")
    there = Tab(link=here.tap("share").page.by_id("link")["value"]).tap("keep")
    link = there.hit(2).tap("share").page.by_id("link")["value"]
    here.tap("close").hit(3).send(action="link", text=link)
    lists = " ".join(each.text for each in here.page if "data-listing" in each)
    assert "12 → 9" in lists and "12 → 10" in lists and "Fighting" not in lists


def test_a_side_whose_changes_the_other_also_made_has_nothing_to_lose():
    here = alone("ilisara")
    there = Tab(link=link_of(here)).tap("keep")
    for tab in (here, there):
        tab.act("add_injury").send(action="submit", name="injury", value="broken_arm")
    follow(here, link_of(there.hit(3)))
    assert (lines(here, "mine"), lines(here, "theirs")) == (["Nothing that shows"], ["HP 30 → 27"])


def test_a_number_that_moved_alike_on_both_sides_may_be_one_event():
    here = alone("ilisara")
    there = Tab(link=link_of(here)).tap("keep").hit(3)
    follow(here.hit(3), link_of(there.act("add_injury", injury="broken_arm")))
    assert lines(here, "mine") == ["HP 30 → 27 (both have this: it may be the same event)"]


def test_a_party_link_marks_a_hero_whose_hit_is_pending():
    gm = at_a_table("immortal-legacy").hit(20)
    rows = Tab(link=link_of(gm, what="party")).think().page
    ana, bo = (each.text for each in rows if "arriving" in each.attributes.get("class", ""))
    assert "Pending" in ana and "Pending" not in bo


def test_a_card_is_previewed_under_the_rulings_that_it_will_be_played_by():
    gm, player = gm_and_player("lifeblood")
    ladder = next(
        each for each in games.load("lifeblood").switches if "ladder" in each.field.options
    )
    send(player, c.SetRulings({ladder.id: "ladder"})).hit(
        table_of(player).cards[0].state.lifeblood + 4
    )
    assert "Stabilise at −8" in follow(gm, link_of(player)).page.text
    assert "Stabilise at −6" in gm.fill(their_rulings="on").page.text


def test_a_card_updated_while_its_round_was_ending_makes_its_next_roll():
    mine = alone("ilisara").hit(31).settle_rolls().tap("round")
    theirs = follow(Tab(), link_of(mine)).tap("keep").tap("answer", answer="failed")
    assert follow(mine, link_of(theirs)).tap("keep").tap("round").page.by_id("prompt")


def test_each_copy_has_a_name_of_its_own():
    tab = alone("fifth-edition")
    link = link_of(tab)
    tab.hit(1)
    for _ in range(2):
        follow(tab, link).tap("keep-both")
    assert {each.title for each in tab.tables.values()} == {"Wren", "Wren (copy)", "Wren (copy 2)"}


def rolls_made(tab, card_id):
    """Fails each roll that the card owes, and counts those that are for the dying."""
    count = 0
    while asked := tab.app.session.waiting_on(tab.app.session.table.card(card_id)):
        count += asked.prompt.id != "effect_save"
        send(tab, c.AnswerPrompt(card_id, asked.id, "failed"))
    return count


@pytest.mark.parametrize("also", ["", "a hex", "a heal of nothing"])
@pytest.mark.parametrize("game", ["ilisara", "fifth-edition"])
def test_a_dying_roll_begun_on_a_phone_is_asked_once_in_the_fight(game, also):
    gm = at_a_table(game)
    ana = gm.app.session.card
    gm.send(action="card", card=ana.id).hit(ana.state.hp).settle_rolls()
    send(gm, c.StartFight(scores={table_of(gm).cards[1].id: "99"}))
    if also == "a hex":
        save = Save(table_of(gm).rules.effects.saves[-1].id, 10)
        send(gm, c.AddEffect((ana.id,), Effect("Hex", left=5, save=save)))
    player = follow(Tab(), link_of(gm.send(action="card", card=ana.id))).tap("keep").tap("round")
    if not player.page.by_id("prompt"):
        player.tap("round")
    if also == "a heal of nothing":
        player.tap("later").hit(0, "heal")
    assert "1 round ahead of this fight" in follow(gm, link_of(player)).page.text
    assert rolls_made(gm.tap("keep"), ana.id) == 1
    assert rolls_made(gm.tap("round"), ana.id) == 0
    assert rolls_made(gm.tap("round"), ana.id) == 1


@pytest.mark.parametrize("then", ["goes back", "rises and falls"])
def test_a_roll_played_ahead_excuses_no_other(then):
    gm = at_a_table("fifth-edition").hit(10)
    ana = gm.app.session.card
    send(gm, c.StartFight(scores={table_of(gm).cards[1].id: "99"}))
    older = link_of(gm.send(action="card", card=ana.id))
    follow(gm, link_of(follow(Tab(), older).tap("keep").tap("round"))).tap("keep")
    if then == "goes back":
        follow(gm, older).tap("keep")
    else:
        gm.tap("answer", answer="natural_high").hit(1)
    assert rolls_made(gm.tap("round"), ana.id) == 1


def test_a_card_sent_after_its_turn_makes_its_own_roll_before_an_effect_acts_again():
    gm = at_a_table("fifth-edition").tap("next").hit(10)
    ana = gm.app.session.card.id
    acid = Effect("Acid", left=3, repeat=Repeat("damage", "1", at_end=True))
    send(gm, c.AddEffect((ana,), acid)).tap("next").send(action="card", card=ana)
    player = follow(Tab(), link_of(gm)).tap("keep").tap("round")
    assert player.facts["failures"] == "1" and "Death save" in player.page.by_id("prompt").text


def test_a_link_is_refused_if_the_rulings_here_would_make_its_waiting_hit_fatal():
    gm, player = gm_and_player("ilisara")
    send(player, c.SetRulings({"overkill": "stops"})).hit(60)
    assert "would kill" in follow(gm, link_of(player)).tap("keep").page.text
    assert not any(card.state.dead for card in table_of(gm).cards)
    table = table_of(gm.fill(their_rulings="on").tap("keep"))
    assert table.card(table_of(player).cards[0].id).queue and table.rulings["overkill"] == "stops"


@pytest.mark.parametrize("onward", ["next", "round"])
def test_the_next_roll_stands_for_its_turn_when_the_tables_own_was_answered_on_the_phone(onward):
    gm = at_a_table("ilisara").tap("next").hit(20).settle_rolls()
    ana = gm.app.session.card.id
    gm.tap(onward).send(action="card", card=ana)
    player = follow(Tab(), link_of(gm)).tap("keep").tap("answer", answer="failed").tap("round")
    assert rolls_made(follow(gm, link_of(player)).tap("keep"), ana) == 1
    while table_of(gm).round < 3:
        assert rolls_made(gm.tap("round"), ana) == 0
    assert rolls_made(gm.tap("round"), ana) == 1


def test_a_card_says_how_far_ahead_it_is_until_the_table_catches_up():
    gm = at_a_table("fifth-edition")
    ana = gm.app.session.card.id
    send(gm, c.StartFight(scores={table_of(gm).cards[1].id: "99"}))
    send(gm, c.AddEffect((ana,), Effect("Hex", left=5))).send(action="card", card=ana)
    follow(gm, link_of(follow(Tab(), link_of(gm)).tap("keep").tap("round").tap("round"))).tap(
        "keep"
    )
    for words in ("2 rounds ahead", "1 round ahead"):
        gm.send(action="card", card=ana)
        assert words in gm.page.by_id("ahead").text and words in gm.page.by_id(f"row-{ana}").text
        gm.tap("round")
    assert not gm.send(action="card", card=ana).page.by_id("ahead")


@pytest.mark.parametrize("sleeps_on_the_phone", [False, True])
def test_a_link_starts_the_waking_hours_again_only_after_a_later_night(sleeps_on_the_phone):
    def hours_to_go(tab):
        table = table_of(tab)
        return max(0, table.card(ana).next_night - table.seconds) // 3600

    gm = at_a_table("fifth-edition")
    ana = gm.app.session.card.id
    night = c.Act("long_rest", {ana: {}})
    player = follow(Tab(), link_of(send(gm, night).send(action="card", card=ana))).tap("keep")
    send(gm, c.Act("wait", {ana: {"minutes": 600}})).send(action="card", card=ana)
    if sleeps_on_the_phone:
        send(player, night)
    follow(gm, link_of(player.hit(1))).tap("keep")
    assert hours_to_go(gm) == (16 if sleeps_on_the_phone else 6)
    main_button(follow(player, link_of(gm.send(action="card", card=ana))))
    assert hours_to_go(player) == hours_to_go(gm)


def test_a_night_that_changed_nothing_else_is_taken_in_once():
    gm = at_a_table("fifth-edition")
    ana = gm.app.session.card.id
    player = send(follow(Tab(), link_of(gm)).tap("keep"), c.Act("long_rest", {ana: {}}))
    main_button(follow(gm, link_of(player)))
    send(gm, c.Act("wait", {ana: {"minutes": 600}}))
    table = table_of(follow(gm, link_of(player.hit(1))).tap("keep"))
    assert table.card(ana).next_night - table.seconds == 6 * 3600


def test_a_link_ends_the_skip_that_the_replaced_card_was_in():
    player = alone("lifeblood").hit(9).act("end_battle").act("day")
    player.submit(**{"@times": 4, "healer": 3})
    gm = follow(Tab(), link_of(player)).tap("keep").tap("answer", answer="failed")
    gm.hit(int(gm.facts["lifeblood"]) + 1)
    assert "drops the 3 days" in follow(player.send(action="close"), link_of(gm)).page.text
    player.tap("keep")
    assert (player.facts["lifeblood"], table_of(player).skip) == ("-1", None)


def test_a_turn_that_only_started_on_a_phone_is_no_lead_if_it_did_nothing():
    gm = at_a_table("immortal-legacy").tap("next")
    bo = table_of(gm).cards[1].id
    send(gm, c.Act("start_continual", {bo: {"amount": 1}}))
    send(gm, c.AddEffect((bo,), Effect("Daze", left=9, carries={"blinded": 1})))
    player = follow(Tab(), link_of(gm.send(action="card", card=bo))).tap("keep")
    follow(gm.send(action="close"), link_of(player.tap("round").tap("round").tap("round"))).tap(
        "keep"
    )
    assert "2 rounds ahead" in gm.page.text
    assert "ahead" not in gm.tap("round").tap("round").page.by_id("rows").text


def test_a_card_sent_after_its_turn_is_level_once_its_rounds_have_passed():
    gm = at_a_table("immortal-legacy").tap("next").tap("next")
    ana = table_of(gm).cards[0].id
    send(gm, c.Act("start_continual", {ana: {"amount": 1}}))
    player = follow(Tab(), link_of(gm.send(action="card", card=ana))).tap("keep")
    follow(gm.send(action="close"), link_of(player.tap("round").tap("round"))).tap("keep")
    assert "1 round ahead" in gm.tap("round").page.by_id("rows").text
    assert "ahead" not in gm.tap("round").page.by_id("rows").text


def test_a_lone_card_shows_the_day_of_the_table_that_sent_it():
    gm = at_a_table("fifth-edition").hit(3)
    phone = main_button(follow(Tab(), link_of(gm)))
    ana = gm.app.session.card.id
    given(gm, c.Act("wait", {ana: {"minutes": 3 * 24 * 60}}))
    given(gm, c.Act("long_rest", {ana: {}}))
    sent = link_of(gm.send(action="card", card=ana))
    there = gm.app.session.table
    for device in (phone, Tab()):
        here = main_button(follow(device, sent)).app.session.table
        assert "Day 4" in device.page.text and here.seconds == there.seconds
        assert here.cards[0].next_night == there.card(ana).next_night
        assert not here.sent_at


def test_a_players_link_never_moves_the_tables_clock():
    gm = at_a_table("fifth-edition").hit(3)
    phone = main_button(follow(Tab(), link_of(gm))).hit(1)
    given(phone, c.Act("wait", {phone.app.session.card.id: {"minutes": 600}}))
    table = main_button(follow(gm, link_of(phone))).app.session.table
    assert (table.seconds, table.cards[0].state) == (0, phone.app.session.card.state)


def test_the_day_on_which_a_card_was_sent_is_logged_but_is_no_part_of_the_card():
    gm = at_a_table("fifth-edition")
    first = link_of(gm)
    given(gm, c.Act("wait", {gm.app.session.card.id: {"minutes": 3 * 24 * 60}}))
    later = link_of(gm.send(action="redraw"))
    phone = main_button(follow(main_button(follow(Tab(), first)), later))
    assert log_of(phone)[-1] == "The clock is put forward to the sender's: Day 4."
    assert woundcard.from_link(first) == woundcard.from_link(later)


def test_a_link_from_after_the_battle_ends_the_count_of_its_rounds():
    phone = alone("lifeblood").hit(3).tap("round").tap("round")
    other = main_button(follow(Tab(), link_of(phone))).act("end_battle")
    assert table_of(phone).round == 3
    assert table_of(main_button(follow(phone, link_of(other)))).round == 1


@pytest.mark.parametrize(("minutes", "round_after"), [(0, 3), (30, 1)])
def test_a_link_keeps_the_count_of_rounds_unless_time_has_passed(minutes, round_after):
    phone = alone("fifth-edition").hit(3).tap("round").tap("round")
    other = main_button(follow(Tab(), link_of(phone))).hit(1)
    if minutes:
        given(other, c.Act("wait", {other.app.session.card.id: {"minutes": minutes}}))
    assert table_of(main_button(follow(phone, link_of(other)))).round == round_after


def test_a_night_here_is_a_change_even_if_it_leaves_the_card_as_it_was():
    gm, player = gm_and_player()
    gm.hit(1).act("night_rest").submit()
    assert gm.app.session.card.state == table_of(player).cards[0].state
    assert relations(follow(gm, link_of(player.hit(5)))) == ["both-changed"]
    assert lines(gm, "mine") == ["A night’s rest"]
