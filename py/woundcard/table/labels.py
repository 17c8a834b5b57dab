"""What a command is called: on Undo, in the list of held acts, and when it is taken back."""

from collections.abc import Mapping
from typing import Any

from woundcard.engine import Action, Check, Choice
from woundcard.engine.words import counted, duration, listed
from woundcard.table import acts, jobs, off_stage
from woundcard.table import commands as c
from woundcard.table.model import MAX_LABEL, Command, Job, Table

_FIXED = {
    c.Correct: "Correct by hand",
    c.RollTheRest: "Roll the rest",
    c.NextTurn: "Next turn",
    c.EndTurn: "End turn",
    c.GiveTurn: "Give the turn",
    c.Reorder: "Turn order",
    c.StartFight: "Start fight",
    c.SetInitiative: "Initiative",
    c.SendOff: "Off stage",
    c.RenameEncounter: "Rename an encounter",
    c.EditOffStage: "Edit a card off stage",
    c.Mend: "Mend off stage",
    c.CarryOn: "Carry on",
    c.StopSkip: "Stop the clock",
    c.RemoveCards: "Remove",
    c.EditCard: "Edit name and notes",
    c.RenameTable: "Name the table",
}


def label_of(command: Command, table: Table) -> str:
    """`table` is as it stands before the command. At a party's, the label names the cards too."""
    label, named = act_of(command, table), c.cards_named(command)
    if isinstance(command, c.AddEffect):
        named = command.cards  # Without whoever concentrates on it.
    elif isinstance(command, c.TakeBack):
        named = _sharing_a_throw(command.act, table) or named
    elif isinstance(command, c.AnswerPrompt) and command.for_all:
        named = ()
        label += ", for all"
    elif isinstance(command, c.AnswerPrompt):
        named = _sharing_a_throw(command.prompt.partition("/")[0], table) or named
    whole_party = isinstance(command, c.Act) and table.rules.action(command.action).for_party
    if named and not table.lone and not whole_party:
        card = table.card(named[0]) if len(named) == 1 else None
        label += f", {card.name if card else counted(len(named), 'character')}"
    return label[:MAX_LABEL]


def with_its_answer(label: str, command: c.AnswerPrompt, table: Table) -> str:
    """A label that keeps what was tapped, in case it comes too late and must be entered again."""
    card = table.card(command.card)
    asked = card and jobs.waiting_on(table.rules, table.rulings, card)
    prompt = asked.prompt if asked else None
    answers: Mapping[Any, str] = {}
    if isinstance(prompt, Check):
        answers = prompt.results()
    elif isinstance(prompt, Choice):
        answers = {each.id: each.label for each in prompt.options}
    given = command.answer
    if isinstance(given, str):
        kind, _, number = given.partition(":")
        told = answers.get(given) or (f"a total of {number}" if kind == "total" else number)
    else:
        told = listed(map(str, given))
    return f"{label} ({told})"[:MAX_LABEL] if told else label


def _sharing_a_throw(job_id: str, table: Table) -> tuple[str, ...]:
    return tuple(
        card.id
        for card in table.cards
        if any(job.id == job_id and job.unthrown for job in card.queue)
    )


def act_of(command: Command, table: Table) -> str:
    """What is done, without to whom."""
    game = table.rules
    match command:
        case c.Act(action="wait", label=""):
            return f"Wait {duration(acts.length_of(game.action('wait'), command.plans))}"
        case c.Act(label="") if game.action(command.action) is game.fight_ending:
            action = game.action(command.action)
            return _with_ticks(action.label, action, next(iter(command.plans.values()), {}))
        case c.Act():
            values = next(iter(command.plans.values()), {})
            job = Job(action=command.action, values=values, label=command.label, dice=command.dice)
            return jobs.name_of(game, job)
        case c.AnswerPrompt():
            card = table.card(command.card)
            asked = card and jobs.waiting_on(game, table.rulings, card)
            return asked.prompt.label.removesuffix("?") if asked else "A roll"
        case c.TakeBack():
            return f"Take back {_taken_back(command, table)}"
        case c.StopSkip(pause=True):
            return "Pause the clock"
        case c.EndFight():
            label, ending = of_ending(table), game.fight_ending
            return _with_ticks(label, ending, command.values) if ending else label
        case c.NextRound():
            return game.round_button
        case c.AddEffect():
            return command.effect.name
        case c.EndEffect():
            return f"End {command.name}"
        case c.AddCards():
            return f"Add {command.name}" + f" × {command.count}" * (command.count > 1)
        case c.ImportCards():
            return f"Import {counted(len(command.profiles), 'character')}"
        case c.AddEncounter():
            return f"Prepare {command.name}"
        case c.BringOn() | c.Discard():
            encounter = table.encounter(command.encounter)
            cards = (
                [each for each in encounter.cards if each.id in command.only] if encounter else []
            )
            what = off_stage.names_and_counts(cards) or (
                encounter.name if encounter else "an encounter"
            )
            return f"{'Bring on' if isinstance(command, c.BringOn) else 'Delete'} {what}"
        case c.SetRulings():
            titles = [each.title for each in game.rulings if each.id in command.changes]
            return f"Ruling: {titles[0]}" if len(titles) == 1 else "Rulings"
        case c.Receive() if command.label:
            return command.label
        case c.Receive() | c.ReplaceTable() | c.CreateTable() | c.CloseTable():
            return f"Keep {command.source}"
        case c.DeleteTable():
            return f"Delete {table.title}"
    return _FIXED[type(command)]


def of_ending(table: Table) -> str:
    """The name of End fight, which beside Start fight would suggest that a fight is on."""
    standing = any(card.enemy and not table.beaten(card) for card in table.cards)
    return "Enemies leave" if standing and table.fight is None else "End fight"


def _with_ticks(label: str, action: Action, values: Mapping[str, Any]) -> str:
    ticked = (each.label for each in action.fields if values.get(each.id) is True)
    return ": ".join((label, *ticked))


def _taken_back(command: c.TakeBack, table: Table) -> str:
    card = table.card(command.card)
    queued = (
        [jobs.name_of(table.rules, job) for job in card.queue if job.id == command.act]
        if card
        else []
    )
    held = [act_of(each, table) for each in table.held if each.id == command.act]
    return (*queued, *held, "an act")[0]
