"""No job replaces a file that it reads. Whatever reads a user's file notes it here, and whatever writes one asks.

Files are known by device and inode, so a folder, a link or a redirected stream hides nothing.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from .errors import UsageError, require_type

PathLike = str | os.PathLike[str]
File = PathLike | int  # a path, or an open descriptor
STANDARD_STREAM = "-"
_STREAM_NAMES: dict[File, str] = {0: "standard input", 1: "standard output"}
_Identity = tuple[int, int]


class _Job(NamedTuple):
    inputs: dict[_Identity, File]
    outputs: dict[_Identity, File]


_running: ContextVar[_Job | None] = ContextVar("job", default=None)


@contextmanager
def keeping_inputs(*outputs: File | None) -> Iterator[None]:
    """A job that will write these files. It is refused as soon as it meets one of them among its inputs.

    A job inside another is part of it. An output that is not named here is checked when it is opened.
    """
    named = [output for output in outputs if output is not None and output != STANDARD_STREAM]
    for output in named:
        require_type(output, str | os.PathLike | int, "the name of a file")
    _require_different(named)
    job = _running.get() or _Job({}, {})
    token = _running.set(job)
    try:
        for output in named:
            check_output(output)
            if identity := _identity(output):
                job.outputs[identity] = output
        yield
    finally:
        _running.reset(token)


@contextmanager
def unguarded() -> Iterator[None]:
    """For work that is meant to rewrite what it reads, since the user asked for that or nothing is lost."""
    token = _running.set(None)
    try:
        yield
    finally:
        _running.reset(token)


def note_input(path: PathLike) -> None:
    """The running job, if there is one, reads this file."""
    job = _running.get()
    file: File = 0 if path == STANDARD_STREAM else path
    if job and (identity := _identity(file)):
        job.inputs[identity] = file
        if identity in job.outputs:
            _refuse_if_same(file, job.outputs[identity])


def check_output(output: File) -> None:
    """Refuse to write over a file that the running job has read."""
    job = _running.get()
    if job and (identity := _identity(output)) in job.inputs:
        _refuse_if_same(job.inputs[identity], output)


def same_file(first: File, second: File) -> bool:
    identity = _identity(first)
    return identity is not None and identity == _identity(second)


def _identity(file: File) -> _Identity | None:
    """None for what is no regular file: nothing is lost by writing to a terminal or a pipe."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _refuse_if_same(source: File, output: File) -> None:
    """Both are looked up again, since a removed file's inode may have gone to another."""
    if same_file(source, output):
        read, written = (_STREAM_NAMES.get(file) or f"'{file}'" for file in (source, output))
        other_name = "" if read == written else f" ({read})"
        raise UsageError(f"writing to {written} would replace an input file{other_name}; name another file")


def _require_different(outputs: list[File]) -> None:
    paths = [output for output in outputs if not isinstance(output, int)]
    places = set()
    for path in paths:
        place = os.path.realpath(path)
        if place in places:
            raise UsageError(f"two results would both be written to '{path}'; give each its own name")
        places.add(place)
