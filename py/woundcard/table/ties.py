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


def concentrates(tx: Transaction, card: TableCard) -> bool:
    concentration = tx.game.effects.concentration
    return concentration is not None and concentration.holds(card.state)


def cut(
    tx: Transaction, source: str, *, but: str = "", ran_out: bool = False
) -> list[tuple[str, Job]]:
    """The jobs that end what a card kept going, each with its card. `but` names an effect to keep.

    A card off stage is given its jobs here, and plays them when it returns. If the spell
    `ran_out`, its effect is only untied, and runs out as the card makes up the time.
    """

    def endings(card: TableCard) -> list[Job]:
        tied = (e for e in card.effects if e.source == source and e.name.casefold() != but)
        return [Job(JobKind.EFFECT_ENDS, effect=each.key) for each in tied]

    def told(card: TableCard) -> TableCard:
        if ran_out:
            untied = (evolve(e, source="") if e.source == source else e for e in card.effects)
            return evolve(card, effects=tuple(untied))
        new = [job for job in endings(card) if job not in card.queue]
        room = new and len(card.queue) + len(new) < MAX_JOBS
        return evolve(card, queue=(*card.queue, *new)) if room else card

    if any(map(endings, _off_stage(tx))):
        waiting = (evolve(e, cards=tuple(map(told, e.cards))) for e in tx.header.off_stage)
        tx.set(off_stage=tuple(waiting))
    return [(card.id, job) for card in tx.cards.values() for job in endings(card)]


def freed(tx: Transaction, before: TableCard, key: str) -> str:
    """The other card whose spell is over, if this effect's count or save ended the last of it."""
    after = tx.cards[before.id]
    gone = {e.source for e in before.effects if e.key == key}
    gone -= {e.source for e in after.effects}
    source = next(iter(gone), "")
    if source not in tx.cards or not concentrates(tx, caster := tx.cards[source]):
        return ""
    # Behind a waiting roll, the caster may have moved on to another spell.
    if any(job.stage is JobKind.EFFECT_ENDS and job.effect == key for job in after.queue) or any(
        jobs.is_new_spell(tx.game, job) for job in caster.queue
    ):
        return ""
    others = (each for card in (*tx.cards.values(), *_off_stage(tx)) for each in card.effects)
    kept = any(e.source == ITS_OWN for e in caster.effects) or any(
        e.source == source for e in others
    )
    return "" if kept else source


def is_the_last(tx: Transaction, card: TableCard, effect: Effect) -> str:
    """The card that concentrates on this effect, if it keeps no other going."""
    caster = card.id if effect.source == ITS_OWN else effect.source
    if caster not in tx.cards or not concentrates(tx, tx.cards[caster]):
        return ""
    tied = (
        each
        for holder in (*tx.cards.values(), *_off_stage(tx))
        for each in holder.effects
        if each.source == (ITS_OWN if holder.id == caster else caster)
        and not any(
            job.stage is JobKind.EFFECT_ENDS and job.effect == each.key for job in holder.queue
        )
    )
    return caster if all(each is effect for each in tied) else ""


def hand_back(tx: Transaction, leaving: Sequence[TableCard]) -> None:
    """A spell whose last target leaves is timed on its caster from now on, so that it runs out."""
    for effect in (each for card in leaving for each in card.effects):
        caster = tx.cards.get(effect.source)
        if caster is None or effect.until is Until.ENDED or len(caster.effects) >= MAX_EFFECTS:
            continue
        here = any(e.source == caster.id for card in tx.cards.values() for e in card.effects)
        if concentrates(tx, caster) and not (
            here or any(e.source == ITS_OWN for e in caster.effects)
        ):
            own = Effect(
                effect.name, effect.until, effect.left, effect.anchor, id=effect.id, source=ITS_OWN
            )
            tx.change(caster.id, effects=(*caster.effects, own))


def broken(tx: Transaction) -> list[str]:
    """The cards on stage that are the source of an effect, but are no longer concentrating."""
    sources = {each.source for card in tx.cards.values() for each in card.effects}
    return [
        card.id for card in tx.cards.values() if card.id in sources and not concentrates(tx, card)
    ]


def in_doubt(tx: Transaction) -> dict[str, set[str]]:
    """For each card with an effect that a waiting roll may end, the casters who owe a roll."""
    owing = {each for each in tx.waiting if concentrates(tx, tx.cards[each])}
    cards = (*tx.cards.values(), *_off_stage(tx)) if owing else ()
    found = ((card.id, owing & {e.source for e in card.effects}) for card in cards if card.effects)
    return {card_id: sources for card_id, sources in found if sources}


def _off_stage(tx: Transaction) -> list[TableCard]:
    return [card for each in tx.header.off_stage for card in each.cards if card.effects]
