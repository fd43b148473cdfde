"""Which words are the same where two files cut one text differently, or spell it differently."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.sentences import Word, comparable
from ..model.trees import Leaf


class Placed(NamedTuple):
    """A word, and the characters that its token covers."""

    start: int
    end: int
    in_multiword: bool
    word: Word
    sentence: int

    @property
    def extent(self) -> tuple[int, int]:
        return self.start, self.end


def match_words(gold: list[Placed], system: list[Placed]) -> Iterator[tuple[int, int]]:
    """Places in both lists, as the CoNLL 2018 shared task defines them.

    Plain words match by the characters they cover, and those round multiword tokens by form.
    """
    g = s = 0
    while g < len(gold) and s < len(system):
        ours, theirs = gold[g], system[s]
        if ours.in_multiword or theirs.in_multiword:
            gold_group, system_group = _multiword_group(gold, system, g, s)
            gold_forms = [_folded(gold[place]) for place in gold_group]
            system_forms = [_folded(system[place]) for place in system_group]
            for i, j in _common_subsequence(gold_forms, system_forms):
                yield gold_group[i], system_group[j]
            g, s = gold_group.stop, system_group.stop
        elif ours.start == theirs.start and ours.end == theirs.end:
            yield g, s
            g += 1
            s += 1
        elif ours.start <= theirs.start:
            g += 1
        else:
            s += 1


def match_spellings(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Places in two readings of one sentence. A lone word between the same neighbours is the same, however spelled."""
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, list(map(bare_spelling, old)), list(map(bare_spelling, new)), autojunk=False)
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind == "equal" or old_end - old_start == new_end - new_start == 1:
            yield from zip(range(old_start, old_end), range(new_start, new_end))


def bare_spelling(form: str) -> str:
    """Without capitals and a treebank's escapes."""
    return comparable(Leaf("", form).form).replace("\\", "").casefold()


def _folded(placed: Placed) -> str:
    return comparable(placed.word.form).lower()


def _multiword_group(gold: list[Placed], system: list[Placed], g: int, s: int) -> tuple[range, range]:
    """The places, on each side, of a run of overlapping multiword tokens that starts here."""
    ours, theirs = gold[g], system[s]
    end = ours.end if ours.in_multiword else theirs.end
    # A plain word that starts before the multiword token is no part of the group.
    if not ours.in_multiword and ours.start < theirs.start:
        g += 1
    if not theirs.in_multiword and theirs.start < ours.start:
        s += 1
    first_g, first_s = g, s
    while _is_inside(gold, g, end) or _is_inside(system, s, end):
        if g < len(gold) and (s >= len(system) or gold[g].start <= system[s].start):
            taken = gold[g]
            g += 1
        else:
            taken = system[s]
            s += 1
        if taken.in_multiword:
            end = max(end, taken.end)
    return range(first_g, g), range(first_s, s)


def _is_inside(words: list[Placed], place: int, end: int) -> bool:
    if place >= len(words):
        return False
    placed = words[place]
    return placed.start < end if placed.in_multiword else placed.end <= end


def _common_subsequence(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    """The pairs of a longest common subsequence. In a tie, the first list's word is passed over."""
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            if first[i] == second[j]:
                longest[i][j] = longest[i + 1][j + 1] + 1
            else:
                longest[i][j] = max(longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(first) and j < len(second):
        if first[i] == second[j]:
            yield i, j
            i += 1
            j += 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
