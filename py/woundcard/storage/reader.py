"""The one strict reader: raw data to tables and cards, checking types, ranges and invariants."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from woundcard import games
from woundcard.engine import Game, Refused, formulas
from woundcard.engine.fields import MAX_NAME, text
from woundcard.engine.records import check_limits
from woundcard.engine.words import YEAR
from woundcard.storage import shapes
from woundcard.table import (
    acts,
    ancestry,
    commands,
    corrections,
    effect_commands,
    helpers,
    initiative,
    jobs,
    off_stage,
    ordering,
)
from woundcard.table.history import MAX_LINES
from woundcard.table.model import (
    EFFECT_JOBS,
    ITS_OWN,
    MAX_ANSWERS,
    MAX_CARDS,
    MAX_HELD,
    MAX_SENTENCE,
    Command,
    Effect,
    Encounter,
    Job,
    JobKind,
    Line,
    Skip,
    Table,
    TableCard,
    check_room,
)

_ID = re.compile(r"[a-z0-9]{1,20}")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_LABEL = text("A label", longest=5 * MAX_NAME)
_SENTENCE = text("A line of the log", longest=MAX_SENTENCE)


@contextmanager
def refusing(opening: str) -> Iterator[None]:
    """Open any refusal with these words, and make what it quotes fit to print."""
    try:
        yield
    except Refused as refusal:
        raise Refused(opening + printable(str(refusal))) from None


def printable(reason: str) -> str:
    """A refusal may quote the very control character or half a surrogate pair that caused it."""
    return _UNPRINTABLE.sub("?", reason)


def check_id(identifier: str) -> None:
    if not _ID.fullmatch(identifier):
        raise Refused("An id takes 1 to 20 small letters and digits.")


def check_label(label: str) -> None:
    _LABEL.accept(label)


def check_distinct(identifiers: Iterable[str], what: str) -> None:
    listed = list(identifiers)
    if len(set(listed)) < len(listed):
        raise Refused(f"Two {what} have the same id.")


def read_table(raw: object) -> Table:
    if isinstance(raw, dict) and isinstance(cards := raw.get("cards"), list):
        check_room(cards=len(cards))
    return _checked_table(shapes.read(raw, Table, "The table"))


def _checked_table(table: Table) -> Table:
    table = evolve(table, rulings=games.load(table.game).accept_rulings(table.rulings))
    game = table.rules
    check_room(jobs=sum(len(card.queue) for card in table.cards))
    check_limits(table)
    _check_ids(filter(None, (table.id, table.turn)))
    for named in (table.ended, table.owed, table.begun, table.fight and table.fight.latecomers):
        _check_ids(named or ())
    _check_ids(table.helped)
    _check_ids(filter(None, table.helped.values()))
    ancestry.check(table.past, table.holder)
    off_stage.check_room_for(table.off_stage)
    check_distinct((each.id for each in table.off_stage), "encounters")
    waiting = (card for each in table.off_stage for card in each.cards)
    check_distinct((card.id for card in (*table.cards, *waiting)), "cards")
    if len(table.held) > MAX_HELD or not all(map(ordering.can_be_held, table.held)):
        raise Refused("The acts that are waiting make no sense.")
    check_distinct((command.id for command in table.held), "waiting acts")
    return evolve(
        table,
        held=tuple(_checked_command(game, command) for command in table.held),
        cards=tuple(_checked_card(game, card) for card in table.cards),
        skip=table.skip and _checked_skip(game, table.skip),
        off_stage=tuple(_checked_encounter(game, each) for each in table.off_stage),
    )


def read_encounter(game: Game[Any], raw: object) -> Encounter:
    return _checked_encounter(game, shapes.read(raw, Encounter, "The encounter"))


def _checked_encounter(game: Game[Any], encounter: Encounter) -> Encounter:
    check_id(encounter.id)
    check_limits(encounter)
    off_stage.check_room_for([encounter])
    check_distinct((card.id for card in encounter.cards), "cards")
    return evolve(encounter, cards=tuple(_checked_card(game, each) for each in encounter.cards))


def read_card(game: Game[Any], raw: object) -> TableCard:
    return _checked_card(game, shapes.read(raw, TableCard, "The card"))


def read_command(game: Game[Any], raw: object) -> Command:
    return _checked_command(game, shapes.read(raw, Command, "The command"))


def _checked_command(game: Game[Any], command: Command) -> Command:
    check_id(command.id)
    _check_ids(commands.cards_named(command))
    _check_ids(filter(None, [getattr(command, "encounter", "")]))
    match command:
        case commands.Act():
            planned = (value for plan in command.plans.values() for value in plan.values())
            for helper in filter(None, map(helpers.helper_in, planned)):
                check_id(helper)
        case commands.AddEffect(effect=effect):
            _check_ids(each for each in (effect.anchor, effect.source) if each not in ("", ITS_OWN))
        case commands.Reorder():
            _check_ids(command.leaders)
        case commands.StartFight() | commands.SetInitiative():
            _check_ids(command.scores)
        case commands.BringOn() | commands.Discard():
            _check_ids(command.only)
        case commands.EditOffStage():
            check_id(command.which)
        case commands.AddEncounter():
            encounter = _checked_encounter(game, Encounter(command.id, command.name, command.cards))
            command = evolve(command, cards=encounter.cards)
        case commands.Receive():
            command = evolve(
                command,
                cards=tuple(_checked_card(game, each) for each in command.cards),
                log=read_lines(shapes.write(command.log)),
            )
        case commands.CreateTable() | commands.ReplaceTable():
            command = evolve(
                command,
                table=_checked_table(command.table),
                log=read_lines(shapes.write(command.log)),
            )
    return ordering.checked(game, command)


def read_lines(raw: object) -> tuple[Line, ...]:
    """The end of a log: as much as a table keeps."""
    kept = raw[-MAX_LINES:] if isinstance(raw, list) else raw
    lines = shapes.read(kept, tuple[tuple[str, str, str, str, str], ...], "The log")
    return tuple(Line(*map(_SENTENCE.accept, line)) for line in lines)


def _check_ids(identifiers: Iterable[str]) -> None:
    for count, identifier in enumerate(identifiers, 1):
        if count > MAX_CARDS:
            raise Refused(f"The table names more than the {MAX_CARDS} cards that it may hold.")
        check_id(identifier)


def _checked_card(game: Game[Any], card: TableCard) -> TableCard:
    check_id(card.id)
    check_limits(card)
    try:
        ancestry.check(card.past)
        return evolve(
            card,
            effects=card.effects and _checked_effects(game, card.effects),
            initiative=card.initiative and initiative.accept(card.initiative),
            state=game.check(shapes.read(card.state, game.state, "The character")),
            queue=tuple(_checked_job(game, job) for job in card.queue),
            missed=tuple(_checked_job(game, job) for job in card.missed),
        )
    except Refused as refusal:
        raise Refused(f"{card.name}: {refusal}") from None


def _checked_effects(game: Game[Any], effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    check_distinct(filter(None, (each.id for each in effects)), "effects")
    for effect in effects:
        _check_ids(filter(None, [effect.anchor, effect.id]))
        _check_ids([effect.source] * (effect.source not in ("", ITS_OWN)))
        if (effect.has_rules or effect.pending) and not effect.id:
            raise Refused(f"The effect {effect.name} has no id.")
    return tuple(effect_commands.checked(game, each) for each in effects)


def _checked_job(game: Game[Any], job: Job) -> Job:
    if len(job.answers) > MAX_ANSWERS:
        raise Refused(f"A waiting roll holds at most {MAX_ANSWERS:,} answers.")
    _check_ids(filter(None, [job.turn, job.helper]))
    check_label(job.id)
    for prompt_id, answer in job.answers:
        check_label(prompt_id)
        check_label(answer if isinstance(answer, str) else str(answer))
    if not _makes_sense(game, job):
        raise Refused("A waiting roll makes no sense.")
    if job.dice:
        formulas.parse(job.dice)
    if job.stage is JobKind.CORRECT:
        return evolve(job, values=corrections.storable(job.values))
    return (
        evolve(job, values=jobs.without_defaults(game, job.action, job.values))
        if job.action
        else job
    )


def _makes_sense(game: Game[Any], job: Job) -> bool:
    timed = (JobKind.TICK, JobKind.CUT_SHORT, JobKind.CATCH_UP, JobKind.EFFECT_COUNTS)
    if (job.seconds and job.stage not in timed) or bool(job.effect) != (job.stage in EFFECT_JOBS):
        return False
    if (job.dice or job.half) and (job.stage is not JobKind.ACTION or "amount" not in job.values):
        return False
    if not job.action:
        return job.stage is JobKind.CORRECT or (
            not job.values and job.stage not in (*jobs.ACTIONS, JobKind.CUT_SHORT)
        )
    action = game.action(job.action)
    rules = {
        JobKind.ACTION: action.rule,
        JobKind.BEGIN: action.begin,
        JobKind.TICK: action.lasts,
        JobKind.CUT_SHORT: action.cut_short,
    }
    return rules.get(job.stage) is not None


def _checked_skip(game: Game[Any], skip: Skip) -> Skip:
    action = game.action(skip.action)
    if not action.lasts or skip.left > skip.length or (skip.times > 1 and not action.repeats):
        raise Refused("The skip of time in progress makes no sense.")
    if skip.length * skip.times > YEAR:
        raise Refused("One skip of time covers a year at most.")
    _check_ids(skip.plans)
    plans = {
        each: jobs.without_defaults(game, action.id, plan) for each, plan in skip.plans.items()
    }
    _check_ids(skip.helpers)
    helped = {each: acts.checked_plan(game, action, plan) for each, plan in skip.helpers.items()}
    return evolve(skip, plans=plans, helpers=helped)
