"""The installed package works outside a checkout."""

import os
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from support.brokers import echoes
from support.site import copy_project


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Variables under which `woundcard` is one that pip built and installed from a git URL."""
    work = tmp_path_factory.mktemp("package")
    repository = copy_project(work / "repository").root
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Test"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    target = work / "installed"
    install = ["install", "--no-deps", "--target", target, f"git+{repository.as_uri()}"]
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *install], check=True)
    path = os.pathsep.join([str(target / "bin"), os.environ["PATH"]])
    return {**os.environ, "PYTHONPATH": str(target), "PATH": path}


def test_it_imports_builds_and_serves(environment, tmp_path):
    options = {"env": environment, "cwd": tmp_path, "text": True}
    where = "from woundcard.site.project import installed_project; print(installed_project().root)"
    root = subprocess.check_output([sys.executable, "-c", where], **options)
    assert root.startswith(environment["PYTHONPATH"])

    subprocess.run(["woundcard", "build", "site"], check=True, **options)
    command = ["woundcard", "serve", "--port=0"]
    del options["env"]["WOUNDCARD_RELAY"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            address = next(line.split()[-1] for line in server.stdout if "http://" in line)
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.read() == (tmp_path / "site" / "index.html").read_bytes()
            assert echoes(address)
        finally:
            server.send_signal(signal.SIGTERM)
    assert address.startswith("http://127.0.0.1:")
    assert server.returncode == 0
