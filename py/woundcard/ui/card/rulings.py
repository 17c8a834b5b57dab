"""The Rulings dialog."""

from woundcard.engine import Refused
from woundcard.table.commands import SetRulings
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session


def rulings(session: Session, _form: Form) -> Dialog:
    table = session.table
    in_force = {ruling.id: ruling.of(table.rulings) for ruling in table.rules.rulings}
    shown = [
        (ruling, in_force[ruling.id].split(","))
        for ruling in table.rules.rulings
        if ruling.only_when is None or in_force[ruling.only_when[0]] == ruling.only_when[1]
    ]
    return Dialog("Rulings", "card/rulings.html", {"rulings": shown})


def switch_ruling(session: Session, *, ruling: str, value: str, slot: int = 0) -> None:
    table = session.table
    changed = next((each for each in table.rules.rulings if each.id == ruling), None)
    if changed is None:
        raise Refused("That ruling belongs to another game.")
    picks = changed.of(table.rulings).split(",")
    picks[slot] = value
    play(session, SetRulings({ruling: ",".join(picks)}))
