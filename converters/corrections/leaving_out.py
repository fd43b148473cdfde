"""Sentences that the user has left out of the result."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...treebanks.model.sentences import Sentence
from ...treebanks.model.upkeep.comments import headings_of, under_headings


class Omitter:
    """Give it all sentences, in order. A document or paragraph that loses its first one starts at the next."""

    def __init__(self) -> None:
        self._headings: list[str] = []
        self._file = ""

    def kept(self, sentences: Iterable[tuple[Sentence, bool]]) -> list[Sentence]:
        """Each comes with whether it is left out."""
        kept = []
        for sentence, is_left_out in sentences:
            if self._headings and sentence.file == self._file:
                comments = under_headings(sentence.comments, self._headings)
                sentence = sentence if comments == sentence.comments else replace(sentence, comments=comments)
            self._headings = headings_of(sentence.comments) if is_left_out else []
            self._file = sentence.file
            if not is_left_out:
                kept.append(sentence)
        return kept
