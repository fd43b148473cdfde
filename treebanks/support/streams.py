"""Text in and out: standard streams, .gz, and output that is never left half written."""

import errno
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any, TextIO

from .errors import DataError, ErrorHandler, UsageError, require_type
from .guard import STANDARD_STREAM as STANDARD_STREAM
from .guard import PathLike as PathLike
from .guard import check_output, note_input
from .limits import MAX_CHARACTERS, too_long

Waiting = list[tuple[Path, Path]]  # complete temporary files, each with the name that it is to take
_CHUNK_CHARACTERS = 1 << 17
_CHUNK_BYTES = 1 << 16
_DESCRIPTOR_FOLDER = re.compile(r"/dev/fd|/proc/.*/fd")


def as_path(path: PathLike) -> PathLike:
    return require_type(path, str | os.PathLike, "the name of a file")


def display_name(path: PathLike) -> str:
    return "<stdin>" if path == STANDARD_STREAM else os.fspath(path)


def plain_name(path: PathLike) -> Path:
    """The file's name without its folder and .gz."""
    name = Path(Path(as_path(path)).name)
    return name.with_suffix("") if name.suffix.lower() == ".gz" else name


def stem_and_extension(path: PathLike) -> tuple[str, str]:
    """Those of `plain_name`, the extension in small letters. A treebank may have a file for each sentence, and
    pathlib would take a good part of the time to read it."""
    stem, extension = os.path.splitext(os.path.basename(path))  # noqa: PTH119, PTH122
    if extension.lower() == ".gz":
        stem, extension = os.path.splitext(stem)  # noqa: PTH122
    return stem, extension.lower()


class Retyped(str):
    """A run of lines that the file spells otherwise: with other line ends, or byte-order marks."""

    typed: str


class Undecodable(Retyped):
    """A run of lines in which some bytes are no text. They stand in it as surrogates."""

    error: DataError


def read_chunks(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """A file's text in runs of whole lines, each ending in \\n. No encoding is UTF-8, where users cannot name one."""
    return strictly(read_leniently(path, encoding))


def with_start(chunks: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first run of lines, and all of them."""
    chunks = iter(chunks)
    start = next(chunks, "")
    return start, chain([start] if start else [], chunks)


def strictly(chunks: Iterable[str]) -> Iterator[str]:
    for chunk in chunks:
        if isinstance(chunk, Undecodable):
            raise chunk.error
        yield chunk


def _opening(path: PathLike) -> tuple[Callable[..., Any], PathLike | int, tuple[type[Exception], ...]]:
    """The function that opens a file, what to give it, and the errors that mean a damaged gzip file."""
    note_input(as_path(path))
    if os.fspath(path).lower().endswith(".gz"):
        import gzip
        import zlib

        return gzip.open, path, (gzip.BadGzipFile, EOFError, zlib.error)
    return open, os.dup(sys.stdin.fileno()) if path == STANDARD_STREAM else path, ()


def _not_whole(file: str, line: int, error: Exception) -> DataError:
    return DataError(file, line, f"this is not a whole gzip file ({error}); copy or pack it again")


def read_bytes(path: PathLike) -> Iterator[bytes]:
    """In pieces, for a format that names its own encoding."""
    opener, source, damaged = _opening(path)
    try:
        # Without a buffer, a small file opens in half the time; but a pipe might then give a few bytes at a time.
        is_plain_file = opener is open and not isinstance(source, int)
        with opener(source, "rb", 0) if is_plain_file else opener(source, "rb") as stream:
            while piece := stream.read(_CHUNK_BYTES):
                yield piece
    except damaged as error:
        raise _not_whole(display_name(path), 0, error) from None


def read_leniently(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """As `read_chunks`, but a run with bad bytes comes as `Undecodable`."""
    opener, source, damaged = _opening(path)
    name, line = display_name(path), 1
    advice = "save the file as UTF-8"
    if encoding:
        advice += ", or name its encoding with --encoding (such as utf-16 or cp1256)"
    encoding = encoding or "utf-8"
    try:
        with opener(source, "rt", encoding=encoding, errors="surrogateescape", newline="") as stream:
            while chunk := stream.read(_CHUNK_CHARACTERS):
                rest = stream.readline(MAX_CHARACTERS)
                if len(rest) == MAX_CHARACTERS:
                    raise too_long(name, line + chunk.count("\n"))
                if line == 1 and _seems_utf16(chunk):
                    raise DataError(name, line, f"this is not {encoding} text, but seems to be UTF-16; {advice}")
                yield (chunk := _tidied(chunk + rest, DataError(name, line, f"this is not {encoding} text; {advice}")))
                line += chunk.count("\n")
    except LookupError:
        raise UsageError(f"unknown encoding '{encoding}'; try utf-8, utf-16 or cp1256") from None
    except UnicodeError:
        raise DataError(name, line, f"this is not {encoding} text; {advice}") from None
    except damaged as error:
        raise _not_whole(name, line, error) from None


def _tidied(typed: str, error: DataError) -> str:
    """`error` is that of a bad byte on the first line."""
    text = without_byte_order_marks(typed.replace("\r\n", "\n").replace("\r", "\n") if "\r" in typed else typed)
    if not text.endswith("\n"):
        text += "\n"
    chunk: Retyped
    if (bad := first_non_text(text)) >= 0:
        chunk = Undecodable(text)
        chunk.error = DataError(error.file, error.line + text.count("\n", 0, bad), error.problem)
    elif text != typed:
        chunk = Retyped(text)
    else:
        return text
    chunk.typed = typed
    return chunk


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Without their ends."""
    return lines_of(read_chunks(path, encoding))


def lines_of(chunks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(chunk.removesuffix("\n").split("\n") for chunk in chunks)


def decodable_lines(chunks: Iterable[str], on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    """The lines with their numbers. Each that has bad bytes goes to `on_error` instead."""
    number = 0
    for chunk in chunks:
        for line in lines_of([chunk]):
            number += 1
            if isinstance(chunk, Undecodable) and first_non_text(line) >= 0:
                on_error(DataError(chunk.error.file, number, chunk.error.problem, line))
            else:
                yield number, line


def without_byte_order_marks(text: str) -> str:
    """Files joined by `cat` have one at the start of inner lines too."""
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _seems_utf16(chunk: str) -> bool:
    return "\0" in chunk[:20]


def first_non_text(chunk: str) -> int:
    """Where the first undecodable byte or NUL stands, else -1."""
    nul = chunk.find("\0")
    try:
        chunk.encode("utf-16-le")
    except UnicodeEncodeError as error:
        return nul if 0 <= nul < error.start else error.start
    return nul


@contextmanager
def open_output(path: PathLike | None, waiting: Waiting | None = None) -> Iterator[TextIO]:
    """Write UTF-8 to standard output, or to a file that takes its name only when the block ends well."""
    if path is None or as_path(path) == STANDARD_STREAM:
        yield sys.stdout
        sys.stdout.flush()
        return
    with ExitStack() as stack:
        binary = stack.enter_context(replacing(path, waiting))
        if os.fspath(path).lower().endswith(".gz"):
            import gzip

            binary = gzip.GzipFile("", "wb", 6, binary, mtime=0)  # type: ignore[assignment]
        yield stack.enter_context(io.TextIOWrapper(binary, encoding="utf-8", newline="\n"))


def _is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe, or a name such as /dev/stdout, whose file the shell has opened for us."""
    if not path.is_file():
        return path.exists()
    while not _DESCRIPTOR_FOLDER.fullmatch(str(path.parent.resolve())):
        if not path.is_symlink():
            return False
        path = path.parent / path.readlink()
    return True


@contextmanager
def renaming_together() -> Iterator[Waiting]:
    """The files that wait in this list take their names when the block ends well. Else none does."""
    waiting: Waiting = []
    try:
        yield waiting
        for temporary, target in waiting:
            temporary.replace(target)
    finally:
        for temporary, _ in waiting:
            temporary.unlink(missing_ok=True)


@contextmanager
def replacing(path: PathLike, waiting: Waiting | None = None) -> Iterator[IO[bytes]]:
    """A temporary file that is renamed to `path` at the end. Devices and open streams are written directly."""
    check_output(path)
    if _is_stream(Path(path)):
        with Path(path).open("ab") as stream:
            yield stream
        return
    target = Path(path).resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))
    temporary = target.with_name(f".treewright-{os.urandom(6).hex()}.tmp")
    try:
        with renaming_together() if waiting is None else nullcontext(waiting) as files:
            files.append((temporary, target))
            with temporary.open("xb", buffering=0) as raw:
                if target.exists():
                    temporary.chmod(target.stat().st_mode)
                with open(raw.fileno(), "wb", closefd=False) as stream:
                    yield stream
                os.fsync(raw.fileno())
    except OSError as error:
        if error.errno and error.filename in (None, os.fspath(temporary)):
            error.filename = os.fspath(path)
        raise
