"""How two versions of a card or a table differ, in a player's words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine.fields import NO_VALUES, Kind
from woundcard.engine.records import Wording, fields_in
from woundcard.engine.words import counted, duration, listed
from woundcard.table import ancestry, effect_words, exports, jobs, labels
from woundcard.table.model import Table, TableCard, rows_of
from woundcard.table.progress import Progress


class Change(NamedTuple):
    event: str
    """As something that happened: `HP 20 → 12`. Only for a version that came from the other."""
    result: str = ""
    """The second version's value alone, `HP 12`, or blank if the change can't be put that way."""

    def of(self, name: str) -> "Change":
        return Change(*(words and f"{name}: {words}" for words in self))


def _from_to(label: str, was: str, now: str) -> Change:
    return Change(f"{label} {was} → {now}".strip(), f"{label}: {now}" if label else now)


def events(changes: list[Change]) -> list[str]:
    return [each.event for each in changes]


def results(changes: list[Change]) -> list[str]:
    return [each.result for each in changes if each.result]


def of_card(before: TableCard, after: TableCard, table: Table) -> list[Change]:
    """`table` gives the rules, and the names of those whose turns count an effect down."""
    if ancestry.contents(before) == ancestry.contents(after):
        return []
    found = [_from_to("Name", before.name, after.name)] if before.name != after.name else []
    values = list(_of_record(before.state, after.state, table.rules.wording))
    was, now = (table.rules.sheet(each.state, table.rulings).status for each in (before, after))
    if was != now and not any(each.result.endswith(now) for each in values):
        found.append(_from_to("", was, now))
    found += [*values, *_of_effects(before, after, table), *_of_queue(before, after, table)]
    return found or [Change("The turn has moved on", "Its own place in the turn")]


def _of_record(before: Any, after: Any, wording: Wording = NO_VALUES) -> Iterator[Change]:
    for field in fields_in(before, wording):
        old, new = getattr(before, field.id), getattr(after, field.id)
        if old == new or field.hidden:
            continue
        if field.kind is Kind.FLAG:
            label = field.label
            yield Change(label, label) if new else Change(f"No longer: {label}")
        elif field.kind is Kind.PART and field.show(old) == field.show(new):
            for was, now in zip(old, new, strict=True) if field.several else [(old, new)]:
                yield from (each.of(str(now)) for each in _of_record(was, now))
        else:
            yield _from_to(field.label, field.show(old), field.show(new))


def _of_effects(before: TableCard, after: TableCard, table: Table) -> Iterator[Change]:
    had = [(each.name, each.left) for each in before.effects]
    for effect in after.effects:
        if (effect.name, effect.left) in had:
            had.remove((effect.name, effect.left))
        else:
            words = f"{effect.name} ({effect_words.time_left(effect, table)})"
            yield Change(words, words)
    lasting = [each.name for each in after.effects]
    for name in (each.name for each in before.effects):
        if name in lasting:
            lasting.remove(name)
        else:
            yield Change(f"{name} has ended")


def _of_queue(before: TableCard, after: TableCard, table: Table) -> Iterator[Change]:
    was, now = _waiting(before, table), _waiting(after, table)
    for each in now:
        if each in was:
            was.remove(each)
        else:
            words = ", ".join(filter(None, each))
            yield Change(*[words[0].upper() + words[1:]] * 2)
    still = {name for name, _ in now}
    for name, how in was:
        if name not in still:
            yield Change(f"{name} is no longer waiting" if name else f"No longer {how}")


def _waiting(card: TableCard, table: Table) -> list[tuple[str, str]]:
    """Each act that has yet to land, and why. A roll that the clock asks for has no act's name."""
    found = [(jobs.name_of(table.rules, job), "still to land") for job in card.queue]
    if asked := jobs.waiting_on(table.rules, table.rulings, card):
        how = f"waiting on a {'roll' if asked.prompt.dice else 'choice'} ({asked.prompt.label})"
        so_far = f" after {counted(asked.answered, 'answer')}" if asked.answered else ""
        return [(found[0][0], how + so_far), *(each for each in found[1:] if each[0])]
    return [each for each in found if each[0]]


def of_table(before: Table, after: Table) -> list[Change]:
    before, after = exports.with_held_acts(before), exports.with_held_acts(after)
    found = [*_of_seats(before, after), *_of_stage(before, after), *_of_header(before, after)]
    if found or evolve(before, id=after.id) == after:
        return found
    return [Change("The clock or the turn has moved on", "Its own clock and turn")]


def _of_seats(before: Table, after: Table) -> Iterator[Change]:
    earlier, later = (
        {card.id: card for card in ancestry.every_card(each)} for each in (before, after)
    )
    for card in later.values():
        if was := earlier.get(card.id):
            found = of_card(was, card, after)
            if was.notes != card.notes:
                notes = f"Notes “{card.notes}”" if card.notes else ""
                found.append(Change(notes or "Notes removed", notes))
            if (was.enemy, was.group) != (card.enemy, card.group):
                found.append(Change("Another side or group", "Its side and group"))
            yield from (each if after.lone else each.of(card.name) for each in found)
    if joined := _names([card.name for card in later.values() if card.id not in earlier]):
        yield Change(f"Added: {joined}", joined)
    if left := _names([card.name for card in earlier.values() if card.id not in later]):
        yield Change(f"Removed: {left}")


def _of_stage(before: Table, after: Table) -> Iterator[Change]:
    earlier, later = ({card.id: card for card in each.cards} for each in (before, after))
    names = {each.name for each in before.off_stage}
    if prepared := _names([each.name for each in after.off_stage if each.name not in names]):
        yield Change(f"Off stage: {prepared}", f"Off stage: {prepared}")
    waited = (card for each in before.off_stage for card in each.cards)
    if entered := _names([card.name for card in waited if card.id in later]):
        yield Change(f"Brought on: {entered}", f"On stage: {entered}")
    if [each for each in earlier if each in later] != [each for each in later if each in earlier]:
        order = f"Turn order: {_names([row[0].row_name for row in rows_of(after.cards)])}"
        yield Change(order, order)


def _names(names: list[str]) -> str:
    return listed(names if len(names) < 9 else [*names[:7], f"{len(names) - 7} more"])


def _of_header(before: Table, after: Table) -> Iterator[Change]:
    if before.name != after.name:
        yield _from_to("Table name", before.name or "none", after.name or "none")
    was, now = (each.fight and (each.fight.name or "A fight") for each in (before, after))
    if was != now:
        yield Change(f"{now} has begun", f"{now}, under way") if now else Change(f"{was} is over")
    if before.moment != after.moment:
        yield _from_to("", before.moment, after.moment)
    if not after.lone and (acting := _acting(after)) not in ("", _acting(before)):
        yield Change(f"It is {acting}’s turn", f"{acting}’s turn")
    for ruling in after.rules.rulings:
        was, now = (ruling.describe(ruling.of(each.rulings)) for each in (before, after))
        if was != now:
            yield _from_to(ruling.title, was, now)
    for command in after.held:
        if command not in before.held:
            words = f"{labels.label_of(command, after)}, still to land"
            yield Change(words, words)
    if after.skip and after.skip != before.skip:
        words = f"{after.rules.action(after.skip.action).label}, {duration(after.skip.to_go)} to go"
        yield Change(words, words)


def _acting(table: Table) -> str:
    row = Progress(table).row
    return row[0].row_name if row and table.taking_turns else ""
