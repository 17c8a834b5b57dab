"""What a player can call for, and what the end of a Sequence does by itself."""

from woundcard.engine import Action, Clock, DockKey, Tone, waiting
from woundcard.games.echelon import healing, hits, incapacitated, scenes, wounds
from woundcard.games.echelon.character import SIMPLE_ENEMIES, Character, Status, Wound
from woundcard.games.echelon.mortality import WHAT_FORCES_A_ROLL

CLOCK: Clock[Character] = Clock(
    end_round=incapacitated.end_sequence, needs_rounds=incapacitated.needs_rounds
)

ACTIONS = (
    Action("damage", "Damage", hits.damage, listed=False),
    Action("stress", "Take stress", hits.stress, listed=False),
    Action("heal", "Heal", healing.heal, listed=False),
    Action("restore", "Restore Resolve", healing.restore, listed=False),
    Action(
        "damage_and_stress",
        "A hit of both kinds",
        hits.damage_and_stress,
        when=lambda character, _: character.status is not Status.DEAD,
        entry=WHAT_FORCES_A_ROLL,
    ),
    Action(
        "treat",
        "Treat",
        healing.treat,
        when=lambda character, _: character.status is Status.UNCONSCIOUS,
        entry=healing.TREATMENT,
    ),
    Action(
        "fall_wound",
        "Wound on falling",
        hits.fall_wound,
        when=lambda character, _: hits.fall_may_wound(character),
        entry=hits.WOUND_ON_FALLING,
    ),
    Action(
        "name_fear",
        "Name the fear",
        wounds.name_fear,
        when=lambda character, _: Wound.FEAR in character.wounds,
        entry=wounds.ENTRIES[Wound.FEAR],
    ),
    Action(
        "incapacitate",
        "Incapacitated by a Condition",
        incapacitated.incapacitate,
        when=lambda character, _: character.status is Status.STABLE,
        entry=incapacitated.INCAPACITATED,
    ),
    Action(
        "end_condition",
        "End Incapacitated",
        incapacitated.end_condition,
        when=lambda character, _: incapacitated.can_be_cleared(character),
        entry=incapacitated.INCAPACITATED,
    ),
    Action(
        "full_rules",
        "Use the full rules",
        hits.use_full_rules,
        when=lambda character, _: character.simple,
        entry=SIMPLE_ENEMIES,
    ),
    Action(
        "scene",
        "Next Scene",
        scenes.scene,
        when=scenes.follows_scenes,
        party=True,
        ends_fight=True,
        entry=scenes.DEADLINE,
    ),
    Action(
        "recovery",
        "Recovery",
        scenes.recovery,
        when=lambda character, rulings: (
            scenes.can_recover(character, rulings) and scenes.needs_recovery(character)
        ),
        party=True,
        entry=scenes.RECOVERY,
    ),
    waiting(),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD),
    DockKey("stress", "Take stress", "stress", Tone.WARN),
    DockKey("heal", "Heal", "heal", Tone.GOOD),
    DockKey("restore", "Restore Resolve", "restore", Tone.GOOD),
)
