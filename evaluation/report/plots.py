"""A table as a bar plot."""

from ...treebanks.drawing.shapes import LABEL_SIZE, measured
from ..analysis.standard_tables import Table
from ..table_formats import is_nan
from .templating import template, title_of

COLOURS = ["#2563a8", "#e08a1e", "#2f9e6e", "#b04a8f", "#6b7785", "#c2410c", "#5bb5d9", "#8a7a1e"]
_MAX_GROUPS = 24
_MAX_LABEL_LETTERS = 40
# In pixels
_BAR_LENGTH = 300
_LONE_BAR_THICKNESS = 16
_GROUPED_BAR_THICKNESS = 12
_GAP_BETWEEN_GROUPS = 8
_TITLE_HEIGHT = 30
_LEGEND_LINE_HEIGHT = 18
_MIN_LABEL_WIDTH = 60
_LABEL_MARGIN = 12


def plot(table: Table, systems: list[str]) -> str:
    """Bars from 0 to 100 as SVG. Each knows its row of the table, so that the report can make it a link."""
    column = str(table.plotted)
    frame = table.frame
    if column == "share_of_sentences":  # it is the same for all
        systems = systems[:1]
    keys = list(zip(*(frame[name] for name in table.dimensions)))
    groups = list(dict.fromkeys(keys))
    title = title_of(column)
    if len(groups) > _MAX_GROUPS:
        groups = groups[:_MAX_GROUPS]
        title += f", first {_MAX_GROUPS} rows"
    thickness = _LONE_BAR_THICKNESS
    top = _TITLE_HEIGHT
    if len(systems) > 1:
        thickness = _GROUPED_BAR_THICKNESS
        top += _LEGEND_LINE_HEIGHT * len(systems)
    labels = [measured(" · ".join(group)[:_MAX_LABEL_LETTERS], LABEL_SIZE) for group in groups]
    bars = [
        {"row": groups.index(key), "system": systems.index(system), "value": value}
        for key, system, value in zip(keys, frame["system"], frame[column])
        if key in groups and system in systems and not is_nan(value)
    ]
    return template("plot.svg").render(
        title=title,
        column=column,
        labels=[text for text, _ in labels],
        bars=bars,
        colours=COLOURS,
        systems=[measured(name, LABEL_SIZE)[0] for name in systems],
        left=max([_MIN_LABEL_WIDTH, *(width for _, width in labels)]) + _LABEL_MARGIN,
        length=_BAR_LENGTH,
        top=top,
        pitch=thickness * len(systems) + _GAP_BETWEEN_GROUPS,
        thickness=thickness,
    )
