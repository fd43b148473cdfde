"""Scores, breakdowns and confusions in the shape in which the page's template shows them."""

from typing import Any

import numpy as np

from ..analysis.breakdowns import Analysis
from ..analysis.standard_tables import Table
from ..scoring.scores import Scores
from ..table_formats import is_nan
from .plots import plot

_MAX_ROWS = 200
_MAX_CONFUSED = 30  # gold values in a heat map
_MAX_OTHER_GUESSES = 10  # further values that the system has for them
_GOLD_COUNTS = ("words", "sentences", "gold", "share_of_sentences")
_CONFUSION_TITLES = {
    "relation": "Relations",
    "pos": "Parts of speech",
    "head-pos": "POS of the gold head and of the predicted head",
    "function": "Functions",
}
_Groups = dict[tuple[str, ...], dict[str, dict[Any, Any]]]  # for each group, each system's row


def table_view(table: Table, systems: list[str]) -> dict[str, Any]:
    """A row for each group. Counts that all the systems share stand once."""
    columns = [str(name) for name in table.frame.columns[len(table.dimensions) + 1 :]]
    shown = [name for name in systems if name in set(table.frame["system"])]
    all_groups = _groups(table)
    groups = _largest(all_groups, columns[0])
    shared = []
    if all(len(by_system) == len(shown) for by_system in groups.values()):
        shared = [name for name in columns if name in _GOLD_COUNTS]
    cells = [(shown[0], name) for name in shared]
    cells += [(system, name) for system in shown for name in columns if name not in shared]
    rows = [(key, [by_system.get(system, {}).get(name) for system, name in cells]) for key, by_system in groups.items()]
    return {
        "table": table,
        "shared": len(shared),
        "systems": shown,
        "cells": [(systems.index(system), name) for system, name in cells],
        "rows": rows,
        "left_out": len(all_groups) - len(groups),
        "plot": plot(table, systems) if table.plotted and 1 < len(all_groups) <= _MAX_ROWS else None,
    }


def _groups(table: Table) -> _Groups:
    groups: _Groups = {}
    for record in table.frame.to_dict("records"):
        key = tuple(record[name] for name in table.dimensions)
        groups.setdefault(key, {})[record["system"]] = record
    return groups


def _largest(groups: _Groups, size_column: str) -> _Groups:
    if len(groups) <= _MAX_ROWS:
        return groups
    by_size = sorted(groups, key=lambda key: -max(record[size_column] for record in groups[key].values()))
    return {key: groups[key] for key in by_size[:_MAX_ROWS]}


def heat_map(analysis: Analysis, dimension: str, system: str) -> dict[str, Any]:
    whole = analysis.confusion(dimension, system)
    rows = list(whole.index[:_MAX_CONFUSED])
    others = whole.loc[rows].drop(columns=rows).sum().sort_values(ascending=False, kind="stable")
    table = whole.loc[rows, rows + list(others.index[others > 0][:_MAX_OTHER_GUESSES])]
    counts = table.to_numpy()
    off_diagonal = ~np.eye(*counts.shape, dtype=bool)
    worst = counts[off_diagonal].max(initial=1)
    return {
        "title": _CONFUSION_TITLES[dimension],
        "where": analysis.CONFUSIONS[dimension],
        "system": analysis.systems.index(system),
        "columns": list(table.columns),
        "rows": [(name, [(int(count), _heat(count, worst)) for count in row]) for name, row in zip(rows, counts)],
        "is_cut": counts.sum() < whole.to_numpy().sum(),
    }


def _heat(count: int, worst: int) -> float:
    """From 0 to 1. The root lets rarer mistakes show beside the commonest."""
    return round(float(np.sqrt(min(count / worst, 1))), 2)


def _no_score(scores: Scores, key: str) -> dict[str, Any]:
    return {"title": scores.metrics[key].title, "reason": scores.why_unscored(key)}


def score_rows(analysis: Analysis, samples: int, seed: int) -> dict[str, list[dict[str, Any]]]:
    """For each metric, a row for each system."""
    found = {
        (row["metric"], row["system"]): {str(name): value for name, value in row.items() if not is_nan(value)}
        for row in analysis.headline(samples, seed).to_dict("records")
    }
    return {
        key: [found.get((key, system), _no_score(scores, key)) for system, scores in analysis.scores.items()]
        for key in analysis.scores[analysis.systems[0]].metrics
        if not all(key in scores.unannotated for scores in analysis.scores.values())
    }
