"""Writing trees and sentences, in their own format or another."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from .errors import DataError, ErrorHandler, UsageError, stop
from .files import PathLike, open_output, plain_name
from .formats import FORMATS, format_named, format_of_extension
from .guard import same_file
from .reading import KIND_NAMES, Paths, as_list, find_files, kind_of, read
from .sentences import UNSET, Sentence, Word, with_attribute
from .trees import Tree

_MISSING_COLUMNS = {"conllx": ("deps", "misc"), "klue": ("upos", "feats", "deps", "misc")}


def write(items: Iterable[Tree | Sentence], path: PathLike | None = None, format: str | None = None) -> Counter[str]:
    """Write to a file or standard output, and count what the format had no place for.

    The format is the one named, else that of the file's extension, else that of the first item.
    """
    format = format or (format_of_extension(plain_name(path).suffix) if path else None)
    if format:
        format_named(format)
    left_out: Counter[str] = Counter()
    with open_output(path) as stream:
        for item in items:
            format = format or _own_format(item)
            stream.write(to_text(item, format, left_out))
    return +left_out


def copy(
    paths: Paths,
    output: PathLike | None = None,
    to: str | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
) -> Counter[str]:
    """Read files and `write` them as one. A folder's earlier copy of the output is not read again."""
    kind = kind_of(to) if to in FORMATS else None
    files = [
        file
        for path in as_list(paths)
        for file in find_files(path, format, kind, encoding)
        if file is path or not (output and same_file(file, output))
    ]
    return write(read(files, format=format, encoding=encoding, on_error=on_error), output, to)


def to_text(item: Tree | Sentence, format: str | None = None, left_out: Counter[str] | None = None) -> str:
    """One tree or sentence as it stands in a file."""
    format = format or _own_format(item)
    writer = format_named(format).to_text
    if not isinstance(item, kind_of(format)):
        advice = "`treewright convert` makes dependencies" if isinstance(item, Tree) else "choose another format"
        problem = f"{KIND_NAMES[type(item)]} cannot be written as {format}; {advice}"
        raise DataError(item.file, item.line, problem) if item.file else UsageError(problem)
    if isinstance(item, Sentence) and item.format != format:
        item = _recast(item, format, Counter() if left_out is None else left_out)
    return writer(item)


def _own_format(item: Tree | Sentence) -> str:
    return "ptb" if isinstance(item, Tree) else item.format if item.format in FORMATS else "conllu"


def _recast(sentence: Sentence, format: str, left_out: Counter[str]) -> Sentence:
    """The sentence without what the format cannot hold."""
    words = (
        [_without_projective_arc(word) for word in sentence.words] if sentence.format == "conllx" else sentence.words
    )
    if format == "conllu":
        return replace(sentence, words=words)
    columns = _MISSING_COLUMNS[format]
    for column in columns:
        left_out[f"{column.upper()} values"] += sum(getattr(word, column) != UNSET for word in words)
    left_out["multiword tokens and empty nodes"] += len(sentence.extra_rows)
    if format == "klue":
        return replace(sentence, extra_rows=[])
    left_out["comments"] += len(sentence.comments)
    return Sentence([replace(word, deps=UNSET, misc=UNSET) for word in words])


def _without_projective_arc(word: Word) -> Word:
    """CoNLL-X has PHEAD and PDEPREL where CoNLL-U has DEPS and MISC: they move to MISC."""
    if not word.deps.isdigit():
        return word
    return replace(word, deps=UNSET, misc=with_attribute(f"PHead={word.deps}", "PDeprel", word.misc))
