"""Where a rule will leave a card, before its dice are known."""

from collections.abc import Callable
from typing import Any, NamedTuple

from woundcard.engine import Choice, Referee
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.words import figure
from woundcard.table import queues
from woundcard.table.model import Job, Table, TableCard


class Outlook(NamedTuple):
    text: str
    """`5 → −2, dying`, or `20 → between 9 and 18`."""
    worse: bool
    """Whether the character may fall or die."""
    sure: bool
    """Whether the pool drops whatever the dice say."""


def outlook(table: Table, card: TableCard, job: Job) -> Outlook:
    """The span from the lowest dice and first options to the highest and last."""
    game, rulings = table.rules, table.rulings
    states = list(dict.fromkeys(_played(table, card, job, end) for end in (min, max)))
    states.sort(key=lambda state: -game.standing(state, rulings))
    now, sheets = game.sheet(card.state, rulings), [game.sheet(each, rulings) for each in states]
    ends = sorted({sheet.meters[0].value for sheet in sheets})
    reach = " and ".join(map(figure, ends))
    text = f"{figure(now.meters[0].value)} → {'between ' if len(ends) > 1 else ''}{reach}"
    worse = game.standing(states[0], rulings) > game.standing(card.state, rulings)
    if worse:
        maybe = "perhaps " if sheets[-1].status != sheets[0].status else ""
        text += f", {maybe}{sheets[0].status.lower()}"
    return Outlook(text, worse, ends[-1] < now.meters[0].value)


def _played(table: Table, card: TableCard, job: Job, end: Callable[[int, int], int]) -> Any:
    answers = list(job.answers)
    while True:
        try:
            return queues.run(table.rules, card.state, job, Referee(table.rulings, answers))
        except NeedsAnswer as need:
            prompt = need.prompt
            del answers[need.answered :]
            if isinstance(prompt, Choice):
                options = list(prompt.open_options())
                answers.append((prompt.id, options[end(0, len(options) - 1)]))
            else:
                answers.append((prompt.id, prompt.dice.throw(lambda sides: end(1, sides))))
