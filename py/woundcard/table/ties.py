"""Effects that last only while another card concentrates."""

from collections.abc import Sequence

from attrs import evolve

from woundcard.table import jobs
from woundcard.table.model import (
    ITS_OWN,
    MAX_EFFECTS,
    MAX_JOBS,
    Effect,
    Job,
    JobKind,
    TableCard,
    Until,
)
from woundcard.table.transaction import Transaction

_MAY_END = (JobKind.EFFECT_SAVE, JobKind.EFFECT_COUNTS, JobKind.EFFECT_ENDS)


def concentrates(tx: Transaction, card: TableCard) -> bool:
    concentration = tx.game.effects.concentration
    return concentration is not None and concentration.holds(card.state)


def ending_of(effect: Effect) -> Job:
    """The job that ends an effect because its caster has stopped, or has moved on."""
    return Job(JobKind.EFFECT_ENDS, effect=effect.key, sent=True)


def cut(
    tx: Transaction, source: str, *, but: str = "", ran_out: bool = False
) -> list[tuple[str, Job]]:
    """The jobs that end what a card kept going, each with its card. `but` names an effect to keep.

    A card off stage is given its jobs here, and plays them when it returns. If the spell `ran_out`,
    a timed effect there is only untied, and runs out as its card makes up the time.
    """

    def endings(card: TableCard) -> list[Job]:
        tied = (e for e in card.effects if e.source == source and e.name.casefold() != but)
        return list(map(ending_of, tied))

    def untied(effect: Effect) -> Effect:
        timed = effect.source == source and effect.until is not Until.ENDED
        return evolve(effect, source="") if timed else effect

    def told(card: TableCard) -> TableCard:
        if ran_out and endings(card):
            card = evolve(card, effects=tuple(map(untied, card.effects)))
        new = [job for job in endings(card) if job not in card.queue]
        room = new and len(card.queue) + len(new) < MAX_JOBS
        return evolve(card, queue=(*card.queue, *new)) if room else card

    if any(map(endings, _off_stage(tx))):
        waiting = (evolve(e, cards=tuple(map(told, e.cards))) for e in tx.header.off_stage)
        tx.set(off_stage=tuple(waiting))
    return [(card.id, job) for card in tx.cards.values() for job in endings(card)]


def freed(tx: Transaction, before: TableCard, job: Job) -> list[str]:
    """The casters whose spell is over, because this card's job has ended the last of it."""
    if (job.sent and job.stage is JobKind.EFFECT_ENDS) or jobs.is_new_spell(tx.game, job):
        return []
    after = tx.cards[before.id]
    lasting = {each.key for each in after.effects}
    gone = (each for each in before.effects if each.source and each.key not in lasting)
    casters = {_caster(before, each) for each in gone if _is_its_present_spell(tx, after, each)}
    if casters:
        cards = (*tx.cards.values(), *_off_stage(tx))
        casters -= {
            _caster(card, each)
            for card in cards
            for each in card.effects
            if not _is_cut(card, each)
        }
    return sorted(casters)


def hand_back(tx: Transaction, leaving: Sequence[TableCard]) -> None:
    """No time passes off stage, so the caster's own card counts a spell whose target has left."""
    for card in leaving:
        for effect in card.effects:
            timed = effect.source in tx.cards and effect.until is not Until.ENDED
            if not (timed and _is_its_present_spell(tx, card, effect)):
                continue
            held = tx.cards[effect.source].effects
            if len(held) < MAX_EFFECTS and all(each.source != ITS_OWN for each in held):
                tx.change(effect.source, effects=(*held, _count_of(effect)))


def take_up_again(tx: Transaction, returning: Sequence[TableCard]) -> None:
    """A target is back and counts the spell itself. Its caster need not, unless another is away."""
    away = {(each.source, each.id) for card in _off_stage(tx) for each in card.effects}
    for effect in (each for card in returning for each in card.effects):
        if effect.source in tx.cards and (effect.source, effect.id) not in away:
            held, count = tx.cards[effect.source].effects, _count_of(effect)
            rest = tuple(each for each in held if (each.id, each.source) != (count.id, ITS_OWN))
            tx.change(effect.source, effects=rest)


def _count_of(effect: Effect) -> Effect:
    """The effect's name and time alone, under an id that no effect of the caster's own has."""
    count_id = f"t{effect.id[-18:]}"
    return Effect(
        effect.name, effect.until, effect.left, effect.anchor, id=count_id, source=ITS_OWN
    )


def _caster(card: TableCard, effect: Effect) -> str:
    return card.id if effect.source == ITS_OWN else effect.source


def _is_cut(card: TableCard, effect: Effect) -> bool:
    ends = (job for job in card.queue if job.stage is JobKind.EFFECT_ENDS and job.sent)
    return any(job.effect == effect.key for job in ends)


def _is_its_present_spell(tx: Transaction, card: TableCard, effect: Effect) -> bool:
    """Behind a waiting roll, the caster may have stopped, or moved on to another spell."""
    caster = tx.cards.get(_caster(card, effect))
    if caster is None or not concentrates(tx, caster) or _is_cut(card, effect):
        return False
    return not any(jobs.is_new_spell(tx.game, job) for job in caster.queue)


def broken(tx: Transaction) -> list[str]:
    """The cards on stage that are the source of an effect, but are no longer concentrating."""
    cards = (*tx.cards.values(), *_off_stage(tx))
    sources = {each.source for card in cards for each in card.effects}
    return [
        card.id for card in tx.cards.values() if card.id in sources and not concentrates(tx, card)
    ]


def in_doubt(tx: Transaction) -> dict[str, set[str]]:
    """For each card whose effect or concentration a waiting roll may end, who owes that roll."""
    owing = {each for each in tx.waiting if concentrates(tx, tx.cards[each])}
    cards = (*tx.cards.values(), *_off_stage(tx)) if owing else ()
    found = ((card.id, owing & {e.source for e in card.effects}) for card in cards if card.effects)
    doubtful = {card_id: sources for card_id, sources in found if sources}
    for target in (tx.cards[each] for each in tx.waiting):
        may_end = {job.effect for job in target.queue if job.stage in _MAY_END and not job.sent}
        for caster in {
            each.source for each in target.effects if each.key in may_end or each.ends_if
        }:
            if caster in tx.cards and caster != target.id:
                doubtful.setdefault(caster, set()).add(target.id)
    return doubtful


def _off_stage(tx: Transaction) -> list[TableCard]:
    return [card for each in tx.header.off_stage for card in each.cards if card.effects]
