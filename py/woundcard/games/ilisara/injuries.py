"""The Lingering Injury table, and what its results do to a character's rolls."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from attrs import evolve

from woundcard.engine import (
    Check,
    Choice,
    Conditions,
    Consequences,
    Dice,
    Edge,
    Entry,
    Modifier,
    Modifiers,
    Option,
    Referee,
    Refused,
    Ruling,
    Rulings,
    Source,
    injury_tables,
    number,
    only_if,
    pick,
    refuses,
    rows,
)
from woundcard.engine.words import counted, signed, titled
from woundcard.games.ilisara.character import (
    DAYS_TO_MEND,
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
D20 = Dice(1, 20)


class Rolls(StrEnum):
    ATTACKS = "attacks"
    CHECKS = "checks"
    LEG = "leg"
    ARM = "arm"
    SPEED = "speed"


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

_WORSE, _HOBBLED = Modifier(edge=Edge.DISADVANTAGE), Modifier(limit=f"{HOBBLED_SPEED} ft at most")
_MODIFIERS = {
    Kind.MAIMED: {Rolls.ATTACKS: Modifier(bonus=-2)},
    Kind.MULTIPLE_FRACTURES: {Rolls.ATTACKS: _WORSE, Rolls.CHECKS: _WORSE, Rolls.SPEED: _HOBBLED},
    Kind.BROKEN_LEG: {Rolls.ATTACKS: _WORSE, Rolls.LEG: Modifier(bonus=-5), Rolls.SPEED: _HOBBLED},
    Kind.BROKEN_ARM: {Rolls.ATTACKS: _WORSE, Rolls.ARM: Modifier(bonus=-5)},
    Kind.MENTAL_TRAUMA: dict.fromkeys((Rolls.ATTACKS, Rolls.CHECKS), Modifier(bonus=-2)),
}
_AS_CONDITIONS = Conditions(
    INJURIES, {kind: Consequences(each) for kind, each in _MODIFIERS.items()}
)

LINGERING_INJURIES = Entry(
    "Lingering Injuries",
    Source.CHAPTER,
    "A fall leaves an injury that fits the blow. As a rule the Storyteller names it, but the "
    "player may be asked to choose, or to throw a d12, where 11 and 12 mean none.",
    "determining injuries, table",
    ("injury_at", "maimed_dice", "own_injuries"),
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
    "Fading check. First Aid and dressing a wound ask for the helper's roll themselves.",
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


class OwnInjury(NamedTuple):
    name: injury_tables.Name
    text: injury_tables.Text = ""
    days: Annotated[int, number("Days in bed", 1, DAYS_TO_MEND)] = DAYS_TO_MEND

    def __str__(self) -> str:
        return f"{self.name} ({counted(self.days, 'day')})" + f": {self.text}" * bool(self.text)


OWN_INJURIES = Ruling(
    "own_injuries",
    "The Storyteller's own injuries",
    "Injuries that fit blows which the table doesn't. Each can be picked at a fall, while the d12 "
    "stays the chapter's. It is cured as the others are, and the table applies what it does.",
    takes=rows("Injuries", OwnInjury, 20),
    check=lambda table: injury_tables.check_names([row.name for row in table]),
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
    own = _own_options(referee.rulings)
    result = referee.choose(INJURY_TABLE._replace(options=(*_RESULTS[:-1], *own, _RESULTS[-1])))
    if own and result in {option.id for option in own}:
        return _gain_own(character, referee, result)
    if result == NO_INJURY:
        return character
    character = _gain(character, referee, Kind(result))
    return _maim(character, referee) if result == Kind.MAIMED else character


def _own_options(rulings: Rulings) -> tuple[Option, ...]:
    table = OWN_INJURIES.of(rulings)
    return tuple(Option(f"own_{at}", row.name, row.text) for at, row in enumerate(table, 1))


def _gain_own(character: Character, referee: Referee, option: str) -> Character:
    row = OWN_INJURIES.of(referee.rulings)[int(option.removeprefix("own_")) - 1]
    if len(character.injuries) == MOST_INJURIES:
        referee.say(f"{row.name} is left off: a card holds {MOST_INJURIES} injuries at most.")
        return character
    referee.say(f"{row.name} needs {counted(row.days, 'day')} of bed rest.")
    injury = Injury(None, DAYS_TO_MEND - row.days, name=row.name, effect=row.text)
    return evolve(character, injuries=(*character.injuries, injury))


@must_be_alive
@refuses(lambda _, rulings: "" if OWN_INJURIES.of(rulings) else "Rulings lists none of your own.")
def add_own_injury(character: Character, referee: Referee) -> Character:
    options = _own_options(referee.rulings)
    choice = Choice("Injury", options, entry=OWN_INJURIES.entry, id="own_injury")
    return _gain_own(character, referee, referee.choose(choice))


def entry_of(injury: Injury) -> Entry:
    return INJURIES[injury.kind] if injury.kind else OWN_INJURIES.entry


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
            hint = "A limb is lost already. This die may add another injury."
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


@must_be_alive
def add_injury(character: Character, referee: Referee, injury: InjuryKind) -> Character:
    if len(character.injuries) == MOST_INJURIES:
        raise Refused(f"A card holds {MOST_INJURIES} injuries at most.")
    referee.say(f"New injury: {NAMES[injury]}.")
    character = _gain(character, referee, injury)
    if injury is Kind.MAIMED:
        referee.say("Its second injury and lost part are left for you to add.")
    return character


def lose_part(
    character: Character, referee: Referee, part: Annotated[BodyPart, pick("Part lost")]
) -> Character:
    if len(character.losses) == MOST_MARKS:
        raise Refused(f"A card holds {MOST_MARKS} lost parts at most.")
    referee.say(f"Lost for good: one {part}.")
    return _lose(character, referee, part)


def modifiers(character: Character, rolls: Rolls) -> Modifiers:
    """A second injury of one kind adds nothing."""
    return _AS_CONDITIONS.modifiers(rolls, (each.kind for each in character.injuries if each.kind))


def helper_edge(character: Character, _rulings: Rulings) -> Edge:
    return modifiers(character, Rolls.CHECKS).edge


def speed_of(character: Character) -> int:
    hobbled = modifiers(character, Rolls.SPEED)
    return min(character.speed, HOBBLED_SPEED) if hobbled else character.speed


def d20(disadvantage: bool) -> Dice:
    return Dice(1, 20, -1 if disadvantage else 0)


def stamina(character: Character) -> Modifiers:
    return modifiers(character, Rolls.CHECKS).after(Modifier("Stamina", character.stamina))


def head_trauma_check(character: Character) -> Check:
    stake, entry = "A failure wastes the action.", INJURIES[Kind.HEAD_TRAUMA]
    return stamina(character).check(
        "Head Trauma", D20, HEAD_TRAUMA_DC, stake, entry=entry, id="head_trauma"
    )


def helpers_head_trauma_check(bonus: int, disadvantage: bool) -> Check:
    return Check(
        "Helper's Head Trauma",
        d20(disadvantage),
        bonus,
        HEAD_TRAUMA_DC,
        hint=f"The helper's Stamina, {signed(bonus)}. A failure wastes the action.",
        entry=INJURIES[Kind.HEAD_TRAUMA],
        id="helpers_head_trauma",
    )


def helper_can_act(referee: Referee, bonus: int | None, disadvantage: bool) -> bool:
    """`bonus` is the helper's Stamina, or None if they owe no check for Head Trauma."""
    if bonus is None or referee.check(helpers_head_trauma_check(bonus, disadvantage)).passed:
        return True
    referee.say("The helper's action is lost.")
    return False


@only_if(lambda character: character.awake, "Only someone who is awake can try an action.")
@only_if(lambda each: each.has(Kind.HEAD_TRAUMA), "Without Head Trauma, an action needs no check.")
def try_action(character: Character, referee: Referee) -> Character:
    passed = referee.check(head_trauma_check(character)).passed
    referee.say("The action goes ahead." if passed else "The action is lost.")
    return character
