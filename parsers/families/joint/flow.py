"""Cross-level flow (3.6 of the Turkish paper): a lower layer's vectors, each blended with its neighbours'."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ...data.batches import Batch
from ...recipes.recipe import Recipe
from .morphology import Attention


class Flow(nn.Module):
    """[sentences, width, size] to the same. The attention methods ask with the word's own vector, `query`."""

    def __init__(self, size: int, query_size: int, recipe: Recipe) -> None:
        super().__init__()
        self.method, self.long_sentence = recipe.flow, recipe.long_sentence
        self.windows = [recipe.window, recipe.long_window or recipe.window]
        self.left, self.right = map(max, zip(*self.windows))
        span = self.left + 1 + self.right
        if self.method == "sum":
            self.weights = nn.Parameter((torch.arange(span) == self.left) * 0.75 + 0.25 / span)
        elif self.method == "mlp":
            self.linear = nn.Linear(span * size, size)
        elif self.method == "cnn":
            self.linear = nn.Linear(2 * size, size)
        elif self.method == "additive":
            self.attention = Attention(size, query_size)
        elif self.method == "dot":
            self.linear = nn.Linear(query_size, size)
        if self.method in ("additive", "dot"):
            self.places = nn.Parameter(torch.randn(span, size) * 0.3)  # or attention could not tell the word itself

    def _absent(self, batch: Batch) -> Tensor:
        """[sentences, width, span]: what lies outside the sentence, or outside the window for its length."""
        offsets = torch.arange(-self.left, self.right + 1, device=batch.device)
        left, right = batch.tensor(self.windows)[(batch.lengths >= self.long_sentence).long()].T[..., None, None]
        at = torch.arange(batch.width, device=batch.device)[:, None] + offsets
        outside: Tensor = (at < 1) | (at > batch.lengths[:, None, None]) | (offsets < -left) | (offsets > right)
        return outside & (offsets != 0)

    def forward(self, values: Tensor, query: Tensor, batch: Batch) -> Tensor:
        if self.method == "none":
            return values
        absent, width = self._absent(batch), values.shape[1]
        wide = pad(values, (0, 0, self.left, self.right))
        window = torch.stack([wide[:, start : start + width] for start in range(absent.shape[-1])], 2)
        if self.method == "product":
            return window.tanh().masked_fill(absent[..., None], 1).prod(2)
        window = window.masked_fill(absent[..., None], 0)
        if self.method == "sum":
            return (window * self.weights[:, None]).sum(2)
        if self.method == "mlp":
            return torch.tanh(self.linear(window.flatten(2)))
        if self.method == "cnn":
            pairs = self.linear(torch.cat([window[:, :, :-1], window[:, :, 1:]], -1)).relu()
            return pairs.masked_fill((absent[..., :-1] & absent[..., 1:])[..., None], 0).amax(2)  # type: ignore[no-any-return]
        keys = window + self.places
        if self.method == "additive":
            weighted = self.attention(self.attention.keys(keys), query, absent)[..., None] * window
            return weighted.masked_fill(absent[..., None], -torch.inf).amax(2)  # type: ignore[no-any-return]
        scores = (keys * self.linear(query)[:, :, None]).sum(-1) / window.shape[-1] ** 0.5
        return (scores.masked_fill(absent, -torch.inf).softmax(-1)[..., None] * window).sum(2)  # type: ignore[no-any-return]
