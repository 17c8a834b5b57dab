"""The site's scripts, styles and fonts."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from woundcard.site.archives import Files, read_tree
from woundcard.site.commands import TOOLS, run
from woundcard.site.project import Project


class Bundles(NamedTuple):
    files: Files
    """Each named by its content."""
    entries: dict[str, str]
    """The file of each entry in tools/bundle.mjs."""
    packages: list[str]
    """The npm packages that went in."""


def bundle(project: Project, node_modules: Path) -> Bundles:
    with tempfile.TemporaryDirectory() as output:
        report = run("node", TOOLS / "bundle.mjs", node_modules, project.root / "static", output)
        return Bundles(read_tree(Path(output), "*"), **json.loads(report))
