"""What a model family provides."""

from collections.abc import Collection

import torch
from torch import Tensor, nn

from ..data.batches import Batch
from ..data.examples import TAG_COLUMNS, Example
from ..data.vocabulary import Vocabularies, of_labels
from ..layers.encoders import drop
from ..layers.features import input_vocabularies
from ..layers.outputs import Labeller
from ..recipes.recipe import Recipe

_WORD_DROPOUT = 0.3


class Network(nn.Module):
    """A family is built from a recipe and its vocabularies alone, so those and the weights are the whole model."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__()
        self.recipe, self.vocabularies = recipe, vocabularies

    @classmethod
    def learnable(cls, examples: list[Example], recipe: Recipe, file: str) -> list[Example]:
        """The examples that this family can learn from. It says so if that is not all."""
        return examples

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        """Those of the inputs, and the labels to predict. One with no labels is dropped, and its output not built."""
        return input_vocabularies(examples, recipe) | {
            column: of_labels(tag for example in examples for tag in example.tags.get(column, ()))
            for column in TAG_COLUMNS
            if column not in recipe.input_columns
        }

    def prepare(self, examples: list[Example]) -> None:
        """Learn what is not learnt by the trainer's updates, before those start."""

    def loss(self, batch: Batch) -> Tensor:
        """Summed over the batch."""
        raise NotImplementedError

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        """Tags, and those of "phrases" and "dependencies" that are asked for."""
        raise NotImplementedError


class Taggers(nn.Module):
    """The tag columns that a model predicts. They see each word's own features beside the encoder's state."""

    def __init__(self, word_size: int, state_size: int, vocabularies: Vocabularies) -> None:
        super().__init__()
        size = word_size + state_size
        self._labellers = {name: Labeller(size, vocabularies[name]) for name in TAG_COLUMNS if name in vocabularies}
        self.columns = nn.ModuleDict(self._labellers)

    def _joined(self, words: Tensor, states: Tensor) -> Tensor:
        return torch.cat([drop(words, _WORD_DROPOUT, self.training).to(states.dtype), states], -1)

    def losses(self, words: Tensor, states: Tensor, batch: Batch) -> list[Tensor]:
        return [
            labeller.loss(
                labeller(self._joined(words, states)), batch, [example.tags.get(name) for example in batch.examples]
            )
            for name, labeller in self._labellers.items()
        ]

    def predict(self, words: Tensor, states: Tensor, batch: Batch) -> list[Example]:
        """New examples, with the input's tags under the predicted ones."""
        results = [Example(example.forms, dict(example.tags)) for example in batch.examples]
        for name, labeller in self._labellers.items():
            for result, tags in zip(results, labeller.best(labeller(self._joined(words, states)), batch)):
                result.tags[name] = tags
        return results
