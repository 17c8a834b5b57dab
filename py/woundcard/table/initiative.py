"""Initiative: a number for each row, which puts it in its place in the order."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from random import Random

from woundcard.engine import Refused
from woundcard.table.model import Row, rows_of
from woundcard.table.transaction import Transaction

_SCORE = re.compile(r"-?[0-9]{1,3}(\.[0-9]{1,4})?")
_SIGNS = str.maketrans("−–—,", "---.", "+ ")


def accept(typed: str, field: str = "") -> str:
    """The number as a card holds it, or "" for none. Decimals are how many tables break ties."""
    score = unicodedata.normalize("NFKC", typed).strip()
    sign, digits = score[:1].translate(_SIGNS), score[1:].replace(",", ".")
    if score and not _SCORE.fullmatch(sign + digits):
        raise Refused(f"Initiative takes a number such as 16 or 16.5, not “{typed[:20]}”.", field)
    return score and f"{float(sign + digits) + 0:.4f}".rstrip("0").rstrip(".")


def rolled(tx: Transaction, rows: Iterable[Row], seed: int | None) -> dict[str, str]:
    """A score for each of these rows that is an enemy's, if the game has a roll for it."""
    declared, dice, scores = tx.game.initiative, Random(seed), {}
    for card, *_ in rows:
        if declared and card.enemy and seed is not None:
            roll = declared(card.state, tx.header.rulings)
            faces = roll.dice.throw(lambda sides: dice.randint(1, sides))
            scores[card.id] = accept(str(sum(roll.dice.keep(faces)) + (roll.bonus or 0)))
    return scores


def slot_in(tx: Transaction, scores: Mapping[str, str]) -> None:
    """Give rows new scores, each named by one of its cards, and move only those rows.

    A row goes after any that it ties with, and rows with no score come last.
    """
    moving: list[tuple[float, Row]] = []
    staying: list[Row] = []
    for row in rows_of(tx.table.cards):
        score = next((scores[card.id] for card in row if card.id in scores), row[0].initiative)
        if score == row[0].initiative:
            staying.append(row)
        else:
            moving.append((_rank(score), row))
        for card in row:
            if card.initiative != score:
                tx.change(card.id, initiative=score)
    moving.sort(key=lambda each: -each[0])
    moving.reverse()
    order: list[Row] = []
    for row in staying:
        while moving and moving[-1][0] > _rank(row[0].initiative):
            order.append(moving.pop()[1])
        order.append(row)
    order += [row for _, row in reversed(moving)]
    tx.cards = {card.id: tx.cards[card.id] for row in order for card in row}


def forget(tx: Transaction) -> None:
    for card in [card for card in tx.cards.values() if card.initiative]:
        tx.change(card.id, initiative="")


def say_order(tx: Transaction) -> None:
    leaders = [row[0] for row in rows_of(tx.table.cards) if not all(map(tx.header.fallen, row))]
    names = [
        card.row_name + f" ({card.initiative})" * bool(card.initiative) for card in leaders[:12]
    ]
    if names:
        tx.say(f"Turn order: {', '.join(names)}{'…' if len(leaders) > 12 else '.'}")


def _rank(score: str) -> float:
    return float(score or "-inf")
