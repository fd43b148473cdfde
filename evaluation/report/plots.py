"""The templates of reports and plots, and the bar plot."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from ...treebanks.drawing.shapes import LABEL_SIZE, measured
from ..analysis.standard_tables import Table

TEMPLATES = Path(__file__).with_name("templates")
COLOURS = ["#2563a8", "#e08a1e", "#2f9e6e", "#b04a8f", "#6b7785", "#c2410c", "#5bb5d9", "#8a7a1e"]
TITLES = {
    "uas": "UAS",
    "las": "LAS",
    "la": "LA",
    "f1": "F1",
    "pos": "POS",
    "share_of_sentences": "% of the bin's sentences",
}
_MAX_GROUPS, _BAR_LENGTH = 24, 300


def title_of(column: str) -> str:
    return TITLES.get(column, column.replace("_", " ").replace("-pos", " POS").replace("-", " "))


@cache
def template(name: str) -> jinja2.Template:
    loader = jinja2.FileSystemLoader(TEMPLATES)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True).get_template(name)


def plot(table: Table, systems: list[str]) -> str:
    """Bars from 0 to 100 as SVG. Each knows its row of the table, so that the report can make it a link."""
    column, frame = str(table.plotted), table.frame
    systems = systems[:1] if column == "share_of_sentences" else systems
    keys = list(zip(*(frame[name] for name in table.dimensions)))
    groups = list(dict.fromkeys(keys))[:_MAX_GROUPS]
    thickness = 16 if len(systems) == 1 else 12
    pitch, top = thickness * len(systems) + 8, 30 + 18 * len(systems) * (len(systems) > 1)
    labels = [measured(" · ".join(group)[:40], LABEL_SIZE) for group in groups]
    bars: list[dict[str, Any]] = [
        {"row": groups.index(key), "system": systems.index(system), "value": value}
        for key, system, value in zip(keys, frame["system"], frame[column])
        if key in groups and system in systems and value == value  # not NaN
    ]
    return template("plot.svg").render(
        title=title_of(column) + f", first {_MAX_GROUPS} rows" * (len(set(keys)) > len(groups)),
        column=column, labels=[text for text, _ in labels], bars=bars, colours=COLOURS,
        systems=[measured(name, LABEL_SIZE)[0] for name in systems],
        left=max([60, *(width for _, width in labels)]) + 12,
        length=_BAR_LENGTH, top=top, pitch=pitch, thickness=thickness,
    )  # fmt: skip
