"""A log-linear choice among candidates, each of which is a list of cues."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Cues = Sequence[str]
Weights = dict[str, float]
_ITERATIONS = 80
_SMALLEST_WEIGHT = 0.02  # smaller ones are not kept
_DIGITS = 2


class Lesson(NamedTuple):
    candidates: Sequence[Cues]
    right: int


def yes_or_no(cues: Cues, answer: bool) -> Lesson:
    """The answer is yes where the cues score above 0."""
    return Lesson([(), cues], int(answer))


def score(weights: Weights, cues: Cues) -> float:
    return sum(map(weights.get, cues, repeat(0.0)))


def learn_weights(lessons: Iterable[Lesson], penalty: float) -> Weights:
    """Those that make the right candidates likeliest, with a penalty on their squares."""
    from scipy.optimize import minimize
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    cues = array("i")
    ends = array("i", [0])
    firsts = []
    rights = []
    for lesson in lessons:
        firsts.append(len(ends) - 1)
        rights.append(len(ends) - 1 + lesson.right)
        for candidate in lesson.candidates:
            cues.extend([numbers.setdefault(cue, len(numbers)) for cue in candidate])
            ends.append(len(cues))
    if not numbers:
        return {}
    table = csr_array((np.ones(len(cues)), np.array(cues), np.array(ends)), shape=(len(ends) - 1, len(numbers)))
    starts = np.array(firsts)
    sizes = np.diff(starts, append=table.shape[0])
    wanted = np.zeros(table.shape[0])
    wanted[rights] = 1
    # Common cues are scaled down, which leaves the best weights as they are and finds them in fewer steps.
    scale = 1 / np.sqrt(1 + np.bincount(cues) / 20)

    def loss_and_slope(scaled: Floats) -> tuple[float, Floats]:
        values = scaled * scale
        scores = table @ values
        scores -= np.maximum.reduceat(scores, starts).repeat(sizes)
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, starts)
        loss = np.log(totals).sum() - wanted @ scores + penalty * (values @ values) / 2
        errors = odds / totals.repeat(sizes) - wanted
        return loss, (table.T @ errors + penalty * values) * scale

    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    best = minimize(loss_and_slope, np.zeros(len(numbers)), jac=True, method="L-BFGS-B", options=options)  # type: ignore[call-overload]
    found = zip(numbers, (best.x * scale).tolist())
    return {cue: round(weight, _DIGITS) for cue, weight in found if abs(weight) >= _SMALLEST_WEIGHT}
