"""The one strict reader: raw data to records, checking types, ranges and invariants."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_args

import cattrs
from attrs import evolve
from cattrs.cols import homogenous_tuple_structure_factory

from woundcard.engine import Game, Refused
from woundcard.engine.fields import MAX_NAME, text
from woundcard.engine.prompts import Answer
from woundcard.engine.records import check_limits
from woundcard.storage.formats import Raw
from woundcard.table import queues
from woundcard.table.model import MAX_CARDS, MAX_SENTENCE, Card, Job, Line, Stage, Table

Record = TypeVar("Record")

MAX_ANSWERS = 1_000

_ID = re.compile(r"[a-z0-9]{1,20}")
_LABEL = text("A label", longest=5 * MAX_NAME)
_SENTENCE = text("A line of the log", longest=MAX_SENTENCE)


def _exactly(kind: type, value: object, _declared: object = None) -> Any:
    # By default cattrs coerces: int(2.7) is 2 and bool("no") is true.
    if type(value) is not kind:
        raise TypeError
    return value


def _answer(value: object, _declared: object) -> Answer:
    if isinstance(value, list):
        return tuple(_exactly(int, face) for face in value)
    return str(_exactly(str, value))


_converter = cattrs.Converter(omit_if_default=True, forbid_extra_keys=True)
for _kind in (int, bool, str):
    _converter.register_structure_hook(_kind, partial(_exactly, _kind))
_converter.register_structure_hook(StrEnum, lambda value, declared: declared(_exactly(str, value)))
_converter.register_structure_hook_func(lambda declared: declared == Answer, _answer)


@_converter.register_structure_hook_factory(lambda declared: get_args(declared)[1:] == (...,))
def _list_hook(declared: Any, converter: cattrs.BaseConverter) -> Callable[[Any, Any], Any]:
    # Left to itself, cattrs would take any iterable for a list: a string, or an object's keys.
    hook = homogenous_tuple_structure_factory(declared, converter)
    return lambda value, _: hook(_exactly(list, value), declared)


def write(record: object) -> Any:
    """A record as raw data, with values at their default left out."""
    return _converter.unstructure(record)


def structure(raw: object, kind: type[Record]) -> Record:
    """Raw data as a record of the right types. Ranges are for the caller to check."""
    try:
        return _converter.structure(raw, kind)
    except (cattrs.BaseValidationError, TypeError, ValueError, KeyError, AttributeError) as error:
        problem = cattrs.transform_error(error, "")[0]
        complaint, _, path = problem.rpartition(" @ ")
        where = f"“{path.lstrip('.')[:80]}”: " if path else ""
        raise Refused(f"{where}{complaint[:120]}.") from None


def check_id(identifier: str) -> None:
    if not _ID.fullmatch(identifier):
        raise Refused("An id takes 1 to 20 small letters and digits.")


def check_label(label: str) -> None:
    _LABEL.accept(label)


def read_card(game: Game[Any], raw: object) -> Card:
    return _checked_card(game, structure(raw, Card))


def _checked_card(game: Game[Any], card: Card) -> Card:
    check_id(card.id)
    check_limits(card)
    try:
        for effect in card.effects:
            check_id(effect.anchor or card.id)
        state = game.check(structure(card.state, game.state))
        return evolve(card, state=state, queue=tuple(_checked_job(game, job) for job in card.queue))
    except Refused as refusal:
        raise Refused(f"{card.name}: {refusal}") from None


def _checked_job(game: Game[Any], job: Job) -> Job:
    if len(job.answers) > MAX_ANSWERS:
        raise Refused(f"A waiting roll holds at most {MAX_ANSWERS:,} answers.")
    for label, answer in job.answers:
        check_label(label)
        check_label(str(answer))
    if job.stage is Stage.BEGIN and not game.action(job.action).begin:
        raise Refused(f"“{job.action}” has no beginning to wait on.")
    if job.action or job.values or job.stage is Stage.ACTION:
        return evolve(job, values=queues.essential(game, job.action, job.values))
    return job


def read_table(raw: object) -> Table:
    if isinstance(raw, dict) and isinstance(cards := raw.get("cards"), list):
        check_count(len(cards))
    table = structure(raw, Table)
    game = table.rules
    check_limits(table)
    for identifier in (table.id, table.turn, *table.ended):
        check_id(identifier or "none")
    check_distinct(card.id for card in table.cards)
    if skip := table.skip:
        if not game.action(skip.action).lasts or skip.left > skip.length:
            raise Refused("The skip of time in progress makes no sense.")
        for card_id in skip.plans:
            check_id(card_id)
        plans = {
            card_id: queues.essential(game, skip.action, values)
            for card_id, values in skip.plans.items()
        }
        skip = evolve(skip, plans=plans)
    return evolve(
        table,
        rulings=game.accept_rulings(table.rulings),
        cards=tuple(_checked_card(game, card) for card in table.cards),
        skip=skip,
    )


def check_count(cards: int) -> None:
    if cards > MAX_CARDS:
        raise Refused(f"A table holds at most {MAX_CARDS} cards, not {cards:,}.")


def check_distinct(identifiers: Iterable[str]) -> None:
    listed = list(identifiers)
    if len(set(listed)) < len(listed):
        raise Refused("Two entries have the same id.")


def read_lines(raw: object) -> tuple[Line, ...]:
    if not isinstance(raw, list) or not all(
        isinstance(line, list) and len(line) == len(Line._fields) for line in raw
    ):
        raise Refused("The log is not a list of lines.")
    return tuple(Line(*map(_SENTENCE.accept, line)) for line in raw)


def only(data: Raw, *keys: str) -> Raw:
    """The data, if it has no key but these."""
    if not isinstance(data, dict):
        raise Refused("An entry is not an object.")
    if unknown := data.keys() - keys:
        raise Refused(f"“{min(unknown)[:40]}” is not something that Woundcard stores.")
    return data
