"""The app's own Python and templates, compiled for the browser."""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from woundcard.site.archives import Files, read_tree
from woundcard.site.bytecode import Module, Modules, compile_sources, read_compiled
from woundcard.site.commands import TOOLS, run
from woundcard.site.project import Project


class App(NamedTuple):
    code: Modules
    templates: Modules
    sitecustomize: Module
    main: bytes
    """The source of main.py, which PyScript runs."""
    imports: set[str]


def compile_app(project: Project, pyodide: Path, library: Path, wheels: Mapping[str, Path]) -> App:
    code = {
        f"woundcard/{path}": source
        for path, source in read_tree(project.package, "*.py").items()
        if not path.startswith("site/")
    }
    main = (project.root / "py" / "main.py").read_bytes()
    sources = {**code, **_template_sources(project, wheels), "main.py": main}
    sources |= read_tree(project.root / "static" / "python", "*.py")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "app.zip")
        compile_sources(sources, pyodide, library, output)
        modules = read_compiled(output)
    return App(
        code={name: module for name, module in modules.items() if name.startswith("woundcard")},
        templates={name: module for name, module in modules.items() if name.startswith("tmpl_")},
        sitecustomize=modules["sitecustomize"],
        main=main,
        imports={name for module in modules.values() for name in module.imports},
    )


def _template_sources(project: Project, wheels: Mapping[str, Path]) -> Files:
    path = os.pathsep.join(map(str, [wheels["jinja2"], project.package.parent]))
    with tempfile.TemporaryDirectory() as output:
        compiler = TOOLS / "compile_templates.py"
        run(
            sys.executable, compiler, project.templates, output, PYTHONPATH=path, PYTHONHASHSEED="0"
        )
        return read_tree(Path(output), "*.py")
