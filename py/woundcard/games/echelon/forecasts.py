"""Will the next hits kill, and what stands between this character and being whole?"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    MAX_AMOUNT,
    Choice,
    Forecast,
    ForecastLine,
    Helper,
    Oracle,
    Question,
    Referee,
    Rulings,
    Spread,
    Working,
    number,
    survival,
    tally,
)
from woundcard.engine.situation import Situation
from woundcard.engine.words import listed, titled
from woundcard.games.echelon import scenes
from woundcard.games.echelon.actions import CLOCK
from woundcard.games.echelon.character import (
    POOL_NAMES,
    Character,
    Harm,
    Scene,
    Stage,
    Status,
    Wound,
)
from woundcard.games.echelon.healing import heal, restore, treat
from woundcard.games.echelon.hits import damage
from woundcard.games.echelon.mortality import must_have_table, on_house_table
from woundcard.games.echelon.wounds import attempt_for, available


def roll_and_pick(choice: Choice, winded_first: bool = True) -> str | None:
    """Throw the Mortality die where a table reads it. Of the Wounds, pick Winded first or last."""
    if choice.faces:
        return None
    return max(choice.open_options(), key=lambda each: (each == Wound.WINDED) == winded_first)


def odds(
    character: Character,
    rulings: Rulings,
    hits: Annotated[int, number("Physical hits", 0, 100)] = 1,
    amount: Annotated[int, number("Damage of each hit", 1)] = 1,
) -> Working[Spread[str]]:
    """The state after more physical hits, with the attacker picking the deadliest Wound.

    Only Winded changes the odds. A smaller die is deadlier on the house table, but need not be on
    another, so both taking it first and leaving it for last are tried.
    """
    return _odds(character, rulings, hits, amount, treated=False)


def _odds(
    character: Character, rulings: Rulings, hits: int, amount: int, *, treated: bool
) -> Working[Spread[str]]:
    must_have_table(character, rulings)
    matters = Wound.WINDED in available(character, Harm.PHYSICAL)
    tried = []
    for winded_first in (True, False) if matters else (True,):
        spread = yield from _after_hits(character, rulings, hits, amount, winded_first, treated)
        tried.append(tally(spread, lambda each: each.status.value, "dead"))
    return max(tried, key=lambda outcomes: outcomes["dead"])


def _after_hits(
    character: Character,
    rulings: Rulings,
    hits: int,
    amount: int,
    winded_first: bool,
    treated: bool,
) -> Working[Spread[Character]]:
    def forget(each: Character) -> Character:
        # The unconscious roll on every hit, whatever is left of their Hit Points.
        awake = each.status in (Status.STABLE, Status.INCAPACITATED)
        return each if awake else evolve(each, hp=0, critical=True, carried_over=False)

    def hit(each: Character, referee: Referee) -> Character:
        return each if each.status is Status.DEAD else damage(each, referee, amount)

    def treatment(each: Character, referee: Referee) -> Character:
        return treat(each, referee) if each.status is Status.UNCONSCIOUS else each

    policy = partial(roll_and_pick, winded_first=winded_first)
    if treated:
        # The oracle plays any waiting roll first, as the table would.
        oracle = Oracle(CLOCK, rulings, policy=policy)
        return oracle.chain(oracle.rule(treatment), *[oracle.rule(hit)] * hits)(character)
    oracle = Oracle(CLOCK, rulings, policy=policy, forget=forget)
    return oracle.chain(*[oracle.rule(hit)] * hits)(forget(character))


def questions(
    character: Character, rulings: Rulings, _helpers: Sequence[Helper]
) -> Iterator[Question]:
    """Who treats a character makes no difference in this game, so helpers play no part."""
    if not scenes.follows_scenes(character, rulings):
        return
    if character.status is Status.UNCONSCIOUS:
        house = on_house_table(rulings)
        yield Question(
            "Chance to live, by the house table" if house else "Chance to live",
            "Each hit is physical and empties Hit Points, the attacker picks the deadliest Wound, "
            "and a rest follows." + " These odds are Woundcard's own, not the book's." * house,
            lambda: _chance_to_live(character, rulings),
            chance_of="to live through a hit",
        )
    if Situation.of(rulings).owed:
        return  # The way back starts from wherever the waiting roll leaves the character.
    lasting = character.status is Status.UNCONSCIOUS or character.critical or character.mendable
    if lasting or (character.scene is not Scene.ORDINARY and scenes.needs_recovery(character)):
        yield Question(
            "To be whole again",
            "The next chance to rest is taken, and no more hits land. The chapter gives Recovery "
            "no amount, so none is counted. Wound attempts have no difficulty, and so no odds.",
            lambda: _way_back(character, rulings),
        )


def _chance_to_live(character: Character, rulings: Rulings) -> Working[Forecast]:
    plans = {
        "One more hit": odds(character, rulings, 1, MAX_AMOUNT),
        "Two more hits": odds(character, rulings, 2, MAX_AMOUNT),
        "Three more hits": odds(character, rulings, 3, MAX_AMOUNT),
        "Treated, then one hit": _odds(character, rulings, 1, MAX_AMOUNT, treated=True),
    }
    return survival(plans, {"Treated, then one hit": "if treated first"})


def _way_back(character: Character, rulings: Rulings) -> Working[Forecast]:
    """Play the rest, the Recovery and a healer's best, and list what each leaves undone."""
    # `dict` drops the card's effects and its place in the turn order, which matter only to odds.
    oracle = Oracle(CLOCK, dict(rulings), policy=lambda _choice: "pass")
    resting_now = scenes.can_recover(character, rulings)
    rest = () if resting_now else (oracle.rule(scenes.scene, rest=True),)
    (rested,) = yield from oracle.chain(*rest)(character)
    (recovered,) = yield from oracle.rule(scenes.recovery)(rested)
    # The first healing of the unconscious only wakes them, so it takes two.
    care = (oracle.rule(rule, amount=MAX_AMOUNT) for rule in (heal, heal, restore))
    (healed,) = yield from oracle.chain(*care)(character)

    when = "this rest" if resting_now else "the next rest"
    lines = []
    if character.status is Status.UNCONSCIOUS:
        ways = ["treatment"] if healed.status is Status.STABLE else []
        ways.append(when if rested.status is Status.STABLE else f"Recovery, in {when}")
        lines.append(ForecastLine("Waking", f"By {listed(ways, 'or')}"))
    if character.status is Status.INCAPACITATED:
        heals = healed.status is not Status.INCAPACITATED
        if character.emptied:
            way = "Ends by healing" if heals else f"Recovery, in {when}"
        else:
            way = "Ends with its Condition" + ", or by healing" * heals
        lines.append(ForecastLine("Incapacitated", way))
    if character.critical:
        lines.append(ForecastLine("Critical", f"Recovery, in {when}"))
    for wound in character.wounds:
        permanent = character.stage(wound) is Stage.PERMANENT
        way = "Permanent" if permanent else attempt_for(character, wound)
        lines.append(ForecastLine(titled(wound), way))
    if short := _shortfall(recovered):
        capped = "Capped until Recovery" if _shortfall(healed) else "Both pools fill"
        lines += [
            ForecastLine("With no healer", f"{short} short after a rest"),
            ForecastLine("With a healer", capped),
        ]
    return Forecast(tuple(lines))


def _shortfall(character: Character) -> str:
    """`9 HP and 2 Resolve`, or nothing at full pools."""
    missing = {POOL_NAMES[harm]: character.missing(harm) for harm in Harm}
    return listed(f"{points} {pool}" for pool, points in missing.items() if points)
