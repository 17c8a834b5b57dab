"""Effects that act: what they bring and take away, and when, in turns, skips and time off stage."""

import json
from random import Random

import pytest
from attrs import evolve

from support.random_play import random_effect
from support.tables import act, answer, asked, did, done, fact, prompt, said, seated
from woundcard import games
from woundcard.engine import Refused, Repeat, Save, Tone
from woundcard.engine.words import HOUR
from woundcard.storage import reader, shapes
from woundcard.table import commands as c
from woundcard.table import exports, labels
from woundcard.table.actors import Actor
from woundcard.table.apply import apply
from woundcard.table.history import Timeline
from woundcard.table.model import ITS_OWN, Effect, Until
from woundcard.table.viewers import EVERYTHING, PLAYERS, view_for

FIFTH = "fifth-edition"
BURN = Effect("Burn", left=3, repeat=Repeat("damage", "2"))
HOLD = Effect("Hold", Until.SECONDS, 60, carries={"paralyzed": 1}, source="mage")
EVERY_GRANT = [
    (game_id, grant) for game_id in games.GAMES for grant in games.load(game_id).effects.grants
]


def put(table, who, effect):
    return did(table, c.AddEffect(tuple(who.split()), effect))


def ended(table, who, at=0):
    effect = table.card(who).effects[at]
    return did(table, c.EndEffect(who, effect.name, at, effect.id))


def turns(table, count):
    return did(table, *(c.NextTurn() for _ in range(count)))


def passed(table, who):
    while asked(table, who):
        table = answer(table, who, "passed")
    return table


def stored(table):
    return json.loads(json.dumps(shapes.write(table)))


def facts(table):
    return table.rules.facts(table.cards[0].state, table.rulings)


def test_every_grant_holds_until_the_last_effect_that_carries_it_ends():
    for game_id, grant in EVERY_GRANT:
        table = start = seated(game_id, "A")
        for name in ("One", "Two"):
            table = passed(put(table, "a", Effect(name, Until.ENDED, carries={grant.id: 1})), "a")
        table = ended(table, "a")
        assert grant.holds(table.card("a").state), grant.id
        table = ended(table, "a")
        assert not grant.holds(table.card("a").state), grant.id
        # Whoever has been unconscious wakes prone, and drained HP come back only by healing.
        if grant.id not in ("unconscious", "drained_maximum"):
            assert facts(table) == facts(start), grant.id


@pytest.mark.parametrize("by_hand_first", [True, False])
def test_a_condition_that_is_also_held_in_its_own_right_stays(by_hand_first):
    plain = [(game_id, grant.id, grant.plain) for game_id, grant in EVERY_GRANT if grant.plain]
    plain = [(game_id, grant, each.action, each.values) for game_id, grant, each in plain]
    plain += [("echelon", "incapacitated", "incapacitate", {})]
    plain += [("ilisara", "frightened", "frighten", {}), ("ilisara", "exhaustion", "exhaust", {})]
    for game_id, grant, action, values in plain:
        by_hand = c.Act(action, {"a": dict(values)})
        effect = c.AddEffect(("a",), Effect("Hex", Until.ENDED, carries={grant: 1}))
        table = start = seated(game_id, "A")
        for command in (by_hand, effect) if by_hand_first else (effect, by_hand):
            table = passed(did(table, command), "a")
        table = ended(table, "a") if table.card("a").effects else table
        expected = facts(passed(did(start, by_hand), "a"))
        if (game_id, grant) == (FIFTH, "unconscious"):
            assert not facts(table)["conscious"]
        else:
            assert facts(table) == expected, (game_id, grant)


def test_an_effect_goes_when_the_rules_remove_or_keep_off_all_that_it_carries():
    sick = Effect("Sick", left=5, carries={"poisoned": 1})
    table = act(put(seated(FIFTH, "A"), "a", sick), "a", "remove_condition", condition="poisoned")
    assert not table.card("a").effects and fact(table, "conditions") == [[]]
    immune = seated(FIFTH, "A", condition_immunities=["poisoned"])
    assert put(immune, "a", sick).cards == immune.cards


@pytest.mark.parametrize("game_id", games.GAMES)
@pytest.mark.parametrize("at_end", [False, True])
@pytest.mark.parametrize("who", ["a", "b"])
def test_an_effect_of_two_rounds_acts_twice_in_turns_and_in_a_skip(game_id, at_end, who):
    table = seated(game_id, "A", "B")
    key = next(each for each in table.rules.effect_keys if each.tone is Tone.BAD)

    def pool(each):
        return table.rules.sheet(each.card(who).state, {}).meters[0].value

    burning = put(table, who, Effect("Burn", left=2, repeat=Repeat(key.id, "1", at_end)))
    for after in (turns(burning, 8), act(burning, "a b", "wait", minutes=1)):
        assert pool(after) == pool(table) - 2 and not after.card(who).effects


@pytest.mark.parametrize("game_id", games.GAMES)
def test_a_skip_leaves_cards_as_so_many_rounds_of_turns_do(game_id):
    def outcome(table):
        # Not whole states: in one game, a wait also ends the battle.
        sheets = [table.rules.sheet(card.state, {}) for card in table.cards]
        pools = [(meter.value, meter.maximum) for sheet in sheets for meter in sheet.meters]
        return pools, [card.effects for card in table.cards]

    dice, compared = Random(game_id), 0
    for _ in range(30):
        table = turns(seated(game_id, "A", "B", "C"), 3 + dice.randrange(3))
        for _ in range(4):
            effect = evolve(random_effect(table, dice), save=None, source="")
            effect = evolve(effect, repeat=effect.repeat and evolve(effect.repeat, amount="1"))
            effect = evolve(effect, left=effect.left * dice.choice([1, 1, 5]))
            who = dice.choice("abc")
            table = passed(put(table, who, effect), who)
        skipped, played = act(table, "a b c", "wait", minutes=1), turns(table, 30)
        if skipped.skip is None and not any(card.queue for card in (*skipped.cards, *played.cards)):
            compared += 1
            assert outcome(skipped) == outcome(played)
    assert compared >= 10


def test_dice_are_asked_for_and_a_passed_save_ends_the_effect():
    venom = Effect("Venom", Until.ENDED, repeat=Repeat("damage", "1d4+1"), save=Save("wisdom", 12))
    table = turns(put(seated(FIFTH, "A", "B", max_hp=20, wisdom_save=3), "b", venom), 1)
    assert prompt(table, "b").label == "Damage from Venom"
    table = turns(answer(table, "b", 3), 1)
    save = prompt(table, "b")
    assert (save.label, save.bonus, save.against) == ("Wisdom save (Venom)", 3, 12)
    table = answer(turns(answer(turns(answer(table, "b", 8), 1), "b", 1), 1), "b", 9)
    assert fact(table, "hp") == [20, 14] and not table.card("b").effects


def test_a_save_that_fails_by_rule_and_healing_that_does_nothing_ask_for_no_dice():
    stone = Effect("Held", Until.ENDED, carries={"paralyzed": 1}, save=Save("strength", 10))
    mending = Effect("Mending", Until.ENDED, repeat=Repeat("heal", "1d4"))
    table = act(put(put(seated(FIFTH, "A"), "a", stone), "a", mending), "a", "wait", minutes=9999)
    assert table.skip is None and len(table.card("a").effects) == 2


def test_nobody_whom_an_effect_has_just_felled_or_raised_makes_a_death_save():
    felled = turns(put(seated(FIFTH, "A", "B", max_hp=2), "b", BURN), 1)
    assert fact(felled, "status")[1] == "dying" and not asked(felled, "b")
    down = act(seated(FIFTH, "A", "B"), "b", "damage", amount=10)
    raised = turns(put(down, "b", evolve(BURN, repeat=Repeat("heal", "1"))), 1)
    assert fact(raised, "hp")[1] == 1 and not asked(raised, "b")


def test_a_skip_ends_a_defence_at_its_moment_and_stops_at_a_fall():
    ward = Effect("Ward", Until.SECONDS, 18, carries={"immune_fire": 1})
    fire = Effect("Fire", Until.ENDED, repeat=Repeat("damage", "4", True, {"type": "fire"}))
    table = act(put(put(seated(FIFTH, "A"), "a", ward), "a", fire), "a", "wait", minutes=60)
    assert table.skip.paused and table.seconds == 36 and fact(table, "status") == ["dying"]


def test_until_their_own_next_turn_is_counted_for_each_target():
    dazed = Effect("Dazed", Until.TURN_END, anchor=ITS_OWN, carries={"stunned": 1})
    table = turns(put(seated(FIFTH, "A", "B", "C"), "b c", dazed), 2)
    assert [bool(each) for each in fact(table, "conditions")] == [False, False, True]


@pytest.mark.parametrize("minutes", [1, 600_000 // 2])
def test_a_card_that_returns_has_lived_through_its_effects(minutes):
    table = put(seated(FIFTH, "A", "B", max_hp=20), "b", BURN)
    table = put(table, "b", Effect("Aid", Until.SECONDS, HOUR, carries={"raised_maximum": 5}))
    table = act(did(table, c.SendOff(("b",))), "a", "wait", minutes=minutes)
    table = did(table, c.BringOn(table.off_stage[0].id))
    assert (fact(table, "hp")[1], fact(table, "max_hp")[1]) == (19, 25 if minutes == 1 else 20)


@pytest.fixture
def held():
    """A mage holds the ogre, and two others stand by."""
    table = seated(FIFTH, "Mage", "Pip", "Wren", "Ogre", max_hp=30)
    return put(table, "ogre", HOLD)


def test_an_effect_begins_its_casters_concentration_and_ends_with_it(held):
    assert fact(held, "concentrating")[0] and held.card("ogre").effects
    hit = act(held, "mage", "damage", amount=4)
    assert answer(hit, "mage", "passed").card("ogre").effects
    for over in (
        answer(hit, "mage", "failed"),
        act(held, "mage", "end_concentration"),
        act(held, "mage", "concentrate"),
        act(held, "mage", "damage", amount=30),
        put(held, "pip", Effect("Bless", source="mage")),
        did(held, c.Correct("mage", {"concentrating": False})),
    ):
        assert not over.card("ogre").effects and fact(over, "conditions")[3] == []
    assert put(held, "pip", HOLD).card("ogre").effects
    with pytest.raises(Refused, match="Ogre can't keep Hold going"):
        put(held, "pip", evolve(HOLD, source="ogre"))


def test_a_waiting_concentration_save_holds_up_only_what_it_could_change():
    table = seated(FIFTH, "Mage", "Pip", "Wren", "Ogre", max_hp=30)
    ward = Effect("Ward", Until.SECONDS, 60, carries={"resist_fire": 1}, source="mage")
    table = act(put(table, "ogre", ward), "mage", "damage", amount=4)
    table = turns(act(table, "pip", "damage", amount=3), 2)
    assert not table.held and table.turn == "wren" and fact(table, "hp")[1] == 27
    assert did(table, c.NextTurn()).held and did(table, c.RemoveCards(("mage",))).held
    table = act(table, "ogre", "damage", amount=10, type="fire")
    assert [fact(answer(table, "mage", each), "hp")[3] for each in ("passed", "failed")] == [25, 20]


def test_concentration_ends_when_its_last_effect_is_saved_against_or_ended():
    spell = Effect("Hold", left=10, save=Save("wisdom", 12), source="mage")
    one = put(seated(FIFTH, "Ogre", "Mage", "Pip"), "ogre", spell)
    for table, goes_on in ((one, False), (put(one, "pip", spell), True)):
        (effect,) = table.card("ogre").effects
        saved = answer(turns(table, 1), "ogre", "passed")
        ended = did(table, c.EndEffect("ogre", name="Hold", index=0, effect=effect.id))
        assert fact(saved, "concentrating")[1] is fact(ended, "concentrating")[1] is goes_on


@pytest.mark.parametrize("leave", [c.SendOff(("ogre",)), c.RemoveCards(("ogre",))])
def test_concentration_runs_out_though_its_target_has_left(leave):
    spell = Effect("Hex", Until.SECONDS, 3600, source="mage")
    table = did(put(seated(FIFTH, "Mage", "Pip", "Ogre"), "ogre", spell), leave)
    for minutes, concentrating in ((59, True), (60, False)):
        later = act(table, "mage pip", "wait", minutes=minutes)
        assert fact(later, "concentrating")[0] is concentrating


def hexed(*targets, **details):
    table = seated(FIFTH, "Mage", "Pip", "Ogre")
    spell = Effect("Hex", Until.SECONDS, 3600, source="mage", **details)
    return did(table, c.AddEffect(targets, spell))


def ending_hex(table, who):
    return c.EndEffect(who, name="Hex", index=0, effect=table.card(who).effects[0].id)


def test_concentration_ends_with_the_effect_of_a_target_who_has_come_back():
    table = did(hexed("ogre"), c.SendOff(("ogre",)))
    table = did(table, c.BringOn(table.off_stage[0].id))
    assert fact(table, "concentrating")[0] and not table.card("mage").effects
    assert not fact(did(table, ending_hex(table, "ogre")), "concentrating")[0]


def test_an_effect_off_stage_ends_when_its_caster_comes_back_by_link_with_no_concentration():
    table = did(hexed("ogre"), c.SendOff(("ogre",)))
    broken = act(table, "mage", "end_concentration").card("mage")
    table = did(table, c.Receive("a link", (broken,)))
    assert not did(table, c.BringOn(table.off_stage[0].id)).card("ogre").effects


def test_concentration_runs_out_with_one_target_away_and_one_here():
    table = act(did(hexed("ogre", "pip"), c.SendOff(("ogre",))), "mage pip", "wait", minutes=60)
    assert not fact(table, "concentrating")[0]


def test_concentration_ends_when_its_only_condition_is_cured():
    table = act(
        hexed("ogre", carries={"paralyzed": 1}), "ogre", "remove_condition", condition="paralyzed"
    )
    assert not fact(table, "concentrating")[0]


@pytest.mark.parametrize("who", ["mage", "ogre"])
@pytest.mark.parametrize("removed", [False, True])
def test_a_new_spell_outlives_the_old_one_whoever_owes_a_roll(who, removed):
    table = did(hexed("ogre"), c.Act("heal", {who: {}}, dice="d4"))
    drop = c.RemoveCards(("ogre",)) if removed else ending_hex(table, "ogre")
    table = did(act(table, "mage", "concentrate"), drop, c.RollTheRest(seed=1))
    table = act(table, "mage pip", "wait", minutes=120)
    assert fact(table, "concentrating")[0] and not table.card("mage").effects


def test_a_target_who_returns_has_suffered_a_spell_that_ran_out_meanwhile():
    spell = Effect("Heat", left=3, repeat=Repeat("damage", "1"), source="mage")
    table = did(put(seated(FIFTH, "Mage", "Pip", "Ogre"), "ogre", spell), c.SendOff(("ogre",)))
    table = act(table, "mage pip", "wait", minutes=10)
    table = did(table, c.BringOn(table.off_stage[0].id))
    assert fact(table, "hp")[2] == 7 and not any(card.effects for card in table.cards)


def test_an_effect_off_stage_ends_with_its_concentration(held):
    table = act(did(held, c.SendOff(("ogre",))), "mage", "concentrate")
    assert not did(table, c.BringOn(table.off_stage[0].id)).card("ogre").effects


def test_players_learn_nothing_of_an_enemys_concentration_and_cant_start_it():
    table = did(seated(FIFTH, "Mage", "Ogre"), c.EditCard("mage", {"enemy": True}))
    command = c.AddEffect(("ogre",), HOLD, id="cast")
    tied, untied = (
        done(table, command),
        done(table, evolve(command, effect=evolve(HOLD, source=""))),
    )
    assert view_for(tied.table, PLAYERS) == view_for(untied.table, PLAYERS)
    assert [each for each in said(tied) if not each.startswith("Mage:")] == said(untied)
    assert labels.label_of(command, table) == "Hold, Ogre"
    assert apply(Timeline(table), command, Actor("player", frozenset({"ogre"}))).refusal

    # The player's link comes back without the tie, which the table still knows.
    back = did(tied.table, c.Receive("a link", exports.for_export(tied.table, PLAYERS).cards))
    assert back.card("ogre").effects[0].source == "mage"


def test_a_card_travels_with_its_effects_in_mid_roll(held):
    table = put(held, "pip", evolve(BURN, repeat=Repeat("damage", "d4"), save=Save("wisdom", 9)))
    sent = exports.for_export(turns(table, 1), EVERYTHING)
    assert sent.card("pip").queue and reader.read_table(stored(sent)) == sent


@pytest.mark.parametrize("at_end", [False, True])
@pytest.mark.parametrize("cast_in", range(3))
@pytest.mark.parametrize("sent_after", range(5))
def test_an_effect_acts_once_for_each_round_wherever_a_link_takes_it(at_end, cast_in, sent_after):
    burn = evolve(BURN, repeat=Repeat("damage", "2", at_end))
    table = turns(seated(FIFTH, "A", "B", "C", max_hp=20), 3 + cast_in)
    table = turns(put(table, "b", burn), sent_after)
    alone = exports.for_export(table, EVERYTHING._replace(only=["b"]))
    arrival = c.Receive("a link", alone.cards)
    assert did(table, arrival).card("b").effects == table.card("b").effects
    for elsewhere in (
        alone,
        exports.for_export(table, EVERYTHING),
        did(turns(seated(FIFTH, "X", "Y"), 1), arrival),
        did(table, c.Receive("a link", turns(alone, 1).cards)),
        did(turns(table, 1), c.Receive("a link", turns(alone, 1).cards)),
    ):
        after = turns(reader.read_table(stored(elsewhere)), 15).card("b")
        assert (after.state.hp, after.effects) == (14, ())


@pytest.mark.parametrize("sent_after", range(1, 5))
def test_a_save_comes_once_between_two_repeats_wherever_a_link_takes_them(sent_after):
    def played(table, count):
        events = []
        for _ in range(count):
            table = turns(table, 1)
            while roll := prompt(table, "b"):
                events.append(roll.id)
                table = answer(table, "b", 1)
        return table, events

    venom = Effect("Venom", left=4, repeat=Repeat("damage", "d4"), save=Save("wisdom", 12))
    table, before = played(put(seated(FIFTH, "A", "B", "C"), "b", venom), sent_after)
    alone = exports.for_export(table, EVERYTHING._replace(only=["b"]))
    for elsewhere in (alone, did(seated(FIFTH, "X"), c.Receive("a link", alone.cards))):
        events = before + played(reader.read_table(stored(elsewhere)), 15)[1]
        assert events[:7] == ["amount", "effect_save"] * 3 + ["amount"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"carries": {"flying": 1}}, "can't carry “flying”"),
        ({"carries": {"prone": 2}}, "Prone takes a whole number from 1 to 1"),
        ({"repeat": {"key": "explode", "amount": "1"}}, "repeat “explode”"),
        ({"repeat": {"key": "damage", "amount": "lots"}}, "isn't a number"),
        ({"repeat": {"key": "damage", "amount": "1", "values": {"type": "x"}}}, "Damage type"),
        ({"repeat": {"key": "heal", "amount": "1", "values": {"amount": 3}}}, "no option"),
        ({"save": {"kind": "luck", "target": 5}}, "no save “luck”"),
        ({"save": {"kind": "wisdom", "target": 0}}, "Target number"),
        ({"ends_if": "bored"}, "ends on “bored”"),
        ({"source": "Not an id"}, "An id takes"),
        ({"carries": {"prone": 1}, "id": ""}, "has no id"),
        ({"counted": "before_repeat"}, "no repeat"),
        ({"left": 10**6}, "lasts at most"),
    ],
)
def test_the_reader_refuses_an_effect_that_the_game_cant_play(fields, complaint):
    raw = stored(seated(FIFTH, "A"))
    raw["cards"][0]["effects"] = [{"name": "Odd", "id": "e", **fields}]
    with pytest.raises(Refused, match=complaint):
        reader.read_table(raw)
