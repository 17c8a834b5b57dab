"""How a card stands for everyone else, while an act on it still waits for a roll."""

from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from woundcard.table import previews
from woundcard.table.model import MAX_CARDS, Effect, Job, Table, TableCard


def certain_state(table: Table, card: TableCard) -> Any:
    """With all that is certain of its queue. It is cached, so a whole table can be asked."""
    if not card.queue:
        return card.state
    queue = tuple(evolve(job, id="", turn="") for job in card.queue)
    ruled = tuple(table.rulings.items())
    return _worked_out(_Waiting(table.game, ruled, card.state, card.effects, queue))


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
