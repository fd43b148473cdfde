"""Writing trees and sentences, in their own format or another."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from msgspec.structs import replace

from ..formats import FORMATS, format_named, format_of_extension, kind_of, klue
from ..model.sentences import COLUMNS, UNSET, Sentence, Word
from ..model.trees import Leaf, Tree
from ..model.values import Attributes
from ..support.errors import DataError, UsageError, require_type, several
from ..support.streams import PathLike, open_output, plain_name
from .columns import layout_for, note_columns_in_misc, open_table
from .reading import KIND_NAMES, Numbering

_LEAF_FIELDS = {"lemma": "lemmas", "feats": "FEATS values", "misc": "MISC values"}


def write(
    items: Iterable[Tree | Sentence],
    path: PathLike | None = None,
    format: str | None = None,
    *,
    default: str | None = None,
) -> Counter[str]:
    """Write to a file or standard output, and count what the format had no place for.

    The format is the one named, else that of the file's extension, else the default, else that of the first item.
    Unless it is named, CoNLL-U gives way to CoNLL-U Plus for sentences that come from such a file.
    """
    items = several(items, Tree | Sentence, "trees or sentences")
    with open_writer(path, format) as writer:
        writer.format = writer.format or default
        for item in items:
            writer.write(item)
    return +writer.left_out


class Writer:
    """One file's trees or sentences, with whatever its format needs above or between them."""

    def __init__(self, stream: TextIO, stack: ExitStack, path: PathLike | None, format: str | None) -> None:
        self.stream = stream
        self.left_out: Counter[str] = Counter()
        self.format = output_format(path, format)
        self._stack = stack
        self._path = path
        self._is_asked_for = bool(format)
        self._write: Callable[[Any], object] | None = None
        self._has_plain_text = False
        self._noted_file = ""
        self._numbering = Numbering()

    def format_for(self, item: Tree | Sentence) -> str:
        """The first item settles it."""
        may_give_way = self.format == "conllu" and not (self._write or self._has_plain_text or self._is_asked_for)
        if may_give_way and isinstance(item, Sentence) and layout_for(self._path, item.file, item.columns):
            self.format = "conllup"
        self.format = self.format or format_of_item(item)
        return self.format

    def write_conllu(self, text: str) -> None:
        """A sentence that is known to be sound, into a file that is or may become CoNLL-U."""
        self.format = "conllu"
        self._has_plain_text = True
        self.stream.write(text)

    def write(self, item: Tree | Sentence) -> None:
        if not self._write:
            self._write = self._start(self.format_for(item), item)
        if isinstance(item, Tree):
            if item.notation and item.notation.is_named_by_file:
                item = self._named(item)
        elif item.columns and item.file != self._noted_file:
            self._note_columns(item)
        self._write(item)

    def _named(self, tree: Tree) -> Tree:
        """With the id that it has from its file, which this file would not give it."""
        given = self._numbering.next(tree.file)
        return tree if tree.id else replace(tree, comments=[f"# sent_id = {given}", *tree.comments])

    def _note_columns(self, sentence: Sentence) -> None:
        self._noted_file = sentence.file
        if self.format == "conllu" and not self._is_asked_for:
            note_columns_in_misc(sentence.file, layout_for(self._path, sentence.file, sentence.columns))

    def _start(self, format: str, first: Tree | Sentence) -> Callable[[Any], object]:
        if format == "conllup" and isinstance(first, Sentence):
            table = self._stack.enter_context(open_table(self.stream, first.columns or COLUMNS))
            return lambda item: table.add(to_text(item, "conllu", self.left_out), item.columns)
        if format == "export":
            from ..formats.discontinuous.export_writing import ExportWriter

            export = ExportWriter(self.left_out)
            return lambda item: self.stream.write(export.text(_fitted(item, format, self.left_out)))  # type: ignore[arg-type]
        return lambda item: self.stream.write(to_text(item, format, self.left_out))


@contextmanager
def open_writer(path: PathLike | None, format: str | None) -> Iterator[Writer]:
    output_format(path, format)  # a refusal must come before the file is opened
    with open_output(path) as stream, ExitStack() as stack:
        yield Writer(stream, stack, path, format)


def output_format(path: PathLike | None, format: str | None) -> str | None:
    """The one named, else that of the file's extension."""
    format = format or (format_of_extension(plain_name(path).suffix) if path else None)
    if format:
        _writer_of(format)
    return format


def _writer_of(format: str) -> Callable[..., str]:
    if writer := format_named(format).to_text:
        return writer
    raise UsageError("XML is read but not written; choose export, which has a place for all that such a tree holds")


def to_text(item: Tree | Sentence, format: str | None = None, left_out: Counter[str] | None = None) -> str:
    """One tree or sentence as it stands in a file."""
    format = format or format_of_item(require_type(item, Tree | Sentence, "a tree or a sentence"))
    writer = _writer_of(format)
    if format == "conllu" and type(item) is Sentence and item.format == format:
        return writer(item)
    if format == "ptb" and type(item) is Tree and not item.notation:
        return writer(item)
    left_out = Counter() if left_out is None else left_out
    item = _fitted(item, format, left_out)
    return writer(item, left_out) if format in ("export", "discbracket") else writer(item)


def _fitted(item: Tree | Sentence, format: str, left_out: Counter[str]) -> Tree | Sentence:
    """The item as far as the format can hold it."""
    if not isinstance(item, kind_of(format)):
        require_type(item, Tree | Sentence, "a tree or a sentence")
        advice = "`treewright convert` makes dependencies" if isinstance(item, Tree) else "choose another format"
        problem = f"{KIND_NAMES[type(item)]} cannot be written as {format}; {advice}"
        raise DataError(item.file, item.line, problem) if item.file else UsageError(problem)
    if isinstance(item, Tree):
        _count_losses(item, format, left_out)
    elif item.format != format or format == "conllx":
        return _recast(item, "conllu" if format == "conllup" else format, left_out)
    return item


def _count_losses(tree: Tree, format: str, left_out: Counter[str]) -> None:
    """Export has a place for the fields of leaves, and the notations of plain brackets for those that they gave."""
    notation = tree.notation
    if notation:
        left_out.update(notation.passed_over)
    if format != "ptb":
        left_out["lines of SGML or CorpusSearch"] += len(tree.above) + len(tree.below)
    if format == "discbracket" or (format == "ptb" and notation):
        left_out.update(fields_of(tree.root.leaves()))
        if notation and notation.header:
            left_out["headers"] += 1


def fields_of(leaves: list[Leaf]) -> dict[str, int]:
    """How many values the leaves have besides their labels and words."""
    counts = {name: sum(getattr(leaf, field) != UNSET for leaf in leaves) for field, name in _LEAF_FIELDS.items()}
    counts["full tags"] = sum(leaf.xpos is not None and not leaf.label.startswith(leaf.xpos) for leaf in leaves)
    return {name: count for name, count in counts.items() if count}


def format_of_item(item: Tree | Sentence) -> str:
    if isinstance(item, Tree):
        notation = item.notation
        return notation.format if notation else "ptb"
    if item.columns:
        return "conllup"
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
