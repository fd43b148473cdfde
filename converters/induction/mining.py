"""Finding the conjunction of tests under which an action gains most. Labels, post rules and tags all learn by it."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Feature = tuple[str, str]  # a node of the rule, and one of its keys
_MAX_TESTS, _MAX_VALUES = 4, 40
# What a test must earn, in words fixed, before it is worth writing: for the test, and for each further value.
_TEST_COST, _VALUE_COST, _WORD_COST = 0.6, 1.6, 1.4
_DOUBT = 0.7
_PATIENCE = 0.3, 0.08  # how much a case that is harmed counts against a test that later ones may narrow


class Codes:
    """Numbers for values. 0 is for no value, which no test can ask for."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {None: 0}

    def __call__(self, values: Iterable[Hashable]) -> Integers:
        numbers = self._numbers
        return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)

    def values(self) -> list[Any]:
        return list(self._numbers)


class Found(NamedTuple):
    worth: float  # the gain, less the cost of the tests
    tests: dict[Feature, list[int]]
    cases: Integers

    def nodes(self, codes: Codes) -> dict[str, dict[str, Any]]:
        """The tests by node, as they are written."""
        names, nodes = codes.values(), dict[str, dict[str, Any]]()
        for (node, key), numbers in self.tests.items():
            values = [names[number] for number in numbers]
            nodes.setdefault(node, {})[key.rstrip("'")] = values[0] if len(values) == 1 else values
        return nodes


def _discounted(helped: float, harmed: float) -> float:
    """The net gain, less what chance could give a rule that both helps and harms."""
    return float(helped - harmed - _DOUBT * harmed**0.5)


def mine(columns: dict[Feature, Integers], cases: Integers, gains: Integers, tests: int = _MAX_TESTS) -> Found:
    """The best tests on these rows of the columns; `gains` has what the action does to each row.

    Keys that differ only by a final ' are two views of one test, and a rule uses one of them.
    """
    best = Found(_discounted(gains[gains > 0].sum(), -gains[gains < 0].sum()), {}, cases)
    beam = [(best, gains, 0.0)]
    for _ in range(tests):
        narrowed: dict[float, tuple[float, Found, Integers, float]] = {}
        for found, own, cost in beam:
            helped, harmed = np.maximum(own, 0), np.maximum(-own, 0)
            if not harmed.any() or helped.sum() - cost <= best.worth:
                continue
            used = {(node, key.rstrip("'")) for node, key in found.tests}
            for feature, column in columns.items():
                if (feature[0], feature[1].rstrip("'")) in used:
                    continue
                values = column[found.cases]
                plus = np.bincount(values, helped)
                plus[0] = 0
                present = np.flatnonzero(plus)
                if not len(present):
                    continue
                plus, minus = plus[present], np.bincount(values, harmed)[present]
                for weight in 1, *_PATIENCE:
                    merit = plus - weight * minus - (_WORD_COST if feature[1] == "form" else _VALUE_COST)
                    order = np.argsort(-merit, kind="stable")[:_MAX_VALUES]
                    chosen = order[: max(1, int((merit[order] > 0).sum()))]
                    spent = (
                        cost
                        + _TEST_COST
                        + (len(chosen) - (feature[1] != "form")) * (_WORD_COST if feature[1] == "form" else _VALUE_COST)
                    )
                    worth = _discounted(plus[chosen].sum(), minus[chosen].sum()) - spent
                    promise = float((plus - weight * minus)[chosen].sum()) - spent
                    promising = (
                        weight < 1
                        and promise > narrowed.get(weight, (-np.inf,))[0]
                        and minus[chosen].sum() < harmed.sum()
                    )
                    if worth > best.worth or promising:
                        kept = np.isin(values, present[chosen])
                        new = Found(worth, found.tests | {feature: present[chosen].tolist()}, found.cases[kept])
                        best = max(best, new, key=lambda own: own.worth)
                        if promising:
                            narrowed[weight] = promise, new, own[kept], spent
        beam = list({repr(found.tests): (found, own, cost) for _, found, own, cost in narrowed.values()}.values())
    return best
