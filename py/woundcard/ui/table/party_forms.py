"""The form of an action that the whole table plays: who takes part, how, and at what risk."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from woundcard.engine import Action, Activity, Refused, Standing, Working, flag, number
from woundcard.engine.fields import Field, Values
from woundcard.engine.odds import Stretch
from woundcard.engine.situation import Situation
from woundcard.engine.words import duration
from woundcard.table import acts, jobs, skips, warnings
from woundcard.table.commands import Act
from woundcard.table.model import MAX_REPEATS, Row, Table, TableCard, rows_of
from woundcard.table.situations import Situations
from woundcard.ui.card.action_forms import ActionForm
from woundcard.ui.forms import Form


class Member(NamedTuple):
    """One row of the table in the form."""

    cards: Row
    joins: Field
    exceptions: ActionForm


class Risk(NamedTuple):
    """A character who has something on the clock while the time passes."""

    card: TableCard
    situation: Situation
    stretches: list[Stretch]

    def warning(self, table: Table, budget: int = warnings.BUDGET) -> Working[str]:
        card, situation, (*first, (seconds, activity)) = self
        return warnings.warning(
            table.rules,
            situation,
            card.name,
            card.state,
            activity,
            seconds,
            first=first,
            budget=budget,
        )


class PartyForm:
    """With `only`, that card alone is ticked at first."""

    def __init__(
        self, table: Table, action: Action, initial: Values, form: Form, only: str = ""
    ) -> None:
        self.table, self.action, self.form = table, action, form
        self._initial = initial
        shown = [field for field in action.fields if not field.hidden]
        able = [card for card in table.cards if action.when(card.state, table.rulings)]
        able = [card for card in able if card.id == only] or able
        # Allies lend their numbers, so the common fields are those of someone on the heroes' side.
        typical = min(able or table.cards, key=lambda card: card.enemy)
        common = [field for field in shown if table.lone or not field.one_patient]
        self.common = ActionForm(table, typical, common, form, initial)
        self.common.suggest([card.state for card in able])
        self.times = number(action.repeats, 1, MAX_REPEATS, id="@times", default=1)
        own = [] if table.lone else [field for field in shown if not field.shared]
        self.members = list(self._members({card.id for card in able}, own))
        self.waking_hours = acts.waking_hours(table, action, {card.id for card in able})
        hint = f"Otherwise {duration(self.waking_hours)} pass first, as the last night was recent."
        self.waive = flag("Skip the waking hours", hint=hint, id="@at_once", default=False)

    def _members(self, able: set[str], own: list[Field]) -> Iterator[Member]:
        table, usual = self.table, dict(self._initial)
        with suppress(Refused):
            usual |= self.common.values()
        for row in rows_of(_living(table)):
            fit = tuple(card for card in row if card.id in able)
            cards, lead = fit or row, (fit or row)[0]
            joins = flag(lead.row_name, id=f"@{row[0].id}", default=bool(fit) or table.lone)
            yield Member(
                cards, joins, ActionForm(table, lead, own, self.form, usual, f"{row[0].id}:")
            )

    def plans(self) -> dict[str, dict[str, Any]]:
        usual = {**self._initial, **self.common.values()}
        return {
            card.id: usual | member.exceptions.values()
            for member in self.members
            if self.form.value(member.joins)
            for card in member.cards
        }

    def repeats(self) -> int:
        return int(self.form.value(self.times)) if self.action.repeats else 1

    def command(self) -> Act:
        at_once = bool(self.waking_hours) and self.form.value(self.waive)
        return Act(self.action.id, self.plans(), self.repeats(), at_once=at_once)

    def risks(self) -> Iterator[Risk]:
        table, game, command = self.table, self.table.rules, self.command()
        plans = {each: acts.unhelped(self.action, plan) for each, plan in command.plans.items()}
        length, situations = acts.length_of(self.action, plans), Situations(table)
        awake = 0 if command.at_once else acts.waking_hours(table, self.action, plans)
        gap = skips.WAKING_HOURS if self.action.night and not command.at_once else 0
        for card in table.cards if length else ():
            doing = self.action.id if card.id in plans else ""
            activity = jobs.activity_of(game, doing, plans.get(card.id, {}))
            stretches = [(length * command.times, activity)]
            if gap:
                stretches = [(gap, Activity()), (length, activity)] * command.times
                del stretches[0]
            stretches = [(awake, Activity())] * bool(awake) + stretches
            situation = situations.of(card)
            if warnings.on_the_clock(game, situation, card.state, stretches):
                yield Risk(card, situation, stretches)


def _living(table: Table) -> tuple[TableCard, ...]:
    standing = table.rules.standing
    living = (each for each in table.cards if standing(each.state, table.rulings) < Standing.DEAD)
    return tuple(living) or table.cards
