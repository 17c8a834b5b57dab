"""The manual that is built from docs/."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from woundcard.site.manual import manual
from woundcard.site.project import installed_project

DOCS = installed_project().root / "docs"


def test_every_page_is_listed_and_every_link_leads_somewhere():
    files = manual(DOCS, "assets/manual.css")
    pages = {path: text.decode() for path, text in files.items() if path.endswith(".html")}
    for source in DOCS.rglob("*.md"):
        name = source.relative_to(DOCS).with_suffix(".html").as_posix()
        assert f'href="{name}"' in pages["manual/index.html"]

    outside = {"", "assets/manual.css", "static/icons/mark.svg"}
    broken = []
    for path, html in pages.items():
        for link in re.findall(r'(?:href|src)="(?!https?:)([^"]+)"', html):
            target = urlsplit(urljoin(f"http://host/site/{path}", unescape(link)))
            file = target.path.removeprefix("/site/")
            has_anchor = not target.fragment or f'id="{target.fragment}"' in pages.get(file, "")
            if file not in files.keys() | outside or not has_anchor:
                broken.append((path, link))
    assert broken == []


def test_tables_are_drawn_markup_stays_text_and_other_files_are_not_linked(tmp_path):
    text = "# A & B\n\n| a |\n|---|\n| <b> |\n\nSee [the licence](../LICENSE) and [more](b.md#c)."
    (tmp_path / "a.md").write_text(text)
    html = manual(tmp_path, "")["manual/a.html"].decode()
    assert "<title>A &amp; B · Woundcard</title>" in html
    assert "<td>&lt;b&gt;</td>" in html
    assert 'See the licence and <a href="b.html#c">more</a>.' in html
