"""Putting a card that has arrived in the place of the one here, or beside it as a copy."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

import attrs
from attrs import evolve

from woundcard.engine.fields import MAX_NAME, MAX_NOTE
from woundcard.engine.words import MINUTE, duration
from woundcard.table import (
    ancestry,
    catching_up,
    changes,
    fights,
    off_stage,
    queues,
    rejoining,
    retiming,
    roster,
    turns,
)
from woundcard.table.ancestry import Relation
from woundcard.table.commands import Receive
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import Effect, Line, Table, TableCard, new_id
from woundcard.table.transaction import Transaction, on_this_clock

_LONGER_THAN_A_FIGHT = 10 * MINUTE
_NOT_IDS = {"game", "name", "notes", "group", "label", "state", "rulings", "action", "answers"}


def receive(tx: Transaction, command: Receive) -> None:
    roster.set_rulings(tx, command.rulings)
    tx.advance(max(command.passed, -tx.header.seconds), rounds=0)
    _put_the_clock_forward(tx, command)
    table, newcomers = with_held_acts(tx.table), []
    here = {card.id: card for card in ancestry.every_card(table)}
    before = len(tx.lines)
    for card in command.cards:
        if mine := here.get(card.id):
            _update(tx, table, mine, card, command)
        else:
            newcomers.append(card)
    if command.news is not None:
        tx.lines[before:] = [each._replace(heading=tx.header.heading) for each in command.news]
    if newcomers:
        tx.lines += arrival(tx, newcomers, command.source)
        with turns.rearranging(tx):
            for card in newcomers:
                tx.seat(card, tx.header.seconds)
            fights.slot_in_newcomers(tx, [card.id for card in newcomers], None)
        seated = tx.table
        for each in newcomers:
            tx.put(card := retiming.back_from_travel(seated, None, tx.cards[each.id]))
            if notice := rejoining.notice(seated, card):
                tx.say(notice, card)
    queues.settle_all(tx)
    if tx.header.fight:
        turns.join_fight(
            tx, [card.id for card in command.cards if card.id in tx.cards and card.id in here]
        )


def _put_the_clock_forward(tx: Transaction, command: Receive) -> None:
    """Only the date changes: what the time did to the card comes with the card."""
    ahead, was = command.sent_at - tx.header.seconds, tx.header.story_time
    if ahead <= 0 or not tx.table.lone:
        return
    (mine,) = tx.cards.values()
    # A link that changes nothing leaves a rest here to run its course.
    if tx.header.skip and ancestry.contents(mine) in map(ancestry.contents, command.cards):
        return
    tx.advance(ahead, rounds=0)
    if ahead >= _LONGER_THAN_A_FIGHT and not (tx.header.round_over or mine.queue):
        tx.set(round=1)
    tx.change(mine.id, next_night=on_this_clock(mine, ahead))
    if tx.header.story_time != was:
        tx.say(f"The clock is put forward to the sender's: {tx.header.story_time}.")


def _update(
    tx: Transaction, table: Table, mine: TableCard, sent: TableCard, command: Receive
) -> None:
    found, source = ancestry.relation(sent, mine), command.source
    card = updated(mine, sent, table)
    card = card if command.live else _with_hours_awake(card, mine, table, found)
    if card.id not in tx.cards:
        _update_off_stage(tx, mine, card, source)
        return
    if differences := changes.of_card(mine, card, table):
        if found is Relation.NEWER:
            tx.say(f"Updated from {source}: {'; '.join(changes.events(differences))}.", card)
        else:
            now = "; ".join(changes.results(differences))
            tx.say(f"Replaced by the version in {source}{now and ': '}{now}.", card)
        # What a lone card's link holds of its round and its held acts is replaced with it.
        tx.set(round_over=table.round_over, ended=table.ended, held=table.held)
        if table.lone:
            _leave_its_place(tx, mine)
            _drop_the_skip(tx)
            if not (command.live or tx.header.round_over) and _has_ended_its_fight(tx, mine, card):
                turns.count_afresh(tx)
        elif tx.header.skipping:
            # The roll that the clock waited for may be gone, and with it a fall that would stop it.
            tx.pause_skip()
        tx.seat(card, tx.header.seconds)
    else:
        tx.change(card.id, notes=card.notes, past=card.past, ahead=card.ahead, reached=card.reached)
        if found is Relation.NEWER and not mine.queue:
            # A failed save shows no difference, but changes what its effect does next.
            tx.change(card.id, effects=card.effects)
        in_mid_round = mine.queue and (tx.header.held or tx.header.round_over or tx.header.skip)
        if table.lone and (card.reached or mine.reached) and not in_mid_round:
            _leave_its_place(tx, mine)
            tx.change(card.id, effects=card.effects)
            tx.keep_place(card)
        if (card.nights, card.next_night) != _night_of(mine, table):
            tx.change(card.id, nights=card.nights, next_night=on_this_clock(card, table.seconds))
    if found is not Relation.SAME and (notice := rejoining.notice(table, card)):
        tx.say(notice, card)
    if card.notes != mine.notes:
        tx.say(f"Notes added from {source}.", card)


def _has_ended_its_fight(tx: Transaction, mine: TableCard, sent: TableCard) -> bool:
    ending, rulings = tx.game.fight_ending, tx.header.rulings
    return bool(
        ending and ending.when(mine.state, rulings) and not ending.when(sent.state, rulings)
    )


def _leave_its_place(tx: Transaction, mine: TableCard) -> None:
    """A lone card's place in a round gives way to the link's, and a fight's count ends with it."""
    if mine.reached:
        turns.count_afresh(tx)
    tx.set(ended=(), owed=())


def _night_of(mine: TableCard, table: Table) -> tuple[int, int]:
    """Its count of nights, and the seconds until the next, as a link would give them."""
    return mine.nights, max(0, mine.next_night - table.seconds)


def _with_hours_awake(card: TableCard, mine: TableCard, table: Table, found: Relation) -> TableCard:
    """A link's clock may lag behind the one here. Only a later night starts the hours again."""
    nights, left = _night_of(mine, table)
    goes_back = card.nights < nights and found not in (Relation.NEWER, Relation.SAME)
    if card.nights > nights or goes_back:
        return card
    if table.lone and card.nights == nights:
        left = min(left, card.next_night)
    return evolve(card, nights=nights, next_night=left)


def _drop_the_skip(tx: Transaction) -> None:
    """The time that the old version had left to pass must not run on over the new one."""
    if skip := tx.header.skip:
        tx.set(skip=None)
        if skip.to_go:
            label = tx.game.action(skip.action).label
            tx.say(f"{label} goes no further here. It had {duration(skip.to_go)} to go.")


def _update_off_stage(tx: Transaction, mine: TableCard, card: TableCard, source: str) -> None:
    if ancestry.contents(card) == ancestry.contents(mine):
        card = evolve(mine, notes=card.notes, past=card.past)
    else:
        # It has been played elsewhere, so it has no time away to catch up on before now.
        now = tx.header.seconds
        acts = catching_up.still_missed(tx.game, tx.header.rulings, mine, card)
        card = evolve(
            card, had_turn=False, left_at=now, missed=acts, next_night=on_this_clock(card, now)
        )
    if (card, card.past) != (mine, mine.past):
        encounter = next(each for each in tx.header.off_stage if mine in each.cards)
        cards = tuple(card if each is mine else each for each in encounter.cards)
        off_stage.put(tx, evolve(encounter, cards=cards))
        tx.say_hidden(f"{card.name} is updated from {source}, and waits off stage.")
        if not card.missed and any(job.action for job in mine.missed):
            tx.say_hidden(f"{card.name} has moved on there, and won't play what it missed here.")
        if card.missed and (coming := off_stage.what_goes_on(tx.header, card)):
            tx.say_hidden(f"{card.name} has yet to catch up: {coming}.")


def updated(mine: TableCard, sent: TableCard, table: Table) -> TableCard:
    """The card after an update. Its seat here is kept, and so are its notes."""
    same = ancestry.relation(sent, mine) is Relation.SAME
    timed = retiming.back_from_travel(table, mine, sent)
    return evolve(
        timed,
        enemy=mine.enemy,
        peaceful=mine.peaceful,
        group=mine.group,
        initiative=mine.initiative,
        notes=both_notes(mine.notes, sent.notes),
        effects=tuple(_tied_as_here(each, mine) for each in timed.effects),
        past=mine.past if same else ancestry.on_replacing(sent, mine),
    )


def _tied_as_here(effect: Effect, mine: TableCard) -> Effect:
    """Restore who concentrates on an effect: a player's link leaves out an enemy who does."""
    sources = (each.source for each in mine.effects if each.id == effect.id)
    return evolve(effect, source=effect.source or next(sources, ""))


def both_notes(mine: str, theirs: str) -> str:
    """Every line of mine, and then those of theirs that are new, if they fit."""
    known = set(mine.splitlines())
    if known <= set(theirs.splitlines()):
        return theirs or mine
    joined = "\n".join([mine, *(line for line in theirs.splitlines() if line not in known)])
    return joined if len(joined) <= MAX_NOTE else mine


def with_notes_of(here: Table, sent: Table) -> Table:
    notes = {card.id: card.notes for card in ancestry.every_card(here)}
    return ancestry.with_each_card(
        sent, lambda card: evolve(card, notes=both_notes(notes.get(card.id, ""), card.notes))
    )


def arrival(tx: Transaction, cards: Sequence[TableCard], source: str) -> list[Line]:
    if len(cards) == 1:
        return [tx.line(f"Arrives from {source}.", cards[0])]
    return [tx.line(f"{len(cards)} cards arrive from {source}.")] if cards else []


def copy_of(table: Table) -> Table:
    """The same table with new ids throughout, so that its cards are new characters."""
    renamed = {card.id: new_id() for card in ancestry.every_card(table)}

    def follow(value: Any) -> Any:
        """Ids stand in turns, effects, targets, helpers and held commands alike."""
        if isinstance(value, tuple):
            return tuple(map(follow, value))
        if isinstance(value, dict):
            return {follow(name): follow(each) for name, each in value.items()}
        if attrs.has(type(value)):
            named = attrs.asdict(value, recurse=False)
            return evolve(value, **{name: follow(named[name]) for name in named.keys() - _NOT_IDS})
        return renamed.get(value, value) if isinstance(value, str) else value

    copy: Table = follow(table)
    return evolve(copy, id=new_id())


def named_copy_of(table: Table, taken: Collection[str] = ()) -> Table:
    """A copy that can be told in a list from the original, and from the titles `taken`."""
    marks = (f" (copy {n})" if n > 1 else " (copy)" for n in count(1))
    names = (table.title[: MAX_NAME - len(mark)] + mark for mark in marks)
    copy, name = copy_of(table), next(each for each in names if each not in taken)
    if copy.lone:
        return evolve(copy, cards=(evolve(copy.cards[0], name=name),))
    return evolve(copy, name=name)
