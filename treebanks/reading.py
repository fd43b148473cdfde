"""Streaming trees and sentences from files and folders."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct

from .errors import DataError, ErrorHandler, UsageError, excerpt, stop
from .files import PathLike, display_name, plain_name, read_chunks
from .formats import AMBIGUOUS_EXTENSIONS, FORMATS, format_named, format_of_extension, format_of_line
from .formats.brackets import COMMENT_MARKS
from .guard import same_file
from .limits import MAX_CHARACTERS
from .sentences import Sentence
from .trees import Tree

Paths = PathLike | Iterable[PathLike]
# Raw text can start with a bracket or a number too, as in "(1) First ..." or "12 men ...".
_SURELY_NO_TEXT = re.compile(r"\(\s*[^\s()]*\s*(\(|$)|[0-9][-.0-9]*(\t.*\t|( +\S+){5} +([0-9]+|_)( +\S+){3}$)")
KIND_NAMES: dict[type | None, str] = {Tree: "phrase trees", Sentence: "dependencies"}


class Block(Struct, gc=False):
    """The unparsed text of a sentence, which is cheap to hand to another process."""

    text: str
    file: str
    line: int
    format: str

    def size(self) -> int:
        return len(self.text)

    def parse(self) -> Sequence[Tree | Sentence]:
        return FORMATS[self.format].parse(self.text, self.file, self.line)


class Numbering:
    """Ids for trees that have none: the file's stem and a number, which runs on across files of one stem."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._file, self._stem = "", "sentence"

    def next(self, file: str) -> str:
        if file != self._file:
            self._file, self._stem = (
                file,
                re.sub(r"[\s/\ud800-\udfff]", "_", plain_name(file).stem.strip("<>")) or "sentence",
            )
        self._counts[self._stem] += 1
        return f"{self._stem}-{self._counts[self._stem]}"


def kind_of(format: str) -> type[Tree] | type[Sentence]:
    return Tree if format == "ptb" else Sentence


def as_list(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def refuse_to_replace(inputs: Paths, output: PathLike | None) -> None:
    """For work whose result does not hold all of its input."""
    if output and any(same_file(file, output) for file in as_list(inputs)):
        raise UsageError(f"writing to '{output}' would replace an input file; name another file")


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


def _detect(chunks: Iterator[str], file: str, extension: str, text: bool) -> tuple[str, Iterator[str]]:
    """The format shown by the first line with content, and the file's text from its start."""
    head = ""
    while not (first := _first_content(head)):
        if len(head) > MAX_CHARACTERS or not (chunk := next(chunks, "")):
            return "", chain([head], chunks)
        head += chunk
    number, line = first
    format = format_of_line(line, extension)
    if text and not (format and _SURELY_NO_TEXT.match(line)):
        format = "text"
    if format:
        return format, chain([head], chunks)
    raise DataError(file, number, f"{excerpt(line)} starts no known format; name one with --from: {', '.join(FORMATS)}")


def open_treebank(
    path: PathLike, format: str | None, encoding: str, text: bool = False
) -> tuple[str, str, Iterator[str]]:
    """A file's name, its format ("" if it has no content) and its text. With `text`, "text" is a format too."""
    file, extension, chunks = display_name(path), plain_name(path).suffix.lower(), read_chunks(path, encoding)
    name = format or format_of_extension(extension)
    return (file, name, chunks) if name else (file, *_detect(chunks, file, extension, text))


def split_blocks(file: str, format: str, chunks: Iterator[str]) -> Iterator[Block]:
    return (Block(text, file, line, format) for line, text in format_named(format).split(chunks, file))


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


def parse_blocks(blocks: Iterable[Block], on_error: ErrorHandler = stop) -> Iterator[Tree | Sentence]:
    for block in blocks:
        try:
            yield from block.parse()
        except DataError as error:
            on_error(error)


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
    return parse_blocks(split_blocks("<text>", format, iter([text.replace("\r\n", "\n") + "\n"])))


def parse_trees(text: str) -> list[Tree]:
    """The phrase trees in a string."""
    return list(_parse_text(text, "ptb"))  # type: ignore[arg-type]


def parse_sentences(text: str, format: str = "conllu") -> list[Sentence]:
    """The dependency sentences in a string."""
    return list(_parse_text(text, format))  # type: ignore[arg-type]
