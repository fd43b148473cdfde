"""Where the trees and dependencies to be encoded come from: files of one kind, two files, or trees and a pack."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...treebanks.files.reading import Block, Paths, as_list, find_files, read_blocks, read_sentences, read_trees
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.in_step import in_step
from ...treebanks.pairing.sameness import first_difference
from ...treebanks.support.errors import DataError, UsageError
from ..engine import Converter
from ..provenance import DROPPED, Summary

Source = Block | tuple[Tree, Sentence]  # a block is parsed by the worker that encodes it
_WORD_CHARACTERS = 30  # about as many as a word takes in a file


def of_one_kind(paths: Paths, kind: type[Tree | Sentence], format: str | None, encoding: str) -> Iterator[Block]:
    return read_blocks(find_files(paths, format, kind, encoding), format=format, encoding=encoding, kind=kind)


def side_by_side(paths: Paths, format: str | None, encoding: str) -> Iterator[Source]:
    if len(as_list(paths)) != 2:
        raise UsageError("for both kinds of label, give a file of trees and then one of dependencies, or use --rules")
    first, second = as_list(paths)
    sentences = read_sentences(second, format=format, encoding=encoding)
    yield from in_step(read_trees(first, encoding=encoding), sentences, ("tree", "dependency"))


def size_of(source: Source) -> int:
    return source.size() if isinstance(source, Block) else _WORD_CHARACTERS * len(source[1].words)


def structures_of(
    sources: Iterable[Source], converter: Converter | None, with_phrases: bool, lost: Counter[str]
) -> Iterator[tuple[Tree | None, Sentence | None]]:
    """Each sentence's phrases and dependencies, where it has them. The words that a pack drops are added to `lost`."""
    for source in sources:
        if not isinstance(source, Block):
            yield source
            continue
        for item in source.parse():
            if item.is_metadata:
                continue
            if isinstance(item, Sentence):
                yield None, item
            elif converter is None:
                yield item, None
            else:
                yield _converted(item, converter, with_phrases, lost)


def _converted(
    tree: Tree, converter: Converter, with_phrases: bool, lost: Counter[str]
) -> tuple[Tree | None, Sentence]:
    """The comments that the converter writes are no loss, and the tree's count once."""
    converter.summary = Summary()
    sentence = converter.convert(tree)
    for (topic, rule), count in converter.summary.notes.items():
        if topic == DROPPED:
            lost[f"{DROPPED} ({rule})"] += count
    if not with_phrases:
        return None, replace(sentence, comments=tree.comments)
    if first_difference(tree.forms, sentence.forms):
        problem = "the pack splits or joins words here, so the two kinds of label cannot share a file"
        raise DataError(tree.file, tree.line, f"{problem}; name one scheme at a time")
    return tree, replace(sentence, comments=[])
