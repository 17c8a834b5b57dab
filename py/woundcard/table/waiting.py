"""What has been entered and has not landed yet, in a player's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from woundcard.engine.words import counted, listed
from woundcard.table import jobs, labels
from woundcard.table.commands import EndFight, NextRound, NextTurn, cards_named
from woundcard.table.model import Command, JobKind, Table, TableCard

_MOST_COUNTED = 12


class HeldAct(NamedTuple):
    id: str
    """The id to give to `TakeBack`. Blank if it can't be taken back alone."""
    name: str
    until: str = ""
    """When it lands, if it waits for all of a skip and not only for the roll."""


def held_on(table: Table, card: TableCard) -> list[HeldAct]:
    """The acts that follow the roll on this card, in the order that they will land."""
    game = table.rules
    queued = []
    for job in card.queue[1:]:
        if jobs.is_an_act(game, job):
            queued.append(HeldAct("" if job.sent else job.id, jobs.name_of(game, job)))
        elif table.lone and job.stage is JobKind.END_TURN and not table.skip:
            rest = f"the rest of the {game.round_word}"
            queued.append(HeldAct("", game.round_button if table.round_over else rest))
    held: list[Command] = []
    for each in reversed(table.held):
        own = table.lone or card.id in cards_named(each) or isinstance(each, EndFight)
        # A turn that comes first may harm the card before its own act can help.
        if own or (held and isinstance(each, NextRound | NextTurn)):
            held.insert(0, each)
    until = end_of_time(table)
    return [*queued, *(HeldAct(each.id, labels.act_of(each, table), until) for each in held)]


def end_of_time(table: Table) -> str:
    """What a held act waits until, if time is passing. Blank once only its last rolls are left."""
    if not (table.skipping and table.skip and table.skip.to_go):
        return ""
    return "time is up or paused" if table.lone else "time is up or the GM pauses it"


def held_at(table: Table) -> list[HeldAct]:
    return [HeldAct(each.id, labels.label_of(each, table)) for each in table.held]


def commands_waiting(table: Table) -> set[str]:
    """The ids of those that are held, or are in a hero's queue."""
    queued = {job.command for card in table.cards for job in card.queue if not card.enemy}
    return queued | {command.id for command in table.held}


def is_queued(table: Table, command: Command) -> bool:
    return any(job.command == command.id for card in table.cards for job in card.queue)


def by_roll(table: Table) -> list[list[TableCard]]:
    """The cards that owe a roll or a choice, with those that share one throw together."""
    rolls: dict[str, list[TableCard]] = {}
    for card in table.cards:
        if card.queue:
            job = card.queue[0]
            asked = job.dice and job.id and jobs.waiting_on(table.rules, table.rulings, card)
            shared = asked and asked.prompt.id == "amount"
            rolls.setdefault(job.id if shared else card.id, []).append(card)
    return list(rolls.values())


def with_the_same_choice(table: Table, card: TableCard) -> Iterator[tuple[TableCard, jobs.Asked]]:
    """The other targets of this card's act that wait on the very same choice, with no dice."""
    others = [
        each
        for each in (table.cards if card.queue and card.queue[0].id else ())
        if each.id != card.id and each.queue and each.queue[0].id == card.queue[0].id
    ]
    mine = jobs.waiting_on(table.rules, table.rulings, card) if others else None
    for each in others if mine and jobs.noun_for(mine.prompt) == "choice" else ():
        theirs = jobs.waiting_on(table.rules, table.rulings, each)
        if mine and theirs and theirs.prompt == mine.prompt:
            yield each, theirs


def how_many(table: Table, owing: Sequence[Sequence[TableCard]]) -> str:
    """`3 rolls`, or `1 roll and 2 choices`. In a crowd, the first few stand for all."""
    asked = (jobs.waiting_on(table.rules, table.rulings, each[0]) for each in owing[:_MOST_COUNTED])
    nouns = Counter(jobs.noun_for(each.prompt) if each else "roll" for each in asked)
    if len(owing) <= _MOST_COUNTED:
        return listed(counted(nouns[noun], noun) for noun in ("roll", "choice") if nouns[noun])
    return f"{len(owing)} {listed(f'{noun}s' for noun in ('roll', 'choice') if nouns[noun])}"


def cause(table: Table, among: Sequence[TableCard] = ()) -> str:
    """What there is to wait for: `the roll (Guard)`, `Mira’s roll (Stamina)`, or `3 rolls`."""
    ids = {card.id for card in among}
    owing = [cards for cards in by_roll(table) if not ids or any(e.id in ids for e in cards)]
    if not owing:
        return "the GM’s table"  # A seat isn't shown an enemy's rolls, and may be offline.
    asked = jobs.waiting_on(table.rules, table.rulings, owing[0][0]) if len(owing) == 1 else None
    if asked is None:
        return how_many(table, owing)
    whose = "the" if table.lone or owing[0][1:] else f"{owing[0][0].name}’s"
    return f"{whose} {jobs.noun_for(asked.prompt)} ({asked.prompt.label})"
