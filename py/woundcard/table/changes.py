"""How two versions of a card or a table differ, in a player's words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine.fields import NO_VALUES, Field, Kind
from woundcard.engine.records import Wording, fields_in
from woundcard.engine.words import counted, duration, figure, listed
from woundcard.table import ancestry, effect_words, jobs, labels
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import Table, TableCard, rows_of
from woundcard.table.progress import Progress


class Change(NamedTuple):
    event: str
    """As something that happened: `HP 20 → 12`. Only for a version that came from the other."""
    result: str = ""
    """The second version's value alone, `HP 12`, or blank if the change can't be put that way."""
    counts: bool = False
    """It is of a number, which two different happenings may move alike."""

    def of(self, name: str) -> "Change":
        event, result = (words and f"{name}: {words}" for words in (self.event, self.result))
        return self._replace(event=event, result=result)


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
    # Previews play commands, and the command that takes a card in imports this module.
    from woundcard.table import previews

    was, now = previews.as_shown(table, before), previews.as_shown(table, after)
    found += _of_state(was.state, now.state, table)
    found += [*_of_effects(before, after, table), *_of_queue(before, after, table)]
    # The same waiting hit can bring two different cards to the same place.
    found = found or _of_state(before.state, after.state, table)
    if not found and before.state != after.state:
        return [Change("Small details have changed", "Its own small details")]
    return found or [Change("The turn has moved on", "Its own place in the turn")]


def _of_state(before: Any, after: Any, table: Table) -> list[Change]:
    before, after = (table.rules.in_play(each, table.rulings) for each in (before, after))
    was, now = (table.rules.sheet(each, table.rulings).status for each in (before, after))
    # A flag or a condition may be the status itself.
    said = (now, f"No longer: {was}", f"{was} removed") if was != now else ()
    told: defaultdict[str, list[Change]] = defaultdict(list)
    for field, change in _of_record(before, after, table.rules.wording):
        named = field.kind is Kind.PICK and field.several
        if change.event.removeprefix(f"{field.label}: " * named) not in said:
            told[field.told].append(change)
    found = [
        *(told["status"] if was == now else [_from_to("", was, now)]),
        *told[""],
        *(each for each in _of_hidden(before, after, table) if each.event not in said),
    ]
    clocks = [Change("Its timers have changed", "Its own timers")] if told["clock"] else []
    return [*(found or told["alone"]), *clocks]


def _of_record(
    before: Any, after: Any, wording: Wording = NO_VALUES
) -> Iterator[tuple[Field, Change]]:
    for field in fields_in(before, wording):
        old, new, label = getattr(before, field.id), getattr(after, field.id), field.label
        if old == new or field.hidden:
            continue
        if field.kind is Kind.FLAG:
            yield field, Change(label, label) if new else Change(f"No longer: {label}")
        elif field.several:
            yield from _of_list(field, old, new)
        elif field.kind is Kind.PART and field.show(old) == field.show(new):
            yield from _of_part(old, new)
        elif field.kind is Kind.NUMBER:
            yield field, _from_to(label, field.show(old), field.show(new))._replace(counts=True)
        else:
            now = field.show(new).replace(": ", ", ")
            was = "" if old == field.default else f"{field.show(old).replace(': ', ', ')} → "
            change = Change(was + now, now).of(label)
            # `Memory loss: None` would read as a thing that the card has.
            gone = new == field.default and field.kind is Kind.PICK and new == "none"
            yield field, change._replace(result=f"Without {label}") if gone else change


def _of_part(before: Any, after: Any) -> Iterator[tuple[Field, Change]]:
    return ((field, each.of(str(after))) for field, each in _of_record(before, after))


def _of_list(
    field: Field, old: tuple[Any, ...], new: tuple[Any, ...]
) -> Iterator[tuple[Field, Change]]:
    """What has come and gone, and what has changed within the parts that stay."""
    had, has = Counter(map(field.show, old)), Counter(map(field.show, new))
    for name in had | has:
        was, now = had[name], has[name]
        if was == now:
            continue
        if not now:
            change = Change(f"{name} removed", f"without {name}")
        elif (was, now) == (0, 1):
            change = Change(name, name)
        else:
            change = Change(
                f"{name} ×{was} → ×{now}" if was else f"{name} ×{now}", f"{name} ×{now}"
            )
        yield field, change.of(field.label)
    if field.kind is Kind.PART:
        earlier = list((Counter(old) - Counter(new)).elements())
        for part in (Counter(new) - Counter(old)).elements():
            if same := [each for each in earlier if str(each) == str(part)]:
                earlier.remove(same[0])
                yield from _of_part(same[0], part)


def _of_hidden(before: Any, after: Any, table: Table) -> Iterator[Change]:
    """What the card shows of the fields that no form has, such as the conditions from effects."""
    hidden = (each.id for each in fields_in(before, table.rules.wording) if each.hidden)
    without = evolve(after, **{name: getattr(before, name) for name in hidden})
    if without == after:
        return
    first, was, now = (table.rules.sheet(each, table.rulings) for each in (before, without, after))
    for old, new in zip(was.meters, now.meters, strict=False):
        if old.maximum != new.maximum:
            yield _from_to(f"Maximum {new.label}", figure(old.maximum), figure(new.maximum))
    at_first, had, has = (
        [chip.label for chip in sheet.chips if chip.lamp is not False]
        for sheet in (first, was, now)
    )
    yield from (Change(each, each) for each in has if each not in had and each not in at_first)
    yield from (
        Change(f"No longer: {each}") for each in had if each not in has and each in at_first
    )


def _of_effects(before: TableCard, after: TableCard, table: Table) -> Iterator[Change]:
    had = [(each.name, each.left) for each in before.effects]
    was, now = (
        [f"{each.name} ({effect_words.time_left(each, table)})" for each in card.effects]
        for card in (before, after)
    )
    for effect, words in zip(after.effects, now, strict=True):
        if (effect.name, effect.left) in had:
            had.remove((effect.name, effect.left))
        # A few seconds off a long effect don't show on its card, so they are no difference.
        elif now.count(words) > was.count(words):
            yield Change(words, words)
    lasting = [each.name for each in after.effects]
    for name in (each.name for each in before.effects):
        if name in lasting:
            lasting.remove(name)
        else:
            yield Change(f"{name} has ended")


class _Waiting(NamedTuple):
    act: str
    """Blank for a roll that the clock asks for."""
    why: str
    roll: str = ""


def _of_queue(before: TableCard, after: TableCard, table: Table) -> Iterator[Change]:
    was, now = _waiting(before, table), _waiting(after, table)
    for each in now:
        if each in was:
            was.remove(each)
        else:
            words = ", ".join(filter(None, (each.act, each.why + each.roll)))
            yield Change(told := words[0].upper() + words[1:], told)
    still = {each.act for each in now}
    for act, why, _ in was:
        if act not in still:
            # The roll goes unnamed: under the rulings that come with it, it may read as another.
            yield Change(f"{act} is no longer waiting" if act else f"No longer {why}")


def _waiting(card: TableCard, table: Table) -> list[_Waiting]:
    found = [_Waiting(jobs.name_of(table.rules, job), "still to land") for job in card.queue]
    if asked := jobs.waiting_on(table.rules, table.rulings, card):
        so_far = f", after {counted(asked.answered, 'answer')}" if asked.answered else ""
        why, roll = (
            f"waiting on a {jobs.noun_for(asked.prompt)}",
            f" ({asked.prompt.label}){so_far}",
        )
        return [_Waiting(found[0].act, why, roll), *(each for each in found[1:] if each.act)]
    return [each for each in found if each.act]


def of_table(before: Table, after: Table) -> list[Change]:
    before, after = with_held_acts(before), with_held_acts(after)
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
    for ruling in after.rules.rulings_shown(after.rulings):
        old, new = (ruling.of(each.rulings) for each in (before, after))
        was, now = ruling.describe(old), ruling.describe(new)
        if was != now and ruling.field.kind is Kind.ROWS:
            yield Change(ruling.describe_change(old, new), now).of(ruling.title)
        elif was != now:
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
