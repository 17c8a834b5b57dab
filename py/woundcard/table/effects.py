"""Custom effects: a name, counted down by rounds, by time or by somebody's turn."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.fields import NO_VALUES
from woundcard.engine.records import check_limits
from woundcard.engine.words import YEAR, counted, duration
from woundcard.table.model import Effect, Row, Table, Until, current_row, rows_of
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction


def add(tx: Transaction, card_ids: Iterable[str], effect: Effect, turn: str = "") -> None:
    """`turn` is a card of the row that was acting when the effect began, if not the present one."""
    rows = rows_of(tx.table.cards)
    if not rows:
        raise Refused("There is nobody at this table yet.")
    acting = [card.id for card in rows[current_row(rows, turn or tx.header.turn)]]
    if effect.until is Until.ROUNDS:
        # A round runs from this turn to the same turn again, wherever in the order that is.
        effect = evolve(effect, anchor=acting[0])
    elif effect.until is Until.TURN_END and effect.anchor in Progress(tx.table).begun:
        # The end of the present turn comes first, and is not the one meant.
        effect = evolve(effect, left=2)
    for card_id in card_ids:
        tx.change(card_id, effects=(*tx.card(card_id).effects, effect))
        check_limits(tx.card(card_id))
        if not effect.then:
            tx.say(f"{effect.name}: {describe(effect, tx.table)}.", tx.card(card_id))


def remove(tx: Transaction, card_id: str, name: str, index: int) -> None:
    card = tx.card(card_id)
    places = [at for at, effect in enumerate(card.effects) if effect.name == name]
    if not places:
        raise Refused(f"{name} has ended already.")
    at = index if index in places else places[0]
    tx.change(card_id, effects=card.effects[:at] + card.effects[at + 1 :])
    tx.say(f"{name} is removed.", card)


def describe(effect: Effect, table: Table, others: Mapping[str, str] = NO_VALUES) -> str:
    """`others` names the rows of cards that a viewer's `table` leaves out."""
    if effect.until is Until.SECONDS:
        return duration(effect.left)
    card = table.card(effect.anchor)
    anchor = card.row_name if card else others.get(effect.anchor)
    if effect.until is Until.ROUNDS or anchor is None:
        return counted(effect.left, table.rules.round_word)
    edge = "start" if effect.until is Until.TURN_START else "end"
    return f"until the {edge} of {anchor}’s next turn"


def outlive(tx: Transaction, rows: Sequence[Row]) -> None:
    """Keep the timing of effects tied to cards that have just left `rows`, the order as it was.

    Such a card's turn would have come just before that of the next row that stays, so the start of
    that row's turn counts the effect down from now on.
    """
    place = {card.id: at for at, row in enumerate(rows) for card in row}
    stays = [next((card.id for card in row if card.id in tx.cards), "") for row in rows]
    acting = current_row(list(rows), tx.header.turn)

    def passed_on(effect: Effect) -> Effect:
        if effect.anchor in tx.cards or effect.anchor not in place:
            return effect
        at = place[effect.anchor]
        steps = next(step for step in range(len(rows)) if stays[(at + step) % len(rows)])
        if not steps:
            return evolve(effect, anchor=stays[at])
        counted_already = (acting - at) % len(rows) < steps
        if effect.until is Until.TURN_END:
            still_acting = acting == at and not tx.header.round_over
            ended_early = effect.anchor in tx.header.ended
            counted_already = (counted_already and not still_acting) or ended_early
        left = min(YEAR, effect.left + counted_already)
        return evolve(effect, until=Until.ROUNDS, anchor=stays[(at + steps) % len(rows)], left=left)

    for card in [card for card in tx.cards.values() if card.effects]:
        if (effects := tuple(map(passed_on, card.effects))) != card.effects:
            tx.change(card.id, effects=effects)
