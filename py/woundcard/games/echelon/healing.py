"""Regaining Hit Points and Resolve, and waking the unconscious."""

from attrs import evolve

from woundcard.engine import Amount, Entry, Referee, Source, only_if
from woundcard.engine.words import change
from woundcard.games.echelon.character import POOL_NAMES, POOL_TIERS, Character, Harm, Status
from woundcard.games.echelon.critical import cap
from woundcard.games.echelon.hits import must_be_alive
from woundcard.games.echelon.incapacitated import empty_pools, rally

TREATMENT = Entry(
    "Treatment",
    Source.CHAPTER,
    "A medicine, salve, tincture or spell brings you round without waiting for a rest. You regain "
    "your Vitality tier in Hit Points, and your Intelligence tier in Resolve.",
)
HEALING_THE_UNCONSCIOUS = Entry(
    "Healing the unconscious",
    Source.RULING,
    "Whatever heals you while you are out counts as treatment, and its own amount is ignored. The "
    "two tiers are added to your pools, as far as the maxima and any Critical caps allow. Being "
    "tended in a rest gives the same, and gives it to someone Incapacitated at 0 as well.",
)


@must_be_alive
def heal(character: Character, referee: Referee, amount: Amount) -> Character:
    return _mend(character, referee, Harm.PHYSICAL, amount, f"Healed for {amount}")


@must_be_alive
def restore(character: Character, referee: Referee, amount: Amount) -> Character:
    return _mend(character, referee, Harm.STRESS, amount, f"Restored for {amount}")


def _mend(character: Character, referee: Referee, harm: Harm, amount: int, cause: str) -> Character:
    if not amount:
        referee.say(f"{cause}: nothing changes.")
        return character
    if character.status is Status.UNCONSCIOUS and not character.simple:
        return tend(character, referee, f"{cause}, which counts as treatment")
    return regain(character, referee, {harm: amount}, cause)


@must_be_alive
@only_if(
    lambda each: each.status is Status.UNCONSCIOUS,
    "Treatment is for the unconscious. Heal or restore the remedy's own amount.",
)
def treat(character: Character, referee: Referee) -> Character:
    return tend(character, referee, "Treated")


def tend(character: Character, referee: Referee, cause: str) -> Character:
    """Give a tier's worth of each pool."""
    points = {harm: character.tier(attribute) for harm, attribute in POOL_TIERS.items()}
    tiers = ", ".join(f"{POOL_TIERS[harm].name} {tier}" for harm, tier in points.items())
    return regain(character, referee, points, f"{cause} ({tiers})")


def regain(before: Character, referee: Referee, points: dict[Harm, int], cause: str) -> Character:
    """Add to the pools within their caps, and bring round whoever that is enough for."""
    character, sums = before, []
    for harm, amount in points.items():
        had, ceiling = before.pool(harm), cap(before, harm, referee.rulings)
        now = max(had, min(had + amount, ceiling))
        gain = change(had, now) if now > had else f"stays at {had}"
        limit = f" ({_limit(before, harm, ceiling)})" if now < had + amount else ""
        sums.append(f"{POOL_NAMES[harm]} {gain}{limit}")
        character = character.with_pool(harm, now)
    referee.say(f"{cause}: {', '.join(sums)}.")
    if character.status is Status.UNCONSCIOUS:
        return _come_round(character, referee)
    if character.status is Status.INCAPACITATED and character != before:
        return rally(character, referee)
    return character


def _limit(character: Character, harm: Harm, ceiling: int) -> str:
    if ceiling == character.maximum(harm) or not character.missing(harm):
        return "the maximum"
    return f"Critical caps it at {ceiling}" if ceiling else "no gain while Critical"


def _come_round(character: Character, referee: Referee) -> Character:
    if character.emptied:
        referee.say(f"Still unconscious, at {empty_pools(character)}.")
        return character
    referee.say("Wakes, Stable.")
    return evolve(character, status=Status.STABLE, felled_by=())
