"""What each viewer may know of a table. The player view, Share and print all start from here."""

from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from woundcard import games
from woundcard.engine import Standing, Tone
from woundcard.table.certain import certain_state
from woundcard.table.commands import AddCards, EditCard, StartFight, cards_named, is_hidden
from woundcard.table.model import ITS_OWN, MAX_CARDS, Command, Row, Table, TableCard
from woundcard.table.progress import Progress, acting_order, next_to_act


class Viewer(NamedTuple):
    enemies: bool = False
    """Whether enemies' cards are seen whole."""
    notes: bool = False
    only: Collection[str] | None = None
    """Limits the cards that are seen whole to these."""
    off_stage: bool = False


EVERYTHING = Viewer(enemies=True, notes=True, off_stage=True)
PLAYERS = Viewer()


class Glimpse(NamedTuple):
    """A card as anyone in the room can see it, with no number in it."""

    id: str
    name: str
    row_name: str
    look: str
    on_its_feet: bool
    tone: Tone = Tone.PLAIN


class TableView(NamedTuple):
    table: Table
    """With only the cards that are seen whole."""
    others: tuple[Glimpse, ...]
    acting: frozenset[str]


def view_for(table: Table, viewer: Viewer) -> TableView:
    def whole(card: TableCard) -> bool:
        return (viewer.enemies or not card.enemy) and (
            viewer.only is None or card.id in viewer.only
        )

    cards = tuple(
        card if viewer.notes else evolve(card, notes="") for card in filter(whole, table.cards)
    )
    seen, skip = {card.id for card in cards}, table.skip
    if viewer != EVERYTHING:
        cards = tuple(_without_unseen_sources(card, seen) for card in cards)
    if skip:
        plans, helpers = (
            {each: plan for each, plan in part.items() if each in seen}
            for part in (skip.plans, skip.helpers)
        )
        skip = evolve(skip, plans=plans, helpers=helpers)
    held = tuple(
        command
        for command in table.held
        if viewer == EVERYTHING
        or (seen.issuperset(cards_named(command)) and not _is_private(command))
    )
    off_stage = table.off_stage if viewer.off_stage and viewer.only is None else ()
    return TableView(
        evolve(table, cards=cards, skip=skip, held=held, off_stage=off_stage),
        tuple(_glimpse(table, card) for card in table.cards if card.id not in seen),
        frozenset(card.id for card in Progress(table).acting if table.taking_turns),
    )


class Place(NamedTuple):
    """A row of the turn order as anyone in the room may know it."""

    name: str
    cards: tuple[str, ...]
    acting: bool
    next: bool


def turn_order(table: Table) -> list[Place]:
    """From whoever is acting, round to the row before them. Fallen enemies are left out."""
    turns = table.taking_turns
    acting = {card.id for card in Progress(table).acting if turns and not table.fallen(card)}
    following = {card.id for card in next_to_act(table) if turns} - acting

    def place(row: Row) -> Place:
        ids = tuple(card.id for card in row if not (card.enemy and table.fallen(card)))
        return Place(
            row[0].row_name, ids, not acting.isdisjoint(ids), not following.isdisjoint(ids)
        )

    return [each for each in map(place, acting_order(table)) if each.cards]


def _without_unseen_sources(card: TableCard, seen: Collection[str]) -> TableCard:
    """That another card concentrates, and on what, is known only to those who see that card."""
    effects = tuple(
        each if each.source in ("", ITS_OWN) or each.source in seen else evolve(each, source="")
        for each in card.effects
    )
    return card if effects == card.effects else evolve(card, effects=effects)


def _is_private(command: Command) -> bool:
    return is_hidden(command) or isinstance(command, AddCards | EditCard | StartFight)


def _glimpse(table: Table, card: TableCard) -> Glimpse:
    ruled, state = tuple(table.rulings.items()), certain_state(table, card)
    return Glimpse(card.id, card.name, card.row_name, *_look(table.game, ruled, state))


@lru_cache(maxsize=MAX_CARDS)
def _look(game_id: str, ruled: tuple[tuple[str, Any], ...], state: Any) -> tuple[str, bool, Tone]:
    """How a card looks, in words. It is cached, as a live table asks again after every change."""
    rulings = dict(ruled)
    game = games.load(game_id).under(rulings)
    sheet = game.sheet(state, rulings)
    up = game.standing(state, rulings) is Standing.UP
    left = min(
        Fraction(each.value, max(1, each.maximum))
        for each in sheet.meters
        if not (each.minor or each.spare)
    )
    look, tone = _in_words(left) if up else (sheet.status, Tone.BAD)
    return look, up, tone


def _in_words(left: Fraction) -> tuple[str, Tone]:
    if left > Fraction(1, 2):
        return "Unhurt" if left >= 1 else "Hurt", Tone.PLAIN
    return ("Badly hurt", Tone.WARN) if left > Fraction(1, 4) else ("Reeling", Tone.BAD)
