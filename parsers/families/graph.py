"""One encoder under taggers, biaffine arcs and a span model: the `default` and `accurate` recipes."""

from collections.abc import Collection

import torch
from torch import Tensor, nn

from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import Vocabularies, of_labels
from ..layers.encoders import BiLSTM
from ..layers.features import WordFeatures
from ..layers.outputs import Dependencies, Phrases, relation_vocabularies
from ..recipes.recipe import Recipe
from .base import Network, Taggers


class GraphNetwork(Network):
    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(recipe, vocabularies)
        self.features = WordFeatures(recipe, vocabularies)
        self.encoder = BiLSTM(self.features.size, recipe.hidden, recipe.layers, recipe.dropout)
        size = self.encoder.size
        self.taggers = Taggers(self.features.size, size, vocabularies)
        self._structures: dict[str, Dependencies | Phrases] = {}
        if "relations" in vocabularies:
            self._structures["dependencies"] = Dependencies(size, recipe, vocabularies)
        if "chains" in vocabularies:
            self._structures["phrases"] = Phrases(size, recipe, vocabularies["chains"])
        self.structures = nn.ModuleDict(self._structures)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        chains = of_labels(label for example in examples for label in (example.chains or {}).values())
        return super().vocabularies_of(examples, recipe) | relation_vocabularies(examples) | {"chains": chains}

    def loss(self, batch: Batch) -> Tensor:
        states = self.encoder(words := self.features(batch), batch)
        losses = self.taggers.losses(words, states, batch) + [
            head.loss(states, batch) for head in self._structures.values()
        ]
        return torch.stack(losses).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        states = self.encoder(words := self.features(batch), batch)
        results = self.taggers.predict(words, states, batch)
        for name in structures:
            self._structures[name].predict(states, batch, results)
        return results
