"""Sets of spans that do not cross. scores[s, i, j] is that of the words of sentence s from fencepost i to j."""

import numpy as np
from numpy.typing import NDArray

from ...layers.compiling import Floats, Ints, compiled

_NEGLIGIBLE_LOG = 20  # a term this far below the largest adds nothing to a sum
_NEGLIGIBLE = 1e-9


@compiled
def span_marginals(scores: Floats, lengths: Ints) -> tuple[Floats, Floats]:
    """Each sentence's log partition, and each span's probability."""
    marginals = np.zeros(scores.shape, np.float32)
    partitions = np.zeros(len(lengths), np.float32)
    for sentence, n in enumerate(lengths):
        child, several, run = _inside(scores[sentence], n)
        partitions[sentence] = run[n, 0]
        _outside(scores[sentence], child, several, run, marginals[sentence])
    return partitions, marginals


@compiled
def _inside(score: Floats, n: int) -> tuple[Floats, Floats, Floats]:
    """Log weights of the words from i to j as one child, as two or more, and (indexed [j, i]) as either.

    A run of children is its first child and the rest.
    """
    child = np.zeros((n + 1, n + 1))
    several = np.zeros((n + 1, n + 1))
    run = np.zeros((n + 1, n + 1))
    for i in range(n):
        child[i, i + 1] = run[i + 1, i] = np.logaddexp(0.0, score[i, i + 1])  # a bare word, or a phrase over it
    for width in range(2, n + 1):
        for i in range(n + 1 - width):
            j = i + width
            top = -np.inf
            for k in range(i + 1, j):
                top = max(top, child[i, k] + run[j, k])
            total = 0.0
            for k in range(i + 1, j):
                if child[i, k] + run[j, k] > top - _NEGLIGIBLE_LOG:
                    total += np.exp(child[i, k] + run[j, k] - top)
            several[i, j] = top + np.log(total)
            child[i, j] = several[i, j] + score[i, j]
            run[j, i] = np.logaddexp(child[i, j], several[i, j])
    return child, several, run


@compiled
def _outside(score: Floats, child: Floats, several: Floats, run: Floats, marginals: Floats) -> None:
    """Fill in the marginals, by handing each span's probability down to its parts."""
    n = len(child) - 1
    as_child = np.zeros((n + 1, n + 1))
    as_run = np.zeros((n + 1, n + 1))
    as_run[n, 0] = 1
    for width in range(n, 0, -1):
        for i in range(n + 1 - width):
            j = i + width
            is_phrase = 1 / (1 + np.exp(-np.float64(score[i, j])))
            used = as_child[i, j] + as_run[j, i]
            if width == 1:
                marginals[i, j] = used * is_phrase
            else:
                marginals[i, j] = as_run[j, i] * is_phrase + as_child[i, j]
            if used > _NEGLIGIBLE:
                for k in range(i + 1, j):
                    share = used * np.exp(child[i, k] + run[j, k] - several[i, j])
                    as_child[i, k] += share
                    as_run[j, k] += share


@compiled
def cky(scores: Floats, lengths: Ints) -> NDArray[np.bool_]:
    """For each sentence, the spans with the highest total score."""
    chosen = np.zeros(scores.shape, np.bool_)
    for sentence, n in enumerate(lengths):
        best = np.zeros((n + 1, n + 1))  # it is kept symmetric
        splits = np.zeros((n + 1, n + 1), np.int64)
        for width in range(1, n + 1):
            for i in range(n + 1 - width):
                j = i + width
                inside = -1.0
                for k in range(i + 1, j):
                    if best[i, k] + best[j, k] > inside:
                        inside = best[i, k] + best[j, k]
                        splits[i, j] = k
                best[i, j] = best[j, i] = max(inside, 0.0) + max(scores[sentence, i, j], 0.0)
        pending = [(0, n)]
        while pending:
            i, j = pending.pop()
            chosen[sentence, i, j] = scores[sentence, i, j] > 0
            if j - i > 1:
                pending.extend([(i, splits[i, j]), (splits[i, j], j)])
    return chosen
