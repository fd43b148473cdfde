"""The part that two files share, as sentences that can be compared, and how much of each file that is."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from ..model.arcs import depths_of
from ..model.editor import Editor
from ..model.sentences import Sentence
from ..model.upkeep.renumbering import renumbered
from ..support.errors import DataError
from .by_words import Partners
from .overlap import Overlap, Piece, Text
from .sameness import Item

First = TypeVar("First", bound=Item)
Second = TypeVar("Second", bound=Item)


def nothing_shared(first: Sequence[Item], second: Sequence[Item]) -> DataError:
    other = f"'{first[0].file}'" if first and first[0].file else "the other"
    return DataError(second[0].file if second else "", 0, f"this file shares no text with {other}; check their names")


def same_sentences(first: Sequence[First], second: Sequence[Second]) -> tuple[list[First], list[Second]]:
    """Those with the same words, in the order of the first file."""
    partners = Partners(second, first)
    pairs = [(item, partner) for item in first if (partner := partners.take(item)) is not None]
    return [item for item, _ in pairs], [partner for _, partner in pairs]


def same_text(first: Sequence[Sentence], second: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Both files cut down to one text, in the order of the first. A word whose head goes gets the next one up."""
    overlap = Overlap(first, second)
    pieces = list(_in_one_order(overlap))
    return (
        _cut_down(overlap.ours, [token for piece in pieces for token in piece.ours]),
        _cut_down(overlap.theirs, [token for piece in pieces for token in piece.theirs]),
    )


def _in_one_order(overlap: Overlap) -> Iterator[Piece]:
    """The pieces that leave each sentence of theirs in one run, with its words in order."""
    sentence_of = overlap.theirs.sentence
    seen: set[int] = set()
    last = -1
    for piece in overlap.pieces:
        sentences = {sentence_of[token] for token in piece.theirs}
        goes_on = last >= 0 and sentence_of[last] == sentence_of[piece.theirs[0]] and piece.theirs[0] > last
        if piece.is_same and sentences & seen == ({sentence_of[last]} if goes_on else set()):
            seen |= sentences
            last = piece.theirs[-1]
            yield piece


def _cut_down(text: Text, tokens: list[int]) -> list[Sentence]:
    sentences = []
    for number, kept in groupby(tokens, text.sentence.__getitem__):
        sentence = text.items[number]
        assert isinstance(sentence, Sentence)
        words = {place + 1 for token in kept for place in text.words[token]}
        sentences.append(sentence if len(words) == len(sentence.words) else _with_only(sentence, words))
    return sentences


def _with_only(sentence: Sentence, kept: set[int]) -> Sentence:
    heads = [0, *(word.head or 0 for word in sentence.words)]
    depths = depths_of(heads)
    top = min(sorted(kept), key=depths.__getitem__)
    stand_ins = {0: top}  # for each word, itself or the nearest word above it that is kept
    for word in sorted(range(1, len(heads)), key=depths.__getitem__):
        stand_ins[word] = word if word in kept else stand_ins.get(heads[word], top)
    editor = Editor(sentence)
    if heads[top]:
        editor.attach(top, 0)
    return renumbered(editor.finish(), {word: other for word, other in stand_ins.items() if word and word not in kept})
