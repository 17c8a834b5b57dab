"""What effects do to their card, as rules. The table, previews and the odds all play these.

An effect is on its card from the moment that it is entered, but all that it does is a job in the
card's queue. A job whose effect has ended in the meantime does nothing.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import evolve

from woundcard.engine import Check, Game, Referee, Refused, Rulings, Standing, formulas
from woundcard.engine.effects import CONDITIONS, Grant, Repeat
from woundcard.engine.fields import MAX_AMOUNT
from woundcard.engine.referee import NeedsAnswer
from woundcard.table import effect_words
from woundcard.table.model import ITS_OWN, Effect, Job, JobKind, NextUp

Effects = tuple[Effect, ...]
Played = tuple[Any, Effects]
"""A card's state and its effects."""

_parsed = lru_cache(maxsize=64)(formulas.parse)


def run(game: Game[Any], state: Any, effects: Effects, job: Job, referee: Referee) -> Played:
    for effect in [each for each in effects if each.key == job.effect]:
        match job.stage:
            case JobKind.EFFECT_BEGINS if effect.pending:
                state, effects = _begin(game, state, effects, effect, referee)
            case JobKind.EFFECT_REPEATS if effect.repeat:
                if effect.next_up is NextUp.SAVE and _shaken_off(game, state, effect, referee):
                    return _end(game, state, effects, effect, referee)
                state = _repeat(game, state, effect.name, effect.repeat, referee)
                effects = _then(effects, effect, NextUp.SAVE)
            case JobKind.EFFECT_SAVE if effect.next_up is not NextUp.REPEAT:
                if _shaken_off(game, state, effect, referee):
                    return _end(game, state, effects, effect, referee)
                effects = _then(effects, effect, NextUp.REPEAT)
            case JobKind.EFFECT_COUNTS if (left := effect.left - (job.seconds or 1)) > 0:
                effects = _replaced(effects, effect, evolve(effect, left=left))
            case JobKind.EFFECT_COUNTS:
                state, effects = _end(game, state, effects, effect, referee)
                if effect.source == ITS_OWN and all(each.source != ITS_OWN for each in effects):
                    state = _stop_concentrating(game, state, referee)
            case JobKind.EFFECT_ENDS:
                state, effects = _end(game, state, effects, effect, referee)
    return state, effects


def past_all_rounds(game: Game[Any], state: Any, effects: Effects, referee: Referee) -> Played:
    for effect in [each for each in effects if each.by_turns]:
        state, effects = _end(game, state, effects, effect, referee)
    return state, effects


def _then(effects: Effects, effect: Effect, next_up: NextUp) -> Effects:
    if effect.next_up is NextUp.EITHER:
        return effects
    return _replaced(effects, effect, evolve(effect, next_up=next_up))


def _stop_concentrating(game: Game[Any], state: Any, referee: Referee) -> Any:
    concentration = game.effects.concentration
    if concentration is None or not concentration.holds(state):
        return state
    action = game.action(concentration.ending)
    return action.rule(state, referee, **action.accept({}))


def tidied(
    game: Game[Any], state: Any, effects: Effects, referee: Referee, *, new_spell: bool = False
) -> Played:
    """Bring the effects into line with the state, after a rule has run.

    Each drops any grant that the rule removed, and ends if the rule met one of its endings.
    """
    rules = game.effects
    for effect in effects:
        if effect.pending or not effect.id:
            continue
        kept = {each: n for each, n in effect.carries.items() if rules.grant(each).holds(state)}
        lapsed = effect.carries and not (kept or effect.repeat)
        own = rules.concentration if effect.source == ITS_OWN else None
        if (
            lapsed
            or (own and (new_spell or not own.holds(state)))
            or (effect.ends_if and rules.ending(effect.ends_if).reached(state))
        ):
            state, effects = _end(game, state, effects, effect, referee)
            return tidied(game, state, effects, referee, new_spell=new_spell)
        if kept != effect.carries:
            effects = _replaced(effects, effect, evolve(effect, carries=kept))
    return state, effects


def save_of(game: Game[Any], rulings: Rulings, state: Any, effect: Effect) -> Check | None:
    """None if the card has no roll to make against it."""
    if effect.save is None or game.standing(state, rulings) is Standing.DEAD:
        return None
    kind = game.effects.save(effect.save.kind)
    check = kind.check(state, rulings, effect.save.target)
    return check and check._replace(
        label=f"{kind.label} save ({effect.name})",
        hint=f"{check.hint} A pass ends the effect.".strip(),
        id="effect_save",
    )


def would_change(game: Game[Any], rulings: Rulings, state: Any, repeat: Repeat) -> bool:
    """False for healing at full strength, or harm to the immune: no dice are asked for those."""
    return _would_change(game, tuple(rulings.items()), state, repeat)


# The odds ask again for every face of the dice.
@lru_cache(maxsize=64)
def _would_change(
    game: Game[Any], rulings: tuple[tuple[str, Any], ...], state: Any, repeat: Repeat
) -> bool:
    formula = _parsed(repeat.amount)
    most = MAX_AMOUNT if formula.dice else formula.total()
    try:
        return bool(_press(game, state, repeat, most, Referee(dict(rulings))) != state)
    except NeedsAnswer:
        return True


def _repeat(game: Game[Any], state: Any, name: str, repeat: Repeat, referee: Referee) -> Any:
    if not would_change(game, referee.rulings, state, repeat):
        return state
    formula = _parsed(repeat.amount)
    amount = formula.roll(referee, f"{game.effect_key(repeat.key).label} from {name}")
    if not formula.dice:
        referee.say(f"{name} acts.")
    return _press(game, state, repeat, amount, referee)


def _press(game: Game[Any], state: Any, repeat: Repeat, amount: int, referee: Referee) -> Any:
    key = game.effect_key(repeat.key)
    action = game.action(key.action)
    # Nobody is making an attack, so the questions about one are not asked.
    values = {name: value for name, value in key.values.items() if name != "ask"}
    with suppress(Refused):
        accepted = action.accept({**values, **repeat.values, "amount": amount})
        return action.rule(state, referee, **accepted)
    return state


def _shaken_off(game: Game[Any], state: Any, effect: Effect, referee: Referee) -> bool:
    check = save_of(game, referee.rulings, state, effect)
    return check is not None and referee.check(check).passed


def _begin(
    game: Game[Any], state: Any, effects: Effects, effect: Effect, referee: Referee
) -> Played:
    begun = _replaced(effects, effect, evolve(effect, pending=False))
    # The game itself says when a condition takes hold.
    rest = {id: n for id, n in effect.carries.items() if game.effects.grant(id).group != CONDITIONS}
    if does := "; ".join(effect_words.what_it_does(game, evolve(effect, carries=rest))):
        referee.say(f"{does[:1].upper()}{does[1:]}.")
    return _granted(game, state, effect, effects, begun, referee), begun


def _end(game: Game[Any], state: Any, effects: Effects, effect: Effect, referee: Referee) -> Played:
    rest = tuple(each for each in effects if each is not effect)
    if effect.then:
        action = game.action(effect.then)
        with suppress(Refused):
            state = action.rule(state, referee, **action.accept({}))
        return state, rest
    ends = f"{effect.name} ends."
    referee.say(_how_it_goes_on(game, state, effect, rest) or ends)
    told = len(referee.said)
    state = _granted(game, state, effect, effects, rest, referee)
    # An effect may be named after its condition, whose end the game tells in the same words.
    referee.said[told:] = [each for each in referee.said[told:] if each != ends]
    return state, rest


def _how_it_goes_on(game: Game[Any], state: Any, effect: Effect, rest: Effects) -> str:
    """For an effect that ends while something of its name stays on the card. Otherwise blank."""
    others = [each for each in rest if not each.pending]
    if any(each.name == effect.name for each in others):
        return f"One {effect.name} ends."
    grants = map(game.effects.grant, effect.carries)
    for grant in (each for each in grants if each.label == effect.name):
        if grant.taken_over(state):
            return f"{effect.name} goes on, with no set end."
        if grant.holds(state) and (causes := [e.name for e in others if grant.id in e.carries]):
            return f"{effect.name} goes on, from {causes[0]}."
    return ""


def _granted(
    game: Game[Any], state: Any, effect: Effect, before: Effects, after: Effects, referee: Referee
) -> Any:
    """The state once this effect's coming or going has changed the totals of what it carries."""
    for grant in map(game.effects.grant, effect.carries):
        was, now = _total(grant, before), _total(grant, after)
        if now > was or (now < was and grant.holds(state)):
            told, earlier = len(referee.said), state
            state = grant.change(state, referee, was, now)
            if grant.group == CONDITIONS and state != earlier and len(referee.said) == told:
                referee.say(f"{'Now' if now else 'No longer'} {grant.label}.")
    return state


def _total(grant: Grant, effects: Effects) -> int:
    given = [
        (each.name.casefold(), each.carries[grant.id])
        for each in effects
        if grant.id in each.carries and not each.pending
    ]
    # The amounts are sorted so that the dict keeps the largest for each name.
    counted = [n for _, n in given] if grant.adds_up else dict(sorted(given)).values()
    return min(grant.most, sum(counted))


def _replaced(effects: Effects, old: Effect, new: Effect) -> Effects:
    return tuple(new if each is old else each for each in effects)
