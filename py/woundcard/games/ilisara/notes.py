"""The sheet's panels: the check that is due, the next bleed, and what is on offer."""

from collections.abc import Iterator

from attrs import evolve

from woundcard.engine import Box, Note, Offer, Part, Source, Tone, Why
from woundcard.engine.words import MINUTE, added, duration, signed
from woundcard.games.ilisara import bleeding, dying, harm, resting, throes
from woundcard.games.ilisara.character import FADING_DCS, Character, Injury, Kind
from woundcard.games.ilisara.injuries import INJURIES
from woundcard.games.ilisara.nights import healing_owed, nightly_healing, nights_owed

FIRST_AID = Offer("First Aid", "first_aid", tone=Tone.GOOD)
WAKE = Offer("Wake without it", "wake")
DRESS = Offer("Dress the wound", "dress", tone=Tone.GOOD)

_LOSSES = {
    Kind.MAIMED: "−d6",
    Kind.AGGRAVATED_WOUND: signed(-bleeding.HOURLY_LOSS),
    Kind.OPEN_WOUND: signed(-bleeding.HOURLY_LOSS),
    Kind.INTERNAL_BLEEDING: f"{signed(-bleeding.DAILY_DRAIN)} maximum",
}


def notes(character: Character) -> Iterator[Note]:
    if character.throe:
        entry = throes.THROES[character.throe]
        yield Note(f"Death Throe: {entry.title}", Why(entry), entry.text)
    if not character.dead:
        yield from _danger(character)
        for seconds, injury in bleeding.bleeds(character):
            # Fading is over in a few rounds, and a distant bleed would crowd out First Aid.
            if seconds <= MINUTE or not character.fading:
                yield _next_bleed(seconds, injury)
    if throes.throes_on_offer(character):
        yield _death_throes(character)
    if healing_owed(character):
        yield _nights(character)


def what_is_due(character: Character) -> str:
    if character.fading:
        return f"Fading: DC {FADING_DCS[character.failures]} next"
    if not character.dead and (coming := bleeding.bleeds(character)):
        note = _next_bleed(*coming[0])
        return f"{note.title}: {note.aside}" + f", and {len(coming) - 1} more" * (len(coming) > 1)
    return "Needs First Aid" if character.comatose else ""


def _danger(character: Character) -> Iterator[Note]:
    if character.fading:
        yield _fading(character)
    elif character.comatose:
        why = Why(dying.STAYING_COMATOSE, offers=(FIRST_AID, WAKE))
        yield Note("Wakes with First Aid", why, aside=f"DC {dying.FIRST_AID_DC}", tone=Tone.WARN)
    if character.hp <= 0 and not character.fading and not character.npc:
        if any(each.kind is not Kind.INTERNAL_BLEEDING for _, each in bleeding.bleeds(character)):
            title, entry = "The next bleed restarts Dying", bleeding.BLEEDING_TO_ZERO
        else:
            title, entry = "Any damage restarts Dying", harm.HIT_WHILE_DOWN
        yield Note(title, Why(entry), tone=Tone.WARN)
    if character.injury_owed and (character.dying or character.hp <= 0):
        yield Note("An injury waits below 0 HP", Why(harm.INJURY_AT_ZERO.entry))


def _fading(character: Character) -> Note:
    check = dying.fading_check(character)
    needed = check.face_needed
    text = f"You need {needed}."
    if check.dice.highest - 1 + check.bonus < check.against:
        text = f"Only {needed}."
    if character.comatose:
        awake = dying.fading_check(evolve(character, comatose=False)).face_needed
        text += f" After First Aid, {awake}." if awake != needed else ""
    return Note(
        f"Stamina check, DC {check.against}",
        Why(dying.FADING, dying.fading_modifiers(character).parts),
        text,
        aside=f"{check.dice}{added(check.bonus)}",
        tone=Tone.BAD,
        fact="next_dc",
        boxes=tuple(
            Box(f"{dc} ✕", filled=True, tone=Tone.BAD)
            if turn < character.failures
            else Box(str(dc), filled=turn == character.failures)
            for turn, dc in enumerate(FADING_DCS)
        ),
    )


def _next_bleed(seconds: int, injury: Injury) -> Note:
    assert injury.kind, "None of the Storyteller's own bleeds."
    maimed = injury.kind is Kind.MAIMED
    if seconds > MINUTE:
        seconds += -seconds % MINUTE
    parts = (
        Part(f"Every {duration(bleeding.INTERVALS[injury.kind])}", _LOSSES[injury.kind]),
        Part("In bed", "bleeds on" if maimed else "paused"),
    )
    return Note(
        str(injury),
        Why(INJURIES[injury.kind], parts, (DRESS,) if maimed else ()),
        aside=_LOSSES[injury.kind] + (f" in {duration(seconds)}" if seconds else ", landing now"),
        tone=Tone.WARN,
    )


def _death_throes(character: Character) -> Note:
    offers = tuple(
        Offer(entry.title, "death_throe", {"throe": throe.value}, hint=entry.text)
        for throe, entry in throes.THROES.items()
    )
    why = Why(throes.DEATH_THROES, offers=offers)
    if not character.dead:
        return Note("Death Throes", why, aside="a last act", fact="throes")
    offers = (*offers, Offer("No Death Throe", "let_go"))
    return Note(
        "Death Throes", why, aside="what each does", tone=Tone.BAD, fact="throes", offers=offers
    )


def _nights(character: Character) -> Note:
    nights, each = nights_owed(character), nightly_healing(character)
    earlier = Part("Nights under an earlier maximum", signed(character.hp_earned), Source.RULING)
    parts = (
        *[earlier] * bool(character.hp_earned),
        Part(f"Each night, half of {character.maximum}", signed(each), Source.WIDER_GAME),
        Part("Nights in bed", str(nights), Source.RULING),
        Part("HP missing", str(character.maximum - character.hp)),
    )
    return Note(
        resting.time_in_bed(character).capitalize(),
        Why(resting.NIGHTS_IN_BED, parts),
        fact="nights",
        offers=(
            Offer(f"Heal {healing_owed(character)} HP", "heal_nights", tone=Tone.GOOD),
            Offer("No healing", "decline_nights"),
        ),
    )
