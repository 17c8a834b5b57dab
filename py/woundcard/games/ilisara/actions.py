"""What a player can call for."""

from woundcard.engine import Action, DockKey, Tone, waiting
from woundcard.engine.words import DAY
from woundcard.games.ilisara import (
    bleeding,
    conditions,
    dying,
    harm,
    healing,
    injuries,
    resting,
    throes,
)
from woundcard.games.ilisara.character import HIT_POINTS

BED_REST = Action(
    "bed_rest",
    "Bed rest",
    resting.bed_rest,
    lasts=lambda values: int(values["days"]) * DAY,
    begin=resting.lie_down,
    cut_short=resting.get_up_early,
    finished=resting.mended,
    entry=resting.BED_REST,
)

ACTIONS = (
    Action("damage", "Damage", harm.damage, listed=False, entry=HIT_POINTS),
    Action("heal", "Heal", healing.heal, listed=False, entry=healing.WHICH_SPELLS_CURE),
    Action("first_aid", "First Aid", dying.first_aid, entry=dying.FIRST_AID),
    Action("wake", "Wake without First Aid", dying.wake, entry=dying.STAYING_COMATOSE),
    Action("death_throe", "Death Throes", throes.death_throe, entry=throes.DEATH_THROES),
    Action("let_go", "No Death Throe", throes.let_go, listed=False, entry=throes.DEATH_THROES),
    Action("dress", "Dress the wound", bleeding.dress, entry=bleeding.DRESSING),
    Action(
        "try_action", "Head Trauma check", injuries.try_action, entry=injuries.HEAD_TRAUMA_CHECKS
    ),
    Action("add_injury", "Add an injury", injuries.add_injury, entry=injuries.LINGERING_INJURIES),
    Action(
        "add_own_injury",
        "Add one of our own injuries",
        injuries.add_own_injury,
        entry=injuries.LINGERING_INJURIES,
    ),
    Action("lose_part", "Lose a part", injuries.lose_part, listed=False, entry=injuries.LOST_PARTS),
    Action("cure_injury", "Cure", healing.cure_injury, listed=False),
    Action(
        "shorten_rest",
        "Shorten bed rest",
        resting.shorten_rest,
        listed=False,
        entry=resting.SHORTER_REST,
    ),
    Action(
        "end_encounter",
        "End encounter",
        conditions.end_encounter,
        finished=lambda character, _: character.dead,
        party=True,
        ends_fight=True,
        entry=conditions.GRITTY.entry,
    ),
    Action(
        "night_rest",
        "Night's rest",
        resting.night_rest,
        lasts=lambda _: resting.NIGHT,
        begin=resting.lie_down,
        night=True,
        entry=resting.NIGHTS_REST,
    ),
    BED_REST,
    Action(
        "heal_nights",
        "Heal from nights in bed",
        resting.heal_nights,
        lapses=True,
        entry=resting.NIGHTS_IN_BED,
    ),
    Action(
        "decline_nights",
        "No healing",
        resting.decline_nights,
        listed=False,
        entry=resting.NIGHTS_IN_BED,
    ),
    Action("exhaust", "Exhaustion", conditions.exhaust, entry=conditions.EXHAUSTION),
    Action(
        "frighten", "Frightened by a Death Wail", conditions.frighten, entry=conditions.FRIGHTENED
    ),
    Action("calm", "End the fright", conditions.calm, listed=False),
    Action("shield", "Shielded by a Guardian Spirit", conditions.shield, entry=conditions.SHIELDED),
    Action("end_shield", "End the shield", conditions.end_shield, listed=False),
    Action("spare", "Only knocked out", harm.spare, listed=False, entry=harm.NONLETHAL),
    Action("make_beloved", "Use the full Dying rules", harm.make_beloved, entry=harm.NPCS),
    waiting(resting.wait),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD, options=("nonlethal",)),
    DockKey("heal", "Heal", "heal", Tone.GOOD, options=("spell",)),
)
