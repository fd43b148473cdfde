"""The program's entry: its commands, and how errors end it. Commands import their libraries only when they run."""

import gc
import io
import os
import signal
import sys
import warnings
from typing import Annotated

import typer

from . import convert, evaluate, files, parse, rules, serve
from .options import new_app, say

app = new_app("Convert phrase-structure treebanks to dependencies by readable rules, and measure the result.")
for commands in (convert.commands, files.commands, evaluate.commands, parse.commands, serve.commands):
    app.add_typer(commands)
app.add_typer(rules.commands, name="rules")


def _print_version(wanted: bool) -> None:
    if wanted:
        from ..treebanks import VERSION

        print(f"treewright {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    for stream, errors in [(sys.stdout, "surrogateescape"), (sys.stderr, "backslashreplace")]:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")
    warnings.showwarning = lambda message, *_, **__: say(f"Note: {message}")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that temporary files are removed
    gc.set_threshold(100_000)  # trees hold no cycles, and looking for some costs a tenth of the time
    try:
        app(_spread(sys.argv[1:]))
    except (ValueError, OSError) as error:
        sys.exit(_explain(error))


def _spread(arguments: list[str]) -> list[str]:
    """Let `train` take several files after one --train or --dev, which the option parser cannot do by itself."""
    spread: list[str] = []
    for argument in arguments:
        if arguments[0] == "train" and spread[-2:-1] in (["--train"], ["--dev"]) and not argument.startswith("-"):
            spread.append(spread[-2])
        spread.append(argument)
    return spread


def _explain(error: ValueError | OSError) -> int:
    """Print an error that the user can mend, and give the exit status."""
    from ..treebanks import DataError, UsageError

    if isinstance(error, OSError):
        say(f"{error.filename or 'treewright'}: {error.strerror or error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # what is still buffered cannot be written
    elif isinstance(error, DataError | UsageError):
        say(str(error))
    else:
        raise error
    return 2 if isinstance(error, UsageError) else 1
