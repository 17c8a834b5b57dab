"""What the templates need of one card: its sheet, its waiting roll and the acts behind that."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from woundcard.engine import Counter, Fact, Meter, Note, Sheet, Standing, Tone
from woundcard.engine.fields import NO_VALUES
from woundcard.engine.words import duration
from woundcard.table import effect_words, jobs, rounds_ahead, situations, waiting
from woundcard.table.commands import cards_named
from woundcard.table.model import Effect, JobKind, Table, TableCard
from woundcard.ui.card import previews
from woundcard.ui.card.prompts import PromptView, prompt_view
from woundcard.ui.odds_scheduler import OddsScheduler

_LETTERS = 3


def _shortened(name: str) -> str:
    """`Hit Points` as `HP`, and `Resolve` as `Res`."""
    words = name.split()
    if len(words) > 1:
        return "".join(word[0] for word in words[:_LETTERS]).upper()
    return name if len(name) <= _LETTERS + 2 else name[:_LETTERS]


class CardView(NamedTuple):
    card: TableCard
    """With all that is certain of the acts that have yet to land."""
    sheet: Sheet
    standing: Standing
    facts: Mapping[str, Fact]
    effects: Mapping[int, str]
    """The GM's own effects, by their place on the card."""
    asking: PromptView | None
    held: list[waiting.HeldAct]
    pending: str
    """A change that the waiting roll decides, if it is sure to come or may bring a fall."""
    ahead: str
    """How far it has played ahead of its fight, if it has."""

    @property
    def status(self) -> str:
        return "Pending" if self.pending else self.sheet.status

    @property
    def dying(self) -> bool:
        return self.standing is Standing.DYING

    @property
    def dead(self) -> bool:
        return self.standing is Standing.DEAD

    @property
    def due(self) -> list[str]:
        """Its parts, each short enough for a tag."""
        return self.sheet.due.split(" · ")

    @property
    def asks_what_is_due(self) -> bool:
        """The waiting roll says what the sheet's `due` would, unless an act asks for it."""
        return bool(self.asking and (self.dying or self.card.queue[0].stage is not JobKind.ACTION))

    @property
    def pools(self) -> list[tuple[Meter, str]]:
        """For a row: the main pools, each with a short label if there are several to tell apart."""
        meters = [meter for meter in self.sheet.meters if not meter.minor]
        if len(meters) == 1:
            return [(meters[0], "")]
        # A label may end in a present figure, such as `(4 stress)`.
        names = [meter.label.partition(" (")[0] for meter in meters]
        short = list(map(_shortened, names))
        return list(zip(meters, short if len(set(short)) == len(short) else names, strict=True))

    @property
    def racing(self) -> tuple[Counter, ...]:
        """Counts that race each other to end the dying. They stand by the status, in sight."""
        return self.sheet.tally if self.dying and len(self.sheet.tally) > 1 else ()

    @property
    def stacked(self) -> list[Note]:
        brief = [note for note in self.sheet.notes if note.brief]
        return brief if len(brief) > 2 else []

    @property
    def conditions(self) -> list[str]:
        sheet = self.sheet
        burdens = (each for each in sheet.counters if each.tone is Tone.WARN and each.value)
        # Effects come first: one that burns is news, and a row may have no room for the last.
        return [
            *(() if self.dead else self.effects.values()),
            *(chip.label for chip in sheet.chips if chip.lamp is not False),
            *(f"{each.label} {each.value}" for each in burdens if each not in sheet.tally),
        ]

    def tags(self, *, status: bool, due: bool) -> list[str]:
        """A row's words: the state unless all is well, what is due, then what those leave out."""
        sheet = self.sheet
        state = self.pending or (sheet.tone is not Tone.GOOD and sheet.status)
        lead = [each for each in (state, self.ahead, *(self.due if due else ())) if each]
        told = " ".join((*lead, sheet.tag))
        rest = [each for each in self.conditions if each.partition(" · ")[0] not in told]
        lead = lead[bool(state and not status) :]
        # A dying card's row has its track and its odds, so what is due is the bigger news.
        return sorted(lead, key=lambda each: not (self.dying and each in self.due)) + rest


def _with_time_to_make_up(card: TableCard, roll: PromptView) -> PromptView:
    """A card that has come back on stage is asked for rolls out of turn, and should say why."""
    if left := sum(job.seconds for job in card.queue if job.stage is JobKind.CATCH_UP):
        return roll._replace(
            said=(f"Making up time off stage: {duration(left)} to go.", *roll.said)
        )
    return roll


def _up_to_date(effect: Effect, card: TableCard) -> Effect:
    """Less the time that has passed, but whose count waits behind a roll."""
    counts = (job for job in card.queue if job.stage is JobKind.EFFECT_COUNTS)
    passed = sum(job.seconds for job in counts if job.effect == effect.key)
    return evolve(effect, left=max(0, effect.left - passed)) if passed else effect


def _roll_decides_the_count(odds: OddsScheduler, table: Table, card: TableCard, shown: str) -> bool:
    """Whether a hit that waits leaves them dying for sure, but not how near to death."""
    game, rulings, ends = table.rules, table.rulings, previews.possible_states(odds, table, card)
    dying = all(game.standing(each, rulings) is Standing.DYING for each in ends)
    details = {game.sheet(each, rulings).detail for each in ends} if dying else set()
    return len(details) > 1 and (shown not in details or bool(waiting.held_on(table, card)))


def card_view(
    odds: OddsScheduler, table: Table, card: TableCard, others: Mapping[str, str] = NO_VALUES
) -> CardView:
    """`others` names the rows of any cards that a viewer's `table` leaves out."""
    game, asked = table.rules, jobs.waiting_on(table.rules, table.rulings, card)
    state, pending = previews.so_far(odds, table, card, whole=bool(table.id) and not others)
    sheet, standing = situations.sheet_of(table, card, state), game.standing(state, table.rulings)
    if standing is Standing.DEAD and any(card.id in cards_named(each) for each in table.held):
        # The dead have one last act at most, and it has been chosen.
        sheet = sheet._replace(notes=tuple(note._replace(offers=()) for note in sheet.notes))
    counting = standing is Standing.DYING and sheet.detail
    if asked and counting and _roll_decides_the_count(odds, table, card, sheet.detail):
        sheet = sheet._replace(detail=f"{sheet.detail}, pending the {jobs.noun_for(asked.prompt)}")
    return CardView(
        evolve(card, state=state),
        sheet,
        standing,
        game.facts(state, table.rulings),
        {
            at: effect_words.in_brief(_up_to_date(effect, card), table, others)
            for at, effect in enumerate(card.effects)
            if not effect.then
        },
        _with_time_to_make_up(card, prompt_view(asked)) if asked else None,
        waiting.held_on(table, card),
        pending,
        rounds_ahead.in_words(table, card),
    )
