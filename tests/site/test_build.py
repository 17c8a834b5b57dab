"""What the build writes, and what it refuses."""

import io
import lzma
import re
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.headless import Tab
from support.site import copy_project
from woundcard.site.archives import read_tree
from woundcard.site.build import build
from woundcard.site.cli import main
from woundcard.site.errors import BuildError
from woundcard.site.first_screen import preview_image
from woundcard.site.project import installed_project
from woundcard.site.registries import REQUIREMENTS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    main(["build", str(directory)])
    return directory


def contents(site, name):
    [archive] = site.glob(f"assets/{name}-*.zip.xz")
    return set(zipfile.ZipFile(io.BytesIO(lzma.decompress(archive.read_bytes()))).namelist())


def test_the_app_ships_as_bytecode_without_the_builder(site):
    paths = contents(site, "app")
    assert "woundcard/browser.pyc" in paths
    assert not any(path.endswith(".py") or path.startswith("woundcard/site/") for path in paths)


def test_the_page_names_only_files_that_exist_by_relative_address(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    addresses = re.findall(r'(?:src|href)="([^"#][^"]*)"', page)
    assert len(addresses) > 5
    assert [address for address in addresses if not (site / f"./{address}").is_file()] == []
    assert not any(address.startswith("/") for address in addresses)
    assert "isn't built" not in page


def test_the_page_holds_the_first_screen_that_python_draws(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    assert "".join(Tab().html.split()) in "".join(page.split())


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_a_links_preview_has_a_title_words_and_a_picture(site, monkeypatch, ending):
    page = (site / "index.html").read_text(encoding="utf-8")
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', page))
    assert preview["title"] == "Woundcard"
    assert "character card" in preview["description"]
    assert (site / preview["image"]).is_file()
    monkeypatch.setenv("WOUNDCARD_URL", f"https://example.org/cards{ending}")
    assert preview_image() == f"https://example.org/cards/{preview['image']}"


def test_a_site_address_that_is_not_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("WOUNDCARD_URL", "example.org")
    with pytest.raises(BuildError, match="WOUNDCARD_URL is “example"):
        build(tmp_path)


def test_everything_served_has_its_licence(site):
    licences = (site / "licences.txt").read_text(encoding="utf-8")
    names = "@pyscript/core polyscript pyodide idiomorph lucide-static @fontsource-variable/inter"
    names += " @fontsource/im-fell-english attrs jinja2 markupsafe segno xz-decompress"
    assert [name for name in names.split() if f"=\n{name} " not in licences] == []
    assert "Mozilla Public License Version 2.0" in licences
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in licences


def test_concurrent_builds_from_elsewhere_give_the_same_bytes(site, tmp_path):
    project = copy_project(tmp_path / "elsewhere")
    outputs = [tmp_path / "one", tmp_path / "two"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda output: build(output, project), outputs))
    assert read_tree(outputs[0], "*") == read_tree(outputs[1], "*") == read_tree(site, "*")


def test_the_library_follows_the_apps_imports(site, tmp_path):
    project = copy_project(tmp_path / "project")
    (project.package / "extra.py").write_text("def later():\n    import colorsys, pyscript\n")
    build(tmp_path / "site", project)
    assert {"colorsys.pyc", "pyscript/__init__.pyc"} <= contents(tmp_path / "site", "library")
    assert "colorsys.pyc" not in contents(site, "library")


def test_the_qr_library_is_only_in_its_feature(site):
    feature = contents(site, "feature-qr")
    assert "segno/encoder.pyc" in feature
    assert not feature & (contents(site, "library") | contents(site, "app"))


@pytest.mark.parametrize(
    ("path", "text", "complaint"),
    [
        ("py/woundcard/broken.py", "def (", "woundcard/broken.py"),
        ("py/woundcard/ui/card/broken.html", "{% if %}", "broken.html"),
        ("py/woundcard/eager.py", "import segno", "woundcard.eager imports segno as it loads"),
        ("pyconfig.toml", "features.qr = ['sengo']", "lists sengo"),
        ("static/js/bridge.js", "import './missing.js'", "missing.js"),
    ],
)
def test_a_broken_source_is_named_and_nothing_is_written(tmp_path, path, text, complaint):
    project = copy_project(tmp_path / "project")
    (project.root / path).write_text(text)
    with pytest.raises(BuildError, match=complaint):
        build(tmp_path / "site", project)
    assert not (tmp_path / "site").exists()


def test_another_sites_directory_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="another site's files"):
        main(["build", str(tmp_path)])
    assert read_tree(tmp_path, "*") == {"index.html": b"mine"}


def test_tests_run_on_the_libraries_that_the_site_serves():
    project = tomllib.loads((installed_project().root / "pyproject.toml").read_text("utf-8"))
    tested = set(project["project"]["optional-dependencies"]["dev"])
    served = set(re.findall(r"^(?:attrs|jinja2|segno)==\S+", REQUIREMENTS.read_text(), re.M))
    assert len(served) == 3
    assert served <= tested
