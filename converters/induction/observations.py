"""A sample's drafts as columns of numbers, with a row for each word or empty element. Row 0 stands for no word."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np

from ..provenance import Site
from ..rewriting.draft import Draft
from .mining import Codes, Integers
from .sketch import Pair, Sketch

# Which of a label's patterns a column has
CATEGORY = 0
FUNCTION = 1


def gold_arcs(draft: Draft, pair: Pair) -> list[tuple[int, str] | None]:
    """For each place of the draft, its gold head as a place and its gold relation; None for an empty element."""
    places = [0, *draft.word_places()]
    arcs: list[tuple[int, str] | None] = [None] * len(draft.heads)
    for place, word in zip(places[1:], pair.gold.words):
        arcs[place] = places[word.head or 0], word.deprel
    return arcs


class Observations:
    """What stays the same while rules are learnt is read once; `update` reads the rest from the drafts as they are."""

    def __init__(self, sketch: Sketch, drafts: list[Draft], pairs: list[Pair]) -> None:
        self.codes = Codes()
        self._patterns = cache(sketch.patterns)
        sizes = [len(draft.heads) - 1 for draft in drafts]
        self.size = 1 + sum(sizes)
        self.sentence = np.r_[-1, np.repeat(np.arange(len(drafts)), sizes)]
        self.offset = np.r_[0, np.repeat(np.cumsum(sizes) - sizes, sizes)]
        self.is_word = np.array([False, *(draft.is_word(i) for draft in drafts for i in range(1, len(draft.heads)))])
        tokens = [token for draft in drafts for token in draft.given[1:]]
        self.form = self.coded(token.form.casefold() for token in tokens) * self.is_word
        self.tag = self.coded(self._patterns(token.xpos)[CATEGORY] for token in tokens) * self.is_word
        self.gold = [gold_arcs(draft, pair) for draft, pair in zip(drafts, pairs)]
        arcs = [arc or (-1, None) for sentence in self.gold for arc in sentence[1:]]
        self.gold_head = self._rows([head for head, _ in arcs])
        self.gold_relation = self.coded(relation for _, relation in arcs)
        self.update(drafts)

    def coded(self, values: Iterable[str | None]) -> Integers:
        return np.insert(self.codes(values), 0, 0)

    def _rows(self, places: list[int]) -> Integers:
        column = np.array([-1, *places])
        return np.where(column > 0, column + self.offset, column)

    def update(self, drafts: list[Draft]) -> None:
        self.head = np.maximum(self._rows([head for draft in drafts for head in draft.heads[1:]]), 0)
        self.relation = self.coded(relation for draft in drafts for relation in draft.relations[1:])
        self.head_right = (self.head == self.gold_head) & self.is_word
        self.right = self.head_right & (self.relation == self.gold_relation)
        distinct: dict[Site, int] = {}
        sites = [site for draft in drafts for _, site in sorted(draft.sites().items())]
        self._site_numbers = np.array([distinct.setdefault(site, len(distinct)) for site in sites])
        self._sites = list(distinct)

    def by_site(self, label: Callable[[Site], str], view: int = CATEGORY) -> Integers:
        """A column of some label near each word: its category, or its function."""
        codes = self.codes(self._patterns(label(site))[view] for site in self._sites)
        return np.insert(codes[self._site_numbers], 0, 0)

    def sides(self, before: str, after: str) -> Integers:
        """A column that says, in these words, on which side of its head each word stands."""
        return self.coded(np.where(np.arange(1, self.size) < self.head[1:], before, after).tolist())

    def nearest(self, groups: Integers, eligible: Integers, step: int) -> Integers:
        """For each row, the nearest eligible row before it (-1) or after it (1) in its group; else 0."""
        order = np.argsort(groups, kind="stable")[::-step]
        latest = np.maximum.accumulate(np.where(eligible[order], np.arange(self.size), -1))
        previous = np.r_[-1, latest[:-1]]
        found = np.zeros(self.size, np.int64)
        found[order] = np.where((previous >= 0) & (groups[order[previous]] == groups[order]), order[previous], 0)
        return found
