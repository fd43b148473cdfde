"""Chance-corrected agreement. The three coefficients differ only in what they expect by chance.

They are computed here, not by scikit-learn or nltk, so that one formula serves all the bootstrap samples at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..scoring.significance import Floats, percentile_interval, resampled_totals

Codes = NDArray[np.int64]
Flags = NDArray[np.bool_]
ABSENT = -1  # the annotator did not cover this word
_ALMOST_ONE = 1 - 1e-12
# Each band's name, after the highest value in it.
BANDS = {
    "landis-koch": [
        (-0.01, "poor"),
        (0.2, "slight"),
        (0.4, "fair"),
        (0.6, "moderate"),
        (0.8, "substantial"),
        (1, "almost perfect"),
    ],
    "mchugh": [
        (0.2, "none"),
        (0.39, "minimal"),
        (0.59, "weak"),
        (0.79, "moderate"),
        (0.9, "strong"),
        (1, "almost perfect"),
    ],
}


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def band(value: float, scale: str) -> str:
    return next(name for highest, name in BANDS[scale] if round(value, 2) <= highest)


def chance_corrected(kind: str, codes: Codes, sentences: Codes, samples: int, seed: int) -> tuple[Estimate, Estimate]:
    """Observed agreement and the coefficient ("cohen", "fleiss" or "alpha") of [words, annotators] categories."""
    present = codes != ABSENT
    words, annotators = np.nonzero(present)
    sentences = np.unique(sentences, return_inverse=True)[1]
    names, categories = np.unique(codes[present], return_inverse=True)
    # For each judgement, the share of the other annotators of its word who made the same one.
    shared = ((codes[words] == codes[present][:, None]).sum(1) - 1) / (present.sum(1)[words] - 1)
    # Column 0 sums those shares. The others count the categories; for Cohen's kappa, each annotator's apart.
    columns = 1 + categories
    if kind == "cohen":
        columns += annotators * len(names)
    cell_values = np.concatenate([shared, np.ones(len(words))])
    cell_rows = np.tile(sentences[words], 2)
    cell_columns = np.concatenate([np.zeros_like(columns), columns])
    shape = (sentences.max() + 1, 1 + 2 * len(names))
    rows = sparse.csr_array((cell_values, (cell_rows, cell_columns)), shape=shape)
    totals = np.vstack([rows.sum(0), resampled_totals(rows, samples, seed)])
    counts = totals[:, 1:]
    judgements = counts.sum(1)
    if kind == "cohen":
        expected = np.prod(np.hsplit(counts, 2), axis=0).sum(1) / (judgements / 2) ** 2
    elif kind == "alpha":  # it draws two judgements without replacement
        expected = (counts * (counts - 1)).sum(1) / (judgements * (judgements - 1))
    else:
        expected = (counts**2).sum(1) / judgements**2
    observed = totals[:, 0] / judgements
    # With one category only, the formula is 0/0. The annotators agree on every word then, so it is taken as 1.
    coefficient = np.divide(observed - expected, 1 - expected, out=np.ones_like(observed), where=expected < _ALMOST_ONE)
    return _estimate(observed), _estimate(coefficient)


def _estimate(values: Floats) -> Estimate:
    return Estimate(float(values[0]), *percentile_interval(values[1:]))
