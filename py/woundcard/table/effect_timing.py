"""When effects act and are counted, as the jobs of their card's round."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from woundcard.engine import Due, Game, Rulings, Tone
from woundcard.engine.rounds import BETWEEN_ROUNDS, TURN, Phase, round_from, rounds_before
from woundcard.table import effect_jobs, rounds_ahead
from woundcard.table.effect_jobs import Effects
from woundcard.table.model import Alone, Counted, Effect, Job, JobKind, Table, Until
from woundcard.table.progress import Progress

Slots = dict[str, int]
"""For each effect's key, how many phases of its card's round pass before its time counts down."""
MOMENTS = {
    Alone.BEFORE_START: (Phase.START_TURN, False),
    Alone.AFTER_START: (Phase.START_TURN, True),
    Alone.AFTER_END: (Phase.END_TURN, True),
    Alone.BEFORE_CLOSE: (Phase.END_ROUND, False),
    Alone.AFTER_CLOSE: (Phase.TICK, True),
}


def heals(game: Game[Any], effect: Effect) -> bool:
    return effect.repeat is not None and game.effect_key(effect.repeat.key).tone is Tone.GOOD


def hurts(game: Game[Any], effect: Effect) -> bool:
    tone = effect.repeat and game.effect_key(effect.repeat.key).tone
    return tone in (Tone.BAD, Tone.WARN)


def around(game: Game[Any], effects: Effects, phase: Phase) -> tuple[list[Job], list[Job]]:
    """The jobs before and behind the game's own rule for a phase.

    Healing comes first and harm afterwards, so that nobody whom an effect has just raised or
    felled makes that same moment's roll for the dying. Saves come last.
    """
    before, harm, saves = list[Job](), list[Job](), list[Job]()
    at_end = phase is Phase.END_TURN
    for effect in effects if phase in TURN else ():
        if effect.repeat and effect.repeat.at_end == at_end:
            job = Job(JobKind.EFFECT_REPEATS, effect=effect.key)
            (before if heals(game, effect) else harm).append(job)
        if effect.save and effect.save.at_end == at_end:
            saves.append(Job(JobKind.EFFECT_SAVE, effect=effect.key))
    return before, harm + saves


def turn_jobs(game: Game[Any], effects: Effects, phase: Phase) -> list[Job]:
    before, behind = around(game, effects, phase)
    return [*before, Job(JobKind(phase)), *behind]


def closing_jobs(seconds: int) -> list[Job]:
    """What every card plays as a round ends."""
    return [Job(JobKind(each), seconds=seconds * (each is Phase.TICK)) for each in BETWEEN_ROUNDS]


def counts(effects: Iterable[Effect], seconds: int = 0) -> list[Job]:
    """A countdown job for each effect that acts. It takes off these seconds, or else one turn."""
    keys = dict.fromkeys(each.key for each in effects if each.acts)
    return [Job(JobKind.EFFECT_COUNTS, effect=key, seconds=seconds) for key in keys]


def time_counts(effects: Effects, seconds: int) -> list[Job]:
    return counts((each for each in effects if seconds and each.until is Until.SECONDS), seconds)


def slot_counts(effects: Effects, slots: Slots, slot: int) -> list[Job]:
    return counts(each for each in effects if slots.get(each.key) == slot)


def round_jobs(game: Game[Any], effects: Effects, place: int, slots: Slots, tick: Job) -> list[Job]:
    """A card's whole round, from the present turn to that turn again, with no turns passed."""
    jobs = slot_counts(effects, slots, 0)
    for done, phase in enumerate(round_from(place), 1):
        if phase is Phase.TICK:
            jobs += [tick, *time_counts(effects, tick.seconds)]
        else:
            jobs += turn_jobs(game, effects, phase)
        jobs += slot_counts(effects, slots, done)
    return jobs


def need_rounds(game: Game[Any], rulings: Rulings, state: Any, effects: Effects) -> bool:
    return any(
        (each.acts and each.by_turns)
        or effect_jobs.save_of(game, rulings, state, each)
        or (each.repeat and effect_jobs.would_change(game, rulings, state, each.repeat))
        for each in effects
    )


def seconds_left(effects: Effects) -> list[int]:
    """The seconds left on each effect that acts and is timed by the clock."""
    return [each.left for each in effects if each.acts and each.until is Until.SECONDS]


def have_turns(effects: Effects) -> bool:
    return any(each.repeat or each.save for each in effects)


def next_stop(effects: Effects, due: Due | None, a_round: int) -> int | None:
    """How far a card's time can jump, given what its game has due. At 0, a round must be played."""
    if not (waits := seconds_left(effects) + ([max(1, due.seconds)] if due else [])):
        return None
    return rounds_before(min(waits), a_round) if have_turns(effects) else min(waits)


def repeats_in(effect: Effect) -> Phase:
    return Phase.END_TURN if effect.repeat and effect.repeat.at_end else Phase.START_TURN


def counted_in(effect: Effect) -> tuple[Phase, bool]:
    """The phase that counts it down, and whether the phase's jobs go first."""
    if effect.alone in MOMENTS:
        return MOMENTS[effect.alone]
    if effect.counted is not Counted.AT_START:
        return repeats_in(effect), effect.counted is Counted.AFTER_REPEAT
    if effect.until is Until.TURN_END:
        return Phase.END_TURN, True
    # What acts as a turn starts does so once more before that turn ends it.
    return Phase.START_TURN, any(each and not each.at_end for each in (effect.repeat, effect.save))


class Order:
    """The order of everyone's phases, in a round that runs from the present turn."""

    def __init__(self, table: Table) -> None:
        self._progress, self._between = Progress(table), table.round_over
        # With no phase left to pass over, an effect may still have a count to spend.
        self._ahead = {
            card.id: (card, rounds_ahead.phases_ahead(table, card, self._place(card.id)))
            for card in table.cards
            if card.ahead and rounds_ahead.spends_tallies(table, card)
        }
        self.rows = {card.id: at for at, row in enumerate(self._progress.rows) for card in row}

    def _place(self, card_id: str) -> int:
        # Between rounds, every turn is still to come.
        return 1 if self._between else self._progress.place(card_id)

    def place(self, card_id: str) -> int:
        """Where in its round a card goes on from. One that has played ahead passes over that."""
        if card_id not in self._ahead or not (phases := self._ahead[card_id][1]):
            return self._place(card_id)
        return {Phase.START_TURN: 0, Phase.END_TURN: -1, Phase.TICK: 1}[phases[-1]]

    def slots(self, card_id: str, effects: Effects) -> Slots:
        """When each of a card's effects counts down. This must match what `turns.py` does."""
        if card_id not in self._ahead:
            return self._slots(card_id, effects)
        later = self._slots_once_caught_up(card_id, effects)
        return {key: (slot - 1) % len(Phase) + 1 for key, slot in later.items()}

    def phases_before_count(self, card_id: str, effect: Effect) -> tuple[Phase, ...]:
        """What the card plays, from where it has got to, before the effect next counts down."""
        played_ahead = card_id in self._ahead and any(
            rounds_ahead.tally_of(self._ahead[card_id][0], effect.key).counts
        )
        slots = self._slots_once_caught_up if played_ahead else self.slots
        return round_from(self.place(card_id))[: max(0, slots(card_id, (effect,))[effect.key])]

    def lengthened(self, card_id: str, effects: Effects) -> Effects:
        """Slots fall in every round, so a count that has been played ahead is given back."""
        later = self._slots_once_caught_up(card_id, effects) if card_id in self._ahead else {}
        return tuple(
            evolve(each, left=each.left + (slot - 1) // len(Phase))
            if (slot := later.get(each.key, 0)) > len(Phase)
            else each
            for each in effects
        )

    def _slots_once_caught_up(self, card_id: str, effects: Effects) -> Slots:
        card, phases = self._ahead[card_id]
        return {
            key: slot + len(Phase) * rounds_ahead.tally_of(card, key).rounds - len(phases)
            for key, slot in self._slots(card_id, effects).items()
        }

    def on_the_way(self, game: Game[Any], card_id: str, seconds: int) -> list[Job]:
        """What a card that is ahead plays while its fight catches up, such as a new effect."""
        if card_id not in self._ahead:
            return []
        card, phases = self._ahead[card_id]
        effects, jobs = card.effects, list[Job]()
        slots = self._slots(card_id, effects)
        counted_after = {key: range(at, len(phases) + 1, len(Phase)) for key, at in slots.items()}
        for done, phase in enumerate((None, *phases)):
            due = [each for each in effects if done in counted_after.get(each.key, ())]
            if phase is Phase.TICK:
                due += [each for each in effects if each.until is Until.SECONDS]
            elif phase:
                in_phase = (
                    turn_jobs(game, effects, phase) if phase in TURN else closing_jobs(seconds)
                )
                card, to_play = rounds_ahead.passing(card, phase, in_phase)
                jobs += to_play
            card, due = rounds_ahead.counting(card, due)
            jobs += time_counts(tuple(due), seconds) + counts(e for e in due if e.by_turns)
        return jobs

    def _slots(self, card_id: str, effects: Effects) -> Slots:
        counted = [each for each in effects if each.acts and each.by_turns]
        own = [self._moment(card_id, phase) for phase in Phase] if counted else []
        return {each.key: sum(at < self._count(card_id, each) for at in own) for each in counted}

    def _count(self, card_id: str, effect: Effect) -> tuple[int, ...]:
        if (anchor := effect.counted_by(card_id)) not in self.rows:
            return (*self._moment(card_id, Phase.TICK), 1)
        phase, played = counted_in(effect)
        moment = self._moment(anchor, phase)
        return (*moment, 1) if played else moment

    def _moment(self, card_id: str, phase: Phase) -> tuple[int, ...]:
        """Sorts as this round's turns, the round's end, and then the next round's turns."""
        if phase not in TURN:
            return 1, phase is Phase.TICK
        place, row = self._place(card_id), self.rows[card_id]
        if phase is Phase.START_TURN:
            return 0 if place > 0 else 2, row, 0
        return 0 if place >= 0 else 2, row if place else -1, 1
