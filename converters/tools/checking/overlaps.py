"""Finding the earlier rules that match all that a later one does, without trying each pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from ....treebanks.model.labels import Label, matches_wildcard, split_pattern

LABEL_KEYS = ("child", "parent", "grandparent", "head", "sister", "previous", "next", "tag", "phrase", "top")
KeyPath = tuple[str, ...]
Tests = dict[KeyPath, list[str]]  # the values of each test; it is negated if "not" is in its path
_Slot = tuple[KeyPath, str, str | None]  # a test, a category or "*", and one function or None


class Comparer:
    """Whether one pattern matches all that another does."""

    def __init__(self, separator: str) -> None:
        self._separators = dict.fromkeys(LABEL_KEYS, separator) | {"relation": ":"}

    def _split(self, key: str, value: str) -> Label:
        return split_pattern(value, self._separators[key]) if key in self._separators else Label(value)

    def covers(self, key: str, wide: Iterable[str], narrow: Iterable[str]) -> bool:
        """Whether all that `narrow` matches, `wide` matches too."""
        if key not in self._separators:
            return set(wide).issuperset(narrow)
        patterns = [self._split(key, value) for value in wide]
        return all(
            any(
                matches_wildcard(label.category, pattern.category) and set(pattern.functions) <= set(label.functions)
                for pattern in patterns
            )
            for label in (self._split(key, value) for value in narrow)
        )

    def implied(self, wide: Tests, narrow: Tests) -> bool:
        for path, values in wide.items():
            if path not in narrow:
                return False
            more, fewer = (narrow[path], values) if "not" in path else (values, narrow[path])
            if not self.covers(path[-1], more, fewer):
                return False
        return True

    def slot_as_wide(self, path: KeyPath, value: str) -> _Slot:
        """If this value covers another, its slot is among the other's `slots_as_narrow`."""
        category, functions, *_ = self._split(path[-1], value)
        return path, "*" if "*" in category else category, min(functions, default=None)

    def slots_as_narrow(self, path: KeyPath, value: str) -> list[_Slot]:
        category, functions, *_ = self._split(path[-1], value)
        return [(path, name, function) for name in (category, "*") for function in (None, *functions)]


class EarlierRules:
    """Rules by their numbers, in the order added. A set of them is an integer with a bit for each."""

    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer
        self._tests: list[Tests] = []
        self._giving: defaultdict[Hashable, int] = defaultdict(int)
        self._testing: defaultdict[KeyPath, int] = defaultdict(int)
        self._in_slot: defaultdict[_Slot, int] = defaultdict(int)

    def add(self, tests: Tests, outputs: Iterable[Hashable]) -> None:
        rule = 1 << len(self._tests)
        self._tests.append(tests)
        for output in outputs:
            self._giving[output] |= rule
        for path, values in tests.items():
            if "not" in path:
                slots = [slot for value in values[:1] for slot in self._comparer.slots_as_narrow(path, value)]
            else:
                slots = [self._comparer.slot_as_wide(path, value) for value in values]
            for slot in slots:
                self._testing[path] |= rule
                self._in_slot[slot] |= rule

    def forget(self, number: int) -> None:
        """That rule takes nothing from those that come after now."""
        for output in self._giving:
            self._giving[output] &= ~(1 << number)

    def first_taker(self, case: Tests, output: Hashable) -> int | None:
        """The first rule that gives this output wherever the case's tests hold."""
        candidates = self._giving[output]
        for path, testing in self._testing.items():
            candidates &= ~testing | self._may_pass(path, case.get(path))
        return next((rule for rule in _members(candidates) if self._comparer.implied(self._tests[rule], case)), None)

    def _may_pass(self, path: KeyPath, values: list[str] | None) -> int:
        """Of the rules with this test, at least those in which it follows from these values."""
        if values is None:
            return 0
        if "not" in path:
            return self._in_any(self._comparer.slot_as_wide(path, value) for value in values)
        rules = self._testing[path]
        for value in values:
            rules &= self._in_any(self._comparer.slots_as_narrow(path, value))
        return rules

    def _in_any(self, slots: Iterable[_Slot]) -> int:
        rules = 0
        for slot in slots:
            rules |= self._in_slot.get(slot, 0)
        return rules


def _members(rules: int) -> Iterator[int]:
    while rules:
        lowest = rules & -rules
        yield lowest.bit_length() - 1
        rules ^= lowest
