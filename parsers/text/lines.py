"""Which line ends of raw text end a sentence, and which only wrap a paragraph."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from .spans import STOPS

_WINDOW = 1000  # lines that are judged together
_NEARLY = 0.8  # a line is full if the next word would take it past this share of the width
_OVERLONG = 1.15  # a line that is so much longer than the width was not wrapped with the others
_WIDEST = 200  # no text is wrapped at more columns
_USUAL_WIDTH = 60  # nor usually at fewer
_ENOUGH = 3  # full lines without a stop, to be sure that text is wrapped
_FINISHED = re.compile(rf"[{STOPS}][\W_]{{0,6}}$")
_ANY_STOP = re.compile(f"[{STOPS}]")
_LEAST_CLOSINGS = 2
_CLOSING_SHARE = 0.15


class Line(NamedTuple):
    number: int
    text: str  # without space at its ends; a blank line has none


class _Break(NamedTuple):
    """The end of a line before another."""

    length: int
    reach: int  # how long the line would be with the next word
    is_open: bool  # it has no final stop
    may_close: bool  # a sentence could end in its last word
    next_letter: str

    def is_full(self, width: int) -> bool:
        return width <= _WIDEST and self.reach > _NEARLY * width and self.length <= _OVERLONG * width

    @property
    def surely_runs_on(self) -> bool:
        return self.is_open and self.next_letter.islower()


def closing_words(sentences: Iterable[Sequence[str]]) -> list[str]:
    """The words that often stand last in a sentence, but for its punctuation."""
    uses: Counter[str] = Counter()
    closings: Counter[str] = Counter()
    for forms in sentences:
        words = [form for form in forms if form[0].isalnum()]
        uses.update(words)
        closings.update(words[-1:])
    return [word for word, count in closings.items() if count >= max(_LEAST_CLOSINGS, _CLOSING_SHARE * uses[word])]


def passages(lines: Iterable[Line], may_close: Callable[[str], bool]) -> Iterator[list[Line]]:
    """Runs of lines that wrapping has cut apart. A sentence ends at the end of each run."""
    source = iter(lines)
    window = list(islice(source, _WINDOW))
    while window:
        found = list(_passages_in(window, may_close))
        more = list(islice(source, _WINDOW))
        held = []
        if more and window[-1].text:  # the last run may go on, so its last sentence is judged again
            last = found.pop()
            ends = [place for place, line in enumerate(last[:-1], 1) if _FINISHED.search(line.text)]
            cut = max(ends, default=0) if len(last) >= _WINDOW else 0
            if len(last) - cut >= _WINDOW:
                cut = len(last)
            found.append(last[:cut])
            held = last[cut:]
        yield from filter(None, found)
        window = held + more


def _passages_in(window: list[Line], may_close: Callable[[str], bool]) -> Iterator[list[Line]]:
    paragraphs = [list(lines) for has_text, lines in groupby(window, lambda line: bool(line.text)) if has_text]
    breaks = [[_break(a.text, b.text, may_close) for a, b in zip(lines, lines[1:])] for lines in paragraphs]  # noqa: RUF007
    width = _width(window)
    all_wrapped = _is_surely_wrapped([found for some in breaks for found in some], width, _has_stop(window))
    for lines, of_lines in zip(paragraphs, breaks):
        joins = _joins(lines, of_lines)
        if all_wrapped:  # a paragraph may still have a width of its own
            joins = [is_joined or _is_wrapped(found, width) for found, is_joined in zip(of_lines, joins)]
        passage = [lines[0]]
        for line, is_joined in zip(lines[1:], joins):
            if not is_joined:
                yield passage
                passage = []
            passage.append(line)
        yield passage


def _break(line: str, following: str, may_close: Callable[[str], bool]) -> _Break:
    reach = len(line) + 1 + len(following.split(maxsplit=1)[0])
    length = len(line) if " " in line else 0  # a long address cannot be wrapped
    return _Break(length, reach, not _FINISHED.search(line), may_close(line.rsplit(maxsplit=1)[-1]), following[0])


def _width(lines: list[Line]) -> int:
    """The longest tenth of the lines do not count, since a title may be among them; nor does a long address."""
    lengths = sorted([len(line.text) for line in lines if " " in line.text] or [len(line.text) for line in lines])
    return lengths[-1 - (len(lengths) + 6) // 10]


def _is_wrapped(found: _Break, width: int) -> bool:
    """In text that surely is."""
    return found.is_full(width) or (found.surely_runs_on and found.reach > width / 2)


def _has_stop(lines: list[Line]) -> bool:
    return any(_ANY_STOP.search(line.text) for line in lines)


def _is_surely_wrapped(breaks: list[_Break], width: int, has_stop: bool) -> bool:
    """Most lines without a stop are full, and most of those do not look like the end of a sentence."""
    unfinished = [found for found in breaks if found.is_open]
    full = [found for found in unfinished if found.is_full(width)]
    like_ends = sum(found.may_close or found.next_letter.isupper() for found in full)
    return has_stop and len(full) >= _ENOUGH and 3 * len(full) >= 2 * len(unfinished) and 2 * like_ends <= len(full)


def _joins(lines: list[Line], breaks: list[_Break]) -> list[bool]:
    """For a paragraph by itself."""
    width = _width(lines)
    has_stop = _has_stop(lines)
    full = [found.is_full(width) for found in breaks]
    if _is_surely_wrapped(breaks, width, has_stop):
        return [_is_wrapped(found, width) for found in breaks]
    unfinished = [is_full for found, is_full in zip(breaks, full) if found.is_open]
    if 2 * sum(unfinished) < len(unfinished) or not (has_stop or width >= _USUAL_WIDTH):
        return [False] * len(breaks)
    if not has_stop or _looks_like_a_list(lines, breaks, width):
        return [is_full and found.surely_runs_on for found, is_full in zip(breaks, full)]
    return [is_full and _runs_on(found, width) for found, is_full in zip(breaks, full)]


def _looks_like_a_list(lines: list[Line], breaks: list[_Break], width: int) -> bool:
    """Several lines all start with a capital; or they are short, and most end in a stop."""
    if len(lines) < _ENOUGH:
        return False
    finished = sum(not found.is_open for found in breaks)
    return all(line.text[0].isupper() for line in lines) or (width < _USUAL_WIDTH and 3 * finished >= 2 * len(breaks))


def _runs_on(found: _Break, width: int) -> bool:
    if not found.is_open:
        return False
    if found.next_letter.islower():
        return True
    if width < _USUAL_WIDTH and (found.next_letter.isupper() or found.reach <= width):
        return False
    return not found.may_close
