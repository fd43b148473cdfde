"""Finding the conjunction of tests under which an action gains most. All stages but the heads learn by it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]
Column = Integers | Callable[[], Integers]  # a function, where holding all at once would take much memory
MAX_TESTS = 4
_MOST_DISTINCT = 1 << 16  # values of one column, so that a cell takes two bytes
_MAX_VALUES = 40
# What a test must earn, in words fixed, before it is worth writing: for the test, each further value, and each word
_TEST_COST = 0.6
_VALUE_COST = 1.6
_WORD_COST = 1.4
WORD_KEYS = ("form", "lemma")
_DOUBT = 0.7
_PATIENCE = 0.3, 0.08  # how much a case that is harmed counts against a test that later ones may narrow
_BRANCHES = 2  # for each of those weights


class Feature(NamedTuple):
    """What a column holds: a node of the rule, and one of its keys."""

    node: str
    key: str
    part: str = ""  # a rule tests each part once, as a label's category and its function
    view: str = ""  # of several ways to see one part


RELATION = Feature("word", "relation")
NOT_RELATION = Feature("word", "not relation")  # no column: a test that the word has none of these relations


class Codes:
    """Numbers for values. 0 is for no value, which no test can ask for."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {None: 0}

    def __call__(self, values: Iterable[Hashable]) -> Integers:
        numbers = self._numbers
        return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)

    def values(self) -> list[Any]:
        return list(self._numbers)


class Found(NamedTuple):
    worth: float  # the gain, less the cost of the tests
    tests: dict[Feature, list[int]]
    cases: Integers


class Table:
    """Columns side by side. Each value of each column has a number of its own, so that one count serves them all."""

    def __init__(self, columns: Mapping[Feature, Column], rows: int) -> None:
        self.features = list(columns)
        self._cells = np.empty((rows, len(columns)), np.uint16)
        values = []
        for place, given in enumerate(columns.values()):
            column = given() if callable(given) else given
            counts = np.bincount(column)
            counts[0] = 1
            values.append(np.flatnonzero(counts)[:_MOST_DISTINCT])
            numbers = np.zeros(len(counts), np.uint16)
            numbers[values[-1]] = np.arange(len(values[-1]))
            self._cells[:, place] = numbers[column]
        sizes = list(map(len, values))
        self.value = np.concatenate(values)
        self.column = np.repeat(np.arange(len(values)), sizes)
        self._first = (np.cumsum(sizes) - sizes).astype(np.int32)
        is_word = np.array([feature.key in WORD_KEYS for feature in self.features])
        self.value_cost = np.where(is_word, _WORD_COST, _VALUE_COST)
        self.test_cost = np.where(is_word, _TEST_COST, _TEST_COST - _VALUE_COST)  # the first label is free
        self.part = Codes()(feature[:3] for feature in self.features)

    def numbers(self, rows: Integers, columns: Integers) -> Integers:
        """Those of the values in these cells."""
        numbers: Integers = self._cells[rows][:, columns] + self._first[columns]
        return numbers

    def filled(self, rows: Integers) -> Integers:
        """For each column, how many of these rows have a value."""
        counts: Integers = np.count_nonzero(self._cells[rows], axis=0)
        return counts

    def passing(self, rows: Integers, feature: Feature, values: list[int]) -> Any:
        """For each of these rows, whether it has one of the values."""
        return np.isin(self.values(rows, feature), values)

    def values(self, rows: Integers, feature: Feature) -> Integers:
        column = self.features.index(feature)
        values: Integers = self.value[self._cells[rows, column] + self._first[column]]
        return values


def _discounted(helped: Any, harmed: Any) -> Any:
    """The net gain, less what chance could give a rule that both helps and harms."""
    return helped - harmed - _DOUBT * harmed**0.5


class _Branch(NamedTuple):
    """Tests that more may be added to."""

    found: Found
    rows: Integers  # its cases, as places among those that the search began with
    cost: float
    used: tuple[int, ...] = ()  # parts


class _Search:
    def __init__(self, table: Table, cases: Integers, gains: Integers, usable: Integers) -> None:
        self._table = table
        self._cases = cases
        self._gains = gains
        # Only values that some helped case has are worth a test. They are numbered anew from 1, in their order.
        cells = table.numbers(cases, usable)
        is_wanted = np.zeros(len(table.value), bool)
        is_wanted[cells[gains > 0]] = True
        self._ids = np.r_[0, np.flatnonzero(is_wanted & (table.value > 0))]
        numbers = np.zeros(len(table.value), np.int32)
        numbers[self._ids[1:]] = np.arange(1, len(self._ids))
        self._cells = numbers[cells]
        self._place_of_column = dict(zip(usable.tolist(), range(len(usable))))
        self._column = table.column[self._ids]
        self.best = Found(_discounted(gains[gains > 0].sum(), -gains[gains < 0].sum()), {}, cases)

    def step(self, beam: list[_Branch], is_last: bool) -> list[_Branch]:
        """The most promising branches with one more test."""
        found = [entry for branch in beam for entry in self._narrow(branch, is_last)]
        kept: dict[bytes, _Branch] = {}
        for weight in _PATIENCE:
            ranked = sorted((entry for entry in found if entry[0] == weight), key=lambda entry: -entry[1])
            new = {branch.rows.tobytes(): branch for _, _, branch in reversed(ranked)}
            order = dict.fromkeys(branch.rows.tobytes() for _, _, branch in ranked)
            kept |= {key: new[key] for key in [key for key in order if key not in kept][:_BRANCHES]}
        return list(kept.values())

    def _sums(self, rows: Integers) -> Any:
        weights = np.abs(self._gains[rows])
        cells = self._cells[rows]
        if weights.max(initial=1) > 1:
            cells = np.repeat(cells, weights, axis=0)
        return np.bincount(cells.ravel(), minlength=len(self._ids))

    def _narrow(self, branch: _Branch, is_last: bool) -> Iterator[tuple[float, float, _Branch]]:
        """Each with its weight of harm, and its worth if later tests should take most of the harm away."""
        table = self._table
        gains = self._gains[branch.rows]
        harm = -gains[gains < 0].sum()
        if not harm or gains[gains > 0].sum() - branch.cost <= self.best.worth:
            return
        plus = self._sums(branch.rows[gains > 0])
        plus[0] = 0
        ids = np.flatnonzero(plus)
        ids = ids[~np.isin(table.part[self._column[ids]], branch.used)]
        if not len(ids):
            return
        plus, minus = plus[ids], self._sums(branch.rows[gains < 0])[ids]
        column = self._column[ids]
        starts = np.flatnonzero(np.r_[True, column[1:] != column[:-1]])
        sizes = np.diff(np.r_[starts, len(ids)])
        columns = column[starts]
        for weight in (1,) if is_last else (1, *_PATIENCE):
            merit = plus - weight * minus - table.value_cost[column]
            chosen = _chosen(merit, starts, sizes)
            helped, harmed, count = (np.add.reduceat(chosen * part, starts) for part in (plus, minus, 1))
            cost = branch.cost + table.test_cost[columns] + count * table.value_cost[columns]
            worth = _discounted(helped, harmed) - cost
            promise = np.where(harmed < harm, helped - weight * harmed - cost, -np.inf)
            places = [int(np.argmax(worth))] if worth.max() > self.best.worth else []
            promising = np.argsort(-promise, kind="stable")[:_BRANCHES].tolist() if weight < 1 else []
            for place in dict.fromkeys(places + promising):
                values = ids[chosen & (column == columns[place])]
                narrower = self._with_test(branch, columns[place], values, worth[place], cost[place])
                if narrower.found.worth > self.best.worth:
                    self.best = narrower.found
                if place in promising and harmed[place] < harm:
                    yield weight, promise[place], narrower

    def _with_test(self, branch: _Branch, column: int, ids: Integers, worth: float, cost: float) -> _Branch:
        table = self._table
        is_asked = np.zeros(len(self._ids), bool)
        is_asked[ids] = True
        rows = branch.rows[is_asked[self._cells[branch.rows, self._place_of_column[column]]]]
        tests = branch.found.tests | {table.features[column]: table.value[self._ids[ids]].tolist()}
        return _Branch(Found(float(worth), tests, self._cases[rows]), rows, cost, (*branch.used, table.part[column]))


def _chosen(merit: Any, starts: Integers, sizes: Integers) -> Any:
    """Of each column's values, those that pay for themselves; if none does, the best one."""
    pays = merit > 0
    is_best = merit == np.repeat(np.maximum.reduceat(merit, starts), sizes)
    earlier = np.cumsum(is_best) - is_best
    chosen = pays | (is_best & (earlier == np.repeat(earlier[starts], sizes)))
    for place in np.flatnonzero(np.add.reduceat(pays, starts) > _MAX_VALUES):
        its_merit = merit[starts[place] : starts[place] + sizes[place]]
        chosen[starts[place] + np.argsort(-its_merit, kind="stable")[_MAX_VALUES:]] = False
    return chosen


def mine(table: Table, cases: Integers, gains: Integers, tests: int = MAX_TESTS, usable: Any = None) -> Found:
    """The best tests on these rows of the table; `gains` has what the action does to each row.

    `usable` says for each column whether it may be tested. The cases found are all that pass, with or without a gain.
    """
    columns = np.arange(len(table.features)) if usable is None else np.flatnonzero(usable)
    search = _Search(table, cases[gains != 0], gains[gains != 0], columns)
    beam = [_Branch(search.best, np.arange(np.count_nonzero(gains)), 0.0)]
    for number in range(1, tests + 1):
        beam = search.step(beam, is_last=number == tests)
    for feature, values in search.best.tests.items():
        cases = cases[table.passing(cases, feature, values)]
    return search.best._replace(cases=cases)
