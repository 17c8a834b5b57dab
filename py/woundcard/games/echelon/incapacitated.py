"""Incapacitated: still acting, by training or under a Condition, but only just."""

from attrs import evolve

from woundcard.engine import Entry, Referee, Ruling, Rulings, Source, only_if, refuses
from woundcard.engine.words import listed
from woundcard.games.echelon.character import POOL_NAMES, Character, Status
from woundcard.games.echelon.critical import bonuses_apply, turn_critical

LIMITS = "one action a turn, speed 5 ft"

INCAPACITATED = Entry(
    "Incapacitated",
    Source.CHAPTER,
    "A trained ability can keep you up at 0 Hit Points, and some Conditions have the same effect. "
    "You get one action a turn and move 5 feet. Regaining a point ends it. If a pool is still "
    "empty as the Sequence ends, you turn Critical.",
    rulings=("incapacitated_ends",),
)
HITS_WHILE_INCAPACITATED = Entry(
    "Hits on the Incapacitated",
    Source.RULING,
    "You are not unconscious: you see, hear and defend yourself, make no Mortality rolls, and "
    "don't die for want of a rest. A hit that leaves its pool at 0 knocks you out, without a roll. "
    "Training still keeps you up the first time that HP reach 0, but is no help against "
    "stress. The chapter says that you bear Critical Condition "
    "better, but not how, so nothing comes of that.",
)
SEQUENCES = Entry(
    "Sequences",
    Source.WIDER_GAME,
    "A Sequence is Echelon's round. End Sequence is what turns the Incapacitated Critical, and no "
    "die is rolled for it.",
)
INCAPACITATED_ENDS = Ruling(
    "incapacitated_ends",
    "What ends Incapacitated",
    "Read to the letter, a point of Resolve would have you Stable on 0 Hit Points. Where a "
    "Condition is the cause, you can also end it by hand.",
    {"both_pools": "A gain that leaves neither pool empty", "any_gain": "Any gain, to either pool"},
)


def empty_pools(character: Character) -> str:
    return listed(f"0 {POOL_NAMES[harm]}" for harm in character.emptied)


def by_an_effect(character: Character) -> bool:
    return bool(character.carried) and can_be_cleared(character)


@refuses(
    lambda each, _: (
        "" if each.status is Status.STABLE or by_an_effect(each) else f"Already {each.status}."
    )
)
def incapacitate(character: Character, referee: Referee) -> Character:
    referee.say(f"Incapacitated by a Condition: {LIMITS}.")
    return evolve(character, status=Status.INCAPACITATED, carried=())


def can_be_cleared(character: Character) -> bool:
    return character.status is Status.INCAPACITATED and not character.emptied


@only_if(lambda each: each.status is Status.INCAPACITATED, "Not Incapacitated.")
@only_if(lambda each: not each.emptied, "With a pool at 0, only healing ends Incapacitated.")
def end_condition(character: Character, referee: Referee) -> Character:
    referee.say("The Condition ends: no longer Incapacitated.")
    return evolve(character, status=Status.STABLE, carried=())


def rally(character: Character, referee: Referee) -> Character:
    """What regaining at least one point does for an Incapacitated character."""
    if character.emptied and not INCAPACITATED_ENDS.switched(referee.rulings):
        referee.say(f"Still Incapacitated, at {empty_pools(character)}.")
        return character
    referee.say("No longer Incapacitated.")
    return evolve(character, status=Status.STABLE, carried=())


def up_at_zero(character: Character) -> bool:
    return character.status is Status.INCAPACITATED and bool(character.emptied)


def about_to_turn_critical(character: Character, rulings: Rulings) -> bool:
    return up_at_zero(character) and bonuses_apply(character, rulings)


def needs_rounds(character: Character, rulings: Rulings) -> str:
    return "being Incapacitated" if about_to_turn_critical(character, rulings) else ""


def end_sequence(character: Character, referee: Referee) -> Character:
    if not about_to_turn_critical(character, referee.rulings):
        return character
    return turn_critical(character, referee, f"ending the Sequence at {empty_pools(character)}")
