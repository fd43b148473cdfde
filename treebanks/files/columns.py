"""Files of CoNLL-U and of CoNLL-U Plus, which has one layout of columns from its first line to its last."""

import marshal
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, TextIO

from ..formats import conll, format_of_extension, plus
from ..formats.plus import Layout
from ..formats.signatures import COLUMNS_KEY, declared_columns
from ..model.sentences import COLUMNS, Sentence
from ..model.trees import Tree
from ..support.errors import DataError
from ..support.streams import PathLike, first_non_text, stem_and_extension, with_start
from .blocks import Block
from .patching import Patcher

_OTHER_LAYOUT = "other columns start here; keep each layout in a file of its own, and join them with `treewright cat`"


class PlusBlock(Block):
    """Its format counts as CoNLL-U, since its sentence is one, and its lines can be patched."""

    columns: Layout = COLUMNS

    def parse(self) -> Sequence[Tree | Sentence]:
        if self.encoding_problem:
            return super().parse()
        return plus.parse(self.text, self.file, self.line, self.columns)


def layout_of_file(file: str, chunks: Iterable[str]) -> tuple[Layout, Iterator[str]]:
    """The columns that its start names, else the usual ten; and its text from the start."""
    start, chunks = with_start(chunks)
    found = plus.HEADER.search(start) if declared_columns(start) is not None else None
    if not found:
        return COLUMNS, chunks
    return plus.layout_of(found[1], file, start.count("\n", 0, found.start()) + 1), chunks


def in_one_layout(chunks: Iterable[str], file: str, layout: Layout) -> Iterator[str]:
    """Files that were joined by hand may have other columns further down, which would be misread."""
    line = 1
    for chunk in chunks:
        if COLUMNS_KEY in chunk:
            counted = 0
            header_line = line
            for header in plus.HEADER.finditer(chunk):
                header_line += chunk.count("\n", counted, header.start())
                counted = header.start()
                if plus.layout_of(header[1], file, header_line) != layout:
                    raise DataError(file, header_line, _OTHER_LAYOUT)
        line += chunk.count("\n")
        yield chunk


def with_layout(blocks: Iterable[Block], layout: Layout) -> Iterator[Block]:
    """The header is no part of the sentence below it."""
    for block in blocks:
        if header := plus.HEADER.match(block.text):
            rest = block.text[header.end() :].lstrip("\n")
            block.line += block.text.count("\n") - rest.count("\n")
            block.text = rest
        for line, text in plus.sentences_in(block.text, block.line, layout):
            problem = block.encoding_problem if first_non_text(text) >= 0 else ""
            yield PlusBlock(text, block.file, line, block.format, encoding_problem=problem, columns=layout)


def layout_for(output: PathLike | None, source: PathLike, layout: Layout) -> Layout:
    """That of an output whose first source has this one. None is plain CoNLL-U.

    The name .conllu asks for that, unless the source has such a name too.
    """
    extension = stem_and_extension(output)[1] if output else ""
    if format_of_extension(extension) == "conllup":
        return layout or COLUMNS
    return layout if extension != ".conllu" or stem_and_extension(source)[1] == ".conllu" else ()


def note_columns_in_misc(file: str, layout: Layout) -> None:
    """For a file whose sentences go to plain CoNLL-U, although that was not asked for."""
    if further := plus.with_further((), layout):
        warnings.warn(
            f"{file}: the result is plain CoNLL-U, so it has {', '.join(further)} in MISC; "
            "to keep a further column, write to a file whose name ends in .conllup",
            stacklevel=2,
        )


def in_ten_columns(text: str, layout: Layout) -> str:
    """A sound block, as it is given to a table."""
    return conll.to_text(plus.parse(text, layout=layout)[0]) if layout else f"{text}\n\n"


class Table:
    """A file of CoNLL-U that is being written. Sentences are given to it as text in ten columns."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def add(self, text: str, layout: Layout = ()) -> None:
        """`layout` is that of the sentence's own file."""
        self._stream.write(text)

    def widen(self, layout: Layout) -> None:
        """Sentences may have these further columns from now on."""

    def keep(self, typed: str) -> None:
        """Some lines of the file that is being patched."""
        self._stream.write(typed)

    def patch(self, patcher: Patcher, line: int, count: int, text: str) -> None:
        self._stream.write(patcher.replacing(line, count, text))


class _PlusTable(Table):
    """Any sentence may fill a column that the header lacks, so all wait on the disk until the last is known."""

    def __init__(self, stream: TextIO, layout: Layout, waiting: IO[bytes]) -> None:
        super().__init__(stream)
        self._first_layout = layout
        self._layout = layout
        self._waiting = waiting
        self._has_header: bool | None = None
        self._count = 0

    def add(self, text: str, layout: Layout = ()) -> None:
        if text:
            self.widen(layout)
            self._put(self._laid_out(text), self._layout)

    def _laid_out(self, text: str) -> str:
        """Corrections may have made several sentences of one, and those have one layout."""
        sentences = text.rstrip("\n").split("\n\n")
        for later in sentences[1:]:
            self._layout, _ = plus.laid_out(later, self._layout)
        self._layout, text = plus.laid_out(sentences[0], self._layout)
        return text + "".join(plus.laid_out(later, self._layout)[1] for later in sentences[1:])

    def widen(self, layout: Layout) -> None:
        self._layout = plus.with_further(self._layout, layout)

    def keep(self, typed: str) -> None:
        self._put(typed, self._first_layout)

    def patch(self, patcher: Patcher, line: int, count: int, text: str) -> None:
        self.keep(patcher.before(line))
        if text:
            text = self._laid_out(text)
        self._put(patcher.replacing(line, count, text), self._layout)

    def _put(self, text: str, layout: Layout) -> None:
        if self._has_header is None and text.strip():
            self._has_header = bool(plus.HEADER.search(text))
        marshal.dump((text, layout), self._waiting)
        self._count += 1

    def finish(self) -> None:
        if not self._has_header:
            self._stream.write(f"{plus.header_of(self._layout)}\n")
        self._waiting.seek(0)
        for _ in range(self._count):
            text, layout = marshal.load(self._waiting)
            self._stream.write(text if layout == self._layout else plus.widened(text, layout, self._layout))


@contextmanager
def open_table(stream: TextIO, layout: Layout) -> Iterator[Table]:
    """CoNLL-U Plus if there is a layout, and else CoNLL-U, in which further columns stay in MISC."""
    if not layout:
        yield Table(stream)
        return
    from tempfile import TemporaryFile

    with TemporaryFile() as waiting:
        table = _PlusTable(stream, layout, waiting)
        yield table
        table.finish()
