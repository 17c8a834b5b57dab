"""Your own game: one that a GM describes in a form. Its rulings are its definition."""

from functools import lru_cache

from attrs import evolve

from woundcard.engine import Game, Rulings, Sample, redeclared
from woundcard.engine.records import Wording
from woundcard.games.own_game import actions, character, effects, forecasts, rulings, sheet, wounds
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import Character
from woundcard.games.own_game.definition import Definition, check, definition
from woundcard.games.own_game.rulings import AtZero


def _tailor(chosen: Rulings) -> Game[Character]:
    return _as_defined(definition(chosen))


@lru_cache(maxsize=32)
def _as_defined(game: Definition) -> Game[Character]:
    wording: Wording = {
        "hp": {"label": game.pool},
        "max_hp": {"label": f"Maximum {game.pool}"},
        "second": {"label": game.second_pool, "hidden": not game.second_pool},
        "max_second": {"label": f"Maximum {game.second_pool}", "hidden": not game.second_pool},
        "bonus": {
            "label": game.bonus or "Bonus",
            "hint": "To the dying roll",
            "hidden": not game.bonus,
        },
        "first_aid": {"hidden": game.first_aid != "roll"},
        "successes": {"hidden": game.at_zero is not AtZero.TALLY},
        "failures": {"hidden": game.at_zero is not AtZero.TALLY},
        "track": {"hidden": game.at_zero is not AtZero.TRACK},
        "falls": {"hidden": not game.fall_adds},
        "turns": {"hidden": game.at_zero is not AtZero.TIMER},
    }
    second = {"max_second": 6} if game.second_pool else {}
    return evolve(
        GAME,
        new=redeclared(character.new_character, **wording),
        wording=wording,
        sample=GAME.sample._replace(setup={**GAME.sample.setup, **second}),
        actions=tuple(actions.actions(game)),
        dock=tuple(actions.dock(game)),
        effects=effects.rules(game),
        clock=actions.clock(game),
        entries=book(game).entries,
    )


_USUAL = definition({})

GAME = Game(
    id="own-game",
    credit="A game of your own is yours. Its starting points are common ways to play dying.",
    state=Character,
    new=character.new_character,
    sample=Sample("Rook", {"max_hp": 20, "first_aid": 2}),
    enemies=(
        Sample("Thug", {"max_hp": 6, "minion": True}),
        Sample("Villain", {"max_hp": 40, "bonus": 2}),
    ),
    enemy_setup={"minion": True},
    invariants=character.invariants,
    reconcile=character.reconcile,
    keep_scars=character.keep_scars,
    in_play=lambda state, chosen: character.in_play(state, definition(chosen)),
    actions=tuple(actions.actions(_USUAL)),
    dock=tuple(actions.dock(_USUAL)),
    effects=effects.rules(_USUAL),
    clock=actions.clock(_USUAL),
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    entries=book(_USUAL).entries,
    skills=forecasts.skills,
    odds=forecasts.odds,
    questions=forecasts.questions,
    switches=rulings.RULINGS,
    check_rulings=check,
    tailor=_tailor,
    named_by=rulings.NAME,
    presets=rulings.PRESETS,
    fall=wounds.priced_fall,
    counts_falls=lambda chosen: bool(definition(chosen).fall_adds),
)
