"""Writing trees and sentences, in their own format or another."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ..formats import FORMATS, format_named, format_of_extension, kind_of, klue
from ..formats.soundness import is_surely_sound
from ..model.checks import attachment_problem, is_wordless, no_words, row_problems
from ..model.sentences import UNSET, Sentence, Word
from ..model.trees import Tree
from ..model.values import Attributes
from ..support.errors import DataError, ErrorHandler, UsageError, require_type, several, stop
from ..support.guard import keeping_inputs, same_file, unguarded
from ..support.streams import PathLike, open_output, plain_name
from .reading import KIND_NAMES, Block, Paths, as_list, find_files, parse_blocks, read_blocks


def write(items: Iterable[Tree | Sentence], path: PathLike | None = None, format: str | None = None) -> Counter[str]:
    """Write to a file or standard output, and count what the format had no place for.

    The format is the one named, else that of the file's extension, else that of the first item.
    """
    left_out: Counter[str] = Counter()
    items = several(items, Tree | Sentence, "trees or sentences")
    format = _format_for(path, format)
    with open_output(path) as stream:
        for item in items:
            format = format or _format_of(item)
            stream.write(to_text(item, format, left_out))
    return +left_out


def _format_for(path: PathLike | None, format: str | None) -> str | None:
    if format:
        format_named(format)
    return format or (format_of_extension(plain_name(path).suffix) if path else None)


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
    target = _format_for(output, to)
    in_place = output is not None and any(same_file(path, output) for path in paths)
    if in_place and _format_for(output, None) not in (None, target):
        raise UsageError(f"writing to '{output}' would replace an input file by another format; name another file")
    left_out: Counter[str] = Counter()
    with unguarded() if in_place else keeping_inputs(output):
        files = find_files(paths, format, kind_of(target) if target else None, encoding)
        report = _stop_in_place if in_place and on_error is not stop else on_error
        with open_output(output) as stream:
            for block in read_blocks(files, format=format, encoding=encoding):
                if target in (None, "conllu") and _can_pass_unread(block):
                    target = "conllu"
                    stream.write(f"{block.text}\n\n")
                    continue
                for item in parse_blocks([block], report):
                    target = target or _format_of(item)
                    if problem := _problem_as(item, target):
                        problem.text = block.text if isinstance(item, Sentence) else to_text(item)
                        report(problem)
                    else:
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


def to_text(item: Tree | Sentence, format: str | None = None, left_out: Counter[str] | None = None) -> str:
    """One tree or sentence as it stands in a file."""
    format = format or _format_of(require_type(item, Tree | Sentence, "a tree or a sentence"))
    writer = format_named(format).to_text
    if not isinstance(item, kind_of(format)):
        require_type(item, Tree | Sentence, "a tree or a sentence")
        advice = "`treewright convert` makes dependencies" if isinstance(item, Tree) else "choose another format"
        problem = f"{KIND_NAMES[type(item)]} cannot be written as {format}; {advice}"
        raise DataError(item.file, item.line, problem) if item.file else UsageError(problem)
    if isinstance(item, Sentence) and (item.format != format or format == "conllx"):
        item = _recast(item, format, Counter() if left_out is None else left_out)
    return writer(item)


def _format_of(item: Tree | Sentence) -> str:
    if isinstance(item, Tree):
        return "ptb"
    return item.format if item.format in FORMATS else "conllu"


def _recast(sentence: Sentence, format: str, left_out: Counter[str]) -> Sentence:
    """The sentence without what the format cannot hold."""
    words = sentence.words
    if sentence.format == "conllx" and format != "conllx":
        words = list(map(_without_projective_arc, words))
    if format == "conllu":
        return replace(sentence, words=words)
    if format == "klue":
        kept = [replace(word, upos=UNSET, feats=UNSET, deps=UNSET, misc=klue.kept_misc(word)) for word in words]
        recast = replace(sentence, words=kept, extra_rows=[])
    else:
        kept = [
            word if _has_projective_arc(word, sentence) else replace(word, deps=UNSET, misc=UNSET) for word in words
        ]
        recast = Sentence(kept)
    for column in ("upos", "feats", "deps", "misc"):
        lost = sum(getattr(old, column) != getattr(new, column) for old, new in zip(words, recast.words))
        left_out[f"{column.upper()} values"] += lost
    left_out["multiword tokens and empty nodes"] += len(sentence.extra_rows)
    left_out["comments"] += len(sentence.comments) - len(recast.comments)
    return recast


def _has_projective_arc(word: Word, sentence: Sentence) -> bool:
    return sentence.format == "conllx" and word.deps.isdigit()


def _without_projective_arc(word: Word) -> Word:
    """CoNLL-X has PHEAD and PDEPREL where CoNLL-U has DEPS and MISC: they move to MISC."""
    if not word.deps.isdigit():
        return word
    return replace(word, deps=UNSET, misc=str(Attributes().changed({"PHead": word.deps, "PDeprel": word.misc})))
