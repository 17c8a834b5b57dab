"""Who is fit to help, as forms and forecasts offer them. Nobody who is sure to fall is."""

from collections.abc import Iterator
from heapq import nsmallest

from attrs import evolve

from woundcard.engine import Action, Helper
from woundcard.engine.fields import Field
from woundcard.table import rounds_ahead
from woundcard.table.certain import certain_state
from woundcard.table.helpers import Lent, for_helpers, lent_by
from woundcard.table.model import Table, TableCard
from woundcard.table.progress import Progress


def helpers_for(
    table: Table, patient: TableCard, field: Field, action: Action | None = None
) -> Iterator[tuple[TableCard, Lent]]:
    """Who could lend this field its number, now or by the end of the action's time."""
    situation = for_helpers(table)
    for card in table.cards:
        shown = evolve(card, state=certain_state(table, card)) if card.queue else card
        if lent := lent_by(table, situation, shown, patient, field, action):
            yield card, lent


class Allies:
    """Who at a table is fit to help, for its forecasts. One pass serves all of its cards."""

    def __init__(self, table: Table, earlier: "Allies | None" = None) -> None:
        """What `earlier` found of a card is used again, if that card hasn't changed."""
        game, situation = table.rules, for_helpers(table)
        self._rules: object = (table.game, table.rulings, situation.in_fight)
        self._helpers: dict[str, tuple[TableCard, Helper | None]] = {}
        known = earlier._helpers if earlier and earlier._rules == self._rules else {}
        alike: dict[object, list[tuple[TableCard, Helper]]] = {}
        for card in table.cards:
            was, helper = known.get(card.id, (None, None))
            if was is not card:
                helper = game.helper(card.name, certain_state(table, card), situation)
            self._helpers[card.id] = (card, helper)
            if helper:
                kind = (card.enemy, helper.edge, *helper.skills.items())
                alike.setdefault(kind, []).append((card, helper))
        progress = Progress(table)
        self._table, self._place = table, progress.place
        in_turn = progress.rows if table.taking_turns else []
        # As a helper, one who has had their try is as good as past their turn.
        done = progress.ended.union(table.helped)
        self._ended = done if in_turn and not table.round_over else set()
        self._next: dict[str, int] = {}
        self._own_turn: dict[str, int] = {}
        """The same for a patient, whose turn goes on even if they have helped in it."""
        for at, row in enumerate(in_turn):
            now = -1 if row is progress.row and not table.round_over else at
            self._next |= {e.id: len(in_turn) + at if e.id in self._ended else now for e in row}
            self._own_turn |= {
                e.id: self._next[e.id] if e.id in progress.ended else now for e in row
            }

        def turn(ally: tuple[TableCard, Helper]) -> int:
            return self._next.get(ally[0].id, 0)

        # Of a crowd with the same skills, the first two to act are enough: one isn't the patient.
        soonest = (each for crowd in alike.values() for each in nsmallest(2, crowd, key=turn))
        self._able = sorted(soonest, key=turn)

    def of(self, patient: TableCard) -> tuple[Helper, ...]:
        """In the order that they act, so that of two who are as good a forecast takes the first."""
        ahead = rounds_ahead.phases_ahead(self._table, patient, self._place(patient.id))
        # A patient who has played a whole round ahead gives everyone a turn before the next roll.
        in_step = not set(rounds_ahead.PHASES) <= set(ahead)
        # So does one who is acting now, as its next turn is then a whole round away.
        turn_to_come = in_step and not (ahead and self._place(patient.id) == 0)
        return tuple(
            helper._replace(
                late=turn_to_come
                and self._next.get(card.id, 0) > self._own_turn.get(patient.id, 0),
                had_turn=in_step and card.id in self._ended,
            )
            for card, helper in self._able
            if card.enemy == patient.enemy and card.id != patient.id
        )
