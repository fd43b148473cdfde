"""The tables of an agreement study, as text and as JSON."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ...treebanks.support.arguments import require_number
from ..table_formats import as_text

ASPECTS = {"heads": "uas", "labels": "la", "both": "las"}
_DECIMALS = 6


@dataclass
class Agreement:
    """`overall` is empty for two annotators. `unmatched` has the sentences that only one annotator has."""

    pairs: pd.DataFrame
    overall: pd.DataFrame
    relations: pd.DataFrame
    disputed: pd.DataFrame
    unmatched: pd.DataFrame
    signature: str

    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in ("pairs", "overall", "relations", "disputed", "unmatched")}

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON. The top level has the means over all pairs of annotators."""
        means = self.pairs.groupby("aspect")[["agreement", "kappa"]].mean().round(_DECIMALS)
        top = {ASPECTS[str(aspect)]: value for aspect, value in means["agreement"].items()}
        top |= {f"kappa_{aspect}": value for aspect, value in means["kappa"].items()}
        tables = {name: table.round(_DECIMALS).to_dict("records") for name, table in self.tables().items()}
        return {**top, **tables, "signature": self.signature}

    def text(self, rows: int = 10) -> str:
        require_number(rows, "rows", 0)
        titles = {
            "pairs": "Pairs: agreement in % (heads = UAS, labels = label accuracy, both = LAS) and Cohen's kappa",
            "overall": "All annotators",
            "relations": "Agreement on each relation, in %",
            "disputed": f"Disputed sentences, worst first ({len(self.disputed):,})",
            "unmatched": f"Sentences left out, since only one annotator has them ({len(self.unmatched):,})",
        }
        parts = []
        for name, table in self.tables().items():
            if len(table):
                shown = table.head(rows) if name in ("disputed", "unmatched") else table
                body = as_text(shown.drop(columns="text", errors="ignore")).to_string(index=False)
                parts.append(f"{titles[name]}\n{body}")
        return "\n\n".join([*parts, self.signature])

    def __str__(self) -> str:
        return self.text()
