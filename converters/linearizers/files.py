"""Label files, in the Urdu paper's five columns: word, tag, unary chain, phrase label, dependency label."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...treebanks.errors import DataError
from ...treebanks.files import PathLike, display_name, read_lines
from ...treebanks.formats.conll import columns_problem
from ...treebanks.limits import MAX_WORDS, too_many_words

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
    """A blank line or an edge row ends a sentence. There are no comments: # is a word like any other."""
    file, start = display_name(path), 0
    rows: list[list[str]] = []
    outer: str | None = ""
    for number, line in enumerate(chain(read_lines(path, encoding), [""]), 1):
        cells = line.rstrip(" \t").split("\t")
        cells = [cell.strip(" ") for cell in cells] if " " in line else cells
        is_edge = cells[0] in (_BEGIN, _END) and cells[1:2] == cells[:1]
        if cells != [""] and not is_edge:
            if len(cells) != 5 or not all(cells):
                problem = columns_problem("w" + "\t".join(cells), 5) or "a column is empty; write _ for no value"
                raise DataError(file, number, problem)
            start = start if rows else number
            rows.append(cells)
            if len(rows) > MAX_WORDS:
                raise too_many_words(file, start)
            continue
        if rows:
            words, tags, unary, phrases, dependencies = map(list, zip(*rows))
            yield Labelled(words, tags, unary, phrases, dependencies, outer, file, start)
            rows, outer = [], ""
        if is_edge and cells[2:] and cells[2].startswith(_OUTER):
            outer = None if cells[2] == _NO_OUTER else cells[2].removeprefix(_OUTER)
