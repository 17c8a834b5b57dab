"""Cards as they travel in a link: without their table's turn order or history."""

from collections.abc import Collection

from attrs import evolve

from woundcard.table import effect_timing, jobs, labels, rejoining, retiming
from woundcard.table.commands import cards_named
from woundcard.table.held_acts import with_held_acts
from woundcard.table.model import Alone, Encounter, Job, JobKind, Table, TableCard
from woundcard.table.transaction import on_this_clock
from woundcard.table.viewers import Viewer, view_for


def for_export(table: Table, viewer: Viewer) -> Table:
    """The cards that this viewer may see whole."""
    whole = with_held_acts(table)
    timed = rejoining.leaving(retiming.for_travel(whole, keeping_place=True))
    seen = view_for(timed, viewer).table
    cards = tuple(
        evolve(travelling(on_a_new_clock(card, table)), had_turn=_starts_a_turn_first(whole, card))
        for card in seen.cards
    )
    name = table.name if len(cards) > 1 else ""
    return Table(table.game, name=name, rulings=table.rulings, cards=cards, sent_at=table.sent_at)


def _starts_a_turn_first(table: Table, card: TableCard) -> bool:
    """Whether it is between two turns, and it matters that the next one starts before it ends.

    A lone card plays the end of a turn first, which would put an effect's doings out of order.
    A roll at the turn's start would come a round late. One at its end is best had at once.
    """
    starting = evolve(card, queue=(Job(JobKind.START_TURN),))
    rolls = card.reached and jobs.waiting_on(table.rules, table.rulings, starting)
    # Cards that are in a link already have no turn order to judge by.
    in_a_link = not (table.id or table.lone)
    counted = any(each.alone is not Alone.AS_USUAL for each in card.effects)
    return bool(rolls or counted or effect_timing.have_turns(card.effects)) and (
        card.had_turn or not (in_a_link or effect_timing.Order(table).place(card.id) == 0)
    )


def encounter_for_export(table: Table, encounter: Encounter, *, notes: bool) -> Table:
    cards = (travelling(evolve(card, next_night=0, nights=0, past="")) for card in encounter.cards)
    kept = tuple(card if notes else evolve(card, notes="") for card in cards)
    return Table(table.game, rulings=table.rulings, off_stage=(evolve(encounter, cards=kept),))


def travelling(card: TableCard) -> TableCard:
    """The card with nothing that points at a command.

    An effect may stay tied to the turn of a card that is left behind. Ends of rounds count it down
    while they are apart, and it has its own timing again when the card comes back.
    """
    queue = tuple(evolve(job, id="", turn="") for job in card.queue)
    return evolve(
        card, queue=queue, initiative="", left_at=None, missed=(), had_turn=False, peaceful=False
    )


def on_a_new_clock(card: TableCard, table: Table) -> TableCard:
    """The card at a table whose clock reads 0."""
    return evolve(card, next_night=max(0, card.next_night - table.seconds))


def on_the_senders_clock(sent: Table) -> Table:
    """A link's cards as a table of their own."""
    if not sent.sent_at:
        return sent
    cards = (evolve(card, next_night=on_this_clock(card, sent.sent_at)) for card in sent.cards)
    return evolve(sent, cards=tuple(cards), seconds=sent.sent_at, sent_at=0)


def left_behind(table: Table, card_ids: Collection[str]) -> list[str]:
    """The held acts on these cards that a link can't carry."""
    held = with_held_acts(table).held
    return [labels.act_of(each, table) for each in held if set(cards_named(each)) & set(card_ids)]
