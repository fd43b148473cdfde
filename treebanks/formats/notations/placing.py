"""Which part of a sentence's text each leaf spells, where the leaves have only morphemes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .hangul import Spelling

_TOKEN = re.compile(r"[^ ]+")
_SLACK = 12  # by how many characters a word and its morphemes may differ in length
_PATHS_KEPT = 8
# What speaks against a reading. One that keeps the line's own words, and all their letters, costs nothing.
_CONTRACTED = 1
_CUT_AT_SYMBOL = 2
_CUT_BETWEEN_LETTERS = 6
_WITH_SPACE = 10
_UNLIKE = 20


class Span(NamedTuple):
    start: int
    end: int
    is_unlike: bool = False  # it differs from the morphemes by more than contraction does


class Misfit(NamedTuple):
    """The first leaf that has no word, and the text from there on."""

    leaf: int
    rest: str


class _Path(NamedTuple):
    cost: int
    span: Span
    before: "_Path | None"


def place_words(spellings: list[Spelling], text: str) -> list[Span] | Misfit:
    """A span for each leaf. Together they cover the text, whose words are one space apart."""
    tokens = text.split()
    if len(tokens) == len(spellings) and all(map(Spelling.fits, spellings, tokens)):
        return [Span(*token.span()) for token in _TOKEN.finditer(text)]
    paths = [_Path(0, Span(0, 0), None)]
    for number, spelling in enumerate(spellings):
        longer = _extended(paths, spelling, text)
        if not longer:
            return Misfit(number, text[paths[0].span.end :])
        paths = longer
    path: _Path | None = next((path for path in paths if path.span.end == len(text)), None)
    if path is None:
        return Misfit(len(spellings), text[paths[0].span.end :])
    spans = []
    while path.before:
        spans.append(path.span)
        path = path.before
    return spans[::-1]


def _extended(paths: list[_Path], spelling: Spelling, text: str) -> list[_Path]:
    """The cheapest ways to go on by one leaf, each to another place."""
    best: dict[int, _Path] = {}
    for path in paths:
        start = path.span.end
        if text.startswith(" ", start):
            start += 1
        for cost, span in _readings(spelling, text, start):
            if span.end not in best or path.cost + cost < best[span.end].cost:
                best[span.end] = _Path(path.cost + cost, span, path)
    return sorted(best.values(), key=lambda path: path.cost)[:_PATHS_KEPT]


def _readings(spelling: Spelling, text: str, start: int) -> Iterator[tuple[int, Span]]:
    size = len(spelling.text)
    for end in range(start + max(1, size - _SLACK), min(start + size + _SLACK, len(text)) + 1):
        word = text[start:end]
        if word.endswith(" "):
            continue
        cost = _cost_of_cut(text, end)
        if " " in word:
            if cost < _CUT_BETWEEN_LETTERS and _fits_with_spaces(spelling, word):
                yield cost + _WITH_SPACE, Span(start, end)
        elif word == spelling.text:
            yield cost, Span(start, end)
        elif spelling.fits(word):
            yield cost + _CONTRACTED, Span(start, end)
        elif cost < _CUT_BETWEEN_LETTERS and spelling.resembles(word):
            yield cost + _UNLIKE, Span(start, end, is_unlike=True)


def _cost_of_cut(text: str, end: int) -> int:
    if end == len(text) or text[end] == " ":
        return 0
    return _CUT_BETWEEN_LETTERS if text[end - 1].isalnum() and text[end].isalnum() else _CUT_AT_SYMBOL


def _fits_with_spaces(spelling: Spelling, word: str) -> bool:
    """A contracted word may have one space, between two of its morphemes."""
    if word.replace(" ", "") == spelling.text:
        return True
    left, _, right = word.partition(" ")
    morphemes = spelling.morphemes
    if " " in right or len(morphemes) > _SLACK or len(word) > len(spelling.text) + 1:
        return False
    cuts = range(1, len(morphemes))
    return any(Spelling(morphemes[:cut]).fits(left) and Spelling(morphemes[cut:]).fits(right) for cut in cuts)
