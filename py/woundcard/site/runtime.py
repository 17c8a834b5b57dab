"""Pyodide, and the wheels that it installs on demand, as the site serves them."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from woundcard.site.bytecode import importable_zip
from woundcard.site.library import Library
from woundcard.site.release import Release

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def add_pyodide(release: Release, pyodide: Path) -> str:
    files = {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    return release.add_asset_folder("pyodide", files)


def add_wheel(release: Release, wheel: Path) -> str:
    """An installer reads a wheel's name, so the hash goes in its folder's."""
    return release.add_asset_folder("wheel", {wheel.name: wheel.read_bytes()}) + wheel.name


def add_micropip(
    release: Release, pyodide: Path, library: Library, wheels: Mapping[str, Path]
) -> dict[str, Any]:
    """Add micropip, and return a Pyodide lock file that knows no other package."""
    stock = json.loads((pyodide / "pyodide-lock.json").read_bytes())

    def entry(path: str, **changes: object) -> dict[str, object]:
        sha256 = hashlib.sha256(release.files[path]).hexdigest()
        return {**stock["packages"]["micropip"], "file_name": path, "sha256": sha256, **changes}

    name = "library-on-demand"
    rest = release.add_asset(f"{name}.zip", importable_zip(library.on_demand.values()))
    packages = {
        "micropip": entry(add_wheel(release, wheels["micropip"]), depends=[name]),
        name: entry(rest, name=name, version="1", imports=[], package_type="cpython_module"),
    }
    return {"info": stock["info"], "packages": packages}
