"""Clearing an experiment's folder of the results of earlier runs. Models stay, and so do the user's files."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ...evaluation.table_formats import FORMATS
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import check_output

REPORT = "report.html"
_PREDICTIONS = re.compile(r".+-seed\d+-[0-9a-f]{8}\.(conllu|ptb)")


def table_files(folder: Path, name: str) -> list[Path]:
    return [folder / f"{name}.{extension}" for extension in FORMATS]


def remove_leftovers(folder: Path, current: Collection[Path]) -> None:
    """A breakdown is known by being there in every format, and the report by coming with breakdowns."""
    tables = [table_files(folder, file.stem) for file in folder.glob("by-*.csv")]
    results = [file for files in tables if all(map(Path.is_file, files)) for file in files]
    if results:
        results.append(folder / REPORT)
    results += [file for file in folder.iterdir() if _PREDICTIONS.fullmatch(file.name)]
    for file in results:
        if file not in current:
            with suppress(UsageError):  # it is an input of this run
                check_output(file)
                file.unlink(missing_ok=True)
