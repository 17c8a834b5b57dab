"""The conditions: what each does, implies and blocks, and so which are in force."""

from collections.abc import Mapping
from functools import lru_cache

from woundcard.engine import Conditions, Consequences, Entry, Modifier, Ruling, Rulings, Source
from woundcard.games.immortal_legacy.creature import LAST_STAGE, Creature
from woundcard.games.immortal_legacy.natures import IMMUNITIES, immune, mindless_by_nature
from woundcard.games.immortal_legacy.terms import DEPRIVATIONS, Condition, Nature, Skill, Status

_TEXTS = {
    Condition.BLINDED: "Perception by sight fails. Anything that works through sight does you "
    "neither good nor harm. Combat maneuvers are at −8, unless you have Blind-Fighting.",
    Condition.CONFUSED: "Half the time, you take a friend for a foe.",
    Condition.DEAFENED: "Perception by ear fails. Anything that works through hearing does you "
    "neither good nor harm.",
    Condition.DEHYDRATED: "Thirst is a lethal drain. It starts at DL 20, and comes back 1 higher "
    "twice a day.",
    Condition.DISTRACTED: "Your mind is elsewhere: Perception is at −4.",
    Condition.EXPOSED: "Deadly heat or cold, with heat stroke or hypothermia, is a lethal drain. "
    "It starts at DL 15, and comes back 1 higher each hour.",
    Condition.FORMLESS: "A body of gas or liquid. Burning is the one type of damage that hurts "
    "it, and it can't be Grabbed, Immobilized or Prone. It casts without gesture or incantation, "
    "or not at all.",
    Condition.GRABBED: "Something has hold of you. You have no Speed, and Evasion is at −4.",
    Condition.HAMPERED: "Your Speed, in feet per AP, is halved, and so is any Dash result.",
    Condition.IMMOBILIZED: "You are held fast: no Speed and no gestures, and every Attack and "
    "Evasion fails.",
    Condition.INCORPOREAL: "You drift through matter, in any direction. Physical attacks miss, "
    "yours and theirs alike. Spells work as ever, both ways.",
    Condition.INVISIBLE: "Hiding is at +10 Stealth, and works in the open or on the move.",
    Condition.MINDLESS: "Instinct alone: no skill that takes thought. Rolls that rest on Charm, "
    "Insight, Intellect, Persuasion or Presence fail. It brings Unfeeling with it.",
    Condition.MUTED: "No speech, so no incantations, and no casting at all by Spellsong. The GM "
    "may bar Bluff, Leadership, Negotiate, Seduce, Taunt and perhaps Perform.",
    Condition.PARALYZED: "You can do nothing that takes moving your body. It brings Muted with it.",
    Condition.PRONE: "Attack and Evasion are at −4. Getting up costs 2 AP.",
    Condition.RATTLED: "Fear or fury puts every roll at −2.",
    Condition.STARVING: "Hunger is a lethal drain. It starts at DL 10, and comes back 1 higher "
    "each day.",
    Condition.STUNNED: "For one turn, your next, you come last in the Reaction order.",
    Condition.SUFFOCATING: "Lack of air is a lethal drain. It starts at DL 15, and comes back 1 "
    "higher each round.",
    Condition.UNCONSCIOUS: "Knocked out, or just asleep. You notice nothing, and lie still unless "
    "something moves you. It brings Wide-eyed with it.",
    Condition.UNFEELING: "No emotions to work on: never manipulated, crazed, demoralized, "
    "Distracted or Rattled. Sanity, Virtue, Guts and Mind Control always pass.",
}
_RULED_BY = {Condition.BLINDED: ("blinded",), **dict.fromkeys(DEPRIVATIONS, ("first_check",))}
CONDITIONS = {
    each: Entry(each.label, Source.CHAPTER, text, rulings=_RULED_BY.get(each, ()))
    for each, text in _TEXTS.items()
} | {
    Condition.WIDE_EYED: Entry(
        "Wide-eyed",
        Source.WIDER_GAME,
        "Every Evasion fails. It comes with Unconscious, or can be applied by itself.",
    )
}
DURATION = Entry(
    "Conditions",
    Source.CHAPTER,
    "A condition may last a round or a lifetime. What starts and ends it is mostly up to other "
    "rules, so it stays on the card until you take it off.",
)
SUSPENDED = Entry(
    "Implied and suspended conditions",
    Source.RULING,
    "A condition that came with another leaves with it, unless it was applied in its own right "
    "too. One to which you later become immune is suspended: it returns if the immunity ends, "
    "unless you clear it for good.",
)
UNSEEN = Entry(
    "Invisible in a fight",
    Source.RULING,
    "The chapter gives the Invisible no bonus to Attack or Evasion, so the card adds none.",
)
STEADY = Entry(
    "Mindless and Unfeeling together",
    Source.RULING,
    "A Mindless creature still passes Sanity, Virtue, Guts and Mind Control. Zombies don't panic.",
)
COMATOSE = Entry(
    "Comatose",
    Source.RULING,
    "At exactly 0 HP you count as Unconscious, until you have 1 HP again. A safe night is rest "
    "even so. Any further loss kills.",
)
OUT_OF_ACTION = Entry(
    "Inert",
    Source.RULING,
    "At exactly 0 HP, a creature that can't be Unconscious is out of action until it has 1 HP "
    "again. Any further loss destroys it.",
    rulings=("zero_hp",),
)
INERT = Ruling(
    "zero_hp",
    "0 HP for those never Unconscious",
    "Elemental, Fabricated, Plantlike and Undead creatures can't be Unconscious, but their lists "
    "say nothing of being comatose. Either way, they are destroyed below 0.",
    {"inert": "They are inert at 0 HP", "fight_on": "They fight on at 0 HP"},
)

_FAILS, _RULED_OUT = Modifier(stops=True), Modifier(stops=True, source=Source.RULING)
_NO_GESTURES = {Skill.CASTING: Modifier(limit="no gestures")}
_BODILY = (Skill.ATTACK, Skill.EVASION, Skill.DASH)
_HELD = (Condition.GRABBED, Condition.IMMOBILIZED, Condition.PRONE)
_EFFECTS = {
    Condition.BLINDED: Consequences({Skill.PERCEPTION: Modifier(limit="fails by sight")}),
    Condition.DEAFENED: Consequences({Skill.PERCEPTION: Modifier(limit="fails by ear")}),
    Condition.DISTRACTED: Consequences({Skill.PERCEPTION: Modifier(bonus=-4)}),
    Condition.FORMLESS: Consequences(
        {Skill.CASTING: Modifier(limit="no gestures or incantations")}, blocks=_HELD
    ),
    Condition.GRABBED: Consequences({Skill.EVASION: Modifier(bonus=-4), Skill.DASH: _FAILS}),
    Condition.IMMOBILIZED: Consequences(dict.fromkeys(_BODILY, _FAILS) | _NO_GESTURES),
    Condition.INCORPOREAL: Consequences({Skill.ATTACK: Modifier(limit="physical attacks miss")}),
    Condition.INVISIBLE: Consequences({Skill.HIDING: Modifier(bonus=10)}),
    Condition.MINDLESS: Consequences(implies=(Condition.UNFEELING,)),
    Condition.MUTED: Consequences({Skill.CASTING: Modifier(limit="no incantations or Spellsong")}),
    Condition.PARALYZED: Consequences(
        dict.fromkeys((*_BODILY, Skill.MANEUVER), _RULED_OUT) | _NO_GESTURES, (Condition.MUTED,)
    ),
    Condition.PRONE: Consequences(dict.fromkeys((Skill.ATTACK, Skill.EVASION), Modifier(bonus=-4))),
    Condition.RATTLED: Consequences(dict.fromkeys(Skill, Modifier(bonus=-2))),
    Condition.UNCONSCIOUS: Consequences(implies=(Condition.WIDE_EYED,)),
    Condition.UNFEELING: Consequences(blocks=(Condition.DISTRACTED, Condition.RATTLED)),
    Condition.WIDE_EYED: Consequences(
        {Skill.EVASION: Modifier(stops=True, source=Source.WIDER_GAME)}
    ),
}
RULES = Conditions(CONDITIONS, _EFFECTS)


def in_force(creature: Creature) -> Mapping[Condition, str]:
    """Each condition but the drains, with its cause in words, or "" if only applied directly."""
    out = "0 HP" if creature.hp == 0 else "stage 5" if creature.stage == LAST_STAGE else ""
    mindless = mindless_by_nature(creature)
    held = creature.applied + creature.from_effects if creature.carried else creature.applied
    return _in_force(held, creature.nature, mindless, "" if creature.dead else out)


@lru_cache(maxsize=256)
def _in_force(
    applied: tuple[Condition, ...], nature: Nature, mindless: bool, out: str
) -> Mapping[Condition, str]:
    causes = {Condition.MINDLESS: "Intellect 1" * mindless, Condition.UNCONSCIOUS: out}
    found = RULES.in_force((*applied, *filter(causes.get, causes)), IMMUNITIES[nature])
    return {each: by.label if by else causes.get(each, "") for each, by in found.items()}


def deprivations(creature: Creature) -> list[Condition]:
    """The conditions in force that are drains."""
    held = {drain.condition for drain in creature.drains}
    return [each for each in DEPRIVATIONS if each in held and not immune(creature, each)]


def protection(creature: Creature, condition: Condition) -> str:
    """The nature or condition that makes a creature immune to this one, if any."""
    if immune(creature, condition):
        return creature.nature.capitalize()
    blocker = RULES.blocker(condition, in_force(creature))
    return blocker.label if blocker else ""


def suspended(creature: Creature) -> list[Condition]:
    return [each for each in creature.applied if each not in in_force(creature)]


def status_of(creature: Creature, rulings: Rulings) -> Status:
    if creature.dead:
        return Status.DEAD
    if creature.hp == 0 and not (
        immune(creature, Condition.UNCONSCIOUS) and INERT.switched(rulings)
    ):
        return Status.COMATOSE
    return Status.UNCONSCIOUS if Condition.UNCONSCIOUS in in_force(creature) else Status.UP


def status_word(creature: Creature, rulings: Rulings) -> str:
    status = status_of(creature, rulings)
    if immune(creature, Condition.UNCONSCIOUS):
        return {Status.COMATOSE: "Inert", Status.DEAD: "Destroyed"}.get(status, "Up")
    return status.capitalize()
