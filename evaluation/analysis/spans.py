"""Error analysis of phrase trees, with a row for each gold bracket, then for each that only the system has."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, draw_tree
from ...treebanks.model.spans import Span, to_spans
from ...treebanks.model.trees import Leaf, Tree
from ..scoring.brackets import TreePair, match_spans, pair_trees, score_pairs
from ..scoring.separators import parts_of
from ..settings import Settings
from .breakdowns import Analysis, percent, with_precision_and_recall
from .categories import NONE, binned, categories

NO_BRACKET = "(no bracket)"


def _function(label: str, marks: str) -> str:
    return label if label == NO_BRACKET else "-".join(sorted(parts_of(label, marks).functions)) or NONE


class SpanAnalysis(Analysis):
    LEVEL = "brackets"
    HEADLINE = ("f1", "precision", "recall")
    TAGGING = "tagging"
    DIMENSIONS = ("length", "length:WIDTH", "label", "function", "width", "comment:KEY")
    CONFUSIONS = {"function": ("brackets", "gold-function", "system-function"), "pos": ("words", "pos", "system-pos")}

    def __init__(
        self, gold: Iterable[Tree], systems: Mapping[str, Iterable[Tree]], settings: Settings, bin_width: int = 10
    ) -> None:
        self._trees = [tree for tree in gold if not tree.is_metadata]
        settings = settings.for_trees()
        if not settings.punctuation:
            settings = settings.with_tagset_of(self._trees)
        super().__init__(self._trees, settings, bin_width)
        self._pairs = {name: list(pair_trees(self._trees, own, settings)) for name, own in systems.items()}
        self.frames = {"brackets": {}, "words": {}}
        for name, pairs in self._pairs.items():
            scores, self._marks = score_pairs(pairs, settings)  # the gold trees decide the marks, alike for all
            self._add_system(name, scores, pairs[0].system.file if pairs else "")
            self.frames["brackets"][name] = _bracket_frame(pairs, self._marks)
            words = _word_frame(pairs)
            self.frames["words"][name] = (
                words if self.has_tags(name) else words.drop(columns=["system-pos", "tag_right"])
            )
        self._mark_changes(sum(len(pair.spans) for pair in pairs))

    def _measure(self, groups: Any) -> pd.DataFrame:
        sums = groups[["in_gold", "in_system", "right", "has_function", "function_right"]].sum()
        table = pd.DataFrame({"gold": sums["in_gold"], "predicted": sums["in_system"], "correct": sums["right"]})
        return with_precision_and_recall(table).assign(
            function_accuracy=percent(sums["function_right"], sums["has_function"])
        )

    def drawings(self, sentence: int) -> Iterator[tuple[Drawing | None, list[Drawing]]]:
        function = partial(_function, marks=self._marks)
        for name, pairs in self._pairs.items():
            pair = pairs[sentence]
            (words, spans), (guesses, guessed) = to_spans(pair.gold), to_spans(pair.system)
            matched, missed, spurious = match_spans(spans, guessed, self._marks)
            relabelled = [(a, b) for a, b in matched if a != b and function(a[0]) != function(b[0])]
            tags = {i for i, (a, b) in enumerate(zip(words, guesses), 1) if a.label != b.label}
            if not self.has_tags(name):
                tags.clear()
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


def _bracket_frame(pairs: list[TreePair], marks: str) -> pd.DataFrame:
    function = partial(_function, marks=marks)
    rows, only_system = [], []
    for number, pair in enumerate(pairs):
        matched, _, spurious = match_spans(pair.spans, pair.system_spans, marks)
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
    functions = {"gold-function": categories(gold, function), "system-function": categories(guess, function)}
    wanted, guessed = map(np.asarray, functions.values())
    has_function = right & ((wanted != NONE) | (guessed != NONE))
    columns = {
        "label": categories(label, lambda own: parts_of(own, marks).category or NONE),
        "function": categories(label, function),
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
