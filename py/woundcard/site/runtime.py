"""Adds Python to a release, and tells the loader where each part of it is."""

import json
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from woundcard.site.app import CompiledApp
from woundcard.site.archives import compressed, compressed_once, zipped
from woundcard.site.bytecode import Modules
from woundcard.site.features import divide
from woundcard.site.project import Project
from woundcard.site.release import Release

WASM = "pyodide.asm.wasm"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", WASM)


def add_python(
    release: Release,
    project: Project,
    scripts: Mapping[str, str],
    pyodide: Path,
    app: CompiledApp,
    library: Modules,
    left_out: Collection[str],
) -> dict[str, Any]:
    """Add everything that Python needs, and return the values that index.html is rendered with.

    `left_out` names features that this site does without.
    """
    config = tomllib.loads((project.root / "pyconfig.toml").read_text(encoding="utf-8"))
    archives = divide(app, library, config.pop("features"))
    app_zip = release.add_asset("app.zip", zipped(archives.app))
    library_zip = release.add_asset("library.zip", zipped(archives.library))
    feature_zips = {
        name: release.add_asset(f"feature-{name}.zip", zipped(files))
        for name, files in archives.features.items()
        if name not in left_out
    }
    main = release.add_asset("main.py", app.main)
    folder = release.add_asset_folder(
        "pyodide", {name: (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    )
    wasm = folder + WASM
    release.add_compressed_copy(wasm, compressed_once)
    for path in (app_zip, library_zip, *feature_zips.values()):
        release.add_compressed_copy(path, compressed_once if path == library_zip else compressed)
        del release.files[path]

    def download(path: str, source: str = "") -> dict[str, object]:
        source = source or release.sources.get(path, path)
        return {"path": path, "source": source, "size": len(release.files[source])}

    config["interpreter"] = scripts[config["interpreter"]]
    config["files"] = {app_zip: config["files"]["app.zip"]}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    return {
        "main": main,
        "config": config,
        "runtime": {
            "bridge": scripts["bridge.js"],
            "pyscript": scripts["pyscript.js"],
            "pyodide": folder,
            "library": library_zip,
            "lock": {"info": lock["info"], "packages": {}},
            # Files are unpacked one at a time, in this order, so the last to arrive goes last.
            "downloads": [download(path) for path in (main, app_zip, library_zip, wasm)],
            "plainWasm": download(wasm, source=wasm),
            "features": {
                name: {"archive": download(path), "script": scripts.get(f"feature-{name}.js")}
                for name, path in feature_zips.items()
            },
        },
    }
