"""The app's own Python, templates and data, compiled for the browser."""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from jinja2 import ModuleLoader

from woundcard.site.archives import Files, read_tree
from woundcard.site.bytecode import Module, Modules, compile_sources, read_compiled
from woundcard.site.commands import TOOLS, run
from woundcard.site.project import Project

DATA_FILES = ("*.csv", "*.json", "*.txt")


class CompiledApp(NamedTuple):
    modules: Modules
    """Code and templates. A template goes by its path, with dots: woundcard.ui.card.dock.html."""
    data: Files
    sitecustomize: Module
    main: bytes
    """The source of main.py, which PyScript runs."""


def compile_app(
    project: Project, pyodide: Path, library: Path, wheels: Mapping[str, Path]
) -> CompiledApp:
    code = _package_files(project, "*.py")
    sources = code | _template_sources(project, wheels)
    sources |= read_tree(project.root / "static" / "python", "*.py")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "app.zip")
        compile_sources(sources, pyodide, library, output)
        compiled = read_compiled(output)
    modules = {name: module for name, module in compiled.items() if name.startswith("woundcard")}
    for name in read_tree(project.templates, "*.html"):
        key = ModuleLoader.get_template_key(name)
        modules[f"woundcard.ui.{name.replace('/', '.')}"] = compiled[key]
    return CompiledApp(
        modules,
        data=_package_files(project, *DATA_FILES),
        sitecustomize=compiled["sitecustomize"],
        main=(project.root / "py" / "main.py").read_bytes(),
    )


def _package_files(project: Project, *patterns: str) -> Files:
    return {
        f"woundcard/{path}": content
        for pattern in patterns
        for path, content in read_tree(project.package, pattern).items()
        if not path.startswith("site/")
    }


def _template_sources(project: Project, wheels: Mapping[str, Path]) -> Files:
    path = os.pathsep.join(map(str, [wheels["jinja2"], project.package.parent]))
    with tempfile.TemporaryDirectory() as output:
        compiler = TOOLS / "compile_templates.py"
        run(
            sys.executable, compiler, project.templates, output, PYTHONPATH=path, PYTHONHASHSEED="0"
        )
        return read_tree(Path(output), "*.py")
