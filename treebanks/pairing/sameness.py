"""When two sentences have the same words, and the errors that say where two files part."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..model.sentences import Sentence, comparable
from ..model.trees import Tree
from ..support.errors import DataError, excerpt
from ..support.memo import lazy_pattern

Item = Sentence | Tree
Spelling = tuple[str, ...]
THE_END = "(the end)"
_SPACES = lazy_pattern("[ \xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")


def letters_of(form: str) -> str:
    """What a token adds to the text by which files are lined up."""
    return comparable(_SPACES.sub("", form)) or " "


class PartedError(DataError):
    """Two files that should have the same text do not."""


class Share(NamedTuple):
    """How much of one file the other has too."""

    shared_words: int
    words: int
    shared_sentences: int  # wholly or in part
    sentences: int

    @classmethod
    def of(cls, shared: Sequence[Item], whole: Sequence[Item]) -> "Share":
        return cls(sum(len(item.forms) for item in shared), sum(len(i.forms) for i in whole), len(shared), len(whole))

    def __str__(self) -> str:
        percent = 10_000 * self.shared_words // (self.words or 1) / 100  # rounded down: 100 means all
        words = f"{self.shared_words:,} of {self.words:,} words ({percent:.2f}%)"
        return f"{words}, in {self.shared_sentences:,} of {self.sentences:,} sentences"


def spelling(forms: Iterable[str]) -> Spelling:
    """Equal for the same words, in whichever normal form of Unicode they are written."""
    return tuple(map(comparable, forms))


def first_difference(first: Sequence[str], second: Sequence[str]) -> tuple[str, str] | None:
    """The first two forms that are not the same word."""
    for ours, theirs in zip_longest(first, second, fillvalue=THE_END):
        if ours != theirs and comparable(ours) != comparable(theirs):
            return ours, theirs
    return None


def require_same_words(gold: Item, system: Item, number: int, role: str = "gold") -> None:
    """`number` counts sentences from 1, and `role` is what the error calls the first one's file."""
    if difference := first_difference(gold.forms, system.forms):
        raise parted(gold, system, number, *difference, role)


def ended_early(item: Item, number: int, other_role: str) -> DataError:
    problem = f"the {other_role} file ends before {_describe(item, number)}; give files with the same sentences"
    return PartedError(item.file, item.line, problem)


def parted(gold: Item, system: Item, number: int, ours: str, theirs: str, role: str = "gold") -> DataError:
    where = f"the {role} file"
    if gold.file:
        where += f" ({gold.file}:{gold.line})"
    problem = f"the files part at {_describe(gold, number)}: {excerpt(theirs)} here, but {excerpt(ours)} in {where}"
    return PartedError(system.file, system.line, f"{problem}; give files with the same text in the same order")


def _describe(item: Item, number: int) -> str:
    return f"sentence {number} ({item.id})" if item.id else f"sentence {number}"
