"""Custom effects: a name, counted down by rounds, by time or by somebody's turn."""

from collections.abc import Collection, Iterable, Mapping

from attrs import evolve

from woundcard.engine import Refused
from woundcard.engine.fields import NO_VALUES
from woundcard.engine.records import check_limits
from woundcard.engine.words import counted, duration
from woundcard.table.model import Effect, Table, TableCard, Until, current_row, rows_of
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
    elif effect.until is Until.TURN_END and effect.anchor in set(acting) - set(tx.header.ended):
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


def standing_alone(card: TableCard, company: Collection[str]) -> TableCard:
    """The card as it travels: an effect tied to the turn of someone left behind counts rounds."""
    effects = tuple(
        evolve(effect, until=Until.ROUNDS, anchor="")
        if effect.anchor and effect.anchor not in company
        else effect
        for effect in card.effects
    )
    return evolve(card, effects=effects)
