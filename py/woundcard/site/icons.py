"""The sprite of the Lucide icons that the templates use."""

import re
from pathlib import Path

from markupsafe import Markup

from woundcard.site.errors import BuildError

ICON_CALL = re.compile(r"""\bicon\(\s*["']([^"']+)["']""")
DRAWING = re.compile(r"<svg[^>]*>(.*)</svg>", re.DOTALL)


def sprite(templates: Path, lucide: Path) -> Markup:
    """A `<symbol id="icon-NAME">` for each `icon("NAME")` under `templates`."""
    symbols = {}
    for template in templates.rglob("*.html"):
        for name in ICON_CALL.findall(template.read_text(encoding="utf-8")):
            file = lucide / "icons" / f"{name}.svg"
            if not file.is_file():
                raise BuildError(f"{template.name} uses the icon {name!r}, which Lucide lacks.")
            [drawing] = DRAWING.findall(file.read_text(encoding="utf-8"))
            shapes = " ".join(drawing.split())
            symbols[name] = f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>'
    return Markup("".join(symbols[name] for name in sorted(symbols)))
