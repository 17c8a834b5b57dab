"""How far a round has got: who is acting, who has had their turn, and who is still to come.

A table stores only the exceptions to its order, so that a long list costs a tap nothing to save.
"""

from collections.abc import Iterator

from woundcard.table.model import Row, Table, current_row, rows_of


class Progress:
    def __init__(self, table: Table) -> None:
        self.rows = rows_of(table.cards)
        at = current_row(self.rows, table.turn)
        self.row: Row = self.rows[at] if self.rows and not table.order_open else ()
        """The row that has the turn, if any."""
        passed = {card.id for row in self.rows[:at] for card in row}
        self.ended = passed.difference(table.owed).union(table.ended)
        self.begun = set(table.begun).union(card.id for card in self.row) - self.ended
        if table.starts_a_turn_next:
            self.begun.clear()

    @property
    def acting(self) -> Row:
        return self.left_in(self.row)

    def left_in(self, row: Row) -> Row:
        """The cards of a row whose turn has not ended."""
        return tuple(card for card in row if card.id not in self.ended)

    def to_come(self) -> Iterator[Row]:
        """The other rows that have a turn left, in the order that they will take it."""
        return filter(None, (self.left_in(row) for row in self.rows if row is not self.row))

    def place(self, card_id: str) -> int:
        """-1 if the card has had its turn in this round, 0 if it is acting, and 1 otherwise."""
        return -1 if card_id in self.ended else 0 if card_id in self.begun else 1


def acting_order(table: Table) -> list[Row]:
    """The rows as they will act: the present one, the rest of this round, then the next round."""
    progress = Progress(table)
    return sorted(
        progress.rows,
        key=lambda row: 2 if not progress.left_in(row) else int(row is not progress.row),
    )


def next_to_act(table: Table) -> Row:
    """The row that Next turn leads to, as things stand. Empty if nobody can act."""
    progress = Progress(table)
    for rows in (progress.to_come(), progress.rows):
        for row in rows:
            if not all(map(table.fallen, row)):
                return row
    return ()
