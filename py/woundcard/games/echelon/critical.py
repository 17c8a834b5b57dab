"""Critical Condition: what brings it on, and what it takes away."""

from attrs import evolve

from woundcard.engine import Entry, Referee, Ruling, Rulings, Source
from woundcard.games.echelon.character import POOL_TIERS, Character, Harm

CRITICAL = Entry(
    "Critical Condition",
    Source.CHAPTER,
    "Every Mortality roll makes you Critical, even a harmless one. So does a Sequence that ends "
    "with you Incapacitated on an empty pool. Your Challenge Rolls lose every bonus from gear, "
    "class, training and specializations, and healing is capped. Waking or healing doesn't lift "
    "it: take Recovery in a rest.",
    rulings=("critical_ends", "critical_resolve"),
)
HP_CAP = Entry(
    "The Hit Point cap",
    Source.RULING,
    "While you are Critical, healing lifts Hit Points only as far as your current Vitality tier. "
    "If you have more than that already, you keep them and gain none.",
)
RESOLVE_CAP = Ruling(
    "critical_resolve",
    "Resolve while Critical",
    "The chapter's heading ties Resolve to the Intelligence tier, and the line under it allows no "
    "gain. With no gain, someone Critical at 0 Resolve wakes only by Recovery. Either way, stress "
    "lands in full.",
    {"capped": "It can be restored up to the INT tier", "no_gain": "It can't be restored at all"},
)
CRITICAL_ENDS = Ruling(
    "critical_ends",
    "How long Critical lasts",
    "The chapter has the effects last for the Scene, and also has them last until Recovery.",
    {
        "recovery": "All of it lasts until Recovery",
        "scene": "Bonuses return when the Scene ends; the caps stay",
    },
)


def bonuses_apply(character: Character, rulings: Rulings) -> bool:
    return not character.critical or (character.carried_over and CRITICAL_ENDS.switched(rulings))


def cap(character: Character, harm: Harm, rulings: Rulings) -> int:
    """The highest that healing can bring a pool."""
    if not character.critical:
        return character.maximum(harm)
    if harm is Harm.STRESS and RESOLVE_CAP.switched(rulings):
        return 0
    return min(character.maximum(harm), character.tier(POOL_TIERS[harm]))


def turn_critical(character: Character, referee: Referee, cause: str) -> Character:
    if bonuses_apply(character, referee.rulings):
        referee.say(f"Critical Condition, from {cause}: no bonuses, and healing is capped.")
    return evolve(character, critical=True, carried_over=False)


def carry_over(character: Character, referee: Referee) -> Character:
    """Critical Condition as a Scene ends."""
    if not character.critical:
        return character
    if CRITICAL_ENDS.switched(referee.rulings) and not character.carried_over:
        referee.say("With the Scene over, bonuses apply again. The caps stay until Recovery.")
    else:
        referee.say("Still Critical, until Recovery.")
    return evolve(character, carried_over=True)
