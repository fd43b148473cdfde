"""What the word features read of each word, as numbers."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from ..settings.neural import NeuralSettings
from .examples import Example
from .subwords import analyses_of, morphemes, ngrams, shortened, syllables, tag_parts
from .vocabulary import EDGE, UNKNOWN, Vocabularies, Vocabulary

PADDING = -1
FORMS: Callable[[Example], list[str]] = attrgetter("forms")


class Feature:
    """`read` gives a string for each word of an example, and `number` that string's rows in the feature's table."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        number: Callable[[Vocabulary, str], list[int]],
        read: Callable[[Example], list[str]] = FORMS,
        edge: int = EDGE,
    ) -> None:
        self.vocabulary = vocabulary
        self.read = read
        self._number = lru_cache(maxsize=1 << 16)(partial(number, vocabulary))
        self._edge = edge

    def numbered(self, texts: Iterable[str]) -> list[list[int]]:
        """With the edge first."""
        return [[self._edge], *map(self._number, texts)]

    @staticmethod
    def padded(rows: Sequence[list[int]]) -> NDArray[np.int64]:
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        values = np.full((len(rows), lengths.max()), PADDING, np.int64)
        values[np.arange(values.shape[1]) < lengths[:, None]] = np.fromiter(chain.from_iterable(rows), np.int64)
        return values


def _word(vocabulary: Vocabulary, text: str) -> list[int]:
    return vocabulary.numbers([text.lower()])


def _word_as_written(vocabulary: Vocabulary, text: str) -> list[int]:
    """Pretrained vectors may tell capitals apart."""
    exact, lower = vocabulary.numbers([text, text.lower()])
    return [exact or lower]


def _letters(vocabulary: Vocabulary, text: str) -> list[int]:
    return vocabulary.numbers(shortened(text))


def _known(parts: Callable[[str], Iterable[str]], vocabulary: Vocabulary, text: str) -> list[int]:
    return vocabulary.known_numbers(parts(text)) or [UNKNOWN]


def features_of(settings: NeuralSettings, vocabularies: Vocabularies) -> dict[str, Feature]:
    """All that the settings name but `contextual`, in the order in which their vectors are joined."""
    features = {}
    if "word" in settings.features:
        features["word"] = Feature(vocabularies["word"], _word)
    if "ngrams" in settings.features:
        features["ngrams"] = Feature(vocabularies["ngrams"], partial(_known, ngrams))
    if "characters" in settings.features:
        features["characters"] = Feature(vocabularies["characters"], _letters, edge=UNKNOWN)
    if "syllables" in settings.features:
        features["syllables"] = Feature(vocabularies["syllables"], partial(_known, syllables))
    if "morphemes" in settings.features:
        read = partial(analyses_of, pos=settings.pos)
        features["morphemes"] = Feature(vocabularies["morphemes"], partial(_known, morphemes), read)
    if "word2vec" in settings.features:
        features["word2vec"] = Feature(vocabularies["word2vec"], _word_as_written)
    if settings.tags == "input" and settings.tag_size:
        features["tags"] = Feature(
            vocabularies["input-tags"], partial(_known, tag_parts), lambda example: example.tags[settings.pos]
        )
    return features
