"""Reading the files that are scored, whichever kind of tree they hold."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ..treebanks.errors import DataError
from ..treebanks.files import PathLike, display_name, plain_name
from ..treebanks.formats.brackets import EmptyTreeError
from ..treebanks.reading import Paths, as_list, read, read_blocks, read_sentences
from ..treebanks.sentences import Sentence
from ..treebanks.trees import Phrase, Tree
from .brackets import score_trees
from .dependencies import score_sentences
from .scores import Scores
from .settings import Settings


def read_gold(paths: Paths, settings: Settings) -> tuple[type, Iterator[Tree] | Iterator[Sentence]]:
    """The kind of tree that the gold files hold, and those trees."""
    items = read(paths, format=settings.format, encoding=settings.encoding)
    first = next(items, None)
    if first is None:
        raise DataError(", ".join(map(display_name, as_list(paths))), 0, "there is no sentence here to score")
    return type(first), map(lambda item: _same_kind(item, first), chain([first], items))  # type: ignore[return-value]  # noqa: C417


def _same_kind(item: Tree | Sentence, first: Tree | Sentence) -> Tree | Sentence:
    if type(item) is not type(first):
        raise DataError(item.file, item.line, f"this is another kind of tree than in {first.file}; give one kind")
    return item


def read_system_trees(paths: Paths, settings: Settings) -> Iterator[Tree]:
    """A failed parse, written (()), becomes a tree without words."""
    for block in read_blocks(paths, format=settings.format, encoding=settings.encoding, kind=Tree):
        try:
            yield from block.parse()  # type: ignore[misc]
        except EmptyTreeError as error:
            yield Tree(Phrase("", []), [], error.file, error.line)


def read_system_sentences(paths: Paths, settings: Settings) -> Iterator[Sentence]:
    return read_sentences(paths, format=settings.format, encoding=settings.encoding)


def score(gold: Paths, system: Paths, settings: Settings | None = None) -> Scores:
    """Score a file of dependencies or of phrase trees against its gold file."""
    settings = settings or Settings()
    kind, items = read_gold(gold, settings)
    if kind is Tree:
        return score_trees(items, read_system_trees(system, settings), settings)  # type: ignore[arg-type]
    return score_sentences(items, read_system_sentences(system, settings), settings)  # type: ignore[arg-type]


def named(paths: Sequence[PathLike] | Mapping[str, PathLike]) -> dict[str, PathLike]:
    """Short names that tell the files apart: their stems, else their paths."""
    if isinstance(paths, Mapping):
        return dict(paths)
    files = as_list(paths)
    legible = [os.fsencode(display_name(path)).decode(errors="replace") for path in files]  # a name need not be UTF-8
    stems = [plain_name(name).stem for name in legible]
    for names in stems, legible:
        if len(set(names)) == len(files):
            return dict(zip(names, files))
    return {f"{stem} ({number})": path for number, (stem, path) in enumerate(zip(stems, files), 1)}
