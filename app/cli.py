"""The program's entry: its commands, and how errors end it. Commands import their libraries only when they run."""

import errno
import gc
import io
import os
import signal
import sys
import warnings
from collections import UserDict
from importlib import import_module
from typing import Any

from .commandline import Commands
from .commands.options import say

# Each command's module in `commands`, in the order of the help
_MODULES = {
    "convert": "convert",
    "search": "search",
    "cat": "files",
    "stats": "files",
    "show": "files",
    "validate": "validate",
    "audit": "validate",
    "release": "release",
    "score": "evaluate",
    "agree": "evaluate",
    "report": "evaluate",
    "encode": "labels",
    "decode": "labels",
    "train": "parse",
    "segment": "parse",
    "model": "parse",
    "parse": "parse",
    "experiment": "parse",
    "serve": "serve",
    "rules": "rules",
}


class _OnDemand(UserDict[str, Any]):
    """Imports a command's module only when the command is asked for. A module with a help text is a group."""

    def __getitem__(self, name: str) -> Any:
        commands = import_module(f".commands.{self.data[name]}", __package__).commands
        return commands if commands.help else commands.members[name]


COMMANDS = Commands(
    "Convert treebanks by readable rules; annotate, parse and measure them; release them as UD.", _OnDemand(_MODULES)
)
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # trees hold no cycles, and looking for some costs a tenth of the time
# As in `convert_files`. To go back to a lower number at its end would set off a search through all its caches.
_ALLOCATIONS_IN_A_CONVERSION = 1_000_000
_BAD_DATA = 1
_BAD_USAGE = 2
_SIGNALLED = 128  # shells add the signal's number to this
_BROKEN_PIPE = 141  # the status of other programs after `| head`
_ADVICE = {
    errno.ENOSPC: "free some space, or write elsewhere",
    errno.EDQUOT: "free some space, or write elsewhere",
    errno.EFBIG: "write elsewhere, or end the name in .gz",
    errno.EACCES: "check who may use the file and its folder",
    errno.EROFS: "write elsewhere",
    errno.ENOENT: "check the name, and that its folder is there",
}


def _prepare_process(command: str) -> None:
    for stream, errors in [(sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    warnings.showwarning = lambda message, *_, **__: say(f"Note: {message}")
    for name in "SIGTERM", "SIGHUP":  # like Ctrl-C, so that temporary files are removed
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _interrupt)
    gc.set_threshold(_ALLOCATIONS_IN_A_CONVERSION if command == "convert" else _ALLOCATIONS_BETWEEN_COLLECTIONS)


def main() -> None:
    _prepare_process(sys.argv[1] if len(sys.argv) > 1 else "")
    try:
        try:
            _run(sys.argv[1:])
        finally:
            gc.freeze()  # a last search for cycles would only delay the exit
            sys.stdout.flush()
    except KeyboardInterrupt as stopped:
        say("Stopped. No file was left half written.")
        sys.exit(_SIGNALLED + (stopped.args[0] if stopped.args else signal.SIGINT))
    except MemoryError:
        say("treewright: out of memory; split the input, or give fewer --jobs")
        sys.exit(_BAD_DATA)
    except (ValueError, OSError) as error:
        sys.exit(_explain(error))


def _run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        from ..treebanks.support.version import VERSION

        print(f"treewright {VERSION}")
    else:
        COMMANDS.run("treewright", arguments)


def _interrupt(number: int, _: object) -> None:
    raise KeyboardInterrupt(number)


def _explain(error: ValueError | OSError) -> int:
    """Print an error that the user can mend, and give the exit status."""
    from ..treebanks import DataError, UsageError

    if isinstance(error, OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # what is still buffered cannot be written
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        advice = f"; {_ADVICE[error.errno]}" if error.errno in _ADVICE else ""
        say(f"{error.filename or 'treewright'}: {error.strerror or error}{advice}")
    elif isinstance(error, DataError | UsageError):
        say(str(error))
    else:
        raise error
    return _BAD_USAGE if isinstance(error, UsageError) else _BAD_DATA
