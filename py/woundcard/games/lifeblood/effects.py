"""The task rolls that can end an effect. The game has no conditions or defences to carry."""

from woundcard.engine import Check, EffectRules, Rulings, SaveKind
from woundcard.games.lifeblood.dying import TASK_TARGET, Knack, task_roll
from woundcard.games.lifeblood.hero import Hero


def _task(bonus: int, target: int) -> Check:
    return task_roll("", "", bonus, Knack.NEITHER)._replace(against=target)


def _strength(hero: Hero, _rulings: Rulings, target: int) -> Check:
    return _task(hero.strength, target)


def _mind(hero: Hero, _rulings: Rulings, target: int) -> Check:
    return _task(hero.mind, target)


RULES = EffectRules(
    saves=(
        SaveKind("strength", "Strength", _strength, TASK_TARGET),
        SaveKind("mind", "Mind", _mind, TASK_TARGET),
        SaveKind("task", "Task", lambda _hero, _rulings, target: _task(0, target), TASK_TARGET),
    )
)
