"""Parsing with a trained model."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ..treebanks.errors import DataError, ErrorHandler, UsageError, stop, suggest
from ..treebanks.files import PathLike
from ..treebanks.reading import Numbering
from ..treebanks.sentences import UNSET, Sentence, Word
from ..treebanks.trees import Tree
from ..treebanks.writing import to_text
from . import modelfile
from .examples import Example, require_tags, to_tree, words_of
from .families import FAMILIES
from .recipe import Recipe
from .running import device_named, predict
from .text import split_text, tokenize
from .vocabulary import Vocabulary

SHIPPED = Path(__file__).with_name("models")
_WINDOW_WORDS = 30_000  # read ahead this far, to batch sentences of like length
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
    """A model, by its shipped name or its file. It sees the words, and tags only if its recipe takes them."""

    def __init__(self, model: PathLike, device: str = "cpu") -> None:
        path = find_model(model)
        tensors, record = modelfile.load(path)
        try:
            self.recipe = msgspec.convert(record["recipe"], Recipe)
            vocabularies = {name: Vocabulary(items) for name, items in record["vocabularies"].items()}
            self.network = FAMILIES[self.recipe.family](self.recipe, vocabularies)
            self.network.load_state_dict(tensors)
            self._outer: str | None = record["outer"]
        except (KeyError, RuntimeError, msgspec.ValidationError) as error:
            problem = f"this is a checkpoint, a damaged model, or one from a later release ({str(error)[:80]})"
            raise DataError(str(path), 0, f"{problem}; give a file that `train` finished") from None
        self.network.to(device_named(device))

    def parse(
        self, sentences: Iterable[Input] | str, confidence: bool = False, on_error: ErrorHandler = stop
    ) -> Iterator[Sentence]:
        """Tags and dependencies, for sentences, trees, lists of words or raw text.

        Comments, multiword tokens and the columns that the model does not predict are kept.
        """
        structures, numbering, warned = {"dependencies"} & set(self.recipe.structures), Numbering(), False
        if not structures and self.recipe.structures:
            raise UsageError("this model has learnt phrase trees and no dependencies; ask for trees, with --to ptb")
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
        window: list[Sentence | Tree] = []
        examples, size = [], 0
        for given in split_text([items], "<text>", tokenize, Numbering()) if isinstance(items, str) else items:
            item = given if isinstance(given, Sentence | Tree) else _of_words(given)
            if isinstance(item, Tree) and item.is_metadata:
                continue
            try:
                if self.recipe.tags == "input":
                    require_tags(item, self.recipe.pos)
                examples.append(words_of(item))
            except DataError as error:
                error.text = to_text(item)
                on_error(error)
                continue
            window.append(item)
            if (size := size + len(examples[-1])) >= _WINDOW_WORDS:
                yield from zip(window, predict(self.network, examples, structures))
                window, examples, size = [], [], 0
        yield from zip(window, predict(self.network, examples, structures))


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
    for word, sure in zip(new, result.confidences or ()):
        if confidence or _CONFIDENCE in word.misc:  # an earlier parse's confidence is not this one's
            kept = [item for item in word.misc.split("|") if item != UNSET and not item.startswith(f"{_CONFIDENCE}=")]
            word.misc = "|".join(kept + [f"{_CONFIDENCE}={sure:.3f}"] * confidence) or UNSET
    rows = [row for row in source.extra_rows if row.span or not enhanced]
    return Sentence(new, list(source.comments), rows, source.file)
