"""Noticing that a file has changed under the workbench."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

Stamp = list[tuple[int, int, int] | None]


class ConflictError(ValueError):
    """An edit was made on something that has changed since the page last saw it."""


def stamp(paths: Iterable[Path]) -> Stamp:
    found = (path.stat() if path.exists() else None for path in paths)
    return [own and (own.st_mtime_ns, own.st_size, own.st_ino) for own in found]


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
