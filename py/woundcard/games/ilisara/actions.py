"""What a player can call for."""

from woundcard.engine import Action, DockKey, Rulings, Tone, waiting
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
from woundcard.games.ilisara.character import Character, Kind


def _alive(character: Character, _rulings: Rulings) -> bool:
    return not character.dead


BED_REST = Action(
    "bed_rest",
    "Bed rest",
    resting.bed_rest,
    when=_alive,
    lasts=lambda values: int(values["days"]) * DAY,
    begin=resting.lie_down,
    cut_short=resting.get_up_early,
    finished=resting.mended,
    entry=resting.BED_REST,
)

ACTIONS = (
    Action("damage", "Damage", harm.damage, listed=False),
    Action("heal", "Heal", healing.heal, listed=False),
    Action(
        "first_aid",
        "First Aid",
        dying.first_aid,
        when=lambda character, _: character.comatose,
        entry=dying.FIRST_AID,
    ),
    Action(
        "wake",
        "Wake without First Aid",
        dying.wake,
        when=lambda character, _: character.comatose,
        entry=dying.STAYING_COMATOSE,
    ),
    Action(
        "death_throe",
        "Death Throes",
        throes.death_throe,
        when=lambda character, _: throes.throes_on_offer(character),
        entry=throes.DEATH_THROES,
    ),
    Action("let_go", "No Death Throe", throes.let_go, listed=False),
    Action(
        "dress",
        "Dress the wound",
        bleeding.dress,
        when=lambda character, _: bleeding.needs_dressing(character),
        entry=bleeding.DRESSING,
    ),
    Action(
        "try_action",
        "Head Trauma check",
        injuries.try_action,
        when=lambda character, _: character.awake and character.has(Kind.HEAD_TRAUMA),
        entry=injuries.HEAD_TRAUMA_CHECKS,
    ),
    Action(
        "add_injury",
        "Add an injury",
        injuries.add_injury,
        when=_alive,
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
        when=_alive,
        party=True,
        ends_fight=True,
    ),
    Action(
        "night_rest",
        "Night's rest",
        resting.night_rest,
        when=_alive,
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
        when=lambda character, _: resting.nights_owed(character) > 0,
        entry=resting.NIGHTS_IN_BED,
    ),
    Action("decline_nights", "No healing", resting.decline_nights, listed=False),
    Action("exhaust", "Exhaustion", conditions.exhaust, when=_alive, entry=conditions.EXHAUSTION),
    Action(
        "frighten",
        "Frightened by a Death Wail",
        conditions.frighten,
        when=_alive,
        entry=conditions.FRIGHTENED,
    ),
    Action("calm", "End the fright", conditions.calm, listed=False),
    Action(
        "shield",
        "Shielded by a Guardian Spirit",
        conditions.shield,
        when=_alive,
        entry=conditions.SHIELDED,
    ),
    Action("end_shield", "End the shield", conditions.end_shield, listed=False),
    Action("spare", "Only knocked out", harm.spare, listed=False, entry=harm.NONLETHAL),
    Action(
        "make_beloved",
        "Use the full Dying rules",
        harm.make_beloved,
        when=lambda character, _: character.npc,
        entry=harm.NPCS,
    ),
    waiting(resting.wait),
)

DOCK = (
    DockKey("damage", "Damage", "damage", Tone.BAD, options=("nonlethal",)),
    DockKey("heal", "Heal", "heal", Tone.GOOD, options=("spell",)),
)
