"""The four injuries that bleed on a clock, and dressing a Maimed wound."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Check, Dice, Entry, Referee, Roll, Source, number, only_if
from woundcard.engine.words import DAY, HOUR, MINUTE, change, signed
from woundcard.games.ilisara.character import Character, Injury, Kind, must_be_alive
from woundcard.games.ilisara.dying import HelperDisadvantage, HelperHeadTrauma
from woundcard.games.ilisara.harm import damage, drop_to, suffer
from woundcard.games.ilisara.injuries import INJURIES, d20, helper_can_act
from woundcard.games.ilisara.nights import with_nights_counted

INTERVALS = {
    Kind.MAIMED: 10 * MINUTE,
    Kind.AGGRAVATED_WOUND: HOUR,
    Kind.OPEN_WOUND: HOUR,
    Kind.INTERNAL_BLEEDING: DAY,
}
HOURLY_LOSS = 2
DAILY_DRAIN = 5
DRESSING_DC = 15
BOTCHED_DRESSING = 2

DRESSING = Entry(
    "Dressing a Maimed wound",
    Source.CHAPTER,
    "First Aid at DC 15 stops the bleeding. Each failed try deals the patient 2 damage.",
)
WHAT_DRESSING_ENDS = Entry(
    "What a dressing ends",
    Source.RULING,
    "The bleeding, and nothing else: the −2 stays until the cure, and waking the patient takes "
    "a check of its own. Someone who is awake can dress their own wound.",
)
BLEEDING_IN_BED = Entry(
    "Bleeding in bed",
    Source.RULING,
    "Bed rest holds the clocks of Internal Bleeding and of Open and Aggravated Wounds where they "
    "stand, and they go on from there. Maimed bleeds regardless. A camp counts as bed only with "
    "shelter and comfort.",
)
BLEEDING_TO_ZERO = Entry(
    "Bleeding to 0 HP",
    Source.RULING,
    "It starts Dying as a blow would, with an injury that the Storyteller may waive. Time stops "
    "there, so that turns can be played. At 0 or less, any HP bled start Dying again.",
)
SHRINKING_MAXIMUM = Entry(
    "A shrinking maximum",
    Source.RULING,
    "HP can't stay above a maximum that Internal Bleeding has lowered. A maximum of 0 falls no "
    "further, and starts Dying. The cure gives the whole maximum back.",
)

MAIMED_BLEEDING = Roll(
    "Maimed bleeding",
    Dice(1, 6),
    hint="HP lost every 10 minutes, until the wound is dressed.",
    entry=INJURIES[Kind.MAIMED],
    id="maimed_bleeding",
)


def is_undressed(injury: Injury) -> bool:
    return injury.kind is Kind.MAIMED and not injury.dressed


def next_bleed(character: Character, injury: Injury) -> int | None:
    """The seconds out of bed until an injury bleeds, or None if it won't."""
    if injury.kind not in INTERVALS or (injury.kind is Kind.MAIMED and injury.dressed):
        return None
    seconds = max(0, INTERVALS[injury.kind] - injury.bled_for)
    spent = seconds and injury.kind is Kind.INTERNAL_BLEEDING and character.maximum == 0
    return None if spent else seconds


def bleeds(character: Character) -> list[tuple[int, Injury]]:
    """What will bleed out of bed, and in how many seconds, the soonest first."""
    coming = ((next_bleed(character, injury), injury) for injury in character.injuries)
    return sorted(((at, each) for at, each in coming if at is not None), key=lambda pair: pair[0])


def bleed(character: Character, referee: Referee, index: int) -> Character:
    injury = evolve(character.injuries[index], bled_for=0)
    character = character.with_injury(index, injury)
    if injury.kind is Kind.INTERNAL_BLEEDING:
        return _drain(character, referee, index)
    if injury.kind is Kind.MAIMED:
        loss = referee.roll(MAIMED_BLEEDING)
        return suffer(character, referee, loss, f"Bleeds {loss}")
    return suffer(character, referee, HOURLY_LOSS, f"The {injury} bleeds {HOURLY_LOSS}")


def _drain(character: Character, referee: Referee, index: int) -> Character:
    injury, before = character.injuries[index], character.maximum
    if not (taken := min(DAILY_DRAIN, before)):
        referee.say("Internal Bleeding takes nothing: maximum HP are 0 already.")
        return character
    drained = evolve(injury, drained=injury.drained + taken)
    character = with_nights_counted(character).with_injury(index, drained)
    hp = min(character.hp, character.maximum)
    trimmed = f", and HP {change(character.hp, hp)}" if hp < character.hp else ""
    referee.say(f"Internal Bleeding: maximum {change(before, character.maximum)}{trimmed}.")
    return evolve(character, hp=hp) if character.maximum else drop_to(character, referee, hp)


def needs_dressing(character: Character) -> bool:
    return not character.dead and any(map(is_undressed, character.injuries))


@must_be_alive
@only_if(needs_dressing, "Only a Maimed wound that still bleeds can be dressed.")
def dress(
    character: Character,
    referee: Referee,
    bonus: Annotated[
        int, number("Helper's First Aid", -30, 40, skill="first_aid", self_help=True)
    ] = 0,
    disadvantage: HelperDisadvantage = False,
    head_trauma: HelperHeadTrauma = None,
) -> Character:
    """Dress the Maimed wound that would bleed next."""
    if not helper_can_act(referee, head_trauma, disadvantage):
        return character
    wounds = [each for _, each in bleeds(character) if is_undressed(each)]
    hint = f"The helper's {signed(bonus)}. A failure deals {BOTCHED_DRESSING} damage."
    check = Check(
        "Dressing", d20(disadvantage), bonus, DRESSING_DC, hint=hint, entry=DRESSING, id="dressing"
    )
    if not referee.check(check).passed:
        return damage(character, referee, BOTCHED_DRESSING)
    referee.say("The Maimed wound is dressed, and stops bleeding.")
    dressed = evolve(wounds[0], dressed=True, bled_for=0)
    return character.with_injury(character.injuries.index(wounds[0]), dressed)
