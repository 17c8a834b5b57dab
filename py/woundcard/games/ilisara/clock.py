"""What turns and passing time do by themselves."""

from collections.abc import Iterator

from attrs import evolve

from woundcard.engine import Activity, Clock, Due, Referee, Rulings
from woundcard.games.ilisara import conditions, resting
from woundcard.games.ilisara.bleeding import bleed, next_bleed
from woundcard.games.ilisara.character import Character, Injury, Kind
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


def due(character: Character, activity: Activity) -> Due | None:
    return None if character.dead else min(_coming(character, activity), default=None)


def _coming(character: Character, activity: Activity) -> Iterator[Due]:
    pace = resting.pace_of(activity)
    for injury in character.injuries:
        if (seconds := next_bleed(character, injury, in_bed=pace > 0)) is not None:
            yield Due(seconds, f"the {injury}{' wound' * (injury.kind is Kind.MAIMED)}")
        if pace or not resting.rest_needed(injury):
            yield Due(resting.rest_needed(injury, pace or 1), "the cure")


def elapse(character: Character, seconds: int, activity: Activity) -> Character:
    if character.dead:
        return character
    pace = resting.pace_of(activity)

    def older(injury: Injury) -> Injury:
        if left := next_bleed(character, injury, in_bed=pace > 0):
            injury = evolve(injury, bled_for=injury.bled_for + min(seconds, left))
        return resting.rested(injury, seconds * pace) if pace else injury

    if character.injuries:
        character = evolve(character, injuries=tuple(map(older, character.injuries)))
    return resting.count_time_abed(character, seconds, activity) if pace else character


def fire(character: Character, referee: Referee) -> Character:
    if character.dead:
        return character
    for index, injury in enumerate(character.injuries):
        if not resting.rest_needed(injury):
            return cure(character, referee, index, "by bed rest")
        if next_bleed(character, injury) == 0:
            return bleed(character, referee, index)
    return character


CLOCK: Clock[Character] = Clock(
    end_turn=end_turn,
    start_turn=start_turn,
    needs_rounds=needs_rounds,
    due=due,
    elapse=elapse,
    fire=fire,
)
