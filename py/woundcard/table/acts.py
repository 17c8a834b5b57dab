"""Playing a game's actions on one card, a selection or the whole party."""

from collections.abc import Collection, Mapping
from typing import Any

from attrs import evolve

from woundcard.engine import Action, Game, Refused, formulas
from woundcard.engine.fields import Values
from woundcard.engine.records import check_limits
from woundcard.engine.words import DAY, YEAR, duration
from woundcard.table import fights, helpers, jobs, off_stage, queues, skips
from woundcard.table.commands import Act
from woundcard.table.model import Job, JobKind, Skip, Table
from woundcard.table.transaction import Disallowed, Transaction

Plans = Mapping[str, Values]
"""An action's values, for each card that it is played on."""


def checked(game: Game[Any], command: Act) -> Act:
    """The command with its values checked, and as a save holds them. It needs no table."""
    action = game.action(command.action)
    if not command.plans:
        raise Refused("Choose at least one character.")
    if command.times != 1 and not action.repeats:
        raise Refused(f"{action.label} is played once at a time.")
    plans = {
        card: checked_plan(game, action, plan, command.dice) for card, plan in command.plans.items()
    }
    if length_of(action, plans) * command.times > YEAR:
        raise Refused("One skip of time covers a year at most.")
    if command.halved and (
        action.for_party or any("amount" not in plans.get(each, ()) for each in command.halved)
    ):
        raise Refused("Only a target's amount can be halved.")
    dice = str(formulas.parse(command.dice)) if command.dice else ""
    return evolve(command, plans=plans, dice=dice)


def checked_plan(game: Game[Any], action: Action, plan: Values, dice: str = "") -> dict[str, Any]:
    if dice:
        if action.for_party:
            raise Refused(f"{action.label} takes no dice.")
        plan = {**plan, "amount": 1}  # Stands in until the dice are thrown.
    from_helpers = {
        each.id: plan[each.id]
        for each in action.fields
        if each.skill and helpers.helper_in(plan.get(each.id))
    }
    return jobs.without_defaults(game, action.id, without_helpers(action, plan)) | from_helpers


def without_helpers(action: Action, plan: Values) -> dict[str, Any]:
    """The values with any number in place of each helper, for what doesn't depend on them."""
    from_helpers = (
        each for each in action.fields if each.skill and helpers.helper_in(plan.get(each.id))
    )
    return {**plan, **{field.id: field.low for field in from_helpers}}


def length_of(action: Action, plans: Plans) -> int:
    if action.lasts is None:
        return 0
    return max(
        (action.lasts(action.accept(without_helpers(action, each))) for each in plans.values()),
        default=0,
    )


def act(tx: Transaction, command: Act) -> None:
    """Play an action. Of several cards, one that refuses is logged and the rest go on."""
    action, lines = tx.game.action(command.action), len(tx.lines)
    plans = {
        card_id: jobs.without_defaults(tx.game, action.id, values)
        for card_id, values in helpers.with_help(tx, action, command.plans)
    }
    off_stage.miss(tx, action, next(iter(plans.values()), {}))
    if action.ends_fight or (action.lasts and action.id != "wait"):
        fights.before_resting(tx, plans)
    if action.lasts:
        _take_time(tx, action, command, plans)
        return
    _start_each(tx, command, plans, JobKind.ACTION)
    if action.outlasts_rounds:
        _end_the_unlisted_effects(tx, action, plans)
    if action.ends_fight:
        fights.after_time(tx)
    if action.for_party and len(tx.lines) == lines and not tx.waiting:
        tx.say(f"{action.label}: nothing changes for anyone.")


def _end_the_unlisted_effects(tx: Transaction, action: Action, listed: Collection[str]) -> None:
    """No form lists a card for which the action would do nothing but end its effects."""
    rulings = tx.header.rulings
    for card in [each for each in tx.cards.values() if each.id not in listed]:
        if jobs.touches(action, card, rulings) and not action.when(card.state, rulings):
            queues.enqueue(tx, card.id, Job(action=action.id))


def _start_each(tx: Transaction, command: Act, plans: Plans, kind: JobKind) -> list[str]:
    """Queue a job on each card, and return the cards that didn't refuse it."""
    turn = tx.header.turn or next(iter(tx.cards))
    job = Job(
        kind, command.action, id=tx.new_job_id(), label=command.label, dice=command.dice, turn=turn
    )
    started, halved = [], set(command.halved)
    for card_id, values in plans.items():
        try:
            queues.enqueue(
                tx, card_id, evolve(job, values=dict(values), half=card_id in halved), strict=True
            )
        except Disallowed as refusal:
            if len(plans) == 1:
                raise
            tx.lines.append(refusal.line)
        else:
            started.append(card_id)
    return started


def waking_hours(table: Table, action: Action, card_ids: Collection[str]) -> int:
    """The seconds that must pass before these cards can take another night's rest."""
    nights = (card.next_night for card in table.cards if action.night and card.id in card_ids)
    return max(0, min(skips.WAKING_HOURS, max(nights, default=0) - table.seconds))


def _take_time(tx: Transaction, action: Action, command: Act, plans: Plans) -> None:
    skips.abandon(tx)
    length, taking_part = length_of(action, plans), list(plans)
    awake = 0 if command.at_once else waking_hours(tx.table, action, plans)
    patient = command.patient and any(
        skips.comes_round_in(tx.header, action, tx.cards[each]) for each in plans
    )
    if action.begin and not patient:
        # After waking hours the action begins later, but one that nobody can take is refused now.
        trial = Transaction(tx.table) if awake else tx
        able = _start_each(trial, command, plans, JobKind.BEGIN)
        if not able:
            raise Refused(f"{action.label}: nobody chosen can take part. {trial.lines[-1]}")
        taking_part = taking_part if awake else able
    skip = Skip(
        action.id,
        {each: dict(plans[each]) for each in taking_part},
        length,
        length,
        command.times,
        awake=awake,
        to_begin=bool(awake or patient),
        patience=DAY if patient else 0,
        gap=skips.WAKING_HOURS if action.night and not command.at_once else 0,
        helpers={
            each: command.plans[each]
            for each in taking_part
            if any(map(helpers.helper_in, command.plans[each].values()))
        },
    )
    check_limits(skip)
    tx.set(skip=evolve(skip, until_finished=not skips.all_finished(tx, skip)))
    first = f", after {duration(awake)} awake" if awake else ""
    first += ", once everyone has come round" if patient else ""
    tx.say(f"{action.label}: {duration(skip.to_go - awake)}{first}.")
