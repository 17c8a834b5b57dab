"""The Makefile, the addresses that `serve` prints, and the workflow."""

import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from woundcard.site import cli, server
from woundcard.site.bundles import OLDEST_BROWSERS
from woundcard.site.project import installed_project

ROOT = installed_project().root
HOSTING = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")

# Stand-ins: an interpreter that calls itself 3.9, and one whose `venv` and `pip` do no real work.
OLD_PYTHON = f"""#!/bin/sh
exec {sys.executable} -c "import sys; sys.version_info = (3, 9); $2"
"""
NEW_PYTHON = f"""#!/bin/sh
case "$*" in
  -c*) exec {sys.executable} "$@";;
  "-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python;;
  "-m pip install"*) touch .venv/has-packages;;
  *) exit 1;;
esac
"""


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)

    def run(*arguments):
        options = {"cwd": tmp_path, "env": {"PATH": os.environ["PATH"]}, "text": True}
        return subprocess.run(["make", *arguments], capture_output=True, **options)

    return run


@pytest.mark.parametrize(("lan", "on"), [("1", True), ("0", False), ("no", False), ("", False)])
def test_only_a_yes_opens_the_site_to_the_network(make, lan, on):
    command = make("--dry-run", "serve", f"LAN={lan}").stdout.splitlines()[-1]
    assert command.split() == [".venv/bin/woundcard", "serve", "--port", "8000", *["--lan"] * on]


def test_an_old_python_is_named_and_a_newer_one_replaces_its_venv(make, tmp_path):
    for name in ("python", "pip"):
        program(tmp_path / ".venv" / "bin" / name, OLD_PYTHON)
    refused = make(".venv/installed", f"PYTHON={program(tmp_path / 'old', OLD_PYTHON)}")
    assert refused.returncode
    assert "needs Python 3.11 or later" in refused.stderr

    mended = make(".venv/installed", f"PYTHON={program(tmp_path / 'new', NEW_PYTHON)}")
    assert mended.returncode == 0, mended.stderr
    assert (tmp_path / ".venv" / "bin" / "python").read_text() == NEW_PYTHON
    assert (tmp_path / ".venv" / "has-packages").exists()


def test_on_windows_make_and_the_docs_look_in_scripts(make, monkeypatch):
    assert ".venv/Scripts/woundcard serve" in make("--dry-run", "serve", "OS=Windows_NT").stdout
    served = []
    monkeypatch.setattr(cli, "_serve", lambda *options: served.append(options))
    [arguments] = re.findall(r"^\.venv\\Scripts\\woundcard (.+)", HOSTING, re.MULTILINE)
    cli.main(arguments.split())
    assert served == [(8000, False)]


def serve_lan(monkeypatch, **adapters):
    """Run `serve --lan` on a machine with these adapters, but listening only on loopback."""
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    hosts = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(cli, "EVERY_INTERFACE", server.LOOPBACK)
    monkeypatch.setattr(cli, "_build", lambda directory, relay: None)
    monkeypatch.setenv("WOUNDCARD_RELAY", "off")
    monkeypatch.setattr(cli.signal, "signal", lambda *handler: None)
    monkeypatch.setattr(server.SiteServer, "serve_forever", lambda it: hosts.append(it.link_host))
    cli.main(["serve", "--lan", "--port=0"])
    return hosts[0]


def test_the_first_address_is_the_one_that_phones_can_open(monkeypatch, capsys):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}
    assert serve_lan(monkeypatch, **adapters, wlan0="192.168.1.20") == "192.168.1.20"
    printed = re.findall(r"http://([\d.]+)", capsys.readouterr().out)
    assert printed == ["192.168.1.20", "172.17.0.1", "127.0.0.1"]


def test_a_machine_on_no_network_says_so(monkeypatch, capsys):
    assert serve_lan(monkeypatch, lo="127.0.0.1") == ""
    assert "on no network" in capsys.readouterr().out


def test_the_workflow_uses_no_action_from_before_node_24():
    first_on_24 = {"checkout": 5, "setup-node": 5, "setup-python": 6}
    first_on_24 |= {"upload-pages-artifact": 5, "deploy-pages": 5}
    workflow = (ROOT / ".github" / "workflows" / "deploy.yml").read_text(encoding="utf-8")
    used = dict(re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflow))
    assert used.keys() == first_on_24.keys()
    assert [name for name, version in used.items() if int(version) < first_on_24[name]] == []


def test_the_docs_name_the_browsers_that_the_page_does():
    for name, version in OLDEST_BROWSERS.items():
        assert re.search(rf"^\| {name}[^|]*\| {version} \|", HOSTING, re.MULTILINE), name
