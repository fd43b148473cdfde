"""Which files a conversion reads, and where the result of each goes."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...treebanks.files.folders import find_files
from ...treebanks.formats import format_of_extension
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import STANDARD_STREAM
from ...treebanks.support.streams import PathLike, plain_name


class Destination(NamedTuple):
    sources: list[PathLike]
    target: PathLike | None  # None is standard output


class Inputs(NamedTuple):
    """What the user named. A folder with both kinds of treebank stands for the `preferred` one."""

    paths: list[PathLike]
    format: str | None
    encoding: str
    preferred: type

    def files(self) -> Iterator[tuple[PathLike, PathLike]]:
        """Each with the name under which it was given."""
        for path in self.paths:
            for file in find_files(path, self.format, self.preferred, self.encoding, or_other=True):
                yield path, file


def is_folder(output: PathLike | None) -> bool:
    return output is not None and (os.fspath(output).endswith(("/", os.sep)) or Path(output).is_dir())


def plan(inputs: Inputs, output: PathLike | None, in_place: bool) -> list[Destination]:
    if in_place and output is not None:
        raise UsageError("give --in-place or -o, not both")
    if (in_place or is_folder(output)) and STANDARD_STREAM in inputs.paths:
        raise UsageError("standard input has no name of its own; name the result's file with -o")
    if in_place:
        return _in_place(inputs)
    if output is not None and is_folder(output):
        return _mirrored(inputs, Path(output))
    files = [file for _, file in inputs.files()]
    if output and format_of_extension(plain_name(output).suffix) not in (None, "conllu", "conllup"):
        raise UsageError(f"the result is CoNLL-U, which the name '{output}' belies; end it in .conllu")
    return [Destination(files, output)]


def _in_place(inputs: Inputs) -> list[Destination]:
    """A file that is named twice, or reached by a link too, must not go through the rules twice."""
    if inputs.encoding.lower().replace("_", "-") not in ("utf-8", "utf8"):
        raise UsageError("--in-place would turn the files into UTF-8; write the results elsewhere with -o")
    files = {Path(file).resolve(): file for _, file in inputs._replace(preferred=Sentence).files()}
    return [Destination([file], file) for file in files.values()]


def _mirrored(inputs: Inputs, folder: Path) -> list[Destination]:
    sources: dict[Path, PathLike] = {}
    targets: dict[Path, Path] = {}
    for named, file in inputs.files():
        inside = Path(file).relative_to(named).parent if file is not named else Path()
        target = folder / inside / _name_of_result(Path(file))
        if targets.setdefault(Path(file), target) != target:
            raise UsageError(f"'{file}' is named twice, by itself or by its folders; name it once")
        if Path(sources.setdefault(target, file)) != Path(file):
            raise UsageError(
                f"both '{sources[target]}' and '{file}' would be written to '{target}'; convert them apart"
            )
    return [Destination([file], target) for target, file in sources.items()]


def _name_of_result(file: Path) -> str:
    """The extension becomes .conllu, unless it is a part of the name, as in wsj.01, or is that of CoNLL-U Plus.

    A packed file stays packed.
    """
    name = plain_name(file)
    if format_of_extension(name.suffix) == "conllup":
        return file.name
    stem = name.stem if name.suffix[1:].isalpha() else name.name
    return f"{stem}.conllu{file.name.removeprefix(name.name)}"
