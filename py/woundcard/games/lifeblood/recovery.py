"""After the battle: waking, the rest, a healer's treatment, and the days that follow."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Activity,
    Entry,
    Minutes,
    Referee,
    Rulings,
    Source,
    Timer,
    flag,
    number,
    only_if,
    refuses,
)
from woundcard.engine.words import MINUTE, duration, listed
from woundcard.games.lifeblood.dying import HelperKnack, Knack, task_roll
from woundcard.games.lifeblood.hero import REST_LENGTH, REST_WINDOW, Battle, Hero, Status
from woundcard.games.lifeblood.returns import (
    REST_AFTER_WAKING,
    REST_HALVES,
    damage_to_halve,
    half_of,
    rest_returns,
    wakes_on,
)
from woundcard.games.lifeblood.wounds import must_be_alive, regain

SHORTEST_REST = 10 * MINUTE

REST = Entry(
    "The after-battle rest",
    Source.CHAPTER,
    "Sit for 10 to 15 minutes straight after a fight, with water or wine. If you are on 0 "
    "or more, you get back all brawl damage, and half of the remainder, rounded up.",
    "recovering lost lifeblood",
    ("rest_halves", "rest_after_waking"),
)
ONE_REST = Entry(
    "One rest for each battle",
    Source.RULING,
    "The rest gives exactly half, once. Whoever ends the battle below 0 gets none, unless fists "
    "put them there or they are rabble who were spared. If it is skipped, or 20 minutes go by, "
    "the weapon damage is an old wound. Brawl damage always keeps for the next rest. A hit that "
    "lands while the rest is on offer belongs to the same battle.",
)
WAITING = Entry(
    "Waiting after a fight",
    Source.RULING,
    "For someone on their feet or stable, any wait ends the battle, and the 20 minutes for any "
    "rest start to run. For the knocked-out, any 15 minutes out of battle count as the rest, "
    "and bring them round. Rabble stay down until they are given a rest or healing. The "
    "passed-out wake when the battle is ended.",
)
TREATMENT = Entry(
    "A healer's treatment",
    Source.CHAPTER,
    "A physician restores 1 lifeblood for each rank, on the spot. So may an alchemist who has a "
    "potion or the right plants.",
)
ONE_TREATMENT = Entry(
    "One treatment for each battle",
    Source.RULING,
    "Each patient is treated once a battle, by the best healer, after the rest: one that is on "
    "offer is taken first. The dying must be stabilised first. A healer who is awake can be "
    "their own patient.",
)
DAILY_HEALING = Entry(
    "Daily healing",
    Source.CHAPTER,
    "A day of light activity restores 1 lifeblood, or 2 if a healer passes a Moderate Task Roll "
    "that day. An active day restores nothing.",
)

_DAZED = (Status.STUNNED, Status.PASSED_OUT)
_OVER_WITH_NO_REST = {
    Status.DYING: "The battle is over, but the bleeding is not.",
    Status.STABLE: "The battle is over. There is no rest below 0.",
    Status.UP: "The battle is over. Waking was the rest.",
}

Rank = Annotated[int, number("Healer's rank", 0, 20, skill="rank", self_help=True)]
LightDay = Annotated[bool, flag("Light activity only")]
Healer = Annotated[
    int | None,
    number(
        "Healer's Mind + career", -20, 40, hint="Blank: no healer", skill="healer", self_help=True
    ),
]


def end_battle(hero: Hero, referee: Referee) -> Hero:
    ended = _stop_fighting(hero, referee)
    offered = ended.battle is Battle.REST_ON_OFFER and hero.battle is not Battle.REST_ON_OFFER
    if offered and (returns := sum(rest_returns(ended, referee.rulings))):
        referee.say(f"A rest would bring back {returns}.")
    return ended


def in_battle(hero: Hero) -> bool:
    return hero.battle is Battle.UNDER_WAY or hero.status in _DAZED


def _stop_fighting(hero: Hero, referee: Referee) -> Hero:
    if not in_battle(hero):
        return hero
    may_rest = hero.lifeblood >= 0 or hero.status is Status.KNOCKED_OUT
    if hero.status in _DAZED:
        hero, may_rest = _wake(hero, referee), not REST_AFTER_WAKING.switched(referee.rulings)
    elif hero.status is Status.SHAKING_OFF:
        hero = evolve(hero, status=Status.UP, just_fell=False)
    if may_rest and hero.status is not Status.DEAD:
        referee.say("The battle is over.")
        return _offer_rest(hero)
    referee.say(_OVER_WITH_NO_REST.get(hero.status, "The battle is over."))
    # Below 0 no rest is taken or missed, so healing still goes to this battle's cuts first.
    fresh = hero.fresh if hero.lifeblood < 0 and not hero.rabble else 0
    return evolve(_close_battle(hero), fresh=fresh, treatable=True)


def _wake(hero: Hero, referee: Referee) -> Hero:
    half = half_of(hero.max_lifeblood)
    woken = regain(hero, referee, half, "Wakes on half lifeblood")
    if (more := wakes_on(hero, referee.rulings) - half) > 0:
        woken = regain(woken, referee, more, "As the rest, it returns more for what fists took")
    return evolve(woken, brawl=0) if REST_AFTER_WAKING.switched(referee.rulings) else woken


def _offer_rest(hero: Hero) -> Hero:
    return evolve(hero, battle=Battle.REST_ON_OFFER, rest_window=REST_WINDOW, treatable=True)


def _close_battle(hero: Hero) -> Hero:
    return evolve(hero, battle=Battle.NONE, fresh=0, rest_window=0)


@only_if(
    lambda hero: hero.battle is Battle.REST_ON_OFFER,
    "A battle can be resumed only before its rest.",
)
def resume_battle(hero: Hero, referee: Referee) -> Hero:
    referee.say("The same battle goes on, with one rest at its end.")
    return evolve(hero, battle=Battle.UNDER_WAY, rest_window=0, treatable=False)


def can_rest(hero: Hero, rulings: Rulings) -> bool:
    hero = _stop_fighting(hero, Referee(rulings))
    return hero.battle is Battle.REST_ON_OFFER or hero.status is Status.KNOCKED_OUT


def _why_no_rest(hero: Hero, rulings: Rulings) -> str:
    if can_rest(hero, rulings):
        return ""
    if hero.lifeblood < 0:
        return "No rest: there is none below 0, unless fists put you there."
    waking = ", and waking counts as it" if REST_AFTER_WAKING.switched(rulings) else ""
    return f"No rest: it comes once, after a battle that hurt you{waking}."


@must_be_alive
@refuses(_why_no_rest)
def sit_down(hero: Hero, referee: Referee) -> Hero:
    return _stop_fighting(hero, referee)


def rest(hero: Hero, referee: Referee) -> Hero:
    hero = sit_down(hero, referee)
    brawl, weapon = rest_returns(hero, referee.rulings)
    whole = damage_to_halve(hero, referee.rulings)
    terms = {f"all {brawl} from fists": brawl, f"half of {whole}": weapon}
    returned = listed(term for term, points in terms.items() if points) or "nothing"
    hero = regain(hero, referee, brawl + weapon, f"The rest brings back {returned}")
    status = Status.STABLE if hero.status is Status.KNOCKED_OUT else hero.status
    return _close_battle(evolve(hero, brawl=0, status=status, out_for=0))


def get_up_early(hero: Hero, referee: Referee, seconds: int, **_values: object) -> Hero:
    if seconds + hero.out_for >= SHORTEST_REST and can_rest(hero, referee.rulings):
        return rest(hero, referee)
    return evolve(hero, out_for=hero.out_for + seconds) if _lies_senseless(hero) else hero


@only_if(
    # Lying senseless is a rest in itself, so the knocked-out can't miss theirs.
    lambda hero: hero.battle is Battle.REST_ON_OFFER and hero.status is not Status.KNOCKED_OUT,
    "There is no rest to skip.",
)
def skip_rest(hero: Hero, referee: Referee) -> Hero:
    referee.say("No rest is taken.")
    if hero.fresh and not REST_HALVES.switched(referee.rulings):
        referee.say(f"The {hero.fresh} from weapons is an old wound now.")
    if hero.brawl:
        referee.say(f"The {hero.brawl} from fists keeps for the next rest.")
    return _close_battle(hero)


def wait(hero: Hero, referee: Referee, minutes: Minutes) -> Hero:
    if hero.status is Status.PASSED_OUT:
        referee.say("Still passed out: ending the battle wakes them.")
    elif _lies_senseless(hero):
        referee.say(f"Still knocked out, for {duration(REST_LENGTH - hero.out_for)} more.")
    elif hero.status is Status.STABLE and hero.lifeblood < 0:
        return _stop_fighting(hero, referee)
    return hero


def _lies_senseless(hero: Hero) -> bool:
    return hero.status is Status.KNOCKED_OUT and not hero.rabble


def _time_left_to_rest(hero: Hero) -> int | None:
    if hero.battle is Battle.UNDER_WAY:
        may_rest = hero.status in (Status.UP, Status.STABLE) and hero.lifeblood >= 0
        return REST_WINDOW if may_rest else None
    on_offer = hero.battle is Battle.REST_ON_OFFER and hero.status is not Status.KNOCKED_OUT
    return hero.rest_window if on_offer else None


def _out_of_battle(hero: Hero, activity: Activity) -> bool:
    """Players forget to end a battle, but nobody who lets time pass is still in one."""
    if hero.battle is Battle.UNDER_WAY:
        return activity.action in ("wait", "day")
    return activity.action not in ("rest", "rest_and_treat")


def _before_treatment(_hero: Hero, activity: Activity) -> bool:
    """The clock gives this rest to those whom it wakes, so that a healer among them can treat."""
    return activity.action == "rest_and_treat"


def _coming_round(hero: Hero, activity: Activity) -> bool:
    return _before_treatment(hero, activity) or _out_of_battle(hero, activity)


def _after_battle(hero: Hero) -> Hero:
    return _offer_rest(hero) if hero.battle is Battle.UNDER_WAY else hero


TIMERS = (
    Timer(
        _time_left_to_rest,
        lambda hero, left: evolve(_after_battle(hero), rest_window=left),
        skip_rest,
        "the missed rest",
        pace=_out_of_battle,
    ),
    Timer(
        lambda hero: REST_LENGTH - hero.out_for if _lies_senseless(hero) else None,
        lambda hero, left: evolve(_after_battle(hero), out_for=REST_LENGTH - left),
        rest,
        "coming round",
        pace=_coming_round,
    ),
    Timer(
        lambda hero: REST_LENGTH - hero.out_for if hero.wakes_with_the_rest else None,
        lambda hero, left: evolve(hero, out_for=REST_LENGTH - left),
        rest,
        "coming round",
        pace=_before_treatment,
    ),
)


def why_untreatable(hero: Hero, _rulings: Rulings) -> str:
    """What stands in the way of a healer's treatment, if anything."""
    if hero.status is Status.DEAD:
        return "The dead are past treating."
    if hero.status is Status.DYING:
        return "Stabilise first: treatment doesn't stop the bleeding."
    if hero.battle is Battle.UNDER_WAY:
        return "Treatment comes after the battle. End the battle first."
    if not hero.treatable:
        once = "Treatment is once for each battle that hurts."
        return once if hero.missing else "Nothing to treat."
    return ""


@refuses(why_untreatable)
def treat(hero: Hero, referee: Referee, rank: Rank = 1) -> Hero:
    if hero.battle is Battle.REST_ON_OFFER:
        hero = rest(hero, referee)
    if hero.missing:
        hero = regain(hero, referee, rank, f"Treated at rank {rank}")
    else:
        referee.say("Nothing is left to treat.")
    return evolve(hero, treatable=False)


@refuses(why_untreatable)
def await_treatment(hero: Hero, _referee: Referee, **_values: object) -> Hero:
    return hero


def give_up_treatment(hero: Hero, referee: Referee, seconds: int, **_values: object) -> Hero:
    """The clock has counted these seconds already for anyone who lies senseless."""
    if _lies_senseless(hero):
        return get_up_early(hero, referee, 0)
    return get_up_early(evolve(hero, out_for=0), referee, seconds)


def rest_and_treat(hero: Hero, referee: Referee, rank: Rank = 0) -> Hero:
    """If the healer falls meanwhile, the rank is 0 and the treatment is still owed."""
    hero = _stop_fighting(hero, referee)  # An effect's harm during the rest resumes the battle.
    if rank:
        return treat(hero, referee, rank)
    return rest(hero, referee) if hero.battle is Battle.REST_ON_OFFER else hero


@must_be_alive
def start_day(hero: Hero, referee: Referee, **_values: object) -> Hero:
    hero = _stop_fighting(hero, referee)
    return rest(hero, referee) if hero.status is Status.KNOCKED_OUT else hero


def day(
    hero: Hero,
    referee: Referee,
    light: LightDay = True,
    healer: Healer = None,
    knack: HelperKnack = Knack.NEITHER,
) -> Hero:
    if hero.status in _DAZED:
        # They fell in the course of the day, and the time for a rest has gone by.
        hero = _stop_fighting(hero, referee)
        hero = skip_rest(hero, referee) if hero.battle is Battle.REST_ON_OFFER else hero
    if hero.status is Status.DEAD or not hero.missing:
        return hero
    if not light:
        referee.say("An active day heals nothing.")
        return hero
    doubled = False
    if healer is not None and hero.missing > 1:
        check = task_roll("healers_day", "Healer's day", healer, knack)
        result = referee.optional_check(check._replace(decline="Go without the healer"))
        doubled = result is not None and result.passed
    points = 2 if doubled else 1
    return regain(hero, referee, points, f"A light day heals {points}")
