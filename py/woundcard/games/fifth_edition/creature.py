"""A creature's state, and the hit points that follow from it under each edition."""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from woundcard.engine import (
    MAX_AMOUNT,
    Carried,
    Entry,
    Ruling,
    Rulings,
    Source,
    flag,
    injury_tables,
    number,
    only_if,
    part,
    pick,
    text,
)
from woundcard.engine.fields import Field
from woundcard.engine.words import HOUR, titled
from woundcard.games.fifth_edition.conditions import Condition

SAVES_TO_SETTLE = 3
FATAL_EXHAUSTION = 6
HALVING_EXHAUSTION = 4
LONGEST_SLEEP = 4 * HOUR
MOST_HIT_DICE = 60
MOST_LEGENDARY = 8
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

EDITION = Ruling(
    "edition",
    "Edition",
    "The 2024 rules (SRD 5.2) and the 2014 rules (SRD 5.1) part ways on exhaustion, knocking out, "
    "Hit Dice, the highest concentration DC, being bloodied, and details of a few conditions.",
    {"2024": "2024 rules", "2014": "2014 rules"},
    up_front=True,
)
HIT_POINTS = Entry(
    "Hit points",
    Source.CHAPTER,
    "Damage takes them away and healing brings them back, between 0 and your maximum. You fight "
    "at full strength on 1, and fall at 0. An effect can raise or lower the maximum.",
)
BLOODIED = Entry(
    "Bloodied",
    Source.CHAPTER,
    "2024 only: half your hit points or more are gone. It does nothing by itself, but some "
    "features look for it.",
    rulings=("edition",),
)


class Status(StrEnum):
    UP = "up"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class DamageType(StrEnum):
    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"
    ACID = "acid"
    COLD = "cold"
    FIRE = "fire"
    FORCE = "force"
    LIGHTNING = "lightning"
    NECROTIC = "necrotic"
    POISON = "poison"
    PSYCHIC = "psychic"
    RADIANT = "radiant"
    THUNDER = "thunder"


WEAPON_TYPES = (DamageType.BLUDGEONING, DamageType.PIERCING, DamageType.SLASHING)


class Metal(StrEnum):
    SILVERED = "silvered"
    ADAMANTINE = "adamantine"


class HitDie(StrEnum):
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D12 = "d12"
    D20 = "d20"

    @property
    def sides(self) -> int:
        return int(self[1:])


DIE_SIZES = {die.value: die.value for die in HitDie}
# Exhaustion is kept as its level instead.
_ON_OR_OFF = {each.value: titled(each) for each in Condition if each is not Condition.EXHAUSTION}

MaxHp = Annotated[int, number("Maximum HP", 1)]
Constitution = Annotated[int, number("Constitution modifier", -5, 10)]
HitDice = Annotated[int, number("Hit Dice", 1, MOST_HIT_DICE, hint="One for each level")]
DieSize = Annotated[HitDie, pick("Hit Die", DIE_SIZES)]
Monster = Annotated[bool, flag("Dies at 0 HP", hint="A monster with no death saves", advanced=True)]
Speed = Annotated[int, number("Speed in feet", 0, 300, advanced=True)]
Medicine = Annotated[
    int, number("Medicine bonus", -5, 30, hint="For helping others", advanced=True)
]
DeathSaveBonus = Annotated[int, number("Bonus to death saves", -10, 20, advanced=True)]
ConcentrationBonus = Annotated[
    int,
    number("Bonus to concentration", -10, 30, hint="Beyond the Constitution save", advanced=True),
]
SteadyFocus = Annotated[bool, flag("Advantage on concentration", advanced=True)]
Ac = Annotated[int | None, number("Armour Class", 1, 99)]
InitiativeBonus = Annotated[int, number("Initiative bonus", -20, 40, advanced=True)]

_STAT_BLOCK, _DEFENCES, _WEAPONS, _TRAITS = "Stat block", "Defences", "Against weapons", "Traits"
_WEAPON_OPTIONS = {kind.value: titled(kind) for kind in WEAPON_TYPES}
_UNLESS = "Unless the damage is magical"


def _save(ability: str, hint: str = "") -> Field:
    return number(f"{ability} save", -20, 40, hint=hint, advanced=_STAT_BLOCK)


Challenge = Annotated[str, text("Challenge", longest=8, advanced=_STAT_BLOCK)]
Kind = Annotated[str, text("Size and type", advanced=_STAT_BLOCK)]
OtherSpeeds = Annotated[str, text("Other speeds", hint="fly 60", advanced=_STAT_BLOCK)]
StrengthSave = Annotated[int | None, _save("Strength")]
DexteritySave = Annotated[int | None, _save("Dexterity")]
ConstitutionSave = Annotated[int | None, _save("Constitution", "Blank: the modifier")]
IntelligenceSave = Annotated[int | None, _save("Intelligence")]
WisdomSave = Annotated[int | None, _save("Wisdom")]
CharismaSave = Annotated[int | None, _save("Charisma")]

_OTHER_SIZES = "Hit Dice of other sizes"


def _of_size(die: HitDie) -> Field:
    return number(f"How many are {die}s", 0, MOST_HIT_DICE, advanced=_OTHER_SIZES)


def _spent(die: HitDie) -> Field:
    return number(f"Of those {die}s, spent", 0, MOST_HIT_DICE, advanced=_OTHER_SIZES, told="alone")


D6s = Annotated[int, _of_size(HitDie.D6)]
D8s = Annotated[int, _of_size(HitDie.D8)]
D10s = Annotated[int, _of_size(HitDie.D10)]
D12s = Annotated[int, _of_size(HitDie.D12)]

DamageTypes = tuple[DamageType, ...]
Resistances = Annotated[DamageTypes, pick("Resistances", advanced=_DEFENCES)]
Vulnerabilities = Annotated[DamageTypes, pick("Vulnerabilities", advanced=_DEFENCES)]
Immunities = Annotated[DamageTypes, pick("Damage immunities", advanced=_DEFENCES)]
ConditionImmunities = Annotated[
    tuple[Condition, ...], pick("Condition immunities", advanced=_DEFENCES)
]
WeaponResistances = Annotated[
    DamageTypes, pick("Weapon resistances", _WEAPON_OPTIONS, hint=_UNLESS, advanced=_WEAPONS)
]
WeaponImmunities = Annotated[
    DamageTypes, pick("Weapon immunities", _WEAPON_OPTIONS, hint=_UNLESS, advanced=_WEAPONS)
]
OvercomeBy = Annotated[tuple[Metal, ...], pick("Also overcome by", advanced=_WEAPONS)]

Regeneration = Annotated[int, number("Regeneration", hint="HP each turn", advanced=_TRAITS)]
StoppedBy = Annotated[DamageTypes, pick("Regeneration is stopped by", advanced=_TRAITS)]
AtZero = Annotated[
    bool, flag("Regenerates at 0 HP", hint="Dies only if it is stopped there", advanced=_TRAITS)
]
UndeadFortitude = Annotated[bool, flag("Undead Fortitude", advanced=_TRAITS)]
Relentless = Annotated[
    int, number("Relentless", hint="The largest hit that it shrugs off", advanced=_TRAITS)
]
Absorbs = Annotated[DamageTypes, pick("Absorbs", hint="Is healed by", advanced=_TRAITS)]
NoHealing = Annotated[bool, flag("Can't heal", hint="A swarm", advanced=_TRAITS)]
Legendary = Annotated[
    int, number("Legendary Resistance", 0, MOST_LEGENDARY, hint="Uses a day", advanced=_TRAITS)
]


@frozen
class Injury:
    """A copy of its row in the table's house rule, which may since have changed."""

    name: injury_tables.Name
    text: injury_tables.Text = ""
    left: Annotated[injury_tables.Left, "clock"] = None
    until_rest: injury_tables.UntilRest = False

    @property
    def permanent(self) -> bool:
        return self.left is None and not self.until_rest

    def __str__(self) -> str:
        return self.name


@frozen
class Creature:
    hp: Annotated[int, number("HP")]
    max_hp: MaxHp
    temp_hp: Annotated[int, number("Temporary HP")] = 0
    status: Annotated[Status, pick("State", told="status")] = Status.UP
    successes: Annotated[int, number("Death save successes", 0, SAVES_TO_SETTLE - 1)] = 0
    failures: Annotated[int, number("Death save failures", 0, SAVES_TO_SETTLE)] = 0
    exhaustion: Annotated[int, number("Exhaustion", 0, FATAL_EXHAUSTION)] = 0
    constitution: Constitution = 0
    hit_dice: HitDice = 1
    hit_die: DieSize = HitDie.D8
    hit_dice_spent: Annotated[int, number("Hit Dice spent", 0, MOST_HIT_DICE)] = 0
    conditions: Annotated[tuple[Condition, ...], pick("Conditions", _ON_OR_OFF, advanced=True)] = ()
    concentrating: Annotated[bool, flag("Concentrating", advanced=True)] = False
    monster: Monster = False
    speed: Speed = 30
    medicine: Medicine = 0
    death_save_bonus: DeathSaveBonus = 0
    concentration_bonus: ConcentrationBonus = 0
    concentration_advantage: SteadyFocus = False
    resistances: Resistances = ()
    vulnerabilities: Vulnerabilities = ()
    immunities: Immunities = ()
    condition_immunities: ConditionImmunities = ()
    knocked_out: Annotated[bool, flag("Knocked out, above 0 HP", advanced=True)] = False
    wakes_in: Annotated[
        int, number("Seconds to waking", 0, LONGEST_SLEEP, advanced=True, told="clock")
    ] = HOUR
    hours_rolled: Annotated[
        bool, flag("The d4 for waking is rolled", advanced=True, told="never")
    ] = False
    rested: Annotated[bool, flag("May spend Hit Dice now", advanced=True, told="alone")] = False
    ac: Ac = None
    initiative_bonus: InitiativeBonus = 0
    challenge: Challenge = ""
    kind: Kind = ""
    other_speeds: OtherSpeeds = ""
    strength_save: StrengthSave = None
    dexterity_save: DexteritySave = None
    constitution_save: ConstitutionSave = None
    intelligence_save: IntelligenceSave = None
    wisdom_save: WisdomSave = None
    charisma_save: CharismaSave = None
    weapon_resistances: WeaponResistances = ()
    weapon_immunities: WeaponImmunities = ()
    overcome_by: OvercomeBy = ()
    regeneration: Regeneration = 0
    regenerates_at_zero: AtZero = False
    regeneration_stopped_by: StoppedBy = ()
    undead_fortitude: UndeadFortitude = False
    relentless: Relentless = 0
    no_healing: NoHealing = False
    legendary_resistance: Legendary = 0
    absorbs: Absorbs = ()
    regeneration_stopped: Annotated[bool, flag("Won't regenerate next turn", advanced=_TRAITS)] = (
        False
    )
    relentless_spent: Annotated[bool, flag("Relentless is spent", advanced=_TRAITS)] = False
    legendary_spent: Annotated[
        int, number("Legendary Resistance spent", 0, MOST_LEGENDARY, advanced=_TRAITS)
    ] = 0
    hit_dice_d6: D6s = 0
    spent_d6: Annotated[int, _spent(HitDie.D6)] = 0
    hit_dice_d8: D8s = 0
    spent_d8: Annotated[int, _spent(HitDie.D8)] = 0
    hit_dice_d10: D10s = 0
    spent_d10: Annotated[int, _spent(HitDie.D10)] = 0
    hit_dice_d12: D12s = 0
    spent_d12: Annotated[int, _spent(HitDie.D12)] = 0
    carried: Carried = ()
    lasting_failures: Annotated[
        int,
        number("Failures that last", 0, SAVES_TO_SETTLE - 1, hint="A house rule", advanced=True),
    ] = 0
    injuries: Annotated[tuple[Injury, ...], part("Injuries", injury_tables.MOST_INJURIES)] = ()
    hp_raised: Annotated[int, number("Maximum HP from effects", hidden=True)] = 0
    hp_drained: Annotated[int, number("Maximum HP drained", hidden=True)] = 0
    effect_exhaustion: Annotated[
        int, number("Exhaustion from effects", 0, FATAL_EXHAUSTION, hidden=True)
    ] = 0

    @property
    def full_hp(self) -> int:
        """The maximum as effects have changed it, before exhaustion halves it."""
        return max(1, min(MAX_AMOUNT, self.max_hp + self.hp_raised - self.hp_drained))

    @property
    def drained_away(self) -> bool:
        return self.max_hp + self.hp_raised <= self.hp_drained

    @property
    def from_effects(self) -> list[Condition]:
        return [Condition(each) for each in self.carried if each in _ON_OR_OFF]

    def given(self, defence: str, against: str | None) -> bool:
        """Whether an effect gives it: `resist`, `immune` or `vulnerable`."""
        return f"{defence}_{against}" in self.carried

    def immune_to(self, condition: Condition) -> bool:
        return condition in self.condition_immunities or self.given("immune", condition)

    @property
    def own_constitution_save(self) -> int:
        return self.constitution if self.constitution_save is None else self.constitution_save

    @property
    def legendary_left(self) -> int:
        return self.legendary_resistance - self.legendary_spent

    @property
    def regenerates(self) -> bool:
        return self.regeneration > 0 and not self.no_healing and self.status is not Status.DEAD

    @property
    def awaits_regeneration(self) -> bool:
        """Dying, where the next turn's regeneration decides in place of death saves."""
        return self.status is Status.DYING and self.regenerates and self.regenerates_at_zero

    @property
    def hit_dice_left(self) -> int:
        return self.hit_dice - self.hit_dice_spent

    @property
    def exhaustion_felt(self) -> int:
        """Immunity suspends the levels that are held."""
        return 0 if Condition.EXHAUSTION in self.condition_immunities else self.exhaustion

    @property
    def will_wake(self) -> bool:
        """Whether `wakes_in` is running."""
        return self.knocked_out or self.status is Status.STABLE


def new_creature(
    max_hp: MaxHp = 10,
    ac: Ac = None,
    constitution: Constitution = 0,
    hit_dice: HitDice = 1,
    hit_die: DieSize = HitDie.D8,
    monster: Monster = False,
    speed: Speed = 30,
    medicine: Medicine = 0,
    death_save_bonus: DeathSaveBonus = 0,
    concentration_bonus: ConcentrationBonus = 0,
    concentration_advantage: SteadyFocus = False,
    resistances: Resistances = (),
    vulnerabilities: Vulnerabilities = (),
    immunities: Immunities = (),
    condition_immunities: ConditionImmunities = (),
    initiative_bonus: InitiativeBonus = 0,
    challenge: Challenge = "",
    kind: Kind = "",
    other_speeds: OtherSpeeds = "",
    strength_save: StrengthSave = None,
    dexterity_save: DexteritySave = None,
    constitution_save: ConstitutionSave = None,
    intelligence_save: IntelligenceSave = None,
    wisdom_save: WisdomSave = None,
    charisma_save: CharismaSave = None,
    weapon_resistances: WeaponResistances = (),
    weapon_immunities: WeaponImmunities = (),
    overcome_by: OvercomeBy = (),
    regeneration: Regeneration = 0,
    regenerates_at_zero: AtZero = False,
    regeneration_stopped_by: StoppedBy = (),
    undead_fortitude: UndeadFortitude = False,
    relentless: Relentless = 0,
    no_healing: NoHealing = False,
    legendary_resistance: Legendary = 0,
    absorbs: Absorbs = (),
    hit_dice_d6: D6s = 0,
    hit_dice_d8: D8s = 0,
    hit_dice_d10: D10s = 0,
    hit_dice_d12: D12s = 0,
) -> Creature:
    # Every answer is kept under its own name.
    return Creature(hp=max_hp, **locals())


def in_2014(rulings: Rulings) -> bool:
    return EDITION.switched(rulings)


def maximum_hp(creature: Creature, rulings: Rulings) -> int:
    if in_2014(rulings) and creature.exhaustion_felt >= HALVING_EXHAUSTION:
        return max(1, creature.full_hp // 2)
    return creature.full_hp


def current_hp(creature: Creature, rulings: Rulings) -> int:
    """The stored HP may be higher, after a correction or a change of edition."""
    return min(creature.hp, maximum_hp(creature, rulings))


def missing_hp(creature: Creature, rulings: Rulings) -> int:
    return maximum_hp(creature, rulings) - current_hp(creature, rulings)


def is_bloodied(creature: Creature, rulings: Rulings) -> bool:
    alive = creature.status is not Status.DEAD
    return alive and not in_2014(rulings) and 2 * creature.hp <= creature.full_hp


must_be_alive = only_if(
    lambda each: each.status is not Status.DEAD, "Dead: only magic that revives can change that."
)
