"""Rewriting files as one, in the same format or another, with each sentence checked."""

from collections import Counter

from ..formats import is_xml, kind_of
from ..formats.soundness import is_surely_sound
from ..formats.styles import Mixture, Style
from ..model.checks import attachment_problem, is_wordless, no_words, row_problems
from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import DataError, ErrorHandler, UsageError, stop
from ..support.guard import keeping_inputs, same_file, unguarded
from ..support.streams import PathLike
from .blocks import may_tell_the_style
from .columns import PlusBlock
from .reading import Block, Paths, as_list, find_files, parse_blocks, read_blocks
from .writing import Writer, open_writer, output_format, to_text

_DISCONTINUOUS = "this tree has discontinuous phrases, which plain brackets cannot hold; write discbracket or export"


def copy(
    paths: Paths,
    output: PathLike | None = None,
    to: str | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
) -> Counter[str]:
    """Read files and `write` them as one. A sentence that would be invalid there is a bad one.

    The output may be one of the files that are named, if the result holds all that it did.
    """
    paths = as_list(paths)
    target = output_format(output, to)
    in_place = output is not None and any(same_file(path, output) for path in paths)
    if in_place and output_format(output, None) not in (None, target):
        raise UsageError(f"writing to '{output}' would replace an input file by another format; name another file")
    with unguarded() if in_place else keeping_inputs(output):
        files = find_files(paths, format, kind_of(target) if target else None, encoding)
        report = _stop_in_place if in_place and on_error is not stop else on_error
        mixture = Mixture()
        with open_writer(output, to) as writer:
            for block in read_blocks(files, format=format, encoding=encoding):
                if in_place and is_xml(block.format):
                    writer.left_out["XML markup"] += 1
                if writer.format in (None, "conllu") and _can_pass_unread(block):
                    writer.write_conllu(f"{block.text}\n\n")
                else:
                    is_alone = len(files) == 1 and block.format == "ptb"  # so its style stays what it was
                    _copy_block(block, writer, None if is_alone else mixture, report)
            if in_place and +writer.left_out:
                lost = ", ".join(+writer.left_out)
                raise UsageError(f"writing to '{output}' would replace an input file without its {lost}; name another")
    return +writer.left_out


def _copy_block(block: Block, writer: Writer, mixture: Mixture | None, report: ErrorHandler) -> None:
    for item in parse_blocks([block], report):
        target = writer.format_for(item)
        if problem := _problem_as(item, target):
            problem.text = to_text(item) if block.format == "ptb" else block.text
            report(problem)
            continue
        if isinstance(item, Tree) and target != "ptb" and item.is_metadata:
            writer.left_out["trees with only metadata"] += 1
            continue
        if mixture and target == "ptb" and isinstance(item, Tree) and _may_tell_the_style(block):
            mixture.add(item)
        writer.write(item)


def _may_tell_the_style(block: Block) -> bool:
    return block.format != "ptb" or may_tell_the_style(block.text, Style.PLAIN)


def _can_pass_unread(block: Block) -> bool:
    is_conllu = block.format == "conllu" and not isinstance(block, PlusBlock)
    return is_conllu and not block.encoding_problem and is_surely_sound(block.text)


def _stop_in_place(error: DataError) -> None:
    raise DataError(error.file, error.line, f"{error.problem} (no sentence is set aside where the output is an input)")


def _problem_as(item: Tree | Sentence, format: str) -> DataError | None:
    """Heads that are still missing are no fault here, since annotation may be under way."""
    if isinstance(item, Tree):
        if format == "ptb" and item.notation and not item.is_continuous:
            return DataError(item.file, item.line, _DISCONTINUOUS)
        return no_words(item) if is_wordless(item) else None
    if kind_of(format) is Tree:
        return None  # the whole file is of the wrong kind, which `to_text` says
    problem = attachment_problem(item, several_roots=format == "conllx")
    if problem or format not in ("conllu", "conllup") or item.format == "conllx":
        return problem
    return next(row_problems(item), None)
