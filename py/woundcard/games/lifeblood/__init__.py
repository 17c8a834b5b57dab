"""Barbarians of Lemuria: lifeblood."""

from woundcard.engine import Game, Sample, entries_in
from woundcard.games.lifeblood import (
    actions,
    dying,
    effects,
    forecasts,
    hero,
    recovery,
    returns,
    sheet,
    wounds,
)

GAME = Game(
    id="lifeblood",
    credit="Barbarians of Lemuria is by Simon Washbourne. These rules follow roryb's game aid, "
    "Notes on Lifeblood, and public descriptions of the Mythic edition.",
    state=hero.Hero,
    new=hero.new_hero,
    sample=Sample("Kalan", {"strength": 2}),
    enemies=(
        Sample("Rabble", {"rabble": True, "max_lifeblood": 2, "hero_points": 0}),
        Sample("Villain", {"strength": 2, "hero_points": 0}),
    ),
    enemy_setup={"hero_points": 0},
    invariants=hero.invariants,
    reconcile=hero.reconcile,
    actions=actions.ACTIONS,
    dock=actions.DOCK,
    effects=effects.RULES,
    clock=actions.CLOCK,
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    skills=forecasts.skills,
    odds=forecasts.odds,
    questions=forecasts.questions,
    switches=(
        dying.STABILISING_MODIFIER,
        dying.DEFY_DEATH,
        returns.REST_AFTER_WAKING,
        returns.REST_HALVES,
        wounds.RABBLE_FATE,
    ),
    half=returns.half_of,
    entries=entries_in(hero, wounds, dying, recovery),
)
