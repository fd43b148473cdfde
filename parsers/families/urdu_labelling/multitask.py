"""The labeller of one task or of several (5.1 of the Urdu paper)."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from ...data.batches import Batch
from ...data.vocabulary import Vocabularies
from ...layers.bilstm import BiLSTM
from ...layers.taggers import Labeller, Taggers
from ...layers.word_features import WordFeatures
from .labels import DEPENDENCY, PHRASE, TASKS
from .settings import LabellingSettings

_FED_SIZE = 64
_FED_GAIN = 4  # to the scale of the shared states


class Output(NamedTuple):
    task: str
    labeller: Labeller
    scores: Tensor


class Tower(nn.Module):
    """Shared BiLSTM layers under one softmax for each task.

    Where it has both structures, each gets a BiLSTM of its own, which reads the shared states and the distributions
    predicted for the other two tasks, and gives the final label. No gold label is ever fed.
    """

    def __init__(self, settings: LabellingSettings, vocabularies: Vocabularies, tasks: list[str]) -> None:
        super().__init__()
        self.features = WordFeatures(settings, vocabularies)
        self.encoder = BiLSTM(self.features.size, settings.hidden, settings.layers, settings.dropout)
        size = self.encoder.size
        self.taggers = Taggers(self.features.size, size, vocabularies)
        self.first = nn.ModuleDict({task: Labeller(size, vocabularies[task]) for task in tasks})
        self.fed = nn.ModuleDict()
        self.cross = nn.ModuleDict()
        self.final = nn.ModuleDict()
        if len(tasks) == len(TASKS):
            crossed = [PHRASE, DEPENDENCY]
            crossed_size = size + (len(tasks) - 1) * _FED_SIZE
            self.fed.update({task: nn.Linear(len(vocabularies[task]), _FED_SIZE) for task in tasks})
            self.cross.update({task: BiLSTM(crossed_size, settings.hidden, 1, settings.dropout) for task in crossed})
            self.final.update({task: Labeller(size, vocabularies[task]) for task in crossed})

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[Output]]:
        """The word features, the shared states, and the output of each softmax. A task's final one is last."""
        words = self.features(batch)
        states = self.encoder(words, batch)
        outputs = [_output(task, labeller, states) for task, labeller in self.first.items()]
        fed = {task: _FED_GAIN * self.fed[task](scores.softmax(-1)) for task, _, scores in outputs if task in self.fed}
        for task, encoder in self.cross.items():
            others = [vectors for other, vectors in fed.items() if other != task]
            outputs.append(_output(task, self.final[task], encoder(torch.cat([states, *others], -1), batch)))
        return words, states, outputs


def _output(task: str, labeller: nn.Module, states: Tensor) -> Output:
    return Output(task, cast(Labeller, labeller), labeller(states))
