"""Cards coming in by link or file: a preview first, and nothing changes until they are kept."""

from base64 import b64decode
from collections.abc import Callable, Collection
from typing import Any, NamedTuple
from urllib.parse import unquote

from attrs import evolve

from woundcard.engine import Refused, fields, flag, pick
from woundcard.engine.fields import Field
from woundcard.storage.files import Contents, TableExport, check_size, is_ours, read_file
from woundcard.storage.links import INVITE_MARK, MAX_LINK, read_link
from woundcard.table import importing
from woundcard.table.ancestry import Relation, every_card
from woundcard.table.exports import for_export
from woundcard.table.import_commands import Import
from woundcard.table.importing import CONTESTED, ImportPolicy, Plan
from woundcard.table.model import Encounter, Table, TableCard
from woundcard.table.viewers import EVERYTHING
from woundcard.ui import going_live
from woundcard.ui.card.view import CardView, card_view
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.places import go
from woundcard.ui.playing import announce
from woundcard.ui.session import Session
from woundcard.ui.sharing import comparisons, encounter_links
from woundcard.ui.sharing.comparisons import Comparison
from woundcard.ui.view import Arrival, Screen

_PREVIEWED = 60
THEIR_RULINGS = flag("Use the sender's rulings instead", id="their_rulings", default=False)
FOLLOWING = flag("Use the sender's rulings", id="following", default=True)
"""For updating a lone card. It is a separate tick, so its default can't change a GM's table."""


class RulingsNote(NamedTuple):
    """How the rulings of one table here differ from the sender's."""

    place: str
    tick: Field
    differences: list[str]


class Incoming(NamedTuple):
    """One table of an arrival, beside what is here."""

    table: Table
    game_title: str
    whole: Comparison | None
    cards: list[tuple[CardView, list[Comparison]]]
    rulings: list[RulingsNote]


class Button(NamedTuple):
    action: str
    label: str
    replaces: bool = False
    """Whether choosing it loses changes that were made here."""


def show(session: Session, contents: Contents, source: str) -> None:
    view = session.view
    go(session, Screen.ARRIVAL, view.table, view.card)
    view.arrival = Arrival(contents, source, Form())


def open_link(session: Session, *, text: str) -> None:
    if INVITE_MARK in unquote(text[:MAX_LINK]):
        going_live.open_invite(session, text)
        return
    sent = read_link(text)
    if sent.cards or sent.off_stage:
        show(session, Contents((TableExport(sent),)), "a link")
    else:
        session.open("definition-link", game=sent.game, sent=sent)


def paste_link(session: Session, form: Form) -> Dialog:
    field = fields.text("Link", blank=False, longest=4 * MAX_LINK, id="link")

    def submit() -> None:
        open_link(session, text=form.value(field))

    return Dialog("Open a link", "common/form.html", {"fields": [field]}, submit, button="Open")


def open_file(session: Session, *, size: int, base64: str, count: int = 1) -> None:
    session.view.dialog = None
    if count > 1:
        raise Refused("Drop one file at a time.")
    check_size(size)
    if not is_ours(content := b64decode(base64)):
        session.open("import", content=content)
        return
    contents = read_file(content)
    if contents.tables:
        show(session, contents, "a file")
    else:
        backups.restore(session, contents)


def _destination(session: Session, arrival: Arrival) -> Field | None:
    """Where the cards can go, if there is any choice. A file's table is a table already."""
    sent, tables = arrival.contents.tables[0].table, session.workspace.tables()
    if len(arrival.contents.tables) > 1 or sent.id in tables or (sent.id and not sent.lone):
        return None
    same_game = [table for table in tables.values() if table.game == sent.game]
    parties = {table.id: table.title for table in same_game if not table.lone}
    if not parties:
        return None
    options = {"": "A card of its own" if sent.lone else "A new table", **parties}
    default = _likely_table(session, sent, same_game)
    return pick("Table", options, id="destination", default=default if default in parties else "")


def _likely_table(session: Session, sent: Table, tables: list[Table]) -> str:
    """Where most of the cards are already, or else the table on show."""
    ids, on_show = {card.id for card in sent.cards}, session.view.table
    seated = {table.id: sum(card.id in ids for card in every_card(table)) for table in tables}
    holders = [table for table in tables if seated[table.id]]
    if not holders:
        return "" if sent.id else on_show

    def likelihood(table: Table) -> tuple[int, ...]:
        used = session.workspace.timeline(table.id).used
        suits = sent.lone or not table.lone
        return suits, seated[table.id], table.id == on_show, table.lone, used

    best = max(holders, key=likelihood)
    if sent.lone and not best.lone and not sent.id and seated.get(on_show) == 0:
        # A link with nothing new for a hero's table, opened at another, is meant for that other.
        plan = importing.plan_for(sent, {best.id: best}, best.id)
        if plan.relations == {Relation.SAME} and not session.table.lone:
            return on_show
    return best.id


def _plans(session: Session, arrival: Arrival) -> list[Plan]:
    field, tables = _destination(session, arrival), session.workspace.tables()
    destination = str(arrival.form.text(field)) if field else ""
    # A lone card's table that the file also holds is matched with that one, and no other.
    spoken_for = {sent.id for sent, _ in arrival.contents.tables} & tables.keys()
    others = {each: table for each, table in tables.items() if each not in spoken_for}
    plans = [
        importing.plan_for(
            evolve(sent, id="") if session.saves.is_taken(sent.id) else sent,
            tables if sent.id in spoken_for else others,
            destination,
            log,
        )
        for sent, log in arrival.contents.tables
    ]
    timelines = session.workspace.timelines()
    seated = going_live.seated_tables(session)
    return [
        importing.sparing_seats(importing.ignoring_cancelled_changes(plan, timelines), seated)
        for plan in plans
    ]


def _relations(plans: list[Plan]) -> set[Relation]:
    """How the arriving cards compare with those here.

    A table that isn't here counts as new even if it is empty, and so does a lone card that moves to
    another table.
    """
    found = {relation for plan in plans for relation in plan.relations}
    return found | {Relation.NEW for plan in plans if plan.moves or plan.home is None}


def _buttons(plans: list[Plan], kind: str, *, their_rulings: bool) -> list[Button]:
    """The first is the main one, and never loses anything."""
    found, both = _relations(plans), Button("keep-both", "Keep both")
    mine = Button("keep-mine", "Keep mine")
    if found & CONTESTED:
        return [both, Button("keep", f"Use the {kind}’s", replaces=True), mine]
    if Relation.NEWER in found:
        return [Button("keep", "Update"), both]
    if Relation.NEW in found:
        return [Button("keep", "Keep")]
    matches = (match for plan in plans for match in plan.matches)
    if any(each.adds_notes and each.relation is Relation.SAME for each in matches):
        return [Button("keep", "Update")]
    if Relation.OLDER in found:
        return [mine, Button("keep", "Go back to it", replaces=True), both]
    if Relation.SEATED in found:
        return [mine, both]
    return [Button("keep", "Update" if their_rulings else "Open")]


def _rulings_notes(plan: Plan) -> list[RulingsNote]:
    tables = {table.id: (table, FOLLOWING) for table in plan.followers}
    if plan.home and not (plan.whole or plan.seated):
        tables.setdefault(plan.home.id, (plan.home, THEIR_RULINGS))
    return [
        RulingsNote(table.title, tick, differences)
        for table, tick in tables.values()
        if (differences := list(importing.ruling_differences(plan.sent, table)))
    ]


def _ticks(notes: list[RulingsNote]) -> list[Field]:
    """They stay in sight beside the buttons, and so say what they are about."""
    ticks = []
    for tick in (FOLLOWING, THEIR_RULINGS):
        if places := [each.place for each in notes if each.tick is tick]:
            whose = places[0] if len(places) == 1 else f"{places[0]} and others"
            ticks.append(tick._replace(hint=f"They differ from those of {whose}"))
    return ticks


def _ticked(plan: Plan, form: Form) -> list[Field]:
    """A tick counts only where the preview has a difference to show for it."""
    return [note.tick for note in _rulings_notes(plan) if form.value(note.tick)]


def _incoming(session: Session, plan: Plan, kind: str, form: Form) -> Incoming:
    sent, home, timeline = plan.sent, plan.home, session.workspace.timeline
    ticked = _ticked(plan, form)
    coming = {table.id: sent.rulings for table in plan.followers if FOLLOWING in ticked}
    if home and THEIR_RULINGS in ticked:
        coming[home.id] = sent.rulings
    # The cards are shown under the rulings that the main button leaves them with.
    ruled, lands = sent, plan.relations <= {Relation.NEW, Relation.SAME, Relation.NEWER}
    if home and lands and not plan.whole and home.id not in coming:
        ruled = evolve(sent, rulings=home.rulings)
    known: dict[str, list[importing.Match]] = {card.id: [] for card in sent.cards}
    for match in plan.matches:
        if match.table:
            known[match.sent.id].append(match)

    def urgency(card_id: str) -> tuple[bool, bool]:
        found = {match.relation for match in known[card_id]}
        return not found & CONTESTED, found <= {Relation.SAME}

    def compared(match: importing.Match, here: Table) -> Comparison:
        found = comparisons.of_card(match, timeline(here.id), kind, coming.get(here.id))
        theirs, ours = (each.rules.in_play(match.sent.state, each.rulings) for each in (sent, here))
        if here.id in coming or theirs == ours:
            return found
        remark = (
            f"The {kind}’s card was played under other rules. It is listed as yours read it, "
            "so any count of its dying may start afresh."
        )
        return found._replace(remarks=[*found.remarks, remark])

    # What could be lost comes first, and then what would change, so a long list hides neither.
    cards = [
        (
            card_view(session.odds, ruled, card),
            [compared(match, match.table) for match in known[card.id] if match.table],
        )
        for at, card in enumerate(sorted(sent.cards, key=lambda card: urgency(card.id)))
        if at < _PREVIEWED or not urgency(card.id)[0]
    ]
    whole = None
    if home and plan.whole:
        whole = comparisons.of_table(sent, timeline(home.id), plan.whole)
    return Incoming(sent, sent.game_title, whole, cards, _rulings_notes(plan))


def _heroes(plans: list[Plan]) -> list[tuple[TableCard, bool]]:
    """The heroes to offer under "Which one are you?", each with whether it is already here."""
    plan = plans[0]
    if len(plans) > 1 or plan.home or plan.sent.id or plan.sent.lone:
        return []
    own = {match.sent.id for match in plan.matches if match.table}
    heroes = [(card, card.id in own) for card in plan.sent.cards if not card.enemy]
    return sorted(heroes, key=lambda hero: not hero[1])


def context(session: Session) -> dict[str, Any]:
    arrival = session.view.arrival
    assert arrival is not None
    if encounter := encounter_links.encounter_in(arrival):
        return _encounter_context(session, arrival, encounter)
    plans, kind = _plans(session, arrival), arrival.source.rpartition(" ")[2]
    incoming = [_incoming(session, plan, kind, arrival.form) for plan in plans]
    destination = _destination(session, arrival)
    return {
        "arrival": arrival,
        "kind": kind,
        "incoming": incoming,
        "newcomer": not session.workspace.tables(),
        "destination": [destination] if destination else [],
        "heroes": _heroes(plans),
        "moves": plans[0].moves,
        "also_adds": backups.what_it_adds(session, arrival.contents),
        "fields": _ticks([note for each in incoming for note in each.rulings]),
        "buttons": _buttons(plans, kind, their_rulings=arrival.form.value(THEIR_RULINGS)),
    }


def _encounter_context(session: Session, arrival: Arrival, encounter: Encounter) -> dict[str, Any]:
    sent = encounter_links.as_if_seated(arrival.contents.tables[0].table, encounter)
    return {
        "arrival": arrival,
        "kind": "",
        "newcomer": not session.workspace.tables(),
        "incoming": [_incoming(session, Plan(sent, (), None), "", arrival.form)],
        "destination": [encounter_links.destination(session, sent)],
        "heroes": [],
        "moves": False,
        "also_adds": "",
        "fields": [],
        "buttons": [Button("keep", "Keep")],
    }


def _keep(session: Session, choose: Callable[[Collection[Relation]], ImportPolicy]) -> None:
    arrival = session.view.arrival
    if arrival is None:
        raise Refused("There is nothing waiting to be kept.")
    if encounter := encounter_links.encounter_in(arrival):
        encounter_links.keep(session, arrival, encounter)
        return
    plans = _plans(session, arrival)
    taken = Import(session.workspace.timelines(), arrival.source, choose(_relations(plans)))
    for plan in plans:
        ticked = _ticked(plan, arrival.form)
        taken.take(plan, their_rulings=THEIR_RULINGS in ticked, following=FOLLOWING in ticked)
    now = session.saves.tick()
    try:
        for table_id, command in taken.commands:
            announce(session, session.workspace.send(table_id, command, now))
        backups.restore(session, arrival.contents)
    except Refused:
        session.workspace.discard()
        raise
    session.view.receipt = None  # What a link brings is no result of an act that waited here.
    if len(plans) > 1:
        go(session, Screen.HOME)
        session.view.imported = now
    else:
        go(session, Screen.TABLE, *taken.last)


def keep(session: Session, *, replacing: bool = False) -> None:
    def choose(found: Collection[Relation]) -> ImportPolicy:
        if replacing:
            return importing.taking_theirs(found)
        if CONTESTED.intersection(found):
            raise Refused("Yours has just been changed in another tab. Choose again.")
        return importing.LOSING_NOTHING

    _keep(session, choose)


def keep_one(session: Session, *, card: str) -> None:
    """Take one hero out of a party. Any clash, of changes or of rulings, is shown first."""
    arrival = session.view.arrival
    if arrival is None or not (party := arrival.contents.tables[0].table).card(card):
        raise Refused("That character isn't in this party.")
    hero = for_export(party, EVERYTHING._replace(only=[card]))
    arrival = Arrival(Contents((TableExport(hero),)), arrival.source, Form())
    arrival.form.draft["destination"] = ""
    session.view.arrival = arrival
    plans = _plans(session, arrival)
    plain = _relations(plans) <= {Relation.NEW, Relation.SAME, Relation.NEWER}
    if plain and not any(map(_rulings_notes, plans)):
        keep(session)


def keep_mine(session: Session) -> None:
    _keep(session, lambda _found: importing.LOSING_NOTHING)


def keep_both(session: Session) -> None:
    _keep(session, importing.keeping_both)


def decline(session: Session) -> None:
    go(session, Screen.TABLE, session.view.table, session.view.card)
