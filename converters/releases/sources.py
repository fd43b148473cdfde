"""The files of a release's input, and the part that a published split gives each."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...treebanks.files.reading import Paths, find_files
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.arguments import path_list
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import unguarded
from ...treebanks.support.streams import PathLike, plain_name
from .folder import ReleaseFolder
from .identity import DEV, TEST, TRAIN

_PART_NAMES = {
    "train": TRAIN, "training": TRAIN, "test": TEST, "testing": TEST,
    "dev": DEV, "devel": DEV, "development": DEV, "valid": DEV, "validation": DEV,
}  # fmt: skip


class Source(NamedTuple):
    path: PathLike
    part: str | None


def find_sources(
    paths: Paths, by_part: Mapping[str, Paths], folder: ReleaseFolder, format: str | None, encoding: str
) -> list[Source]:
    """Names count as a split only if they name two parts or more: one file called train is just a file."""
    given = [
        Source(file, part)
        for part, named in by_part.items()
        for file in _files(path_list(named, part), folder, format, encoding)
    ]
    files = _files(path_list(paths, "paths"), folder, format, encoding)
    if not files and not given:
        raise UsageError("name the files to release")
    parts = _parts_by_name([file for file in files if not folder.has_data_file(file)])
    if len(set(parts.values()) | {source.part for source in given}) < 2:
        parts = {}
    return given + [Source(file, parts.get(file)) for file in files]


def _files(paths: list[PathLike], folder: ReleaseFolder, format: str | None, encoding: str) -> list[PathLike]:
    """A folder that holds the release stands for the rest of its files, or a second run would read the first's."""
    files: list[PathLike] = []
    for path in paths:
        with unguarded():
            if not Path(path).is_dir():
                files.append(path)
            elif Path(path).resolve() == folder.path.resolve() and folder.data_files():
                files += folder.as_input()
            else:
                files += [
                    file for file in find_files(path, format, Sentence, encoding) if not folder.has_data_file(file)
                ]
    return files


def _parts_by_name(files: list[PathLike]) -> dict[PathLike, str]:
    """By the last word of a file's name that is a part's, else by that of the folders which the files do not share."""
    folders = [Path(file).absolute().parent.parts for file in files]
    shared = len(os.path.commonprefix(folders))
    parts = {}
    for file, above in zip(files, folders):
        words = re.findall("[a-z]+", " ".join([*above[shared:], plain_name(file).name]).lower())
        for word in words:
            if word in _PART_NAMES:
                parts[file] = _PART_NAMES[word]
    return parts
