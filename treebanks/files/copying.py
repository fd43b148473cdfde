"""Rewriting files as one, in the same format or another, with each sentence checked."""

from collections import Counter

from ..formats import kind_of
from ..formats.soundness import is_surely_sound
from ..formats.styles import Mixture, Style
from ..model.checks import attachment_problem, is_wordless, no_words, row_problems
from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import DataError, ErrorHandler, UsageError, stop
from ..support.guard import keeping_inputs, same_file, unguarded
from ..support.streams import PathLike, open_output
from .blocks import may_tell_the_style
from .reading import Block, Paths, as_list, find_files, parse_blocks, read_blocks
from .writing import format_of_item, output_format, to_text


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
    left_out: Counter[str] = Counter()
    with unguarded() if in_place else keeping_inputs(output):
        files = find_files(paths, format, kind_of(target) if target else None, encoding)
        report = _stop_in_place if in_place and on_error is not stop else on_error
        mixture = Mixture()
        with open_output(output) as stream:
            for block in read_blocks(files, format=format, encoding=encoding):
                if target in (None, "conllu") and _can_pass_unread(block):
                    target = "conllu"
                    stream.write(f"{block.text}\n\n")
                    continue
                for item in parse_blocks([block], report):
                    target = target or format_of_item(item)
                    if problem := _problem_as(item, target):
                        problem.text = block.text if isinstance(item, Sentence) else to_text(item)
                        report(problem)
                        continue
                    if len(files) > 1 and isinstance(item, Tree) and may_tell_the_style(block.text, Style.PLAIN):
                        mixture.add(item)
                    stream.write(to_text(item, target, left_out))
            if in_place and +left_out:
                lost = ", ".join(+left_out)
                raise UsageError(f"writing to '{output}' would replace an input file without its {lost}; name another")
    return +left_out


def _can_pass_unread(block: Block) -> bool:
    return block.format == "conllu" and not block.encoding_problem and is_surely_sound(block.text)


def _stop_in_place(error: DataError) -> None:
    raise DataError(error.file, error.line, f"{error.problem} (no sentence is set aside where the output is an input)")


def _problem_as(item: Tree | Sentence, format: str) -> DataError | None:
    """Heads that are still missing are no fault here, since annotation may be under way."""
    if isinstance(item, Tree):
        return no_words(item) if is_wordless(item) else None
    if format == "ptb":
        return None  # the whole file is of the wrong kind, which `to_text` says
    problem = attachment_problem(item, several_roots=format == "conllx")
    if problem or format != "conllu" or item.format == "conllx":
        return problem
    return next(row_problems(item), None)
