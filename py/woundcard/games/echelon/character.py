"""A character's state: two pools, six tiers, and the Wound that can lower each tier."""

from enum import StrEnum
from typing import Annotated, Any

from attrs import evolve, frozen

from woundcard.engine import Carried, Dice, Entry, Source, flag, number, pick, text

TIER_DICE = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12, 6: 20}
ORDINARY_TIER = 2

HIT_POINTS = Entry(
    "Hit Points",
    Source.CHAPTER,
    "Damage comes off your Hit Points, which stop at 0. When they run out you fall unconscious.",
)
RESOLVE = Entry(
    "Resolve and stress",
    Source.RULING,
    "The chapter counts stress both up and down. The card keeps the Resolve that you have left, "
    "and your stress is the part that is missing. Resolve stops at 0, where you fall unconscious.",
)
STABLE = Entry(
    "Stable",
    Source.RULING,
    "You are Stable with at least 1 in both pools: one alone is not enough. You can be Stable and "
    "in Critical Condition at the same time.",
    "stabilising",
)
TIERS = Entry(
    "Tiers and their dice",
    Source.WIDER_GAME,
    "STR, AGI, VIT, INT, DEX and CHA each have a tier. From 1 up, the tiers roll a d4, d6, d8, "
    "d10, d12 and d20. Only NPCs reach the sixth.",
)
POOLS_BY_TIER = Entry(
    "Pools by tier",
    Source.WIDER_GAME,
    "Vitality 1 to 5 gives 3, 5, 7, 9 or 11 Hit Points. Intelligence gives 6, 10, 14, 18 or 22 "
    "Resolve. Class and gear move both, so you can type your own. For tier 6 the card suggests "
    "one more step of its own: 13 and 26.",
)
SIMPLE_ENEMIES = Entry(
    "Simple enemies",
    Source.RULING,
    "An enemy is two numbers, and is out when either reaches 0: no Mortality rolls, Wounds or "
    "deadlines. Switch on the full rules for one who matters to the story.",
)


class Status(StrEnum):
    STABLE = "stable"
    INCAPACITATED = "incapacitated"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


class Harm(StrEnum):
    """The two kinds of hit. Each has its own pool, and its own three Wounds."""

    PHYSICAL = "physical"
    STRESS = "stress"


class Attribute(StrEnum):
    STR = "strength"
    AGI = "agility"
    VIT = "vitality"
    INT = "intelligence"
    DEX = "dexterity"
    CHA = "charisma"


class Wound(StrEnum):
    CORE_STRAIN = "core_strain"
    LACERATED_LIMB = "lacerated_limb"
    WINDED = "winded"
    MEMORY_LOSS = "memory_loss"
    TREMOR = "tremor"
    FEAR = "fear"


class Stage(StrEnum):
    NONE = "none"
    NEW = "new"
    TEMPORARY = "temporary"
    PERMANENT = "permanent"


class Scene(StrEnum):
    ORDINARY = "ordinary"
    REST = "rest"
    RECOVERY = "recovery"


POOL_NAMES = {Harm.PHYSICAL: "HP", Harm.STRESS: "Resolve"}
POOL_TIERS = {Harm.PHYSICAL: Attribute.VIT, Harm.STRESS: Attribute.INT}
LOWERED_BY = dict(zip(Attribute, Wound, strict=True))

_STAGES = {
    Stage.NONE: "None",
    Stage.NEW: "New",
    Stage.TEMPORARY: "Temporary",
    Stage.PERMANENT: "Permanent",
}
_SCENES = {
    Scene.ORDINARY: "Not a rest",
    Scene.REST: "Rest & Recover",
    Scene.RECOVERY: "Rest & Recover, Recovery taken",
}
_FELLED_BY = pick(
    "Felled by", hint="The GM may still deal a Wound of this kind", advanced=True, told="never"
)

Strength = Annotated[int, number("Strength tier", 1, 6)]
Agility = Annotated[int, number("Agility tier", 1, 6)]
Vitality = Annotated[int, number("Vitality tier", 1, 6)]
Intelligence = Annotated[int, number("Intelligence tier", 1, 6)]
Dexterity = Annotated[int, number("Dexterity tier", 1, 6)]
Charisma = Annotated[int, number("Charisma tier", 1, 6)]
StaysUp = Annotated[
    bool, flag("Trained to stay up", hint="Incapacitated at 0 HP, not unconscious", advanced=True)
]
Simple = Annotated[bool, flag("Simple enemy", hint="Out at 0, with no rolls", advanced=True)]


@frozen
class Character:
    hp: Annotated[int, number("Hit Points")]
    max_hp: Annotated[int, number("Maximum Hit Points", 1)]
    resolve: Annotated[int, number("Resolve left")]
    max_resolve: Annotated[int, number("Maximum Resolve", 1)]
    status: Annotated[Status, pick("State", told="status")] = Status.STABLE
    critical: Annotated[bool, flag("Critical Condition")] = False
    strength: Strength = ORDINARY_TIER
    agility: Agility = ORDINARY_TIER
    vitality: Vitality = ORDINARY_TIER
    intelligence: Intelligence = ORDINARY_TIER
    dexterity: Dexterity = ORDINARY_TIER
    charisma: Charisma = ORDINARY_TIER
    stays_up: StaysUp = False
    simple: Simple = False
    core_strain: Annotated[Stage, pick("Core strain", _STAGES, advanced=True)] = Stage.NONE
    lacerated_limb: Annotated[Stage, pick("Lacerated limb", _STAGES, advanced=True)] = Stage.NONE
    winded: Annotated[Stage, pick("Winded", _STAGES, advanced=True)] = Stage.NONE
    memory_loss: Annotated[Stage, pick("Memory loss", _STAGES, advanced=True)] = Stage.NONE
    tremor: Annotated[Stage, pick("Tremor", _STAGES, advanced=True)] = Stage.NONE
    fear: Annotated[Stage, pick("Fear", _STAGES, advanced=True)] = Stage.NONE
    feared: Annotated[str, text("Feared damage type", advanced=True)] = ""
    scene: Annotated[Scene, pick("This Scene", _SCENES, advanced=True)] = Scene.ORDINARY
    carried_over: Annotated[
        bool, flag("Critical since an earlier Scene", advanced=True, told="never")
    ] = False
    felled_by: Annotated[tuple[Harm, ...], _FELLED_BY] = ()
    carried: Carried = ()

    def pool(self, harm: Harm) -> int:
        return self.hp if harm is Harm.PHYSICAL else self.resolve

    def maximum(self, harm: Harm) -> int:
        return self.max_hp if harm is Harm.PHYSICAL else self.max_resolve

    def missing(self, harm: Harm) -> int:
        return self.maximum(harm) - self.pool(harm)

    def with_pool(self, harm: Harm, points: int) -> "Character":
        return evolve(self, hp=points) if harm is Harm.PHYSICAL else evolve(self, resolve=points)

    @property
    def emptied(self) -> tuple[Harm, ...]:
        return tuple(harm for harm in Harm if not self.pool(harm))

    def stage(self, wound: Wound) -> Stage:
        stage: Stage = getattr(self, wound)
        return stage

    def with_wound(self, wound: Wound, stage: Stage) -> "Character":
        changes: dict[str, Any] = {wound.value: stage}
        return evolve(self, **changes)

    def wounds_at(self, *stages: Stage) -> tuple[Wound, ...]:
        return tuple(wound for wound in Wound if self.stage(wound) in stages)

    @property
    def wounds(self) -> tuple[Wound, ...]:
        return self.wounds_at(Stage.NEW, Stage.TEMPORARY, Stage.PERMANENT)

    @property
    def mendable(self) -> tuple[Wound, ...]:
        return self.wounds_at(Stage.NEW, Stage.TEMPORARY)

    def base_tier(self, attribute: Attribute) -> int:
        tier: int = getattr(self, attribute)
        return tier

    def tier(self, attribute: Attribute) -> int:
        wounded = self.stage(LOWERED_BY[attribute]) is not Stage.NONE
        return max(1, self.base_tier(attribute) - wounded)

    def die(self, attribute: Attribute) -> Dice:
        return Dice(1, TIER_DICE[self.tier(attribute)])


def pool_by_tier(harm: Harm, tier: int) -> int:
    return 1 + 2 * tier if harm is Harm.PHYSICAL else 2 + 4 * tier


def new_character(
    vitality: Vitality = ORDINARY_TIER,
    intelligence: Intelligence = ORDINARY_TIER,
    max_hp: Annotated[
        int | None, number("Hit Points", 1, hint="Blank: 3, 5, 7, 9 or 11, by Vitality")
    ] = None,
    max_resolve: Annotated[
        int | None, number("Resolve", 1, hint="Blank: 6, 10, 14, 18 or 22, by Intelligence")
    ] = None,
    strength: Strength = ORDINARY_TIER,
    agility: Agility = ORDINARY_TIER,
    dexterity: Dexterity = ORDINARY_TIER,
    charisma: Charisma = ORDINARY_TIER,
    stays_up: StaysUp = False,
    simple: Simple = False,
) -> Character:
    hp = max_hp or pool_by_tier(Harm.PHYSICAL, vitality)
    resolve = max_resolve or pool_by_tier(Harm.STRESS, intelligence)
    return Character(
        hp,
        hp,
        resolve,
        resolve,
        strength=strength,
        agility=agility,
        vitality=vitality,
        intelligence=intelligence,
        dexterity=dexterity,
        charisma=charisma,
        stays_up=stays_up,
        simple=simple,
    )
