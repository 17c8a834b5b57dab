"""Ilisara: injury and death."""

from woundcard.engine import Game, Sample, entries_in
from woundcard.games.ilisara import (
    actions,
    bleeding,
    character,
    clock,
    conditions,
    dying,
    effects,
    forecasts,
    harm,
    healing,
    injuries,
    resting,
    sheet,
    throes,
)

GAME = Game(
    id="ilisara",
    credit="Ilisara belongs to its authors, at ilisara.net. These rules follow its chapter "
    "Injury and Death, with a few basics from that site and the game's older wiki.",
    state=character.Character,
    new=character.new_character,
    sample=Sample("Mira Voss", {"max_hp": 30, "stamina": 3}),
    enemies=(
        Sample("Bandit", {"max_hp": 7, "npc": True}),
        Sample("Champion", {"max_hp": 40, "stamina": 3, "npc": True}),
    ),
    enemy_setup={"npc": True},
    invariants=character.invariants,
    reconcile=character.reconcile,
    keep_scars=character.keep_scars,
    actions=actions.ACTIONS,
    dock=actions.DOCK,
    effects=effects.RULES,
    clock=clock.CLOCK,
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    skills=forecasts.skills,
    helper_edge=injuries.helper_edge,
    odds=forecasts.odds,
    questions=forecasts.questions,
    policy=forecasts.waive_injury,
    switches=(
        harm.INJURY_AT_ZERO,
        harm.OVERKILL,
        dying.HP_AFTER_FADING,
        injuries.MAIMED_DICE,
        conditions.GRITTY,
        injuries.OWN_INJURIES,
    ),
    entries=entries_in(
        character, harm, dying, injuries, bleeding, healing, resting, throes, conditions
    ),
)
