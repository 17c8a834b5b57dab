"""Effects keep their length when the start or end of a fight begins the count of rounds again."""

from collections.abc import Collection

from attrs import evolve

from woundcard.engine.rounds import Phase, round_from
from woundcard.table import effect_timing, queues
from woundcard.table.model import Effect, TableCard, Until
from woundcard.table.transaction import Transaction


def before_a_new_order(tx: Transaction, leaving: Collection[str] = ()) -> None:
    """Tie effects to their own cards' turns, which come once a round in any order.

    That is for one that acts each turn, and for one counted by a card that is `leaving`.
    """
    order = effect_timing.Order(tx.table)
    for card in [card for card in tx.cards.values() if card.effects and not card.queue]:
        effects, spent = [], []
        for effect in card.effects:
            if effect.until is Until.ROUNDS and effect.repeat:
                if times := _times_to_act(order, card, effect):
                    until = Until.TURN_END if effect.repeat.at_end else Until.ROUNDS
                    effect = evolve(effect, until=until, anchor=card.id, left=times)
                else:
                    spent.append(effect)
            elif effect.until is Until.ROUNDS and effect.anchor in leaving:
                effect = evolve(effect, anchor=card.id)
            effects.append(effect)
        if tuple(effects) != card.effects:
            tx.change(card.id, effects=tuple(effects))
        if spent:
            # These had only the rest of this round to run, and it is dropped.
            queues.enqueue(tx, card.id, *effect_timing.counts(spent))


def _times_to_act(order: effect_timing.Order, card: TableCard, effect: Effect) -> int:
    phase = Phase.END_TURN if effect.repeat and effect.repeat.at_end else Phase.START_TURN
    before_its_count = order.slots(card.id, (effect,))[effect.key]
    return effect.left - 1 + (phase in round_from(order.place(card.id))[:before_its_count])
