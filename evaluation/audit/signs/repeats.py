"""Sequences of words that recur, and are annotated otherwise elsewhere."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..findings import Suggestion
from ..tallies import Ints, Tally, frequencies, keyed
from ..words import Words
from .mending import Mender
from .weighing import Remark, Sign, times

_LENGTHS = range(3, 6)
_CLEAR_MAJORITY = 2  # times as many, for a suggestion


class Variation(NamedTuple):
    """The rows that stand at one place in repeated sequences of one length, and the tally of their annotation."""

    length: int
    place: int
    rows: Ints
    tally: Tally


def repeated(words: Words, longest: int) -> Iterator[tuple[int, Ints, Ints]]:
    """For each length from 1: the first rows of the sequences that recur in it, and their keys."""
    starts = np.flatnonzero(words.is_word)
    keys = words.form.codes[starts]
    for length in range(1, longest + 1):
        recurs = frequencies(keys) > 1
        starts, keys = starts[recurs], keys[recurs]
        if not len(starts):
            return
        yield length, starts, keys
        goes_on = words.is_word[starts + length]
        starts = starts[goes_on]
        keys = keyed(keys[goes_on], words.form.codes[starts + length])


def elsewhere(words: Words, tally: Tally, index: int, rows: Ints) -> str:
    """Where the rival annotation is, and how often."""
    places = words.sentences_of(rows[tally.examples(index)])
    return f"in {places} ({times(tally.rivals[index])} that way, {times(tally.same[index])} this way)"


def _strongest(
    words: Words,
    variations: list[Variation],
    say: Callable[[int, int, Variation], tuple[str, Suggestion | None]],
) -> Sign:
    """Of a row's variations, that in which most others differ from it; in a tie the longest."""
    strength = np.zeros(len(words.rows))
    chosen = np.full(len(words.rows), -1)
    for number, variation in enumerate(variations):
        dissent = variation.tally.dissent()
        is_stronger = (dissent > 0) & (dissent >= strength[variation.rows])
        strength[variation.rows[is_stronger]] = dissent[is_stronger]
        chosen[variation.rows[is_stronger]] = number

    def remark(row: int) -> Remark | None:
        if chosen[row] < 0:
            return None
        length, place, rows, tally = variation = variations[chosen[row]]
        index = int(np.searchsorted(rows, row))
        difference, suggestion = say(row, rows[tally.rival(index)], variation)
        sequence = words.quoted(row - place, row - place + length - 1)
        text = f"in {sequence} this word is {difference} {elsewhere(words, tally, index, rows)}"
        return Remark(text, suggestion if tally.is_outnumbered(index, _CLEAR_MAJORITY) else None)

    return Sign(strength, remark)


def attached_otherwise(mender: Mender) -> Sign:
    """All arcs that leave the sequence count as one, since words outside it decide them."""
    words = mender.words
    variations = []
    for length, starts, keys in repeated(words, max(_LENGTHS)):
        for place in range(length if length in _LENGTHS else 0):
            is_attached = words.attached[starts + place]
            rows = starts[is_attached] + place
            head = words.head[rows] - rows + place
            is_inside = (head >= 0) & (head < length)
            arcs = np.where(is_inside, keyed(head, words.relation.codes[rows]), 0)
            variations.append(Variation(length, place, rows, Tally(keys[is_attached], arcs)))

    def say(row: int, other: int, variation: Variation) -> tuple[str, Suggestion | None]:
        step = words.head[other] - other
        if not 0 <= variation.place + step < variation.length:
            return "attached outside these words", None
        relation = words.relation[other]
        return f"`{relation}` under {words.quoted(row + step)}", mender.arc(row, row + step, relation)

    return _strongest(words, variations, say)


def tagged_otherwise(mender: Mender) -> Sign:
    """Only inside a sequence, where the words on both sides are the same."""
    words = mender.words
    variations = [
        Variation(length, place, starts + place, Tally(keys, words.tag.codes[starts + place]))
        for length, starts, keys in repeated(words, max(_LENGTHS))
        for place in range(1, length - 1)
    ]

    def say(row: int, other: int, _: Variation) -> tuple[str, Suggestion | None]:
        return words.tag[other], mender.retagged(row, words.tag.codes[other])

    return _strongest(words, variations, say)
