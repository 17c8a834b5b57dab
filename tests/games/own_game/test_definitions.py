"""What each part of a definition does in play, and what changing one does to a card."""

from random import Random

import pytest
from attrs import evolve

import woundcard
from support.headless import alone, given
from support.random_play import games_played, rulings_of
from support.tables import act, answer, did, fact, seated
from woundcard import Refused, games
from woundcard.engine import Activity, Standing
from woundcard.engine.odds import finish
from woundcard.games.own_game.tables import INJURIES, InjuryRow
from woundcard.storage.files import TableExport, make_file, read_file
from woundcard.table import changes
from woundcard.table.apply import apply
from woundcard.table.commands import Act, AddEffect, NextRound, RemoveCards, SetRulings
from woundcard.table.history import Timeline
from woundcard.table.model import Effect
from woundcard.table.viewers import Viewer, view_for
from woundcard.table.warnings import warning


def hero(max_second=0, **rulings):
    return woundcard.new("own-game", "Rook", max_hp=10, max_second=max_second, rulings=rulings)


def shown(card, *names):
    return tuple(card.facts[name] for name in ("status", "hp", *names))


def rounds(card, *faces):
    for face in faces:
        card = card.play("round", answers=[face])
    return card


@pytest.mark.parametrize(
    ("at_zero", "amount", "faces", "end"),
    [
        ("dead", 10, [], ("dead", 0)),
        ("out", 99, [], ("out", 0)),
        ("bleed", 11, [9, 1, 10], ("stable", -3)),
        ("bleed", 18, [9, 9], ("dead", -10)),
        ("bleed", 20, [], ("dead", -10)),
        ("tally", 12, [10, 9, 19, 2, 10], ("stable", 0)),
        ("tally", 12, [1, 9], ("dead", 0)),
        ("tally", 12, [1, 20], ("up", 1)),
        ("track", 10, [10, 12, 11], ("stable", 0)),
        ("track", 10, [10, 20], ("stable", 0)),
        ("track", 10, [10, 2], ("dead", 0)),
    ],
)
def test_what_happens_at_0(at_zero, amount, faces, end):
    assert shown(rounds(hero(at_zero=at_zero).play("damage", amount=amount), *faces)) == end


def test_a_timer_is_thrown_at_the_fall_and_kills_after_its_last_turn():
    card = rounds(hero(at_zero="timer").play("damage", amount=10, answers=[2]), 19)
    assert shown(card, "turns") == ("dying", 0, 1)
    assert (shown(rounds(card, 20)), shown(rounds(card, 19))) == (("up", 1), ("dead", 0))


def test_each_earlier_fall_since_a_rest_starts_the_track_higher():
    card, starts = hero(at_zero="track"), []
    for _ in range(3):
        card = card.play("damage", amount=10)
        starts.append(card.facts["track"])
        card = card.play("heal", amount=1)
    assert starts == [1, 2, 3]
    assert shown(card.play("damage", amount=1)) == ("dead", 0)
    assert card.play("rest_2").play("damage", amount=10).facts["track"] == 1


@pytest.mark.parametrize(
    ("hit", "critical", "end"),
    [
        ("nothing", True, ("dying", 0, 0)),
        ("worsens", True, ("dying", 0, 1)),
        ("critical", False, ("dying", 0, 1)),
        ("critical", True, ("dying", 0, 2)),
        ("kills", False, ("dead", 0, 0)),
    ],
)
def test_a_hit_on_the_dying(hit, critical, end):
    card = hero(hit_when_dying=hit).play("damage", amount=10)
    assert shown(card.play("damage", amount=1, critical=critical), "failures") == end


@pytest.mark.parametrize(
    ("healing", "end"),
    [
        ("wakes", ("up", 3)),
        ("adds", ("stable", -2)),
        ("steadies", ("stable", -5)),
        ("nothing", ("dying", -5)),
    ],
)
def test_healing_the_dying(healing, end):
    card = hero(at_zero="bleed", healing=healing).play("damage", amount=15)
    assert shown(card.play("heal", amount=3)) == end


def test_how_a_helper_stabilises():
    def fallen(**rulings):
        return hero(**rulings).play("damage", amount=10)

    under = fallen(direction="under", aid_dice="d%", aid_target=30)
    assert shown(under.play("stabilize", bonus=5, answers=[35]))[0] == "stable"
    assert shown(under.play("stabilize", bonus=5, answers=[36]))[0] == "dying"
    assert shown(fallen(first_aid="sure").play("spare"))[0] == "stable"
    with pytest.raises(Refused, match="no helper"):
        fallen(first_aid="never").play("spare")


@pytest.mark.parametrize(
    ("outright", "least"), [("left_over", 16), ("maximum", 10), ("double", 20), ("amount", 50)]
)
def test_death_outright(outright, least):
    card = hero(outright=outright).play("damage", amount=4)
    assert [shown(card.play("damage", amount=least - less))[0] for less in (1, 0)] == [
        "dying",
        "dead",
    ]


def test_a_second_pool_takes_hits_first_or_is_spent_by_hand():
    assert shown(hero(4, second="soaks").play("damage", amount=6), "second") == ("up", 8, 0)
    card = hero(4, second="spent").play("damage", amount=6).play("spend", amount=3)
    assert shown(card, "second") == ("up", 4, 1)
    assert shown(card.play("rest_1", answers=[2]), "second") == ("up", 6, 4)


def test_an_injury_bleeds_hinders_and_mends_in_its_time():
    card = hero(injury_when="critical").play("damage", amount=1, critical=True, answers=[1])
    assert shown(card.play("round").play("round"), "injuries") == ("up", 7, ["Deep gash"])
    assert shown(card.play("wait", minutes=60))[0] == "dying"
    card = card.play("bind").play("add_injury", injury=" dazed").play("wait", minutes=3 * 24 * 60)
    assert shown(card, "injuries", "penalty") == ("up", 9, ["Dazed"], 1)
    assert rounds(card.play("damage", amount=9), 10).facts["failures"] == 1
    assert card.play("rest_2").facts["injuries"] == []


@pytest.mark.parametrize(
    ("when", "hit", "amount", "critical", "injured"),
    [
        ("critical", "worsens", 1, True, True),
        ("either", "worsens", 1, True, True),
        ("big_hit", "worsens", 5, False, True),
        ("either", "worsens", 1, False, False),
        ("fall", "worsens", 5, True, False),
        ("critical", "nothing", 1, True, False),
        ("critical", "kills", 1, True, False),
    ],
)
def test_which_hits_injure_someone_who_is_down(when, hit, amount, critical, injured):
    card = hero(injury_when=when, hit_when_dying=hit)
    card = card.play("damage", amount=10, answers=[6] * (when != "critical"))
    card = card.play("damage", amount=amount, critical=critical, answers=[2] * injured)
    assert card.facts["injuries"] == ["Broken arm"] * injured


def sheet_of(table):
    return table.rules.sheet(table.cards[0].state, table.rulings)


def test_an_injury_given_in_rounds_counts_down_in_rounds():
    rulings = {"injury_when": "by_hand", "injuries": [[1, 6, "Winded", "", 3, "rounds"]]}
    table = did(seated("own-game", "Ana"), SetRulings({**rulings, "round_seconds": "10"}))
    table = act(table, "ana", "add_injury", injury="Winded")
    chips = [sheet_of(each).chips[0].label for each in (table, did(table, NextRound()))]
    assert chips == ["Winded · 3 rounds", "Winded · 2 rounds"]


@pytest.mark.parametrize(("at_zero", "offered"), [("bleed", True), ("tally", False)])
def test_the_dying_are_offered_binding_only_if_it_helps(at_zero, offered):
    table = did(seated("own-game", "Ana"), SetRulings({"at_zero": at_zero, "injury_when": "fall"}))
    table = answer(act(table, "ana", "damage", amount=10), "ana", 1)
    assert fact(table, "bleed") == [1]
    assert any(offer.action == "bind" for offer in sheet_of(table).offers) is offered


@pytest.mark.parametrize(("restores", "listed"), [("0", []), ("none", []), ("1", ["Night"])])
def test_the_way_back_to_full_leaves_out_rests_that_heal_nothing(restores, listed):
    rests = [["Breather", 10, "minutes", "0"], ["Night", 8, "hours", restores]]
    table = did(seated("own-game", "Ana"), SetRulings({"rests": rests}))
    table = act(table, "ana", "damage", amount=2)
    questions = table.rules.questions(table.cards[0].state, table.rulings, ())
    assert [line.label for each in questions for line in finish(each.work()).lines] == listed


def test_spending_more_than_is_left_says_how_far_short():
    card = hero(4, second="spent").play("spend", amount=5)
    assert card.facts["second"] == 0
    assert "1 short of the 5" in card.log[-1]


def test_a_rest_takes_its_own_time_and_restores_what_it_says():
    card = hero(rests=[["Week off", 1, "weeks", " Half ", False, True]]).play("damage", amount=9)
    card = card.play("add_condition", condition="poisoned").play("rest_1")
    assert (card.elapsed, *shown(card, "conditions")) == (7 * 24 * 3600, "up", 6, [])
    with pytest.raises(Refused, match="no such rest"):
        card.play("rest_2")


def test_dice_are_the_same_however_they_are_typed():
    assert {hero(dice=each).rulings["dice"] for each in ("1d100", " D100 ", "d%")} == {"d100"}


@pytest.mark.parametrize(
    ("rulings", "field"),
    [
        ({"dice": "11d2"}, "dice"),
        ({"dice": "d1000"}, "dice"),
        ({"turns": "d4-1"}, "turns"),
        ({"turns": "d4+d6"}, "turns"),
        ({"at_zero": "track", "track_down": 0}, "track_down"),
        ({"at_zero": "track", "track_up": 0}, "track_up"),
        ({"injury_when": "fall", "injury_dice": "2d3"}, "injuries"),
        ({"injuries": [[1, 6, "Cut", "", None, "days"]]}, "injuries"),
        ({"conditions": [["Hexed"], ["hexed"]]}, "conditions"),
        ({"rests": [["Winter", 99, "weeks"]]}, "rests"),
        ({"second": "spent", "second_pool": "hp"}, "second_pool"),
    ],
)
def test_a_definition_that_cannot_work_names_its_field(rulings, field):
    with pytest.raises(Refused) as refusal:
        hero(**rulings)
    assert refusal.value.field == field


def test_a_tighter_limit_leaves_the_dying_one_step_from_it():
    table = act(
        did(seated("own-game", "Ana"), SetRulings({"at_zero": "bleed"})), "ana", "damage", amount=18
    )
    table = did(table, SetRulings({"dead_below": 3}))
    assert (fact(table, "status"), fact(table, "hp")) == (["dying"], [-2])
    assert fact(did(table, SetRulings({"at_zero": "dead"})), "status") == ["out"]
    timed = did(table, SetRulings({"at_zero": "timer"}), NextRound())
    assert fact(answer(timed, "ana", 4, 2), "turns") == [3]


def test_a_card_from_a_looser_limit_is_told_as_this_table_plays_it():
    healthy = did(seated("own-game", "Ana"), SetRulings({"at_zero": "bleed"}))
    fallen = act(healthy, "ana", "damage", amount=18).cards[0]
    tighter = did(healthy, SetRulings({"dead_below": 3}))
    assert "HP 10 → −2" in changes.events(changes.of_card(tighter.cards[0], fallen, tighter))


def test_an_edit_is_refused_while_it_would_make_a_waiting_hit_fatal():
    table = did(seated("own-game", "Ana"), SetRulings({"at_zero": "timer"}))
    table = act(table, "ana", "damage", amount=10)
    with pytest.raises(Refused, match="would kill Ana"):
        did(table, SetRulings({"at_zero": "dead"}))
    assert fact(did(answer(table, "ana", 1), SetRulings({"at_zero": "dead"})), "status") == ["out"]


HIT_BO = Act("damage", {"bo": {"amount": 1}})


@pytest.mark.parametrize(
    ("held", "kills"),
    [
        ([Act("damage", {"ana": {"amount": 1}, "bo": {"amount": 1}})], True),
        ([AddEffect(("bo",), Effect("Marked", left=3)), HIT_BO], True),
        ([Act("heal", {"ana": {"amount": 5}, "bo": {"amount": 5}}), HIT_BO], False),
        ([HIT_BO, RemoveCards(("bo",))], False),
    ],
)
def test_an_edit_is_judged_by_all_that_is_held_at_the_table(held, kills):
    table = did(seated("own-game", "Ana", "Bo"), SetRulings({"best_throw": "plain"}))
    table = did(act(table, "bo", "damage", amount=10), NextRound(), *held)
    assert len(table.held) == len(held)
    refusal = apply(Timeline(table), SetRulings({"hit_when_dying": "kills"})).refusal
    assert ("would kill Bo" in str(refusal)) is kills


def test_an_effect_outlives_its_conditions_place_in_the_definition():
    table = did(seated("own-game", "Ana"), AddEffect(("ana",), Effect("Hex", carries={"Prone": 1})))
    table = did(table, SetRulings({"conditions": []}))
    assert fact(table, "conditions") == [["Prone"]]
    assert fact(did(table, NextRound(), NextRound()), "conditions") == [[]]


def _owes_a_rest(table):
    waiting = (*table.held, *(job for card in table.cards for job in card.queue))
    return any(getattr(each, "action", "").startswith("rest_") for each in waiting)


def test_no_edit_at_any_moment_kills_a_card_or_spoils_a_save():
    dice, edited = Random(18), 0
    for move in (move for game in games_played("own-game", 20, 30) for move in game[::2]):
        table, game = move.after, move.after.rules
        rulings = rulings_of(game, dice)
        in_full = SetRulings({each.id: each.of(rulings) for each in game.rulings})
        outcome = apply(Timeline(table), in_full)
        after = outcome.timeline.table
        reason = "is under way" if table.skip or _owes_a_rest(table) else "would kill"
        assert after.rulings == rulings or any(
            each in str(outcome.refusal) for each in (reason, "would kill")
        )
        edited += not outcome.refusal
        for was, now in zip(table.cards, after.cards, strict=False):
            dead = [
                game.standing(e.state, t.rulings) is Standing.DEAD
                for e, t in ((was, table), (now, after))
            ]
            assert dead[0] or not dead[1]
            assert was.queue or table.held or table.skip or table.round_over or now == was
            assert after.rules.sheet(now.state, after.rulings).status
        assert read_file(make_file([TableExport(after)]).encode()).tables[0].table == after
    assert edited > 200


def test_a_double_failure_bleeds_twice():
    rulings = {
        "at_zero": "bleed",
        "worst_throw": "twice",
        "injuries": [[1, 6, "Gash", "", 2, "days", 0, 1]],
    }
    card = woundcard.new(
        "own-game", "R", rulings=rulings | {"injury_when": "fall", "injury_dice": "d6"}
    )
    card = card.play("damage", amount=11, answers=[1]).play("round", answers=[1])
    assert card.facts["hp"] == -1 - 2 * (1 + 1)


def test_injuries_mend_on_someone_whom_a_change_of_rules_has_left_merely_out():
    injuries = {
        "injury_when": "fall",
        "injury_dice": "d6",
        "injuries": [[1, 6, "Gash", "", 2, "days", 0, 0]],
    }
    table = evolve(seated("own-game", "A"), rulings=games.load("own-game").accept_rulings(injuries))
    table = did(
        answer(act(table, "a", "damage", amount=10), "a", 1), SetRulings({"at_zero": "out"})
    )
    assert fact(act(table, "a", "wait", minutes=3 * 24 * 60), "injuries") == [[]]


def test_an_enemy_whose_second_pool_is_gone_doesnt_look_nearly_beaten():
    table = evolve(seated("own-game", "A", max_second=5), rulings={"second": "soaks"})
    (seen,) = view_for(act(table, "a", "damage", amount=6), Viewer(only=())).others
    assert seen.look == "Hurt"


@pytest.mark.parametrize(("amount", "status"), [(4, "dying"), (5, "dead")])
def test_a_critical_hit_on_the_dying_counts_twice_towards_death_outright(amount, status):
    rules = {"at_zero": "bleed", "dead_below": 20, "hit_when_dying": "critical"}
    table = did(seated("own-game", "Ana"), SetRulings(rules | {"outright": "left_over"}))
    table = act(
        act(table, "ana", "damage", amount=10), "ana", "damage", amount=amount, critical=True
    )
    assert fact(table, "status") == [status]


def test_an_open_wound_and_a_bound_one_look_different():
    def chips(card):
        return [(chip.label, chip.tone) for chip in card.sheet.chips]

    card = hero(injury_when="by_hand").play("add_injury", injury="Dazed")
    card = card.play("add_injury", injury="Deep gash").play("bind")
    assert chips(card.play("add_injury", injury="Deep gash")) == [
        ("Dazed · until a rest", "warn"),
        ("Deep gash · bound · 3 days", "warn"),
        ("Deep gash · open · 3 days", "bad"),
    ]


def test_a_wound_whose_binding_is_corrected_away_bleeds_again():
    tab = alone("own-game")
    given(tab, SetRulings({"injury_when": "by_hand"}))
    tab.act("add_injury", injury="Deep gash").act("bind")
    assert "Deep gash · bound" in tab.page.text and "bleed" not in tab.facts
    name = next(
        e["name"]
        for e in tab.tap("more").tap("correct").dialog
        if e.attributes.get("name", "").endswith("bound")
    )
    assert tab.submit(**{name: ""}).facts["bleed"] == "1"


def test_a_warning_blames_the_dying_roll():
    game = games.load("own-game")
    state = game.reconcile(game.make({}), evolve(game.make({}), hp=0))
    warned = finish(warning(game, {}, "Ann", state, Activity(), 60))
    assert warned.startswith("The dying roll may kill Ann (40.5%)")


GASH, ARM, *OTHERS = INJURIES


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ([GASH._replace(length=5, bleed=2), ARM], "“Deep gash” (Lasts: 3 → 5, Bleed: 1 → 2)"),
        ([GASH, ARM._replace(name="Limp arm")], "“Broken arm” (Injury: “Broken arm” → “Limp arm”)"),
        ([ARM, GASH], "the same rows in another order"),
        (
            [GASH, InjuryRow(2, None, "Scar", "It itches.")],
            "added 2, Scar (until cured): It itches; removed “Broken arm”",
        ),
    ],
)
def test_a_change_to_a_table_is_told_by_what_differs(rows, told):
    ruling = next(each for each in games.load("own-game").rulings if each.id == "injuries")
    assert ruling.describe_change(INJURIES, (*rows, *OTHERS)) == told
    assert ".;" not in ruling.describe((*rows, *OTHERS))
