"""Learning a table in which the first match wins: plain rules, and exceptions in front of what they mend."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from .evidence.mining import Found, Integers, Table, mine
from .evidence.sketch import support

_LEAST_WORTH = 0.9
_TESTS_OF_AN_EXCEPTION = 3


def majorities(keys: Integers, rows: Integers, wanted: Integers) -> dict[int, dict[int, tuple[int, int]]]:
    """For each value, the keys that mostly take it, each with how often it does and how often it occurs."""
    counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for key, value in zip(keys[rows].tolist(), wanted[rows].tolist()):
        counts[key][value] += 1
    by_value: dict[int, dict[int, tuple[int, int]]] = {}
    for key, values in sorted(counts.items(), key=lambda item: -item[1].total()):
        if key:
            ((value, right),) = values.most_common(1)
            by_value.setdefault(value, {})[key] = right, values.total()
    return by_value


def plain_rules(
    keys: Integers, rows: Integers, given: Integers, wanted: Integers, names: list[Any]
) -> Iterator[tuple[list[str], str, str]]:
    """The keys that take each value, with the value and their support. It changes `given`."""
    for value, counts in majorities(keys, rows, wanted).items():
        given[rows[np.isin(keys[rows], list(counts))]] = value
        right, total = map(sum, zip(*counts.values()))
        yield [names[key] for key in counts], names[value], support(right, total)


def exceptions(
    table: Table, rows: Integers, given: Integers, wanted: Integers, usable: Any = None
) -> Iterator[tuple[Found, int, str]]:
    """Error-driven search: ever less useful rules, each with the value to give and its support. It changes `given`."""
    known: dict[int, Found] = {}
    while True:
        wrong = Counter(wanted[rows][given[rows] != wanted[rows]].tolist())
        for value, count in wrong.most_common():
            best_so_far = max((found.worth for found in known.values()), default=0)
            if count > max(1, best_so_far) and value not in known:
                known[value] = _best_rule(table, rows, given, wanted, value, usable)
        if not known:
            return
        value, best = max(known.items(), key=lambda item: item[1].worth)
        if best.worth < _LEAST_WORTH:
            return
        is_changed = np.zeros(len(given), bool)
        is_changed[best.cases[given[best.cases] != value]] = True
        given[best.cases] = value
        stale = {value, *wanted[is_changed].tolist()}
        known = {v: found for v, found in known.items() if v not in stale and not is_changed[found.cases].any()}
        yield best, value, support(int((wanted[best.cases] == value).sum()), len(best.cases))


def _best_rule(table: Table, rows: Integers, given: Integers, wanted: Integers, value: int, usable: Any) -> Found:
    gains = (wanted[rows] == value).astype(np.int64) - (wanted[rows] == given[rows])
    return mine(table, rows, gains, _TESTS_OF_AN_EXCEPTION + 1, usable)
