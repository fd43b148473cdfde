"""Label files, in the Urdu paper's five columns: word, tag, unary chain, phrase label, dependency label."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...treebanks.formats.conll import columns_problem
from ...treebanks.support.errors import DataError
from ...treebanks.support.limits import MAX_WORDS, too_many_words
from ...treebanks.support.streams import PathLike, display_name, read_lines

_BEGIN, _END = "-BOS-", "-EOS-"
# The opening row's third column says how the tree was wrapped, where that was not an unlabelled bracket.
_OUTER, _NO_OUTER = "outer=", "outer=(none)"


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


def to_text(sentence: Labelled) -> str:
    outer = _NO_OUTER if sentence.outer is None else sentence.outer and _OUTER + sentence.outer
    return "\n".join([_edge(_BEGIN, outer), *map("\t".join, zip(*sentence[:5])), _edge(_END), "\n"])


def read_labels(path: PathLike, encoding: str = "utf-8") -> Iterator[Labelled]:
    """An edge row ends a sentence; so does a blank line, unless one opened it. # is a word like any other."""
    file, start, opened = display_name(path), 0, False
    rows: list[list[str]] = []
    outer: str | None = ""
    for number, line in enumerate(chain(read_lines(path, encoding), [_edge(_BEGIN)]), 1):
        cells = line.rstrip(" \t").split("\t")
        cells = [cell.strip(" ") for cell in cells] if " " in line else cells
        is_edge = cells[0] in (_BEGIN, _END) and cells[1:2] == cells[:1]
        if cells != [""] and not is_edge:
            if len(cells) != 5 or not all(cells) or cells[1] == _BEGIN or cells[0][0] == '"' == cells[4][-1]:
                raise DataError(file, number, _problem(cells))
            start = start if rows else number
            rows.append(cells)
            if len(rows) > MAX_WORDS:
                raise too_many_words(file, start)
        elif is_edge or not opened:
            if rows and cells[0] == _END and not opened:
                raise DataError(file, start, f"this sentence ends in {_END} but has no {_BEGIN} row; put that back")
            if rows:
                words, tags, unary, phrases, dependencies = map(list, zip(*rows))
                yield Labelled(words, tags, unary, phrases, dependencies, outer, file, start)
                rows, outer = [], ""
            opened = cells[0] == _BEGIN
            if is_edge and cells[2:] and cells[2].startswith(_OUTER):
                outer = None if cells[2] == _NO_OUTER else cells[2].removeprefix(_OUTER)


def _problem(cells: list[str]) -> str:
    row = "\t".join(cells)
    if shape := columns_problem(row if row[0] == '"' == row[-1] else f"w{row}", 5):
        return shape
    if all(cells):
        return f"a {_BEGIN} row has that in its first two columns; the order is word, tag, and then the labels"
    return "a column is empty; write _ for no value"
