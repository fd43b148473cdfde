"""Segments from a list of words, for a treebank that has none."""

import csv

from ....evaluation.scoring.segmentation import SEPARATORS, caseless, misspelt, split_points
from ....treebanks.model.sentences import Sentence, comparable
from ....treebanks.support.errors import DataError
from ....treebanks.support.streams import PathLike, display_name, read_lines
from ...data.segments import FIELD, cut, segmented


class Lexicon:
    """Lines such as `evlerde<TAB>ev-ler-de`, `evlerde,ev-ler-de` or only `ev-ler-de`.

    A word's first line counts, whatever its case. `words_split` counts the words so far that got a boundary.
    """

    def __init__(self, path: PathLike) -> None:
        self.words_split = 0
        self._exact: dict[str, set[int]] = {}
        self._caseless: dict[str, set[int]] = {}
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip() or line.startswith("#"):
                continue
            word, segments = _entry(line.strip())
            points = split_points(word, segments)
            if points is None:
                raise DataError(display_name(path), number, misspelt(segments, word))
            self._exact.setdefault(comparable(word), points)
            self._caseless.setdefault(caseless(comparable(word)), points)
        if not any(self._exact.values()):
            raise DataError(display_name(path), 0, "no word here has two morphemes; write lines such as ev-ler-de")

    def segmented(self, sentence: Sentence) -> Sentence:
        """With segments for each word that has none."""
        segments = {}
        for word in sentence.words:
            if FIELD not in word.attributes:
                form = comparable(word.form)
                points = self._exact.get(form, self._caseless.get(caseless(form), set()))
                segments[word.id] = cut(form, (point for point in points if point < len(form)))
                if points:
                    self.words_split += 1
        return segmented(sentence, segments)


def _entry(line: str) -> tuple[str, str]:
    """The word and its segments."""
    if "\t" in line:
        word, _, segments = line.partition("\t")
        return word.strip(), segments.strip()
    if line[0] in ",;" and line[1:2].isalpha():  # a spreadsheet's row whose first cell is empty
        line = line[1:]
    alone = "".join(letter for letter in line if letter not in SEPARATORS)
    return _csv_entry(line) or _spaced_entry(line) or (alone, line)


def _csv_entry(line: str) -> tuple[str, str] | None:
    if len(line) >= csv.field_size_limit():
        return None
    for delimiter in ",;":
        first, *cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        segments = "-".join(filter(None, map(str.strip, cells)))
        # A number such as 3,5-ten has a comma of its own.
        if segments and (split_points(first.strip(), segments) is not None or first[-1:].isalpha()):
            return first.strip(), segments
    return None


def _spaced_entry(line: str) -> tuple[str, str] | None:
    """An editor may have turned the tab into spaces."""
    word, *rest = line.split(maxsplit=1)
    if rest and (split_points(word, rest[0]) is not None or set(rest[0]) & set("-+=")):
        return word, rest[0]
    return None
