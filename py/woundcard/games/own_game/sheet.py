"""The card: the pools, how near the dying are to either end, and what afflicts them."""

from collections.abc import Iterator
from math import ceil

from woundcard.engine import (
    Chip,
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
    Stat,
    Tone,
    Why,
)
from woundcard.engine.injury_tables import Span, time_left
from woundcard.engine.words import added, counted, figure, signed
from woundcard.games.own_game import dying
from woundcard.games.own_game.actions import rest_id
from woundcard.games.own_game.book import book
from woundcard.games.own_game.character import Character, Injury, Status, in_play, is_dying
from woundcard.games.own_game.definition import Definition, definition
from woundcard.games.own_game.rulings import MOST_PIPS, AtZero

_BIND = Offer("Stop the bleeding", "bind", tone=Tone.GOOD)


def standing(character: Character, rulings: Rulings) -> Standing:
    if character.up or character.dead:
        return Standing.UP if character.up else Standing.DEAD
    return Standing.DYING if is_dying(character, definition(rulings)) else Standing.DOWN


def facts(character: Character, rulings: Rulings) -> dict[str, Fact]:
    character = in_play(character, definition(rulings))
    return {
        "status": character.status.value,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "second": character.second,
        "max_second": character.max_second,
        "successes": character.successes,
        "failures": character.failures,
        "track": character.track,
        "turns": character.turns,
        "falls": character.falls,
        "penalty": -dying.penalties(character).bonus,
        "bleed": character.bleed,
        "injuries": [injury.name for injury in character.injuries],
        "conditions": character.all_conditions,
    }


def sheet(character: Character, rulings: Rulings) -> Sheet:
    game = definition(rulings)
    character, rules = in_play(character, game), book(game)
    meters = tuple(_meters(character, game))
    if character.dead:
        return Sheet(
            "Dead", Tone.BAD, Why(rules.death), meters, offers=(Offer("Revive", "revive"),)
        )
    status, tone, entry = {
        Status.UP: ("Up", Tone.GOOD, rules.pool),
        Status.DYING: ("Dying", Tone.BAD, rules.dying),
        Status.STABLE: ("Stable", Tone.WARN, rules.first_aid if game.rolled else rules.dying),
        Status.OUT: ("Out", Tone.WARN, rules.dying),
    }[character.status]
    if character.up and character.bleed:
        status, tone, entry = "Bleeding", Tone.WARN, rules.injuries
    notes = tuple(_notes(character, game))
    counters = tuple(_counters(character, game))
    return Sheet(
        status,
        tone,
        Why(entry),
        meters,
        detail=_detail(character, game),
        due=notes[0].title if notes else "",
        counters=counters,
        tally=tuple(each for each in counters if each.of <= MOST_PIPS),
        # For the dying, the tiles would push the track out of sight.
        stats=() if character.status is Status.DYING else tuple(_stats(character, game)),
        chips=tuple(_chips(character, game)),
        add_chip=Offer("Condition", "add_condition") if game.conditions else None,
        notes=notes,
        offers=tuple(_offers(character, game)),
    )


def _meters(character: Character, game: Definition) -> Iterator[Meter]:
    rules, floor = book(game), 0 if character.minion else game.floor
    yield Meter(
        game.pool,
        character.hp,
        character.max_hp,
        Why(rules.pool),
        "hp",
        "max_hp",
        min(floor, character.hp),
        f"dead at {figure(floor)}" if floor else "",
    )
    if game.second_pool and character.max_second:
        second, most = character.second, character.max_second
        yield Meter(
            game.second_pool,
            second,
            most,
            Why(rules.second),
            "second",
            "max_second",
            minor=not character.up,
            spare=True,
        )


def _detail(character: Character, game: Definition) -> str:
    if character.status is not Status.DYING:
        return "" if character.up else "until above 0" if character.hp < 0 else "until healed"
    match game.at_zero:
        case AtZero.TALLY:
            return f"{counted(game.failures - character.failures, 'failure')} left"
        case AtZero.TIMER:
            return f"{counted(character.turns, 'turn')} left" if character.turns else "on a timer"
    steps = game.track_end - character.track if character.track else character.hp - game.floor
    return f"{steps} from death"


def _the_roll(character: Character, game: Definition) -> Why:
    parts = [Part("Target", str(game.target), Source.RULING)]
    if character.track and game.track_harder:
        parts.append(Part("Harder by the track", str(character.track), Source.RULING))
    return Why(book(game).dying, (*parts, *dying.modifiers(character, game).parts))


def _counters(character: Character, game: Definition) -> Iterator[Counter]:
    if character.status is not Status.DYING:
        return
    why = _the_roll(character, game)
    if game.at_zero is AtZero.TALLY:
        successes = character.successes
        yield Counter("Successes", successes, game.successes, why, "successes", tone=Tone.GOOD)
        yield Counter("Failures", character.failures, game.failures, why, "failures", tone=Tone.BAD)
    elif character.track:
        yield Counter("Track", character.track, game.track_end, why, "track", tone=Tone.BAD)
    elif character.turns:
        longest = game.turns.total(dice.highest for dice in game.turns.dice)
        turns = character.turns
        yield Counter("Turns left", turns, max(turns, longest), why, "turns", tone=Tone.WARN)


def _stats(character: Character, game: Definition) -> Iterator[Stat]:
    rules = book(game)
    if penalties := dying.penalties(character):
        why = Why(rules.injuries, penalties.parts)
        yield Stat("Every check", signed(penalties.bonus), why, "penalty", Tone.WARN)
    if game.fall_adds and character.falls:
        start = game.track_start + game.fall_adds * character.falls
        next_fall = "Kills" if start >= game.track_end else f"Track {start}"
        yield Stat("Next fall", next_fall, Why(rules.dying), "falls", Tone.WARN)


def _time_left(injury: Injury, game: Definition) -> str:
    """In rounds, if that is how the injury table gives it."""
    in_rounds = any(row.name == injury.name and row.unit is Span.ROUNDS for row in game.injuries)
    if in_rounds and injury.left:
        return counted(ceil(injury.left / game.round_seconds), "round")
    return time_left(injury.left, until_rest=injury.until_rest)


def _chips(character: Character, game: Definition) -> Iterator[Chip]:
    rules = book(game)
    for which, injury in enumerate(character.injuries):
        lasts = _time_left(injury, game)
        parts = [Part(injury.text, "", Source.RULING)] * bool(injury.text)
        bleeds = 0 if injury.bound else injury.bleed
        terms = {"Lasts": lasts, "Penalty": injury.penalty, "Bleeds each turn": bleeds}
        parts += (Part(label, str(each), Source.RULING) for label, each in terms.items() if each)
        cure = Offer(f"Cure {injury} now", "cure_injury", {"which": which, "named": str(injury)})
        wound = "open · " if bleeds else "bound · " if injury.bound else ""
        yield Chip(
            f"{injury} · {wound}{lasts}",
            Why(rules.injuries, tuple(parts), (cure,)),
            Tone.BAD if bleeds else Tone.WARN,
            "injuries",
            permanent=injury.permanent,
        )
    for name in character.conditions:
        remove = Offer("Remove", "remove_condition", {"condition": name})
        why = Why(rules.each_condition.get(name, rules.conditions))
        yield Chip(name, why, Tone.WARN, "conditions", remove)


def _notes(character: Character, game: Definition) -> Iterator[Note]:
    if character.status is Status.DYING:
        check = dying.dying_check(character, game)
        needed = dying.track_success(check, game) if character.track else check
        yield Note(
            f"{dying.ROLL}: {needed.face_needed}",
            _the_roll(character, game),
            f"As your turn starts. {_cost_of_failing(character, game)}".strip(),
            aside=f"{check.dice}{added(check.bonus)}",
            tone=Tone.BAD,
        )
    elif character.up and character.bleed:
        title = f"Bleeds {character.bleed} each turn"
        yield Note(title, Why(book(game).injuries), tone=Tone.WARN, fact="bleed")


def _cost_of_failing(character: Character, game: Definition) -> str:
    """A tally's failures are on show already."""
    wide = f" Missing by {game.track_margin} counts twice." * bool(game.track_margin)
    return {
        AtZero.BLEED: f"A failure costs {game.loss + character.bleed} {game.pool}.",
        AtZero.TRACK: f"A failure moves the track up by {game.track_up}.{wide}",
        AtZero.TIMER: "A failure uses up a turn.",
    }.get(game.at_zero, "")


def _offers(character: Character, game: Definition) -> Iterator[Offer]:
    if character.status is Status.DYING and game.first_aid == "roll":
        yield Offer("First aid", "stabilize", tone=Tone.GOOD)
    if character.status is Status.DYING and game.first_aid == "sure":
        yield Offer("Stabilise", "spare", tone=Tone.GOOD)
    # Unless they lose points below 0, the dying don't bleed, and every way back binds them.
    if character.bleed and (character.status is not Status.DYING or game.floor):
        yield _BIND
    elif character.status is not Status.DYING and not character.minion and _worn(character, game):
        yield from (Offer(row.name, rest_id(which)) for which, row in enumerate(game.rests))


def _worn(character: Character, game: Definition) -> bool:
    spent = game.second_pool and character.second < character.max_second
    waits = any(injury.until_rest for injury in character.injuries)
    counted_falls = game.fall_adds and character.falls
    return bool(character.hp < character.max_hp or spent or waits or counted_falls)
