"""The GM's hand: who is at the table, in what order, under which rulings, with which values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve

from woundcard.engine import Game, Refused
from woundcard.engine.fields import MAX_NAME, Values
from woundcard.engine.records import cells_of, check_limits, corrected, differences
from woundcard.engine.words import listed
from woundcard.table import effects, queues, turns
from woundcard.table.model import Card, Row, check_room, current_row, new_id, rows_of
from woundcard.table.play import Play


def new_card(game: Game[Any], name: str, setup: Values, **details: Any) -> Card:
    card = Card(new_id(), name, game.make(setup), **details)
    check_limits(card)
    return card


def seat(play: Play, cards: Iterable[Card]) -> None:
    """Add cards, or replace those with the same ids."""
    for card in cards:
        play.put(card)
    play.check_room()
    queues.settle_all(play)


def add(play: Play, card: Card, count: int = 1) -> list[Card]:
    """Add a card, or `count` numbered copies that carry on from any already here."""
    check_room(cards=len(play.cards) + count)
    stem = card.name[: MAX_NAME - 5]
    numbered = re.compile(re.escape(stem) + r" ([0-9]{1,4})")
    matches = (numbered.fullmatch(each.name) for each in play.cards.values())
    last = max((int(match[1]) for match in matches if match), default=0) % 9000
    cards = [card]
    if count > 1 or last:
        numbers = range(last + 1, last + count + 1)
        cards = [evolve(card, id=new_id(), name=f"{stem} {number}") for number in numbers]
    seat(play, cards)
    if count > 1:
        play.say(f"{cards[0].name} to {cards[-1].name} join the table.")
    else:
        play.say("Ready to play.", cards[0])
    return cards


def remove(play: Play, card_ids: Sequence[str]) -> None:
    if not card_ids:
        raise Refused("There is nobody to remove.")
    names = [play.card(card_id).name for card_id in card_ids]
    rows = rows_of(play.table.cards)
    to_come = rows[current_row(rows, play.shell.turn) :]
    for card_id in set(card_ids):
        del play.cards[card_id]
        play.waiting.discard(card_id)
    play.set(ended=tuple(each for each in play.shell.ended if each in play.cards))
    for card in [card for card in play.cards.values() if card.effects]:
        play.put(effects.standing_alone(card, play.cards))
    play.say(f"Removed from the table: {listed(names) if len(names) < 9 else len(names)}.")
    if (play.shell.turn or to_come[0][0].id) in card_ids:
        _hand_on_the_turn(play, to_come)


def _hand_on_the_turn(play: Play, to_come: list[Row]) -> None:
    """The acting card has left. Nobody may miss the start of a turn, or end one twice."""
    acting, *later = (tuple(card for card in row if card.id in play.cards) for row in to_come)
    if acting:
        play.set(turn=acting[0].id)
    elif following := next(filter(None, later), None):
        turns.start_turn(play, following)
    else:
        last = [card.id for row in rows_of(play.table.cards)[-1:] for card in row]
        ended = tuple(dict.fromkeys((*play.shell.ended, *last)))
        play.set(turn=last[0] if last else "", ended=ended)


def reorder(play: Play, leaders: Sequence[str]) -> None:
    """Put the rows in the order of these cards, one from each."""
    place = {card_id: at for at, card_id in enumerate(leaders)}
    rows = sorted(rows_of(play.table.cards), key=lambda row: place.get(row[0].id, len(place)))
    play.cards = {card.id: card for row in rows for card in row}
    names = [row[0].row_name for row in rows]
    play.say(f"Turn order: {', '.join(names[:12])}{'…' if len(names) > 12 else '.'}")


def give_turn(play: Play, card_id: str) -> None:
    card = play.card(card_id)
    play.set(turn=card_id)
    play.say(f"{card.row_name} to act.")


def rename(play: Play, name: str) -> None:
    play.set(name=name)
    check_limits(play.shell)
    play.say(f"The table is named {name}.")


def relabel(play: Play, card_id: str, **details: Any) -> None:
    """Change what the rules don't see: a card's name, notes, side or group."""
    before = play.card(card_id)
    after = evolve(before, **details)
    check_limits(after)
    play.put(after)
    if changes := listed(differences(evolve(before, notes=after.notes), after)):
        play.say(f"{changes}.", after)
    if before.notes != after.notes:
        play.say("Notes edited.", after)


def correct(play: Play, card_id: str, values: Values) -> None:
    """Set values by hand. No rule fires, and the result must pass as a save would."""
    card, game = play.card(card_id), play.game
    known = [cell.field.id for cell in cells_of(card.state)]
    if unknown := values.keys() - set(known):
        raise Refused(f"This card has no value “{min(unknown)[:40]}”. It has {listed(known)}.")
    state = corrected(card.state, values)
    if state == card.state:
        return
    state = game.check(game.reconcile(card.state, state))
    play.change(card_id, state=state)
    play.say(f"Corrected by hand: {'; '.join(differences(card.state, state))}.", card)
    queues.settle(play, card_id)


def set_rulings(play: Play, changes: Mapping[str, str]) -> None:
    before = play.shell.rulings
    after = play.game.accept_rulings({**before, **changes})
    play.set(rulings=after)
    for ruling in play.game.rulings:
        if ruling.of(before) != ruling.of(after):
            play.say(f"Ruling on {ruling.title}: {ruling.describe(ruling.of(after))}.")
    queues.settle_all(play)
