"""Serves a built site, for one machine or one table's network."""

import gzip
import io
import socket
import sys
import threading
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit

import ifaddr

from woundcard.site.cache import fingerprint

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

# The system's own table may lack these, or have them wrong.
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".xz": "application/x-xz",
}
# As on most hosts: text and WebAssembly, and nothing else.
COMPRESSED = CONTENT_TYPES.keys() - {".woff2", ".xz"}

# Adapters that lead to containers, virtual machines and VPNs, where a phone is unlikely to be.
VIRTUAL_ADAPTERS = (
    *("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "veth", "virbr"),
    *("virtualbox", "vmnet", "vmware", "wg"),
)


class SiteServer(ThreadingHTTPServer):
    """Serves `directory` under `base_path`. Port 0 picks a free one.

    Browsers may keep a file for `max_age` seconds without asking again; GitHub Pages allows 600.
    """

    request_queue_size = 64
    link_host = ""
    """The address that a page on this machine should put in its links, for phones to open."""
    relay_port = 0
    """Where the embedded relay listens. Sockets opened to the site's `relay` are passed to it."""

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

    def do_GET(self) -> None:
        if self.server.relay_port and self.path == f"{self.server.base_path}relay":
            self._pass_to_relay()
        else:
            super().do_GET()

    def _pass_to_relay(self) -> None:
        """On the site's own port, the relay is open to exactly those who can open the site."""
        head = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items())]
        with socket.create_connection((LOOPBACK, self.server.relay_port)) as relay:
            relay.sendall("\r\n".join([*head, "", ""]).encode("latin-1"))
            back = threading.Thread(target=_pipe, args=(relay, self.connection), daemon=True)
            back.start()
            _pipe(self.connection, relay)
            back.join()

    def send_head(self) -> BinaryIO | None:
        if not self.path.startswith(self.server.base_path):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        file = Path(self.translate_path(self.path))
        if urlsplit(self.path).path.endswith("/"):
            file /= "index.html"
        welcome = "gzip" in self.headers.get("Accept-Encoding", "")
        if welcome and file.suffix in COMPRESSED and file.is_file():
            return self._send_gzipped(file)
        return super().send_head()

    def _send_gzipped(self, file: Path) -> BinaryIO | None:
        content = file.read_bytes()
        tag = f'"{fingerprint(content)}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("ETag", tag)
        self.send_header("Vary", "Accept-Encoding")
        if unchanged:
            self.end_headers()
            return None
        body = gzipped(content)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return io.BytesIO(body)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.server.base_path))

    def guess_type(self, path: Any) -> str:
        return CONTENT_TYPES.get(Path(path).suffix) or super().guess_type(path)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        if code < HTTPStatus.BAD_REQUEST:
            self.send_header("Cache-Control", f"max-age={self.server.max_age}")
            self._name_link_host()

    def _name_link_host(self) -> None:
        """In a cookie, since the page itself may be one that was stored on an earlier day."""
        name, host = f"woundcard-link-host-{self.server.server_port}", self.server.link_host
        if host or f"{name}=" in self.headers.get("Cookie", ""):
            expiry = "" if host else "; Max-Age=0"
            self.send_header("Set-Cookie", f"{name}={host}; Path=/; SameSite=Strict{expiry}")

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the address on the screen, rather than a line for each file."""


def _pipe(source: socket.socket, sink: socket.socket) -> None:
    """Copy until either end closes."""
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while chunk := source.recv(65_536):
            sink.sendall(chunk)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


@lru_cache(maxsize=64)
def gzipped(content: bytes) -> bytes:
    """At zlib's default level, as hosts usually are."""
    return gzip.compress(content, compresslevel=6)


def network_addresses() -> list[str]:
    """This machine's addresses on its networks, with the likeliest for a phone to reach first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(ranked, key=lambda each: each[:2])]
