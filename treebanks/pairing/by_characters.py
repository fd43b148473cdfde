"""Lining up two files that hold the same text, even if they cut it into other sentences and words."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from ..model.sentences import Sentence, Word, comparable
from ..model.trees import Tree
from ..support.errors import DataError, excerpt

UNMATCHED = -1  # as a head: a system word that no gold word lines up with, or one in another gold sentence
MISSING = Word(0, "", "", "", "", "", UNMATCHED, "")
FUNCTION_RELATIONS = frozenset({"aux", "case", "cc", "clf", "cop", "det", "mark"})
_SPACES = re.compile("[ \xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")


class Aligned(NamedTuple):
    """A gold sentence, and what the system has in its place."""

    gold: Sentence
    words: list[Word]  # for each gold word the system's, with its head as a gold id; or MISSING
    extra: list[Word]  # the system's words that line up with no gold word
    sources: list[Sentence]  # the system's sentences that overlap this one
    tokens: tuple[int, int, int]  # matching, gold, system
    sentences: tuple[int, int]  # matching, and system sentences that start here
    strays: frozenset[int] = frozenset()  # the gold words that system function words in other sentences hang on
    # If the words are cut differently: for each word of each source, its gold id here, 0 for none, or UNMATCHED
    partners: list[list[int]] | None = None


def describe(item: Sentence | Tree, number: int) -> str:
    return f"sentence {number}" + (f" ({item.id})" if item.id else "")


def ended_early(item: Sentence | Tree, number: int, other: str) -> DataError:
    problem = f"the {other} file ends before {describe(item, number)}; give files with the same sentences"
    return DataError(item.file, item.line, problem)


def parted(
    gold: Sentence | Tree, system: Sentence | Tree, number: int, ours: str, theirs: str, role: str = "gold"
) -> DataError:
    where = f"the {role} file" + (f" ({gold.file}:{gold.line})" if gold.file else "")
    problem = f"the files part at {describe(gold, number)}: {excerpt(theirs)} here, but {excerpt(ours)} in {where}"
    return DataError(system.file, system.line, f"{problem}; give files with the same text in the same order")


def require_same_words(gold: Sentence | Tree, system: Sentence | Tree, number: int, role: str = "gold") -> None:
    for ours, theirs in zip_longest(gold.forms, system.forms, fillvalue="(the end)"):
        if ours != theirs and comparable(ours) != comparable(theirs):
            raise parted(gold, system, number, ours, theirs, role)


def align(gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[Aligned]:
    """One item for each gold sentence. Words line up as in the CoNLL 2018 shared task."""
    golds, systems, number = iter(gold), iter(system), 0
    for ours in golds:
        theirs = next(systems, None)
        if theirs is None:
            raise ended_early(ours, number + 1, "system")
        ranges = _ranges(ours) if ours.extra_rows or theirs.extra_rows else []
        if ours.forms == theirs.forms and ranges == (_ranges(theirs) if theirs.extra_rows else []):
            tokens = len(ours.words) - sum(last - first for (first, last), _ in ranges)
            yield Aligned(ours, theirs.words, [], [theirs], (tokens, tokens, tokens), (1, 1))
            number += 1
        else:
            stretch = _read_stretch(_Side(ours), _Side(theirs), golds, systems, number)
            yield from _align_stretch(*stretch)
            number += len(stretch[0].sentences)
    if surplus := next(systems, None):
        raise ended_early(surplus, number + 1, "gold")


def _ranges(sentence: Sentence) -> list[tuple[tuple[int, int], str]]:
    return [(span, row.columns[1]) for row in sentence.extra_rows if (span := row.span)]


class _Placed(NamedTuple):
    """A word, and the characters that its token covers."""

    start: int
    end: int
    in_multiword: bool
    word: Word
    sentence: int


class _Side:
    """Some sentences of one file, laid along their text without its spaces."""

    def __init__(self, first: Sentence) -> None:
        self.sentences: list[Sentence] = []
        self.starts: list[int] = []
        self.words: list[_Placed] = []
        self.unchecked, self.length = "", 0
        self.add(first)

    def add(self, sentence: Sentence) -> None:
        ranges, covered = {first: (last, form) for (first, last), form in _ranges(sentence)}, 0
        self.starts.append(start := self.length)
        for word in sentence.words:
            if word.id > covered:
                covered, form = ranges.get(word.id, (0, word.form))
                letters = comparable(_SPACES.sub("", form)) or " "
                start, self.length, self.unchecked = self.length, self.length + len(letters), self.unchecked + letters
            self.words.append(_Placed(start, self.length, word.id <= covered, word, len(self.sentences)))
        self.sentences.append(sentence)

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def text_at(self, offset: int) -> str:
        return " ".join([placed.word.form for placed in self.words if placed.end > offset][:4])


def _read_stretch(
    gold: _Side, system: _Side, golds: Iterator[Sentence], systems: Iterator[Sentence], before: int
) -> tuple[_Side, _Side]:
    """Read on until both files end a sentence at the same character."""
    while True:
        shared = len(os.path.commonprefix([gold.unchecked, system.unchecked]))
        gold.unchecked, system.unchecked = gold.unchecked[shared:], system.unchecked[shared:]
        offset = gold.length - len(gold.unchecked)
        at, theirs = gold.sentence_at(offset), system.sentences[system.sentence_at(offset)]
        if gold.unchecked and system.unchecked:
            raise parted(gold.sentences[at], theirs, before + at + 1, gold.text_at(offset), system.text_at(offset))
        if gold.length == system.length:
            return gold, system
        behind, more = (gold, golds) if gold.length < system.length else (system, systems)
        if (sentence := next(more, None)) is None:
            texts = [side.text_at(offset) or "(the end)" for side in (gold, system)]
            raise parted(gold.sentences[at], theirs, before + at + 1, *texts)
        behind.add(sentence)


def _match_words(gold: list[_Placed], system: list[_Placed]) -> Iterator[tuple[int, int]]:
    """Plain words match if they cover the same characters; round multiword tokens, spelling decides."""
    g = s = 0
    while g < len(gold) and s < len(system):
        ours, theirs = gold[g], system[s]
        if not (ours.in_multiword or theirs.in_multiword):
            if same := ours[:2] == theirs[:2]:
                yield g, s
            step_gold = same or ours.start <= theirs.start
            g, s = g + step_gold, s + (same or not step_gold)
            continue
        # A plain word that starts before the multiword token is no part of the group.
        g += not ours.in_multiword and ours.start < theirs.start
        s += not theirs.in_multiword and theirs.start < ours.start
        last_g, last_s = _group_ends(gold, system, g, s, ours.end if ours.in_multiword else theirs.end)
        spellings = [[_folded(p.word.form) for p in side] for side in (gold[g:last_g], system[s:last_s])]
        yield from ((g + i, s + j) for i, j in _common_subsequence(*spellings))
        g, s = last_g, last_s


def _folded(form: str) -> str:
    return comparable(form).lower()


def _group_ends(gold: list[_Placed], system: list[_Placed], g: int, s: int, end: int) -> tuple[int, int]:
    """Where a run of overlapping multiword tokens ends on each side."""

    def inside(words: list[_Placed]) -> bool:
        return any(placed.start < end if placed.in_multiword else placed.end <= end for placed in words)

    while inside(upcoming := gold[g : g + 1] + system[s : s + 1]):
        taken = min(upcoming, key=lambda placed: placed.start)
        from_gold = g < len(gold) and taken is gold[g]
        g, s = g + from_gold, s + (not from_gold)
        end = max(end, taken.end) if taken.in_multiword else end
    return g, s


def _common_subsequence(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    """The pairs of a longest common subsequence. In a tie, the first list's word is passed over."""
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            matched = longest[i + 1][j + 1] + (first[i] == second[j])
            longest[i][j] = max(matched, longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(first) and j < len(second):
        if same := first[i] == second[j]:
            yield i, j
        step_first = same or longest[i][j] == longest[i + 1][j]
        i, j = i + step_first, j + (same or not step_first)


def _align_stretch(gold: _Side, system: _Side) -> list[Aligned]:
    partner = {s: gold.words[g] for g, s in _match_words(gold.words, system.words)}
    firsts = [0, *accumulate(len(sentence.words) for sentence in system.sentences)]
    words = [[MISSING] * len(sentence.words) for sentence in gold.sentences]
    extra: list[list[Word]] = [[] for _ in gold.sentences]
    strays: list[set[int]] = [set() for _ in gold.sentences]
    for s, placed in enumerate(system.words):
        own, head = partner.get(s), placed.word.head
        home = own.sentence if own else gold.sentence_at(placed.start)
        if head:
            governor = partner.get(firsts[placed.sentence] + head - 1)
            head = governor.word.id if governor and governor.sentence == home else UNMATCHED
            if governor and head == UNMATCHED and placed.word.deprel.partition(":")[0] in FUNCTION_RELATIONS:
                strays[governor.sentence].add(governor.word.id)
        if own:
            words[home][own.word.id - 1] = replace(placed.word, id=own.word.id, head=head)
        else:
            extra[home].append(replace(placed.word, head=head))
    tokens: list[list[set[tuple[int, int]]]] = [[set(), set()] for _ in gold.sentences]
    for which, side in enumerate((gold, system)):
        for placed in side.words:
            tokens[gold.sentence_at(placed.start)][which].add(placed[:2])
    result = []
    for i, (start, end) in enumerate(zip(gold.starts, [*gold.starts[1:], gold.length])):
        first, last = system.sentence_at(start), system.sentence_at(end - 1)
        starts_together = system.starts[first] == start
        same = starts_together and first == last and (end == system.length or system.sentence_at(end) > last)
        ours, theirs = tokens[i]
        counts = (len(ours & theirs), len(ours), len(theirs)), (int(same), last - first + starts_together)
        sources = system.sentences[first : last + 1]
        partners = [
            [
                0 if s not in partner else partner[s].word.id if partner[s].sentence == i else UNMATCHED
                for s in range(a, b)
            ]
            for a, b in pairwise(firsts[first : last + 2])
        ]
        result.append(Aligned(gold.sentences[i], words[i], extra[i], sources, *counts, frozenset(strays[i]), partners))
    return result
