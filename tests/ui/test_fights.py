"""Fights and encounters on the GM's screen, without a browser."""

import pytest
from attrs import evolve

import woundcard
from support.headless import Tab, alone, at_a_table, given, two_heroes
from support.tables import act
from woundcard import games
from woundcard.engine import Repeat
from woundcard.table.commands import (
    Act,
    AddEffect,
    BringOn,
    Correct,
    NextRound,
    NextTurn,
    SendOff,
    StartFight,
)
from woundcard.table.model import Effect, Until


def words(element):
    return " ".join(element.text.split())


def names(tab):
    return [card.name for card in tab.app.session.table.cards]


def with_an_encounter(game="fifth-edition"):
    tab = Tab().tap("new-table", game=game).submit(name="Thursday").tap("add").submit(name="Ana")
    tab.tap("new-encounter").submit(name="The crypt")
    return tab.tap("add").submit(name="Zombie", count=2).tap("add").submit(name="Wight")


@pytest.mark.parametrize("game", games.GAMES)
def test_the_bar_shows_turns_in_a_fight_and_time_between_fights(game):
    tab = with_an_encounter(game).tap("close")
    assert tab.controls(action="time") and not tab.controls(action="end-fight")
    assert not {"Zombie", "crypt", "Wight"} & set(words(tab.tap("player-view").page).split())
    tab.tap("table").tap("bring-on").tap("start-fight").submit()
    assert not tab.controls(
        action="time"
    ) and f"The crypt {games.load(game).round_word.capitalize()} 1" in words(tab.page)
    tab.tap("end-fight")
    if tab.app.session.view.dialog.name == "ending":
        tab.submit()
    assert "Off stage:" in words(tab.dialog) and names(tab) == ["Ana"]
    assert len(names(tab.tap("close").tap("undo"))) == 4


def test_what_is_folded_away_is_no_longer_selected():
    tab = at_a_table("fifth-edition").tap("selecting").tap("select", side="enemies").hit(50)
    tab.tap("next").tap("select", card=tab.app.session.table.cards[0].id).tap("more").tap("remove")
    assert names(tab) == ["Bo", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]


def test_next_turn_opens_the_actors_card_and_names_who_follows():
    tab = at_a_table("fifth-edition").tap("next").tap("next")
    assert tab.app.session.card.name == "Bo" and "Bo’s turn." in tab.details["spoken"]
    assert words(tab.page.by_id("next")) == "Next turn: Bandit"


def test_nobody_acts_until_the_first_turn_which_has_its_start():
    tab = at_a_table("fifth-edition").hit(10)
    assert words(tab.page.by_id("next")) == "Next turn: Ana" and "acting" not in words(tab.page)
    assert "Death save" in tab.tap("next").page.by_id("prompt").text
    assert tab.app.session.table.fight and tab.app.session.table.round == 1


def test_the_roll_that_holds_up_a_round_is_opened_and_then_the_first_actors_card():
    tab = at_a_table("fifth-edition").tap("next").tap("next").hit(10).tap("round").tap("round")
    assert tab.app.session.card.name == "Bo" and tab.page.by_id("prompt")
    assert tab.type(12).tap("rolled").app.session.card.name == "Ana"


def test_a_mistyped_initiative_is_named_and_nothing_typed_is_lost():
    tab = at_a_table("fifth-edition").tap("start-fight")
    ana, bo, *_ = tab.fields()
    tab.enter(ana, "12").enter(bo, "1o").submit()
    assert "not “1o”" in words(tab.dialog) and tab.fields()[0]["value"] == "12"
    assert names(tab.enter(bo, "99.5").submit())[0] == "Bo"


def test_the_log_is_filed_under_days_and_fights():
    tab = (
        with_an_encounter()
        .tap("close")
        .tap("bring-on")
        .tap("next")
        .tap("end-fight")
        .tap("close")
        .tap("log")
    )
    assert [words(each) for each in tab.dialog if each.tag == "h3"] == [
        "Day 1 · The crypt",
        "Day 1",
    ]


def test_an_encounter_is_copied_to_another_table_as_new_cards():
    tab = with_an_encounter().tap("close").tap("home").tap("new-table", game="fifth-edition")
    first = next(iter(tab.tables))
    tab.submit(name="Friday").send(action="table", table=first)
    tab.tap("encounter").tap("copy-encounter").submit()
    ours, theirs = (table.off_stage[0] for table in tab.tables.values())
    assert [each.name for each in theirs.cards] == ["Zombie 1", "Zombie 2", "Wight"]
    assert not {each.id for each in ours.cards} & {each.id for each in theirs.cards}


@pytest.mark.parametrize("as_file", [False, True])
def test_an_encounter_that_is_sent_arrives_off_stage(as_file):
    tab = with_an_encounter().tap("edit-off-stage").submit(notes="Fears fire.")
    link = tab.tap("share-encounter").page.by_id("link")["value"]
    assert [card.name for card in woundcard.from_link(link)] == ["Zombie 1", "Zombie 2", "Wight"]
    for other in (Tab(), at_a_table("fifth-edition")):
        if as_file:
            other.open_file(tab.tap("export-card").download)
            tab.tap("encounter").tap("share-encounter")
        else:
            other.send(action="link", text=link)
        assert "Wight" in words(other.page)
        (table,) = other.tap("keep").reopened().tables.values()
        (encounter,) = table.off_stage
        assert (encounter.name, len(encounter.cards), encounter.cards[0].notes) == (
            "The crypt",
            3,
            "",
        )
        assert "Wight" not in [card.name for card in table.cards]


def test_rests_leave_the_card_while_a_fight_is_on():
    tab = at_a_table("fifth-edition").hit(4).tap("open-card")
    assert tab.controls(offer="long_rest")
    assert not tab.tap("next").tap("card").controls(offer="long_rest")


def test_a_dying_card_stays_open_through_rounds_outside_a_fight():
    tab = at_a_table("fifth-edition").tap("end-fight").tap("close")
    bo = tab.app.session.table.cards[1].id
    tab.tap("card", card=bo).hit(10).tap("round").tap("answer", answer="failed")
    assert tab.app.session.view.card == bo


def test_a_row_names_exhaustion():
    for game, action in (("ilisara", "exhaust"), ("fifth-edition", "exhaustion")):
        tab = at_a_table(game).act(action, levels=2)
        tab = tab.submit() if tab.dialog else tab
        assert "Exhaustion 2" in tab.page.by_id("rows").text


def test_the_end_of_a_fight_leads_to_whoever_is_dying():
    tab = at_a_table("fifth-edition").hit(10).tap("end-fight").tap("open-card")
    assert not tab.dialog and tab.app.session.card.name == "Ana"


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


def test_a_hero_who_dies_of_the_rounds_last_roll_stays_open():
    tab = at_a_table("fifth-edition").tap("next")
    bo = tab.app.session.card.id
    tab.hit(10).tap("round").tap("next").tap("answer", answer="natural_low")
    tab.tap("round").tap("round").tap("answer", answer="failed")
    assert (tab.app.session.view.card, tab.facts["status"]) == (bo, "dead")


def test_the_end_of_a_fight_warns_of_whoever_the_next_minutes_could_kill():
    tab = at_a_table("immortal-legacy")
    ana, bo = tab.app.session.table.cards[:2]
    given(tab, Act("direct_damage", {ana.id: {"amount": ana.state.hp}}))
    given(tab, Act("direct_damage", {bo.id: {"amount": bo.state.hp - 1}}))
    given(tab, Act("bleed", {bo.id: {}}))
    text = words(tab.send(action="end-fight").think().dialog)
    assert "drops Bo" in text and "Still down: Ana." in text and "See to Bo" in text


def test_a_rest_that_a_fall_has_stopped_says_what_carrying_on_would_do():
    tab = at_a_table("immortal-legacy")
    ana = tab.app.session.table.cards[0]
    given(tab, Act("bleed", {ana.id: {}}))
    text = words(tab.send(action="end-fight").act("sleep").submit().think().dialog)
    assert "If you carry on:Bleeding kills Ana in the first round." in text.replace(": ", ":")


def test_the_hero_points_minus_answers_the_choice_to_shake_it_off():
    tab = alone("lifeblood")
    tab.hit(int(tab.facts["lifeblood"])).tap("round").act("hero_point")
    assert not tab.page.by_id("prompt") and tab.facts["hero_points"] == "4"


def test_closing_the_notes_keeps_what_was_typed():
    tab = (
        alone("lifeblood").tap("more").tap("notes").fill(name="", notes="Owes 5 gold").tap("close")
    )
    assert tab.app.session.card.notes == "Owes 5 gold" and tab.app.session.card.name
    assert not tab.tap("undo").app.session.card.notes


def test_a_tapped_span_clears_the_message_that_the_time_is_blank():
    tab = at_a_table("immortal-legacy")
    given(tab, Act("bleed", {tab.app.session.card.id: {}}))
    assert "The time is blank" in words(tab.send(action="redraw").act("wait").submit().dialog)
    assert "The time is blank" not in words(tab.send(action="time", minutes="10").dialog)


def test_a_hero_whom_one_hit_die_has_woken_is_awake_while_the_next_waits():
    card = woundcard.new("fifth-edition", "Ana", max_hp=20, hit_dice=4, rulings={"edition": "2014"})
    tab = Tab(link=card.play("damage", amount=20).play("spare").link()).tap("keep")
    tab.act("short_rest").submit(hit_dice=2).hit(4, "rolled").hit(5, "rolled").think()
    assert tab.page.by_id("prompt") and (tab.facts["status"], tab.facts["hp"]) == ("up", "5")


def test_a_pool_that_depends_on_a_roll_through_a_later_act_is_pending():
    card = woundcard.new("lifeblood", "Kalan", rulings={"hero_point_when_dying": "defy_death"})
    tab = Tab(link=card.play("damage", amount=12).link()).tap("keep")
    kalan = tab.app.session.card.id
    for action in ("stabilize", "hero_point"):
        given(tab, Act(action, {kalan: {}}))
    assert "Pending −2 → −2 or 0" in words(tab.send(action="redraw").think().page)


def test_a_held_end_of_the_fight_leaves_a_card_pending():
    tab = at_a_table("fifth-edition")
    ana, bo = tab.app.session.table.cards[:2]
    given(tab.hit(10), StartFight(scores={bo.id: "99", ana.id: "98"}))
    given(tab, NextTurn())
    given(tab, Act("heal", {ana.id: {"amount": 2}}))
    assert "Pending" in words(tab.send(action="card", card=ana.id).think().page)
    assert "Pending" in words(
        tab.send(action="end-fight").send(action="card", card=ana.id).think().page
    )


def test_a_heal_with_dice_on_the_fallen_is_pending_until_they_are_thrown():
    tab = alone("fifth-edition").hit(24)
    given(tab, Act("heal", {tab.app.session.card.id: {}}, dice="2d4+2"))
    assert "Pending 0 → between 4 and 10" in words(tab.send(action="redraw").think().page)


def test_a_death_throe_that_is_held_leaves_no_keys_no_second_throe_and_no_stale_odds():
    tab = at_a_table("ilisara")
    ana, bo = tab.app.session.table.cards[:2]
    given(tab, Act("damage", {ana.id: {"amount": 99}, bo.id: {"amount": bo.state.hp}}))
    given(tab.send(action="card", card=bo.id).settle_rolls(), NextRound())
    assert "to live unaided" in words(tab.send(action="redraw").think().page)
    given(tab, Act("death_throe", {ana.id: {"throe": "empathic_farewell", "target": bo.id}}))
    page = tab.send(action="card", card=ana.id).think().page
    assert not tab.controls(action="heal") and not tab.controls(action="death_throe")
    assert "to live unaided" not in words(page)


def test_closing_the_notes_changes_no_side_and_keeps_notes_that_are_too_long():
    tab = at_a_table("lifeblood")
    enemy = tab.app.session.table.cards[-1]
    tab.send(action="card", card=enemy.id).tap("more").tap("notes")
    tab.fill(enemy=False, notes="x" * 2001).tap("close")
    assert tab.app.session.card.enemy and "to mend them" in words(tab.page)
    assert "x" * 2001 in tab.tap("more").tap("notes").dialog.text


def test_the_news_of_several_deaths_names_the_open_card_too():
    tab = at_a_table("lifeblood")
    ana, bo = tab.app.session.table.cards[:2]
    given(tab, Act("damage", {ana.id: {"amount": 99}, bo.id: {"amount": 99}}))
    assert "Dead: Ana and Bo." in words(tab.send(action="redraw").page)


def test_notes_saved_as_a_tab_is_hidden_are_not_saved_again_over_another_tabs():
    first = alone("ilisara").tap("more").tap("notes").fill(notes="Owes Tor").send(action="hidden")
    second = Tab(first.storage, place=first.details["place"])
    assert second.app.session.card.notes == "Owes Tor"
    second.tap("more").tap("notes").submit(notes="Paid")
    first.send(action="redraw").send(action="hidden")
    assert second.send(action="redraw").app.session.card.notes == "Paid"


def test_a_fight_started_with_no_numbers_keeps_the_order_on_show():
    tab = at_a_table("fifth-edition")
    before = [card.id for card in tab.app.session.table.cards]
    table = tab.tap("start-fight").submit().app.session.table
    assert table.fight and [card.id for card in table.cards] == before


def test_one_throw_for_several_targets_is_listed_as_one_roll():
    tab = at_a_table("fifth-edition").tap("selecting").tap("select", side="enemies")
    for character in "2d6":
        tab.send(action="type", text=character)
    assert "Waiting on 1 roll" in words(tab.tap("damage").page)
    assert "Bandit 1 and 3 more" in words(tab.page)


def test_ending_the_top_rows_turn_before_any_has_begun_passes_it_on():
    tab = at_a_table("fifth-edition").tap("end-turn")
    assert tab.app.session.card.name == "Bo" and "Bo’s turn." in tab.details["spoken"]


def test_taking_back_one_throw_for_several_targets_spares_them_all():
    tab = at_a_table("fifth-edition").tap("selecting").tap("select", side="enemies")
    for character in "2d6":
        tab.send(action="type", text=character)
    assert not any(card.queue for card in tab.tap("damage").tap("cancel").app.session.table.cards)
    assert "Take back Damage 2d6, 4 characters" in words(tab.page)


def test_a_group_keeps_its_tag_when_its_first_member_dies():
    tab = at_a_table("fifth-edition")
    for card in (bandits := tab.app.session.table.cards[2:]):
        given(tab, Correct(card.id, {"ac": 15}))
    tab.send(action="card", card=bandits[0].id).hit(99)
    assert "AC 15" in words(tab.page.by_id(f"group-{bandits[0].id}"))


def test_a_hero_whom_bring_on_changed_is_told_of_its_undo():
    tab = at_a_table("echelon").tap("end-fight").submit(rest="on").send(action="close")
    ana = tab.app.session.table.cards[0].id
    lines = tab.tap("bring-on").tap("undo").app.session.timeline.latest()
    assert next(line for line in lines if line.card == ana).text.startswith("Undone")


def test_turns_show_outside_a_fight_for_as_long_as_someone_is_dying():
    tab = at_a_table("fifth-edition").tap("end-fight").tap("close")
    tab.send(action="card", card=tab.app.session.table.cards[1].id).hit(10)
    assert "Ana, acting" in words(tab.page)
    assert "acting" not in words(tab.hit(1, "heal").page)


def test_a_peaceful_enemys_hazard_starts_no_turns_that_players_would_see():
    table = at_a_table("immortal-legacy").app.session.table
    burning = act(table, table.cards[2].id, "start_continual", amount=1)
    cards = tuple(evolve(card, peaceful=card.enemy) for card in burning.cards)
    assert not evolve(burning, cards=cards).taking_turns


def a_blast_on_the_fallen():
    """Both heroes are down, and one hit on the two asks each how close the attacker was."""
    tab = at_a_table("fifth-edition")
    heroes = [card.id for card in tab.app.session.table.cards[:2]]
    for hero, card in zip(heroes, tab.app.session.table.cards, strict=False):
        given(tab, Act("damage", {hero: {"amount": card.state.hp}}))
    return tab.tap("selecting").tap("select", side="heroes").hit(1)


def failures(tab):
    table = tab.app.session.table
    return [table.rules.facts(card.state, {})["failures"] for card in table.cards[:2]]


def test_a_choice_that_a_hit_asks_of_several_is_answered_for_all_in_one_step():
    tab = a_blast_on_the_fallen().tap("answer-for-all", answer="within_5_feet")
    assert failures(tab) == [2, 2]
    assert not any(card.queue for card in tab.app.session.table.cards)


def test_the_last_to_be_asked_is_offered_no_answer_for_all():
    tab = a_blast_on_the_fallen().tap("answer", answer="other")
    assert tab.page.by_id("prompt") and not tab.controls(action="answer-for-all")


def test_two_separate_hits_are_not_answered_together():
    tab = a_blast_on_the_fallen().tap("answer-for-all", answer="other")
    for card in tab.app.session.table.cards[:2]:
        given(tab, Act("damage", {card.id: {"amount": 1, "ask": True}}))
    tab.send(action="redraw")
    assert "Waiting on 2 choices" in words(tab.page) and not tab.controls(action="answer-for-all")


def test_end_fight_counts_a_held_hit_among_those_to_be_cleared_away():
    tab = at_a_table("echelon")
    ana, _, enemy, *_ = tab.app.session.table.cards
    given(tab, Act("damage", {ana.id: {"amount": 999}}))
    given(tab, Act("damage", {ana.id: {"amount": 1}}))
    given(tab, NextRound())
    given(tab, Act("damage", {enemy.id: {"amount": 999}}))
    assert tab.app.session.table.held
    assert f"To be cleared away: {enemy.name}." in words(tab.send(action="end-fight").dialog)


def test_an_enemy_who_has_died_off_stage_starts_no_fight():
    tab = at_a_table("ilisara")
    ana, _, *enemies = tab.app.session.table.cards
    given(tab, SendOff(tuple(card.id for card in enemies)))
    (encounter,) = tab.app.session.table.off_stage
    burning = Effect("Burning", Until.ENDED, repeat=Repeat("damage", "99"))
    given(tab, BringOn(encounter.id, fight=False))
    given(tab, AddEffect(tuple(card.id for card in enemies), burning))
    given(tab, SendOff(tuple(card.id for card in enemies)))
    given(tab, Act("wait", {ana.id: {"minutes": 60}}))
    given(tab, BringOn(tab.app.session.table.off_stage[0].id))
    table = tab.app.session.table
    assert all(map(table.fallen, table.cards[2:])) and len(table.cards) == 6 and not table.fight


def test_a_wait_warns_before_it_forfeits_the_rest():
    tab = alone("lifeblood").hit(4).act("end_battle")
    ten_minutes = {"do": "offer", "action": "wait", "values": '{"minutes": 10}', "quick": ""}
    assert not tab.send(**ten_minutes).dialog
    assert "By then it is too late for “Rest”." in words(tab.send(**ten_minutes).dialog)


def test_a_wait_warns_before_it_forfeits_hit_dice():
    tab = alone("fifth-edition").hit(4).act("short_rest").submit()
    tab.send(do="offer", action="wait", values='{"minutes": 10}', quick="")
    assert "By then it is too late for “Spend a Hit Die”." in words(tab.dialog)


def test_a_chip_tells_of_its_conditions():
    tab = at_a_table("fifth-edition")
    given(tab, Act("add_condition", {tab.app.session.table.cards[2].id: {"condition": "prone"}}))
    chips = [
        each
        for each in tab.send(action="redraw").page
        if "minion " in each.attributes.get("class", "")
    ]
    assert ["Prone" in each.text for each in chips] == [True, False, False, False]


def test_a_row_keeps_its_danger_while_a_hit_waits_for_its_roll():
    tab = at_a_table("immortal-legacy")
    ana = tab.app.session.card
    given(tab, Act("add_condition", {ana.id: {"condition": "suffocating"}}))
    tab.send(action="redraw").tap("answer", answer="failed")
    due = tab.app.session.table.rules.sheet(tab.app.session.card.state, {}).due
    tab.hit(5)
    assert due and tab.app.session.card.queue
    assert all(each in words(tab.page.by_id("rows")) for each in due.split(" · "))


def test_a_wait_warns_of_the_rest_while_the_hit_that_earns_it_still_waits():
    tab = alone("lifeblood").hit("1d6")
    tab.send(do="offer", action="wait", values='{"minutes": 60}', quick="")
    assert "By then it is too late for “Rest”." in words(tab.think().dialog)


def test_a_row_never_folds_away_the_marks_and_the_hazard():
    tab = at_a_table("immortal-legacy").act("add_condition", condition="suffocating")
    for _ in range(4):
        tab.tap("answer", answer="failed").tap("round")
    pills = (
        each for each in tab.tap("answer", answer="failed").page.by_id("rows") if each.tag == "bdi"
    )
    shown = " ".join(
        each.text
        for each in pills
        if "due" in each.attributes.get("class", "")
        and "extra" not in each["class"].replace("extra roomy", "")
    )
    assert "5 marks" in shown and "Suffocating: DL" in shown


def test_a_hero_who_has_just_died_is_still_listed_after_the_player_view():
    tab = at_a_table("fifth-edition").hit(200).tap("table")
    assert "1 fallen" not in words(tab.tap("player-view").send(action="table").page)


def test_with_nobody_shown_as_acting_next_turn_starts_at_the_top():
    tab, ana, bo = two_heroes("lifeblood")
    assert tab.tap("next").app.session.table.turn == ana
    assert tab.tap("next").app.session.table.turn == bo


def test_the_end_of_a_fight_names_whoever_is_still_out_cold():
    tab = at_a_table("lifeblood").hit(12, "brawl").tap("end-fight")
    assert "Still down: Ana." in words(tab.think().dialog)


@pytest.mark.parametrize("rounds", [1, 2])
def test_the_end_of_a_fight_warns_of_a_death_that_a_held_round_brings(rounds):
    tab, ana, bo = two_heroes("echelon")
    tab.tap("start-fight").submit()
    given(tab, Act("damage", {ana: {"amount": 4}, bo: {"amount": 5}}))
    given(tab, AddEffect((ana,), Effect("Burning", left=3, repeat=Repeat("damage", "1"))))
    given(tab, Act("damage", {bo: {"amount": 1}}))
    given(tab, Act("heal", {bo: {"amount": 1}}))
    for _ in range(rounds):
        given(tab, NextRound())
    assert tab.app.session.table.round_over
    warning = "Ana: Counting this and the turns that wait ahead of it: Hit Points 1 → 0, dead."
    assert warning in words(tab.send(action="end-fight").think().dialog)
    assert warning in words(tab.send(do="offer", action="scene", everyone="").think().dialog)


def test_the_end_of_a_fight_warns_of_a_turn_that_comes_only_if_a_roll_kills():
    tab, _, bo = two_heroes("echelon")
    tab.tap("add").submit(name="Cy").tap("start-fight").submit()
    cy = tab.app.session.table.cards[-1].id
    given(tab, Act("damage", {cy: {"amount": 4}, bo: {"amount": 5}}))
    given(tab, AddEffect((cy,), Effect("Burning", left=3, repeat=Repeat("damage", "1"))))
    given(tab, Act("damage", {bo: {"amount": 1}}))
    told = words(tab.send(action="next").send(action="end-fight").think().dialog)
    assert "turns that wait ahead of it: Hit Points 1 → 0 or 1, perhaps dead." in told


def test_a_lone_card_shows_no_round_once_its_battle_is_over():
    tab = alone("lifeblood").hit(4).tap("round").tap("end_battle")
    assert "Round 1" not in words(
        next(e for e in tab.page if e.tag == "header" and "Kalan" in e.text)
    )


def test_someone_who_is_down_is_pending_while_the_end_of_the_fight_waits():
    tab, ana, bo = two_heroes("echelon")
    tab.tap("start-fight").submit()
    given(tab, Act("damage", {ana: {"amount": 9}, bo: {"amount": 9}}))
    given(tab, Act("damage", {bo: {"amount": 1}}))
    tab.send(action="end-fight").submit()
    assert "more to land" in words(tab.think().page.by_id(f"row-{ana}"))


def test_the_end_of_a_fight_points_to_a_dead_hero_whom_a_point_can_still_save():
    tab = at_a_table("lifeblood").hit(30)
    assert "See to Ana" in words(tab.tap("end-fight").dialog)


def test_rolls_that_an_undo_brings_back_are_gone_through_in_turn():
    tab = at_a_table("immortal-legacy").tap("selecting").tap("select", side="heroes").hit(9)
    bo = tab.app.session.table.cards[1].id
    tab.tap("roll-rest").hit(1).tap("undo").tap("undo")
    assert tab.type(1).tap("rolled").app.session.view.card == bo


def test_the_chances_to_live_and_to_die_add_up():
    tab = at_a_table("fifth-edition").tap("start-fight").submit()
    ana = next(card.id for card in tab.app.session.table.cards if card.name == "Ana")
    given(tab, Act("damage", {ana: {"amount": 10}}))
    given(tab, Correct(ana, {"failures": 2}))
    told = words(tab.tap("end-fight").think().page)
    assert "21.3% to live" in told and "(78.7%)" in told


def test_rabble_can_all_be_given_one_fate_with_no_change_of_ruling():
    tab = at_a_table("lifeblood").tap("selecting").tap("select", side="enemies").hit(3)
    rulings = tab.app.session.table.rulings
    table = tab.press(tab.controls(action="answer-for-all")[0]).app.session.table
    assert table.rulings == rulings and not any(card.queue for card in table.cards)
