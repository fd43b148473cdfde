"""The types of arrays, and probabilities from scores."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    """Over the last axis."""
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Floats = weights / weights.sum(-1, keepdims=True)
    return chances


def word_mask(sizes: Ints, width: int) -> Bools:
    """[sentences, width]: where the words stand, after the root's position."""
    positions = np.arange(width)
    return (positions > 0) & (positions <= sizes[:, None])
