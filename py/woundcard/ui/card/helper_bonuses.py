"""The numbers typed for a friend who has no card here. The same friend usually tries again."""

from contextlib import suppress

from woundcard.engine import Refused
from woundcard.engine.fields import Field
from woundcard.storage.documents import Document
from woundcard.ui.session import Session

_BONUSES = Document("helper-bonuses", private=True)


def recall(session: Session, field: Field) -> int | None:
    """The number last typed at this table for the field's skill."""
    saved = session.workspace.document(_BONUSES).get(f"{session.view.table}/{field.skill}")
    with suppress(Refused):
        if isinstance(saved, int):
            return int(field.accept(saved))
    return None


def as_last_typed(session: Session, field: Field) -> Field:
    bonus = recall(session, field) if field.skill else None
    return field if bonus is None else field._replace(default=bonus)


def remember(session: Session, field: Field, bonus: int | None) -> None:
    session.workspace.put(_BONUSES, {f"{session.view.table}/{field.skill}": bonus})
