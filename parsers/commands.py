"""Training and parsing from files to files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..converters import Converter
from ..treebanks.files.reading import (
    Numbering,
    Paths,
    find_files,
    open_treebank,
    parse_blocks,
    read_sentences,
    split_blocks,
)
from ..treebanks.files.writing import output_format, write
from ..treebanks.formats import kind_of
from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import ErrorHandler, UsageError, require_type, stop
from ..treebanks.support.guard import keeping_inputs, note_input
from ..treebanks.support.streams import PathLike, as_path
from .arguments import require_function
from .families.turkish_joint.zemberek import ZemberekSegmenter
from .models.devices import device_named
from .models.parser import Parser
from .recipes.loading import request_for
from .recipes.recipe import Recipe
from .text.tokenizers import split_text, tokenizer_named
from .training.corpus import load_corpus
from .training.curves import plot_curve, plot_format
from .training.model_making import checkpoint_of, train_model
from .training.trainer import Progress
from .training.writable import require_writable

_RAW = ("text", "")  # an empty file has no format
_WRITTEN = ("conllu", "conllup", "ptb", "export", "discbracket")
_NO_TEXT = "a tokenizer splits raw text, and this input has its words already; leave out --tokenizer"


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
    _check_reading(format, encoding)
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
    _check_reading(format, encoding)
    to = _format_named_by(output)
    if to not in (None, "conllu", "conllup"):
        raise UsageError(f"segments stand in MISC, which {to} lacks; end the output's name in .conllu")
    with keeping_inputs(output):
        files = find_files(paths, format, Sentence, encoding)
        segmenter = ZemberekSegmenter()
        write(segmenter.segment(read_sentences(files, format=format, encoding=encoding)), output, default="conllu")
    return segmenter.counts


def parse_files(
    paths: Paths,
    parser: Parser,
    output: PathLike | None = None,
    to: str | None = None,
    *,
    confidence: bool = False,
    tokenizer: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
) -> Counter[str]:
    """Parse treebank files or raw text, to CoNLL-U unless `to`, the output's name or the model calls for trees.

    Count what the input had, and the output has no place for.
    """
    require_type(parser, Parser, 'a Parser, such as Parser("urdu")')
    require_type(tokenizer, str | None, "the name of a tokenizer")
    _check_reading(format, encoding)
    target = to or _format_named_by(output) or ("ptb" if parser.recipe.structures == ["phrases"] else "conllu")
    if target not in _WRITTEN:
        raise UsageError(f"a parser writes {', '.join(_WRITTEN[:-1])} or {_WRITTEN[-1]}, not '{target}'")
    as_trees = kind_of(target) is Tree
    if confidence and as_trees:
        raise UsageError(f"confidences are for dependencies; leave out --confidence or --to {target}")
    earlier = parser.left_out.copy()
    with keeping_inputs(output):
        for file in parser.files:
            note_input(file)
        files = find_files(paths, format, None, encoding)
        items = _read_any(files, format, encoding, tokenizer, on_error)
        parsed = parser.parse_trees(items, on_error) if as_trees else parser.parse(items, confidence, on_error)
        left_out = write(parsed, output, to, default=target)
    return parser.left_out - earlier + left_out


def _check_reading(format: str | None, encoding: str) -> None:
    require_type(format, str | None, "the name of a format")
    require_type(encoding, str, "the name of an encoding")


def _format_named_by(output: PathLike | None) -> str | None:
    return output_format(output, None)


def _read_any(
    files: list[PathLike], format: str | None, encoding: str, tokenizer: str | None, on_error: ErrorHandler
) -> Iterator[Sentence | Tree]:
    maybe_raw = []
    if tokenizer is not None:
        # A pipe can be read only once, so its format shows when its turn comes.
        maybe_raw = [
            path
            for path in files
            if not Path(path).is_file() or open_treebank(path, format, encoding, text=True)[1] in _RAW
        ]
        if not maybe_raw:
            raise UsageError(_NO_TEXT)
    split = tokenizer_named("simple" if tokenizer is None else tokenizer)
    numbering = Numbering()
    for path in files:
        file, name, chunks = open_treebank(path, format, encoding, text=True)
        if name in _RAW:
            yield from split_text(chunks, file, split, numbering, on_error)
        elif maybe_raw == [path]:
            raise UsageError(_NO_TEXT)
        else:
            yield from parse_blocks(split_blocks(file, name, chunks), on_error)
