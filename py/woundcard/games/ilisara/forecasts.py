"""Will they live through Fading, when will the bleeding drop them, and when are they whole?"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Choice,
    Clock,
    Forecast,
    Helper,
    Oracle,
    Question,
    Referee,
    Rulings,
    Spread,
    Working,
    flag,
    hazard_curve,
    merged,
    number,
    recovery,
    round_seconds,
    survival,
    tally,
)
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, duration, signed
from woundcard.games.ilisara import dying, resting
from woundcard.games.ilisara.actions import BED_REST
from woundcard.games.ilisara.bleeding import bleeds, is_undressed, next_bleed
from woundcard.games.ilisara.character import DEATH, Character, Injury, Kind
from woundcard.games.ilisara.clock import CLOCK, end_turn
from woundcard.games.ilisara.injuries import CHECK_PENALTIES, NO_INJURY, penalties

# Who the forecasts assume when nobody at the table can help.
AN_ALLY = Helper("An ally", {"first_aid": 0, "disadvantage": 0})

# The card asks again after every change, so it gives up sooner than `odds` does.
_CARD_BUDGET = 30_000
_CARD_FAILURES = 16
_HORIZONS = {
    Kind.MAIMED: 2 * HOUR,
    Kind.AGGRAVATED_WOUND: DAY,
    Kind.OPEN_WOUND: DAY,
    Kind.INTERNAL_BLEEDING: 14 * DAY,
}
_SPOIL_CHECKS = (Kind.MULTIPLE_FRACTURES, *CHECK_PENALTIES)
_DEAD = Character(DEATH, 1, dead=True)


def skills(character: Character, _rulings: Rulings) -> dict[str, int]:
    if not character.awake:
        return {}
    return {
        "first_aid": character.first_aid + sum(penalties(character, CHECK_PENALTIES).values()),
        "disadvantage": int(character.has(Kind.MULTIPLE_FRACTURES)),
    }


def waive_injury(choice: Choice) -> str:
    options = choice.open_options()
    return NO_INJURY if NO_INJURY in options else next(iter(options))


def _roll_injury(choice: Choice) -> str | None:
    return None if choice.faces else choice.options[0].id


def odds(
    character: Character,
    rulings: Rulings,
    first_aid: Annotated[int | None, number("An ally's First Aid", -30, 40)] = None,
    minutes: Annotated[int | None, number("Minutes out of bed", 0, YEAR // MINUTE)] = None,
    roll_injury: Annotated[bool, flag("Roll the injury when bleeding brings a fall")] = False,
) -> Working[Spread[str]]:
    """The chance of ending up `dead`, `comatose`, `awake`, or with `minutes` still `fading`.

    Without `minutes` it runs until Fading ends, and rolls any injury that is still owed. With
    them, the injury on a fall is waived unless `roll_injury`. An ally with `first_aid` tries once
    before each Fading check while the character is Comatose. Nobody heals or dresses a wound.
    """
    if minutes is None:
        return (yield from _through_fading(_fading_oracle(rulings), character, first_aid))
    clock = CLOCK if first_aid is None else _tended(first_aid)
    policy = _roll_injury if roll_injury else waive_injury
    oracle = Oracle(clock, rulings, policy=policy, forget=_essentials)
    trajectory = yield from oracle.trajectory(
        character, minutes * MINUTE, stop=lambda each: each.dead
    )
    return tally(trajectory.end, _outcome, "dead")


def _outcome(character: Character) -> str:
    if character.dead or character.fading:
        return "dead" if character.dead else "fading"
    return "awake" if character.awake else "comatose" if character.comatose else "out_cold"


def _tend(
    character: Character, referee: Referee, bonus: int, disadvantage: bool = False
) -> Character:
    if character.comatose and character.fading:
        return dying.first_aid(character, referee, bonus, disadvantage)
    return character


def _tended(bonus: int) -> Clock[Character]:
    """The game's clock, with a try at First Aid ahead of each Fading check."""
    return CLOCK._replace(
        end_turn=lambda character, referee: end_turn(_tend(character, referee, bonus), referee)
    )


def _essentials(character: Character, *, bleeding: bool = True) -> Character:
    """The character without what has no bearing on dying."""
    if character.dead:
        return _DEAD
    kept = [Injury(kind) for kind in _SPOIL_CHECKS if character.has(kind)]
    if bleeding:
        kept += (
            Injury(each.kind, bled_for=each.bled_for, dressed=each.dressed, drained=each.drained)
            for each in character.injuries
            if each.drained or next_bleed(character, each) is not None
        )
    return evolve(character, injuries=tuple(kept), losses=())


def _fading_oracle(rulings: Rulings) -> Oracle[Character]:
    def forget(each: Character) -> Character:
        # Fading lasts no more rounds than there are failures left, so later bleeds can't matter.
        longest = dying.failures_left(each) * round_seconds(rulings) if each.fading else 0
        return _essentials(each, bleeding=any(seconds <= longest for seconds, _ in bleeds(each)))

    return Oracle(CLOCK, rulings, policy=_roll_injury, forget=forget)


def _through_fading(
    oracle: Oracle[Character],
    character: Character,
    bonus: int | None = None,
    disadvantage: bool = False,
    *,
    lowest: int = DEATH,
) -> Working[Spread[str]]:
    """A branch that is still Fading at `lowest` HP is left undecided."""
    aid = [] if bonus is None else [oracle.rule(_tend, bonus=bonus, disadvantage=disadvantage)]
    ended = yield from oracle.until(
        lambda each: not each.fading or each.hp <= lowest, character, *aid, oracle.round()
    )
    decided = {each: share for each, share in merged(ended).items() if not each.fading}
    return tally(decided, _outcome, "dead")


def questions(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    if character.dead:
        return
    if character.fading:
        aid = " A helper tries once before each check, until it works." * character.comatose
        owed = " The injury that waits below 0 is rolled." * character.injury_owed
        yield Question(
            "Chance to live",
            f"Until Fading ends, with no more damage or healing.{aid}{owed}",
            partial(_chance_to_live, character, rulings, helpers),
        )
        return
    if coming := bleeds(character):
        seconds = min(_HORIZONS[injury.kind] for _, injury in coming)
        yield Question(
            f"Bleeding for {duration(seconds)}",
            "Out of bed, with no dressing, healing or First Aid. The injury on a fall is waived.",
            partial(_bleeding_on, character, rulings, seconds),
        )
    if character.injuries:
        yield Question(
            "Whole again in",
            "Unbroken bed rest, with any Maimed wound dressed first and each night's healing "
            "taken. A single spell of 15 or more would cure one injury at once.",
            partial(_days_to_mend, character, rulings),
        )


def _chance_to_live(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Working[Forecast]:
    # One oracle serves all the plans, since they pass through the same states.
    lowest = character.hp - _CARD_FAILURES * dying.FADING_LOSS
    plan = partial(_through_fading, _fading_oracle(rulings), lowest=lowest)
    plans = {"With no help": plan(character)}
    if character.comatose:
        helper = max(helpers, key=_chance_to_wake, default=AN_ALLY)
        bonus, hindered = helper.skills["first_aid"], bool(helper.skills["disadvantage"])
        label = f"{helper.name} tries First Aid ({signed(bonus)}{', Disadvantage' * hindered})"
        plans[label] = plan(character, bonus, hindered)
        plans["If First Aid works at once"] = plan(dying.wake(character, Referee(rulings)))
    return survival(plans)


def _chance_to_wake(helper: Helper) -> Fraction:
    bonus, hindered = helper.skills["first_aid"], bool(helper.skills["disadvantage"])
    return dying.first_aid_check(bonus, hindered).chance


def _bleeding_on(character: Character, rulings: Rulings, seconds: int) -> Working[Forecast]:
    # Each further wound makes every step slower.
    budget = _CARD_BUDGET // len(bleeds(character))
    oracle = Oracle(CLOCK, rulings, policy=waive_injury, forget=_essentials, budget=budget)
    return hazard_curve(
        oracle,
        character,
        seconds,
        conscious=lambda each: each.awake,
        alive=lambda each: not each.dead,
    )


def _days_to_mend(character: Character, rulings: Rulings) -> Working[Forecast]:
    oracle = Oracle(CLOCK, rulings, policy=waive_injury, budget=_CARD_BUDGET)
    dressed = (
        evolve(each, dressed=True) if is_undressed(each) else each for each in character.injuries
    )
    character = evolve(character, injuries=tuple(dressed))

    def take_healing(each: Character, referee: Referee) -> Character:
        return resting.heal_nights(each, referee) if resting.nights_owed(each) else each

    def whole(each: Character) -> bool:
        return not each.injuries and each.hp == each.maximum

    def over(each: Character) -> bool:
        return each.dead or whole(each)

    plans = {
        label: oracle.until(
            over, character, oracle.action(BED_REST, attended=attended), oracle.rule(take_healing)
        )
        for label, attended in {"Bed rest alone": False, "Attended by a healer": True}.items()
    }
    return recovery(plans, "day", whole)
