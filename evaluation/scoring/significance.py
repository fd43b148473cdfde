"""Bootstrap intervals and a paired test. Sentences are resampled, since the errors within one are not independent."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...treebanks.support.arguments import require, require_number
from ...treebanks.support.errors import UsageError
from .scores import Scores

Floats = NDArray[np.float64]
SAMPLES = 1000
SHUFFLES = 10_000
SEED = 1
_PERCENTILES = [2.5, 97.5]
_ROUNDING = 1e-9  # scores this close are equal
_CELLS_AT_ONCE = 1 << 22


class Difference(NamedTuple):
    """The second system's score less the first's, its 95% interval, and the two-sided p-value."""

    difference: float
    low: float
    high: float
    p: float


def require_resampling(samples: int, seed: int) -> None:
    require_number(samples, "samples", 1)
    require_number(seed, "seed", 0)


def _batches(samples: int, sentences: int) -> Iterator[int]:
    """Sizes that add up to `samples` and keep memory flat."""
    size = max(1, _CELLS_AT_ONCE // sentences)
    return (min(size, samples - start) for start in range(0, samples, size))


def resampled_totals(rows: Any, samples: int = SAMPLES, seed: int = SEED) -> Floats:
    """For each bootstrap sample of the rows, the sum of each column. The rows may be a sparse array."""
    require_resampling(samples, seed)
    random = np.random.default_rng(seed)
    count = rows.shape[0]
    totals = []
    for size in _batches(samples, count):
        draws = random.integers(count, size=(size, count)) + np.arange(size)[:, None] * count
        totals.append(np.bincount(draws.ravel(), minlength=size * count).reshape(size, count).astype(float) @ rows)
    return np.concatenate(totals)


def percentile_interval(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, _PERCENTILES)
    return float(low), float(high)


def _rows(scores: Scores, name: str) -> Floats:
    if not len(require(scores, Scores, name).rows):
        raise UsageError(f"`{name}` has no sentences to resample")
    return np.array(scores.rows, float)


def _values(scores: Scores, key: str, totals: Floats) -> Floats:
    metric = scores.metrics[key]
    columns = (metric.correct, metric.gold, metric.system)
    correct, gold, system = (totals[..., scores.columns.index(name)] for name in columns)
    return np.asarray(metric.scale * 2 * correct / np.maximum(gold + system, 1))


def intervals(scores: Scores, samples: int = SAMPLES, seed: int = SEED) -> dict[str, tuple[float, float]]:
    """The 95% percentile interval of each metric that the system predicted."""
    totals = resampled_totals(_rows(scores, "scores"), samples, seed)
    keys = [key for key in scores.metrics if key not in scores.unpredicted]
    return {key: percentile_interval(_values(scores, key, totals)) for key in keys}


def compare(
    first: Scores, second: Scores, samples: int = SAMPLES, seed: int = SEED, shuffles: int = SHUFFLES
) -> dict[str, Difference]:
    """Two systems on one gold file: a paired bootstrap for the interval, and a paired permutation test for p.

    A metric is left out unless both systems predicted it.
    """
    a = _rows(first, "first")
    b = _rows(second, "second")
    require_number(shuffles, "shuffles", 1)
    if len(first.rows) != len(second.rows) or first.signature != second.signature:
        raise UsageError("systems can be compared only on the same gold file, with the same settings")
    drawn_a, drawn_b = np.hsplit(resampled_totals(np.hstack([a, b]), samples, seed), 2)
    # Each shuffle swaps the two systems' results on a random half of the sentences where they differ.
    changes = (b - a)[(a != b).any(axis=1)]
    random = np.random.default_rng(seed)
    sizes = _batches(shuffles, len(changes) + 1)
    swapped = np.concatenate([random.integers(2, size=(size, len(changes)), dtype=bool) @ changes for size in sizes])
    result = {}
    for key in first.metrics:
        if key in first.unpredicted or key in second.unpredicted:
            continue
        difference = second[key] - first[key]
        by_chance = _values(first, key, b.sum(0) - swapped) - _values(first, key, a.sum(0) + swapped)
        p = (np.sum(np.abs(by_chance) >= abs(difference) - _ROUNDING) + 1) / (shuffles + 1)
        interval = percentile_interval(_values(first, key, drawn_b) - _values(first, key, drawn_a))
        result[key] = Difference(difference, *interval, float(p))
    return result
