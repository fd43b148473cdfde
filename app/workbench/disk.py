"""Noticing that a file has changed under the workbench."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

Stamp = list[tuple[int, int, int] | None]


class ConflictError(ValueError):
    """An edit was made on something that has changed since the page last saw it."""


def stamp(paths: Iterable[Path]) -> Stamp:
    found = (path.stat() if path.exists() else None for path in paths)
    return [status and (status.st_mtime_ns, status.st_size, status.st_ino) for status in found]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
