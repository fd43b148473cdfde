"""Reading what the user has named, as a pack would be given it."""

import warnings
from collections.abc import Iterator
from pathlib import Path

from ...treebanks.files.folders import Paths, as_list
from ...treebanks.files.lookup import find_sentence
from ...treebanks.files.reading import read
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.streams import PathLike
from ..batch.destinations import Inputs
from ..engine import Converter
from ..packs.loading import Pack


def files_for(user: Pack | type, paths: Paths, format: str | None = None, encoding: str = "utf-8") -> list[PathLike]:
    """A folder with both kinds of treebank stands for the kind that is given, or that the pack is for."""
    preferred = user if isinstance(user, type) else Sentence
    if isinstance(user, Pack) and user.is_for_trees:
        preferred = Tree
    return [file for _, file in Inputs(as_list(paths), format, encoding, preferred).files()]


def read_for(user: Pack | type, paths: Paths, encoding: str = "utf-8") -> Iterator[Tree | Sentence]:
    return read(files_for(user, paths, None, encoding), encoding=encoding)


def find_for(converter: Converter, path: PathLike, wanted: str, encoding: str = "utf-8") -> Tree | Sentence:
    """The tree or sentence with this id or number."""
    kind = None
    if Path(path).is_dir():
        with warnings.catch_warnings(action="ignore"):  # the search itself tells what it passes over
            kind = next(map(type, read_for(converter.pack, path, encoding)), None)
    return find_sentence(path, wanted, encoding=encoding, kind=kind, group=converter.group)
