"""The table that compares the variants of an experiment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ... import evaluation
from ...evaluation import Scores
from ..training.assessment import REPORTED

if TYPE_CHECKING:
    import pandas as pd


def _pooled(seeds: list[Scores]) -> Scores:
    """Each sentence's counts, added up over the seeds."""
    rows = [[sum(counts) for counts in zip(*sentence)] for sentence in zip(*(scores.rows for scores in seeds))]
    return replace(seeds[0], rows=rows)


def results_table(results: dict[str, list[dict[str, Scores]]]) -> "pd.DataFrame":
    """Intervals are over sentences. Each variant is tested against the first that has the same structure."""
    import pandas as pd

    rows: list[dict[str, Any]] = []
    for structure, keys in REPORTED.items():
        first: Scores | None = None
        for variant, runs in results.items():
            if seeds := [run[structure] for run in runs if structure in run]:
                pooled = _pooled(seeds)
                ranges = evaluation.intervals(pooled)
                tests = evaluation.compare(first, pooled) if first else {}
                first = first or pooled
                for key in (key for key in keys if key not in pooled.unannotated):
                    spread = pd.Series([scores[key] for scores in seeds]).std()
                    figures = {"score": pooled[key], "low": ranges[key][0], "high": ranges[key][1], "seed_sd": spread}
                    comparable = tests and key not in first.unannotated
                    tested = {"difference": tests[key].difference, "p": tests[key].p} if comparable else {}
                    rows.append({"metric": key, "variant": variant, "seeds": len(seeds), **figures, **tested})
    order = [key for keys in REPORTED.values() for key in keys]
    return pd.DataFrame(sorted(rows, key=lambda row: order.index(row["metric"])))
