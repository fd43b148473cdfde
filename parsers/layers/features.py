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
from ..data.units import analyses_of, morphemes, ngrams, shortened, syllables, tag_parts
from ..data.vocabulary import EDGE, UNKNOWN, Vocabularies, Vocabulary, of_inputs
from ..recipes.recipe import Recipe
from .contextual import Contextual
from .encoders import hide

_GAIN = 5  # the tables start small and are scaled up here, which lets them learn faster than the layers above


def input_vocabularies(examples: list[Example], recipe: Recipe) -> Vocabularies:
    words = [form for example in examples for form in example.forms]
    types, result = list(dict.fromkeys(words)), {}
    if "word" in recipe.features:
        result["word"] = of_inputs(map(str.lower, words), recipe.max_words, min_count=2)
    if "ngrams" in recipe.features:
        result["ngrams"] = of_inputs((gram for word in types for gram in ngrams(word)), recipe.max_ngrams, min_count=2)
    if "characters" in recipe.features:
        result["characters"] = of_inputs((letter for word in types for letter in word), min_count=2)
    if "syllables" in recipe.features:
        result["syllables"] = of_inputs((unit for word in words for unit in syllables(word)), min_count=2)
    if "morphemes" in recipe.features:
        analyses = (analysis for example in examples for analysis in analyses_of(example, recipe.pos))
        result["morphemes"] = of_inputs((unit for own in analyses for unit in morphemes(own)), min_count=2)
    if recipe.tags == "input" and recipe.tag_size:
        parts = (part for example in examples for tag in example.tags[recipe.pos] for part in tag_parts(tag))
        result["input-tags"] = of_inputs(parts)
    return result


class Words(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int, frozen: bool = False) -> None:
        super().__init__()
        self.vocabulary, self.size, self.frozen = vocabulary, size, frozen
        self.table = nn.Embedding(len(vocabulary), size).requires_grad_(not frozen)
        nn.init.normal_(self.table.weight, std=0.1)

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
        nn.init.normal_(self.table.weight, std=0.1)
        self._numbers = lru_cache(maxsize=1 << 16)(
            lambda text: [*filter(None, vocabulary.numbers(parts(text)))] or [UNKNOWN]
        )

    def embed(self, texts: list[str], batch: Batch) -> Tensor:
        """[1 + texts, size], with the edge first."""
        bags = [[EDGE], *map(self._numbers, texts)]
        sizes = [len(bag) for bag in bags]
        sums = self.table(batch.tensor([x for bag in bags for x in bag]), batch.tensor([0, *accumulate(sizes[:-1])]))
        return sums * batch.tensor(sizes).rsqrt()[:, None]  # type: ignore[no-any-return]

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
        self.vocabulary, self.size = vocabulary, size
        self.table = nn.Embedding(len(vocabulary), 32)
        self.filters = nn.Linear(3 * 32, size)

    def forward(self, batch: Batch) -> Tensor:
        rows = [[UNKNOWN], *(self.vocabulary.numbers(shortened(word)) for word in batch.types)]
        longest = max(map(len, rows))
        letters = batch.tensor([[EDGE, *row, *[EDGE] * (longest + 1 - len(row))] for row in rows])
        windows = self.filters(self.table(letters).unfold(1, 3, 1).flatten(2))
        pooled = windows.masked_fill((letters[:, 1:-1] == EDGE)[..., None], -torch.inf).max(1).values
        return embedding(batch.type_of, pooled.float() / _GAIN)


class WordFeatures(nn.Module):
    """In training, each feature of each word is hidden at random, so that the model learns to do without it."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__()
        parts: dict[str, Any] = {}
        if "word" in recipe.features:
            parts["word"] = Words(vocabularies["word"], recipe.word_size)
        if "ngrams" in recipe.features:
            parts["ngrams"] = Bags(vocabularies["ngrams"], recipe.ngram_size, ngrams)
        if "characters" in recipe.features:
            parts["characters"] = Characters(vocabularies["characters"], recipe.character_size)
        if "syllables" in recipe.features:
            parts["syllables"] = Bags(vocabularies["syllables"], recipe.unit_size, syllables)
        if "morphemes" in recipe.features:
            parts["morphemes"] = ColumnBags(
                vocabularies["morphemes"], recipe.unit_size, morphemes, lambda e: analyses_of(e, recipe.pos)
            )
        if "word2vec" in recipe.features:
            parts["word2vec"] = Words(vocabularies["word2vec"], recipe.vector_size, frozen=True)
        if "contextual" in recipe.features:
            parts["contextual"] = Contextual(recipe)
        if recipe.tags == "input" and recipe.tag_size:
            parts["tags"] = ColumnBags(
                vocabularies["input-tags"], recipe.tag_size, tag_parts, lambda e: e.tags[recipe.pos]
            )
        self.parts = nn.ModuleDict(parts)
        self.size: int = sum(part.size for part in parts.values())
        # A word's own vector is the easiest to overfit, and is missing for new words.
        self._hiding = {name: recipe.word_dropout * {"word": 2, "tags": 0.3}.get(name, 1) for name in parts}

    def forward(self, batch: Batch) -> Tensor:
        vectors = [hide(part(batch).float(), self._hiding[name], self.training) for name, part in self.parts.items()]
        return _GAIN * torch.cat(vectors, -1)
