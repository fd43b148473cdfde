"""Error analysis of phrase trees, with a row for each gold bracket, then for each that only the system has."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, draw_tree
from ...treebanks.model.spans import Bracket, has_gap, runs_of, to_brackets
from ...treebanks.model.trees import Leaf, Tree
from ..scoring.brackets import score_pairs
from ..scoring.span_matching import TreePair, guessed_tag, match_spans, pair_trees, tag_of
from ..separators import parts_of
from ..settings import Settings
from .breakdowns import Analysis, Comparison, percent, with_precision_and_recall
from .categories import NONE, binned, categories, either

NO_BRACKET = "(no bracket)"
_WIDTHS = [1, 2, 3, 4, 5, 7, 11, 16, 21, 31]  # where each bin begins


def _function(label: str, marks: str) -> str:
    if label == NO_BRACKET:
        return label
    return "-".join(sorted(parts_of(label, marks).functions)) or NONE


class SpanAnalysis(Analysis):
    LEVEL = "brackets"
    HEADLINE = ("f1", "precision", "recall")
    TAGGING = "tagging"
    DIMENSIONS = ("length", "length:WIDTH", "label", "function", "width", "continuity", "comment:KEY")
    CONFUSIONS = {"function": ("brackets", "gold-function", "system-function"), "pos": ("words", "pos", "system-pos")}

    def __init__(
        self, gold: Iterable[Tree], systems: Mapping[str, Iterable[Tree]], settings: Settings, bin_width: int = 10
    ) -> None:
        self._trees = [tree for tree in gold if not tree.is_metadata]
        settings = settings.for_trees()
        if not settings.punctuation:
            settings = settings.with_tagset_of(self._trees)
        super().__init__(self._trees, settings, bin_width)
        self._pairs = {name: list(pair_trees(self._trees, trees, settings)) for name, trees in systems.items()}
        self.frames = {"brackets": {}, "words": {}}
        for name, pairs in self._pairs.items():
            scores, self._marks = score_pairs(pairs, settings)  # the gold trees decide the marks, alike for all
            self._add_system(name, scores, pairs[0].system.file if pairs else "")
            self.frames["brackets"][name] = _bracket_frame(pairs, self._marks)
            words = _word_frame(pairs)
            if not self.has_tags(name):
                words = words.drop(columns=["system-pos", "tag_right"])
            self.frames["words"][name] = words
        self._mark_changes(sum(len(pair.spans) for pair in pairs))

    def _measure(self, groups: Any) -> pd.DataFrame:
        sums = groups[["in_gold", "in_system", "right", "has_function", "function_right"]].sum()
        table = pd.DataFrame({"gold": sums["in_gold"], "predicted": sums["in_system"], "correct": sums["right"]})
        return with_precision_and_recall(table).assign(
            function_accuracy=percent(sums["function_right"], sums["has_function"])
        )

    def comparisons(self, sentence: int) -> Iterator[Comparison | None]:
        for name, pairs in self._pairs.items():
            yield self._compared(pairs[sentence], self.has_tags(name))

    def _compared(self, pair: TreePair, has_tags: bool) -> Comparison | None:
        words, spans = to_brackets(pair.gold)
        guesses, guessed = to_brackets(pair.system)
        matched, missed, spurious = match_spans(spans, guessed, self._marks)
        for ours, theirs in matched:
            if ours != theirs and _function(ours[0], self._marks) != _function(theirs[0], self._marks):
                missed.append(ours)
                spurious.append(theirs)
        tags = set()
        if has_tags:
            tags = {
                i for i, (word, guess) in enumerate(zip(words, guesses), 1) if tag_of(word) != guessed_tag(word, guess)
            }
        if not guesses:  # the parse failed
            return Comparison(draw_tree(pair.gold, set(missed), tags), [])
        if not (missed or spurious or tags):
            return None
        return Comparison(draw_tree(pair.gold, set(missed), tags), [draw_tree(pair.system, set(spurious), tags)])

    def gold_drawing(self, sentence: int) -> Drawing:
        return draw_tree(self._trees[sentence])


def _extent(span: Bracket, pair: TreePair) -> tuple[int, int, int, str, bool]:
    """Its start and end, the number of its words, its gaps, as in "2-4 6-7", and whether it is discontinuous."""
    places = pair.places
    start = places[span[1]]
    end = places[span[-1] - 1] + 1
    if not has_gap(span):
        return start, end, span[2] - span[1], "", False
    runs = runs_of(span)
    gaps = (f"{places[before[-1]] + 1}-{places[after[0]]}" for before, after in pairwise(runs))
    return start, end, sum(map(len, runs)), " ".join(gaps), pair.is_discontinuous(span)


def _bracket_rows(pairs: list[TreePair], marks: str) -> list[tuple[int, int, int, int, str, bool, str, str]]:
    """The sentence, the extent, and the label on each side."""
    rows = []
    only_system = []
    for number, pair in enumerate(pairs):
        matched, _, spurious = match_spans(pair.spans, pair.system_spans, marks)
        guesses: dict[Bracket, list[str]] = {}
        for ours, theirs in matched:
            guesses.setdefault(ours, []).append(theirs[0])
        for span in pair.spans:
            guess = guesses[span].pop() if guesses.get(span) else NO_BRACKET
            rows.append((number, *_extent(span, pair), span[0], guess))
        only_system += [(number, *_extent(span, pair), NO_BRACKET, span[0]) for span in spurious]
    return rows + only_system


def _bracket_frame(pairs: list[TreePair], marks: str) -> pd.DataFrame:
    names = ["sentence", "start", "end", "width", "gaps", "continuity", "gold", "guess"]
    frame = pd.DataFrame(_bracket_rows(pairs, marks), columns=names)
    gold = frame.pop("gold").to_numpy(object)
    guess = frame.pop("guess").to_numpy(object)
    in_gold = gold != NO_BRACKET
    in_system = guess != NO_BRACKET
    right = in_gold & in_system
    labels = np.where(in_gold, gold, guess)
    function = partial(_function, marks=marks)
    gold_functions = categories(gold, function)
    system_functions = categories(guess, function)
    wanted = np.asarray(gold_functions)
    guessed = np.asarray(system_functions)
    has_function = right & ((wanted != NONE) | (guessed != NONE))
    columns = {
        "label": categories(labels, lambda label: parts_of(label, marks).category or NONE),
        "function": categories(labels, function),
        "width": binned(frame["width"].to_numpy(int), _WIDTHS),
        "gaps": categories(frame["gaps"].to_numpy(object)),
        "continuity": either(frame["continuity"], "continuous", "discontinuous"),
        "gold-function": gold_functions,
        "system-function": system_functions,
        "in_gold": in_gold,
        "in_system": in_system,
        "right": right,
        "has_function": has_function,
        "function_right": has_function & (wanted == guessed),
    }
    return frame.assign(**columns)


def _word_frame(pairs: list[TreePair]) -> pd.DataFrame:
    rows = [
        (number, i, i + 1, tag_of(ours), guessed_tag(ours, theirs))
        for number, pair in enumerate(pairs)
        for i, ours, theirs in zip(pair.places, pair.words, pair.system_words or repeat(Leaf(NONE, "")))
    ]
    frame = pd.DataFrame(rows, columns=["sentence", "start", "end", "pos", "system-pos"])
    frame["tag_right"] = frame["pos"] == frame["system-pos"]
    return frame.assign(**{name: categories(frame[name].to_numpy(object)) for name in ("pos", "system-pos")})
