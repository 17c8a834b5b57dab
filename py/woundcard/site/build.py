"""Builds the static site."""

import base64
import hashlib
import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jinja2

from woundcard.site import registries
from woundcard.site.app import compile_app
from woundcard.site.archives import read_tree
from woundcard.site.bundles import OLDEST_BROWSERS, bundle
from woundcard.site.bytecode import read_compiled
from woundcard.site.cache import fingerprint
from woundcard.site.first_screen import NO_FIRST_SCREEN, first_screen, preview_image
from woundcard.site.icons import sprite
from woundcard.site.library import compiled_library
from woundcard.site.licences import licences
from woundcard.site.manual import manual
from woundcard.site.project import Project, installed_project
from woundcard.site.relay import OFF, chosen_relay, other_origin
from woundcard.site.release import ASSETS, PAGE, SERVICE_WORKER, Release, check_destination
from woundcard.site.runtime import add_python


def build(directory: Path, project: Project | None = None, relay: str = "") -> None:
    """Write the site to `directory`. The same sources and relay give the same bytes."""
    project, relay = project or installed_project(), relay or chosen_relay()
    check_destination(directory)
    image = preview_image()
    with ThreadPoolExecutor() as pool:
        fetching_wheels = pool.submit(registries.wheels)
        node_modules = registries.node_modules(project)
        bundling = pool.submit(bundle, project, node_modules)
        drawing = pool.submit(first_screen, project)
        pyodide, wheels = node_modules / "pyodide", fetching_wheels.result()
        library = compiled_library(node_modules, wheels)
        app = compile_app(project, pyodide, library, wheels)
        bundles = bundling.result()

    release = Release()
    worker = bundles.entries.pop(SERVICE_WORKER)
    release.files |= {f"{ASSETS}/{name}": content for name, content in bundles.fonts.items()}
    release.files |= _fixed_files(project)
    served = [*bundles.packages, "pyodide", "lucide-static"]
    release.files["licences.txt"] = licences(node_modules, served, wheels).encode()

    left_out = ["live"] if relay == OFF else []
    for feature in left_out:
        bundles.entries.pop(f"feature-{feature}.js", None)
    scripts = {name: release.add_asset(name, content) for name, content in bundles.entries.items()}
    values = add_python(release, project, scripts, pyodide, app, read_compiled(library), left_out)
    values |= {"relay": "" if relay == OFF else relay, "relay_origin": other_origin(relay)}
    values |= {"scripts": scripts, "oldest_browsers": OLDEST_BROWSERS}
    values |= {"first_screen": drawing.result(), "preview_image": image}
    release.files |= manual(project.root / "docs", scripts["manual.css"])
    values["sprite"] = sprite(project.templates, node_modules / "lucide-static")
    name = fingerprint(worker, _page(project, "", values), *release.files.values())
    # From a stored release Python starts quickly, and the first screen would only slow the paint.
    stored_page = _page(project, name, values | {"first_screen": NO_FIRST_SCREEN})
    release.files[SERVICE_WORKER] = _describe(release, name, stored_page) + worker
    release.files[PAGE] = _page(project, name, values)
    release.write(directory)


def _fixed_files(project: Project) -> dict[str, bytes]:
    """What an installed copy of the site knows by a lasting address."""
    static = project.root / "static"
    icons = {
        f"static/icons/{name}": icon for name, icon in read_tree(static / "icons", "*").items()
    }
    return {**icons, "manifest.webmanifest": (static / "manifest.webmanifest").read_bytes()}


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
    sources = {path: path for path in release.files if path not in release.sources.values()}
    files = {
        path: {"source": source, "integrity": _integrity(release.files[source])}
        for path, source in (sources | release.sources).items()
    }
    description = json.dumps({"build": name, "page": page.decode(), "files": files})
    return f"const RELEASE = {description};\n".encode()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
