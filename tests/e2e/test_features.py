"""Features that stay out of the first visit, tried on one that has every kind of part."""

import pytest
from playwright.sync_api import expect

from support.player import Player
from support.site import copy_project, run_python
from woundcard.site.build import build

FILES = {
    "py/woundcard/ui/zoo/__init__.py": """
import csv, decimal, hashlib, hmac, io, random, secrets, statistics, unicodedata, uuid, zipfile
from pathlib import Path

def tour():
    text = Path(__file__).with_name("beasts.csv").read_bytes().decode("cp1252")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("beasts", text)
    return [
        list(csv.reader(io.StringIO(text), csv.Sniffer().sniff(text))),
        zipfile.ZipFile(packed).read("beasts").decode() == text,
        hashlib.sha256(b"abc").hexdigest()[:8],
        len(hmac.digest(secrets.token_bytes(), uuid.uuid4().bytes, "sha256")),
        random.Random(1).randint(1, 20),
        str(statistics.mean(map(decimal.Decimal, "12"))),
        unicodedata.normalize("NFKC", "１２"),
    ]
""",
    "py/woundcard/ui/zoo/beasts.csv": "name;hp\nZoë;22\n",
    "py/woundcard/ui/zoo/sign.html": "Mind the {{ beast }}",
    "static/js/features/zoo.js": "export const roar = () => 'Grr';",
}
SIGN = """
    from woundcard.browser import CompiledTemplates
    from woundcard.ui.templating import environment

    environment(CompiledTemplates()).get_template("zoo/sign.html").render(beast="<owlbear>")
"""


@pytest.fixture(scope="module")
def zoo(tmp_path_factory, serve):
    work = tmp_path_factory.mktemp("zoo")
    project = copy_project(work / "project")
    for path, text in FILES.items():
        (project.root / path).parent.mkdir(exist_ok=True)
        (project.root / path).write_text(text, "cp1252" if path.endswith(".csv") else "utf-8")
    with (project.root / "pyconfig.toml").open("a") as config:
        config.write('zoo = ["woundcard.ui.zoo"]\n')
    build(work / "site", project)
    return serve(work / "site").url()


def test_code_libraries_data_templates_and_script_come_when_wanted(new_page, zoo, page_problems):
    page = new_page(base_url=zoo)
    Player(page).visit()
    specs = "[importlib.util.find_spec(name) for name in ('woundcard.ui.zoo', 'statistics')]"
    assert run_python(page, f"import importlib.util; {specs}") == [None, None]
    with pytest.raises(Exception, match="TemplateNotFound"):
        run_python(page, SIGN)

    # The first try at the script fails, which a browser remembers.
    page.route("**/feature-zoo-*.js", lambda route: route.abort(), times=1)
    page.wait_for_function("() => woundcardFeatures.want('zoo') === 'ready'")
    assert "feature-zoo" in page_problems.pop()
    assert run_python(page, "from woundcard.ui.zoo import tour; tour()") == [
        [["name", "hp"], ["Zoë", "22"]],
        *(True, "ba7816bf", 32, 5, "1.5", "12"),
    ]
    assert run_python(page, SIGN) == "Mind the &lt;owlbear&gt;"
    assert run_python(page, "import js; js.woundcardFeatures.scripts.zoo.roar()") == "Grr"


def test_share_says_when_its_qr_code_did_not_load_and_tries_again(new_page, page_problems):
    page = new_page()
    page.route("**/feature-qr-*", lambda route: route.abort(), times=1)
    player = Player(page).visit().tap("sample").tap("share")
    expect(page.get_by_text("The QR code didn't load")).to_be_visible()
    assert "feature-qr" in page_problems.pop()

    player.tap("close").tap("share")
    expect(page.locator("#qr")).to_be_visible()
