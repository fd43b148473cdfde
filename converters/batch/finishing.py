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
        first = 0
        run: list[Result] = []
        for results, summary in batches:
            total.add(summary)
            for result in results:
                _give_id(result, numbering.next(result.file))
                run.append(result)
                if not self._corrector or len(run) == self._corrector.length_of_run(first):
                    self._finish(run, first)
                    yield from run
                    first += len(run)
                    run = []
        if self._merger:
            self._merger.finish()

    def _finish(self, run: list[Result], first: int) -> None:
        """A run is one result, or several that corrections join. Then the first gets the text of all."""
        sentences = [result.outcome for result in run if isinstance(result.outcome, Sentence)]
        if len(sentences) == len(run):
            _set_text(run, self._corrected(sentences, first, run[0].is_tree))
            return
        if self._corrector:
            self._corrector.skip(first)
        for result in run:
            if isinstance(result.outcome, Sentence):
                _set_text([result], [self._merged(result.outcome)])
            elif isinstance(result.outcome, DataError):
                self._on_error(result.outcome)
                if self._merger:
                    self._merger.skip()

    def _corrected(self, sentences: list[Sentence], first: int, is_tree: bool) -> list[Sentence]:
        if not self._corrector:
            return list(map(self._merged, sentences))
        retag = self._chain.converters[0].retagged if is_tree else None
        return self._corrector.apply(first, sentences, retag, self._chain.regraphed, self._merged)

    def _merged(self, sentence: Sentence) -> Sentence:
        return self._merger.merge(sentence) if self._merger else sentence


def _give_id(result: Result, given_id: str) -> None:
    outcome = result.outcome
    if isinstance(outcome, Sentence):
        if result.is_tree:
            outcome.line = result.line
        if result.needs_id:
            editor = Editor(outcome)
            editor.set_comment("sent_id", given_id)
            result.outcome = editor.finish()
    elif result.needs_id and isinstance(outcome, str):
        result.outcome = f"# sent_id = {given_id}\n{outcome}"


def _set_text(run: list[Result], sentences: list[Sentence]) -> None:
    if len(run) == len(sentences) == 1 and sentences[0] is run[0].outcome and run[0].source is not None:
        return
    for result in run:
        result.outcome = ""
        result.source = None
    run[0].outcome = "".join(to_text(sentence, "conllu") for sentence in sentences)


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
