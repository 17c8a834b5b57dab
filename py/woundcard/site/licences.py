"""licences.txt: the terms of everything third-party that the site serves."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from woundcard.site.archives import read_zip

PREAMBLE = """\
Woundcard serves the software, fonts and icons below, each under its own licence.

Pyodide's source, with that of the C libraries built into it, is at
https://github.com/pyodide/pyodide. It contains CPython, copyright the Python Software Foundation.
Python's library is served compiled and trimmed. PyScript is served without its plugins, its package
cache and its watch on the page. xz-decompress is based on xzwasm, copyright Steve Sanderson, and
contains walloc, copyright 2020 Igalia, S.L., both under the MIT licence, and XZ Embedded, which
Lasse Collin and Igor Pavlov put in the public domain. MQTT.js comes with its dependencies built in,
under the MIT and ISC licences and, for Feross Aboukhadijeh's ieee754, the BSD 3-Clause licence.
"""

# These wheels aren't served. They carry the texts that Pyodide's own package lacks.
TEXT_ONLY = {"micropip": "Pyodide's licence", "typing_extensions": "CPython's licence"}


def licences(node_modules: Path, packages: Iterable[str], wheels: Mapping[str, Path]) -> str:
    sections = [_npm_section(node_modules / name) for name in sorted(packages)]
    for name, wheel in wheels.items():
        title = TEXT_ONLY.get(name) or " ".join(wheel.name.split("-")[:2])
        sections.append(_section(title, _wheel_terms(wheel)))
    return "\n".join([PREAMBLE, *sections])


def _npm_section(package: Path) -> str:
    about = json.loads((package / "package.json").read_bytes())
    terms = [file.read_text(encoding="utf-8") for file in sorted(package.glob("LICEN[CS]E*"))]
    return _section(f"{about['name']} {about['version']} ({about['license']})", terms)


def _wheel_terms(wheel: Path) -> Iterator[str]:
    for path, content in read_zip(wheel).items():
        if PurePosixPath(path).name.startswith("LICENSE"):
            yield content.decode()


def _section(title: str, terms: Iterable[str]) -> str:
    return "\n".join(["=" * 80, title, "=" * 80, *terms])
