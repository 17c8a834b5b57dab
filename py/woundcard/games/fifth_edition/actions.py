"""What a player can call for, and what the clock does by itself."""

from woundcard.engine import Action, Clock, DockKey, Tone, waiting
from woundcard.games.fifth_edition import afflictions, concentration, dying, rests, wounds
from woundcard.games.fifth_edition.conditions import ENTRIES, Condition
from woundcard.games.fifth_edition.creature import Creature, Status
from woundcard.games.fifth_edition.modifiers import can_act

CLOCK: Clock[Creature] = Clock(
    start_turn=dying.start_turn,
    needs_rounds=dying.needs_rounds,
    due=dying.due,
    elapse=rests.elapse,
    fire=dying.come_round,
)

LONG_REST = Action(
    "long_rest",
    "Long rest",
    rests.long_rest,
    when=lambda creature, _: not rests.why_no_long_rest(creature),
    lasts=lambda _: rests.LONG_REST_LENGTH,
    begin=rests.start_long_rest,
    cut_short=rests.broken_long_rest,
    night=True,
    entry=rests.LONG_REST,
)

ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False),
    Action("heal", "Heal", wounds.heal, listed=False),
    Action("temp_hp", "Temp HP", wounds.temp_hp, listed=False, entry=wounds.TEMPORARY_HP),
    Action(
        "add_condition",
        "Add a condition",
        afflictions.add_condition,
        when=lambda creature, _: creature.status is not Status.DEAD,
        entry=afflictions.CONDITIONS,
    ),
    Action("remove_condition", "Remove a condition", afflictions.remove_condition, listed=False),
    Action(
        "exhaustion",
        "Exhaustion",
        afflictions.exhaustion,
        when=lambda creature, _: creature.status is not Status.DEAD,
        entry=ENTRIES[Condition.EXHAUSTION],
    ),
    Action(
        "concentrate",
        "Concentrate",
        concentration.concentrate,
        when=lambda creature, _: can_act(creature),
        entry=concentration.CONCENTRATION,
    ),
    Action("end_concentration", "End concentration", concentration.end_concentration, listed=False),
    Action(
        "stabilize",
        "First aid",
        dying.stabilize,
        when=lambda creature, _: dying.needs_first_aid(creature),
        entry=dying.STABILISING,
    ),
    Action(
        "spare",
        "Stabilise by kit or spell",
        dying.spare,
        when=lambda creature, _: creature.status is Status.DYING,
        entry=dying.STABILISING,
    ),
    Action(
        "revive",
        "Revive",
        dying.revive,
        when=lambda creature, _: creature.status is Status.DEAD,
        entry=dying.REVIVAL,
    ),
    Action(
        "short_rest",
        "Short rest",
        rests.short_rest,
        when=lambda creature, rulings: not rests.why_no_short_rest(creature, rulings),
        lasts=lambda _: rests.SHORT_REST_LENGTH,
        begin=rests.start_short_rest,
        entry=rests.SHORT_REST,
    ),
    Action("spend_hit_die", "Spend a Hit Die", rests.spend_hit_die, listed=False),
    LONG_REST,
    waiting(),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD, options=("type", "critical", "knock_out")),
    DockKey("heal", "Heal", "heal", Tone.GOOD),
    DockKey("temp_hp", "Temp HP", "temp_hp", Tone.PLAIN),
)
