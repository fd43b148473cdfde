"""Label files, in the Urdu paper's five columns: word, tag, unary chain, phrase label, dependency label."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...treebanks.formats.conll import columns_problem
from ...treebanks.support.errors import DataError
from ...treebanks.support.limits import MAX_WORDS, too_many_words
from ...treebanks.support.streams import PathLike, display_name, read_lines

_COLUMNS = 5
_BEGIN = "-BOS-"
_END = "-EOS-"
# The opening row's third column says how the tree was wrapped, where that was not an unlabelled bracket.
_OUTER = "outer="
_NO_OUTER = "outer=(none)"


class Labelled(NamedTuple):
    """One sentence's columns. Those of a structure that it lacks are all "_"."""

    words: list[str]
    tags: list[str]
    unary: list[str]
    phrases: list[str]
    dependencies: list[str]
    outer: str | None = ""
    file: str = ""
    line: int = 0


def _edge(mark: str, third: str = "") -> str:
    return f"{mark}\t{mark}\t{third or mark}\t{mark}\t{mark}@{mark}{{}}{mark}"


def _outer_cell(outer: str | None) -> str:
    if outer is None:
        return _NO_OUTER
    return _OUTER + outer if outer else ""


def to_text(sentence: Labelled) -> str:
    rows = map("\t".join, zip(*sentence[:_COLUMNS]))
    return "\n".join([_edge(_BEGIN, _outer_cell(sentence.outer)), *rows, _edge(_END), "\n"])


def read_labels(path: PathLike, encoding: str = "utf-8") -> Iterator[Labelled]:
    """An edge row ends a sentence; so does a blank line, unless one opened it. # is a word like any other."""
    file = display_name(path)
    start = 0
    is_opened = False
    rows: list[list[str]] = []
    outer: str | None = ""
    for number, line in enumerate(chain(read_lines(path, encoding), [_edge(_BEGIN)]), 1):
        cells = _cells(line)
        is_edge = cells[0] in (_BEGIN, _END) and cells[1:2] == cells[:1]
        if cells != [""] and not is_edge:
            if not _is_word_row(cells):
                raise DataError(file, number, _problem(cells))
            if not rows:
                start = number
            rows.append(cells)
            if len(rows) > MAX_WORDS:
                raise too_many_words(file, start)
        elif is_edge or not is_opened:
            if rows and cells[0] == _END and not is_opened:
                raise DataError(file, start, f"this sentence ends in {_END} but has no {_BEGIN} row; put that back")
            if rows:
                words, tags, unary, phrases, dependencies = map(list, zip(*rows))
                yield Labelled(words, tags, unary, phrases, dependencies, outer, file, start)
                rows = []
                outer = ""
            is_opened = cells[0] == _BEGIN
            if cells[2:] and cells[2].startswith(_OUTER):
                outer = None if cells[2] == _NO_OUTER else cells[2].removeprefix(_OUTER)


def _cells(line: str) -> list[str]:
    cells = line.rstrip(" \t").split("\t")
    return [cell.strip(" ") for cell in cells] if " " in line else cells


def _is_word_row(cells: list[str]) -> bool:
    """A spreadsheet may have put a whole row in quotation marks."""
    if len(cells) != _COLUMNS or not all(cells) or cells[1] == _BEGIN:
        return False
    return not (cells[0][0] == '"' and cells[-1][-1] == '"')


def _problem(cells: list[str]) -> str:
    row = "\t".join(cells)
    if shape := columns_problem(row if row[0] == '"' == row[-1] else f"w{row}", _COLUMNS):
        return shape
    if all(cells):
        return f"a {_BEGIN} row has that in its first two columns; the order is word, tag, and then the labels"
    return "a column is empty; write _ for no value"
