"""Encoders of sequences: of a sentence's words, or of a word's letters."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..data.batches import Batch

_BUCKET_COST = 1500  # a further call of an LSTM costs about as much as this many padded steps


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout. On [sentences, words, size], a sentence's words share one mask, which suits LSTMs and is cheap."""
    if not training or not rate:
        return values
    shape = (values.shape[0], 1, values.shape[2]) if values.dim() == 3 else values.shape
    return values * ((torch.rand(shape, device=values.device) >= rate) / (1 - rate)).to(values.dtype)


def hide(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout of whole vectors."""
    if not training:
        return values
    rate = min(rate, 0.9)
    return values * ((torch.rand(*values.shape[:-1], 1, device=values.device) >= rate) / (1 - rate))


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> tuple[Tensor, Tensor]:
    """Numbers as [rows, longest], with zeros after each row's end, and the rows' lengths."""
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    values = np.zeros((len(rows), lengths.max(initial=1)), np.int64)
    values[np.arange(values.shape[1]) < lengths[:, None]] = [number for row in rows for number in row]
    return torch.as_tensor(values, device=device), torch.as_tensor(lengths, device=device)


class BiLSTM(nn.Module):
    """[sentences, width, size] to [sentences, width, 2 * hidden]: the forward states, then the backward ones.

    Each direction is an LSTM of its own, and the backward one reads sentences turned round inside their padding.
    Packed sequences would do the same, but on a CPU they miss the fused kernels.
    Unless the layers are `joined`, each direction reads only its own states from the layer below.
    """

    def __init__(self, size: int, hidden: int, layers: int, dropout: float, joined: bool = True) -> None:
        super().__init__()
        sizes = [size, *[2 * hidden if joined else hidden] * (layers - 1)]
        self.forwards, self.backwards = (nn.ModuleList(nn.LSTM(size, hidden) for size in sizes) for _ in range(2))
        self.size, self.dropout, self.joined = 2 * hidden, dropout, joined
        for name, parameter in self.named_parameters():
            if "weight" in name:
                nn.init.orthogonal_(parameter)
            else:
                nn.init.zeros_(parameter)

    def forward(self, values: Tensor, batch: Batch) -> Tensor:
        return self.states(values, batch.lengths + 2)

    def states(self, values: Tensor, lengths: Tensor) -> Tensor:
        count, width = values.shape[:2]
        times, last = torch.arange(width, device=values.device)[:, None], lengths - 1
        mirror = (
            torch.where(times <= last, last - times, times) * count + torch.arange(count, device=values.device)
        ).flatten()

        def turned(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view_as(states)

        for layer, (forward, backward) in enumerate(zip(self.forwards, self.backwards)):
            by_time = (
                drop(values, self.dropout if layer else self.dropout / 2, self.training).transpose(0, 1).contiguous()
            )
            ahead, back = by_time.chunk(2, -1) if layer and not self.joined else (by_time, by_time)
            values = torch.cat([forward(ahead)[0], turned(backward(turned(back))[0])], -1).transpose(0, 1)
        return drop(values.contiguous(), self.dropout, self.training)

    def read(self, table: Tensor, numbers: Tensor, lengths: Tensor) -> Tensor:
        """The states of many short sequences of a table's rows. The long ones are read apart, to save on padding."""
        count, width = numbers.shape
        savings = (width - torch.arange(width + 1)) * lengths.cpu().bincount(minlength=width + 1).cumsum(0)
        if savings.max() < _BUCKET_COST:
            return self.states(nn.functional.embedding(numbers, table), lengths)
        cut = int(savings.argmax())
        short, long = torch.where(lengths <= cut)[0], torch.where(lengths > cut)[0]
        first, second = (
            self.read(table, numbers[short, :cut], lengths[short]),
            self.read(table, numbers[long], lengths[long]),
        )
        states = first.new_zeros(count, width, self.size)
        states[short, :cut], states[long] = first, second
        return states


def ends(states: Tensor, lengths: Tensor) -> Tensor:
    """Each direction's final state, as [sequences, size]."""
    half = states.shape[-1] // 2
    last = states.flatten(0, 1).index_select(
        0, torch.arange(len(states), device=states.device) * states.shape[1] + lengths - 1
    )
    return torch.cat([last[:, :half], states[:, 0, half:]], -1)
