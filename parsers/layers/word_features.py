"""Word features. Each maps a batch to [sentences, width, size], and `WordFeatures` joins those that a recipe names."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from ..data.batches import Batch
from ..data.examples import Example
from ..data.subwords import analyses_of, morphemes, ngrams, shortened, syllables, tag_parts
from ..data.vocabulary import EDGE, UNKNOWN, Vocabularies, Vocabulary, of_inputs
from ..settings.neural import NeuralSettings
from .contextual import Contextual
from .dropout import hide

_GAIN = 5  # the tables start small and are scaled up here, which lets them learn faster than the layers above
_INITIAL_SPREAD = 0.1
_LETTER_SIZE = 32
_FILTER_LETTERS = 3
# Factors on word-dropout. A word's own vector is the easiest to overfit, and is missing for new words.
_HIDING = {"word": 2, "tags": 0.3}


def input_vocabularies(examples: list[Example], settings: NeuralSettings) -> Vocabularies:
    words = [form for example in examples for form in example.forms]
    types = list(dict.fromkeys(words))
    result = {}
    if "word" in settings.features:
        result["word"] = of_inputs(map(str.lower, words), settings.max_words, min_count=2)
    if "ngrams" in settings.features:
        result["ngrams"] = of_inputs(
            (gram for word in types for gram in ngrams(word)), settings.max_ngrams, min_count=2
        )
    if "characters" in settings.features:
        result["characters"] = of_inputs((letter for word in types for letter in word), min_count=2)
    if "syllables" in settings.features:
        result["syllables"] = of_inputs((unit for word in words for unit in syllables(word)), min_count=2)
    if "morphemes" in settings.features:
        analyses = (analysis for example in examples for analysis in analyses_of(example, settings.pos))
        result["morphemes"] = of_inputs((unit for analysis in analyses for unit in morphemes(analysis)), min_count=2)
    if settings.tags == "input" and settings.tag_size:
        parts = (part for example in examples for tag in example.tags[settings.pos] for part in tag_parts(tag))
        result["input-tags"] = of_inputs(parts)
    return result


class Words(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int, frozen: bool = False) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.size = size
        self.frozen = frozen
        self.table = nn.Embedding(len(vocabulary), size).requires_grad_(not frozen)
        nn.init.normal_(self.table.weight, std=_INITIAL_SPREAD)

    def forward(self, batch: Batch) -> Tensor:
        numbers = self.vocabulary.numbers(map(str.lower, batch.types))
        if self.frozen:  # pretrained vectors may tell capitals apart
            numbers = [exact or lower for exact, lower in zip(self.vocabulary.numbers(batch.types), numbers)]
        return embedding(batch.tensor([EDGE, *numbers])[batch.type_of], self.table.weight)


class Bags(nn.Module):
    """The sum of the vectors of a string's parts, scaled to keep its variance."""

    def __init__(self, vocabulary: Vocabulary, size: int, parts: Callable[[str], Iterable[str]]) -> None:
        super().__init__()
        self.size = size
        self.table = nn.EmbeddingBag(len(vocabulary), size, mode="sum")
        nn.init.normal_(self.table.weight, std=_INITIAL_SPREAD)

        @lru_cache(maxsize=1 << 16)
        def known_parts(text: str) -> list[int]:
            return [number for number in vocabulary.numbers(parts(text)) if number != UNKNOWN] or [UNKNOWN]

        self._numbers = known_parts

    def embed(self, texts: list[str], batch: Batch) -> Tensor:
        """[1 + texts, size], with the edge first."""
        bags = [[EDGE], *map(self._numbers, texts)]
        sizes = [len(bag) for bag in bags]
        numbers = batch.tensor([number for bag in bags for number in bag])
        sums: Tensor = self.table(numbers, batch.tensor([0, *accumulate(sizes[:-1])]))
        return sums * batch.tensor(sizes).rsqrt()[:, None]

    def forward(self, batch: Batch) -> Tensor:
        return embedding(batch.type_of, self.embed(batch.types, batch))


class ColumnBags(Bags):
    """The same, for a string that `column` gives each word."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        size: int,
        parts: Callable[[str], Iterable[str]],
        column: Callable[[Example], list[str]],
    ) -> None:
        super().__init__(vocabulary, size, parts)
        self.column = column

    def forward(self, batch: Batch) -> Tensor:
        values, value_of = batch.distinct(map(self.column, batch.examples))
        return embedding(value_of, self.embed(values, batch))


class Characters(nn.Module):
    """A convolution over three letters, and its maximum over the word."""

    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.size = size
        self.table = nn.Embedding(len(vocabulary), _LETTER_SIZE)
        self.filters = nn.Linear(_FILTER_LETTERS * _LETTER_SIZE, size)

    def forward(self, batch: Batch) -> Tensor:
        rows = [[UNKNOWN], *(self.vocabulary.numbers(shortened(word)) for word in batch.types)]
        longest = max(map(len, rows))
        letters = batch.tensor([[EDGE, *row, *[EDGE] * (longest + 1 - len(row))] for row in rows])
        windows = self.filters(self.table(letters).unfold(1, _FILTER_LETTERS, 1).flatten(2))
        pooled = windows.masked_fill((letters[:, 1:-1] == EDGE)[..., None], -torch.inf).max(1).values
        return embedding(batch.type_of, pooled.float() / _GAIN)


class WordFeatures(nn.Module):
    """In training, each feature of each word is hidden at random, so that the model learns to do without it."""

    def __init__(self, settings: NeuralSettings, vocabularies: Vocabularies) -> None:
        super().__init__()
        parts: dict[str, Any] = {}
        if "word" in settings.features:
            parts["word"] = Words(vocabularies["word"], settings.word_size)
        if "ngrams" in settings.features:
            parts["ngrams"] = Bags(vocabularies["ngrams"], settings.ngram_size, ngrams)
        if "characters" in settings.features:
            parts["characters"] = Characters(vocabularies["characters"], settings.character_size)
        if "syllables" in settings.features:
            parts["syllables"] = Bags(vocabularies["syllables"], settings.unit_size, syllables)
        if "morphemes" in settings.features:
            parts["morphemes"] = ColumnBags(
                vocabularies["morphemes"],
                settings.unit_size,
                morphemes,
                lambda example: analyses_of(example, settings.pos),
            )
        if "word2vec" in settings.features:
            parts["word2vec"] = Words(vocabularies["word2vec"], settings.vector_size, frozen=True)
        if "contextual" in settings.features:
            parts["contextual"] = Contextual(settings)
        if settings.tags == "input" and settings.tag_size:
            parts["tags"] = ColumnBags(
                vocabularies["input-tags"], settings.tag_size, tag_parts, lambda example: example.tags[settings.pos]
            )
        self.parts = nn.ModuleDict(parts)
        self.size: int = sum(part.size for part in parts.values())
        self._hiding = {name: settings.word_dropout * _HIDING.get(name, 1) for name in parts}

    def forward(self, batch: Batch) -> Tensor:
        vectors = [hide(part(batch).float(), self._hiding[name], self.training) for name, part in self.parts.items()]
        return _GAIN * torch.cat(vectors, -1)
