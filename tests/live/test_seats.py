"""Joining, playing, sleeping and leaving."""

import pytest
from attrs import evolve

from support.live import Gm, Phone, Relay, seat
from support.tables import acting, answering, asked, did, seated
from woundcard.engine import Refused
from woundcard.live import seating
from woundcard.live.invites import read_invite
from woundcard.live.messages import SeatStage
from woundcard.storage.links import make_link, read_link
from woundcard.table import ancestry
from woundcard.table import commands as c
from woundcard.table.ancestry import Relation
from woundcard.table.model import Table


@pytest.fixture
def gm():
    table = did(
        seated("fifth-edition", "Ana", "Bo", "Foe", max_hp=20), c.EditCard("foe", {"enemy": True})
    )
    return Gm(Relay(), evolve(table, name="Camp"))


@pytest.fixture
def ana(gm):
    return seat(gm, hero="ana")


def hp(holder, who="ana"):
    return holder.table.card(who).state.hp


def test_an_invite_is_read_from_any_text_and_a_cut_one_is_refused(gm):
    link = f"https://example.org/{gm.end.invite.fragment}"
    assert read_invite(f"Join us: <{link}>.") == gm.end.invite
    with pytest.raises(Refused, match="cut short"):
        read_invite(link[:-2])


def test_a_tap_shows_at_once_and_waits_while_the_gm_is_away(gm, ana):
    gm.relay.drop(gm)
    gm.relay.run(4)
    assert ana.end.gm_present is False
    ana.tap(acting("ana", "damage", amount=5))
    ana.reload()
    gm.relay.run(3600)
    assert (hp(ana), hp(gm), [each.label for each in ana.unconfirmed]) == (
        15,
        20,
        ["Damage 5, Ana"],
    )
    gm.reload()
    gm.relay.run()
    assert (hp(ana), hp(gm), ana.unconfirmed, ana.end.gm_present) == (15, 15, (), True)
    assert gm.timeline.undo[-1].label == "Ana’s player: Damage 5, Ana"


def test_the_gm_sees_who_is_away_and_behind(gm, ana):
    assert (gm.room.seats[ana.key].present, gm.room.seats[ana.key].behind) == (True, False)
    gm.relay.drop(ana)
    gm.relay.run(3)
    gm.play(acting("ana", "damage", amount=5))
    assert (gm.room.seats[ana.key].present, gm.room.seats[ana.key].behind) == (False, True)
    gm.relay.connect(ana)
    gm.relay.run(1)
    assert (gm.room.seats[ana.key].present, gm.room.seats[ana.key].behind) == (True, False)


def test_a_kept_update_is_shown_but_is_no_sign_of_the_gm(gm, ana):
    gm.relay.drop(ana)
    gm.play(acting("ana", "damage", amount=5))
    gm.relay.drop(gm)
    ana.reload()
    gm.relay.run(4)
    assert (hp(ana), ana.end.gm_present) == (15, False)


def test_a_quiet_table_sends_one_question_and_answer_in_45_seconds(gm, ana):
    sent = len(gm.relay.published)
    gm.relay.run(450)
    assert len(gm.relay.published) - sent == 20 and gm.room.seats[ana.key].present


def test_a_phone_whose_clock_goes_back_plays_on(gm, ana):
    gm.relay.now -= 86_400
    ana.reload()
    ana.tap(acting("ana", "damage", amount=5))
    gm.relay.run(5)
    assert (hp(gm), ana.end.gm_present) == (15, True)


def test_a_roll_is_answered_once_by_whoever_is_first(gm, ana):
    gm.play(acting("ana", "damage", amount=20))
    gm.play(c.NextRound())
    gm.relay.run()
    assert asked(ana.table, "ana").prompt.label == asked(gm.table, "ana").prompt.label
    ana.tap(answering(ana.table, "ana", 20))
    assert hp(ana) == 1
    gm.play(answering(gm.table, "ana", 2))
    gm.relay.run()
    assert hp(ana) == hp(gm) == 0
    assert ana.refusals[0].count("no longer waiting: the game had moved on.") == 1


def test_a_helper_makes_their_own_check_even_before_the_gm_has_heard(gm, ana):
    gm.play(acting("bo", "damage", amount=20))
    gm.relay.run()
    ana.tap(acting("bo", "stabilize", bonus={"helper": "ana"}))
    assert not ana.tap(answering(ana.table, "bo", 15)).refusal
    gm.relay.run()
    assert (gm.table.card("bo").state.status, ana.refusals) == ("stable", [])


def test_an_ally_can_be_given_aid_that_takes_no_helper(gm, ana):
    gm.play(acting("bo", "damage", amount=20))
    gm.relay.run()
    for command in (acting("bo", "spare"), acting("bo", "temp_hp", amount=4)):
        assert not ana.tap(command).refusal
    gm.relay.run()
    assert (gm.table.card("bo").state.status, ana.refusals) == ("stable", [])


def test_an_old_end_turn_does_not_end_a_later_turn(gm, ana):
    gm.relay.drop(ana)
    ana.tap(c.EndTurn("ana"))
    gm.play(c.NextRound())
    before = gm.table
    gm.relay.connect(ana)
    gm.relay.run()
    assert gm.table == before and "That turn is over already." in ana.refusals[0]


def test_a_player_takes_back_their_last_act_until_something_follows(gm, ana):
    ana.tap(acting("ana", "damage", amount=5))
    gm.relay.run()
    ana.tap(c.Undo())
    assert hp(ana) == 20
    gm.relay.run()
    assert (hp(gm), ana.end.timeline.undo) == (20, ())
    ana.tap(acting("ana", "damage", amount=5))
    gm.relay.run()
    gm.play(acting("bo", "damage", amount=1))
    gm.relay.run()
    assert ana.tap(c.Undo()).refusal


def test_a_player_is_told_when_the_gm_takes_their_act_back(gm, ana):
    ana.tap(acting("ana", "damage", amount=5))
    gm.relay.run()
    gm.play(c.Undo())
    gm.relay.run(100)
    assert (hp(ana), ana.refusals) == (20, ["The GM took back “Ana’s player: Damage 5, Ana”."])


def test_an_act_that_waits_and_then_fails_is_reported_to_its_sender(gm, ana):
    bo = seat(gm, hero="bo")
    gm.play(acting("bo", "damage", amount=20))
    gm.play(c.NextTurn())
    gm.play(c.NextTurn())
    gm.relay.run()
    ana.tap(acting("bo", "spare"))
    gm.relay.run()
    assert not ana.unconfirmed and not ana.refusals
    gm.play(answering(gm.table, "bo", 20))
    gm.relay.run(100)
    assert ["didn't land" in each for each in ana.refusals] == [True] and not bo.refusals


def test_the_gm_may_say_no_or_move_a_hero_to_a_new_phone(gm, ana):
    new = Phone(gm.relay, gm.end.invite)
    gm.relay.run()
    new.wish(hero="ana")
    gm.end.room = seating.decline(gm.room, new.key, new.update.wish)
    gm.flush()
    gm.relay.run(1)
    assert (new.refusals, new.table) == (["The GM didn't let that in."], None)
    new.wish(hero="ana")
    gm.admit_all()
    assert (new.update.cards, ana.update.cards) == (("ana",), ())
    new.wish(hero="foe")
    assert new.refusals[-1] == "That hero is no longer at the table."


def test_a_brought_card_joins_only_once_admitted_and_never_takes_an_enemys_place(gm):
    own = seated("fifth-edition", "Cy").cards[0]
    phone = Phone(gm.relay, gm.end.invite)
    gm.relay.run()
    phone.wish(brought=make_link(Table("fifth-edition", cards=(evolve(own, id="foe"),))))
    with pytest.raises(Refused, match="here already"):
        gm.admit_all()
    phone.wish(brought=make_link(seated("ilisara", "Cy")))
    assert phone.refusals == ["That card belongs to another game."]
    phone.wish(brought=make_link(Table("fifth-edition", cards=(own,))))
    assert gm.table.card("cy") is None
    gm.admit_all()
    assert phone.update.cards == ("cy",) and gm.table.card("cy").state == own.state


def test_a_new_invite_keeps_the_seated_and_shuts_out_the_old_one(gm, ana):
    old, visitor = gm.end.invite, Phone(gm.relay, gm.end.invite)
    gm.relay.run()
    gm.end.room = seating.with_new_invite(gm.room)
    gm.reload()
    late = Phone(gm.relay, old)
    ana.tap(acting("ana", "damage", amount=5))
    gm.relay.run(5)
    assert (hp(gm), late.heard(), visitor.update.farewell) == (15, [], seating.EXPIRED)
    assert seat(gm, hero="bo").update.cards == ("bo",)


def test_the_end_leaves_each_player_their_card_and_the_relay_nothing(gm, ana):
    asleep, watcher = seat(gm, hero="bo"), seat(gm)
    gm.relay.drop(asleep)
    gm.relay.drop(watcher)
    asleep.tap(acting("bo", "heal", amount=1))
    gm.play(acting("ana bo", "damage", amount=5))
    gm.decide(seating.end)
    gm.relay.run(5)
    assert set(gm.relay.retained) == {each.channel.topics[0] for each in (asleep, watcher)}
    gm.relay.drop(gm)
    gm.relay.connect(asleep)
    gm.relay.connect(watcher)
    gm.relay.run(5)
    assert not gm.relay.retained
    assert watcher.update.farewell == seating.ENDED
    assert asleep.refusals == [f"Heal 1, Bo didn't land. {seating.ENDED}"]
    for phone in (ana, asleep):
        (card,) = read_link(*phone.shown.parting).cards
        assert (phone.update.stage, card.state.hp) == (SeatStage.GONE, 15)


def test_a_parted_card_and_the_gms_can_tell_which_was_played_since(gm, ana):
    gm.play(acting("ana", "damage", amount=5))
    ana.end.leave()
    ana.flush()
    gm.relay.run()
    alone = evolve(read_link(*ana.shown.parting), id="own")
    played = did(alone, acting("ana", "heal", amount=1)).cards[0]
    assert ancestry.relation(alone.cards[0], gm.table.card("ana")) is Relation.SAME
    assert ancestry.relation(played, gm.table.card("ana")) is Relation.NEWER
    gm.play(acting("ana", "damage", amount=1))
    assert ancestry.relation(alone.cards[0], gm.table.card("ana")) is Relation.OLDER
    assert ancestry.relation(played, gm.table.card("ana")) is Relation.BOTH_CHANGED


@pytest.mark.parametrize(
    "since",
    [[c.EndFight({})], [c.EndFight({}), c.StartFight()], [c.Act("wait", {"ana": {"minutes": 10}})]],
)
def test_an_old_end_turn_does_not_end_a_turn_of_a_new_round_1(gm, ana, since):
    fighting = isinstance(since[0], c.EndFight)
    for command in [c.StartFight()] if fighting else [c.EndFight({}), c.GiveTurn("ana")]:
        gm.play(command)
    gm.relay.run()
    gm.relay.drop(ana)
    assert not ana.tap(c.EndTurn("ana")).refusal
    for command in since:
        gm.play(command)
    before = gm.table
    gm.relay.connect(ana)
    gm.relay.run()
    assert gm.table == before and "That turn is over already." in ana.refusals[0]
