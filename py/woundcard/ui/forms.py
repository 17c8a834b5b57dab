"""Forms and the dialogs that hold them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from woundcard.engine import Refused
from woundcard.engine.fields import Field, Kind


@define
class Form:
    """What has been typed so far. A field that is untouched follows its default."""

    draft: dict[str, str | list[str]] = Factory(dict)
    error: Refused | None = None
    memory: dict[str, Any] = Factory(dict)
    """What the dialog keeps for as long as it is open, such as how things stood at first."""
    on_close: Callable[[], None] | None = None
    """Runs if the dialog is closed with its form unsent."""
    on_hide: Callable[[], None] | None = None
    """Runs if the page goes out of sight with the dialog open. It may never come back."""

    def text(self, field: Field) -> str | list[str]:
        """What a field's control holds."""
        if field.id in self.draft:
            return self.draft[field.id]
        if field.several:
            return [str(each) for each in field.default or ()]
        if field.kind is Kind.FLAG:
            return "on" if field.default else ""
        if field.default is None and field.options and not field.optional:
            return next(iter(field.options))
        return "" if field.default is None else str(field.default)

    def value(self, field: Field) -> Any:
        return field.parse(self.text(field))

    def values(self, fields: tuple[Field, ...] | list[Field]) -> dict[str, Any]:
        return {field.id: self.value(field) for field in fields}

    def faults(self, field: Field) -> bool:
        return self.error is not None and self.error.field == field.id


class Dialog(NamedTuple):
    """What a dialog holds."""

    title: str
    template: str
    context: Mapping[str, Any]
    submit: Callable[[], None] | None = None
    """Runs when the dialog's form is sent. The dialog then closes, unless this refuses."""
    button: str = "Save"
    follows: Sequence[str] = ()
    """What else sending the form would change. It stays in sight, above the button."""
    foot: str = ""
    """A template, given the same context, that stays in sight there too."""
