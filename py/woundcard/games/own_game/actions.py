"""What a player can call for, in a definition's own words, and what the clock does by itself."""

from collections.abc import Iterator
from functools import partial

from woundcard.engine import (
    Action,
    Clock,
    DockKey,
    Referee,
    Rulings,
    Tone,
    redeclared,
    refuses,
    waiting,
    with_timers,
)
from woundcard.engine.words import HOUR
from woundcard.games.own_game import afflictions, dying, wounds
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import Character, is_dying
from woundcard.games.own_game.definition import Definition, definition
from woundcard.games.own_game.tables import MOST_RESTS


def start_turn(character: Character, referee: Referee) -> Character:
    if is_dying(character, definition(referee.rulings)):
        return dying.roll_for_the_turn(character, referee)
    return wounds.bleed(character, referee) if character.up and character.bleed else character


def needs_rounds(character: Character, rulings: Rulings) -> str:
    if character.up:
        return "the bleeding" if character.bleed else ""
    return "the dying roll" if is_dying(character, definition(rulings)) else ""


_ROUNDS: Clock[Character] = Clock(start_turn=start_turn, needs_rounds=needs_rounds)
_WITH_DYING = with_timers(_ROUNDS, afflictions.MENDING)
_WITHOUT_DYING = with_timers(_ROUNDS, afflictions.ALWAYS_MENDING)


def clock(game: Definition) -> Clock[Character]:
    return _WITH_DYING if game.rolled else _WITHOUT_DYING


def rest_id(which: int) -> str:
    return f"rest_{which + 1}"


def _rest(which: int, game: Definition) -> Action:
    """Every game has all the rests. One that it leaves unused is refused."""
    only_if_open = refuses(partial(wounds.why_no_rest, which))

    @only_if_open
    def begin(character: Character, _referee: Referee) -> Character:
        return character

    @only_if_open
    def rest(character: Character, referee: Referee) -> Character:
        return wounds.rest(which, character, referee)

    action = Action(rest_id(which), "Rest", rest, listed=False, lasts=lambda _: HOUR, begin=begin)
    if which >= len(game.rests):
        return action
    row, entry = game.rests[which], book(game).rests[which]
    return action._replace(label=row.name, listed=True, lasts=lambda _: row.seconds, entry=entry)


def actions(game: Definition) -> Iterator[Action]:
    rules, second = book(game), game.second_pool or "a second pool"
    conditions = {"options": {row.name: row.name for row in game.conditions}}
    injuries = {"options": {row.name: row.name for row in game.injuries}}
    add_condition = redeclared(afflictions.add_condition, condition=conditions)
    add_injury = redeclared(afflictions.add_injury, injury=injuries)
    spare = "Stabilise" if game.first_aid == "sure" else "Stabilise with no roll"
    yield Action("damage", "Damage", wounds.damage, listed=False, entry=rules.pool)
    yield Action("heal", "Heal", wounds.heal, listed=False, entry=rules.pool)
    yield Action("spend", f"Spend {second}", wounds.spend, listed=False, entry=rules.second)
    yield Action("refill", f"Regain {second}", wounds.refill, listed=False, entry=rules.second)
    yield Action("stabilize", "First aid", dying.stabilize, entry=rules.first_aid)
    yield Action("spare", spare, dying.spare, entry=rules.first_aid, aid=True)
    yield Action("revive", "Revive", dying.revive, entry=rules.death, aid=True)
    yield Action("add_condition", "Add a condition", add_condition, entry=rules.conditions)
    yield Action(
        "remove_condition",
        "Remove a condition",
        afflictions.remove_condition,
        listed=False,
        entry=rules.conditions,
    )
    yield Action("roll_injury", "Roll an injury", afflictions.roll_injury, entry=rules.injuries)
    yield Action("add_injury", "Add an injury", add_injury, entry=rules.injuries)
    yield Action("cure_injury", "Cure", afflictions.cure_injury, listed=False, entry=rules.injuries)
    yield Action("bind", "Stop the bleeding", afflictions.bind, entry=rules.injuries, aid=True)
    yield from (_rest(which, game) for which in range(MOST_RESTS))
    yield waiting()


def dock(game: Definition) -> Iterator[DockKey]:
    critical_matters = game.hit == "critical" or game.injury_when in ("critical", "either")
    yield DockKey("damage", "Damage", "damage", Tone.BAD, options=("critical",) * critical_matters)
    yield DockKey("heal", "Heal", "heal", Tone.GOOD)
    if game.second_pool and not game.second_soaks:
        yield DockKey("spend", f"− {game.second_pool}", "spend", Tone.PLAIN)
    if game.second_pool:
        yield DockKey("refill", f"+ {game.second_pool}", "refill", Tone.PLAIN)
