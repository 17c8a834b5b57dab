"""The Mortality roll, and the table that the chapter leaves out."""

from enum import StrEnum
from itertools import groupby

from attrs import evolve

from woundcard.engine import Choice, Entry, Option, Referee, Refused, Ruling, Rulings, Source
from woundcard.engine.words import listed
from woundcard.games.echelon.character import TIER_DICE, Attribute, Character, Harm, Status
from woundcard.games.echelon.critical import turn_critical
from woundcard.games.echelon.wounds import available, take_wound

MOST_FACES = max(TIER_DICE.values())


class Outcome(StrEnum):
    NO_EFFECT = "no_effect"
    PHYSICAL = "physical"
    STRESS = "stress"
    DEATH = "death"


_BLANK = "blank"
_LABELS = {
    Outcome.NO_EFFECT.value: "No Effect",
    Outcome.PHYSICAL.value: "Physical Wound",
    Outcome.STRESS.value: "Stress Wound",
    Outcome.DEATH.value: "Death",
}
_HOUSE_TABLE = ("death", "physical", "stress", *["no_effect"] * (MOST_FACES - 3))

MORTALITY_ROLL = Entry(
    "The Mortality roll",
    Source.CHAPTER,
    "When you are hit while unconscious, roll your Vitality die on the Mortality Table. A Wound "
    "result counts only if it is of the hit's own kind, physical or stress, and the attacker then "
    "picks the Wound. Whatever comes up, you are Critical.",
)
WHAT_FORCES_A_ROLL = Entry(
    "What forces a Mortality roll",
    Source.RULING,
    "Each hit of 1 or more does, damage or stress, even on a pool that is already empty. A hit of "
    "both kinds is one roll, and either Wound result fits it. Death needs no match. The roll is "
    "no Challenge, so being unconscious doesn't fail it for you.",
)
DEATH = Entry(
    "Death",
    Source.CHAPTER,
    "Nothing in the game brings the dead back. Undo and corrections still work, for mistakes.",
)
MORTALITY_TABLE = Ruling(
    "mortality_table",
    "The Mortality Table",
    "The chapter points to a table that it doesn't print. Until you set one, the card names the "
    "die, asks what came of it, and gives no odds. The house table is Woundcard's own, not the "
    "book's: 1 is Death, 2 a Physical Wound, 3 a Stress Wound, and the rest nothing.",
    {
        "ask": "Ask for the outcome each time",
        "house": "Woundcard's house table, which is not the book's",
        "own": "Our own table, typed in face by face",
    },
)
OWN_TABLE = Ruling(
    "mortality_faces",
    "Your Mortality Table",
    "Copy what each face gives from your book. A blank is not No Effect: while any face of a "
    "character's die is blank, the card asks for the outcome and gives no odds.",
    {_BLANK: "Blank", **_LABELS},
    slots=tuple(str(face) for face in range(1, MOST_FACES + 1)),
    only_when=(MORTALITY_TABLE.id, "own"),
)


def _column(character: Character, rulings: Rulings) -> tuple[str, ...]:
    """What the table in force says for each face of this character's die, blanks included."""
    sides = character.die(Attribute.VIT).sides
    match MORTALITY_TABLE.of(rulings):
        case "house":
            return _HOUSE_TABLE[:sides]
        case "own":
            return tuple(OWN_TABLE.of(rulings).split(",")[:sides])
        case _:
            return (_BLANK,) * sides


def _faces_giving(column: tuple[str, ...], outcome: str) -> str:
    """`1`, or `2 and 4 to 8`."""
    runs = []
    for gives, run in groupby(enumerate(column, 1), key=lambda face: face[1]):
        if gives == outcome:
            faces = [face for face, _ in run]
            runs.append(f"{faces[0]} to {faces[-1]}" if faces[1:] else str(faces[0]))
    return listed(runs)


def on_house_table(rulings: Rulings) -> bool:
    return MORTALITY_TABLE.of(rulings) == "house"


def must_have_table(character: Character, rulings: Rulings) -> None:
    """Refuse to give odds that nobody at the table has supplied."""
    column = _column(character, rulings)
    if not MORTALITY_TABLE.switched(rulings):
        raise Refused(
            "No odds: the chapter doesn't print the Mortality Table. Under Rulings, type in your "
            "book's or pick the house table."
        )
    if _BLANK in column:
        raise Refused(
            f"No odds: your Mortality Table is blank at {_faces_giving(column, _BLANK)}, and this "
            f"roll is a {character.die(Attribute.VIT)}. Fill it in under Rulings."
        )


def _prompt(character: Character, rulings: Rulings, harms: tuple[Harm, ...]) -> Choice:
    column = _column(character, rulings)
    faces = () if _BLANK in column else column

    def option(outcome: str) -> Option:
        idle = outcome in tuple(Harm) and _spared(character, Harm(outcome), harms)
        return Option(outcome, _LABELS[outcome], "Does nothing this time" if idle else "")

    if not faces:
        table = "the book's table, and pick the outcome"
    else:
        table = "Woundcard's house table" if on_house_table(rulings) else "your table"
    die, tier = character.die(Attribute.VIT), character.tier(Attribute.VIT)
    return Choice(
        "Mortality roll",
        tuple(map(option, _LABELS)),
        faces,
        hint=f"Roll a {die} (VIT tier {tier}) on {table}.",
        entry=MORTALITY_ROLL,
        id="mortality_roll",
    )


def _spared(character: Character, result: Harm, harms: tuple[Harm, ...]) -> str:
    """Why a Wound result does nothing, if it doesn't."""
    if result not in harms:
        return f"the hit dealt no {'stress' if result is Harm.STRESS else 'physical damage'}"
    if not available(character, result):
        return f"all three {result.capitalize()} Wounds are held already"
    return ""


def roll_mortality(character: Character, referee: Referee, harms: tuple[Harm, ...]) -> Character:
    """The save that a hit of these kinds forces."""
    outcome = Outcome(referee.choose(_prompt(character, referee.rulings, harms)))
    if outcome is Outcome.DEATH:
        referee.say("Dies.")
        return evolve(character, status=Status.DEAD, critical=True, felled_by=())
    if outcome is not Outcome.NO_EFFECT:
        if reason := _spared(character, Harm(outcome), harms):
            referee.say(f"No effect: {reason}.")
        else:
            character = take_wound(character, referee, Harm(outcome))
    return turn_critical(character, referee, "the Mortality roll")
