"""Reading the files that are compared, whichever kind of tree they hold."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, TypeVar

from ..treebanks.files.reading import Paths, read, read_blocks, read_sentences
from ..treebanks.formats.brackets import EmptyTreeError
from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Phrase, Tree
from ..treebanks.support.arguments import path_list, require, require_path
from ..treebanks.support.errors import DataError
from ..treebanks.support.streams import PathLike, display_name, plain_name
from .settings import Settings

Item = TypeVar("Item", bound=Tree | Sentence)


class Sources:
    """The files behind a result, which writing it must not replace. They are kept by their full paths."""

    def __init__(self, *paths: PathLike | None) -> None:
        self._names = {os.fspath(path) for path in paths if path}

    def watch(self, items: Iterable[Item]) -> Iterator[Item]:
        """The same items, whose files are noted as they pass."""
        for item in items:
            self._names.add(item.file)
            yield item

    def paths(self) -> tuple[str, ...]:
        return tuple(sorted(os.path.realpath(name) for name in self._names))


def read_gold(paths: Paths, settings: Settings) -> tuple[type, Iterator[Any]]:
    """The kind of tree that the gold files hold, and those trees."""
    paths = path_list(paths, "gold")
    items = read(paths, format=settings.format, encoding=settings.encoding)
    first = next(items, None)
    if first is None:
        raise DataError(", ".join(map(display_name, paths)), 0, "there is no sentence here to score")
    return type(first), (_same_kind(item, first) for item in chain([first], items))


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


def named(paths: Paths | Mapping[str, PathLike]) -> dict[str, PathLike]:
    """Short names that tell the files apart: their stems, else their paths."""
    if isinstance(paths, Mapping):
        return {require(name, str, "a file's name"): require_path(path, name) for name, path in paths.items()}
    files = path_list(paths, "each file")
    legible = [os.fsencode(display_name(path)).decode(errors="replace") for path in files]  # a name need not be UTF-8
    stems = [plain_name(name).stem for name in legible]
    for names in stems, legible:
        if len(set(names)) == len(files):
            return dict(zip(names, files))
    return {f"{stem} ({number})": path for number, (stem, path) in enumerate(zip(stems, files), 1)}
