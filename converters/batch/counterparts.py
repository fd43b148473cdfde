"""For merging with a file that has only part of the text, or cuts it otherwise: a counterpart for each sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.upkeep.mentions import ENTITY
from ...treebanks.pairing.overlap import Overlap, Piece, Text
from ...treebanks.pairing.sameness import Share, spelling
from ...treebanks.pairing.shared import nothing_shared

_Place = tuple[int, int]  # a sentence, and a word in it, both from 0


class Counterparts:
    def __init__(self, converted: Sequence[Sentence], sources: Sequence[Sentence]) -> None:
        self._converted = converted
        self._sources = sources
        self._partners: defaultdict[int, dict[int, _Place]] = defaultdict(dict)  # by our sentence, and our word
        overlap = Overlap(converted, sources)
        for piece in overlap.pieces:
            self._add(overlap, piece)
        if not self._partners:
            raise nothing_shared(converted, sources)

    def _add(self, overlap: Overlap, piece: Piece) -> None:
        ours, theirs = _places(overlap.ours, piece.ours), _places(overlap.theirs, piece.theirs)
        our_forms = spelling(self._converted[sentence].words[word].form for sentence, word in ours)
        if our_forms == spelling(self._sources[sentence].words[word].form for sentence, word in theirs):
            for (sentence, word), partner in zip(ours, theirs):
                self._partners[sentence][word] = partner

    def shares(self) -> tuple[Share, Share]:
        """Of the conversion, and of the merged file."""
        theirs = [place for partners in self._partners.values() for place in partners.values()]
        our_words, their_words = (sum(len(s.words) for s in side) for side in (self._converted, self._sources))
        return (
            Share(len(theirs), our_words, len(self._partners), len(self._converted)),
            Share(len(theirs), their_words, len({sentence for sentence, _ in theirs}), len(self._sources)),
        )

    def of(self, number: int, converted: Sentence) -> Sentence | None:
        """It has the sentence's words. Those that the merged file lacks are the sentence's own."""
        partners = self._partners.get(number)
        if not partners:
            return None
        source_number = next(iter(partners.values()))[0]
        source = self._sources[source_number]
        all_of_source = {word: (source_number, word) for word in range(len(source.words))}
        if len(converted.words) == len(source.words) and partners == all_of_source:
            return source
        words = [self._word(word, partners.get(word.id - 1)) for word in converted.words]
        editor = Editor(Sentence(words))
        editor.set_multiword_tokens(list(self._tokens(converted, partners)))
        pieced = editor.finish()
        if any("text" in self._sources[sentence].metadata for sentence, _ in partners.values()):
            pieced.comments = [f"# text = {pieced.text()}"]
        return pieced

    def _word(self, ours: Word, partner: _Place | None) -> Word:
        """A mention may be cut by the sentence's edge, so none is taken."""
        if partner is None:
            return ours
        theirs = self._sources[partner[0]].words[partner[1]]
        return replace(theirs, id=ours.id, head=ours.head, misc=str(theirs.attributes.without([ENTITY])))

    def _tokens(self, converted: Sentence, partners: dict[int, _Place]) -> Iterator[ExtraRow]:
        yield from (row for row in converted.multiword_tokens if row.after not in partners)
        for word, (sentence, their_word) in partners.items():
            for row in self._sources[sentence].multiword_tokens:
                if row.span and row.after == their_word and (last := word + row.span[1] - row.span[0]) in partners:
                    yield ExtraRow(word, row.changed(id=f"{word + 1}-{last + 1}").columns)


def _places(text: Text, tokens: range) -> list[_Place]:
    return [(text.sentence[token], word) for token in tokens for word in text.words[token]]
