"""Forged, oversized and malformed messages, and acts beyond a seat's own, change nothing."""

import json
import os
import zlib
from random import Random

import pytest
from attrs import evolve

from support.live import ENVELOPES, Gm, Nacl, Phone, Relay, seat
from support.tables import acting, answering, did, seated
from woundcard.live import messages, seating, taps
from woundcard.live.envelopes import LARGEST_REQUEST, Envelopes, Packet, Sender
from woundcard.live.invites import Invite
from woundcard.live.messages import Request, Tap, Update
from woundcard.live.room import MAX_UNSEATED
from woundcard.storage import shapes
from woundcard.table import commands as c
from woundcard.table.model import Effect, Encounter, Until

LATER = 10**13


@pytest.fixture
def gm():
    table = did(seated("ilisara", "Ana", "Bo", "Foe", "Spy"), c.EditCard("foe", {"enemy": True}))
    away = Encounter("lair", "Lair", table.cards[3:])
    return Gm(Relay(), evolve(table, name="Camp", cards=table.cards[:3], off_stage=(away,)))


@pytest.fixture
def ana(gm):
    return seat(gm, hero="ana")


def request(phone, *commands, number=LATER):
    taps_sent = tuple(Tap(each, 1) for each in commands)
    return messages.write(Request(number, phone.update.actor, asking=True, taps=taps_sent))


def deliver(gm, packet):
    gm.relay.publish(packet)
    gm.relay.run()


def test_a_request_made_by_hand_does_land(gm, ana):
    deliver(gm, ana.sealed(request(ana, acting("ana", "damage", amount=3))))
    assert gm.table.card("ana").state.hp == 17


def test_any_changed_or_missing_byte_voids_a_message(gm, ana):
    before, packet = gm.timeline, ana.sealed(request(ana, acting("ana", "damage", amount=3)))
    ticket = range(32, 48)
    for at in (each for each in range(len(packet.payload)) if each not in ticket):
        flipped = bytearray(packet.payload)
        flipped[at] ^= 1
        for payload in (bytes(flipped), packet.payload[:at]):
            deliver(gm, packet._replace(payload=payload))
    assert gm.timeline is before and len(gm.room.seats) == 1


def test_one_seat_can_neither_speak_nor_read_as_another(gm, ana):
    bo = seat(gm, hero="bo")
    before, forged = gm.timeline, bo.sealed(request(ana, acting("ana", "damage", amount=3)))
    deliver(gm, forged)
    deliver(gm, forged._replace(payload=bytes.fromhex(ana.key) + forged.payload[32:]))
    assert gm.timeline is before

    for_ana, latest = gm.relay.retained[ana.channel.topics[0]], ana.end.latest
    assert ENVELOPES.open(Sender.GM, for_ana.payload, bo.shared_key) is None
    as_gm = messages.write(Update(LATER, "x"), messages.pack({}))
    deliver(gm, Packet(for_ana.topic, ENVELOPES.seal(Sender.GM, as_gm, bo.shared_key)))
    # Nor does a seat's own message count, when it is passed back to it.
    deliver(gm, Packet(for_ana.topic, ana.sealed(as_gm).payload[48:]))
    assert ana.end.latest is latest


def test_a_recording_never_lands_again_even_once_its_id_is_forgotten(gm, ana):
    ana.tap(acting("ana", "damage", amount=1))
    recorded = gm.relay.published[-1]
    for _ in range(105):
        for action in ("damage", "heal"):
            ana.tap(acting("ana", action, amount=2))
            gm.relay.run(0.2)
    gm.reload()
    deliver(gm, recorded)
    assert (len(gm.landed), gm.table.card("ana").state.hp) == (211, 19)


def test_recordings_of_a_forgotten_seat_do_not_knock(gm, ana):
    recorded = [each for each in gm.relay.published if each.topic == ana.channel.will.topic]
    ana.end.leave()
    ana.flush()
    gm.relay.run(5)
    assert not gm.room.seats
    for packet in recorded:
        deliver(gm, packet)
    assert not any(each.wish or each.cards for each in gm.room.seats.values())


def test_without_the_invites_secret_there_is_no_answer(gm):
    stranger = Phone(gm.relay, Invite(gm.end.invite.gm_key, bytes(16)))
    gm.relay.run(60)
    assert (stranger.heard(), gm.room.seats, stranger.end.gm_present) == ([], {}, False)


def test_a_visitor_or_a_watcher_cannot_act(gm):
    visitor, watcher = Phone(gm.relay, gm.end.invite), seat(gm)
    before = gm.timeline
    for phone in (visitor, watcher):
        deliver(gm, phone.sealed(request(phone, acting("ana", "heal", amount=3))))
        assert gm.room.seats[phone.key].results[0].refusal
    assert gm.timeline is before


def test_an_oversized_request_is_not_read(gm, ana):
    before, message = gm.timeline, request(ana, acting("ana", "damage", amount=3))
    deliver(gm, ana.sealed(message + bytes(LARGEST_REQUEST)))
    deliver(gm, ana.sealed(request(ana, *(acting("ana", "damage", amount=1) for _ in range(21)))))
    assert gm.timeline is before


ODD = [None, True, -1, 1.5, 2**70, "", "\ud800", "\0", "x" * 3000, [], [[]], {}, {"helper": []}]


def mutations(raw):
    """The data with each of its values, at any depth, swapped for each odd one."""
    yield from ODD
    if isinstance(raw, dict):
        yield raw | {"unknown": 1}
        for name, value in raw.items():
            yield from (raw | {name: each} for each in mutations(value))
    elif isinstance(raw, list):
        for at, value in enumerate(raw):
            yield from ([*raw[:at], each, *raw[at + 1 :]] for each in mutations(value))


def test_no_malformed_request_breaks_the_table_or_touches_another_card(gm, ana):
    others = gm.table.cards[1:]
    commands = (
        c.Act("damage", {"ana": {"amount": 0}}, dice="", label="Hit"),
        c.AddEffect(("ana",), Effect("Blessed", Until.TURN_END, 2, "bo")),
        c.Correct("ana", {"hp": 20}),
        c.AnswerPrompt("ana", "a.1/0/b", (3,)),
        c.TakeBack("a.1", "ana"),
    )
    texts = [b"", b"\xff", b"[]", b"{" * 9000, b'{"number":' + b"[" * 9000, b'{"number":NaN}']
    for command in commands:
        tap = {"command": shapes.write(command), "round": 1}
        raw = {
            "actor": ana.update.actor,
            "have": 1,
            "taps": [tap],
            "wish": {"id": "w", "brought": "x"},
        }
        texts += [each for each in mutations(raw) if isinstance(each, dict)]
    for number, text in enumerate(texts, LATER):
        if isinstance(text, dict):
            text = json.dumps({"number": number, **text})
            for command in commands:
                text = text.replace(command.id, f"id{number}")
            text = text.encode()
        gm.receive(ana.sealed(text))
        gm.relay.now += 1
        assert all(each.refusal != taps.FAULT for each in gm.room.seats[ana.key].results), text
    assert gm.table.cards[1:] == others
    table = gm.table
    gm.reload()
    assert gm.table == table


def test_no_malformed_update_breaks_a_seat(gm, ana):
    gm.play(acting("ana", "damage", amount=20))
    update, attached = messages.read(ana.heard()[-1], Update)
    shown, taken = messages.unpack(attached), 0
    bodies = [messages.pack(each) for each in mutations(shown)]
    bodies += [b"", attached[:-5], zlib.compress(b" " * 50_000_000)]
    for number, body in enumerate(Random(0).sample(bodies[:-3], 300) + bodies[-3:], LATER):
        message = messages.write(evolve(update, number=number), body)
        payload = ENVELOPES.seal(Sender.GM, message, ana.shared_key)
        ana.end.receive(ana.channel.topics[0], payload, gm.relay.now)
        taken += ana.update.number == number
        assert ana.end.timeline is not None
    assert 0 < taken < 60 and ana.update.number < number - 2


NOT_ITS_OWN = [
    acting("bo", "damage", amount=1),
    acting("ana bo", "damage", amount=1),
    acting("foe", "damage", amount=1),
    acting("foe", "heal", amount=1),
    acting("spy", "heal", amount=1),
    acting("nobody", "heal", amount=1),
    acting("ana", "wait", minutes=5),
    acting("ana", "end_encounter"),
    acting("ana", "dress", bonus={"helper": "bo"}),
    acting("ana", "death_throe", throe="curse", target="spy"),
    c.Correct("bo", {"hp": 1}),
    c.AddEffect(("bo",), Effect("Hexed")),
    c.AddEffect(("ana",), Effect("Hexed", Until.TURN_END, anchor="spy")),
    c.AddEffect(("ana",), Effect("Hexed", then="calm")),
    c.EndEffect("bo", "Blessed"),
    c.EndTurn("bo"),
    c.AnswerPrompt("foe", "a.1/0/b", (3,)),
    c.RollTheRest(1),
    c.NextTurn(),
    c.NextRound(),
    c.GiveTurn("ana"),
    c.StopSkip(),
    c.EditCard("ana", {"enemy": True}),
    c.RemoveCards(("ana",)),
    c.SendOff(("ana",)),
    c.BringOn("lair"),
    c.SetRulings({}),
    c.RenameTable("Mine"),
    c.Receive("x"),
    c.DeleteTable(),
    c.Redo(),
]


@pytest.mark.parametrize("command", NOT_ITS_OWN, ids=lambda each: type(each).__name__)
def test_an_act_beyond_a_seats_own_is_refused_in_the_same_words(gm, ana, command):
    before = gm.timeline
    deliver(gm, ana.sealed(request(ana, command)))
    assert gm.timeline is before
    assert ana.update.results[0].refusal == "That is for the GM to do."


def test_a_seat_cannot_drop_answer_or_pose_as_the_gms_acts(gm, ana):
    gm.play(blast := c.Act("damage", {"ana": {}, "foe": {}}, dice="8d6"))
    gm.play(c.NextRound())
    gm.play(held := acting("ana", "damage", amount=2))
    gm.relay.run()
    before, job = gm.timeline, ana.table.card("ana").queue[0]
    attempts = [
        c.TakeBack(job.id, "ana"),
        c.TakeBack(held.id),
        answering(ana.table, "ana", (6,) * 8),
        c.Undo(),
        *(evolve(acting("ana", "heal", amount=1), id=each.id) for each in (blast, held)),
    ]
    deliver(gm, ana.sealed(request(ana, *attempts)))
    assert gm.timeline is before
    assert [bool(each.refusal) for each in ana.update.results] == [True] * 6


def test_a_flood_is_played_at_a_limited_rate_and_loses_nothing(gm, ana):
    gm.play(c.Correct("ana", {"max_hp": 900, "hp": 900}))
    for _ in range(100):
        ana.tap(acting("ana", "damage", amount=1))
    gm.relay.run()
    assert len(gm.landed) <= 60
    gm.relay.run(60)
    assert (gm.table.card("ana").state.hp, ana.unconfirmed) == (800, ())


def test_a_crowd_of_visitors_costs_little_and_unseats_nobody(gm, ana):
    for _ in range(60):
        gm.relay.drop(Phone(gm.relay, gm.end.invite))
        gm.relay.run(0.3)
    assert len(gm.room.seats) == MAX_UNSEATED + 1 and gm.room.seats[ana.key].cards == ("ana",)
    for _ in range(200):
        deliver(gm, Packet(ana.channel.will.topic, os.urandom(200)))
    assert ana.key in gm.room.seats


def test_a_seat_on_another_release_is_told_so_and_so_is_the_gm(gm):
    phone = Phone(gm.relay, gm.end.invite, Envelopes(Nacl(), "another build"))
    gm.relay.run()
    assert phone.end.other_release and gm.end.other_release and not gm.room.seats


def test_a_removed_seat_can_do_nothing(gm, ana):
    gm.relay.drop(ana)
    gm.decide(seating.part_with, ana.key, seating.REMOVED)
    before = gm.timeline
    deliver(gm, ana.sealed(request(ana, acting("ana", "damage", amount=3))))
    assert gm.timeline is before
