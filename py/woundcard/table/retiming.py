"""Effects keep their length when the turn order that counted them is left behind.

That happens when a fight starts or ends, and when a card travels in a link.
"""

from collections.abc import Collection

from attrs import evolve

from woundcard.engine.rounds import round_from
from woundcard.table import effect_timing, queues, rejoining
from woundcard.table.effects import anchor_now
from woundcard.table.model import Counted, Effect, JobKind, NextUp, Table, TableCard, Until
from woundcard.table.transaction import Transaction


def on_own_turns(order: effect_timing.Order, card: TableCard, effect: Effect) -> Effect:
    """Tie a repeating effect to its own card's turn, so no new order adds or drops a repeat."""
    if effect.until is not Until.ROUNDS or not effect.repeat:
        return effect
    before_its_count = round_from(order.place(card.id))[
        : order.slots(card.id, (effect,))[effect.key]
    ]
    acts_first = effect_timing.repeats_in(effect) in before_its_count
    counted = Counted.AFTER_REPEAT if acts_first else Counted.BEFORE_REPEAT
    return evolve(effect, anchor=card.id, counted=counted)


def _in_step(card: TableCard, effect: Effect, *, in_mid_turn: bool) -> Effect:
    """Note whether the effect's repeat or its save comes next, where a turn parts them."""
    repeat, save = effect.repeat, effect.save
    if not (repeat and save) or repeat.at_end == save.at_end or effect.next_up is not NextUp.EITHER:
        return effect
    kinds = {JobKind.EFFECT_REPEATS: NextUp.REPEAT, JobKind.EFFECT_SAVE: NextUp.SAVE}
    queued = (kinds[e.stage] for e in card.queue if e.effect == effect.key and e.stage in kinds)
    by_place = NextUp.SAVE if save.at_end == in_mid_turn else NextUp.REPEAT
    return evolve(effect, next_up=next(queued, by_place))


def for_travel(table: Table) -> Table:
    if not any(each.repeat for card in table.cards for each in card.effects):
        return table
    order = effect_timing.Order(table)

    def ready(card: TableCard) -> TableCard:
        timed = (on_own_turns(order, card, each) for each in card.effects)
        acting = order.place(card.id) == 0
        return evolve(card, effects=tuple(_in_step(card, e, in_mid_turn=acting) for e in timed))

    return evolve(table, cards=tuple(map(ready, table.cards)))


def back_from_travel(table: Table, mine: TableCard | None, sent: TableCard) -> TableCard:
    """A card from a link, timed by the turns here. `mine` is the copy here, if there is one."""
    known = mine or evolve(sent, effects=())
    effects = tuple(
        _timed_as_here(table, known, each)
        if each.counted is Counted.AT_START
        else _repeating_as_here(table, known, sent, each)
        for each in sent.effects
    )
    return rejoining.rejoined(table, mine, evolve(sent, effects=effects))


def _repeating_as_here(table: Table, mine: TableCard, sent: TableCard, effect: Effect) -> Effect:
    here = next((each for each in mine.effects if each.id == effect.id), None)
    if here is None or table.card(mine.id) is None:
        return effect
    # If the turns here have passed it by, its old timing would give it one repeat more or less.
    fits = (rejoining.has_kept_up(table, sent) and here.left >= effect.left) or (
        on_own_turns(effect_timing.Order(table), mine, here).counted is effect.counted
    )
    return evolve(effect, anchor=here.anchor, counted=here.counted) if fits else effect


def _timed_as_here(table: Table, mine: TableCard, effect: Effect) -> Effect:
    seated = table.card(mine.id) and not table.lone
    if seated and effect.until is Until.ROUNDS and effect.anchor == mine.id:
        # On a lone card every effect begins in its own turn. Here a new one begins as it arrives.
        same = (e for e in mine.effects if (e.name, e.until) == (effect.name, effect.until))
        return evolve(effect, anchor=next((each.anchor for each in same), anchor_now(table)))
    if not effect.by_turns or table.card(effect.anchor):
        return effect
    # The card whose turn counted it may have left since, and a link of version 1 names none.
    known = (each for each in mine.effects if each.name == effect.name and table.card(each.anchor))
    here = next(known, effect)
    return evolve(effect, until=here.until, anchor=here.anchor)


def from_the_first_round(tx: Transaction) -> None:
    """Effects from before a fight last their rounds in full, so ends of rounds count them."""

    def timed(effect: Effect) -> Effect:
        plain = effect.until is Until.ROUNDS and not (effect.repeat or effect.then)
        return evolve(effect, anchor="") if plain else effect

    for card in [card for card in tx.cards.values() if card.effects]:
        tx.change(card.id, effects=tuple(map(timed, card.effects)))


def between_turns(tx: Transaction) -> None:
    """Every turn has ended. Outside a fight the first row's has begun, which mustn't add a save."""
    for card in [card for card in tx.cards.values() if card.effects]:
        effects = tuple(_in_step(card, each, in_mid_turn=False) for each in card.effects)
        if effects != card.effects:
            tx.change(card.id, effects=effects)


def before_a_new_order(tx: Transaction, leaving: Collection[str] = ()) -> None:
    """Tie effects to their own cards' turns, which come once a round in any order.

    That is for one that acts each turn, and for one counted by a card that is `leaving`.
    """
    order = effect_timing.Order(tx.table)
    for card in [card for card in tx.cards.values() if card.effects and not card.queue]:
        effects = [on_own_turns(order, card, each) for each in card.effects]
        # The rest of this round is dropped, and these had nothing more to do in it.
        waiting_out = [each for each in effects if each.counted is Counted.BEFORE_REPEAT]
        for at, effect in enumerate(effects):
            if effect in waiting_out:
                effects[at] = evolve(effect, counted=Counted.AFTER_REPEAT)
            elif effect.until is Until.ROUNDS and effect.anchor in leaving:
                effects[at] = evolve(effect, anchor=card.id)
        if tuple(effects) != card.effects:
            tx.change(card.id, effects=tuple(effects))
        if waiting_out:
            queues.enqueue(tx, card.id, *effect_timing.counts(waiting_out))
