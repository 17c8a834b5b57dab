"""The six Wounds: taking one, naming a fear, and the attempt to mend."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Choice, Entry, Option, Referee, Source, only_if, text
from woundcard.engine.words import change, titled
from woundcard.games.echelon.character import LOWERED_BY, Attribute, Character, Harm, Stage, Wound

WOUNDS_OF = {
    Harm.PHYSICAL: (Wound.CORE_STRAIN, Wound.LACERATED_LIMB, Wound.WINDED),
    Harm.STRESS: (Wound.MEMORY_LOSS, Wound.TREMOR, Wound.FEAR),
}
LOWERS = {wound: attribute for attribute, wound in LOWERED_BY.items()}

_EFFECTS = {
    Wound.CORE_STRAIN: "A Physical Wound. It lowers the tier of Strength and its skills.",
    Wound.LACERATED_LIMB: "A Physical Wound. It lowers the tier of Agility and its skills.",
    Wound.WINDED: "A Physical Wound. It lowers the tier of Vitality and its skills. That tier "
    "sets your Mortality die, your Critical cap on Hit Points, and what treatment restores.",
    Wound.MEMORY_LOSS: "A Stress Wound to your short-term memory. It lowers the tier of "
    "Intelligence and its skills. That tier sets the Resolve that treatment restores.",
    Wound.TREMOR: "A Stress Wound by which you gain the shakes. It lowers the tier of Dexterity "
    "and its skills.",
    Wound.FEAR: "A Stress Wound. You dread the kind of damage that brought you down, so write it "
    "on the card. It lowers the tier of Charisma and its skills.",
}
ENTRIES = {wound: Entry(titled(wound), Source.CHAPTER, _EFFECTS[wound]) for wound in Wound}
PICKING = Entry(
    "Picking a Wound",
    Source.RULING,
    "The attacker picks, or the GM for a hazard. Any Wound that you hold is barred, even a "
    "permanent one. Once you hold all three of a kind, that result does nothing: it never turns "
    "into the other kind.",
)
LOWERED_TIERS = Entry(
    "Lowered tiers",
    Source.RULING,
    "A Wound costs one tier, and no tier falls under 1. The lower tier counts at once, for dice, "
    "caps and treatment. Your maximum Hit Points and Resolve don't move.",
)
MENDING = Entry(
    "Mending a Wound",
    Source.RULING,
    "Each Recovery gives one attempt at every Wound that isn't permanent: VIT (Resolve) for a "
    "physical one, CHA (Relief) for stress, at your present tier. The chapter sets no difficulty, "
    "so the GM says whether you pass. After a failure you can try again in a later rest.",
)


def available(character: Character, *harms: Harm) -> tuple[Wound, ...]:
    held = character.wounds
    return tuple(wound for harm in harms for wound in WOUNDS_OF[harm] if wound not in held)


def _tier_change(before: Character, after: Character, wound: Wound) -> str:
    attribute = LOWERS[wound]
    was, now = before.tier(attribute), after.tier(attribute)
    return f"{attribute.name} " + (change(was, now) if was != now else "stays at tier 1")


def take_wound(character: Character, referee: Referee, *harms: Harm) -> Character:
    """Suffer the attacker's pick among the Wounds of these kinds. One must be available."""

    def option(wound: Wound) -> Option:
        if wound in character.wounds:
            return Option(wound.value, titled(wound), "Already held", barred=True)
        cost = _tier_change(character, character.with_wound(wound, Stage.NEW), wound)
        return Option(wound.value, titled(wound), cost)

    options = tuple(option(wound) for harm in harms for wound in WOUNDS_OF[harm])
    hint = "The attacker picks, or the GM for a hazard."
    wound = Wound(referee.choose(Choice("Wound", options, hint=hint, entry=PICKING, id="wound")))
    wounded = character.with_wound(wound, Stage.NEW)
    # The log names a pick by itself, but the last Wound left is taken without one.
    name = "" if len(available(character, *harms)) > 1 else f"Wound: {titled(wound)}. "
    cost = _tier_change(character, wounded, wound)
    referee.say(f"{name}{cost}. Permanent unless the next Scene is a rest.")
    return wounded


@only_if(lambda each: Wound.FEAR in each.wounds, "There is no Fear Wound to name.")
def name_fear(
    character: Character,
    referee: Referee,
    damage_type: Annotated[str, text("Feared damage type", blank=False, hint="Fire, falling…")],
) -> Character:
    referee.say(f"Now fears “{damage_type}”.")
    return evolve(character, feared=damage_type)


def attempt_for(character: Character, wound: Wound) -> str:
    """The roll that mends a Wound: `VIT (Resolve) at tier 3, d8`."""
    physical = wound in WOUNDS_OF[Harm.PHYSICAL]
    attribute, skill = (Attribute.VIT, "Resolve") if physical else (Attribute.CHA, "Relief")
    tier = character.tier(attribute)
    return f"{attribute.name} ({skill}) at tier {tier}, {character.die(attribute)}"


def try_to_mend(character: Character, referee: Referee, wound: Wound) -> Character:
    mended = character.with_wound(wound, Stage.NONE)
    regained = _tier_change(character, mended, wound)
    new = character.stage(wound) is Stage.NEW
    after_failing = "Permanent unless the next Scene is a rest" if new else "Try again next rest"
    attempt = Choice(
        f"Mending {titled(wound)}",
        (Option("pass", "Passed", regained), Option("fail", "Failed", after_failing)),
        hint=f"Roll {attempt_for(character, wound)}. The GM sets the difficulty.",
        entry=MENDING,
        id=f"mending_{wound}",
    )
    if referee.choose(attempt) == "fail":
        until = f". {after_failing}" if new else ", until a later rest's attempt"
        referee.say(f"{titled(wound)} stays{until}.")
        return character
    referee.say(f"{titled(wound)} mends: {regained}.")
    return evolve(mended, feared="") if wound is Wound.FEAR else mended
