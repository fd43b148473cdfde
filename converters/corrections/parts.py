"""Corrections that were made on a tree by itself, for a pack that now joins it with its neighbours."""

from typing import NamedTuple

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.pairing.word_matching import match_spellings
from .entries import Correction, spelled_arc
from .placing import Identity, Placer


class Part(NamedTuple):
    """A tree in its sentence, with the words of the trees on each side."""

    sentence: int
    before: list[str]
    after: list[str]

    def widened(self, correction: Correction, sentence: Sentence) -> Correction:
        """For the whole sentence. The word that it makes the root gets the arc that the tree's top word now has."""
        offset = len(self.before)
        words = [*self.before, *correction.words, *self.after]
        matches = match_spellings(words, sentence.forms)
        inside = {new + 1 for old, new in matches if offset <= old < offset + len(correction.words)}
        arcs = [spelled_arc(None, UNSET)] * len(words)
        for word, (head, relation) in correction.stored_arcs().items():
            arcs[offset + word - 1] = spelled_arc(head and head + offset, relation)
        changes = [
            replace(change, word=change.word + offset, head=change.head and change.head + offset)
            for change in correction.changes
        ]
        fitted = replace(correction, words=words, arcs=arcs, changes=changes).renumbered_for(sentence)
        top = next((word for word in sentence.words if word.id in inside and word.head not in inside), None)
        if top is None or not top.head:
            return fitted
        return replace(
            fitted,
            arcs=[spelled_arc(top.head, top.deprel) if arc.startswith("0:") else arc for arc in fitted.arcs],
            changes=[replace(c, head=top.head, deprel=top.deprel) if c.head == 0 else c for c in fitted.changes],
        )


class PartPlacer:
    """Is shown each sentence in turn, and places corrections on the trees of the file."""

    def __init__(self, corrections: list[Correction]) -> None:
        self._placer = Placer(corrections)
        self._fingerprints = {correction.key.partition("-")[0] for correction in corrections}
        self._numbering = Numbering()
        self._count = 0
        self._parts: dict[int, Part] = {}

    def add(self, number: int, identity: Identity, file: str) -> None:
        for place, part in enumerate(identity.parts):
            if part.fingerprint in self._fingerprints:
                before = [form for other in identity.parts[:place] for form in other.forms]
                after = [form for other in identity.parts[place + 1 :] for form in other.forms]
                self._parts[self._count] = Part(number, before, after)
            self._placer.add(self._count, part, self._numbering.next(file))
            self._count += 1

    def place(self) -> list[tuple[Part, Correction]]:
        placed, _ = self._placer.place()
        return [(self._parts[number], placed[number]) for number in sorted(placed.keys() & self._parts.keys())]
