"""At 0 HP: death saves, a helper's Medicine, and the hours until waking."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Check,
    Dice,
    Edge,
    Entry,
    Modifiers,
    Referee,
    Result,
    Roll,
    Ruling,
    Rulings,
    Source,
    Timer,
    number,
    only_if,
    pick,
)
from woundcard.engine.words import HOUR, change, counted, duration
from woundcard.games.fifth_edition.conditions import Condition, Rolls
from woundcard.games.fifth_edition.creature import (
    SAVES_TO_SETTLE,
    Creature,
    Status,
    current_hp,
    maximum_hp,
)
from woundcard.games.fifth_edition.house_rules import LASTING_FAILURES, SLOW_RESTS
from woundcard.games.fifth_edition.modifiers import D20, from_exhaustion, in_force, own_bonuses

MEDICINE_DC = 10

DEATH_SAVES = Entry(
    "Death saves",
    Source.CHAPTER,
    "While dying, throw a d20 as each of your turns starts: 10 or more succeeds. The third "
    "success makes you stable and the third failure kills. A natural 1 counts as two failures, "
    "and a natural 20 wakes you on 1 HP. Healing or becoming stable clears both counts.",
    "death saving throw",
    ("death_save_dc", "lasting_failures"),
)
STABILISING = Entry(
    "Stabilising",
    Source.CHAPTER,
    "A helper spends an action on a DC 10 Medicine check. A healer's kit or the right spell "
    "needs no roll. Failing does no harm.",
)
STABLE = Entry(
    "Stable",
    Source.CHAPTER,
    "You stay unconscious at 0 HP, but make no death saves. Damage sets you dying again. Left "
    "alone, you wake on 1 HP after 1d4 hours.",
)
HOURS_TO_WAKE = Entry(
    "When the d4 is rolled",
    Source.RULING,
    "The card asks how long the stable lie senseless once their first hour has passed, and "
    "counts that hour. Most are healed sooner, and so never roll.",
)
REVIVAL = Entry(
    "Coming back to life",
    Source.RULING,
    "Healing does nothing for the dead. Magic that revives says how many HP you return with. In "
    "either edition you keep your conditions, less one level of exhaustion. Penalties that the "
    "spell brings are yours to note.",
    "death resurrection",
)
DEATH_SAVE_DC = Ruling(
    "death_save_dc",
    "The death save's DC",
    "The rules set it at 10. Any other number is a house rule. Whatever the DC, a natural 20 "
    "wakes you and a natural 1 is two failures.",
    takes=number("DC", 1, 30, default=10),
)

HelperEdge = Annotated[Edge, pick("Advantage or disadvantage", advanced=True, edge_of="bonus")]
MedicineBonus = Annotated[int, number("Helper's Medicine bonus", -20, 40, skill="medicine")]


def _becomes(creature: Creature, status: Status) -> Creature:
    """A new status, with the counts and the timer of the last one cleared."""
    return evolve(
        creature,
        status=status,
        successes=0,
        failures=0,
        knocked_out=False,
        wakes_in=HOUR,
        hours_rolled=False,
    )


def start_dying(creature: Creature) -> Creature:
    return _becomes(creature, Status.DYING)


def with_lasting_failures(creature: Creature, referee: Referee) -> Creature:
    """For someone who has just started dying."""
    if not (creature.lasting_failures and LASTING_FAILURES.switched(referee.rulings)):
        return creature
    referee.say(f"Still has {counted(creature.lasting_failures, 'failure')} from before.")
    return evolve(creature, failures=creature.lasting_failures)


def clear_lasting_failures(creature: Creature, referee: Referee) -> Creature:
    if creature.lasting_failures:
        referee.say(f"Failures that last: {change(creature.lasting_failures, 0)}.")
    return evolve(creature, lasting_failures=0)


def after_a_short_rest(creature: Creature, referee: Referee) -> Creature:
    stay = LASTING_FAILURES.of(referee.rulings) == "long_rest"
    return creature if stay else clear_lasting_failures(creature, referee)


def become_stable(creature: Creature, referee: Referee, cause: str) -> Creature:
    referee.say(f"{cause}: stable at 0 HP, and unconscious.")
    return _becomes(creature, Status.STABLE)


def die(creature: Creature, referee: Referee, cause: str) -> Creature:
    referee.say(f"{cause}: dead.")
    return evolve(
        _becomes(creature, Status.DEAD),
        hp=0,
        temp_hp=0,
        concentrating=False,
        rested=False,
        regeneration_stopped=False,
        successes=creature.successes,
        failures=creature.failures,
    )


def left_prone(creature: Creature) -> Creature:
    if Condition.PRONE in creature.conditions or creature.immune_to(Condition.PRONE):
        return creature
    return evolve(creature, conditions=tuple(sorted((*creature.conditions, Condition.PRONE))))


def wake(creature: Creature, referee: Referee) -> Creature:
    creature = left_prone(_becomes(creature, Status.UP))
    if Condition.UNCONSCIOUS in in_force(creature):
        referee.say("Stays unconscious, from another cause.")
    else:
        referee.say("Wakes, still prone." if Condition.PRONE in creature.conditions else "Wakes.")
    return creature


def regain(creature: Creature, referee: Referee, points: int, cause: str) -> Creature:
    """Any healing. A single point ends dying, and a knock-out."""
    # Waking on 1 HP and revival still work, or a swarm that was knocked out would lie for ever.
    if creature.no_healing and creature.hp:
        referee.say("Can't regain HP.")
        return creature
    before, maximum = current_hp(creature, referee.rulings), maximum_hp(creature, referee.rulings)
    after = min(maximum, before + points)
    capped = f", up to the maximum of {maximum}" if before + points > maximum else ""
    if before == maximum:
        referee.say(f"{cause}, but is already at full HP.")
    else:
        referee.say(f"{cause}{capped}: {change(before, after)}.")
    if not points:
        return creature
    creature = evolve(creature, hp=after)
    return wake(creature, referee) if not before or creature.knocked_out else creature


def death_save_modifier(creature: Creature, rulings: Rulings) -> Modifiers:
    own = own_bonuses({"Own bonus": creature.death_save_bonus})
    return from_exhaustion(creature, rulings, Rolls.SAVES).after(*own)


def death_save(creature: Creature, rulings: Rulings) -> Check:
    return death_save_modifier(creature, rulings).check(
        "Death save",
        D20,
        DEATH_SAVE_DC.of(rulings),
        "A 20 restores 1 HP, and a 1 is two failures.",
        naturals=True,
        special=(Result.NATURAL_HIGH, Result.NATURAL_LOW),
        entry=DEATH_SAVES,
        id="death_save",
    )


def make_death_save(creature: Creature, referee: Referee) -> Creature:
    match referee.check(death_save(creature, referee.rulings)):
        case Result.NATURAL_HIGH:
            return regain(creature, referee, 1, "Rallies")
        case Result.PASSED if creature.successes + 1 == SAVES_TO_SETTLE:
            return become_stable(creature, referee, "Three successes")
        case Result.PASSED:
            referee.say(f"Successes: {change(creature.successes, creature.successes + 1)}.")
            return evolve(creature, successes=creature.successes + 1)
        case Result.FAILED:
            return fail(creature, referee, 1, "Failures")
        case Result.NATURAL_LOW:
            return fail(creature, referee, 2, "A 1 is two failures")


def fail(creature: Creature, referee: Referee, times: int, cause: str) -> Creature:
    failures = min(SAVES_TO_SETTLE, creature.failures + times)
    referee.say(f"{cause}: {change(creature.failures, failures)}.")
    lasting = failures % SAVES_TO_SETTLE * LASTING_FAILURES.switched(referee.rulings)
    creature = evolve(creature, failures=failures, lasting_failures=lasting)
    return die(creature, referee, "Three failures") if failures == SAVES_TO_SETTLE else creature


def needs_first_aid(creature: Creature) -> bool:
    return creature.status is Status.DYING or creature.knocked_out


def medicine_check(bonus: int, edge: Edge) -> Check:
    hint = "The helper rolls. Failing does no harm."
    return Check(
        "Medicine check",
        edge.dice(1, 20),
        bonus,
        MEDICINE_DC,
        hint=hint,
        entry=STABILISING,
        id="medicine_check",
    )


@only_if(needs_first_aid, "First aid is for the dying and the knocked-out.")
def stabilize(
    creature: Creature,
    referee: Referee,
    bonus: MedicineBonus = 0,
    edge: HelperEdge = Edge.NEITHER,
) -> Creature:
    """First aid, which steadies the dying and wakes the knocked-out."""
    if not referee.check(medicine_check(bonus, edge)).passed:
        referee.say("Still knocked out." if creature.knocked_out else "Still dying.")
        return creature
    if creature.knocked_out:
        return wake(creature, referee)
    return become_stable(creature, referee, "First aid")


@only_if(lambda creature: creature.status is Status.DYING, "Only the dying can be stabilised.")
def spare(creature: Creature, referee: Referee) -> Creature:
    return become_stable(creature, referee, "A healer's kit or a spell")


def come_round(creature: Creature, referee: Referee) -> Creature:
    if creature.knocked_out and SLOW_RESTS.switched(referee.rulings):
        return wake(creature, referee)
    if creature.knocked_out:
        referee.say("The hour spent knocked out was a short rest.")
        return after_a_short_rest(evolve(wake(creature, referee), rested=True), referee)
    if not creature.hours_rolled:
        hint = "One of them has passed."
        hours = referee.roll(
            Roll("Hours until waking", Dice(1, 4), hint=hint, entry=STABLE, id="hours_until_waking")
        )
        if left := (hours - 1) * HOUR:
            referee.say(f"Out for {counted(hours, 'hour')} in all, with {duration(left)} to go.")
            return evolve(creature, wakes_in=left, hours_rolled=True)
    return regain(creature, referee, 1, "Comes round unaided")


WAKING = Timer(
    lambda creature: creature.wakes_in if creature.will_wake else None,
    "wakes_in",
    come_round,
    "waking",
)


@only_if(lambda creature: creature.status is Status.DEAD, "Only the dead can be revived.")
def revive(
    creature: Creature, referee: Referee, hp: Annotated[int, number("HP on return", 1)] = 1
) -> Creature:
    if level := creature.exhaustion:
        referee.say(f"Exhaustion: {change(level, level - 1)}.")
        creature = evolve(creature, exhaustion=level - 1)
    return regain(creature, referee, hp, "Brought back to life")
