"""FEATS, MISC and DEPS as values. Each is parsed when it is first asked for, and `str` gives its column back."""

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ..support.memo import lazy_pattern, memoized

UNSET = "_"
Changes = Mapping[str, str | None]  # None takes a name away
_PART = r"[^|=\s]+"
FEATURE_PART = lazy_pattern(_PART)  # a feature's name or value, or an attribute's name
FEATURE = lazy_pattern(f"{_PART}={_PART}")
UD_FEATURE = lazy_pattern(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*")
NAMED_VALUES = lazy_pattern(rf"{_PART}=[^ \t|]*(\|{_PART}=[^ \t|]*)*")  # a whole column, with any values
_ESCAPES = {"p": "|", "s": " ", "\\": "\\"}
_ESCAPE = re.compile(r"\\([\\ps]|u[0-9A-F]{4})")
_NEEDS_ESCAPE = str.maketrans({letter: "\\" + code for code, letter in _ESCAPES.items()})
_ENHANCED_ARC = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,9}))?:([^\s:|][^\s|]*)")


class _Items(Mapping[str, str]):
    """Items such as Name=value, with bars between them. One without "=" has the empty value."""

    __slots__ = ("_items", "_values")

    def __init__(self, items: Iterable[str] = ()) -> None:
        self._items = tuple(items)
        self._values = {}
        for item in self._items:
            name, _, value = item.partition("=")
            self._values[name] = value

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def items(self) -> ItemsView[str, str]:
        """A mapping's own takes several times as long, and is needed only where there may be escapes."""
        return super().items() if "\\" in "".join(self._items) else self._values.items()

    def __len__(self) -> int:
        return len(self._values)

    def __str__(self) -> str:
        return "|".join(self._items) or UNSET

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def _name_of(item: str) -> str:
    return item.partition("=")[0]


class Features(_Items):
    """FEATS. A value may list several, as in Case=Acc,Nom."""

    __slots__ = ()

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def parse(column: str) -> "Features":
        return Features(() if column == UNSET else column.split("|"))

    def has(self, name: str, value: str) -> bool:
        """Whether the feature has this value, or all of these, alone or among others."""
        return name in self and set(value.split(",")) <= set(self[name].split(","))

    def changed(self, changes: Changes) -> "Features":
        """If that makes a difference, the result is in the order that UD requires."""
        if all(self.get(name) == value for name, value in changes.items()):
            return self
        kept = [item for item in self._items if _name_of(item) not in changes]
        added = [f"{name}={value}" for name, value in changes.items() if value is not None]
        return Features(sorted(kept + added, key=lambda item: _name_of(item).lower()))


class Attributes(_Items):
    """MISC. Its values are given and taken without the escapes of UD, and untouched items keep their spelling."""

    __slots__ = ()

    @staticmethod
    @lru_cache(maxsize=1 << 14)
    def parse(column: str) -> "Attributes":
        return Attributes(() if column == UNSET else column.split("|"))

    def __getitem__(self, name: str) -> str:
        value = self._values[name]
        return _ESCAPE.sub(_unescaped, value) if "\\" in value else value

    def spelled(self, name: str) -> str | None:
        """A value with its escapes, for showing it."""
        return self._values.get(name)

    def changed(self, changes: Changes) -> "Attributes":
        """An attribute keeps its place, and new ones come last."""
        changes = {name: value for name, value in changes.items() if self.get(name) != value}
        spelled = {name: f"{name}={escaped(value)}" for name, value in changes.items() if value is not None}
        items = []
        for item in self._items:
            name = _name_of(item)
            if name not in changes:
                items.append(item)
            elif name in spelled:
                items.append(spelled.pop(name))
        return Attributes([*items, *spelled.values()])

    def without(self, names: Iterable[str]) -> "Attributes":
        present = [name for name in names if name in self._values]
        return self.changed(dict.fromkeys(present)) if present else self

    def followed_by(self, other: "Attributes") -> "Attributes":
        """Where both have an attribute, the other's stays."""
        return Attributes(self.without(other)._items + other._items)


class AsTyped(str):
    """A value for MISC that has its escapes already."""


def escaped(value: str) -> str:
    return value if isinstance(value, AsTyped) else value.translate(_NEEDS_ESCAPE)


def _unescaped(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[1]) or chr(int(match[1][1:], 16))


class NodeId(NamedTuple):
    """A word, or one of the empty nodes after it: 5.1 is (5, 1). The root's head is word 0."""

    word: int
    empty: int = 0

    def __str__(self) -> str:
        return f"{self.word}.{self.empty}" if self.empty else str(self.word)


class EnhancedArc(NamedTuple):
    head: NodeId
    label: str


@lru_cache(maxsize=1 << 14)
def parse_enhanced(column: str) -> tuple[EnhancedArc, ...] | None:
    """None if the column is no list of arcs."""
    if column == UNSET:
        return ()
    arcs = []
    for item in column.split("|"):
        if not (match := _ENHANCED_ARC.fullmatch(item)):
            return None
        arcs.append(EnhancedArc(NodeId(int(match[1]), int(match[2] or 0)), match[3]))
    return tuple(arcs)


def is_enhanced_label(label: str) -> bool:
    """Whether DEPS can hold it."""
    return bool(_ENHANCED_ARC.fullmatch(f"0:{label}"))


def enhanced_column(arcs: Iterable[EnhancedArc]) -> str:
    """In the order that UD requires, each once."""
    return "|".join(f"{head}:{label}" for head, label in sorted(set(arcs))) or UNSET


@memoized
def universal(relation: str) -> str:
    """Without its subtypes."""
    return relation.partition(":")[0]
