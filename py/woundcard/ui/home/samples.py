"""Samples: a character at their game's best moment, and a table in mid-fight.

Both are played by the real rules, so their logs and odds are those of any other table.
"""

from collections.abc import Iterable
from importlib import import_module

from woundcard import games
from woundcard.engine import Refused, Tone
from woundcard.engine.stories import Story, StoryAct
from woundcard.table import commands, jobs, roster
from woundcard.table.apply import apply
from woundcard.table.history import Timeline
from woundcard.table.model import Command, Line, Table, TableCard, new_id
from woundcard.table.progress import next_to_act
from woundcard.ui import known_definitions, usual_rulings
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.places import go
from woundcard.ui.session import Session
from woundcard.ui.view import Screen

_SEED = 7


class SampleTable:
    """A table that is played before it is kept, so it starts with a log and nothing to undo."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.log: list[Line] = []

    def play(self, command: Command) -> None:
        outcome = apply(Timeline(self.table), command)
        if outcome.refusal:
            raise outcome.refusal
        self.table = outcome.timeline.table or self.table
        self.log += outcome.lines

    def follow(self, card_id: str, steps: Iterable[StoryAct]) -> None:
        """The player's own rulings may ask for other rolls. Then the story stops where it is."""
        for action, values, faces in steps:
            act = commands.Act(action, {card_id: dict(values)})
            try:
                self.play(commands.NextRound() if action == "round" else act)
                for face in faces:
                    if asked := self._asked(card_id):
                        self.play(commands.AnswerPrompt(card_id, asked.id, (face,)))
            except Refused:
                return
            if self._asked(card_id):
                return

    def play_and_roll(self, command: Command) -> None:
        self.play(command)
        waiting = (self._asked(card.id) for card in self.table.cards)
        if any(asked and asked.prompt.dice for asked in waiting):
            self.play(commands.RollTheRest(_SEED))

    def hurt(self, card: TableCard, share: float) -> None:
        game = self.table.rules
        key = next(key for key in game.dock if key.tone is Tone.BAD)
        pool = game.sheet(card.state, self.table.rulings).meters[0].maximum
        values = {"amount": max(1, int(pool * share)), **key.values}
        self.play_and_roll(commands.Act(key.action, {card.id: values}))

    def keep(self, session: Session, card_id: str = "") -> None:
        session.workspace.send(self.table.id, commands.CreateTable(self.table, tuple(self.log)))
        go(session, Screen.TABLE, self.table.id, card_id, in_row=not self.table.lone)

    def _asked(self, card_id: str) -> jobs.Asked | None:
        card = self.table.card(card_id)
        return jobs.waiting_on(self.table.rules, self.table.rulings, card) if card else None


def _begin(
    session: Session, game_id: str, name: str = "", which: str = ""
) -> tuple[SampleTable, Story, TableCard]:
    game, module = games.load(game_id), games.GAMES[game_id].story
    story: Story = import_module(module).STORY if module else Story("", ())
    rulings = game.accept_rulings({**story.rulings, **usual_rulings.read(session.workspace, game)})
    if which:
        rulings = known_definitions.find(session.workspace, game, which)
    hero = roster.new_card(game, *game.under(rulings).sample)
    sample = SampleTable(Table(game_id, new_id(), name, rulings, cards=(hero,)))
    sample.log.append(Line("Created.", hero.name, hero.id, sample.table.moment))
    return sample, story, hero


def try_sample(session: Session, *, game: str, which: str = "") -> None:
    """`which` is the key of a definition, for a game that has them."""
    sample, story, hero = _begin(session, game, which=which)
    sample.follow(hero.id, story.steps)
    sample.keep(session)
    session.view.news = story.scene
    session.say(story.scene or "Created.")


def sample_tables(_session: Session, _form: Form) -> Dialog:
    return Dialog("A sample table", "home/sample-tables.html", {"games": games.GAMES})


def try_sample_table(session: Session, *, game: str) -> None:
    """Round 2. The sample hero has just been hit, and is next to act."""
    fight, story, hero = _begin(session, game, "Sample table")
    rules = fight.table.rules
    for name in ("Pip", "Osric"):
        fight.play(commands.AddCards(name, dict(rules.sample.setup)))
    for name, setup in rules.enemies[1:][-1:]:
        fight.play(commands.AddCards(name, dict(setup), enemy=True))
    for name, setup in rules.enemies[:1]:
        fight.play(commands.AddCards(name, dict(setup), count=4, enemy=True, group=name))

    _, pip, osric, *enemies = fight.table.cards
    order = [pip, *enemies[:1], hero, osric, *enemies[1:][:1]]
    scores = {card.id: str(19 - 3 * at) for at, card in enumerate(order)}
    fight.play_and_roll(commands.StartFight("The toll bridge", scores))
    for card, share in zip((osric, *enemies), (0.6, 0.4, 0.5), strict=False):
        fight.hurt(card, share)
    fight.play_and_roll(commands.NextRound())
    if next_to_act(fight.table)[0].id != hero.id:
        fight.play_and_roll(commands.NextTurn())
    # No time passes in the middle of someone's turn.
    instant = {action.id for action in rules.actions if not action.lasts}
    fight.follow(hero.id, (step for step in story.steps if step.action in instant))
    fight.keep(session, hero.id)
    session.say(f"A sample table. {fight.table.round_name}.")
