"""The sheet's tiles: what a character's injuries add up to."""

from collections.abc import Iterator

from woundcard.engine import Offer, Part, Source, Stat, Tone, Why
from woundcard.engine.words import signed
from woundcard.games.ilisara import injuries
from woundcard.games.ilisara.character import NAMES, UNDEFINED_TERMS, Character, Kind
from woundcard.games.ilisara.injuries import INJURIES, STACKING

TRY_ACTION = Offer("Head Trauma check", "try_action")


def stats(character: Character) -> Iterator[Stat]:
    yield from _penalty(
        "Attack", injuries.penalties(character, injuries.ATTACK_PENALTIES), "attack"
    )
    yield from _penalty("Checks", injuries.penalties(character, injuries.CHECK_PENALTIES), "checks")
    yield from _disadvantage(character)
    yield from _speed(character)
    if character.has(Kind.BROKEN_RIBS):
        parts = (Part(NAMES[Kind.BROKEN_RIBS], "Major or Minor"),)
        yield Stat("Actions", "1", Why(INJURIES[Kind.BROKEN_RIBS], parts), tone=Tone.WARN)
    if character.has(Kind.HEAD_TRAUMA):
        check = injuries.head_trauma_check(character)
        terms = injuries.stamina_terms(character).items()
        why = Why(
            INJURIES[Kind.HEAD_TRAUMA],
            (*(Part(name, signed(term)) for name, term in terms), Part("Needs", check.needs)),
            (TRY_ACTION,),
        )
        yield Stat("To act", f"DC {check.against}", why, tone=Tone.WARN)
    for kind, label in {Kind.BROKEN_LEG: "Dex, leg", Kind.BROKEN_ARM: "Dex, arm"}.items():
        if character.has(kind):
            penalty = signed(injuries.BROKEN_LIMB_PENALTY)
            why = Why(INJURIES[kind], (Part(NAMES[kind], penalty),))
            yield Stat(label, penalty, why, tone=Tone.WARN)


def _penalty(label: str, terms: dict[str, int], fact: str) -> Iterator[Stat]:
    if terms:
        parts = tuple(Part(name, signed(term)) for name, term in terms.items())
        yield Stat(label, signed(sum(terms.values())), Why(STACKING, parts), fact, Tone.WARN)


def _disadvantage(character: Character) -> Iterator[Stat]:
    parts = tuple(
        Part(NAMES[kind], "all rolls" if kind is Kind.MULTIPLE_FRACTURES else "attacks")
        for kind in injuries.SPOIL_ATTACKS
        if character.has(kind)
    )
    if parts:
        label = "All rolls" if character.has(Kind.MULTIPLE_FRACTURES) else "Attacks"
        yield Stat(label, "Dis.", Why(UNDEFINED_TERMS, parts), "disadvantage", Tone.WARN)


def _speed(character: Character) -> Iterator[Stat]:
    slowed = f"{injuries.HOBBLED_SPEED} ft at most"
    parts = [Part(NAMES[kind], slowed) for kind in injuries.HOBBLE if character.has(kind)]
    if parts:
        why = Why(STACKING, (Part("Unhurt", f"{character.speed} ft", Source.WIDER_GAME), *parts))
        yield Stat("Speed", f"{injuries.speed_of(character)} ft", why, "speed", Tone.WARN)
