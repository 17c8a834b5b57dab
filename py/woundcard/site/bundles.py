"""The site's scripts, styles and fonts."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from woundcard.site.archives import Files, read_tree
from woundcard.site.commands import TOOLS, run
from woundcard.site.project import Project

OLDEST_BROWSERS = {"Chrome": "112", "Firefox": "121", "Safari": "16.4"}
"""What the bundles are compiled for, and what the page names to an older browser."""


class Bundles(NamedTuple):
    entries: Files
    """One file for each entry in tools/bundle.mjs."""
    fonts: Files
    """Already named by their content, as the styles know them."""
    packages: list[str]
    """The npm packages that went in."""


def bundle(project: Project, node_modules: Path) -> Bundles:
    with tempfile.TemporaryDirectory() as output:
        targets = (name.lower() + version for name, version in OLDEST_BROWSERS.items())
        static = project.root / "static"
        report = run("node", TOOLS / "bundle.mjs", node_modules, static, output, *targets)
        entries = read_tree(Path(output), "*.js") | read_tree(Path(output), "*.css")
        return Bundles(entries, read_tree(Path(output), "*.woff2"), json.loads(report))
