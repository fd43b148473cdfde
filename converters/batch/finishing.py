"""The part of a conversion that depends on the order of the sentences: ids, corrections and merging."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...treebanks.files.reading import Numbering
from ...treebanks.files.writing import to_text
from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError, ErrorHandler
from ..chain import Chain
from ..provenance import Summary
from .tasks import Batch, Result

if TYPE_CHECKING:
    from ..corrections.correcting import Corrector
    from .merging import Merger, SharedMerger
    from .raw_text import TextMerger


class Finisher:
    def __init__(
        self,
        chain: Chain,
        corrector: "Corrector | None",
        merger: "Merger | TextMerger | None",
        on_error: ErrorHandler,
    ) -> None:
        self._chain = chain
        self._corrector = corrector
        self._merger = merger
        self._on_error = on_error

    def finished(self, batches: Iterable[Batch], total: Summary) -> Iterator[Result]:
        """Each result's outcome is now its whole text, unless it has a `source`, or an error that has been handled."""
        if self._corrector:
            batches = _after_placing(batches, self._corrector)
        numbering = Numbering()
        number = 0
        for results, summary in batches:
            total.add(summary)
            for result in results:
                self._finish(result, number, numbering.next(result.file))
                number += 1
                yield result
        if self._merger:
            self._merger.finish()

    def _finish(self, result: Result, number: int, given_id: str) -> None:
        outcome = result.outcome
        if isinstance(outcome, DataError):
            self._on_error(outcome)
            if self._corrector:
                self._corrector.skip(number)
            if self._merger:
                self._merger.skip()
        elif isinstance(outcome, Sentence):
            sentence = self._edited(outcome, result, number, given_id)
            if sentence is not outcome or result.source is None:
                result.outcome = to_text(sentence, "conllu")
                result.source = None
        elif result.needs_id:
            result.outcome = f"# sent_id = {given_id}\n{outcome}"

    def _edited(self, sentence: Sentence, result: Result, number: int, given_id: str) -> Sentence:
        if result.is_tree:
            sentence.line = result.line
        if result.needs_id:
            editor = Editor(sentence)
            editor.set_comment("sent_id", given_id)
            sentence = editor.finish()
        if self._corrector:
            retag = self._chain.converters[0].retagged if result.is_tree else None
            sentence = self._chain.regraphed(self._corrector.apply(number, sentence, retag), sentence)
        return self._merger.merge(sentence) if self._merger else sentence


def previewed(batches: Iterable[Batch], merger: "SharedMerger") -> list[Batch]:
    """What two files share is known only when both are whole."""
    kept = list(batches)
    merger.preview(
        [result.outcome for results, _ in kept for result in results if isinstance(result.outcome, Sentence)]
    )
    return kept


def _after_placing(batches: Iterable[Batch], corrector: "Corrector") -> Iterator[Batch]:
    """A correction's sentence is known only when all its twins are, so the results wait on the disk."""
    import pickle
    from tempfile import TemporaryFile

    numbering = Numbering()
    number = 0
    batch_count = 0
    with TemporaryFile() as waiting:
        for batch in batches:
            pickle.dump(batch, waiting)
            batch_count += 1
            for result in batch[0]:
                given_id = numbering.next(result.file)
                if result.identity:
                    corrector.add(number, result.identity, given_id)
                number += 1
        corrector.place()
        waiting.seek(0)
        for _ in range(batch_count):
            yield pickle.load(waiting)
