"""The table that compares the variants of an experiment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ... import evaluation
from ...evaluation import Scores
from ..training.scoring import REPORTED

if TYPE_CHECKING:
    import pandas as pd


def _pooled(seeds: list[Scores]) -> Scores:
    """Each sentence's counts, added up over the seeds."""
    rows = [[sum(counts) for counts in zip(*sentence)] for sentence in zip(*(scores.rows for scores in seeds))]
    return replace(seeds[0], rows=rows)


def _rows(variant: str, seeds: list[Scores], keys: tuple[str, ...], baseline: Scores | None) -> list[dict[str, Any]]:
    """One for each metric that the variant has."""
    import pandas as pd

    pooled = _pooled(seeds)
    ranges = evaluation.intervals(pooled)
    tests = evaluation.compare(baseline, pooled) if baseline else {}
    rows = []
    for key in keys:
        if key in pooled.unannotated:
            continue
        low, high = ranges[key]
        row = {"metric": key, "variant": variant, "seeds": len(seeds), "score": pooled[key], "low": low, "high": high}
        row["seed_sd"] = pd.Series([scores[key] for scores in seeds]).std()
        if baseline and key not in baseline.unannotated:
            row |= {"difference": tests[key].difference, "p": tests[key].p}
        rows.append(row)
    return rows


def results_table(results: dict[str, list[dict[str, Scores]]]) -> "pd.DataFrame":
    """Intervals are over sentences. Each variant is tested against the first that has the same structure."""
    import pandas as pd

    rows: list[dict[str, Any]] = []
    for structure, keys in REPORTED.items():
        first: Scores | None = None
        for variant, runs in results.items():
            seeds = [run[structure] for run in runs if structure in run]
            if seeds:
                rows += _rows(variant, seeds, keys, first)
                first = first or _pooled(seeds)
    order = [key for keys in REPORTED.values() for key in keys]
    return pd.DataFrame(sorted(rows, key=lambda row: order.index(row["metric"])))
