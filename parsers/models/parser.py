"""Parsing with a trained model."""

import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from ...treebanks.files.reading import Numbering
from ...treebanks.files.writing import to_text
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError, ErrorHandler, UsageError, require_type, stop
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike
from ..arguments import require_function, require_workers
from ..data.columns import lacking, require_inputs
from ..data.examples import Example, words_of
from ..exported.running import DamagedGraph
from ..text.learnt.tokenizer import LearntTokenizer, TokenTables
from ..text.python_input import Input, items_of
from ..text.simple import SimpleTokenizer
from ..text.tokenizers import TextSplitter
from . import modelfile
from .analyser import Analyser
from .annotating import Annotator
from .filling import given_in
from .records import SHIPPED, find_model, recipe_in, unusable, with_encoder_found

if TYPE_CHECKING:
    from ..families.base import Network

_WINDOW_WORDS = 20_000  # read ahead this far, to batch sentences of like length
_FEW_WINDOWS = 4  # so few are not worth starting workers for
_FEATURELESS_WORDS = 12  # so many words without FEATS have not been tagged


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
        self._path = path
        arrays, record = modelfile.load(path)
        self.recipe = with_encoder_found(recipe_in(record, path), path)
        self._settings = self.recipe.settings
        self.name = path.stem if path.parent == SHIPPED else path.name
        try:
            self._annotator = Annotator(self.name, self._settings, record["outer"])
            self._model = Analyser(self._settings, record, arrays, "cpu" if scheduler else device)
            self.splitter = self._splitter(record)
        except (KeyError, RuntimeError, TypeError, ValueError) as error:
            if isinstance(error, DataError | UsageError):
                raise
            raise unusable(path, error) from None
        self._model.device = device
        encoder = self._settings.encoder
        self.files = [path.resolve(), *self._model.encoder_files]
        if device != "cpu" and (jobs or 1) > 1:
            raise UsageError("a GPU is used by one process; leave out --jobs")
        # An encoder is too large to copy to each process, and keeps all cores busy by itself.
        if jobs is None and (device != "cpu" or encoder):
            jobs = 1
        self._jobs = jobs
        self._scheduler = scheduler

    def _splitter(self, record: dict[str, Any]) -> TextSplitter:
        fold = self._model.spelling.fold
        simple = SimpleTokenizer(self._settings.abbreviations, self._settings.initials, fold)
        learnt = LearntTokenizer(msgspec.convert(record["tokenizer"], TokenTables)) if self._settings.tokens else None
        return TextSplitter(simple, learnt, record.get("closing_words", ()), fold, self.left_out)

    @property
    def network(self) -> "Network[Any]":
        """In torch, so this needs the `parsers` extra."""
        return self._model.network()

    def analyse(self, examples: list[Example]) -> list[Example]:
        """All that the model predicts for these words, in this process."""
        return self._model(self._settings.structures, examples)

    @property
    def left_out(self) -> Counter[str]:
        """Counts of what the input so far had, and the output has no place for."""
        return self._annotator.left_out

    def parse(
        self,
        sentences: Iterable[Input] | str,
        confidence: bool = False,
        on_error: ErrorHandler = stop,
        *,
        fill: bool = False,
    ) -> Iterator[Sentence]:
        """Tags and dependencies, for sentences, trees, lists of words or raw text.

        Comments, multiword tokens and the columns that the model does not predict are kept. With `fill`, so is every
        value that is not `_`: the model completes the rest around those, and `Filled=` in MISC names what it gave.
        """
        require_type(fill, int, "True or False for fill")
        require_type(confidence, int, "True or False for confidence")
        require_function(on_error)
        structures = {"dependencies"} & set(self.recipe.structures)
        if not structures and self.recipe.structures:
            raise UsageError("this model has learnt phrase trees and no dependencies; ask for trees, with --to ptb")
        if confidence and not (structures and self._settings.gives_confidences):
            raise UsageError("this model gives no probabilities of arcs; leave out --confidence")
        analyses = self._analyses(items_of(sentences, self.splitter), structures, on_error, fill)
        return self._sentences(analyses, confidence)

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
        analyses = self._analyses(items_of(sentences, self.splitter), {"phrases"}, on_error)
        return (self._annotator.tree(item, result) for item, result in analyses)

    def _analyses(
        self, items: Iterable[Sentence | Tree], structures: set[str], on_error: ErrorHandler, fill: bool = False
    ) -> Iterator[tuple[Sentence | Tree, Example]]:
        waiting: deque[list[Sentence | Tree]] = deque()

        def tasks() -> Iterator[list[Example]]:
            for window in chunked(self._usable(items, on_error, fill), lambda pair: len(pair[1]), _WINDOW_WORDS):
                originals = [item for item, _ in window]
                examples = [example for _, example in window]
                if "feats" in self._settings.input_columns:
                    _require_some_features(examples, originals[0])
                waiting.append(originals)
                yield examples

        with closing(
            in_order(partial(self._model, structures), tasks(), self._jobs, self._scheduler, few=_FEW_WINDOWS)
        ) as done:
            try:
                for results in done:
                    yield from zip(waiting.popleft(), results)
            except DamagedGraph as error:
                raise unusable(self._path, error) from None

    def _usable(
        self, items: Iterable[Sentence | Tree], on_error: ErrorHandler, fill: bool
    ) -> Iterator[tuple[Sentence | Tree, Example]]:
        columns = self._settings.input_columns
        for item in items:
            if item.is_metadata:
                self.left_out["trees with only metadata"] += 1
                continue
            try:
                require_inputs(item, self._settings)
                example = words_of(item, columns)
                if fill:
                    example.given = given_in(item)
                yield item, example
            except DataError as error:
                error.text = to_text(item)
                on_error(error)


def _require_some_features(examples: list[Example], first: Sentence | Tree) -> None:
    values = [value for example in examples for value in example.tags["feats"]]
    if len(values) >= _FEATURELESS_WORDS and set(values) == {UNSET}:
        raise DataError(first.file, first.line, lacking("feats", "no word from here on has any"))
