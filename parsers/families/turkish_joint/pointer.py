"""The dependency layer (3.5 of the Turkish paper)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu, linear

from ...layers.arcs import Dependencies
from ...layers.biaffine import LEAK, by_distance, distance_table
from ...layers.dropout import drop

_PAIR_VALUES = 1 << 22  # how many are held at once


class PointerDependencies(Dependencies):
    """Arcs and relations by MLPs over [a, b, a * b, |a - b|] for two words, as in Nguyen and Verspoor (2018)."""

    def _add_layers(self, size: int, width: int) -> None:
        self.views = nn.Linear(size, 2 * width)
        self.distance = distance_table()
        self.hidden = nn.Linear(4 * width, width)
        self.label_hidden = nn.Linear(4 * width, width)
        self.score = nn.Linear(width, 1)
        self.classify = nn.Linear(width, len(self.labels))

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        words, for_labels = drop(self.views(states), self.dropout / 2, self.training).chunk(2, -1)
        count, width, size = words.shape
        # The first layer is a sum over its four inputs, and two of those are the same for a whole row or column.
        for_first, for_second, for_product, for_difference = self.hidden.weight.chunk(4, 1)
        first = linear(words, for_first, self.hidden.bias)
        second = linear(words, for_second)
        rows_at_once = max(1, _PAIR_VALUES // (count * width * size))
        rows = []
        for part in torch.split(torch.arange(width, device=words.device), rows_at_once):
            a = words[:, part, None]
            b = words[:, None]
            hidden = linear(a * b, for_product) + linear((a - b).abs(), for_difference)
            hidden = hidden + first[:, part, None] + second[:, None]
            rows.append(self.score(hidden.relu_())[..., 0])
        return torch.cat(rows, 1).float() + by_distance(self.distance, width), for_labels

    def label_scores(self, views: Tensor, sentence: Tensor, first: Tensor, second: Tensor) -> Tensor:
        a = views[sentence, first]
        b = views[sentence, second]
        return self._classified(leaky_relu(self.label_hidden(torch.cat([a, b, a * b, (a - b).abs()], -1)), LEAK))
