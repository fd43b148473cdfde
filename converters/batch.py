"""Converting files to a file, in one process or several."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ..treebanks.errors import DataError, ErrorHandler, UsageError, stop
from ..treebanks.files import PathLike, open_output, plain_name
from ..treebanks.formats import conll, format_of_extension
from ..treebanks.reading import Block, Numbering, Paths, find_files, read_blocks, read_sentences, refuse_to_replace
from ..treebanks.trees import Tree
from .engine import Converter
from .packs import Pack
from .provenance import Summary

_BLOCKS_PER_TASK = 500
_UNNUMBERED = "# sent_id = \n"
# For each tree: its place, its fingerprint if asked for, and its CoNLL-U or its error. The main process numbers them.
_Results = list[tuple[str, int, str, str | DataError]]
_Identify = Callable[[Tree], str] | None
_worker_converter: Converter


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
    jobs: int = 1,
    on_error: ErrorHandler = stop,
) -> Summary:
    """Convert phrase trees to CoNLL-U, written to `output` or standard output."""
    converter = Converter(pack, trace)
    files = find_files(paths, format, Tree, encoding)
    refuse_to_replace([*files, *filter(None, [merge, corrections])], output)
    if output and format_of_extension(plain_name(output).suffix) not in (None, "conllu"):
        raise UsageError(f"the result is CoNLL-U, which the name '{output}' belies; end it in .conllu")
    blocks = read_blocks(files, format=format, encoding=encoding, kind=Tree)
    tasks = iter(lambda: list(islice(blocks, _BLOCKS_PER_TASK)), [])
    corrector, identify = None, None
    if corrections:
        from .corrections import Corrector, fingerprint

        corrector, identify = Corrector(corrections), fingerprint
    if jobs > 1:
        done = _in_processes(converter, tasks, identify, jobs)
    else:
        done = (_convert(converter, task, identify) for task in tasks)
    total, numbering, merger = Summary(), Numbering(), None
    if merge:
        from .merging import Merger

        merger = Merger(read_sentences(merge, encoding=encoding), total.notes)
    with open_output(output) as stream:
        for results, summary in done:
            total.add(summary)
            for file, line, identity, result in results:
                name, correction = numbering.next(file), corrector and corrector.take(identity)
                if isinstance(result, DataError):
                    on_error(result)
                    if corrector and correction:
                        corrector.refuse(correction, "its tree could not be converted")
                    if merger:
                        merger.skip()
                    continue
                if result.startswith(_UNNUMBERED):
                    result = f"# sent_id = {name}\n{result[len(_UNNUMBERED) :]}"
                if merger or correction:
                    (converted,) = conll.parse(result.rstrip("\n"), file)
                    converted.line = line
                    if corrector and correction:
                        converted = corrector.apply(correction, converted)
                    result = conll.to_text(merger.merge(converted) if merger else converted)
                stream.write(result)
        if merger:
            merger.finish()
    total.corrections = list(corrector.report()) if corrector else []
    return total


def _convert(converter: Converter, blocks: list[Block], identify: _Identify) -> tuple[_Results, Summary]:
    converter.summary = Summary()
    results: _Results = []
    for block in blocks:
        try:
            for tree in block.parse():
                assert isinstance(tree, Tree)
                if not converter.passes_over(tree):
                    results.append(
                        (block.file, tree.line, identify(tree) if identify else "", _converted(converter, tree))
                    )
        except DataError as error:
            results.append((block.file, block.line, "", error))
    return results, converter.summary


def _converted(converter: Converter, tree: Tree) -> str | DataError:
    try:
        return conll.to_text(converter.convert(tree, ""))
    except DataError as error:
        return error


def _start_worker(pack: Pack, trace: bool) -> None:
    global _worker_converter
    _worker_converter = Converter(pack, trace)


def _convert_in_worker(blocks: list[Block], identify: _Identify) -> tuple[_Results, Summary]:
    return _convert(_worker_converter, blocks, identify)


def _in_processes(
    converter: Converter, tasks: Iterable[list[Block]], identify: _Identify, jobs: int
) -> Iterator[tuple[_Results, Summary]]:
    """Results in order, with only a few tasks in flight."""
    from concurrent.futures import Future, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(converter.pack, converter.trace)) as pool:
        running: deque[Future[tuple[_Results, Summary]]] = deque()
        for task in tasks:
            running.append(pool.submit(_convert_in_worker, task, identify))
            if len(running) > 2 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
