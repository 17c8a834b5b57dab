"""The card: two pools with their caps, six live tiers, and what the next Scene will cost."""

from collections.abc import Iterator

from woundcard.engine import (
    Band,
    Chip,
    Fact,
    Meter,
    Offer,
    Part,
    Rulings,
    Sheet,
    Source,
    Standing,
    Stat,
    Tone,
    Why,
)
from woundcard.engine.words import signed, titled
from woundcard.games.echelon import critical, hits, incapacitated, notes, scenes, wounds
from woundcard.games.echelon.character import (
    HIT_POINTS,
    LOWERED_BY,
    POOL_TIERS,
    RESOLVE,
    SIMPLE_ENEMIES,
    STABLE,
    TIERS,
    Attribute,
    Character,
    Harm,
    Scene,
    Stage,
    Status,
    Wound,
    pool_by_tier,
)
from woundcard.games.echelon.mortality import DEATH

_STATES = {
    Status.STABLE: (Standing.UP, Tone.GOOD, STABLE),
    # The Incapacitated still take turns, so an enemy in that state must not fold away.
    Status.INCAPACITATED: (Standing.UP, Tone.WARN, incapacitated.INCAPACITATED),
    Status.UNCONSCIOUS: (Standing.DYING, Tone.BAD, hits.UNCONSCIOUS),
    Status.DEAD: (Standing.DEAD, Tone.BAD, DEATH),
}
_WOUND_TONES = {Stage.NEW: Tone.BAD, Stage.TEMPORARY: Tone.WARN, Stage.PERMANENT: Tone.ODD}
_NAME_THE_FEAR = Offer("Name the fear", "name_fear")


def _is_out(character: Character) -> bool:
    return character.simple and character.status is Status.UNCONSCIOUS


def standing(character: Character, _rulings: Rulings) -> Standing:
    return Standing.DOWN if _is_out(character) else _STATES[character.status][0]


def facts(character: Character, rulings: Rulings) -> dict[str, Fact]:
    return {
        "status": character.status.value,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "resolve": character.resolve,
        "max_resolve": character.max_resolve,
        "stress": character.missing(Harm.STRESS),
        "critical": character.critical,
        "bonuses": critical.bonuses_apply(character, rulings),
        "wounds": [wound.value for wound in character.wounds],
        "permanent_wounds": [wound.value for wound in character.wounds_at(Stage.PERMANENT)],
        "feared": character.feared,
        "must_rest": scenes.must_rest(character, rulings),
        "resting": character.scene is not Scene.ORDINARY,
        "unavailable": character.scene is Scene.RECOVERY,
        **{attribute.value: character.tier(attribute) for attribute in Attribute},
    }


def sheet(character: Character, rulings: Rulings) -> Sheet:
    _, tone, entry = _STATES[character.status]
    status = "Out" if _is_out(character) else titled(character.status)
    meters = tuple(_meter(character, harm, rulings) for harm in Harm)
    if character.status is Status.DEAD:
        return Sheet(status, tone, Why(entry), meters)
    simple = Why(SIMPLE_ENEMIES, offers=(Offer("Use the full rules", "full_rules"),))
    return Sheet(
        status,
        Tone.WARN if character.critical and tone is Tone.GOOD else tone,
        simple if character.simple else Why(entry),
        meters,
        detail=_detail(character),
        due=notes.due(character, rulings),
        stats=() if character.simple else tuple(_tier(character, each) for each in Attribute),
        chips=tuple(_chips(character)),
        notes=tuple(notes.notes(character, rulings)),
        offers=() if character.simple else tuple(_offers(character, rulings)),
    )


def _detail(character: Character) -> str:
    if character.status is Status.UNCONSCIOUS and character.emptied:
        return f"at {incapacitated.empty_pools(character)}"
    return "1 action, 5 ft" if character.status is Status.INCAPACITATED else ""


def _meter(character: Character, harm: Harm, rulings: Rulings) -> Meter:
    physical, attribute = harm is Harm.PHYSICAL, POOL_TIERS[harm]
    maximum, missing = character.maximum(harm), character.missing(harm)
    base, ceiling = character.base_tier(attribute), critical.cap(character, harm, rulings)
    parts = [Part("Maximum", str(maximum))]
    if maximum == pool_by_tier(harm, base):
        parts = [
            Part(f"Maximum, for {attribute.name} tier {base}", str(maximum), Source.WIDER_GAME)
        ]
    if missing:
        parts.append(Part("Damage" if physical else "Stress", signed(-missing)))
    bands: tuple[Band, ...] = ()
    if ceiling < maximum and character.status is not Status.DEAD:
        parts.append(notes.cap_part(character, harm, rulings))
        label = f"Critical cap {ceiling}" if ceiling else "Critical: no gain"
        bands = (Band(ceiling, maximum, label, Tone.BAD),)
    stress = f" ({missing} stress)" if missing and not character.simple else ""
    return Meter(
        "Hit Points" if physical else f"Resolve{stress}",
        character.pool(harm),
        maximum,
        Why(HIT_POINTS if physical else RESOLVE, tuple(parts)),
        fact="hp" if physical else "resolve",
        max_fact="max_hp" if physical else "max_resolve",
        bands=bands,
    )


def _tier(character: Character, attribute: Attribute) -> Stat:
    base, tier = character.base_tier(attribute), character.tier(attribute)
    wound, die = LOWERED_BY[attribute], character.die(attribute)
    wounded = wound in character.wounds
    parts = [Part("Base tier", str(base))]
    if wounded:
        floor = "" if tier < base else ", but no tier falls under 1"
        parts.append(Part(titled(wound) + floor, signed(tier - base), Source.RULING))
    parts.append(Part(f"The die for tier {tier}", str(die), Source.WIDER_GAME))
    return Stat(
        f"{attribute.name} {die}",
        f"{base}→{tier}" if tier < base else str(tier),
        Why(wounds.LOWERED_TIERS if wounded else TIERS, tuple(parts)),
        fact=attribute.value,
        tone=Tone.WARN if wounded else Tone.PLAIN,
    )


def _chips(character: Character) -> Iterator[Chip]:
    if character.critical:
        yield Chip("Critical", Why(critical.CRITICAL), Tone.BAD, fact="critical")
    if incapacitated.can_be_cleared(character) and not incapacitated.by_an_effect(character):
        end = Offer("End Incapacitated", "end_condition")
        yield Chip("Incapacitated", Why(incapacitated.INCAPACITATED), Tone.WARN, remove=end)
    for wound in character.wounds:
        yield _wound(character, wound)
    if character.scene is Scene.RECOVERY:
        yield Chip("Unavailable", Why(scenes.RECOVERY), fact="unavailable")
    elif character.scene is Scene.REST:
        yield Chip("Resting", Why(scenes.RESTING), Tone.GOOD, fact="resting")


def _wound(character: Character, wound: Wound) -> Chip:
    stage, is_fear = character.stage(wound), wound is Wound.FEAR
    name = f"Fear of {character.feared}" if is_fear and character.feared else titled(wound)
    permanent = stage is Stage.PERMANENT
    attribute = wounds.LOWERS[wound]
    parts = [Part(f"{attribute.name} tier now", str(character.tier(attribute)), Source.RULING)]
    if not permanent:
        parts.append(Part("Mends in Recovery, on", wounds.attempt_for(character, wound)))
    return Chip(
        f"{name} · {stage}",
        Why(wounds.ENTRIES[wound], tuple(parts), (_NAME_THE_FEAR,) * is_fear),
        _WOUND_TONES[stage],
        fact="permanent_wounds" if permanent else "wounds",
        permanent=permanent,
    )


def _offers(character: Character, rulings: Rulings) -> Iterator[Offer]:
    if Wound.FEAR in character.wounds and not character.feared:
        yield _NAME_THE_FEAR
    if scenes.can_recover(character, rulings) and scenes.needs_recovery(character):
        yield Offer("Take Recovery", "recovery", tone=Tone.GOOD)
    elif scenes.must_rest(character, rulings) or character.critical or character.mendable:
        yield Offer("Rest & Recover", "scene", {"rest": True}, Tone.GOOD)
    yield Offer("Next Scene", "scene")
