"""Choosing a rule's tests where the gold sentences are only a part of the treebank.

Few gold sentences have few counterexamples, so many rules fit them. The likeliest is the one under which the mended
words are the smallest coincidence: if three corrections are all beside one preposition, that is hardly by chance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from .mining import MAX_TESTS, NOT_RELATION, RELATION, WORD_KEYS, Feature, Found, Integers, Table

# Costs are logarithms of odds
_TEST_COSTS = {"word": 2.0, "head": 3.0}
_COST_ON_ANOTHER_NODE = 4.0
_FURTHER_LABEL_COST = 2.5
_FURTHER_WORD_COST = 4.0
_ONE_OF_MANY_COST = 1.5  # of so many features, some will be shared by chance
_EXCEPTION_COST = 1.0  # more than the same test costs without `not`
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
        if self.feature == NOT_RELATION:
            first += _EXCEPTION_COST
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


class _Choice(NamedTuple):
    """Some tests, with the cases that pass them."""

    cost: float
    tests: list[_Test]
    inside: Any


class _Weigher:
    """What some tests cost, if the `helped` rows are to be no coincidence among the cases that pass them."""

    def __init__(self, table: Table, cases: Integers, gains: Integers, helped: Integers) -> None:
        self._helped = len(helped)
        self._is_harmed = gains < 0
        self._relations = table.values(cases, RELATION)
        self._has_other_relation = ~np.isin(self._relations, table.values(helped, RELATION))

    def weighed(self, tests: list[_Test], inside: Any) -> _Choice:
        coincidence = self._helped * math.log(inside.sum() or 1)
        harm = _HARM_COST * np.count_nonzero(inside & self._is_harmed)
        return _Choice(float(coincidence + harm + sum(test.cost for test in tests)), tests, inside)

    def with_exceptions(self, choice: _Choice) -> _Choice:
        """It leaves out relations that no helped word has, for as long as that pays: the harmed, and the commonest."""
        if any(test.feature[:3] == RELATION[:3] for test in choice.tests):
            return choice
        best = choice
        left_out: list[int] = []
        while (others := best.inside & self._has_other_relation).any():
            harmed = others & self._is_harmed
            left_out = [*left_out, int(np.bincount(self._relations[harmed if harmed.any() else others]).argmax())]
            inside = best.inside & (self._relations != left_out[-1])
            narrower = self.weighed([*choice.tests, _Test(NOT_RELATION, left_out)], inside)
            if narrower.cost >= best.cost:
                break
            best = narrower
        return best


def narrowed(table: Table, cases: Integers, gains: Integers, found: Found, usable: Any) -> Found:
    """The likeliest tests that help the same words as those found. `cases` has the rows without gold too."""
    helped = np.intersect1d(cases[gains > 0], found.cases)
    tests = [*(_Test(*item) for item in found.tests.items()), *_shared_tests(table, helped, usable)]
    passing = [table.passing(cases, *test) for test in tests]
    weigher = _Weigher(table, cases, gains, helped)

    def choice(chosen: tuple[int, ...]) -> _Choice:
        inside = np.logical_and.reduce([np.ones(len(cases), bool), *(passing[number] for number in chosen)])
        return weigher.with_exceptions(weigher.weighed([tests[number] for number in chosen], inside))

    costs = {chosen: choice(chosen).cost for chosen in [tuple(range(len(found.tests))), ()]}
    beam: list[tuple[int, ...]] = [()]
    for _ in range(MAX_TESTS):
        longer = {
            tuple(sorted([*chosen, number]))
            for chosen in beam
            for number, test in enumerate(tests)
            if all(tests[other].feature[:3] != test.feature[:3] for other in chosen)
        }
        costs |= {chosen: choice(chosen).cost for chosen in sorted(longer)}
        beam = sorted(sorted(longer), key=costs.__getitem__)[:_BRANCHES]
    best = choice(min(costs, key=costs.__getitem__))
    doubt = _WORDS_FOR_A_COST * sum(test.cost for test in best.tests)
    worth = gains[best.inside].sum() - doubt - _WEIGHT_IN_WORTH * best.cost / max(len(helped), 1)
    return Found(float(worth), dict(best.tests), cases[best.inside])
