"""Damage, Guard, taint and healing."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Amount, Ask, Choice, Entry, Option, Referee, Roll, Ruling, Source, flag
from woundcard.engine.words import change, figure
from woundcard.games.immortal_legacy import natures
from woundcard.games.immortal_legacy.conditions import in_force
from woundcard.games.immortal_legacy.creature import Creature, must_be_alive
from woundcard.games.immortal_legacy.death import announced
from woundcard.games.immortal_legacy.hazards import From, Tainted, Type
from woundcard.games.immortal_legacy.modifiers import D10, with_bonus
from woundcard.games.immortal_legacy.terms import Condition, DamageType, Nature, Origin, Skill

DAMAGE = Entry(
    "HP and damage",
    Source.CHAPTER,
    "Harm rates a weapon, and damage is what reaches you. Roll Guard, and lose what is left of "
    "the damage in HP. Exactly 0 leaves you comatose. Anything lower is death.",
    "sustaining injury, hit points",
)
DAMAGE_TYPES = Entry(
    "Damage types",
    Source.CHAPTER,
    "Bludgeoning, piercing, slashing and crushing are what they sound like. Burning takes in "
    "fierce heat or cold, lightning, radiation and acid. Draining is lost blood, water or energy. "
    "A creature may resist any of the six, or be immune.",
)
GUARD = Entry(
    "Limits of Guard",
    Source.RULING,
    "A high Guard never heals, and one below 0 adds nothing to the damage. You roll it even when "
    "out cold, with all your penalties.",
)
RESISTANCE = Entry(
    "Resistance and immunity",
    Source.RULING,
    "Tick each type of damage to which a creature is immune. Mere resistance has no number in "
    "the chapter, so take it off before you type the damage.",
)
TAINT = Entry(
    "Tainted Damage",
    Source.CHAPTER,
    "Dark magic, curses, traps and some legendary beasts leave wounds that only magic or rare "
    "skill can mend. The GM says when. A GM may rule that those whom it kills stay dead, or that "
    "enough of it raises them as undead.",
    rulings=("undead_taint",),
)
HEALING_TAINT = Entry(
    "Counting and healing taint",
    Source.RULING,
    "Taint is the part of your lost HP, counted after Guard, that rest and ordinary healing can't "
    "reach. Magical or specialised healing restores the tainted points first.",
)
GHOSTS = Entry(
    "Hitting the Incorporeal",
    Source.RULING,
    "A hit misses unless it is magical. Whether fire, a fall or hunger touches such a creature is "
    "for the GM, so the card applies any hazard that you start.",
)
UNDEAD_TAINT = Ruling(
    "undead_taint",
    "Tainted hits on the Undead",
    "The Undead are immune to Tainted Damage, yet a tainted claw is still a claw.",
    {"no_damage": "They lose no HP", "ordinary": "It lands as ordinary damage"},
)

_IS_IT_MAGIC = Choice(
    "Is the hit magical?",
    (Option("physical", "Physical"), Option("magical", "Magical")),
    hint="Physical attacks miss the Incorporeal.",
    entry=GHOSTS,
    id="is_the_hit_magical",
)
_WHICH_ELEMENT = Choice(
    "Is it the opposing element?",
    (Option("other", "Other magic"), Option("opposing", "The opposing element")),
    hint="Magic of the opposing element is Tainted.",
    entry=natures.NATURES[Nature.ELEMENTAL],
    id="is_it_the_opposing_element",
)
_WHAT_SOURCE = Choice(
    "What does it come from?",
    (
        Option("contaminants", "Poison or a drug", "Immune"),
        Option("illness", "Illness", "Immune"),
        Option("bleeding", "Bleeding", "Immune"),
        Option("other", "Something else", "It hurts"),
    ),
    entry=natures.NATURE,
    id="source_of_damage",
)
_LAND_ANYWAY = Choice(
    "Immune to Tainted Damage",
    (Option("ignore", "No damage"), Option("ordinary", "Apply as ordinary")),
    entry=UNDEAD_TAINT.entry,
    id="immune_to_tainted_damage",
)


def immunity(creature: Creature, type: DamageType, origin: Origin = Origin.OTHER) -> str:
    """Why this kind of damage can't hurt, if it can't."""
    if type is not DamageType.BURNING and Condition.FORMLESS in in_force(creature):
        return "only burning hurts the Formless"
    if natures.immune(creature, origin):
        return f"{natures.kin(creature)} are immune to {origin}"
    immune = type in creature.immune_to or creature.immune_by_effect(type)
    return f"immune to {type}" if immune else ""


def origin_of(
    creature: Creature, referee: Referee, type: DamageType, origin: Origin, ask: bool
) -> Origin:
    """The source of some damage, which is asked for where it could make the creature immune."""
    matters = any(natures.immune(creature, each) for each in Origin)
    if ask and matters and origin is Origin.OTHER and not immunity(creature, type):
        return Origin(referee.choose(_WHAT_SOURCE))
    return origin


def shrugs_off_taint(creature: Creature, referee: Referee, tainted: bool) -> str:
    """Why a tainted hit does nothing at all, if it does nothing."""
    proof = tainted and natures.immune(creature, natures.TAINTED_DAMAGE)
    if proof and not UNDEAD_TAINT.switched(referee.rulings):
        return f"{natures.kin(creature)} are immune to Tainted Damage"
    return ""


def lose_hp(
    creature: Creature, referee: Referee, lost: int, cause: str, *, tainted: bool
) -> Creature:
    taint = lost if tainted and not natures.immune(creature, natures.TAINTED_DAMAGE) else 0
    hurt = evolve(creature, hp=creature.hp - lost, taint=creature.taint + taint)
    result = change(creature.hp, hurt.hp) if lost else "no HP lost"
    if taint:
        result += f", taint {change(creature.taint, hurt.taint)}"
    elif tainted and lost:
        result += ", with no taint for the Undead"
    referee.say(f"{cause}: {result}.")
    return announced(creature, hurt, referee)


def _blow(amount: int, type: DamageType | None, tainted: bool) -> str:
    """`Burning for 4`, or with no type `A tainted hit for 4`."""
    if type is None:
        return f"A {'tainted ' if tainted else ''}hit for {amount}"
    return f"{f'Tainted {type}' if tainted else type.capitalize()} for {amount}"


@must_be_alive
def damage(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    type: Type = DamageType.SLASHING,
    tainted: Tainted = False,
    magical: Annotated[bool, flag("Magical")] = False,
    ask: Ask = False,
) -> Creature:
    # The dock asks for a type only where one is blocked. Elsewhere nobody has chosen it.
    chosen = type if any(immunity(creature, each) for each in DamageType) else None
    reason = immunity(creature, type)
    if not reason and not magical and Condition.INCORPOREAL in in_force(creature):
        magical = ask and referee.choose(_IS_IT_MAGIC) == "magical"
        reason = "" if magical else "physical attacks miss the Incorporeal"
    if not reason:
        reason = shrugs_off_taint(creature, referee, tainted)
        if reason and ask and referee.choose(_LAND_ANYWAY) == "ordinary":
            reason, tainted = "", False
    if reason:
        referee.say(f"{_blow(amount, chosen, tainted)} does nothing: {reason}.")
        return creature
    if ask and magical and not tainted and creature.nature is Nature.ELEMENTAL:
        tainted = referee.choose(_WHICH_ELEMENT) == "opposing"
    guard = referee.roll(_guard_roll(creature, referee, amount, tainted=tainted))
    less = f"less Guard {guard}" if guard >= 0 else f"and Guard {figure(guard)} counts as 0"
    lost = max(0, amount - max(0, guard))
    cause = f"{_blow(amount, chosen, tainted)}, {less}"
    return lose_hp(creature, referee, lost, cause, tainted=tainted)


def _guard_roll(creature: Creature, referee: Referee, amount: int, *, tainted: bool) -> Roll:
    terms = with_bonus(creature, referee.rulings, Skill.GUARD, creature.guard)
    aim = _at_stake(creature.hp, amount, terms.bonus) if amount else None
    hint = terms.hint(f"The total comes off {amount} {'tainted ' * tainted}damage.")
    return Roll("Guard", D10, terms.bonus, aim, hint, DAMAGE, id="guard")


def _at_stake(hp: int, amount: int, bonus: int) -> tuple[int, str]:
    """The Guard total that averts the worst that this hit can do, and what it averts."""
    lowest, highest = 1 + bonus, D10.highest + bonus
    hp_at_worst = hp - max(0, amount - max(0, lowest))
    if hp_at_worst < 0:
        return amount - hp, "survives it"
    if hp_at_worst == 0 < hp:
        return amount - hp + 1, "stays above 0"
    return (amount, "stops it all") if highest >= amount else (lowest, "stays above 0")


@must_be_alive
def direct_damage(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    type: Type = DamageType.DRAINING,
    tainted: Tainted = False,
    origin: From = Origin.OTHER,
    ask: Ask = False,
) -> Creature:
    """One helping of Continual Damage, for a table that keeps the time itself."""
    origin = origin_of(creature, referee, type, origin, ask)
    blow = _blow(amount, type, tainted)
    if reason := immunity(creature, type, origin) or shrugs_off_taint(creature, referee, tainted):
        referee.say(f"{blow} does nothing: {reason}.")
        return creature
    return lose_hp(creature, referee, amount, f"{blow}, with no Guard", tainted=tainted)


def regain_hp(
    creature: Creature, referee: Referee, amount: int, cause: str, *, magical: bool = False
) -> Creature:
    wanted = min(amount, creature.missing)
    gained = wanted if magical else min(wanted, creature.untainted)
    taint = max(0, creature.taint - gained) if magical else creature.taint
    healed = evolve(creature, hp=creature.hp + gained, taint=taint)
    result = change(creature.hp, healed.hp) if gained else f"still {creature.hp}"
    if gained < wanted:
        result += f" ({wanted - gained} blocked by taint)"
    elif gained < amount:
        result += " (the maximum)"
    if taint != creature.taint:
        result += f", taint {change(creature.taint, taint)}"
    referee.say(f"{cause}: {result}.")
    return healed


@must_be_alive
def heal(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    magical: Annotated[bool, flag("Magical", hint="Or specialised: it mends taint")] = False,
) -> Creature:
    verb = "Healed" if natures.heals_naturally(creature) else "Repaired"
    cause = f"{verb} {'by magic ' if magical else ''}for {amount}"
    healed = regain_hp(creature, referee, amount, cause, magical=magical)
    return announced(creature, healed, referee)
