"""Compiles the Jinja templates in one directory to Python modules in another.

It runs in a process of its own, on the Jinja version that the site serves.
"""

import sys

import jinja2

from woundcard.ui.templating import environment


def main(templates: str, modules: str) -> None:
    loader = jinja2.FileSystemLoader(templates)
    environment(loader).compile_templates(modules, ["html"], zip=None, ignore_errors=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
