"""A card that plays rounds on a phone in mid-fight ends up as if it had never left the table."""

from itertools import product

import pytest
from attrs import evolve

from support.tables import act, answer, did, done, prompt, said, seated
from woundcard.engine import Oracle, Referee, Repeat, Save
from woundcard.engine.odds import finish
from woundcard.storage.links import make_link, read_link
from woundcard.table import commands as c
from woundcard.table import effect_timing, exports, rounds_ahead
from woundcard.table.allies import Allies
from woundcard.table.apply import apply
from woundcard.table.history import Timeline
from woundcard.table.jobs import play
from woundcard.table.model import Effect, Job, JobKind, Until
from woundcard.table.progress import Progress
from woundcard.table.situations import Situations
from woundcard.table.viewers import EVERYTHING, Viewer

FIFTH = "fifth-edition"
EFFECTS = {
    "poison": Effect("Poison", left=5, repeat=Repeat("damage", "d4"), save=Save("wisdom", 30)),
    "acid": Effect("Acid", left=5, repeat=Repeat("damage", "d4", at_end=True)),
    "mirror": Effect(
        "Mirror",
        left=5,
        repeat=Repeat("damage", "d4", at_end=True),
        save=Save("wisdom", 30, at_end=False),
    ),
    "hold": Effect("Hold", left=5, carries={"prone": 1}, save=Save("wisdom", 30)),
    "timed": Effect("Timed", Until.SECONDS, 30, repeat=Repeat("damage", "d4")),
    "name": Effect("Name", left=5),
    "minute": Effect("Minute", Until.SECONDS, 30),
}


class Device:
    """A table at which B rolls a 1 for everything, and the list of those rolls."""

    def __init__(self, table, rolls=()):
        self.table, self.rolls = table, list(rolls)

    def send(self, *commands, answered=True):
        for command in commands:
            self.table = did(self.table, command)
            while answered and (roll := prompt(self.table, "b")):
                self.rolls.append(roll.id)
                given = 1 if roll.id == "amount" else "failed"
                self.table = answer(self.table, "b", given)
        return self

    def turns(self, count):
        return self.send(*(c.NextTurn() for _ in range(count)))

    def rounds(self, count, answered=True):
        return self.send(*(c.NextRound() for _ in range(count)), answered=answered)

    def in_its_turn(self):
        return self.rounds(abs(Progress(self.table).place("b")))

    @property
    def link(self):
        sent = read_link(make_link(exports.for_export(self.table, Viewer(only=["b"]))))
        # A preview takes the link's cards through an export again.
        return exports.for_export(sent, EVERYTHING)

    def phone(self):
        table = apply(Timeline(None), c.CreateTable(evolve(self.link, id="p"))).timeline.table
        return Device(table, self.rolls)

    def take(self, phone):
        self.rolls = list(phone.rolls)
        return self.send(c.Receive("a link", phone.link.cards))

    @property
    def card(self):
        return self.table.card("b")

    @property
    def outcome(self):
        return self.card.state, [each.left for each in self.card.effects], self.rolls


def fight(game=FIFTH, max_hp=50):
    return Device(evolve(seated(game, "A", "B", "C", max_hp=max_hp), name="T")).send(c.StartFight())


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("cast_in", range(3))
def test_rounds_played_on_a_phone_are_not_played_again(effect, cast_in):
    start = fight().turns(cast_in).send(c.AddEffect(("b",), EFFECTS[effect]))
    for sent_after, rounds, meanwhile in product(range(3), (1, 2), range(4)):
        gm = Device(start.table).turns(sent_after)
        stayed, phone = Device(gm.table, gm.rolls), gm.phone().in_its_turn().rounds(rounds)
        both_rolled = gm.turns(meanwhile).rolls != stayed.rolls
        gm.take(phone).turns(3 * rounds + 3 - meanwhile)
        stayed.turns(3 * rounds + 3)
        if both_rolled:
            # Which side's saves stand depends on whether the link had anything to change.
            for each in (gm, stayed):
                each.rolls = [roll for roll in each.rolls if roll == "amount"]
        for _ in range(12):
            assert gm.outcome == stayed.outcome, (sent_after, rounds, meanwhile)
            gm.turns(1), stayed.turns(1)
        assert not gm.card.effects and not gm.card.ahead


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("answered", [False, True])
@pytest.mark.parametrize("game", [FIFTH, "ilisara"])
def test_a_dying_roll_made_on_a_phone_is_not_asked_again(game, answered, sent_after):
    gm = fight(game).turns(sent_after)
    hit = c.Act("damage", {"b": {"amount": 50}})
    stayed, phone = Device(gm.table), gm.phone()
    for each in (stayed, phone):
        each.table = did(each.table, hit)
        if prompt(each.table, "b"):
            each.table = answer(each.table, "b", "none")
    gm.take(phone.rounds(1, answered))
    assert len(gm.rolls) == 1
    for turns in (3, 1, 1, 1):
        assert gm.turns(turns).outcome == stayed.turns(turns).outcome


@pytest.mark.parametrize("sent_after", range(3))
def test_a_card_that_is_sent_out_again_while_ahead_stays_ahead(sent_after):
    gm = fight().send(c.AddEffect(("b",), EFFECTS["poison"]), c.AddEffect(("b",), EFFECTS["name"]))
    stayed = Device(gm.turns(sent_after).table, gm.rolls)
    gm.take(gm.phone().rounds(1)).turns(1)
    gm.take(gm.phone().rounds(1)).take(gm.phone())
    assert gm.turns(8).outcome == stayed.turns(9).outcome


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("rounds", range(3))
@pytest.mark.parametrize("effect", ["name", "acid", "hold"])
def test_an_effect_added_on_a_phone_lasts_as_one_added_at_the_table(effect, sent_after, rounds):
    gm, add = fight().turns(sent_after), c.AddEffect(("b",), evolve(EFFECTS[effect], left=3))
    stayed = Device(gm.table).send(add)
    gm.take(gm.phone().send(add).rounds(rounds))
    assert gm.turns(8).outcome == stayed.turns(8).outcome and gm.card.effects
    assert not gm.turns(1).card.effects


@pytest.mark.parametrize("sent_after", range(3))
def test_an_effect_added_and_played_on_a_phone_has_a_save_for_each_round(sent_after):
    gm = fight().turns(sent_after)
    gm.take(gm.phone().send(c.AddEffect(("b",), EFFECTS["poison"])).rounds(1)).turns(18)
    assert gm.rolls.count("amount") == gm.rolls.count("effect_save") == 5


def test_a_link_does_not_bring_back_an_effect_for_a_turn_that_both_sides_have_played():
    burn = Effect("Burn", Until.TURN_END, anchor="b", repeat=Repeat("damage", "4"))
    gm = fight().send(c.AddEffect(("b",), burn))
    phone = gm.phone().rounds(1).send(c.Act("damage", {"b": {"amount": 1}}))
    assert gm.turns(2).take(phone).turns(6).card.state.hp == 45


def test_what_begins_after_the_phones_rounds_is_played_in_full():
    gm = fight()
    phone = gm.phone().send(c.AddEffect(("b",), EFFECTS["name"])).rounds(3)
    gm.take(phone.send(c.Act("damage", {"b": {"amount": 50}})))
    gm.send(c.AddEffect(("b",), EFFECTS["hold"])).turns(2)
    assert len(gm.rolls) == 1 + gm.rolls.count("effect_save") and gm.card.state.failures == 1


def test_a_card_from_before_the_fight_is_ahead_only_by_a_turn_that_still_waits():
    camp = Device(evolve(seated(FIFTH, "A", "B", "C", max_hp=50), name="T"))
    phone = camp.phone().send(c.AddEffect(("b",), EFFECTS["acid"])).rounds(2)
    gm = camp.send(c.StartFight())
    assert len(Device(gm.table).take(phone).turns(3).rolls) == 3
    phone.rounds(1, answered=False)
    assert (
        "won't count again for Acid" in said(done(gm.table, c.Receive("a", phone.link.cards)))[-1]
    )
    assert len(gm.take(phone).rolls) == 3 == len(gm.turns(3).rolls)
    assert len(gm.turns(3).rolls) == 4


def test_a_fight_that_ends_or_a_skip_of_time_leaves_nobody_ahead():
    gm = fight().send(c.AddEffect(("b",), EFFECTS["name"]))
    gm.take(gm.phone().rounds(2))
    assert gm.card.ahead
    assert not did(gm.table, c.EndFight()).card("b").ahead
    assert not act(gm.table, "a b c", "wait", minutes=1).card("b").reached


def test_the_odds_go_on_from_where_the_card_has_got_to():
    gm = fight().send(c.AddEffect(("b",), EFFECTS["poison"])).turns(1)
    gm.take(gm.phone().rounds(1))
    places = [effect_timing.Order(gm.turns(n).table).place("b") for n in (0, 1, 1, 1, 1)]
    assert places == [0, 0, 0, 0, -1]


@pytest.mark.parametrize("idle_rounds", range(3))
@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("game", [FIFTH, "ilisara"])
def test_a_waiting_roll_is_the_next_turns_however_many_went_by_idle(game, sent_after, idle_rounds):
    gm = fight(game).turns(sent_after)
    phone = gm.phone().send(c.Act("damage", {"b": {"amount": 50}}), answered=False)
    if prompt(phone.table, "b"):
        phone.table = answer(phone.table, "b", "none")
    gm.turns(3 - sent_after + 3 * idle_rounds).take(phone.rounds(1, answered=False))
    assert len(gm.rolls) == len(gm.turns(3).rolls) == 1 and len(gm.turns(3).rolls) == 2


def test_a_hit_that_fells_a_card_that_is_ahead_brings_every_roll():
    gm = fight("ilisara")
    gm.table = did(gm.table, c.Correct("b", {"frightened": True}))
    gm.take(gm.phone().rounds(1))
    gm.table = answer(act(gm.table, "b", "damage", amount=50), "b", "none")
    assert len(gm.turns(2).rolls) == 1


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("added_on_the_phone", [False, True])
def test_an_effect_until_the_end_of_its_next_turn_acts_once(sent_after, added_on_the_phone):
    burn = Effect("Burn", Until.TURN_END, anchor="b", repeat=Repeat("damage", "d4"))
    gm, add = fight().turns(sent_after), c.AddEffect(("b",), burn)
    stayed = Device(gm.table).send(add)
    gm.take(gm.phone().send(add) if added_on_the_phone else gm.send(add).phone().rounds(1))
    assert gm.turns(4).outcome == stayed.turns(4).outcome and gm.rolls == ["amount"]


@pytest.mark.parametrize("meanwhile", range(4))
@pytest.mark.parametrize("new", ["acid", "poison", "timed"])
@pytest.mark.parametrize("old", ["acid", "poison", "timed"])
@pytest.mark.parametrize("sent_after", range(3))
def test_the_odds_of_a_card_that_is_ahead_count_what_the_table_will_play(
    sent_after, old, new, meanwhile
):
    def steady(name):
        effect = EFFECTS[name]
        return evolve(effect, save=None, repeat=evolve(effect.repeat, amount="1"))

    gm = fight().send(c.AddEffect(("b",), steady(old))).turns(sent_after)
    gm.take(gm.phone().rounds(1)).turns(meanwhile)
    gm.send(c.AddEffect(("b",), evolve(steady(new), name="New")))
    order, card, game = effect_timing.Order(gm.table), gm.card, gm.table.rules
    card = evolve(card, effects=order.lengthened("b", card.effects))
    jobs, slots = order.on_the_way(game, "b", 6), order.slots("b", card.effects)
    tick = Job(JobKind.TICK, seconds=6)
    jobs += effect_timing.round_jobs(game, card.effects, order.place("b"), slots, tick) * 7
    state, effects = card.state, card.effects
    for job in jobs:
        state, effects = play(game, state, effects, job, Referee({}))
    assert (state, effects) == (gm.turns(24).card.state, ())


@pytest.mark.parametrize("turns_between", range(3))
def test_two_effects_of_one_name_each_keep_their_time(turns_between):
    gm = fight().send(c.AddEffect(("b",), Effect("Bless", left=4))).turns(turns_between)
    stayed = Device(gm.send(c.AddEffect(("b",), Effect("Bless", left=6))).table)
    assert gm.take(gm.phone().rounds(1)).turns(6).outcome == stayed.turns(6).outcome


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_link_made_while_a_round_waits_to_end_has_counted_that_round(rounds):
    gm = fight("ilisara").turns(1).send(c.AddEffect(("b",), Effect("Haste", left=rounds)))
    gm.table = answer(act(gm.table, "b", "damage", amount=50), "b", "none")
    stayed, phone = Device(gm.table), gm.phone().rounds(1).rounds(1, answered=False)
    assert [each.left for each in phone.link.cards[0].effects] == [1] * (rounds - 2)
    assert gm.take(phone).turns(6).outcome == stayed.turns(6).outcome


@pytest.mark.parametrize("lit", ["at the table", "on the phone", "between two trips"])
def test_a_hazard_that_begins_later_than_another_loses_no_round_to_it(lit):
    bleed, fire = (c.Act(each, {"b": {}}) for each in ("bleed", "catch_fire"))
    gm = fight("immortal-legacy").send(bleed)
    stayed, phone = Device(gm.table).send(fire).rounds(3), gm.phone().rounds(1)
    if lit == "on the phone":
        gm.take(phone.send(fire))
    else:
        gm.take(phone).send(fire)
    if lit == "between two trips":
        gm.take(gm.phone().rounds(1))
    assert gm.rounds(3).card.state == stayed.card.state and not gm.card.ahead


def test_a_fall_at_the_table_does_not_bring_back_a_hazards_round():
    hit = c.Act("direct_damage", {"b": {"amount": 50}})
    gm = fight("immortal-legacy").send(c.Act("bleed", {"b": {}}))
    stayed = Device(gm.table).send(hit).rounds(1)
    assert gm.take(gm.phone().rounds(1)).send(hit).rounds(1).card.state.hp == stayed.card.state.hp


INJURIES = [[1, 3, "Dazed", "", 5, "rounds", 1, 0], [4, 6, "Winded", "", 5, "rounds", 1, 0]]


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("later_one", [False, True])
def test_a_timer_in_seconds_counts_each_round_once(sent_after, rounds, later_one):
    rules = {"injury_when": "by_hand", "injury_dice": "d6", "injuries": INJURIES}
    dazed, winded = (c.Act("add_injury", {"b": {"injury": each}}) for each in ("Dazed", "Winded"))
    gm = fight("own-game").send(c.SetRulings(rules), dazed).turns(sent_after)
    stayed = Device(gm.table)
    gm.take(gm.phone().rounds(rounds))
    assert rounds_ahead.in_words(gm.table, gm.card).startswith(f"{rounds} round")
    for each in (gm, stayed):
        each.send(*[winded] * later_one).rounds(3)
    assert gm.card.state == stayed.card.state and len(gm.card.state.injuries) == 1 + later_one
    assert not gm.card.ahead


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("at_end", [False, True])
@pytest.mark.parametrize("game", ["ilisara", "lifeblood", FIFTH])
def test_an_effect_and_the_dying_keep_their_order_on_a_phone(game, at_end, sent_after):
    gm = Device(evolve(seated(game, "A", "B", "C"), name="T")).send(c.StartFight())
    full = gm.table.rules.sheet(gm.card.state, gm.table.rulings).meters[0].value
    gm.turns(sent_after).table = act(gm.table, "b", "damage", amount=full + 1)
    if prompt(gm.table, "b"):
        gm.table = answer(gm.table, "b", "none")
    key = "damage" if game == FIFTH else "heal"
    gm.send(c.AddEffect(("b",), Effect("Slow", left=9, repeat=Repeat(key, "1", at_end=at_end))))
    phone = gm.phone()
    assert phone.table.round == gm.table.round
    for _ in range(2):
        gm.turns(1), phone.rounds(1)
        while Progress(gm.table).place("b") and not gm.table.fallen(gm.card):
            gm.turns(1)
        if not gm.table.fallen(gm.card):
            assert (phone.card.state, phone.rolls) == (gm.card.state, gm.rolls)
            assert phone.table.round == gm.table.round


def test_a_card_is_no_longer_ahead_for_an_effect_that_has_ended():
    gm = fight().send(c.AddEffect(("b",), EFFECTS["poison"]))
    gm.take(gm.phone().rounds(2)).send(c.EndEffect("b", "Poison", effect=gm.card.effects[0].id))
    assert not rounds_ahead.in_words(gm.table, gm.card) and not gm.turns(1).card.ahead


@pytest.mark.parametrize("cast_in", range(4))
@pytest.mark.parametrize("at_end", [False, True])
def test_the_odds_are_right_at_every_turn_until_the_table_has_caught_up(at_end, cast_in):
    gm = Device(evolve(seated(FIFTH, "A", "D", "B", "C"), name="T")).send(c.StartFight())
    acid = Effect("Acid", left=3, repeat=Repeat("damage", "1", at_end=at_end))
    gm.turns(cast_in).send(c.AddEffect(("b",), acid)).take(gm.phone().rounds(1))
    end = Device(gm.table).turns(20).card.state
    for _ in range(9):
        oracle = Oracle(gm.table.rules.clock, Situations(gm.table).of(gm.card))
        assert finish(oracle.after(gm.card.state, oracle.chain(*[oracle.round()] * 5))) == {end: 1}
        gm.turns(1)


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("effect", ["poison", "acid", "timed", "name"])
def test_two_trips_to_one_phone_change_nothing(effect, sent_after):
    gm = fight().turns(1).send(c.AddEffect(("b",), EFFECTS[effect])).turns(sent_after)
    stayed, phone = Device(gm.table, gm.rolls), gm.phone()
    gm.take(phone.rounds(1)).turns(3)
    gm.take(phone.take(gm).rounds(1))
    assert gm.turns(6).outcome == stayed.turns(9).outcome
    assert gm.turns(12).outcome == stayed.turns(12).outcome


@pytest.mark.parametrize("sent_after", range(3))
def test_an_effect_added_on_a_phone_between_turns_has_all_its_rounds(sent_after):
    ward = Effect("Ward", left=9, repeat=Repeat("temp_hp", "1"))
    late = Effect("Late", left=9, repeat=Repeat("temp_hp", "1", at_end=True))
    gm = fight().send(c.AddEffect(("b",), ward), c.AddEffect(("b",), late)).turns(sent_after)
    phone = gm.phone()
    phone.send(c.AddEffect(("b",), EFFECTS["acid"]))
    assert gm.take(phone).turns(24).rolls == phone.rounds(8).rolls == ["amount"] * 5


def test_a_phone_counts_its_fights_rounds_only_while_that_fight_lasts():
    gm = fight().rounds(3)
    phone = gm.phone()
    assert phone.table.round == 4
    assert phone.take(gm.send(c.EndFight(), c.Act("damage", {"b": {"amount": 1}}))).table.round == 1


def test_a_turn_that_is_still_to_start_does_so_at_a_table_made_of_the_card():
    phone = fight().send(c.AddEffect(("b",), EFFECTS["poison"])).phone()
    assert phone.send(c.RenameTable("Ours")).turns(1).rolls == ["amount"]


@pytest.mark.parametrize("sent_after", range(3))
def test_a_hero_who_rises_and_falls_again_on_a_phone_makes_no_more_saves(sent_after):
    gm = fight().turns(sent_after).send(c.Act("damage", {"b": {"amount": 50}}))
    for key in ("heal", "damage"):
        gm.send(c.AddEffect(("b",), Effect(key, left=2, repeat=Repeat(key, "1"))))
    stayed = Device(gm.table)
    assert gm.take(gm.phone().rounds(2)).turns(9).outcome == stayed.turns(9).outcome


@pytest.mark.parametrize("sent_after", range(3))
@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("at_end", [False, True])
def test_a_hero_whom_an_effect_fells_on_a_phone_makes_no_more_saves(at_end, rounds, sent_after):
    poison = Effect("Poison", left=1, repeat=Repeat("damage", "50", at_end=at_end))
    gm = fight().turns(sent_after).send(c.AddEffect(("b",), poison))
    stayed = Device(gm.table)
    assert gm.take(gm.phone().rounds(rounds)).turns(9).outcome == stayed.turns(9).outcome


def test_a_card_is_not_said_to_be_ahead_when_nothing_of_its_own_is_passed_over():
    gm = fight().turns(1)
    phone = Device(evolve(gm.phone().table, cards=(evolve(gm.phone().card, reached=None),)))
    phone.send(c.Act("damage", {"b": {"amount": 50}})).rounds(1, answered=False)
    assert not rounds_ahead.in_words(gm.take(phone).table, gm.card)
    assert gm.turns(3).rolls == ["death_save"] * 2


@pytest.mark.parametrize("sent_after", range(3))
def test_a_death_save_has_the_same_round_on_a_phone(sent_after):
    gm = fight().turns(sent_after).send(c.Act("damage", {"b": {"amount": 50}}))
    phone = gm.phone().rounds(1)
    while not gm.turns(1).rolls:
        pass
    assert (phone.rolls, phone.table.round) == (gm.rolls, gm.table.round)


@pytest.mark.parametrize("effect", ["poison", "acid", "mirror", "hold"])
@pytest.mark.parametrize("cast_in", range(3))
def test_an_effect_that_runs_out_on_a_phone_has_had_just_its_own_rolls(effect, cast_in):
    add = c.AddEffect(("b",), evolve(EFFECTS[effect], left=2))
    start = fight().turns(cast_in).send(add)
    stayed = Device(start.table, start.rolls).turns(12)
    for sent_after, first_trip, between in product(range(4), range(3), range(2)):
        gm = Device(start.table, start.rolls).turns(sent_after)
        gm.take(gm.phone().rounds(first_trip)).turns(between)
        gm.take(gm.phone().rounds(3)).turns(12)
        assert gm.outcome == stayed.outcome, (sent_after, first_trip, between)


@pytest.mark.parametrize("effect", ["poison", "acid", "mirror"])
@pytest.mark.parametrize("sent_after", range(3))
def test_an_effect_from_one_fight_has_its_repeats_in_another(effect, sent_after):
    gm = fight().send(c.AddEffect(("b",), EFFECTS[effect])).turns(sent_after)
    for rounds in range(3):
        other = Device(did(evolve(seated(FIFTH, "X", "Y"), id="o", name="O"), c.StartFight()))
        other.take(gm.phone().rounds(rounds)).turns(24)
        assert other.rolls.count("amount") == 5, rounds


def test_a_failed_save_is_not_asked_again_when_it_is_all_that_a_link_brings():
    gm = fight().turns(2).send(c.AddEffect(("b",), EFFECTS["mirror"]))
    stayed = Device(gm.table).turns(24)
    gm.take(gm.phone().rounds(2)).turns(6)
    assert gm.take(gm.phone().rounds(1)).turns(18).outcome == stayed.outcome


@pytest.mark.parametrize(
    "detour",
    [
        (c.Act("wait", {"b": {"minutes": 1}}),),
        (c.RenameTable("Mine"), c.AddCards("Z")),
        (c.RenameTable("Mine"), c.AddCards("Z"), c.StartFight()),
    ],
    ids=["a wait", "a table", "a fight"],
)
def test_a_repeat_comes_as_often_once_the_phone_gives_up_its_place(detour):
    for order, cast, sent, at_end in product(["ABC", "ACB"], range(3), range(3), (False, True)):
        burn = Effect("Burn", left=12, repeat=Repeat("damage", "d4", at_end=at_end))
        gm = Device(evolve(seated(FIFTH, *order, max_hp=50), name="T")).send(c.StartFight())
        phone = gm.turns(cast).send(c.AddEffect(("b",), burn)).turns(sent).phone()
        assert phone.send(*detour).rounds(14).rolls.count("amount") == 12


def test_no_helper_is_late_for_a_patient_who_is_a_round_ahead():
    gm = Device(evolve(seated(FIFTH, "B", "A", max_hp=50), name="T")).send(c.StartFight())
    gm.send(c.Act("damage", {"b": {"amount": 50}}))
    assert [each.late for each in Allies(gm.table).of(gm.card)] == [True]
    gm.take(gm.phone().rounds(1))
    assert [each.late for each in Allies(gm.table).of(gm.card)] == [False]


@pytest.mark.parametrize("game", ["ilisara", FIFTH])
@pytest.mark.parametrize("names", [("A", "B"), ("B", "A")])
def test_with_no_fight_on_a_waiting_roll_still_stands_for_the_next_turn(game, names):
    gm = Device(seated(game, *names, max_hp=30))
    phone = gm.phone()
    phone.table = act(phone.table, "b", "damage", amount=30)
    if prompt(phone.table, "b"):
        phone.table = answer(phone.table, "b", "none")
    phone.rounds(1, answered=False)
    gm.send(c.Receive("a link", phone.link.cards))
    assert len(gm.rolls) == 1 and gm.link.cards[0].reached is None
    in_its_turn = Progress(gm.table).place("b") == 0
    assert len(gm.rounds(1).rolls) == 1 + (in_its_turn and game == FIFTH)
    assert len(gm.rounds(1).rolls) == 2 + (in_its_turn and game == FIFTH)


def fading_on_a_phone(gm):
    phone = gm.phone()
    phone.table = answer(act(phone.table, "b", "damage", amount=30), "b", "none")
    return phone.rounds(1, answered=False)


def test_a_lead_with_no_fight_outlasts_the_first_turn_of_one_and_another_link():
    gm = Device(did(seated("ilisara", "A", "B", "C", max_hp=30), c.EditCard("c", {"enemy": True})))
    gm.send(c.Receive("a link", fading_on_a_phone(gm).link.cards))
    again = gm.phone().send(c.AddEffect(("b",), Effect("Blessed", Until.ENDED)))
    assert len(gm.take(again).rounds(1).rolls) == 1 and gm.table.fight
    assert len(gm.rounds(1).rolls) == 2


def test_with_no_fight_on_a_roll_that_waits_on_both_sides_is_one_roll():
    gm = Device(seated("ilisara", "A", "B", max_hp=30))
    gm.send(c.Receive("a link", fading_on_a_phone(gm).link.cards)).rounds(1)
    phone = gm.rounds(1, answered=False).phone()
    phone.send(c.AddEffect(("b",), Effect("Blessed", Until.ENDED)), answered=False)
    assert len(gm.take(phone).rolls) == 2
    assert len(gm.rounds(1).rolls) == 3
