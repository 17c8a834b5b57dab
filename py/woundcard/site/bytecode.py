"""Python modules compiled for the browser, and which of them need which."""

import json
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from woundcard.site.archives import Files, read_zip, zipped
from woundcard.site.commands import TOOLS, run

RUNNER = TOOLS / "run-pyodide.mjs"
COMPILER = TOOLS / "compile_bytecode.py"


class Module(NamedTuple):
    path: str
    bytecode: bytes
    imports: Collection[str]
    """Whatever it may import, even inside a function."""
    requires: Collection[str]
    """What it always imports as it loads."""
    built_in: bool
    """The interpreter has its own frozen copy."""


Modules = dict[str, Module]
"""By dotted name."""


def compile_sources(sources: Files, pyodide: Path, standard_library: Path, output: Path) -> None:
    """Compile with the browser's own Python, under Node. `read_compiled` reads `output`."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (work / "sources.zip").write_bytes(zipped(sources))
        run("node", RUNNER, pyodide, standard_library, COMPILER, cwd=work)
        output.write_bytes((work / "bytecode.zip").read_bytes())


def read_compiled(archive: Path) -> Modules:
    files = read_zip(archive)
    return {
        name: Module(bytecode=files[about["path"]], **about)
        for name, about in json.loads(files["modules.json"]).items()
    }


def is_within(name: str, packages: Iterable[str]) -> bool:
    return f"{name}.".startswith(tuple(f"{package}." for package in packages))


def reachable(
    modules: Mapping[str, Module], roots: Iterable[str], avoiding: Collection[str]
) -> Modules:
    """`roots`, their packages and all that they may import. The packages in `avoiding` are left
    out, unless a module can't load without them."""
    found: Modules = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in modules and name not in found:
            module = found[name] = modules[name]
            waiting += (name.rpartition(".")[0], *module.requires)
            waiting += (each for each in module.imports if not is_within(each, avoiding))
    return found


def bytecode_files(modules: Iterable[Module]) -> Files:
    return {module.path: module.bytecode for module in modules if not module.built_in}
