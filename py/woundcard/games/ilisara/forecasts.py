"""Will they live through Fading, when will the bleeding drop them, and when are they whole?"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from attrs import evolve

from woundcard.engine import (
    Choice,
    Clock,
    Edge,
    Forecast,
    ForecastLine,
    Helper,
    Oracle,
    Question,
    Referee,
    Rulings,
    Spread,
    Working,
    best_helpers,
    card_oracle,
    flag,
    hazard_curve,
    number,
    recovery,
    round_seconds,
    survival,
    tally,
)
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.engine.words import DAY, HOUR, MINUTE, YEAR, listed, signed
from woundcard.games.ilisara import dying, resting
from woundcard.games.ilisara.actions import BED_REST
from woundcard.games.ilisara.bleeding import bleeds, is_undressed, needs_dressing, next_bleed
from woundcard.games.ilisara.character import DEATH, Character, Injury, Kind
from woundcard.games.ilisara.clock import CLOCK, end_turn
from woundcard.games.ilisara.injuries import (
    NO_INJURY,
    Rolls,
    helpers_head_trauma_check,
    modifiers,
    stamina,
)
from woundcard.games.ilisara.nights import healing_owed

# Who the forecasts assume when nobody at the table can help.
AN_ALLY = Helper("An ally", {"first_aid": 0})

# How far a chart looks ahead, for each `_CHART_HP` that there are to lose.
_CHART_HP = 40
_HORIZONS = {
    Kind.MAIMED: 2 * HOUR,
    Kind.AGGRAVATED_WOUND: DAY,
    Kind.OPEN_WOUND: DAY,
    Kind.INTERNAL_BLEEDING: 14 * DAY,
}
_SPOIL_CHECKS = (Kind.MULTIPLE_FRACTURES, Kind.MENTAL_TRAUMA)
# An injury that is rolled while Fading can't bleed before that ends, so most change nothing.
_HARMLESS = {kind.value: NO_INJURY for kind in Kind if kind not in (Kind.MAIMED, *_SPOIL_CHECKS)}
_DEAD = Character(DEATH, 1, dead=True)


def skills(character: Character, rulings: Rulings) -> dict[str, int]:
    if not character.awake:
        return {}
    lent = {"first_aid": character.first_aid + modifiers(character, Rolls.CHECKS).bonus}
    if character.has(Kind.HEAD_TRAUMA) and Situation.of(rulings).in_fight:
        lent["head_trauma"] = stamina(character).bonus
    return lent


def _first_aid_of(helper: Helper) -> dict[str, Any]:
    """The values with which this helper plays First Aid."""
    return {
        "bonus": helper.skills["first_aid"],
        "disadvantage": helper.edge is Edge.DISADVANTAGE,
        "head_trauma": helper.skills.get("head_trauma"),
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
        oracle = Oracle(CLOCK, rulings, **_fading_options(rulings))
        ally = None if first_aid is None else AN_ALLY._replace(skills={"first_aid": first_aid})
        return (yield from _through_fading(oracle, character, ally))
    clock = CLOCK if first_aid is None else _tended(first_aid)
    policy = _roll_injury if roll_injury else waive_injury
    oracle = Oracle(clock, rulings, policy=policy, forget=_essentials)
    trajectory = yield from oracle.trajectory(
        character, minutes * MINUTE, stop=lambda each: each.dead
    )
    return tally((yield from trajectory.end()), _outcome, "dead")


def _outcome(character: Character) -> str:
    if character.dead or character.fading:
        return "dead" if character.dead else "fading"
    return "awake" if character.awake else "comatose" if character.comatose else "out_cold"


def _tend(character: Character, referee: Referee, **values: Any) -> Character:
    if character.comatose and character.fading:
        return dying.first_aid(character, referee, **values)
    return character


def _tended(bonus: int) -> Clock[Character]:
    """The game's clock, with a try at First Aid ahead of each Fading check."""
    return CLOCK._replace(
        end_turn=lambda each, referee: end_turn(_tend(each, referee, bonus=bonus), referee)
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


def _fading_options(rulings: Rulings) -> dict[str, Any]:
    """Keyword arguments for an oracle that looks no further than the end of Fading."""

    def forget(each: Character) -> Character:
        # Fading lasts no more rounds than there are failures left, so later bleeds can't matter.
        longest = dying.failures_left(each) * round_seconds(rulings) if each.fading else 0
        return _essentials(each, bleeding=any(seconds <= longest for seconds, _ in bleeds(each)))

    return {"policy": _roll_injury, "forget": forget, "alike": _HARMLESS}


def _through_fading(
    oracle: Oracle[Character], character: Character, helper: Helper | None = None
) -> Working[Spread[str]]:
    a_round, first = oracle.round(), []
    if helper:
        aid = oracle.rule(_tend, **_first_aid_of(helper))
        a_round = oracle.helped_round(aid, Phase.START_TURN, lambda each: each.fading)
        # With no turn order, the check at the end of the present turn still gets a try before it.
        at_once = oracle.in_own_turn and character.fading and not helper.late
        first = [aid] if at_once else oracle.before_help(helper.late)
    ended = yield from oracle.solve(lambda each: not each.fading, character, a_round, first=first)
    return tally(ended, _outcome, "dead")


def questions(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    if character.dead:
        return
    if character.fading:
        aid = " A helper tries once in each of their turns, until it works." * character.comatose
        owed = " The injury that waits below 0 is rolled." * character.injury_owed
        yield Question(
            "Chance to live",
            f"Until Fading ends, with no more damage or healing.{aid}{owed}",
            partial(_chance_to_live, character, rulings, helpers),
            skill="first_aid" * character.comatose,
        )
        return
    if coming := bleeds(character):
        seconds = min(_HORIZONS[injury.kind] for _, injury in coming if injury.kind)
        pool = character.hp if seconds <= DAY else character.maximum
        seconds = min(YEAR, seconds * max(1, -(-pool // _CHART_HP)))
        yield Question(
            "If the bleeding goes on",
            "Out of bed, with no dressing, healing or First Aid. The injury on a fall is waived.",
            partial(_bleeding_on, character, rulings, seconds),
        )
    if character.injuries or character.comatose:
        yield Question(
            "Whole again",
            "Whole means awake, at full HP and with no injury. Bed rest is unbroken, and each "
            "night's healing is taken. First Aid wakes anyone left Comatose. "
            "A single spell of 15 or more would cure one injury at once.",
            partial(_days_to_mend, character, rulings),
        )


def _chance_to_live(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Working[Forecast]:
    # One oracle serves all the plans, since they pass through the same states.
    plan = partial(_through_fading, card_oracle(CLOCK, rulings, **_fading_options(rulings)))
    plans = {"With no help": plan(character)}
    if not character.comatose:
        return survival(plans)
    headlines = {}
    for helper in best_helpers(helpers or [AN_ALLY], _chance_to_wake):
        bonus, hindered = helper.skills["first_aid"], helper.edge is Edge.DISADVANTAGE
        skill = signed(bonus) + ", Disadvantage" * hindered
        skill += ", Head Trauma" * ("head_trauma" in helper.skills)
        tries = f"{helper.name} tries First Aid ({skill})"
        plans[tries], headlines[tries] = plan(character, helper), f"with help at {skill}"
    return survival(plans, headlines)


def _chance_to_wake(helper: Helper) -> Fraction:
    bonus, hindered, head_trauma = _first_aid_of(helper).values()
    acts = 1 if head_trauma is None else helpers_head_trauma_check(head_trauma, hindered).chance
    return acts * dying.first_aid_check(bonus, hindered).chance


def _bleeding_on(character: Character, rulings: Rulings, seconds: int) -> Working[Forecast]:
    return hazard_curve(
        card_oracle(CLOCK, rulings, policy=waive_injury, forget=_essentials),
        character,
        seconds,
        conscious=lambda each: each.awake,
        alive=lambda each: not each.dead,
    )


def _days_to_mend(character: Character, rulings: Rulings) -> Working[Forecast]:
    oracle = card_oracle(CLOCK, rulings, policy=waive_injury)
    first = {
        "First Aid ends Comatose": character.comatose,
        "the Maimed wound is dressed": needs_dressing(character),
    }
    needs = listed(need for need, needed in first.items() if needed)
    dressed = (
        evolve(each, dressed=True) if is_undressed(each) else each for each in character.injuries
    )
    character = evolve(character, comatose=False, injuries=tuple(dressed))

    def take_healing(each: Character, referee: Referee) -> Character:
        return resting.heal_nights(each, referee) if healing_owed(each) else each

    def whole(each: Character) -> bool:
        return not each.injuries and each.hp == each.maximum

    def over(each: Character) -> bool:
        return each.dead or whole(each)

    alone = "Then, by bed rest alone" if needs else "By bed rest alone"
    nursed = "Then, attended by a healer" if needs else "Attended by a healer"
    plans = {
        label: oracle.until(
            over, character, oracle.action(BED_REST, attended=attended), oracle.rule(take_healing)
        )
        for label, attended in {alone: False, nursed: True}.items()
        if not whole(character)
    }
    return recovery(plans, "day", whole, [ForecastLine("Not before", needs)] * bool(needs))
