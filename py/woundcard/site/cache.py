"""The build's cache: directories named by what went into them, shared by concurrent builds."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def fingerprint(*parts: bytes) -> str:
    """A short name that changes whenever any part does."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()[:12]


def cached(name: str, inputs: Iterable[bytes], fill: Callable[[Path], object]) -> Path:
    """The directory that `fill` makes from `inputs`. It appears whole or not at all."""
    root = Path(os.environ.get("WOUNDCARD_CACHE") or user_cache_path("woundcard")).resolve()
    entry = root / f"{name}-{fingerprint(*inputs)}"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(entry.with_suffix(".lock")):
        if not entry.is_dir():
            with tempfile.TemporaryDirectory(dir=root) as scratch:
                draft = Path(scratch, name)
                draft.mkdir()
                fill(draft)
                draft.rename(entry)
    return entry
