"""What a player can call for."""

from woundcard.engine import Action, DockKey, Tone, waiting
from woundcard.engine.words import HOUR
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
from woundcard.games.immortal_legacy.conditions import DURATION

_HAZARDS = "Fire, bleeding, poison, illness and drains"
_MANA = "Mana and meditation"
_DISPOSITION = "Sway, or shift a Disposition"

ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False, entry=wounds.DAMAGE),
    Action("heal", "Heal", wounds.heal, listed=False, entry=wounds.HEALING_TAINT),
    Action("spend_mp", "Spend MP", pools.spend_mp, listed=False, entry=pools.MAGIC_POINTS),
    Action("spend_sp", "Spend SP", pools.spend_sp, listed=False, entry=pools.SPIRIT_POINTS),
    Action("spend_crystal", "Spend crystal mana", pools.spend_crystal, listed=False),
    Action(
        "end_drain",
        "End a drain",
        drains.end_drain,
        listed=False,
        entry=drains.STAMINA_DRAIN,
        aid=True,
    ),
    Action(
        "end_continual",
        "End Continual Damage",
        continual.end_continual,
        aid=True,
        listed=False,
        entry=continual.CONTINUAL_DAMAGE,
    ),
    Action("worsen", "Worsen", continual.worsen, listed=False),
    Action("escape", "Escape", knockout.escape, listed=False, entry=knockout.DEATH_MARKS),
    Action("clear_suspended", "Clear for good", afflictions.clear_suspended, listed=False),
    Action(
        "pick_target",
        "Pick a target",
        afflictions.pick_target,
        listed=False,
        entry=afflictions.TIMING,
    ),
    Action("dash", "Dash", afflictions.dash, listed=False, entry=modifiers.MOVING),
    Action("add_condition", "Add a condition", afflictions.add_condition, entry=DURATION),
    Action(
        "remove_condition",
        "Remove a condition",
        afflictions.remove_condition,
        finished=lambda creature, _: not afflictions.removable(creature),
    ),
    Action("fatigue", "Fatigue", knockout.fatigue, entry=knockout.TRACK),
    Action("death_mark", "Death Mark", knockout.death_mark, entry=knockout.DEATH_MARKS),
    Action(
        "catch_fire",
        "Catch fire",
        continual.catch_fire,
        entry=continual.FIRE_AND_BLOOD,
        fold=_HAZARDS,
    ),
    Action(
        "bleed", "Bleeding wound", continual.bleed, entry=continual.FIRE_AND_BLOOD, fold=_HAZARDS
    ),
    Action("poison", "Poison", continual.poison, entry=continual.POISON_AND_ILLNESS, fold=_HAZARDS),
    Action(
        "illness", "Illness", continual.illness, entry=continual.POISON_AND_ILLNESS, fold=_HAZARDS
    ),
    Action(
        "start_continual",
        "Continual Damage",
        continual.start_continual,
        entry=continual.CONTINUAL_DAMAGE,
        fold=_HAZARDS,
    ),
    Action(
        "direct_damage",
        "Damage, no Guard",
        wounds.direct_damage,
        entry=continual.CONTINUAL_DAMAGE,
        fold=_HAZARDS,
    ),
    Action(
        "start_drain",
        "Stamina Drain",
        drains.start_drain,
        entry=drains.STAMINA_DRAIN,
        fold=_HAZARDS,
    ),
    Action(
        "sleep",
        "Sleep",
        rest.sleep,
        lasts=lambda _: rest.NIGHT,
        begin=rest.lie_down,
        cut_short=rest.wake_early,
        night=True,
        shortest_night=HOUR,
        entry=rest.SLEEP,
    ),
    Action("use_item", "Healing item", rest.use_item, entry=rest.ITEMS, aid=True),
    Action("restore_mp", "Take in mana", pools.restore_mp, entry=pools.MAGIC_POINTS, fold=_MANA),
    Action(
        "gain_crystal",
        "Gain crystal mana",
        pools.gain_crystal,
        entry=pools.MAGIC_POINTS,
        fold=_MANA,
    ),
    Action("meditate", "Meditate", pools.meditate, entry=pools.SPIRIT_POINTS, fold=_MANA),
    Action(
        "sway", "Try to sway", disposition.sway, entry=disposition.DISPOSITION, fold=_DISPOSITION
    ),
    Action(
        "shift_disposition",
        "Shift Disposition",
        disposition.shift_disposition,
        entry=disposition.DAILY_TRY,
        fold=_DISPOSITION,
    ),
    Action("resurrect", "Bring back", death.resurrect, entry=death.RETURNING, aid=True),
    waiting(),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD, {"ask": True}, ("type", "tainted", "magical")),
    DockKey("heal", "Heal", "heal", Tone.GOOD, options=("magical",)),
    DockKey("mp", "Use MP", "spend_mp", Tone.PLAIN),
    DockKey("sp", "Use SP", "spend_sp", Tone.PLAIN),
)
