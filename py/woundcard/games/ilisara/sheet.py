"""The card: an HP counter until something goes wrong."""

from collections.abc import Iterator

from woundcard.engine import (
    Chip,
    Counter,
    Edge,
    Entry,
    Fact,
    Meter,
    Offer,
    Part,
    Rulings,
    Sheet,
    Source,
    Standing,
    Tone,
    Why,
)
from woundcard.engine.words import counted, figure, signed
from woundcard.games.ilisara import bleeding, conditions, dying, harm, injuries, notes, resting
from woundcard.games.ilisara.character import (
    DEATH,
    FADING_DCS,
    HIT_POINTS,
    MOST_EXHAUSTION,
    Character,
    Injury,
    Kind,
)
from woundcard.games.ilisara.injuries import Rolls
from woundcard.games.ilisara.nights import nights_owed
from woundcard.games.ilisara.stats import TRY_ACTION, stats
from woundcard.games.ilisara.throes import throes_on_offer

_BELOVED = Offer("Full Dying rules", "make_beloved")
_NIGHTS_REST = Offer("Night's rest", "night_rest")


def standing(character: Character, _rulings: Rulings) -> Standing:
    if character.dead:
        return Standing.DEAD
    if character.fading:
        return Standing.DYING
    return Standing.UP if character.awake else Standing.DOWN


def facts(character: Character, _rulings: Rulings) -> dict[str, Fact]:
    attacks, checks = (
        injuries.modifiers(character, each) for each in (Rolls.ATTACKS, Rolls.CHECKS)
    )
    spoiled = "none" if attacks.edge is Edge.NEITHER else "attacks"
    return {
        "hp": character.hp,
        "max_hp": character.maximum,
        "comatose": character.comatose,
        "fading": character.fading,
        "dead": character.dead,
        "next_dc": FADING_DCS[character.failures] if character.fading else 0,
        "failures_left": dying.failures_left(character) if character.fading else 0,
        "injuries": [injury.id for injury in character.injuries],
        "days_in_bed": resting.days_in_bed(character),
        "nights": nights_owed(character),
        "attack": attacks.bonus,
        "checks": checks.bonus,
        "disadvantage": spoiled if checks.edge is Edge.NEITHER else "all",
        "speed": injuries.speed_of(character),
        "lost": [loss.part.value for loss in character.losses],
        "scars": character.scars,
        "throes": throes_on_offer(character),
        "exhaustion": character.exhaustion,
        "frightened": character.frightened or "frightened" in character.carried,
        "shielded": character.takes_no_damage,
        "npc": character.npc,
        "out_cold": character.out_cold,
    }


def sheet(character: Character, rulings: Rulings) -> Sheet:
    status, tone, entry = _status(character)
    failures = counted(dying.failures_left(character), "failure")
    exhausted = character.exhaustion and not character.dead
    return Sheet(
        status,
        tone,
        Why(entry, offers=(_BELOVED,) if character.npc else ()),
        (_hit_points(character),),
        detail=f"{failures} left" if character.fading else "",
        due=notes.what_is_due(character),
        tally=(_failures(character),) if character.fading else (),
        counters=(_exhaustion(character),) if exhausted else (),
        stats=tuple(stats(character)) if character.awake else (),
        chips=() if character.dead else tuple(_chips(character, rulings)),
        notes=tuple(notes.notes(character)),
        offers=tuple(_offers(character, rulings)),
    )


def _failures(character: Character) -> Counter:
    fatal = character.failures + dying.failures_left(character)
    return Counter("Failures", character.failures, fatal, Why(dying.DYING), tone=Tone.BAD)


def _status(character: Character) -> tuple[str, Tone, Entry]:
    plain = harm.NPCS if character.npc else HIT_POINTS
    if character.dead:
        return "Dead", Tone.BAD, plain
    if character.fading:
        return "Dying", Tone.BAD, dying.DYING
    if character.comatose:
        return "Comatose", Tone.WARN, dying.COMATOSE
    if character.out_cold:
        return "Out cold", Tone.WARN, harm.NONLETHAL
    if character.hp <= 0:
        return "Barely up", Tone.WARN, dying.HP_AFTER_FADING.entry
    if character.injuries:
        return "Injured", Tone.WARN, injuries.LINGERING_INJURIES
    return "Up", Tone.GOOD, plain


def _hit_points(character: Character) -> Meter:
    parts = [Part("Maximum", str(character.max_hp))]
    parts += (Part(str(each), signed(-each.drained)) for each in character.injuries if each.drained)
    # Until it matters, the stretch below 0 would only make a full bar harder to read.
    below_zero = not character.npc and (character.hp <= 0 or character.dying)
    return Meter(
        "HP",
        character.hp,
        character.maximum,
        Why(HIT_POINTS, tuple(parts), () if character.dead else (_NIGHTS_REST,)),
        fact="hp",
        max_fact="max_hp",
        floor=DEATH if below_zero else 0,
        floor_label=f"{figure(DEATH)} dead" if below_zero else "",
    )


def _exhaustion(character: Character) -> Counter:
    return Counter(
        "Exhaustion",
        character.exhaustion,
        MOST_EXHAUSTION,
        Why(conditions.EXHAUSTION),
        fact="exhaustion",
        less=Offer("Remove a level of Exhaustion", "exhaust", {"levels": -1}),
        more=Offer("Add a level of Exhaustion", "exhaust", {"levels": 1}),
        tone=Tone.WARN,
    )


def _chips(character: Character, rulings: Rulings) -> Iterator[Chip]:
    if character.dying:
        ways_out = (notes.FIRST_AID, notes.WAKE) if character.comatose else ()
        why = Why(dying.COMATOSE, offers=ways_out)
        yield Chip("Comatose", why, Tone.BAD, "comatose", lamp=character.comatose)
        yield Chip("Fading", Why(dying.FADING), Tone.BAD, "fading", lamp=character.fading)
    if character.shielded:
        end = Offer("End the shield", "end_shield")
        yield Chip("Shielded", Why(conditions.SHIELDED), Tone.GOOD, "shielded", end)
    if character.frightened:
        end = Offer("End the fright", "calm")
        yield Chip("Frightened", Why(conditions.FRIGHTENED), Tone.WARN, "frightened", end)
    yield from (_injury(*each, brief=character.fading) for each in enumerate(character.injuries))
    for loss in character.losses:
        yield Chip(f"Lost {loss}", Why(injuries.LOST_PARTS), fact="lost", permanent=True)
    if character.scars:
        why = Why(injuries.INJURIES[Kind.AGGRAVATED_WOUND])
        yield Chip(counted(character.scars, "scar"), why, fact="scars")
    if character.fought and conditions.GRITTY.switched(rulings):
        yield Chip("Tires next encounter", Why(conditions.GRITTY.entry))


def _injury(which: int, injury: Injury, *, brief: bool) -> Chip:
    days = counted(resting.days_needed(injury), "day")
    attended = counted(resting.days_needed(injury, resting.ATTENDED_PACE), "day")
    parts = [
        Part("Bed rest still to go", days, Source.RULING),
        Part("If attended", attended),
    ]
    offers = [
        Offer("Bed rest", "bed_rest"),
        Offer("Shorten the rest", "shorten_rest", {"which": which, "named": str(injury)}),
        Offer(f"Cure {injury} now", "cure_injury", {"which": which, "named": str(injury)}),
    ]
    if injury.kind is Kind.MAIMED:
        parts.append(Part("Dressed", "yes" if injury.dressed else "no"))
        offers.append(Offer("Note a lost part", "lose_part"))
    if bleeding.is_undressed(injury):
        offers.insert(0, notes.DRESS)
    if injury.kind is None and injury.effect:
        parts.insert(0, Part(injury.effect, "", Source.RULING))
    why = Why(injuries.entry_of(injury), tuple(parts), tuple(offers))
    return Chip(str(injury) if brief else f"{injury} · {days}", why, Tone.WARN, "injuries")


def _offers(character: Character, rulings: Rulings) -> Iterator[Offer]:
    if character.npc and not character.awake:
        if character.dead:
            yield Offer("Only knocked out", "spare")
        yield _BELOVED
        return
    if character.dead:
        return
    if character.comatose:
        yield notes.FIRST_AID
    if bleeding.needs_dressing(character):
        yield notes.DRESS
    if character.awake and character.has(Kind.HEAD_TRAUMA):
        yield TRY_ACTION
    if character.fading or character.npc:
        return
    if conditions.GRITTY.switched(rulings):
        yield Offer("End encounter", "end_encounter")
    if character.hp < character.maximum or character.fought:
        yield _NIGHTS_REST
    if character.injuries:
        yield Offer("Bed rest", "bed_rest")
