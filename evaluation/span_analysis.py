"""Error analysis of phrase trees, with a row for each gold bracket, then for each that only the system has."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from ..treebanks.drawing import Drawing, draw_tree
from ..treebanks.labels import split_label
from ..treebanks.spans import Span, to_spans
from ..treebanks.trees import Leaf, Tree
from .analysis import Analysis, percent, with_precision_and_recall
from .brackets import TreePair, match_spans, pair_trees, score_pairs
from .frames import NONE, binned, categories
from .settings import Settings

NO_BRACKET = "(no bracket)"


def _function(label: str) -> str:
    return label if label == NO_BRACKET else "-".join(sorted(split_label(label).functions)) or NONE


class SpanAnalysis(Analysis):
    LEVEL = "brackets"
    HEADLINE = ("f1", "precision", "recall")
    DIMENSIONS = ("length", "length:WIDTH", "label", "function", "width", "comment:KEY")
    CONFUSIONS = {"function": ("brackets", "gold-function", "system-function"), "pos": ("words", "pos", "system-pos")}

    def __init__(
        self, gold: Iterable[Tree], systems: Mapping[str, Iterable[Tree]], settings: Settings, bin_width: int = 10
    ) -> None:
        self._trees = [tree for tree in gold if not tree.is_metadata]
        super().__init__(self._trees, settings, bin_width)
        self._pairs = {name: list(pair_trees(self._trees, own, settings)) for name, own in systems.items()}
        self.frames = {"brackets": {}, "words": {}}
        for name, pairs in self._pairs.items():
            self.scores[name] = score_pairs(pairs, settings)
            self.frames["brackets"][name], self.frames["words"][name] = _bracket_frame(pairs), _word_frame(pairs)
        self._mark_changes(sum(len(pair.spans) for pair in pairs))

    def _measure(self, groups: Any) -> pd.DataFrame:
        sums = groups[["in_gold", "in_system", "right", "has_function", "function_right"]].sum()
        table = pd.DataFrame({"gold": sums["in_gold"], "predicted": sums["in_system"], "correct": sums["right"]})
        return with_precision_and_recall(table).assign(
            function_accuracy=percent(sums["function_right"], sums["has_function"])
        )

    def drawings(self, sentence: int) -> Iterator[tuple[Drawing | None, list[Drawing]]]:
        for pair in (own[sentence] for own in self._pairs.values()):
            (words, spans), (guesses, guessed) = to_spans(pair.gold), to_spans(pair.system)
            matched, missed, spurious = match_spans(spans, guessed)
            relabelled = [(a, b) for a, b in matched if a != b and _function(a[0]) != _function(b[0])]
            tags = {i for i, (a, b) in enumerate(zip(words, guesses), 1) if a.label != b.label}
            if guesses and not (missed or spurious or relabelled or tags):
                yield None, []
            else:
                theirs = [draw_tree(pair.system, {*spurious, *(b for _, b in relabelled)}, tags)] if guesses else []
                yield draw_tree(pair.gold, {*missed, *(a for a, _ in relabelled)}, tags), theirs

    def gold_drawing(self, sentence: int) -> Drawing:
        return draw_tree(self._trees[sentence])


def _extent(span: Span, pair: TreePair) -> tuple[int, int, int]:
    _, start, end = span
    return pair.places[start], pair.places[end - 1] + 1, end - start


def _bracket_frame(pairs: list[TreePair]) -> pd.DataFrame:
    rows, only_system = [], []
    for number, pair in enumerate(pairs):
        matched, _, spurious = match_spans(pair.spans, pair.system_spans)
        guesses: dict[Span, list[str]] = {}
        for ours, theirs in matched:
            guesses.setdefault(ours, []).append(theirs[0])
        for span in pair.spans:
            rows.append(
                (number, *_extent(span, pair), span[0], guesses[span].pop() if guesses.get(span) else NO_BRACKET)
            )
        only_system += [(number, *_extent(span, pair), NO_BRACKET, span[0]) for span in spurious]
    frame = pd.DataFrame(rows + only_system, columns=["sentence", "start", "end", "width", "gold", "guess"])
    gold, guess = frame.pop("gold").to_numpy(object), frame.pop("guess").to_numpy(object)
    in_gold, in_system = gold != NO_BRACKET, guess != NO_BRACKET
    label, right = np.where(in_gold, gold, guess), in_gold & in_system
    functions = {"gold-function": categories(gold, _function), "system-function": categories(guess, _function)}
    wanted, guessed = map(np.asarray, functions.values())
    has_function = right & ((wanted != NONE) | (guessed != NONE))
    columns = {
        "label": categories(label, lambda own: split_label(own).category or NONE),
        "function": categories(label, _function),
        "width": binned(frame["width"].to_numpy(int), [1, 2, 3, 4, 5, 7, 11, 16, 21, 31]),
    }
    flags = {"in_gold": in_gold, "in_system": in_system, "right": right, "has_function": has_function}
    return frame.assign(**columns, **functions, **flags, function_right=has_function & (wanted == guessed))


def _word_frame(pairs: list[TreePair]) -> pd.DataFrame:
    rows = [
        (number, i, i + 1, ours.label, theirs.label)
        for number, pair in enumerate(pairs)
        for i, ours, theirs in zip(pair.places, pair.words, pair.system_words or repeat(Leaf(NONE, "")))
    ]
    frame = pd.DataFrame(rows, columns=["sentence", "start", "end", "pos", "system-pos"])
    frame["tag_right"] = frame["pos"] == frame["system-pos"]
    return frame.assign(**{name: categories(frame[name].to_numpy(object)) for name in ("pos", "system-pos")})
