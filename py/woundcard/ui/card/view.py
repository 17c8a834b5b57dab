"""What the templates need of one card: its sheet, its waiting roll and its forecasts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from woundcard.engine import (
    Check,
    Choice,
    Fact,
    Forecast,
    Note,
    Question,
    Refused,
    Result,
    Sheet,
    Standing,
    Tone,
)
from woundcard.engine.prompts import Option, Prompt
from woundcard.engine.referee import NeedsAnswer
from woundcard.engine.words import added, percent
from woundcard.table import acts, effects, queues
from woundcard.table.model import Table, TableCard
from woundcard.ui.card.previews import outlook
from woundcard.ui.odds_scheduler import OddsScheduler

_FEW_OPTIONS = 6


class PromptView(NamedTuple):
    """A waiting roll, ready to show."""

    prompt: Prompt
    said: tuple[str, ...]
    title: str
    throw: str
    needs: str
    answers: tuple[Option, ...]
    """What can be tapped in place of rolling."""


class CardView(NamedTuple):
    card: TableCard
    sheet: Sheet
    standing: Standing
    facts: Mapping[str, Fact]
    effects: Mapping[int, str]
    """The GM's own effects, by their place on the card."""
    asking: PromptView | None
    pending: str
    """The loss that is sure to land once the waiting roll is made."""

    @property
    def dying(self) -> bool:
        return self.standing is Standing.DYING

    @property
    def dead(self) -> bool:
        return self.standing is Standing.DEAD

    @property
    def stacked(self) -> list[Note]:
        brief = [note for note in self.sheet.notes if note.brief]
        return brief if len(brief) > 2 else []

    @property
    def conditions(self) -> list[str]:
        return [
            *(chip.label for chip in self.sheet.chips if chip.lamp is not False),
            *self.effects.values(),
        ]

    def summary(self, chance: str | None) -> str:
        """The words in the GM's row: the state, what is due, then whatever those leave out."""
        sheet = self.sheet
        due = f"Waiting: {self.asking.title}" if self.asking else sheet.due
        # "0% to live" alone would read as a verdict, so then the help is named too.
        odds = chance if chance and chance.startswith("0%") else (chance or "").partition(",")[0]
        state = self.pending or (sheet.tone is not Tone.GOOD and sheet.status)
        lead = [each for each in (state, odds, due) if each]
        rest = [each for each in self.conditions if each.partition(" · ")[0] not in " ".join(lead)]
        return " · ".join(lead + rest) or sheet.status


class ForecastView(NamedTuple):
    question: Question
    figure: Forecast | None = None
    missing: str = ""


def card_view(table: Table, card: TableCard) -> CardView:
    game = table.rules
    need = queues.waiting_on(game, table.rulings, card)
    return CardView(
        card,
        game.sheet(card.state, table.rulings),
        game.standing(card.state, table.rulings),
        game.facts(card.state, table.rulings),
        {
            at: f"{effect.name} · {effects.describe(effect, table)}"
            for at, effect in enumerate(card.effects)
            if not effect.then
        },
        asking(need) if need else None,
        _pending(table, card) if need else "",
    )


def _pending(table: Table, card: TableCard) -> str:
    with suppress(Refused):
        text, _, sure = outlook(table, card, card.queue[0])
        return text if sure else ""
    return ""


def asking(need: NeedsAnswer) -> PromptView:
    prompt, said = need.prompt, tuple(need.said[-3:])
    if isinstance(prompt, Choice):
        options = tuple(_with_faces(prompt, option) for option in prompt.options)
        return PromptView(prompt, said, prompt.label, str(prompt.dice or ""), "", options)
    throw = f"{prompt.dice}{added(prompt.bonus or 0)}"
    if isinstance(prompt, Check):
        results = verdicts(prompt)
        return PromptView(
            prompt, said, f"{prompt.label} against {prompt.against}", throw, prompt.needs, results
        )
    return PromptView(prompt, said, prompt.label, throw, prompt.needs, ())


def verdicts(check: Check) -> tuple[Option, ...]:
    results = dict(check.results())
    # Where only the highest face passes, a plain pass would lose what that face does.
    if Result.NATURAL_HIGH in results and Result.PASSED not in check.branches():
        del results[Result.PASSED]
    return tuple(Option(result, label) for result, label in results.items())


def _with_faces(choice: Choice, option: Option) -> Option:
    """The option, with the faces that roll it and their chance."""
    faces = [face for face, rolled in enumerate(choice.faces, 1) if rolled == option.id]
    if not faces:
        return option
    in_a_run = len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1
    rolled = f"{faces[0]}–{faces[-1]}" if in_a_run else ", ".join(map(str, faces))
    odds = f"on {rolled} · {percent(choice.branches()[option.id])}"
    room_for_more = option.hint and len(choice.options) <= _FEW_OPTIONS
    return option._replace(hint=f"{odds}. {option.hint}" if room_for_more else odds)


def forecasts(odds: OddsScheduler, table: Table, card: TableCard) -> Iterator[ForecastView]:
    helpers = odds.once("allies", lambda: acts.Allies(table)).of(card)
    situation = (
        table.game,
        tuple(table.rulings.items()),
        card.state,
        tuple((helper.name, *helper.skills.items()) for helper in helpers),
    )
    for question in table.rules.questions(card.state, table.rulings, helpers):
        answer = odds.answer((question.title, situation), question.work)
        if isinstance(answer, Refused):
            yield ForecastView(question, missing=str(answer))
        else:
            yield ForecastView(question, answer)


def chance_to_live(odds: OddsScheduler, table: Table, card: TableCard) -> str | None:
    """For someone dying: the chance as things stand, and with the best help if that is better."""
    if table.rules.standing(card.state, table.rulings) is not Standing.DYING:
        return None
    first = next(forecasts(odds, table, card), None)
    lines = first.figure.lines if first and first.figure else ()
    shares: list[Fraction] = [line.share for line in lines if line.share is not None]
    if first is None or not shares:
        return ""
    helped = f", {percent(max(shares))} with help" if max(shares) > shares[0] else ""
    return f"{percent(shares[0])} {first.question.chance_of}{helped}"


def in_words(sheet: Sheet, standing: Standing) -> str:
    """How an enemy looks to the players, with no number in it."""
    if standing is not Standing.UP:
        return sheet.status
    left = min(
        Fraction(each.value, max(1, each.maximum)) for each in sheet.meters if not each.minor
    )
    if left >= 1:
        return "Unhurt"
    return (
        "Hurt" if left > Fraction(1, 2) else "Badly hurt" if left > Fraction(1, 4) else "Barely up"
    )
