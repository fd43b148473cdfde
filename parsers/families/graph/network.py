"""One encoder under the taggers, the arcs and the phrases."""

from collections.abc import Collection
from functools import cached_property, partial

import torch
from torch import Tensor, nn

from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import relation_vocabularies
from ...data.vocabulary import Vocabularies, of_labels
from ...decoding.tags import COMBINATIONS, tag_combinations
from ...exported.running import Array
from ...layers.arcs import Dependencies
from ...layers.bilstm import BiLSTM
from ...layers.choices import Choices
from ...layers.taggers import Taggers, tag_vocabularies
from ...layers.word_features import WordFeatures, input_vocabularies
from ..base import EarlierModel, Network, Part
from .analysis import Analysis
from .phrases import Phrases
from .settings import GraphSettings
from .starting import take_weights

_LABELS = {"dependencies": "relations", "phrases": "chains"}


class GraphNetwork(Network[GraphSettings]):
    def __init__(self, settings: GraphSettings, vocabularies: Vocabularies) -> None:
        super().__init__(settings, vocabularies)
        self.features = WordFeatures(settings, vocabularies)
        self.encoder = BiLSTM(
            self.features.size, settings.hidden, settings.layers, settings.dropout, bottleneck=settings.bottleneck
        )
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
        tags = tag_vocabularies(examples, settings)
        outputs = tags | relation_vocabularies(examples) | {"chains": chains}
        return input_vocabularies(examples, settings) | outputs | {COMBINATIONS: tag_combinations(examples, tags)}

    def start_from(self, earlier: EarlierModel) -> None:
        take_weights(self, earlier)

    def loss(self, batch: Batch) -> Tensor:
        named = self.choices(self.features(batch), batch)
        return torch.stack([choices.loss(batch.taught.get(name)) for name, choices in named.items()]).sum()

    def choices(self, words: Tensor, batch: Batch) -> dict[str, Choices]:
        """Those among labels have the names of their vocabularies."""
        states = self.encoder(words, batch)
        choices: dict[str, Choices] = {**self.taggers.choices(words, states, batch)}
        for output in self._structures.values():
            choices |= output.choices(states, batch)
        return choices

    # Prediction goes through named parts, which are functions of tensors alone and so can be exported.

    @cached_property
    def parts(self) -> dict[str, Part]:
        parts: dict[str, Part] = {"encoder": self._encode}
        for name, output in self._structures.items():
            parts[name] = output.scores
            parts[_LABELS[name]] = partial(_label_scores, output)
        return parts

    def _encode(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        states = self.encoder.states(words, lengths + 2)
        return states, *self.taggers.scores(words, states)

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        return self._analysis(self.features(batch).cpu().numpy(), batch.examples, structures)

    @cached_property
    def _analysis(self) -> Analysis:
        return Analysis(self.settings, self.vocabularies, self._run)

    def _run(self, name: str, *inputs: Array) -> list[Array]:
        device = next(self.parameters()).device
        outputs = self.parts[name](*(torch.as_tensor(value, device=device) for value in inputs))
        return [output.float().cpu().numpy() for output in outputs]

    def traced_parts(self, batch: Batch) -> dict[str, tuple[Part, tuple[Tensor, ...]]]:
        if self.settings.encoder:
            return {}
        words = self.features(batch)
        states = self.encoder(words, batch)
        inputs = {"encoder": (words, batch.lengths), "dependencies": (states, batch.lengths), "phrases": (states,)}
        for name in self._structures:
            views = self.parts[name](*inputs[name])[1]
            inputs[_LABELS[name]] = (views, batch.tensor([0, 0]), batch.tensor([0, 1]), batch.tensor([1, 0]))
        return self.features.traced_parts(batch) | {name: (part, inputs[name]) for name, part in self.parts.items()}


def _label_scores(output: Dependencies | Phrases, *inputs: Tensor) -> tuple[Tensor]:
    return (output.label_scores(*inputs),)
