"""Cross-level flow (3.6 of the Turkish paper): a lower layer's vectors, each blended with its neighbours'."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ...data.batches import Batch
from .attention import Attention
from .settings import JointSettings

_FIRST_WEIGHT_OF_THE_WORD = 0.75  # in a sum; the rest is spread evenly over the window
_PLACE_SPREAD = 0.3


class Flow(nn.Module):
    """[sentences, width, size] to the same. The attention methods ask with the word's own vector, `query`."""

    def __init__(self, size: int, query_size: int, settings: JointSettings) -> None:
        super().__init__()
        self.method = settings.flow
        self.long_sentence = settings.long_sentence
        self.windows = settings.windows
        self.left, self.right = map(max, zip(*self.windows))
        span = self.left + 1 + self.right
        if self.method == "sum":
            weights = torch.where(torch.arange(span) == self.left, _FIRST_WEIGHT_OF_THE_WORD, 0)
            self.weights = nn.Parameter(weights + (1 - _FIRST_WEIGHT_OF_THE_WORD) / span)
        elif self.method == "mlp":
            self.linear = nn.Linear(span * size, size)
        elif self.method == "cnn":
            self.linear = nn.Linear(2 * size, size)
        elif self.method == "additive":
            self.attention = Attention(size, query_size)
        elif self.method == "dot":
            self.linear = nn.Linear(query_size, size)
        if self.method in ("additive", "dot"):  # or attention could not tell the word itself
            self.places = nn.Parameter(torch.randn(span, size) * _PLACE_SPREAD)

    def _absent(self, batch: Batch) -> Tensor:
        """[sentences, width, span]: what lies outside the sentence, or outside the window for its length."""
        offsets = torch.arange(-self.left, self.right + 1, device=batch.device)
        windows = batch.tensor(self.windows)[(batch.lengths >= self.long_sentence).long()]
        left, right = windows.T[..., None, None]
        at = torch.arange(batch.width, device=batch.device)[:, None] + offsets
        outside: Tensor = (at < 1) | (at > batch.lengths[:, None, None]) | (offsets < -left) | (offsets > right)
        return outside & (offsets != 0)

    def forward(self, values: Tensor, query: Tensor, batch: Batch) -> Tensor:
        if self.method == "none":
            return values
        absent = self._absent(batch)
        _, width, span = absent.shape
        wide = pad(values, (0, 0, self.left, self.right))
        window = torch.stack([wide[:, start : start + width] for start in range(span)], 2)
        if self.method == "product":
            return window.tanh().masked_fill(absent[..., None], 1).prod(2)
        window = window.masked_fill(absent[..., None], 0)
        if self.method == "sum":
            return (window * self.weights[:, None]).sum(2)
        if self.method == "mlp":
            return torch.tanh(self.linear(window.flatten(2)))
        if self.method == "cnn":
            return self._convolved(window, absent)
        if self.method == "additive":
            return self._by_additive_attention(window, query, absent)
        return self._by_dot_attention(window, query, absent)

    def _convolved(self, window: Tensor, absent: Tensor) -> Tensor:
        pairs: Tensor = self.linear(torch.cat([window[:, :, :-1], window[:, :, 1:]], -1)).relu()
        return pairs.masked_fill((absent[..., :-1] & absent[..., 1:])[..., None], 0).amax(2)

    def _by_additive_attention(self, window: Tensor, query: Tensor, absent: Tensor) -> Tensor:
        weights: Tensor = self.attention(self.attention.keys(window + self.places), query, absent)
        return (weights[..., None] * window).masked_fill(absent[..., None], -torch.inf).amax(2)

    def _by_dot_attention(self, window: Tensor, query: Tensor, absent: Tensor) -> Tensor:
        scores: Tensor = ((window + self.places) * self.linear(query)[:, :, None]).sum(-1) / window.shape[-1] ** 0.5
        return (scores.masked_fill(absent, -torch.inf).softmax(-1)[..., None] * window).sum(2)
