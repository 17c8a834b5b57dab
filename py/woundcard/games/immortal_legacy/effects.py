"""What an effect can carry and repeat, and the checks that can end one."""

from woundcard.engine import (
    Check,
    DockKey,
    EffectRules,
    Grant,
    Offer,
    Referee,
    Rulings,
    SaveKind,
    Tone,
    switch,
    with_carried,
)
from woundcard.engine.effects import CONDITIONS as GROUP
from woundcard.games.immortal_legacy import afflictions, drains, hazards, modifiers, wounds
from woundcard.games.immortal_legacy.actions import DOCK
from woundcard.games.immortal_legacy.conditions import CONDITIONS
from woundcard.games.immortal_legacy.creature import Creature
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, DamageType, Skill


def _condition(condition: Condition) -> Grant:
    def then(before: Creature, after: Creature, referee: Referee) -> Creature:
        follow = afflictions.impose if condition in after.carried else afflictions.lift
        return follow(before, after, referee, condition)

    plain = Offer(condition.label, "add_condition", {"condition": condition.value})
    grant = switch(
        condition.value, condition.label, GROUP, then, entry=CONDITIONS[condition], plain=plain
    )
    return _as_a_drain(grant, condition) if condition in DEPRIVATIONS else grant


def _as_a_drain(grant: Grant, condition: Condition) -> Grant:
    """A drain runs only once, so an effect holds one only if it began it."""
    name = DEPRIVATIONS[condition]

    def running(creature: Creature) -> bool:
        return bool(hazards.named(creature.drains, name))

    def change(creature: Creature, referee: Referee, _was: int, now: int) -> Creature:
        if creature.dead:
            return with_carried(creature, grant.id, on=False)
        if not now:
            return drains.end_drain(creature, referee, name)
        after = afflictions.add_condition(creature, referee, condition)
        return with_carried(after, grant.id, on=running(after) and not running(creature))

    return grant._replace(
        change=change,
        holds=lambda each: grant.holds(each) and running(each),
        taken_over=lambda each: running(each) and not (grant.holds(each) or each.dead),
    )


def _stamina(creature: Creature, rulings: Rulings, dl: int) -> Check:
    terms = modifiers.with_bonus(creature, rulings, Skill.STAMINA, creature.stamina)
    return terms.check("", modifiers.D10, dl, "")


def _other(creature: Creature, rulings: Rulings, dl: int) -> Check:
    # Nothing bears on Stamina alone, so its modifiers are those that every roll has.
    terms = modifiers.on(creature, rulings, Skill.STAMINA)
    return terms.check("", modifiers.D10, dl, "With a bonus of your own, give the total of all.")


RULES = EffectRules(
    grants=(
        *map(_condition, Condition),
        *(
            switch(f"immune_{each}", each.capitalize(), "Immune to", entry=wounds.RESISTANCE)
            for each in DamageType
        ),
    ),
    saves=(SaveKind("stamina", "Stamina", _stamina, 15), SaveKind("other", "Skill", _other, 15)),
    keys=(
        # Like Continual Damage, it gets no Guard.
        DockKey(
            "damage", "Damage", "direct_damage", Tone.BAD, options=("type", "tainted", "origin")
        ),
        *(key for key in DOCK if key.tone is not Tone.BAD),
    ),
)
