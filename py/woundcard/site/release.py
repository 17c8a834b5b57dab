"""A release's files, gathered in memory and then written out."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from woundcard.site.archives import Files
from woundcard.site.cache import fingerprint
from woundcard.site.errors import BuildError

ASSETS = "assets"
MANUAL = "manual"
PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"


class Release:
    def __init__(self) -> None:
        self.files: Files = {}
        self.sources: dict[str, str] = {}
        """For each file that travels compressed, the address of its compressed copy."""

    def add_asset(self, name: str, content: bytes) -> str:
        """Add a file under a name that changes with its content, and return its address."""
        file = PurePosixPath(name)
        path = f"{ASSETS}/{file.stem}-{fingerprint(content)}{file.suffix}"
        self.files[path] = content
        return path

    def add_asset_folder(self, name: str, files: Files) -> str:
        """The same for files whose own names matter. The address ends in a slash."""
        folder = f"{ASSETS}/{name}-{fingerprint(*files.values())}/"
        self.files |= {folder + path: content for path, content in files.items()}
        return folder

    def add_compressed_copy(self, path: str, compress: Callable[[bytes], bytes]) -> None:
        """The page and the service worker fetch the copy, and unpack it."""
        self.sources[path] = f"{path}.xz"
        self.files[f"{path}.xz"] = compress(self.files[path])

    def write(self, directory: Path) -> None:
        """Replace the release in `directory`, if any. Other files there, such as a CNAME, stay."""
        check_destination(directory)
        # The files that name the others go last, in case the directory is being served.
        for path in sorted(self.files, key=lambda path: path in (PAGE, SERVICE_WORKER)):
            file = directory / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self.files[path])
        built = (each for folder in (ASSETS, MANUAL) for each in (directory / folder).rglob("*"))
        for entry in sorted(built, reverse=True):
            if not entry.is_dir():
                if entry.relative_to(directory).as_posix() not in self.files:
                    entry.unlink()
            elif not any(entry.iterdir()):
                entry.rmdir()


def check_destination(directory: Path) -> None:
    """Refuse to overwrite anything but an earlier release."""
    if directory.exists() and not directory.is_dir():
        raise BuildError(f"{directory} is a file, not a directory.")
    taken = any((directory / name).exists() for name in (PAGE, SERVICE_WORKER, ASSETS))
    if taken and not any((directory / ASSETS).glob("pyscript-*.js")):
        raise BuildError(f"{directory} holds another site's files. Choose an empty directory.")
