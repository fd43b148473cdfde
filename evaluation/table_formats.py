"""Tables as CSV, LaTeX, Markdown and JSON. Labels stay text in each."""

import math
import re
from collections.abc import Callable
from typing import Any

import pandas as pd

from ..treebanks.drawing.latex_text import SPECIALS
from ..treebanks.formats.spreadsheets import as_cell
from ..treebanks.support.arguments import require

_LATEX = SPECIALS | {"*": "{*}", "-": "{-}", "–": "--"}
_FOUR_DECIMALS = ("p", "kappa", "kappa_low", "kappa_high", "value", "value_low", "value_high")


def is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def as_text(table: pd.DataFrame, escape: Callable[[str], str] = str) -> pd.DataFrame:
    """Every cell as it is to be shown."""

    def shown(value: Any, column: str) -> str:
        if is_nan(value):
            return ""
        if isinstance(value, float):
            return f"{value:.4f}" if column in _FOUR_DECIMALS else f"{value:.2f}"
        return escape(value) if isinstance(value, str) else str(value)

    columns = [[shown(value, str(name)) for value in column.tolist()] for name, column in table.items()]
    return pd.DataFrame(list(zip(*columns)), columns=[escape(str(name)) for name in table.columns])


def to_csv(table: pd.DataFrame) -> str:
    """The byte-order mark gives the encoding."""
    safe = as_text(table, as_cell)
    return "\ufeff" + safe.to_csv(index=False, lineterminator="\n")


def to_latex(table: pd.DataFrame) -> str:
    """It needs the booktabs package."""
    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in table.dtypes)
    safe = as_text(table, lambda text: text.translate(str.maketrans(_LATEX)))
    head, *rows = (" & ".join(row) + r" \\" for row in [list(safe.columns), *safe.to_numpy().tolist()])
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", head, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([*lines, r"\end{tabular}", ""])


def to_markdown(table: pd.DataFrame) -> str:
    require(table, pd.DataFrame, "table")
    rule = ["--:" if pd.api.types.is_numeric_dtype(kind) else "---" for kind in table.dtypes]
    safe = as_text(table, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text))
    return "".join(f"| {' | '.join(row)} |\n" for row in [list(safe.columns), rule, *safe.to_numpy().tolist()])


def to_json(table: pd.DataFrame) -> str:
    return table.to_json(orient="records", force_ascii=False, indent=1, double_precision=6) + "\n"


FORMATS = {"csv": to_csv, "tex": to_latex, "md": to_markdown, "json": to_json}
