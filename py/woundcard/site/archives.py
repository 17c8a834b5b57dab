"""Sets of files in memory, and their zips."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

Files = dict[str, bytes]
"""Contents by relative POSIX path."""


def read_tree(directory: Path, pattern: str) -> Files:
    return {
        path.relative_to(directory).as_posix(): path.read_bytes()
        for path in sorted(directory.rglob(pattern))
        if path.is_file()
    }


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A reproducible zip. It isn't compressed: the host's gzip does that better, and the
    browser inflates faster than Python in WebAssembly."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
