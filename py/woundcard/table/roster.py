"""Who is at the table, in what order, and under which rulings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused, Ruling, Rulings
from woundcard.engine.fields import Values
from woundcard.engine.records import check_limits, differences
from woundcard.engine.words import change, listed
from woundcard.table import fights, initiative, jobs, names, off_stage, queues, turns
from woundcard.table.commands import Act, AddCards
from woundcard.table.model import Table, TableCard, check_room, new_id, rows_of
from woundcard.table.transaction import Transaction


def new_card(game: Game[Any], name: str, setup: Values, **details: Any) -> TableCard:
    card = TableCard(new_id(), name, game.make(setup), **details)
    check_limits(card)
    return card


def add(tx: Transaction, command: AddCards) -> None:
    """Add a card, or numbered copies that carry on from any already there."""
    encounter = off_stage.find(tx, command.encounter) if command.encounter else None
    company = encounter.cards if encounter else tuple(tx.cards.values())
    check_room(cards=len(company) + command.count)
    card = new_card(tx.game, command.name, command.setup, enemy=command.enemy, group=command.group)
    card = evolve(card, notes=command.notes)
    # The ids come from the command's, so that playing it on a copy makes the same cards.
    cards = {
        (card_id := f"{command.id[:16]}{at or ''}"): evolve(card, id=card_id, name=name)
        for at, name in enumerate(names.for_copies(card, command.count, company))
    }
    for card_id, differs in zip(cards, command.each, strict=False):
        cards[card_id] = evolve(cards[card_id], state=tx.game.make(command.setup | differs))
    if not cards.keys().isdisjoint(each.id for each in company):
        raise Refused(f"{card.name} is here already.")
    first, last = next(iter(cards.values())), next(reversed(cards.values()))
    if encounter:
        off_stage.add_cards(tx, encounter.id, list(cards.values()))
        return
    if first is last:
        tx.say("Added to the table.", first)
    else:
        tx.say(f"{first.name} to {last.name} join the table.")
    with turns.rearranging(tx):
        tx.cards.update(cards)
        by_number = any(each.initiative for each in company)
        fights.slot_in_newcomers(tx, cards, command.seed if by_number else None)


def remove(tx: Transaction, card_ids: Sequence[str]) -> None:
    if not card_ids:
        raise Refused("There is nobody to remove.")
    cards = [tx.card(card_id) for card_id in card_ids]
    for card in cards:
        if dropped := listed(filter(None, (jobs.name_of(tx.game, job) for job in card.queue))):
            tx.say(f"Leaves before {dropped} can land.", card)
    who = listed(card.name for card in cards) if len(cards) < 9 else len(cards)
    tx.say(f"Removed from the table: {who}.")
    with turns.rearranging(tx):
        off_stage.take_from_the_stage(tx, card_ids)


def reorder(tx: Transaction, leaders: Sequence[str]) -> None:
    """Put the rows in the order of these cards, one from each."""
    place = {card_id: at for at, card_id in enumerate(leaders)}
    rows = sorted(rows_of(tx.table.cards), key=lambda row: place.get(row[0].id, len(place)))
    with turns.rearranging(tx):
        tx.cards = {card.id: card for row in rows for card in row}
    initiative.say_order(tx)


def rename(tx: Transaction, name: str) -> None:
    tx.set(name=name)
    check_limits(tx.header)
    tx.say(f"The table is named {name}.")


def relabel(tx: Transaction, card_id: str, details: Values) -> None:
    before = tx.card(card_id)
    after = evolve(before, **details)
    check_limits(after)
    with turns.rearranging(tx) if after.group != before.group else nullcontext():
        tx.put(after)
    if changes := listed(differences(evolve(before, notes=after.notes), after)):
        tx.say(f"{changes}.", after)
    if before.notes != after.notes:
        # Players at a live table read the lines that are filed under their cards.
        tx.lines.append(tx.line("Notes edited.", after)._replace(card=""))


def set_rulings(tx: Transaction, changes: Mapping[str, Any]) -> None:
    before = tx.header.rulings
    after = tx.game.accept_rulings({**before, **changes})
    _refuse_to_swap_a_rest(tx.table, after)
    was = tx.table
    tx.set(rulings=after)
    say_what_reads_otherwise(tx, was)
    changed = changed_rulings(tx.game, before, after)
    # The main one is said last: the log is read newest first, and its last line stays on show.
    for at, ruling in enumerate(reversed(changed), 1):
        lead = f"Ruling {at} of {len(changed)}" if changed[1:] else "Ruling"
        value = ruling.describe_change(ruling.of(before), ruling.of(after)).removesuffix(".")
        value = f"“{value}”" if ruling.field.options else value
        tx.say(f"{lead} changed. {ruling.title}: {value}.")
    queues.settle_all(tx)


def say_what_reads_otherwise(tx: Transaction, was: Table, *, undone: bool = False) -> None:
    """New rulings may limit a card's pool or end its dying, with no change to what it stores."""
    by = "With the rules as they were" if undone else "By the new rules"
    for card in was.cards if was.rulings != tx.header.rulings else ():
        tables = (was, tx.header)
        stands_otherwise = len({e.rules.standing(card.state, e.rulings) for e in tables}) > 1
        if stands_otherwise:
            status = tx.game.under(tx.header.rulings).sheet(card.state, tx.header.rulings).status
            tx.say(f"{by}: {status}.", card)
        if len({each.rules.in_play(card.state, each.rulings) for each in tables}) > 1:
            old, new = (each.rules.sheet(card.state, each.rulings).meters[0] for each in tables)
            if old.value != new.value:
                tx.say(f"{by}, {new.label}: {change(old.value, new.value)}.", card)
            elif not stands_otherwise:
                sheet = tx.header.rules.sheet(card.state, tx.header.rulings)
                told = ", ".join(filter(None, (sheet.status, sheet.detail)))
                tx.say(f"{by}: {told}.", card)


def _refuse_to_swap_a_rest(table: Table, rulings: Rulings) -> None:
    """Where rulings define the rests, another could take the place of one that is under way."""
    game, under_way = table.rules, [table.skip.action] if table.skip else []
    under_way += (job.action for card in table.cards for job in card.queue if job.action)
    under_way += (each.action for each in table.held if isinstance(each, Act))
    for action in map(game.action, dict.fromkeys(under_way)):
        if (
            action.lasts
            and evolve(table, rulings=dict(rulings)).rules.action(action.id).label != action.label
        ):
            raise Refused(
                f"{action.label} is under way. Finish or stop it before changing the rests."
            )


def changed_rulings(game: Game[Any], before: Rulings, after: Rulings) -> list[Ruling]:
    """The changed rulings that still apply. Those that most others depend on come first."""
    changed = [each for each in game.rulings if each.of(before) != each.of(after)]
    shown = {each.id for each in game.rulings_shown(after)}
    leaders = [each.only_when[0] for each in game.rulings if each.only_when]
    return sorted(
        [each for each in changed if each.id in shown] or changed,
        key=lambda each: (each is game.named_by, -leaders.count(each.id)),
    )


@contextmanager
def refusing_deaths(tx: Transaction) -> Iterator[None]:
    """Refuses a change of rules under which an act that is waiting is sure to kill."""
    # Previews play commands, and the command that changes rulings imports this module.
    from woundcard.table import previews

    def dead() -> set[str]:
        table = tx.table
        return {card.id for card in table.cards if previews.is_sure_to_die(table, card)}

    before = dead()
    yield
    if killed := sorted(tx.cards[each].name for each in dead() - before):
        raise Refused(
            f"Under the new rules, what is still waiting would kill {listed(killed[:5])}. "
            "Answer the waiting rolls first."
        )
