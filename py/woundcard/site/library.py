"""The Python library that the site serves: what the app can reach, and nothing else."""

from collections.abc import Mapping
from pathlib import Path

from woundcard.site.archives import Files, read_tree, read_zip
from woundcard.site.bytecode import COMPILER, RUNNER, compile_sources
from woundcard.site.cache import cached

# What the interpreter and Pyodide import from C, from JavaScript or by a computed name.
_ENCODINGS = "ascii cp437 cp1252 latin_1 unicode_escape utf_8 utf_8_sig utf_16 utf_16_be utf_16_le"
RUNTIME_ROOTS = (
    *(f"encodings.{encoding}" for encoding in _ENCODINGS.split()),
    *("_pylong", "_strptime", "copyreg", "site", "traceback", "warnings", "zipimport"),
    *("_pyodide", "_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind"),
    *("pyodide._package_loader", "pyodide.code"),
)

# Other modules name these, but only where the page never goes. The app may still import any of
# them itself, and then gets it.
UNUSED = (
    # Command lines, self-tests and debugging.
    *("_pyrepl", "argparse", "doctest", "getopt", "pdb", "py_compile", "pydoc", "statistics"),
    *("tracemalloc", "unittest"),
    # Second copies of what the interpreter has built in.
    *("_py_abc", "_pydatetime", "_threading_local"),
    *("importlib._bootstrap", "importlib._bootstrap_external"),
    # Processes, threads, sockets and other systems.
    *("concurrent.futures.interpreter", "concurrent.futures.process", "ctypes", "ftplib"),
    *("http.cookiejar", "multiprocessing", "plistlib", "pyodide._nodesock_transport"),
    # Fetching, unpacking and describing installed packages.
    *("importlib.metadata", "tarfile", "urllib.request"),
    # Optional, and slow to load: whatever imports them carries on without.
    *("bz2", "compression.zstd", "lzma", "ssl"),
)


def compiled_library(node_modules: Path, wheels: Mapping[str, Path]) -> Path:
    """The cached bytecode of the whole standard library, the wheels and `pyscript`."""
    pyodide = node_modules / "pyodide"
    stock = pyodide / "python_stdlib.zip"

    def compile_all(directory: Path) -> None:
        files: Files = read_tree(node_modules / "@pyscript/core/src/stdlib", "*.py")
        for archive in (stock, *wheels.values()):
            files |= read_zip(archive)
        sources = {path: text for path, text in files.items() if path.endswith(".py")}
        compile_sources(sources, pyodide, stock, directory / "library.zip")

    # The parents' names are fingerprints of the two lock files.
    pins = sorted({path.parent.name.encode() for path in (node_modules, *wheels.values())})
    return (
        cached("library", [*pins, COMPILER.read_bytes(), RUNNER.read_bytes()], compile_all)
        / "library.zip"
    )
