"""The next Scene, the price of not resting in it, and the Recovery activity."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Entry, Referee, Rulings, Source, flag, number, only_if
from woundcard.engine.words import titled
from woundcard.games.echelon.character import Character, Harm, Scene, Stage, Status
from woundcard.games.echelon.critical import carry_over, turn_critical
from woundcard.games.echelon.healing import regain, tend
from woundcard.games.echelon.hits import must_be_alive
from woundcard.games.echelon.incapacitated import (
    about_to_turn_critical,
    empty_pools,
    end_sequence,
    up_at_zero,
)
from woundcard.games.echelon.wounds import try_to_mend

DEADLINE = Entry(
    "The Scene after the fight",
    Source.CHAPTER,
    "The very next Scene has to be Rest & Recover. If it is, the unconscious are tended and wake, "
    "and new Wounds stay temporary. If not, the unconscious die with no roll, and new Wounds are "
    "yours for good.",
)
RESTING = Entry(
    "Rest & Recover",
    Source.CHAPTER,
    "A Scene given over to resting. The unconscious are tended and wake, and new Wounds stay "
    "temporary. Only now can you take Recovery, to lift Critical Condition and mend Wounds.",
)
WHO_DIES = Entry(
    "Who dies without a rest",
    Source.RULING,
    "Only someone who is still unconscious as the new Scene opens. Treat them first and they "
    "live. A Scene's last Sequence ends with it, so anyone Incapacitated on an empty pool turns "
    "Critical then. A fight that breaks into a rest is part of that Scene.",
)
RECOVERY = Entry(
    "Recovery",
    Source.CHAPTER,
    "The Resting Activity that lifts Critical Condition, open to you only during Rest & Recover. "
    "It leaves you Unavailable: no other Resting Activity for you in that Scene.",
)
TAKING_RECOVERY = Entry(
    "Taking Recovery",
    Source.RULING,
    "You can take it once in each rest, even unconscious, if someone tends you. Critical lifts "
    "with no roll, and you make your Wound attempts. The chapter doesn't say how much it "
    "restores, so type in what your table gives.",
)


def scene(
    character: Character,
    referee: Referee,
    rest: Annotated[bool, flag("It is Rest & Recover", shared=True)] = False,
) -> Character:
    if not follows_scenes(character, referee.rulings):
        return character
    if rest:
        return carry_over(_rest(character, referee), referee)
    character = end_sequence(character, referee)
    if character.status is Status.UNCONSCIOUS:
        referee.say("Dies unconscious, since this Scene is not a rest.")
        return evolve(character, status=Status.DEAD, scene=Scene.ORDINARY, felled_by=())
    return carry_over(_press_on(character, referee), referee)


def follows_scenes(character: Character, _rulings: Rulings) -> bool:
    return character.status is not Status.DEAD and not character.simple


def _needs_tending(character: Character) -> bool:
    return up_at_zero(character) or character.status is Status.UNCONSCIOUS


def _rest(character: Character, referee: Referee) -> Character:
    if _needs_tending(character):
        before, character = character, tend(character, referee, "Tended in the rest")
        # The cap comes after the tending, or staying up would give less than falling does.
        if about_to_turn_critical(before, referee.rulings):
            cause = f"ending the Scene at {empty_pools(before)}"
            character = turn_critical(character, referee, cause)
    else:
        referee.say("Rests.")
    for wound in character.wounds_at(Stage.NEW):
        referee.say(f"{titled(wound)} is rested in time, and can mend.")
        character = character.with_wound(wound, Stage.TEMPORARY)
    return evolve(character, scene=Scene.REST, felled_by=())


def _press_on(character: Character, referee: Referee) -> Character:
    character = _end_the_rest(character, referee)
    for wound in character.wounds_at(Stage.NEW):
        referee.say(f"{titled(wound)} becomes permanent.")
        character = character.with_wound(wound, Stage.PERMANENT)
    return character


def break_off_rest(character: Character, referee: Referee) -> Character:
    """A fight ends a rest, but costs nothing for it: the Scene after the fight is what counts."""
    character = _end_the_rest(character, referee)
    if must_rest(character, referee.rulings):
        referee.say("The fight has broken into this Scene, so it is the next that must be a rest.")
    return character


def _end_the_rest(character: Character, referee: Referee) -> Character:
    if character.scene is not Scene.ORDINARY:
        missed = character.scene is Scene.REST and (character.critical or character.mendable)
        referee.say(f"The rest is over{', with no Recovery taken' if missed else ''}.")
    return evolve(character, scene=Scene.ORDINARY)


def must_rest(character: Character, rulings: Rulings) -> bool:
    at_stake = character.status is Status.UNCONSCIOUS or bool(character.wounds_at(Stage.NEW))
    return at_stake and follows_scenes(character, rulings)


def can_recover(character: Character, rulings: Rulings) -> bool:
    return character.scene is Scene.REST and follows_scenes(character, rulings)


def needs_recovery(character: Character) -> bool:
    return character.critical or bool(character.mendable) or any(map(character.missing, Harm))


@must_be_alive
@only_if(lambda each: not each.simple, "A simple enemy takes no Recovery. Use the full rules.")
@only_if(lambda each: each.scene is not Scene.RECOVERY, "Recovery comes once in each rest.")
@only_if(lambda each: each.scene is Scene.REST, "Recovery comes only in a Rest & Recover Scene.")
def recovery(
    character: Character,
    referee: Referee,
    hp: Annotated[int, number("Hit Points regained")] = 0,
    resolve: Annotated[int, number("Resolve regained")] = 0,
) -> Character:
    referee.say("Takes Recovery, and is Unavailable for this Scene.")
    if character.critical:
        referee.say("No longer Critical.")
    character = evolve(character, scene=Scene.RECOVERY, critical=False, carried_over=False)
    if _needs_tending(character):
        character = tend(character, referee, "Tended in Recovery")
    typed = {Harm.PHYSICAL: hp, Harm.STRESS: resolve}
    if points := {harm: amount for harm, amount in typed.items() if amount}:
        character = regain(character, referee, points, "Recovery restores")
    for wound in character.mendable:
        character = try_to_mend(character, referee, wound)
    return character
