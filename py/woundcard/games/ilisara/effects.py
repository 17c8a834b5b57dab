"""What an effect can carry, and the checks that can end one."""

from woundcard.engine import Check, Dice, EffectRules, Grant, Rulings, SaveKind, switch
from woundcard.engine.effects import CONDITIONS, in_levels
from woundcard.games.ilisara import conditions, injuries
from woundcard.games.ilisara.character import MOST_EXHAUSTION, Character

_D20 = Dice(1, 20)


def _stamina(character: Character, _rulings: Rulings, dc: int) -> Check:
    return injuries.stamina(character).check("", _D20, dc, "")


def _other(character: Character, _rulings: Rulings, dc: int) -> Check:
    terms = injuries.modifiers(character, injuries.Rolls.CHECKS)
    return terms.check("", _D20, dc, "With a bonus of your own, give the total of all.")


RULES = EffectRules(
    grants=(
        switch("frightened", "Frightened", CONDITIONS, entry=conditions.FRIGHTENED),
        switch("shielded", "Shielded", CONDITIONS, entry=conditions.SHIELDED),
        Grant(
            "exhaustion",
            "Levels of Exhaustion",
            CONDITIONS,
            in_levels("exhaustion", conditions.exhaust, lambda each: each.dead),
            lambda character: character.effect_exhaustion > 0,
            most=MOST_EXHAUSTION,
            adds_up=True,
            entry=conditions.EXHAUSTION,
        ),
    ),
    saves=(SaveKind("stamina", "Stamina", _stamina), SaveKind("other", "Skill", _other)),
)
