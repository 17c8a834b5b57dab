"""Will the dying pull through, and how many rests will fill the pool?"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Forecast,
    ForecastLine,
    Helper,
    Oracle,
    Question,
    Rulings,
    Spread,
    Working,
    best_helpers,
    card_oracle,
    flag,
    merged,
    number,
    recovery,
    survival,
    tally,
)
from woundcard.engine.rounds import Phase
from woundcard.engine.situation import Situation
from woundcard.engine.words import signed
from woundcard.games.own_game import dying, wounds
from woundcard.games.own_game.actions import clock
from woundcard.games.own_game.character import Character, in_play, is_dying
from woundcard.games.own_game.definition import definition

SKILL = "first_aid"
# Who the forecasts assume when nobody at the table can help.
AN_ALLY = Helper("An untrained ally", {SKILL: 0})


def odds(
    character: Character,
    rulings: Rulings,
    first_aid: Annotated[int | None, number("Helper's First aid", -99, 99)] = None,
    fall: Annotated[bool, flag("After a hit of 2, taken with 1 left")] = False,
) -> Working[Spread[str]]:
    """How the dying ends, with no more damage. A helper tries once before each roll."""
    return _how_it_ends(Oracle(clock(definition(rulings)), rulings), character, first_aid, fall)


def _how_it_ends(
    oracle: Oracle[Character],
    character: Character,
    first_aid: int | None,
    fall: bool = False,
    *,
    late: bool = False,
) -> Working[Spread[str]]:
    game = definition(oracle.rulings)
    a_round = oracle.round()
    if first_aid is not None and game.first_aid in ("roll", "sure"):
        rolled = game.first_aid == "roll"
        aid = oracle.rule(dying.stabilize, bonus=first_aid) if rolled else oracle.rule(dying.spare)
        a_round = oracle.helped_round(aid, Phase.START_TURN, lambda each: is_dying(each, game))
    ended: Spread[Character] = {}
    starts = {character: Fraction(1)}
    if fall and not character.dead:
        starts = yield from oracle.rule(wounds.priced_fall)(character)
    for start, chance in starts.items():
        ends = yield from oracle.solve(
            lambda each: not is_dying(each, game), start, a_round, first=oracle.before_help(late)
        )
        ended = merged([ended, {end: chance * share for end, share in ends.items()}])
    return tally(ended, lambda each: in_play(each, game).status.value, "dead")


def skills(character: Character, rulings: Rulings) -> dict[str, int]:
    if not character.up or definition(rulings).first_aid != "roll":
        return {}
    return {SKILL: character.first_aid + dying.penalties(character).bonus}


def questions(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Iterator[Question]:
    game = definition(rulings)
    if is_dying(character, game):
        rolls = game.first_aid == "roll"
        yield Question(
            "Chance to live",
            "No more damage lands." + " The helper tries once in each of their turns." * rolls,
            lambda: _chance_to_live(character, rulings, helpers),
            skill=SKILL * rolls,
        )
    elif (
        character.hp < character.max_hp
        and not character.dead
        and any(row.heals for row in game.rests)
    ):
        yield Question(
            f"Back to full {game.pool}",
            "One kind of rest over and over, with no more harm and no bleeding.",
            lambda: _rests_needed(character, rulings),
        )


def _chance_to_live(
    character: Character, rulings: Rulings, helpers: Sequence[Helper]
) -> Working[Forecast]:
    game, headlines = definition(rulings), {}

    def plan(first_aid: int | None, *, late: bool = False) -> Working[Spread[str]]:
        return _how_it_ends(card_oracle(clock(game), rulings), character, first_aid, late=late)

    plans = {"With no help": plan(None)}
    able = (helpers or [AN_ALLY]) if game.first_aid == "roll" else []
    for helper in best_helpers(able, lambda each: each.skills[SKILL]):
        bonus = helper.skills[SKILL]
        who = f"{helper.name} ({signed(bonus)})"
        plans[who] = plan(bonus, late=helper.late)
        headlines[who] = f"with help at {signed(bonus)}"
    sure = {"With a helper": game.first_aid == "sure", "With healing": game.healing != "nothing"}
    ways = [way for way in sure if sure[way] and Situation.of(rulings).help_is_sure(character)]
    return survival(plans, headlines, [ForecastLine(way, "certain") for way in ways])


def _rests_needed(character: Character, rulings: Rulings) -> Working[Forecast]:
    def whole(each: Character) -> bool:
        return each.hp == each.max_hp

    first = [ForecastLine("Not before", "the bleeding is stopped")] * bool(
        character.up and character.bleed
    )
    oracle, character = (
        card_oracle(clock(definition(rulings)), rulings),
        evolve(character, injuries=(), conditions=()),
    )
    plans = {
        row.name: oracle.until(whole, character, oracle.rule(partial(wounds.rest, which)))
        for which, row in enumerate(definition(rulings).rests)
        if row.heals
    }
    return recovery(plans, "rest", whole, first)
