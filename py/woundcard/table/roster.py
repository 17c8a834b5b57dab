"""Who is at the table, in what order, and under which rulings."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused
from woundcard.engine.fields import MAX_NAME, Values
from woundcard.engine.records import check_limits, differences
from woundcard.engine.words import listed
from woundcard.table import effects, jobs, queues, turns
from woundcard.table.commands import AddCards
from woundcard.table.model import Row, TableCard, check_room, current_row, new_id, rows_of
from woundcard.table.transaction import Transaction


def new_card(game: Game[Any], name: str, setup: Values, **details: Any) -> TableCard:
    card = TableCard(new_id(), name, game.make(setup), **details)
    check_limits(card)
    return card


def add(tx: Transaction, command: AddCards) -> None:
    """Add a card, or numbered copies that carry on from any already here."""
    check_room(cards=len(tx.cards) + command.count)
    card = new_card(tx.game, command.name, command.setup, enemy=command.enemy, group=command.group)
    stem = card.name[: MAX_NAME - 5]
    numbered = re.compile(re.escape(stem) + r" ([0-9]{1,4})")
    matches = (numbered.fullmatch(each.name) for each in tx.cards.values())
    last = max((int(match[1]) for match in matches if match), default=0) % 9000
    names = [card.name]
    if command.count > 1 or last:
        names = [f"{stem} {number}" for number in range(last + 1, last + command.count + 1)]
    # The ids come from the command's, so that playing it on a copy makes the same cards.
    ids = [f"{command.id[:16]}{at or ''}" for at in range(command.count)]
    if not tx.cards.keys().isdisjoint(ids):
        raise Refused(f"{card.name} is here already.")
    for card_id, name in zip(ids, names, strict=True):
        tx.put(evolve(card, id=card_id, name=name))
    if command.count > 1:
        tx.say(f"{names[0]} to {names[-1]} join the table.")
    else:
        tx.say("Ready to play.", tx.cards[ids[0]])


def remove(tx: Transaction, card_ids: Sequence[str]) -> None:
    if not card_ids:
        raise Refused("There is nobody to remove.")
    names = [tx.card(card_id).name for card_id in card_ids]
    for card in map(tx.card, card_ids):
        if dropped := listed(filter(None, (jobs.name_of(tx.game, job) for job in card.queue))):
            tx.say(f"Leaves before {dropped} can land.", card)
    rows = rows_of(tx.table.cards)
    to_come = rows[current_row(rows, tx.header.turn) :]
    for card_id in set(card_ids):
        del tx.cards[card_id]
        tx.waiting.discard(card_id)
    effects.outlive(tx, rows)
    tx.set(ended=tuple(each for each in tx.header.ended if each in tx.cards))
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


def relabel(tx: Transaction, card_id: str, details: Values) -> None:
    before = tx.card(card_id)
    after = evolve(before, **details)
    check_limits(after)
    tx.put(after)
    if changes := listed(differences(evolve(before, notes=after.notes), after)):
        tx.say(f"{changes}.", after)
    if before.notes != after.notes:
        tx.say("Notes edited.", after)


def set_rulings(tx: Transaction, changes: Mapping[str, Any]) -> None:
    before = tx.header.rulings
    after = tx.game.accept_rulings({**before, **changes})
    tx.set(rulings=after)
    for ruling in tx.game.rulings:
        if ruling.of(before) != ruling.of(after):
            tx.say(f"Ruling on {ruling.title}: {ruling.describe(ruling.of(after))}.")
    queues.settle_all(tx)
