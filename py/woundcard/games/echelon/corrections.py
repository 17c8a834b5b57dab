"""Which states the rules can work with, and what follows from a correction by hand."""

from attrs import evolve

from woundcard.engine import Refused
from woundcard.games.echelon.character import Character, Harm, Scene, Stage, Status

_AWAKE = (Status.STABLE, Status.INCAPACITATED)


def invariants(character: Character) -> None:
    if character.hp > character.max_hp:
        raise Refused(f"Hit Points can't be above their maximum of {character.max_hp}.", "hp")
    if character.resolve > character.max_resolve:
        raise Refused(f"Resolve can't be above its maximum of {character.max_resolve}.", "resolve")
    if not character.simple:
        return
    if character != _simplified(character):
        raise Refused(
            "A simple enemy has no Critical Condition, Wounds or rests. Use the full rules.",
            "simple",
        )
    if character.emptied and character.status in _AWAKE:
        raise Refused("A simple enemy is out at 0.", "status")


def reconcile(before: Character, character: Character) -> Character:
    """After a correction, fit the pools to their maxima, and the state and pools to each other."""
    stood_up = character.status is Status.STABLE and before.status is not Status.STABLE
    for harm in Harm:
        if character.pool(harm) != before.pool(harm):
            continue
        if character.missing(harm) < 0 or not before.missing(harm):
            character = character.with_pool(harm, character.maximum(harm))
        elif stood_up and not character.pool(harm):
            character = character.with_pool(harm, 1)
    made_simple = character.simple and not before.simple
    if made_simple:
        character = _simplified(character)
    moved = character.emptied != before.emptied or (made_simple and character.emptied)
    if moved and character.status is before.status is not Status.DEAD:
        character = evolve(character, status=_status_by_pools(character))
    return evolve(
        character,
        carried=character.carried if character.status is before.status else (),
        carried_over=character.carried_over and character.critical,
        felled_by=character.felled_by if character.status is Status.UNCONSCIOUS else (),
        feared="" if character.fear is Stage.NONE else character.feared,
    )


def _status_by_pools(character: Character) -> Status:
    if not character.emptied:
        return Status.STABLE
    trained = character.stays_up and not character.simple
    if trained and character.resolve and character.status in _AWAKE:
        return Status.INCAPACITATED
    return Status.UNCONSCIOUS


def _simplified(character: Character) -> Character:
    for wound in character.wounds:
        character = character.with_wound(wound, Stage.NONE)
    return evolve(character, critical=False, scene=Scene.ORDINARY, felled_by=())


def keep_scars(before: Character, mended: Character) -> Character:
    for wound in before.wounds_at(Stage.PERMANENT):
        mended = mended.with_wound(wound, Stage.PERMANENT)
    return evolve(mended, feared=before.feared) if mended.fear is Stage.PERMANENT else mended
