"""An amount that was being typed when a roll came. It is set aside, and then given back."""

from attrs import evolve

from woundcard.engine import Choice
from woundcard.table.commands import AnswerPrompt, RollTheRest, SetRulings
from woundcard.table.jobs import Asked
from woundcard.table.model import Command
from woundcard.ui.session import Session
from woundcard.ui.view import Dock


def dock_after(session: Session, command: Command) -> Dock:
    """Call this before the command is played. An amount outlasts only the answers to rolls."""
    dock = session.view.dock
    if not isinstance(command, AnswerPrompt | RollTheRest | SetRulings):
        return Dock()
    prompt = asked.prompt if (asked := _in_hand(session)) else None
    is_a_die = dock.prompt or (isinstance(prompt, Choice) and prompt.off_card_die)
    amount = dock.aside if is_a_die else dock.typed or dock.aside
    return Dock(ticks=dock.ticks, shares=dock.shares, aside=amount) if amount else Dock()


def give_back(session: Session) -> None:
    """It comes back as soon as the keys aren't wanted for a roll."""
    view, dock = session.view, session.view.dock
    if not dock.aside or dock.prompt:
        return
    if dock.typed:
        view.dock = evolve(dock, aside="")
    elif _in_hand(session) is None:
        view.dock = evolve(dock, typed=dock.aside, aside="", kept=True)


def before_a_key(dock: Dock, text: str) -> Dock:
    """What came back may have been meant as a die, so a digit starts a new number."""
    if not dock.kept:
        return dock
    joins_a_number = (dock.typed[-1:] + text).isdigit()
    return evolve(dock, typed="" if joins_a_number else dock.typed, kept=False)


def _in_hand(session: Session) -> Asked | None:
    view = session.view
    card = session.table.card(view.card) if view.card else None
    asked = session.waiting_on(card) if card else None
    return asked if asked and asked.id != view.put_off.get(view.card) else None
