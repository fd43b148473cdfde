"""Exporting tables in every format, and plots as SVG."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from ...treebanks.support.arguments import require
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import PathLike
from ..analysis.breakdowns import Analysis
from ..analysis.standard_tables import standard_tables
from ..scoring.significance import SAMPLES, SEED
from ..table_formats import FORMATS
from .export_folder import SIGNATURE, write_export
from .plots import plot


def _table_files(tables: Mapping[str, pd.DataFrame], signature: str) -> dict[str, str]:
    files = {f"{name}.{kind}": render(table) for name, table in tables.items() for kind, render in FORMATS.items()}
    return files | {SIGNATURE: signature + "\n"}


def write_tables(tables: Mapping[str, pd.DataFrame], folder: PathLike, signature: str) -> None:
    """Each table in each format, and the signature of their settings, in place of the folder's earlier export."""
    if not isinstance(tables, Mapping):
        raise UsageError("`tables` must be a dictionary of tables by their names")
    frames = [require(table, pd.DataFrame, "each table") for table in tables.values()]
    inputs = {path for table in frames for path in table.attrs.get("inputs", ())}
    write_export(_table_files(tables, require(signature, str, "signature")), folder, inputs)


def report_files(analysis: Analysis, by: Iterable[str], samples: int, seed: int) -> dict[str, str]:
    """The text of each file in an export of the analysis, by its name."""
    tables = {"scores": analysis.headline(samples, seed).drop(columns="title")}
    plots = {}
    for table in standard_tables(analysis, by):
        tables[table.name] = table.frame
        if table.plotted:
            plots[f"{table.name}.svg"] = plot(table, analysis.systems)
    for dimension, system in analysis.confusions():
        confusion = analysis.confusion(dimension, system).rename_axis(r"gold \ system")
        number = analysis.systems.index(system) + 1
        tables[f"confusion-{dimension}-{number}-{Path(system).name}"] = confusion.reset_index()
    return plots | _table_files(tables, analysis.signature(samples, seed))


def export_tables(
    analysis: Analysis, folder: PathLike, by: Iterable[str] = (), *, samples: int = SAMPLES, seed: int = SEED
) -> None:
    """All the tables and plots of a report, whole, in place of the folder's earlier export."""
    require(analysis, Analysis, "analysis")
    write_export(report_files(analysis, by, samples, seed), folder, analysis.inputs)
