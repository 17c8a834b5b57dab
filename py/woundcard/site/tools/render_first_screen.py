"""Prints, as JSON, the screen that the app draws for someone with nothing saved.

It runs in a process of its own, on the sources that are being built.
"""

import json
import sys
from datetime import date

import jinja2

from woundcard.storage.keyed import MemoryStorage
from woundcard.ui.app import App
from woundcard.ui.host import Host


def main(templates: str) -> None:
    host = Host(MemoryStorage(), lambda: "", lambda _sides: 1, date.today, lambda _name: "loading")
    app = App(host, jinja2.FileSystemLoader(templates))
    frame = app.dispatch({"action": "start"})
    if fault := app.session.view.dialog:
        sys.exit(fault.args["details"])
    print(json.dumps({"html": frame.html, "place": frame.details["place"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
