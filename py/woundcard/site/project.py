"""Where the site's sources are: in a checkout, or inside an installed wheel."""

from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).resolve().parent


class Project(NamedTuple):
    root: Path
    """Holds index.html, pyconfig.toml, package.json, static/ and py/main.py."""
    package: Path
    """The `woundcard` package."""

    @property
    def templates(self) -> Path:
        return self.package / "ui" / "templates"


def installed_project() -> Project:
    """The project that this code is part of."""
    in_wheel = _HERE / "project"
    return Project(in_wheel if in_wheel.is_dir() else _HERE.parents[2], _HERE.parent)
