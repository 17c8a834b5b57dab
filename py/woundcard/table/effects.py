"""Putting an effect on a card, and keeping its timing as the turn order changes."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from attrs import evolve

from woundcard.engine.records import check_limits
from woundcard.engine.words import YEAR
from woundcard.table import rounds_ahead
from woundcard.table.model import (
    MAX_ROUNDS,
    Counted,
    Effect,
    JobKind,
    Row,
    Table,
    TableCard,
    Until,
    current_row,
    rows_of,
)
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction


def place(tx: Transaction, card_id: str, effect: Effect, turn: str = "") -> Effect:
    """`turn` is a card of the row that was acting when the effect began, if not the present one."""
    card = tx.card(card_id)
    if not effect.by_turns:
        effect = evolve(effect, anchor="")
    elif effect.until is Until.ROUNDS:
        effect = evolve(effect, anchor=anchor_now(tx.table, turn))
        if effect.repeat and tx.table.lone and Progress(tx.table).place(card_id):
            # Its card is between turns, so the next one to start is its first.
            effect = evolve(effect, counted=Counted.AFTER_REPEAT)
    elif effect.until is Until.TURN_END and effect.anchor in Progress(tx.table).begun:
        # The present turn ends first, but the effect is meant to last until the next one does.
        effect = evolve(effect, left=2)
    # A rule's own effect may land late, behind a roll. Its place mustn't depend on that.
    ordered = sorted((*card.effects, effect), key=lambda each: not each.then)
    tx.change(card_id, effects=tuple(ordered))
    rounds_ahead.start_afresh(tx, card_id, rounds_ahead.name_of(effect))
    check_limits(tx.card(card_id))
    return effect


def anchor_now(table: Table, turn: str = "") -> str:
    """A round runs from this turn to the same turn again, wherever in the order that is."""
    rows = rows_of(table.cards)
    return "" if table.order_open else rows[current_row(rows, turn or table.turn)][0].id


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

    def passed_on(card: TableCard, effect: Effect) -> Effect:
        anchor = effect.anchor
        if anchor in tx.cards or anchor not in row_of:
            return effect
        if group := staying([row_of[anchor]]):
            return evolve(effect, anchor=group[0])
        ends_now = effect.until is Until.TURN_END and anchor in progress.begun and bool(to_come)
        queued = sum(
            job.stage is JobKind.EFFECT_COUNTS and job.effect == effect.key for job in card.queue
        )
        if queued >= effect.left:
            return effect
        rounds_on = effect.left - queued - (ends_now or anchor in yet_to_start)
        if rounds_on:
            heirs = after(rows, anchor)
        else:
            heirs = [each for each in after(to_come, anchor) if each in yet_to_start]
        heir = (heirs or staying(rows))[0]
        left = rounds_on + (not heirs) + (heir in yet_to_start) + queued
        most = MAX_ROUNDS if effect.acts else YEAR
        return evolve(effect, until=Until.ROUNDS, anchor=heir, left=min(most, left))

    for card in [card for card in tx.cards.values() if card.effects]:
        if (effects := tuple(passed_on(card, each) for each in card.effects)) != card.effects:
            tx.change(card.id, effects=effects)
