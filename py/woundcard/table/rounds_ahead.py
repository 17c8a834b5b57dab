"""Rounds that a card plays away from its fight, which that fight then doesn't play again.

Outside a fight a card keeps a tally for the game's own rules, one for the time on its timers, and
one for each effect. A timer that starts later than the others has its own. A link takes them back,
cut down to how far the card is ahead. In the fight they are spent as each phase comes.
A table with no fight does the same for a card that arrives with a turn's roll waiting.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Referee, Rulings, Standing
from woundcard.engine.clock import unchanged
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.rounds import Phase, round_from, rule_of
from woundcard.engine.words import counted
from woundcard.table.model import (
    FOREVER,
    ROUND_JOBS,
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
TIME = "timers"
NO_FIGHT = "no fight"
"""What a card's `reached` is of, if it is ahead of a table that takes turns with no fight on."""
_TIMER = "timer: "
_MOST_FORESEEN = 100
"""Rounds. A file may claim any lead."""


def spends_tallies(table: Table, card: TableCard) -> bool:
    """Whether this table spends the card's tallies. Any other adds to them."""
    return table.fight is not None or is_ahead_with_no_fight(card)


def is_ahead_with_no_fight(card: TableCard) -> bool:
    return card.reached is not None and card.reached.of == NO_FIGHT


def name_of(effect: Effect) -> str:
    return effect.key or effect.name


def tally_of(card: TableCard, name: str) -> Tally:
    return next((each for each in card.ahead if each.of == name), Tally(name))


def of_timers(card: TableCard) -> list[Tally]:
    return [each for each in card.ahead if each.of == TIME or each.of.startswith(_TIMER)]


def worth_keeping(tallies: Iterable[Tally]) -> tuple[Tally, ...]:
    """A late timer's tally matters even at 0, for as long as it is behind the others'."""
    tallies = list(tallies)
    rounds = sum(each.rounds for each in tallies if each.of == TIME)
    return tuple(
        each
        for each in tallies
        if (each.rounds < rounds if each.of.startswith(_TIMER) else any(each.counts))
    )


def _still_held(card: TableCard) -> list[Tally]:
    """The card's tallies, less those of effects that have ended."""
    names = {OWN_RULES, *map(name_of, card.effects), *(each.of for each in of_timers(card))}
    return [each for each in card.ahead if each.of in names]


def leads(table: Table, card: TableCard) -> dict[str, int]:
    """By tally, the rounds in which its fight will pass over something that the card would do."""
    clock = table.rules.clock

    def lead(tally: Tally) -> int:
        if tally.of == OWN_RULES:
            acting = [each for each in PHASES if rule_of(clock, each) is not unchanged]
            if not clock.needs_rounds(card.state, table.rulings):
                return 0
            if len(acting) == 1:
                return count(tally, acting[0])
        elif tally in of_timers(card) and not clock.running(card.state):
            return 0
        # A turn that has only started counts as a round when there is no other, if it did anything.
        started = tally.starts > 0 and _acts_in(table, card, tally.of, Phase.START_TURN)
        ends = tally.ends if _acts_in(table, card, tally.of, Phase.END_TURN) else 0
        return max(ends, tally.rounds, int(started))

    found = {each.of: lead(each) for each in _still_held(card) if spends_tallies(table, card)}
    return {name: rounds for name, rounds in found.items() if rounds}


def _acts_in(table: Table, card: TableCard, name: str, phase: Phase) -> bool:
    """Whether what a tally is of does anything as the card's turn starts, or as it ends."""
    if name == OWN_RULES:
        with suppress(NeedsAnswer):
            after = rule_of(table.rules.clock, phase)(card.state, Referee(table.rulings))
            return bool(after != card.state)
        return True
    parts = (part for e in card.effects if name_of(e) == name for part in (e.repeat, e.save))
    return any(part and part.at_end == (phase is Phase.END_TURN) for part in parts)


def in_words(table: Table, card: TableCard) -> str:
    """`2 rounds ahead`, or blank if its fight has caught up."""
    rounds = max(leads(table, card).values(), default=0) if card.ahead else 0
    return f"{counted(rounds, table.rules.round_word)} ahead" if rounds else ""


def count(tally: Tally, phase: Phase) -> int:
    return tally.counts[PHASES.index(phase)]


def _plus(tally: Tally, phase: Phase, amount: int) -> Tally:
    counts = (n + amount * (each is phase) for each, n in zip(PHASES, tally.counts, strict=True))
    return Tally(tally.of, *(min(FOREVER, max(0, n)) for n in counts))


def with_phase(game: Game[Any], rulings: Rulings, card: TableCard, phase: Phase) -> TableCard:
    """The card once it has been given this phase to play, away from any fight."""
    names = [name_of(e) for e in card.effects if e.repeat or e.save or e.until is not Until.ENDED]
    # What waits in the queue may yet leave it dying.
    on_rounds = card.queue or game.clock.needs_rounds(card.state, rulings)
    if on_rounds or _has_repeats(card):
        names.insert(0, OWN_RULES)
    tallies = [_plus(tally_of(card, name), phase, 1) for name in dict.fromkeys(names)]
    if on_rounds or game.clock.running(card.state):
        timers = of_timers(card) or [Tally(TIME)]
        tallies += (_plus(each, phase, phase is Phase.END_ROUND) for each in timers)
    return evolve(
        card,
        ahead=worth_keeping(tallies),
        reached=card.reached and _plus(card.reached, phase, 1),
    )


def to_play(tx: Transaction, card_id: str, phase: Phase, jobs: Sequence[Job]) -> Sequence[Job]:
    """Those of a phase's jobs that the card has not played ahead."""
    card, header = tx.cards[card_id], tx.header
    if not spends_tallies(header, card):
        if card.reached or (len(tx.cards) == 1 and tx.table.lone):
            tx.put(with_phase(tx.game, header.rulings, card, phase))
        return jobs
    if card.ahead:
        card, jobs = passing(card, phase, jobs)
        tx.put(card)
    return jobs


def passing(card: TableCard, phase: Phase, jobs: Sequence[Job]) -> tuple[TableCard, list[Job]]:
    """The card with this phase spent, and the jobs that it still has to play in it."""
    if phase is Phase.END_ROUND:
        return _passing_the_close(card, jobs)
    after, played = _spent(card, [each.of for each in card.ahead], phase)
    return after, [job for job in jobs if job.effect not in played or _is_owed(card, job)]


def _passing_the_close(card: TableCard, jobs: Sequence[Job]) -> tuple[TableCard, list[Job]]:
    """An effect's rounds aren't spent here, but when it is counted down, in anybody's turn."""
    timers = [each.of for each in of_timers(card)]
    after, played = _spent(card, [OWN_RULES, *timers], Phase.END_ROUND)
    late = [each.removeprefix(_TIMER) for each in timers if each not in played]
    left: list[Job] = []
    for job in jobs:
        passed_over = (TIME if job.stage is JobKind.TICK else OWN_RULES) in played
        left += [evolve(job, timer=each) for each in late] if passed_over else [job]
    return after, left


def _is_owed(card: TableCard, job: Job) -> bool:
    """A link can part a repeat from the save that follows it. That save is still to be made."""
    effect = next((each for each in card.effects if each.key == job.effect), None)
    if job.stage is not JobKind.EFFECT_SAVE or not (effect and effect.repeat):
        return False
    repeats_in = Phase.END_TURN if effect.repeat.at_end else Phase.START_TURN
    return effect.next_up is not NextUp.EITHER and not count(tally_of(card, effect.key), repeats_in)


def to_count_down(tx: Transaction, card: TableCard, due: list[Effect]) -> list[Effect]:
    """Those of these effects that have not been counted down ahead."""
    if not (due and card.ahead and spends_tallies(tx.header, card)):
        return due
    card, due = counting(card, due)
    tx.put(card)
    return due


def counting(card: TableCard, due: Sequence[Effect]) -> tuple[TableCard, list[Effect]]:
    """The card with a count of each of these spent, and those that had none to spend."""
    card, played = _spent(card, map(name_of, due), Phase.END_ROUND)
    return card, [each for each in due if name_of(each) not in played]


def _spent(card: TableCard, names: Iterable[str], phase: Phase) -> tuple[TableCard, set[str]]:
    """Take this phase off each of these tallies that holds one, and say which did."""
    played = {name for name in names if count(tally_of(card, name), phase)}
    tallies = (_plus(each, phase, -(each.of in played)) for each in _still_held(card))
    return evolve(card, ahead=worth_keeping(tallies)), played


def after_job(tx: Transaction, before: TableCard) -> None:
    """Tallies lapse when what they were kept for is over, and what an act begins has none."""
    game, after = tx.game, tx.cards[before.id]
    # If a round's jobs wait behind this one, the tallies are theirs.
    last = not any(job.stage in ROUND_JOBS for job in after.queue)
    earlier, timers = ({*game.clock.running(each.state)} for each in (before, after))
    if lapses := _rules_start_afresh(tx, before, after, last=last):
        start_afresh(tx, before.id, OWN_RULES)
    if lapses and last and not earlier & timers:
        start_afresh(tx, before.id, TIME)
    elif changed := {_TIMER + each for each in earlier ^ timers}:
        kept = [each for each in tx.cards[before.id].ahead if each.of not in changed]
        # A round that waits behind this job has been counted already, and is the timer's first.
        rounds = sum(job.stage is JobKind.TICK for job in after.queue)
        begun = [Tally(_TIMER + each, rounds=rounds) for each in sorted(timers - earlier)]
        tx.change(before.id, ahead=worth_keeping([*kept, *begun]))


def _rules_start_afresh(
    tx: Transaction, before: TableCard, after: TableCard, *, last: bool
) -> bool:
    game, rulings = tx.game, tx.header.rulings
    was, now = (game.clock.needs_rounds(each.state, rulings) for each in (before, after))
    if before.queue[0].stage in ROUND_JOBS and _has_repeats(before):
        return False
    was_dying, dying = (game.standing(e.state, rulings) is Standing.DYING for e in (before, after))
    # A timer that counts rounds runs on through a fall, so the rounds that it has had still count.
    felled = dying and not was_dying and was != now
    begun = before.queue[0].stage not in ROUND_JOBS and (felled or not was)
    return bool((was and not now) or (last and (begun or not now)))


def _has_repeats(card: TableCard) -> bool:
    """An effect may fell it, or raise it, in any phase. The rules' tally then runs throughout."""
    return any(each.repeat for each in card.effects)


def start_afresh(tx: Transaction, card_id: str, name: str) -> None:
    """A new fall, or a new effect of the same name, owes all of its rounds."""
    if ahead := tx.cards[card_id].ahead:
        tx.change(card_id, ahead=worth_keeping(each for each in ahead if each.of != name))


def forget(tx: Transaction) -> None:
    """A fight has begun or ended, or a skip has passed time: nobody is ahead any longer."""
    for card in [card for card in tx.cards.values() if card.ahead or card.reached]:
        tx.change(card.id, ahead=(), reached=None)


def played_by_the_fight(table: Table, place: int) -> Tally:
    """For a card that has this place in the present round."""
    if table.round_over:
        return Tally("", table.round, table.round, table.round)
    past = table.round - 1
    return Tally("", past + (place <= 0), past + (place < 0), past)


def phases_ahead(table: Table, card: TableCard, place: int) -> list[Phase]:
    """The phases that the card has played and its fight has not, from this place in the round."""
    if not (card.ahead and card.reached and spends_tallies(table, card)):
        return []
    here, phases = played_by_the_fight(table, place), []
    for phase in islice(cycle(round_from(place)), len(Phase) * _MOST_FORESEEN):
        if phase in PHASES:
            if count(here, phase) >= count(card.reached, phase):
                break
            here = _plus(here, phase, 1)
        phases.append(phase)
    return phases
