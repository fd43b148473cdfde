"""Choosing a rule's tests where the gold sentences are only a part of the treebank.

Few gold sentences have few counterexamples, so many rules fit them. The likeliest is the one under which the mended
words are the smallest coincidence: if three corrections are all beside one preposition, that is hardly by chance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from .mining import MAX_TESTS, WORD_KEYS, Feature, Found, Integers, Table

# Costs are logarithms of odds
_TEST_COSTS = {"word": 2.0, "head": 3.0}
_COST_ON_ANOTHER_NODE = 4.0
_FURTHER_LABEL_COST = 2.5
_FURTHER_WORD_COST = 4.0
_ONE_OF_MANY_COST = 1.5  # of so many features, some will be shared by chance
_HARM_COST = 5.0
_CASES_FOR_A_VALUE = 2
_BRANCHES = 6
_WORDS_FOR_A_COST = 0.3
_WEIGHT_IN_WORTH = 0.01  # of equal gains, the likelier rule is tried first


class _Test(NamedTuple):
    feature: Feature
    values: list[int]

    @property
    def cost(self) -> float:
        further = _FURTHER_WORD_COST if self.feature.key in WORD_KEYS else _FURTHER_LABEL_COST
        first = _TEST_COSTS.get(self.feature.node, _COST_ON_ANOTHER_NODE)
        if self.feature.key in ("feature", "misc"):
            first += _ONE_OF_MANY_COST
        return first + further * (len(self.values) - 1)


def _shared_tests(table: Table, helped: Integers, usable: Any) -> list[_Test]:
    """Those that all the helped rows pass, with few values."""
    columns = np.flatnonzero(usable & (table.filled(helped) == len(helped)))
    tests = []
    for column, numbers in zip(columns.tolist(), table.numbers(helped, columns).T):
        values = table.value[np.unique(numbers)].tolist()
        if len(values) <= max(len(helped) // _CASES_FOR_A_VALUE, 1):
            tests.append(_Test(table.features[column], values))
    return tests


def narrowed(table: Table, cases: Integers, gains: Integers, found: Found, usable: Any) -> Found:
    """The likeliest tests that help the same words as those found. `cases` has the rows without gold too."""
    helped = np.intersect1d(cases[gains > 0], found.cases)
    tests = [*(_Test(*item) for item in found.tests.items()), *_shared_tests(table, helped, usable)]
    passing = [table.passing(cases, *test) for test in tests]
    is_harmed = gains < 0

    def passes(chosen: tuple[int, ...]) -> Any:
        return np.logical_and.reduce([np.ones(len(cases), bool), *(passing[number] for number in chosen)])

    def cost(chosen: tuple[int, ...]) -> float:
        inside = passes(chosen)
        coincidence = len(helped) * math.log(inside.sum() or 1)
        harm = _HARM_COST * np.count_nonzero(inside & is_harmed)
        return float(coincidence + harm + sum(tests[number].cost for number in chosen))

    costs = {chosen: cost(chosen) for chosen in [tuple(range(len(found.tests))), ()]}
    beam: list[tuple[int, ...]] = [()]
    for _ in range(MAX_TESTS):
        longer = {
            tuple(sorted([*chosen, number]))
            for chosen in beam
            for number, test in enumerate(tests)
            if all(tests[other].feature[:3] != test.feature[:3] for other in chosen)
        }
        costs |= {chosen: cost(chosen) for chosen in sorted(longer)}
        beam = sorted(sorted(longer), key=costs.__getitem__)[:_BRANCHES]
    best = min(costs, key=costs.__getitem__)
    doubt = _WORDS_FOR_A_COST * sum(tests[number].cost for number in best)
    worth = gains[passes(best)].sum() - doubt - _WEIGHT_IN_WORTH * costs[best] / max(len(helped), 1)
    return Found(float(worth), dict(tests[number] for number in best), cases[passes(best)])
