"""Parsing with a trained model."""

import os
import re
import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from ...treebanks.files.reading import Numbering
from ...treebanks.files.writing import to_text
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError, ErrorHandler, UsageError, require_type, stop, suggest
from ...treebanks.support.guard import note_input
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike, without_byte_order_marks
from ..arguments import require_function, require_workers
from ..data.examples import Example, lacking, require_inputs, words_of
from ..recipes.recipe import Recipe
from ..text.tokenizers import split_text, tokenize
from . import modelfile
from .annotating import Annotator
from .prediction import Model, encoder_of

SHIPPED = Path(__file__).parent
_WINDOW_WORDS = 20_000  # read ahead this far, to batch sentences of like length
_FEATURELESS_WORDS = 12  # so many words without FEATS have not been tagged
_WORD = re.compile(r"[^\t\n\r]+")

Input = Sentence | Tree | Sequence[str]


def find_model(name: PathLike) -> Path:
    """A file wins over a shipped model of the same name."""
    require_type(name, str | os.PathLike, "a model's name or file")
    shipped = {file.stem: file for file in SHIPPED.glob("*.model")}
    path = Path(name) if Path(name).is_file() else shipped.get(os.fspath(name))
    if path is None:
        raise UsageError(f"'{name}' is neither a model file nor a shipped model; {suggest(os.fspath(name), shipped)}")
    note_input(path)
    return path


def describe_model(name: PathLike) -> dict[str, Any]:
    """A model's recipe, data hashes and learning curve."""
    path = find_model(name)
    record = modelfile.load(path, weights=False)[1]
    record["recipe"] = _recipe_in(record, path).as_dict()
    return {key: value for key, value in record.items() if key != "vocabularies"}


def _recipe_in(record: dict[str, Any], path: Path) -> Recipe:
    try:
        return msgspec.convert(record["recipe"], Recipe)
    except (KeyError, msgspec.ValidationError) as error:
        raise _unusable(path, error) from None


def _unusable(path: Path, error: Exception) -> DataError:
    problem = f"this is a checkpoint, a damaged model, or one from a later release ({str(error)[:80]})"
    return DataError(str(path), 0, f"{problem}; give a file that `train` finished")


def _with_encoder_found(recipe: Recipe, model: Path) -> Recipe:
    """An encoder's folder that is not where it was in training may have moved with the model."""
    folder = Path(recipe.transformer)
    beside = model.parent / (folder.name if folder.is_absolute() else folder)
    if "contextual" in recipe.features and not folder.is_dir() and beside.is_dir():
        return msgspec.structs.replace(recipe, transformer=str(beside.resolve()))
    return recipe


class Parser:
    """A model, by its shipped name or its file. It sees the words, and only those columns that its recipe takes.

    With `jobs` or `scheduler`, the network runs in other processes; `jobs=None` is all cores, on large input.
    `files` are those that it was loaded from.
    """

    def __init__(
        self, model: PathLike, device: str = "cpu", jobs: int | None = 1, scheduler: str | None = None
    ) -> None:
        require_workers(jobs, scheduler)
        path = find_model(model)
        tensors, record = modelfile.load(path)
        self.recipe = _with_encoder_found(_recipe_in(record, path), path)
        self.name = path.stem if path.parent == SHIPPED else path.name
        try:
            self._annotator = Annotator(self.name, self.recipe, record["outer"])
            here = "cpu" if scheduler else device
            self._model = Model(self.recipe, record["vocabularies"], tensors, here, record.get("encoder"))
        except (KeyError, RuntimeError) as error:
            raise _unusable(path, error) from None
        encoder = encoder_of(self._model.network)
        self.files = [path.resolve(), *(encoder.files if encoder else ())]
        self.network, self._model.device = self._model.network, device
        if device != "cpu" and (jobs or 1) > 1:
            raise UsageError("a GPU is used by one process; leave out --jobs")
        # An encoder is too large to copy to each process, and keeps all cores busy by itself.
        alone = jobs is None and (device != "cpu" or "contextual" in self.recipe.features)
        self._jobs, self._scheduler = 1 if alone else jobs, scheduler

    @property
    def left_out(self) -> Counter[str]:
        """Counts of what the input so far had, and the output has no place for."""
        return self._annotator.left_out

    def parse(
        self, sentences: Iterable[Input] | str, confidence: bool = False, on_error: ErrorHandler = stop
    ) -> Iterator[Sentence]:
        """Tags and dependencies, for sentences, trees, lists of words or raw text.

        Comments, multiword tokens and the columns that the model does not predict are kept.
        """
        require_type(confidence, int, "True or False for confidence")
        require_function(on_error)
        structures = {"dependencies"} & set(self.recipe.structures)
        if not structures and self.recipe.structures:
            raise UsageError("this model has learnt phrase trees and no dependencies; ask for trees, with --to ptb")
        if confidence and (self.recipe.family == "malt" or not structures):
            raise UsageError("this model gives no probabilities of arcs; leave out --confidence")
        return self._sentences(self._analyses(_items(sentences), structures, on_error), confidence)

    def _sentences(self, analyses: Iterable[tuple[Sentence | Tree, Example]], confidence: bool) -> Iterator[Sentence]:
        numbering = Numbering()
        enhanced = self.left_out["DEPS values"]
        warned = False
        for item, result in analyses:
            sentence = self._annotator.sentence(item, result, confidence, numbering)
            if not warned and self.left_out["DEPS values"] > enhanced:
                warned = True
                note = "enhanced dependencies and empty nodes belong to the old trees, and are left out"
                warnings.warn(note, stacklevel=2)
            yield sentence

    def parse_trees(self, sentences: Iterable[Input] | str, on_error: ErrorHandler = stop) -> Iterator[Tree]:
        """Tags and phrase trees. Ids and comments are kept."""
        require_function(on_error)
        if "phrases" not in self.recipe.structures:
            raise UsageError("this model has learnt no phrase trees; ask for dependencies, or train it on trees")
        analyses = self._analyses(_items(sentences), {"phrases"}, on_error)
        return (self._annotator.tree(item, result) for item, result in analyses)

    def _analyses(
        self, items: Iterable[Input], structures: set[str], on_error: ErrorHandler
    ) -> Iterator[tuple[Sentence | Tree, Example]]:
        waiting: deque[list[Sentence | Tree]] = deque()

        def tasks() -> Iterator[list[Example]]:
            for window in chunked(self._usable(items, on_error), lambda pair: len(pair[1]), _WINDOW_WORDS):
                own, examples = [item for item, _ in window], [example for _, example in window]
                if "feats" in self.recipe.input_columns:
                    values = [value for example in examples for value in example.tags["feats"]]
                    if len(values) >= _FEATURELESS_WORDS and set(values) == {UNSET}:
                        raise DataError(own[0].file, own[0].line, lacking("feats", "no word from here on has any"))
                waiting.append(own)
                yield examples

        with closing(in_order(partial(self._model, structures), tasks(), self._jobs, self._scheduler, few=4)) as done:
            for results in done:
                yield from zip(waiting.popleft(), results)

    def _usable(self, items: Iterable[Input], on_error: ErrorHandler) -> Iterator[tuple[Sentence | Tree, Example]]:
        for given in items:
            item = given if isinstance(given, Sentence | Tree) else _of_words(given)
            if isinstance(item, Tree) and item.is_metadata:
                self.left_out["trees with only metadata"] += 1
                continue
            try:
                require_inputs(item, self.recipe)
                yield item, words_of(item, self.recipe.input_columns)
            except DataError as error:
                error.text = to_text(item)
                on_error(error)


def _items(given: Iterable[Input] | str) -> Iterable[Input]:
    if isinstance(given, str):
        text = without_byte_order_marks(re.sub(r"\r\n?", "\n", given))
        return split_text([text], "<text>", tokenize, Numbering())
    if isinstance(given, bytes | Mapping) or not isinstance(given, Iterable):
        raise UsageError(
            f"give a list of sentences, of trees or of lists of words, or one string; not {type(given).__name__}"
        )
    return given


def _of_words(given: Sequence[str]) -> Sentence:
    words = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not words or not all(isinstance(word, str) for word in words):
        raise UsageError("give each sentence as a list of words; or give the whole text as one string")
    words[0] = words[0].removeprefix("\ufeff")
    for word in words:
        if not _WORD.fullmatch(word):
            raise UsageError(f"the word {word[:40]!r} is empty, or has a tab or a line end; split it or remove it")
    return Sentence(list(map(Word, range(1, len(words) + 1), words)))
