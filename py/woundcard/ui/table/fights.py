"""Starting and ending a fight, and its order."""

from collections.abc import Iterator
from contextlib import suppress

from woundcard.engine import Action, Refused, Standing, text
from woundcard.engine.fields import Field, Values
from woundcard.engine.words import listed
from woundcard.table import initiative, labels, ordering, waiting
from woundcard.table.certain import certain_words
from woundcard.table.commands import Act, EndFight, GiveTurn, Reorder, SetInitiative, StartFight
from woundcard.table.fights import is_cleared_away
from woundcard.table.model import Line, Row, Table, rows_of
from woundcard.table.off_stage import names_and_counts, warning_of_missing
from woundcard.table.paragraphs import told_once
from woundcard.table.previews import BUDGET, within
from woundcard.table.progress import Progress
from woundcard.ui.card import previews
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.home import backups
from woundcard.ui.playing import play
from woundcard.ui.session import Session
from woundcard.ui.table import look_ahead, party
from woundcard.ui.view import Screen

_QUICK_STEPS = 500
_MOST_LINES = 60
_MOST_TO_SEE_TO = 3


def dice_seed(session: Session) -> int:
    """A random seed for a command to carry, so that it throws the same dice on any copy."""
    return session.host.die(2**30)


def _listed_rows(table: Table) -> list[Row]:
    return [row for row in rows_of(table.cards) if not all(map(table.fallen, row))]


def _score_fields(rows: list[Row]) -> list[Field]:
    return [
        text(f"Initiative of {row[0].row_name}", id=row[0].id, default=row[0].initiative)
        for row in rows
    ]


def _changed_scores(form: Form, fields: list[Field]) -> dict[str, str]:
    typed = {each.id: initiative.accept(str(form.text(each)), each.id) for each in fields}
    return {each.id: typed[each.id] for each in fields if typed[each.id] != each.default}


def start_fight(session: Session, form: Form) -> Dialog:
    table = session.table
    rows = _listed_rows(table)
    fields = _score_fields(rows)
    name = text("Name of the fight", id="@name", default=table.fight.name if table.fight else "")

    def start() -> None:
        scores = _changed_scores(form, fields)
        # Among rows with no numbers, an enemy would go first whatever it rolled.
        numbered = any(scores.get(each.id, each.default) for each in fields)
        play(
            session, StartFight(form.value(name), scores, dice_seed(session) if numbered else None)
        )

    context = {
        "rows": list(zip(rows, fields, strict=True)),
        "rolls": table.rules.initiative is not None and any(row[0].enemy for row in rows),
        "name": name,
        "acting": None,
    }
    title = table.fight.name if table.fight and table.fight.name else "Start a fight"
    return Dialog(title, "table/order.html", context, start, "Start fight")


def order(session: Session, form: Form) -> Dialog:
    table = session.table
    rows = _listed_rows(table)
    fields = _score_fields(rows)

    def sort() -> None:
        if scores := _changed_scores(form, fields):
            play(session, SetInitiative(scores) if table.turn else StartFight(scores=scores))

    context = {
        "rows": list(zip(rows, fields, strict=True)),
        "rolls": False,
        "name": None,
        "acting": {card.id for card in Progress(table).row if table.taking_turns},
    }
    return Dialog("Turn order", "table/order.html", context, sort, "Done")


def give_turn(session: Session, *, card: str) -> None:
    play(session, GiveTurn(card))


def shift_row(session: Session, *, card: str, by: int) -> None:
    """Move a row past its neighbour in the dialog, which doesn't list the fallen."""
    shown = [row[0].id for row in _listed_rows(session.table)]
    if card in shown and 0 <= (to := shown.index(card) + by) < len(shown):
        leaders = [row[0].id for row in rows_of(session.table.cards) if row[0].id != card]
        leaders.insert(leaders.index(shown[to]) + (by > 0), card)
        play(session, Reorder(tuple(leaders)))


def is_on(table: Table) -> bool:
    """Whether there is a fight to end, whether or not anyone started one."""
    return table.fight is not None or table.has_foes


def end_fight(session: Session) -> None:
    """One tap, unless the game's own ending has something to ask."""
    ending = session.table.rules.fight_ending
    if ending and any(not field.hidden for field in ending.fields):
        session.open("ending")
    else:
        _end(session, {})


def ending_form(session: Session, form: Form) -> Dialog:
    action = session.table.rules.fight_ending
    if action is None:
        raise Refused("This game has no ending of its own to play.")
    fields = [field for field in action.fields if not field.hidden]
    told: list[tuple[Line, bool]] = []
    table, killed = ordering.as_things_stand(session.table), set[str]()
    with suppress(Refused):
        killed = _sure_to_die(session, table, action, form.values(fields))
        told = list(_what_it_does(session, action, form.values(fields)))
        if warning := warning_of_missing(table, action, form.values(fields)):
            told.append((Line(warning), True))
    cleared = (e for e in table.cards if e.enemy and (e.id in killed or is_cleared_away(table, e)))
    context = {
        "action": action,
        "fields": fields,
        "held_for": ordering.is_held_up(session.table) and waiting.cause(session.table),
        "cleared": names_and_counts(cleared),
        "warnings": told_once(line for line, worse in told if worse),
        "lines": told_once(line for line, worse in told if not worse),
    }

    def submit() -> None:
        _end(session, form.values(fields))

    label = labels.of_ending(session.table)
    return Dialog(label, "table/ending.html", context, submit, label)


def _sure_to_die(session: Session, table: Table, action: Action, values: Values) -> set[str]:
    """The enemies whom the game's own ending kills."""
    game, rulings, dead = table.rules, table.rulings, set()
    for card in table.cards:
        if card.enemy and action.when(card.state, rulings):
            found = previews.of(session.odds, table, card, Act(action.id, {card.id: dict(values)}))
            if found and {game.standing(each, rulings) for each in found.states} == {Standing.DEAD}:
                dead.add(card.id)
    return dead


def _what_it_does(session: Session, action: Action, values: Values) -> Iterator[tuple[Line, bool]]:
    """What the action would do to each hero, and to any enemy who may fall, die or wake."""
    table, standing = ordering.as_things_stand(session.table), session.table.rules.standing
    for card in table.cards:
        stays = not (card.enemy and is_cleared_away(table, card))
        if stays and action.when(card.state, table.rulings):
            act = Act(action.id, {card.id: dict(values)})
            later = look_ahead.behind_a_held_turn(session.table, card.id, act)
            if not card.enemy and (warning := within(BUDGET, later)):
                yield Line(warning, card.name), True
            found = previews.of(session.odds, table, card, act)
            if found is None:
                continue
            now = previews.as_shown(session.odds, table, card).state
            said, change = previews.sentences(found), previews.change(table, now, found)
            if card.queue and not said:
                # Behind a waiting roll, only what holds for all of its results can be told.
                said = within(_QUICK_STEPS, certain_words(table, card, act)) or []
                said += [f"In all: {change.text}."] * change.moves
                said += look_ahead.lasting_harms_in_words(table, now, found.states)
                said.append(f"First comes {waiting.cause(table, [card])}.")
            ends = {standing(each, table.rulings) for each in (now, *found.states)}
            if said and (len(ends) > 1 or not card.enemy):
                yield Line(" ".join(said), card.name), change.worse


def _end(session: Session, values: Values) -> None:
    view = session.view

    def offer_the_rest() -> None:
        view.open_card("")
        view.selection = None
        view.fight_ended = session.timeline.undo[-1].command, since

    since = session.timeline.written
    play(session, EndFight(dict(values)), offer_the_rest)


def offer_rest_when_ready(session: Session) -> None:
    """End fight may wait for rolls, and ask some of its own. The offer of a rest follows them."""
    view, table = session.view, session.timeline.table
    if table and view.dialog and view.dialog.name == "after-fight":
        # A player's Undo of the last roll has put the end of the fight back in the queue.
        for held in (each for each in table.held if isinstance(each, EndFight)):
            view.dialog, view.fight_ended = None, (held.id, session.timeline.written)
    if view.fight_ended is None or (table and any(card.queue for card in table.cards)):
        return
    (command, since), view.fight_ended = view.fight_ended, None
    stands = any(step.command == command for step in session.timeline.undo)
    if stands and table and table.cards and not table.fight and view.screen is Screen.TABLE:
        session.open("after-fight", since=since, backup=backups.offer_now(session))


def after_fight(session: Session, _form: Form, *, since: int, backup: bool = False) -> Dialog:
    table, timeline = session.table, session.timeline
    lines = list(timeline.latest(min(_MOST_LINES, timeline.written - since)))[::-1]
    standing, at_risk = table.rules.standing, look_ahead.of_going_on(session)
    dying, out = (
        [card for card in table.cards if standing(card.state, table.rulings) is each]
        for each in (Standing.DYING, Standing.DOWN)
    )
    in_danger = [card for card in table.cards if card.id in at_risk and card not in dying]
    # A dead hero may have a last way to be saved, which a rest would pass by.
    dead = (card for card in table.cards if table.fallen(card) and not card.enemy)
    to_save = [card for card in dead if table.rules.sheet(card.state, table.rulings).due]
    context = {
        "lines": told_once(line for line in lines if line.card),
        "backup": backup,
        "warnings": list(at_risk.values()),
        "down": listed(card.name for card in (*dying, *out) if card.id not in at_risk),
        "to_see_to": [*dying, *in_danger, *to_save][:_MOST_TO_SEE_TO],
        "rests": [
            each for each in party.on_offer(table) if not each.ends_fight and each.id != "wait"
        ],
    }
    return Dialog("The fight is over", "table/after-fight.html", context, lambda: None, "Done")
