"""Noticing that a file has changed under the workbench."""

import time
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from ...treebanks.files.folders import visible_files

Stamp = list[tuple[int, ...] | None]
_SECONDS_FOR_A_RENAME = 0.2


def _files_under(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the files in it."""
    return [file for path in paths for file in (visible_files(path) if path.is_dir() else [path])]


def stamp(paths: Iterable[Path]) -> Stamp:
    return list(map(_stamp_of, _files_under(paths)))


def _stamp_of(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def settled_stamp(paths: list[Path], earlier: Stamp) -> Stamp:
    """While an editor saves a file, it may be gone or empty for a moment."""
    now = stamp(paths)
    if any(old and old != new and not (new and new[2]) for old, new in zip(earlier, now)):
        time.sleep(_SECONDS_FOR_A_RENAME)
        return stamp(paths)
    return now


def digest(value: object) -> str:
    return sha256(str(value).encode(errors="surrogatepass")).hexdigest()[:16]
