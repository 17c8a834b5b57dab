"""How much lifeblood a rest gives back, and waking after passing out."""

from woundcard.engine import Ruling, Rulings
from woundcard.games.lifeblood.hero import Hero

REST_AFTER_WAKING = Ruling(
    "rest_after_waking",
    "Resting after passing out",
    "Someone who passed out wakes on half lifeblood, and then meets every condition for the rest. "
    "If waking is their rest, it gives what a rest would, where damage from fists makes that more.",
    {"both": "They wake, then rest as well", "waking_only": "Waking is their rest"},
)
REST_HALVES = Ruling(
    "rest_halves",
    "What the rest halves",
    "The chapter says lost lifeblood. If old wounds count, a scuffle heals last week's cuts.",
    {"this_battle": "What this battle took", "all_missing": "All that is missing"},
)


def half_of(points: int) -> int:
    return (points + 1) // 2


def damage_to_halve(hero: Hero, rulings: Rulings) -> int:
    """The weapon damage of which a rest returns half."""
    return hero.fresh + (hero.old if REST_HALVES.switched(rulings) else 0)


def rest_returns(hero: Hero, rulings: Rulings) -> tuple[int, int]:
    """What a rest would give back of brawl damage, and of weapon damage."""
    return hero.brawl, half_of(damage_to_halve(hero, rulings))


def wakes_on(hero: Hero, rulings: Rulings) -> int:
    """Where waking is the rest, it returns all that fists took, as any rest does."""
    as_a_rest = hero.brawl and REST_AFTER_WAKING.switched(rulings)
    return max(half_of(hero.max_lifeblood), sum(rest_returns(hero, rulings)) if as_a_rest else 0)
