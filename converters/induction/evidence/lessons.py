"""What to learn from: the trees as the prepare steps leave them, and the gold word for each of their words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ....treebanks.model.arcs import depths_of
from ....treebanks.model.sentences import Sentence, Word
from ....treebanks.model.trees import Leaf, Tree
from ....treebanks.pairing.overlap import Overlap, Piece, Text
from ...corrections.correcting import UNCHECKED_ARCS
from .sketch import Sketch

UNKNOWN = Word(0, "")  # in place of a gold word, where there is none
_FAR_DOWN = 10**6  # the depth of such a word
_Place = tuple[int, int]  # a sentence, and a word in it, both from 0


class Partner(NamedTuple):
    """What the gold file says of each word of one tree or sentence."""

    words: list[Word]  # heads are numbers of our words; None if the gold head is none of those
    depths: list[int]  # in the gold tree
    places: list[_Place | None]

    @property
    def sentences(self) -> list[int]:
        """The gold ones that it overlaps."""
        return list(dict.fromkeys(place[0] for place in self.places if place))


class Lesson(NamedTuple):
    source: Tree  # as it was read, or spliced
    tree: Tree
    partner: Partner

    @property
    def gold(self) -> list[Word]:
        return self.partner.words


def _places(text: Text, tokens: range) -> list[_Place]:
    return [(text.sentence[token], word) for token in tokens for word in text.words[token]]


def _matches(overlap: Overlap) -> Iterator[tuple[_Place, list[_Place]]]:
    """Our words, each with the gold words that it stands for. Of several for one gold word, the first does."""
    for piece in overlap.pieces:
        ours = _places(overlap.ours, piece.ours)
        theirs = _places(overlap.theirs, piece.theirs)
        if len(ours) == len(theirs):
            yield from ((place, [other]) for place, other in zip(ours, theirs))
        elif piece.is_same:
            yield ours[0], theirs


def partners(overlap: Overlap, gold: Sequence[Sentence]) -> dict[int, Partner]:
    """By their numbers, for those of our trees or sentences of which the gold file has some words."""
    depths = [depths_of([0, *(word.head or 0 for word in sentence.words)])[1:] for sentence in gold]
    highest: dict[_Place, _Place] = {}
    stand_ins: dict[_Place, _Place] = {}
    for ours, theirs in _matches(overlap):
        highest[ours] = min(theirs, key=lambda place: depths[place[0]][place[1]])
        stand_ins |= dict.fromkeys(theirs, ours)

    unchecked = {number for number, sentence in enumerate(gold) if UNCHECKED_ARCS in sentence.comments}

    def gold_word(place: _Place, number: int) -> Word:
        word = gold[place[0]].words[place[1]]
        if place[0] in unchecked:
            return replace(word, head=None)
        if not word.head:
            return word
        sentence, head = stand_ins.get((place[0], word.head - 1), (-1, 0))
        if sentence != number:
            return replace(word, head=None)
        return word if word.head == head + 1 else replace(word, head=head + 1)

    found = {}
    for number in sorted({sentence for sentence, _ in highest}):
        places = [highest.get(place) for place in _places(overlap.ours, overlap.ours.tokens[number])]
        words = [gold_word(place, number) if place else UNKNOWN for place in places]
        found[number] = Partner(words, [depths[p[0]][p[1]] if p else _FAR_DOWN for p in places], places)
    return found


def shared_words(overlap: Overlap) -> int:
    """Of the gold file."""
    return sum(len(overlap.theirs.words[token]) for piece in overlap.pieces for token in piece.theirs)


class Pairing:
    """The trees, under a sketch's prepare steps, lined up with the gold sentences by their characters."""

    def __init__(self, sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> None:
        converter = sketch.converter()
        prepared = [(tree, converter.prepare(tree)) for tree in converter.group(trees) if not tree.is_metadata]
        self.sources = [source for source, _ in prepared]
        self.trees = [tree for _, tree in prepared]
        self.gold = gold
        self.leaves = [leaf for tree in self.trees for leaf in tree.words]  # numbered as our tokens are
        self.overlap = Overlap(self.trees, gold)

    def gold_words(self, piece: Piece) -> list[Word]:
        return [self.gold[sentence].words[word] for sentence, word in _places(self.overlap.theirs, piece.theirs)]

    @cached_property
    def gold_sentence_of(self) -> dict[int, int]:
        """For each of our words that has a piece, the gold sentence in which that starts."""
        sentence = self.overlap.theirs.sentence
        return {token: sentence[piece.theirs[0]] for piece in self.overlap.pieces for token in piece.ours}

    def agreement(self) -> int:
        """How many words are the gold file's, less how many it lacks."""
        return 2 * sum(leaf.form == word.form for leaf, word in self.word_pairs()) - len(self.leaves)

    def word_pairs(self) -> Iterator[tuple[Leaf, Word]]:
        """Where both files have as many words, however they spell them."""
        for piece in self.overlap.pieces:
            words = self.gold_words(piece)
            if len(words) == len(piece.ours):
                yield from zip(self.leaves[piece.ours.start : piece.ours.stop], words)

    def lessons(self) -> list[Lesson]:
        """One for each tree of which the gold file has some words."""
        found = partners(self.overlap, self.gold)
        return [Lesson(self.sources[number], self.trees[number], partner) for number, partner in found.items()]
