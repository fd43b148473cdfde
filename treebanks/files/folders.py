"""From the files and folders that the user names to the files to read."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..formats import FORMATS, XML, format_of_extension, is_xml, kind_of
from ..formats.detection import first_content, format_of_line, is_surely_treebank
from ..formats.signatures import format_of_xml, signed_format
from ..support.errors import DataError, first_few, several
from ..support.guard import note_input, unguarded
from ..support.memo import lazy_pattern
from ..support.streams import PathLike, plain_name, read_bytes, read_leniently, stem_and_extension
from .documents import decoded, with_format

Paths = PathLike | Iterable[PathLike]
RAW_TEXT = "text"
_USUAL_EXTENSIONS = (".txt", ".tsv", ".conll")
# Copies that editors and this program leave, and what comes with a treebank
_NO_DATA = lazy_pattern(
    r".*(~|\.(bak|old|orig|swp|tmp|rejected(-[0-9]+)?|md|ya?ml|json|html?|svg|pdf|png|py|sh|model|labels|zip))"
    r"|#.*#|(readme|licen[cs]e|copying)(\..*)?",
    re.IGNORECASE,
)
_NAMES_SHOWN = 5
_NUMBER = lazy_pattern("[0-9]+")
_MOST_DIGITS = 12
_BYTES_BEFORE_A_ROOT = 512


def as_list(paths: Paths) -> list[PathLike]:
    return list(several(paths, str | os.PathLike, "the name of a file or folder, or a list of them"))


def find_files(
    paths: Paths, format: str | None = None, kind: type | None = None, encoding: str = "utf-8", or_other: bool = False
) -> list[PathLike]:
    """The files named, with each folder replaced by the treebank files in and under it, in name order.

    With the format "text", a folder stands for its files of raw text. With `or_other`, a folder that has no file of the
    wanted kind stands for those of the other.
    """
    found: list[PathLike] = []
    for path in as_list(paths):
        is_folder = os.path.isdir(os.fspath(path) or ".")  # noqa: PTH112
        found += _files_in(Path(path), format, kind, encoding, or_other) if is_folder else [path]
    for file in found:
        note_input(file)
    return found


def _files_in(folder: Path, format: str | None, kind: type | None, encoding: str, or_other: bool) -> list[Path]:
    with unguarded():  # looking into a file does not make it an input
        held = {file: _held_by(file, format, encoding) for file in visible_files(folder)}
    wanted = _wanted(format, kind)
    if or_other and not format and wanted.isdisjoint(held.values()):
        wanted = _wanted(format, None)
    if skipped := [str(file.relative_to(folder)) for file, content in held.items() if content not in wanted]:
        names = first_few(skipped, _NAMES_SHOWN)
        warnings.warn(f"{folder}: passed over {len(skipped)} of {len(held)} files: {names}", stacklevel=3)
    if len(skipped) == len(held):
        what = "text" if format == RAW_TEXT else "treebank"
        raise DataError(str(folder), 0, f"no {what} file to use in this folder; name the files themselves")
    return [file for file, content in held.items() if content in wanted]


def _wanted(format: str | None, kind: type | None) -> set[str]:
    """What a file in a folder may hold, to be one to read."""
    if format == RAW_TEXT or is_xml(format):
        return {format or ""}
    if format:
        return {name for name in FORMATS if kind_of(name) is kind_of(format) and not is_xml(name)}
    return {name for name in FORMATS if kind in (None, kind_of(name))}


def visible_files(folder: Path) -> list[Path]:
    return sorted(_walk(folder), key=_rank)


def _rank(file: Path) -> tuple[str, ...]:
    """An XML file is often one numbered sentence, so 2.xml comes before 10.xml."""
    *folders, name = file.parts
    if name.endswith(XML):
        return *folders, _NUMBER.sub(lambda number: number[0].zfill(_MOST_DIGITS), name), name
    return file.parts


def _walk(folder: Path) -> Iterator[Path]:
    """The files that are not hidden. Links to folders are followed, each folder once."""

    def fail(error: OSError) -> None:
        raise error

    visited = set()
    for name, folders, files in os.walk(folder, onerror=fail, followlinks=True):
        parent = Path(name)
        place = parent.resolve()
        if place in visited:
            folders.clear()
            continue
        visited.add(place)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (parent / name for name in files if not name.startswith("."))


def _held_by(file: Path, format: str | None, encoding: str) -> str | None:
    """A format, "text", or None. The extension decides if it is a format's, else the text."""
    extension = stem_and_extension(file)[1]
    if extension == XML:
        if found := _format_of_document(file, encoding):
            return found
    elif found := format_of_extension(extension):
        return found
    if _NO_DATA.fullmatch(plain_name(file).name) or not file.is_file():
        return None
    usual = extension in _USUAL_EXTENSIONS
    start = _start_of(file, encoding, usual)
    if start is None:
        return None
    found = _format_shown(start, anywhere=format not in (None, RAW_TEXT), loosely=usual and format != RAW_TEXT)
    return found or (None if extension == XML else RAW_TEXT)


def _format_of_document(file: Path, encoding: str) -> str | None:
    """Most files show their root at once, and in letters that are the same in any encoding but UTF-16."""
    if not file.is_file():
        return None
    descriptor = os.open(file, os.O_RDONLY)
    try:
        found = format_of_xml(os.read(descriptor, _BYTES_BEFORE_A_ROOT).decode("latin-1"))
    finally:
        os.close(descriptor)
    with suppress(DataError):  # then it is named among the files that are passed over
        found = found or with_format(decoded(read_bytes(file), str(file), encoding))[0]
    return found


def _start_of(file: Path, encoding: str, is_text: bool) -> str | None:
    """None for a binary file."""
    try:
        return next(read_leniently(file, encoding), "")
    except DataError:
        if is_text:
            raise
        return None


def _format_shown(start: str, anywhere: bool, loosely: bool) -> str | None:
    """Where the user has named a format, a header above the first sentence is no reason to pass a file over."""
    if signed := signed_format(start):
        return signed
    first = first_content(start)
    first_line = first[1] if first else ""
    if loosely and (format := format_of_line(first_line)):
        return format
    lines = map(str.strip, start.split("\n")) if anywhere else [first_line]
    return next((format_of_line(line) for line in lines if is_surely_treebank(line)), None)
