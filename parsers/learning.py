"""Training, and segmenting its data, from files to files."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..converters import Converter
from ..treebanks.files.reading import (
    Paths,
    find_files,
    read_sentences,
)
from ..treebanks.files.writing import output_format, write
from ..treebanks.model.sentences import Sentence
from ..treebanks.support.errors import UsageError
from ..treebanks.support.guard import keeping_inputs
from ..treebanks.support.streams import PathLike, as_path
from . import training  # noqa: F401 (first, since it names the extra if torch is missing)
from .arguments import require_function, require_reading
from .families.turkish_joint.zemberek import ZemberekSegmenter
from .models.devices import device_named
from .recipes.loading import request_for
from .recipes.recipe import Recipe
from .training.corpus import load_corpus
from .training.curves import plot_curve, plot_format
from .training.model_making import checkpoint_of, train_model
from .training.trainer import Progress
from .training.writable import require_writable


def train(
    recipe: Recipe | PathLike,
    train: Paths,
    dev: Paths,
    output: PathLike,
    settings: Iterable[str] = (),
    *,
    rules: PathLike | None = None,
    plot: PathLike | None = None,
    device: str = "cpu",
    format: str | None = None,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Train a model, or go on from the checkpoint of an unfinished run; give the model's record."""
    require_function(progress)
    require_reading(format, encoding)
    device_named(device)
    if plot is not None:
        plot_format(plot)
        require_writable(plot)
    with keeping_inputs(as_path(output), checkpoint_of(output), plot):
        request = request_for(recipe, settings)
        corpus = load_corpus(request, train, dev, None if rules is None else Converter(rules), format, encoding)
        record = train_model(corpus, output, device, progress)
        if plot is not None:
            plot_curve(record, plot)
    return record


def segment_files(
    paths: Paths, output: PathLike | None = None, *, format: str | None = None, encoding: str = "utf-8"
) -> Counter[str]:
    """Write Turkish CoNLL-U with automatic segments for the words that have none, and count how they were made."""
    require_reading(format, encoding)
    to = output_format(output, None)
    if to not in (None, "conllu", "conllup"):
        raise UsageError(f"segments stand in MISC, which {to} lacks; end the output's name in .conllu")
    with keeping_inputs(output):
        files = find_files(paths, format, Sentence, encoding)
        segmenter = ZemberekSegmenter()
        write(segmenter.segment(read_sentences(files, format=format, encoding=encoding)), output, default="conllu")
    return segmenter.counts
