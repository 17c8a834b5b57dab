"""Fights from start to end, initiative, and what waits off stage."""

import pytest
from attrs import evolve

from support.tables import act, acting, answer, did, done, fact, prompt, said, seated
from woundcard import Refused, games
from woundcard.engine import Dice, Repeat, Roll
from woundcard.engine.effects import Save
from woundcard.storage.keyed import MemoryStorage
from woundcard.storage.saves import Saves
from woundcard.table import commands as c
from woundcard.table import initiative
from woundcard.table.apply import apply
from woundcard.table.exports import for_export
from woundcard.table.history import StepKind, Timeline
from woundcard.table.model import Effect, Until
from woundcard.table.viewers import EVERYTHING, PLAYERS, turn_order, view_for

every_game = pytest.mark.parametrize("game_id", games.GAMES)


def party(game_id="fifth-edition", *names, **setup):
    return evolve(seated(game_id, *(names or ("Ash", "Bryn")), **setup), name="Thursday")


def enemies(table, name, count=1, preset=0, **details):
    setup = dict(table.rules.enemies[preset].setup)
    card_id = name.lower().replace(" ", "")
    return c.AddCards(name, setup, count, True, id=card_id, **details)


def names(table):
    return [card.name for card in table.cards]


def off_stage(table):
    return {each.name: [card.name for card in each.cards] for each in table.off_stage}


def settled(table):
    """With every roll thrown, and every choice its first."""
    table = did(table, c.RollTheRest(1))
    for card in (card for card in table.cards if card.queue):
        return settled(answer(table, card.id, next(iter(prompt(table, card.id).open_options()))))
    return table


def felled(table, who):
    key = table.rules.dock[0]
    return settled(act(table, who, key.action, amount=999, **key.values))


@pytest.fixture
def fight():
    table = did(party(), enemies(party(), "Ogre"))
    return did(table, c.StartFight("The ford", {"ash": "12", "bryn": "3", "ogre": "18"}))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("16", "16"),
        (" 16.10 ", "16.1"),
        ("16,15", "16.15"),
        ("−2", "-2"),
        ("+07", "7"),
        ("-0", "0"),
    ],
)
def test_initiative_is_read_as_people_type_it(typed, kept):
    assert initiative.accept(typed) == kept


@pytest.mark.parametrize("typed", ["high", "1e5", "nan", "-", "12+5", "1.2.3"])
def test_initiative_that_is_no_number_is_refused(typed):
    with pytest.raises(Refused, match="such as 16"):
        initiative.accept(typed)


def test_a_latecomer_slots_in_and_the_turn_stays(fight):
    table = did(fight, c.NextTurn(), enemies(fight, "Wolf"), c.SetInitiative({"wolf": "5"}))
    assert (names(table), table.turn) == (["Ogre", "Ash", "Wolf", "Bryn"], "ash")
    assert did(table, c.NextTurn()).turn == "wolf"
    early = did(table, c.SetInitiative({"wolf": "18"}))
    assert (names(early), early.turn) == (["Ogre", "Wolf", "Ash", "Bryn"], "ash")
    assert did(early, c.NextTurn()).turn == "bryn"


def test_decimals_break_ties_and_a_retyped_number_moves_one_row(fight):
    table = did(fight, c.SetInitiative({"ash": "16.14", "bryn": "16.15"}))
    assert (names(table), table.turn) == (["Ogre", "Bryn", "Ash"], "ogre")


def test_only_enemies_with_no_number_are_rolled_for(monkeypatch):
    game = evolve(games.load("lifeblood"), initiative=lambda *_: Roll("Initiative", Dice(1, 6), 20))
    monkeypatch.setattr("woundcard.games.lifeblood.GAME", game)
    table = party("lifeblood")
    table = did(table, enemies(table, "Rat", 3, group="Rat"), enemies(table, "Boss"))
    start = c.StartFight(scores={"boss": "2"}, seed=5)
    *rats, boss, ash, _ = (card.initiative for card in did(table, start).cards)
    assert (len(set(rats)), boss, ash) == (1, "2", "") and 21 <= int(rats[0]) <= 26
    assert did(table, start) == did(table, start)


def test_a_dying_hero_who_wins_initiative_makes_one_death_save():
    table = act(party(), "bryn", "damage", amount=10)
    table = did(table, c.StartFight(scores={"bryn": "20", "ash": "5"}))
    table = did(answer(table, "bryn", 5), c.NextTurn(), c.SetInitiative({"bryn": "1"}))
    assert (names(table), prompt(table, "bryn")) == (["Ash", "Bryn"], None)
    table = did(table, c.NextTurn())
    assert (table.round, fact(table, "failures")) == (2, [0, 1])


def test_a_fight_after_some_story_is_in_round_1():
    table = act(party(), "ash bryn", "wait", minutes=10)
    assert table.moment == "Day 1, 10 min in"
    assert did(table, c.StartFight()).moment == "Round 1 · 10 min in"
    assert did(table, enemies(table, "Wolf")).moment == "Round 1 · 10 min in"


@every_game
def test_end_fight_clears_the_fallen_and_keeps_survivors_in_one_undo_step(game_id):
    table = party(game_id)
    table = did(table, enemies(table, "Thug", 3), enemies(table, "Orla", preset=-1))
    table = did(felled(did(table, c.StartFight("The ford")), "thug thug1"), c.NextRound())
    timeline = apply(Timeline(table), c.EndFight()).timeline
    after = timeline.table
    assert (names(after), after.fight, after.round) == (["Ash", "Bryn"], None, 1)
    assert off_stage(after) == {"Thug 3": ["Thug 3"], "Orla": ["Orla"]}
    assert timeline.undone(1).table == table


def test_end_fight_plays_the_games_own_ending():
    table = act(did(party("lifeblood"), c.StartFight()), "ash", "damage", amount=8)
    assert "Ash: A rest would bring back 4." in said(done(table, c.EndFight()))


def test_a_beaten_enemy_with_a_name_is_kept_and_a_rest_does_not_heal_them():
    table = party("lifeblood")
    table = did(table, enemies(table, "Orla", preset=1), enemies(table, "Rabble", 7))
    table = felled(act(table, "orla", "damage", amount=13), "rabble rabble1 rabble2")
    table = act(table, "ash", "damage", amount=4)
    table = act(table, "ash", "rest")
    assert names(table) == ["Ash", "Bryn", "Rabble 4", "Rabble 5", "Rabble 6", "Rabble 7"]
    assert (off_stage(table), table.skip) == ({"Orla": ["Orla"]}, None)


def test_the_fight_after_a_rest_has_a_clean_first_round(fight):
    table = felled(did(fight, c.NextRound(), c.NextRound()), "ogre")
    table = did(act(table, "ash bryn", "short_rest"), enemies(table, "Wolf"))
    assert (names(table), table.round, table.fight) == (["Ash", "Bryn", "Wolf"], 1, None)
    assert not any(each.acting for each in turn_order(table))
    table = did(table, c.NextTurn())
    assert [each.name for each in turn_order(table) if each.acting] == ["Ash"]


def test_names_are_distinct_and_a_heros_is_left_alone():
    table = party("fifth-edition", "Agent 47")
    wolf = enemies(table, "Wolf")
    table = did(table, wolf, evolve(wolf, id="again"), c.AddCards("Agent"))
    assert names(table) == ["Agent 47", "Wolf", "Wolf 2", "Agent"]
    table = did(
        table, c.AddEncounter("Den", id="den"), evolve(wolf, id="w", count=3, encounter="den")
    )
    assert names(did(table, c.BringOn("den")))[4:] == ["Wolf 1", "Wolf 4", "Wolf 3"]


def prepared(table, name="The crypt", count=2):
    zombies = enemies(table, "Zombie", count, encounter="crypt")
    return did(table, c.AddEncounter(name, id="crypt"), zombies)


def test_an_encounter_starts_a_fight_of_its_name_or_joins_the_one_that_is_on(fight):
    table = did(prepared(party()), c.BringOn("crypt"))
    assert (table.fight.name, table.round, off_stage(table)) == ("The crypt", 1, {})
    table = did(table, c.StartFight(scores={"bryn": "20"}))
    assert (table.fight.name, table.turn) == ("The crypt", "bryn")
    table = did(prepared(fight), c.NextRound(), c.NextTurn(), c.BringOn("crypt"))
    assert (table.fight.name, table.round, table.turn, len(table.cards)) == (
        "The ford",
        2,
        "ash",
        5,
    )


def test_a_card_off_stage_asks_for_no_roll_and_makes_up_its_rolls_when_it_returns():
    table = did(act(party(), "bryn", "damage", amount=10), c.SendOff(("bryn",)))
    table = act(table, "ash", "wait", minutes=300)
    assert (table.skip, table.seconds) == (None, 18_000)
    table = answer(did(table, c.BringOn(table.off_stage[0].id)), "bryn", 10, 10, 10, 2)
    assert (fact(table, "hp"), table.fight, table.cards[1].queue) == ([10, 1], None, ())


def test_a_card_that_is_away_across_a_rounds_end_still_rolls_once_a_round():
    table = did(act(party(), "bryn", "damage", amount=10), c.NextTurn())
    table = did(answer(table, "bryn", 5), c.SendOff(("bryn",)), c.NextTurn())
    table = did(table, c.BringOn(table.off_stage[0].id))
    assert (table.round, prompt(table, "bryn")) == (2, None)
    assert prompt(did(table, c.NextTurn()), "bryn").label == "Death save"


@pytest.mark.parametrize("minutes", [9, 10, 200])
def test_time_off_stage_does_what_waiting_would_have(minutes):
    table = act(party("ilisara", max_hp=200), "bryn", "add_injury", injury="open_wound")
    table = did(table, c.AddEffect(("bryn",), Effect("Hex", Until.SECONDS, 600)))
    waited = act(table, "ash bryn", "wait", minutes=minutes).card("bryn")
    away = act(did(table, c.SendOff(("bryn",))), "ash", "wait", minutes=minutes)
    assert did(away, c.BringOn(away.off_stage[0].id)).card("bryn") == waited
    assert waited.state != table.card("bryn").state


def test_no_time_passes_for_an_encounter_that_has_never_been_on():
    table = did(prepared(party()), c.EditOffStage("crypt", "zombie", {"name": "Lich"}, {"hp": 3}))
    play = done(act(table, "ash bryn", "wait", minutes=600), c.BringOn("crypt"))
    assert play.table.card("zombie").state == table.off_stage[0].cards[0].state
    assert said(play) == ["The fight “The crypt” begins.", "Enter Lich, Zombie 2."]


def test_nothing_off_stage_reaches_the_players():
    timeline, secret = Timeline(party("immortal-legacy")), "Secret"
    for command in (
        c.AddEncounter(secret, id="s"),
        enemies(timeline.table, secret, 2, encounter="s"),
        c.RenameEncounter("s", f"{secret} door"),
        c.EditOffStage("s", "secret", {"notes": secret}),
        c.Discard("s", ("secret1",)),
        c.Undo(),
        c.Redo(),
        acting("ash", "damage", amount=30),
        c.BringOn("s", id="held"),
        c.TakeBack("held"),
        c.BringOn("s"),
    ):
        timeline = apply(timeline, command).timeline
    table = timeline.table
    assert table.held and secret in repr(view_for(table, EVERYTHING))
    assert secret not in repr((view_for(table, PLAYERS), turn_order(table)))
    assert not view_for(table, PLAYERS).table.held
    assert {line.hidden for line in timeline.latest() if secret in str(line)} == {True}
    assert {step.kind for step in timeline.undo if secret in step.label} == {StepKind.HIDDEN}


def test_500_cards_wait_beside_a_full_stage_and_a_tap_writes_none_of_them():
    table = prepared(did(party(), enemies(party(), "Guard", 498)), count=500)
    storage = MemoryStorage()
    saves = Saves(storage)
    saves.commit({"t": Timeline(table)})
    before = set(storage.texts)
    saves.commit({"t": apply(saves.timeline("t"), acting("ash", "damage", amount=1)).timeline})
    written = [text for key, text in storage.texts.items() if key not in before]
    assert written and not any("Zombie" in text for text in written)
    assert Saves(storage).timeline("t").undone(9).table == table
    with pytest.raises(Refused, match="at most 500 cards"):
        did(table, c.BringOn("crypt"))
    assert sum(map(len, off_stage(did(table, c.EndFight())).values())) == 998


def test_a_damaged_encounter_is_set_aside_and_the_table_opens():
    storage = MemoryStorage()
    Saves(storage).commit({"t": Timeline(prepared(party()))})
    (key,) = (key for key, text in storage.texts.items() if "Zombie" in text)
    storage.texts[key] = storage.texts[key][:40]
    saves = Saves(storage)
    saves.commit({"t": apply(saves.timeline("t"), c.NextTurn()).timeline})
    assert names(saves.timeline("t").table) == ["Ash", "Bryn"] and key in storage.texts
    assert "The crypt can't be read" in saves.set_aside()[0].reason


@pytest.mark.parametrize("with_initiative", [True, False])
def test_nobodys_turn_starts_while_the_order_is_open(with_initiative):
    table = act(party(), "ash", "damage", amount=10)
    table = did(table, c.AddEncounter("Crypt", id="crypt"))
    table = did(table, enemies(table, "Ghoul", encounter="crypt"), c.BringOn("crypt"))
    table = did(table, c.AddEffect(("bryn",), Effect("Bless", left=1)))
    assert not prompt(table, "ash") and not any(place.acting for place in turn_order(table))
    if with_initiative:
        ghoul = table.cards[-1].id
        table = did(table, c.StartFight(scores={"bryn": "18", "ash": "9", ghoul: "2"}))
        assert not prompt(table, "ash")
    table = did(table, c.NextTurn())
    assert (table.turn, table.round, prompt(table, "ash").label) == ("ash", 1, "Death save")
    assert table.card("bryn").effects


def test_an_enemy_who_leaves_in_danger_is_pointed_out_and_can_be_mended():
    table = party("immortal-legacy")
    table = did(table, enemies(table, "Wight"))
    wight = table.cards[-1]
    over = done(act(table, wight.id, "bleed"), c.EndFight())
    assert any(line.startswith("The clock runs on for Wight") for line in said(over))
    table, entry = act(over.table, "ash", "wait", minutes=60), over.table.off_stage[0].id
    back = did(table, c.Mend(entry), c.BringOn(entry)).card(wight.id)
    assert (back.state, back.queue) == (wight.state, ())


def test_a_scenes_deadline_is_named_as_a_card_leaves():
    table = act(party("echelon"), "ash", "damage", amount=50)
    told = said(done(table, c.SendOff(("ash",))))
    assert "The clock runs on for Ash: Must rest next Scene." in told


def test_of_several_enemies_of_a_kind_only_those_in_danger_are_pointed_out():
    table = party("immortal-legacy")
    table = did(table, c.AddCards("Wight", count=3, enemy=True))
    over = done(act(table, table.cards[-1].id, "bleed"), c.EndFight())
    assert any(line.startswith("The clock runs on for Wight 3:") for line in said(over))


@pytest.mark.parametrize("start", [c.StartFight(), c.NextTurn()])
def test_a_fight_ends_a_rest_that_is_a_scene(start):
    table = act(party("echelon"), "ash bryn", "scene", rest=True)
    table = did(table, enemies(table, "Thug"), start)
    assert fact(table, "resting")[:2] == [False, False]


@pytest.mark.parametrize("rest", [True, False])
def test_a_beaten_villain_shares_the_ending_that_the_heroes_choose(rest):
    table = did(party("echelon"), c.EditCard("bryn", {"enemy": True}))
    table = did(act(table, "bryn", "damage", amount=99), c.EndFight({"rest": rest}))
    assert list(off_stage(table)) == ["Bryn"] * rest


def test_a_villain_who_left_during_a_rest_is_not_resting_in_the_next_fight():
    table = did(party("echelon"), c.EditCard("bryn", {"enemy": True}), c.EndFight({"rest": True}))
    assert fact(did(table, c.BringOn(table.off_stage[0].id)), "resting") == [False, False]


def test_a_card_that_comes_back_resting_joins_the_fight():
    table = act(party("echelon"), "ash bryn", "scene", rest=True)
    sent = act(table, "ash", "stress", amount=1).cards[:1]
    table = did(table, c.StartFight(), c.Receive("a link", sent))
    assert (fact(table, "resting"), fact(table, "stress")) == ([False, False], [1, 0])


def test_a_card_whose_rest_waits_behind_a_roll_joins_the_fight():
    alone = did(seated("echelon", "Ash"), c.Act("damage", {"ash": {}}, dice="d4"))
    sent = for_export(act(alone, "ash", "scene", rest=True), EVERYTHING).cards
    table = did(party("echelon"), c.StartFight(), c.Receive("a link", sent))
    assert fact(answer(table, "ash", 1), "resting") == [False, False]


@pytest.mark.parametrize("first", ["ash", "bryn"])
@pytest.mark.parametrize("carries", [{}, {"poisoned": 1}])
def test_an_effect_from_before_the_fight_lasts_its_rounds_in_full(first, carries):
    table = did(party(), c.AddEffect(("ash",), Effect("Blessed", left=2, carries=carries)))
    table = did(table, c.StartFight(scores={first: "20"}), c.NextRound(), c.NextTurn())
    assert (table.round, [each.left for each in table.card("ash").effects]) == (2, [1])
    assert not did(table, c.NextTurn()).card("ash").effects


@pytest.mark.parametrize("first", ["ash", "bryn"])
def test_an_effect_lasts_in_full_though_a_round_was_played_before_the_fight(first):
    table = did(party(), c.NextRound(), c.AddEffect(("ash",), Effect("Blessed", left=1)))
    table = did(table, c.StartFight(scores={first: "20"}), c.NextTurn())
    assert table.card("ash").effects and not did(table, c.NextTurn()).card("ash").effects


def test_enemies_who_come_to_talk_bring_no_turns_until_a_fight_is_started():
    table = did(party(), prepared := c.AddEncounter("Envoys"))
    table = did(table, c.AddCards("Envoy", enemy=True, encounter=prepared.id))
    table = did(table, c.BringOn(prepared.id, fight=False))
    assert not table.taking_turns and did(table, c.NextRound()).fight is None
    assert did(table, c.StartFight()).taking_turns


@pytest.mark.parametrize("turns", [0, 1])
def test_the_end_of_a_fight_gives_a_new_effect_no_extra_save(turns):
    venom = Effect("Venom", left=3, repeat=Repeat("damage", "1"), save=Save("constitution", 10))
    table = did(party(), c.StartFight(), *[c.NextTurn()] * turns, c.AddEffect(("ash",), venom))
    full, table = table.card("ash").state.hp, did(table, c.EndFight())
    if not turns:
        table = answer(table, "ash", "failed")
    table = act(table, "ash bryn", "wait", minutes=10)
    assert prompt(table, "ash") and table.card("ash").state.hp == full - 1


def test_an_undone_mend_is_marked_on_its_card():
    table = act(did(party(), enemies(party(), "Ogre")), "ogre", "damage", amount=1)
    table = did(table, c.SendOff(("ogre",)))
    mended = apply(Timeline(table), c.Mend(table.off_stage[0].id)).timeline
    lines = [each.text for each in apply(mended, c.Undo()).timeline.latest() if each.card == "ogre"]
    assert lines == ["Undone: a change made off stage.", "Back to full strength."]
