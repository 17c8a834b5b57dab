"""Makes imports quick in the browser. Python runs this first, before Pyodide's own modules.

It uses only what the interpreter has built in, since anything else would load the slow way.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
from _frozen_importlib import FrozenImporter, ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

ZIP_ENTRY = b"PK\x03\x04"
ZIP_ENTRY_HEADER = 30
PYC_HEADER = 16
ROOT = "/lib/bytecode"
"""Where every module says that it is. Only data files are really there."""
SELDOM_USED = ("_colorize", "attr.validators", "attrs.validators")
"""Libraries import these slow modules at start-up. Each runs only once something in it is used."""


class BytecodeZip:
    """Imports from one of the build's zips, which are uncompressed and hold bytecode and data.

    zipimport would do, but it searches the path, then reads and unmarshals each module twice.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._files: dict[str, slice] = {}
        with open(path, "rb") as file:
            archive = memoryview(file.read())
        self._archive: memoryview | None = archive
        entry = 0
        while archive[entry : entry + 4] == ZIP_ENTRY:
            name = entry + ZIP_ENTRY_HEADER
            content = name + int.from_bytes(archive[entry + 26 : entry + 28], "little")
            entry = content + int.from_bytes(archive[entry + 18 : entry + 22], "little")
            member = str(archive[name:content], "utf-8")
            if member.endswith(".pyc"):
                self._files[member] = slice(content + PYC_HEADER, entry)
            else:
                _write_data(f"{ROOT}/{member}", archive[content:entry])

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.pyc" in self._files
        file = f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc"
        if file not in self._files:
            return None
        spec = ModuleSpec(name, self, origin=f"{ROOT}/{file}", loader_state=file)  # type: ignore[arg-type]
        spec.has_location = True
        if is_package:
            spec.submodule_search_locations = [f"{ROOT}/{stem}"]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        def on_first_use(name: str) -> object:
            del module.__dict__["__getattr__"]
            self._run(module)
            return getattr(module, name)

        if module.__name__ in SELDOM_USED:
            module.__dict__["__getattr__"] = on_first_use
        else:
            self._run(module)

    def _run(self, module: ModuleType) -> None:
        assert module.__spec__
        bytecode = self._read(self._files[module.__spec__.loader_state])
        exec(marshal.loads(bytecode), module.__dict__)

    def release(self) -> None:
        """Give back the zip's megabytes. The few modules that come later are read from its file."""
        self._archive = None

    def _read(self, part: slice) -> bytes | memoryview:
        if self._archive is not None:
            return self._archive[part]
        with open(self._path, "rb") as file:
            file.seek(part.start)
            return file.read(part.stop - part.start)


def _write_data(path: str, content: memoryview) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(content)


def import_from(path: str) -> BytecodeZip:
    sys.meta_path.insert(sys.meta_path.index(FrozenImporter) + 1, finder := BytecodeZip(path))
    return finder


def finish_starting() -> None:
    """What start-up made lives for ever, so no collection need look at it."""
    # The app's zip stays in memory: its games and templates are still to be imported.
    _LIBRARY.release()
    gc.freeze()
    gc.enable()


gc.disable()
_LIBRARY = import_from(sys.path[0])
