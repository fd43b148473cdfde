"""A pack's results as columns: its words as its own tests see them, with its word lists and groups."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....treebanks.model.sentences import UNSET, Word
from ....treebanks.model.trees import Tree
from ....treebanks.patterns.vocabulary import Vocabulary
from ....treebanks.support.errors import DataError
from ...engine import Converter, Item
from ...rewriting.draft import Draft
from ..evidence.lessons import UNKNOWN
from ..evidence.mining import Feature, Integers
from ..evidence.observations import Columns, Observations, prepared_leaves
from ..evidence.sketch import Sketch
from ..evidence.values import feature_value

ARC = "arc"
TAGS = ("upos", "xpos")
_KINDS_OF_LABEL = {"tag": ["tags"], "top": ["tags", "phrases"], "parent": ["phrases"]}
_BOOKKEEPING = (
    "Rules",
    "Confidence",
    "OrigForm",
    "RemnantRole",
    "SpaceAfter",
    "SpacesAfter",
)  # in MISC, and no grammar


class Difference(NamedTuple):
    field: str  # "arc", "upos", "xpos", "lemma", or a feature
    old: object
    new: object


def differences(old: Word, new: Word) -> Iterator[Difference]:
    if (old.head, old.deprel) != (new.head, new.deprel):
        yield Difference(ARC, (old.head, old.deprel), (new.head, new.deprel))
    for field in (*TAGS, "lemma"):
        if getattr(old, field) != getattr(new, field):
            yield Difference(field, getattr(old, field), getattr(new, field))
    if old.feats != new.feats:
        for name in sorted({*old.features, *new.features}):
            values = feature_value(old.feats, name), feature_value(new.feats, name)
            if values[0] != values[1]:
                yield Difference(name, *values)


class Judge(NamedTuple):
    """In a gold file with features, a word without one is meant to lack it."""

    has_features: bool

    def wanted(self, gold: Word, field: str) -> object:
        """None where the gold file does not say."""
        if gold is UNKNOWN:
            return None
        if field == ARC:
            return None if gold.head is None else (gold.head, gold.deprel)
        if field in (*TAGS, "lemma"):
            return None if getattr(gold, field) == UNSET else getattr(gold, field)
        return feature_value(gold.feats, field) if self.has_features else None

    def verdict(self, old: Word, new: Word, gold: Word) -> int:
        """-1 if any field that was right has changed; else 1 if any has become right; else 0."""
        verdict = 0
        for field, before, after in differences(old, new):
            wanted = self.wanted(gold, field)
            if before == wanted:
                return -1
            if after == wanted:
                verdict = 1
        return verdict

    def is_right(self, word: Word, gold: Word) -> bool:
        return all(self.wanted(gold, difference.field) is None for difference in differences(word, gold))


def changed_words(before: Draft, after: Draft) -> Iterator[tuple[Word, Word]]:
    """Each as it was and as it is, with its number and head as the sentence will have them."""
    numbers = {place: number for number, place in enumerate([0, *after.word_places()])}
    for place in sorted(after.touched & numbers.keys()):
        is_same_arc = (before.heads[place], before.relations[place]) == (after.heads[place], after.relations[place])
        if is_same_arc and before.fields.get(place) is after.fields.get(place):
            continue
        words = before.word(place), after.word(place)
        if words[0] != words[1]:
            for word in words:
                word.id = numbers[place]
                word.head = word.head and numbers[word.head]
            yield words


class Results(Observations):
    """Rules may change the words' fields here, so `update` reads those too."""

    sees_tags = True

    def __init__(
        self, sketch: Sketch, converter: Converter, items: Sequence[Item], drafts: list[Draft], gold: list[list[Word]]
    ) -> None:
        self._vocabulary = converter.profiler.vocabulary
        self._gold_words = gold
        self.judge = Judge(any(word.feats != UNSET for words in gold for word in words))
        self.words: list[Word] = []  # for each row but 0
        self._of_tree: Columns = {}
        trees = [item for item in items if isinstance(item, Tree)]
        leaves = prepared_leaves(sketch, trees)
        super().__init__(sketch, drafts, gold, [])
        unread = iter([word for words in gold for word in words])
        self.gold_words = [next(unread) if is_word else UNKNOWN for is_word in self.is_word[1:]]
        if trees:
            columns = self.label_columns("tag", [leaf.label for leaf in leaves])
            self._of_tree = {feature: column * self.is_word for feature, column in columns.items()}
            self.read_phrases([converter.first_draft(tree, tracing=True) for tree in trees])
        self._read(drafts)

    def update(self, drafts: list[Draft]) -> None:
        super().update(drafts)
        if self.words:  # else the first reading is yet to come
            self._read(drafts)

    def _read(self, drafts: list[Draft]) -> None:
        self.words = [draft.word(place) for draft in drafts for place in range(1, len(draft.heads))]
        columns = {}
        for key in ("upos",) if self._of_tree else TAGS:  # in a tree, `tag` says all that XPOS does
            values = [getattr(word, key) for word in self.words]
            usable = {value for value in set(values) if value != UNSET and value.split() == [value]}
            if usable:
                columns[Feature("", key)] = self.coded(value if value in usable else None for value in values)
        fields = self.word_columns(self.words, cache(self._vocabulary.fold))
        columns |= self._list_columns(fields[Feature("", "form")])
        columns |= {f: column for f, column in fields.items() if f.key != "misc" or f.part not in _BOOKKEEPING}
        self.of_word = self._of_tree | {feature: column * self.is_word for feature, column in columns.items()}

    def _list_columns(self, forms: Integers) -> Columns:
        columns = {}
        for name, words in self._vocabulary.lists.items():
            is_listed = np.isin(forms, self.codes(map(self._vocabulary.fold, words)))
            if is_listed.any():
                columns[Feature("", "list", "", name)] = is_listed * self.codes([str(name)])[0]
        return columns

    def label_columns(self, key: str, labels: list[str], numbers: Integers | None = None) -> Columns:
        """With one for each of the pack's groups."""
        vocabulary = self._vocabulary
        columns = {}
        for name, members in vocabulary.groups.items():
            if labels and _is_group_of(vocabulary, name, _KINDS_OF_LABEL[key]):
                fitting = {label for label in set(labels) if vocabulary.matches(label, tuple(members))}
                column = self.codes(str(name) if label in fitting else None for label in labels)
                if fitting:
                    columns[Feature("", key, "", name)] = np.insert(
                        column if numbers is None else column[numbers], 0, 0
                    )
        return super().label_columns(key, labels, numbers) | columns

    def verdicts(self, sentence: int, before: Draft, after: Draft) -> tuple[int, int]:
        gold = self._gold_words[sentence]
        if all(word is UNKNOWN for word in gold):
            return 0, 0
        found = [self.judge.verdict(old, new, gold[old.id - 1]) for old, new in changed_words(before, after)]
        return found.count(1), found.count(-1)


def _is_group_of(vocabulary: Vocabulary, name: str, kinds: list[str]) -> bool:
    try:
        vocabulary.labels([name], *kinds)
    except DataError:
        return False
    return True
