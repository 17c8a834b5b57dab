"""What a table is. A lone card is a table of one, with no name."""

import os
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from attrs import Factory, field, frozen

from woundcard import games
from woundcard.engine import Game, Refused, Standing, flag, number, part, pick, text
from woundcard.engine.effects import Repeat, Save, StartingPoint
from woundcard.engine.fields import MAX_NOTE
from woundcard.engine.referee import Recorded
from woundcard.engine.rounds import Phase
from woundcard.engine.words import DAY, YEAR, duration

MAX_CARDS = 500
MAX_OFF_STAGE = 1_000
MAX_ENCOUNTERS = 500
MAX_JOBS = 400
MAX_TABLE_JOBS = 10_000
MAX_HELD = 200
MAX_MISSED = 16
MAX_ANSWERS = 1_000
MAX_EFFECTS = 50
MAX_ROUNDS = 20_000
"""The longest that an effect that acts may last, since each of its rounds is played."""
MAX_REPEATS = 365
MAX_LABEL = 200
MAX_SENTENCE = 2_000
FOREVER = 10**15
ITS_OWN = "."
"""As an effect's `anchor` or `source`, this stands for the card that the effect is on."""
OFF_STAGE = "-"
"""Stands for the card in a line of the log that only the GM may read."""

Name = Annotated[str, text("Name", blank=False)]
Label = Annotated[str, text("Label", longest=MAX_LABEL)]


def new_id() -> str:
    return os.urandom(5).hex()


def day_of(seconds: int) -> int:
    return seconds // DAY + 1


def check_room(*, cards: int = 0, jobs: int = 0) -> None:
    """Refuse more cards, or more waiting rolls, than one table holds."""
    if cards > MAX_CARDS:
        raise Refused(f"A table holds at most {MAX_CARDS} cards, not {cards:,}.")
    if jobs > MAX_TABLE_JOBS:
        raise Refused(f"A table holds at most {MAX_TABLE_JOBS:,} waiting rolls.")


class JobKind(StrEnum):
    """Which of a game's rules a job runs. The phases of a round have the same values."""

    ACTION = "action"
    BEGIN = "begin"
    CUT_SHORT = "cut_short"
    CORRECT = "correct"
    END_TURN = "end_turn"
    END_ROUND = "end_round"
    TICK = "tick"
    DUE = "due"
    START_TURN = "start_turn"
    CATCH_UP = "catch_up"
    """Time that passed off stage. It runs no rule itself, but unfolds into the clock's jobs."""
    EFFECT_BEGINS = "effect_begins"
    EFFECT_REPEATS = "effect_repeats"
    EFFECT_SAVE = "effect_save"
    EFFECT_COUNTS = "effect_counts"
    """Takes the job's seconds off the effect's time, or one turn if it has none."""
    EFFECT_ENDS = "effect_ends"


EFFECT_JOBS = frozenset(each for each in JobKind if each.startswith("effect_"))
ROUND_JOBS = frozenset(
    (*map(JobKind, Phase), JobKind.EFFECT_REPEATS, JobKind.EFFECT_SAVE, JobKind.EFFECT_COUNTS)
)
"""What the passing of a round queues."""


@frozen
class Job:
    """A rule that waits in a card's queue, with the answers that it has had so far."""

    stage: JobKind = JobKind.ACTION
    action: str = ""
    """For a tick, the action on which the time is spent."""
    values: dict[str, Any] = Factory(dict)
    seconds: Annotated[int, number("Seconds passing", 0, 2 * YEAR)] = 0
    answers: tuple[Recorded, ...] = ()
    id: str = ""
    """The id of the command that queued it, a dot and a count. Links leave it out."""
    label: Label = ""
    """The act as the player entered it: `Damage 10`."""
    dice: str = ""
    """A formula whose dice are asked for first, and give the action its `amount`."""
    turn: str = ""
    """A card in the row whose turn it was when the act was entered."""
    half: bool = False
    """This card takes half of the `amount`, as after a save."""
    effect: Label = ""
    """The `key` of the effect that it plays."""
    timer: Label = ""
    """The one timer that this tick or end of a round runs down, if the rest were played ahead."""
    helper: str = ""
    """For a rest: the card that tends this one, and whose player may make the roll."""
    sent: bool = False
    """It follows from another act, usually on another card, which has landed already."""

    @property
    def unthrown(self) -> bool:
        """Its amount is dice that nobody has thrown yet. Any other targets share that throw."""
        return bool(self.dice and self.id and not self.answers)

    @property
    def command(self) -> str:
        return self.id.partition(".")[0]


class Until(StrEnum):
    ROUNDS = "rounds"
    SECONDS = "seconds"
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ENDED = "ended"
    """It has no time of its own."""


class Counted(StrEnum):
    """When, in the turn of its `anchor`, an effect that lasts for rounds is counted down.

    One that is counted beside its own repeat acts just as often in any turn order.
    """

    AT_START = "at_start"
    BEFORE_REPEAT = "before_repeat"
    AFTER_REPEAT = "after_repeat"


class Alone(StrEnum):
    """When, in a lone card's own round, an effect from a fight is counted down.

    It stands for the turn that counted it there, so the effect ends between the same two rolls.
    """

    AS_USUAL = "as_usual"
    BEFORE_START = "before_start"
    AFTER_START = "after_start"
    AFTER_END = "after_end"
    BEFORE_CLOSE = "before_close"
    AFTER_CLOSE = "after_close"


class NextUp(StrEnum):
    """Which comes next, of a repeat and a save that fall at opposite ends of a turn.

    A link may take a card from the middle of its turn to outside it, or the other way round. Once
    this is set, the two take strict turns, so that the move neither adds nor drops one.
    """

    EITHER = "either"
    REPEAT = "repeat"
    SAVE = "save"


@frozen
class Effect:
    """Something on a card that lasts for a time. It may be only a name, or it may act."""

    name: Name
    until: Annotated[Until, pick("Lasts until")] = Until.ROUNDS
    left: Annotated[int, number("Duration", 1, YEAR)] = 1
    """The seconds left, or how many more rounds, turn starts or turn ends it lasts for."""
    anchor: str = ""
    """The card whose turn counts it down. Without one, the end of the round does."""
    then: str = ""
    """The action that its end plays, if a rule and not the GM began it."""
    id: str = ""
    """The table gives one to each effect that `has_rules`."""
    carries: dict[str, int] = field(factory=dict, hash=False)
    """An amount for each of the game's grants that it gives. It is 1 for a condition."""
    repeat: Annotated[Repeat | None, part("What it does each turn")] = None
    save: Annotated[Save | None, part("Its save")] = None
    source: str = ""
    """The card whose concentration keeps it going, or `ITS_OWN`."""
    ends_if: str = ""
    """One of the game's endings."""
    pending: bool = False
    """True while the job that begins it waits in the card's queue. It has given nothing yet."""
    counted: Annotated[Counted, pick("Is counted")] = Counted.AT_START
    next_up: Annotated[NextUp, pick("Comes next")] = NextUp.EITHER
    alone: Annotated[Alone, pick("Is counted alone")] = Alone.AS_USUAL

    @staticmethod
    def of(point: StartingPoint) -> "Effect":
        return Effect(
            point.name,
            Until.ROUNDS if point.rounds else Until.SECONDS if point.seconds else Until.ENDED,
            point.rounds or point.seconds or 1,
            carries=dict(point.carries),
            repeat=point.repeat,
            save=point.save,
            ends_if=point.ends_if,
        )

    @property
    def has_rules(self) -> bool:
        return bool(self.carries or self.repeat or self.save or self.source or self.ends_if)

    @property
    def key(self) -> str:
        """The text by which a job refers to this effect."""
        return self.id or self.then

    @property
    def acts(self) -> bool:
        return bool(self.key)

    @property
    def by_turns(self) -> bool:
        return self.until not in (Until.SECONDS, Until.ENDED)

    def counted_by(self, card_id: str) -> str:
        """Whose round counts it down, while it is on this card."""
        return self.anchor if self.alone is Alone.AS_USUAL else card_id


Count = Annotated[int, number("A count of rounds", 0, FOREVER)]


@frozen
class Tally:
    """How many starts of turns, ends of turns and ends of rounds something has been through."""

    of: Label = ""
    starts: Count = 0
    ends: Count = 0
    rounds: Count = 0

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.starts, self.ends, self.rounds


@frozen
class TableCard:
    id: str
    name: Name
    state: Any
    enemy: Annotated[bool, flag("Enemy")] = False
    group: Annotated[str, text("Group")] = ""
    """Cards of one group share a row and a turn."""
    notes: Annotated[str, text("Notes", longest=MAX_NOTE)] = ""
    effects: Annotated[tuple[Effect, ...], part("The list of effects", MAX_EFFECTS)] = ()
    queue: Annotated[tuple[Job, ...], part("The list of waiting rolls", MAX_JOBS)] = ()
    next_night: Annotated[int, number("Time of the next night", 0, FOREVER)] = 0
    """When, on the table's clock, the waking hours after the last night's rest are over."""
    nights: Annotated[int, number("Nights of rest", 0, FOREVER)] = 0
    """How many it has had, which tells whether two copies count their hours from the same one."""
    initiative: str = ""
    """As text, since it may have decimals. It is kept until the fight ends."""
    left_at: Annotated[int | None, number("Time of leaving the stage", 0, FOREVER)] = None
    """When it went off stage. None on stage, and for a card that has yet to enter the story."""
    missed: Annotated[tuple[Job, ...], part("The list of what it missed", MAX_MISSED)] = ()
    """Off stage: each act of the table that it has yet to play, after the time that came first."""
    peaceful: bool = False
    """It was brought on with no fight. Being an enemy then neither starts one nor suggests it."""
    had_turn: bool = False
    """Off stage: whether it had taken its turn in the round in which it left. In a link: whether
    its turn's end is played, so that the start of the next comes first."""
    ahead: Annotated[tuple[Tally, ...], part("The list of tallies", 4 * MAX_EFFECTS)] = ()
    """What it has played away from a fight, by effect: see `rounds_ahead.py`."""
    reached: Annotated[Tally | None, part("Its place in a fight")] = None
    """How far it has got through the fight that a link took it from."""
    past: str = field(default="", eq=False, repr=False)
    """Where it has been changed: see `ancestry.py`."""

    @property
    def is_foe(self) -> bool:
        return self.enemy and not self.peaceful

    @property
    def row_name(self) -> str:
        return self.group or self.name


@frozen
class Encounter:
    """Cards that wait off stage: a fight prepared ahead, or someone who may come back."""

    id: str
    name: Name
    cards: tuple[TableCard, ...] = ()


@frozen
class Fight:
    name: Annotated[str, text("The fight's name")] = ""
    latecomers: tuple[str, ...] = ()
    """Cards that joined in this round. They act in it only if their place is still to come."""
    under_way: bool = False
    """The first row has the turn even if the table names none, as in a save of version 1."""


@frozen
class Skip:
    """A stretch of time that the whole table is passing through."""

    action: str
    plans: dict[str, dict[str, Any]]
    """The action's values, for each card that takes part. The others just wait."""
    length: Annotated[int, number("The skip's length", 0, YEAR)]
    left: Annotated[int, number("The skip's time left", 0, YEAR)]
    times: Annotated[int, number("The skip's repeats", 1, MAX_REPEATS)] = 1
    paused: bool = False
    awake: Annotated[int, number("The waking hours left", 0, DAY)] = 0
    """Seconds that pass, with everyone up and about, before the action's own time begins."""
    gap: Annotated[int, number("The time between repeats", 0, DAY)] = 0
    to_begin: bool = False
    """The action's `begin` is still to be played, once the waking hours are over."""
    patience: Annotated[int, number("The time left to wait", 0, DAY)] = 0
    """How much longer it may wait for those who must come round before they can take part."""
    until_finished: bool = False
    """It ends early once the action has nothing left to do for anyone."""
    helpers: dict[str, dict[str, Any]] = Factory(dict)
    """The plans that name a helper, as entered. Their numbers are taken again when time is up."""

    @property
    def to_go(self) -> int:
        return self.awake + self.left + (self.times - 1) * (self.gap + self.length)


@frozen(eq=False, repr=False, slots=False)
class Command:
    """Something that somebody asks of a table. Each kind is in `commands.py`.

    The kinds share these methods. Having attrs write them for each would slow every start-up.
    """

    id: str = field(factory=new_id, kw_only=True)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


@frozen
class Table:
    game: str
    id: str = ""
    name: Annotated[str, text("Table name")] = ""
    rulings: dict[str, Any] = Factory(dict)
    cards: tuple[TableCard, ...] = ()
    """Those on stage, in turn order."""
    seconds: Annotated[int, number("Time passed", 0, FOREVER)] = 0
    sent_at: Annotated[int, number("Time of sending", 0, FOREVER)] = 0
    """In a link, whose own clock reads 0: the sender's, so that both show the same day."""
    round: Annotated[int, number("Round", 1, FOREVER)] = 1
    recounts: Annotated[int, number("Counts of rounds", 0, FOREVER)] = 0
    """How often rounds have been counted from 1 again, which tells one round 1 from another."""
    turn: str = ""
    """A card in the row whose turn it is. Blank means the first row, unless `order_open`."""
    ended: tuple[str, ...] = ()
    """Cards that have ended this round's turn ahead of their place."""
    owed: tuple[str, ...] = ()
    """Cards whose place has gone by in this round, and whose turn is still to come."""
    begun: tuple[str, ...] = ()
    """Cards whose turn has started, and was put aside for another's."""
    helped: dict[str, str] = Factory(dict)
    """For each hero who has helped another in their present turn, the id of that command."""
    skip: Annotated[Skip | None, part("Skip")] = None
    round_over: bool = False
    """Every turn of this round has ended. The next round begins once its rolls are in."""
    held: tuple[Command, ...] = ()
    """Commands that wait for a roll that could change what they do, oldest first."""
    fight: Annotated[Fight | None, part("Fight")] = None
    off_stage: tuple[Encounter, ...] = ()
    """Hidden from players. Only commands about encounters read it, so it slows no other tap."""
    past: str = field(default="", eq=False, repr=False)
    """Where it has been changed: see `ancestry.py`."""
    holder: str = field(default="", eq=False, repr=False)
    """The name by which this device's copy of the table marks its changes in a `past`."""

    @property
    def rules(self) -> Game[Any]:
        return games.load(self.game).under(self.rulings)

    @property
    def game_title(self) -> str:
        rules = self.rules
        return rules.variant(self.rulings) if rules.named_by else games.GAMES[self.game].title

    @property
    def lone(self) -> bool:
        return len(self.cards) == 1 and not self.name

    @property
    def title(self) -> str:
        return self.name or (self.cards[0].name if self.cards else "Table")

    @property
    def taking_turns(self) -> bool:
        """Whether to show the round and whose turn it is. This can be so without Start fight."""
        if self.fight or self.turn or self.has_foes:
            return True
        # A skip counts the rounds that it plays for the dying, but nobody takes turns in them.
        if self.skipping or (self.round == 1 and self.lone):
            return False
        # Until a round has passed, an enemy's hazard is hidden from players, and mustn't show here.
        cards = (card for card in self.cards if self.round > 1 or not card.enemy)
        needs_rounds = self.rules.clock.needs_rounds
        return any(needs_rounds(card.state, self.rulings) for card in cards)

    @property
    def starts_a_turn_next(self) -> bool:
        """A link took its card from a fight before that card's turn, which is still to start."""
        return bool(self.owed) and not self.turn

    @property
    def has_foes(self) -> bool:
        return any(card.is_foe for card in self.cards)

    @property
    def order_open(self) -> bool:
        """A fight is on, or enemies are here for one, but nobody has had the turn yet."""
        if self.turn:
            return False
        return not self.fight.under_way if self.fight else not self.lone and self.has_foes

    @property
    def round_name(self) -> str:
        # A card that left its fight with a round's last rolls waiting has had that round counted.
        left = self.cards[0] if self.lone and not (self.round_over or self.skip) else None
        owed = left and left.reached and any(job.stage is JobKind.END_ROUND for job in left.queue)
        return f"{self.rules.round_word.capitalize()} {max(1, self.round - bool(owed))}"

    @property
    def story_time(self) -> str:
        """`Day 1`, or `Day 12, 3 hours in`."""
        day, minutes = f"Day {day_of(self.seconds)}", self.seconds % DAY // 60
        if minutes < 10:
            return day
        return (
            f"{day}, " * (self.seconds >= DAY or bool(self.name)) + f"{duration(minutes * 60)} in"
        )

    @property
    def moment(self) -> str:
        """`Round 3`, and how far into the story once that is more than a fight's length."""
        if self.seconds < 600:
            # A lone card's count starts afresh when its fight ends, and is then no round at all.
            counting = not self.name and (self.round > 1 or not self.seconds)
            return self.round_name if self.taking_turns or counting else self.story_time
        in_rounds = self.taking_turns if self.name else self.round > 1 and not self.skipping
        if not in_rounds:
            return self.story_time
        return f"{self.round_name} · {self.story_time.removeprefix('Day 1, ')}"

    @property
    def heading(self) -> str:
        """What the log files this moment under."""
        fight = f" · {self.fight.name or 'A fight'}" if self.fight else ""
        return f"Day {day_of(self.seconds)}{fight}"

    @property
    def anyone_alive(self) -> bool:
        standing = self.rules.standing
        return any(standing(card.state, self.rulings) < Standing.DEAD for card in self.cards)

    @property
    def skipping(self) -> bool:
        """Whether time is passing, or would be but for a roll."""
        return self.skip is not None and not self.skip.paused

    def card(self, card_id: str) -> TableCard | None:
        return next((card for card in self.cards if card.id == card_id), None)

    def encounter(self, encounter_id: str) -> Encounter | None:
        return next((each for each in self.off_stage if each.id == encounter_id), None)

    @property
    def sent_encounter(self) -> Encounter | None:
        """The encounter, if this table is only the wrapper for one in a link or a file."""
        alone = len(self.off_stage) == 1 and not (self.id or self.cards)
        return self.off_stage[0] if alone and self.off_stage[0].cards else None

    def beaten(self, card: TableCard) -> bool:
        """Whether it is an enemy who is down, dying or dead."""
        return card.enemy and self.rules.standing(card.state, self.rulings) is not Standing.UP

    def fallen(self, card: TableCard) -> bool:
        """Whether a card is out of the story: dead, or an enemy who is down with nothing due."""
        standing = self.rules.standing(card.state, self.rulings)
        if not card.enemy or standing in (Standing.UP, Standing.DEAD):
            return standing is Standing.DEAD
        return not self.rules.clock.needs_rounds(card.state, self.rulings)


class Line(NamedTuple):
    """A finished sentence of the log."""

    text: str
    who: str = ""
    card: str = ""
    when: str = ""
    heading: str = ""

    @property
    def hidden(self) -> bool:
        return self.card == OFF_STAGE

    def __str__(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text


Row = tuple[TableCard, ...]


def rows_of(cards: tuple[TableCard, ...]) -> list[Row]:
    """The turn order. A group stands where its first card does."""
    rows: dict[tuple[str, str], list[TableCard]] = {}
    for card in cards:
        rows.setdefault((card.group, "" if card.group else card.id), []).append(card)
    return [tuple(row) for row in rows.values()]


def current_row(rows: list[Row], turn: str) -> int:
    return next((at for at, row in enumerate(rows) if any(each.id == turn for each in row)), 0)
