"""Finding out before hours of work that a result cannot be written."""

from contextlib import suppress

from ...treebanks.support.streams import PathLike, replacing


class _Abandoned(Exception):
    pass


def require_writable(path: PathLike) -> None:
    """Start to write the file, and leave it as it was."""
    with suppress(_Abandoned), replacing(path):
        raise _Abandoned
