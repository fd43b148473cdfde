"""Choosing a word's tags in all columns together, so that they agree with each other and with those that are given."""

from collections.abc import Sequence

import numpy as np

from ...treebanks.model.sentences import UNSET
from ..data.examples import Example
from ..data.vocabulary import Vocabularies, Vocabulary, of_labels
from ..settings.base import TAG_COLUMNS
from .arrays import Floats, Ints

COMBINATIONS = "tag-combinations"  # the vocabulary of the tags that training had together on a word
_AGREEING = 1e4  # added to the score of a given tag


def tag_combinations(examples: list[Example], vocabularies: Vocabularies) -> Vocabulary:
    """None, if some sentences lack a column: then their tags may be in no combination."""
    columns = [column for column in TAG_COLUMNS if vocabularies.get(column)]
    tagged = [example for example in examples if example.tags.keys() & {"upos", "xpos"}]
    if len(columns) < 2 or not all(example.tags.keys() >= set(columns) for example in tagged):
        return Vocabulary([])
    return of_labels("\t".join(tags) for example in tagged for tags in zip(*map(example.column, columns)))


class TagChooser:
    def __init__(self, vocabularies: Vocabularies) -> None:
        self._labels = {column: vocabularies[column] for column in TAG_COLUMNS if column in vocabularies}
        seen = [item.split("\t") for item in vocabularies.get(COMBINATIONS, Vocabulary([])).items]
        numbers = [labels.numbers(tags) for labels, tags in zip(self._labels.values(), zip(*seen))]
        self._combinations = np.array(numbers, np.int64)  # [columns, combinations]
        self._seen = set(zip(*numbers))

    def choose(self, scores: Sequence[Floats], results: Sequence[Example]) -> None:
        """Set the tags. Each column's scores are [words, labels], for the words of all sentences in a row."""
        if any(result.given for result in results):
            for (column, labels), column_scores in zip(self._labels.items(), scores):
                _favour_given(column_scores, column, labels, results)
        best = np.array([column_scores.argmax(-1) for column_scores in scores])
        if len(self._combinations):
            self._reconcile(best, scores)
        for (column, labels), numbers in zip(self._labels.items(), best.tolist()):
            names = labels.names(numbers)
            start = 0
            for result in results:
                result.tags[column] = names[start : start + len(result)]
                start += len(result)

    def _reconcile(self, best: Ints, scores: Sequence[Floats]) -> None:
        """Where each column's best tags have never stood together, take the best that have."""
        words = [word for word, tags in enumerate(zip(*best.tolist())) if tags not in self._seen]
        totals = np.sum([column[words][:, labels] for column, labels in zip(scores, self._combinations)], axis=0)
        best[:, words] = self._combinations[:, totals.argmax(-1)]


def _favour_given(scores: Floats, column: str, labels: Vocabulary, results: Sequence[Example]) -> None:
    """A given tag that the model has not learnt says nothing."""
    given = [
        tag for result in results for tag in (result.given.tags[column] if result.given else [UNSET] * len(result))
    ]
    for word, (tag, label) in enumerate(zip(given, labels.numbers(given, missing=-1))):
        if label >= 0 and tag != UNSET:
            scores[word, label] += _AGREEING
