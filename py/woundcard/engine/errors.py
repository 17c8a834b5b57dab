"""The one way that the rules say no."""


class Refused(Exception):
    """Bad input, or an action that the rules don't allow now. The message gives the reason."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field
        """The id of the form field at fault, if there is one."""
