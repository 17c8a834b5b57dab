"""Custom effects: a name, counted down by rounds, by time or by somebody's turn."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile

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

    Such an effect would have ended just before some other row's turn, so the starts of that row's
    turns count it down from now on.
    """
    progress = Progress(evolve(tx.header, cards=tuple(card for row in rows for card in row)))
    to_come = [] if tx.header.round_over else [progress.acting, *progress.to_come()]
    row_of = {card.id: row for row in rows for card in row}

    def staying(among: Iterable[Row]) -> list[str]:
        return [card.id for row in among for card in row if card.id in tx.cards]

    def after(order: Sequence[Row], card_id: str) -> list[str]:
        return staying(dropwhile(lambda row: all(each.id != card_id for each in row), order))

    yet_to_start = {card.id for row in to_come for card in row} - progress.begun

    def passed_on(effect: Effect) -> Effect:
        anchor = effect.anchor
        if anchor in tx.cards or anchor not in row_of:
            return effect
        if group := staying([row_of[anchor]]):
            return evolve(effect, anchor=group[0])
        ends_now = effect.until is Until.TURN_END and anchor in progress.begun and bool(to_come)
        rounds_on = effect.left - (ends_now or anchor in yet_to_start)
        if rounds_on:
            heirs = after(rows, anchor)
        else:
            heirs = [each for each in after(to_come, anchor) if each in yet_to_start]
        heir = (heirs or staying(rows))[0]
        left = rounds_on + (not heirs) + (heir in yet_to_start)
        return evolve(effect, until=Until.ROUNDS, anchor=heir, left=min(YEAR, left))

    for card in [card for card in tx.cards.values() if card.effects]:
        if (effects := tuple(map(passed_on, card.effects))) != card.effects:
            tx.change(card.id, effects=effects)
