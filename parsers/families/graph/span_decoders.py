"""Sets of spans that do not cross. scores[s, i, j] is that of the words of sentence s from fencepost i to j."""

import numpy as np

from ...decoding.arrays import Floats, Ints

_NEGLIGIBLE_LOG = -30  # a term this far below the largest adds nothing to a sum


def span_marginals(scores: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """Each sentence's log partition, and each span's probability."""
    charts = _Charts(scores, int(sizes.max()))
    return charts.run[sizes, sizes, np.arange(len(sizes))], charts.marginals(sizes)


def _exp(logs: Floats) -> Floats:
    """Of numbers up to 0, for which single precision is enough, and several times as fast."""
    weights: Floats = np.exp(np.maximum(logs, _NEGLIGIBLE_LOG, dtype=np.float32))
    return weights


class _Charts:
    """Log weights of some words as one `child`, as `several`, and as a `run`, which is either.

    A run is its first child and the rest. Charts are indexed [width, fencepost, sentence]: `run` by the span's end,
    the others by its start. So all the ways to split all spans of one width are two slices.
    """

    def __init__(self, scores: Floats, n: int) -> None:
        self._n = n
        self._shape = scores.shape
        self._scores = scores[:, : n + 1, : n + 1]
        self.child, self.several, self.run = np.zeros((3, n + 1, n + 1, len(scores)))
        if n:
            self.child[1, :n] = np.logaddexp(0.0, self._of_width(1))  # a bare word, or a phrase over it
            self.run[1, 1:] = self.child[1, :n]
        for width in range(2, n + 1):
            starts = n + 1 - width
            splits = self._splits(width)
            top = splits.max(0)
            splits -= top
            several = top + np.log(_exp(splits).sum(0))
            self.several[width, :starts] = several
            self.child[width, :starts] = several + self._of_width(width)
            self.run[width, width:] = np.logaddexp(self.child[width, :starts], several)

    def _of_width(self, width: int) -> Floats:
        return self._scores.diagonal(width, 1, 2).T

    def _splits(self, width: int) -> Floats:
        splits: Floats = self.child[1:width, : self._n + 1 - width] + self.run[width - 1 : 0 : -1, width:]
        return splits

    def marginals(self, sizes: Ints) -> Floats:
        """Each span's probability is handed down to its parts."""
        marginals = np.zeros(self._shape, np.float32)
        as_child, as_run = np.zeros((2, *self.run.shape), np.float32)
        as_run[sizes, sizes, np.arange(len(sizes))] = 1
        for width in range(self._n, 0, -1):
            starts = self._n + 1 - width
            is_phrase = (1 + np.tanh(self._of_width(width) / 2)) / 2
            used = as_child[width, :starts] + as_run[width, width:]
            if width == 1:
                chances = used * is_phrase
            else:
                chances = as_run[width, width:] * is_phrase + as_child[width, :starts]
                shares = used * _exp(self._splits(width) - self.several[width, :starts])
                as_child[1:width, :starts] += shares
                as_run[width - 1 : 0 : -1, width:] += shares
            posts = np.arange(starts)
            marginals[:, posts, posts + width] = chances.T
        return marginals
