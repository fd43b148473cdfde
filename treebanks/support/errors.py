"""The errors that users see: each says where, what is wrong, and what to do."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Value = TypeVar("Value")
_NAMES_ELSEWHERE = {"deprel": "relation", "feats": "feature"}  # CoNLL-U's, which other tools use
_CHOICES_SHOWN = 50
_EXCERPT_CHARACTERS = 40
_TRUSTED_LETTERS = 3  # people seldom get the start of a name wrong


class UsageError(ValueError):
    """A request that cannot be met, whatever the files hold."""


class DataError(ValueError):
    """A fault in a file. `text` is the source of the bad sentence, where reading can go on without it."""

    def __init__(self, file: str, line: int, problem: str, text: str = "") -> None:
        super().__init__(file, line, problem, text)
        self.file = file
        self.line = line
        self.problem = problem
        self.text = text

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
    if (ours := _NAMES_ELSEWHERE.get(str(typed).lower())) in spellings:
        return f"did you mean '{ours}'?"
    if near := difflib.get_close_matches(str(typed).lower(), spellings, n=5, cutoff=0.5):
        best = max(near, key=lambda choice: len(os.path.commonprefix([choice, typed.lower()[:_TRUSTED_LETTERS]])))
        return f"did you mean '{spellings[best]}'?"
    if not spellings:
        return "there are none yet"
    return f"choose from {first_few(list(spellings.values()), _CHOICES_SHOWN)}"


def first_few(names: list[str], most: int) -> str:
    shown = ", ".join(names[:most])
    return f"{shown} ..." if len(names) > most else shown


def plural(count: int, noun: str, ending: str = "s") -> str:
    """The count with its noun: 1 word, 2,000 words."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}{ending}"


def excerpt(text: str) -> str:
    """A short quotation of a file's text, with invisible characters spelled out."""
    text = text.strip(" \t\n")
    if len(text) > _EXCERPT_CHARACTERS:
        text = text[:_EXCERPT_CHARACTERS] + "..."
    return repr(text)
