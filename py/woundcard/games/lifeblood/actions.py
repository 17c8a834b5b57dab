"""What a player can call for, and what the clock does by itself."""

from woundcard.engine import Action, Clock, DockKey, Tone, waiting, with_timers
from woundcard.engine.words import DAY
from woundcard.games.lifeblood import dying, recovery, wounds
from woundcard.games.lifeblood.hero import REST_LENGTH, Battle, Hero, Status

CLOCK: Clock[Hero] = with_timers(
    Clock(end_round=dying.end_round, needs_rounds=dying.needs_rounds), *recovery.TIMERS
)

DAY_OF_REST = Action(
    "day",
    "Days of recovery",
    recovery.day,
    lasts=lambda _: DAY,
    begin=recovery.start_day,
    repeats="Days",
    finished=lambda hero, _: not hero.missing or hero.status is Status.DEAD,
    entry=recovery.DAILY_HEALING,
)

ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False, entry=wounds.FISTS_AND_BLADES),
    Action("heal", "Heal", wounds.heal, listed=False, entry=dying.WAKING),
    Action("hero_points", "Hero Points", wounds.count_hero_points, listed=False),
    Action("change_fate", "Change fate", wounds.change_fate, listed=False, entry=wounds.RABBLE),
    Action("let_go", "Let go", dying.let_go, listed=False, entry=dying.CHEATING_DEATH),
    Action("stabilize", "Stabilise", dying.stabilize, entry=dying.STABILISING),
    Action("hero_point", "Spend a Hero Point", dying.hero_point, entry=wounds.HERO_POINTS),
    Action(
        "end_battle",
        "End battle",
        recovery.end_battle,
        finished=lambda hero, _: not recovery.in_battle(hero),
        party=True,
        ends_fight=True,
        entry=recovery.WAITING,
    ),
    Action(
        "rest",
        "Rest",
        recovery.rest,
        lasts=lambda _: REST_LENGTH,
        begin=recovery.sit_down,
        cut_short=recovery.get_up_early,
        lapses=True,
        entry=recovery.REST,
    ),
    Action(
        "treat",
        "Treatment",
        recovery.treat,
        finished=lambda hero, _: not hero.missing,
        party=True,
        entry=recovery.TREATMENT,
        instead=lambda hero: "rest_and_treat" if hero.battle is Battle.REST_ON_OFFER else "",
    ),
    Action(
        "rest_and_treat",
        "Rest, then Treatment",
        recovery.rest_and_treat,
        listed=False,
        lasts=lambda _: REST_LENGTH,
        begin=recovery.await_treatment,
        cut_short=recovery.give_up_treatment,
        finished=lambda hero, _: not hero.missing,
        entry=recovery.TREATMENT,
    ),
    DAY_OF_REST,
    Action("skip_rest", "Skip the rest", recovery.skip_rest, party=True, entry=recovery.ONE_REST),
    Action(
        "resume_battle",
        "Resume the battle",
        recovery.resume_battle,
        party=True,
        entry=recovery.ONE_REST,
    ),
    waiting(recovery.wait),
)

DOCK = (
    DockKey("damage", "Weapon", "damage", Tone.BAD),
    DockKey("brawl", "Fists", "damage", Tone.WARN, {"brawl": True}),
    DockKey("heal", "Heal", "heal", Tone.GOOD),
)
