"""Using a file of corrections on a treebank: to correct its conversion, or as its gold."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering, read_sentences
from ...treebanks.model.editor import FILLED, Editor
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.word_matching import match_spellings
from ...treebanks.support.errors import DataError, ErrorHandler, stop
from ...treebanks.support.streams import PathLike
from .changes import Retag
from .cuts import UnfitError
from .entries import Correction
from .leaving_out import Omitter
from .placing import Identity, Placer
from .runs import Part, Regraph, Reviser, is_annotated
from .storage import load_corrections

if TYPE_CHECKING:
    from ..engine import Converter

UNCHECKED_ARCS = "# unchecked = HEAD DEPREL"  # in a gold sentence that teaches only its other columns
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
    unplaced += [(correction, "you have changed its words") for correction in placed.values() if correction.cuts]
    for correction, why in unplaced:
        if correction.is_gold:
            warnings.warn(f"{correction.place}: {correction.id}: not used as gold: {why}", stacklevel=2)
    numbers = [number for number in sorted(placed) if placed[number].is_gold and not placed[number].cuts]
    return [sentences[number] for number in numbers], [placed[number].gold() for number in numbers]


def corrected_results(
    path: PathLike, converter: "Converter | None", items: Iterable[Tree | Sentence]
) -> list[Sentence]:
    """The sentences that were corrected or marked done, as a conversion with these corrections would give them.

    So what the pack has got right since they were made stays. Without a converter, the items are dependencies.
    """
    sources = [item for item in (converter.group(items) if converter else items) if not item.is_metadata]
    corrector = Corrector(path)
    numbering = Numbering()
    ids = [numbering.next(item.file) for item in sources]
    for number, item in enumerate(sources):
        corrector.add(number, Identity.of(item), ids[number])
    corrector.place()
    retag = converter.retagged if converter and sources and isinstance(sources[0], Tree) else None
    reviser = Reviser(retag, converter.regraphed if converter else None)
    parts = []
    for first in corrector.numbers:
        run = range(first, first + corrector.length_of_run(first))
        try:
            results: list[Any] = [converter.convert(sources[n], ids[n]) if converter else sources[n] for n in run]
        except DataError:
            corrector.skip(first)
            continue
        parts += corrector.parts(first, results, reviser)
    for correction, why in corrector.refusals:
        if correction.is_gold:
            warnings.warn(f"{correction.place}: {correction.id}: not used as gold: {why}", stacklevel=2)
    return as_gold(parts)


def as_gold(parts: Iterable[Part]) -> list[Sentence]:
    """Those that were corrected or marked done. They have lemmas and features only if the user has corrected some."""
    gold = [part for part in parts if (part.entry.is_gold or _has_morphology(part.entry)) and is_annotated(part.after)]
    changes = [change for part in gold for change in part.entry.changes]
    unsaid = {column: UNSET for column in ("lemma", "feats") if not any(getattr(own, column) for own in changes)}
    return [
        replace(
            part.after,
            words=[replace(word, **unsaid) for word in part.after.words],
            comments=part.after.comments + ([] if part.entry.is_gold else [UNCHECKED_ARCS]),
        )
        for part in gold
    ]


def _has_morphology(entry: Correction) -> bool:
    is_corrected = any((own.lemma or own.feats) and FILLED not in own.misc for own in entry.changes)
    return is_corrected and entry.status is None and not entry.left_out


class Corrector:
    """Applies a file's corrections, and accounts for each. `add` the whole treebank, then call `place`."""

    def __init__(self, path: PathLike) -> None:
        self._placer = Placer(load_corrections(path).sentences)
        self.refusals: list[tuple[Correction, str]] = []
        self._placed: dict[int, Correction] = {}
        self._omitter = Omitter()
        self._changed = 0
        self._left_out = 0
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

    def length_of_run(self, first: int) -> int:
        """How many sentences are corrected together, from this one on."""
        return 1 + len(self._placed[first].joined) if first in self._placed else 1

    def parts(self, first: int, sentences: Sequence[Sentence], reviser: Reviser) -> list[Part]:
        """Nothing, unless the run has corrections that fit."""
        if first not in self._placed:
            return []
        try:
            return reviser.parts(self._placed[first], sentences)
        except UnfitError as error:
            self._refuse(self._placed[first], str(error))
            return []

    def apply(
        self,
        first: int,
        sentences: Sequence[Sentence],
        retag: Retag | None,
        regraph: Regraph,
        merge: Callable[[Sentence], Sentence],
    ) -> list[Sentence]:
        """Call it for each run, in order. A merge sees the corrected tags and relations, and edits win over it."""
        reviser = Reviser(retag, regraph)
        parts = self._reported(first, sentences, reviser)
        if not parts:
            return self._omitter.kept((merge(sentence), False) for sentence in sentences)
        if not self._placed[first].cuts:
            _, corrected, fitted = parts[0]
            merged = merge(corrected)
            result = corrected if merged is corrected else fitted.completed(Editor(merged))
            return self._omitter.kept([(result, fitted.left_out)])
        retagged = _with_corrected_tags(sentences, parts)
        uncut = list(map(merge, retagged))  # on the words as they were
        if uncut != retagged:
            parts = self.parts(first, uncut, reviser)
        results = [(_with_stem(part.after, sentences[0].id, uncut[0].id), part.entry.left_out) for part in parts]
        return self._omitter.kept(results or [(sentence, False) for sentence in uncut])

    def _reported(self, first: int, sentences: Sequence[Sentence], reviser: Reviser) -> list[Part]:
        parts = self.parts(first, sentences, reviser)
        if not parts:
            return []
        correction = self._placed[first]
        kept = [part.after for part in parts if not part.entry.left_out]
        if all(map(is_annotated, sentences)) and not all(map(is_annotated, kept)):
            self._refuse(correction, "it leaves a word without its arc; finish it")
            return []
        self._changed += bool(kept) and kept != list(sentences)
        self._left_out += len(parts) - len(kept)
        before, after, fitted = parts[0]
        words = (change.word for change in fitted.changes if not correction.cuts)
        if agreed := [str(word) for word in words if after.words[word - 1] == before.words[word - 1]]:
            self._remarks.append((correction, f"no longer needed for word {', '.join(agreed)}: the rules now agree"))
        return parts

    def _refuse(self, correction: Correction, why: str) -> None:
        """An entry with only a note or a doubt has nothing to apply."""
        if correction.has_annotation:
            self.refusals.append((correction, why))
            self._remarks.append((correction, f"NOT APPLIED: {why}"))
        else:
            self._remarks.append((correction, f"its note has no sentence: {why}"))

    def report(self) -> Iterator[str]:
        yield f"sentences changed by corrections: {self._changed:,}"
        if self._left_out:
            yield f"sentences left out by corrections: {self._left_out:,}"
        for correction, remark in sorted(self._remarks, key=lambda pair: pair[0].place.line):
            yield f"{correction.place}: {correction.id}: {remark}"


def _with_corrected_tags(sentences: Sequence[Sentence], parts: list[Part]) -> list[Sentence]:
    """The sentences as they were before the cuts, with the tags and relations that their words get after those."""
    editors = list(map(Editor, sentences))
    old = [(editor, word) for editor, sentence in zip(editors, sentences) for word in sentence.words]
    new = [pair for part in parts for pair in zip(part.before.words, part.after.words)]
    for place, later in match_spellings([word.form for _, word in old], [word.form for word, _ in new]):
        (editor, word), (before, after) = old[place], new[later]
        if (before.upos, before.xpos) != (after.upos, after.xpos):
            editor.set(word.id, upos=after.upos, xpos=after.xpos, lemma=after.lemma, feats=after.feats)
        if before.deprel != after.deprel and word.head and after.head:
            editor.relabel(word.id, after.deprel)
    return [editor.finish() for editor in editors]


def _with_stem(sentence: Sentence, old: str | None, new: str | None) -> Sentence:
    """One that was split off under an id such as s1b follows when a merge gives s1 another."""
    ending = (sentence.id or "").removeprefix(old or "")
    if not (old and new and ending != sentence.id and ending[:1].isalpha()):
        return sentence
    editor = Editor(sentence)
    editor.set_comment("sent_id", new + ending)
    return editor.finish()
