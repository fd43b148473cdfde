"""Running the official UD validator, which is a separate program, and reading what it prints."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ....treebanks.support.errors import DataError, UsageError

_INSTALL = 'run: pip install --upgrade "udtools>=0.2.5"'
# An id has no space, but may have any other character.
_INCIDENT = re.compile(r"\[(?:File (\S+) )?Line (\d+)(?: Sent \S*)?\]: \[L(\d) (\w+) (\S+)\] (.*)", re.DOTALL)
_VERDICT = re.compile(r"\*\*\* (?:PASSED \*\*\*|FAILED \*\*\* with (\d+) errors)")
_NO_UPOS = re.compile(rb"^(\d+\t[^\t\n]*\t[^\t\n]*\t)_(?=\t)")
_STAND_IN = "NOUPOSGIVEN"


class Incident(NamedTuple):
    file: int  # its number among those validated
    line: int
    level: int
    is_warning: bool
    test: str
    message: str


class Run(NamedTuple):
    """`crash` is Python's last word, if the validator did not reach the end."""

    incidents: list[Incident]
    crash: str | None


def find_program() -> str:
    program = shutil.which("udvalidate", path=str(Path(sys.executable).parent)) or shutil.which("udvalidate")
    if not program:
        raise UsageError(f"the UD validator is not installed; {_INSTALL}")
    return program


def run_validator(program: str, files: list[Path], language: str, level: int) -> Run:
    """The files are scratch copies in one folder, each named by its number.

    From level 3, the validator reports a missing UPOS and then crashes on it under some relations, such as `det`.
    It is then run again with a made-up tag in each gap, which it reports alike.
    """
    run = _run(program, files, language, level)
    if run.crash and sum(map(_fill_missing_upos, files)):
        again = _run(program, files, language, level)
        incidents = [found._replace(message=found.message.replace(_STAND_IN, "_")) for found in again.incidents]
        return Run(incidents, again.crash)
    return run


def _fill_missing_upos(file: Path) -> bool:
    """Whether any word had none. An empty node may go without, and so gets none."""
    lines = file.read_bytes().split(b"\n")
    filled = [_NO_UPOS.sub(rb"\g<1>" + _STAND_IN.encode(), line) for line in lines]
    file.write_bytes(b"\n".join(filled))
    return filled != lines


def _run(program: str, files: list[Path], language: str, level: int) -> Run:
    names = [file.name for file in files]
    command = [program, f"--lang={language}", f"--level={level}", "--max-err=0", *names]
    environment = os.environ | {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, cwd=files[0].parent, capture_output=True, env=environment, stdin=subprocess.DEVNULL)
    lines = [line.removesuffix("\r") for line in done.stderr.decode(errors="replace").rstrip().split("\n")]
    incidents = list(_incidents(lines, names))
    verdict = _VERDICT.fullmatch(lines[-1])
    if not verdict:
        return Run(incidents, lines[-1] or f"exit status {done.returncode}")
    errors = sum(not incident.is_warning for incident in incidents)
    if errors != int(verdict[1] or 0):
        problem = f"it counts {verdict[1] or 0} errors, but {errors} could be read from its output"
        raise DataError("udvalidate", 0, f"{problem}; run it yourself on these files")
    return Run(incidents, None)


def _incidents(lines: list[str], names: list[str]) -> Iterator[Incident]:
    numbers = {name: number for number, name in enumerate(names)}
    for match in filter(None, map(_INCIDENT.fullmatch, lines)):
        name, line, level, kind, test, message = match.groups()
        if name and name not in numbers:
            raise UsageError(f"this UD validator is too old to tell several files apart; {_INSTALL}")
        yield Incident(numbers.get(name, 0), int(line), int(level), kind == "WARNING", test, message)
