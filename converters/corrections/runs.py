"""Applying an entry as a whole. It covers a *run* of the treebank's sentences, usually one, and may cut them anew."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...treebanks.model.sentences import UNSET, Sentence
from .changes import Retag
from .cuts import recut
from .entries import Correction

Regraph = Callable[[Sentence, Sentence], Sentence]


class Part(NamedTuple):
    """One resulting sentence, before and after its changes. `entry` has the numbers that its words have now."""

    before: Sentence
    after: Sentence
    entry: Correction


class Reviser(NamedTuple):
    """How a source takes corrections. `regraph` gives a corrected tree the enhanced graph that its pack would."""

    retag: Retag | None = None
    regraph: Regraph | None = None
    only_changes: bool = False

    def parts(self, entry: Correction, sentences: Sequence[Sentence]) -> list[Part]:
        entries = entry.parts()
        cut = recut(sentences, entry.cuts, [own.words for own in entries])
        return [self.part(own.renumbered_for(before), before, sentences[0]) for own, before in zip(entries, cut)]

    def part(self, entry: Correction, before: Sentence, uncut: Sentence) -> Part:
        after = entry.apply(before, self.retag, self.only_changes)
        if self.regraph and not entry.graph and is_annotated(after):
            after = self.regraph(after, uncut)
        return Part(before, after, entry)


def is_annotated(sentence: Sentence) -> bool:
    return all(word.head is not None and word.deprel != UNSET for word in sentence.words)
