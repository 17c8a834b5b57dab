"""Will the dying pull through, what will the Hit Dice give, and when is anyone whole?"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from woundcard.engine import (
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
    number,
    survival,
    tally,
)
from woundcard.engine.forecasts import CARD_TOLERANCE
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.engine.words import HOUR, counted, listed, percent, signed, titled
from woundcard.games.fifth_edition import hit_dice, injuries
from woundcard.games.fifth_edition.actions import CLOCK, LONG_REST, with_slow_rests
from woundcard.games.fifth_edition.conditions import Condition, Rolls
from woundcard.games.fifth_edition.creature import Creature, Status, current_hp, missing_hp
from woundcard.games.fifth_edition.dying import medicine_check, stabilize
from woundcard.games.fifth_edition.house_rules import SLOW_RESTS
from woundcard.games.fifth_edition.modifiers import can_act, modifier
from woundcard.games.fifth_edition.rests import spend_hit_die, why_no_hit_die
from woundcard.games.fifth_edition.wounds import heal

# Who the forecasts assume when nobody at the table can help.
AN_ALLY = Helper("An untrained ally", {"medicine": 0})
# The work grows with the square of the dice, and the forecast is renewed after each one spent.
DICE_FORESEEN = 6


def odds(
    creature: Creature,
    rulings: Rulings,
    medicine: Annotated[int | None, number("Helper's Medicine bonus", -20, 40)] = None,
) -> Working[Spread[str]]:
    """How the dying ends, with no more damage. A helper tries once before each death save."""
    oracle = Oracle(CLOCK, rulings)
    helper = None if medicine is None else Helper("", {"medicine": medicine})
    return _how_it_ends(oracle, creature, helper)


def _how_it_ends(
    oracle: Oracle[Creature], creature: Creature, helper: Helper | None = None
) -> Working[Spread[str]]:
    def dying(each: Creature) -> bool:
        return each.status is Status.DYING

    a_round = oracle.round()
    if helper:
        aid = oracle.rule(stabilize, bonus=helper.skills["medicine"], edge=helper.edge)
        a_round = oracle.helped_round(aid, Phase.START_TURN, dying)
    first = oracle.before_help(bool(helper and helper.late))
    ended = yield from oracle.solve(lambda each: not dying(each), creature, a_round, first=first)
    return tally(ended, lambda each: each.status.value, "dead")


def skills(creature: Creature, rulings: Rulings) -> dict[str, int]:
    if not can_act(creature):
        return {}
    return {"medicine": creature.medicine + modifier(creature, rulings, Rolls.CHECKS).bonus}


def questions(
    creature: Creature, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    if creature.awaits_regeneration:
        return
    if creature.status is Status.DYING:
        sure = " Any healing, a healer's kit or the right spell would make it certain."
        yield Question(
            "Chance to live",
            "No more damage lands. The helper tries a Medicine check in each of their turns."
            + sure * Situation.of(rulings).help_is_sure(creature),
            lambda: _chance_to_live(creature, rulings, helpers),
            skill="medicine",
        )
    elif not why_no_hit_die(creature, rulings):
        dice = min(DICE_FORESEEN, creature.hit_dice_left)
        yield Question(
            f"By spending {'up to ' * (dice > 1)}{counted(dice, 'Hit Die', 'Hit Dice')}",
            f"One {creature.hit_die} after another, stopping at full HP."
            if len(hit_dice.pools(creature)) == 1
            else "The largest first, stopping at full HP.",
            lambda: _what_hit_dice_give(creature, rulings, dice),
        )
    elif creature.no_healing or (
        not creature.hp and creature.regenerates_at_zero and creature.regenerates
    ):
        return  # No rest decides when it is back on its feet.
    elif creature.status is Status.STABLE or (creature.hp and _worn(creature)):
        yield Question(
            "Whole again",
            "Full HP, all Hit Dice and no exhaustion, with one long rest a day at most, food and "
            "drink, and no more harm. A healer can wake the stable, but saves no long rest.",
            lambda: _time_to_heal(creature, rulings),
        )


def _worth(helper: Helper) -> Fraction:
    return medicine_check(helper.skills["medicine"], helper.edge).chance


def _worn(creature: Creature) -> bool:
    return bool(creature.exhaustion or creature.hit_dice_spent or creature.hp_drained)


def _chance_to_live(
    creature: Creature, rulings: Rulings, helpers: Sequence[Helper]
) -> Working[Forecast]:
    oracle = Oracle(CLOCK, rulings)
    plans, headlines = {"With no help": _how_it_ends(oracle, creature)}, {}
    for helper in best_helpers(helpers or [AN_ALLY], _worth):
        hindered = ", disadvantage" * (helper.edge is Edge.DISADVANTAGE)
        bonus = signed(helper.skills["medicine"]) + hindered
        who = f"{helper.name} ({bonus})"
        plans[who], headlines[who] = _how_it_ends(oracle, creature, helper), f"with help at {bonus}"
    return survival(plans, headlines)


def _what_hit_dice_give(creature: Creature, rulings: Rulings, dice: int) -> Working[Forecast]:
    def done(each: Creature) -> bool:
        return each.hit_dice_left == creature.hit_dice_left - dice or not missing_hp(each, rulings)

    oracle = Oracle(CLOCK, rulings)
    spread = yield from oracle.solve(done, creature, oracle.rule(spend_hit_die))
    shares = tally(spread, lambda each: "hurt" if missing_hp(each, rulings) else "full", "full")
    mean = sum(current_hp(each, rulings) * share for each, share in spread.items())
    full = ForecastLine("Back to full HP", percent(shares["full"]))
    return Forecast((full, ForecastLine("HP on average", f"{float(mean):.1f}")))


def _time_to_heal(creature: Creature, rulings: Rulings) -> Working[Forecast]:
    oracle = Oracle(CLOCK, rulings, tolerance=CARD_TOLERANCE)
    if creature.hp_drained >= creature.max_hp and not creature.drained_away:
        doom = "dies if it ends before a long rest does"
        return Forecast((ForecastLine("Only an effect keeps the maximum above 0", doom),))
    if creature.hp:
        plans = {"By resting": (yield from _rests_needed(creature, rulings))}
    else:
        woken = yield from oracle.until(lambda each: each.hp > 0, creature, oracle.wait(HOUR))
        # However the waking comes, it is on 1 HP.
        rests = yield from _rests_needed(heal(creature, Referee(rulings), 1), rulings)
        hours = counted(max(1, len(woken) - 1), "hour")
        plans = {
            "With no healer": f"awake within {hours}, then {rests}",
            "With 1 HP of healing": f"awake now, then {rests}",
        }
    if lasting := [titled(each) for each in creature.conditions if each is not Condition.PRONE]:
        plans["No rest will end"] = listed(lasting)
    if slow := [each for each in creature.injuries if not each.until_rest]:
        plans["Still to mend"] = listed(f"{each} ({injuries.time_left(each)})" for each in slow)
    return Forecast(tuple(ForecastLine(*each) for each in plans.items()))


def _rests_needed(creature: Creature, rulings: Rulings) -> Working[str]:
    oracle, slow = Oracle(CLOCK, rulings, tolerance=CARD_TOLERANCE), SLOW_RESTS.switched(rulings)
    ended = yield from oracle.until(
        lambda each: not (missing_hp(each, rulings) or _worn(each)),
        creature,
        *([oracle.action(with_slow_rests(LONG_REST))] if slow else oracle.nightly(LONG_REST)),
    )
    rests = len(ended) - 1
    return counted(rests, "long rest") + (" of a week" if slow else ", a day apart" * (rests > 1))
