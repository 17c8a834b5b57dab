"""At 0: the fall, the roll of each turn, and a helper's first aid."""

from enum import IntEnum
from typing import Annotated

from attrs import evolve

from woundcard.engine import (
    Check,
    Dice,
    Modifier,
    Modifiers,
    Referee,
    Result,
    Roll,
    Rulings,
    Source,
    number,
    only_if,
    refuses,
)
from woundcard.engine.words import added, change, counted, figure, signed
from woundcard.games.own_game.afflictions import bind
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import MOST_FALLS, Character, Status, in_play, is_dying
from woundcard.games.own_game.definition import Definition, definition
from woundcard.games.own_game.rulings import AtZero

ROLL = "Dying roll"


class Degree(IntEnum):
    KILLS = 0
    TWO_FAILURES = 1
    FAILURE = 2
    SUCCESS = 3
    TWO_SUCCESSES = 4
    STABLE = 5
    RISES = 6


_BEST = {
    "succeeds": Degree.SUCCESS,
    "twice": Degree.TWO_SUCCESSES,
    "stable": Degree.STABLE,
    "rises": Degree.RISES,
}
_WORST = {"fails": Degree.FAILURE, "twice": Degree.TWO_FAILURES, "kills": Degree.KILLS}


def die(character: Character, referee: Referee, cause: str) -> Character:
    referee.say(f"{cause}: dead.")
    floor = definition(referee.rulings).floor
    return character.becomes(Status.DEAD, max(floor, min(0, character.hp)))


def become_stable(character: Character, referee: Referee, cause: str) -> Character:
    referee.say(f"{cause}: stable, and senseless until back above 0.")
    return _out_of_danger(character.becomes(Status.STABLE, character.hp), referee)


def _rise(character: Character, referee: Referee) -> Character:
    referee.say(f"Rises: {change(character.hp, 1)}.")
    return _out_of_danger(character.becomes(Status.UP, 1), referee)


def _out_of_danger(character: Character, referee: Referee) -> Character:
    return bind(character, referee) if character.bleed else character


def fall(character: Character, referee: Referee) -> Character:
    """For someone whose pool has just gone to 0 or below."""
    game = definition(referee.rulings)
    if character.minion or game.at_zero is AtZero.DEAD:
        return die(character, referee, f"No {game.pool} left")
    if game.floor and character.hp <= game.floor:
        return die(character, referee, f"Down to {figure(game.floor)}")
    earlier, character = character.falls, character.becomes(Status.DYING, character.hp)
    character = evolve(character, falls=min(MOST_FALLS, earlier + 1))
    if game.at_zero is AtZero.OUT:
        referee.say("Out until healed.")
        return evolve(character, status=Status.OUT)
    if game.at_zero is AtZero.TRACK:
        start = game.track_start + game.fall_adds * earlier
        if start >= game.track_end:
            return die(character, referee, f"Earlier falls start the track at {start}")
        referee.say(f"Falls, and is dying. The track starts at {start}.")
        return evolve(character, track=start)
    referee.say("Falls, and is dying.")
    return _with_a_timer(character, referee, game)


def _with_a_timer(character: Character, referee: Referee, game: Definition) -> Character:
    """Also for someone who was dying before there was a timer, or was put at 0 by hand."""
    if game.at_zero is not AtZero.TIMER or character.turns:
        return character
    hint = f"The timer is {game.turns}."
    rolls = (
        Roll("Roll for the timer", dice, hint=hint, entry=book(game).dying, id="turns")
        for dice in game.turns.dice
    )
    turns = game.turns.total([referee.roll(roll) for roll in rolls])
    referee.say(f"The timer starts at {counted(turns, 'turn')}.")
    return evolve(character, turns=turns)


def penalties(character: Character) -> Modifiers:
    return Modifiers(
        Modifier(each.name, -each.penalty, source=Source.RULING)
        for each in character.injuries
        if each.penalty
    )


def modifiers(character: Character, game: Definition) -> Modifiers:
    own = Modifier(game.bonus, character.bonus, source=Source.RULING)
    return penalties(character).after(*[own] * bool(game.bonus and character.bonus))


def plain_check(label: str, game: Definition, dice: Dice, bonus: int, target: int) -> Check:
    """A bonus always helps: when rolling under, it raises the target."""
    if game.under:
        return Check(label, dice, 0, target + bonus, under=True)
    return Check(label, dice, bonus, target)


def dying_check(character: Character, game: Definition) -> Check:
    terms = modifiers(character, game)
    harder = character.track * game.track_harder * (-1 if game.under else 1)
    special = [Result.NATURAL_HIGH] * (game.best in _BEST)
    special += [Result.NATURAL_LOW] * (game.worst in _WORST)
    return plain_check(ROLL, game, game.dice, terms.bonus, game.target + harder)._replace(
        special=tuple(special), hint=terms.hint(), entry=book(game).dying, id="dying"
    )


def _on_the_track(check: Check, game: Definition, thrown: int) -> Degree:
    beats_by = (thrown + check.bonus - check.against) * (-1 if check.under else 1)
    degree: int = Degree.SUCCESS if beats_by >= 0 else Degree.FAILURE
    if game.track_margin and abs(beats_by) >= game.track_margin:
        degree += 1 if beats_by >= 0 else -1
    if thrown == check.best:
        degree = min(Degree.TWO_SUCCESSES, degree + game.track_shifts)
        degree = max(degree, _BEST.get(game.best, degree))
    if thrown == check.worst:
        degree = max(Degree.TWO_FAILURES, degree - game.track_shifts)
        degree = min(degree, _WORST.get(game.worst, degree))
    return Degree(degree)


def track_success(check: Check, game: Definition) -> Check:
    """A check on the bare dice that passes exactly when the track's roll does."""
    good = [each for each in check.dice.sums() if _on_the_track(check, game, each) > Degree.FAILURE]
    needed = max(good, default=0) if check.under else min(good, default=check.best + 1)
    return Check(ROLL, check.dice, 0, needed, under=check.under)


def _throw(character: Character, referee: Referee, game: Definition) -> Degree:
    check = dying_check(character, game)
    if game.at_zero is not AtZero.TRACK:
        result = referee.check(check)
        if result is Result.NATURAL_HIGH:
            return _BEST[game.best]
        if result is Result.NATURAL_LOW:
            return _WORST[game.worst]
        return Degree.SUCCESS if result.passed else Degree.FAILURE
    # How far it moves depends on the throw itself, so Passed or Failed would be no answer.
    against = f"{check.dice}{added(check.bonus)} against {figure(check.against)}"
    if check.under and check.against != game.target:
        against += f", from a base of {game.target}"
    harder = f"The track {figure(-character.track)}." * (check.under and game.track_harder)
    thrown = referee.roll(
        Roll(
            ROLL,
            check.dice,
            aim=(track_success(check, game).against, "succeeds"),
            hint=" ".join(filter(None, (f"{against}.", check.hint, harder))),
            entry=check.entry,
            id="track",
            under=check.under,
        )
    )
    degree = _on_the_track(check, game, thrown)
    verdict = {Degree.KILLS: "fatal"}.get(degree, degree.name.lower().replace("_", " "))
    total = f"With {signed(check.bonus)}, that is" if check.bonus else "That is"
    referee.say(
        f"{total} {figure(thrown + check.bonus)} against {figure(check.against)}: {verdict}."
    )
    return degree


def roll_for_the_turn(character: Character, referee: Referee) -> Character:
    game = definition(referee.rulings)
    character = _with_a_timer(in_play(character, game), referee, game)
    match degree := _throw(character, referee, game):
        case Degree.KILLS:
            return die(character, referee, "The worst throw")
        case Degree.STABLE:
            return become_stable(character, referee, "The best throw")
        case Degree.RISES:
            return _rise(character, referee)
        case Degree.SUCCESS | Degree.TWO_SUCCESSES:
            return _improve(character, referee, game, degree - Degree.FAILURE)
    times = Degree.SUCCESS - degree
    if game.at_zero is AtZero.BLEED:
        return worsen(character, referee, times * (game.loss + character.bleed))
    return worsen(character, referee, times * game.track_up if character.track else times)


def _improve(character: Character, referee: Referee, game: Definition, times: int) -> Character:
    if game.at_zero is AtZero.TALLY:
        successes = min(game.successes, character.successes + times)
        referee.say(f"Successes: {change(character.successes, successes)}.")
        if successes < game.successes:
            return evolve(character, successes=successes)
    if game.at_zero is AtZero.TRACK:
        track = max(0, character.track - times * game.track_down)
        referee.say(f"The track: {change(character.track, track)}.")
        if track:
            return evolve(character, track=track)
    if game.rises:
        return _rise(character, referee)
    return become_stable(character, referee, "Pulls through")


def worsen(character: Character, referee: Referee, steps: int) -> Character:
    """So many steps nearer to death, in whatever the game counts."""
    game = definition(referee.rulings)
    character = _with_a_timer(character, referee, game)
    label, field, end = {
        AtZero.BLEED: (game.pool, "hp", game.floor),
        AtZero.TALLY: ("Failures", "failures", game.failures),
        AtZero.TRACK: ("The track", "track", game.track_end),
        AtZero.TIMER: ("Turns left", "turns", 0),
    }[game.at_zero]
    before: int = getattr(character, field)
    after = min(end, before + steps) if end > before else max(end, before - steps)
    referee.say(f"{label}: {change(before, after)}.")
    character = evolve(character, **{field: after})  # type: ignore[arg-type]
    return die(character, referee, "That is the end") if after == end else character


def aid_check(game: Definition, bonus: int) -> Check:
    return plain_check("First aid", game, game.aid_dice, bonus, game.aid_target)._replace(
        hint="The helper rolls. Failing does no harm.", entry=book(game).first_aid, id="first_aid"
    )


def _why_no_help(character: Character, rulings: Rulings) -> str:
    game = definition(rulings)
    if not is_dying(character, game):
        return "Only the dying can be stabilised."
    return "In this game no helper can stabilise anyone." * (game.first_aid == "never")


@refuses(_why_no_help)
@refuses(lambda _, rulings: "That takes no roll." * (definition(rulings).first_aid == "sure"))
def stabilize(
    character: Character,
    referee: Referee,
    bonus: Annotated[int, number("Helper's First aid", -999, 99, skill="first_aid")] = 0,
) -> Character:
    game = definition(referee.rulings)
    if referee.check(aid_check(game, bonus)).passed:
        return become_stable(in_play(character, game), referee, "Helped")
    referee.say("Still dying.")
    return character


@refuses(_why_no_help)
def spare(character: Character, referee: Referee) -> Character:
    return become_stable(in_play(character, definition(referee.rulings)), referee, "Helped")


@only_if(lambda character: character.dead, "Only the dead can be revived.")
def revive(
    character: Character, referee: Referee, hp: Annotated[int, number("Returns on", 1)] = 1
) -> Character:
    hp = min(hp, character.max_hp)
    referee.say(f"Brought back to life, on {hp}.")
    return _out_of_danger(character.becomes(Status.UP, hp), referee)
