"""The errors that users see: each says where, what is wrong, and what to do."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Value = TypeVar("Value")


class UsageError(ValueError):
    """A request that cannot be met, whatever the files hold."""


class DataError(ValueError):
    """A fault in a file. `text` is the source of the bad sentence, where reading can go on without it."""

    def __init__(self, file: str, line: int, problem: str, text: str = "") -> None:
        super().__init__(file, line, problem, text)
        self.file, self.line, self.problem, self.text = file, line, problem, text

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.problem}" if place else self.problem


ErrorHandler = Callable[[DataError], None]


def stop(error: DataError) -> None:
    """The default handler: the first bad sentence ends the work."""
    raise error


def require_type(value: Value, kind: Any, wanted: str) -> Value:
    """For arguments of the public functions, whose mistakes would else show far away, or not at all."""
    if not isinstance(value, kind):
        raise UsageError(f"expected {wanted}, but got {type(value).__name__} {excerpt(str(value))}")
    return value


def several(values: Any, kind: Any, wanted: str) -> Iterable[Any]:
    """Values of this kind. One by itself stands for a list of one, so a string is never taken for its letters."""
    if isinstance(values, kind):
        return [values]
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        require_type(values, kind, wanted)
    return (require_type(value, kind, wanted) for value in values)


def suggest(typed: str, valid: Iterable[str]) -> str:
    """Advice for a misspelling: the nearest valid spelling, else the choices."""
    import difflib

    spellings = {choice.lower(): choice for choice in sorted(valid)}
    if near := difflib.get_close_matches(str(typed).lower(), spellings, n=5, cutoff=0.5):
        # People seldom get the start of a name wrong.
        best = max(near, key=lambda choice: len(os.path.commonprefix([choice, typed.lower()])[:3]))
        return f"did you mean '{spellings[best]}'?"
    choices = list(spellings.values())
    return f"choose from {', '.join(choices[:50])}{' ...' * (len(choices) > 50)}" if choices else "there are none yet"


def excerpt(text: str) -> str:
    """A short quotation of a file's text, with invisible characters spelled out."""
    text = text.strip(" \t\n")
    return repr(text if len(text) <= 40 else text[:40] + "...")
