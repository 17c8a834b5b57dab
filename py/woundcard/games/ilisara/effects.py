"""What an effect can carry, and the checks that can end one."""

from attrs import evolve

from woundcard.engine import Check, Dice, EffectRules, Grant, Referee, Rulings, SaveKind, switch
from woundcard.engine.effects import CONDITIONS
from woundcard.games.ilisara import conditions, injuries
from woundcard.games.ilisara.character import MOST_EXHAUSTION, Character

_D20 = Dice(1, 20)


def _exhaust(character: Character, referee: Referee, was: int, now: int) -> Character:
    """An effect's end lifts only the levels that effects brought, and that are still there."""
    from_effects = character.effect_exhaustion
    levels = max(now - was, -from_effects)
    if character.dead:
        after = evolve(character, exhaustion=max(0, character.exhaustion + min(0, levels)))
    else:
        after = conditions.exhaust(character, referee, levels)
    from_effects += after.exhaustion - character.exhaustion
    return evolve(
        after, effect_exhaustion=max(0, min(after.exhaustion, from_effects)) if now else 0
    )


def _stamina(character: Character, _rulings: Rulings, dc: int) -> Check:
    return injuries.stamina(character).check("", _D20, dc, "")


def _other(character: Character, _rulings: Rulings, dc: int) -> Check:
    terms = injuries.modifiers(character, injuries.Rolls.CHECKS)
    return terms.check("", _D20, dc, "Add your own bonus, and give the total.")


RULES = EffectRules(
    grants=(
        switch("frightened", "Frightened", CONDITIONS, entry=conditions.FRIGHTENED),
        switch("shielded", "Shielded", CONDITIONS, entry=conditions.SHIELDED),
        Grant(
            "exhaustion",
            "Levels of Exhaustion",
            CONDITIONS,
            _exhaust,
            lambda character: character.effect_exhaustion > 0,
            most=MOST_EXHAUSTION,
            adds_up=True,
            entry=conditions.EXHAUSTION,
        ),
    ),
    saves=(SaveKind("stamina", "Stamina", _stamina), SaveKind("other", "Skill", _other)),
)
