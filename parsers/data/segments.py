"""A word's segments: from MISC or a lexicon, and back. In examples, they are the word with tabs at its boundaries."""

import csv
from collections.abc import Iterable
from itertools import pairwise

from ...evaluation.scoring.segmentation import (
    FIELD,
    SEPARATORS,
    boundaries,
    caseless,
    misspelt,
    split_points,
    with_segments,
)
from ...treebanks.model.sentences import UNSET, Sentence, Word, attributes, comparable
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError
from ...treebanks.support.streams import PathLike, display_name, read_lines


def cut(word: str, points: Iterable[int]) -> list[str]:
    return [word[start:end] for start, end in pairwise([0, *sorted(points), len(word)])]


def segments_of(sentence: Sentence) -> list[str]:
    """A word without the field is one morpheme, unless no word of the sentence has it."""
    if not any(FIELD in attributes(word.misc) for word in sentence.words):
        return [UNSET] * len(sentence.words)
    return ["\t".join(cut(comparable(word.form), boundaries(word, sentence))) for word in sentence.words]


def write_segments(words: list[Word], segments: Iterable[str]) -> None:
    for word, own in zip(words, segments):
        word.misc = with_segments(word.misc, own.split("\t"))


class Lexicon:
    """Lines such as `evlerde<TAB>ev-ler-de`, `evlerde,ev-ler-de` or only `ev-ler-de`.

    A word's first line counts, whatever its case.
    """

    def __init__(self, path: PathLike) -> None:
        self._exact: dict[str, set[int]] = {}
        self._caseless: dict[str, set[int]] = {}
        for number, line in enumerate(read_lines(path), 1):
            if line.strip() and not line.startswith("#"):
                word, segments = _entry(line.strip())
                if (points := split_points(word, segments)) is None:
                    raise DataError(display_name(path), number, misspelt(segments, word))
                self._exact.setdefault(comparable(word), points)
                self._caseless.setdefault(caseless(comparable(word)), points)
        if not any(self._exact.values()):
            raise DataError(display_name(path), 0, "no word here has two morphemes; write lines such as ev-ler-de")

    def segment(self, items: Iterable[Sentence | Tree]) -> int:
        """Write the field of each word that has none, and count those that were split."""
        split = 0
        for word in (word for item in items if isinstance(item, Sentence) for word in item.words):
            if FIELD not in attributes(word.misc):
                form = comparable(word.form)
                points = self._exact.get(form, self._caseless.get(caseless(form), set()))
                word.misc = with_segments(word.misc, cut(form, (point for point in points if point < len(form))))
                split += bool(points)
        return split


def _entry(line: str) -> tuple[str, str]:
    """The word and its segments. An editor may have turned the tab into spaces."""
    if "\t" not in line and len(line) < csv.field_size_limit():
        for delimiter in ",;":
            first, *cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            segments = "-".join(filter(None, map(str.strip, cells)))
            # A number such as 3,5-ten has a comma of its own.
            if segments and (split_points(first.strip(), segments) is not None or first[-1:].isalpha()):
                return first.strip(), segments
    word, *rest = line.split("\t" if "\t" in line else None, 1)
    if rest and ("\t" in line or split_points(word, rest[0]) is not None or set(rest[0]) & set("-+=")):
        return word.strip(), rest[0].strip()
    return "".join(letter for letter in line if letter not in SEPARATORS), line
