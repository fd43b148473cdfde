"""Using a file of corrections on a treebank: to correct its conversion, or as its gold."""

import warnings
from collections.abc import Iterable, Iterator
from typing import TypeVar

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.streams import PathLike
from .entries import Correction, Retag, load_corrections
from .placing import Identity, Placer

Item = TypeVar("Item", bound=Tree | Sentence)


def corrected_pairs(path: PathLike, items: Iterable[Item]) -> tuple[list[Item], list[Sentence]]:
    """Those that were corrected or marked done, and their gold sentences. Doubtful ones are left out."""
    sentences = [item for item in items if not item.is_metadata]
    placer, numbering = Placer(load_corrections(path)), Numbering()
    for number, item in enumerate(sentences):
        placer.add(number, Identity.of(item), numbering.next(item.file))
    placed, unplaced = placer.place()
    for correction, why in unplaced:
        if correction.is_gold:
            warnings.warn(f"{correction.place}: {correction.id}: not used as gold: {why}", stacklevel=2)
    numbers = [number for number in sorted(placed) if placed[number].is_gold]
    return [sentences[number] for number in numbers], [placed[number].gold() for number in numbers]


class Corrector:
    """Applies a file's corrections, and accounts for each. Show `placer` the whole treebank, then call `place`."""

    def __init__(self, path: PathLike) -> None:
        self.placer = Placer(load_corrections(path))
        self.unapplied = 0
        self._placed: dict[int, Correction] = {}
        self._changed = 0
        self._remarks: list[tuple[Correction, str]] = []

    def place(self) -> None:
        self._placed, unplaced = self.placer.place()
        for correction, why in unplaced:
            self._refuse(correction, why)

    def skip(self, number: int) -> None:
        if number in self._placed:
            self._refuse(self._placed[number], "its tree could not be converted")

    def apply(self, number: int, sentence: Sentence, retag: Retag | None) -> Sentence:
        correction = self._placed.get(number)
        if not correction:
            return sentence
        if not correction.fits(sentence):
            self._refuse(correction, "the rules now give other words")
            return sentence
        corrected = correction.apply(sentence, retag)
        if _is_annotated(sentence) and not _is_annotated(corrected):
            correction.place.fail(f"the corrections of {correction.id} leave a word without its arc; finish them")
        self._changed += corrected.words != sentence.words
        agreed = [str(c.word) for c in correction.changes if corrected.words[c.word - 1] == sentence.words[c.word - 1]]
        if agreed:
            self._remarks.append((correction, f"no longer needed for word {', '.join(agreed)}: the rules now agree"))
        return corrected

    def _refuse(self, correction: Correction, why: str) -> None:
        """An entry with only a note or a doubt has nothing to apply."""
        if correction.changes or correction.status == "done":
            self.unapplied += 1
            self._remarks.append((correction, f"NOT APPLIED: {why}"))
        else:
            self._remarks.append((correction, f"its note has no sentence: {why}"))

    def report(self) -> Iterator[str]:
        yield f"sentences changed by corrections: {self._changed:,}"
        for correction, remark in sorted(self._remarks, key=lambda pair: pair[0].place.line):
            yield f"{correction.place}: {correction.id}: {remark}"


def _is_annotated(sentence: Sentence) -> bool:
    return all(word.head is not None and word.deprel != UNSET for word in sentence.words)
