"""The GM's hand: who is at the table, in what order, under which rulings, with which values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused
from woundcard.engine.fields import MAX_NAME, Values
from woundcard.engine.records import cells_of, check_limits, corrected, differences
from woundcard.engine.words import listed
from woundcard.table import effects, queues, turns
from woundcard.table.model import Row, TableCard, check_room, current_row, new_id, rows_of
from woundcard.table.transaction import Transaction


def new_card(game: Game[Any], name: str, setup: Values, **details: Any) -> TableCard:
    card = TableCard(new_id(), name, game.make(setup), **details)
    check_limits(card)
    return card


def seat(tx: Transaction, cards: Iterable[TableCard]) -> None:
    """Add cards, or replace those with the same ids."""
    for card in cards:
        tx.put(card)
    tx.check_room()
    queues.settle_all(tx)


def add(tx: Transaction, card: TableCard, count: int = 1) -> list[TableCard]:
    """Add a card, or `count` numbered copies that carry on from any already here."""
    check_room(cards=len(tx.cards) + count)
    stem = card.name[: MAX_NAME - 5]
    numbered = re.compile(re.escape(stem) + r" ([0-9]{1,4})")
    matches = (numbered.fullmatch(each.name) for each in tx.cards.values())
    last = max((int(match[1]) for match in matches if match), default=0) % 9000
    cards = [card]
    if count > 1 or last:
        numbers = range(last + 1, last + count + 1)
        cards = [evolve(card, id=new_id(), name=f"{stem} {number}") for number in numbers]
    seat(tx, cards)
    if count > 1:
        tx.say(f"{cards[0].name} to {cards[-1].name} join the table.")
    else:
        tx.say("Ready to play.", cards[0])
    return cards


def remove(tx: Transaction, card_ids: Sequence[str]) -> None:
    if not card_ids:
        raise Refused("There is nobody to remove.")
    names = [tx.card(card_id).name for card_id in card_ids]
    rows = rows_of(tx.table.cards)
    to_come = rows[current_row(rows, tx.header.turn) :]
    for card_id in set(card_ids):
        del tx.cards[card_id]
        tx.waiting.discard(card_id)
    tx.set(ended=tuple(each for each in tx.header.ended if each in tx.cards))
    for card in [card for card in tx.cards.values() if card.effects]:
        tx.put(effects.standing_alone(card, tx.cards))
    tx.say(f"Removed from the table: {listed(names) if len(names) < 9 else len(names)}.")
    if (tx.header.turn or to_come[0][0].id) in card_ids:
        _hand_on_the_turn(tx, to_come)


def _hand_on_the_turn(tx: Transaction, to_come: list[Row]) -> None:
    """The acting card has left. Nobody may miss the start of a turn, or end one twice."""
    acting, *later = (tuple(card for card in row if card.id in tx.cards) for row in to_come)
    if acting:
        tx.set(turn=acting[0].id)
    elif following := next(filter(None, later), None):
        turns.start_turn(tx, following)
    else:
        last = [card.id for row in rows_of(tx.table.cards)[-1:] for card in row]
        ended = tuple(dict.fromkeys((*tx.header.ended, *last)))
        tx.set(turn=last[0] if last else "", ended=ended)


def reorder(tx: Transaction, leaders: Sequence[str]) -> None:
    """Put the rows in the order of these cards, one from each."""
    place = {card_id: at for at, card_id in enumerate(leaders)}
    rows = sorted(rows_of(tx.table.cards), key=lambda row: place.get(row[0].id, len(place)))
    tx.cards = {card.id: card for row in rows for card in row}
    names = [row[0].row_name for row in rows]
    tx.say(f"Turn order: {', '.join(names[:12])}{'…' if len(names) > 12 else '.'}")


def give_turn(tx: Transaction, card_id: str) -> None:
    card = tx.card(card_id)
    tx.set(turn=card_id)
    tx.say(f"{card.row_name} to act.")


def rename(tx: Transaction, name: str) -> None:
    tx.set(name=name)
    check_limits(tx.header)
    tx.say(f"The table is named {name}.")


def relabel(tx: Transaction, card_id: str, **details: Any) -> None:
    """Change what the rules don't see: a card's name, notes, side or group."""
    before = tx.card(card_id)
    after = evolve(before, **details)
    check_limits(after)
    tx.put(after)
    if changes := listed(differences(evolve(before, notes=after.notes), after)):
        tx.say(f"{changes}.", after)
    if before.notes != after.notes:
        tx.say("Notes edited.", after)


def correct(tx: Transaction, card_id: str, values: Values) -> None:
    """Set values by hand. No rule fires, and the result must pass as a save would."""
    card, game = tx.card(card_id), tx.game
    known = [cell.field.id for cell in cells_of(card.state)]
    if unknown := values.keys() - set(known):
        raise Refused(f"This card has no value “{min(unknown)[:40]}”. It has {listed(known)}.")
    state = corrected(card.state, values)
    if state == card.state:
        return
    state = game.check(game.reconcile(card.state, state))
    tx.change(card_id, state=state)
    tx.say(f"Corrected by hand: {'; '.join(differences(card.state, state))}.", card)
    queues.settle(tx, card_id)


def set_rulings(tx: Transaction, changes: Mapping[str, str]) -> None:
    before = tx.header.rulings
    after = tx.game.accept_rulings({**before, **changes})
    tx.set(rulings=after)
    for ruling in tx.game.rulings:
        if ruling.of(before) != ruling.of(after):
            tx.say(f"Ruling on {ruling.title}: {ruling.describe(ruling.of(after))}.")
    queues.settle_all(tx)
