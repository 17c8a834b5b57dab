"""What turns and passing time do by themselves."""

from attrs import evolve

from woundcard.engine import Activity, Clock, Referee, Rulings, Timer, with_timers
from woundcard.games.ilisara import conditions, resting
from woundcard.games.ilisara.bleeding import INTERVALS, bleed, next_bleed
from woundcard.games.ilisara.character import Character, Kind
from woundcard.games.ilisara.dying import resist_fading
from woundcard.games.ilisara.healing import cure


def start_turn(character: Character, _referee: Referee) -> Character:
    return conditions.begin_fright(character)


def end_turn(character: Character, referee: Referee) -> Character:
    character = resist_fading(character, referee)
    if character.frightened and character.fright_begun:
        return conditions.calm(character, referee)
    return character


def needs_rounds(character: Character, _rulings: Rulings) -> str:
    if character.fading:
        return "Fading"
    return "the fright" if character.frightened else ""


def elapse(character: Character, seconds: int, activity: Activity) -> Character:
    in_bed = resting.pace_of(activity) and not character.dead
    return resting.count_time_abed(character, seconds, activity) if in_bed else character


_MENDING = Timer(
    lambda character, injury: None if character.dead else resting.rest_needed(injury),
    lambda injury, left: resting.rested(injury, resting.rest_needed(injury) - left),
    lambda character, referee, index: cure(character, referee, index, "by bed rest"),
    "the cure",
    each="injuries",
    pace=lambda _injury, activity: resting.pace_of(activity),
)
_BLEEDING = Timer(
    lambda character, injury: None if character.dead else next_bleed(character, injury),
    lambda injury, left: evolve(injury, bled_for=INTERVALS[injury.kind] - left),
    bleed,
    lambda injury: f"the {injury}{' wound' * (injury.kind is Kind.MAIMED)}",
    each="injuries",
    pace=lambda injury, activity: injury.kind is Kind.MAIMED or not resting.pace_of(activity),
)
CLOCK: Clock[Character] = with_timers(
    Clock(end_turn=end_turn, start_turn=start_turn, needs_rounds=needs_rounds, elapse=elapse),
    _MENDING,
    _BLEEDING,
)
