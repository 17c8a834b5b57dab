"""Echelon: death and mortality."""

from woundcard.engine import Game, Sample, entries_in
from woundcard.games.echelon import (
    actions,
    character,
    corrections,
    critical,
    effects,
    forecasts,
    healing,
    hits,
    incapacitated,
    mortality,
    scenes,
    sheet,
    wounds,
)

GAME = Game(
    id="echelon",
    credit="Echelon belongs to its authors, at echelonttrpg.com. These rules follow its chapter "
    "Death and Mortality, with the tier dice and the pools by tier from that site.\n\n"
    "The house Mortality Table is Woundcard's own, and no part of Echelon.",
    state=character.Character,
    new=character.new_character,
    sample=Sample("Mira", {"vitality": 3, "strength": 1, "agility": 3}),
    enemies=(
        Sample("Bandit", {"simple": True, "max_hp": 5, "max_resolve": 6}),
        Sample("Villain", {"vitality": 4, "intelligence": 3, "strength": 3}),
    ),
    invariants=corrections.invariants,
    reconcile=corrections.reconcile,
    keep_scars=corrections.keep_scars,
    actions=actions.ACTIONS,
    dock=actions.DOCK,
    effects=effects.RULES,
    clock=actions.CLOCK,
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    odds=forecasts.odds,
    questions=forecasts.questions,
    policy=forecasts.roll_and_pick,
    switches=(
        mortality.MORTALITY_TABLE,
        mortality.OWN_TABLE,
        hits.ROLL_ON_FALLING,
        critical.RESOLVE_CAP,
        critical.CRITICAL_ENDS,
        incapacitated.INCAPACITATED_ENDS,
    ),
    entries=entries_in(
        character, hits, healing, incapacitated, critical, mortality, wounds, scenes
    ),
    round_word="Sequence",
    round_button="End Sequence",
)
