"""What a party action would do to each card, worked out before it is played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Action, Activity, Standing, Tone, Working
from woundcard.engine.words import MINUTE, YEAR, listed
from woundcard.table import acts, jobs, ordering, skips, warnings
from woundcard.table import previews as table_previews
from woundcard.table.certain import certain_state, certain_words
from woundcard.table.commands import Act, cards_named
from woundcard.table.helpers import helper_in
from woundcard.table.model import Table, TableCard
from woundcard.table.previews import Preview
from woundcard.table.situations import Situations
from woundcard.ui.card import previews
from woundcard.ui.session import Session
from woundcard.ui.table.party_forms import PartyForm, Risk

_SENTENCES = 7
_ENDS_READ = 20
_NEXT_MINUTES = 10 * MINUTE


class RowPreview(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    """`BAD` if the character may fall or die, and `WARN` if they take some other lasting harm."""


def risks(party: PartyForm, budget: int = warnings.BUDGET) -> Working[dict[str, str]]:
    """By id, a sentence for each card that the time could drop, whether or not they take part."""
    return _sentences(party.table, party.risks(), budget)


def of_going_on(session: Session) -> dict[str, str]:
    """The same for the rest of a stopped skip, or else the next minutes, once it is worked out."""
    table = session.table
    key = ("going on", table.id, session.timeline.used)
    found = session.odds.answer_now_if_quick(key, lambda: _sentences(table, _risks_ahead(table)))
    return found if isinstance(found, dict) else {}


def _risks_ahead(table: Table) -> Iterator[Risk]:
    game, skip, situations = table.rules, table.skip, Situations(table)
    for card in table.cards:
        stretches = [(_NEXT_MINUTES, Activity())]
        if skip:
            doing = skip.action if card.id in skip.plans else ""
            activity = jobs.activity_of(game, doing, skip.plans.get(card.id, {}))
            stretches = [(skip.awake, Activity())] * bool(skip.awake) + [(skip.left, activity)]
        if (risk := Risk(card, situations.of(card), stretches)).is_real(table):
            yield risk


def _sentences(
    table: Table, risks: Iterable[Risk], budget: int = warnings.BUDGET
) -> Working[dict[str, str]]:
    found = {}
    for risk in risks:
        found[risk.card.id] = told = yield from risk.warning(table, budget)
        if told:
            state = certain_state(table, risk.card)
            found[risk.card.id] += warnings.caveats(table.rules, table.rulings, state)
        asked = jobs.waiting_on(table.rules, table.rulings, risk.card) if "%" in told else None
        if asked and jobs.noun_for(asked.prompt) == "choice":
            found[risk.card.id] += f" The waiting choice ({asked.prompt.label}) may change that."
        yield
    return {card_id: sentence for card_id, sentence in found.items() if sentence}


def results(
    table: Table, command: Act, card_ids: Collection[str]
) -> Working[dict[str, RowPreview]]:
    found, with_held_turns = {}, table
    if not table.lone:
        action = table.rules.action(command.action)
        table = skips.once_abandoned(ordering.as_things_stand(table), action)
    table = _waking_together(table, command)
    for card in (card for card in table.cards if card.id in card_ids and card.id in command.plans):
        own = evolve(command, plans={card.id: command.plans[card.id]})
        preview = yield from table_previews.preview(table, card.id, own)
        if preview.states and not preview.said:
            preview = preview._replace(said=tuple((yield from certain_words(table, card, own))))
        found[card.id] = result = _result(table, card, preview)
        harmless_wait = command.action == "wait" and preview.states and result.tone is Tone.PLAIN
        if (
            harmless_wait
            and may_forfeit(table, card)
            and (lost := (yield from _forfeited(table, card, preview.states)))
        ):
            told = f"By then it is too late for “{listed(lost)}”. {result.text}"
            found[card.id] = RowPreview(told.strip(), Tone.WARN)
        if later := (yield from behind_a_held_turn(with_held_turns, card.id, own)):
            found[card.id] = RowPreview(f"{found[card.id].text} {later}".strip(), Tone.BAD)
        yield
    return found | (yield from _cost_of_sitting_out(table, command))


def _cost_of_sitting_out(table: Table, command: Act) -> Working[dict[str, RowPreview]]:
    """Whoever is left out of a rest waits through it, and may miss their own."""
    action, found = table.rules.action(command.action), {}
    minutes = min(YEAR, acts.length_of(action, command.plans) * command.times) // MINUTE
    for card in table.cards if minutes else ():
        if card.id not in command.plans and may_forfeit(table, card):
            wait = Act("wait", {card.id: {"minutes": minutes}})
            ends = (yield from table_previews.preview(table, card.id, wait)).states
            if ends and (lost := (yield from _forfeited(table, card, ends))):
                told = f"Left out, so by then it is too late for “{listed(lost)}”."
                found[card.id] = RowPreview(told, Tone.WARN)
    return found


def behind_a_held_turn(table: Table, card_id: str, act: Act) -> Working[str]:
    """A sentence if a turn that is held may fell the card first, which other previews leave out."""
    game, rulings, card = table.rules, table.rulings, table.card(card_id)
    if table.lone or not (card and previews.turns_wait(table)) or game.action(act.action).lasts:
        return ""
    named = any(card_id in cards_named(each) for each in table.held)
    if not (named or card.effects or game.clock.needs_rounds(card.state, rulings)):
        return ""
    own = evolve(act, plans={card_id: act.plans[card_id]})
    found = yield from table_previews.after_held_acts(evolve(table, held=(*table.held, own)), card)
    change = previews.change(table, certain_state(table, card), found)
    return f"Counting this and the turns that wait ahead of it: {change.text}." * change.worse


def may_forfeit(table: Table, card: TableCard) -> bool:
    """Whether a wait could be too late for something. It is quick, and errs towards yes."""
    if card.enemy or not any(each.lapses for each in table.rules.actions):
        return False
    return bool(card.queue or table.held or _open_for_now(table, card.state))


def _open_for_now(table: Table, state: Any) -> list[Action]:
    game, rulings = table.rules, table.rulings
    found = [each for each in game.actions if each.lapses and each.when(state, rulings)]
    pool = game.sheet(state, rulings).meters[0] if found else None
    return found if pool and pool.value < pool.maximum else []


def _forfeited(table: Table, card: TableCard, ends: Sequence[Any]) -> Working[list[str]]:
    """What a hurt hero could do once all that waits has landed, but not after the wait."""
    game, rulings = table.rules, table.rulings
    starts: Sequence[Any] = (card.state,)
    if card.queue:
        starts = (yield from table_previews.preview(table, card.id)).states
    lost = {
        action.label
        for start in starts[:_ENDS_READ]
        for action in _open_for_now(table, start)
        if not any(action.when(end, rulings) for end in ends)
    }
    if not lost:
        return []
    before, after = (
        max(game.sheet(each, rulings).meters[0].value for each in states)
        for states in (starts, ends)
    )
    # Someone whose pool rises has had it meanwhile, as the knocked-out may have their rest.
    return [] if after > before else sorted(lost)


def _waking_together(table: Table, command: Act) -> Table:
    """Each card is previewed alone, but a night begins only when the last of them can sleep."""
    latest = max((card.next_night for card in table.cards if card.id in command.plans), default=0)
    if not (latest and table.rules.action(command.action).night):
        return table
    return evolve(table, cards=tuple(evolve(card, next_night=latest) for card in table.cards))


def doubting_helpers(
    party: PartyForm, command: Act, found: Mapping[str, RowPreview], at_risk: Collection[str]
) -> dict[str, RowPreview]:
    """Each result counts its helper as they are now, so it says if the time may change them.

    Where the helper won't do at all, the reason stands in for the result.
    """
    table, doubted = party.table, dict(found)
    helped = any(helper_in(value) for plan in command.plans.values() for value in plan.values())
    on_the_clock = {risk.card.id for risk in party.risks()} if helped else set()
    for card_id, result in found.items():
        for helper_id in map(helper_in, command.plans.get(card_id, {}).values()):
            if (helper := table.card(helper_id)) is None:
                continue
            if not table.rules.skills(certain_state(table, helper), table.rulings):
                doubt = f"That counts on {helper.name} being fit to help by the end."
            elif helper_id in at_risk and helper_id != card_id:
                doubt = f"That is only if {helper.name} is still fit to help at the end."
            elif helper_id in on_the_clock:
                doubt = (
                    f"That counts {helper.name}’s bonus as it is now, which the time may change."
                )
            else:
                continue
            doubted[card_id] = result._replace(text=f"{result.text} {doubt}")
    return doubted | {each: RowPreview(why, Tone.WARN) for each, why in party.objections.items()}


def _result(table: Table, card: TableCard, preview: Preview) -> RowPreview:
    change, said = previews.change(table, card.state, preview), previews.sentences(preview)
    if card.queue:
        # The figures start from those on show, unless that would hide a fall that is on its way.
        shown = previews.change(table, certain_state(table, card), preview)
        change = shown if shown.worse or not change.worse else change
    if len(set(said)) == 1 and not change.moves:
        said = said[:1]  # Days in which nothing happens are told once.
    if len(said) > _SENTENCES:
        said = [said[0], "…", said[-1]]
    # An act with no dice may have told the whole story already.
    told = len(said) <= 1 or any(f" {change.text}." in each for each in said)
    if change.moves and (preview.asks or change.worse or not told):
        said.append(f"In all: {change.text}.")
    harmed = new_lasting_harms(table, card.state, preview.states)
    if not all(each.lower() in " ".join(said).lower() for each in harmed):
        said += lasting_harms_in_words(table, card.state, preview.states)
    return RowPreview(
        " ".join(said), Tone.BAD if change.worse else Tone.WARN if harmed else Tone.PLAIN
    )


def lasting_harms_in_words(table: Table, before: Any, ends: Sequence[Any]) -> list[str]:
    """For an act whose own words stop short at a roll."""
    harms = new_lasting_harms(table, before, ends)
    alive = [each for each in ends if table.rules.standing(each, table.rulings) < Standing.DEAD]
    sure = harms if alive and len(ends) <= _ENDS_READ else []
    for end in alive if sure else ():
        sure = [each for each in new_lasting_harms(table, before, [end]) if each in sure]
    maybe = [each for each in harms if each not in sure]
    left = "Is left" if len(alive) == len(ends) else "If they live, they are left"
    among = "for example " * bool(maybe and len(ends) > _ENDS_READ)
    told = {left: listed(sure), "May be left": among + listed(maybe, "or")}
    return [f"{how} with a permanent harm: {names}." for how, names in told.items() if names]


def new_lasting_harms(table: Table, before: Any, ends: Sequence[Any]) -> list[str]:
    """What the card may come to show that no time will mend, such as a permanent wound."""

    def harms(state: Any) -> Counter[str]:
        chips = table.rules.sheet(state, table.rulings).chips
        return Counter(chip.label.partition(" · ")[0] for chip in chips if chip.permanent)

    had = harms(before)
    return sorted({each for end in ends[:_ENDS_READ] for each in harms(end) - had})
