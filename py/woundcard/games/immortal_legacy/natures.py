"""The seven natures, and what each is immune to."""

from woundcard.engine import Entry, Source
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, Nature, Origin

KNOCKOUT_PENALTIES = "knockout_penalties"
FATIGUE_PENALTIES = "fatigue_penalties"
STAMINA_DRAIN = "stamina_drain"
CALLED_SHOTS = "called_shots"
DEATH_EFFECTS = "death_effects"
TAINTED_DAMAGE = "tainted_damage"

_SLEEPLESS = (Condition.PARALYZED, Condition.UNCONSCIOUS)
_BLOODLESS = (
    *_SLEEPLESS,
    *DEPRIVATIONS,
    KNOCKOUT_PENALTIES,
    STAMINA_DRAIN,
    Origin.BLEEDING,
    Origin.ILLNESS,
    Origin.CONTAMINANTS,
)
IMMUNITIES: dict[Nature, tuple[str, ...]] = {
    Nature.HUMANOID: (),
    Nature.BESTIAL: (),
    Nature.LEGENDARY: (),
    Nature.ELEMENTAL: (*_BLOODLESS, CALLED_SHOTS),
    Nature.FABRICATED: (*_BLOODLESS, DEATH_EFFECTS),
    Nature.PLANTLIKE: (*_SLEEPLESS, FATIGUE_PENALTIES),
    Nature.UNDEAD: (*_BLOODLESS, CALLED_SHOTS, DEATH_EFFECTS, TAINTED_DAMAGE),
}

_UNTIRING = (
    "It needs no air, food, water or shelter, and is never Paralyzed or Unconscious. Knockout "
    "penalties, Stamina Drain, bleeding, illness and contaminants all pass it by."
)
_TEXTS = {
    Nature.HUMANOID: "Any of the playable races, and others of that shape. No immunities.",
    Nature.BESTIAL: "An ordinary animal, with Intellect 1 or at most 2, yet not Mindless. Sway "
    "it with Animal Control or Intimidate. No immunities.",
    Nature.LEGENDARY: "A living creature of magic, too clever for Animal Control. No immunities.",
    Nature.ELEMENTAL: "A mind made of one element, which the Sea of Thought takes back at death. "
    f"Magic of the opposing element taints it. {_UNTIRING} So do Called Shots.",
    Nature.FABRICATED: "A made thing, Mindless at Intellect 1. It needs repair, as rest mends "
    f"nothing, and its MP may or may not recharge. {_UNTIRING} So do death effects.",
    Nature.PLANTLIKE: "A growing thing, Mindless at Intellect 1. It never sleeps, and is never "
    "Paralyzed or Unconscious. Lack of air suffocates it, but a stranglehold doesn't. Of the "
    "Knockout Track it feels only what lethal drain does.",
    Nature.UNDEAD: "Once alive, and Mindless at Intellect 1. Rest mends it only with "
    "Regeneration, and never returns MP: it needs repair, and must feed or find mana. "
    f"{_UNTIRING} So do Called Shots, death effects and Tainted Damage.",
}
NATURES = {each: Entry(each.capitalize(), Source.CHAPTER, text) for each, text in _TEXTS.items()}
NATURE = Entry(
    "Natures",
    Source.CHAPTER,
    "A nature lists what a creature shrugs off. Whatever has no need of food or breath can't be "
    "denied them. Something with next to no mind is deaf to reason, and as a rule to mind magic.",
)
LEFT_TO_THE_GM = Entry(
    "Rules from other chapters",
    Source.RULING,
    "The card invents no numbers for contaminants, Spirit Arts, gear, Called Shots, being crazed "
    "or demoralized, Reaction order, Critical Failures, opposing elements, mana or meditation. "
    "It reminds you of them, and takes the amounts that you type.",
)


def immune(creature: Creature, threat: str) -> bool:
    return threat in IMMUNITIES[creature.nature]


def kin(creature: Creature) -> str:
    """`Undead creatures`, as the subject of a sentence."""
    return f"{creature.nature.capitalize()} creatures"


def mindless_by_nature(creature: Creature) -> bool:
    unthinking = (Nature.FABRICATED, Nature.PLANTLIKE, Nature.UNDEAD)
    return creature.intellect <= 1 and creature.nature in unthinking


def heals_naturally(creature: Creature) -> bool:
    return creature.regeneration or creature.nature not in (Nature.FABRICATED, Nature.UNDEAD)


def regains_mp(creature: Creature) -> bool:
    if creature.nature is Nature.FABRICATED:
        return creature.recharges
    return creature.nature is not Nature.UNDEAD
