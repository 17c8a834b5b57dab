"""What the GM hides changes nothing that a seat receives: not a byte, a count or a moment."""

import os
from itertools import count
from random import Random
from unittest import mock

import pytest
from attrs import evolve

from support.live import Gm, Phone, Relay, seat
from support.random_play import RandomPlayer
from support.tables import acting, answering, did, seated
from woundcard import games
from woundcard.live import messages, seating
from woundcard.live.messages import Update
from woundcard.table import commands as c
from woundcard.table.apply import apply
from woundcard.table.model import Encounter, Table, TableCard
from woundcard.table.viewers import PLAYERS, view_for

RUNS = max(1, int(os.environ.get("WOUNDCARD_EXAMPLES", "40")) // 40)
SECRET = "Zanzibar"


def table_of(game_id):
    game = games.load(game_id)
    hero = game.make(game.sample.setup)
    cards = (
        TableCard("foe", "Foe", game.make(game.enemies[-1].setup), enemy=True),
        TableCard("ana", "Ana", hero),
        TableCard("bo", "Bo", hero),
    )
    lair = Encounter("lair", "Lair", (TableCard("boss", "Boss", hero, enemy=True),))
    return Table(game_id, "table", "Camp", cards=cards, off_stage=(lair,))


def hidden_command(table, dice):
    game, name = table.rules, f"hidden{dice.getrandbits(40):x}"
    key = game.dock[0]
    return dice.choice(
        [
            c.EditCard(dice.choice(table.cards).id, {"notes": f"{SECRET} {name}"}, id=name),
            c.Act(key.action, {"foe": {"amount": 1, **key.values}}, id=name),
            c.AddEncounter(SECRET, id=name),
            c.RenameEncounter("lair", f"{SECRET} {name}", id=name),
            c.AddCards(SECRET, count=dice.randint(1, 3), enemy=True, encounter="lair", id=name),
            c.EditOffStage("lair", "boss", {"name": f"{SECRET} {name}"}, id=name),
        ]
    )


def outward(table):
    """What the room can tell of the enemy: its wording, and whether it holds the game up."""
    return view_for(table, PLAYERS).others, bool(table.card("foe").queue), len(table.held)


def news_for(phones):
    """What each has been sent since the last call, decrypted."""
    news = [[readable(message) for message in phone.heard()] for phone in phones]
    phones[0].relay.published.clear()
    return news


def evening(game_id, run, *, with_secrets):
    """Yields what each seat has received after each step. Keys and ids are the same each time."""
    numbers, relay, hiding = count(), Relay(), Random(run)
    player = RandomPlayer(f"{game_id} {run}")
    with mock.patch("os.urandom", lambda size: Random(next(numbers)).randbytes(size)):
        gm = Gm(relay, table_of(game_id))
        phones = [seat(gm, hero="ana"), seat(gm), Phone(relay, gm.end.invite)]
        relay.run(1)
    for _ in range(40):
        for _ in range(2 * with_secrets):
            command = hidden_command(gm.table, hiding)
            if outward(apply(gm.timeline, command).timeline.table) == outward(gm.table):
                gm.play(command)
                if hiding.random() < 0.2 and gm.timeline.undo[-1:]:
                    gm.play(c.Undo(only=command.id))
        seen = phones[0].table
        command = player.command(evolve(seen, cards=(seen.card("ana"), seen.card("bo"))))
        if player.dice.random() < 0.5 and not isinstance(command, c.SetRulings):
            phones[0].tap(command)
        elif not isinstance(command, c.AnswerPrompt | c.TakeBack):
            gm.play(command)
        relay.run(player.dice.choice([0, 1, 50]))
        yield outward(gm.table), news_for(phones)
    gm.decide(seating.end)
    yield outward(gm.table), news_for(phones)


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("game_id", games.GAMES)
def test_hidden_changes_change_nothing_that_a_seat_receives(game_id, run):
    plain, secretive = (list(evening(game_id, run, with_secrets=each)) for each in (False, True))
    compared = 0
    for (one_look, one), (other_look, other) in zip(plain, secretive, strict=True):
        if one_look != other_look:
            break  # The enemy's wounds have come to show.
        assert one == other
        compared += 1
    assert compared > 10
    assert SECRET not in str([news for _, news in secretive])


def readable(message):
    update, attached = messages.read(message, Update)
    return update, messages.unpack(attached)


def camp(game_id="ilisara"):
    table = did(seated(game_id, "Foe", "Ana", "Bo"), c.EditCard("foe", {"enemy": True}))
    return Gm(Relay(), evolve(table, name="Camp"))


def test_the_number_of_enemies_jobs_is_not_in_a_heros_prompt():
    def prompt(dead_enemies):
        gm = camp()
        phone = seat(gm, hero="ana")
        gm.play(acting("ana", "damage", amount=20))
        gm.play(answering(gm.table, "ana", "none"))
        gm.play(c.AddCards("Rat", count=dead_enemies, enemy=True))
        gm.play(c.Reorder(tuple(reversed([card.id for card in gm.table.cards]))))
        gm.play(c.GiveTurn(gm.table.cards[0].id))
        gm.play(c.NextRound(id="round"))
        gm.relay.run()
        return gm.table.card("ana").queue[0].id, phone.table.card("ana").queue[0].id

    (real, public), (other_real, other_public) = prompt(2), prompt(5)
    assert real != other_real and public == other_public


def test_notes_that_are_edited_by_a_held_command_stay_unheard_of():
    gm = camp()
    phone = seat(gm, hero="ana")
    gm.play(acting("ana", "damage", amount=20))
    gm.play(c.NextRound())
    gm.play(c.EditCard("ana", {"notes": SECRET, "enemy": False}))
    assert gm.table.held
    player = RandomPlayer(0)
    while gm.table.card("ana").queue:
        gm.play(player.answer(gm.table, gm.table.card("ana")))
    assert gm.table.card("ana").notes == SECRET
    heard = str(list(map(readable, phone.heard())))
    assert SECRET not in heard and "otes" not in heard


def test_the_invite_alone_gives_only_names_and_the_relay_reads_nothing():
    gm = camp()
    visitor = Phone(gm.relay, gm.end.invite)
    seat(gm, hero="ana")
    gm.play(acting("ana", "damage", amount=3))
    gm.relay.run(5)
    heroes = [{"id": "ana", "name": "Ana", "taken": True}, {"id": "bo", "name": "Bo"}]
    lobby = {"name": "Camp", "game": "ilisara", "heroes": heroes}
    assert readable(visitor.heard()[-1])[1] == {"lobby": lobby}
    assert all(readable(each)[1].keys() == {"lobby"} for each in visitor.heard())
    for packet in gm.relay.published:
        seen = packet.topic.encode() + packet.payload
        assert not any(each in seen for each in (b"Camp", b"ilisara", b"number", *gm.end.invite))
