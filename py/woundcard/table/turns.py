"""The turn order: end of turn, end of round, start of turn, in that order."""

from woundcard.engine import Refused, round_seconds
from woundcard.table import countdown, queues
from woundcard.table.model import Job, JobKind, Row, current_row, rows_of
from woundcard.table.transaction import Transaction


def next_turn(tx: Transaction) -> None:
    """Move on to the next row that can act. The fallen still get whatever their turn brings."""
    _move_on(tx, finish_round=False)


def next_round(tx: Transaction) -> None:
    """Play out every turn left in this round, so that nobody's rolls are skipped."""
    _move_on(tx, finish_round=True)


def _move_on(tx: Transaction, *, finish_round: bool) -> None:
    if (skip := tx.header.skip) and not skip.paused:
        raise Refused("Time is passing. Answer the rolls that it waits for, or stop it, first.")
    rows = rows_of(tx.table.cards)
    if not rows:
        raise Refused("There is nobody at this table yet.")
    at = _pass_turn(tx, rows, current_row(rows, tx.header.turn))
    while finish_round and at:
        at = _pass_turn(tx, rows, at)
    if any(_can_act(tx, row) for row in rows):
        for _ in rows[1:]:
            if _can_act(tx, rows[at]):
                break
            at = _pass_turn(tx, rows, at)
    if len(rows) > 1:
        tx.say(f"{rows[at][0].row_name} to act.")


def _can_act(tx: Transaction, row: Row) -> bool:
    return not all(tx.header.fallen(tx.cards[card.id]) for card in row)


def _pass_turn(tx: Transaction, rows: list[Row], at: int) -> int:
    _end_turn(tx, rows[at])
    at = (at + 1) % len(rows)
    if at == 0:
        _end_round(tx)
    start_turn(tx, rows[at])
    return at


def end_turn(tx: Transaction, card_id: str) -> None:
    """End one card's turn: in its place, or early, in which case its place is passed over."""
    rows = rows_of(tx.table.cards)
    at, mine = current_row(rows, tx.header.turn), current_row(rows, card_id)
    card = tx.card(card_id)
    if mine == at:
        next_turn(tx)
    elif mine < at or card_id in tx.header.ended:
        raise Refused(f"{card.name} has had this {tx.game.round_word}’s turn.")
    else:
        tx.say("Ends the turn.", card)
        _end_turn(tx, (card,))
        tx.set(ended=(*tx.header.ended, card_id))


def _end_turn(tx: Transaction, row: Row) -> None:
    ending = [card.id for card in row if card.id not in tx.header.ended]
    for card_id in ending:
        queues.enqueue(tx, card_id, Job(JobKind.END_TURN))
    countdown.turn_ends(tx, ending)


def _end_round(tx: Transaction) -> None:
    seconds = round_seconds(tx.header.rulings)
    for card_id in tx.cards:
        queues.enqueue(tx, card_id, Job(JobKind.END_ROUND), Job(JobKind.TICK, seconds=seconds))
    countdown.round_ends(tx)
    countdown.time_passes(tx, seconds)
    tx.advance(seconds, rounds=1)
    tx.set(ended=())
    tx.say(f"{tx.game.round_word.capitalize()} {tx.header.round} begins.")


def start_turn(tx: Transaction, row: Row) -> None:
    tx.set(turn=row[0].id)
    countdown.turn_starts(tx, [card.id for card in row])
    for card in row:
        queues.enqueue(tx, card.id, Job(JobKind.START_TURN))
