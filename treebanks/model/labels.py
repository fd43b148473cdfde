"""The parts of a node label such as NP-SBJ-1, and patterns that test them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from ..support.bits import Bits

# Keyaki's ;*SBJ* and ;{SORT}, and the ##features## of SPMRL
_ADDITION = re.compile(r"(?<=.)(;[*{].*|##.*##)\Z")
_ROLE_MARK = ";*"
_INDEX = re.compile(r"(?<=.)([-=])([0-9]+)\Z")


class Label(NamedTuple):
    """NP-SBJ=2-1 has the category NP, the function SBJ, the index 1 and the gapping index 2.

    NP;*SBJ* belongs with the subject, and is none: its function is ;*SBJ*, mark and all.
    """

    category: str
    functions: tuple[str, ...] = ()
    index: str | None = None  # type: ignore[assignment]
    gap: str | None = None

    def join(self, separator: str = "-") -> str:
        indices = [mark + number for mark, number in [("=", self.gap), ("-", self.index)] if number]
        functions = [function for function in self.functions if not function.startswith(_ROLE_MARK)]
        roles = [function for function in self.functions if function.startswith(_ROLE_MARK)]
        return separator.join([self.category, *functions]) + "".join(indices + roles)


@lru_cache(maxsize=1 << 14)
def split_label(label: str, separator: str = "-") -> Label:
    """Split a label. One that starts with the separator, such as -LRB-, is all category."""
    if label.startswith(separator):
        return Label(label)
    indices: dict[str, str] = {}
    label = _without_indices(label, indices)
    roles = []
    if addition := _ADDITION.search(label):
        label = _without_indices(label[: addition.start()], indices)
        if addition[0].startswith(_ROLE_MARK):
            roles.append(addition[0])
    category, *functions = label.split(separator)
    return Label(category, (*filter(None, functions), *roles), indices.get("-"), indices.get("="))


def _without_indices(label: str, indices: dict[str, str]) -> str:
    """They are added to `indices`, each under its mark."""
    while label[-1:].isdigit() and (numbered := _INDEX.search(label)):
        indices[numbered[1]] = numbered[2]
        label = label[: numbered.start()]
    return label


@lru_cache(maxsize=1 << 14)
def split_pattern(pattern: str, separator: str = "-") -> Label:
    """Split a label pattern: NP, NP-SBJ, -SBJ (any category) or VB* (any ending)."""
    if pattern.startswith((separator, _ROLE_MARK)) and not pattern.endswith(separator):
        pattern = "*" + pattern
    return split_label(pattern, separator)


def matches_wildcard(text: str, pattern: str) -> bool:
    """Only * is special: it stands for any letters."""
    start, star, rest = pattern.partition("*")
    if not star:
        return text == pattern
    return text.startswith(start) and (not rest or fnmatchcase(text, re.sub(r"[?[]", r"[\g<0>]", pattern)))


def matches_label(label: str, pattern: str, separator: str = "-") -> bool:
    """Whether the label has the pattern's category and at least its functions."""
    found, wanted = split_label(label, separator), split_pattern(pattern, separator)
    if found.category != wanted.category and not matches_wildcard(found.category, wanted.category):
        return False
    return all(function in found.functions for function in wanted.functions)


class LabelTests:
    """`matches_label` for many tests at once. Patterns are filed by their category, so a label meets few of them."""

    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._by_category: dict[str, defaultdict[frozenset[str], Bits]] = {}  # and then by the functions wanted
        self._wildcards: list[str] = []

    def add(self, tests: Bits, patterns: Iterable[str]) -> None:
        """These tests hold for a label that fits any of the patterns."""
        for pattern in patterns:
            category, functions, _, _ = split_pattern(pattern, self._separator)
            if category not in self._by_category:
                self._by_category[category] = defaultdict(int)
                if "*" in category:
                    self._wildcards.append(category)
            self._by_category[category][frozenset(functions)] |= tests

    def passed_by(self, label: str) -> Bits:
        category, functions, _, _ = split_label(label, self._separator)
        fitting = [wildcard for wildcard in self._wildcards if matches_wildcard(category, wildcard)]
        if category in self._by_category:
            fitting.append(category)
        present = frozenset(functions)
        passed = 0
        for name in fitting:
            for wanted, tests in self._by_category[name].items():
                if wanted <= present:
                    passed |= tests
        return passed
