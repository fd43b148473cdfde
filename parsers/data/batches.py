"""Batches of sentences of like length. Position 0 is the root's, words count from 1, and one more edge follows."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .examples import Example
from .vocabulary import IGNORED


class Batch:
    def __init__(self, examples: Sequence[Example], device: torch.device) -> None:
        self.examples = examples
        self.device = device
        self.sizes = np.array([len(example) for example in examples])
        self.width = int(self.sizes.max()) + 2
        positions = np.arange(self.width)
        self._is_word = (positions > 0) & (positions <= self.sizes[:, None])
        self.lengths = self.tensor(self.sizes)
        self.is_word = self.tensor(self._is_word)  # [sentences, width]
        self.types, self.type_of = self.distinct(example.forms for example in examples)
        self.taught: dict[str, Tensor] = {}  # a teacher's chances, by the names of the network's choices

    def distinct(self, rows: Iterable[Sequence[str]]) -> tuple[list[str], Tensor]:
        """The distinct values, so that each is embedded once, and each word's number among them. 0 is the edge."""
        numbers: dict[str, int] = {}
        numbered = [[numbers.setdefault(value, len(numbers) + 1) for value in row] for row in rows]
        return list(numbers), self.by_word(numbered, 0)

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(np.asarray(values), device=self.device)

    def by_word(self, rows: Iterable[Sequence[int] | None], fill: int = IGNORED) -> Tensor:
        """A number for each word as [sentences, width], with `fill` elsewhere and for a row that is None."""
        values = np.full(self._is_word.shape, fill)
        values[self._is_word] = [x for row, size in zip(rows, self.sizes) for x in row or [fill] * size]
        return self.tensor(values)

    def spread(self, values: Tensor) -> Tensor:
        """[words, size] as [sentences, width, size], with zeros at the edges."""
        return values.new_zeros(*self.is_word.shape, values.shape[1]).index_put((self.is_word,), values)

    def rows(self, values: Tensor) -> list[list[Any]]:
        """The inverse of `by_word`."""
        return [row[1 : size + 1] for row, size in zip(values.tolist(), self.sizes.tolist())]
