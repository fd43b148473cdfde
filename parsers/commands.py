"""Training and parsing from files to files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..treebanks.errors import ErrorHandler, UsageError, stop
from ..treebanks.files import PathLike, plain_name
from ..treebanks.formats import format_of_extension
from ..treebanks.reading import (
    Numbering,
    Paths,
    as_list,
    find_files,
    open_treebank,
    parse_blocks,
    read_sentences,
    refuse_to_replace,
    split_blocks,
)
from ..treebanks.sentences import Sentence
from ..treebanks.trees import Tree
from ..treebanks.writing import write
from .corpus import load_corpus
from .inference import Parser
from .recipe import Recipe, load_recipe
from .text import split_text, tokenizer_named
from .training import Progress, train_model
from .zemberek import Segmenter


def train(
    recipe: Recipe | PathLike,
    train: Paths,
    dev: Paths,
    output: PathLike,
    settings: Iterable[str] = (),
    *,
    rules: PathLike | None = None,
    device: str = "cpu",
    format: str | None = None,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Train a model, or go on from the checkpoint of an unfinished run; give the model's record."""
    recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe, settings)
    return train_model(load_corpus(recipe, train, dev, rules, format, encoding), output, device, progress)


def segment_files(
    paths: Paths, output: PathLike | None = None, *, format: str | None = None, encoding: str = "utf-8"
) -> Counter[str]:
    """Write Turkish CoNLL-U with automatic segments in MISC, and count how its words were segmented."""
    segmenter = Segmenter()
    write(segmenter.segment(read_sentences(paths, format=format, encoding=encoding)), output, "conllu")
    return segmenter.counts


def _files(paths: Paths, format: str | None, encoding: str) -> list[PathLike]:
    """With --from text, a folder stands for its .txt files."""
    if format != "text":
        return find_files(paths, format, None, encoding)
    return [file for path in as_list(paths) for file in sorted(Path(path).rglob("*.txt")) or [path]]  # type: ignore[list-item]


def _read_any(
    paths: Paths, format: str | None, encoding: str, tokenizer: str, on_error: ErrorHandler
) -> Iterator[Sentence | Tree]:
    split, numbering = tokenizer_named(tokenizer), Numbering()
    for path in _files(paths, format, encoding):
        file, name, chunks = open_treebank(path, format, encoding, text=True)
        if name in ("text", ""):
            yield from split_text(chunks, file, split, numbering)
        else:
            yield from parse_blocks(split_blocks(file, name, chunks), on_error)


def parse_files(
    paths: Paths,
    parser: Parser,
    output: PathLike | None = None,
    to: str | None = None,
    *,
    confidence: bool = False,
    tokenizer: str = "simple",
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
) -> None:
    """Parse treebank files or raw text, to CoNLL-U unless `to`, the output's name or the model calls for trees."""
    refuse_to_replace(paths, output)
    to = to or (format_of_extension(plain_name(output).suffix) if output else None)
    to = to or ("ptb" if parser.recipe.structures == ["phrases"] else "conllu")
    if to not in ("conllu", "ptb"):
        raise UsageError(f"a parser writes conllu or ptb, not '{to}'")
    if confidence and to == "ptb":
        raise UsageError("confidences are for dependencies; leave out --confidence or --to ptb")
    items = _read_any(paths, format, encoding, tokenizer, on_error)
    write(parser.parse_trees(items, on_error) if to == "ptb" else parser.parse(items, confidence, on_error), output, to)
