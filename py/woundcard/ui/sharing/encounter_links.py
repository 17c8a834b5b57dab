"""An encounter in a link or a file: a table with no id, whose only cards wait off stage."""

from attrs import evolve

from woundcard.engine import pick
from woundcard.engine.fields import Field
from woundcard.table import off_stage
from woundcard.table.commands import AddEncounter, CreateTable
from woundcard.table.model import Encounter, Table, new_id
from woundcard.ui.places import go
from woundcard.ui.playing import announce
from woundcard.ui.session import Session
from woundcard.ui.view import Arrival, Screen


def encounter_in(arrival: Arrival) -> Encounter | None:
    (sent, _), *others = arrival.contents.tables
    return None if others else sent.sent_encounter


def destination(session: Session, sent: Table) -> Field:
    tables = sorted(session.workspace.timelines().values(), key=lambda each: -each.used)
    options = {
        table.id: table.title
        for each in tables
        if (table := each.table) and table.game == sent.game and not table.lone
    }
    options[""] = "A new table"
    default = (
        session.view.table if session.view.table in options.keys() - {""} else next(iter(options))
    )
    hint = "The encounter waits there off stage"
    return pick("Table", options, id="destination", hint=hint, default=default)


def as_if_seated(sent: Table, encounter: Encounter) -> Table:
    """For showing its cards."""
    return evolve(sent, name=encounter.name, cards=encounter.cards, off_stage=())


def keep(session: Session, arrival: Arrival, encounter: Encounter) -> None:
    """Its cards are new characters each time, so an encounter can be run twice."""
    sent, workspace = arrival.contents.tables[0].table, session.workspace
    table_id = arrival.form.value(destination(session, sent))
    if not table_id:
        table_id = new_id()
        workspace.send(table_id, CreateTable(Table(sent.game, table_id, "Our table", sent.rulings)))
    announce(
        session, workspace.send(table_id, AddEncounter(encounter.name, off_stage.copies(encounter)))
    )
    go(session, Screen.TABLE, table_id)
