"""What each annotator said of each word, as numbered categories."""

from typing import NamedTuple

import numpy as np

from ...treebanks.model.sentences import Sentence, Word
from ..settings import Settings
from .coefficients import ABSENT, Codes, Flags

Group = dict[str, Sentence]  # one sentence, by annotator


class Judgements(NamedTuple):
    codes: dict[str, Codes]  # for each aspect, [words, annotators]
    sentences: Codes  # each word's group
    relations: list[str]  # by their codes

    @property
    def present(self) -> Flags:
        """[words, annotators]: whether the annotator covered the word."""
        return np.asarray(self.codes["heads"] != ABSENT)


def judgements_of(groups: list[Group], annotators: list[str], settings: Settings) -> Judgements:
    heads: dict[str, list[int]] = {name: [] for name in annotators}
    labels: dict[str, list[int]] = {name: [] for name in annotators}
    relations: dict[str, int] = {}
    sentences = []
    for number, group in enumerate(groups):
        counted = _counted_places(group, settings)
        sentences += [number] * len(counted)
        for name in annotators:
            if name in group:
                words = [group[name].words[place] for place in counted]
                heads[name] += map(_head_category, words)
                labels[name] += [relations.setdefault(settings.relation_of(word), len(relations)) for word in words]
            else:
                heads[name] += [ABSENT] * len(counted)
                labels[name] += [ABSENT] * len(counted)
    head_codes = np.array(list(heads.values()), np.int64).T
    label_codes = np.array(list(labels.values()), np.int64).T
    both = np.where(head_codes == ABSENT, ABSENT, head_codes * len(relations) + label_codes)
    codes = {"heads": head_codes, "labels": label_codes, "both": both}
    return Judgements(codes, np.array(sentences, np.int64), list(relations))


def _counted_places(group: Group, settings: Settings) -> list[int]:
    """A word is punctuation if any annotator says so."""
    versions = zip(*(sentence.words for sentence in group.values()))
    return [
        place
        for place, words in enumerate(versions)
        if settings.punctuation or not any(map(settings.is_punctuation, words))
    ]


def _head_category(word: Word) -> int:
    """The head's signed distance from the word: odd numbers back, even ones on, and 0 for the root."""
    if not word.head:
        return 0
    distance = abs(word.head - word.id)
    return 2 * distance - 1 if word.head < word.id else 2 * distance
