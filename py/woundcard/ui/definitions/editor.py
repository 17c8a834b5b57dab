"""The form that defines a game, built from its declared rulings, with its odds as the GM types."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from woundcard import games
from woundcard.engine import Game, Refused, flag
from woundcard.engine.fields import Field, Kind
from woundcard.engine.words import counted
from woundcard.ui import known_definitions, undone_together
from woundcard.ui.card import prices
from woundcard.ui.card.ruling_controls import RulingView, take_up_unsaved, tell_not_in_force
from woundcard.ui.definitions import drift, keeping
from woundcard.ui.forms import Dialog, Form
from woundcard.ui.known_definitions import OWN, PRESET, Definition
from woundcard.ui.playing import play
from woundcard.ui.session import Session

_THEN = "@then"


class RulingGroup(NamedTuple):
    title: str
    views: list[RulingView]
    summary: str


class Draft:
    """A definition as the form has it so far."""

    def __init__(self, game: Game[Any], start: Definition, form: Form, *, preset: bool) -> None:
        self.game, self.start, self._form = game, start, form
        typed, views, faults = dict(start), {}, {}
        settled = _settled(game, start, preset=preset)
        begun = {each.tie for each in game.rulings if each.tie and each.id in form.draft}
        # An untouched control shows its default under what has been picked for the others.
        for ruling in sorted(game.rulings, key=lambda each: each.follows is not None):
            value = settled.get(ruling.id, ruling.default_under(typed))
            if ruling.follows and ruling.tie in begun:
                form.draft.setdefault(ruling.id, form.text(ruling.field._replace(default=value)))
            views[ruling.id] = view = RulingView.of(ruling, value, form)
            try:
                typed[ruling.id] = view.typed(form)
            except Refused as refusal:
                faults[ruling.id] = refusal
        self.views = [views[each.id] for each in game.rulings_shown(typed)]
        self.faults = {
            each: faults[each] for each in (v.ruling.id for v in self.views) if each in faults
        }
        self._typed = typed
        if not self.faults:
            try:
                game.check_rulings(typed)
            except Refused as refusal:
                self.faults[refusal.field] = refusal

    @property
    def name(self) -> str:
        return self.game.variant(self._typed)

    def rulings(self) -> Definition:
        for refusal in self.faults.values():
            raise refusal
        return self.game.accept_rulings(self._typed)

    def is_changed(self) -> bool:
        with suppress(Refused):
            return self.rulings() != self.game.accept_rulings(self.start)
        return True

    def followed(self) -> dict[str, list[str]]:
        """What has changed along with a ruling, in words, by the id of that one."""
        found: dict[str, list[str]] = {}
        for ruling in (view.ruling for view in self.views):
            value = ruling.of(self._typed)
            untouched = ruling.id not in self._form.draft
            if ruling.follows and untouched and value != ruling.of(self.start):
                told = f"{ruling.title}: {ruling.describe(value)}."
                found.setdefault(ruling.follows[0].id, []).append(told)
        return found

    def groups(self) -> list[RulingGroup]:
        by_title: dict[str, list[RulingView]] = {}
        for view in self.views:
            by_title.setdefault(view.ruling.group, []).append(view)
        return [
            RulingGroup(title, views, self._summary(views)) for title, views in by_title.items()
        ]

    def _summary(self, views: list[RulingView]) -> str:
        if any(view.ruling.id in self.faults for view in views):
            return "Needs a fix"
        for view in views:
            if view.field.kind is Kind.ROWS:
                return counted(len(view.rows), "row")
        if len(views) == 1:
            return views[0].ruling.describe(views[0].ruling.of(self._typed))
        return "Changed" * any(view.edited(self._form) for view in views)


def _settled(game: Game[Any], start: Definition, *, preset: bool) -> Definition:
    """The values that are the GM's, and so follow no other ruling.

    A definition leaves out whatever equals its default, typed or not. So in any but a preset,
    every answer that was on show counts as theirs.
    """
    shown = set() if preset else {each.id for each in game.rulings_shown(start)}
    ties = {each.tie for each in game.rulings if each.tie and each.id in start}
    return {
        each.id: each.of(start)
        for each in game.rulings
        if each.id in start or each.id in shown or each.tie in ties
    }


def draft_key(game: str, which: str, *, anew: bool = False) -> str:
    return repr((game, which, anew))


def _take_up_draft(session: Session, form: Form, game: Game[Any], about: str) -> None:
    """An unsaved edit comes back, but for rows and untouched rules that have been saved since."""
    earlier = session.view.unsaved.get(about, form)
    take_up_unsaved(session, form, about)
    was, now = earlier.memory["start"], form.memory["start"]
    # A draft names a row by its place, which may now be another row's.
    saved = {
        each.id
        for each in game.rulings
        if each.of(was) != each.of(now)
        and (
            each.field.kind is Kind.ROWS
            or not RulingView.of(each, each.of(was), earlier).edited(earlier)
        )
    }
    if saved:
        form.draft = {k: v for k, v in form.draft.items() if k.partition(".")[0] not in saved}
        form.memory["taken_up"] = bool(form.draft)


def start_again(session: Session) -> None:
    if opened := session.view.dialog:
        opened.form.draft = {}
        session.open(opened.name, **opened.args)


def _dialog(
    session: Session,
    form: Form,
    draft: Draft,
    ticks: list[Field],
    save: Callable[[Definition], None],
    *,
    at_the_table: bool = False,
) -> Dialog:
    game, found = draft.game, []
    drifts = drift.of(session, game, [session.table] if at_the_table else [])
    if not draft.faults:
        after = draft.rulings()
        found = prices.of_a_change(session, game, draft.start, after, at_the_table=at_the_table)

    def submit() -> None:
        if drift.settle(session, form, game, drifts):
            return
        sharing, rulings = form.draft.pop(_THEN, None), draft.rulings()
        save(rulings)
        form.draft = {}
        if sharing:
            session.open("share-definition", game=game.id, rulings=rulings)

    context = {
        **drift.context(form, drifts),
        "rulings": draft.views,
        "groups": draft.groups(),
        "faults": draft.faults,
        "followed": draft.followed(),
        "ticks": ticks,
        "taken_up": form.memory.get("taken_up") and draft.is_changed(),
        "prices": found,
    }
    template, foot = "definitions/editor.html", "definitions/editor-foot.html"
    return Dialog(draft.name, template, context, submit, button="", foot=foot)


def edit(session: Session, form: Form, *, game: str, which: str, anew: bool = False) -> Dialog:
    """The form for one of the GM's own games. A preset, or with `anew` a copy, starts a new one."""
    rules, workspace = games.load(game), session.workspace
    if "start" not in form.memory:
        start = known_definitions.find(workspace, rules, which)
        is_new = anew or not which.startswith(OWN)
        start = keeping.with_a_free_name(session, rules, start) if is_new else start
        form.memory |= {"start": start, "was": None if is_new else rules.variant(start)}
    _take_up_draft(session, form, rules, draft_key(game, which, anew=anew))
    draft = Draft(rules, form.memory["start"], form, preset=which.startswith(PRESET))
    was = form.memory["was"]
    same = keeping.playing(session, rules, draft.start) if was else []
    changed = keeping.with_changes_of_their_own(session, rules, draft.start) if was else []
    offers = [
        (keeping.update_tick(tables, changed=tables is changed), tables)
        for tables in (same, changed)
        if tables
    ]

    def save(rulings: Definition) -> None:
        assert rules.named_by
        name = rules.variant(rulings)
        if name != was and OWN + name in known_definitions.by_key(workspace, rules):
            raise Refused(f"Another of your games is named “{name}”.", rules.named_by.id)
        chosen = [table for tick, tables in offers if form.value(tick) for table in tables]
        keeping.update(session, rules, chosen, rulings)
        if was:
            known_definitions.forget(workspace, rules, was)
        known_definitions.keep(workspace, rules, rulings)
        session.say(f"{name} is saved.")
        session.open("definition", game=game, which=OWN + name)

    def close() -> None:
        if draft.is_changed():
            way_back = "Edit the game again" if was else "Start from the same game again"
            session.tell(f"Not saved: your changes. {way_back} to finish.", refused=True)

    form.on_close = close
    return _dialog(session, form, draft, [tick for tick, _ in offers], save)


def edit_in_play(session: Session, form: Form) -> Dialog:
    """The form for the definition that the table on show is playing."""
    table, workspace = session.table, session.workspace
    start = form.memory.setdefault("start", table.rulings)
    _take_up_draft(session, form, table.rules, table.id)
    presets = (table.rules.accept_rulings(each.rulings) for each in table.rules.presets)
    draft = Draft(table.rules, start, form, preset=start in presets)
    kept = known_definitions.kept(workspace, table.rules).get(draft.name)
    # A kept definition that isn't what this table played is some other game, or a later one.
    other = kept is not None and kept != draft.start
    label = f"Replace your other “{draft.name}”" if other else "Keep it in Your games too"
    keep = flag(label, id="@replace" if other else "@keep", default=not other)

    def save(rulings: Definition) -> None:
        command = keeping.in_full(table.rules, rulings)
        if rulings != table.rulings:
            play(session, command)
        if form.value(keep):
            definitions = known_definitions.document_of(table.game)
            with undone_together.with_step(workspace, command.id, definitions):
                known_definitions.keep(workspace, table.rules, rulings)

    def close() -> None:
        # This form is also for trying out a rule's price, so only Save puts it in force.
        if draft.is_changed():
            tell_not_in_force(session, "your changes")

    form.on_close = close
    return _dialog(session, form, draft, [keep], save, at_the_table=True)
