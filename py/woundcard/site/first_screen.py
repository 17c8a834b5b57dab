"""What is seen before Python has loaded: the first screen, and a link's preview in a chat app."""

import json
import os
import re
import sys
from typing import NamedTuple
from urllib.parse import urlsplit

from markupsafe import Markup

from woundcard.site.commands import TOOLS, run
from woundcard.site.errors import BuildError
from woundcard.site.project import Project

_PREVIEW_IMAGE = "static/icons/mark-512.png"


class FirstScreen(NamedTuple):
    html: Markup
    place: str


NO_FIRST_SCREEN = FirstScreen(Markup(), "")


def first_screen(project: Project) -> FirstScreen:
    renderer = TOOLS / "render_first_screen.py"
    sources = str(project.package.parent)
    drawn = json.loads(run(sys.executable, renderer, project.templates, PYTHONPATH=sources))
    return FirstScreen(Markup(re.sub(r"\n\s+", "\n", drawn["html"])), drawn["place"])


def preview_image() -> str:
    """Open Graph asks for a whole address, which only WOUNDCARD_URL can tell the build."""
    address = os.environ.get("WOUNDCARD_URL", "").strip()
    if not address:
        return _PREVIEW_IMAGE
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise BuildError(
            f"WOUNDCARD_URL is “{address}”. It takes the site's own address, such as "
            "https://example.org/woundcard/."
        )
    return f"{address.removesuffix('index.html').rstrip('/')}/{_PREVIEW_IMAGE}"
