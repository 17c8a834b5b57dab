"""Hit Dice of several sizes.

`hit_dice` and `hit_dice_spent` count them all. `hit_dice_d6` and its like say how many of those
are of one size, and the rest are of the size `hit_die`.
"""

from typing import Any, NamedTuple

from attrs import evolve

from woundcard.engine import Refused
from woundcard.games.fifth_edition.creature import Creature, HitDie

CLASS_DICE = (HitDie.D12, HitDie.D10, HitDie.D8, HitDie.D6)


class Pool(NamedTuple):
    total: int
    spent: int

    @property
    def left(self) -> int:
        return self.total - self.spent


def _named(creature: Creature) -> dict[HitDie, Pool]:
    return {
        die: Pool(getattr(creature, f"hit_dice_{die}"), getattr(creature, f"spent_{die}"))
        for die in CLASS_DICE
    }


def _the_rest(creature: Creature) -> Pool:
    named = _named(creature).values()
    return Pool(
        creature.hit_dice - sum(each.total for each in named),
        creature.hit_dice_spent - sum(each.spent for each in named),
    )


def _changed(creature: Creature, die: HitDie, spent: int) -> Creature:
    change: dict[str, Any] = {f"spent_{die}": spent}
    return evolve(creature, **change)


def pools(creature: Creature) -> dict[HitDie, Pool]:
    """Each size that the creature has, from the largest down."""
    found, rest = _named(creature), _the_rest(creature)
    same = found.get(creature.hit_die, Pool(0, 0))
    found[creature.hit_die] = Pool(same.total + rest.total, same.spent + rest.spent)
    largest_first = sorted(found, key=lambda die: -die.sides)
    return {die: found[die] for die in largest_first if found[die].total}


def on_offer(creature: Creature) -> list[HitDie]:
    """A card that gives one size may be of several classes all the same, so it can spend any."""
    found = pools(creature)
    return [die for die in found if found[die].left] if len(found) > 1 else list(HitDie)


def to_spend(creature: Creature, die: HitDie | None) -> HitDie:
    if die is None:
        return next(each for each, pool in pools(creature).items() if pool.left)
    if die not in on_offer(creature):
        raise Refused(f"No {die} is left to spend.", "die")
    return die


def spend(creature: Creature, die: HitDie) -> Creature:
    named = {each: pool for each, pool in _named(creature).items() if pool.left}
    if die not in named and not _the_rest(creature).left:
        die = next(iter(named))
    if die in named:
        creature = _changed(creature, die, named[die].spent + 1)
    return evolve(creature, hit_dice_spent=creature.hit_dice_spent + 1)


def regain(creature: Creature, most: int) -> Creature:
    """The largest come back first."""
    for _ in range(min(most, creature.hit_dice_spent)):
        die = next(each for each, pool in pools(creature).items() if pool.spent)
        if spent := _named(creature).get(die, Pool(0, 0)).spent:
            creature = _changed(creature, die, spent - 1)
        creature = evolve(creature, hit_dice_spent=creature.hit_dice_spent - 1)
    return creature


def check(creature: Creature) -> None:
    rest = _the_rest(creature)
    if rest.total < 0:
        named = creature.hit_dice - rest.total
        raise Refused(f"The sizes add up to {named} Hit Dice, of {creature.hit_dice}.", "hit_dice")
    for die, pool in _named(creature).items():
        if pool.left < 0:
            raise Refused(f"Of the {die}s, only {pool.total} can be spent.", f"spent_{die}")
    if not 0 <= rest.spent <= rest.total:
        raise Refused("The Hit Dice spent don't match those of each size.", "hit_dice_spent")


def reconcile(before: Creature, creature: Creature) -> Creature:
    """After a correction, the total spent and those of each size follow one another."""
    was = _named(before)
    untouched = [die for die, pool in _named(creature).items() if pool.spent == was[die].spent]
    for die in untouched:
        creature = _changed(creature, die, min(_named(creature)[die]))
    if creature.hit_dice_spent == before.hit_dice_spent:
        named = sum(pool.spent for pool in _named(creature).values())
        retyped = len(untouched) < len(was)
        spent = named + _the_rest(before).spent if retyped else creature.hit_dice_spent
        creature = evolve(creature, hit_dice_spent=min(spent, creature.hit_dice))
    for die in reversed(untouched):
        rest, pool = _the_rest(creature), _named(creature)[die]
        over = rest.spent - max(0, min(rest.spent, rest.total))
        creature = _changed(creature, die, max(0, min(pool.total, pool.spent + over)))
    return creature
