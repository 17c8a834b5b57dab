"""Changing a card by hand: corrections, and its name and notes."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from woundcard.engine import Referee, Refused
from woundcard.engine.fields import Values
from woundcard.engine.records import cells_of, corrected, differences, fields_of
from woundcard.table import corrections
from woundcard.table.commands import Correct, EditCard
from woundcard.table.model import Table, TableCard
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session


def correct(session: Session, form: Form) -> Dialog:
    card = previews.as_shown(session.odds, session.table, session.card)
    wording = session.table.rules.wording
    cells = sorted(cells_of(card.state, wording), key=lambda cell: bool(cell.within))

    def typed() -> dict[str, Any]:
        return form.values([cell.field for cell in cells if cell.field.id in form.draft])

    after, follows = card.state, list[str]()
    with suppress(Refused):
        after, follows = _what_follows(session.table, card.state, typed())
    # A removal renumbers the parts, so only the card's own values are filled in as they follow.
    followed = {cell.field.id: cell.value for cell in cells_of(after) if not cell.within}
    # Two parts may have the same name, but never the same path.
    parts = groupby(cells, key=lambda cell: (cell.within, cell.field.id.rpartition(".")[0]))
    sections = [
        (
            name,
            [
                cell.field._replace(default=followed.get(cell.field.id, cell.value))
                for cell in group
            ],
        )
        for (name, _), group in parts
    ]

    def submit() -> None:
        play(session, Correct(card.id, typed()))

    context = {"sections": sections}
    return Dialog("Correct by hand", "card/correct.html", context, submit, follows=follows)


def _what_follows(table: Table, state: Any, values: Values) -> tuple[Any, list[str]]:
    """The state after a correction, and each change that it brings beyond those typed."""
    game = table.rules
    after = corrections.correct(game, state, Referee(table.rulings), values)
    follows = list(differences(corrected(state, values), after, game.wording))
    was, now = (game.sheet(each, table.rulings).status for each in (state, after))
    return after, follows + [f"the card will read {now}"] * (now != was)


def name_and_notes(session: Session, form: Form) -> Dialog:
    card = session.card
    wanted = ("name", "notes") if session.table.lone else ("name", "notes", "enemy", "group")
    declared = {field.id: field for field in fields_of(TableCard)}
    fields = [declared[name]._replace(default=getattr(card, name)) for name in wanted]

    def submit() -> None:
        changed = {
            name: value
            for name, value in form.values(fields).items()
            if value != getattr(card, name)
        }
        play(session, EditCard(card.id, changed))

    def keep_what_was_typed() -> None:
        # A change of side would show an enemy to the players, so it needs Save.
        name, notes, *_ = fields
        changed = {}
        with suppress(Refused):
            changed["name"] = form.value(name)
        try:
            changed["notes"] = form.value(notes)
        except Refused as refusal:
            session.view.unsaved[card.id] = Form({"notes": form.draft["notes"]})
            session.tell(f"{refusal} Open Name and notes to mend them.", refused=True)
        if changed := {key: new for key, new in changed.items() if new != getattr(card, key)}:
            play(session, EditCard(card.id, changed))

    def keep_the_notes() -> None:
        with suppress(Refused):
            if (notes := form.value(fields[wanted.index("notes")])) != card.notes:
                play(session, EditCard(card.id, {"notes": notes}))
            # The form follows the card again, which another tab may change before this one is back.
            form.draft.pop("notes", None)

    if unfinished := session.view.unsaved.pop(card.id, None):
        form.draft |= unfinished.draft
    form.on_close, form.on_hide = keep_what_was_typed, keep_the_notes
    return Dialog("Name and notes", "common/form.html", {"fields": fields}, submit)
