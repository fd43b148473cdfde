"""Finding the conjunction of tests under which an action gains most. Labels, post rules and tags all learn by it."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Feature = tuple[str, str]  # a node of the rule, and one of its keys
_MAX_TESTS = 4
_MAX_VALUES = 40
# What a test must earn, in words fixed, before it is worth writing: for the test, each further value, and each form
_TEST_COST = 0.6
_VALUE_COST = 1.6
_WORD_COST = 1.4
_DOUBT = 0.7
_FULL_WEIGHT = 1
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
        names = codes.values()
        nodes: dict[str, dict[str, Any]] = {}
        for (node, key), numbers in self.tests.items():
            values = [names[number] for number in numbers]
            nodes.setdefault(node, {})[key.rstrip("'")] = values[0] if len(values) == 1 else values
        return nodes


def _discounted(helped: float, harmed: float) -> float:
    """The net gain, less what chance could give a rule that both helps and harms."""
    return float(helped - harmed - _DOUBT * harmed**0.5)


class _Branch(NamedTuple):
    """Tests that more may be added to."""

    found: Found
    gains: Integers  # for each of its cases
    cost: float


class _Test(NamedTuple):
    """One more test for a branch, with the values that are best if harm has this weight."""

    weight: float
    values: Integers
    cost: float  # with the branch's
    worth: float
    promise: float  # the worth, if later tests should take most of the harm away
    harm: float


def _tests_on(feature: Feature, values: Integers, helped: Integers, harmed: Integers, cost: float) -> Iterator[_Test]:
    help_by_value = np.bincount(values, helped)
    help_by_value[0] = 0
    present = np.flatnonzero(help_by_value)
    if not len(present):
        return
    plus = help_by_value[present]
    minus = np.bincount(values, harmed)[present]
    is_form = feature[1] == "form"
    value_cost = _WORD_COST if is_form else _VALUE_COST
    for weight in _FULL_WEIGHT, *_PATIENCE:
        net = plus - weight * minus
        merit = net - value_cost
        order = np.argsort(-merit, kind="stable")[:_MAX_VALUES]
        chosen = order[: max(1, int((merit[order] > 0).sum()))]
        paid_values = len(chosen) if is_form else len(chosen) - 1
        spent = cost + _TEST_COST + paid_values * value_cost
        harm = minus[chosen].sum()
        worth = _discounted(plus[chosen].sum(), harm) - spent
        yield _Test(weight, present[chosen], spent, worth, float(net[chosen].sum()) - spent, harm)


class _BeamSearch:
    def __init__(self, columns: dict[Feature, Integers], start: Found) -> None:
        self.best = start
        self._columns = columns
        self._next: dict[float, tuple[float, _Branch]] = {}  # by weight, the greatest promise and its branch

    def step(self, beam: list[_Branch]) -> list[_Branch]:
        """The branches with one more test."""
        self._next = {}
        for branch in beam:
            self._narrow(branch)
        return list({repr(branch.found.tests): branch for _, branch in self._next.values()}.values())

    def _narrow(self, branch: _Branch) -> None:
        found, gains, cost = branch
        helped = np.maximum(gains, 0)
        harmed = np.maximum(-gains, 0)
        harm = harmed.sum()
        if not harm or helped.sum() - cost <= self.best.worth:
            return
        used = {(node, key.rstrip("'")) for node, key in found.tests}
        for feature, column in self._columns.items():
            if (feature[0], feature[1].rstrip("'")) in used:
                continue
            values = column[found.cases]
            for test in _tests_on(feature, values, helped, harmed, cost):
                to_beat = self._next[test.weight][0] if test.weight in self._next else -np.inf
                is_promising = test.weight < _FULL_WEIGHT and test.promise > to_beat and test.harm < harm
                if not (is_promising or test.worth > self.best.worth):
                    continue
                kept = np.isin(values, test.values)
                narrower = Found(test.worth, found.tests | {feature: test.values.tolist()}, found.cases[kept])
                if narrower.worth > self.best.worth:
                    self.best = narrower
                if is_promising:
                    self._next[test.weight] = test.promise, _Branch(narrower, gains[kept], test.cost)


def mine(columns: dict[Feature, Integers], cases: Integers, gains: Integers, tests: int = _MAX_TESTS) -> Found:
    """The best tests on these rows of the columns; `gains` has what the action does to each row.

    Keys that differ only by a final ' are two views of one test, and a rule uses one of them.
    """
    start = Found(_discounted(gains[gains > 0].sum(), -gains[gains < 0].sum()), {}, cases)
    search = _BeamSearch(columns, start)
    beam = [_Branch(start, gains, 0.0)]
    for _ in range(tests):
        beam = search.step(beam)
    return search.best
