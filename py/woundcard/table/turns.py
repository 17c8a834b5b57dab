"""The turn order: end of turn, end of round, start of turn, in that order."""

from woundcard.engine import Refused, round_seconds
from woundcard.table import countdown, queues
from woundcard.table.model import Job, Row, Stage, current_row, rows_of
from woundcard.table.play import Play


def next_turn(play: Play) -> None:
    """Move on to the next row that can act. The fallen still get whatever their turn brings."""
    _move_on(play, finish_round=False)


def next_round(play: Play) -> None:
    """Play out every turn left in this round, so that nobody's rolls are skipped."""
    _move_on(play, finish_round=True)


def _move_on(play: Play, *, finish_round: bool) -> None:
    if (skip := play.shell.skip) and not skip.paused:
        raise Refused("Time is passing. Answer the rolls that it waits for, or stop it, first.")
    rows = rows_of(play.table.cards)
    if not rows:
        raise Refused("There is nobody at this table yet.")
    at = _pass_turn(play, rows, current_row(rows, play.shell.turn))
    while finish_round and at:
        at = _pass_turn(play, rows, at)
    if any(_can_act(play, row) for row in rows):
        for _ in rows[1:]:
            if _can_act(play, rows[at]):
                break
            at = _pass_turn(play, rows, at)
    if len(rows) > 1:
        play.say(f"{rows[at][0].row_name} to act.")


def _can_act(play: Play, row: Row) -> bool:
    return not all(play.shell.fallen(play.cards[card.id]) for card in row)


def _pass_turn(play: Play, rows: list[Row], at: int) -> int:
    _end_turn(play, rows[at])
    at = (at + 1) % len(rows)
    if at == 0:
        _end_round(play)
    start_turn(play, rows[at])
    return at


def end_turn(play: Play, card_id: str) -> None:
    """End one card's turn: in its place, or early, in which case its place is passed over."""
    rows = rows_of(play.table.cards)
    at, mine = current_row(rows, play.shell.turn), current_row(rows, card_id)
    card = play.card(card_id)
    if mine == at:
        next_turn(play)
    elif mine < at or card_id in play.shell.ended:
        raise Refused(f"{card.name} has had this {play.game.round_word}’s turn.")
    else:
        play.say("Ends the turn.", card)
        _end_turn(play, (card,))
        play.set(ended=(*play.shell.ended, card_id))


def _end_turn(play: Play, row: Row) -> None:
    ending = [card.id for card in row if card.id not in play.shell.ended]
    for card_id in ending:
        queues.enqueue(play, card_id, Job(Stage.END_TURN))
    countdown.turn_ends(play, ending)


def _end_round(play: Play) -> None:
    seconds = round_seconds(play.shell.rulings)
    for card_id in play.cards:
        queues.enqueue(play, card_id, Job(Stage.END_ROUND), Job(Stage.TICK, seconds=seconds))
    countdown.round_ends(play)
    countdown.time_passes(play, seconds)
    play.advance(seconds, rounds=1)
    play.set(ended=())
    play.say(f"{play.game.round_word.capitalize()} {play.shell.round} begins.")


def start_turn(play: Play, row: Row) -> None:
    play.set(turn=row[0].id)
    countdown.turn_starts(play, [card.id for card in row])
    for card in row:
        queues.enqueue(play, card.id, Job(Stage.START_TURN))
