"""Outputs that give each word one label."""

import torch
from torch import Tensor, nn

from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import IGNORED, Vocabularies, Vocabulary, of_labels
from ..settings.base import TAG_COLUMNS, Settings
from .choices import OneOfMany
from .dropout import drop

_WORD_DROPOUT = 0.3


class Labeller(nn.Module):
    """One label for each word."""

    def __init__(self, size: int, labels: Vocabulary) -> None:
        super().__init__()
        self.labels = labels
        self.linear = nn.Linear(size, len(labels))

    def forward(self, states: Tensor) -> Tensor:
        scores: Tensor = self.linear(states)
        return scores.float()

    def choices(self, scores: Tensor, batch: Batch, gold: list[list[str] | None]) -> OneOfMany:
        targets = batch.by_word(self.labels.numbers(row or (), IGNORED) for row in gold)
        return OneOfMany(scores.flatten(0, 1), targets.flatten())

    def loss(self, scores: Tensor, batch: Batch, gold: list[list[str] | None]) -> Tensor:
        return self.choices(scores, batch, gold).loss()

    def best(self, scores: Tensor, batch: Batch) -> list[list[str]]:
        return [self.labels.names(row) for row in batch.rows(scores.argmax(-1))]


def tag_vocabularies(examples: list[Example], settings: Settings) -> Vocabularies:
    """Of the tag columns that are not input."""
    return {
        column: of_labels(tag for example in examples for tag in example.tags.get(column, ()))
        for column in TAG_COLUMNS
        if column not in settings.input_columns
    }


class Taggers(nn.Module):
    """The tag columns that a model predicts. They see each word's own features beside the encoder's state."""

    def __init__(self, word_size: int, state_size: int, vocabularies: Vocabularies) -> None:
        super().__init__()
        size = word_size + state_size
        self._labellers = {name: Labeller(size, vocabularies[name]) for name in TAG_COLUMNS if name in vocabularies}
        self.columns = nn.ModuleDict(self._labellers)

    def _joined(self, words: Tensor, states: Tensor) -> Tensor:
        return torch.cat([drop(words, _WORD_DROPOUT, self.training).to(states.dtype), states], -1)

    def scores(self, words: Tensor, states: Tensor) -> list[Tensor]:
        joined = self._joined(words, states)
        return [labeller(joined) for labeller in self._labellers.values()]

    def choices(self, words: Tensor, states: Tensor, batch: Batch) -> dict[str, OneOfMany]:
        choices = {}
        for column, labeller in self._labellers.items():
            scores = labeller(self._joined(words, states))
            choices[column] = labeller.choices(scores, batch, [example.tags.get(column) for example in batch.examples])
        return choices

    def losses(self, words: Tensor, states: Tensor, batch: Batch) -> list[Tensor]:
        return [choices.loss() for choices in self.choices(words, states, batch).values()]

    def predict(self, words: Tensor, states: Tensor, batch: Batch) -> list[Example]:
        """New examples, with the input's tags under the predicted ones."""
        results = [Example(example.forms, dict(example.tags)) for example in batch.examples]
        for column, labeller in self._labellers.items():
            scores = labeller(self._joined(words, states))
            for result, tags in zip(results, labeller.best(scores, batch)):
                result.tags[column] = tags
        return results
