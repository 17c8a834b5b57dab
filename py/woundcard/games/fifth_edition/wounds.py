"""Damage, healing and temporary hit points."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Amount,
    Ask,
    Choice,
    Entry,
    Option,
    Referee,
    Ruling,
    Rulings,
    Source,
    flag,
    pick,
)
from woundcard.engine.words import HOUR, change, titled
from woundcard.games.fifth_edition import injuries, traits
from woundcard.games.fifth_edition.afflictions import exhaustion
from woundcard.games.fifth_edition.concentration import keep_concentration, lose_concentration
from woundcard.games.fifth_edition.conditions import Condition
from woundcard.games.fifth_edition.creature import (
    SAVES_TO_SETTLE,
    Creature,
    DamageType,
    Metal,
    Status,
    current_hp,
    in_2014,
    maximum_hp,
    must_be_alive,
)
from woundcard.games.fifth_edition.dying import (
    become_stable,
    die,
    fail,
    regain,
    start_dying,
    with_lasting_failures,
)
from woundcard.games.fifth_edition.house_rules import FALLING_EXHAUSTS
from woundcard.games.fifth_edition.modifiers import in_force

FALLING = Entry(
    "Dropping to 0 HP",
    Source.CHAPTER,
    "You fall unconscious and are dying, until you regain any HP. A monster simply dies, unless "
    "the GM gives it death saves: untick “Dies at 0 HP” for that.",
    rulings=("exhaustion_on_falling", "injury_when"),
)
MASSIVE_DAMAGE = Entry(
    "Massive damage",
    Source.CHAPTER,
    "A hit kills outright if what is left of it, once you are at 0, is at least your maximum HP.",
)
DAMAGE_AT_ZERO = Entry(
    "Damage at 0 HP",
    Source.CHAPTER,
    "Each hit is a failed death save, and a critical hit is two. An attack that hits from "
    "within 5 feet is always critical. A hit as large as your maximum HP kills.",
    rulings=("temp_hp_at_zero",),
)
DEFENCES = Entry(
    "Resistance, vulnerability and immunity",
    Source.CHAPTER,
    "Resistance halves damage of its type, rounding down. Vulnerability then doubles it: with "
    "both, 23 becomes 11, then 22. Neither counts twice. Immunity stops all of it. "
    "Halving for a save comes before any of these. In 2014, many defences against weapons fail "
    "if the damage is magical, and some against silver or adamantine too.",
    "defences nonmagical silvered half",
)
TEMPORARY_HP = Entry(
    "Temporary hit points",
    Source.CHAPTER,
    "Damage takes these first. They never add up: you keep the old or the new, and the card "
    "keeps the higher; to take fewer, end the old ones first. They wake nobody, and a long "
    "rest ends them.",
)
KNOCKING_OUT = Entry(
    "Knocking out",
    Source.CHAPTER,
    "A melee attacker who would drop you may knock you out instead. 2014: you are stable at 0 "
    "HP. 2024: you are unconscious on 1 HP, and start a short rest. You wake at its end, or "
    "sooner with healing or a DC 10 Medicine check.",
    rulings=("edition",),
)
PULLED_BLOW = Entry(
    "A knock-out never kills",
    Source.RULING,
    "In either edition a blow meant to knock out spares you from massive damage, and spares a "
    "monster. It is no mercy to someone already at 0 HP. In 2024, damage that leaves "
    "you on your 1 HP starts the hour again.",
)
TEMP_HP_AT_ZERO = Ruling(
    "temp_hp_at_zero",
    "Temporary HP at 0 HP",
    "Temporary HP still absorb damage at 0 HP, but the rules don't say whether a hit that they "
    "wholly absorb is a failed death save. Only what gets past them counts as massive damage.",
    {"still_fails": "It is damage, so it is a failure", "shields": "It is no failure"},
)

_HOW_CLOSE = Choice(
    "How close was the attacker?",
    (
        Option("within_5_feet", "Within 5 feet", "A critical hit: two failures"),
        Option("other", "Further off, or no attack", "One failure"),
    ),
    entry=DAMAGE_AT_ZERO,
    id="within_5_feet",
)


@must_be_alive
def damage(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    type: Annotated[DamageType | None, pick("Damage type")] = None,
    critical: Annotated[bool, flag("Critical hit", hint="Two failures at 0 HP")] = False,
    knock_out: Annotated[bool, flag("Knock out", hint="A melee attacker's choice")] = False,
    half: Annotated[bool, flag("Half", hint="For a save that was passed")] = False,
    magical: Annotated[bool, flag("Magical", hint="A spell or a magic weapon")] = False,
    silvered: Annotated[bool, flag("Silvered")] = False,
    adamantine: Annotated[bool, flag("Adamantine")] = False,
    ask: Ask = False,
) -> Creature:
    terms = f"{titled(type or 'hit')} for {amount}"
    if half:
        amount //= 2
        terms += f", halved to {amount}"
    if type in creature.absorbs:
        return _heal(creature, referee, amount, f"{terms}, absorbed")
    metals = {Metal.SILVERED: silvered, Metal.ADAMANTINE: adamantine}
    overcomes = ["magical"] if magical else [each for each in creature.overcome_by if metals[each]]
    if overcomes and type in (*creature.weapon_resistances, *creature.weapon_immunities):
        terms += f", {overcomes[0]}"
    taken, defences = _after_defences(creature, referee.rulings, amount, type, not overcomes)
    terms += defences
    if not taken:
        referee.say(f"{terms}: no harm.")
        return creature
    before, absorbed = current_hp(creature, referee.rulings), min(taken, creature.temp_hp)
    through = taken - absorbed
    if absorbed:
        terms += f", less {absorbed} temporary HP ({creature.temp_hp - absorbed} left)"
    after = max(0, before - through)
    referee.say(f"{terms}: {change(before, after)}." if before else f"{terms}, while down.")
    creature = evolve(creature, hp=after, temp_hp=creature.temp_hp - absorbed, rested=False)
    creature = traits.after_damage(creature, referee, type)
    if not before:
        return _hit_while_down(creature, referee, through, critical, ask)
    if not creature.hp:
        allows_save = not critical and type is not DamageType.RADIANT
        creature = traits.refuse_to_fall(
            creature, referee, taken, allows_save=allows_save, at_the_table=ask
        )
    if not creature.hp and knock_out:
        creature = _knock_out(creature, referee)
        return injuries.after_a_hit(creature, referee, fell=not creature.hp, critical=critical)
    if not creature.hp:
        creature = _drop(creature, referee, through - before)
        return injuries.after_a_hit(creature, referee, fell=True, critical=critical)
    creature = injuries.after_a_hit(
        creature, referee, fell=False, critical=critical and through > 0
    )
    if creature.knocked_out:
        referee.say("The damage starts the hour's rest afresh.")
        return evolve(creature, wakes_in=HOUR)
    return keep_concentration(creature, referee, taken)


def _after_defences(
    creature: Creature, rulings: Rulings, amount: int, kind: DamageType | None, mundane: bool
) -> tuple[int, str]:
    """The damage that is taken, and in words what changed it."""
    terms, petrified = "", Condition.PETRIFIED in in_force(creature)
    if kind in creature.immunities or creature.given("immune", kind):
        return 0, ", but immune"
    if mundane and kind in creature.weapon_immunities:
        return 0, ", but immune to such a weapon"
    if petrified and kind is DamageType.POISON and in_2014(rulings):
        return 0, ", but immune while petrified"
    if (
        petrified
        or kind in creature.resistances
        or creature.given("resist", kind)
        or (mundane and kind in creature.weapon_resistances)
    ):
        amount //= 2
        terms += f", halved to {amount} by resistance"
    if kind in creature.vulnerabilities or creature.given("vulnerable", kind):
        amount *= 2
        terms += f", doubled to {amount} by vulnerability"
    return amount, terms


def _outright_death(creature: Creature, rulings: Rulings, left_over: int) -> str:
    """Why this much damage beyond 0 HP kills, if it does."""
    if creature.monster:
        return "A monster gets no death saves"
    if left_over >= (maximum := maximum_hp(creature, rulings)):
        return f"Massive damage, with {left_over} left over against a maximum of {maximum}"
    return ""


def _drop(creature: Creature, referee: Referee, left_over: int) -> Creature:
    if start_dying(creature).awaits_regeneration:
        referee.say("Falls, but dies only if it can't regenerate as its turn starts.")
    elif cause := _outright_death(creature, referee.rulings, left_over):
        return die(creature, referee, cause)
    else:
        referee.say("Falls unconscious, and is dying.")
    creature = lose_concentration(start_dying(creature), referee, "Concentration is broken.")
    if creature.awaits_regeneration:
        return creature
    creature = with_lasting_failures(creature, referee)
    return exhaustion(creature, referee) if FALLING_EXHAUSTS.switched(referee.rulings) else creature


def _knock_out(creature: Creature, referee: Referee) -> Creature:
    if in_2014(referee.rulings):
        creature = become_stable(creature, referee, "Knocked out")
    else:
        creature = evolve(creature, hp=1, knocked_out=True, wakes_in=HOUR)
        regenerates = traits.will_regenerate(creature, referee.rulings)
        how_long = "until it regenerates" if regenerates else "for an hour"
        referee.say(f"Knocked out instead: unconscious on 1 HP, {how_long}.")
    return lose_concentration(creature, referee, "Concentration is broken.")


def _hit_while_down(
    creature: Creature, referee: Referee, through: int, critical: bool, ask: bool
) -> Creature:
    if start_dying(creature).awaits_regeneration:
        return creature if creature.awaits_regeneration else start_dying(creature)
    if not through and TEMP_HP_AT_ZERO.switched(referee.rulings):
        referee.say("The temporary HP took it all, so it is no failure.")
        return creature
    if cause := _outright_death(creature, referee.rulings, through):
        return die(creature, referee, cause)
    if creature.status is Status.STABLE:
        referee.say("No longer stable.")
        creature = with_lasting_failures(start_dying(creature), referee)
    # With one failure to spare, the answer would change nothing.
    if ask and not critical and creature.failures < SAVES_TO_SETTLE - 1:
        critical = referee.choose(_HOW_CLOSE) == "within_5_feet"
    if critical:
        return fail(creature, referee, 2, "A critical hit at 0 HP is two failures")
    return fail(creature, referee, 1, "Damage at 0 HP is a failure")


@must_be_alive
def heal(creature: Creature, referee: Referee, amount: Amount) -> Creature:
    return _heal(creature, referee, amount, f"Healed {amount}")


def _heal(creature: Creature, referee: Referee, amount: int, cause: str) -> Creature:
    if creature.no_healing:
        referee.say(f"{cause}, to no effect: can't regain HP.")
        return creature
    return regain(creature, referee, amount, cause)


@must_be_alive
def temp_hp(
    creature: Creature,
    referee: Referee,
    amount: Amount,
    replace: Annotated[bool, flag("Replace", hint="Take the new ones, even if fewer")] = False,
) -> Creature:
    old = creature.temp_hp
    if creature.no_healing and amount:
        referee.say("Can't gain temporary HP.")
        return creature
    if old and amount <= old and not replace:
        referee.say(f"Temporary HP don't stack: keeps the {old}, not the new {amount}.")
        return creature
    stacking = " don't stack, so the new replace the old" if old and amount else ""
    referee.say(f"Temporary HP{stacking}: {change(old, amount)}.")
    if amount and not creature.hp:
        referee.say("They wake nobody.")
    return evolve(creature, temp_hp=amount)
