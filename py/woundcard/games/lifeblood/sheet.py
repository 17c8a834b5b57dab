"""The barest card of all: lifeblood, Hero Points, and whichever one thing comes next."""

from collections.abc import Iterator

from woundcard.engine import (
    Band,
    Counter,
    Fact,
    Meter,
    Note,
    Offer,
    Part,
    Rulings,
    Sheet,
    Source,
    Standing,
    Tone,
    Why,
)
from woundcard.engine.situation import Situation
from woundcard.engine.words import added, counted, duration, figure, signed
from woundcard.games.lifeblood import dying, recovery, returns, wounds
from woundcard.games.lifeblood.hero import (
    BASE_LIFEBLOOD,
    DEATH,
    FULL_HERO_POINTS,
    LAST_BREATH,
    LIFEBLOOD,
    REST_LENGTH,
    Battle,
    Hero,
    Status,
)

_STATES = {
    Status.UP: ("Up", Standing.UP, Tone.GOOD, LIFEBLOOD),
    Status.SHAKING_OFF: ("Shaking it off", Standing.UP, Tone.WARN, wounds.STUNNED),
    Status.STUNNED: ("Stunned", Standing.DOWN, Tone.WARN, wounds.STUNNED),
    Status.PASSED_OUT: ("Passed out", Standing.DOWN, Tone.WARN, wounds.STUNNED),
    Status.KNOCKED_OUT: ("Knocked out", Standing.DOWN, Tone.WARN, wounds.BRAWL),
    Status.STABLE: ("Stable, out cold", Standing.DOWN, Tone.WARN, dying.WAKING),
    Status.DYING: ("Dying", Standing.DYING, Tone.BAD, dying.DYING),
    Status.DEAD: ("Dead", Standing.DEAD, Tone.BAD, LIFEBLOOD),
}
_CALL_ON_THE_GODS = Offer("Spend a Hero Point", "hero_point", tone=Tone.GOOD)


def standing(hero: Hero, _rulings: Rulings) -> Standing:
    return _STATES[hero.status][1]


def facts(hero: Hero, rulings: Rulings) -> dict[str, Fact]:
    is_dying = hero.status is Status.DYING
    return {
        "status": hero.status.value,
        "lifeblood": hero.lifeblood,
        "max_lifeblood": hero.max_lifeblood,
        "hero_points": hero.hero_points,
        "fresh": hero.fresh,
        "brawl": hero.brawl,
        "old": hero.old,
        "modifier": dying.stabilising_modifier(hero.lifeblood, rulings) if is_dying else 0,
        "rounds_left": dying.rounds_left(hero) if is_dying else 0,
    }


def sheet(hero: Hero, rulings: Rulings) -> Sheet:
    status, _, tone, entry = _STATES[hero.status]
    fighting = hero.battle is Battle.UNDER_WAY and hero.status is Status.UP
    notes = tuple(_notes(hero, rulings))
    is_dying = hero.status is Status.DYING
    return Sheet(
        "Fighting" if fighting else status,
        tone,
        Why(wounds.RABBLE if hero.rabble else entry),
        (_lifeblood(hero),),
        detail=_countdown(hero, rulings) if is_dying else "",
        due="" if fighting else _due(hero, notes, rulings),
        counters=() if hero.rabble else (_hero_points(hero),),
        tally=(Counter("Below 0", -hero.lifeblood, -DEATH, Why(entry), tone=Tone.BAD),)
        if is_dying
        else (),
        notes=notes,
        offers=tuple(_offers(hero, rulings)),
        quick=Offer("Drop", "damage", {"amount": hero.lifeblood})
        if hero.rabble and hero.lifeblood > 0
        else None,
    )


def _bleeds_steadily(rulings: Rulings) -> bool:
    """False under an effect that hurts or heals each turn. Only the odds can then look ahead."""
    return not any(each.has_turns for each in Situation.of(rulings).effects)


def _countdown(hero: Hero, rulings: Rulings) -> str:
    if not _bleeds_steadily(rulings):
        return f"dead at {figure(DEATH)}"
    return f"dead within {counted(dying.rounds_left(hero), 'round')}"


def _due(hero: Hero, notes: tuple[Note, ...], rulings: Rulings) -> str:
    if hero.status is Status.DYING:
        left = f"{counted(dying.rounds_left(hero), 'round')} left"
        left = left if _bleeds_steadily(rulings) else _countdown(hero, rulings)
        return f"Stabilise {signed(dying.stabilising_modifier(hero.lifeblood, rulings))}, {left}"
    if _may_shake_off(hero):
        return "May shake it off"
    return notes[0].title if notes else ""


def _lifeblood(hero: Hero) -> Meter:
    by_strength = hero.max_lifeblood == BASE_LIFEBLOOD + hero.strength
    maximum = f"Maximum, 10 {signed(hero.strength)} Strength" if by_strength else "Maximum"
    battle = "the last" if hero.battle is Battle.NONE else "this"
    ledger = {f"Weapons, {battle} battle": hero.fresh, "Fists": hero.brawl, "Old wounds": hero.old}
    parts = (
        Part(maximum, str(hero.max_lifeblood)),
        *(Part(label, signed(-lost), Source.RULING) for label, lost in ledger.items() if lost),
    )
    fists = Band(hero.lifeblood, hero.lifeblood + hero.brawl, f"{hero.brawl} brawl", Tone.WARN)
    return Meter(
        "Lifeblood",
        hero.lifeblood,
        hero.max_lifeblood,
        Why(LIFEBLOOD, parts),
        fact="lifeblood",
        max_fact="max_lifeblood",
        floor=0 if hero.rabble else DEATH,
        floor_label="" if hero.rabble else f"{figure(DEATH)} dead",
        bands=(fists,) if hero.brawl else (),
    )


def _may_shake_off(hero: Hero) -> bool:
    return hero.status is Status.STUNNED and hero.hero_points > 0


def _hero_points(hero: Hero) -> Counter:
    # Where a point could help a fallen hero, spending one calls on the gods, so it isn't wasted.
    spend = Offer("Take off a Hero Point", "hero_points", {"by": -1})
    return Counter(
        "Hero Points",
        hero.hero_points,
        max(FULL_HERO_POINTS, hero.hero_points),
        Why(wounds.HERO_POINTS),
        fact="hero_points",
        less=_CALL_ON_THE_GODS if wounds.gods_may_help(hero) or _may_shake_off(hero) else spend,
        more=Offer("Gain a Hero Point", "hero_points", {"by": 1}),
    )


def _notes(hero: Hero, rulings: Rulings) -> Iterator[Note]:
    half, waking = returns.half_of(hero.max_lifeblood), returns.wakes_on(hero, rulings)
    match hero.status:
        case Status.DYING:
            yield _stabilising(hero, rulings)
        case Status.DEAD if wounds.gods_may_help(hero):
            text = "It leaves you stable at −5, and out cold."
            yield Note(
                "A Hero Point can still save you", Why(dying.CHEATING_DEATH), text, tone=Tone.BAD
            )
        case Status.STUNNED if not hero.hero_points:
            text = f"No Hero Point is left. You wake on {waking} when the battle ends."
            yield Note("Passes out next round", Why(wounds.STUNNED), text, tone=Tone.WARN)
        case Status.STUNNED:
            text = f"Pass out, or spend a Hero Point to get back to {half}."
            # An urgent note gives way to the choice itself, once that is asked.
            yield Note("Choose as this round ends", Why(wounds.STUNNED), text, tone=Tone.BAD)
        case Status.PASSED_OUT:
            yield Note(f"Wakes on {waking} when the battle ends", Why(wounds.HALF_LIFEBLOOD))
        case Status.SHAKING_OFF:
            until = "until the end of next round" if hero.just_fell else "this round"
            yield Note(f"No action {until}", Why(wounds.STUNNED), tone=Tone.WARN)
        case Status.STABLE if not recovery.can_rest(hero, rulings):
            yield Note("Wakes at 1 lifeblood", Why(dying.WAKING), "Each light day mends a point.")
        case _ if not hero.rabble and recovery.can_rest(hero, rulings):
            yield from _rest(hero, rulings)


def _stabilising(hero: Hero, rulings: Rulings) -> Note:
    now = dying.stabilising_modifier(hero.lifeblood, rulings)
    later = hero.lifeblood - 1
    next_round = (
        f"After the next bleed it is {signed(dying.stabilising_modifier(later, rulings))}."
        if later >= LAST_BREATH
        else "The next bleed kills."
    )
    if hero.just_fell:
        next_round = f"Next round it is still {signed(now)}, if not hit again."
    if not _bleeds_steadily(rulings):
        next_round = "It follows the lifeblood, which an effect is changing."
    parts = (
        Part("A Moderate Task Roll", "+0", Source.WIDER_GAME),
        Part(f"The wound, at {figure(hero.lifeblood)} lifeblood", signed(now), Source.RULING),
    )
    wound = added(now).replace(" ", "\N{NO-BREAK SPACE}")
    return Note(
        f"Stabilise at {signed(now)} now",
        Why(dying.STABILISING, parts),
        f"Someone else rolls 2d6 + Mind + career{wound}, for 9. {next_round}",
        tone=Tone.BAD,
        fact="modifier",
    )


def _rest(hero: Hero, rulings: Rulings) -> Iterator[Note]:
    brawl, weapon = returns.rest_returns(hero, rulings)
    terms = {
        f"all {brawl} from fists": brawl,
        f"half of {returns.damage_to_halve(hero, rulings)} from weapons, rounded up": weapon,
    }
    parts = tuple(Part(term.capitalize(), signed(gain)) for term, gain in terms.items() if gain)
    if parts:
        text = ", and ".join(term for term, gain in terms.items() if gain).capitalize() + "."
        if hero.status is Status.KNOCKED_OUT and hero.lifeblood + brawl + weapon > 0:
            text += f" You come round with it, after {duration(REST_LENGTH - hero.out_for)}."
        yield Note(
            f"A rest brings back {brawl + weapon}",
            Why(recovery.REST, parts),
            text,
            unless_pending=True,
        )


def _offers(hero: Hero, rulings: Rulings) -> Iterator[Offer]:
    if hero.rabble and hero.lifeblood <= 0:
        dead = hero.status is Status.DEAD
        label, fate = ("Only knocked out", "unconscious") if dead else ("Killed", "killed")
        yield Offer(label, "change_fate", {"to": fate})
    if hero.status is Status.DYING:
        yield Offer("Stabilise", "stabilize", tone=Tone.GOOD)
    if wounds.gods_may_help(hero):
        yield _CALL_ON_THE_GODS
    if hero.status is Status.DEAD:
        if wounds.gods_may_help(hero):
            yield Offer("Let go", "let_go")
        return
    worth_resting = recovery.can_rest(hero, rulings) and any(returns.rest_returns(hero, rulings))
    if hero.battle is Battle.UNDER_WAY:
        yield Offer("End battle", "end_battle")
        if worth_resting and not hero.rabble:
            yield Offer("End it and rest", "rest")
    elif worth_resting:
        yield Offer("Rest and drink", "rest", tone=Tone.GOOD)
    elif hero.missing and hero.status is not Status.DYING:
        if not recovery.why_untreatable(hero, rulings):
            yield Offer("Treatment", "treat", tone=Tone.GOOD)
        yield Offer("Days of recovery", "day")
