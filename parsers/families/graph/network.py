"""One encoder under the taggers, the arcs and the phrases."""

from collections.abc import Collection

import torch
from torch import Tensor, nn

from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import relation_vocabularies
from ...data.vocabulary import Vocabularies, of_labels
from ...layers.arcs import Dependencies
from ...layers.bilstm import BiLSTM
from ...layers.taggers import Taggers, tag_vocabularies
from ...layers.word_features import WordFeatures, input_vocabularies
from ..base import Network
from .phrases import Phrases
from .settings import GraphSettings


class GraphNetwork(Network[GraphSettings]):
    def __init__(self, settings: GraphSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        self.features = WordFeatures(settings, vocabularies)
        self.encoder = BiLSTM(self.features.size, settings.hidden, settings.layers, settings.dropout)
        size = self.encoder.size
        self.taggers = Taggers(self.features.size, size, vocabularies)
        self._structures: dict[str, Dependencies | Phrases] = {}
        if "relations" in vocabularies:
            self._structures["dependencies"] = Dependencies(size, settings, vocabularies)
        if "chains" in vocabularies:
            self._structures["phrases"] = Phrases(size, settings, vocabularies["chains"])
        self.structures = nn.ModuleDict(self._structures)

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: GraphSettings) -> Vocabularies:
        chains = of_labels(label for example in examples for label in (example.chains or {}).values())
        vocabularies = input_vocabularies(examples, settings) | tag_vocabularies(examples, settings)
        return vocabularies | relation_vocabularies(examples) | {"chains": chains}

    def loss(self, batch: Batch) -> Tensor:
        words = self.features(batch)
        states = self.encoder(words, batch)
        losses = self.taggers.losses(words, states, batch)
        losses += [output.loss(states, batch) for output in self._structures.values()]
        return torch.stack(losses).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        words = self.features(batch)
        states = self.encoder(words, batch)
        results = self.taggers.predict(words, states, batch)
        for name in structures:
            self._structures[name].predict(states, batch, results)
        return results
