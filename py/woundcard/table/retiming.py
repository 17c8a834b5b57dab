"""Effects keep their length when the turn order that counted them is left behind.

That happens when a fight starts or ends, and when a card travels in a link.
"""

from collections.abc import Collection

from attrs import evolve

from woundcard.engine.rounds import round_from
from woundcard.table import effect_timing, queues, rejoining
from woundcard.table.effect_timing import MOMENTS
from woundcard.table.effects import anchor_now
from woundcard.table.model import Alone, Counted, Effect, JobKind, NextUp, Table, TableCard, Until
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction, among_others


def on_own_turns(order: effect_timing.Order, card: TableCard, effect: Effect) -> Effect:
    """Tie a repeating effect to its own card's turn, so no new order adds or drops a repeat."""
    if effect.until is not Until.ROUNDS or not effect.repeat:
        return effect
    acts_first = effect_timing.repeats_in(effect) in order.phases_before_count(card.id, effect)
    counted = Counted.AFTER_REPEAT if acts_first else Counted.BEFORE_REPEAT
    return evolve(effect, anchor=card.id, counted=counted, alone=Alone.AS_USUAL)


def _moment_alone(order: effect_timing.Order, card: TableCard, effect: Effect) -> Alone:
    """The moment of the card's own round at which this turn order counts the effect."""
    if not (effect.acts and effect.by_turns):
        return Alone.AS_USUAL
    if effect.counted_by(card.id) == card.id and not (effect.repeat or effect.alone in MOMENTS):
        return Alone.AS_USUAL
    before = order.phases_before_count(card.id, effect)
    moment = (before[-1], True) if before else (round_from(order.place(card.id))[0], False)
    return next((each for each in MOMENTS if MOMENTS[each] == moment), Alone.BEFORE_START)


def _in_step(card: TableCard, effect: Effect, *, in_mid_turn: bool) -> Effect:
    """Note whether the effect's repeat or its save comes next, where a turn parts them."""
    repeat, save = effect.repeat, effect.save
    if not (repeat and save) or repeat.at_end == save.at_end or effect.next_up is not NextUp.EITHER:
        return effect
    kinds = {JobKind.EFFECT_REPEATS: NextUp.REPEAT, JobKind.EFFECT_SAVE: NextUp.SAVE}
    queued = (kinds[e.stage] for e in card.queue if e.effect == effect.key and e.stage in kinds)
    by_place = NextUp.SAVE if save.at_end == in_mid_turn else NextUp.REPEAT
    return evolve(effect, next_up=next(queued, by_place))


def for_travel(table: Table, *, keeping_place: bool = False) -> Table:
    """With `keeping_place`, a card that leaves a fight will go on from its place in the round."""
    if not any(each.acts for card in table.cards for each in card.effects):
        return table
    order = effect_timing.Order(table)

    def retimed(card: TableCard, effect: Effect) -> Effect:
        if effect.alone in MOMENTS and not table.id:
            return effect  # It is in a link already, which has no turn order to judge by.
        in_a_fight = keeping_place and table.fight
        alone = _moment_alone(order, card, effect) if in_a_fight else effect.alone
        return evolve(on_own_turns(order, card, effect), alone=alone)

    def ready(card: TableCard) -> TableCard:
        timed = (retimed(card, each) for each in card.effects)
        acting = order.place(card.id) == 0
        # One that a lone card has yet to play a round of has no order to keep.
        played = {each.of for each in card.ahead}
        effects = (
            _in_step(card, each, in_mid_turn=acting)
            if each.key in played or not table.lone
            else each
            for each in timed
        )
        return evolve(card, effects=tuple(effects))

    return evolve(table, cards=tuple(map(ready, table.cards)))


def back_from_travel(table: Table, mine: TableCard | None, sent: TableCard) -> TableCard:
    """A card from a link, timed by the turns here. `mine` is the copy here, if there is one."""
    sent = sent if table.lone else among_others(sent)
    effects = tuple(_timed_here(table, mine, sent, each) for each in sent.effects)
    return rejoining.rejoined(table, mine, evolve(sent, effects=effects))


def _timed_here(table: Table, mine: TableCard | None, sent: TableCard, effect: Effect) -> Effect:
    here = rejoining.copy_here(mine, effect)
    if effect.by_turns and not table.card(effect.anchor) and effect.counted is Counted.AT_START:
        # The card whose turn counted it may have left since, and a link of version 1 names none.
        known = here and here.by_turns and table.card(here.anchor)
        return evolve(effect, until=here.until, anchor=here.anchor) if here and known else effect
    if effect.anchor != sent.id or table.card(sent.id) is None or table.lone:
        return effect
    if effect.until is Until.TURN_END and Progress(table).place(sent.id):
        # Only in the middle of its turn has a card a present turn to end first.
        return evolve(effect, left=1)
    if effect.until is not Until.ROUNDS:
        return effect
    if not (mine and here):
        # On a lone card every effect begins in its own turn. Here a new one begins as it arrives.
        anew = evolve(effect, anchor=anchor_now(table), counted=Counted.AT_START)
        return effect if effect.counted is Counted.BEFORE_REPEAT else anew
    # If the turns here have passed it by, its old timing would give it one repeat more or less.
    fits = (rejoining.has_kept_up(table, sent) and here.left >= effect.left) or (
        on_own_turns(effect_timing.Order(table), mine, here).counted is effect.counted
    )
    fits = fits and here.until is Until.ROUNDS
    return evolve(effect, anchor=here.anchor, counted=here.counted) if fits else effect


def out_of_its_place(tx: Transaction, table: Table) -> None:
    """A lone card gives up the place that it kept from a fight. `table` is as it stood till now.

    The moments that counted its effects are right only from that place.
    """
    if len(table.cards) != 1:
        return
    (was,) = table.cards
    if (card := tx.cards.get(was.id)) and any(each.alone in MOMENTS for each in was.effects):
        order = effect_timing.Order(table)
        timed = (on_own_turns(order, was, e) if e in was.effects else e for e in card.effects)
        tx.put(among_others(evolve(card, effects=tuple(timed))))


def from_the_first_round(tx: Transaction) -> None:
    """Effects from before a fight last their rounds in full, so ends of rounds count them."""

    def timed(effect: Effect) -> Effect:
        plain = effect.until is Until.ROUNDS and not (effect.repeat or effect.then)
        return evolve(effect, anchor="", alone=Alone.AS_USUAL) if plain else effect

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
