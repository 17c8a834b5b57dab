"""The card's warnings: what the next hit, the next Sequence and the next Scene will bring."""

from collections.abc import Iterator

from woundcard.engine import Note, Offer, Part, Referee, Rulings, Source, Tone, Why
from woundcard.engine.words import counted, listed, titled
from woundcard.games.echelon import critical, hits, incapacitated, scenes
from woundcard.games.echelon.character import (
    POOL_NAMES,
    POOL_TIERS,
    Attribute,
    Character,
    Harm,
    Stage,
    Status,
)
from woundcard.games.echelon.healing import treat
from woundcard.games.echelon.mortality import MORTALITY_ROLL


def _turning_critical(character: Character) -> str:
    """Someone who is Critical already has only their bonuses to lose."""
    return (
        f"{'Critical: bonuses go again' if character.critical else 'Critical'} as the Sequence ends"
    )


def notes(character: Character, rulings: Rulings) -> Iterator[Note]:
    if character.simple:
        return
    if scenes.must_rest(character, rulings):
        yield _deadline(character, rulings)
    if character.status is Status.UNCONSCIOUS:
        yield _next_hit(character)
    if incapacitated.about_to_turn_critical(character, rulings):
        empty = listed(POOL_NAMES[harm] for harm in character.emptied)
        if incapacitated.INCAPACITATED_ENDS.switched(rulings):
            empty = listed(POOL_NAMES.values(), "or")
        text = f"Unless you regain some {empty} first. {_knockout(character)}."
        yield Note(
            _turning_critical(character), Why(incapacitated.INCAPACITATED), text, tone=Tone.BAD
        )
    elif incapacitated.up_at_zero(character):
        why = Why(incapacitated.HITS_WHILE_INCAPACITATED)
        yield Note(_knockout(character), why, tone=Tone.BAD)
    if character.critical:
        yield _critical(character, rulings)


def due(character: Character, rulings: Rulings) -> str:
    """The one warning for the GM's row."""
    if scenes.must_rest(character, rulings):
        return "Must rest next Scene"
    if incapacitated.about_to_turn_critical(character, rulings):
        return _turning_critical(character)
    if scenes.can_recover(character, rulings) and character.mendable:
        return f"{counted(len(character.mendable), 'Wound attempt')} owed"
    return "Critical until Recovery" if character.critical else ""


def cap_part(character: Character, harm: Harm, rulings: Rulings) -> Part:
    ceiling, attribute = critical.cap(character, harm, rulings), POOL_TIERS[harm]
    label = f"Critical cap on {POOL_NAMES[harm]}"
    if not ceiling:
        return Part(label, "no gain", Source.RULING)
    source = f"{attribute.name} tier {character.tier(attribute)}"
    return Part(f"{label}, from {source}", str(ceiling), Source.RULING)


def _deadline(character: Character, rulings: Rulings) -> Note:
    """Treat is offered in this note, so that it stays in sight on a phone."""
    offers = []
    if character.status is Status.UNCONSCIOUS:
        wakes = treat(character, Referee(rulings)).status is not Status.UNCONSCIOUS
        cost = "Or die" + (
            ", unless treatment wakes you first." if wakes else ". Treatment can't wake you."
        )
        if not wakes and scenes.can_recover(character, rulings):
            cost += " Take Recovery, in this rest."
            offers.append(Offer("Take Recovery", "recovery", tone=Tone.GOOD))
        else:
            offers.append(Offer("Treat", "treat", tone=Tone.GOOD))
    else:
        cost = f"Or keep {listed(map(titled, character.wounds_at(Stage.NEW)))} for good."
    if hits.fall_may_wound(character):
        offers.append(Offer("Wound on falling", "fall_wound"))
    return Note(
        "Must rest next Scene",
        Why(scenes.DEADLINE),
        cost,
        tone=Tone.BAD,
        fact="must_rest",
        offers=tuple(offers),
    )


def _knockout(character: Character) -> str:
    kinds = listed((hits.HIT_NAMES[harm] for harm in character.emptied), "or")
    return f"Any more {kinds} knocks you out"


def _next_hit(character: Character) -> Note:
    die = str(character.die(Attribute.VIT))
    part = Part(f"The die for VIT tier {character.tier(Attribute.VIT)}", die, Source.WIDER_GAME)
    why = Why(MORTALITY_ROLL, (part,))
    return Note("Any hit forces a Mortality roll", why, aside=die, tone=Tone.BAD)


def _critical(character: Character, rulings: Rulings) -> Note:
    caps = tuple(cap_part(character, harm, rulings) for harm in Harm)
    bonuses = critical.bonuses_apply(character, rulings)
    sooner = not bonuses and critical.CRITICAL_ENDS.switched(rulings)
    return Note(
        "Healing is capped" if bonuses else "No bonuses; healing capped",
        Why(critical.CRITICAL, caps),
        "Bonuses return as this Scene ends, and the caps stay until Recovery." * sooner,
        aside="" if sooner else "until Recovery",
        tone=Tone.WARN,
        fact="bonuses",
    )
