"""What a player can call for, and what the clock does by itself."""

from woundcard.engine import Action, Clock, DockKey, Referee, Rulings, Tone, waiting, with_timers
from woundcard.games.fifth_edition import (
    afflictions,
    concentration,
    dying,
    house_rules,
    injuries,
    rests,
    traits,
    wounds,
)
from woundcard.games.fifth_edition.conditions import ENTRIES, Condition
from woundcard.games.fifth_edition.creature import HIT_POINTS, Creature, Status


def start_turn(creature: Creature, referee: Referee) -> Creature:
    creature = traits.regenerate(creature, referee)
    return dying.make_death_save(creature, referee) if creature.status is Status.DYING else creature


def needs_rounds(creature: Creature, rulings: Rulings) -> str:
    if creature.awaits_regeneration and creature.regeneration_stopped:
        return "being unable to regenerate"
    if creature.status is Status.DYING and not creature.awaits_regeneration:
        return "the death saves"
    regenerating = creature.regeneration_stopped or traits.will_regenerate(creature, rulings)
    return "the regeneration" * regenerating


CLOCK: Clock[Creature] = with_timers(
    Clock(start_turn=start_turn, needs_rounds=needs_rounds, elapse=rests.elapse),
    dying.WAKING,
    injuries.MENDING,
)

LONG_REST = Action(
    "long_rest",
    "Long rest",
    rests.long_rest,
    lasts=lambda _: house_rules.long_rest_length({}),
    begin=rests.start_long_rest,
    cut_short=rests.broken_long_rest,
    night=True,
    entry=rests.LONG_REST,
)

ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False, entry=HIT_POINTS),
    Action("heal", "Heal", wounds.heal, listed=False, entry=HIT_POINTS),
    Action("temp_hp", "Temp HP", wounds.temp_hp, listed=False, entry=wounds.TEMPORARY_HP, aid=True),
    Action(
        "add_condition", "Add a condition", afflictions.add_condition, entry=afflictions.DURATION
    ),
    Action("remove_condition", "Remove a condition", afflictions.remove_condition, listed=False),
    Action("exhaustion", "Exhaustion", afflictions.exhaustion, entry=ENTRIES[Condition.EXHAUSTION]),
    Action(
        "concentrate", "Concentrate", concentration.concentrate, entry=concentration.CONCENTRATION
    ),
    Action("end_concentration", "End concentration", concentration.end_concentration, listed=False),
    Action("stabilize", "First aid", dying.stabilize, entry=dying.STABILISING),
    Action("spare", "Stabilise by kit or spell", dying.spare, entry=dying.STABILISING, aid=True),
    Action("revive", "Revive", dying.revive, entry=dying.REVIVAL, aid=True),
    Action(
        "short_rest",
        "Short rest",
        rests.short_rest,
        lasts=lambda _: house_rules.short_rest_length({}),
        begin=rests.start_short_rest,
        entry=rests.SHORT_REST,
    ),
    Action(
        "spend_hit_die",
        "Spend a Hit Die",
        rests.spend_hit_die,
        listed=False,
        lapses=True,
        entry=rests.HIT_DICE,
    ),
    Action(
        "end_rest",
        "End the rest",
        rests.break_off_rest,
        listed=False,
        finished=lambda creature, _: not creature.rested,
        starts_fight=True,
        entry=rests.HIT_DICE,
    ),
    LONG_REST,
    Action(
        "stop_regeneration",
        "Stop regeneration",
        traits.stop_regeneration,
        listed=False,
        entry=traits.REGENERATION,
    ),
    Action(
        "legendary_resistance",
        "Legendary Resistance",
        traits.legendary_resistance,
        listed=False,
        entry=traits.LEGENDARY_RESISTANCE,
    ),
    Action("cure_injury", "Cure", injuries.cure_injury, listed=False),
    waiting(),
)


def with_slow_rests(action: Action) -> Action:
    """The action under the house rule. The short rest is then the one that takes a night."""
    slow = {house_rules.SLOW_RESTS.id: "slow"}
    if action.id == "short_rest":
        return action._replace(lasts=lambda _: house_rules.short_rest_length(slow), night=True)
    if action is LONG_REST:
        return action._replace(lasts=lambda _: house_rules.long_rest_length(slow), night=False)
    return action


DOCK = (
    DockKey(
        "damage",
        "Damage",
        "damage",
        Tone.BAD,
        {"ask": True},
        ("type", "critical", "knock_out", "magical", "silvered", "adamantine"),
    ),
    DockKey("heal", "Heal", "heal", Tone.GOOD),
    DockKey("temp_hp", "Temp HP", "temp_hp", Tone.PLAIN),
)
