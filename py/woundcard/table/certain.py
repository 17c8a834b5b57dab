"""How a card stands for everyone else, while an act on it still waits for a roll."""

from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from woundcard.engine import Standing, Working
from woundcard.table import previews
from woundcard.table.commands import Act
from woundcard.table.model import MAX_CARDS, Effect, Job, Table, TableCard

_MOST_ENDS = 12
"""Each costs a preview of its own."""


def certain_state(table: Table, card: TableCard) -> Any:
    """With all that is certain of its queue. It is cached, so a whole table can be asked."""
    if not card.queue:
        return card.state
    queue = tuple(evolve(job, id="", turn="") for job in card.queue)
    ruled = tuple(table.rulings.items())
    return _worked_out(_Waiting(table.game, ruled, card.state, card.effects, queue))


def certain_words(table: Table, card: TableCard, command: Act) -> Working[list[str]]:
    """What an act that takes no time says behind a roll, if the card lives, whatever is rolled."""
    game, rulings = table.rules, table.rulings
    if not card.queue or game.action(command.action).lasts:
        return []
    ends = (yield from previews.pending(table, card.id)).ends.states
    alive = [each for each in ends if game.standing(each, rulings) is not Standing.DEAD]
    told = []
    for state in alive if len(alive) <= _MOST_ENDS else ():
        settled = evolve(card, state=state, queue=())
        cards = tuple(settled if each.id == card.id else each for each in table.cards)
        found = yield from previews.preview(evolve(table, cards=cards), card.id, command)
        told.append(found.said)
    return [each for each in told[0] if all(each in other for other in told)] if told else []


@frozen(cache_hash=True)
class _Waiting:
    """All that decides where a card's queue leads. A crowd under one act is worked out once."""

    game: str
    ruled: tuple[tuple[str, Any], ...]
    state: Any
    effects: tuple[Effect, ...]
    queue: tuple[Job, ...] = field(eq=repr)


@lru_cache(maxsize=MAX_CARDS)
def _worked_out(waiting: _Waiting) -> Any:
    card = TableCard("card", "Anyone", waiting.state, effects=waiting.effects, queue=waiting.queue)
    alone = Table(waiting.game, rulings=dict(waiting.ruled), cards=(card,))
    return previews.as_shown(alone, card).state
