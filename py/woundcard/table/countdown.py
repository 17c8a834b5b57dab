"""Counting effects down, as turns, rounds and time go by.

One that only has a name is counted at once. One that acts is counted by a job in its card's queue,
so that it ends after all that was entered before.
"""

from collections.abc import Callable, Collection, Iterable

from attrs import evolve

from woundcard.engine import round_seconds
from woundcard.engine.rounds import Phase
from woundcard.table import effect_timing, queues, rounds_ahead
from woundcard.table.model import Alone, Effect, TableCard, Until
from woundcard.table.transaction import Transaction


def in_turn(tx: Transaction, card_ids: Collection[str], phase: Phase, *, played: bool) -> None:
    """Called before the jobs of this phase of these cards' turn are queued, and again after."""

    def counted(card: TableCard, effect: Effect) -> bool:
        if not effect.by_turns or effect.counted_by(card.id) not in card_ids:
            return False
        when, late = effect_timing.counted_in(effect)
        if when is Phase.START_TURN and card.id not in card_ids:
            late = False  # It has nothing to do in another card's turn.
        return when is phase and late == played

    _count(tx, counted)


def before_the_close(tx: Transaction) -> None:
    _count(tx, lambda _, each: each.alone is Alone.BEFORE_CLOSE)


def round_ends(tx: Transaction) -> None:
    def counted(card: TableCard, effect: Effect) -> bool:
        by_nobody = effect.by_turns and effect.counted_by(card.id) not in tx.cards
        return by_nobody or effect.alone is Alone.AFTER_CLOSE

    _count(tx, lambda _, each: each.until is Until.SECONDS, round_seconds(tx.header.rulings))
    _count(tx, counted)


def time_passes(tx: Transaction, seconds: int, rounds: int = 0, only: str = "") -> None:
    """For effects that only have a name. `rounds` is how many went by with no turns played."""
    for card in [tx.cards[only]] if only else _affected(tx):
        spent = [seconds if each.until is Until.SECONDS else rounds for each in card.effects]
        _count_names(tx, card, spent)


def was_away(tx: Transaction, card_id: str, seconds: int) -> None:
    time_passes(tx, seconds, seconds // round_seconds(tx.header.rulings), card_id)


def _affected(tx: Transaction) -> Iterable[TableCard]:
    """Each is looked up afresh, as the end of one card's effect can end another's."""
    return (tx.cards[each] for each in [card.id for card in tx.cards.values() if card.effects])


def _count(tx: Transaction, counted: Callable[[TableCard, Effect], bool], seconds: int = 0) -> None:
    """Take these seconds, or else one turn, off each effect that is `counted` now."""
    for card in _affected(tx):
        due = [each for each in card.effects if counted(card, each)]
        if not (due := rounds_ahead.to_count_down(tx, card, due)):
            continue
        _count_names(tx, card, [(seconds or 1) * (each in due) for each in card.effects])
        if jobs := effect_timing.counts(due, seconds):
            queues.enqueue(tx, card.id, *jobs)


def _count_names(tx: Transaction, card: TableCard, spent: Iterable[int]) -> None:
    lasting = []
    for effect, count in zip(card.effects, spent, strict=True):
        if effect.acts or effect.until is Until.ENDED or not count:
            lasting.append(effect)
        elif effect.left > count:
            lasting.append(evolve(effect, left=effect.left - count))
        else:
            tx.say(f"{effect.name} ends.", card)
    if tuple(lasting) != card.effects:
        tx.change(card.id, effects=tuple(lasting))
