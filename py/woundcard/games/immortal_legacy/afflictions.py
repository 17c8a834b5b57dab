"""Gaining and losing conditions, and the rolls that some of them call for."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Ask,
    Choice,
    Entry,
    Option,
    Referee,
    Roll,
    Rulings,
    Source,
    number,
    only_if,
    pick,
    refuses,
    with_carried,
)
from woundcard.engine.words import listed
from woundcard.games.immortal_legacy import drains, modifiers
from woundcard.games.immortal_legacy.conditions import (
    CONDITIONS,
    in_force,
    protection,
    suspended,
)
from woundcard.games.immortal_legacy.creature import Creature, must_be_alive
from woundcard.games.immortal_legacy.natures import NATURES
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, Nature, Skill

TIMING = Entry(
    "When Stunned ends and Confused flips",
    Source.RULING,
    "Stunned clears by itself as your next turn ends. Confused flips a coin each time that you "
    "pick a target.",
)

Which = Annotated[Condition, pick("Condition")]
Held = Annotated[Condition, pick("Condition", offered=lambda creature: removable(creature))]

_STRANGLING = Choice(
    "Why is there no air?",
    (Option("airless", "An airless place"), Option("strangled", "A stranglehold")),
    hint="A plant suffocates without air, but can't be strangled.",
    entry=NATURES[Nature.PLANTLIKE],
    id="why_is_there_no_air",
)
_FRIEND_OR_FOE = Choice(
    "Friend or foe",
    (Option("mistaken", "takes an ally for an enemy"), Option("clear", "tells them apart")),
    faces=("mistaken", "clear"),
    hint="Flip a coin. No modifier applies.",
    entry=CONDITIONS[Condition.CONFUSED],
    id="friend_or_foe",
)


def removable(creature: Creature) -> list[Condition]:
    deprived = (drain.condition for drain in creature.drains if drain.condition)
    return list(dict.fromkeys([*creature.applied, *creature.from_effects, *deprived]))


@must_be_alive
def add_condition(
    creature: Creature, referee: Referee, condition: Which, ask: Ask = False
) -> Creature:
    if shield := protection(creature, condition):
        referee.say(f"Not {condition.label}: {shield} creatures are immune.")
        return creature
    if condition is Condition.SUFFOCATING and creature.nature is Nature.PLANTLIKE:
        if not ask:
            referee.say("A plant suffocates only for lack of air, never by strangling.")
        elif referee.choose(_STRANGLING) == "strangled":
            referee.say("Not Suffocating: a plant can't be strangled.")
            return creature
    if condition in drains.PRESETS:
        # Applied in its own right, it outlasts any effect that began it.
        creature = with_carried(creature, condition, on=False)
        return drains.begin(creature, referee, drains.PRESETS[condition])
    if condition is Condition.STUNNED:
        referee.say("Stunned: last in the Reaction order next turn.")
        others = _except(creature, condition)
        return evolve(creature, applied=(*others, condition), stunned_turn=False)
    if condition in creature.applied:
        referee.say(f"{condition.label} already, and it counts once.")
        return creature
    after = evolve(creature, applied=(*creature.applied, condition))
    referee.say(f"Now {condition.label}.")
    return _with_consequences(creature, after, referee, condition)


@must_be_alive
def remove_condition(creature: Creature, referee: Referee, condition: Held) -> Creature:
    if any(drain.condition is condition for drain in creature.drains):
        return drains.end_drain(creature, referee, DEPRIVATIONS[condition])
    if condition in creature.from_effects and condition not in creature.applied:
        return lift(creature, with_carried(creature, condition, on=False), referee, condition)
    after = evolve(
        creature,
        applied=_except(creature, condition),
        stunned_turn=creature.stunned_turn and condition is not Condition.STUNNED,
    )
    if source := in_force(after).get(condition):
        referee.say(f"Still {condition.label}, because of {source}.")
    elif condition in after.from_effects:
        referee.say(f"Still {condition.label}, because of an effect.")
    elif condition not in creature.applied:
        referee.say(f"Not {condition.label}, so nothing changes.")
    elif condition is Condition.PRONE:
        referee.say("No longer Prone. Standing up costs 2 AP.")
    else:
        referee.say(f"No longer {condition.label}.")
    return _with_consequences(creature, after, referee, condition)


def impose(before: Creature, after: Creature, referee: Referee, condition: Condition) -> Creature:
    """Play what follows when an effect gives the condition, which `after` now has."""
    if shield := protection(before, condition):
        referee.say(f"Not {condition.label}: {shield} creatures are immune.")
        return before
    referee.say(f"Now {condition.label}.")
    return _with_consequences(before, after, referee, condition)


def lift(before: Creature, after: Creature, referee: Referee, condition: Condition) -> Creature:
    """Play what follows when effects stop giving the condition."""
    stays = condition in in_force(after)
    referee.say(f"{'Still' if stays else 'No longer'} {condition.label}.")
    return _with_consequences(before, after, referee, condition)


def _except(creature: Creature, condition: Condition) -> tuple[Condition, ...]:
    return tuple(each for each in creature.applied if each is not condition)


def _with_consequences(
    before: Creature, after: Creature, referee: Referee, changed: Condition
) -> Creature:
    """Log the other conditions that came, went or were suspended along with this one."""
    was, now = in_force(before).keys() - {changed}, in_force(after).keys() - {changed}
    held = {*after.applied, *after.from_effects}
    consequences = {
        "With it comes {}.": now - was - held,
        "Back in force: {}.": (now - was) & held,
        "Gone with it: {}.": was - now - held,
        "Suspended by the new immunity: {}.": (was - now) & held,
    }
    for sentence, conditions in consequences.items():
        if conditions:
            referee.say(sentence.format(listed(each.label for each in sorted(conditions))))
    return after


@only_if(suspended, "No condition is suspended.")
def clear_suspended(creature: Creature, referee: Referee) -> Creature:
    idle = suspended(creature)
    referee.say(f"Cleared for good: {listed(each.label for each in idle)}.")
    return evolve(creature, applied=tuple(each for each in creature.applied if each not in idle))


def is_stunned(creature: Creature) -> bool:
    return Condition.STUNNED in creature.applied and not creature.dead


def start_turn(creature: Creature, referee: Referee) -> Creature:
    if not is_stunned(creature):
        return creature
    referee.say("Stunned: goes last in the Reaction order this turn.")
    return evolve(creature, stunned_turn=True)


def end_turn(creature: Creature, referee: Referee) -> Creature:
    if is_stunned(creature) and creature.stunned_turn:
        return remove_condition(creature, referee, Condition.STUNNED)
    return creature


@must_be_alive
@only_if(
    lambda creature: Condition.CONFUSED in in_force(creature),
    "Only the Confused can mistake an ally for an enemy.",
)
def pick_target(creature: Creature, referee: Referee) -> Creature:
    referee.choose(_FRIEND_OR_FOE)
    return creature


def _why_no_dash(creature: Creature, rulings: Rulings) -> str:
    causes = modifiers.on(creature, rulings, Skill.DASH).stopped_by
    return f"No Dash while {listed(causes)}." if causes else ""


@refuses(_why_no_dash)
def dash(
    creature: Creature, referee: Referee, bonus: Annotated[int, number("Dash bonus", -99, 99)] = 0
) -> Creature:
    terms = modifiers.with_bonus(creature, referee.rulings, Skill.DASH, bonus)
    roll = Roll(
        "Dash", modifiers.D10, terms.bonus, hint=terms.hint(), entry=modifiers.MOVING, id="dash"
    )
    result = max(0, referee.roll(roll))
    if (halved := modifiers.halved_if_hampered(creature, result)) != result:
        referee.say(f"Hampered halves the Dash: {result} → {halved}.")
    return creature
