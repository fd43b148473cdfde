"""A pack's rules as one list, and the plain text tables that the tools print."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ...treebanks.support.errors import DataError
from ...treebanks.support.yamlfile import Spec
from ..packs.loading import Pack
from ..provenance import Origin

ROWS_SHOWN = 20


def rules_of(pack: Pack) -> dict[Origin, Spec]:
    """Each rule under the origin that tracing gives it, in the order of the stages."""
    rules: dict[Origin, Spec] = {Origin.at("prepare", step.name, step.place): step for step in pack.prepare}
    rules |= {
        Origin.at("heads", f"head:{key}", line.place): line for key, lines in pack.heads.items() for line in lines
    }
    for stage in "labels", "post", "tags", "checks":
        rules |= {Origin.at(stage, rule.name, rule.place): rule for rule in getattr(pack, stage)}
    return rules


def plain(value: Any) -> Any:
    """A part of a rule as plain values, under the keys as they are written."""
    if isinstance(value, Spec):
        value = dict(value.given())
    if isinstance(value, dict):
        return {str(key): plain(part) for key, part in value.items()}
    return list(map(plain, value)) if isinstance(value, list) else str(value)


def where(origin: Origin) -> str:
    """The file and line, short enough for a table."""
    return f"{'/'.join(Path(origin.file).parts[-2:])}:{origin.line}" if origin.line else "built in"


def described(origin: Origin) -> str:
    place = where(origin)
    return place if place.endswith(origin.name) else f"{origin.name} ({place})"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.1f}"
    return f"{value:,}" if isinstance(value, int) else str(value or "")


def table(title: str, rows: Sequence[dict[str, Any]], limit: int | None = None) -> str:
    """Numbers stand to the right and text to the left. Nothing is printed for no rows."""
    if not rows:
        return ""
    columns = []
    for key in rows[0]:
        cells = [key.replace("_", " "), *(_cell(row[key]) for row in rows[:limit])]
        align = str.rjust if any(isinstance(row[key], int | float) for row in rows) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    lines = [title, *(("  " + "  ".join(line)).rstrip() for line in zip(*columns))]
    if limit is not None and len(rows) > limit:
        lines.append(f"  ... and {len(rows) - limit:,} more")
    return "\n".join(lines)


def unpaired_table(errors: Iterable[DataError], limit: int | None, of_dependencies: bool = False) -> str:
    noun = "sentence" if of_dependencies else "tree"
    rows = [{noun: f"{error.file}:{error.line}", "why": error.problem} for error in errors]
    return table(f"{noun.capitalize()}s without a gold sentence", rows, limit)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
