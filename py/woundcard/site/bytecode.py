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


def reachable(
    modules: Mapping[str, Module], roots: Iterable[str], avoiding: Collection[str]
) -> Modules:
    """`roots`, their packages and all that they may import, short of the packages in `avoiding`."""
    avoided = tuple(f"{name}." for name in avoiding)
    found: Modules = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in modules and name not in found:
            found[name] = modules[name]
            waiting.append(name.rpartition(".")[0])
            waiting += (each for each in found[name].imports if not f"{each}.".startswith(avoided))
    return found


def importable_zip(modules: Iterable[Module]) -> bytes:
    return zipped({module.path: module.bytecode for module in modules if not module.built_in})
