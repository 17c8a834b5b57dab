"""Fifth edition, from the two System Reference Documents."""

from attrs import evolve

from woundcard.engine import Game, Sample, entries_in
from woundcard.games.fifth_edition import (
    actions,
    afflictions,
    concentration,
    conditions,
    consistency,
    creature,
    dying,
    effects,
    forecasts,
    house_rules,
    injuries,
    modifiers,
    rests,
    sheet,
    stat_block,
    traits,
    wounds,
)

# The licence requires these statements word for word.
CREDIT = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
    "\n\n"
    'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards '
    "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
    "\n\n"
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by '
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
    "\n\n"
    "That material has been changed: it is shortened, reworded and turned into code, with rulings "
    "added where it is silent."
)

GAME: Game[creature.Creature] = Game(
    id="fifth-edition",
    credit=CREDIT,
    state=creature.Creature,
    new=creature.new_creature,
    sample=Sample("Wren", {"max_hp": 24, "constitution": 2, "hit_dice": 3, "medicine": 3}),
    enemies=(
        Sample("Bandit", {"max_hp": 11, "constitution": 1, "hit_dice": 2, "monster": True}),
        Sample(
            "Skeleton",
            {
                "max_hp": 13,
                "constitution": 2,
                "hit_dice": 2,
                "monster": True,
                "vulnerabilities": ("bludgeoning",),
                "immunities": ("poison",),
                "condition_immunities": ("exhaustion", "poisoned"),
            },
        ),
        Sample("Villain", {"max_hp": 52, "constitution": 2, "hit_dice": 8}),
    ),
    enemy_setup={"monster": True},
    bestiary=stat_block.creatures,
    describe=stat_block.describe,
    pool_roll=stat_block.hp_roll,
    invariants=consistency.invariants,
    reconcile=consistency.reconcile,
    keep_scars=injuries.keep_scars,
    actions=actions.ACTIONS,
    dock=actions.DOCK,
    effects=effects.RULES,
    clock=actions.CLOCK,
    standing=sheet.standing,
    facts=sheet.facts,
    sheet=sheet.sheet,
    skills=forecasts.skills,
    helper_edge=modifiers.helper_edge,
    initiative=stat_block.initiative,
    odds=forecasts.odds,
    questions=forecasts.questions,
    switches=(creature.EDITION, dying.DEATH_SAVE_DC, wounds.TEMP_HP_AT_ZERO, *house_rules.RULINGS),
    check_rulings=house_rules.check,
    tailor=lambda rulings: _WITH_SLOW_RESTS if house_rules.SLOW_RESTS.switched(rulings) else GAME,
    counts_falls=house_rules.counts_falls,
    entries=entries_in(
        creature,
        wounds,
        dying,
        concentration,
        modifiers,
        conditions,
        afflictions,
        rests,
        traits,
        effects,
        stat_block,
    ),
)
_WITH_SLOW_RESTS: Game[creature.Creature] = evolve(
    GAME, actions=tuple(map(actions.with_slow_rests, actions.ACTIONS))
)
