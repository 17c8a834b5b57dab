"""Telling cards of one kind apart by number: Wolf, Wolf 2, Wolf 3."""

import re
from collections.abc import Iterable

from attrs import evolve

from woundcard.engine.fields import MAX_NAME
from woundcard.table.model import TableCard

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})", re.DOTALL)
_LONGEST_STEM = MAX_NAME - len(" 9999")


def split(name: str) -> tuple[str, int]:
    """`Wolf 2` as `Wolf` and 2. A name with no number has 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def for_copies(card: TableCard, count: int, company: Iterable[TableCard]) -> list[str]:
    """Distinct names for so many of a card. Enemies' numbers carry on from those of their kind."""
    company, stem = list(company), card.name[:_LONGEST_STEM].rstrip()
    taken = {each.name for each in company}
    kin = (split(each.name) for each in company if each.enemy and card.enemy)
    last = max((number for name, number in kin if name == stem), default=0) % 8000
    last = last or int(card.name in taken)
    if count == 1 and not last:
        return [card.name]
    names = (f"{stem} {number}" for number in range(last + 1, last + count + len(taken) + 1))
    return [name for name in names if name not in taken][:count]


def told_apart(arriving: Iterable[TableCard], company: Iterable[TableCard]) -> list[TableCard]:
    """The arriving cards, with any that has the name of one in `company` given the next number."""
    arriving, clashing = list(arriving), {each.name for each in company}
    highest: dict[str, int] = {}
    for name in (*clashing, *(card.name for card in arriving if card.name not in clashing)):
        stem, number = split(name)
        highest[stem] = max(highest.get(stem, 1), number)
    for at, card in enumerate(arriving):
        if card.name in clashing:
            stem = split(card.name)[0]
            highest[stem] += 1
            arriving[at] = evolve(card, name=f"{stem[:_LONGEST_STEM]} {highest[stem] % 10_000}")
    return arriving
