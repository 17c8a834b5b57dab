"""The Mortality roll, and the table that the chapter leaves out."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import Annotated, NamedTuple

from attrs import evolve

from woundcard.engine import (
    Choice,
    Entry,
    Option,
    Referee,
    Refused,
    Ruling,
    Rulings,
    Shorthand,
    Source,
    number,
    pick,
    rows,
)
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
    "save",
    ("mortality_table", "mortality_faces"),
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
    "mortality",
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
        "own": "Our own table, typed in from the book",
    },
)


class TableRow(NamedTuple):
    first: Annotated[int, number("From", 1, MOST_FACES)]
    last: Annotated[int, number("To", 1, MOST_FACES)]
    outcome: Annotated[str, pick("Outcome", _LABELS)]

    @property
    def faces(self) -> str:
        return f"{self.first} to {self.last}" if self.last > self.first else str(self.first)

    def __str__(self) -> str:
        return f"{self.faces}, {_LABELS[self.outcome]}"


def _by_face(table: tuple[TableRow, ...]) -> tuple[str, ...]:
    """What each face gives, from 1 up."""
    faces = [_BLANK] * MOST_FACES
    for row in table:
        if row.last < row.first:
            raise Refused(f"A row can't run from {row.first} down to {row.last}.")
        for face in range(row.first, row.last + 1):
            if faces[face - 1] != _BLANK:
                raise Refused(f"Two rows cover a roll of {face}.")
            faces[face - 1] = row.outcome
    return tuple(faces)


def _as_rows(faces: Sequence[str]) -> list[TableRow]:
    table, first = [], 1
    for outcome, run in groupby(faces):
        table.append(TableRow(first, last := first + len(list(run)) - 1, outcome))
        first = last + 1
    return table


def _read_faces(text: str) -> list[TableRow]:
    if len(faces := text.split(",")) != MOST_FACES:
        raise Refused(f"As text, it names each of {MOST_FACES} faces, joined by commas.")
    return [row for row in _as_rows(faces) if row.outcome != _BLANK]


OWN_TABLE = Ruling(
    "mortality_faces",
    "Your Mortality Table",
    "Copy its rows from your book. A face that no row covers is not No Effect: while a "
    "character's die has one, the card asks for the outcome and gives no odds.",
    takes=rows("Mortality Table", TableRow, MOST_FACES),
    only_when=(MORTALITY_TABLE.id, ("own",)),
    check=_by_face,
    shorthand=Shorthand(_read_faces, lambda table: ",".join(_by_face(table))),
)


def _column(character: Character, rulings: Rulings) -> tuple[str, ...]:
    """What the table in force says for each face of this character's die, blanks included."""
    sides = character.die(Attribute.VIT).sides
    match MORTALITY_TABLE.of(rulings):
        case "house":
            return _HOUSE_TABLE[:sides]
        case "own":
            return _by_face(OWN_TABLE.of(rulings))[:sides]
        case _:
            return (_BLANK,) * sides


def _blank_faces(column: tuple[str, ...]) -> str:
    """`1`, or `2 and 4 to 8`."""
    return listed(row.faces for row in _as_rows(column) if row.outcome == _BLANK)


def on_house_table(rulings: Rulings) -> bool:
    return bool(MORTALITY_TABLE.of(rulings) == "house")


def must_have_table(character: Character, rulings: Rulings) -> None:
    """Refuse to give odds that nobody at the table has supplied."""
    column = _column(character, rulings)
    if not MORTALITY_TABLE.switched(rulings):
        raise Refused(
            "No odds: the chapter doesn't print the Mortality Table. The GM can type in the "
            "book's, or pick the house table, under Rulings."
        )
    if _BLANK in column:
        raise Refused(
            f"No odds: your Mortality Table is blank at {_blank_faces(column)}, and this "
            f"roll is a {character.die(Attribute.VIT)}. The GM can fill it in under Rulings."
        )


def _prompt(character: Character, rulings: Rulings, harms: tuple[Harm, ...]) -> Choice:
    column = _column(character, rulings)
    faces = () if _BLANK in column else column

    def option(outcome: str) -> Option:
        idle = outcome in tuple(Harm) and _spared(character, Harm(outcome), harms)
        return Option(outcome, _LABELS[outcome], "Does nothing this time" if idle else "")

    if faces:
        table = "Woundcard's house table" if on_house_table(rulings) else "your table"
    else:
        table = "the book's table, and pick the outcome"
        if MORTALITY_TABLE.switched(rulings):
            table += f": the one under Rulings is blank at {_blank_faces(column)}"
    die, tier = character.die(Attribute.VIT), character.tier(Attribute.VIT)
    return Choice(
        "Mortality roll",
        tuple(map(option, _LABELS)),
        faces,
        hint=f"Roll a {die} (VIT tier {tier}) on {table}.",
        entry=MORTALITY_ROLL,
        id="mortality_roll",
        off_card_die="" if faces else str(die),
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
