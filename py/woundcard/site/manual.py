"""The manual: each page of docs/ as a page of the site, and a list of them all."""

import posixpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import jinja2
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin

from woundcard.site.archives import Files, read_tree
from woundcard.site.release import MANUAL

_READ_FIRST = ("playing.html", "table.html")
_TECHNICAL = ("hosting", "python", "add-a-game", "format", "architecture", "performance", "odds")


class Page(NamedTuple):
    path: str
    title: str
    body: Markup

    @property
    def section(self) -> str:
        if self.path.startswith("games/"):
            return "The games"
        technical = self.path.removesuffix(".html") in (*_TECHNICAL, "credits")
        return "Running and changing it" if technical else "At the table"


def manual(docs: Path, stylesheet: str) -> Files:
    markdown = MarkdownIt("js-default").use(anchors_plugin, max_level=6)
    pages = [_page(markdown, path, text.decode()) for path, text in read_tree(docs, "*.md").items()]
    pages.sort(key=lambda page: (page.path not in _READ_FIRST, page.title))
    sections: dict[str, list[Page]] = {"At the table": [], "The games": []}
    for page in pages:
        sections.setdefault(page.section, []).append(page)

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    layout = templates.get_template("manual.html")
    files = read_tree(docs, "*.png")
    for page in (*pages, Page("index.html", "Manual", Markup())):
        up = "../" * page.path.count("/")
        html = layout.render(page=page, sections=sections, up=up, stylesheet=stylesheet)
        files[page.path] = html.encode()
    return {f"{MANUAL}/{path}": content for path, content in files.items()}


def _page(markdown: MarkdownIt, path: str, text: str) -> Page:
    tokens = markdown.parse(text)
    for token in tokens:
        if token.children:
            _point_links_at_pages(token.children, posixpath.dirname(path))
        # What scrolls sideways on a phone must be in a keyboard's reach.
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", 0)
    title = tokens[1].content if tokens and tokens[0].tag == "h1" else Path(path).stem
    body = markdown.renderer.render(tokens, markdown.options, {})
    return Page(path.removesuffix(".md") + ".html", title, Markup(body))


def _point_links_at_pages(inline: list[Token], folder: str) -> None:
    """A link to one of the repository's other files has nowhere to lead, and is left as text."""
    opening = (token for token in inline if token.type == "link_open")
    closing = (token for token in inline if token.type == "link_close")
    for start, end in zip(opening, closing, strict=True):
        link = urlsplit(str(start.attrs["href"]))
        if link.scheme or not link.path:
            continue
        if posixpath.normpath(posixpath.join(folder, link.path)).startswith("../"):
            start.hidden = end.hidden = True
        elif link.path.endswith(".md"):
            start.attrSet("href", link._replace(path=link.path[:-2] + "html").geturl())
