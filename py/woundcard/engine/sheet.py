"""A sheet: what a card shows, as data. The card, the GM's row and the printout all render it.

A `fact` names the entry of the game's facts that an element shows.
"""

from typing import NamedTuple

from woundcard.engine.actions import Offer, Tone
from woundcard.engine.reference import Entry, Source


class Part(NamedTuple):
    """One term of a derived number."""

    label: str
    value: str
    source: Source = Source.CHAPTER
    entry: Entry | None = None
    """The rule behind this term, which the explanation gives too."""


class Why(NamedTuple):
    """What a tap on an element opens: its rule, its sum, and what can be done about it."""

    entry: Entry
    parts: tuple[Part, ...] = ()
    offers: tuple[Offer, ...] = ()


class Band(NamedTuple):
    """A hatched stretch of a meter's bar, named in the legend under it."""

    low: int
    high: int
    label: str
    tone: Tone


class Meter(NamedTuple):
    """A pool. A sheet's first meter is its headline."""

    label: str
    value: int
    maximum: int
    why: Why
    fact: str = ""
    max_fact: str = ""
    floor: int = 0
    """Where the bar starts, if the pool runs below 0."""
    floor_label: str = ""
    bands: tuple[Band, ...] = ()
    minor: bool = False
    """A figure beside the headline, with no bar."""
    spare: bool = False
    """Running out of it fells nobody, so it doesn't count in how hurt an enemy looks."""


class Counter(NamedTuple):
    """A few pips, with buttons if `less` and `more` are given."""

    label: str
    value: int
    of: int
    why: Why
    fact: str = ""
    less: Offer | None = None
    more: Offer | None = None
    tone: Tone = Tone.PLAIN


class Box(NamedTuple):
    text: str
    caption: str = ""
    filled: bool = False
    tone: Tone = Tone.PLAIN


class Track(NamedTuple):
    """A row of up to seven boxes."""

    label: str
    boxes: tuple[Box, ...]
    why: Why
    fact: str = ""


class Stat(NamedTuple):
    """A labelled modifier or rating, in a strip of small tiles. Keep both texts short."""

    label: str
    value: str
    why: Why
    fact: str = ""
    tone: Tone = Tone.PLAIN


class Chip(NamedTuple):
    """A condition, an injury or a badge."""

    label: str
    why: Why
    tone: Tone = Tone.PLAIN
    fact: str = ""
    remove: Offer | None = None
    lamp: bool | None = None
    """Makes the chip a lamp that is lit or dark."""
    permanent: bool = False
    """Harm that no rest will mend. A form warns before it is taken."""


class Note(NamedTuple):
    """A panel about what comes next. Without text, boxes or offers it takes one line."""

    title: str
    why: Why
    text: str = ""
    aside: str = ""
    tone: Tone = Tone.PLAIN
    """`BAD` puts it first, in sight without scrolling."""
    fact: str = ""
    boxes: tuple[Box, ...] = ()
    offers: tuple[Offer, ...] = ()
    unless_pending: bool = False
    """It is worked out from values that a waiting act may be about to replace."""

    @property
    def brief(self) -> bool:
        return not (self.text or self.boxes or self.offers)


class Sheet(NamedTuple):
    status: str
    """The state in a word or two, with no numbers: players see it of their enemies."""
    tone: Tone
    why: Why
    meters: tuple[Meter, ...]
    detail: str = ""
    """Follows the status: `3 failures left`."""
    due: str = ""
    """What the GM's row says is coming: `Open Wound: −2 in 35 min`."""
    counters: tuple[Counter, ...] = ()
    tracks: tuple[Track, ...] = ()
    stats: tuple[Stat, ...] = ()
    chips: tuple[Chip, ...] = ()
    add_chip: Offer | None = None
    """Ends the row of chips: `Condition`."""
    notes: tuple[Note, ...] = ()
    offers: tuple[Offer, ...] = ()
    """The few actions that matter now. The rest are under More."""
    quick: Offer | None = None
    """What a tap on this card's chip at the GM's table does, in place of opening the card."""
    tag: str = ""
    """A few characters that the GM's row always shows: `AC 15`."""
    tally: tuple[Counter, ...] = ()
    """How near the dying are to either end, as pips in the GM's row and the player view."""
