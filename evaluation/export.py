"""Tables as CSV, LaTeX, Markdown and JSON, and plots as SVG. Labels stay text in each."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ..treebanks.files import PathLike, open_output
from .analysis import Analysis
from .pages import plot
from .significance import SAMPLES, SEED
from .study import standard_tables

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
    rule = ["--:" if pd.api.types.is_numeric_dtype(kind) else "---" for kind in table.dtypes]
    safe = as_text(table, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text))
    return "".join(f"| {' | '.join(row)} |\n" for row in [list(safe.columns), rule, *safe.to_numpy().tolist()])


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", force_ascii=False, indent=1, double_precision=6) + "\n"


FORMATS = {"csv": to_csv, "tex": to_latex, "md": to_markdown, "json": to_json}


def _write(folder: PathLike, name: str, text: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    with open_output(Path(folder) / re.sub(r"[^\w.-]", "_", name)) as stream:
        stream.write(text)


def write_tables(tables: Mapping[str, pd.DataFrame], folder: PathLike, signature: str) -> None:
    """Each table in each format, and the signature of their settings."""
    for name, table in tables.items():
        for extension, render in FORMATS.items():
            _write(folder, f"{name}.{extension}", render(table))
    _write(folder, "signature.txt", signature + "\n")


def export_tables(
    analysis: Analysis, folder: PathLike, by: Iterable[str] = (), *, samples: int = SAMPLES, seed: int = SEED
) -> None:
    """All the tables and plots of a report, whole."""
    tables = {"scores": analysis.headline(samples, seed).drop(columns="title")}
    for table in standard_tables(analysis, by):
        tables[table.name] = table.frame
        if table.plotted:
            _write(folder, f"{table.name}.svg", plot(table, analysis.systems))
    for dimension in analysis.CONFUSIONS:
        for number, system in enumerate(analysis.systems, 1):
            confusion = analysis.confusion(dimension, system).rename_axis(r"gold \ system")
            tables[f"confusion-{dimension}-{number}-{Path(system).name}"] = confusion.reset_index()
    write_tables(tables, folder, analysis.signature(samples, seed))
