"""The Jinja environment. Everything is escaped: a name from a link must stay text."""

import json
from collections.abc import Mapping

import jinja2

from woundcard.engine import Fact
from woundcard.engine.words import counted, duration, figure, percent
from woundcard.ui.card import drawing


def _fact_text(fact: Fact) -> str:
    if isinstance(fact, list):
        return ",".join(fact)
    return json.dumps(fact) if isinstance(fact, bool) else str(fact)


def _as_json(values: Mapping[str, object]) -> str:
    return json.dumps(dict(values))


def environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "as_json": _as_json,
        "chart": drawing.chart,
        "counted": counted,
        "duration": duration,
        "fact_text": _fact_text,
        "figure": figure,
        "fitting": drawing.fitting,
        "percent": percent,
        "stretches": drawing.stretches,
    }
    return templates
