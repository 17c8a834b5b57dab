"""Counting effects down, as turns, rounds and time go by."""

from collections.abc import Callable, Collection

from attrs import evolve

from woundcard.engine import round_seconds
from woundcard.table import queues
from woundcard.table.model import Effect, Job, Until
from woundcard.table.transaction import Transaction


def turn_starts(tx: Transaction, card_ids: Collection[str]) -> None:
    _count(tx, lambda each: each.until is not Until.TURN_END and each.anchor in card_ids)


def turn_ends(tx: Transaction, card_ids: Collection[str]) -> None:
    _count(tx, lambda each: each.until is Until.TURN_END and each.anchor in card_ids)


def round_ends(tx: Transaction) -> None:
    _count(tx, lambda each: each.until is not Until.SECONDS and each.anchor not in tx.cards)


def time_passes(tx: Transaction, seconds: int, rounds: int = 0) -> None:
    """`rounds` is how many went by with no turns played."""
    _count(tx, lambda each: seconds if each.until is Until.SECONDS else rounds)


def was_away(tx: Transaction, card_id: str, seconds: int) -> None:
    rounds = seconds // round_seconds(tx.header.rulings)
    _count(tx, lambda each: seconds if each.until is Until.SECONDS else rounds, card_id)


def _count(tx: Transaction, spent: Callable[[Effect], int], only: str = "") -> None:
    affected = [tx.cards[only]] if only else [card for card in tx.cards.values() if card.effects]
    for card in [card for card in affected if any(map(spent, card.effects))]:
        lasting, endings = [], []
        for effect in card.effects:
            if (left := effect.left - spent(effect)) > 0:
                lasting.append(evolve(effect, left=left))
            elif effect.then:
                endings.append(Job(action=effect.then))
            else:
                tx.say(f"{effect.name} ends.", card)
        tx.change(card.id, effects=tuple(lasting))
        queues.enqueue(tx, card.id, *endings)
