"""The head table: which child heads a phrase."""

from functools import lru_cache
from typing import NamedTuple

from ..treebanks.labels import split_pattern
from ..treebanks.patterns import Vocabulary
from ..treebanks.trees import OUTER_LABELS
from ..treebanks.yamlfile import place_of
from .provenance import Origin
from .syntax import HeadLine

DEFAULT_KEY, OUTER_KEY = "default", "outer"
LEFTMOST = Origin("heads", "head:default")


class _Line(NamedTuple):
    backwards: bool
    choices: list[tuple[str, ...]]  # tried in turn; each is searched for across all the children
    excluded: tuple[str, ...]
    required: tuple[str, ...]
    origin: Origin


class HeadTable:
    def __init__(self, table: dict[str, list[HeadLine]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lines_for = lru_cache(maxsize=1 << 12)(self._find_lines)
        lines = {key: [self._compile(key, line) for line in table[key]] for key in table}
        self._default, self._outer = lines.pop(DEFAULT_KEY, []), lines.pop(OUTER_KEY, [])
        entries = [(pattern, lines[key]) for key in lines for pattern in vocabulary.labels([key], "phrases")]
        # An entry that names functions is tried before one for the bare category.
        self._entries = sorted(entries, key=lambda entry: -len(split_pattern(entry[0], vocabulary.separator).functions))

    def _compile(self, key: str, line: HeadLine) -> _Line:
        def labels(patterns: list[str] | None) -> tuple[str, ...]:
            return self._vocabulary.labels(patterns or [], "tags", "phrases")

        if line.any and line.prefer:
            line.place.fail("give `any` or `prefer`, not both; a phrase can have several lines")
        if "," in key and len(key) > 1:
            place_of(key).fail(f"'{key}' names several phrases; give each its own entry, or make them a group")
        choices = [labels([pattern]) for pattern in line.prefer] if line.prefer else [labels(line.any or ["*"])]
        origin = Origin.at("heads", f"head:{key}", line.place)
        return _Line(line.from_ == "right", choices, labels(line.not_), labels(line.if_), origin)

    def _find_lines(self, label: str) -> list[_Line]:
        own = [line for pattern, lines in self._entries if self._vocabulary.matches(label, (pattern,)) for line in lines]
        return own + self._outer * (label in OUTER_LABELS)

    def choose(self, label: str, children: list[str], phrases: list[bool]) -> tuple[int, Origin, bool]:
        """The head child, the line that chose it, and whether that was the default."""
        if found := self._search(self._lines_for(label), children):
            return *found, False
        if label in OUTER_LABELS and any(phrases):
            return phrases.index(True), Origin("heads", f"head:{OUTER_KEY}"), sum(phrases) > 1
        return *(self._search(self._default, children) or (0, LEFTMOST)), True

    def _search(self, lines: list[_Line], children: list[str]) -> tuple[int, Origin] | None:
        matches = self._vocabulary.matches
        for line in lines:
            if line.required and not any(matches(child, line.required) for child in children):
                continue
            order = range(len(children))[:: -1 if line.backwards else 1]
            for choice in line.choices:
                for i in order:
                    if matches(children[i], choice) and not matches(children[i], line.excluded):
                        return i, line.origin
        return None
