"""An experiment's train, dev and test files. Those that have to be made first are written to its folder."""

from pathlib import Path
from typing import NamedTuple

from ...treebanks.files.reading import find_files, read, read_sentences
from ...treebanks.files.writing import write
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import note_input
from ...treebanks.support.streams import PathLike
from ..families.turkish_joint.zemberek import ZemberekSegmenter
from .plan import Experiment, Run, path_in

_HELD_OUT = 10  # one in so many


class Splits(NamedTuple):
    train: list[PathLike]
    dev: list[PathLike]
    test: list[PathLike]


def splits_of(experiment: Experiment, runs: list[Run], home: Path, folder: Path) -> Splits:
    """`home` is the folder of the experiment's file, and `folder` that of its results."""
    files = {name: _inputs(getattr(experiment, name), home, folder) for name in Splits._fields}
    for run in runs:  # these are read only after the files below are written
        for path in run.request.recipe.in_effect().settings.files:
            note_input(path)
    folder.mkdir(parents=True, exist_ok=True)
    if not files["dev"]:
        files |= _held_out(experiment, files["train"], folder)
    if experiment.segment:
        segmenter = ZemberekSegmenter()
        for name, paths in files.items():
            if paths:
                segmented = folder / f"segmented-{name}.conllu"
                write(segmenter.segment(read_sentences(paths)), segmented)
                files[name] = [segmented]
    return Splits(files["train"], files["dev"], files["test"] or files["dev"])


def _inputs(texts: list[str], home: Path, folder: Path) -> list[PathLike]:
    paths = [path_in(text, home) for text in texts]
    for path in paths:
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"the results would lie in '{path}', and be read as its data; name another folder")
    return find_files(paths)


def _held_out(experiment: Experiment, paths: list[PathLike], folder: Path) -> dict[str, list[PathLike]]:
    items = list(read(paths))
    if len(items) < _HELD_OUT or not all(isinstance(item, Sentence) for item in items):
        experiment.place.fail(f"name the dev files; only dependencies, of {_HELD_OUT} sentences or more, are split")
    train = folder / "split-train.conllu"
    dev = folder / "split-dev.conllu"
    write((item for number, item in enumerate(items, 1) if number % _HELD_OUT), train)
    write(items[_HELD_OUT - 1 :: _HELD_OUT], dev)
    return {"train": [train], "dev": [dev]}
