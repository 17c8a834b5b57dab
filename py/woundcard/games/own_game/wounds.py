"""Damage, bleeding, healing and rests."""

from typing import Annotated

from attrs import evolve

from woundcard.engine import Amount, Referee, Roll, Rulings, flag, refuses
from woundcard.engine.words import change, listed
from woundcard.games.own_game import afflictions, dying
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import (
    Character,
    Injury,
    Status,
    in_play,
    is_dying,
    must_be_alive,
)
from woundcard.games.own_game.definition import Definition, definition
from woundcard.games.own_game.rulings import AtZero
from woundcard.games.own_game.tables import ALL


@must_be_alive
def damage(
    character: Character,
    referee: Referee,
    amount: Amount,
    critical: Annotated[bool, flag("Critical hit")] = False,
) -> Character:
    game = definition(referee.rulings)
    character, cause = in_play(character, game), f"Hit for {amount}"
    if soaked := min(amount, character.second) * game.second_soaks:
        cause += f", less {soaked} {game.second_pool} ({character.second - soaked} left)"
        character, amount = evolve(character, second=character.second - soaked), amount - soaked
    if not amount:
        referee.say(f"{cause}: no harm.")
        return character
    times = 2 if critical and _counts_twice(character, game) else 1
    twice = ": a critical hit counts twice" * (times > 1)
    # Only the depth below 0 is doubled. The other limits are on the size of the hit.
    doubled = game.outright == "left_over" and bool(game.floor)
    if _kills_outright(character, game, times * amount if doubled else amount):
        referee.say(f"{cause}{twice * doubled}.")
        return dying.die(character, referee, "A hit so large kills outright")
    if character.up:
        character = _lose(character, referee, amount, cause)
        fell = not character.up
    else:
        referee.say(f"{cause}, while down{twice}.")
        if game.hit == "nothing":
            return character
        character, fell = _hit_while_down(character, referee, amount, times), False
    injures = {
        "fall": fell,
        "critical": critical,
        "either": critical or fell,
        "big_hit": 2 * amount >= character.max_hp,
    }
    if injures.get(game.injury_when) and not (character.dead or character.minion):
        return afflictions.roll_injury(character, referee)
    return character


def _kills_outright(character: Character, game: Definition, amount: int) -> bool:
    fatal = {
        "left_over": character.hp + character.max_hp,
        "maximum": character.max_hp,
        "double": 2 * character.max_hp,
        "amount": game.outright_at,
    }
    return game.outright in fatal and amount >= fatal[game.outright]


def _falls_afresh(character: Character, game: Definition) -> bool:
    return character.status is not Status.DYING and game.at_zero in (AtZero.TRACK, AtZero.TIMER)


def _counts_twice(character: Character, game: Definition) -> bool:
    """Whether a critical hit would."""
    return game.hit == "critical" and not (character.up or _falls_afresh(character, game))


def _lose(character: Character, referee: Referee, amount: int, cause: str) -> Character:
    hp = max(definition(referee.rulings).floor, character.hp - amount)
    referee.say(f"{cause}: {change(character.hp, hp)}.")
    character = evolve(character, hp=hp)
    return character if hp > 0 else dying.fall(character, referee)


def _hit_while_down(character: Character, referee: Referee, amount: int, times: int) -> Character:
    game = definition(referee.rulings)
    if game.hit == "kills":
        return dying.die(character, referee, "Any hit kills the fallen")
    if _falls_afresh(character, game):
        return dying.fall(character, referee)
    if character.status is not Status.DYING:
        referee.say("Dying again.")
        character = character.becomes(Status.DYING, character.hp)
    return dying.worsen(character, referee, times * amount if game.floor else times)


def bleed(character: Character, referee: Referee) -> Character:
    return _lose(character, referee, character.bleed, f"Bleeds {character.bleed}")


def priced_fall(character: Character, referee: Referee) -> Character:
    """The fall that a definition's odds assume: a hit of 2 on someone with 1 left.

    Of any injuries, it keeps only what bears on dying.
    """
    fallen = damage(evolve(character.becomes(Status.UP, 1), second=0), referee, 2)
    penalty = -dying.penalties(fallen).bonus
    bleeds = fallen.bleed if definition(referee.rulings).floor else 0
    as_one = Injury("Injuries", penalty=penalty, bleed=bleeds)
    return evolve(fallen, injuries=(as_one,) if penalty or bleeds else ())


@must_be_alive
def heal(character: Character, referee: Referee, amount: Amount) -> Character:
    game = definition(referee.rulings)
    character, cause = in_play(character, game), f"Healed {amount}"
    if not amount or (is_dying(character, game) and game.healing == "nothing"):
        referee.say(f"{cause}, to no effect.")
        return character
    if is_dying(character, game) and game.healing == "steadies":
        character = dying.become_stable(character, referee, cause)
    else:
        character = _regain(character, referee, amount, cause)
    return afflictions.bind(character, referee) if character.bleed else character


def _regain(character: Character, referee: Referee, amount: int, cause: str) -> Character:
    from_below = definition(referee.rulings).healing == "adds"
    hp = min(character.max_hp, amount + (character.hp if from_below else max(0, character.hp)))
    referee.say(f"{cause}: {change(character.hp, hp)}.")
    if hp > 0 and not character.up:
        referee.say("Wakes.")
        return character.becomes(Status.UP, hp)
    if character.status is Status.DYING:
        return dying.become_stable(evolve(character, hp=hp), referee, "No longer dying")
    return evolve(character, hp=hp)


def _why_no_second(character: Character, rulings: Rulings) -> str:
    if not (name := definition(rulings).second_pool):
        return "This game has no second pool."
    return "" if character.max_second else f"Has no {name}. Correct by hand sets a maximum."


@must_be_alive
@refuses(_why_no_second)
def spend(character: Character, referee: Referee, amount: Amount) -> Character:
    spent = _set_second(character, referee, max(0, character.second - amount))
    if amount > character.second:
        referee.say(f"That is {amount - character.second} short of the {amount} to spend.")
    return spent


@must_be_alive
@refuses(_why_no_second)
def refill(character: Character, referee: Referee, amount: Amount) -> Character:
    return _set_second(character, referee, min(character.max_second, character.second + amount))


def _set_second(character: Character, referee: Referee, second: int) -> Character:
    referee.say(f"{definition(referee.rulings).second_pool}: {change(character.second, second)}.")
    return evolve(character, second=second)


def why_no_rest(which: int, character: Character, rulings: Rulings) -> str:
    game = definition(rulings)
    if which >= len(game.rests):
        return "This game has no such rest."
    if character.dead or is_dying(character, game):
        return f"No rest for the {character.status}."
    return ""


def rest(which: int, character: Character, referee: Referee) -> Character:
    game = definition(referee.rulings)
    row, character = game.rests[which], evolve(in_play(character, game), falls=0)
    amount, missing = row.amount, character.max_hp - character.hp
    if not missing:
        points = 0
    elif isinstance(amount, str):
        points = missing if amount == ALL else -(-character.max_hp // 2)
    else:
        entry, hint = book(game).rests[which], f"It restores {amount}."
        rolls = (Roll(row.name, dice, hint=hint, entry=entry, id="rest") for dice in amount.dice)
        points = max(0, amount.total([referee.roll(roll) for roll in rolls]))
    if points:
        character = _regain(character, referee, points, f"{row.name} restores {game.pool}")
    elif character.hp < character.max_hp:
        referee.say(f"{row.name} restores no {game.pool}.")
    else:
        referee.say(f"{row.name}: no {game.pool} to restore.")
    if row.second and game.second_pool and character.second < character.max_second:
        character = _set_second(character, referee, character.max_second)
    if mended := [each.name for each in character.injuries if each.until_rest]:
        referee.say(f"Mended: {listed(mended)}.")
        others = tuple(each for each in character.injuries if not each.until_rest)
        character = evolve(character, injuries=others)
    if row.clears and character.all_conditions:
        referee.say(f"No longer {listed(character.all_conditions)}.")
        character = evolve(character, conditions=(), carried=())
    return character
