"""From the files and folders that the user names to the files to read."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..formats import format_of_extension, kind_of
from ..formats.detection import first_content, format_of_line, is_surely_treebank
from ..support.errors import DataError, first_few, several
from ..support.guard import note_input, unguarded
from ..support.streams import PathLike, plain_name, read_leniently

Paths = PathLike | Iterable[PathLike]
RAW_TEXT = "text"
_USUAL_EXTENSIONS = (".txt", ".tsv", ".conll")
# Copies that editors and this program leave, and what comes with a treebank
_NO_DATA = re.compile(
    r".*(~|\.(bak|old|orig|swp|tmp|rejected(-[0-9]+)?|md|ya?ml|json|html?|svg|pdf|png|py|sh|model|labels|zip))"
    r"|#.*#|(readme|licen[cs]e|copying)(\..*)?",
    re.IGNORECASE,
)
_NAMES_SHOWN = 5


def as_list(paths: Paths) -> list[PathLike]:
    return list(several(paths, str | os.PathLike, "the name of a file or folder, or a list of them"))


def find_files(
    paths: Paths, format: str | None = None, kind: type | None = None, encoding: str = "utf-8"
) -> list[PathLike]:
    """The files named, with each folder replaced by the treebank files in and under it, in name order.

    With the format "text", a folder stands for its files of raw text.
    """
    found: list[PathLike] = []
    for path in as_list(paths):
        found += _files_in(Path(path), format, kind, encoding) if Path(path).is_dir() else [path]
    for file in found:
        note_input(file)
    return found


def _files_in(folder: Path, format: str | None, kind: type | None, encoding: str) -> list[Path]:
    files = sorted(_walk(folder))
    belongs = {file: _belongs(file, format, kind, encoding) for file in files}
    if skipped := [str(file.relative_to(folder)) for file in files if not belongs[file]]:
        names = first_few(skipped, _NAMES_SHOWN)
        warnings.warn(f"{folder}: passed over {len(skipped)} of {len(files)} files: {names}", stacklevel=3)
    if not any(belongs.values()):
        what = "text" if format == RAW_TEXT else "treebank"
        raise DataError(str(folder), 0, f"no {what} file to use in this folder; name the files themselves")
    return [file for file in files if belongs[file]]


def _walk(folder: Path) -> Iterator[Path]:
    """The files that are not hidden. Links to folders are followed, each folder once."""

    def fail(error: OSError) -> None:
        raise error

    visited = set()
    for parent, folders, files in os.walk(folder, onerror=fail, followlinks=True):
        place = Path(parent).resolve()
        if place in visited:
            folders.clear()
            continue
        visited.add(place)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in files if not name.startswith("."))


def _belongs(file: Path, format: str | None, kind: type | None, encoding: str) -> bool:
    """Whether a file met in a folder is one to read. Its extension decides if it is a format's, else its text."""
    name = plain_name(file)
    found = format_of_extension(name.suffix)
    if not found:
        if _NO_DATA.fullmatch(name.name) or not file.is_file():
            return False
        usual = name.suffix.lower() in _USUAL_EXTENSIONS
        start = _start_of(file, encoding, usual)
        if start is None:
            return False
        found = _format_shown(start, anywhere=format not in (None, RAW_TEXT), loosely=usual and format != RAW_TEXT)
    if format == RAW_TEXT:
        return found is None
    wanted = kind_of(format) if format else kind
    return found is not None and wanted in (None, kind_of(found))


def _start_of(file: Path, encoding: str, is_text: bool) -> str | None:
    """None for a binary file. Looking into a file does not make it an input."""
    with unguarded():
        try:
            return next(read_leniently(file, encoding), "")
        except DataError:
            if is_text:
                raise
            return None


def _format_shown(start: str, anywhere: bool, loosely: bool) -> str | None:
    """Where the user has named a format, a header above the first sentence is no reason to pass a file over."""
    first = first_content(start)
    first_line = first[1] if first else ""
    if loosely and (format := format_of_line(first_line)):
        return format
    lines = map(str.strip, start.split("\n")) if anywhere else [first_line]
    return next((format_of_line(line) for line in lines if is_surely_treebank(line)), None)
