"""What a player can call for."""

from woundcard.engine import Action, DockKey, Rulings, Tone, waiting
from woundcard.games.immortal_legacy import (
    afflictions,
    continual,
    death,
    disposition,
    drains,
    knockout,
    modifiers,
    pools,
    rest,
    wounds,
)
from woundcard.games.immortal_legacy.creature import Creature


def _alive(creature: Creature, _rulings: Rulings) -> bool:
    return not creature.dead


ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False),
    Action("heal", "Heal", wounds.heal, listed=False),
    Action("spend_mp", "Spend MP", pools.spend_mp, listed=False),
    Action("spend_sp", "Spend SP", pools.spend_sp, listed=False),
    Action("spend_crystal", "Spend crystal mana", pools.spend_crystal, listed=False),
    Action("end_drain", "End a drain", drains.end_drain, listed=False),
    Action("end_continual", "End Continual Damage", continual.end_continual, listed=False),
    Action("worsen", "Worsen", continual.worsen, listed=False),
    Action("escape", "Escape", knockout.escape, listed=False),
    Action("clear_suspended", "Clear for good", afflictions.clear_suspended, listed=False),
    Action("pick_target", "Pick a target", afflictions.pick_target, listed=False),
    Action("dash", "Dash", afflictions.dash, listed=False, entry=modifiers.MOVING),
    Action("add_condition", "Add a condition", afflictions.add_condition, _alive),
    Action(
        "remove_condition",
        "Remove a condition",
        afflictions.remove_condition,
        lambda creature, _: not creature.dead and bool(creature.applied or creature.drains),
    ),
    Action("fatigue", "Fatigue", knockout.fatigue, _alive, entry=knockout.TRACK),
    Action("death_mark", "Death Mark", knockout.death_mark, _alive, entry=knockout.DEATH_MARKS),
    Action("catch_fire", "Catch fire", continual.catch_fire, _alive),
    Action("bleed", "Bleeding wound", continual.bleed, _alive),
    Action(
        "start_continual",
        "Continual Damage",
        continual.start_continual,
        _alive,
        entry=continual.CONTINUAL_DAMAGE,
    ),
    Action(
        "direct_damage",
        "Damage, no Guard",
        wounds.direct_damage,
        _alive,
        entry=continual.CONTINUAL_DAMAGE,
    ),
    Action("start_drain", "Stamina Drain", drains.start_drain, _alive, entry=drains.STAMINA_DRAIN),
    Action(
        "sleep",
        "Sleep",
        rest.sleep,
        _alive,
        lasts=lambda _: rest.NIGHT,
        begin=rest.lie_down,
        cut_short=rest.wake_early,
        night=True,
        entry=rest.SLEEP,
    ),
    Action("use_item", "Healing item", rest.use_item, _alive, entry=rest.ITEMS),
    Action("restore_mp", "Take in mana", pools.restore_mp, _alive, entry=pools.MAGIC_POINTS),
    Action("gain_crystal", "Gain crystal mana", pools.gain_crystal, _alive),
    Action("meditate", "Meditate", pools.meditate, _alive, entry=pools.SPIRIT_POINTS),
    Action("sway", "Try to sway", disposition.sway, _alive, entry=disposition.DISPOSITION),
    Action(
        "shift_disposition",
        "Shift Disposition",
        disposition.shift_disposition,
        _alive,
        entry=disposition.DAILY_TRY,
    ),
    Action(
        "resurrect",
        "Bring back",
        death.resurrect,
        lambda creature, _: creature.dead,
        entry=death.RETURNING,
    ),
    waiting(),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD, {"ask": True}, ("type", "tainted", "magical")),
    DockKey("heal", "Heal", "heal", Tone.GOOD, options=("magical",)),
    DockKey("mp", "Use MP", "spend_mp", Tone.PLAIN),
    DockKey("sp", "Use SP", "spend_sp", Tone.PLAIN),
)
