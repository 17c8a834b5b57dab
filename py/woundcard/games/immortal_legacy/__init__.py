"""Immortal Legacy: life and death."""

from woundcard.engine import Game, Sample, entries_in
from woundcard.games.immortal_legacy import (
    actions,
    afflictions,
    clock,
    conditions,
    continual,
    creature,
    death,
    disposition,
    drains,
    forecasts,
    knockout,
    modifiers,
    natures,
    pools,
    rest,
    sheet,
    wounds,
)

_NO_POOLS = {"max_mp": 0, "max_sp": 0}

GAME = Game(
    id="immortal-legacy",
    credit="Immortal Legacy belongs to its makers, who publish it at wiki.nsdgames.com. These "
    "rules follow its Life and Death chapter, and the wider wiki where an entry says so.",
    state=creature.Creature,
    new=creature.new_creature,
    sample=Sample("Oren", {"endurance": 4, "vitality": 3, "guard": 5, "stamina": 8}),
    enemies=(
        Sample("Bandit", _NO_POOLS),
        Sample("Skeleton", {"nature": "undead", "intellect": 1, "max_hp": 20, **_NO_POOLS}),
        Sample("Wolf", {"nature": "bestial", "size": -1, **_NO_POOLS}),
        Sample("Golem", {"nature": "fabricated", "intellect": 1, "size": 3, **_NO_POOLS}),
    ),
    invariants=creature.invariants,
    reconcile=creature.reconcile,
    actions=actions.ACTIONS,
    dock=actions.DOCK,
    clock=clock.CLOCK,
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    skills=forecasts.skills,
    odds=forecasts.odds,
    questions=forecasts.questions,
    switches=(
        knockout.RELEASED_MARK,
        rest.FATIGUE_AT_NIGHT,
        drains.FIRST_CHECK,
        conditions.INERT,
        wounds.UNDEAD_TAINT,
        modifiers.MANEUVERS,
    ),
    entries=entries_in(
        creature,
        wounds,
        death,
        knockout,
        drains,
        continual,
        modifiers,
        conditions,
        afflictions,
        rest,
        pools,
        natures,
        disposition,
    ),
)
