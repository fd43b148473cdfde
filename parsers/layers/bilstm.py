"""The encoder of sequences: of a sentence's words, or of a word's letters."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..data.batches import Batch
from .dropout import drop

_BUCKET_COST = 1500  # a further call of an LSTM costs about as much as this many padded steps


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
    With a `bottleneck`, each layer's input is first projected to that size, which saves most of the work on it.
    """

    def __init__(
        self, size: int, hidden: int, layers: int, dropout: float, joined: bool = True, bottleneck: int = 0
    ) -> None:
        super().__init__()
        upper_size = 2 * hidden if joined else hidden
        sizes = [size] + [upper_size] * (layers - 1)
        self.projections = nn.ModuleList(nn.Linear(size, bottleneck, bias=False) for size in sizes if bottleneck)
        self.forwards = nn.ModuleList(nn.LSTM(bottleneck or size, hidden) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(bottleneck or size, hidden) for size in sizes)
        self.size = 2 * hidden
        self.dropout = dropout
        self.joined = joined
        for name, parameter in self.named_parameters():
            if "weight" in name:
                nn.init.orthogonal_(parameter)
            else:
                nn.init.zeros_(parameter)

    def forward(self, values: Tensor, batch: Batch) -> Tensor:
        return self.states(values, batch.lengths + 2)

    def states(self, values: Tensor, lengths: Tensor) -> Tensor:
        count, width = values.shape[:2]
        times = torch.arange(width, device=values.device)[:, None]
        last = lengths - 1
        mirrored_times = torch.where(times <= last, last - times, times)
        mirror = (mirrored_times * count + torch.arange(count, device=values.device)).flatten()

        def turned(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view_as(states)

        for layer, (forward, backward) in enumerate(zip(self.forwards, self.backwards)):
            rate = self.dropout if layer else self.dropout / 2
            by_time = drop(values, rate, self.training).transpose(0, 1).contiguous()
            if self.projections:
                by_time = self.projections[layer](by_time)
            if layer and not self.joined:
                ahead, back = by_time.chunk(2, -1)
            else:
                ahead = back = by_time
            values = torch.cat([forward(ahead)[0], turned(backward(turned(back))[0])], -1).transpose(0, 1)
        return drop(values.contiguous(), self.dropout, self.training)

    def read(self, table: Tensor, numbers: Tensor, lengths: Tensor) -> Tensor:
        """The states of many short sequences of a table's rows. The long ones are read apart, to save on padding."""
        count, width = numbers.shape
        savings = (width - torch.arange(width + 1)) * lengths.cpu().bincount(minlength=width + 1).cumsum(0)
        if savings.max() < _BUCKET_COST:
            return self.states(nn.functional.embedding(numbers, table), lengths)
        cut = int(savings.argmax())
        short = torch.where(lengths <= cut)[0]
        long = torch.where(lengths > cut)[0]
        short_states = self.read(table, numbers[short, :cut], lengths[short])
        long_states = self.read(table, numbers[long], lengths[long])
        states = short_states.new_zeros(count, width, self.size)
        states[short, :cut] = short_states
        states[long] = long_states
        return states


def ends(states: Tensor, lengths: Tensor) -> Tensor:
    """Each direction's final state, as [sequences, size]."""
    half = states.shape[-1] // 2
    last_rows = torch.arange(len(states), device=states.device) * states.shape[1] + lengths - 1
    last = states.flatten(0, 1).index_select(0, last_rows)
    return torch.cat([last[:, :half], states[:, 0, half:]], -1)
