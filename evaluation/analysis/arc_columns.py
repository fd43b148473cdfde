"""The columns by which dependency errors are broken down, with a row for each gold word of a file."""

from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.model.arcs import depths_of, nonprojective
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.pairing.by_characters import UNMATCHED
from ..settings import Settings
from .categories import NONE, binned, categories, coded, either

ROOT = "(root)"
# Where each bin begins
_ARC_LENGTHS = [0, 1, 2, 3, 4, 5, 6, 8, 11, 16]
_DEPTHS = range(9)


class ArcColumns:
    def __init__(self, sentences: list[Sentence], settings: Settings) -> None:
        self._settings = settings
        self.words = [word for sentence in sentences for word in sentence.words]
        self._trees = [[0, *(word.head or 0 for word in sentence.words)] for sentence in sentences]
        sizes = np.array([len(sentence.words) for sentence in sentences])
        self._first_rows = np.cumsum(sizes) - sizes  # of each sentence
        self._sentences = np.repeat(np.arange(len(sizes)), sizes)  # of each word
        self._offsets = self._first_rows[self._sentences] - 1  # added to an id in a word's sentence, it gives a row
        self._heads = np.array([word.head for word in self.words])
        self._tags = np.array([settings.pos_of(word) for word in self.words], object)
        self._gold = self._gold_frame()

    def frame_with(self, guesses: list[Word]) -> pd.DataFrame:
        """The gold columns, and those of a system that has these words in the gold ones' places."""
        heads = np.array([word.head for word in guesses])
        relations = self._relations(guesses)
        uses_xpos = self._settings.uses_xpos
        tags = [theirs.xpos if uses_xpos(ours) else theirs.upos for ours, theirs in zip(self.words, guesses)]
        tags = [tag or NONE for tag in tags]
        head_right = heads == self._heads
        label_right = np.asarray(relations) == np.asarray(self._gold["relation"])
        columns: dict[str, Any] = {
            "system-relation": relations,
            "system-pos": categories(tags),
            "system-head-pos": categories(self._of_heads(heads, self._tags)),
            "head_right": head_right,
            "label_right": label_right,
            "right": head_right & label_right,
            "tag_right": np.array(tags, object) == self._tags,
        }
        return self._gold.assign(**columns)

    def _gold_frame(self) -> pd.DataFrame:
        tagset = self._settings.tagset
        heads = self._heads
        rows = np.arange(len(self.words))
        ids = rows - self._offsets
        head_rows = np.where(heads > 0, self._offsets + heads, rows)  # a root's arc has no length
        crossing = self._crossing()
        depths = np.array([depth - 1 for tree in self._trees for depth in depths_of(tree)[1:]])
        groups = np.array([self._settings.pos_group(word) for word in self.words], object)
        proper = [tagset.is_proper_noun(tag, word.upos) for tag, word in zip(self._tags, self.words)]
        directions = np.select([heads == 0, heads <= ids], [0, 1], default=2)
        columns = {
            "sentence": self._sentences,
            "start": ids - 1,
            "end": ids,
            "projectivity": either(self._any_in_sentence(crossing), "projective", "non-projective"),
            "arc-projectivity": either(crossing, "projective", "non-projective"),
            "pos": categories(self._tags),
            "head-pos": categories(self._of_heads(heads, self._tags)),
            "coarse-pos": categories(groups),
            "coarse-head-pos": categories(self._of_heads(heads, groups)),
            "arc-length": binned(np.abs(head_rows - rows), _ARC_LENGTHS, zero=ROOT),
            "direction": coded(directions, [ROOT, "head before", "head after"]),
            "depth": binned(depths, _DEPTHS, zero=ROOT),
            "relation": self._relations(self.words),
            "construction": categories([word.deprel for word in self.words], tagset.construction),
            "range": either(self._passes_a_clause(rows, head_rows), "bounded", "long-range"),
            "proper-nouns": either(self._any_in_sentence(proper), "without", "with"),
        }
        return pd.DataFrame(columns)

    def _of_heads(self, heads: Any, values: Any) -> Any:
        """For each of these heads, its value among those of the gold words."""
        of_words = values[self._offsets + np.maximum(heads, 1)]
        return np.where(heads > 0, of_words, np.where(heads == UNMATCHED, NONE, ROOT))

    def _any_in_sentence(self, flags: Any) -> Any:
        return np.bincount(self._sentences, flags)[self._sentences] > 0

    def _crossing(self) -> Any:
        crossing = np.zeros(len(self.words), bool)
        for first_row, tree in zip(self._first_rows, self._trees):
            for word in nonprojective(tree):
                crossing[first_row + word - 1] = True
        return crossing

    def _passes_a_clause(self, rows: Any, head_rows: Any) -> Any:
        """Whether the head of a clause stands between each word and its head."""
        deprels = [word.deprel for word in self.words]
        clausal = set(filter(self._settings.tagset.heads_clause, set(deprels)))
        clauses_so_far = np.cumsum((self._heads == 0) | np.array([deprel in clausal for deprel in deprels]))
        left = np.minimum(rows, head_rows)
        last_between = np.maximum(np.maximum(rows, head_rows) - 1, left)
        return clauses_so_far[last_between] > clauses_so_far[left]

    def _relations(self, words: list[Word]) -> pd.Categorical:
        deprels = [word.deprel for word in words]
        return categories(deprels, lambda deprel: self._settings.compared_relation(deprel) or NONE)
