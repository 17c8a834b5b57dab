"""A GM and six seats play at random, through a relay that does all that a relay might."""

import os
from collections import Counter

import pytest
from attrs import evolve

from support.live import Gm, Relay, seat
from support.random_play import RandomPlayer
from woundcard import games
from woundcard.live import taps
from woundcard.live.scenes import scene_of
from woundcard.table import commands as c
from woundcard.table.model import Table, TableCard

RUNS = max(1, int(os.environ.get("WOUNDCARD_EXAMPLES", "40")) // 40)
STEPS = 150


def party(game_id):
    game = games.load(game_id)
    hero, foe = game.make(game.sample.setup), game.make(game.enemies[0].setup)
    cards = [TableCard(f"hero{at}", f"Hero {at}", hero) for at in range(5)]
    cards.insert(2, TableCard("foe", "Foe", foe, enemy=True))
    return Table(game_id, "table", "Camp", cards=tuple(cards))


def seats_command(player, phone):
    """Mostly what this seat may do, and now and then what it may not."""
    table, dice = phone.table, player.dice
    heroes = evolve(table, cards=tuple(card for card in table.cards if not card.enemy))
    own = evolve(table, cards=tuple(card for card in table.cards if card.id in phone.update.cards))
    if phone.end.timeline.undo and dice.random() < 0.15:
        return c.Undo(id=player.new_id())
    return player.command(own if own.cards and dice.random() < 0.8 else heroes)


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("game_id", games.GAMES)
def test_each_act_lands_once_or_is_reported_and_all_views_end_equal(game_id, run):
    relay, player = Relay(f"{game_id} {run}"), RandomPlayer(f"{game_id} {run}")
    gm, dice = Gm(relay, party(game_id)), player.dice
    phones = [*(seat(gm, hero=f"hero{at}") for at in range(5)), seat(gm)]
    sent = {phone: [] for phone in phones}

    relay.trouble = 0.25
    for _ in range(STEPS):
        device, luck = dice.choice([gm, gm, *phones]), dice.random()
        if luck < 0.04:
            device.reload()
        elif luck < 0.09:
            relay.drop(device)
        elif luck < 0.10:
            relay.restart()
        elif luck < 0.25:
            relay.connect(device)
        elif device is gm:
            gm.play(c.Undo() if luck < 0.3 else player.command(gm.table))
        elif not device.tap(command := seats_command(player, device)).refusal:
            sent[device].append((command.id, device.unconfirmed[-1].label))
        relay.run(dice.expovariate(2))

    # The relay goes on misbehaving: only the devices have to wake.
    for device in (gm, *phones):
        relay.connect(device)
    relay.run(300)

    landed = [command.id for command in gm.landed]
    assert len(landed) == len(set(landed)) > 10
    assert set(landed) <= {each for taps_sent in sent.values() for each, _ in taps_sent}
    for phone, taps_sent in sent.items():
        assert not phone.unconfirmed
        assert [each for each, _ in taps_sent if each in landed] == [
            each for each in landed if each in dict(taps_sent)
        ]
        named = (each.removeprefix("Your answer to ") for each in phone.refusals)
        reported = Counter(each.partition(" didn't land. ")[0] for each in named)
        for label, times in Counter(
            label for each, label in taps_sent if each not in landed
        ).items():
            assert reported.pop(label) == times
        assert all("didn't land: " in each or "The GM took back" in each for each in reported)
        assert not any(taps.FAULT in each for each in phone.refusals)
        assert phone.shown.scene == scene_of(gm.table)
        assert phone.table == phone.shown.scene.table
        for card in phone.shown.scene.heroes:
            assert card.state == gm.table.card(card.id).state
