"""Builds the static site."""

import base64
import hashlib
import json
import tomllib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jinja2

from woundcard.site import registries
from woundcard.site.app import App, compile_app
from woundcard.site.archives import read_tree
from woundcard.site.bundles import bundle
from woundcard.site.bytecode import importable_zip
from woundcard.site.cache import fingerprint
from woundcard.site.icons import sprite
from woundcard.site.library import Library, compiled_library, trim
from woundcard.site.licences import licences
from woundcard.site.project import Project, installed_project
from woundcard.site.release import ASSETS, PAGE, SERVICE_WORKER, Release, check_destination
from woundcard.site.runtime import add_micropip, add_pyodide, add_wheel


def build(directory: Path, project: Project | None = None) -> None:
    """Write the site to `directory`. The same sources give the same bytes."""
    project = project or installed_project()
    check_destination(directory)
    with ThreadPoolExecutor() as pool:
        fetching_wheels = pool.submit(registries.wheels)
        node_modules = registries.node_modules(project)
        bundling = pool.submit(bundle, project, node_modules)
        pyodide, wheels = node_modules / "pyodide", fetching_wheels.result()
        whole_library = compiled_library(node_modules, wheels)
        app = compile_app(project, pyodide, whole_library, wheels)
        bundles = bundling.result()

    release = Release()
    worker = bundles.entries.pop(SERVICE_WORKER)
    release.files |= {f"{ASSETS}/{name}": content for name, content in bundles.fonts.items()}
    release.files |= _fixed_files(project)
    served = [*bundles.packages, "pyodide", "lucide-static"]
    release.files["licences.txt"] = licences(node_modules, served, wheels).encode()

    scripts = {name: release.add_asset(name, content) for name, content in bundles.entries.items()}
    library = trim(whole_library, app.imports)
    values = _add_python(release, project, scripts, pyodide, app, library, wheels)
    values["sprite"] = sprite(project.templates, node_modules / "lucide-static")
    name = fingerprint(worker, _page(project, "", values), *release.files.values())
    page = _page(project, name, values)
    release.files[SERVICE_WORKER] = _describe(release, name, page) + worker
    release.files[PAGE] = page
    release.write(directory)


def _fixed_files(project: Project) -> dict[str, bytes]:
    """What an installed copy of the site knows by a lasting address."""
    static = project.root / "static"
    icons = {
        f"static/icons/{name}": icon for name, icon in read_tree(static / "icons", "*").items()
    }
    return {**icons, "manifest.webmanifest": (static / "manifest.webmanifest").read_bytes()}


def _add_python(
    release: Release,
    project: Project,
    scripts: Mapping[str, str],
    pyodide: Path,
    app: App,
    library: Library,
    wheels: Mapping[str, Path],
) -> dict[str, Any]:
    """Add everything that Python needs, and return the values that index.html is rendered with."""
    at_start = {**library.at_start, "sitecustomize": app.sitecustomize}
    zips = {"app.zip": app.code, "templates.zip": app.templates, "library.zip": at_start}
    paths = {name: release.add_asset(name, importable_zip(zips[name].values())) for name in zips}
    main = release.add_asset("main.py", app.main)
    folder = add_pyodide(release, pyodide)
    config = tomllib.loads((project.root / "pyconfig.toml").read_text(encoding="utf-8"))
    config["interpreter"] = scripts[config["interpreter"]]
    config["files"] = {paths[source]: target for source, target in config["files"].items()}
    downloads = [f"{folder}pyodide.asm.wasm", *paths.values(), main]
    return {
        "scripts": scripts,
        "main": main,
        "config": config,
        "qr_wheel": add_wheel(release, wheels["segno"]),
        "runtime": {
            "bridge": scripts["bridge.js"],
            "pyscript": scripts["pyscript.js"],
            "pyodide": folder,
            "library": paths["library.zip"],
            "lock": add_micropip(release, pyodide, library, wheels),
            "sizes": {path: len(release.files[path]) for path in downloads},
        },
    }


def _page(project: Project, name: str, values: Mapping[str, Any]) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(project.root),
        comment_start_string="<!--unbuilt-->",
        comment_end_string="<!--/unbuilt-->",
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(PAGE).render(values, build=name).encode()


def _describe(release: Release, name: str, page: bytes) -> bytes:
    """The constant that the service worker begins with."""
    files = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in release.files.items()
    }
    description = json.dumps({"build": name, "page": page.decode(), "files": files})
    return f"const RELEASE = {description};\n".encode()
