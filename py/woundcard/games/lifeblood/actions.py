"""What a player can call for, and what the clock does by itself."""

from woundcard.engine import Action, Clock, DockKey, Tone, waiting
from woundcard.engine.words import DAY
from woundcard.games.lifeblood import dying, recovery, wounds
from woundcard.games.lifeblood.hero import Battle, Hero, Status

CLOCK: Clock[Hero] = Clock(
    end_round=dying.end_round,
    needs_rounds=dying.needs_rounds,
    due=recovery.due,
    elapse=recovery.elapse,
    fire=recovery.miss_rest,
)

DAY_OF_REST = Action(
    "day",
    "Days of recovery",
    recovery.day,
    when=lambda hero, _: hero.missing > 0 and hero.status is not Status.DEAD,
    lasts=lambda _: DAY,
    begin=recovery.start_day,
    repeats="Days",
    finished=lambda hero, _: not hero.missing or hero.status is Status.DEAD,
    entry=recovery.DAILY_HEALING,
)

ACTIONS = (
    Action("damage", "Damage", wounds.damage, listed=False),
    Action("heal", "Heal", wounds.heal, listed=False),
    Action("hero_points", "Hero Points", wounds.count_hero_points, listed=False),
    Action("change_fate", "Change fate", wounds.change_fate, listed=False),
    Action("let_go", "Let go", dying.let_go, listed=False),
    Action(
        "stabilize",
        "Stabilise",
        dying.stabilize,
        when=lambda hero, _: hero.status is Status.DYING,
        entry=dying.STABILISING,
    ),
    Action(
        "hero_point",
        "Spend a Hero Point",
        dying.hero_point,
        when=lambda hero, _: dying.gods_may_help(hero),
    ),
    Action("end_battle", "End battle", recovery.end_battle, party=True, ends_fight=True),
    Action(
        "rest",
        "Rest",
        recovery.rest,
        when=recovery.can_rest,
        lasts=lambda _: recovery.REST_LENGTH,
        begin=recovery.sit_down,
        cut_short=recovery.get_up_early,
        entry=recovery.REST,
    ),
    Action(
        "treat",
        "Treatment",
        recovery.treat,
        when=lambda hero, rulings: hero.missing and not recovery.why_untreatable(hero, rulings),
        party=True,
        entry=recovery.TREATMENT,
    ),
    DAY_OF_REST,
    Action(
        "skip_rest",
        "Skip the rest",
        recovery.skip_rest,
        when=lambda hero, _: hero.battle is Battle.REST_ON_OFFER,
        party=True,
        entry=recovery.ONE_REST,
    ),
    Action(
        "resume_battle",
        "Resume the battle",
        recovery.resume_battle,
        when=lambda hero, _: hero.battle is Battle.REST_ON_OFFER,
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
