"""Corrections whose trees a pack now joins or parts otherwise than when they were made.

The key of a joined sentence lists its trees, so an entry can be cut up by them, and put together for other sentences.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from ...treebanks.model.sentences import UNSET
from ...treebanks.model.upkeep.comments import joined_comments
from ...treebanks.pairing.word_matching import bare_spelling, match_spellings
from .changes import ARC, Change
from .entries import TOP, Correction, Dismissal, spelled_arc

BETWEEN_TREES = "+"  # in a key
_ACROSS = "its arc joins trees that are now separate sentences"


class FileTree(NamedTuple):
    fingerprint: str
    own_id: str | None
    forms: list[str]


class _Place(NamedTuple):
    sentence: int
    part: int


class _Piece(NamedTuple):
    """What an entry has for one sentence: for each of its trees there, the numbers of the entry's words."""

    entry: Correction
    words: dict[int, list[int]]


def _is_for_its_own_words(entry: Correction | None) -> bool:
    """Cuts and graphs are not taken apart, and no more or less is left out than the user saw."""
    return bool(entry and (entry.cuts or entry.graph or entry.left_out))


def _fingerprints(entry: Correction) -> list[str]:
    return entry.key.partition("-")[0].split(BETWEEN_TREES)


class Regrouper:
    """Is shown the trees of each sentence in turn. It keeps those that some entry names."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._wanted = {fingerprint for entry in corrections for fingerprint in _fingerprints(entry)}
        self._sentences: dict[int, Sequence[FileTree]] = {}
        self._places: dict[int, _Place] = {}  # by a tree's number in the treebank
        self._numbers: defaultdict[str, list[int]] = defaultdict(list)  # by fingerprint
        self._count = 0

    def add(self, sentence: int, trees: Sequence[FileTree]) -> None:
        for part, tree in enumerate(trees):
            if tree.fingerprint in self._wanted:
                self._sentences[sentence] = trees
                self._places[self._count] = _Place(sentence, part)
                self._numbers[tree.fingerprint].append(self._count)
            self._count += 1

    def place(self, placed: dict[int, Correction], unplaced: list[tuple[Correction, str]]) -> None:
        """Move what can be moved from the second to the first. An entry that is placed already wins over the others."""
        pieces: defaultdict[int, list[_Piece]] = defaultdict(list)
        left = []
        for entry, why in unplaced:
            run = [] if _is_for_its_own_words(entry) else self._run_of(entry)
            if not run or any(_is_for_its_own_words(placed.get(place.sentence)) for place in run):
                left.append((entry, why))
                continue
            cut = self._cut(entry, run)
            for sentence, piece in cut.items():
                pieces[sentence].append(piece)
            if across := [change for change in entry.changes if not any(_holds(p, change) for p in cut.values())]:
                left.append((replace(entry, changes=across, status=None, note="", comments={}), _ACROSS))
        for sentence, found in pieces.items():
            trees = self._sentences[sentence]
            if sentence in placed:
                whole = [_Place(sentence, part) for part in range(len(trees))]
                found.insert(0, self._cut(placed[sentence], whole)[sentence])
            placed[sentence] = _Assembly(trees, found).correction()
        unplaced[:] = left

    def _tree(self, place: _Place) -> FileTree:
        return self._sentences[place.sentence][place.part]

    def _run_of(self, entry: Correction) -> list[_Place]:
        """Where its trees stand in a row, if that is beyond doubt, and is not just one whole sentence."""
        fingerprints = _fingerprints(entry)
        runs = []
        for first in self._numbers[fingerprints[0]]:
            run = [self._places[number] for number in range(first, first + len(fingerprints)) if number in self._places]
            if [self._tree(place).fingerprint for place in run] == fingerprints:
                runs.append(run)
        named = [run for run in runs if self._tree(run[0]).own_id == entry.id]
        if not named and len(runs) == 1 and not entry.twins and not self._tree(runs[0][0]).own_id:
            named = runs
        if len(named) != 1:
            return []
        first_place, size = named[0][0], len(fingerprints)
        return [] if first_place.part == 0 and len(self._sentences[first_place.sentence]) == size else named[0]

    def _cut(self, entry: Correction, run: list[_Place]) -> dict[int, _Piece]:
        pieces = {place.sentence: _Piece(entry, {}) for place in run}
        for word, tree in enumerate(_trees_of_words(entry.words, [self._tree(place).forms for place in run]), 1):
            pieces[run[tree].sentence].words.setdefault(run[tree].part, []).append(word)
        return pieces


def _trees_of_words(words: list[str], trees: list[list[str]]) -> list[int]:
    """By their letters, since leaves may have lemmas and marks that the words do not."""
    if len(trees) == 1:
        return [0] * len(words)
    ours = list(map(bare_spelling, words))
    theirs = ["".join(map(bare_spelling, forms)) for forms in trees]
    word_ends, tree_ends = list(accumulate(map(len, ours))), list(accumulate(map(len, theirs)))
    found: dict[int, int] = {}
    for start, other, size in SequenceMatcher(
        None, "".join(ours), "".join(theirs), autojunk=False
    ).get_matching_blocks():
        for offset in range(size):
            found.setdefault(bisect_right(word_ends, start + offset), bisect_right(tree_ends, other + offset))
    return list(accumulate((found.get(word, 0) for word in range(len(words))), max))


def _holds(piece: _Piece, change: Change) -> bool:
    """Whether the word is in the piece, and its head too if the change concerns its arc."""
    words = {word for numbers in piece.words.values() for word in numbers}
    head = piece.entry.stored_arcs()[change.word][0] if change.head is None else change.head
    return change.word in words and (not change.is_on_the_arc or not head or head in words)


def _all_comments(pieces: list[_Piece]) -> dict[str, list[str]]:
    """An entry's comments go with its first word, and add up as those of joined sentences do."""
    found: dict[str, list[str]] = {}
    for piece in pieces:
        if any(1 in words for words in piece.words.values()):
            for key, lines in piece.entry.comments.items():
                found[key] = joined_comments(found[key], lines) if found.get(key) else lines
    return found


class _Assembly:
    """One sentence's entry, from pieces of others. Where they differ, the first holds."""

    def __init__(self, trees: Sequence[FileTree], pieces: list[_Piece]) -> None:
        self._pieces = pieces
        self._parts: list[list[str]] = []
        for part, tree in enumerate(trees):
            known = ([piece.entry.words[n - 1] for n in piece.words[part]] for piece in pieces if part in piece.words)
            self._parts.append(next(known, tree.forms))
        self._offsets = [0, *accumulate(map(len, self._parts))]
        done = {part for piece in pieces if piece.entry.status == "done" for part in piece.words}
        self._is_done = len(done) == len(trees)
        self._arcs: dict[int, str] = {}
        self._dismissed: list[Dismissal] = []
        self._values: defaultdict[int, dict[str, int | str]] = defaultdict(dict)

    def correction(self) -> Correction:
        for piece in self._pieces:
            self._add(piece)
        entries = [piece.entry for piece in self._pieces]
        words = [form for forms in self._parts for form in forms]
        is_doubtful = any(entry.status == "doubtful" for entry in entries)
        unsure = "doubtful" if is_doubtful else None
        return replace(
            entries[0],
            words=words,
            arcs=[self._arcs.get(word, spelled_arc(None, UNSET)) for word in range(1, len(words) + 1)],
            changes=[Change(word=word).with_values(values) for word, values in sorted(self._values.items()) if values],
            comments=_all_comments(self._pieces),
            dismissed=self._dismissed,
            status="done" if self._is_done else unsure,
            note=" ".join(dict.fromkeys(entry.note for entry in entries if entry.note)),
        )

    def _numbers(self, piece: _Piece) -> dict[int, int]:
        """From those of the piece's entry to those of the sentence."""
        numbers = {}
        for part, words in piece.words.items():
            for old, new in match_spellings([piece.entry.words[word - 1] for word in words], self._parts[part]):
                numbers[words[old]] = self._offsets[part] + new + 1
        return numbers

    def _add(self, piece: _Piece) -> None:
        """Where only a part of the sentence is done, its arcs become changes, so that they still hold."""
        entry = piece.entry
        numbers = self._numbers(piece)
        self._dismissed += [replace(own, word=numbers[own.word]) for own in entry.dismissed if own.word in numbers]
        changes = {change.word: change.values() for change in entry.changes}
        for word, (head, relation) in entry.with_changes(entry.stored_arcs()).items():
            if word not in numbers:
                continue
            values = changes.get(word, {})
            if head in numbers:
                self._arcs.setdefault(numbers[word], spelled_arc(numbers[head], relation))
                if entry.status == "done" and not self._is_done:
                    values |= {"head": head, "deprel": relation}
                if "head" in values:
                    values["head"] = numbers[head]
            else:
                self._arcs.setdefault(numbers[word], spelled_arc(None, UNSET if relation == UNSET else TOP))
                values = {name: value for name, value in values.items() if name not in ARC}
            self._values[numbers[word]] = values | self._values[numbers[word]]
