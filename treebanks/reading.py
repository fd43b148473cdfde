"""Streaming trees and sentences from files and folders."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .errors import DataError, ErrorHandler, excerpt, stop
from .files import MAX_SENTENCE_CHARACTERS, PathLike, display_name, plain_name, read_chunks
from .formats import AMBIGUOUS_EXTENSIONS, FORMATS, format_named, format_of_extension, format_of_line
from .formats.brackets import COMMENT_MARKS
from .sentences import Sentence
from .trees import Tree

Paths = PathLike | Iterable[PathLike]
KIND_NAMES: dict[type | None, str] = {Tree: "phrase trees", Sentence: "dependencies"}


class Block(NamedTuple):
    """The unparsed text of a sentence, which is cheap to hand to another process."""

    text: str
    file: str
    line: int
    format: str

    def parse(self) -> Sequence[Tree | Sentence]:
        return FORMATS[self.format].parse(self.text, self.file, self.line)


def kind_of(format: str) -> type[Tree] | type[Sentence]:
    return Tree if format == "ptb" else Sentence


def as_list(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def find_files(
    paths: Paths, format: str | None = None, kind: type | None = None, encoding: str = "utf-8"
) -> list[PathLike]:
    """The files named, with each folder replaced by the treebank files in and under it, in name order."""
    found: list[PathLike] = []
    for path in as_list(paths):
        if not Path(path).is_dir():
            found.append(path)
            continue
        files = sorted(
            file
            for file in Path(path).rglob("*")
            if not file.is_dir() and not any(part.startswith(".") for part in file.relative_to(path).parts)
        )
        wanted = {file: _belongs(file, format, kind, encoding) for file in files}
        if skipped := [str(file.relative_to(path)) for file in files if not wanted[file]]:
            names = ", ".join(skipped[:5]) + " ..." * (len(skipped) > 5)
            warnings.warn(f"{path}: passed over {len(skipped)} of {len(files)} files: {names}", stacklevel=2)
        if not any(wanted.values()):
            raise DataError(os.fspath(path), 0, "no treebank file to use in this folder; name the files themselves")
        found += [file for file in files if wanted[file]]
    return found


def _belongs(file: Path, format: str | None, kind: type | None, encoding: str) -> bool:
    """Whether a file met in a folder is one to read."""
    extension = plain_name(file).suffix.lower()
    own = format_of_extension(extension)
    if extension in AMBIGUOUS_EXTENSIONS and (first := _first_content(next(read_chunks(file, encoding), ""))):
        own = format_of_line(first[1], extension)
    return own is not None and (kind_of(format) if format else kind) in (None, kind_of(own))


def _first_content(text: str) -> tuple[int, str] | None:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return next(((number, line) for number, line in lines if line and not line.startswith(COMMENT_MARKS)), None)


def _detect(chunks: Iterator[str], file: str, extension: str) -> tuple[str, Iterator[str]]:
    """The format shown by the first line with content, and the file's text from its start."""
    head = ""
    while not (first := _first_content(head)):
        if len(head) > MAX_SENTENCE_CHARACTERS or not (chunk := next(chunks, "")):
            return "", chain([head], chunks)
        head += chunk
    number, line = first
    if format := format_of_line(line, extension):
        return format, chain([head], chunks)
    raise DataError(file, number, f"{excerpt(line)} starts no known format; name one with --from: {', '.join(FORMATS)}")


def read_blocks(
    paths: Paths, *, format: str | None = None, encoding: str = "utf-8", kind: type | None = None
) -> Iterator[Block]:
    """Cut files into blocks. With `kind` (Tree or Sentence), a file of the other kind is an error."""
    for path in find_files(paths, format, kind, encoding):
        file, extension = display_name(path), plain_name(path).suffix.lower()
        chunks = read_chunks(path, encoding)
        name = format or format_of_extension(extension)
        if name is None:
            name, chunks = _detect(chunks, file, extension)
            name = name or ("ptb" if kind is Tree else "conllu")
        split = format_named(name).split
        if kind not in (None, kind_of(name)):
            raise DataError(file, 1, f"this file holds {KIND_NAMES[kind_of(name)]}; give one of {KIND_NAMES[kind]}")
        for line, text in split(chunks, file):
            yield Block(text, file, line, name)


def read(
    paths: Paths,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
    kind: type | None = None,
) -> Iterator[Tree | Sentence]:
    """Stream whatever the files hold. A bad sentence goes to `on_error`, which raises it by default."""
    for block in read_blocks(paths, format=format, encoding=encoding, kind=kind):
        try:
            yield from block.parse()
        except DataError as error:
            on_error(error)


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
    for line, block in format_named(format).split([text.replace("\r\n", "\n") + "\n"], "<text>"):
        yield from Block(block, "<text>", line, format).parse()


def parse_trees(text: str) -> list[Tree]:
    """The phrase trees in a string."""
    return list(_parse_text(text, "ptb"))  # type: ignore[arg-type]


def parse_sentences(text: str, format: str = "conllu") -> list[Sentence]:
    """The dependency sentences in a string."""
    return list(_parse_text(text, format))  # type: ignore[arg-type]
