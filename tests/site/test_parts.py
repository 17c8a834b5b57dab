"""The builder's small parts, without the registries."""

import gzip
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from woundcard.site.archives import read_tree
from woundcard.site.bytecode import Module, reachable
from woundcard.site.cache import cached
from woundcard.site.cli import main
from woundcard.site.errors import BuildError
from woundcard.site.icons import sprite
from woundcard.site.release import Release
from woundcard.site.server import SiteServer


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WOUNDCARD_CACHE", str(tmp_path))


def test_concurrent_builds_fill_a_cache_entry_once(empty_cache):
    fills = []
    with ThreadPoolExecutor(8) as pool:
        entries = set(pool.map(lambda _: cached("entry", [b"pins"], fills.append), range(8)))
    assert (len(entries), len(fills)) == (1, 1)
    assert cached("entry", [b"other pins"], fills.append) not in entries


def test_an_interrupted_download_is_not_cached(empty_cache):
    def interrupted(directory):
        (directory / "half").touch()
        raise ConnectionError

    with pytest.raises(ConnectionError):
        cached("entry", [], interrupted)
    entry = cached("entry", [], lambda directory: (directory / "whole").touch())
    assert list(read_tree(entry, "*")) == ["whole"]


def test_a_module_brings_its_packages_and_imports_but_not_the_avoided():
    imports = {"a": ["b"], "a.x": ["pdb.y", "pdbx", "in_c"], "b": ["a"]}
    names = [*imports, "pdb", "pdb.y", "pdbx", "unused"]
    modules = {name: Module("", b"", imports.get(name, []), [], built_in=False) for name in names}
    assert set(reachable(modules, ["a.x"], avoiding=["pdb"])) == {"a", "a.x", "b", "pdbx"}
    assert set(reachable(modules, ["pdb"], avoiding=["pdb"])) == {"pdb"}
    modules["unused"] = Module("", b"", ["pdb"], requires=["pdb"], built_in=False)
    assert set(reachable(modules, ["unused"], avoiding=["pdb"])) == {"unused", "pdb"}


def test_a_rebuild_replaces_the_old_release_and_keeps_the_owners_files(tmp_path):
    for version in (b"old", b"new"):
        release = Release()
        release.add_asset("pyscript.js", version)
        release.add_asset_folder("wheel", {"segno.whl": version})
        release.files[f"manual/{version.decode()}.html"] = version
        release.write(tmp_path)
        (tmp_path / "CNAME").touch()
    assert read_tree(tmp_path, "*") == {**release.files, "CNAME": b""}
    assert len(list((tmp_path / "assets").iterdir())) == 2


def test_the_sprite_holds_each_icon_in_use_once_and_refuses_an_unknown_one(tmp_path):
    (tmp_path / "icons").mkdir()
    for name in ("undo-2", "unused"):
        (tmp_path / "icons" / f"{name}.svg").write_text(
            '<svg\n class="x">\n <path d="M9" />\n</svg>'
        )
    (tmp_path / "card.html").write_text('{{ icon("undo-2") }} {{ icon("undo-2", "big") }}')
    symbol = '<symbol id="icon-undo-2" viewBox="0 0 24 24"><path d="M9" /></symbol>'
    assert sprite(tmp_path, tmp_path) == symbol

    (tmp_path / "dock.html").write_text('{{ icon("undo-9") }}')
    with pytest.raises(BuildError, match=r"dock\.html uses the icon 'undo-9'"):
        sprite(tmp_path, tmp_path)


def test_the_server_keeps_to_loopback_its_path_and_its_directory(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "python.wasm").touch()
    (tmp_path / "outside.txt").touch()
    with SiteServer(tmp_path / "site", base_path="/cards/") as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def get(path):
            connection = HTTPConnection("127.0.0.1", server.server_port)
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.headers["Content-Type"]

        assert server.server_address[0] == "127.0.0.1"
        assert get("/cards/python.wasm") == (200, "application/wasm")
        assert get("/python.wasm")[0] == get("/cards/../outside.txt")[0] == 404
        server.shutdown()


def test_the_server_compresses_only_text_and_webassembly(tmp_path):
    names = ["index.html", "a.css", "a.mjs", "a.wasm", "a.zip", "a.whl", "a.xz", "a.woff2"]
    for name in names:
        (tmp_path / name).write_bytes(bytes(1000))
    with SiteServer(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def get(name, **headers):
            connection = HTTPConnection("127.0.0.1", server.server_port)
            connection.request("GET", f"/{name}", headers={"Accept-Encoding": "gzip", **headers})
            with connection.getresponse() as response:
                return response.status, response.headers, response.read()

        assert [name for name in names if get(name)[1]["Content-Encoding"]] == names[:4]
        _, headers, body = get("?from=chat")
        assert gzip.decompress(body) == bytes(1000)
        assert get("", **{"If-None-Match": headers["ETag"]})[0] == 304
        assert get("a.wasm", **{"Accept-Encoding": "identity"})[2] == bytes(1000)
        server.shutdown()


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Can't listen on port {port}"):
            main(["serve", "--port", str(port)])
