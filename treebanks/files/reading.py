"""Streaming trees and sentences from files and folders."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from ..formats import FORMATS, XML, format_named, format_of_extension, is_xml, kind_of
from ..formats.detection import first_content, format_of_start, is_surely_treebank
from ..formats.signatures import XML_ROOTS, has_numbered_leaves, signed_format, xml_root
from ..model.sentences import COLUMNS, Sentence
from ..model.trees import Tree
from ..support.errors import DataError, ErrorHandler, UsageError, excerpt, require_type, stop
from ..support.guard import keeping_inputs
from ..support.limits import MAX_CHARACTERS
from ..support.streams import (
    PathLike,
    as_path,
    display_name,
    read_bytes,
    read_leniently,
    stem_and_extension,
    strictly,
    with_start,
    without_byte_order_marks,
)
from .blocks import Block as Block
from .blocks import parse_blocks as parse_blocks
from .blocks import split_blocks as _split_blocks
from .columns import in_one_layout, layout_of_file, with_layout
from .documents import decoded, with_format
from .folders import Paths as Paths
from .folders import as_list as as_list
from .folders import find_files as find_files

KIND_NAMES: dict[type | None, str] = {Tree: "phrase trees", Sentence: "dependencies"}


class Numbering:
    """Ids for trees that have none: the file's stem and a number, which runs on across files of one stem."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._file = ""
        self._stem = "sentence"

    def next(self, file: str) -> str:
        if file != self._file:
            self._file = file
            self._stem = re.sub(r"[\s/\ud800-\udfff]", "_", stem_and_extension(file)[0].strip("<>")) or "sentence"
        self._counts[self._stem] += 1
        return f"{self._stem}-{self._counts[self._stem]}"


def refuse_to_replace(inputs: Paths, output: PathLike | None) -> None:
    """Raise if the output is one of these files, or a treebank file in one of these folders."""
    with keeping_inputs(output):
        find_files(inputs)


def _detect(chunks: Iterator[str], file: str, extension: str, text: bool) -> tuple[str, Iterator[str]]:
    """The format shown by the file's start, and the file's text from its start."""
    read_so_far: list[str] = []
    head = ""
    while not (first := first_content(head)):
        chunk = next(chunks, "") if len(head) <= MAX_CHARACTERS else ""
        if not chunk:
            return "", chain(read_so_far, chunks)
        read_so_far.append(chunk)
        head += chunk
    number, line = first
    format = signed_format(head)
    if not format:
        format = format_of_start(head, extension)
        if text and not (format and is_surely_treebank(line)):
            format = "text"
    if format:
        return format, chain(read_so_far, chunks)
    if root := xml_root(head):
        known = ", ".join(f"<{name}>" for name in XML_ROOTS)
        raise DataError(file, number, f"XML with the root <{root}> is no known format; give one with {known}")
    list(strictly(read_so_far))
    raise DataError(file, number, f"{excerpt(line)} starts no known format; name one with --from: {', '.join(FORMATS)}")


def open_treebank(
    path: PathLike, format: str | None, encoding: str, text: bool = False
) -> tuple[str, str, Iterator[str]]:
    """A file's name, its format ("" if it has no content) and its text. With `text`, "text" is a format too.

    The text may have `Undecodable` runs, so that a bad byte need spoil only its sentence.
    """
    file = display_name(as_path(path))
    extension = stem_and_extension(path)[1]
    if is_xml(format) or (extension == XML and not format):
        shown, chunks = with_format(decoded(read_bytes(path), file, encoding))
        if format and shown not in (None, format):
            raise DataError(file, 1, f"this XML is in the format {shown}, not {format}; leave out --from")
        if name := format or shown:
            return file, name, chunks
    chunks = read_leniently(path, encoding)
    name = format or (None if extension == XML else format_of_extension(extension))
    if not name:
        name, chunks = _detect(chunks, file, extension, text)
        if is_xml(name) and encoding.lower() == "utf-8":  # back to the bytes, which may declare another encoding
            chunks = decoded((chunk.encode(errors="surrogateescape") for chunk in chunks), file, encoding)
    elif name == "ptb" and not format:
        start, chunks = with_start(chunks)
        name = "discbracket" if has_numbered_leaves(start) else name
    if name == "conllu":
        layout, chunks = layout_of_file(file, chunks)
        name = "conllu" if layout == COLUMNS else "conllup"
    return file, name, chunks


def split_blocks(file: str, format: str, chunks: Iterable[str]) -> Iterator[Block]:
    """Cut the text of one file into blocks."""
    if format not in ("conllu", "conllup"):
        return _split_blocks(file, format, chunks)
    layout, chunks = layout_of_file(file, chunks)
    blocks = _split_blocks(file, "conllu", in_one_layout(chunks, file, layout))
    return blocks if format == "conllu" and layout == COLUMNS else with_layout(blocks, layout)


def read_blocks(
    paths: Paths, *, format: str | None = None, encoding: str = "utf-8", kind: type | None = None
) -> Iterator[Block]:
    """Cut files into blocks. With `kind` (Tree or Sentence), a file of the other kind is an error."""
    if format:
        format_named(format)
    for path in find_files(paths, format, kind, encoding):
        file, name, chunks = open_treebank(path, format, encoding)
        name = name or ("ptb" if kind is Tree else "conllu")
        if kind not in (None, kind_of(name)):
            raise DataError(file, 1, f"this file holds {KIND_NAMES[kind_of(name)]}; give one of {KIND_NAMES[kind]}")
        yield from split_blocks(file, name, chunks)


def read(
    paths: Paths,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
    kind: type | None = None,
) -> Iterator[Tree | Sentence]:
    """Stream whatever the files hold. A bad sentence goes to `on_error`, which raises it by default."""
    return parse_blocks(read_blocks(paths, format=format, encoding=encoding, kind=kind), on_error)


def read_trees(
    paths: Paths, *, format: str | None = None, encoding: str = "utf-8", on_error: ErrorHandler = stop
) -> Iterator[Tree]:
    """Stream phrase trees."""
    return read(paths, format=format, encoding=encoding, on_error=on_error, kind=Tree)  # type: ignore[return-value]


def read_sentences(
    paths: Paths, *, format: str | None = None, encoding: str = "utf-8", on_error: ErrorHandler = stop
) -> Iterator[Sentence]:
    """Stream dependency sentences."""
    return read(paths, format=format, encoding=encoding, on_error=on_error, kind=Sentence)  # type: ignore[return-value]


def _parse_text(text: str, format: str) -> Iterator[Tree | Sentence]:
    """As if it were read from a file."""
    lines = re.sub(r"\r\n?", "\n", require_type(text, str, "a string")) + "\n"
    return parse_blocks(split_blocks("<text>", format, [without_byte_order_marks(lines)]))


def parse_trees(text: str, format: str | None = None) -> list[Tree]:
    """The phrase trees in a string. Without a format, its start decides."""
    format = format or signed_format(require_type(text, str, "a string").removeprefix("\ufeff")) or "ptb"
    if format_named(format).kind is Sentence:
        raise UsageError("that format holds dependencies; use parse_sentences")
    return list(_parse_text(text, format))  # type: ignore[arg-type]


def parse_sentences(text: str, format: str = "conllu") -> list[Sentence]:
    """The dependency sentences in a string."""
    if kind_of(format) is Tree:
        raise UsageError("that format holds phrase trees; use parse_trees")
    return list(_parse_text(text, format))  # type: ignore[arg-type]
