"""From a corpus to a model's file: building the network, training it, and recording how."""

import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec
import torch
from torch import Tensor

from ...treebanks.support.errors import UsageError
from ...treebanks.support.extras import require
from ...treebanks.support.streams import STANDARD_STREAM, PathLike
from ..data.examples import Example
from ..data.vectors import train_vectors
from ..families.base import Network
from ..families.table import FAMILIES
from ..layers.contextual import Contextual
from ..layers.word_features import Words
from ..models import modelfile
from ..models.devices import device_named, has_bfloat16
from ..models.prediction import predict, require_encoder
from ..settings.neural import NeuralSettings
from ..text.learnt.lemma_learning import Entry, learn_lemmas
from ..text.learnt.tokenizer import learn_tokens
from ..text.lines import closing_words
from .corpus import Corpus
from .exporting import exported
from .inheriting import load_earlier, with_earlier_tables, with_earlier_vocabularies
from .teaching import Teacher
from .trainer import Progress, Trainer, as_arrays, dev_figures
from .writable import require_writable


def train_model(
    corpus: Corpus, output: PathLike, device: str = "cpu", progress: Progress | None = None
) -> dict[str, Any]:
    """Train, write the model of the best epoch, and give its record."""
    started = time.monotonic()
    target = device_named(device)
    path = Path(output)
    checkpoint = checkpoint_of(path)
    _check_writable(path, checkpoint)
    if corpus.recipe.precision == "bfloat16" and not has_bfloat16(target):
        raise UsageError("this processor has no bfloat16 instructions; set precision to auto or float32")
    if FAMILIES[corpus.recipe.family].light:
        require("onnx", "parsers")  # for the export, at the very end
    seen = corpus.folded()
    network = _build(seen).to(target)
    weights: dict[str, Tensor] = {}
    if isinstance(network.settings, NeuralSettings):
        name = network.settings.teaching_model
        teacher = Teacher(name, corpus.train, network.vocabularies, device) if name else None
        curve, weights = Trainer(network, seen, checkpoint, teacher).run(progress or (lambda *_: None))
    else:  # it has learnt all in preparing
        curve = [{"epoch": 1, **dev_figures(network, seen), "seconds": time.monotonic() - started}]
    best = max(reversed(curve), key=lambda epoch: epoch["selection"])
    record = {
        "recipe": corpus.recipe.as_dict(),
        "data": corpus.sources,
        "rules": corpus.rules,
        "encoder": corpus.encoder,
        "earlier_model": corpus.start,
        "teacher": corpus.teacher,
        "outer": corpus.outer,
        "best_epoch": int(best["epoch"]),
        "curve": [{key: round(value, 4) for key, value in epoch.items()} for epoch in curve],
    }
    vocabularies = {name: vocabulary.items for name, vocabulary in network.vocabularies.items()}
    tensors = {name: tensor.half() for name, tensor in network.state_dict().items()} | weights
    network.load_state_dict(tensors)
    columns = predict(network, seen.train[:1], network.settings.structures)[0].tags.keys()
    arrays = as_arrays(tensors) | exported(network, seen.train)
    modelfile.save(path, arrays, record | {"vocabularies": vocabularies} | learnt_beside_network(corpus, columns))
    checkpoint.unlink(missing_ok=True)
    return record


def learnt_beside_network(corpus: Corpus, columns: Collection[str]) -> dict[str, Any]:
    """`columns` are those of the tags that the network reads or predicts, by which lemmas can be chosen."""
    settings = corpus.recipe.settings
    spelling = settings.spelling()
    learnt: dict[str, Any] = {"closing_words": closing_words(spelling.fold_all(e.forms) for e in corpus.train)}
    tagged_words = [list(zip(spelling.fold_all(e.forms), e.column(e.tree_column))) for e in corpus.train]
    if hosts := spelling.hosts_in(tagged_words):
        learnt["hosts"] = hosts
    if settings.tokens:
        learnt["tokenizer"] = msgspec.to_builtins(learn_tokens(corpus.texts))
    if settings.lemmas:
        entries: list[Entry] = []
        for example in (example for example in corpus.train if "lemma" in example.tags):
            tagged = Example(example.forms, {column: example.column(column) for column in columns})
            entries += map(Entry, example.forms, *tagged.tags_for_lemmas(), example.column("lemma"))
        learnt["lemmatizer"] = msgspec.to_builtins(learn_lemmas(entries, spelling.fold))
    return with_earlier_tables(learnt, settings.earlier_model) if settings.earlier_model else learnt


def checkpoint_of(model: PathLike) -> Path:
    return Path(f"{model}.checkpoint")


def _check_writable(output: Path, checkpoint: Path) -> None:
    """Find out now, not after an hour."""
    if str(output) == STANDARD_STREAM or (output.exists() and not output.is_file()):
        raise UsageError(f"'{output}' is a folder or a stream; a model is one file, so name a file")
    require_writable(output)
    require_writable(checkpoint)
    if output.exists():
        modelfile.load(output, weights=False)  # only a model may be replaced


def _build(corpus: Corpus) -> Network[Any]:
    settings = corpus.recipe.settings
    network_class = FAMILIES[settings.family].network_class()
    vocabularies = network_class.vocabularies_of(corpus.train, settings)
    vocabularies = {name: vocabulary for name, vocabulary in vocabularies.items() if vocabulary}
    if settings.earlier_model:
        vocabularies = with_earlier_vocabularies(vocabularies, settings.earlier_model, settings.spelling())
    if isinstance(settings, NeuralSettings) and "word2vec" in settings.features:
        vocabularies["word2vec"], table = corpus.vectors or train_vectors(corpus.train, settings)
    torch.manual_seed(settings.seed)
    network = network_class(settings, vocabularies)
    require_encoder(network, corpus.encoder)
    for module in network.modules():
        if isinstance(module, Words) and module.frozen:
            module.table.weight.copy_(table)
        elif isinstance(module, Contextual):
            module.remembering = True
    if settings.earlier_model:
        network.start_from(load_earlier(settings.earlier_model, settings.spelling()))
    network.prepare(corpus.train)
    return network
