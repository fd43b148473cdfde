"""The templates of reports and plots, and how they show columns and numbers."""

import math
from functools import cache
from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).with_name("templates")
TITLES = {
    "uas": "UAS",
    "las": "LAS",
    "la": "LA",
    "f1": "F1",
    "pos": "POS",
    "share_of_sentences": "% of the bin's sentences",
}


def title_of(column: str) -> str:
    return TITLES.get(column, column.replace("_", " ").replace("-pos", " POS").replace("-", " "))


@cache
def template(name: str) -> jinja2.Template:
    loader = jinja2.FileSystemLoader(TEMPLATES)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True).get_template(name)


def shown_number(value: float | None) -> str:
    if value is None or math.isnan(value):
        return ""
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}"
