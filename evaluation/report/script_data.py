"""The columns and drawings that the report's script filters and shows, packed for the page."""

import base64
import zlib
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, shapes
from ..analysis.breakdowns import Analysis
from ..scoring.scores import Scores

_SENTENCES_PER_BLOCK = 100
_COMPRESSION_LEVEL = 5
_INTEGER_TYPES = ("<i1", "<i2", "<i4")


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
        "templates": shapes.TEMPLATES,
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


def _by_kind(drawing: Drawing) -> list[Any]:
    """Shapes of one kind as columns, which compress far better than rows."""
    kinds: dict[str, list[tuple[Any, ...]]] = {}
    for shape in drawing.shapes:
        kinds.setdefault(shape[0], []).append(shape)
    return [*drawing[:4], {kind: list(zip(*rows))[1:] for kind, rows in kinds.items()}]


def _sentence(analysis: Analysis, number: int) -> list[Any]:
    """Its name, its gold drawing, and for each system that differs: the gold shapes to mark, and its own drawings."""
    item = analysis.gold[number]
    compared = list(analysis.drawings(number))
    gold = next((drawing for drawing, _ in compared if drawing), None) or analysis.gold_drawing(number)
    systems = [[_marked_shapes(ours), list(map(_by_kind, theirs))] if ours else None for ours, theirs in compared]
    return [item.id or str(number + 1), item.line, _by_kind(gold), systems]


def _marked_shapes(drawing: Drawing) -> list[int]:
    return [place for place, shape in enumerate(drawing.shapes) if shape[-1] == shapes.mark(True)]


def _sentence_frame(scores: Scores) -> pd.DataFrame:
    """For each headline score, the sentences that cost it nothing."""
    counts = pd.DataFrame(scores.rows, columns=list(scores.columns))
    right = {}
    for key, metric in scores.metrics.items():
        if key in scores.unpredicted:
            continue
        if metric.is_percentage:
            right[f"{key}_right"] = 2 * counts[metric.correct] == counts[metric.gold] + counts[metric.system]
        else:  # it counts faults
            right[f"{key}_right"] = counts[metric.correct] == 0
    return pd.DataFrame({"sentence": counts.index, "start": 0, "end": 0, **right})
