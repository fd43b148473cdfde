"""CoNLL-U Plus, whose first line names its columns: any of the ten in any order, and further ones.

Inside the program a further column is an attribute in MISC. So rules, search and the editor need know nothing of it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from ..model.sentences import COLUMNS, UNSET, Sentence
from ..model.values import Attributes
from ..support.errors import DataError, UsageError, excerpt
from ..support.memo import lazy_pattern
from . import conll
from .signatures import COLUMNS_KEY

Layout = tuple[str, ...]
HEADER = lazy_pattern(r"^\ufeff?[ \t]*#[ \t]*global\.columns[ \t]*=([^\r\n]*)", re.MULTILINE)
_GAP = lazy_pattern(r"\n(?:[ \t]*+(?:\n|\Z))++")
_MOST_COLUMNS = 200
_MISC = COLUMNS.index("MISC")
_LINE = lazy_pattern(r"[^\r\n]+")


def layout_of(names: str, file: str = "", line: int = 1) -> Layout:
    """From the value in a header."""
    layout = tuple(name.upper() if name.upper() in COLUMNS else name for name in names.split())
    if len(layout) > _MOST_COLUMNS:
        raise DataError(file, line, f"{COLUMNS_KEY} passes the limit of {_MOST_COLUMNS} columns; are line ends lost?")
    for name in layout:
        if layout.count(name) > 1:
            raise DataError(file, line, f"{COLUMNS_KEY} names the column {excerpt(name)} twice; rename one")
        if re.search("[=|,;]", name):
            raise DataError(file, line, f"{excerpt(name)} is no name of a column; put only spaces between the names")
    if not layout:
        raise DataError(file, line, f"{COLUMNS_KEY} names no columns; list them, or remove the line")
    return layout


def header_of(layout: Layout) -> str:
    return f"# {COLUMNS_KEY} = {' '.join(layout)}"


@lru_cache(maxsize=64)
def _further(layout: Layout) -> Layout:
    return tuple(name for name in layout if name not in COLUMNS)


@lru_cache(maxsize=64)
def _picker(given: Layout, wanted: Layout) -> Callable[[list[str]], Sequence[str]]:
    """From a row's cells to the wanted ones. The last cell stands for any that the row lacks."""
    places = [given.index(name) if name in given else -1 for name in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return lambda cells: [cells[place] for place in places]


def sentences_in(text: str, line: int, layout: Layout) -> Iterator[tuple[int, str]]:
    """A block of CoNLL-U has one. But rows that start with # look like comments there, and join the next sentence."""
    start = 0
    for gap in _GAP.finditer(text) if layout[0] != "ID" else ():
        last = text[text.rfind("\n", 0, gap.start()) + 1 : gap.start()]
        if _is_row(last, layout):
            yield line, text[start : gap.start()]
            line += text.count("\n", start, gap.end())
            start = gap.end()
    if text[start:].strip():
        yield line, text[start:]


def parse(text: str, file: str = "", line: int = 1, layout: Layout = COLUMNS) -> list[Sentence]:
    """The one sentence in a block."""
    if layout[0] == "ID":
        comments, body, line = conll.split_comments(text, file, line)
        rows = body.split("\n")
    else:
        lines = text.split("\n")
        first = next((i for i, row in enumerate(lines) if row.strip() and _is_row(row, layout)), 0)
        comments = [comment.strip("\t").lstrip(" \t") for comment in lines[:first] if comment.strip()]
        rows = lines[first:]
        line += first
    sentence = Sentence([], [comment for comment in comments if not HEADER.match(comment)], [], file, line)
    sentence.columns = layout
    return [conll.parse_rows("\n".join(_in_ten_columns(rows, sentence, text)), sentence, text)]


def _is_row(line: str, layout: Layout) -> bool:
    """Of a line that is not blank. Where ID is not the first column, a row may start with # too."""
    if not line.lstrip("\ufeff \t").startswith("#"):
        return True
    return layout[0] != "ID" and len(_cells(line)) == len(layout) > 1 and not HEADER.match(line)


def _cells(row: str) -> list[str]:
    cells = row.strip(" \t").split("\t")
    return [cell.strip(" ") for cell in cells] if " " in row else cells


def _in_ten_columns(rows: list[str], sentence: Sentence, source: str) -> Iterator[str]:
    layout = sentence.columns
    further = _further(layout)
    pick_ten = _picker((*layout, "ID"), COLUMNS)
    pick_further = _picker(layout, further)
    for number, row in enumerate(rows):
        cells = _cells(row)
        if len(cells) != len(layout) or "" in cells:
            raise DataError(sentence.file, sentence.line + number, _row_problem(cells, layout), source)
        ten = pick_ten([*cells, str(number + 1), UNSET])
        if further and (values := pick_further(cells)).count(UNSET) < len(further):
            misc = _misc_with(ten[_MISC], further, tuple(values))
            if misc is None:
                problem = "an attribute in MISC has the name of a column that is filled too; rename the attribute"
                raise DataError(sentence.file, sentence.line + number, problem, source)
            ten = [*ten[:_MISC], misc]
        yield "\t".join(ten)


def _row_problem(cells: list[str], layout: Layout) -> str:
    if len(cells) == len(layout):
        return f"the {layout[cells.index('')]} column is empty; write _ for no value"
    problem = conll.columns_problem("\t".join(cells), len(layout))
    return f"{problem}, as {COLUMNS_KEY} lists them"


@lru_cache(maxsize=1 << 14)
def _misc_with(misc: str, further: Layout, values: tuple[str, ...]) -> str | None:
    attributes = Attributes.parse(misc)
    filled = {name: value for name, value in zip(further, values) if value != UNSET}
    return None if any(name in attributes for name in filled) else str(attributes.changed(filled))


@lru_cache(maxsize=1 << 14)
def _taken_from(misc: str, further: Layout) -> tuple[str, ...]:
    """MISC and the further columns."""
    attributes = Attributes.parse(misc)
    values = [attributes.get(name) or UNSET for name in further]
    if re.search("[\t\r\n]", "".join(values)):
        raise UsageError(f"a column's value in {excerpt(misc)} has a tab or a line break; mend it")
    return str(attributes.without(further)), *values


def with_further(layout: Layout, other: Layout) -> Layout:
    """The layout, and those further columns of the other that it lacks."""
    return (*layout, *(name for name in _further(other) if name not in layout))


def laid_out(conllu: str, layout: Layout) -> tuple[Layout, str]:
    """A sentence's ten columns in the layout, and that layout with each missing column that the sentence fills."""
    lines = [line for line in conllu.rstrip("\n").split("\n") if line.strip() and not HEADER.match(line)]
    comments = [line for line in lines if line.lstrip().startswith("#")]
    rows = list(map(_cells, lines[len(comments) :]))
    if further := _further(layout):
        for row in rows:
            row[_MISC:] = _taken_from(row[_MISC], further)
    for place, name in enumerate(COLUMNS):
        if name not in layout and any(_is_filled(name, row[place]) for row in rows):
            after = max((layout.index(earlier) + 1 for earlier in COLUMNS[:place] if earlier in layout), default=0)
            layout = (*layout[:after], name, *layout[after:])
    pick = _picker((*COLUMNS, *further), layout)
    return layout, "\n".join([*comments, *map("\t".join, map(pick, rows)), "\n"])


def _is_filled(column: str, value: str) -> bool:
    """Words can be counted, but ranges and empty nodes need their IDs."""
    return not value.isdecimal() if column == "ID" else value != UNSET


def widened(text: str, old: Layout, new: Layout) -> str:
    """Whole sentences of a file, with the new columns in each row and in the header. All else stays as it is."""
    number = 0
    previous = 0

    def widen(line: re.Match[str]) -> str:
        nonlocal number, previous
        if text.count("\n", previous, line.start()) > 1:
            number = 0
        if line[0].strip():
            previous = line.end()
        if HEADER.match(line[0]):
            return line[0][: line[0].index("#")] + header_of(new)
        if len(_cells(line[0])) != len(old) or not line[0].strip() or not _is_row(line[0], old):
            return line[0]
        number += 1
        values = {"ID": str(number)} | dict(zip(old, _cells(line[0])))
        return "\t".join(values.get(name, UNSET) for name in new)

    return _LINE.sub(widen, text)


def to_text(sentence: Sentence) -> str:
    """As a file by itself."""
    layout, text = laid_out(conll.to_text(sentence), sentence.columns or COLUMNS)
    return f"{header_of(layout)}\n{text}"
