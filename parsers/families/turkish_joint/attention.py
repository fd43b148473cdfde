"""The attention of the tag decoder and of the additive flow."""

import torch
from torch import Tensor, nn

ATTENTION_SIZE = 32


class Attention(nn.Module):
    """Additive attention: v . tanh(W1 item + W2 query)."""

    def __init__(self, size: int, query_size: int) -> None:
        super().__init__()
        self.keys = nn.Linear(size, ATTENTION_SIZE)
        self.query = nn.Linear(query_size, ATTENTION_SIZE, bias=False)
        self.score = nn.Linear(ATTENTION_SIZE, 1, bias=False)

    def forward(self, keys: Tensor, query: Tensor, absent: Tensor) -> Tensor:
        """The weights of [..., items, size] keys, for a [..., size] query."""
        scores: Tensor = self.score(torch.tanh(keys + self.query(query)[..., None, :]))[..., 0]
        return scores.masked_fill(absent, -torch.inf).softmax(-1)
