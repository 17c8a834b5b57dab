"""Rounds that a card plays away from its fight, which that fight then doesn't play again.

Outside a fight a card keeps a tally for the game's own rules, and one for each effect. A link takes
them back, cut down to how far the card is ahead. In the fight they are spent as each phase comes.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Rulings
from woundcard.engine.rounds import Phase
from woundcard.table.model import (
    FOREVER,
    Effect,
    Job,
    JobKind,
    NextUp,
    Table,
    TableCard,
    Tally,
    Until,
)
from woundcard.table.transaction import Transaction

PHASES = (Phase.START_TURN, Phase.END_TURN, Phase.END_ROUND)
"""What a tally counts, in order."""
OWN_RULES = ""


def name_of(effect: Effect) -> str:
    return effect.key or effect.name


def tally_of(card: TableCard, name: str) -> Tally:
    return next((each for each in card.ahead if each.of == name), Tally(name))


def count(tally: Tally, phase: Phase) -> int:
    return tally.counts[PHASES.index(phase)]


def _plus(tally: Tally, phase: Phase, amount: int) -> Tally:
    counts = (n + amount * (each is phase) for each, n in zip(PHASES, tally.counts, strict=True))
    return Tally(tally.of, *(min(FOREVER, max(0, n)) for n in counts))


def with_phase(game: Game[Any], rulings: Rulings, card: TableCard, phase: Phase) -> TableCard:
    """The card once it has been given this phase to play, away from any fight."""
    names = [name_of(e) for e in card.effects if e.repeat or e.save or e.until is not Until.ENDED]
    # What waits in the queue may yet leave it dying.
    if card.queue or game.clock.needs_rounds(card.state, rulings):
        names.insert(0, OWN_RULES)
    return evolve(
        card,
        ahead=tuple(_plus(tally_of(card, name), phase, 1) for name in dict.fromkeys(names)),
        reached=card.reached and _plus(card.reached, phase, 1),
    )


def to_play(tx: Transaction, card_id: str, phase: Phase, jobs: Sequence[Job]) -> Sequence[Job]:
    """Those of a phase's jobs that the card has not played ahead."""
    card, header = tx.cards[card_id], tx.header
    if header.fight is None:
        if card.reached or (len(tx.cards) == 1 and tx.table.lone):
            tx.put(with_phase(tx.game, header.rulings, card, phase))
        return jobs
    if not card.ahead:
        return jobs
    # An effect's rounds are spent when it is counted down, which may be in anybody's turn.
    names = [OWN_RULES] if phase is Phase.END_ROUND else [each.of for each in card.ahead]
    played = _spend(tx, card, names, phase)
    return [job for job in jobs if job.effect not in played or _is_owed(card, job)]


def _is_owed(card: TableCard, job: Job) -> bool:
    """A link can part a repeat from the save that follows it. That save is still to be made."""
    effect = next((each for each in card.effects if each.key == job.effect), None)
    if job.stage is not JobKind.EFFECT_SAVE or not (effect and effect.repeat):
        return False
    repeats_in = Phase.END_TURN if effect.repeat.at_end else Phase.START_TURN
    return effect.next_up is not NextUp.EITHER and not count(tally_of(card, effect.key), repeats_in)


def to_count_down(tx: Transaction, card: TableCard, due: list[Effect]) -> list[Effect]:
    """Those of these effects that have not been counted down ahead."""
    if not (due and card.ahead and tx.header.fight):
        return due
    played = _spend(tx, card, map(name_of, due), Phase.END_ROUND)
    return [each for each in due if name_of(each) not in played]


def _spend(tx: Transaction, card: TableCard, names: Iterable[str], phase: Phase) -> set[str]:
    """Take this phase off each of these tallies that holds one, and say which did."""
    played = {name for name in names if count(tally_of(card, name), phase)}
    tallies = (_plus(each, phase, -(each.of in played)) for each in card.ahead)
    tx.change(card.id, ahead=tuple(each for each in tallies if any(each.counts)))
    return played


def start_afresh(tx: Transaction, card_id: str, name: str) -> None:
    """A new fall, or a new effect of the same name, owes all of its rounds."""
    if ahead := tx.cards[card_id].ahead:
        tx.change(card_id, ahead=tuple(each for each in ahead if each.of != name))


def forget(tx: Transaction) -> None:
    """A fight has begun or ended, or a skip has passed time: nobody is ahead any longer."""
    for card in [card for card in tx.cards.values() if card.ahead or card.reached]:
        tx.change(card.id, ahead=(), reached=None)


def lead(table: Table, card: TableCard, place: int) -> Tally:
    """How far ahead of its fight the card still is, given its place there in this round."""
    if not (card.ahead and card.reached and table.fight):
        return Tally()
    past = table.round - 1 + table.round_over
    here = past + (place <= 0), past + (place < 0), past
    return Tally(
        "", *(max(0, far - near) for far, near in zip(card.reached.counts, here, strict=True))
    )
