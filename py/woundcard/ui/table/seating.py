"""Who sits at a table: adding, removing, ordering and selecting."""

from attrs import evolve

from woundcard.engine import flag, number, pick
from woundcard.table import roster
from woundcard.table.model import MAX_CARDS, current_row, rows_of
from woundcard.table.transaction import Transaction
from woundcard.ui.home.tables import NAME
from woundcard.ui.session import Dialog, Event, Session, dialog, on
from woundcard.ui.view import Dock, OpenDialog

_CROWD = 4


@dialog("add")
def add(session: Session, popup: OpenDialog) -> Dialog:
    game, form = session.table.rules, popup.form
    presets = {f"enemy{at}": enemy for at, enemy in enumerate(game.enemies)}
    kinds = {"hero": "A hero", **{key: f"Enemy: {each.name}" for key, each in presets.items()}}
    kind = pick("Who", kinds, id="@kind", default="hero")
    preset = presets.get(str(form.text(kind)))
    name = NAME._replace(default=preset and preset.name)
    count = number("How many", 1, MAX_CARDS, id="@count", default=1)
    typed = str(form.text(count)).strip()
    crowd = typed.isdecimal() and len(typed) < 5 and int(typed) >= _CROWD
    chips = flag("As chips in one row", hint="Minions share a turn", id="@chips", default=crowd)
    usual = preset.setup if preset else {}
    setup = [field._replace(default=usual.get(field.id, field.default)) for field in game.setup]

    def submit() -> None:
        card = roster.new_card(game, form.value(name), form.values(setup), enemy=bool(preset))
        card = evolve(card, group=card.name if form.value(chips) and preset else "")
        many = form.value(count) if preset else 1
        label = f"Add {card.name}" + (f" × {many}" if many > 1 else "")
        session.perform(label, lambda play: roster.add(play, card, many))

    fields = [kind, name, *([count, chips] if preset else []), *setup]
    return Dialog("Add to the table", "common/form.html", {"fields": fields}, submit, "Add")


@on("remove")
def remove(session: Session, _event: Event) -> None:
    cards = session.targets
    session.perform(
        "Remove", lambda play: roster.remove(play, [card.id for card in cards]), on=cards
    )
    session.view.popup = session.view.selection = None


@on("clear-fallen")
def clear_fallen(session: Session, _event: Event) -> None:
    table = session.table
    fallen = [card.id for card in table.cards if card.enemy and table.fallen(card)]
    session.perform("Clear away fallen enemies", lambda play: roster.remove(play, fallen))


@dialog("order")
def order(session: Session, popup: OpenDialog) -> Dialog:
    rows = rows_of(session.table.cards)
    scores = [
        number(f"Initiative of {row[0].row_name}", -99, 999, id=row[0].id, optional=True)
        for row in rows
    ]

    def sort() -> None:
        given = popup.form.values(scores)
        ranked = sorted(given, key=lambda leader: (given[leader] is None, -(given[leader] or 0)))

        def from_the_top(play: Transaction) -> None:
            roster.reorder(play, ranked)
            roster.give_turn(play, ranked[0])

        if any(score is not None for score in given.values()):
            session.perform("Turn order", from_the_top)

    context = {
        "rows": [(row[0].row_name, score) for row, score in zip(rows, scores, strict=True)],
        "acting": current_row(rows, session.table.turn),
    }
    return Dialog("Turn order", "table/order.html", context, sort, "Done")


@on("shift")
def shift_row(session: Session, event: Event) -> None:
    leaders = [row[0].id for row in rows_of(session.table.cards)]
    if event["card"] in leaders:
        at = leaders.index(event["card"])
        leaders.insert(max(0, at + int(event["by"])), leaders.pop(at))
        session.perform("Turn order", lambda play: roster.reorder(play, leaders))


@on("give-turn")
def give_turn(session: Session, event: Event) -> None:
    session.perform("Give the turn", lambda play: roster.give_turn(play, event["card"]))


@on("selecting")
def toggle_selecting(session: Session, _event: Event) -> None:
    view = session.view
    view.selection, view.dock = frozenset() if view.selection is None else None, Dock()
    session.spoken.append("Done selecting." if view.selection is None else "Selecting.")


@on("select")
def select(session: Session, event: Event) -> None:
    """Toggle a card, a group or a side. Several at once leave out the fallen."""
    table, view = session.table, session.view
    card = table.card(event.get("card") or view.card)
    standing = [each for each in table.cards if not table.fallen(each)]
    if "side" in event:
        ids = {each.id for each in standing if each.enemy == (event["side"] == "enemies")}
    elif "group" in event:
        ids = {each.id for each in standing if each.group == event["group"]}
    else:
        ids = {card.id} if card else set()
    selection = view.selection or frozenset()
    view.selection = selection - ids if ids <= selection else selection | ids
    session.spoken.append(f"{len(view.selection)} selected.")
