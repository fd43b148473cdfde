"""Word features. Each maps a batch to [sentences, width, size], and `WordFeatures` joins those that a recipe names."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from ..data.batches import Batch
from ..data.examples import Example
from ..data.features import FORMS, PADDING, Feature, features_of
from ..data.subwords import analyses_of, morphemes, ngrams, syllables, tag_parts
from ..data.vocabulary import EDGE, Vocabularies, of_inputs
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


class _Table(nn.Module):
    """A feature that looks up vectors. `vectors` takes the numbers of some strings, as padded rows."""

    def __init__(self, feature: Feature, size: int) -> None:
        super().__init__()
        self.feature = feature
        self.vocabulary = feature.vocabulary
        self.size = size

    def vectors(self, rows: Tensor) -> Tensor:
        raise NotImplementedError

    def rows(self, texts: list[str], batch: Batch) -> Tensor:
        return batch.tensor(self.feature.padded(self.feature.numbered(texts)))

    def distinct(self, batch: Batch) -> tuple[list[str], Tensor]:
        if self.feature.read is FORMS:
            return batch.types, batch.type_of
        return batch.distinct(map(self.feature.read, batch.examples))

    def forward(self, batch: Batch) -> Tensor:
        texts, text_of = self.distinct(batch)
        return embedding(text_of, self.vectors(self.rows(texts, batch)))


class Words(_Table):
    def __init__(self, feature: Feature, size: int, frozen: bool = False) -> None:
        super().__init__(feature, size)
        self.frozen = frozen
        self.table = nn.Embedding(len(self.vocabulary), size).requires_grad_(not frozen)
        nn.init.normal_(self.table.weight, std=_INITIAL_SPREAD)

    def vectors(self, rows: Tensor) -> Tensor:
        return embedding(rows[:, 0], self.table.weight)


class Bags(_Table):
    """The sum of the vectors of a string's parts, scaled to keep its variance."""

    def __init__(self, feature: Feature, size: int) -> None:
        super().__init__(feature, size)
        self.table = nn.EmbeddingBag(len(self.vocabulary), size, mode="sum")
        nn.init.normal_(self.table.weight, std=_INITIAL_SPREAD)

    def vectors(self, rows: Tensor) -> Tensor:
        is_part = rows != PADDING
        sizes = is_part.sum(1)
        if torch.onnx.is_in_onnx_export():  # where a bag would become a slow loop
            sums = (is_part[:, None].float() @ embedding(rows.clamp(min=0), self.table.weight))[:, 0]
        else:
            sums = self.table(rows[is_part], sizes.cumsum(0) - sizes)
        return sums * sizes.float().rsqrt()[:, None]


class Characters(_Table):
    """A convolution over three letters, and its maximum over the word."""

    def __init__(self, feature: Feature, size: int) -> None:
        super().__init__(feature, size)
        self.table = nn.Embedding(len(self.vocabulary), _LETTER_SIZE)
        self.filters = nn.Linear(_FILTER_LETTERS * _LETTER_SIZE, size)

    def vectors(self, rows: Tensor) -> Tensor:
        is_padding = rows == PADDING
        edge = torch.full_like(rows[:, :1], EDGE)
        letters = self.table(torch.cat([edge, rows.masked_fill(is_padding, EDGE), edge], 1))
        windows = torch.stack([letters[:, :-2], letters[:, 1:-1], letters[:, 2:]], -1).flatten(2)
        pooled: Tensor = self.filters(windows).masked_fill(is_padding[..., None], -torch.inf).max(1).values
        return pooled.float() / _GAIN


class WordFeatures(nn.Module):
    """In training, each feature of each word is hidden at random, so that the model learns to do without it."""

    def __init__(self, settings: NeuralSettings, vocabularies: Vocabularies) -> None:
        super().__init__()
        features = features_of(settings, vocabularies)
        tags = features.pop("tags", None)
        parts: dict[str, Any] = {name: _table_for(name, feature, settings) for name, feature in features.items()}
        if "contextual" in settings.features:
            parts["contextual"] = Contextual(settings)
        if tags:
            parts["tags"] = Bags(tags, settings.tag_size)
        self.parts = nn.ModuleDict(parts)
        self.size: int = sum(part.size for part in parts.values())
        self._hiding = {name: settings.word_dropout * _HIDING.get(name, 1) for name in parts}

    def forward(self, batch: Batch) -> Tensor:
        vectors = [hide(part(batch).float(), self._hiding[name], self.training) for name, part in self.parts.items()]
        return _GAIN * torch.cat(vectors, -1)

    def traced_parts(self, batch: Batch) -> dict[str, tuple[Callable[..., tuple[Tensor, ...]], tuple[Tensor, ...]]]:
        """For each feature, a function from padded rows to its share of the words' vectors; and the batch's rows."""
        return {
            name: (partial(_share_of_vectors, part), (part.rows(part.distinct(batch)[0], batch),))
            for name, part in self.parts.items()
            if isinstance(part, _Table)
        }


def _table_for(name: str, feature: Feature, settings: NeuralSettings) -> _Table:
    if name == "word":
        return Words(feature, settings.word_size)
    if name == "word2vec":
        return Words(feature, settings.vector_size, frozen=True)
    if name == "characters":
        return Characters(feature, settings.character_size)
    return Bags(feature, settings.ngram_size if name == "ngrams" else settings.unit_size)


def _share_of_vectors(part: _Table, rows: Tensor) -> tuple[Tensor]:
    return (_GAIN * part.vectors(rows),)
