"""Writing trees and sentences, in their own format or another."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from ..formats import FORMATS, format_named, format_of_extension, kind_of, klue
from ..model.sentences import UNSET, Sentence, Word
from ..model.trees import Tree
from ..model.values import Attributes
from ..support.errors import DataError, UsageError, require_type, several
from ..support.streams import PathLike, open_output, plain_name
from .reading import KIND_NAMES


def write(items: Iterable[Tree | Sentence], path: PathLike | None = None, format: str | None = None) -> Counter[str]:
    """Write to a file or standard output, and count what the format had no place for.

    The format is the one named, else that of the file's extension, else that of the first item.
    """
    left_out: Counter[str] = Counter()
    items = several(items, Tree | Sentence, "trees or sentences")
    format = output_format(path, format)
    with open_output(path) as stream:
        for item in items:
            format = format or format_of_item(item)
            stream.write(to_text(item, format, left_out))
    return +left_out


def output_format(path: PathLike | None, format: str | None) -> str | None:
    """The one named, else that of the file's extension."""
    if format:
        format_named(format)
    return format or (format_of_extension(plain_name(path).suffix) if path else None)


def to_text(item: Tree | Sentence, format: str | None = None, left_out: Counter[str] | None = None) -> str:
    """One tree or sentence as it stands in a file."""
    format = format or format_of_item(require_type(item, Tree | Sentence, "a tree or a sentence"))
    writer = format_named(format).to_text
    if not isinstance(item, kind_of(format)):
        require_type(item, Tree | Sentence, "a tree or a sentence")
        advice = "`treewright convert` makes dependencies" if isinstance(item, Tree) else "choose another format"
        problem = f"{KIND_NAMES[Tree if isinstance(item, Tree) else Sentence]} cannot be written as {format}; {advice}"
        raise DataError(item.file, item.line, problem) if item.file else UsageError(problem)
    if isinstance(item, Sentence) and (item.format != format or format == "conllx"):
        item = _recast(item, format, Counter() if left_out is None else left_out)
    return writer(item)


def format_of_item(item: Tree | Sentence) -> str:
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
