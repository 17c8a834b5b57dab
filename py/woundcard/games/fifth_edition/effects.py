"""What an effect can carry, the saves that can end one, and four that are ready made."""

from functools import partial

from attrs import evolve

from woundcard.engine import (
    MAX_AMOUNT,
    Check,
    Concentration,
    EffectRules,
    Ending,
    Entry,
    Grant,
    Offer,
    Referee,
    Repeat,
    Rulings,
    Save,
    SaveKind,
    Source,
    StartingPoint,
    round_seconds,
    switch,
)
from woundcard.engine.effects import CONDITIONS, OTHER, in_levels
from woundcard.engine.words import HOUR, MINUTE, change, titled
from woundcard.games.fifth_edition import afflictions, concentration, modifiers, wounds
from woundcard.games.fifth_edition.conditions import ENTRIES, Condition, Rolls
from woundcard.games.fifth_edition.creature import (
    ABILITIES,
    FATAL_EXHAUSTION,
    WEAPON_TYPES,
    Creature,
    DamageType,
    Status,
    in_2014,
    maximum_hp,
)
from woundcard.games.fifth_edition.dying import die, left_prone, regain

RAGE = Entry(
    "Rage",
    Source.CHAPTER,
    "You resist bludgeoning, piercing and slashing damage, have advantage on Strength saves and "
    "checks, and can't concentrate. 2014: it lasts a minute, or until you are unconscious. 2024: "
    "up to 10 minutes, or until you are incapacitated. The card doesn't see your attacks, so end "
    "it by hand after a turn in which you don't keep it going.",
    "barbarian",
    ("edition",),
)
AID = Entry(
    "Aid",
    Source.CHAPTER,
    "For 8 hours, maximum and current HP are both 5 higher, and 5 more for each spell level "
    "above the second. That wakes someone at 0 HP. Of two castings, only the stronger counts.",
    "raised maximum",
)
WHEN_AID_ENDS = Entry(
    "When a raised maximum ends",
    Source.RULING,
    "You lose only the HP that are above your own maximum, so its end fells nobody.",
    "aid",
)
LINGERING_POISON = Entry(
    "A poison that lingers",
    Source.RULING,
    "Each poison has its own dice, DC and time, so change these to suit. This one leaves you "
    "poisoned for a minute, hurts as each of your turns starts, and ends if you pass a "
    "Constitution save as a turn ends. At 0 HP its damage is a failed death save.",
)
DRAINED_MAXIMUM = Entry(
    "A drained maximum",
    Source.CHAPTER,
    "Some undead lower your maximum HP by the damage that they deal. Enter that damage first, "
    "and then the drain. Drains add up, a maximum of 0 kills, and a long rest restores it.",
    "life drain wight",
)
REVIVED_WHILE_DRAINED = Entry(
    "Revived while drained",
    Source.RULING,
    "Revival ends no drain. If that leaves no maximum, it counts as 1, and only a further drain "
    "kills again.",
    "life drain",
)

_BY_ABILITY = {"strength": Rolls.STRENGTH_SAVES, "dexterity": Rolls.DEXTERITY_SAVES}
_ON_OR_OFF = [each for each in Condition if each is not Condition.EXHAUSTION]


def _plainly(condition: Condition) -> Offer:
    return Offer(titled(condition), "add_condition", {"condition": condition.value})


def _condition(condition: Condition) -> Grant:
    def then(before: Creature, after: Creature, referee: Referee) -> Creature:
        if after.status is Status.DEAD:
            return after
        if condition not in after.carried:
            after = left_prone(after) if condition is Condition.UNCONSCIOUS else after
            return _still_able(afflictions.lost(after, referee, condition), referee)
        if reason := afflictions.why_immune(before, condition):
            referee.say(reason)
            return before
        return afflictions.gained(after, referee, condition)

    entry, plain = ENTRIES[condition], _plainly(condition)
    return switch(condition.value, titled(condition), CONDITIONS, then, entry=entry, plain=plain)


def _still_able(creature: Creature, referee: Referee) -> Creature:
    """An immunity's end can bring a suspended condition back."""
    if modifiers.can_act(creature) and concentration.NO_CONCENTRATION not in creature.carried:
        return creature
    return concentration.lose_concentration(creature, referee, "Concentration is broken.")


def _check_concentration(_before: Creature, after: Creature, referee: Referee) -> Creature:
    return _still_able(after, referee)


def _with_maximum(before: Creature, after: Creature, referee: Referee) -> Creature:
    was, now = (maximum_hp(each, referee.rulings) for each in (before, after))
    if after.status is Status.DEAD:
        return after
    # Someone revived with no maximum left lives on 1 HP, until another drain.
    if after.drained_away and (after.hp_drained > before.hp_drained or not before.drained_away):
        return die(after, referee, "Maximum HP is drained to 0")
    lost = f", and HP {change(after.hp, now)}" if after.hp > now else ""
    referee.say(f"Maximum HP: {change(was, now)}{lost}.")
    return evolve(after, hp=min(after.hp, now))


def _raise_maximum(creature: Creature, referee: Referee, was: int, now: int) -> Creature:
    creature = _with_maximum(creature, evolve(creature, hp_raised=now), referee)
    if now < was or creature.status is Status.DEAD:
        return creature
    return regain(creature, referee, now - was, "HP rise with it")


def _drain_maximum(creature: Creature, referee: Referee, _was: int, now: int) -> Creature:
    return _with_maximum(creature, evolve(creature, hp_drained=now), referee)


def _save(ability: str, creature: Creature, rulings: Rulings, dc: int) -> Check | None:
    terms = modifiers.modifier(creature, rulings, _BY_ABILITY.get(ability, Rolls.SAVES))
    if terms.stopped_by:
        return None
    bonus = getattr(creature, f"{ability}_save")
    own = modifiers.own_bonuses({f"{titled(ability)} save": bonus or 0})
    if ability == "constitution":
        own = modifiers.constitution_save(creature)
    unknown = bonus is None and ability != "constitution"
    hint = "The card has no bonus for this save: add yours, and give the total." * unknown
    return terms.after(*own).check("", modifiers.D20, dc, hint)


def _has(condition: Condition, creature: Creature) -> bool:
    return creature.status is Status.DEAD or condition in modifiers.in_force(creature)


def starting_points(rulings: Rulings) -> tuple[StartingPoint, ...]:
    raging = (
        *(f"resist_{each}" for each in WEAPON_TYPES),
        modifiers.STRENGTH_ADVANTAGE,
        concentration.NO_CONCENTRATION,
    )
    minutes, ends_if = (1, "unconscious") if in_2014(rulings) else (10, "incapacitated")
    # Counted in rounds, a minute ends on the turn in which it began.
    a_minute, carries = MINUTE // round_seconds(rulings), dict.fromkeys(raging, 1)
    return (
        StartingPoint("Rage", RAGE, carries, ends_if=ends_if, rounds=minutes * a_minute),
        StartingPoint("Aid", AID, {"raised_maximum": 5}, seconds=8 * HOUR),
        StartingPoint(
            "Poison",
            LINGERING_POISON,
            {Condition.POISONED.value: 1},
            Repeat("damage", "1d6", values={"type": DamageType.POISON.value}),
            Save("constitution", 12),
            rounds=a_minute,
        ),
        StartingPoint("Life Drain", DRAINED_MAXIMUM, {"drained_maximum": 5}),
    )


RULES = EffectRules(
    grants=(
        *map(_condition, _ON_OR_OFF),
        Grant(
            "exhaustion",
            "Levels of exhaustion",
            CONDITIONS,
            in_levels(
                "exhaustion", afflictions.exhaustion, lambda each: each.status is Status.DEAD
            ),
            lambda creature: creature.effect_exhaustion > 0,
            most=FATAL_EXHAUSTION,
            adds_up=True,
            entry=ENTRIES[Condition.EXHAUSTION],
            plain=_plainly(Condition.EXHAUSTION),
        ),
        *(
            switch(f"{defence}_{each}", titled(each), group, entry=wounds.DEFENCES)
            for defence, group in (
                ("resist", "Resistant to"),
                ("vulnerable", "Vulnerable to"),
                ("immune", "Immune to"),
            )
            for each in DamageType
        ),
        *(
            switch(
                f"immune_{each}",
                titled(each),
                "Can't be",
                _check_concentration,
                entry=afflictions.DURATION,
            )
            for each in _ON_OR_OFF
        ),
        Grant(
            "raised_maximum",
            "Maximum HP raised by",
            OTHER,
            _raise_maximum,
            lambda creature: creature.hp_raised > 0,
            most=MAX_AMOUNT,
            entry=WHEN_AID_ENDS,
        ),
        Grant(
            "drained_maximum",
            "Maximum HP drained by",
            OTHER,
            _drain_maximum,
            lambda creature: creature.hp_drained > 0,
            most=MAX_AMOUNT,
            adds_up=True,
            entry=DRAINED_MAXIMUM,
            until="a long rest",
        ),
        switch(modifiers.STRENGTH_ADVANTAGE, "Advantage on Strength saves", OTHER),
        switch(concentration.NO_CONCENTRATION, "No concentration", OTHER, _check_concentration),
    ),
    saves=tuple(SaveKind(each, titled(each), partial(_save, each), 12) for each in ABILITIES),
    endings=tuple(
        Ending(each.value, each.value, partial(_has, each))
        for each in (Condition.INCAPACITATED, Condition.UNCONSCIOUS)
    ),
    concentration=Concentration(
        lambda creature: creature.concentrating, "concentrate", "end_concentration"
    ),
    starting_points=starting_points,
)
