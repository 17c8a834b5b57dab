"""A card's past says which copy came from which, and an effect keeps its timing on the way."""

from collections import Counter
from itertools import count, product
from random import Random

import pytest
from attrs import evolve

import woundcard
from support.tables import act, acting, did, seated
from woundcard.storage.links import make_link, read_link
from woundcard.table import commands as c
from woundcard.table.ancestry import Relation, relation
from woundcard.table.apply import apply
from woundcard.table.exports import for_export
from woundcard.table.history import LOST_PAGE, Timeline
from woundcard.table.model import Effect, Line, Until
from woundcard.table.progress import Progress
from woundcard.table.viewers import Viewer


def by_link(table, card_id="a"):
    return read_link(make_link(for_export(table, Viewer(only=[card_id])))).cards[0]


class Device:
    def __init__(self, table):
        self.timeline, self.clock = Timeline(), count(1)
        self.send(c.CreateTable(table))

    def send(self, command):
        outcome = apply(self.timeline, command, now=next(self.clock))
        assert outcome.refusal is None
        self.timeline = outcome.timeline
        return self

    def hit(self):
        return self.send(acting("a", "damage", amount=1))

    def take(self, card):
        return self.send(c.Receive("a link", (card,)))

    @property
    def card(self):
        return self.timeline.table.card("a")

    @property
    def link(self):
        return by_link(self.timeline.table)

    def sees(self, card):
        return relation(card, self.card)


def devices(number=2):
    return [Device(seated("ilisara", "A", max_hp=999)) for _ in range(number)]


def test_a_card_that_goes_to_and_fro_knows_every_earlier_link_and_its_past_stays_short():
    (here, there), links = devices(), []
    for _ in range(50):
        links.append(here.hit().hit().link)
        assert there.sees(links[-1]) is Relation.NEWER
        assert there.take(links[-1]).sees(links[-1]) is Relation.SAME
        here, there = there, here
    assert {here.sees(link) for link in links[:-1]} == {Relation.OLDER}
    assert len(here.card.past.split()) == 3


def test_a_slip_that_is_undone_is_no_change():
    gm, player = devices()
    assert player.hit().send(c.Undo()).sees(gm.hit().link) is Relation.NEWER


def test_what_is_done_after_an_undo_is_not_taken_for_what_was_undone():
    gm, player = devices()
    player.take(gm.hit().hit().link)
    gm.send(c.Undo()).send(acting("a", "damage", amount=5))
    assert player.sees(gm.link) is Relation.NEWER
    assert gm.sees(player.hit().link) is Relation.BOTH_CHANGED


def test_an_update_that_is_undone_is_newer_again():
    gm, player = devices()
    link = player.hit().link
    assert gm.take(link).send(c.Undo()).sees(link) is Relation.NEWER
    assert gm.hit().sees(link) is Relation.BOTH_CHANGED


def test_a_newer_card_that_reads_the_same_still_brings_its_past():
    gm, player = devices()
    gm.take(player.hit().send(acting("a", "heal", amount=1)).link)
    assert player.sees(gm.hit().link) is Relation.NEWER
    assert gm.send(c.Undo()).send(c.Undo()).sees(player.link) is Relation.NEWER


def test_notes_seats_and_idle_rounds_are_no_change():
    gm, player = devices()
    gm.send(c.EditCard("a", {"notes": "Cursed", "group": "Van"})).send(c.NextRound())
    assert gm.sees(player.hit().link) is Relation.NEWER


def test_a_card_off_stage_is_updated_there_and_its_changes_there_count():
    gm, player = devices()
    gm.send(c.SendOff(("a",), "")).take(player.hit().link)
    (encounter,) = gm.timeline.table.off_stage
    assert (gm.timeline.table.cards, encounter.cards[0].state.hp) == ((), 998)
    gm.send(c.EditOffStage(encounter.id, "a", values={"hp": 5}))
    assert relation(player.link, gm.timeline.table.off_stage[0].cards[0]) is Relation.OLDER


def test_a_card_with_no_past_is_known_by_its_contents():
    (gm,), start = devices(1), seated("ilisara", "A", max_hp=999)
    other = evolve(act(start, "a", "damage", amount=7).cards[0], past="")
    assert (gm.sees(by_link(start)), gm.sees(other)) == (Relation.SAME, Relation.UNKNOWN)
    assert (gm.hit().sees(by_link(start)), gm.sees(other)) == (Relation.OLDER, Relation.UNKNOWN)
    assert gm.take(other).sees(by_link(start)) is Relation.OLDER


def test_the_api_gives_equal_cards_equal_links_wherever_they_have_been():
    gm, player = devices()
    cards = [
        woundcard.from_link(make_link(for_export(each.hit().timeline.table, Viewer())))[0]
        for each in (gm, player)
    ]
    assert cards[0] == cards[1] and cards[0].link() == cards[1].link()


@pytest.mark.parametrize("tables", [2, 4, 9])
def test_a_link_is_newer_only_if_it_holds_every_hit_that_stands_here(tables):
    """Checked against the set of hits that each copy really holds."""
    seen = Counter()
    for seed in range(12):
        dice, group, hits = Random(seed), devices(tables), count()
        held = {device: [frozenset()] for device in group}
        links, dropped = [(group[0].link, frozenset())], set()
        for _ in range(25 * tables):
            device, move = dice.choice(group), dice.random()
            mine, steps = held[device][-1], len(device.timeline.undo)
            if move < 0.25:
                now = mine | {(device, next(hits))}
                device.hit()
            elif move < 0.35 and steps:
                dropped |= {
                    hit for hit in held[device].pop() - held[device][-1] if hit[0] is device
                }
                device.send(c.Undo())
            elif move < 0.6:
                links.append((device.link, mine))
            else:
                link, now = dice.choice(links[-4:])
                found = device.sees(link)
                seen[found] += 1
                # Whoever made a hit may take it back, and that is a change like any other.
                assert found not in (Relation.NEWER, Relation.SAME) or mine - dropped <= now
                assert found not in (Relation.OLDER, Relation.SAME) or now - dropped <= mine
                if tables == 2 and not dropped and found.contested:
                    assert mine - now and now - mine
                if found is Relation.NEWER or (found.contested and dice.random() < 0.7):
                    dropped |= {hit for hit in mine - now if hit[0] is device}
                    device.take(link)
            if len(device.timeline.undo) > steps:
                held[device].append(now)
    assert all(seen[each] > 5 for each in ("same", "newer", "older", "both-changed")), seen


def turns_until_it_ends(table):
    """Whose turns start while the effect on A lasts."""
    turns = []
    while table.card("a").effects:
        turns.append((table.round, table.turn))
        table = did(table, c.NextTurn())
    return turns


def hexed(order, turn, until):
    table = did(seated("lifeblood", *order), c.GiveTurn(turn))
    return did(table, c.AddEffect(("a",), Effect("Hex", until, anchor="v")))


@pytest.mark.parametrize("version_1", [False, True])
def test_an_effect_keeps_its_timing_when_its_card_goes_out_and_back(version_1):
    table = hexed("VAB", "b", Until.TURN_END)
    card = by_link(table)
    if version_1:
        card = evolve(card, effects=(Effect("Hex"),), past="")
    back = Device(evolve(table, cards=(card,))).hit().link
    assert did(table, c.Receive("a link", (back,))).card("a").effects == table.card("a").effects


@pytest.mark.parametrize("order", ["VABC", "AVBC", "ABVC", "ABCV"])
@pytest.mark.parametrize("leaving", ["v", "vc"])
def test_an_effect_keeps_its_timing_when_the_card_that_counts_it_leaves(order, leaving):
    for until, turn, played in product((Until.TURN_START, Until.TURN_END), "vabc", range(4)):
        table = did(hexed(order, turn, until), *(c.NextTurn() for _ in range(played)))
        without = did(table, c.RemoveCards(tuple(leaving)))
        expected, found = (
            [each for each in turns_until_it_ends(one) if each[1] not in leaving]
            for one in (table, without)
        )
        if not Progress(without).acting:
            # The last to act has left, and the round's end is yet to be played.
            found = found[1:]
        assert found == expected, (until, turn, played)


def log(*texts):
    return [LOST_PAGE[0] if text == "?" else Line(text) for text in texts]


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("ab", "abcd", "abcd"),
        ("abx", "abc", "abcx"),
        ("cde", "abcd", "abcde"),
        ("abc", "bcd", "abcd"),
        ("a?de", "abcd", "abcde"),
        ("a?e", "ab", "ab?e"),
    ],
)
def test_two_logs_become_one_with_no_line_lost_or_doubled(mine, theirs, both):
    timeline = Timeline().logged(log(*mine)).with_log_of(log(*theirs))
    assert list(timeline.latest())[::-1] == log(*both)
    assert timeline.with_log_of(log(*theirs)) is timeline
