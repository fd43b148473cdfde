"""A quick look at a block of CoNLL-U, which lets `copy` pass it on without making a sentence of it."""

import re

from ..model.arcs import has_cycle
from ..model.checks import deps_problem
from ..support.memo import lazy_pattern
from . import conll

# A word's ID, its HEAD, and its DEPS unless that only repeats the HEAD. A match that runs over a line break leaves too
# few matches, so the cells need not stop there, which would be slower.
_WORD = lazy_pattern(
    r"\n([0-9]++)\t[^\t]++\t[^\t]++\t[^\t]++\t[^\t]++\t[^\t]++\t(?:([0-9]++)|_)\t[^\t]++\t"
    r"(?:_|\2:[^\s:|][^\s|]*+|([^\t]++))\t[^\t\n]++$",
    re.MULTILINE,
)
# A range's first and last word, if it stands just above the first
_RANGE = lazy_pattern(
    r"\n([1-9][0-9]{0,2})-([1-9][0-9]{0,2})\t[^\t\n]++\t_\t_\t_\t[^\t\n]++\t_\t_\t_\t[^\t\n]++(?=\n\1\t)"
)
_MOST_WORDS = 999
_IDS = tuple(str(number) for number in range(1, _MOST_WORDS + 1))
_HEADS = {"": 0} | {str(number): number for number in range(_MOST_WORDS + 1)}


def is_surely_sound(text: str) -> bool:
    """Whether the block has no fault, and would be written just as it is. What is unusual gets a no."""
    rows = "\n" + text[conll.end_of_tidy_comments(text) :]
    words = _WORD.findall(rows)
    if not words or conll.is_padded(rows) or ('"' in rows and conll.QUOTED_BY_SPREADSHEET in rows):
        return False
    other_rows = rows.count("\n") - len(words)
    if other_rows and not _has_sound_ranges(rows, other_rows, len(words)):
        return False
    ids, heads, enhanced = zip(*words)
    if ids != _IDS[: len(words)] or not _can_be_a_tree(heads):
        return False
    return not any(enhanced) or not any(
        deps_problem(deps, (word, 0), len(words), set()) for word, deps in enumerate(enhanced, 1) if deps
    )


def _has_sound_ranges(rows: str, count: int, words: int) -> bool:
    ranges = _RANGE.findall(rows)
    covered = 0
    for first, last in ranges:
        if not covered < int(first) < int(last) <= words:
            return False
        covered = int(last)
    return len(ranges) == count


def _can_be_a_tree(heads: tuple[str, ...]) -> bool:
    try:
        numbers = [0, *map(_HEADS.__getitem__, heads)]
    except KeyError:
        return False
    return max(numbers) <= len(heads) and heads.count("0") <= 1 and not has_cycle(numbers)
