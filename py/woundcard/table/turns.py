"""Taking turns. Each card's turn starts once and ends once in a round, whatever the order does.

A turn's rolls wait in its card's queue, and a round begins only once nobody owes one.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from attrs import evolve

from woundcard.engine import Refused, round_seconds
from woundcard.engine.rounds import Phase
from woundcard.table import countdown, effect_timing, queues, retiming, rounds_ahead
from woundcard.table.model import FOREVER, MAX_CARDS, Fight, Job, Row, current_row, rows_of
from woundcard.table.progress import Progress, next_to_act
from woundcard.table.transaction import Transaction


def next_turn(tx: Transaction) -> None:
    """Move on to the next row that can act. The fallen still get whatever their turn brings."""
    _move_on(tx, finish_round=False)


def next_round(tx: Transaction) -> None:
    """Play out every turn left in this round, so that nobody's rolls are skipped."""
    _move_on(tx, finish_round=True)


def next_is_undecided(tx: Transaction) -> bool:
    """Whether a waiting roll could decide who acts next, by felling the row that would."""
    for row in Progress(tx.table).to_come() if tx.waiting else ():
        if _can_act(tx, tuple(card for card in row if not card.queue)):
            return False
        if any(card.queue for card in row):
            return True
    return False


def end_is_undecided(tx: Transaction, card_id: str) -> bool:
    """Whether a waiting roll could decide who is acting once this card's turn has ended."""
    if tx.waiting and tx.table.order_open:
        return True
    acting = Progress(tx.table).acting
    others = tuple(card for card in acting if card.id != card_id)
    if others == acting or _can_act(tx, tuple(card for card in others if not card.queue)):
        return False
    return any(card.queue for card in others) or next_is_undecided(tx)


def end_turn(tx: Transaction, card_id: str) -> None:
    """End one card's turn: in its place, or early, in which case its place is passed over."""
    card = tx.card(card_id)
    if tx.table.order_open and card in next_to_act(tx.table):
        next_turn(tx)
    progress = Progress(tx.table)
    if card_id in progress.ended:
        raise Refused(f"{card.name} has had this {tx.game.round_word}’s turn.")
    others = tuple(each for each in progress.acting if each.id != card_id)
    if others != progress.acting and not _can_act(tx, others):
        next_turn(tx)
        return
    _fight_if_there_are_enemies(tx)
    tx.say("Ends the turn.", card)
    _play_whole_turn(tx, progress, (card,))
    _store(tx, progress)


def give_turn(tx: Transaction, card_id: str) -> None:
    """The row that was acting keeps the rest of its turn. One that has had its own gets another."""
    card, progress = tx.card(card_id), _as_played(tx)
    _fight_if_there_are_enemies(tx)
    row = progress.rows[current_row(progress.rows, card_id)]
    again = not progress.left_in(row)
    if again:
        progress.ended -= {each.id for each in row}
    progress.row = row
    _start(tx, progress, progress.acting)
    _store(tx, progress)
    tx.say(f"{card.row_name} takes {'another' if again else 'the'} turn.")


def end_open_turns(tx: Transaction) -> None:
    """Before the count of rounds is dropped, so that no turn goes without the rolls at its end."""
    progress = _as_played(tx)
    _end(tx, progress, tuple(card for card in tx.cards.values() if card.id in progress.begun))


def end_before_leaving(tx: Transaction, card_ids: Collection[str]) -> None:
    """A turn that has started still ends, though the card is leaving the stage."""
    progress = _as_played(tx)
    if cards := tuple(tx.cards[each] for each in dict.fromkeys(card_ids) if each in progress.begun):
        _end(tx, progress, cards)
        _store(tx, progress, settle=bool(tx.header.turn))


def count_afresh(tx: Transaction) -> None:
    tx.set(round=1, turn="", ended=(), owed=(), begun=(), helped={})
    if not tx.table.lone:
        tx.set(recounts=(tx.header.recounts + 1) % FOREVER)


def begin_round(tx: Transaction) -> None:
    """The last round's rolls are in."""
    tx.advance(round_seconds(tx.header.rulings), rounds=1)
    tx.set(round_over=False)
    tx.say(f"{tx.header.round_name} begins.")
    give_turn_to_first_row(tx)


def give_turn_to_first_row(tx: Transaction, *, afresh: bool = True) -> None:
    """The first row that can act has the turn. If `afresh`, nobody has had one before it."""
    if afresh:
        fight = tx.header.fight
        tx.set(turn="", ended=(), owed=(), begun=(), fight=fight and evolve(fight, latecomers=()))
    progress = _as_played(tx)
    if any(_can_act(tx, row) for row in progress.rows):
        progress.row = ()
        _go_to_next(tx, progress)
    else:
        progress.row = progress.rows[0] if progress.rows else ()
        _start(tx, progress, progress.row)
    _store(tx, progress)


@contextmanager
def rearranging(tx: Transaction, *, start_turns: bool = True) -> Iterator[None]:
    """Around any change to who is on stage, their order or their groups. The turn stays put.

    With no enemy here, until a turn has been taken, it belongs to whichever row is first.
    """
    before, was_here, settled = _as_played(tx), set(tx.cards), bool(tx.header.turn)
    table = tx.table
    yield
    if len(tx.cards) > 1:
        retiming.out_of_its_place(tx, table)
    progress, stayed = before, [card.id for card in before.row if card.id in tx.cards]
    progress.rows = rows_of(tx.table.cards)
    fight = tx.header.fight
    late = {each for each in tx.cards if each not in was_here and each not in progress.ended}
    late.update(fight.latecomers if fight else ())
    if settled and fight:
        tx.set(fight=evolve(fight, latecomers=tuple(each for each in tx.cards if each in late)))
    if not progress.rows:
        tx.set(turn="", ended=(), owed=(), begun=())
    elif not settled:
        progress.row = progress.rows[0]
        if start_turns and not tx.table.order_open:
            newly_first = was_here.difference(stayed)
            _start(tx, progress, tuple(card for card in progress.acting if card.id in newly_first))
        _store(tx, progress, settle=False)
    elif stayed:
        at = current_row(progress.rows, stayed[0])
        progress.row = progress.rows[at]
        passed = (card.id for row in progress.rows[:at] for card in row)
        progress.ended = (progress.ended - late) | late.intersection(passed)
        _start(tx, progress, progress.acting)
        _store(tx, progress)
    else:
        progress.row = ()
        if not _go_to_next(tx, progress):
            # Every turn is over, but only the GM ends a round.
            progress.row = progress.rows[-1]
        _store(tx, progress)


def _as_played(tx: Transaction) -> Progress:
    """The round's progress, counting as begun only the turns whose start has been played.

    Until a turn has been taken, the first row has the turn without having played its start.
    """
    progress = Progress(tx.table)
    if not tx.header.turn:
        progress.begun.intersection_update(tx.header.begun)
    return progress


def _store(tx: Transaction, progress: Progress, *, settle: bool = True) -> None:
    if not progress.rows:
        return
    settle = settle and bool(progress.row)
    at = current_row(progress.rows, progress.row[0].id) if progress.row else 0
    passed = [card.id for row in progress.rows[:at] for card in row]
    ahead = [card.id for row in progress.rows[at:] for card in row]
    aside = progress.begun - {card.id for card in progress.row if settle}
    # A card that has left is remembered, in case it comes back within the round.
    ahead += sorted(progress.ended - tx.cards.keys())[: MAX_CARDS - len(tx.cards)]
    tx.set(
        turn=progress.row[0].id if settle else "",
        ended=tuple(each for each in ahead if each in progress.ended),
        owed=tuple(each for each in passed if each not in progress.ended),
        begun=tuple(each for each in tx.cards if each in aside),
    )


def _fight_if_there_are_enemies(tx: Transaction) -> None:
    """A GM who never taps Start fight is in one from the first turn."""
    header = tx.header
    standing = (card.is_foe and not header.fallen(card) for card in tx.cards.values())
    if header.fight is None and any(standing) and not tx.table.lone:
        # The count of rounds goes on, so whoever is ahead of it stays so.
        ahead = [card for card in tx.cards.values() if rounds_ahead.is_ahead_with_no_fight(card)]
        begin_fight(tx, "")
        for card in ahead:
            tx.change(card.id, ahead=card.ahead, reached=card.reached)


def begin_fight(tx: Transaction, name: str) -> None:
    tx.set(fight=Fight(name))
    rounds_ahead.forget(tx)
    join_fight(tx, list(tx.cards))


def join_fight(tx: Transaction, card_ids: Collection[str]) -> None:
    for action in (each for each in tx.game.actions if each.starts_fight):
        for card_id in card_ids:
            card = tx.cards[card_id]
            # A card may arrive with a rest still to begin, behind a roll.
            waiting = (tx.game.action(job.action) for job in card.queue if job.action)
            if action.when(card.state, tx.header.rulings) or any(
                each.moves_the_story for each in waiting
            ):
                queues.enqueue(tx, card_id, Job(action=action.id))


def _move_on(tx: Transaction, *, finish_round: bool) -> None:
    if not tx.cards:
        raise Refused("There is nobody at this table yet.")
    _fight_if_there_are_enemies(tx)
    progress = Progress(tx.table)
    if tx.header.starts_a_turn_next:
        tx.say("The turn starts.", progress.acting[0])
        _start(tx, progress, progress.acting)
        _store(tx, progress)
        if tx.table.lone or not finish_round:
            return
    _end(tx, progress, progress.acting)
    found = _go_to_next(tx, progress, finish_round=finish_round)
    _store(tx, progress)
    if not found:
        _end_round(tx)


def _go_to_next(tx: Transaction, progress: Progress, *, finish_round: bool = False) -> bool:
    """Start the next turn of a row that can act, if this round has one."""
    for row in progress.rows:
        if cards := progress.left_in(row):
            progress.row = row
            # An effect that a turn's own rules begin is counted from that turn.
            tx.set(turn=row[0].id)
            if not finish_round and _can_act(tx, cards):
                _start(tx, progress, cards)
                return True
            _play_whole_turn(tx, progress, cards)
    return False


def _can_act(tx: Transaction, row: Row) -> bool:
    return not all(tx.header.fallen(tx.cards[card.id]) for card in row)


def _play_whole_turn(tx: Transaction, progress: Progress, cards: Row) -> None:
    _start(tx, progress, cards)
    _end(tx, progress, cards)


def _start(tx: Transaction, progress: Progress, cards: Row) -> None:
    starting = [card.id for card in cards if card.id not in progress.begun]
    if not starting:
        return
    progress.begun.update(starting)
    if (fight := tx.header.fight) and fight.latecomers:
        late = tuple(each for each in fight.latecomers if each not in starting)
        tx.set(fight=evolve(fight, latecomers=late))
    _play_phase(tx, starting, Phase.START_TURN)


def _play_phase(tx: Transaction, card_ids: Collection[str], phase: Phase) -> None:
    countdown.in_turn(tx, card_ids, phase, played=False)
    for card_id in card_ids:
        jobs = effect_timing.turn_jobs(tx.game, tx.cards[card_id].effects, phase)
        queues.enqueue(tx, card_id, *rounds_ahead.to_play(tx, card_id, phase, jobs))
    countdown.in_turn(tx, card_ids, phase, played=True)


def _end(tx: Transaction, progress: Progress, cards: Row) -> None:
    ending = [card.id for card in cards]
    progress.begun.difference_update(ending)
    progress.ended.update(ending)
    if helped := tx.header.helped:
        tx.set(helped={each: act for each, act in helped.items() if each in progress.begun})
    _play_phase(tx, ending, Phase.END_TURN)


def _end_round(tx: Transaction) -> None:
    closing = effect_timing.closing_jobs(round_seconds(tx.header.rulings))
    countdown.before_the_close(tx)
    for card_id in tx.cards:
        queues.enqueue(tx, card_id, *rounds_ahead.to_play(tx, card_id, Phase.END_ROUND, closing))
    countdown.round_ends(tx)
    tx.set(round_over=True)
