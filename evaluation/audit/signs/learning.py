"""Log-linear models that judge each sentence without having seen it.

One learner reads the treebank forwards and another backwards, and each judges a batch of sentences before it learns
from it. So every sentence is judged by all the others, as with many folds, at the cost of two passes.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..tallies import Floats, Ints, keyed
from ..words import Words

Features = NDArray[np.int32]  # [examples, templates]: the places of their weights
_MOST_CHOICE_BITS = 21  # of the places in a table of weights
_MOST_VALUE_BITS = 23
_PLACES_FOR_AN_EXAMPLE = 64
_BATCH_WORDS = 200
_FEWEST_BATCHES = 50
_RATE = 3.8  # shared among an example's features
_FIRST_SQUARES = 0.1  # AdaGrad's sum of squared gradients starts here, which damps a feature's first steps
_NEGLIGIBLE = 0.02  # most gradients are smaller, and leaving them out saves most of the time


class Verdicts(NamedTuple):
    """For each row: the chance of what is annotated, the likeliest value, and the chance of that."""

    chance: Floats
    best: Ints
    best_chance: Floats


def _bits_for(examples: int, most: int) -> int:
    return min(most, (examples * _PLACES_FOR_AN_EXAMPLE).bit_length())


def hashed(keys: Iterable[Ints], bits: int) -> Features:
    places = [(keyed(key, template) & ((1 << bits) - 1)).astype(np.int32) for template, key in enumerate(keys)]
    return np.stack(places, axis=1)


def batches_of(words: Words, rows: Ints) -> tuple[Ints, list[slice]]:
    """The rows in the order in which they are learnt, and its batches. Those are of whole sentences, well mixed."""
    rows = rows[np.argsort(keyed(words.sentence[rows]), kind="stable")]
    starts = np.flatnonzero(np.diff(words.sentence[rows], prepend=-1))
    size = min(_BATCH_WORDS, len(rows) // _FEWEST_BATCHES + 1)
    cuts = starts[np.diff(starts // size, prepend=-1) > 0]
    return rows, [slice(start, end) for start, end in pairwise([*cuts, len(rows)])]


class _Weights:
    def __init__(self, size: int) -> None:
        self.values = np.zeros(size, np.float32)
        self._squares = np.full(size, _FIRST_SQUARES, np.float32)

    def step(self, places: NDArray[np.integer], gradients: Floats) -> None:
        """By AdaGrad. Each gradient is for one row of places."""
        rate = _RATE / places.shape[1]
        gradients = np.repeat(gradients, places.shape[1])
        places = places.ravel().astype(np.intp)
        np.add.at(self._squares, places, gradients * gradients)
        np.add.at(self.values, places, -rate * gradients / np.sqrt(self._squares.take(places)))


def _both_ways(batches: list[slice], size: int, scores: Floats, learn: Callable[[_Weights, slice], Floats]) -> None:
    """Add the two learners' scores for each batch, each weighted by the share of the treebank that it has read."""
    for order in batches, batches[::-1]:
        weights = _Weights(size)
        for read, batch in enumerate(order):
            scores[batch] += learn(weights, batch) * (read / max(len(batches) - 1, 1))


def _softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _mistakes(scores: Floats, annotated: Ints) -> tuple[Ints, Ints, Floats]:
    """The examples and choices whose gradients are worth a step, and those gradients."""
    gradients = _softmax(scores)
    gradients[np.arange(len(annotated)), annotated] -= 1
    examples, choices = np.nonzero(np.abs(gradients) > _NEGLIGIBLE)
    return examples, choices, gradients[examples, choices]


def _verdicts(size: int, rows: Ints, scores: Floats, annotated: Ints) -> Verdicts:
    """Rows that were not judged are beyond doubt."""
    verdicts = Verdicts(np.ones(size), np.zeros(size, np.int64), np.zeros(size))
    chances = _softmax(scores)
    verdicts.chance[rows] = chances[np.arange(len(rows)), annotated]
    verdicts.best[rows] = chances.argmax(axis=1)
    verdicts.best_chance[rows] = chances.max(axis=1)
    return verdicts


def judge_values(words: Words, rows: Ints, values: Ints, keys: Iterable[Ints]) -> Verdicts:
    """How well each of these rows' value, such as its tag, follows from its keys."""
    rows, batches = batches_of(words, rows)
    width = int(values.max()) + 1
    bits = _bits_for(len(rows), _MOST_VALUE_BITS - width.bit_length())
    features = hashed((key[rows] for key in keys), bits)
    annotated = values[rows]

    def learn(weights: _Weights, batch: slice) -> Floats:
        scores: Floats = weights.values.reshape(-1, width).take(features[batch].T, axis=0).sum(axis=0)
        examples, choices, gradients = _mistakes(scores, annotated[batch])
        weights.step(features[batch][examples] * width + choices[:, None], gradients)
        return scores

    scores = np.zeros((len(rows), width), np.float32)
    _both_ways(batches, width << bits, scores, learn)
    return _verdicts(len(values), rows, scores, annotated)


def judge_choices(
    words: Words, rows: Ints, options: Ints, describe: Callable[[Ints, Ints], Iterable[Ints]]
) -> Verdicts:
    """How well each row's first option stands out from its others, which are negative where it has no more.

    `describe` gives the keys for rows and the columns of their options.
    """
    rows, batches = batches_of(words, rows)
    offered = options[rows] >= 0
    examples, columns = np.nonzero(offered)
    bits = _bits_for(len(examples), _MOST_CHOICE_BITS)
    features = hashed(describe(rows[examples], columns), bits)
    places = np.cumsum(offered).reshape(offered.shape) - 1  # of each option among the features
    annotated = np.zeros(len(rows), np.int64)

    def learn(weights: _Weights, batch: slice) -> Floats:
        own = places[batch]
        scores = np.zeros(own.shape, np.float32)
        scores[offered[batch]] = weights.values.take(features[own[0, 0] : own[-1, -1] + 1]).sum(axis=1)
        examples, choices, gradients = _mistakes(np.where(offered[batch], scores, -np.inf), annotated[batch])
        weights.step(features[own[examples, choices]], gradients)
        return scores

    scores = np.zeros(offered.shape, np.float32)
    _both_ways(batches, 1 << bits, scores, learn)
    verdicts = _verdicts(len(options), rows, np.where(offered, scores, -np.inf), annotated)
    return verdicts._replace(best=options[words.rows, verdicts.best])
