"""Rows of results as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from ...treebanks.formats.spreadsheets import as_cell


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """For a spreadsheet, which a byte-order mark tells the encoding."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + stream.getvalue()
