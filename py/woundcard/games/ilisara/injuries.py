"""The Lingering Injury table, and what its results do to a character's rolls."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Check,
    Choice,
    Dice,
    Entry,
    Option,
    Referee,
    Refused,
    Ruling,
    Source,
    pick,
)
from woundcard.engine.words import listed, signed, titled
from woundcard.games.ilisara.character import (
    MOST_INJURIES,
    MOST_MARKS,
    NAMES,
    BodyPart,
    Character,
    Injury,
    InjuryKind,
    Kind,
    Loss,
    must_be_alive,
)

NO_INJURY = "none"
HEAD_TRAUMA_DC = 10
HOBBLED_SPEED = 10
BROKEN_LIMB_PENALTY = -5
ATTACK_PENALTIES = {Kind.MAIMED: -2, Kind.MENTAL_TRAUMA: -2}
CHECK_PENALTIES = {Kind.MENTAL_TRAUMA: -2}
SPOIL_ATTACKS = (Kind.MULTIPLE_FRACTURES, Kind.BROKEN_LEG, Kind.BROKEN_ARM)
HOBBLE = (Kind.MULTIPLE_FRACTURES, Kind.BROKEN_LEG)

_EFFECTS = {
    Kind.MAIMED: "A second injury, a lost body part and −2 on attacks. Bleeds d6 HP every 10 "
    "minutes until dressed.",
    Kind.MULTIPLE_FRACTURES: "Disadvantage on every roll, and speed 10 feet.",
    Kind.HEAD_TRAUMA: "In a fight, each action is wasted unless you pass Stamina at DC 10.",
    Kind.BROKEN_RIBS: "Only one action a turn, Major or Minor. A punctured lung is the same.",
    Kind.BROKEN_LEG: "Speed 10 feet, Disadvantage on attacks, and −5 when Dexterity needs the leg.",
    Kind.BROKEN_ARM: "Disadvantage on attacks, and −5 when Dexterity needs the arm.",
    Kind.INTERNAL_BLEEDING: "Each day out of bed takes 5 off maximum HP.",
    Kind.AGGRAVATED_WOUND: "Each hour out of bed costs 2 HP. It heals to a scar that shows.",
    Kind.OPEN_WOUND: "Each hour out of bed costs 2 HP.",
    Kind.MENTAL_TRAUMA: "You are Demoralized: attacks and skill checks are at −2.",
}
INJURIES = {kind: Entry(NAMES[kind], Source.CHAPTER, text) for kind, text in _EFFECTS.items()}

LINGERING_INJURIES = Entry(
    "Lingering Injuries",
    Source.CHAPTER,
    "A fall leaves an injury that fits the blow. As a rule the Storyteller names it, but the "
    "player may be asked to choose, or to throw a d12, where 11 and 12 mean none.",
)
LOST_PARTS = Entry(
    "Lost body parts",
    Source.RULING,
    "Maimed takes an eye, a finger or a hand, as the player prefers; on a second 1, an arm or a "
    "leg. Nothing grows back. The −2 on attacks goes when the injury is cured.",
)
STACKING = Entry(
    "Several injuries",
    Source.RULING,
    "Two of a kind each bleed and each need a cure, but their penalty applies once. Penalties "
    "from different injuries add up. Disadvantage and slowed speed never get worse by repeating.",
)
HEAD_TRAUMA_CHECKS = Entry(
    "When Head Trauma is checked",
    Source.RULING,
    "Roll ahead of every Major and every Minor action. Moving needs no roll, and nor does the "
    "Fading check.",
)
MAIMED_DICE = Ruling(
    "maimed_dice",
    "Rolling again for Maimed",
    "The table says to roll again and take two injuries. Maimed may be one of the two, or extra.",
    {
        "one": "One more d12: Maimed, and that result",
        "two": "Two more d12s on top of Maimed; a 1 on either costs a limb",
    },
)

_FACES = (*(kind.value for kind in Kind), NO_INJURY, NO_INJURY)
_RESULTS = (
    *(Option(kind.value, NAMES[kind], text) for kind, text in _EFFECTS.items()),
    Option(NO_INJURY, "No injury", "An 11 or 12, or the Storyteller waives it."),
)
_FURTHER_RESULTS = (Option(Kind.MAIMED.value, "Maimed again", "Costs a limb."), *_RESULTS[1:])

INJURY_TABLE = Choice(
    "Lingering Injury",
    _RESULTS,
    _FACES,
    hint="Roll the d12, or pick what suits the blow.",
    entry=LINGERING_INJURIES,
    id="lingering_injury",
)


def take_injury(character: Character, referee: Referee) -> Character:
    """Roll or pick on the table."""
    result = referee.choose(INJURY_TABLE)
    if result == NO_INJURY:
        return character
    character = _gain(character, referee, Kind(result))
    return _maim(character, referee) if result == Kind.MAIMED else character


def _maim(character: Character, referee: Referee) -> Character:
    rolls = ["second_injury"] + ["third_injury"] * MAIMED_DICE.switched(referee.rulings)
    hint = "Maimed rolls again. Another 1 costs a limb."
    parts: tuple[BodyPart, ...] = (BodyPart.EYE, BodyPart.FINGER, BodyPart.HAND)
    for roll in rolls:
        table = Choice(
            titled(roll), _FURTHER_RESULTS, _FACES, hint=hint, entry=INJURIES[Kind.MAIMED], id=roll
        )
        result = referee.choose(table)
        if result == Kind.MAIMED:
            parts = (BodyPart.ARM, BodyPart.LEG)
        elif result != NO_INJURY:
            character = _gain(character, referee, Kind(result))
    options = tuple(Option(part.value, part.capitalize()) for part in parts)
    lost = Choice(
        "Part lost", options, hint="The player chooses.", entry=LOST_PARTS, id="part_lost"
    )
    return _lose(character, referee, BodyPart(referee.choose(lost)))


def _gain(character: Character, referee: Referee, kind: Kind) -> Character:
    if len(character.injuries) == MOST_INJURIES:
        referee.say(f"{NAMES[kind]} is left off: a card holds {MOST_INJURIES} injuries at most.")
        return character
    referee.say(_EFFECTS[kind])
    return evolve(character, injuries=(*character.injuries, Injury(kind)))


def _lose(character: Character, referee: Referee, part: BodyPart) -> Character:
    if len(character.losses) == MOST_MARKS:
        referee.say(f"The {part} is left off: a card holds {MOST_MARKS} lost parts at most.")
        return character
    return evolve(character, losses=(*character.losses, Loss(part)))


def add_injury(character: Character, referee: Referee, injury: InjuryKind) -> Character:
    must_be_alive(character)
    if len(character.injuries) == MOST_INJURIES:
        raise Refused(f"A card holds {MOST_INJURIES} injuries at most.")
    referee.say(f"New injury: {NAMES[injury]}.")
    return _gain(character, referee, injury)


def lose_part(
    character: Character, referee: Referee, part: Annotated[BodyPart, pick("Part lost")]
) -> Character:
    if len(character.losses) == MOST_MARKS:
        raise Refused(f"A card holds {MOST_MARKS} lost parts at most.")
    referee.say(f"Lost for good: one {part}.")
    return _lose(character, referee, part)


def penalties(character: Character, table: dict[Kind, int]) -> dict[str, int]:
    """The penalties that apply, by name. A second injury of one kind adds nothing."""
    return {NAMES[kind]: penalty for kind, penalty in table.items() if character.has(kind)}


def speed_of(character: Character) -> int:
    hobbled = any(map(character.has, HOBBLE))
    return min(character.speed, HOBBLED_SPEED) if hobbled else character.speed


def d20(disadvantage: bool) -> Dice:
    return Dice(1, 20, -1 if disadvantage else 0)


def stamina_terms(character: Character) -> dict[str, int]:
    return {"Stamina": character.stamina, **penalties(character, CHECK_PENALTIES)}


def stamina_check(
    character: Character,
    id: str,
    label: str,
    terms: dict[str, int],
    dc: int,
    stake: str,
    entry: Entry,
) -> Check:
    fractured = character.has(Kind.MULTIPLE_FRACTURES)
    parts = [f"{name} {signed(term)}" for name, term in terms.items()]
    hint = f"{listed(parts + ['Disadvantage from Multiple Fractures'] * fractured)}. {stake}"
    return Check(label, d20(fractured), sum(terms.values()), dc, hint=hint, entry=entry, id=id)


def head_trauma_check(character: Character) -> Check:
    terms, stake = stamina_terms(character), "A failure wastes the action."
    entry = INJURIES[Kind.HEAD_TRAUMA]
    return stamina_check(
        character, "head_trauma", "Head Trauma", terms, HEAD_TRAUMA_DC, stake, entry
    )


def try_action(character: Character, referee: Referee) -> Character:
    if not character.awake:
        raise Refused("Only someone who is awake can try an action.")
    if not character.has(Kind.HEAD_TRAUMA):
        raise Refused("Without Head Trauma, an action needs no check.")
    passed = referee.check(head_trauma_check(character)).passed
    referee.say("The action goes ahead." if passed else "The action is lost.")
    return character
