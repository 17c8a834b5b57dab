"""The sheet's tiles: what a character's injuries add up to."""

from collections.abc import Iterator

from woundcard.engine import Edge, Modifiers, Offer, Part, Source, Stat, Tone, Why
from woundcard.engine.words import signed
from woundcard.games.ilisara import injuries
from woundcard.games.ilisara.character import NAMES, UNDEFINED_TERMS, Character, Kind
from woundcard.games.ilisara.injuries import INJURIES, STACKING, Rolls

TRY_ACTION = Offer("Head Trauma check", "try_action")


def stats(character: Character) -> Iterator[Stat]:
    on = {rolls: injuries.modifiers(character, rolls) for rolls in Rolls}
    yield from _penalty("Attack", on[Rolls.ATTACKS], "attack")
    yield from _penalty("Checks", on[Rolls.CHECKS], "checks")
    if spoiling := Modifiers(each for each in on[Rolls.ATTACKS] if not each.bonus):
        label = "Attacks" if on[Rolls.CHECKS].edge is Edge.NEITHER else "All rolls"
        yield Stat(label, "Dis.", Why(UNDEFINED_TERMS, spoiling.parts), "disadvantage", Tone.WARN)
    if slowed := on[Rolls.SPEED].parts:
        why = Why(STACKING, (Part("Unhurt", f"{character.speed} ft", Source.WIDER_GAME), *slowed))
        yield Stat("Speed", f"{injuries.speed_of(character)} ft", why, "speed", Tone.WARN)
    if character.has(Kind.BROKEN_RIBS):
        parts = (Part(NAMES[Kind.BROKEN_RIBS], "Major or Minor"),)
        yield Stat("Action", "1", Why(INJURIES[Kind.BROKEN_RIBS], parts), tone=Tone.WARN)
    if character.has(Kind.HEAD_TRAUMA):
        check = injuries.head_trauma_check(character)
        terms = (*injuries.stamina(character).parts, Part("Needs", check.needs))
        why = Why(INJURIES[Kind.HEAD_TRAUMA], terms, (TRY_ACTION,))
        yield Stat("To act", f"DC {check.against}", why, tone=Tone.WARN)
    yield from _penalty("Dex, leg", on[Rolls.LEG])
    yield from _penalty("Dex, arm", on[Rolls.ARM])


def _penalty(label: str, modifiers: Modifiers, fact: str = "") -> Iterator[Stat]:
    if terms := Modifiers(each for each in modifiers if each.bonus):
        yield Stat(label, signed(terms.bonus), Why(STACKING, terms.parts), fact, Tone.WARN)
