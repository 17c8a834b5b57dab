"""Fights begin and end: initiative, reinforcements, and what becomes of the enemies afterwards."""

from collections.abc import Collection, Mapping

from attrs import evolve

from woundcard.engine import Refused, Standing
from woundcard.engine.fields import NO_VALUES, Values
from woundcard.table import (
    initiative,
    jobs,
    names,
    off_stage,
    queues,
    retiming,
    rounds_ahead,
    turns,
)
from woundcard.table.commands import BringOn, StartFight
from woundcard.table.model import Table, TableCard, rows_of
from woundcard.table.paragraphs import paragraphs
from woundcard.table.transaction import Transaction


def start(tx: Transaction, command: StartFight) -> None:
    if not tx.cards:
        raise Refused("There is nobody at this table yet.")
    fight = tx.header.fight
    if fight and tx.header.turn:
        raise Refused("A fight is on already. End it first, or change its order.")
    if fight is None:
        _open(tx, command.name)
    elif command.name:
        tx.set(fight=evolve(fight, name=command.name))
    with turns.rearranging(tx):
        scores = {card: score for card, score in command.scores.items() if card in tx.cards}
        blank = [
            row
            for row in rows_of(tx.table.cards)
            if not any(scores.get(card.id, card.initiative) for card in row)
        ]
        initiative.slot_in(tx, scores | initiative.rolled(tx, blank, command.seed))
    initiative.say_order(tx)
    turns.give_turn_to_first_row(tx, afresh=fight is None)


def _open(tx: Transaction, name: str) -> None:
    retiming.from_the_first_round(tx)
    retiming.before_a_new_order(tx)
    turns.end_open_turns(tx)
    dismiss(tx, [card for card in tx.cards.values() if tx.header.fallen(card) and card.enemy])
    turns.count_afresh(tx)
    turns.begin_fight(tx, name)
    tx.say(f"The fight “{name}” begins." if name else "A fight begins.")


def start_is_undecided(tx: Transaction) -> bool:
    """Whether taking a turn would begin a fight, but for an enemy whom a waiting roll may fell."""
    if tx.header.fight or not any(tx.cards[card_id].is_foe for card_id in tx.waiting):
        return False
    return all(card.queue or tx.header.fallen(card) for card in tx.cards.values() if card.is_foe)


def set_initiative(tx: Transaction, scores: Mapping[str, str]) -> None:
    for card_id in scores:
        tx.card(card_id)
    with turns.rearranging(tx):
        initiative.slot_in(tx, scores)
    initiative.say_order(tx)


def opens_a_fight(tx: Transaction, command: BringOn) -> bool:
    encounter = tx.header.encounter(command.encounter)
    cards = encounter.cards if encounter and command.fight and not tx.header.fight else ()
    return any(card.enemy and (card.id in command.only or not command.only) for card in cards)


def _all_arrive_dead(tx: Transaction, command: BringOn) -> bool:
    """The time that the enemies missed may have killed them, which leaves nobody to fight."""
    cards = off_stage.find(tx, command.encounter).cards
    chosen = [
        card for card in cards if card.enemy and (card.id in command.only or not command.only)
    ]
    if any(card.left_at is None for card in chosen):
        return False
    trial = Transaction(tx.table, tx.command_id)
    off_stage.bring_on(trial, command.encounter, command.only)
    return all(_standing(trial, trial.cards[card.id]) is Standing.DEAD for card in chosen)


def bring_on(tx: Transaction, command: BringOn) -> None:
    """Bring cards on to start a fight. Nobody acts until the heroes' initiative is in."""
    opens = opens_a_fight(tx, command) and not _all_arrive_dead(tx, command)
    if opens:
        encounter = off_stage.find(tx, command.encounter)
        # Those left from an earlier fight wait under their own name, which is no fight's.
        leftover = any(
            card.left_at is not None and encounter.name in (card.name, *off_stage.by_kind([card]))
            for card in encounter.cards
        )
        _open(tx, "" if command.only or leftover else encounter.name)
    with turns.rearranging(tx):
        by_number = opens or any(card.initiative for card in tx.cards.values())
        peaceful = not (command.fight or tx.header.fight)
        cards = off_stage.bring_on(tx, command.encounter, command.only, peaceful=peaceful)
        slot_in_newcomers(tx, {card.id for card in cards}, command.seed if by_number else None)


def slot_in_newcomers(tx: Transaction, card_ids: Collection[str], seed: int | None) -> None:
    """A card that joins a group takes its initiative. New rows of enemies roll, given a seed."""
    new_rows = [row for row in rows_of(tx.table.cards) if row[0].id in card_ids]
    initiative.slot_in(tx, initiative.rolled(tx, new_rows, seed))
    if tx.header.fight:
        turns.join_fight(tx, [each for each in tx.cards if each in card_ids])


def end(tx: Transaction, values: Values) -> None:
    """`values` are for the game's own ending."""
    enemies = [card for card in tx.cards.values() if card.enemy]
    if tx.header.fight is None and not enemies:
        raise Refused("There is no fight to end.")
    retiming.before_a_new_order(tx, leaving={card.id for card in enemies})
    turns.end_open_turns(tx)
    retiming.between_turns(tx)
    ending = tx.game.fight_ending
    for card in list(tx.cards.values()):
        if ending and not card.enemy and jobs.touches(ending, card, tx.header.rulings):
            queues.enqueue(tx, card.id, jobs.job_for(tx.game, ending.id, values))
    if ending:
        off_stage.miss(tx, ending, values)
    name = tx.header.fight and tx.header.fight.name
    tx.say(f"The fight “{name}” is over." if name else "The fight is over.")
    dismiss(tx, [tx.cards[card.id] for card in enemies], values)
    close(tx)
    turns.count_afresh(tx)


def close(tx: Transaction) -> None:
    tx.set(fight=None)
    initiative.forget(tx)
    rounds_ahead.forget(tx)


def before_resting(tx: Transaction, taking_part: Collection[str]) -> None:
    """A rest ends any fight, whether or not the GM did. Beaten enemies don't stay for it."""
    beaten = [
        card for card in tx.cards.values() if card.id not in taking_part and tx.header.beaten(card)
    ]
    if beaten:
        with turns.rearranging(tx, start_turns=bool(tx.header.turn)):
            dismiss(tx, beaten)
    close(tx)


def after_time(tx: Transaction) -> None:
    """Count rounds afresh, unless a fight goes on or somebody's life still runs on them."""
    header, cards = tx.header, tx.cards.values()
    if header.fight and any(card.enemy and not header.beaten(card) for card in cards):
        return
    if not any(tx.game.clock.needs_rounds(card.state, header.rulings) for card in cards):
        if header.ended or header.owed:
            retiming.out_of_its_place(tx, tx.table)
        close(tx)
        turns.count_afresh(tx)


def dismiss(tx: Transaction, enemies: Collection[TableCard], values: Values = NO_VALUES) -> None:
    """The fight is over for these. The fallen are cleared away, and survivors go off stage."""
    ending = tx.game.fight_ending
    lost = {card.id for card in enemies if is_cleared_away(tx.header, card)}
    told = len(tx.lines)
    for card in enemies:
        if ending and card.id not in lost and jobs.touches(ending, card, tx.header.rulings):
            queues.enqueue(tx, card.id, jobs.job_for(tx.game, ending.id, values))
    # Only a waking or a death is worth the GM's reading.
    sentences, tx.lines = tx.lines[told:], tx.lines[:told]
    changed = {
        card.id for card in enemies if _standing(tx, card) != _standing(tx, tx.cards[card.id])
    }
    tx.lines += [line for line in paragraphs(sentences) if line.card in changed]
    cards = off_stage.take_from_the_stage(tx, [card.id for card in enemies])
    lost |= {card.id for card in cards if is_cleared_away(tx.header, card)}
    if lost:
        tx.say_hidden(
            f"Cleared away: {off_stage.names_and_counts(c for c in cards if c.id in lost)}."
        )
    off_stage.keep(tx, [card for card in cards if card.id not in lost])


def _standing(tx: Transaction, card: TableCard) -> Standing:
    return tx.game.standing(card.state, tx.header.rulings)


def is_cleared_away(table: Table, card: TableCard) -> bool:
    """True for the dead, and for beaten enemies that are numbered or in a group.

    An enemy with a name of its own is kept, as the GM may want it again.
    """
    if table.rules.standing(card.state, table.rulings) is Standing.DEAD:
        return True
    return table.beaten(card) and bool(card.group or names.split(card.name)[1])
