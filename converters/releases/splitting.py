"""Giving each sentence its part, by UD's guidelines for a data split."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from networkx.utils import UnionFind

from .identity import DEV, TEST, TRAIN
from .material import Entry

# UD's figures, in words
LEAST_TEST = 10_000
LEAST_TO_SPLIT = 20_000
_LARGE = 110_000
_SHARE = 0.1

_LEAST_TRAIN_SHARE = 0.3  # of all words; documents that would leave less are too large to stay whole
_TOLERANCE = 0.2  # of a part's size, where there are no documents to keep whole
_BLOCK = 20  # sentences
DOCUMENTS = "documents"
_Unit = list[int]  # sentences that should stay together


class Split(NamedTuple):
    parts: list[str]  # of each sentence
    units: str  # what was kept whole


class _Size(NamedTuple):
    least: int
    aim: int


def split(entries: Sequence[Entry], pinned: Sequence[str | None], closed: Collection[str], seed: int) -> Split:
    """A sentence keeps the part that it is pinned to. The `closed` parts were published, and are not filled up.

    The rest go by the largest units that give the sizes: documents, files, paragraphs, blocks, or single sentences.
    """
    total = sum(entry.words for entry in entries)
    if total < LEAST_TO_SPLIT:
        sizes = {}
        rest = TRAIN if closed else TEST
    else:
        sizes = {part: size for part, size in _sizes(total).items() if part not in closed and TRAIN not in closed}
        rest = TRAIN
    attempts = []
    for name, units in _levels(entries):
        attempt = _Attempt(entries, pinned, units)
        attempt.fill(sizes, rest, seed)
        attempts.append(Split(attempt.parts, name))
        if all(pinned) or attempt.meets(sizes, is_lenient=name == DOCUMENTS):
            return attempts[-1]
    if any(pinned):  # they may be what spoils the sizes, and cutting documents would not mend that
        return attempts[0] if attempts[0].units == DOCUMENTS else attempts[-1]
    if TEST not in attempts[-1].parts:  # nearly all is one text, and UD wants a test file
        return Split([TEST] * len(entries), attempts[0].units)
    return attempts[-1]


def _sizes(total: int) -> dict[str, _Size]:
    if total > _LARGE:
        return dict.fromkeys([TEST, DEV], _Size(LEAST_TEST, int(total * _SHARE)))
    return {TEST: _Size(LEAST_TEST, LEAST_TEST), DEV: _Size(1, int((total - LEAST_TEST) * _SHARE))}


def _levels(entries: Sequence[Entry]) -> Iterator[tuple[str, list[_Unit]]]:
    """The ways to cut the treebank, from the coarsest."""

    def runs(numbers: Sequence[object]) -> list[_Unit]:
        return [list(run) for _, run in groupby(range(len(entries)), numbers.__getitem__)]

    if any(entry.starts_document for entry in entries):
        yield DOCUMENTS, runs([entry.document for entry in entries])
    elif entries[0].file != entries[-1].file:
        yield "files", runs([entry.file for entry in entries])
    if any(entry.paragraph != entry.document for entry in entries):
        yield "paragraphs", runs([entry.paragraph for entry in entries])
    yield f"blocks of {_BLOCK} sentences", runs([(entry.document, i // _BLOCK) for i, entry in enumerate(entries)])
    yield "sentences", runs(range(len(entries)))


class _Attempt:
    """A split by one kind of unit. Units that share a text form a group, which goes to one part."""

    def __init__(self, entries: Sequence[Entry], pinned: Sequence[str | None], units: list[_Unit]) -> None:
        self._entries = entries
        self._total = sum(entry.words for entry in entries)
        self.parts = [part or "" for part in pinned]
        self._free: list[tuple[int, _Unit]] = []  # each group without a part: its words and its sentences
        for group in self._groups(units):
            sentences = [sentence for unit in group for sentence in unit]
            if part := self._commonest_part(sentences):
                self._follow_pinned(group, part)
            else:
                self._free.append((sum(entries[sentence].words for sentence in sentences), sentences))
        self._words: Counter[str] = Counter()
        for entry, part in zip(entries, self.parts):
            self._words[part] += entry.words
        self._pinned_words = self._words.copy()

    def _groups(self, units: list[_Unit]) -> list[list[_Unit]]:
        sharing: UnionFind[int] = UnionFind()
        first_with: dict[bytes, int] = {}
        for number, unit in enumerate(units):
            for sentence in unit:
                for key in self._entries[sentence].identity.keys:
                    if first_with.setdefault(key, number) != number:
                        sharing.union(first_with[key], number)
        groups: dict[int, list[_Unit]] = {}
        for number, unit in enumerate(units):
            groups.setdefault(sharing[number], []).append(unit)
        return list(groups.values())

    def _commonest_part(self, sentences: _Unit) -> str:
        counts = Counter(filter(None, map(self.parts.__getitem__, sentences)))
        return max(counts, key=counts.__getitem__, default="")

    def _follow_pinned(self, group: list[_Unit], otherwise: str) -> None:
        """A sentence goes where its text is, else where most of its unit is."""
        by_text = {}
        for unit in group:
            for sentence in filter(self.parts.__getitem__, unit):
                by_text.update(dict.fromkeys(self._entries[sentence].identity.keys, self.parts[sentence]))
        for unit in group:
            of_unit = self._commonest_part(unit) or otherwise
            for sentence in unit:
                if not self.parts[sentence]:
                    keys = self._entries[sentence].identity.keys
                    self.parts[sentence] = next((by_text[key] for key in keys if key in by_text), of_unit)
                    by_text.update(dict.fromkeys(keys, self.parts[sentence]))

    def fill(self, sizes: dict[str, _Size], rest: str, seed: int) -> None:
        random.Random(seed).shuffle(self._free)
        for part, size in sizes.items():
            if part == DEV and self._total <= _LARGE:
                size = _Size(size.least, int((self._total - self._words[TEST]) * _SHARE))
            self._fill_part(part, size)
        for group in self._free:
            self._give(group, rest)

    def _fill_part(self, part: str, size: _Size) -> None:
        """With the groups that fit, as they come, and then with the smallest until it has enough."""
        left = []
        for group in self._free:
            if self._words[part] + group[0] <= size.aim and self._can_spare(group[0]):
                self._give(group, part)
            else:
                left.append(group)
        while left and self._words[part] < size.least:
            smallest = min(left, key=lambda group: group[0])
            if not self._can_spare(smallest[0]):
                break
            left.remove(smallest)
            self._give(smallest, part)
        self._free = left

    def _can_spare(self, words: int) -> bool:
        return self._total - self._words[TEST] - self._words[DEV] - words >= _LEAST_TRAIN_SHARE * self._total

    def _give(self, group: tuple[int, _Unit], part: str) -> None:
        words, sentences = group
        self._words[part] += words
        for sentence in sentences:
            self.parts[sentence] = part

    def meets(self, sizes: dict[str, _Size], is_lenient: bool) -> bool:
        """Whole documents matter more than a dev part, or than a part's exact size."""
        if is_lenient:
            return TEST not in sizes or self._words[TEST] >= LEAST_TEST
        for part, (least, aim) in sizes.items():
            most = max(aim * (1 + _TOLERANCE), self._pinned_words[part])
            if not max(least, aim * (1 - _TOLERANCE)) <= self._words[part] <= most:
                return False
        return True
