"""What a player can call for, and what the end of a Sequence does by itself."""

from woundcard.engine import Action, Clock, DockKey, Tone, waiting
from woundcard.games.echelon import healing, hits, incapacitated, scenes, wounds
from woundcard.games.echelon.character import (
    HIT_POINTS,
    RESOLVE,
    SIMPLE_ENEMIES,
    Character,
    Scene,
    Wound,
)
from woundcard.games.echelon.mortality import WHAT_FORCES_A_ROLL

CLOCK: Clock[Character] = Clock(
    end_round=incapacitated.end_sequence, needs_rounds=incapacitated.needs_rounds
)

ACTIONS = (
    Action("damage", "Damage", hits.damage, listed=False, entry=HIT_POINTS),
    Action("stress", "Take stress", hits.stress, listed=False, entry=RESOLVE),
    Action("heal", "Heal", healing.heal, listed=False, entry=healing.HEALING_THE_UNCONSCIOUS),
    Action("restore", "Restore Resolve", healing.restore, listed=False, entry=RESOLVE),
    Action(
        "damage_and_stress", "A hit of both kinds", hits.damage_and_stress, entry=WHAT_FORCES_A_ROLL
    ),
    Action("treat", "Treat", healing.treat, entry=healing.TREATMENT, aid=True),
    Action("fall_wound", "Wound on falling", hits.fall_wound, entry=hits.WOUND_ON_FALLING),
    Action("name_fear", "Name the fear", wounds.name_fear, entry=wounds.ENTRIES[Wound.FEAR]),
    Action(
        "incapacitate",
        "Incapacitated by a Condition",
        incapacitated.incapacitate,
        entry=incapacitated.INCAPACITATED,
    ),
    Action(
        "end_condition",
        "End Incapacitated",
        incapacitated.end_condition,
        entry=incapacitated.INCAPACITATED,
    ),
    Action("full_rules", "Use the full rules", hits.use_full_rules, entry=SIMPLE_ENEMIES),
    Action(
        "scene",
        "Next Scene",
        scenes.scene,
        finished=lambda character, rulings: not scenes.follows_scenes(character, rulings),
        party=True,
        ends_fight=True,
        off_stage_too=True,
        outlasts_rounds=True,
        entry=scenes.DEADLINE,
    ),
    Action(
        "recovery",
        "Recovery",
        scenes.recovery,
        finished=lambda character, _: not scenes.needs_recovery(character),
        party=True,
        entry=scenes.RECOVERY,
    ),
    Action(
        "end_rest",
        "End the rest",
        scenes.break_off_rest,
        listed=False,
        finished=lambda character, _: character.scene is Scene.ORDINARY,
        starts_fight=True,
        entry=scenes.RESTING,
    ),
    waiting(),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD),
    DockKey("stress", "Take stress", "stress", Tone.WARN),
    DockKey("heal", "Heal", "heal", Tone.GOOD),
    DockKey("restore", "Restore Resolve", "restore", Tone.GOOD),
)
