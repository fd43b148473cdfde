"""The head table: which child heads a phrase."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from ...treebanks.model.labels import LabelTests, split_pattern
from ...treebanks.model.trees import OUTER_LABELS
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support import bits
from ...treebanks.support.memo import memoized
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
    """All searches are numbered in the order in which they are tried. Each label knows those that concern it."""

    def __init__(self, table: dict[str, list[HeadLine]], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._searches: list[_Search] = []
        self._phrases = LabelTests(vocabulary.separator)
        self._wanted = LabelTests(vocabulary.separator)
        self._excluded = LabelTests(vocabulary.separator)
        self._required = LabelTests(vocabulary.separator)
        self._followers = LabelTests(vocabulary.separator)
        lines = {key: [search for line in table[key] for search in self._compile(key, line)] for key in table}
        default = lines.pop(DEFAULT_KEY, [])
        outer = lines.pop(OUTER_KEY, [])
        entries = [(pattern, lines[key]) for key in lines for pattern in vocabulary.labels([key], "phrases")]
        # An entry that names functions is tried before one for the bare category.
        entries.sort(key=lambda entry: -len(split_pattern(entry[0], vocabulary.separator).functions))
        for pattern, searches in entries:
            self._phrases.add(self._numbered(searches), [pattern])
        self._outer = self._numbered(outer)
        self._first_default = len(self._searches)
        self._default = self._numbered([*default, _LEFTMOST])
        self._searches_in = memoized(self._find_searches)
        self._choosers = memoized(self._find_choosers)
        self._requiring = memoized(self._required.passed_by)
        self._looking_ahead_to = memoized(self._followers.passed_by)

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

    def _numbered(self, searches: list[_Search]) -> bits.Bits:
        """They get the next numbers."""
        first = len(self._searches)
        self._searches += searches
        for number, search in enumerate(searches, first):
            self._wanted.add(bits.only(number), search.wanted)
            self._excluded.add(bits.only(number), search.excluded)
            self._required.add(bits.only(number), search.required)
            self._followers.add(bits.only(number), search.followers)
        return bits.set_of(range(first, len(self._searches)))

    def _find_searches(self, label: str) -> bits.Bits:
        searches = self._phrases.passed_by(label) | self._default
        return searches | self._outer if label in OUTER_LABELS else searches

    def _find_choosers(self, child: str) -> bits.Bits:
        return self._wanted.passed_by(child) & ~self._excluded.passed_by(child)

    def choose(self, label: str, children: list[str], phrases: list[bool]) -> tuple[int, Origin, bool]:
        """The head child, the line that chose it, and whether that was the default."""
        choosers = list(map(self._choosers, children))
        for number in bits.in_order(self._searches_in(label) & reduce(or_, choosers)):
            search = self._searches[number]
            this = bits.only(number)
            found = [i for i, searches in enumerate(choosers) if searches & this]
            if search.required and not reduce(or_, map(self._requiring, children)) & this:
                continue
            if search.followers:
                found = [i for i in found if i + 1 < len(children) and self._looking_ahead_to(children[i + 1]) & this]
            if found:
                break
        by_default = number >= self._first_default
        if by_default and label in OUTER_LABELS and any(phrases):
            return phrases.index(True), Origin("heads", f"head:{OUTER_KEY}"), sum(phrases) > 1
        return found[-1] if search.backwards else found[0], search.origin, by_default
