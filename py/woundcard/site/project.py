"""Where the site's sources are: in a checkout, or inside an installed wheel."""

from pathlib import Path
from typing import NamedTuple


class Project(NamedTuple):
    root: Path
    """Holds index.html, pyconfig.toml, package.json, docs/, static/ and py/main.py."""
    package: Path
    """The `woundcard` package."""

    @property
    def templates(self) -> Path:
        """A template is any .html file under here, and is named by its path from here."""
        return self.package / "ui"


def installed_project() -> Project:
    """The project that this code is part of."""
    package = Path(__file__).resolve().parents[1]
    from_wheel = package.with_name("woundcard-site")
    return Project(from_wheel if from_wheel.is_dir() else package.parents[1], package)
