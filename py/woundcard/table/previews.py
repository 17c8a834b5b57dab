"""Previews: a command played on a copy of one card, down every branch of its dice."""

from collections.abc import Hashable, Iterable
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

import attrs
from attrs import evolve

from woundcard.engine import Check, Choice, Game, Referee, Refused, Rulings, Standing, Working
from woundcard.engine.fields import Kind
from woundcard.engine.prompts import DECLINED, Prompt
from woundcard.engine.referee import NeedsAnswer, Recorded
from woundcard.table import helpers, jobs, ordering, queues
from woundcard.table.apply import applying
from woundcard.table.commands import Act, EndTurn, NextRound, NextTurn, cards_named
from woundcard.table.effect_jobs import Played, save_of
from woundcard.table.held_acts import with_held_acts
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Job, JobKind, Table, TableCard, rows_of
from woundcard.table.progress import Progress
from woundcard.table.transaction import Transaction

BUDGET = 20_000
"""Runs of a rule, past which a preview gives no result rather than a partial one."""
_QUICK_STEPS = 1_000
"""What `as_shown` may spend on one card. Past that, the card is taken as it is stored."""
_ACTS_TOLD_APART = 4
"""Each costs a preview of its own, so any further acts in a queue are taken together."""

Answers = tuple[Recorded, ...]
Value = TypeVar("Value")


class Preview(NamedTuple):
    states: tuple[Any, ...] = ()
    """Every state that the card can end in. Empty if that isn't known."""
    said: tuple[str, ...] = ()
    """What the command writes about the card, up to the first roll."""
    asks: Prompt | None = None
    """That first roll."""
    refusal: str = ""
    cut_short: bool = False
    """Whether time can stop early, at a fall."""


def preview(table: Table, card_id: str, command: Command | None = None) -> Working[Preview]:
    """Where a card ends once all that it waits on has landed, and then the command."""
    copy = table if table.lone else _alone(table, card_id, aimed_at(table, card_id, command))
    said: tuple[str, ...] = ()
    if command is not None:
        if not table.lone and ordering.is_held_up(table):
            return Preview()
        try:
            command = _for_one_card(table, card_id, command)
        except Refused as refusal:
            return Preview(refusal=str(refusal))
        outcome = yield from applying(Timeline(copy), command)
        if outcome.refusal or outcome.timeline.table is None:
            return Preview(refusal=str(outcome.refusal))
        copy, said = (
            outcome.timeline.table,
            tuple(line.text for line in outcome.lines if line.card == card_id),
        )
    # Behind an earlier roll, what the command itself says and asks isn't known yet.
    first = not any(card.queue for card in table.cards if card.id == card_id)
    asked = jobs.waiting_on(copy.rules, copy.rulings, _card(copy, card_id)) if first else None
    ends = yield from _RollExplorer(
        copy.rules, copy.rulings, card_id, declared=command is None
    ).ends(copy)
    return Preview(
        tuple(dict.fromkeys(_card(end, card_id).state for end in ends)),
        (*said, *(asked.said if asked else ())),
        asked.prompt if asked else None,
        cut_short=any(end.skip and end.skip != table.skip for end in ends),
    )


class Pending(NamedTuple):
    shown: Any
    """The state with each value as it is last known for certain."""
    ends: Preview


def pending(table: Table, card_id: str) -> Working[Pending]:
    """Where a card ends once the acts that it has been given have landed. No more time passes."""
    alone = _alone(with_held_acts(table), card_id)
    card = _card(alone, card_id)
    # Time missed off stage is still to pass, and may stop at the very roll that waits.
    card = evolve(
        card, queue=tuple(takewhile(lambda job: job.stage is not JobKind.CATCH_UP, card.queue))
    )
    acts = [at for at, job in enumerate(card.queue) if at and jobs.name_of(table.rules, job)]
    shown, ends, before_acts, after_first = card.state, Preview(), None, None
    asked = jobs.waiting_on(table.rules, table.rulings, card)
    can_stop = bool(asked and asked.answered and asked.prompt.decline)
    standing, rulings = table.rules.standing, table.rulings
    up = standing(card.state, rulings) is Standing.UP
    if card.queue[1:] and 1 not in acts and (up or jobs.name_of(table.rules, card.queue[0])):
        # Nor may the turn's own rolls hide a fall, or a heal of the fallen, that came before them.
        cards = tuple(
            evolve(card, queue=card.queue[:1]) if e.id == card_id else e for e in alone.cards
        )
        first = yield from preview(evolve(alone, cards=cards), card_id)
        after_first = _certain(table, shown, first.states, can_stop=can_stop)
        shown = shown if up and standing(after_first, rulings) is Standing.UP else after_first
    if asked and can_stop:
        shown = _if_it_stops_here(table, card, asked, shown)
    # A later act that leaves a value open must not hide what an earlier one surely did to it.
    for length in (*acts[:_ACTS_TOLD_APART], len(card.queue)):
        so_far = evolve(card, queue=card.queue[:length])
        cards = tuple(so_far if each.id == card_id else each for each in alone.cards)
        ends = yield from preview(evolve(alone, cards=cards), card_id)
        shown = _certain(table, shown, ends.states, can_stop=can_stop)
        before_acts = shown if before_acts is None else before_acts
    if asked and card.queue[0].stage is JobKind.DUE:
        for fired in filter(None, (before_acts, after_first)):
            shown = _still_due(table, card.state, fired, shown)
    clock = card.queue[: acts[0]] if acts else card.queue
    shown = yield from _as_at_its_save(alone, evolve(card, queue=clock), before_acts, shown)
    return Pending(shown, ends)


def _if_it_stops_here(table: Table, card: TableCard, asked: jobs.Asked, shown: Any) -> Any:
    """What the rolls so far have healed stands, even if the next is passed up."""
    game, job = table.rules, card.queue[0]
    answers = (*job.answers[: asked.answered], (asked.prompt.id, DECLINED))
    try:
        stopped, _ = jobs.play(game, card.state, card.effects, job, Referee(table.rulings, answers))
    except (NeedsAnswer, Refused):
        return shown
    was, now = (game.sheet(each, table.rulings).meters[0].value for each in (shown, stopped))
    return stopped if now > was else shown


def _as_at_its_save(table: Table, card: TableCard, later: Any, shown: Any) -> Working[Any]:
    """Leave out what the clock does after a waiting save, if the save would read otherwise.

    `later` is what is certain once the clock's jobs, which are this card's queue, have landed.
    """
    game, rulings, stages = table.rules, table.rulings, [job.stage for job in card.queue]
    if JobKind.EFFECT_SAVE not in stages:
        return shown
    at = stages.index(JobKind.EFFECT_SAVE)

    def saves(state: Any) -> list[Check | None]:
        owed = (each for each in card.effects if each.key == card.queue[at].effect)
        return [save_of(game, rulings, state, each) for each in owed]

    if saves(card.state) == saves(later):
        return shown
    so_far = evolve(card, queue=card.queue[:at])
    cards = tuple(so_far if each.id == card.id else each for each in table.cards)
    ends = yield from preview(evolve(table, cards=cards), card.id)
    then = _certain(table, card.state, ends.states, can_stop=False)
    # A fall is shown whenever it is sure.
    if saves(then) == saves(later) or game.standing(then, rulings) != game.standing(shown, rulings):
        return shown
    untouched = {
        name: was
        for name, was in attrs.asdict(then, recurse=False).items()
        if getattr(shown, name) == getattr(later, name)
    }
    try:
        return game.check(evolve(shown, **untouched))
    except Refused:
        return shown


def _still_due(table: Table, stored: Any, fired: Any, shown: Any) -> Any:
    """A timer that has done nothing yet but ask for a roll is listed as due now.

    `fired` is what is certain once it has fired, which includes its being set again.
    """
    lists = {
        name: was
        for name, was in attrs.asdict(stored, recurse=False).items()
        if isinstance(was, tuple)
        and (now := getattr(shown, name)) == getattr(fired, name)
        and list(map(str, now)) == list(map(str, was))
    }
    try:
        only_set_again = evolve(fired, **lists) == stored
        return table.rules.check(evolve(shown, **lists)) if only_set_again else shown
    except Refused:
        return shown


def as_shown(table: Table, card: TableCard) -> TableCard:
    """With all that is certain of its own queue, if that is quick to find."""
    if not card.queue:
        return card
    cards = tuple(card if each.id == card.id else each for each in table.cards)
    cards = cards if table.card(card.id) else (*cards, card)
    work = pending(evolve(table, cards=cards, held=(), round_over=False), card.id)
    found = within(_QUICK_STEPS, work)
    return evolve(card, state=found.shown) if found else card


def is_sure_to_die(table: Table, card: TableCard) -> bool:
    """Whether all that waits, in its queue and at the table, leaves it dead whatever is rolled."""
    game, rulings = table.rules, table.rulings
    ticking = card.queue or card.effects or game.clock.needs_rounds(card.state, rulings)
    if not any(ticking or card.id in cards_named(each) for each in table.held):
        return game.standing(as_shown(table, card).state, rulings) is Standing.DEAD

    ends = [end.card(card.id) for end in within(BUDGET, _once_all_has_landed(table, card)) or ()]
    return bool(ends) and all(
        each and game.standing(each.state, rulings) is Standing.DEAD for each in ends
    )


def holds_only_plain_acts(table: Table) -> bool:
    """Whether all that is held depends on no other card: dock keys, and a lone card's rounds."""
    if any(jobs.reaches_others(table.rules, job) for card in table.cards for job in card.queue):
        return False  # A stand-in for that card would leave out what it does to this one.
    keys = {key.action for key in table.rules.dock}
    return all(
        each.action in keys if isinstance(each, Act) else table.lone and isinstance(each, NextRound)
        for each in table.held
    )


def after_held_acts(table: Table, card: TableCard) -> Working[Preview]:
    """Where a card ends once the plain acts that its table holds have landed too."""
    ends = yield from _once_all_has_landed(table, card)
    cards = [each for end in ends if (each := end.card(card.id)) and not (end.held or end.skip)]
    known = len(cards) == len(ends)
    return Preview(tuple(dict.fromkeys(each.state for each in cards if known)))


def _once_all_has_landed(table: Table, card: TableCard) -> Working[list[Table]]:
    # The others owe no rolls here, so that nothing stays held for them.
    others = {each.id: _stand_in(table, each) for each in table.cards if each is not card}
    ends: list[Table] = []
    for fallen in (yield from _who_may_have_fallen(table, card)):
        cards = tuple(others.get(each.id) or each for each in table.cards)
        passed_over = (each.id for row in Progress(table).to_come() for each in row)
        ended = (*table.ended, *(each for each in passed_over if each in fallen))
        tx = Transaction(evolve(table, cards=cards, skip=None, ended=ended))
        yield from ordering.run_on(tx)
        explorer = _RollExplorer(table.rules, table.rulings, card.id, declared=True)
        if not (found := (yield from explorer.ends(tx.table))):
            return []
        ends += found
    return ends


def _who_may_have_fallen(table: Table, card: TableCard) -> Working[set[frozenset[str]]]:
    """The fewest and the most of the others whom a held turn may pass over."""
    fewest, most = set[str](), set[str]()
    turns_wait = any(isinstance(each, NextTurn | EndTurn) for each in table.held)
    for other in (each for each in table.cards if turns_wait and each is not card):
        states = (yield from preview(table, other.id)).states if other.queue else ()
        fallen = [table.fallen(evolve(other, state=each)) for each in states or (other.state,)]
        fewest.update([other.id] * all(fallen))
        most.update([other.id] * any(fallen))
    return {frozenset(fewest), frozenset(most)}


def _certain(table: Table, state: Any, ends: tuple[Any, ...], *, can_stop: bool) -> Any:
    """The state with each value that all of the ends agree on, if the rules can work with that.

    `can_stop` is for an act in progress whose next roll can be passed up.
    """
    if not ends:
        return state
    game, rulings = table.rules, table.rulings
    first, names = ends[0], [field.name for field in attrs.fields(game.state)]
    agreed = [
        name for name in names if all(getattr(end, name) == getattr(first, name) for end in ends)
    ]
    standings = {game.standing(end, rulings) for end in ends}
    dying = game.standing(state, rulings) is Standing.DYING
    if dying and len(standings) > 1 and Standing.DYING not in standings:
        # Death and recovery both end the dying, but it isn't over until the roll says which.
        agreed = [name for name in agreed if name in _pools(table, state)]
    elif dying and len(ends) > 1 and Standing.DYING in standings:
        # A count may end on 0 because the dying ends or starts over. It stands until then.
        counts = {name for name in agreed if type(getattr(first, name)) is int}
        reset = {name for name in counts if not getattr(first, name)} - _pools(table, state)
        agreed = [name for name in agreed if name not in reset]
    values = {
        name: getattr(first, name)
        if name in agreed
        else _certain_parts(getattr(state, name), [getattr(end, name) for end in ends])
        for name in names
    }
    try:
        merged = evolve(state, **values)
        # Whoever ends either unconscious or dead must not read as standing meanwhile.
        if game.standing(merged, rulings) < min(standings):
            merged = game.reconcile(state, merged)
        return game.check(merged)
    except Refused:
        if not can_stop or max(standings) >= game.standing(state, rulings):
            return state
        # It has woken already, and the least that it can end with is what it has now.
        return min(ends, key=lambda end: game.sheet(end, rulings).meters[0].value)


def _pools(table: Table, state: Any) -> set[str]:
    return {meter.fact for meter in table.rules.sheet(state, table.rulings).meters}


def _certain_parts(now: Any, ends: list[Any]) -> Any:
    """Update each item of a list, such as an injury, that is the same in every end.

    The ends may differ in what they add after it. Any other value is left as it is.
    """
    if not isinstance(now, tuple) or any(len(end) < len(now) for end in ends):
        return now
    return tuple(
        later[0] if len(set(later)) == 1 and str(later[0]) == str(part) else part
        for part, *later in zip(now, *ends, strict=False)
    )


def within(steps: int, work: Working[Value]) -> Value | None:
    """The result of some work, or None if it takes more than so many steps."""
    try:
        for _ in range(steps):
            next(work)
    except StopIteration as end:
        value: Value = end.value
        return value
    return None


def lenders(table: Table, command: Command) -> tuple[Any, ...]:
    """The states and queues of the helpers whose numbers a command takes."""
    plans = command.plans.values() if isinstance(command, Act) else ()
    ids = {helpers.helper_in(value) for plan in plans for value in plan.values()} - {""}
    lending = (card for card in table.cards if card.id in ids) if ids else ()
    return tuple((card.state, repr(card.queue)) for card in lending)


def _card(table: Table, card_id: str) -> TableCard:
    return next(card for card in table.cards if card.id == card_id)


def aimed_at(table: Table, card_id: str, command: Command | None) -> list[str]:
    if not isinstance(command, Act):
        return []
    fields, plan = table.rules.action(command.action).fields, command.plans[card_id]
    aimed = (plan.get(each.id) or () for each in fields if each.kind is Kind.TARGET)
    return [target for each in aimed for target in ([each] if isinstance(each, str) else each)]


def _alone(table: Table, card_id: str, targets: Iterable[str] = ()) -> Table:
    """The card at a table of its own, with healthy stand-ins for the cards that matter to it."""
    acting, card = table.card(table.turn) or table.cards[0], _card(table, card_id)
    wanted = {card_id, acting.id, *targets, *(each.anchor for each in card.effects if each.acts)}
    cards = tuple(
        card if each is card else _stand_in(table, each)
        for row in rows_of(table.cards)
        for each in row
        if each.id in wanted
    )
    return evolve(table, cards=cards, skip=None, round_over=False, held=())


def _stand_in(table: Table, card: TableCard) -> TableCard:
    return TableCard(card.id, card.name, table.rules.make({}), group=card.group)


def _for_one_card(table: Table, card_id: str, command: Command) -> Command:
    if not isinstance(command, Act):
        return command
    plan = command.plans[card_id]
    involved = {card_id, *map(helpers.helper_in, plan.values())}
    # The act waits for its helper's rolls, so the helper counts as they will then be.
    cards = (card for card in table.cards if card.id in involved)
    shown = tuple(card if card.id == card_id else as_shown(table, card) for card in cards)
    tx = Transaction(evolve(table, cards=shown))
    plans = helpers.with_help(tx, table.rules.action(command.action), {card_id: plan})
    return evolve(command, plans=dict(plans), halved=(card_id,) * (card_id in command.halved))


class _RollExplorer:
    """Answers one card's rolls in every way that its dice and choices allow."""

    def __init__(self, game: Game[Any], rulings: Rulings, card_id: str, *, declared: bool) -> None:
        """With `declared`, a check also gets the results that only a tapped verdict can give."""
        self._game, self._rulings, self._card_id = game, rulings, card_id
        self._declared = declared
        self._budget = BUDGET

    def ends(self, start: Table) -> Working[list[Table]]:
        ends, seen, open_tables = [], set[Hashable](), [start]
        while open_tables:
            table = open_tables.pop()
            card = table.card(self._card_id)
            if card is None or not card.queue:
                ends.append(table)
                continue
            for outcome, answers in (yield from self._outcomes(card)).items():
                after = yield from self._played(table, outcome, answers)
                if (key := _situation(after, self._card_id)) not in seen:
                    seen.add(key)
                    open_tables.append(after)
            if self._budget < 0:
                return []
        return ends

    def _outcomes(self, card: TableCard) -> Working[dict[Played, Answers]]:
        """Each result that the first job can give, with answers that lead there."""
        job, found = card.queue[0], dict[Played, Answers]()
        paths = [job.answers]
        while paths and self._budget >= 0:
            answers = paths.pop()
            self._budget -= 1
            try:
                referee = Referee(self._rulings, answers)
                played = jobs.play(self._game, card.state, card.effects, job, referee)
                found.setdefault(played, answers)
            except NeedsAnswer as need:
                prompt, so_far = need.prompt, answers[: need.answered]
                paths += [(*so_far, (prompt.id, way)) for way in self._ways(prompt)]
            except Refused:
                found.setdefault((card.state, card.effects), answers)
            yield
        return found

    def _ways(self, prompt: Prompt) -> Iterable[str]:
        if isinstance(prompt, Choice):
            return prompt.branches() or prompt.open_options()
        if not self._declared:
            return prompt.branches()
        ways = prompt.results() if isinstance(prompt, Check) else prompt.branches()
        return [*ways, *[DECLINED] * bool(prompt.decline)]

    def _played(self, table: Table, outcome: Played, answers: Answers) -> Working[Table]:
        card = _card(table, self._card_id)
        job, *behind = card.queue
        if job.stage is JobKind.ACTION and not (
            behind or table.skip or table.round_over or table.held
        ):
            done = evolve(card, state=outcome[0], effects=outcome[1], queue=())
            return evolve(
                table, cards=tuple(done if each is card else each for each in table.cards)
            )
        tx = Transaction(table)
        tx.change(card.id, queue=(evolve(job, answers=answers), *behind))
        queues.settle(tx, card.id)
        yield from ordering.run_on(tx)
        self._budget -= tx.rules_run
        return tx.table


def _situation(table: Table, card_id: str) -> Hashable:
    """Tables that agree on this go on in the same ways."""
    card, skip = table.card(card_id), table.skip
    if card is None:
        return None
    queue = tuple(map(_job_key, card.queue))
    return (
        card.state,
        card.effects,
        queue,
        table.round_over,
        len(table.held),
        skip and (skip.to_go, skip.paused),
    )


def _job_key(job: Job) -> Hashable:
    return job.stage, job.action, job.effect, job.seconds, job.answers
