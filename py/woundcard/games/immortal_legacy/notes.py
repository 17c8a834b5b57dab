"""The card's lines about what comes next: one for each hazard and each Disposition."""

from collections.abc import Iterator
from math import ceil

from woundcard.engine import Note, Offer, Part, Rulings, Source, Tone, Why, round_seconds
from woundcard.engine.situation import Situation
from woundcard.engine.words import counted, duration, listed, signed
from woundcard.games.immortal_legacy import continual, death, disposition, drains, modifiers, rest
from woundcard.games.immortal_legacy.conditions import CONDITIONS, SUSPENDED, protection, suspended
from woundcard.games.immortal_legacy.creature import Attitude, Creature
from woundcard.games.immortal_legacy.hazards import Continual, Drain
from woundcard.games.immortal_legacy.terms import Skill
from woundcard.games.immortal_legacy.wounds import TAINT


def hazard_notes(creature: Creature, rulings: Rulings) -> list[Note]:
    """The soonest first, and any that are paused last."""
    if creature.dead:
        return []
    timed = [
        *((each, _drain(creature, rulings, each)) for each in creature.drains),
        *((each, _continual(creature, each)) for each in creature.continual),
    ]
    timed.sort(key=lambda pair: (pair[1].tone is Tone.PLAIN, not pair[0].by_round, pair[0].left))
    return [note for _, note in timed]


def ends_first(creature: Creature, rulings: Rulings, hazard: Drain | Continual) -> int | None:
    """The seconds until the effect that carries a hazard ends, if that is before it is next due."""
    condition = hazard.condition if isinstance(hazard, Drain) else None
    if condition is None or condition not in creature.carried:
        return None
    lasts = Situation.of(rulings).grants_last.get(condition)
    # Part of a round is played as a whole one.
    tick = round_seconds(rulings) if hazard.by_round else 1
    return lasts if lasts is not None and ceil(lasts / tick) < hazard.left else None


def _drain(creature: Creature, rulings: Rulings, drain: Drain) -> Note:
    check = drains.stamina_check(creature, rulings, drain)
    parts = (
        Part(f"Next DL, then +{drain.step} {drain.pace}", str(drain.dl)),
        *modifiers.with_bonus(creature, rulings, Skill.STAMINA, creature.stamina).parts,
        Part("On the d10", check.needs, Source.WIDER_GAME),
        Part("A failure gives", "a Death Mark" if drain.lethal else "a stage of fatigue"),
    )
    offers = (
        end_offer(drain),
        Offer("Remove, with no escape", "end_drain", {"name": drain.name, "mistake": True}),
    )
    why = Why(
        CONDITIONS[drain.condition] if drain.condition else drains.STAMINA_DRAIN, parts, offers
    )
    if reason := drains.why_paused(creature, drain):
        return Note(f"{drain}: paused", why, aside=reason)
    if ends_first(creature, rulings, drain) is not None:
        return Note(f"{drain}: ends before another check", why)
    return Note(
        f"{drain}: DL {drain.dl} {drain.when}",
        why,
        aside=f"you roll at {signed(check.bonus)}",
        tone=Tone.BAD if drain.lethal else Tone.WARN,
    )


def _continual(creature: Creature, effect: Continual) -> Note:
    kind = f"Tainted {effect.type}" if effect.tainted else effect.type.capitalize()
    parts = [Part(f"{kind}, {effect.pace}", signed(-effect.amount))]
    if effect.times:
        parts.append(Part("Times left", str(effect.times)))
    worse = {
        continual.FIRE.name: Offer("It spreads", "catch_fire", tone=Tone.BAD),
        continual.BLEEDING.name: Offer("Another wound", "bleed", tone=Tone.BAD),
    }.get(effect.name, Offer("Worsen", "worsen", {"name": effect.name}, Tone.BAD))
    why = Why(continual.CONTINUAL_DAMAGE, tuple(parts), (end_offer(effect), worse))
    if continual.why_paused(creature, effect):
        return Note(f"{effect}: paused", why, aside="immune for now")
    title = f"{effect}: {signed(-effect.amount)} HP {effect.when}"
    left = f"{counted(effect.times, 'time')} left, " if effect.times else ""
    return Note(title, why, aside=f"{left}no Guard", tone=Tone.BAD)


def end_offer(hazard: Drain | Continual) -> Offer:
    action = "end_drain" if isinstance(hazard, Drain) else "end_continual"
    label = "Put out the fire" if hazard.name == continual.FIRE.name else f"End {hazard}"
    return Offer(label, action, {"name": hazard.name}, Tone.GOOD)


def other_notes(creature: Creature) -> Iterator[Note]:
    if creature.dead:
        if creature.taint:
            yield Note("A tainted death", Why(TAINT), death.TAINTED_DEATH, tone=Tone.ODD)
        return
    if idle := suspended(creature):
        parts = tuple(
            Part(each.label, f"immune while {protection(creature, each)}") for each in idle
        )
        why = Why(SUSPENDED, parts, (Offer("Clear for good", "clear_suspended"),))
        yield Note(
            f"Suspended: {listed(each.label for each in idle)}", why, aside="clear for good?"
        )
    if creature.item_rest:
        why = Why(rest.ONE_REST_A_DAY, offers=(Offer("Sleep anyway", "sleep"),))
        aside = f"for a night begun within {duration(creature.item_rest)}"
        yield Note("Rested by an item", why, aside=aside)
    yield from map(_attitude, creature.attitudes)


def _attitude(attitude: Attitude) -> Note:
    person = {"person": attitude.person}
    offers = (
        *([] if attitude.next_try else [Offer("Try to sway", "sway", person)]),
        Offer("One level better", "shift_disposition", {**person, "levels": 1}, Tone.GOOD),
        Offer("One level worse", "shift_disposition", {**person, "levels": -1}, Tone.BAD),
    )
    aside = f"next try in {duration(attitude.next_try)}" if attitude.next_try else "may try today"
    return Note(str(attitude), Why(disposition.DISPOSITION, offers=offers), aside=aside)
