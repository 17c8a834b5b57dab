"""The GM's list: one line for a creature, chips for a group, and the fallen folded away."""

import zlib
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from woundcard.table.model import Row, Table, TableCard
from woundcard.table.progress import Progress
from woundcard.ui.card import previews
from woundcard.ui.card.forecasts import chance_to_live
from woundcard.ui.card.view import card_view
from woundcard.ui.session import Session

ROWS_A_FRAME = 40


class Marks(NamedTuple):
    """How a card stands in the list, apart from what its own sheet says."""

    as_chip: bool
    acting: bool
    done: bool
    """Its turn has ended, though its place in this round has not gone by."""
    chosen: bool
    selected: bool | None
    chance: str | None


class GroupRow(NamedTuple):
    name: str
    leader: str
    initiative: str
    tag: str
    enemy: bool
    fallen: int
    acting: bool
    spread: bool
    selected: bool | None
    members: list[Markup]


class Rows:
    """Renders rows, and keeps each until its card changes, so a tap costs one row."""

    def __init__(self, templates: jinja2.Environment) -> None:
        self._templates = templates
        self._kept: dict[str, tuple[TableCard, Hashable, Markup]] = {}

    def draw_ahead(self, session: Session) -> list[Callable[[], None]]:
        """If many rows have changed, a small task for each, so that no one frame draws them all."""
        table, view = session.timeline.table, session.view
        kept = ((card, self._kept.get(card.id)) for card in (table.cards if table else ()))
        changed = [card for card, known in kept if known and known[0] is not card]
        if table is None or len(changed) <= ROWS_A_FRAME:
            return []

        def draw(card: TableCard) -> None:
            self._earlier = self._kept
            self._row(
                table,
                card,
                as_chip=bool(card.group) and card.group not in view.spread,
                acting=False,
            )

        return [partial(draw, card) for card in changed]

    def context(self, session: Session) -> dict[str, Any]:
        self._session, table = session, session.table
        view, progress = session.view, Progress(table)
        self._done = set(table.ended)
        kept, self._kept = self._kept, {}
        self._earlier = kept
        self._rulings = tuple(table.rulings.items())
        # Before the first turn is taken, a fallen card at the top is not acting.
        begun = table.turn or not all(map(table.fallen, progress.row))
        acting = progress.row if table.taking_turns and progress.acting and begun else None
        folded = {card.id for card in table.cards if card.id in view.folded and table.fallen(card)}
        lines = [
            line
            for row in progress.rows
            for line in self._lines(table, row, folded, acting=row is acting)
        ]
        fallen = [card for card in table.cards if card.id in folded]
        unfolded = fallen if "" in view.spread else ()
        return {
            "lines": lines,
            "fallen": len(fallen),
            "enemies_fell": any(card.enemy for card in fallen),
            "fallen_rows": [
                self._row(table, card, as_chip=False, acting=False) for card in unfolded
            ],
        }

    def _lines(
        self, table: Table, row: Row, folded: set[str], *, acting: bool
    ) -> Iterator[Markup | GroupRow]:
        view, standing = self._session.view, [card for card in row if card.id not in folded]
        if not standing:
            return
        if not row[0].group:
            yield self._row(table, row[0], as_chip=False, acting=acting)
            return
        spread = row[0].group in view.spread
        lead = next((card for card in standing if not table.fallen(card)), standing[0])
        yield GroupRow(
            row[0].group,
            row[0].id,
            row[0].initiative,
            table.rules.sheet(lead.state, table.rulings).tag,
            row[0].enemy,
            len(row) - len(standing),
            acting,
            spread,
            None if view.selection is None else all(c.id in view.selection for c in standing),
            [self._row(table, card, as_chip=not spread, acting=False) for card in standing],
        )

    def _row(self, table: Table, card: TableCard, *, as_chip: bool, acting: bool) -> Markup:
        session, view = self._session, self._session.view
        marks = Marks(
            as_chip,
            acting,
            card.id in self._done and not table.round_over,
            card.id == view.card,
            None if view.selection is None else card.id in view.selection,
            None if as_chip else chance_to_live(session, card, in_a_row=True),
        )
        # An effect's words name other cards, and a waiting act's result may still be on its way.
        unsettled = card.effects or card.queue or previews.has_held_acts(table, card)
        key = (marks, self._rulings, object() if unsettled else None)
        known = self._earlier.get(card.id)
        if known is None or known[0] is not card or known[1] != key:
            template = self._templates.get_template("table/row.html")
            shown = card_view(session.odds, table, card)
            html = template.render(card_view=shown, marks=marks)
            # The stamp lets the bridge pass over a row that hasn't changed.
            stamped = Markup('<li id="row-{}" data-stamp="{}">{}</li>').format(
                card.id, zlib.crc32(html.encode()), Markup(html)
            )
            known = (card, key, stamped)
        self._kept[card.id] = known
        return known[2]
