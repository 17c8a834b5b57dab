"""A character's state: HP, the two halves of Dying, and the injuries that linger."""

from enum import StrEnum
from typing import Annotated

from attrs import evolve, frozen

from woundcard.engine import (
    MAX_AMOUNT,
    Carried,
    Entry,
    Refused,
    Source,
    flag,
    number,
    only_if,
    part,
    pick,
    text,
)
from woundcard.engine.words import DAY, YEAR, figure

DEATH = -20
FADING_DCS = (25, 20, 15, 10, 5)
DAYS_TO_MEND = 20
MOST_EXHAUSTION = 6
MOST_INJURIES = 50
MOST_MARKS = 50

HIT_POINTS = Entry(
    "Hit points",
    Source.CHAPTER,
    "HP run below zero. A player character who drops to 0 is Dying, and picks up a Lingering "
    "Injury on the way down. At −20 they are dead.",
    "hitting 0 HP, game mechanics for death",
    ("injury_at", "overkill"),
)
CHECKS = Entry(
    "Checks, turns and speed",
    Source.WIDER_GAME,
    "Add the attribute to a d20; meeting the DC is enough. Each turn holds a Major action and a "
    "Minor one. People move 25, 30 or 35 feet.",
)
UNDEFINED_TERMS = Entry(
    "Disadvantage and other terms",
    Source.RULING,
    "With Disadvantage, throw two d20s and use the worse. The chapter never defines advantage, "
    "critical hits, prone or Frightened, so the card names them and the table applies them.",
)


class Kind(StrEnum):
    """The Lingering Injuries, in the order of their table."""

    MAIMED = "maimed"
    MULTIPLE_FRACTURES = "multiple_fractures"
    HEAD_TRAUMA = "head_trauma"
    BROKEN_RIBS = "broken_ribs"
    BROKEN_LEG = "broken_leg"
    BROKEN_ARM = "broken_arm"
    INTERNAL_BLEEDING = "internal_bleeding"
    AGGRAVATED_WOUND = "aggravated_wound"
    OPEN_WOUND = "open_wound"
    MENTAL_TRAUMA = "mental_trauma"


class BodyPart(StrEnum):
    EYE = "eye"
    FINGER = "finger"
    HAND = "hand"
    ARM = "arm"
    LEG = "leg"


class Throe(StrEnum):
    ANCESTRAL_BOND = "ancestral_bond"
    CURSE = "curse"
    DEATH_WAIL = "death_wail"
    EMPATHIC_FAREWELL = "empathic_farewell"
    FINAL_REVELATION = "final_revelation"
    GUARDIAN_SPIRIT = "guardian_spirit"
    HAUNTING = "haunting"
    REVENGE = "revenge"
    SELL_YOUR_SOUL = "sell_your_soul"


NAMES: dict[str, str] = {each.value: each.replace("_", " ").title() for each in (*Kind, *Throe)}

INJURY = pick("Injury", {each.value: NAMES[each] for each in Kind})
InjuryKind = Annotated[Kind, INJURY]
THROE = pick("Death Throe", {each.value: NAMES[each] for each in Throe})


@frozen
class Injury:
    kind: Annotated[Kind | None, INJURY]
    """None for one of the Storyteller's own, which has a `name`."""
    progress: Annotated[
        int,
        number(
            f"Bed rest done, of {DAYS_TO_MEND}",
            0,
            DAYS_TO_MEND,
            hint="A day counts as 1, and an attended day as 2",
        ),
    ] = 0
    part_day: Annotated[
        int, number("Seconds towards the next day", 0, DAY - 1, advanced=True, told="clock")
    ] = 0
    bled_for: Annotated[
        int, number("Seconds since it last bled", 0, DAY, advanced=True, told="clock")
    ] = 0
    dressed: Annotated[bool, flag("Dressed", hint="Maimed only", advanced=True)] = False
    drained: Annotated[int, number("Maximum HP that it has taken", advanced=True)] = 0
    name: Annotated[str, text("Name", longest=40, hint="For your own", advanced=True)] = ""
    effect: Annotated[str, text("What it does", longest=200, advanced=True)] = ""

    def __str__(self) -> str:
        return NAMES[self.kind] if self.kind else self.name or "Injury"

    @property
    def id(self) -> str:
        return self.kind.value if self.kind else "own"


@frozen
class Loss:
    part: Annotated[BodyPart, pick("Part")]

    def __str__(self) -> str:
        return self.part.value


MaxHp = Annotated[int, number("Maximum HP", 1)]
Stamina = Annotated[int, number("Stamina", -20, 40)]
Speed = Annotated[int, number("Speed in feet", 0, 999, advanced=True)]
FirstAid = Annotated[int, number("First Aid", -20, 40, hint="For helping others")]
Npc = Annotated[
    bool, flag("Ordinary NPC", hint="Dies at 0 HP. Leave it off for a beloved ally", advanced=True)
]


@frozen
class Character:
    hp: Annotated[int, number("HP", DEATH - MAX_AMOUNT)]
    max_hp: MaxHp
    stamina: Stamina = 0
    first_aid: FirstAid = 0
    speed: Speed = 30
    npc: Npc = False
    comatose: Annotated[bool, flag("Comatose")] = False
    fading: Annotated[bool, flag("Fading")] = False
    failures: Annotated[
        int, number("Fading checks failed", 0, len(FADING_DCS) - 1, hint="Sets the next DC")
    ] = 0
    dead: Annotated[bool, flag("Dead")] = False
    exhaustion: Annotated[int, number("Exhaustion", 0, MOST_EXHAUSTION)] = 0
    injuries: Annotated[tuple[Injury, ...], part("Injuries", MOST_INJURIES)] = ()
    losses: Annotated[tuple[Loss, ...], part("Lost for good", MOST_MARKS)] = ()
    scars: Annotated[int, number("Scars", 0, MOST_MARKS, advanced=True)] = 0
    injury_owed: Annotated[bool, flag("An injury waits below 0 HP", advanced=True)] = False
    fought: Annotated[bool, flag("One encounter towards Exhaustion", advanced=True)] = False
    time_abed: Annotated[
        int,
        number("Seconds of bed rest with healing unclaimed", 0, YEAR, advanced=True, told="clock"),
    ] = 0
    hp_earned: Annotated[
        int, number("HP unclaimed from nights under an earlier maximum", advanced=True)
    ] = 0
    takes_nights: Annotated[bool, flag("Has chosen the nights' healing", hidden=True)] = False
    frightened: Annotated[bool, flag("Frightened", advanced=True)] = False
    fright_begun: Annotated[bool, flag("The frightened turn has begun", hidden=True)] = False
    shielded: Annotated[bool, flag("Shielded by a Guardian Spirit", advanced=True)] = False
    carried: Carried = ()
    effect_exhaustion: Annotated[
        int, number("Exhaustion from effects", 0, MOST_EXHAUSTION, hidden=True)
    ] = 0
    throe: Annotated[Throe | None, THROE._replace(advanced=True)] = None
    let_go: Annotated[bool, flag("Declined a Death Throe", advanced=True)] = False
    overkill: Annotated[int, number("Damage past 0", 0, MAX_AMOUNT - DEATH, hidden=True)] = 0
    """How far below 0 a fallen NPC would be under the full Dying rules."""

    @property
    def maximum(self) -> int:
        """Maximum HP, less what Internal Bleeding has taken."""
        return max(0, self.max_hp - sum(injury.drained for injury in self.injuries))

    @property
    def takes_no_damage(self) -> bool:
        return self.shielded or "shielded" in self.carried

    @property
    def dying(self) -> bool:
        return self.comatose or self.fading

    @property
    def out_cold(self) -> bool:
        """An ordinary NPC who was spared."""
        return self.npc and self.hp <= 0 and not self.dead

    @property
    def awake(self) -> bool:
        return not (self.dead or self.comatose or self.out_cold)

    def has(self, kind: Kind) -> bool:
        return any(injury.kind is kind for injury in self.injuries)

    def with_injury(self, index: int, *replacement: Injury) -> "Character":
        """The character with one injury replaced, or with nothing in its place."""
        before, after = self.injuries[:index], self.injuries[index + 1 :]
        return evolve(self, injuries=(*before, *replacement, *after))


def new_character(
    max_hp: MaxHp = 20,
    stamina: Stamina = 0,
    first_aid: FirstAid = 0,
    speed: Speed = 30,
    npc: Npc = False,
) -> Character:
    return Character(max_hp, max_hp, stamina, first_aid, speed, npc)


must_be_alive = only_if(lambda character: not character.dead, "Already dead.")


def invariants(character: Character) -> None:
    if character.hp > character.maximum:
        raise Refused(f"HP can't be above the maximum of {character.maximum}.", "hp")
    if character.hp <= DEATH and not character.dead:
        raise Refused(f"Nobody is alive at {figure(character.hp)} HP.", "hp")
    if character.dead and character.dying:
        raise Refused("The dead are neither Comatose nor Fading.", "dead")
    if character.npc and (character.dying or character.hp < 0):
        raise Refused("An ordinary NPC stops at 0 HP, and is never Comatose or Fading.", "npc")
    if character.overkill and not (character.npc and character.hp == 0):
        raise Refused("Only an ordinary NPC on 0 HP has damage past it.", "overkill")
    if character.failures and not character.fading:
        raise Refused("Failed checks count only while Fading.", "failures")
    if (character.throe or character.let_go) and not character.dead:
        raise Refused("Only the dead have spent their Death Throe.", "throe")


def reconcile(before: Character, character: Character) -> Character:
    """Let HP follow the maximum, and death follow HP. The two lamps stay as they were set."""
    hp, dead = character.hp, character.dead
    if hp == before.hp:
        stays_full = hp == before.maximum and character.max_hp != before.max_hp
        hp = character.maximum if stays_full else min(hp, character.maximum)
        if before.dead and (not dead or character.dying):
            hp, dead = max(hp, DEATH + 1), False
    elif dead == before.dead:
        dead = hp <= DEATH or (dead and hp <= 0 and before.hp > DEATH)
    character = evolve(character, hp=max(hp, 0) if character.npc else hp, dead=dead)
    if (dead and not before.dead) or (character.npc and not before.npc):
        character = evolve(character, comatose=False, fading=False)
    if character.hp or not character.npc:
        character = evolve(character, overkill=0)
    if before.fading and not character.fading:
        character = evolve(character, failures=0)
    if before.dead and not dead:
        character = evolve(character, throe=None, let_go=False)
    return evolve(character, fright_begun=character.fright_begun and character.frightened)


def keep_scars(before: Character, mended: Character) -> Character:
    return evolve(mended, losses=before.losses, scars=before.scars)
