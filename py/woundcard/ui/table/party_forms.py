"""The form of an action that the whole table plays: who takes part, how, and at what risk."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Action, Activity, Referee, Refused, Standing, Working, flag, number
from woundcard.engine.fields import Field, Values
from woundcard.engine.odds import Stretch
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, duration
from woundcard.table import acts, helpers, jobs, ordering, skips, warnings
from woundcard.table.certain import certain_state
from woundcard.table.coming_round import helper_by_the_end
from woundcard.table.commands import Act
from woundcard.table.model import MAX_REPEATS, Row, Table, TableCard, rows_of
from woundcard.table.situations import Situations
from woundcard.ui.card.action_forms import ActionForm
from woundcard.ui.forms import Form

LISTED_ROWS = 12
"""A crowd's form lists this many rows at a time. The rest take part as most do."""

_LONGER_SPANS = {
    number("Days", 0, YEAR // DAY, id="@days", optional=True): DAY // MINUTE,
    number("Hours", 0, 240, id="@hours", optional=True): HOUR // MINUTE,
}


class Member(NamedTuple):
    """One row of the table in the form."""

    cards: Row
    joins: Field
    exceptions: ActionForm | None
    """None for a row that isn't listed."""


class Risk(NamedTuple):
    """A character, and the time that is to pass for them."""

    card: TableCard
    situation: Situation
    stretches: list[Stretch]

    def is_real(self, table: Table) -> bool:
        """An act that waits for its roll may be about to start a clock of its own."""
        states = {self.card.state, certain_state(table, self.card)}
        return any(
            warnings.on_the_clock(table.rules, self.situation, each, self.stretches)
            for each in states
        )

    def warning(self, table: Table, budget: int = warnings.BUDGET) -> Working[str]:
        card, situation, (*first, (seconds, activity)) = self
        shown = table.rules.standing(certain_state(table, card), table.rulings)
        return warnings.warning(
            table.rules,
            situation,
            card.name,
            card.state,
            activity,
            seconds,
            first=first,
            budget=budget,
            already=Standing.UP if shown is Standing.DEAD else shown,
        )


class PartyForm:
    """With `only`, that card alone is ticked at first."""

    def __init__(
        self, table: Table, action: Action, initial: Values, form: Form, only: str = ""
    ) -> None:
        self.table, self.action, self.form = table, action, form
        self._initial = initial
        shown = [field for field in action.fields if not field.hidden]
        able = [card for card in table.cards if _gains_by(table, action, card)]
        self._coming_round = {
            card.id
            for card in table.cards
            if action.lasts and not card.enemy and skips.comes_round_in(table, action, card)
        }
        able += [card for card in table.cards if card.id in self._coming_round]
        able = [card for card in able if card.id == only] or able
        # Allies lend their numbers, so the common fields are those of someone on the heroes' side.
        typical = min(able or table.cards, key=lambda card: card.enemy)
        self._spans = list(_LONGER_SPANS) if action.id == "wait" else []
        common = [
            field._replace(optional=True) if self._spans and field.id == "minutes" else field
            for field in shown
            if table.lone or not field.one_patient
        ]
        longer = next(filter(None, (action.instead(card.state) for card in able)), "")
        self._timed = table.rules.action(longer) if longer else action
        """The action by whose end a helper must be fit."""
        self._common = ActionForm(table, typical, common, form, initial, timed=self._timed)
        self._common.suggest([card.state for card in able])
        self._times = number(action.repeats, 1, MAX_REPEATS, id="@times", default=1)
        self.listed = int(str(form.draft.get("@listed", LISTED_ROWS)))
        own = [] if table.lone else [field for field in shown if not field.shared]
        self.helped_one_by_one = any(field.one_patient for field in own)
        self.members = list(self._members({card.id for card in able}, own))
        self.objections = dict(self._objections())
        """By a patient's id, why the helper chosen for them won't do."""
        ticked = {card.id for each in self.members if form.value(each.joins) for card in each.cards}
        self.waking_hours = acts.waking_hours(skips.once_abandoned(table, action), action, ticked)
        hint = f"The last one ended recently, so {duration(self.waking_hours)} would pass first"
        self._waive = flag("Skip the waking hours", hint=hint, id="@at_once", default=False)

    @property
    def fields(self) -> list[Field]:
        """Those that are the same for everyone."""
        times = [self._times] * bool(self.action.repeats)
        return [
            *times,
            *self._spans,
            *self._common.controls,
            *[self._waive] * bool(self.waking_hours),
        ]

    @property
    def awake(self) -> int:
        """The waking hours that will pass first."""
        return 0 if self.form.text(self._waive) else self.waking_hours

    @property
    def waits_for_someone(self) -> bool:
        return not self._coming_round.isdisjoint(self.plans())

    def _usual(self) -> dict[str, Any]:
        values = {**self._initial, **self._common.values()}
        if self._spans:
            typed = [
                (values["minutes"], 1),
                *((self.form.value(each), _LONGER_SPANS[each]) for each in self._spans),
            ]
            if all(count is None for count, _ in typed):
                raise Refused("The time is blank. Tap a span, or type one.", "minutes")
            values["minutes"] = sum((count or 0) * minutes for count, minutes in typed)
        return values

    def _members(self, able: set[str], own: list[Field]) -> Iterator[Member]:
        table, usual = self.table, dict(self._initial)
        with suppress(Refused):
            usual = self._usual()
        rows = rows_of(_living(table))
        # In a crowd the heroes come first, as they are the ones who need a healer or an exception.
        for at, row in enumerate(
            sorted(rows, key=lambda row: len(rows) > LISTED_ROWS and row[0].enemy)
        ):
            fit = tuple(card for card in row if card.id in able)
            cards, lead, listed = fit or row, (fit or row)[0], at < self.listed
            hint = self._remark(lead) if listed else ""
            joins = flag(
                lead.row_name, hint=hint, id=f"@{row[0].id}", default=bool(fit) or table.lone
            )
            if self.action.off_stage_too and fit and not self.form.text(joins):
                joins = joins._replace(hint=f"Left out: {self.action.label} doesn't pass for them")
            exceptions = (
                ActionForm(table, lead, own, self.form, usual, f"{row[0].id}:", timed=self._timed)
                if listed
                else None
            )
            yield Member(cards, joins, exceptions)

    def _objections(self) -> Iterator[tuple[str, str]]:
        """Each is also put beside the choice that causes it."""
        ticked = [each for each in self.members if self.form.value(each.joins)]
        taking_part = {card.id for each in ticked for card in each.cards}
        tending: dict[str, str] = {}
        for cards, joins, exceptions in ticked:
            for field, (helper_id, lent) in exceptions.chosen.items() if exceptions else ():
                name, objection = lent.helper.name, ""
                if field.one_patient and helper_id in tending:
                    objection = f"{helpers.too_many_patients(name)} That is {tending[helper_id]}."
                elif field.one_patient and len(cards) > 1:
                    objection = f"{helpers.too_many_patients(name)} This row has {len(cards)}."
                elif lent.once_fit:
                    objection = self._stays_unfit(helper_id, joins=helper_id in taking_part)
                if field.one_patient and not objection:
                    tending[helper_id] = joins.label
                if objection and exceptions:
                    exceptions.remark_on_helper(field, objection)
                    yield from ((card.id, objection) for card in cards)

    def _stays_unfit(self, helper_id: str, *, joins: bool) -> str:
        """Taking part may be what brings a helper round."""
        table, card = self.table, self.table.card(helper_id)
        assert card
        shown = evolve(card, state=certain_state(table, card))
        # Whoever is ticked but refused just waits.
        joins = joins and not self.action.why_not(shown.state, table.rulings)
        if helper_by_the_end(table, shown, self._timed, taking_part=joins):
            return ""
        return f"{card.name} will be fit to help only if {'left out' if joins else 'ticked too'}."

    def _remark(self, card: TableCard) -> str:
        """Why a row isn't ticked, or why it makes the others wait."""
        if card.id in self._coming_round:
            return "Comes round first, while the others wait"
        needless = not _gains_by(self.table, self.action, card)
        state = certain_state(self.table, card)
        return self.action.why_not(state, self.table.rulings) or "Has no need of it" * needless

    def plans(self) -> dict[str, dict[str, Any]]:
        usual = self._usual()
        return {
            card.id: usual | member.exceptions.values() if member.exceptions else usual
            for member in self.members
            if self.form.value(member.joins)
            for card in member.cards
        }

    @property
    def played(self) -> Action:
        """The form's action, or the one that takes its place for someone who is ticked."""
        ticked = (
            card for each in self.members if self.form.value(each.joins) for card in each.cards
        )
        longer = next(filter(None, (self.action.instead(card.state) for card in ticked)), "")
        return self.table.rules.action(longer) if longer else self.action

    def command(self) -> Act:
        return Act(
            self.played.id,
            self.plans(),
            self.form.value(self._times) if self.action.repeats else 1,
            at_once=bool(self.waking_hours) and self.form.value(self._waive),
            patient=self.waits_for_someone,
        )

    def risks(self) -> Iterator[Risk]:
        table = self.table if self.table.lone else ordering.as_things_stand(self.table)
        game, command, action = table.rules, self.command(), self.played
        table = skips.once_abandoned(table, action)
        plans = {each: acts.without_helpers(action, plan) for each, plan in command.plans.items()}
        length, situations = acts.length_of(action, plans), Situations(table)
        awake = 0 if command.at_once else acts.waking_hours(table, action, plans)
        gap = skips.WAKING_HOURS if action.night and not command.at_once else 0
        for card in table.cards if length else ():
            doing = action.id if card.id in plans else ""
            activity = jobs.activity_of(game, doing, plans.get(card.id, {}))
            stretches = [(length * command.times, activity)]
            if gap:
                stretches = [(gap, Activity()), (length, activity)] * command.times
                del stretches[0]
            stretches = [(awake, Activity())] * bool(awake) + stretches
            if card.id in plans and not (awake or command.patient):
                card = _once_begun(table, action, card, plans[card.id])
            if (risk := Risk(card, situations.of(card), stretches)).is_real(table):
                yield risk


def _once_begun(table: Table, action: Action, card: TableCard, plan: Values) -> TableCard:
    """Sitting down to a rest may itself wake someone, before any time passes."""
    with suppress(Refused, NeedsAnswer):
        if action.begin and not card.queue:
            state = action.begin(card.state, Referee(table.rulings), **action.accept(plan))
            return evolve(card, state=state)
    return card


def _gains_by(table: Table, action: Action, card: TableCard) -> bool:
    """Someone with nothing to mend doesn't prolong a rest, but its end may still do them good."""
    state, rulings = certain_state(table, card), table.rulings
    if action.why_not(state, rulings):
        return False
    if not action.finished(state, rulings):
        return True
    with suppress(Refused, NeedsAnswer):
        if action.lasts:
            return bool(action.rule(state, Referee(rulings), **action.accept({})) != state)
    return False


def _living(table: Table) -> tuple[TableCard, ...]:
    standing = table.rules.standing
    living = (each for each in table.cards if standing(each.state, table.rulings) < Standing.DEAD)
    return tuple(living) or table.cards
