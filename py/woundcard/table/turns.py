"""The turn order. A turn starts only once its cards owe no roll, and a round once nobody does."""

from woundcard.engine import Refused, round_seconds
from woundcard.engine.rounds import BETWEEN_ROUNDS, Phase
from woundcard.table import countdown, queues
from woundcard.table.model import Job, JobKind, Row, current_row, rows_of
from woundcard.table.transaction import Transaction


def next_turn(tx: Transaction) -> None:
    """Move on to the next row that can act. The fallen still get whatever their turn brings."""
    _move_on(tx, finish_round=False)


def next_round(tx: Transaction) -> None:
    """Play out every turn left in this round, so that nobody's rolls are skipped."""
    _move_on(tx, finish_round=True)


def next_is_undecided(tx: Transaction) -> bool:
    """Whether a waiting roll could decide who acts next, by felling the row that would."""
    rows = rows_of(tx.table.cards) if tx.waiting else []
    for row in rows[current_row(rows, tx.header.turn) + 1 :]:
        if _can_act(tx, tuple(card for card in row if not card.queue)):
            return False
        if any(card.queue for card in row):
            return True
    return False


def _move_on(tx: Transaction, *, finish_round: bool) -> None:
    rows = rows_of(tx.table.cards)
    if not rows:
        raise Refused("There is nobody at this table yet.")
    at = current_row(rows, tx.header.turn)
    _end_turn(tx, rows[at])
    for row in rows[at + 1 :]:
        acts = not finish_round and _can_act(tx, row)
        start_turn(tx, row)
        if acts:
            tx.say(f"{row[0].row_name} to act.")
            return
        _end_turn(tx, row)
    _end_round(tx)


def _can_act(tx: Transaction, row: Row) -> bool:
    return not all(tx.header.fallen(tx.cards[card.id]) for card in row)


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
    closing = [
        Job(JobKind(each), seconds=seconds * (each is Phase.TICK)) for each in BETWEEN_ROUNDS
    ]
    for card_id in tx.cards:
        queues.enqueue(tx, card_id, *closing)
    countdown.round_ends(tx)
    countdown.time_passes(tx, seconds)
    tx.set(round_over=True)


def begin_round(tx: Transaction) -> None:
    """The last round's rolls are in, so the first row that can act starts its turn."""
    tx.advance(round_seconds(tx.header.rulings), rounds=1)
    tx.set(round_over=False, ended=())
    tx.say(f"{tx.game.round_word.capitalize()} {tx.header.round} begins.")
    rows = rows_of(tx.table.cards)
    first = next((at for at, row in enumerate(rows) if _can_act(tx, row)), 0)
    for row in rows[:first]:
        start_turn(tx, row)
        _end_turn(tx, row)
    if rows:
        start_turn(tx, rows[first])
    if len(rows) > 1:
        tx.say(f"{rows[first][0].row_name} to act.")


def start_turn(tx: Transaction, row: Row) -> None:
    tx.set(turn=row[0].id)
    countdown.turn_starts(tx, [card.id for card in row])
    for card in row:
        queues.enqueue(tx, card.id, Job(JobKind.START_TURN))
