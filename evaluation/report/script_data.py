"""The columns and drawings that the report's script filters and shows, packed for the page.

The types at the top of templates/report.js describe the same data.
"""

import base64
import zlib
from itertools import count
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, shapes
from ..analysis.breakdowns import Analysis, Comparison
from ..scoring.scores import Scores

_SENTENCES_PER_BLOCK = 100
_COMPRESSION_LEVEL = 5
_INTEGER_TYPES = ("<i1", "<i2", "<i4")
_LEAF = "l"
# A leaf names its word, as the words of a dependency drawing do.
_TEMPLATES = shapes.TEMPLATES | {_LEAF: shapes.TEMPLATES[_LEAF].replace("<g ", '<g data-word="{4}" ', 1)}


def script_data(analysis: Analysis) -> tuple[dict[str, Any], list[str]]:
    """An index, and the packed texts that it refers to by their numbers."""
    blobs = _Blobs()
    sentence_frames = {name: _sentence_frame(scores) for name, scores in analysis.scores.items()}
    columns = {
        level: [{name: blobs.column(values) for name, values in frame.items()} for frame in frames.values()]
        for level, frames in (analysis.frames | {"sentences": sentence_frames}).items()
    }
    numbers = range(len(analysis.gold))
    blocks = []
    for start in numbers[::_SENTENCES_PER_BLOCK]:
        sentences = [_sentence(analysis, number) for number in numbers[start : start + _SENTENCES_PER_BLOCK]]
        blocks.append(blobs.add(msgspec.json.encode(sentences)))
    index = {
        "systems": analysis.systems,
        "level": analysis.LEVEL,
        "frames": columns,
        "blockSize": _SENTENCES_PER_BLOCK,
        "blocks": blocks,
        "templates": _TEMPLATES,
    }
    return index, blobs.texts


class _Blobs:
    """Packed data, stored once however many systems share it."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._numbers: dict[bytes, int] = {}

    def add(self, content: bytes) -> int:
        if content not in self._numbers:
            self._numbers[content] = len(self.texts)
            self.texts.append(base64.b64encode(zlib.compress(content, _COMPRESSION_LEVEL)).decode())
        return self._numbers[content]

    def column(self, values: "pd.Series[Any]") -> dict[str, Any]:
        names = list(values.cat.categories) if isinstance(values.dtype, pd.CategoricalDtype) else None
        numbers = np.asarray(values if names is None else values.cat.codes).astype(np.int64)
        smallest = next(kind for kind in _INTEGER_TYPES if numbers.max(initial=0) <= np.iinfo(kind).max)
        packed = numbers.astype(smallest)
        return {"blob": self.add(packed.tobytes()), "size": packed.itemsize, "names": names}


def _sentence(analysis: Analysis, number: int) -> dict[str, Any]:
    item = analysis.gold[number]
    comparisons = [_comparison(found) if found else None for found in analysis.comparisons(number)]
    unmarked = _drawing(analysis.gold_drawing(number)) if None in comparisons else None
    return {"name": item.id or str(number + 1), "line": item.line, "gold": unmarked, "comparisons": comparisons}


def _comparison(comparison: Comparison) -> dict[str, Any]:
    return {
        "gold": _drawing(comparison.gold),
        "drawings": list(map(_drawing, comparison.drawings)),
        "partners": comparison.partners,
        "differences": comparison.differences,
    }


def _drawing(drawing: Drawing) -> list[Any]:
    """With the shapes of one kind as columns, which compress far better than rows."""
    kinds: dict[str, list[tuple[Any, ...]]] = {}
    for shape in drawing.shapes:
        kinds.setdefault(shape[0], []).append(shape)
    columns = {kind: list(zip(*rows))[1:] for kind, rows in kinds.items()}
    if _LEAF in columns:
        columns[_LEAF].append(_word_numbers(styles=columns[_LEAF][-1]))
    return [drawing.width, drawing.top, drawing.height, drawing.direction, columns]


def _word_numbers(styles: tuple[str, ...]) -> tuple[int, ...]:
    """For each leaf, its number among the words, or 0 if it is an empty element."""
    numbers = count(1)
    return tuple(0 if "silent" in style else next(numbers) for style in styles)


def _sentence_frame(scores: Scores) -> pd.DataFrame:
    """For each headline score, the sentences that cost it nothing."""
    counts = pd.DataFrame(scores.rows, columns=list(scores.columns))
    right = {}
    for key, metric in scores.metrics.items():
        if key in scores.unpredicted:
            continue
        if metric.is_percentage:
            right[f"{key}_right"] = 2 * counts[metric.correct] >= counts[metric.gold] + counts[metric.system]
        else:  # it counts faults
            right[f"{key}_right"] = counts[metric.correct] == 0
    return pd.DataFrame({"sentence": counts.index, "start": 0, "end": 0, **right})
