"""Converting files to a file, in one process or several."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from ..treebanks.errors import DataError, ErrorHandler, UsageError, stop
from ..treebanks.files import PathLike, open_output, plain_name
from ..treebanks.formats import conll, format_of_extension
from ..treebanks.parallel import chunked, in_order
from ..treebanks.reading import Block, Numbering, Paths, find_files, read_blocks, read_sentences, refuse_to_replace
from ..treebanks.trees import Tree
from .engine import Converter
from .packs import Pack
from .provenance import Summary

_UNNUMBERED = "# sent_id = \n"
# For each tree: its place, its fingerprint if asked for, and its CoNLL-U or its error. The main process numbers them.
_Results = list[tuple[str, int, str, str | DataError]]
_Identify = Callable[[Tree], str] | None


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
    converter = Converter(pack, trace)
    files = find_files(paths, format, Tree, encoding)
    refuse_to_replace([*files, *filter(None, [merge, corrections])], output)
    if output and format_of_extension(plain_name(output).suffix) not in (None, "conllu"):
        raise UsageError(f"the result is CoNLL-U, which the name '{output}' belies; end it in .conllu")
    blocks = read_blocks(files, format=format, encoding=encoding, kind=Tree)
    corrector, identify = None, None
    if corrections:
        from .corrections import Corrector, fingerprint

        corrector, identify = Corrector(corrections), fingerprint
    done = in_order(partial(_convert, converter, identify), chunked(blocks, Block.size), jobs, scheduler)
    total, numbering, merger = Summary(), Numbering(), None
    if merge:
        from .merging import Merger

        merger = Merger(read_sentences(merge, encoding=encoding), total.notes)
    with open_output(output) as stream, closing(done):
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


def _convert(converter: Converter, identify: _Identify, blocks: list[Block]) -> tuple[_Results, Summary]:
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
