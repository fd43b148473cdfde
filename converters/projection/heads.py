"""The head table: which child heads a phrase."""

from functools import lru_cache
from typing import NamedTuple

from ...treebanks.model.labels import split_pattern
from ...treebanks.model.trees import OUTER_LABELS
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.phrases import HeadLine
from ..provenance import Origin

DEFAULT_KEY, OUTER_KEY = "default", "outer"


class _Search(NamedTuple):
    """One pass across the children. A line with `prefer` makes one for each of its labels."""

    backwards: bool
    wanted: tuple[str, ...]
    excluded: tuple[str, ...]
    required: tuple[str, ...]
    followers: tuple[str, ...]
    origin: Origin


_LEFTMOST = _Search(False, ("*",), (), (), (), Origin("heads", f"head:{DEFAULT_KEY}"))


class HeadTable:
    def __init__(self, table: dict[str, list[HeadLine]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._searches = lru_cache(maxsize=1 << 12)(self._find_searches)
        self._choosers = lru_cache(maxsize=1 << 14)(self._find_choosers)
        lines = {key: [search for line in table[key] for search in self._compile(key, line)] for key in table}
        self._default = lines.pop(DEFAULT_KEY, [])
        self._outer = lines.pop(OUTER_KEY, [])
        entries = [(pattern, lines[key]) for key in lines for pattern in vocabulary.labels([key], "phrases")]
        # An entry that names functions is tried before one for the bare category.
        self._entries = sorted(entries, key=lambda entry: -len(split_pattern(entry[0], vocabulary.separator).functions))

    def _compile(self, key: str, line: HeadLine) -> list[_Search]:
        def labels(patterns: list[str] | None) -> tuple[str, ...]:
            return self._vocabulary.labels(patterns or [], "tags", "phrases")

        if line.any and line.prefer:
            line.place.fail("give `any` or `prefer`, not both; a phrase can have several lines")
        if "," in key and len(key) > 1:
            place_of(key).fail(f"'{key}' names several phrases; give each its own entry, or make them a group")
        choices = [labels([pattern]) for pattern in line.prefer] if line.prefer else [labels(line.any or ["*"])]
        origin = Origin.at("heads", f"head:{key}", line.place)
        conditions = labels(line.not_), labels(line.if_), labels(line.next)
        return [_Search(line.from_ == "right", wanted, *conditions, origin) for wanted in choices]

    def _find_searches(self, label: str) -> tuple[list[_Search], int]:
        """The searches for a phrase, then the default ones; and how many are its own."""
        searches = []
        for pattern, entry in self._entries:
            if self._vocabulary.matches(label, (pattern,)):
                searches += entry
        if label in OUTER_LABELS:
            searches += self._outer
        return [*searches, *self._default, _LEFTMOST], len(searches)

    def _find_choosers(self, label: str, child: str) -> frozenset[int]:
        """The numbers of the phrase's searches that can choose this child."""
        matches = self._vocabulary.matches
        searches = enumerate(self._searches(label)[0])
        return frozenset(
            i for i, search in searches if matches(child, search.wanted) and not matches(child, search.excluded)
        )

    def choose(self, label: str, children: list[str], phrases: list[bool]) -> tuple[int, Origin, bool]:
        """The head child, the line that chose it, and whether that was the default."""
        searches, own_searches = self._searches(label)
        choosers = [self._choosers(label, child) for child in children]
        for number in sorted(frozenset().union(*choosers)):
            search = searches[number]
            found = [i for i, numbers in enumerate(choosers) if number in numbers]
            if search.followers or search.required:
                found = self._in_context(search, found, children)
            if found:
                break
        by_default = number >= own_searches
        if by_default and label in OUTER_LABELS and any(phrases):
            return phrases.index(True), Origin("heads", f"head:{OUTER_KEY}"), sum(phrases) > 1
        return found[-1] if search.backwards else found[0], search.origin, by_default

    def _in_context(self, search: _Search, found: list[int], children: list[str]) -> list[int]:
        matches = self._vocabulary.matches
        if search.required and not any(matches(child, search.required) for child in children):
            return []
        if search.followers:
            return [i for i in found if i + 1 < len(children) and matches(children[i + 1], search.followers)]
        return found
