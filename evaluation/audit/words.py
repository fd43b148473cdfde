"""All the words of a treebank as columns of numbers, so that each question is asked of all of them at once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...treebanks.drawing.shapes import direction_of
from ...treebanks.model.parts_of_speech import pos_column
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.values import Features, universal
from .tallies import Flags, Ints, frequencies, keyed, numbered

NOBODY = 0  # the row that stands in where there is no such word
_ABOVE_THE_ROOT = Word(0, "", "", "", "", "", 0, "")
_ENDING_LETTERS = 3
_TELLING_FEATURES = 3
_PUNCTUATION = "punct"
_CLOSED_CLASS = 0.2
_DISTANCES = (1, 2, 3, 4, 6, 9, 15)


def quote(text: str) -> str:
    """After a right-to-left word, a mark keeps the numbers and brackets that follow from being turned round."""
    return f"“{text}”\N{LEFT-TO-RIGHT MARK}" if direction_of(text.split()[-1:]) == "rtl" else f"“{text}”"


class Column:
    """`codes` has a number for each row, and `names` the value of each number."""

    def __init__(self, values: Iterable[Hashable]) -> None:
        numbers: dict[Any, int] = {}
        self.codes: Ints = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)
        self.names = list(numbers)

    def __getitem__(self, row: int) -> Any:
        return self.names[self.codes[row]]

    def mapped(self, function: Callable[[Any], Hashable]) -> "Column":
        column = Column(map(function, self.names))
        column.codes = column.codes[self.codes]
        return column

    def among(self, *names: Hashable) -> Flags:
        return np.array([name in names for name in self.names])[self.codes]


class Words:
    """Each sentence has a row for the place above its root, and then one for each word. A last such row ends them.

    `head` holds rows. A word without a head hangs above the root, and is not `attached`.
    """

    def __init__(self, sentences: Sequence[Sentence], names: Sequence[str]) -> None:
        self.names = names
        self.has_other_sentences = len(sentences) > 1  # for a model to learn from
        self.words = [word for sentence in sentences for word in (_ABOVE_THE_ROOT, *sentence.words)]
        self.words.append(_ABOVE_THE_ROOT)
        self.rows = np.arange(len(self.words))
        sizes = [len(sentence.words) + 1 for sentence in sentences] + [1]
        self.sentence = np.repeat(np.arange(len(sizes)), sizes)
        self.starts = np.cumsum(sizes) - sizes
        self.number = self.rows - self.starts[self.sentence]
        self.is_word = self.number > 0
        heads = np.array([-1 if word.head is None else word.head for word in self.words])
        self.attached = self.is_word & (heads >= 0)
        self.head = self.starts[self.sentence] + np.maximum(heads, 0)
        self.tag_field = pos_column(sentences)
        self.spelling = self._column("form")
        self.form = self.spelling.mapped(str.casefold)
        self.lemma = self._column("lemma")
        self.tag = self._column(self.tag_field)
        self.xpos = self._column("xpos")
        self.feats = self._column("feats")
        self.relation = self._column("deprel")
        self.universal = self.relation.mapped(universal)
        self.is_punctuation = self.universal.among(_PUNCTUATION)

    def _column(self, name: str) -> Column:
        return Column(map(attrgetter(name), self.words))

    def sentences_of(self, rows: Iterable[int]) -> str:
        """Their names, in words."""
        return " and ".join(dict.fromkeys(self.names[self.sentence[row]] for row in rows))

    def quoted(self, first: int, last: int | None = None) -> str:
        """One word, or several in a row."""
        rows = range(first, (last or first) + 1)
        return quote(" ".join(self.spelling[row] for row in rows if self.is_word[row]))

    def cited(self, row: int) -> str:
        return f"word {self.number[row]} {self.quoted(row)}"

    def class_of(self, row: int) -> str:
        """Its tag, in words where it has none."""
        return "untagged word" if self.tag[row] == UNSET else str(self.tag[row])

    def beside(self, column: NDArray[Any], step: int) -> NDArray[Any]:
        """The values of the words so many places further on."""
        return np.roll(column, -step)

    @cached_property
    def stem(self) -> Ints:
        """The lemma, or the form where there is none."""
        return np.where(self.lemma.among(UNSET), -self.form.codes, self.lemma.codes)

    @cached_property
    def ending(self) -> Ints:
        return self.form.mapped(lambda form: form[-_ENDING_LETTERS:]).codes

    @cached_property
    def shape(self) -> Ints:
        return self.spelling.mapped(lambda form: (form[:1].isupper(), form[:1].isdigit(), form.isalpha())).codes

    @cached_property
    def side(self) -> Ints:
        """1 if the head comes later, -1 if earlier, and 0 for the root."""
        return np.where(self.is_word[self.head], np.sign(self.head - self.rows), 0)

    @cached_property
    def levels(self) -> list[Ints]:
        """The words at each depth, from the roots down."""
        depth = self.is_word.astype(np.int64)
        above = self.head
        while self.is_word[above].any():  # each round doubles the steps that every word has climbed
            depth = depth + depth[above]
            above = above[above]
        order = np.argsort(depth, kind="stable")
        return np.split(order, np.cumsum(np.bincount(depth))[:-1])[1:]

    @cached_property
    def extent(self) -> tuple[Ints, Ints]:
        """The first and last row of each word's subtree."""
        first = self.rows.copy()
        last = self.rows.copy()
        for level in reversed(self.levels):
            np.minimum.at(first, self.head[level], first[level])
            np.maximum.at(last, self.head[level], last[level])
        return first, last

    def dominates(self, upper: int, lower: int) -> bool:
        first, last = self.extent
        while first[upper] <= lower <= last[upper] and lower != upper:
            lower = self.head[lower]
        return bool(lower == upper)

    def outermost_dependents(self, among: Flags) -> tuple[Ints, Ints]:
        """Each word's first and last dependent of these."""
        first = np.full(len(self.rows), len(self.rows))
        last = np.full(len(self.rows), NOBODY)
        np.minimum.at(first, self.head[among], self.rows[among])
        np.maximum.at(last, self.head[among], self.rows[among])
        return np.where(last == NOBODY, NOBODY, first), last

    @cached_property
    def valency(self) -> Ints:
        """A key for the set of relations that each word's dependents have, besides punctuation."""
        rows = np.flatnonzero(self.is_word & ~self.is_punctuation)
        _, distinct = np.unique(keyed(self.head[rows], self.universal.codes[rows]), return_index=True)
        rows = rows[distinct]
        keys = np.zeros(len(self.rows), np.int64)
        np.add.at(keys, self.head[rows], keyed(self.universal.codes[rows]))
        return keys

    @cached_property
    def telling_features(self) -> dict[str, Ints]:
        """The features, such as case, that say most about a word's relation beyond what its tag does."""
        _, rows, counts = np.unique(
            keyed(self.tag.codes, self.feats.codes, self.universal.codes), return_index=True, return_counts=True
        )

        def uncertainty(values: Ints) -> float:
            known = numbered(keyed(self.tag.codes[rows], values[rows]))
            both = numbered(keyed(known, self.universal.codes[rows]))
            return float(counts @ np.log(np.bincount(known, counts)[known] / np.bincount(both, counts)[both]))

        names = sorted({name for column in self.feats.names for name in Features.parse(column)} - {""})
        telling = sorted(names, key=lambda name: uncertainty(self._feature(name)))
        return {name: self._feature(name) for name in telling[:_TELLING_FEATURES]}

    def _feature(self, name: str) -> Ints:
        return self.feats.mapped(lambda column: Features.parse(column).get(name)).codes

    @cached_property
    def inflection(self) -> Ints:
        return keyed(self.tag.codes, *self.telling_features.values())

    @cached_property
    def is_function_word(self) -> Flags:
        """By its relation, of whose words few are distinct and few have dependents."""
        relation = self.universal.codes
        few = _CLOSED_CLASS * np.bincount(relation)
        forms = np.bincount(relation, 1 / frequencies(keyed(relation, self.form.codes)))
        governing = np.bincount(relation, self.valency != 0)
        is_closed: Flags = ((forms < few) & (governing < few))[relation] & self.is_word & ~self.is_punctuation
        return is_closed

    @cached_property
    def markers(self) -> tuple[Ints, Ints]:
        """Each word's first and last function word."""
        return self.outermost_dependents(self.is_function_word)

    @cached_property
    def has_twin(self) -> Flags:
        """Whether a sibling has the word's relation."""
        has_twin: Flags = frequencies(keyed(self.head, self.universal.codes)) > 1
        has_twin[self.is_punctuation] = False
        return has_twin

    def distance(self, word: Ints, head: Ints) -> Ints:
        """From the edge of the word's subtree, in a few classes, with a sign for the side."""
        first, last = self.extent
        gap = np.where(head < word, first[word] - head, head - last[word])
        return np.where(self.is_word[head], np.searchsorted(_DISTANCES, gap, "right") * np.sign(head - word), 0)

    def count_dependents(self, among: Flags) -> Ints:
        return np.bincount(self.head[among & self.is_word], minlength=len(self.rows))

    def dependents(self, row: int) -> list[int]:
        start, end = self.starts[self.sentence[row] : self.sentence[row] + 2]
        return [int(start + number) for number in np.flatnonzero(self.head[start:end] == row)]
