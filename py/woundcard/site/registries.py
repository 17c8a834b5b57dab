"""Fetches the pinned npm packages and Python wheels, once, into the cache."""

import platform
import shutil
import sys
from pathlib import Path

from woundcard.site.cache import cached
from woundcard.site.commands import run
from woundcard.site.project import Project, installed_project

REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def node_modules(project: Project | None = None) -> Path:
    """The stock npm packages: `pyodide`, `@pyscript/core/dist`, `axe-core` and the rest."""
    root = (project or installed_project()).root
    lock = root / "package-lock.json"

    def install(directory: Path) -> None:
        shutil.copy(root / "package.json", directory)
        shutil.copy(lock, directory)
        run("npm", "ci", "--ignore-scripts", "--include=dev", cwd=directory)

    # esbuild is a native program.
    machine = f"{sys.platform} {platform.machine()}".encode()
    return cached("npm", [lock.read_bytes(), machine], install) / "node_modules"


def wheels() -> dict[str, Path]:
    """The wheels of the libraries that the site serves, by distribution name."""

    def download(directory: Path) -> None:
        # MarkupSafe has no pure wheel. Any platform's will do, since only its Python is used.
        target = ["--python-version=3.14", "--platform=manylinux_2_28_x86_64"]
        pip = ["-m", "pip", "download", "--no-deps", "--only-binary=:all:", *target]
        run(sys.executable, *pip, "--requirement", REQUIREMENTS, "--dest", directory)

    directory = cached("wheels", [REQUIREMENTS.read_bytes()], download)
    return {wheel.name.partition("-")[0]: wheel for wheel in sorted(directory.glob("*.whl"))}
