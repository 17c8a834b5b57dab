"""The rule reference of one definition: its answers, told as rules."""

from collections.abc import Iterator
from functools import lru_cache

from woundcard.engine import Entry, Source
from woundcard.engine.injury_tables import Span, how_long, in_words
from woundcard.engine.words import counted, duration, figure
from woundcard.games.own_game.definition import Definition
from woundcard.games.own_game.rulings import AtZero
from woundcard.games.own_game.tables import ALL, HALF, InjuryRow, RestRow

_BEST = {
    "succeeds": "always succeeds",
    "twice": "counts as two successes",
    "stable": "makes you stable",
    "rises": "brings you round on 1",
}
_WORST = {"fails": "always fails", "twice": "counts as two failures", "kills": "kills"}
_HEALING = {
    "wakes": "Any healing wakes you, counting up from 0.",
    "adds": "Any healing ends the dying. It makes up any loss below 0, and you wake once above 0.",
    "steadies": "Healing only makes the dying stable. More of it wakes them, counting up from 0.",
    "nothing": "Healing does nothing for the dying. It wakes the stable, counting up from 0.",
}
_INJURY_WHEN = {
    "fall": "when a hit drops you to 0",
    "critical": "when you take a critical hit",
    "either": "when a hit drops you to 0, or is critical",
    "big_hit": "when one hit takes half your maximum or more",
    "by_hand": "when the GM says so",
}


def _entry(title: str, *sentences: str, keywords: str = "") -> Entry:
    return Entry(title, Source.RULING, " ".join(filter(None, sentences)), keywords)


class Book:
    def __init__(self, game: Definition) -> None:
        self.pool = _entry(
            game.pool,
            f"Damage lowers your {game.pool}. Healing can take you back up to your maximum.",
            "Half damage rounds down.",
            _outright(game),
            keywords="hit points hurt massive outright",
        )
        self.second = _entry(
            game.second_pool or "A second pool",
            f"A hit takes {game.second_pool} first, and only the rest comes off {game.pool}."
            if game.second_soaks
            else "It is spent and regained by hand, and does nothing at 0.",
            "Its maximum is set for each character.",
        )
        self.dying = _entry(
            f"At 0 {game.pool}",
            *_at_zero(game),
            "A character marked “Dies at 0” simply dies." * (game.at_zero is not AtZero.DEAD),
            keywords="dying death dead fall roll",
        )
        self.down = _entry(f"Hits and healing at 0 {game.pool}", *_while_down(game))
        self.first_aid = _entry("Stabilising", *_first_aid(game), keywords="first aid helper")
        self.death = _entry(
            "Death", "Healing does nothing for the dead. Revive brings one back, if the GM allows."
        )
        self.injuries = _entry("Being injured", *_injuries(game), keywords="table bind cure")
        self.conditions = _entry(
            "Having a condition",
            "The card names a condition until it is removed. The table applies it.",
        )
        self.each_condition = {
            row.name: _entry(row.name, row.text or "A condition.") for row in game.conditions
        }
        self.rests = [_rest(row, game) for row in game.rests]
        self.entries = (
            self.pool,
            *[self.second] * bool(game.second_pool),
            self.dying,
            *[self.down] * (game.at_zero is not AtZero.DEAD),
            *[self.first_aid] * game.rolled,
            self.death,
            *self.rests,
            self.injuries,
            *(_injury(row) for row in game.injuries if row.unit is not Span.NONE),
            self.conditions,
            *self.each_condition.values(),
        )


book = lru_cache(maxsize=32)(Book)


def _outright(game: Definition) -> str:
    size = {
        "left_over": "that would take you as far below 0 as your maximum",
        "maximum": "as large as your maximum",
        "double": "of twice your maximum or more",
        "amount": f"of {game.outright_at} or more",
    }.get(game.outright)
    soaked = f", counting what gets past {game.second_pool}" * game.second_soaks
    return f"A hit {size} kills outright{soaked}." if size else ""


def _needs(game: Definition, target: int, bonus: str) -> str:
    if game.under:
        return f"needing {target}{f' plus {bonus}' * bool(bonus)} or less"
    return f"{f'add {bonus}, ' * bool(bonus)}and reach {target}"


def _at_zero(game: Definition) -> Iterator[str]:
    if not game.rolled:
        out = game.at_zero is AtZero.OUT
        yield "You are out until you are healed." if out else "You die."
        return
    needs = _needs(game, game.target, game.bonus and f"your {game.bonus}")
    yield f"You are dying. As each of your turns starts, throw {game.dice}, {needs}."
    through = "you rise on 1" if game.rises else "you are stable"
    match game.at_zero:
        case AtZero.BLEED:
            yield f"On a success {through}, and on a failure you lose {game.loss}."
            yield f"Your {game.pool} can go below 0, and at {figure(game.floor)} you are dead."
        case AtZero.TALLY:
            yield f"With {counted(game.successes, 'success', 'successes')} {through},"
            yield f"and with {counted(game.failures, 'failure')} you are dead."
        case AtZero.TIMER:
            yield f"On a success {through}."
            yield f"The fall sets a timer of {game.turns}: fail on its last turn, and you are dead."
        case _:
            yield from _track(game, through)
    lowest, highest = game.dice.kept, game.dice.highest
    best, worst = (lowest, highest) if game.under else (highest, lowest)
    if game.at_zero is AtZero.TRACK and game.track_shifts:
        yield f"A natural {best} is one degree better, and a natural {worst} one worse."
    for throw, effect in ((best, _BEST.get(game.best)), (worst, _WORST.get(game.worst))):
        yield f"A natural {throw} {effect}." if effect else ""


def _track(game: Definition, through: str) -> Iterator[str]:
    earlier = f", plus {game.fall_adds} for each earlier fall since a rest" * bool(game.fall_adds)
    yield f"Your track starts at {game.track_start}{earlier}."
    yield f"If it comes down to 0 {through}, and if it reaches {game.track_end} you are dead."
    yield "The roll is harder by its value." * game.track_harder
    yield f"A success lowers it by {game.track_down}, and a failure raises it by {game.track_up}."
    if game.track_margin:
        yield f"Beating or missing the target by {game.track_margin} counts twice."


def _while_down(game: Definition) -> Iterator[str]:
    step = {
        AtZero.BLEED: f"comes off your {game.pool}",
        AtZero.TALLY: "is a failure",
        AtZero.TRACK: "raises the track by 1",
        AtZero.TIMER: "takes a turn off the timer",
    }.get(game.at_zero)
    if game.hit in ("nothing", "kills"):
        yield "A hit kills you." if game.hit == "kills" else "A hit does nothing more."
    else:
        yield f"A hit {step}."
        yield "A critical hit counts twice." * (game.hit == "critical")
        anew = game.at_zero in (AtZero.TRACK, AtZero.TIMER)
        yield "For the stable it is a new fall." if anew else "It sets the stable dying again too."
    never_below_0 = game.healing == "adds" and not game.floor
    yield _HEALING["wakes" if never_below_0 or not game.rolled else game.healing]


def _first_aid(game: Definition) -> Iterator[str]:
    if game.first_aid == "roll":
        needs = _needs(game, game.aid_target, "their First aid")
        yield f"To make you stable, a helper must throw {game.aid_dice}, {needs}."
        yield "Failing does no harm. A kit or a spell may need no roll."
    else:
        sure = game.first_aid == "sure"
        yield "A helper makes you stable, with no roll." if sure else "No helper can stabilise you."
    yield "The stable make no rolls, and lie senseless until they are back above 0."


def _injuries(game: Definition) -> Iterator[str]:
    if game.injuries:
        yield f"Throw {game.injury_dice} {_INJURY_WHEN[game.injury_when]}:"
        yield "; ".join(map(in_words, sorted(game.injuries, key=lambda row: row.first))) + "."
        yield f"A hit that {game.second_pool} takes in full brings none." * bool(game.second_soaks)
        yield "Penalties add up, and come off the dying roll, first aid and saves."
        yield "A bleed is lost as each of your turns"
        yield "starts while you are up, until it is bound, you are healed or you pull through."
        yield "While you are dying it adds to each failure's loss." * bool(game.floor)
        yield "Nothing mends while you are dying."
    else:
        yield "This game rolls none. One that is on a card already runs its course."


def _injury(row: InjuryRow) -> Entry:
    lasts = how_long(row)
    return _entry(
        row.name,
        row.text + "." * row.text[-1:].isalnum(),
        f"Every check is at −{row.penalty}." * bool(row.penalty),
        f"It bleeds {row.bleed} each turn." * bool(row.bleed),
        f"It lasts {lasts}.",
    )


def _rest(row: RestRow, game: Definition) -> Entry:
    shares = {ALL: f"all your {game.pool}", HALF: f"half your maximum {game.pool}, rounded up"}
    restores = shares.get(str(row.amount), f"{row.amount if row.heals else 'no'} {game.pool}")
    return _entry(
        row.name,
        f"It takes {duration(row.seconds)}, and restores {restores}.",
        f"It refills {game.second_pool}." * bool(row.second and game.second_pool),
        "It ends your conditions." * row.clears,
        "Earlier falls no longer count." * bool(game.fall_adds),
        keywords="rest",
    )
