"""The HTML report. Its script only filters the columns and fills in the drawings that are packed here."""

import base64
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, shapes
from ...treebanks.support.arguments import each, require, require_path
from ...treebanks.support.streams import PathLike, open_output
from ..analysis.breakdowns import Analysis
from ..analysis.standard_tables import Table, standard_tables
from ..scoring.scores import Scores
from ..scoring.significance import SAMPLES, SEED
from .export import report_files
from .export_folder import Export, keeping
from .plots import TEMPLATES, plot, template, title_of

_SENTENCES_PER_BLOCK = 100
_MAX_ROWS, _MAX_CONFUSED = 200, 30
_CONFUSION_TITLES = {
    "relation": "Relations",
    "pos": "Parts of speech",
    "head-pos": "POS of the gold head and of the predicted head",
    "function": "Functions",
}


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 5)).decode()


class _Blobs:
    """Packed data, stored once however many systems share it."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._numbers: dict[bytes, int] = {}

    def add(self, content: bytes) -> int:
        if content not in self._numbers:
            self._numbers[content] = len(self.texts)
            self.texts.append(_packed(content))
        return self._numbers[content]

    def column(self, values: "pd.Series[Any]") -> dict[str, Any]:
        names = list(values.cat.categories) if isinstance(values.dtype, pd.CategoricalDtype) else None
        numbers = np.asarray(values if names is None else values.cat.codes).astype(np.int64)
        size = next(size for size in (1, 2, 4) if numbers.max(initial=0) < 2 ** (8 * size - 1))
        return {"blob": self.add(numbers.astype(f"<i{size}").tobytes()), "size": size, "names": names}


def _by_kind(drawing: Drawing) -> list[Any]:
    """Shapes of one kind as columns, which compress far better than rows."""
    kinds: dict[str, list[tuple[Any, ...]]] = {}
    for shape in drawing.shapes:
        kinds.setdefault(shape[0], []).append(shape)
    return [*drawing[:4], {kind: list(zip(*rows))[1:] for kind, rows in kinds.items()}]


def _sentence(analysis: Analysis, number: int) -> list[Any]:
    """Its name, its gold drawing, and for each system that differs: the gold shapes to mark, and its own drawings."""
    item, compared = analysis.gold[number], list(analysis.drawings(number))
    gold = next((drawing for drawing, _ in compared if drawing), None) or analysis.gold_drawing(number)
    systems = [
        ours
        and [[i for i, shape in enumerate(ours.shapes) if shape[-1] == shapes.mark(True)], list(map(_by_kind, theirs))]
        for ours, theirs in compared
    ]
    return [item.id or str(number + 1), item.line, _by_kind(gold), systems]


def _sentence_frame(scores: Scores) -> pd.DataFrame:
    """For each headline score, the sentences that cost it nothing."""
    counts = pd.DataFrame(scores.rows, columns=list(scores.columns))
    right = {
        f"{key}_right": 2 * counts[m.correct] == (counts[m.gold] + counts[m.system] if m.scale == 100 else 0)
        for key, m in scores.metrics.items()
        if key not in scores.unpredicted
    }
    return pd.DataFrame({"sentence": counts.index, "start": 0, "end": 0, **right})


def _table(table: Table, systems: list[str]) -> dict[str, Any]:
    """A row for each group. Counts that all the systems share stand once."""
    frame, dimensions = table.frame, list(table.dimensions)
    columns = [str(name) for name in frame.columns[len(dimensions) + 1 :]]
    shown = [name for name in systems if name in set(frame["system"])]
    groups: dict[tuple[str, ...], dict[str, dict[str, Any]]] = {}
    for record in frame.to_dict("records"):
        groups.setdefault(tuple(record[name] for name in dimensions), {})[record["system"]] = record  # type: ignore[assignment]
    count = len(groups)
    if count > _MAX_ROWS:
        largest = sorted(groups, key=lambda key: -max(record[columns[0]] for record in groups[key].values()))
        groups = {key: groups[key] for key in largest[:_MAX_ROWS]}
    is_shared = all(len(own) == len(shown) for own in groups.values())
    shared = [name for name in columns if is_shared and name in ("words", "sentences", "gold", "share_of_sentences")]
    cells = [(shown[0], name) for name in shared] + [
        (system, name) for system in shown for name in columns if name not in shared
    ]
    return {
        "table": table,
        "shared": len(shared),
        "systems": shown,
        "cells": [(systems.index(system), name) for system, name in cells],
        "rows": [(key, [own.get(system, {}).get(name) for system, name in cells]) for key, own in groups.items()],
        "left_out": count - len(groups),
        "plot": plot(table, systems) if table.plotted and 1 < count <= _MAX_ROWS else None,
    }


def _heat_map(analysis: Analysis, dimension: str, system: str) -> dict[str, Any]:
    whole = analysis.confusion(dimension, system)
    rows = list(whole.index[:_MAX_CONFUSED])
    others = whole.loc[rows].drop(columns=rows).sum().sort_values(ascending=False, kind="stable")
    table = whole.loc[rows, rows + list(others.index[others > 0][:10])]
    counts = table.to_numpy()
    worst = max((counts * (1 - np.eye(*counts.shape))).max(initial=0), 1)
    return {
        "title": _CONFUSION_TITLES[dimension],
        "where": analysis.CONFUSIONS[dimension],
        "system": analysis.systems.index(system),
        "columns": list(table.columns),
        "rows": [
            (name, [(int(n), round(float(np.sqrt(min(n / worst, 1))), 2)) for n in row])
            for name, row in zip(rows, counts)
        ],
        "is_cut": counts.sum() < whole.to_numpy().sum(),
    }


def _number(value: Any) -> str:
    return "" if value is None or value != value else f"{value:.2f}" if isinstance(value, float) else f"{value:,}"


def _no_score(scores: Scores, key: str) -> dict[str, Any]:
    return {"title": scores.metrics[key].title, "reason": scores.why_unscored(key)}


def _score_rows(analysis: Analysis, samples: int, seed: int) -> dict[str, list[dict[str, Any]]]:
    """For each metric, a row for each system."""
    found = {
        (row["metric"], row["system"]): {str(name): value for name, value in row.items() if value == value}  # not NaN
        for row in analysis.headline(samples, seed).to_dict("records")
    }
    return {
        key: [found.get((key, system), _no_score(scores, key)) for system, scores in analysis.scores.items()]
        for key in analysis.scores[analysis.systems[0]].metrics
        if not all(key in scores.unannotated for scores in analysis.scores.values())
    }


def write_report(
    analysis: Analysis,
    output: PathLike | None,
    by: Iterable[str] = (),
    *,
    samples: int = SAMPLES,
    seed: int = SEED,
    export: PathLike | None = None,
) -> None:
    """One HTML file that needs nothing else. `by` adds breakdowns: a dimension, or several joined by commas.

    With `export`, that folder gets what `export_tables` writes. Nothing is written if any file would replace an input.
    """
    require(analysis, Analysis, "analysis")
    if output is not None:
        require_path(output, "output")
    by = list(each(by, str, "by"))
    tables = None if export is None else Export(report_files(analysis, by, samples, seed), export)
    with keeping(analysis.inputs, [output, *(tables.touched() if tables else ())]):
        with open_output(output) as stream:
            stream.writelines(_page(analysis, by, samples, seed))
        if tables:
            tables.write()


def _page(analysis: Analysis, by: list[str], samples: int, seed: int) -> Iterator[str]:
    systems, blobs = analysis.systems, _Blobs()
    tables = [_table(table, systems) for table in standard_tables(analysis, by)]
    sentences = range(len(analysis.gold))
    blocks = [sentences[start : start + _SENTENCES_PER_BLOCK] for start in sentences[::_SENTENCES_PER_BLOCK]]
    sentence_frames = {name: _sentence_frame(scores) for name, scores in analysis.scores.items()}
    data = {
        "systems": systems,
        "level": analysis.LEVEL,
        "frames": {
            level: [{name: blobs.column(values) for name, values in frame.items()} for frame in frames.values()]
            for level, frames in (analysis.frames | {"sentences": sentence_frames}).items()
        },
        "blockSize": _SENTENCES_PER_BLOCK,
        "blocks": [
            blobs.add(msgspec.json.encode([_sentence(analysis, number) for number in block])) for block in blocks
        ],
        "templates": shapes.TEMPLATES,
    }
    return template("report.html").generate(
        gold=analysis.gold[0].file.replace("\\", "/").rpartition("/")[2],
        systems=systems,
        facts=analysis.scores[systems[0]].facts,
        main=analysis.HEADLINE,
        scores=_score_rows(analysis, samples, seed),
        tables=tables,
        heat_maps=[_heat_map(analysis, dimension, system) for dimension, system in analysis.confusions()],
        signature=analysis.signature(samples, seed),
        data=data,
        blobs=blobs.texts,
        style=(TEMPLATES / "report.css").read_text(encoding="utf-8") + shapes.STYLE,
        script=(TEMPLATES / "report.js").read_text(encoding="utf-8"),
        title_of=title_of,
        number=_number,
    )
