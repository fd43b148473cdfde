"""The sentence encoder."""

import torch
from torch import Tensor, nn

from .batches import Batch


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout. On [sentences, words, size], a sentence's words share one mask, which suits LSTMs and is cheap."""
    if not training or not rate:
        return values
    shape = (values.shape[0], 1, values.shape[2]) if values.dim() == 3 else values.shape
    return values * ((torch.rand(shape, device=values.device) >= rate) / (1 - rate)).to(values.dtype)


class BiLSTM(nn.Module):
    """[sentences, width, size] to [sentences, width, 2 * hidden]: the forward states, then the backward ones.

    Each direction is an LSTM of its own, and the backward one reads sentences turned round inside their padding.
    Packed sequences would do the same, but on a CPU they miss the fused kernels.
    """

    def __init__(self, size: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [size, *[2 * hidden] * (layers - 1)]
        self.forwards, self.backwards = (nn.ModuleList(nn.LSTM(size, hidden) for size in sizes) for _ in range(2))
        self.size, self.dropout = 2 * hidden, dropout
        for name, parameter in self.named_parameters():
            if "weight" in name:
                nn.init.orthogonal_(parameter)
            else:
                nn.init.zeros_(parameter)

    def forward(self, values: Tensor, batch: Batch) -> Tensor:
        count, width = values.shape[:2]
        times, last = torch.arange(width, device=batch.device)[:, None], batch.lengths + 1
        mirror = (
            torch.where(times <= last, last - times, times) * count + torch.arange(count, device=batch.device)
        ).flatten()

        def turned(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view_as(states)

        for layer, (forward, backward) in enumerate(zip(self.forwards, self.backwards)):
            by_time = (
                drop(values, self.dropout if layer else self.dropout / 2, self.training).transpose(0, 1).contiguous()
            )
            values = torch.cat([forward(by_time)[0], turned(backward(turned(by_time))[0])], -1).transpose(0, 1)
        return drop(values.contiguous(), self.dropout, self.training)
