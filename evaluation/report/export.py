"""Tables as CSV, LaTeX, Markdown and JSON, and plots as SVG. Labels stay text in each."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ...treebanks.support.arguments import require
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import PathLike
from ..analysis.breakdowns import Analysis
from ..analysis.standard_tables import standard_tables
from ..scoring.significance import SAMPLES, SEED
from .export_folder import SIGNATURE, write_export
from .plots import plot

_LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}", "-": "{-}", "–": "--",
    "`": r"\textasciigrave{}", "'": r"\textquotesingle{}", '"': r"\textquotedbl{}",
} | {letter: "\\" + letter for letter in "&%$#_{}"}  # fmt: skip
_FINE = ("p", "kappa", "kappa_low", "kappa_high", "value", "value_low", "value_high")


def as_text(table: pd.DataFrame, escape: Callable[[str], str] = str) -> pd.DataFrame:
    """Every cell as it is to be shown."""

    def shown(value: Any, column: str) -> str:
        if isinstance(value, float):
            return "" if value != value else f"{value:.{4 if column in _FINE else 2}f}"
        return escape(value) if isinstance(value, str) else str(value)

    columns = [[shown(value, str(name)) for value in column.tolist()] for name, column in table.items()]
    return pd.DataFrame(list(zip(*columns)), columns=[escape(str(name)) for name in table.columns])


def to_csv(table: pd.DataFrame) -> str:
    """An apostrophe keeps a spreadsheet from running a label as a formula; the byte-order mark gives the encoding."""
    safe = as_text(table, lambda text: "'" + text if re.match(r"\s*[-=+@]|[\t\r]", text) else text)
    return "\ufeff" + safe.to_csv(index=False, lineterminator="\n")


def to_latex(table: pd.DataFrame) -> str:
    """It needs the booktabs package."""
    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in table.dtypes)
    safe = as_text(table, lambda text: text.translate(str.maketrans(_LATEX)))
    head, *rows = (" & ".join(row) + r" \\" for row in [list(safe.columns), *safe.to_numpy().tolist()])
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            head,
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
            "",
        ]
    )


def to_markdown(table: pd.DataFrame) -> str:
    require(table, pd.DataFrame, "table")
    rule = ["--:" if pd.api.types.is_numeric_dtype(kind) else "---" for kind in table.dtypes]
    safe = as_text(table, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text))
    return "".join(f"| {' | '.join(row)} |\n" for row in [list(safe.columns), rule, *safe.to_numpy().tolist()])


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", force_ascii=False, indent=1, double_precision=6) + "\n"


FORMATS = {"csv": to_csv, "tex": to_latex, "md": to_markdown, "json": to_json}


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
