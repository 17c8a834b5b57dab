"""Comatose and Fading: the check that ends each turn, and a friend's First Aid."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Check,
    Entry,
    Modifier,
    Modifiers,
    Referee,
    Result,
    Ruling,
    Source,
    flag,
    number,
    only_if,
)
from woundcard.engine.words import change, signed
from woundcard.games.ilisara.character import DEATH, FADING_DCS, Character, must_be_alive
from woundcard.games.ilisara.harm import die, out_of_danger, take_owed_injury
from woundcard.games.ilisara.injuries import D20, d20, helper_can_act, stamina
from woundcard.games.ilisara.nights import with_none_owed

FADING_LOSS = 5
AWAKE_BONUS = 10
FIRST_AID_DC = 15

DYING = Entry(
    "Dying",
    Source.CHAPTER,
    "Two effects that end separately, Comatose and Fading. Healing lifts neither, and only buys "
    "time. You can fight to live, or go out with a Death Throe.",
    "condition",
)
COMATOSE = Entry(
    "Comatose",
    Source.CHAPTER,
    "You lie prone, your hands empty, with no Major or Minor actions. Attackers have advantage, "
    "and their hits from 5 feet or closer are critical. First Aid ends it.",
    "removing the effect",
)
FADING = Entry(
    "Fading",
    Source.CHAPTER,
    "Roll Stamina as each of your turns ends, against 25, then 20, 15, 10, and 5 thereafter. Add "
    "10 if you are awake. Only a pass ends Fading; each failure costs 5 HP. A natural 20 passes "
    "and wakes you too. A natural 1 is an ordinary failure, whatever the total.",
    "removing the condition, check DCs, modifications",
    ("hp_after_fading",),
)
FIRST_AID = Entry(
    "First Aid",
    Source.CHAPTER,
    "Someone within melee reach spends a Minor action and rolls against DC 15. A pass ends "
    "Comatose. Fading goes on, but its checks get +10.",
)
FIRST_AID_RETRIES = Entry(
    "Trying First Aid again",
    Source.RULING,
    "Failing to wake someone does them no harm, so try again. A 20 does nothing extra, the +10 "
    "is added once, and the Comatose can't treat themselves.",
)
INJURED_AND_FADING = Entry(
    "Injuries and the Fading check",
    Source.RULING,
    "The injury from this very fall counts. Mental Trauma gives −2. Multiple Fractures give "
    "Disadvantage, and only the die that you keep can be a natural 20.",
)
STAYING_COMATOSE = Entry(
    "Comatose after Fading",
    Source.RULING,
    "An ordinary pass doesn't wake you, and nor do healing or time. If no First Aid will ever "
    "come, the Storyteller can wake you. Losing HP to Fading never puts you back under.",
)
HP_AFTER_FADING = Ruling(
    "hp_after_fading",
    "HP when Fading ends",
    "The chapter gives no HP for passing the check, so you can be up and acting below 0.",
    {"unchanged": "They stay as they are", "zero": "They rise to 0", "one": "They rise to 1"},
)

HelperBonus = Annotated[int, number("Helper's First Aid", -30, 40, skill="first_aid")]
HelperDisadvantage = Annotated[
    bool, flag("The helper has Disadvantage", advanced=True, edge_of="bonus")
]
HelperHeadTrauma = Annotated[
    int | None,
    number(
        "Head Trauma check",
        -30,
        40,
        hint="The helper's Stamina, if they have Head Trauma and are in a fight",
        advanced=True,
        edge_of="bonus",
    ),
]


def failures_left(character: Character) -> int:
    """How many more failed checks kill, counting the fatal one."""
    return -((DEATH - character.hp) // FADING_LOSS)


def fading_modifiers(character: Character) -> Modifiers:
    # That injuries spoil this check at all is a ruling.
    own, *injured = stamina(character)
    ruled = (each._replace(source=Source.RULING, entry=INJURED_AND_FADING) for each in injured)
    return Modifiers((own, *ruled, *[Modifier("Awake", AWAKE_BONUS)] * (not character.comatose)))


def fading_check(character: Character) -> Check:
    fatal = failures_left(character) == 1
    stake = "A failure is death." if fatal else f"A failure costs {FADING_LOSS} HP."
    dc = FADING_DCS[character.failures]
    check = fading_modifiers(character).check("Stamina", D20, dc, stake, entry=FADING, id="stamina")
    return check._replace(naturals=True, special=(Result.NATURAL_HIGH,))


def resist_fading(character: Character, referee: Referee) -> Character:
    """The Stamina check that ends each turn spent Fading."""
    if not character.fading:
        return character
    match referee.check(fading_check(character)):
        case Result.NATURAL_HIGH if character.comatose:
            referee.say("Wakes, and is no longer Fading.")
            return _stop_fading(evolve(character, comatose=False), referee)
        case Result.NATURAL_HIGH | Result.PASSED:
            referee.say(f"No longer Fading{', but still Comatose' * character.comatose}.")
            return _stop_fading(character, referee)
        case _:
            return _fade(character, referee)


def _fade(character: Character, referee: Referee) -> Character:
    hp = character.hp - FADING_LOSS
    referee.say(f"Fading costs {FADING_LOSS}: {change(character.hp, hp)}.")
    failures = min(character.failures + 1, len(FADING_DCS) - 1)
    character = evolve(with_none_owed(character), hp=hp, failures=failures)
    return die(character, referee) if hp <= DEATH else take_owed_injury(character, referee)


def _stop_fading(character: Character, referee: Referee) -> Character:
    floor = {"unchanged": DEATH, "zero": 0, "one": 1}[HP_AFTER_FADING.of(referee.rulings)]
    hp = max(character.hp, min(floor, character.maximum))
    if hp != character.hp:
        referee.say(f"HP rise as Fading ends: {change(character.hp, hp)}.")
    return out_of_danger(evolve(character, hp=hp, fading=False, failures=0))


def first_aid_check(bonus: int, disadvantage: bool) -> Check:
    hint = f"The helper's {signed(bonus)}, as a Minor action. A failure does no harm."
    return Check(
        "First Aid",
        d20(disadvantage),
        bonus,
        FIRST_AID_DC,
        hint=hint,
        entry=FIRST_AID,
        id="first_aid",
    )


@must_be_alive
@only_if(lambda each: each.comatose, "First Aid ends only Comatose, and this character isn't.")
def first_aid(
    character: Character,
    referee: Referee,
    bonus: HelperBonus = 0,
    disadvantage: HelperDisadvantage = False,
    head_trauma: HelperHeadTrauma = None,
) -> Character:
    acts = helper_can_act(referee, head_trauma, disadvantage)
    if not (acts and referee.check(first_aid_check(bonus, disadvantage)).passed):
        referee.say("Still Comatose.")
        return character
    return _come_round(character, referee, "Wakes")


@only_if(lambda character: character.comatose, "Only the Comatose can be woken.")
def wake(character: Character, referee: Referee) -> Character:
    return _come_round(character, referee, "Wakes, by the Storyteller's word")


def _come_round(character: Character, referee: Referee, how: str) -> Character:
    still = f" Still Fading, now with +{AWAKE_BONUS} on the check." if character.fading else ""
    referee.say(f"{how}.{still}")
    return out_of_danger(evolve(character, comatose=False))
