"""Scoring pairs of positions: a word and its head, or the two ends of a phrase."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, leaky_relu

from ..data.vocabulary import Vocabulary
from ..settings.neural import NeuralSettings
from .dropout import drop

LEAK = 0.1  # the slope of the activation below zero
_REACH = 16  # longer distances share one bias
_DISTANCE_GAIN = 4  # which lets the biases learn faster than the layers


def distance_table() -> nn.Parameter:
    return nn.Parameter(torch.zeros(2 * _REACH + 1, 1))


def by_distance(table: Tensor, width: int) -> Tensor:
    """A bias for each pair of positions."""
    positions = torch.arange(width, device=table.device)
    rows = (positions - positions[:, None]).clamp(-_REACH, _REACH) + _REACH
    return _DISTANCE_GAIN * embedding(rows, table)[..., 0]


class Pairs(nn.Module):
    """Scores every pair of positions (biaffine, with a bias for their distance), and labels chosen pairs."""

    def __init__(self, size: int, settings: NeuralSettings, labels: Vocabulary) -> None:
        super().__init__()
        self.labels = labels
        self.dropout = settings.dropout
        self._add_layers(size, settings.output_size)

    def _add_layers(self, size: int, width: int) -> None:
        self.views = nn.Linear(size, 4 * width)  # as the first and the second of a pair, for scores and for labels
        self.bilinear = nn.Linear(width, width)
        self.distance = distance_table()
        self.classify = nn.Linear(2 * width, len(self.labels))
        nn.init.zeros_(self.bilinear.weight)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Scores as [sentences, first, second], and what `label_scores` needs."""
        for_scores, for_labels = self.views(states).chunk(2, -1)
        first, second = drop(leaky_relu(for_scores, LEAK), self.dropout, self.training).chunk(2, -1)
        bias = by_distance(self.distance, states.shape[1])
        return (self.bilinear(first) @ second.transpose(1, 2)).float() + bias, for_labels

    def label_scores(self, views: Tensor, sentence: Tensor, first: Tensor, second: Tensor) -> Tensor:
        as_first, as_second = (view.flatten(0, 1) for view in views.chunk(2, -1))
        start = sentence * views.shape[1]
        firsts = as_first.index_select(0, start + first)
        seconds = as_second.index_select(0, start + second)
        return self._classified(torch.cat([leaky_relu(firsts + seconds, LEAK), firsts * seconds], -1))

    def _classified(self, hidden: Tensor) -> Tensor:
        scores: Tensor = self.classify(drop(hidden, self.dropout / 2, self.training))
        return scores.float()
