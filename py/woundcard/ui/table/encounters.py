"""Off stage, on the GM's screen: the list, and preparing, bringing on and copying encounters."""

import zlib
from typing import NamedTuple

import jinja2
from attrs import evolve
from markupsafe import Markup

from woundcard.engine import Refused, Standing, pick, text
from woundcard.engine.records import cells_of, fields_of
from woundcard.engine.words import figure
from woundcard.table import jobs, off_stage
from woundcard.table.certain import certain_state
from woundcard.table.commands import (
    AddEncounter,
    BringOn,
    Discard,
    EditOffStage,
    Mend,
    RenameEncounter,
    SendOff,
)
from woundcard.table.model import Encounter, Table, TableCard, day_of
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table.fights import dice_seed

_LISTED = 8
_NAME = text("Name", blank=False, id="name", hint="Players see it as the name of the fight")


class EncounterView(NamedTuple):
    encounter: Encounter
    about: str


class OffStageList:
    """Renders the list, and keeps it until something off stage changes."""

    def __init__(self, templates: jinja2.Environment) -> None:
        self._templates = templates
        self._kept: tuple[object, object, Markup] = (None, None, Markup())

    def html(self, table: Table, *, whole: bool) -> Markup:
        key = (whole, table.fight is None, table.rulings)
        if self._kept[0] is not table.off_stage or self._kept[1] != key:
            listed = table.off_stage if whole else table.off_stage[:_LISTED]
            html = self._templates.get_template("table/off-stage.html").render(
                entries=[EncounterView(each, _about(table, each)) for each in listed],
                count=len(table.off_stage),
                folds=len(table.off_stage) > _LISTED,
                whole=whole,
                in_fight=table.fight is not None,
            )
            # The stamp lets the bridge pass over a list that hasn't changed.
            section = Markup(
                '<section class="off-stage" id="off-stage" data-stamp="{}">{}</section>'
            )
            self._kept = (
                table.off_stage,
                key,
                section.format(zlib.crc32(html.encode()), Markup(html)),
            )
        return self._kept[2]


def _about(table: Table, encounter: Encounter) -> str:
    cards = encounter.cards
    if not cards:
        return "Nobody yet"
    if len(cards) == 1 and cards[0].name == encounter.name:
        return _state_of(table, cards[0])
    return " · ".join(filter(None, (_left(cards[0]), off_stage.names_and_counts(cards))))


def _left(card: TableCard) -> str:
    return "" if card.left_at is None else f"Left on day {day_of(card.left_at)}"


def _state_of(table: Table, card: TableCard) -> str:
    asked = jobs.waiting_on(table.rules, table.rulings, card)
    card = evolve(card, state=certain_state(table, card))
    sheet = table.rules.sheet(card.state, table.rulings)
    pools = (f"{figure(each.value)} / {each.maximum}" for each in sheet.meters if not each.minor)
    down = table.rules.standing(card.state, table.rulings) is not Standing.UP
    words = dict.fromkeys((sheet.status * down, off_stage.what_goes_on(table, card)))
    owed = f"Waiting: {asked.prompt.label}" if asked else ""
    state = " · ".join(filter(None, (*pools, *words, owed)))
    stale = any(words) and card.left_at is not None and card.left_at < table.seconds
    return (", as it was then: " if stale else " · ").join(filter(None, (_left(card), state)))


def named(session: Session, encounter_id: str) -> Encounter:
    if (encounter := session.table.encounter(encounter_id)) is None:
        raise Refused("That encounter is no longer off stage.")
    return encounter


def show(session: Session, encounter_id: str) -> None:
    """Go on to the encounter's dialog, unless the command that makes it is still held."""
    if session.table.encounter(encounter_id):
        session.open("encounter", encounter=encounter_id)


def toggle_whole_list(session: Session) -> None:
    session.view.all_off_stage = not session.view.all_off_stage


def new_encounter(session: Session, form: Form) -> Dialog:
    def submit() -> None:
        play(session, command := AddEncounter(form.value(_NAME)))
        show(session, command.id)

    return Dialog(
        "Prepare an encounter", "common/form.html", {"fields": [_NAME]}, submit, "Prepare"
    )


def encounter_dialog(session: Session, _form: Form, *, encounter: str) -> Dialog:
    table, waiting = session.table, named(session, encounter)
    ending = table.rules.fight_ending
    context = {
        "encounter": waiting,
        "cards": [(card, _state_of(table, card)) for card in waiting.cards],
        "in_fight": table.fight is not None,
        "hurt": any(
            card.left_at is not None and off_stage.mended(table, card) != card
            for card in waiting.cards
        ),
        "misses_acts": bool(ending and ending.off_stage_too),
        "hostile": any(card.enemy for card in waiting.cards),
    }
    return Dialog(waiting.name, "table/encounter.html", context)


def rename(session: Session, form: Form, *, encounter: str) -> Dialog:
    name = _NAME._replace(default=named(session, encounter).name)

    def submit() -> None:
        play(session, RenameEncounter(encounter, form.value(name)))
        show(session, encounter)

    return Dialog("Rename", "common/form.html", {"fields": [name]}, submit)


def edit_card(session: Session, form: Form, *, encounter: str, card: str) -> Dialog:
    waiting = next((each for each in named(session, encounter).cards if each.id == card), None)
    if waiting is None:
        raise Refused("That card is no longer off stage.")
    details = [
        field._replace(id=f"@{field.id}", default=getattr(waiting, field.id))
        for field in fields_of(TableCard)
        if field.id in ("name", "notes", "enemy", "group")
    ]
    values = [
        cell.field._replace(default=cell.value, advanced=True)
        for cell in cells_of(waiting.state, session.table.rules.wording)
        if not cell.within
    ]

    def submit() -> None:
        edited = {each.id[1:]: form.value(each) for each in details if each.id in form.draft}
        corrected = form.values([each for each in values if each.id in form.draft])
        play(session, EditOffStage(encounter, card, edited, corrected))
        show(session, encounter)

    return Dialog(waiting.name, "common/form.html", {"fields": details + values}, submit)


def bring_on(session: Session, *, encounter: str, card: str = "", peaceful: bool = False) -> None:
    waited = {each.id: each.state for each in named(session, encounter).cards}

    def tell_of_falls() -> None:
        table = session.table
        game, rulings = table.rules, table.rulings
        fallen = [
            f"{each.name}: {game.sheet(each.state, rulings).status}"
            for each in table.cards
            if each.id in waited
            and game.standing(each.state, rulings) > game.standing(waited[each.id], rulings)
        ]
        if fallen:
            told = "; ".join(fallen[:3])
            session.tell(f"After the time away, {told}. To spare them, Undo and then Mend.")

    session.view.dialog = None
    command = BringOn(encounter, (card,) * bool(card), not peaceful, dice_seed(session))
    play(session, command, tell_of_falls)


def mend(session: Session, *, encounter: str) -> None:
    play(session, Mend(encounter))


def discard(session: Session, *, encounter: str, card: str = "") -> None:
    name = named(session, encounter).name
    play(session, Discard(encounter, (card,) * bool(card)))
    if not card and session.table.encounter(encounter) is None:
        session.view.dialog = None
        session.tell(f"{name} is deleted. Undo brings it back.")


def send_off(session: Session) -> None:
    """Several cards may be meant for an encounter, so then it asks where they go."""
    if len(session.targets) > 1 and session.table.off_stage:
        session.open("send-off-to")
    else:
        _send_off(session, "")


def send_off_to(session: Session, form: Form) -> Dialog:
    places = {"": "Each kind by itself"} | {each.id: each.name for each in session.table.off_stage}
    where = pick("Where", places, id="where", default="")

    def submit() -> None:
        _send_off(session, form.value(where))

    return Dialog("Send off stage", "common/form.html", {"fields": [where]}, submit, "Send off")


def _send_off(session: Session, encounter: str) -> None:
    command = SendOff(tuple(card.id for card in session.targets), encounter)
    session.view.dialog = session.view.selection = None
    play(session, command)


def copy(session: Session, form: Form, *, encounter: str) -> Dialog:
    here, original = session.table, named(session, encounter)
    tables = {
        table.id: table.title + " (this table)" * (table.id == here.id)
        for table in sorted(session.workspace.tables().values(), key=lambda t: t.id == here.id)
        if table.game == here.game and not table.lone
    }
    where = pick("To the table", tables, id="table", default=next(iter(tables)))

    def submit() -> None:
        table_id = form.value(where)
        session.workspace.send(table_id, AddEncounter(original.name, off_stage.copies(original)))
        session.tell(f"{original.name} is copied to {tables[table_id]}.")

    return Dialog(f"Copy {original.name}", "common/form.html", {"fields": [where]}, submit, "Copy")
