"""Every question of the form that defines a game, in the form's order."""

from enum import StrEnum
from typing import Any

from woundcard.engine import Preset, Refused, Ruling, Shorthand, flag, number, pick, rows, text
from woundcard.engine.fields import Field
from woundcard.engine.injury_tables import DICE, MOST_ROWS, check_rows
from woundcard.games.own_game import tables

MOST_PIPS = 8
MOST_TURNS = 30
LOWEST_HP = 50


class AtZero(StrEnum):
    DEAD = "dead"
    OUT = "out"
    BLEED = "bleed"
    TALLY = "tally"
    TRACK = "track"
    TIMER = "timer"


DEAD, OUT, BLEED, TALLY, TRACK, TIMER = (each.value for each in AtZero)
ROLLED = (BLEED, TALLY, TRACK, TIMER)

_AT_ZERO, _ROLL, _HARM = "At 0", "Bonus and natural results", "Hits, healing and help"
_POOLS, _INJURIES = "Pools", "Injury table"


def _ask(ruling_id: str, group: str, field: Field, hint: str = "", **details: Any) -> Ruling:
    return Ruling(ruling_id, field.label, hint, takes=field, group=group, **details)


def _one_of(label: str, **options: str) -> Field:
    return pick(label, options, default=next(iter(options)))


def _words(label: str, default: str, *, blank: bool = False, longest: int = 20) -> Field:
    return text(label, blank=blank, longest=longest, default=default)


def _at_zero_is(*ways: str) -> tuple[str, tuple[str, ...]]:
    return ("at_zero", ways)


def _turns(typed: str) -> str:
    turns = tables.amount_in(typed)
    ends = [turns.total(getattr(dice, end) for dice in turns.dice) for end in ("kept", "highest")]
    if min(ends) < 1 or max(ends) > MOST_TURNS:
        raise Refused(f"The timer runs for 1 to {MOST_TURNS} turns, and {turns} may not.")
    return str(turns)


AT_ZERO = _ask(
    "at_zero",
    _AT_ZERO,
    pick(
        "What happens at 0",
        {
            DEAD: "Dead",
            OUT: "Out until healed",
            BLEED: "Bleed below 0",
            TALLY: "Count successes and failures",
            TRACK: "Move along a track",
            TIMER: "Race a timer",
        },
        default=TALLY,
    ),
)
_TITLES = {
    DEAD: "Sudden death",
    OUT: "Down and out",
    BLEED: "Bleeding out",
    TALLY: "Three strikes",
    TRACK: "Dying track",
    TIMER: "Death timer",
}
NAME = _ask(
    "name", "", _words("Name of the game", _TITLES[TALLY], longest=40), follows=(AT_ZERO, _TITLES)
)

THROWN = _ask(
    "dice",
    _AT_ZERO,
    _words("Roll each turn", "d20"),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {BLEED: "d10"}),
    tie="roll",
    shorthand=DICE,
)
DIRECTION = _ask(
    "direction",
    _AT_ZERO,
    _one_of("A success is", over="The target or more", under="The target or less"),
    "For every roll in the game: a helper's, and a save, too.",
    only_when=_at_zero_is(*ROLLED),
    tie="roll",
)
TARGET = _ask(
    "target",
    _AT_ZERO,
    number("Target", 0, 200, default=10),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {TIMER: 20}),
    tie="roll",
)
LOSS = _ask(
    "loss", _AT_ZERO, number("A failure loses", 1, 20, default=1), only_when=_at_zero_is(BLEED)
)
DEAD_BELOW = _ask(
    "dead_below",
    _AT_ZERO,
    number("Dead this far below 0", 1, LOWEST_HP, default=10),
    only_when=_at_zero_is(BLEED),
)
SUCCESSES = _ask(
    "successes",
    _AT_ZERO,
    number("Successes to pull through", 1, MOST_PIPS, default=3),
    only_when=_at_zero_is(TALLY),
)
FAILURES = _ask(
    "failures",
    _AT_ZERO,
    number("Failures to die", 1, MOST_PIPS, default=3),
    only_when=_at_zero_is(TALLY),
)
TRACK_START = _ask(
    "track_start",
    _AT_ZERO,
    number("The track starts at", 1, MOST_PIPS - 1, default=1),
    "Bring it down to 0 to live",
    only_when=_at_zero_is(TRACK),
)
TRACK_END = _ask(
    "track_end", _AT_ZERO, number("Dead at", 2, MOST_PIPS, default=4), only_when=_at_zero_is(TRACK)
)
TRACK_DOWN = _ask(
    "track_down",
    _AT_ZERO,
    number("A success lowers it by", 0, 3, default=1),
    only_when=_at_zero_is(TRACK),
)
TRACK_UP = _ask(
    "track_up",
    _AT_ZERO,
    number("A failure raises it by", 0, 3, default=1),
    only_when=_at_zero_is(TRACK),
)
TRACK_MARGIN = _ask(
    "track_margin",
    _AT_ZERO,
    number("Twice as far if beaten or missed by", 0, 100, default=10),
    "0 for never",
    only_when=_at_zero_is(TRACK),
)
TRACK_FALLS = _ask(
    "track_falls",
    _AT_ZERO,
    number("Each earlier fall adds", 0, 3, default=1),
    "To the start, until a rest",
    only_when=_at_zero_is(TRACK),
)
TRACK_HARDER = _ask(
    "track_harder",
    _AT_ZERO,
    flag("The track's value makes the roll harder", default=True),
    only_when=_at_zero_is(TRACK),
)
TURNS = _ask(
    "turns",
    _AT_ZERO,
    _words("Turns on the timer", "d4"),
    "Thrown at the fall",
    only_when=_at_zero_is(TIMER),
    shorthand=Shorthand(_turns, str),
)
PULLING_THROUGH = _ask(
    "pulling_through",
    _AT_ZERO,
    _one_of("Pulling through", stable="Stable until healed", rises="Rises on 1"),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {TIMER: "rises"}),
)

BONUS = _ask(
    "bonus",
    _ROLL,
    _words("A character adds", "Bonus", blank=True),
    "Its name, or blank for none",
    only_when=_at_zero_is(*ROLLED),
)
BEST = _ask(
    "best_throw",
    _ROLL,
    _one_of(
        "The best throw",
        plain="Is just a number",
        succeeds="Always succeeds",
        twice="Counts twice",
        stable="Makes you stable",
        rises="Rises on 1",
    ),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {TALLY: "rises"}),
)
WORST = _ask(
    "worst_throw",
    _ROLL,
    _one_of(
        "The worst throw",
        plain="Is just a number",
        fails="Always fails",
        twice="Counts twice",
        kills="Kills",
    ),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {TALLY: "twice"}),
)
TRACK_SHIFTS = _ask(
    "track_shifts",
    _ROLL,
    flag("Either one shifts the result a degree", default=True),
    only_when=_at_zero_is(TRACK),
)

HIT_WHEN_DYING = _ask(
    "hit_when_dying",
    _HARM,
    _one_of(
        "A hit at 0",
        worsens="Brings death nearer",
        critical="Nearer; twice on a critical",
        nothing="Does nothing",
        kills="Kills",
    ),
    only_when=_at_zero_is(*ROLLED),
)
HIT_WHEN_OUT = _ask(
    "hit_when_out",
    _HARM,
    _one_of("A hit while out", nothing="Does nothing", kills="Kills"),
    only_when=_at_zero_is(OUT),
)
HEALING = _ask(
    "healing",
    _HARM,
    _one_of(
        "Healing the dying",
        wakes="Counts up from 0",
        adds="Makes up any loss below 0 first",
        steadies="Only makes them stable",
        nothing="Does nothing",
    ),
    only_when=_at_zero_is(*ROLLED),
    follows=(AT_ZERO, {BLEED: "adds"}),
)
FIRST_AID = _ask(
    "first_aid",
    _HARM,
    _one_of("A helper stabilises", roll="With a roll", sure="With no roll", never="Never"),
    only_when=_at_zero_is(*ROLLED),
)
AID_DICE = _ask(
    "aid_dice",
    _HARM,
    _words("The helper rolls", "d20"),
    only_when=("first_aid", ("roll",)),
    shorthand=DICE,
    tie="aid",
)
AID_TARGET = _ask(
    "aid_target",
    _HARM,
    number("The helper's target", 0, 200, default=15),
    only_when=("first_aid", ("roll",)),
    follows=(AT_ZERO, {TALLY: 10}),
    tie="aid",
)
OUTRIGHT = _ask(
    "outright",
    _HARM,
    _one_of(
        "A hit kills outright",
        never="Never",
        left_over="If it goes your maximum past 0",
        maximum="If it reaches your maximum",
        double="If it reaches twice your maximum",
        amount="If it reaches a set amount",
    ),
    only_when=_at_zero_is(OUT, *ROLLED),
)
OUTRIGHT_AT = _ask(
    "outright_at",
    _HARM,
    number("That amount", 1, default=50),
    only_when=("outright", ("amount",)),
)

POOL = _ask("pool", _POOLS, _words("The pool's name", "HP"))
SECOND = _ask(
    "second",
    _POOLS,
    _one_of("A second pool", none="None", soaks="Takes hits first", spent="Is spent by hand"),
)
SECOND_POOL = _ask(
    "second_pool",
    _POOLS,
    _words("Its name", "Stamina"),
    only_when=("second", ("soaks", "spent")),
)

INJURY_WHEN = _ask(
    "injury_when",
    _INJURIES,
    _one_of(
        "Roll an injury",
        never="Never",
        fall="When a hit drops you to 0",
        critical="On a critical hit",
        either="When a hit drops you, or is critical",
        big_hit="On a hit of half your maximum",
        by_hand="When the GM says",
    ),
)
_WITH_INJURIES = ("injury_when", ("fall", "critical", "either", "big_hit", "by_hand"))
INJURY_DICE = _ask(
    "injury_dice",
    _INJURIES,
    _words("The table's dice", "d6"),
    only_when=_WITH_INJURIES,
    shorthand=DICE,
)
INJURIES = _ask(
    "injuries",
    _INJURIES,
    rows("Injuries", tables.InjuryRow, MOST_ROWS, tables.INJURIES),
    "A penalty comes off every check. A bleed is lost each turn while you are up, until bound.",
    only_when=_WITH_INJURIES,
    check=check_rows,
)
CONDITIONS = _ask(
    "conditions",
    "Conditions",
    rows("Conditions", tables.ConditionRow, tables.MOST_CONDITIONS, tables.CONDITIONS),
    check=tables.check_conditions,
)
RESTS = _ask(
    "rests",
    "Rests",
    rows("Rests", tables.RestRow, tables.MOST_RESTS, tables.RESTS),
    "A rest restores all, half, a number, or dice such as 2d6+1.",
    check=tables.check_rests,
)

RULINGS = (NAME, *(each for each in list(vars().values()) if type(each) is Ruling and each != NAME))

PRESETS = (
    Preset(DEAD, "At 0 you die.", {"at_zero": DEAD}),
    Preset(OUT, "At 0 you are out until healed.", {"at_zero": OUT}),
    Preset(BLEED, "Lose 1 a round until a d10 shows 10. Dead at −10.", {"at_zero": BLEED}),
    Preset(TALLY, "A d20 of 10 or more. Three successes, or three failures.", {}),
    Preset(TRACK, "A d20 moves a value from 1. Stable at 0, dead at 4.", {"at_zero": TRACK}),
    Preset(TIMER, "You have d4 turns in which to throw a 20.", {"at_zero": TIMER}),
)
