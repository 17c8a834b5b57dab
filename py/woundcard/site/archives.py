"""Sets of files in memory, their zips, and the compression that the site travels in."""

import io
import lzma
import zipfile
from collections.abc import Mapping
from pathlib import Path

from woundcard.site.cache import cached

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
    """A reproducible zip. Its entries aren't compressed, so Python reads them where they lie."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def compressed(content: bytes) -> bytes:
    """As xz, which is a quarter smaller than gzip and which no host unpacks on the way."""
    return lzma.compress(content, check=lzma.CHECK_CRC32)


def compressed_once(content: bytes) -> bytes:
    """The same, kept in the cache: for what is large and seldom changes."""
    entry = cached("xz", [content], lambda folder: (folder / "xz").write_bytes(compressed(content)))
    return (entry / "xz").read_bytes()
