"""Using a file of corrections on a treebank: to correct its conversion, or as its gold."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering, read_sentences
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError, ErrorHandler, stop
from ...treebanks.support.streams import PathLike
from .entries import Correction, Retag, UnfitError
from .placing import Identity, Placer
from .storage import load_corrections

if TYPE_CHECKING:
    from ..engine import Converter

Item = TypeVar("Item", bound=Tree | Sentence)


def names_corrections(path: PathLike) -> bool:
    return Path(path).suffix.lower() in (".yaml", ".yml")


def read_gold(
    path: PathLike, items: Iterable[Item], encoding: str = "utf-8", on_error: ErrorHandler = stop
) -> tuple[Iterable[Item], Iterable[Sentence]]:
    """The items, and the sentences of a gold file. Corrections as gold leave only the items that they cover."""
    if names_corrections(path):
        return corrected_pairs(path, items)
    return items, read_sentences(path, encoding=encoding, on_error=on_error)


def corrected_pairs(path: PathLike, items: Iterable[Item]) -> tuple[list[Item], list[Sentence]]:
    """Those that were corrected or marked done, and their gold sentences. Doubtful ones are left out."""
    sentences = [item for item in items if not item.is_metadata]
    placer = Placer(load_corrections(path).sentences)
    numbering = Numbering()
    for number, item in enumerate(sentences):
        placer.add(number, Identity.of(item), numbering.next(item.file))
    placed, unplaced = placer.place()
    for correction, why in unplaced:
        if correction.is_gold:
            warnings.warn(f"{correction.place}: {correction.id}: not used as gold: {why}", stacklevel=2)
    numbers = [number for number in sorted(placed) if placed[number].is_gold]
    return [sentences[number] for number in numbers], [placed[number].gold() for number in numbers]


def corrected_results(
    path: PathLike, converter: "Converter | None", items: Iterable[Tree | Sentence]
) -> list[Sentence]:
    """The sentences that were corrected or marked done, as a conversion with these corrections would give them.

    So what the pack has got right since they were made stays. Corrections say nothing of lemmas and features, so these
    sentences have none. Without a converter, the items are dependencies.
    """
    sources = [item for item in (converter.group(items) if converter else items) if not item.is_metadata]
    corrector = Corrector(path, only_gold=True)
    numbering = Numbering()
    ids = [numbering.next(item.file) for item in sources]
    for number, item in enumerate(sources):
        corrector.add(number, Identity.of(item), ids[number])
    corrector.place()
    results = []
    for number in corrector.numbers:
        try:
            result = converter.convert(sources[number], ids[number]) if converter else sources[number]
        except DataError:
            corrector.skip(number)
            continue
        assert isinstance(result, Sentence)
        refused = len(corrector.refusals)
        result = corrector.apply(number, result, None)
        if len(corrector.refusals) == refused:
            results.append(replace(result, words=[replace(word, lemma=UNSET, feats=UNSET) for word in result.words]))
    for correction, why in corrector.refusals:
        warnings.warn(f"{correction.place}: {correction.id}: not used as gold: {why}", stacklevel=2)
    return results


class Corrector:
    """Applies a file's corrections, and accounts for each. `add` the whole treebank, then call `place`."""

    def __init__(self, path: PathLike, only_gold: bool = False) -> None:
        corrections = [entry for entry in load_corrections(path).sentences if entry.is_gold or not only_gold]
        self._placer = Placer(corrections)
        self.refusals: list[tuple[Correction, str]] = []
        self._placed: dict[int, Correction] = {}
        self._changed = 0
        self._remarks: list[tuple[Correction, str]] = []

    @property
    def unapplied(self) -> int:
        return len(self.refusals)

    @property
    def numbers(self) -> list[int]:
        """Those of the sentences that have corrections."""
        return sorted(self._placed)

    def add(self, number: int, identity: Identity, given_id: str) -> None:
        self._placer.add(number, identity, given_id)

    def place(self) -> None:
        self._placed, unplaced = self._placer.place()
        self._remarks += self._placer.remarks
        for correction, why in unplaced:
            self._refuse(correction, why)

    def skip(self, number: int) -> None:
        if number in self._placed:
            self._refuse(self._placed[number], "its tree could not be converted")

    def apply(self, number: int, sentence: Sentence, retag: Retag | None) -> Sentence:
        correction = self._placed.get(number)
        if not correction:
            return sentence
        try:
            correction = correction.renumbered_for(sentence)
            corrected = correction.apply(sentence, retag)
        except UnfitError as error:
            self._refuse(correction, str(error))
            return sentence
        if _is_annotated(sentence) and not _is_annotated(corrected):
            correction.place.fail(f"the corrections of {correction.id} leave a word without its arc; finish them")
        self._changed += corrected.words != sentence.words
        words = (change.word for change in correction.changes)
        agreed = [str(word) for word in words if corrected.words[word - 1] == sentence.words[word - 1]]
        if agreed:
            self._remarks.append((correction, f"no longer needed for word {', '.join(agreed)}: the rules now agree"))
        return corrected

    def _refuse(self, correction: Correction, why: str) -> None:
        """An entry with only a note or a doubt has nothing to apply."""
        if correction.has_annotation:
            self.refusals.append((correction, why))
            self._remarks.append((correction, f"NOT APPLIED: {why}"))
        else:
            self._remarks.append((correction, f"its note has no sentence: {why}"))

    def report(self) -> Iterator[str]:
        yield f"sentences changed by corrections: {self._changed:,}"
        for correction, remark in sorted(self._remarks, key=lambda pair: pair[0].place.line):
            yield f"{correction.place}: {correction.id}: {remark}"


def _is_annotated(sentence: Sentence) -> bool:
    return all(word.head is not None and word.deprel != UNSET for word in sentence.words)
