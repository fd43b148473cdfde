"""Parsing with the exported network, without torch."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from ...data.examples import Example
from ...data.features import Feature, features_of
from ...data.grouping import by_length
from ...data.vocabulary import Vocabularies
from ...decoding.arrays import Floats, Ints, word_mask
from ...exported.running import Run
from .analysis import Analysis
from .settings import GraphSettings

_WORDS_AT_ONCE = 600  # more have more padding, and their sums leave the processor's cache
_VALUES_AT_ONCE = 4000  # numbers that a feature's part gets in one call, with their padding


class LightGraph:
    def __init__(self, settings: GraphSettings, vocabularies: Vocabularies, run: Run) -> None:
        self._run = run
        self._features = features_of(settings, vocabularies)
        self._analysis = Analysis(settings, vocabularies, run)

    def __call__(self, examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
        sizes = np.array([len(example) for example in examples])
        starts = sizes.cumsum() - sizes
        vectors, rows = self._vectors(examples)
        results = list(examples)
        for group in by_length(sizes.tolist(), _WORDS_AT_ONCE):
            width = int(sizes[group].max()) + 2
            words = np.where(word_mask(sizes[group], width), starts[group, None] + np.arange(width), 0)
            for i, result in zip(group, self._analysis(vectors[rows[words]], [examples[i] for i in group], structures)):
                results[i] = result
        return results

    def _vectors(self, examples: Sequence[Example]) -> tuple[Floats, Ints]:
        """Those of the distinct words; and the row of the edge, then that of each word of each sentence."""
        readers = list(dict.fromkeys(feature.read for feature in self._features.values()))
        columns = (chain.from_iterable(map(read, examples)) for read in readers)
        distinct: dict[tuple[str, ...], int] = {}
        rows = [distinct.setdefault(values, len(distinct) + 1) for values in zip(*columns)]
        texts = dict(zip(readers, zip(*distinct)))
        parts = [self._embedded(name, feature, texts[feature.read]) for name, feature in self._features.items()]
        return np.concatenate(parts, 1), np.array([0, *rows])

    def _embedded(self, name: str, feature: Feature, texts: Sequence[str]) -> Floats:
        numbers = feature.numbered(texts)
        if max(map(len, numbers)) == 1:
            return self._run(name, feature.padded(numbers))[0]
        groups = by_length(list(map(len, numbers)), _VALUES_AT_ONCE)
        vectors = np.concatenate([self._run(name, feature.padded([numbers[i] for i in group]))[0] for group in groups])
        return vectors[np.argsort(np.concatenate(groups))]
