"""Parsing with a trained model."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from ..treebanks.errors import DataError, ErrorHandler, UsageError, stop, suggest
from ..treebanks.files import PathLike
from ..treebanks.parallel import chunked, in_order
from ..treebanks.reading import Numbering
from ..treebanks.sentences import UNSET, Sentence, Word, with_attribute, without_attribute
from ..treebanks.trees import Tree
from ..treebanks.writing import to_text
from . import modelfile
from .examples import Example, lacking, require_inputs, to_tree, words_of
from .recipe import Recipe
from .running import Model
from .segments import write_segments
from .text import split_text, tokenize

SHIPPED = Path(__file__).with_name("models")
_WINDOW_WORDS = 20_000  # read ahead this far, to batch sentences of like length
_FEATURELESS_WORDS = 12  # so many words without FEATS have not been tagged
_CONFIDENCE = "Confidence"

Input = Sentence | Tree | Sequence[str]


def find_model(name: PathLike) -> Path:
    """A file wins over a shipped model of the same name."""
    shipped = {file.stem: file for file in SHIPPED.glob("*.model")}
    path = Path(name) if Path(name).is_file() else shipped.get(os.fspath(name))
    if path is None:
        raise UsageError(f"'{name}' is neither a model file nor a shipped model; {suggest(os.fspath(name), shipped)}")
    return path


def describe_model(name: PathLike) -> dict[str, Any]:
    """A model's recipe, data hashes and learning curve."""
    record = modelfile.load(find_model(name), weights=False)[1]
    return {key: value for key, value in record.items() if key != "vocabularies"}


class Parser:
    """A model, by its shipped name or its file. It sees the words, and only those columns that its recipe takes.

    With `jobs` or `scheduler`, the network runs in other processes; `jobs=None` is all cores, on large input.
    """

    def __init__(
        self, model: PathLike, device: str = "cpu", jobs: int | None = 1, scheduler: str | None = None
    ) -> None:
        path = find_model(model)
        tensors, record = modelfile.load(path)
        try:
            self.recipe, self._outer = msgspec.convert(record["recipe"], Recipe), record["outer"]
            self._model = Model(self.recipe, record["vocabularies"], tensors, "cpu" if scheduler else device)
        except (KeyError, RuntimeError, msgspec.ValidationError) as error:
            problem = f"this is a checkpoint, a damaged model, or one from a later release ({str(error)[:80]})"
            raise DataError(str(path), 0, f"{problem}; give a file that `train` finished") from None
        self.network, self._model.device = self._model.network, device
        if device != "cpu" and (jobs or 1) > 1:
            raise UsageError("a GPU is used by one process; leave out --jobs")
        # An encoder is too large to copy to each process, and keeps all cores busy by itself.
        alone = jobs is None and (device != "cpu" or "contextual" in self.recipe.features)
        self._jobs, self._scheduler = 1 if alone else jobs, scheduler

    def parse(
        self, sentences: Iterable[Input] | str, confidence: bool = False, on_error: ErrorHandler = stop
    ) -> Iterator[Sentence]:
        """Tags and dependencies, for sentences, trees, lists of words or raw text.

        Comments, multiword tokens and the columns that the model does not predict are kept.
        """
        structures, numbering, warned = {"dependencies"} & set(self.recipe.structures), Numbering(), False
        if not structures and self.recipe.structures:
            raise UsageError("this model has learnt phrase trees and no dependencies; ask for trees, with --to ptb")
        if confidence and self.recipe.family == "malt":
            raise UsageError("an SVM gives no probabilities; leave out --confidence")
        for item, result in self._analyses(sentences, structures, on_error):
            sentence = _as_sentence(item, numbering) if isinstance(item, Tree) else item
            enhanced = bool(structures) and any(word.deps != UNSET for word in sentence.words)
            if enhanced and not warned:
                warned = True
                warnings.warn(
                    "enhanced dependencies and empty nodes belong to the old trees, and are left out", stacklevel=2
                )
            yield _annotated(sentence, result, confidence, enhanced)

    def parse_trees(self, sentences: Iterable[Input] | str, on_error: ErrorHandler = stop) -> Iterator[Tree]:
        """Tags and phrase trees."""
        if "phrases" not in self.recipe.structures:
            raise UsageError("this model has learnt no phrase trees; ask for dependencies, or train it on trees")
        for item, result in self._analyses(sentences, {"phrases"}, on_error):
            result.forms = item.forms  # as typed
            tree = to_tree(result, self._outer)
            if isinstance(item, Tree):
                tree.comments = item.comments
                if item.id and not item.comments:
                    tree.comments = [f"# sent_id = {item.id}"]
            yield tree

    def _analyses(
        self, items: Iterable[Input] | str, structures: set[str], on_error: ErrorHandler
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

    def _usable(
        self, items: Iterable[Input] | str, on_error: ErrorHandler
    ) -> Iterator[tuple[Sentence | Tree, Example]]:
        for given in split_text([items], "<text>", tokenize, Numbering()) if isinstance(items, str) else items:
            item = given if isinstance(given, Sentence | Tree) else _of_words(given)
            if isinstance(item, Tree) and item.is_metadata:
                continue
            try:
                require_inputs(item, self.recipe)
                yield item, words_of(item, self.recipe.input_columns)
            except DataError as error:
                error.text = to_text(item)
                on_error(error)


def _of_words(words: Sequence[str]) -> Sentence:
    if isinstance(words, str) or not words or not all(words):
        raise UsageError(
            "give each sentence as a list of words, none of them empty; or give the whole text as one string"
        )
    return Sentence(list(map(Word, range(1, len(words) + 1), words)))


def _as_sentence(tree: Tree, numbering: Numbering) -> Sentence:
    sentence = _of_words(tree.forms)
    sentence.comments = tree.conllu_comments(numbering.next(tree.file), sentence.surface())
    return sentence


def _annotated(source: Sentence, result: Example, confidence: bool, enhanced: bool) -> Sentence:
    words = source.words
    upos, xpos, feats = (
        result.tags.get(name) or [getattr(w, name) for w in words] for name in ("upos", "xpos", "feats")
    )
    heads = result.arcs.heads if result.arcs else [w.head for w in words]
    relations = result.arcs.relations if result.arcs else [w.deprel for w in words]
    new = [
        Word(w.id, w.form, w.lemma, u, x, f, head, relation, UNSET if result.arcs else w.deps, w.misc)
        for w, u, x, f, head, relation in zip(words, upos, xpos, feats, heads, relations)
    ]
    write_segments(new, result.tags.get("segments", ()))
    for word, sure in zip(new, result.confidences or ()):
        if confidence or _CONFIDENCE in word.misc:  # an earlier parse's confidence is not this one's
            misc = without_attribute(word.misc, _CONFIDENCE)
            word.misc = with_attribute(misc, _CONFIDENCE, f"{sure:.3f}") if confidence else misc
    rows = [row for row in source.extra_rows if row.span or not enhanced]
    return Sentence(new, list(source.comments), rows, source.file)
