"""Runs the programs that the build relies on."""

import os
import shutil
import subprocess
from pathlib import Path

from woundcard.site.errors import BuildError

TOOLS = Path(__file__).with_name("tools")


def run(program: str, *arguments: str | Path, cwd: Path | None = None, **environment: str) -> bytes:
    """The program's output. A failure raises `BuildError` with the program's own words."""
    executable = shutil.which(program)
    if executable is None:
        raise BuildError(f"Building needs Node.js 20 or later, and {program} isn't on the PATH.")
    done = subprocess.run(
        [executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True
    )
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stderr.decode(errors='replace').strip()}")
    return done.stdout
