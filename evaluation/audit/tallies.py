"""Counting which values go with which contexts, for all rows at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_MIXER = np.int64(-0x61C8864680B583EB)  # odd, with bits that follow no pattern
_MIXING_SHIFT = 29
_EXAMPLES = 2


def keyed(*columns: NDArray[Any] | int) -> Ints:
    """One number for each row's combination of values. Two combinations all but never share one."""
    key = np.ones(1, np.int64)
    for column in columns:
        key = (key + column) * _MIXER
        key ^= key >> _MIXING_SHIFT
    return key


def numbered(keys: Ints) -> Ints:
    """The same groups, numbered from 0."""
    return np.unique(keys, return_inverse=True)[1]


def frequencies(keys: Ints) -> Ints:
    """For each row, how many have its key."""
    groups = numbered(keys)
    return np.bincount(groups)[groups]


class Tally:
    """For each row: how many have its context (`total`), and how many of those its value (`same`).

    Its rival is the commonest other value in that context, and `rivals` says how many have that.
    """

    def __init__(self, contexts: Ints, values: Ints) -> None:
        self._pairs = numbered(keyed(contexts, values))
        counts = np.bincount(self._pairs)
        self._rows = np.argsort(self._pairs, kind="stable")  # those of each pair stand together
        self._starts = np.cumsum(counts) - counts
        first_rows = self._rows[self._starts]
        groups = numbered(contexts[first_rows])
        ranking = np.lexsort((first_rows, -counts, groups))
        sizes = np.bincount(groups)
        tops = np.cumsum(sizes) - sizes
        commonest = ranking[tops][groups]
        second = ranking[tops + (sizes > 1)][groups]
        self._rivals = np.where(commonest == np.arange(len(counts)), second, commonest)
        self.same: Ints = counts[self._pairs]
        self.total: Ints = np.bincount(groups, counts).astype(np.int64)[groups][self._pairs]
        self.rivals: Ints = (counts[self._rivals] * (sizes[groups] > 1))[self._pairs]

    def surprise(self) -> Floats:
        """The rarer a row's value is in its context, the greater."""
        return np.log(self.total / self.same)

    def dissent(self) -> Floats:
        """The share of the rows with that context which have another value."""
        return 1 - self.same / self.total

    def is_outnumbered(self, row: int, times: float) -> bool:
        return bool(self.rivals[row] >= times * self.same[row])

    def examples(self, row: int) -> list[int]:
        """The first few rows with the rival value."""
        start = self._starts[self._rivals[self._pairs[row]]]
        return [int(found) for found in self._rows[start : start + min(self.rivals[row], _EXAMPLES)]]

    def rival(self, row: int) -> int:
        return self.examples(row)[0]
