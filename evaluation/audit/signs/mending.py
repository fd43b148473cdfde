"""Whole suggestions, from a better head, relation or tag."""

from collections import Counter, defaultdict
from functools import cached_property

import numpy as np

from ....treebanks.model.sentences import UNSET
from ..findings import Suggestion
from ..tallies import Ints, keyed
from ..words import Words

_PLAUSIBLE = 0.15  # a word keeps its relation under a new head if this share of such arcs have it
_USUAL = 0.7  # else it takes one that this share have, if there is one
_COMMON = 10  # uses of a form


class Mender:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._uses = np.bincount(words.spelling.codes)

    def arc(self, row: int, head: int, relation: str | None = None) -> Suggestion | None:
        """None if nothing would change, if the relation is unclear, or if other arcs would have to change too."""
        words = self.words
        if not words.side[row] or not words.is_word[head] or words.dominates(row, head):
            return None
        relation = relation or self._relation_under(row, head)
        if not relation:
            return None
        new_head = None if head == words.head[row] else int(words.number[head])
        new_relation = None if relation == words.relation[row] else relation
        return Suggestion(new_head, new_relation) if new_head or new_relation else None

    def relabelled(self, row: int, universal: int) -> Suggestion | None:
        """With the subtype that such words usually have."""
        words = self.words
        head = int(words.head[row])
        for counts in self._relations_like(row, head), self._subtypes[universal]:
            for example, _ in counts.most_common():
                if words.universal.codes[example] == universal:
                    return self.arc(row, head, words.relation[example])
        return None

    def retagged(self, row: int, tag: int) -> Suggestion | None:
        """With the other columns that the form usually has under that tag, where the treebank shows them.

        None for a common form that never has the tag.
        """
        words = self.words
        word = words.words[row]
        fields: dict[str, str] = {words.tag_field: words.tag.names[tag]}
        if analyses := self._analyses.get((words.spelling.codes[row], tag)):
            model = words.words[analyses.most_common(1)[0][0]]
            for name in "lemma", "xpos", "feats":
                is_annotated = name == "feats" or UNSET not in (getattr(word, name), getattr(model, name))
                if is_annotated and getattr(model, name) != getattr(word, name):
                    fields[name] = getattr(model, name)
        elif self._uses[words.spelling.codes[row]] >= _COMMON:
            return None
        return Suggestion(fields=fields)

    def _relation_under(self, row: int, head: int) -> str | None:
        relations = self.words.relation
        counts = self._relations_like(row, head)
        own = sum(count for example, count in counts.items() if relations[example] == relations[row])
        if not counts:
            return None
        if own >= _PLAUSIBLE * counts.total():
            return str(relations[row])
        example, count = counts.most_common(1)[0]
        return relations[example] if count >= _USUAL * counts.total() else None

    def _relations_like(self, row: int, head: int) -> Counter[int]:
        tags = self.words.tag.codes
        return self._relations[self._word_kinds[row], tags[head], int(np.sign(head - row))]

    @cached_property
    def _word_kinds(self) -> Ints:
        words = self.words
        return keyed(words.inflection, words.relation.codes[words.markers[0]])

    @cached_property
    def _relations(self) -> dict[tuple[int, ...], Counter[int]]:
        words = self.words
        return _examples([self._word_kinds, words.tag.codes[words.head], words.side], words.relation.codes)

    @cached_property
    def _subtypes(self) -> dict[int, Counter[int]]:
        found = _examples([self.words.universal.codes], self.words.relation.codes)
        return {universal: counts for (universal,), counts in found.items()}

    @cached_property
    def _analyses(self) -> dict[tuple[int, ...], Counter[int]]:
        words = self.words
        analyses = keyed(words.lemma.codes, words.xpos.codes, words.feats.codes)
        return _examples([words.spelling.codes, words.tag.codes], analyses)


def _examples(context: list[Ints], values: Ints) -> dict[tuple[int, ...], Counter[int]]:
    """For each context, how often it has each value. A value stands as the first row that has it there."""
    _, rows, counts = np.unique(keyed(*context, values), return_index=True, return_counts=True)
    found: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
    for row, count, *key in zip(rows.tolist(), counts.tolist(), *(column[rows].tolist() for column in context)):
        found[tuple(key)][row] = count
    return found
