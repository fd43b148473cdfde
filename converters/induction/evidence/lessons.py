"""What to learn from: the trees as the prepare steps leave them, and the gold word for each of their words."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from ....treebanks.model.arcs import depths_of
from ....treebanks.model.sentences import Sentence, Word
from ....treebanks.model.trees import Leaf, Tree
from ....treebanks.pairing.overlap import Overlap, Piece
from .sketch import Sketch

UNKNOWN = Word(0, "")  # in place of a gold word, where there is none
_FAR_DOWN = 10**6  # the depth of such a word
_Place = tuple[int, int]  # a sentence, and a word in it, both from 0


class Lesson(NamedTuple):
    source: Tree  # as it was read, or spliced
    tree: Tree
    gold: list[Word]  # heads are numbers of the tree's words; None if the gold head is none of those
    depths: list[int]  # in the gold tree
    sentences: tuple[int, ...]  # the gold ones that it overlaps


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
        return [self.gold[sentence].words[word] for sentence, word in self._gold_places(piece)]

    def _gold_places(self, piece: Piece) -> list[_Place]:
        theirs = self.overlap.theirs
        return [(theirs.sentence[token], word) for token in piece.theirs for word in theirs.words[token]]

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
        depths = [depths_of([0, *(word.head or 0 for word in sentence.words)])[1:] for sentence in self.gold]
        partners: dict[int, _Place] = {}
        stand_ins: dict[_Place, int] = {}
        for piece in self.overlap.pieces:
            for token, places in self._words_of(piece):
                partners[token] = min(places, key=lambda place: depths[place[0]][place[1]])
                stand_ins |= dict.fromkeys(places, token)
        lessons = []
        for source, tree, tokens in zip(self.sources, self.trees, self.overlap.ours.tokens):
            places = [partners.get(token) for token in tokens]
            if any(places):
                words = [self._gold_word(place, stand_ins, tokens) if place else UNKNOWN for place in places]
                word_depths = [depths[place[0]][place[1]] if place else _FAR_DOWN for place in places]
                sentences = tuple(Counter(place[0] for place in places if place))
                lessons.append(Lesson(source, tree, words, word_depths, sentences))
        return lessons

    def _words_of(self, piece: Piece) -> Iterator[tuple[int, list[_Place]]]:
        """Our words, each with the gold words that it stands for. Of several for one gold word, the first does."""
        places = self._gold_places(piece)
        if len(places) == len(piece.ours):
            yield from ((token, [place]) for token, place in zip(piece.ours, places))
        elif piece.is_same:
            yield piece.ours[0], places

    def _gold_word(self, place: _Place, stand_ins: dict[_Place, int], tokens: range) -> Word:
        word = self.gold[place[0]].words[place[1]]
        if not word.head:
            return word
        head = stand_ins.get((place[0], word.head - 1), -1)
        return replace(word, head=head - tokens.start + 1 if head in tokens else None)
