"""Serves a built site, for one machine or one table's network."""

import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

# The system's own table may lack these, or have them wrong.
CONTENT_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class SiteServer(ThreadingHTTPServer):
    """Serves `directory` under `base_path`. Port 0 picks a free one.

    Browsers may keep a file for `max_age` seconds without asking again; GitHub Pages allows 600.
    """

    request_queue_size = 64

    def __init__(
        self,
        directory: Path,
        host: str = LOOPBACK,
        port: int = 0,
        base_path: str = "/",
        max_age: int = 0,
    ) -> None:
        super().__init__((host, port), partial(_Handler, directory=str(directory)))
        self.base_path = base_path
        self.max_age = max_age

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.server_port}{self.base_path}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A tab that closes in mid-download is no error.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    server: SiteServer

    def send_head(self) -> BinaryIO | None:
        if not self.path.startswith(self.server.base_path):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.base_path))

    def guess_type(self, path: Any) -> str:
        return CONTENT_TYPES.get(Path(path).suffix) or super().guess_type(path)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        if code < HTTPStatus.BAD_REQUEST:
            self.send_header("Cache-Control", f"max-age={self.server.max_age}")

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the address on the screen, rather than a line for each file."""


def network_addresses() -> list[str]:
    """This machine's addresses that others on its networks can reach."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [each for each in found if isinstance(each, str) and not each.startswith("127.")]
