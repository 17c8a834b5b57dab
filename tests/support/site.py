"""For tests of the build and of the built site."""

import json
import shutil
import textwrap
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from woundcard.site.project import Project, installed_project

READY = "html[data-state=ready]"
PLAIN_HOST = "table.test"


def copy_project(destination: Path) -> Project:
    """A copy of the site's sources, for a test to change and build."""
    root = installed_project().root
    for folder in ("docs", "py", "static"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(root / folder, destination / folder, ignore=ignore)
    for file in (
        "index.html",
        "pyconfig.toml",
        "pyproject.toml",
        "package.json",
        "package-lock.json",
    ):
        shutil.copy(root / file, destination)
    return Project(destination, destination / "py" / "woundcard")


def run_python(page: Page, code: str) -> Any:
    """Run `code` in the page's own interpreter, and return its last expression, through JSON."""
    result = page.evaluate(
        """async (code) => {
            const loader = await import(document.querySelector("script[type=module]").src);
            const pyodide = await loader.loadPyodide();
            const value = await pyodide.runPythonAsync(code, { globals: pyodide.toPy({}) });
            return pyodide.pyimport("json").dumps(value);
        }""",
        textwrap.dedent(code),
    )
    return json.loads(result)
