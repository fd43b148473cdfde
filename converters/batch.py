"""Converting files to a file, in one process or several."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..treebanks.files.reading import Block, Numbering, Paths, find_files, read_blocks, read_sentences
from ..treebanks.formats import conll, format_of_extension
from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import DataError, ErrorHandler, UsageError, stop
from ..treebanks.support.guard import keeping_inputs, note_input
from ..treebanks.support.parallel import chunked, in_order
from ..treebanks.support.streams import PathLike, open_output, plain_name
from .engine import Converter
from .packs.loading import Pack
from .provenance import Summary

if TYPE_CHECKING:
    from .corrections.correcting import Corrector
    from .corrections.placing import Identity
    from .merging import Merger

_UNNUMBERED = "# sent_id = \n"
_Identify = Callable[[Tree], "Identity"] | None


class _Result(NamedTuple):
    """One tree's CoNLL-U, or its error. The main process numbers those that have no id."""

    file: str
    line: int
    identity: "Identity | None"
    outcome: str | DataError


_Batch = tuple[list[_Result], Summary]


def convert_files(
    paths: Paths,
    pack: Pack | PathLike,
    output: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    trace: bool = False,
    merge: PathLike | None = None,
    corrections: PathLike | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_error: ErrorHandler = stop,
) -> Summary:
    """Convert phrase trees to CoNLL-U, written to `output` or standard output."""
    with keeping_inputs(output):
        converter, total = Converter(pack, trace), Summary()
        for file in converter.pack_files():
            note_input(file)
        blocks = read_blocks(find_files(paths, format, Tree, encoding), format=format, encoding=encoding, kind=Tree)
        merger = _merger(merge, encoding, converter, total) if merge else None
        corrector, identify = None, None
        if corrections:
            from .corrections.correcting import Corrector
            from .corrections.placing import Identity

            corrector, identify = Corrector(corrections), Identity.of
        if output and format_of_extension(plain_name(output).suffix) not in (None, "conllu"):
            raise UsageError(f"the result is CoNLL-U, which the name '{output}' belies; end it in .conllu")
        done = in_order(partial(_convert, converter, identify), chunked(blocks, Block.size), jobs, scheduler)
        with open_output(output) as stream, closing(done):
            results = _counted(_after_placing(done, corrector) if corrector else done, total)
            stream.writelines(_finished(results, corrector, merger, on_error))
    if corrector:
        total.corrections, total.unapplied_corrections = list(corrector.report()), corrector.unapplied
    return total


def _merger(path: PathLike, encoding: str, converter: Converter, total: Summary) -> "Merger":
    from .merging import Merger

    sentences = read_sentences(find_files(path, None, Sentence, encoding), encoding=encoding)
    normal_form = converter.pack.settings.normalize
    return Merger(sentences, total.notes, None if normal_form == "no" else normal_form)


def _after_placing(batches: Iterable[_Batch], corrector: "Corrector") -> Iterator[_Batch]:
    """A correction's sentence is known only when all its twins are, so the results wait on the disk."""
    import pickle
    from tempfile import TemporaryFile

    numbering, number, count = Numbering(), 0, 0
    with TemporaryFile() as waiting:
        for batch in batches:
            pickle.dump(batch, waiting)
            count += 1
            for result in batch[0]:
                given_id = numbering.next(result.file)
                if result.identity:
                    corrector.placer.add(number, result.identity, given_id)
                number += 1
        corrector.place()
        waiting.seek(0)
        for _ in range(count):
            yield pickle.load(waiting)


def _counted(batches: Iterable[_Batch], total: Summary) -> Iterator[_Result]:
    for results, summary in batches:
        total.add(summary)
        yield from results


def _finished(
    results: Iterable[_Result], corrector: "Corrector | None", merger: "Merger | None", on_error: ErrorHandler
) -> Iterator[str]:
    """All that depends on the order of the sentences: ids, corrections and merging."""
    numbering = Numbering()
    for number, (file, line, _, outcome) in enumerate(results):
        given_id = numbering.next(file)
        if isinstance(outcome, DataError):
            on_error(outcome)
            if corrector:
                corrector.skip(number)
            if merger:
                merger.skip()
            continue
        if outcome.startswith(_UNNUMBERED):
            outcome = f"# sent_id = {given_id}\n{outcome.removeprefix(_UNNUMBERED)}"
        if merger or (corrector and corrector.concerns(number)):
            (sentence,) = conll.parse(outcome.rstrip("\n"), file)
            sentence.line = line
            if corrector:
                sentence = corrector.apply(number, sentence)
            outcome = conll.to_text(merger.merge(sentence) if merger else sentence)
        yield outcome
    if merger:
        merger.finish()


def _convert(converter: Converter, identify: _Identify, blocks: list[Block]) -> _Batch:
    converter.summary = Summary()
    results = []
    for block in blocks:
        try:
            for tree in block.parse():
                assert isinstance(tree, Tree)
                if not converter.passes_over(tree):
                    identity = identify(tree) if identify else None
                    results.append(_Result(block.file, tree.line, identity, _converted(converter, tree)))
        except DataError as error:
            results.append(_Result(block.file, block.line, None, error))
    return results, converter.summary


def _converted(converter: Converter, tree: Tree) -> str | DataError:
    try:
        return conll.to_text(converter.convert(tree, ""))
    except DataError as error:
        return error
