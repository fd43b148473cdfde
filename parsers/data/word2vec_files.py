"""word2vec's files: the binary format, or the text format with or without its first line. The content tells which."""

import codecs
import gzip
import re
import warnings
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice, takewhile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...treebanks.support.errors import DataError
from ...treebanks.support.extras import require
from ...treebanks.support.guard import note_input
from ...treebanks.support.limits import MAX_CHARACTERS

Floats = NDArray[np.floating]
MAX_VECTORS = 200_000
_LINES_TO_TELL_BY = 4  # a binary vector may happen to hold some line ends
_VALUE_BYTES = 4
_HEADER = re.compile(rb"\s*\d+\s+(\d+)\s*")
_NUMBER = re.compile(rb"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_FRACTION = re.compile(rb"-?\d\.\d\d+([eE][-+]?\d+)?")  # a value too many, rather than the end of a name
_PLAIN = re.compile(rb"[\t\n\r -~]*")
_CONTROL = re.compile(rb"[\0-\x1f]")
_Entry = tuple[str, Floats]  # the word is empty if it is damaged


def read_vectors(file: str) -> tuple[list[str], Floats]:
    """The first words and their vectors. Damaged words are passed over, and counted."""
    note_input(file)
    try:
        with closing(_entries(file)) as found:
            entries = list(islice(found, MAX_VECTORS))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DataError(file, 0, f"this file is not whole ({error}); copy or pack it again") from None
    whole = [entry for entry in entries if entry[0]]
    if not whole:
        raise DataError(file, 0, "there is no vector here; give a file in word2vec's format")
    if damaged := len(entries) - len(whole):
        warnings.warn(
            f"{file}: passed over {damaged:,} of {len(entries):,} words, which are cut or empty", stacklevel=2
        )
    return [word for word, _ in whole], np.array([vector for _, vector in whole])


def _entries(file: str) -> Generator[_Entry, None, None]:
    with gzip.open(file) if file.lower().endswith(".gz") else Path(file).open("rb") as stream:
        lines = iter(lambda: stream.readline(MAX_CHARACTERS), b"")
        first = next(lines, b"").removeprefix(codecs.BOM_UTF8)
        if b"\0" in first:
            raise DataError(file, 1, _why_not_text(first))
        if b"\r" in first.rstrip():
            raise DataError(file, 1, "the lines here end as on old Macs; save the file with Unix or Windows line ends")
        header = _HEADER.fullmatch(first)
        if not header:
            yield from _text(file, enumerate(chain([first], lines), 1), 0)
            return
        size = int(header[1])
        ahead = list(islice(lines, _LINES_TO_TELL_BY))
        if ahead and _is_binary(ahead, size):
            yield from _binary(file)
        else:
            yield from _text(file, enumerate(chain(ahead, lines), 2), size)


def _why_not_text(line: bytes) -> str:
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or line[1:4:2] == b"\0\0":
        return "this is not UTF-8, but seems to be UTF-16; save the file as UTF-8"
    return "this is in no format of word2vec; give its .vec or .txt"


def _is_binary(lines: list[bytes], size: int) -> bool:
    """Whether the first vector is four bytes for each value, rather than numbers written out."""
    if 0 < size <= _numbers_at_end(lines[0].split()):
        return False
    values = b"".join(lines).partition(b" ")[2][: _VALUE_BYTES * size]
    return len(values) == _VALUE_BYTES * size and not _PLAIN.fullmatch(values)


def _numbers_at_end(fields: list[bytes]) -> int:
    return len(list(takewhile(_NUMBER.fullmatch, reversed(fields[1:]))))


def _decoded(word: bytes) -> str | None:
    """Empty if its last letter is cut, as word2vec leaves a long word. None if it is not UTF-8."""
    try:
        text, length = codecs.utf_8_decode(word, "strict", False)
    except UnicodeDecodeError:
        return None
    return text if length == len(word) else ""


def _text(file: str, lines: Iterator[tuple[int, bytes]], size: int) -> Iterator[_Entry]:
    """A line's last fields are its values, so a word may have spaces."""
    for number, line in lines:
        fields = line.split()
        if not fields:
            continue
        size = size or _numbers_at_end(fields)
        start = len(fields) - size
        word = _decoded(b" ".join(fields[: max(start, 1)]))
        if word is None:
            raise DataError(file, number, "this is not UTF-8 text; save the file as UTF-8")
        try:
            vector = np.array(fields[max(start, 1) :], np.float32)
        except ValueError:
            raise DataError(file, number, "write a word, and then numbers such as -0.25") from None
        has_value_too_many = start > 1 and _FRACTION.fullmatch(fields[start - 1])
        if start == 0 and line[:1].isspace():  # the word is itself a space
            yield "", vector
        elif 0 < size == len(vector) and np.isfinite(vector).all() and not has_value_too_many:
            yield word, vector
        else:
            name = fields[0].decode(errors="replace")
            raise DataError(file, number, f"'{name}' needs {size or 'some'} finite numbers after it, such as -0.25")


def _binary(file: str) -> list[_Entry]:
    path = str(Path(file).resolve())  # gensim would fetch an address
    load = require("gensim.models", "parsers").KeyedVectors.load_word2vec_format
    try:
        vectors = load(path, binary=True, limit=MAX_VECTORS, unicode_errors="surrogateescape")
    except (ValueError, EOFError) as error:
        raise DataError(file, 1, f"this is not in word2vec's binary format ({error}); try its text format") from None
    entries: list[_Entry] = []
    for key, vector in zip(vectors.index_to_key, vectors.vectors):
        spelling = (key or "").encode(errors="surrogateescape")
        word = _decoded(spelling)
        if word is None or _CONTROL.search(spelling):
            # A space in the word before made its vector start too early, and the rest of that has run into this word.
            word = ""
            if entries:
                entries[-1] = ("", vector)
        entries.append((word, vector))
    if not all(np.isfinite(vector).all() for word, vector in entries if word):
        raise DataError(file, 1, "not all values here are finite numbers; check the file, or try its text format")
    return entries
