"""The creatures of SRD 5.1 and SRD 5.2.1, as a table of facts for each edition.

Beside the name and the reminders, each column is a value of the set-up. A blank takes its default.
"""

import csv
from functools import cache
from pathlib import Path

from woundcard.engine import Profile
from woundcard.engine.fields import parameters_of
from woundcard.games.fifth_edition.bestiary.reminders import reminder
from woundcard.games.fifth_edition.creature import new_creature


@cache
def creatures(edition: str) -> tuple[Profile, ...]:
    fields = {field.id: field for field in parameters_of(new_creature)}
    table = Path(__file__).with_name(f"{edition}.csv").read_text(encoding="utf-8")

    # Most cells repeat, and the first search waits for all of this.
    @cache
    def value(column: str, cell: str) -> object:
        return fields[column].parse(cell.split() if fields[column].several else cell)

    def profile(row: dict[str, str]) -> Profile:
        name, reminders = row.pop("name"), filter(None, row.pop("reminders").split(";"))
        setup = {column: value(column, cell) for column, cell in row.items() if cell}
        notes = "\n".join(f"• {reminder(*each.split(':'))}" for each in reminders)
        return Profile(name, setup | {"monster": True}, enemy=True, notes=notes)

    return tuple(map(profile, csv.DictReader(table.splitlines())))
